//! The player's records, which the host stores.

use pool_config::{read_records, write_records};
use pool_games::practice::{Change, Records};

use crate::host::Request;
use crate::play::PlayScreen;
use crate::view::View;

impl View {
    /// The records and settings, with changes that have not been stored yet.
    pub fn records(&self) -> &Records {
        &self.records
    }

    /// Whether the game on screen has had a hint, an undo or the practice table, and so can set no record.
    pub fn is_helped(&self) -> bool {
        self.play().is_some_and(PlayScreen::is_helped)
    }

    /// Says that it has. A saved game does not remember.
    pub fn note_help(&mut self) {
        self.change_play(PlayScreen::note_help);
    }

    /// Makes a change, and asks the host to store it.
    pub fn change_records(&mut self, change: Change) {
        if self.records.apply(&change) {
            self.toast("That is a new record.");
        }
        self.unstored.push(change);
        self.out.ask(Request::Records);
        self.apply_settings();
    }

    /// Takes what the host has stored, if anything, and makes on it the changes since the last sync, so that two windows
    /// lose none of each other's. If there were any, it calls `store` with the new text, which says whether it could.
    ///
    /// # Errors
    /// If what is stored is damaged or from a later release. It is then left alone.
    pub fn sync_records(
        &mut self,
        stored: Option<&[u8]>,
        store: impl FnOnce(&str) -> bool,
    ) -> Result<(), String> {
        let mut records =
            stored.map(read_records).transpose().map_err(|error| error.to_string())?.unwrap_or_default();
        self.unstored.iter().for_each(|change| _ = records.apply(change));
        if !self.unstored.is_empty() && store(&write_records(&records)) {
            self.unstored.clear();
        }
        self.records = records;
        self.apply_settings();
        Ok(())
    }

    /// Tells the screen what it needs of the records.
    pub(crate) fn apply_settings(&mut self) {
        let hand = self.records.hand;
        let best_time = self.records.best_times.get(self.title()).map(|best| best.value);
        self.change_play(|play| play.take_settings(hand, best_time));
    }
}
