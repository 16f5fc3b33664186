//! The middle of a game, in the players' words.

use std::collections::BTreeMap;

use pool_sim::Vec2;
use serde::{Deserialize, Serialize};

use crate::stored::{serialize, untagged_in_text};
use crate::{Choice, Outcome, Region, Scoresheet};

/// How a game stands, apart from where its balls are. Any part may be left out.
///
/// With [`Setup::balls`](crate::Setup::balls) it is the middle of a rack; without them it holds for a fresh one.
/// [`Game::setup_here`](crate::Game::setup_here) gives both for a game in play. Players and sides count from 0.
///
/// ```
/// use pool_games::{Game, Position, Setup};
///
/// let mut position = Position::default();
/// position.turn = Some(1);
/// position.scores = vec![40, 62];
/// let game = Game::new(Setup::new("straight-pool").with_position(position))?;
/// assert_eq!((game.turn(), game.state().scores()), (1, &[40, 62][..]));
/// # Ok::<(), pool_games::SetupError>(())
/// ```
#[derive(Clone, Debug, Default, PartialEq, Deserialize)]
#[serde(default)]
#[non_exhaustive]
pub struct Position {
    /// The player who acts next.
    pub turn: Option<usize>,
    /// Each side's score. In one-pocket and bank pool, one below zero is balls owed.
    pub scores: Vec<i32>,
    /// The fouls that each side has made in a row, in games that count them.
    pub fouls: Vec<u8>,
    /// The player has ball in hand.
    pub in_hand: Option<InHand>,
    /// The next strike opens a rack.
    pub is_break: bool,
    /// The sides are lagging for who starts.
    pub is_lag: bool,
    /// How far from the cushion the first side's lag stopped, in metres, if it was good.
    pub lag_gap: Option<f64>,
    /// The choices on offer.
    pub choices: Vec<Choice>,
    /// One of them must be taken before a strike.
    pub must_choose: bool,
    /// What the rules remember, such as `groups`, `push_out`, `on_colour` or `innings`.
    pub notes: BTreeMap<String, NoteValue>,
    /// The position before a miss, while the balls may be put back.
    pub put_back: Option<PutBack>,
    /// How the game ended, if it has.
    pub outcome: Option<Outcome>,
    /// Seconds played, in a game with a clock.
    pub clock: f64,
    /// The actions played so far, on which the seed's later racks and tosses depend.
    ///
    /// A position that gives this was reached by play, so the rules check it but add nothing to it. Without it they
    /// fill in what follows from the balls, such as eight-ball's scores.
    pub actions: Option<u32>,
    /// How the match stands. With no racks in it, a race is at its start.
    pub scoresheet: Scoresheet,
}

serialize!(Position: [turn] [scores] [fouls] [in_hand] [is_break] [is_lag] [lag_gap] [choices] [must_choose]
    [notes] [put_back] [outcome] [clock] [actions] [scoresheet]);

/// Where a [`Position`]'s ball in hand may go.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum InHand {
    /// Wherever this game puts it after a scratch.
    Usual,
    /// The whole table.
    Anywhere,
    /// Behind the head string.
    Kitchen,
    /// In the D.
    D,
    /// A region that has no name.
    Within(Region),
    /// In blackball's baulk.
    Baulk,
}

/// The position to which the balls may be put back. Its parts are as in a [`Position`].
#[derive(Clone, Debug, Default, PartialEq, Deserialize)]
#[serde(default)]
#[non_exhaustive]
pub struct PutBack {
    /// Where each ball was, in metres and in the order of the ids. `None` is out of play.
    pub balls: Vec<Option<Vec2>>,
    /// The player who would play again.
    pub turn: usize,
    /// That player had ball in hand.
    pub in_hand: Option<InHand>,
    /// The stroke was the break.
    pub is_break: bool,
    /// What the rules remembered then.
    pub notes: BTreeMap<String, NoteValue>,
}

serialize!(PutBack: balls turn [in_hand] [is_break] [notes]);

/// The value of one of a [`Position`]'s notes.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum NoteValue {
    /// Whether something is so.
    Flag(bool),
    /// A count.
    Number(i64),
    /// A word for each side.
    Words(Vec<String>),
    /// Some balls by their numbers, or some sides.
    Numbers(Vec<u32>),
}

untagged_in_text!(NoteValue, "expected true, false, a whole number, or a list of words or of numbers":
    Flag(bool), Number(i64), Words(Vec<String>), Numbers(Vec<u32>));
