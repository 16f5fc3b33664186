//! The whole of what a player sees, as its host drives it frame by frame.

use std::any::Any;

use pool_games::contest::Contest;
use pool_games::practice::{Change, Drill, PuzzleSearch, Records};
use pool_games::{Catalogue, Game, Setup};
use pool_sim::{BallId, Vec2};

use crate::control::{Selection, Sharing};
use crate::host::{Cursor, Host, Impact, Outbox, Request};
use crate::overlay::{self, Overlay};
use crate::paint::{Canvas, Item, Rect};
use crate::play::PlayScreen;
use crate::screen::Screen;
use crate::ui::{Buttons, Frame, Names, Ui};

/// After a stall longer than this, in seconds, the action slows down rather than leaps.
const LONGEST_FRAME: f64 = 0.1;
/// A host may sleep while the view is idle. Longer than this, in seconds, and the player is taken to be away.
const LONGEST_WAIT: f64 = 2.0;
/// The longest side of a frame, in pixels.
const LONGEST_SIDE: u32 = 8192;
const TOAST_SECONDS: f64 = 4.0;

/// A game on screen, with its menu and help.
///
/// Each frame, a host calls [`resize`](Self::resize), [`input`](Self::input), [`advance`](Self::advance),
/// [`think`](Self::think) and [`draw`](Self::draw), and then answers the [`requests`](Self::requests).
pub struct View {
    pub(crate) host: Host,
    /// The seed of the next game from the menu.
    pub(crate) seed: u64,
    pub(crate) serial: u64,
    pub(crate) games_shown: u64,
    pub(crate) screen: Box<dyn Screen>,
    /// What the practice table's position was taken from, and its serial.
    pub(crate) parked: Option<(Box<dyn Screen>, u64)>,
    pub(crate) selection: Selection,
    pub(crate) sharing: Sharing,
    pub(crate) records: Records,
    /// The changes to them that the host has yet to store.
    pub(crate) unstored: Vec<Change>,
    /// The built-in ones, once the practice room has been opened.
    pub(crate) drills: Vec<Drill>,
    /// The number of the puzzle that is being made, and the search for it.
    pub(crate) puzzle: Option<(u64, PuzzleSearch)>,
    /// The labels of the host's own buttons in the menu.
    host_buttons: Vec<String>,
    pub(crate) overlay: Option<Overlay>,
    pub(crate) buttons: Buttons,
    pub(crate) out: Outbox,
    /// A message, and the seconds that it has left.
    toast: Option<(String, f64)>,
    banner: Option<String>,
    pub(crate) frame: Frame,
    pub(crate) canvas: Canvas,
}

impl View {
    /// Opens on a game of `classic` laid out by `seed`.
    pub fn new(host: Host, seed: u64) -> Self {
        Self::with_catalogue(host, seed, Catalogue::standard())
    }

    /// The same, with these games in the menu and known to [`open_save`](Self::open_save).
    pub fn with_catalogue(host: Host, seed: u64, catalogue: Catalogue) -> Self {
        let classic = Game::new(Setup::new("classic").with_seed(seed)).expect("the standard game is valid");
        let mut selection = Selection::new(catalogue);
        selection.follow(classic.setup());
        Self {
            host,
            seed,
            serial: 0,
            games_shown: 0,
            parked: None,
            records: Records::default(),
            unstored: Vec::new(),
            drills: Vec::new(),
            puzzle: None,
            sharing: Sharing::default(),
            selection,
            host_buttons: Vec::new(),
            screen: Box::new(PlayScreen::new(Contest::new(classic), None)),
            overlay: None,
            buttons: Buttons::default(),
            out: Outbox::default(),
            toast: None,
            banner: None,
            frame: Frame::default(),
            canvas: Canvas::default(),
        }
    }

    /// Adds up to four buttons to the menu. A press comes back as [`Request::Host`].
    pub fn set_host_buttons(&mut self, labels: Vec<String>) {
        self.host_buttons = labels;
        self.out.redraw = true;
    }

    /// Changes [`Host::invites`].
    pub fn set_invites(&mut self, invites: bool) {
        self.host.invites = invites;
        self.out.redraw = true;
    }

    /// Sets the frame's size in pixels, and the screen's pixels to a logical pixel. Cheap if neither changed.
    pub fn resize(&mut self, width: u32, height: u32, scale: f32) {
        let density = if scale.is_finite() { scale.clamp(0.5, 8.0) } else { 1.0 };
        let frame = Frame::new(width.min(LONGEST_SIDE), height.min(LONGEST_SIDE), density);
        if frame != self.frame {
            self.frame = frame;
            self.lay_out();
        }
    }

    pub(crate) fn lay_out(&mut self) {
        self.screen.lay_out(self.frame, self.host, &mut self.canvas);
        self.out.redraw = true;
    }

