//! Asking about a position, and collecting the answer.

use std::fmt;
use std::sync::{Arc, Mutex, PoisonError};

use pool_sim::{BallId, Cue, PocketId, Vec2};

use super::candidate::Candidate;
use super::search::{self, Brief, Finding, Findings, Sliced, Wish};
use super::value::Appraiser;
use super::value::learned::LEARNED;
use crate::{Action, ActionError, Game, Level, Noise};

/// The most simulations that one analysis may use.
pub const MAX_BUDGET: u32 = 100_000_000;

/// The most candidates that one analysis gives.
pub const MAX_CANDIDATES: usize = 50;

/// The settings of an analysis. The answer depends on these and the position alone.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Analyst {
    hand: Noise,
    cue: Cue,
    budget: u32,
    seed: u64,
    candidates: usize,
    all_cores: bool,
}

impl Default for Analyst {
    /// Five candidates for the tournament's hand, from the champion's budget, with seed 0 and on one thread.
    fn default() -> Self {
        Self {
            hand: Noise::TOURNAMENT,
            cue: Cue::default(),
            budget: Level::Champion.budget(),
            seed: 0,
            candidates: 5,
            all_cores: false,
        }
    }
}

/// Why a question cannot be asked.
#[derive(Clone, Debug, PartialEq, thiserror::Error)]
#[non_exhaustive]
pub enum QuestionError {
    /// The ball to pot is not on the table.
    #[error("that ball is not on the table; name one that is")]
    NoSuchBall,
    /// The table has no such pocket.
    #[error("the table has no such pocket; name one of its own")]
    NoSuchPocket,
    /// The place for the cue ball is not on the table.
    #[error("the cue ball cannot be left there; give a place on the cloth")]
    NoSuchPlace,
    /// Only strokes and choices can be weighed.
    #[error("only a stroke or a choice can be weighed")]
    NotAStroke,
    /// The action is not legal now.
    #[error(transparent)]
    Illegal(#[from] ActionError),
}

impl Analyst {
    /// States the hand that the chances are for. A part that is not from 0 to 10 is brought within that.
    #[must_use]
    pub fn with_hand(self, hand: Noise) -> Self {
        let [aim, speed, elevation, tip] = [hand.aim, hand.speed, hand.elevation, hand.tip]
            .map(|spread| if spread > 0.0 { spread.clamp(0.0, 10.0) } else { 0.0 });
        Self { hand: Noise::new(aim, speed, elevation, tip), ..self }
    }

    /// Finds strokes for another cue.
    #[must_use]
    pub fn with_cue(self, cue: Cue) -> Self {
        Self { cue, ..self }
    }

    /// Sets how many simulations it may use, up to [`MAX_BUDGET`]. A break, whose simulations are dearer, uses fewer.
    #[must_use]
    pub fn with_budget(self, simulations: u32) -> Self {
        Self { budget: simulations.min(MAX_BUDGET), ..self }
    }

    /// Sets the seed of its ideas and shakes.
    #[must_use]
    pub fn with_seed(self, seed: u64) -> Self {
        Self { seed, ..self }
    }

    /// Sets how many candidates it gives at most, from 1 to [`MAX_CANDIDATES`].
    #[must_use]
    pub fn with_candidates(self, count: usize) -> Self {
        Self { candidates: count.clamp(1, MAX_CANDIDATES), ..self }
    }

    /// Shares the work among rayon's threads, if the `rayon` feature is on. The answer is the same.
    #[must_use]
    pub fn on_all_cores(self) -> Self {
        Self { all_cores: true, ..self }
    }

    /// What is best for the player in turn? There is no candidate if the game is over or balls are moving.
    pub fn best(&self, game: &Game) -> Analysis {
        self.start(game, self.brief())
    }

    /// How good is this stroke or choice? It is the only candidate.
    pub fn weigh(&self, game: &Game, action: impl Into<Action>) -> Result<Analysis, QuestionError> {
        let asked = Some(settled(game, action.into())?);
        Ok(self.start(game, Brief { strokes: 0, asked, ..self.brief() }))
    }

