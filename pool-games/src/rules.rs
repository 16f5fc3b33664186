//! Writing a game of one's own.
//!
//! A game is a type that implements [`Rules`], and a [`Kind`](crate::Kind) that is added to a
//! [`Catalogue`](crate::Catalogue). It holds only its options. All that changes is kept by the [`Referee`], so undo,
//! saving, stated positions and the computer player need no more code. A front end plays it once it is given that
//! catalogue. The standard games use nothing that is not here, and `examples/own_game.rs` is a whole game.

use std::borrow::Cow;
use std::fmt::Debug;
use std::ops::RangeInclusive;
use std::sync::Arc;

use pool_sim::{BallId, PocketStrategy, Table};

pub use crate::marks::Spots;
pub use crate::referee::Referee;
pub use crate::referee::choices::Offer;
pub use crate::referee::fouls::Fault;
pub use crate::referee::notes::{Count, Flag, Note, Set, Split};
pub use crate::referee::racks::Rack;
pub use crate::referee::spotting::CLEAR;
pub use crate::setup::Options;
use crate::stored::MAX_COUNT;
pub use crate::words::list;
use crate::{
    BallSetup, Calling, Goal, InHand, Look, Marking, Record, Region, Setup, SetupError, Shot, Situation,
};

/// The rules of one game.
///
/// ```
/// use pool_games::rules::{Rack, Referee, Rules, Task};
/// use pool_games::{Catalogue, Kind, Look, Record, Setup, Shot};
///
/// /// The first ball down wins.
/// #[derive(Debug)]
/// struct SuddenDeath;
///
/// impl Rules for SuddenDeath {
///     fn balls(&self) -> Vec<Look> {
///         Look::pool_set(6)
///     }
///
///     fn open(&self, referee: &mut Referee<'_>) {
///         let balls = referee.shuffled(1..=6);
///         referee.rack(Rack::Triangle, referee.spots().foot(), &balls);
///         referee.break_from(referee.spots().kitchen());
///     }
///
///     fn task(&self, referee: &Referee<'_>) -> Task {
///         Task::new(referee.object_balls().collect(), "any ball")
///     }
///
///     fn judge(&self, referee: &mut Referee<'_>, _: &Shot, record: &Record) {
///         if record.objects_pocketed().next().is_some() {
///             referee.win(referee.side());
///         } else {
///             referee.pass_turn();
///         }
///     }
/// }
///
/// let mut catalogue = Catalogue::standard();
/// catalogue.add(Kind::new("sudden-death", "Sudden death", "The first ball down wins.", |_| SuddenDeath));
/// let game = catalogue.start(Setup::new("sudden-death"))?;
/// assert_eq!(game.balls_on().len(), 6);
/// # Ok::<(), pool_games::SetupError>(())
/// ```
pub trait Rules: Debug + Send + Sync {
    /// The set of balls, the cue ball first. A ball's index here is its [role](Referee::ball).
    fn balls(&self) -> Vec<Look>;

