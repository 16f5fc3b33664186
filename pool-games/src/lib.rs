//! Rules, referees and computer players for cue games.
//!
//! A [`Setup`] names a game, and a [`Game`] plays it: it takes each [`Action`], runs the physics, and gives a
//! [`Ruling`] in plain words. Its [`Situation`] tells a front end all that there is to show and to ask.
//!
//! ```
//! use pool_games::{Game, Setup};
//! use pool_sim::Strike;
//!
//! let mut game = Game::new(Setup::new("nine-ball").with_seed(7))?;
//! let ruling = game.apply(0, Strike::new(0.0, 7.0))?;
//! println!("{} {}", ruling.reason, game.situation().prompt);
//!
//! let reopened = pool_games::Catalogue::standard().restore(game.history())?;
//! assert_eq!(reopened.state(), game.state());
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```
//!
//! Units are SI. The head of the table, or baulk, is at x = 0. A *player* is an index into
//! [`Setup::players`], and a *side* an index into the scores: in doubles, players 0 and 2 are side 0.
//!
//! To add a game, see [`rules`]; to write a player, [`computer::aim`]. `examples/training.rs` is a reset-and-step
//! loop for training one.

mod action;
pub mod analysis;
pub mod breakout;
mod catalogue;
pub mod computer;
pub mod contest;
mod equipment;
mod game;
mod hand;
mod history;
mod kind;
mod kinds;
mod lag;
mod listing;
mod look;
mod marked;
mod marks;
mod maths;
mod per_ball;
mod player;
pub mod practice;
mod random;
mod record;
mod referee;
pub mod rules;
mod ruling;
mod scoresheet;
mod setup;
mod situation;
mod state;
mod stored;
mod words;

pub use action::{Action, ActionError, Call, Shot};
pub use catalogue::Catalogue;
pub use game::Game;
pub use game::judging::Preview;
pub use game::racing::NEXT_RACK;
pub use game::snapshot::GameSnapshot;
pub use history::{Entry, History};
pub use kind::{Kind, Leg};
pub use listing::Listing;
pub use look::{Look, Rgb};
pub use marks::{Marking, Region, SpotPlaces};
pub use player::{Level, Noise, Player};
pub use random::Random;
pub use record::Record;
pub use ruling::{Foul, Outcome, Ruling};
pub use scoresheet::Scoresheet;
pub use setup::{
    Allowed, BallSetup, Breaks, InHand, NoteValue, OptionSpec, Position, PutBack, Race, Setup, SetupError,
    ShotClock, Value, Warning, Worth,
};
pub use situation::{Calling, Choice, Goal, Side, Situation};
pub use state::{Out, State};

/// The ticks in a second. An input made while balls move takes effect on a whole tick, so that the frame rate
/// cannot change a game.
pub const TICKS_PER_SECOND: u64 = 240;
