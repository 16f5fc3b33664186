//! A drill that the player is in the middle of.

use pool_games::practice::{Exercise, Session, Verdict};
use pool_games::{Catalogue, Game};

#[derive(Debug)]
pub(crate) struct Drilling {
    pub(crate) session: Session,
    /// What [`View::start`](crate::View::start) knows it by. One from a file has none.
    pub(crate) name: Option<String>,
    /// The one on the table. The session has moved on from it once it has a verdict.
    pub(crate) exercise: Exercise,
    pub(crate) verdict: Option<Verdict>,
    catalogue: Catalogue,
}

impl Drilling {
    pub(crate) fn new(session: Session, name: Option<String>, catalogue: &Catalogue) -> Self {
        let exercise = session.exercise().clone();
        Self { session, name, exercise, verdict: None, catalogue: catalogue.clone() }
    }

    /// The table for the attempt that is due.
    pub(crate) fn table(&self) -> Game {
        self.session.game(&self.catalogue)
    }

    /// Says whether the attempt has just ended.
    pub(crate) fn follow(&mut self, game: &Game) -> bool {
        if self.verdict.is_some() {
            return false;
        }
        self.verdict = self.exercise.judge(game);
        self.verdict.as_ref().inspect(|verdict| self.session.record(verdict)).is_some()
    }

    /// The table for the next attempt, if this one has ended and there is another.
    pub(crate) fn next(&mut self) -> Option<Game> {
        self.verdict.take_if(|_| !self.session.is_over())?;
        self.exercise = self.session.exercise().clone();
        Some(self.table())
    }
}