    /// Lets this much real time pass.
    pub fn advance(&mut self, seconds: f64) {
        let real = seconds;
        let seconds = if seconds > 0.0 { seconds.min(LONGEST_WAIT) } else { 0.0 };
        self.out.impacts.clear();
        // A referee elsewhere does not wait for a player who is away, or in the menu.
        if self.is_online() {
            self.screen.pass_time(real, &mut self.out);
        } else if self.overlay.is_none() {
            self.screen.pass_time(seconds, &mut self.out);
        }
        self.buttons.advance(seconds);
        self.out.redraw |= self.screen.is_sharpening();
        if self.overlay.is_none() {
            self.out.redraw |= self.screen.is_animating();
            self.screen.wait((seconds - LONGEST_FRAME).max(0.0), &mut self.out);
            self.screen.advance(seconds.min(LONGEST_FRAME), &mut self.out);
        }
        if let Some((_, left)) = &mut self.toast {
            *left -= seconds;
            self.out.redraw |= self.toast.take_if(|(_, left)| *left <= 0.0).is_some();
        }
        if let Some(message) = self.out.toast.take() {
            self.toast(&message);
        }
        std::mem::take(&mut self.out.earned).into_iter().for_each(|change| self.change_records(change));
    }

    /// Whether the computer is searching for its shot, or for the stroke to offer a person.
    pub fn is_thinking(&self) -> bool {
        self.puzzle.is_some() || self.play().is_some_and(PlayScreen::is_thinking)
    }

    /// Lets the computer simulate this many more shots. A host calls it for as much of each frame as it can spare.
    pub fn think(&mut self, simulations: u32) {
        if self.puzzle.is_some() {
            self.think_of_puzzle(simulations);
        } else if self.is_thinking() {
            self.change_play(|play| play.think(simulations));
        }
    }

    /// Brings the pixels up to date, and returns the bounds of those that it repainted.
    pub fn draw(&mut self) -> Option<Rect> {
        if !std::mem::take(&mut self.out.redraw) {
            return None;
        }
        self.screen.prepare(&mut self.canvas);
        let mut ui = self.describe();
        self.buttons.shown = std::mem::take(&mut ui.buttons);
        self.canvas.show(ui.items)
    }

    pub(crate) fn describe(&self) -> Ui {
        let mut ui = self.buttons.ui(self.frame, self.host);
        let nobody = Names::default();
        let names = self.play().map_or(&nobody, |play| &play.scenery.names);
        ui.notice = self.banner.clone();
        match &self.overlay {
            None => self.screen.draw(&mut ui),
            Some(Overlay::Menu) => overlay::draw_menu(
                &self.selection,
                &self.records,
                self.is_online(),
                &self.host_buttons,
                &mut ui,
            ),
            Some(Overlay::Rules) => overlay::draw_rules(&self.selection, &mut ui),
            Some(Overlay::Terms) => overlay::draw_terms(&self.selection, &mut ui),
            Some(Overlay::Help) => {
                overlay::draw_help(self.title(), &self.screen.help(self.host.touch), &mut ui)
            }
            Some(Overlay::Position) => {
                let practice = self.play().and_then(|play| play.practice.as_ref());
                if let Some(practice) = practice {
                    overlay::draw_position(practice, &mut ui);
                }
            }
            Some(Overlay::Room) => {
                overlay::draw_room(&self.drills, &self.records, self.puzzle.is_some(), &mut ui)
            }
            Some(Overlay::Records) => overlay::draw_records(&self.records, &mut ui),
            Some(Overlay::Players) => overlay::draw_players(&self.records, &mut ui),
            Some(Overlay::Share) => overlay::draw_sharing(&self.sharing, &mut ui),
            Some(Overlay::Typing(typing)) => overlay::draw_typing(typing, &mut ui),
            Some(Overlay::Load(list)) => list.draw(&mut ui),
            Some(Overlay::Question(question)) => {
                self.screen.draw(&mut ui);
                overlay::draw_question(question, names, &mut ui);
            }
        }
        // A lasting message would lie over an overlay's buttons, so it waits for the overlay to close.
        let notice = ui.notice.take().filter(|_| self.overlay.is_none());
        let messages = notice.iter().chain(self.toast.as_ref().map(|(message, _)| message));
        overlay::draw_messages(&messages.map(|message| names.legible(message)).collect::<Vec<_>>(), &mut ui);
        ui
    }

    /// The frame as `0x00RRGGBB`, row by row from the top.
    pub fn pixels(&self) -> &[u32] {
        self.canvas.pixels()
    }

    /// The frame's width and height in pixels.
    pub fn size(&self) -> (u32, u32) {
        (self.frame.rect.width, self.frame.rect.height)
    }

    /// The knocks of the last [`advance`](Self::advance).
    pub fn impacts(&self) -> &[Impact] {
        &self.out.impacts
    }

