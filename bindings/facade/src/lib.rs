//! All that the bindings do, in plain Rust, so that each of them only converts types.
//!
//! Numbers in bulk cross as flat arrays in row order. Anything richer crosses as the JSON of scene files. Long work
//! takes a [`Work`], which shares it among threads, tells of its progress and can stop it.
//!
//! **This crate has no stable API.** Rust programs use the crates under it.
//!
//! ```
//! use pool_facade::{Angles, Shots, Table, Work};
//!
//! let table = Table::read(r#"{"table": "pool-9ft"}"#)?;
//! let strokes = [270.0, 1.5, 0.0, -0.3, 0.0];
//! let shots = Shots::new(&table, 2, &[1.27, 0.9, 1.27, 0.4], &strokes, Angles::Degrees);
//! let batch = shots.play(&mut Work::new(None, &mut |_done| true))?;
//! assert_eq!(batch.pocketed, [false, true]);
//! # Ok::<(), pool_facade::Error>(())
//! ```

mod analysis;
mod batch;
mod clock;
mod drawing;
#[cfg(feature = "environments")]
pub mod env;
mod error;
mod events;
#[cfg(feature = "fitting")]
mod fitting;
mod frame;
mod game;
mod json;
mod paths;
#[cfg(feature = "pictures")]
mod picture;
mod sandbox;
mod scenes;
mod shots;
mod stored;
mod strokes;
mod table;
mod tournament;
mod turns;
mod work;

pub use analysis::{Analysis, analyse};
pub use batch::{Batch, PATH_COLUMNS, Shots};
pub use drawing::{Drawing, PARTS};
pub use error::Error;
pub use events::{EVENT_KINDS, Events, STATES};
#[cfg(feature = "fitting")]
pub use fitting::{Tracks, fit};
pub use frame::{Frame, KNOCK_COLUMNS, KNOCK_KINDS, POSE_COLUMNS};
pub use game::{Game, Played, catalogue};
pub use paths::{Line, Paths};
#[cfg(feature = "pictures")]
pub use picture::{Image, gif, png, still};
pub use sandbox::{NewBall, Sandbox};
pub use scenes::{Reply, Running, Text, convert, sample, simulate, simulate_all};
pub use strokes::{Angles, CueChanges, STROKE_COLUMNS, cue, shake};
pub use table::{Table, presets};
pub use tournament::tournament;
pub use turns::WAITS;
pub use work::Work;

/// The most bytes in a scene or in a file of tracks.
pub const MAX_FILE_BYTES: usize = pool_config::limits::MAX_BYTES;
