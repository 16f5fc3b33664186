//! Sending each input to a button, an overlay or the screen.

use pool_config::Sample;
use pool_games::practice::Change;

use crate::control::{Command, Question};
use crate::host::Request;
use crate::input::{Input, Key, Pointer};
use crate::overlay::Overlay;
use crate::paint::{Point, point};
use crate::view::View;

impl View {
    /// Takes something that the player did.
    pub fn input(&mut self, input: Input) {
        if !input.is_finite() {
            return;
        }
        // An earlier input of this frame may have changed what there is to press.
        if self.out.redraw && matches!(input, Input::Press { .. } | Input::Release { .. } | Input::KeyDown(_))
        {
            self.buttons.shown = self.describe().buttons;
        }
        self.out.redraw = true;
        let taken = match input {
            Input::Move { x, y } => {
                self.buttons.pointer = Some(point(x, y));
                self.buttons.is_pressed()
            }
            Input::Press { x, y, pointer } => self.press(point(x, y), pointer),
            Input::Release { x, y } => self.release(Some(point(x, y))),
            Input::Cancel => {
                self.release(None);
                false
            }
            Input::KeyDown(key) if self.overlay.is_some() => self.key_on_overlay(key),
            Input::KeyDown(key) => self.key_on_screen(key),
            Input::KeyUp(_) | Input::Wheel { .. } | Input::Zoom { .. } | Input::Pan { .. } => false,
        };
        if !taken && (self.overlay.is_none() || matches!(input, Input::KeyUp(_))) {
            self.screen.input(input, &mut self.out);
        }
    }

    /// Opens the menu over the game.
    pub fn open_menu(&mut self) {
        self.open_overlay(Overlay::Menu);
    }

    /// Opens the menu on a game that can be played against a friend.
    pub fn choose_match(&mut self) {
        self.open_menu();
        self.selection.fit_for_match();
    }

    fn press(&mut self, at: Point, pointer: Pointer) -> bool {
        if pointer == Pointer::Secondary {
            return false;
        }
        self.release(None);
        self.host.touch = pointer == Pointer::Touch;
        if self.buttons.is_stray(at, self.buttons.at(at), self.frame) {
            return true;
        }
        let pressed = self.buttons.press(at);
        if let Some(Command::Hold(key)) = pressed {
            self.screen.input(Input::KeyDown(key), &mut self.out);
        }
        pressed.is_some()
    }

    /// A button acts when it is let go of with the pointer still on it.
    fn release(&mut self, at: Option<Point>) -> bool {
        match self.buttons.release(at) {
            None => return false,
            Some((Command::Hold(key), _)) => self.screen.input(Input::KeyUp(key), &mut self.out),
            Some((command, true)) => self.command(command),
            Some(_) => {}
        }
        true
    }

    /// No key reaches the game under an overlay.
    fn key_on_overlay(&mut self, key: Key) -> bool {
        if let Some(Overlay::Typing(typing)) = &mut self.overlay {
            match key {
                Key::Backspace => _ = typing.text.pop(),
                Key::Enter | Key::Escape => self.end_typing(key == Key::Enter),
                _ => {}
            }
            return true;
        }
        match key {
            Key::Tab => self.buttons.focus_next(),
            Key::Left => self.buttons.focus_towards(point(-1.0, 0.0)),
            Key::Right => self.buttons.focus_towards(point(1.0, 0.0)),
            Key::Up => self.buttons.focus_towards(point(0.0, -1.0)),
            Key::Down => self.buttons.focus_towards(point(0.0, 1.0)),
            Key::Enter | Key::Space => {
                self.command(self.buttons.focused().or(self.buttons.primary()).unwrap_or(Command::Close));
            }
            Key::Char('y') => self.command(Command::Confirm),
            Key::Char('q') if self.host.quits && matches!(self.overlay, Some(Overlay::Menu)) => {
                self.command(Command::Quit);
            }
            Key::Escape | Key::Char('m' | 'h' | '?') => self.command(Command::Close),
            _ => {}
        }
        true
    }

    fn key_on_screen(&mut self, key: Key) -> bool {
        let command = match key {
            Key::Tab => {
                self.buttons.focus_next();
                return true;
            }
            Key::Escape if self.screen.escape() || self.buttons.drop_focus() => return true,
            Key::Enter => self.buttons.focused().or(self.buttons.primary()),
            Key::Space => self.buttons.focused(),
            Key::Escape | Key::Char('m') => Some(Command::Menu),
            Key::Char('h' | '?') => Some(Command::Help),
            Key::Char('j') if self.host.shares && self.play().is_some_and(|play| play.can_share()) => {
                Some(Command::Share)
            }
            Key::Char('r') => Some(Command::Restart),
            Key::Char('o') => self.play().map(|play| play.practice_command()),
            _ => None,
        };
        command.map(|command| self.command(command)).is_some()
    }

