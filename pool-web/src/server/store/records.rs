//! What goes into the store, and what comes back.

use std::error::Error;
use std::time::Duration;

use skillratings::glicko2::Glicko2Rating;

use crate::protocol::{List, MatchId, RequestId};
use crate::server::secret::Digest;

/// How long one step of a database call may take before the database counts as down.
pub(super) const PATIENCE: Duration = Duration::from_secs(3);

/// Why the database could not be opened or used.
#[derive(Clone, Debug, thiserror::Error)]
pub(crate) enum StoreError {
    /// It is down, too slow, or refused the call.
    #[error("{0}")]
    Failed(String),
    /// A later release has migrated it.
    #[error("its schema has version {found}, and this server knows only up to {known}; run a newer server")]
    NewerSchema {
        /// The database's version.
        found: i64,
        /// The newest version that this server knows.
        known: i64,
    },
    /// It is some other program's SQLite file.
    #[error("it belongs to another program; give --database a new file")]
    Foreign,
    /// An SQLite file has one server.
    #[error("another server is using it; stop that one, or let both share a PostgreSQL database")]
    InUse,
}

impl StoreError {
    /// The drivers keep the useful words ("connection refused") in an error's deepest source.
    pub(super) fn failed(error: &(dyn Error + 'static)) -> Self {
        let root = std::iter::successors(Some(error), |&error| error.source()).last().unwrap_or(error);
        // Later lines can quote the values of a row.
        Self::Failed(root.to_string().lines().next().unwrap_or_default().to_owned())
    }
}

/// A row of `matches`.
pub(crate) struct MatchRecord {
    pub(crate) id: MatchId,
    pub(crate) invitation: Digest,
    pub(crate) info: String,
}

/// A row of `entries`, and all that is written with it.
pub(crate) struct EntryRecord {
    pub(crate) match_id: MatchId,
    pub(crate) seq: u32,
    pub(crate) seat: u8,
    pub(crate) origin: Origin,
    pub(crate) body: String,
    pub(crate) turn: Turn,
    pub(crate) effects: Vec<Effect>,
}

impl EntryRecord {
    pub(super) fn request_id(&self) -> Option<String> {
        match &self.origin {
            Origin::Token { .. } => None,
            Origin::Request { id, .. } => Some(id.as_str().to_owned()),
            // No client's id has a colon.
            Origin::Clock => Some(format!("clock:{}", self.seq)),
        }
    }

    /// Whether it writes nothing but itself and its turn, as nearly all do.
    pub(crate) fn is_plain(&self) -> bool {
        self.effects.is_empty() && self.origin.token_hash().is_none()
    }
}

/// What an entry answers. The database lets each happen once.
#[derive(Clone)]
pub(crate) enum Origin {
    /// The token with this hash takes a seat, which the player with this id is to hold.
    Token { hash: Digest, holder: Option<String> },
    /// A seated player's request.
    Request { seat: u8, id: RequestId },
    /// The time ran out.
    Clock,
}

impl Origin {
    pub(super) fn token_hash(&self) -> Option<&str> {
        match self {
            Self::Token { hash, .. } => Some(hash.as_str()),
            _ => None,
        }
    }
}

/// The decision that is due after an entry, in milliseconds.
#[derive(Clone, Copy, Default)]
pub(crate) struct Turn {
    /// How long from now its time begins. With none, the time runs on, or goes on waiting to begin.
    pub(crate) delay: Option<i64>,
    /// What the shot clock allows for it.
    pub(crate) allowed: Option<i64>,
}

/// Something that happens in the same transaction as an entry.
pub(crate) enum Effect {
    /// The match goes into one of the lobby's lists, or out of them.
    List(Option<List>),
    /// A round begins: every seat is in it, and those who are away count as having left just now.
    RestartAbsences,
    /// A seat is out of a game that goes on, so nobody waits for it any more.
    Retire { seat: u8 },
    /// The match's players may be paired again.
    Release,
    /// A player has finished a rated match.
    Rate { player: String, kind: String, rating: Glicko2Rating, has_won: bool },
}

/// How a write ended.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Appended {
    /// It is on disk.
    Written,
    /// Nothing was written: say, the log already has this number, request or token, or lacks the entry before.
    Conflict,
}

impl Appended {
    pub(super) fn from_written(written: bool) -> Self {
        if written { Self::Written } else { Self::Conflict }
    }
}

/// News of writes, this server's own among them.
pub(crate) enum Change {
    /// A log has reached this entry.
    Appended(MatchId, u32),
    /// Someone has come to a match or gone, or its time has been changed.
    Presence(MatchId),
    /// Notifications were lost, so anything may have changed.
    Unknown,
}

/// A set of seats, as one bit for each.
#[derive(Clone, Copy, Default, PartialEq, Eq)]
pub(crate) struct Seats(pub(super) i64);

impl Seats {
    pub(crate) fn with(self, others: Self) -> Self {
        Self(self.0 | others.0)
    }

    pub(crate) fn list(self) -> Vec<u8> {
        (0..64).filter(|seat| self.0 >> seat & 1 == 1).collect()
    }
}

impl FromIterator<u8> for Seats {
    fn from_iter<I: IntoIterator<Item = u8>>(seats: I) -> Self {
        Self(
            seats.into_iter().filter_map(|seat| 1_i64.checked_shl(seat.into())).fold(0, |all, bit| all | bit),
        )
    }
}

impl From<tokio::time::error::Elapsed> for StoreError {
    fn from(_: tokio::time::error::Elapsed) -> Self {
        Self::Failed("it did not answer in time".to_owned())
    }
}