    /// Lays out the balls for a break by the player in turn.
    fn open(&self, referee: &mut Referee<'_>);

    /// What the player in turn has to do.
    fn task(&self, referee: &Referee<'_>) -> Task;

    /// Rules on a shot. The referee's balls are already where it left them, and no ball is in hand.
    fn judge(&self, referee: &mut Referee<'_>, shot: &Shot, record: &Record);

    /// Acts on a choice. For a standard [`Offer`], what it stands for has already been done.
    fn choose(&self, _referee: &mut Referee<'_>, _id: &str) {}

    /// Starts from the setup's own balls, in place of [`open`](Self::open), and fills in what follows from them.
    /// The referee already holds whatever the setup's [`Position`](crate::Position) states.
    ///
    /// # Errors
    /// [`SetupError::Balls`], to say what they lack.
    fn join(&self, _referee: &mut Referee<'_>) -> Result<(), SetupError> {
        Ok(())
    }

    /// What a stated position may hold.
    fn limits(&self) -> Limits {
        Limits::default()
    }

    /// Refuses a stated position from which this game could not go on. It must accept all that play can reach.
    ///
    /// # Errors
    /// [`SetupError::Balls`] or [`SetupError::position`], to say why.
    fn check(&self, _referee: &Referee<'_>) -> Result<(), SetupError> {
        Ok(())
    }

    /// What follows when an object ball is pocketed, in a game that takes [any balls](crate::Kind::with_any_balls).
    /// With `None` it stays down. A ball that names a strategy has that one.
    fn pocket_strategy(&self, _setup: &Setup, _ball: &BallSetup) -> Option<Arc<dyn PocketStrategy>> {
        None
    }

    /// How it is played with these balls, if that differs from the [kind's description](crate::Kind::description).
    fn description(&self, _referee: &Referee<'_>) -> Option<String> {
        None
    }

    /// Acts on a resignation. By default the highest score among the other sides wins.
    fn resign(&self, referee: &mut Referee<'_>, side: usize) {
        let scores = referee.state().scores();
        match (0..scores.len()).rev().filter(|&other| other != side).max_by_key(|&other| scores[other]) {
            Some(winner) => referee.win(winner),
            None => referee.lose(),
        }
    }

    /// Adds to what a front end is told: the target, and details for the scoreboard.
    fn describe(&self, _referee: &Referee<'_>, _situation: &mut Situation) {}

    /// The most that can still be scored, in a game that goes to whoever leads when the balls are gone. The computer
    /// plays to the score by it.
    fn points_left(&self, _referee: &Referee<'_>) -> Option<i32> {
        None
    }

    /// The role of the ball that `side` strikes.
    fn cue_role(&self, _side: usize) -> usize {
        0
    }

    /// What is drawn on the cloth. By default, pool's head string and spots.
    fn markings(&self, table: &Table) -> Vec<Marking> {
        Spots::of(table).pool_markings()
    }

    /// The same, given the `spots` in use, which a setup may have placed. By default only pool's markings follow them.
    fn markings_around(&self, table: &Table, spots: Spots) -> Vec<Marking> {
        let own = self.markings(table);
        if own == Spots::of(table).pool_markings() { spots.pool_markings() } else { own }
    }

    /// The x, in metres, of a line across the table whose crossings the next shot's record must hold.
    fn watched_line(&self, referee: &Referee<'_>) -> Option<f64> {
        match referee.state().in_hand() {
            Some(Region::Kitchen { line }) => Some(line),
            _ => None,
        }
    }
}

/// What a [`Position`](crate::Position) of one game may hold. By default, anything.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Limits {
    /// The scores that a side can have while the game lasts.
    pub scores: RangeInclusive<i32>,
    /// Whether [fouls in a row](Referee::third_foul) are counted.
    pub counts_fouls: bool,
    /// Where a ball in hand can be, the usual place first.
    pub in_hand: Vec<InHand>,
    /// All that the rules remember. With `None`, each [note](Referee::note) goes by its own name, as a number.
    pub notes: Option<Vec<Note>>,
}

impl Limits {
    /// Scores from 0 up, and no count of fouls.
    pub fn new(in_hand: &[InHand], notes: &[Note]) -> Self {
        Self {
            scores: 0..=MAX_COUNT,
            counts_fouls: false,
            in_hand: in_hand.into(),
            notes: Some(notes.into()),
        }
    }

    /// Lets a score go below 0.
    #[must_use]
    pub fn with_debts(self) -> Self {
        Self { scores: -MAX_COUNT..=*self.scores.end(), ..self }
    }

    /// Keeps the scores under the one that wins.
    #[must_use]
    pub fn short_of(self, target: i32) -> Self {
        Self { scores: *self.scores.start()..=target.saturating_sub(1), ..self }
    }

    /// Sets [`counts_fouls`](Self::counts_fouls).
    #[must_use]
    pub fn counting_fouls(self, counts_fouls: bool) -> Self {
        Self { counts_fouls, ..self }
    }
}

impl Default for Limits {
    fn default() -> Self {
        let any = Self::new(&[InHand::Anywhere, InHand::Kitchen, InHand::D, InHand::Baulk], &[]);
        Self { notes: None, ..any.with_debts().counting_fouls(true) }
    }
}

/// What the next shot must do, and what may be declared with it.
///
/// ```
/// use pool_games::{Calling, rules::Task};
///
/// let mut task = Task::new(vec![pool_sim::BallId::new(8)], "the 8");
/// task.call = Calling::BallAndPocket;
/// ```
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Task {
    /// The balls that may be hit first.
    pub balls_on: Vec<BallId>,
    /// The same in words.
    pub on: Cow<'static, str>,
    /// What scores.
    pub goal: Goal,
    /// What the striker names.
    pub call: Calling,
    /// The balls that may be named, if they are not just the balls on.
    pub may_call: Option<Vec<BallId>>,
    /// Whether a safety may be declared.
    pub may_play_safe: bool,
    /// Whether a push-out may be declared.
    pub may_push_out: bool,
    /// Whether a ball counts only if it is banked. A guessed call and the computer then look for banks.
    pub must_bank: bool,
    /// On a free shot, after which the striker plays on whatever drops: the balls that will then be on.
    pub after_free_shot: Option<Vec<BallId>>,
}

impl Task {
    /// Pocket one of `balls_on`, with nothing to declare.
    pub fn new(balls_on: Vec<BallId>, on: impl Into<Cow<'static, str>>) -> Self {
        Self {
            balls_on,
            on: on.into(),
            goal: Goal { pots: true, in_offs: false, cannons: None },
            call: Calling::Nothing,
            may_call: None,
            may_play_safe: false,
            may_push_out: false,
            must_bank: false,
            after_free_shot: None,
        }
    }

    /// The balls that may be named.
    pub(crate) fn callable(&self) -> &[BallId] {
        if self.call == Calling::Nothing { &[] } else { self.may_call.as_ref().unwrap_or(&self.balls_on) }
    }
}