    pub(crate) fn open_overlay(&mut self, overlay: Overlay) {
        if self.overlay.replace(overlay).is_none() {
            self.screen.interrupt();
            // The player may go on to another game, so this one is kept first.
            if !self.is_online() {
                self.out.keep();
            }
        }
        self.buttons.forget();
        self.out.redraw = true;
    }

    fn close_overlay(&mut self) {
        match self.overlay.take() {
            Some(Overlay::Rules | Overlay::Terms | Overlay::Load(_) | Overlay::Players) => self.open_menu(),
            Some(Overlay::Records) => self.open_room(),
            Some(Overlay::Room) => {
                // A puzzle that was found later would break in on the game.
                self.puzzle = None;
                self.selection.revert();
            }
            _ => self.selection.revert(),
        }
        self.buttons.forget();
    }

    /// Asks first if the command would give a game up.
    fn command(&mut self, command: Command) {
        let question = match command {
            Command::Restart if self.is_online() || !self.has_progress() => return,
            Command::Restart => Some(Question::Restart),
            Command::Resign => {
                self.play().and_then(|play| play.turns.resignation(!play.company.refuses_stalemate))
            }
            Command::Start
            | Command::Open(_)
            | Command::NewPractice
            | Command::Drill(_)
            | Command::Puzzle
                if self.play().is_some_and(|play| play.turns.is_online() && play.turns.may_resign()) =>
            {
                Some(Question::Leave(command))
            }
            _ => return self.obey(command),
        };
        if let Some(question) = question {
            self.open_overlay(Overlay::Question(question));
        }
    }

    fn obey(&mut self, command: Command) {
        match command {
            Command::Menu => self.open_menu(),
            Command::Help => self.open_overlay(Overlay::Help),
            Command::Rules => self.open_overlay(Overlay::Rules),
            Command::Terms => self.open_overlay(Overlay::Terms),
            Command::Close | Command::Confirm if matches!(self.overlay, Some(Overlay::Typing(_))) => {
                self.end_typing(command == Command::Confirm);
            }
            Command::Type(field) => self.begin_typing(field),
            Command::Subject(subject) => self.sharing.subject = subject,
            Command::ShareAs(format) => self.out.ask(Request::ShareAs(format)),
            Command::Close => self.close_overlay(),
            Command::Confirm => self.confirm_question(),
            Command::Pick(pick) => self.selection.pick(pick),
            Command::Start => self.start_chosen(),
            Command::Practise => self.practise(),
            Command::Room => self.open_room(),
            Command::Records => self.open_overlay(Overlay::Records),
            Command::Players => self.open_overlay(Overlay::Players),
            Command::Drill(index) => _ = self.start_drill_named(Sample::DRILLS[index].name),
            Command::Puzzle => self.find_puzzle(None),
            Command::Hand(hand) => self.change_records(Change::Hand(hand)),
            Command::NewPractice => self.start_practice(),
            Command::Return => self.leave_practice(),
            Command::SetGame => self.set_game(),
            Command::PlayOn => self.play_on(),
            Command::Restart | Command::Retry => self.start_again(false),
            Command::Again => self.start_again(true),
            Command::NextPage | Command::PreviousPage => {
                if let Some(Overlay::Load(list)) = &mut self.overlay {
                    list.turn(command == Command::NextPage);
                }
            }
            Command::Invite => {
                self.selection.fit_for_match();
                self.out.ask(Request::Invite);
            }
            Command::Resign | Command::Concede | Command::Stalemate => {
                self.screen.command(command, &mut self.out);
                if command != Command::Resign && self.overlay.is_some() {
                    self.close_overlay();
                }
            }
            Command::Save => self.out.ask(Request::Save),
            Command::Load => self.out.ask(Request::Load),
            Command::Open(index) => self.out.ask(Request::Open(index)),
            Command::Quit => self.out.ask(Request::Quit),
            Command::Share => self.out.ask(Request::Share),
            Command::Match => self.out.ask(Request::Match),
            Command::Claim => self.out.ask(Request::Claim),
            Command::Rematch => self.out.ask(Request::Rematch),
            Command::WithdrawRematch => self.out.ask(Request::WithdrawRematch),
            Command::DeclineRematch => self.out.ask(Request::DeclineRematch),
            Command::Leave => self.out.ask(Request::Leave),
            Command::Host(index) => self.out.ask(Request::Host(index)),
            _ => self.screen.command(command, &mut self.out),
        }
    }

    fn confirm_question(&mut self) {
        let command = match self.overlay {
            Some(Overlay::Question(Question::Restart)) => Command::Restart,
            Some(Overlay::Question(Question::Resign { .. })) => Command::Resign,
            Some(Overlay::Question(Question::Leave(command))) => command,
            _ => return,
        };
        self.obey(command);
        self.close_overlay();
    }
}
