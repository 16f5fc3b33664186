//! Going to the practice table, and coming back from it.

use pool_games::contest::Contest;
use pool_games::practice::Board;

use crate::control::{Command, Edit};
use crate::host::Request;
use crate::overlay::Overlay;
use crate::play::PlayScreen;
use crate::view::View;

impl View {
    /// Whether the game with this [`serial`](Self::serial) is on screen, or waits for the practice table.
    pub fn holds_game(&self, serial: u64) -> bool {
        serial == self.serial || self.parked.as_ref().is_some_and(|parked| parked.1 == serial)
    }

    /// Opens a practice table with only the cue ball on it, ready to be arranged.
    pub(crate) fn start_practice(&mut self) {
        if self.is_online() {
            self.out.ask(Request::Leave);
        }
        self.show(Box::new(PlayScreen::practising(Board::new(self.selection.catalogue()), None)));
        self.screen.command(Command::Edit(Edit::Arrange), &mut self.out);
    }

    /// Takes the position on screen, and the stroke that goes with it. The game waits to be gone back to.
    pub(crate) fn practise(&mut self) {
        let Some((game, shot)) = self.play().and_then(PlayScreen::position_to_practise) else { return };
        let board = match Board::of(&game, self.selection.catalogue()) {
            Ok(board) => board,
            Err(error) => return self.toast(&error.to_string()),
        };
        let can_return = !self.is_online();
        if !can_return {
            self.out.ask(Request::Leave);
        }
        let mut screen = PlayScreen::practising(board, None);
        if let Some(practice) = &mut screen.practice {
            practice.can_return = can_return;
        }
        if let Some(shot) = shot {
            screen.take_up(shot, &mut self.out);
        }
        self.screen.interrupt();
        self.note_help();
        let serial = self.serial;
        // From one practice table to another, it is still the game that waits.
        let waiting = self.parked.take();
        let left = self.show(Box::new(screen));
        self.parked = waiting.or(can_return.then_some((left, serial)));
    }

    pub(crate) fn leave_practice(&mut self) {
        if let Some((screen, serial)) = self.parked.take() {
            self.show(screen);
            self.serial = serial;
        }
    }

    pub(crate) fn set_game(&mut self) {
        if self.play_mut().is_some_and(PlayScreen::update_board) {
            self.open_overlay(Overlay::Position);
        }
    }

    pub(crate) fn play_on(&mut self) {
        let Some(practice) = self.play().and_then(|play| play.practice.as_ref()) else { return };
        match practice.play_on(&self.records) {
            Ok(game) => {
                self.show(Box::new(PlayScreen::new(Contest::new(game), None)));
                self.out.changed();
            }
            Err(error) => self.toast(&format!("This cannot be played yet: {error}.")),
        }
    }
}
