//! Starting a drill or a puzzle.

use pool_config::{Registry, Sample};
use pool_games::practice::{Drill, Form, PuzzleSearch, Session};

use crate::control::Drilling;
use crate::host::Request;
use crate::overlay::Overlay;
use crate::play::PlayScreen;
use crate::view::View;

/// Puzzles are numbered below this, so that a number is easy to pass on.
const PUZZLES: u64 = 100_000;

/// A built-in drill, by its index.
fn built_in(index: usize) -> Option<Drill> {
    Registry::default().read(Sample::DRILLS.get(index)?.json.as_bytes()).ok()?.drill().cloned()
}

impl View {
    /// The name by which [`start`](Self::start) would begin the drill or the puzzle on screen again.
    pub fn drill_name(&self) -> Option<&str> {
        self.play()?.drilling.as_ref()?.name.as_deref()
    }

    pub(crate) fn open_room(&mut self) {
        if self.drills.is_empty() {
            self.drills = (0..Sample::DRILLS.len()).filter_map(built_in).collect();
        }
        self.open_overlay(Overlay::Room);
    }

    pub(crate) fn start_drill(&mut self, drill: Drill, name: Option<String>) {
        if self.is_online() {
            self.out.ask(Request::Leave);
        }
        self.seed = self.seed.wrapping_add(1);
        let reached = self.records.drills.get(drill.name()).map_or(1, |record| record.last.max(1) as usize);
        if !self.records.drills.contains_key(drill.name())
            && drill.form() != Form::Lesson
            && !drill.about().is_empty()
        {
            self.toast(drill.about());
        }
        let session = Session::new(drill, self.seed, reached);
        let drilling = Drilling::new(session, name, self.selection.catalogue());
        self.show(Box::new(PlayScreen::drilling(drilling)));
    }

    /// Starts the drill or the puzzle with this name, such as "draw", "puzzle" or "puzzle-7". False if there is none.
    pub(crate) fn start_drill_named(&mut self, name: &str) -> bool {
        let number = name.strip_prefix("puzzle-").and_then(|number| number.parse().ok());
        if name == "puzzle" || number.is_some() {
            self.find_puzzle(number);
            return true;
        }
        let drill = Sample::DRILLS.iter().position(|drill| drill.name == name).and_then(built_in);
        let Some(drill) = drill else { return false };
        self.start_drill(drill, Some(name.to_owned()));
        true
    }

    pub(crate) fn find_puzzle(&mut self, number: Option<u64>) {
        self.seed = self.seed.wrapping_add(1);
        let number = number.unwrap_or(self.seed % PUZZLES);
        self.puzzle = Some((number, PuzzleSearch::new(number)));
    }

    pub(crate) fn think_of_puzzle(&mut self, simulations: u32) {
        let Some((number, search)) = &mut self.puzzle else { return };
        if let Some(puzzle) = search.work(simulations) {
            let name = format!("puzzle-{number}");
            self.start_drill(puzzle, Some(name));
        }
    }
}
