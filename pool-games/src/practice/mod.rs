//! The practice room: a table with no rules, an editor for its positions, and drills and puzzles.
//!
//! ```
//! use pool_games::practice::Board;
//! use pool_games::{Catalogue, Level, Player};
//! use pool_sim::BallId;
//!
//! let mut board = Board::new(&Catalogue::standard());
//! board.set_game(Some("nine-ball"), None)?;
//! board.put(BallId::new(9), [2.0, 0.4]);
//! assert_eq!(board.table().kind().name(), "practice");
//!
//! let game = board.play([Player::human("Left"), Player::computer(Level::Hard)])?;
//! assert_eq!(game.situation().on, "the 9");
//! # Ok::<(), pool_games::SetupError>(())
//! ```

mod board;
mod debrief;
mod drill;
mod exercise;
mod puzzle;
mod records;
pub(crate) mod run_out;
mod session;
mod snapping;
mod solver;
mod spread;
pub(crate) mod table;

pub use board::Board;
pub use drill::{Drill, Form};
pub use exercise::{Exercise, Target, Verdict, Zone};
pub use puzzle::PuzzleSearch;
pub use session::Session;
pub use table::PRACTICE;

// Internal: these serve Pool's own screens, and may change in any release.
#[doc(hidden)]
pub use self::{
    debrief::Debrief,
    records::{Best, Change, DrillRecord, Records, Results},
    snapping::{Landing, Snap},
    solver::Solver,
    spread::{Spread, Stop},
};