    /// How can this ball be potted with no foul: in this `pocket` or in any, and with the cue ball left at a place, in
    /// metres, or well for the game? There is no candidate if no way is found.
    pub fn pot(
        &self,
        game: &Game,
        ball: BallId,
        pocket: Option<PocketId>,
        leave: Option<Vec2>,
    ) -> Result<Analysis, QuestionError> {
        if game.state().position(ball).is_none() {
            Err(QuestionError::NoSuchBall)
        } else if pocket.map_or(0, PocketId::index) >= game.table().pockets().len() {
            Err(QuestionError::NoSuchPocket)
        } else if leave.is_some_and(|place| !place.is_finite() || !game.table().contains(place)) {
            Err(QuestionError::NoSuchPlace)
        } else {
            Ok(self.start(game, Brief { wish: Some(Wish { ball, pocket, leave }), ..self.brief() }))
        }
    }

    pub(super) fn brief(&self) -> Brief {
        Brief {
            cue: self.cue,
            strokes: self.candidates,
            measures: true,
            ..Brief::new(self.hand, self.budget, self.seed)
        }
    }

    pub(super) fn start(&self, game: &Game, brief: Brief) -> Analysis {
        let game = game.without_past();
        let so_far = Arc::<Mutex<Vec<Finding>>>::default();
        let search = Sliced::new(self.budget, |meter| {
            let game = game.clone();
            let so_far = Arc::clone(&so_far);
            async move {
                let show = |findings| *so_far.lock().unwrap_or_else(PoisonError::into_inner) = findings;
                search::search(&game, &brief, meter, &show).await
            }
        });
        search.use_all_cores(self.all_cores);
        Analysis { appraiser: Appraiser::new(&game, self.hand, Some(&LEARNED)), game, search, so_far }
    }
}

/// The action as the game would record it. A call that is left out is guessed from the aim, and not from each shake.
pub(super) fn settled(game: &Game, action: Action) -> Result<Action, QuestionError> {
    if game.is_moving() {
        return Err(ActionError::BallsMoving.into());
    }
    if !matches!(action, Action::Strike(_) | Action::Choose(_)) {
        return Err(QuestionError::NotAStroke);
    }
    Ok(game.after(action.clone())?.entries().last().map_or(action, |entry| entry.action.clone()))
}

/// An analysis under way. It owns a copy of the position, and can be read or dropped at any time.
pub struct Analysis {
    pub(super) game: Game,
    pub(super) appraiser: Appraiser,
    search: Sliced<Findings>,
    so_far: Arc<Mutex<Vec<Finding>>>,
}

impl Analysis {
    /// Runs at most so many more simulations, and returns whether it has finished. One takes about 10 µs, and up to
    /// twenty times that into a tight rack.
    pub fn work(&mut self, simulations: u32) -> bool {
        self.search.work(simulations)
    }

    /// Works to the end, and gives the [candidates](Self::candidates).
    pub fn finish(mut self) -> Vec<Candidate> {
        self.work(u32::MAX);
        self.candidates()
    }

    /// The distinct candidates, best first. Before the end they are the best so far, with rougher and rosier chances.
    pub fn candidates(&self) -> Vec<Candidate> {
        let tell = |finding| Candidate::of(finding, &self.game, &self.appraiser);
        match self.search.answer() {
            Some(findings) if findings.ranked.is_empty() => findings.asked.iter().map(tell).collect(),
            Some(findings) => findings.ranked.iter().map(tell).collect(),
            None => {
                let so_far = self.so_far.lock().unwrap_or_else(PoisonError::into_inner);
                so_far.iter().map(|finding| Candidate::of(finding, &self.game, &self.appraiser)).collect()
            }
        }
    }

    /// How many simulations it has used.
    pub fn simulations(&self) -> u32 {
        self.search.simulations()
    }

    /// From 0 to 1.
    pub fn progress(&self) -> f64 {
        self.search.progress()
    }

    pub(super) fn findings(&self) -> Option<&Findings> {
        self.search.answer()
    }
}

impl fmt::Debug for Analysis {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.debug_struct("Analysis").field("simulations", &self.simulations()).finish_non_exhaustive()
    }
}