    /// Takes what the host has been asked to do, oldest first.
    pub fn requests(&mut self) -> impl Iterator<Item = Request> + use<> {
        std::mem::take(&mut self.out.requests).into_iter()
    }

    /// Whether nothing will change before the next input, but for a game's clock once a second.
    pub fn is_idle(&self) -> bool {
        let still = (self.overlay.is_some() || !self.screen.is_animating()) && !self.screen.is_sharpening();
        let is_timing =
            self.toast.is_some() || self.out.toast.is_some() || self.buttons.awaits_double_click();
        still && !self.out.redraw && !is_timing && self.puzzle.is_none()
    }

    /// The line that says what has happened and what to do next.
    pub fn status(&self) -> String {
        self.screen.status(self.host.touch)
    }

    /// The shape that the pointer should have where it is.
    pub fn cursor(&self) -> Cursor {
        match self.buttons.pointer {
            _ if self.buttons.is_hovering() => Cursor::Hand,
            Some(at) if self.overlay.is_none() => self.screen.cursor(at),
            _ => Cursor::Arrow,
        }
    }

    /// Shows a message for a few seconds.
    pub fn toast(&mut self, message: &str) {
        self.toast =
            Some((message.chars().take(400).collect(), TOAST_SECONDS + message.len().min(400) as f64 / 40.0));
        self.out.redraw = true;
    }

    /// Shows a message until it is replaced or taken down.
    pub fn set_banner(&mut self, message: Option<&str>) {
        self.banner = message.map(str::to_owned);
        self.out.redraw = true;
    }

    /// The game as a saved file, with any shot in flight. None online, where the server keeps it.
    pub fn save(&self) -> Option<String> {
        self.screen.save()
    }

    /// Whether anything has been played that would be worth saving.
    pub fn has_progress(&self) -> bool {
        self.screen.has_progress()
    }

    /// Tells games apart. One that is started again is another, and one that waited for the practice table is not.
    pub fn serial(&self) -> u64 {
        self.serial
    }

    /// Goes up each time that the game changes. A clock that only runs is no change.
    pub fn revision(&self) -> u64 {
        self.out.revision
    }

    /// What to call the game: its scene's name, or else its kind's.
    pub fn title(&self) -> &str {
        self.screen.title()
    }

    /// The [`summary`](crate::summary) of the game.
    pub fn summary(&self) -> String {
        self.screen.summary()
    }

    /// The cue game on the table.
    pub fn game(&self) -> Option<&Game> {
        self.play().map(|play| play.turns.game())
    }

    /// Where in the frame the place `x`, `y` metres on a cue game's table is.
    pub fn to_screen(&self, x: f64, y: f64) -> Option<(f32, f32)> {
        self.play().map(|play| play.scenery.camera.to_screen(Vec2::new(x, y))).map(|at| (at.x, at.y))
    }

    /// Where in the frame the ball with this index is, if it is on the table or in the practice table's tray.
    pub fn locate(&self, ball: usize) -> Option<(f32, f32)> {
        if let Some(at) = self.play()?.place_in_tray(BallId::new(ball)) {
            return Some((at.x, at.y));
        }
        let ball = self.game()?.simulation().ball(BallId::new(ball)).filter(|ball| ball.is_on_table())?;
        self.to_screen(ball.position().x, ball.position().y)
    }

    /// The middle of the button with this label, if it can be pressed now.
    pub fn locate_button(&self, label: &str) -> Option<(f32, f32)> {
        let button = self.describe().buttons.into_iter().rfind(|button| button.label == label)?;
        let centre = button.area.centre();
        (!self.buttons.is_stray(centre, Some(&button), self.frame)).then_some((centre.x, centre.y))
    }

    /// Every line of text that is drawn now, back to front.
    pub fn lines(&self) -> Vec<String> {
        let line = |item| if let Item::Text(text) = item { Some(text.into_string()) } else { None };
        self.describe().items.into_iter().filter_map(line).collect()
    }

    pub(crate) fn is_online(&self) -> bool {
        self.play().is_some_and(|play| play.turns.is_online())
    }

    /// Does nothing unless a cue game is on screen.
    pub(crate) fn change_play(&mut self, change: impl FnOnce(&mut PlayScreen)) {
        if let Some(play) = self.play_mut() {
            change(play);
        }
        self.out.redraw = true;
    }

    pub(crate) fn play(&self) -> Option<&PlayScreen> {
        (&*self.screen as &dyn Any).downcast_ref()
    }

    pub(crate) fn play_mut(&mut self) -> Option<&mut PlayScreen> {
        (&mut *self.screen as &mut dyn Any).downcast_mut()
    }
}

impl std::fmt::Debug for View {
    fn fmt(&self, formatter: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        formatter.debug_struct("View").field("frame", &self.frame).finish_non_exhaustive()
    }
}
