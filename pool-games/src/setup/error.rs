//! Why a game cannot be started or restored.

use crate::words::either;
use crate::{Allowed, Value};

/// What is wrong with a setup or a history. The message gives the cure, and [`field`](Self::field) the place.
#[derive(Clone, Debug, PartialEq, thiserror::Error)]
#[non_exhaustive]
pub enum SetupError {
    /// The catalogue has no such game.
    #[error("there is no game called {kind:?}; choose one of: {}", known.join(", "))]
    #[non_exhaustive]
    UnknownKind {
        /// The name given.
        kind: String,
        /// The catalogue's names.
        known: Vec<String>,
    },
    /// The game is not for that many players.
    #[error("this game cannot have {given} player{}; give it {}", if *given == 1 { "" } else { "s" }, counts(allowed))]
    #[non_exhaustive]
    PlayerCount {
        /// The number given.
        given: usize,
        /// The numbers that it can have.
        allowed: Vec<usize>,
    },
    /// A player's name or noise is not usable.
    #[error("{problem}")]
    #[non_exhaustive]
    Player {
        /// Which player.
        index: usize,
        /// What is wrong, and the cure.
        problem: String,
    },
    /// The game has no such option.
    #[error("this game has no option {name:?}; {}", cure_for_option(known))]
    #[non_exhaustive]
    UnknownOption {
        /// The name given.
        name: String,
        /// The game's options.
        known: Vec<String>,
    },
    /// An option cannot have that value.
    #[error("{name} cannot be {}; it must be {allowed}", given.to_string().escape_debug())]
    #[non_exhaustive]
    OptionValue {
        /// The option.
        name: String,
        /// The value given.
        given: Value,
        /// The values that it can have.
        allowed: Allowed,
    },
    /// The game cannot be played on that table.
    #[error("{0}")]
    Table(String),
    /// The balls together are no position of this game.
    #[error("{0}")]
    Balls(String),
    /// One ball is not usable.
    #[error("{problem}")]
    #[non_exhaustive]
    Ball {
        /// Which ball.
        index: usize,
        /// What is wrong, and the cure.
        problem: String,
    },
    /// A colour's points or lives are out of range.
    #[error("{problem}")]
    #[non_exhaustive]
    Colour {
        /// Which colour.
        colour: String,
        /// What is wrong, and the cure.
        problem: String,
    },
    /// The history is in a format that this release does not read.
    #[error("the game is stored as version {0}, and this release reads version {known}; open it with the release that wrote it, or a later one", known = crate::stored::VERSION)]
    Version(u32),
    /// The history holds something that no game could have reached.
    #[error("the stored game is damaged: {problem}; use another copy of it")]
    #[non_exhaustive]
    Damaged {
        /// Which entry, or `None` for the start.
        entry: Option<usize>,
        /// What is wrong.
        problem: &'static str,
    },
    /// The game could not be in the [`Position`](crate::Position) that is stated.
    #[error("{problem}")]
    #[non_exhaustive]
    Position {
        /// Which part of it, such as `scores` or `notes.groups`.
        part: String,
        /// What is wrong, and the cure.
        problem: String,
    },
    /// The game has no room at the [spots](crate::Setup::spots) that are given.
    #[error("{0}")]
    Spots(String),
    /// The [race](crate::Race) or the [shot clock](crate::ShotClock) is not usable.
    #[error("{problem}")]
    #[non_exhaustive]
    Terms {
        /// Which part, such as `race.handicap`.
        field: String,
        /// What is wrong, and the cure.
        problem: String,
    },
}

impl SetupError {
    /// Refuses a [`Position`](crate::Position) for one `part` of it. `problem` says why, and gives the cure.
    pub fn position(part: impl Into<String>, problem: impl Into<String>) -> Self {
        Self::Position { part: part.into(), problem: problem.into() }
    }

    /// The path of the field at fault, such as `options.target` or `balls[2]`.
    pub fn field(&self) -> String {
        match self {
            Self::UnknownKind { .. } => "kind".into(),
            Self::PlayerCount { .. } => "players".into(),
            Self::Player { index, .. } => format!("players[{index}]"),
            Self::UnknownOption { name, .. } | Self::OptionValue { name, .. } => {
                format!("options.{}", name.escape_debug())
            }
            Self::Table(_) => "table".into(),
            Self::Balls(_) => "balls".into(),
            Self::Ball { index, .. } => format!("balls[{index}]"),
            Self::Colour { colour, .. } => format!("colours.{}", colour.escape_debug()),
            Self::Position { part, .. } => format!("position.{}", part.escape_debug()),
            Self::Spots(_) => "spots".into(),
            Self::Terms { field, .. } => field.clone(),
            Self::Version(_) => "version".into(),
            Self::Damaged { entry: Some(index), .. } => format!("entries[{index}]"),
            Self::Damaged { entry: None, .. } => "start".into(),
        }
    }
}

/// Something in a setup that can be played, but is unlikely to be meant.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Warning {
    /// The field that it is about, as in [`SetupError::field`].
    pub field: String,
    /// What is odd, and the cure.
    pub message: String,
}

fn counts(allowed: &[usize]) -> String {
    let mut sorted = allowed.to_vec();
    sorted.sort_unstable();
    either(&sorted)
}

fn cure_for_option(known: &[String]) -> String {
    if known.is_empty() { "leave it out".into() } else { format!("its options are: {}", known.join(", ")) }
}
