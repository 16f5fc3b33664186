//! The bodies of the HTTP routes.
//!
//! Answers are generic over the entry, so that the server can pass on the very text that it stored.

use std::collections::BTreeMap;

use pool_games::{Race, ShotClock, Value};
use serde::{Deserialize, Serialize};

use super::{Info, LogEntry, MatchId, Name, Secret, terms};

/// The request `POST /api/matches`.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct NewMatch {
    /// The game, such as `eight-ball`.
    pub kind: String,
    /// The name of the creator, who takes seat 0, as it was typed.
    pub name: String,
    /// How many play. By default it is the fewest, from two up, that the game allows.
    pub seats: Option<u8>,
    /// One of the game's table presets, such as `pool-7ft`. By default it is the game's own.
    pub table: Option<String>,
    /// The game's house rules.
    #[serde(default)]
    pub options: BTreeMap<String, Value>,
    /// Repeats the racks of another match. By default it is random.
    pub seed: Option<u32>,
    /// Makes it a match of several racks.
    #[serde(default, deserialize_with = "terms::race")]
    pub race: Option<Race>,
    /// Limits the time for each decision.
    #[serde(default, deserialize_with = "terms::shot_clock")]
    pub shot_clock: Option<ShotClock>,
    /// Lists it in the lobby, where anyone may join or watch it.
    #[serde(default)]
    pub public: bool,
    /// The secret of a player who is to hold the seat.
    pub player: Option<Secret>,
}

impl NewMatch {
    /// A match with every default.
    pub fn new(kind: impl Into<String>, name: Name) -> Self {
        Self {
            kind: kind.into(),
            name: name.as_str().to_owned(),
            seats: None,
            table: None,
            options: BTreeMap::new(),
            seed: None,
            race: None,
            shot_clock: None,
            public: false,
            player: None,
        }
    }
}

/// The answer to [`NewMatch`]. The server keeps only hashes of its secrets, so it cannot repeat them.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Created {
    /// The match.
    pub id: MatchId,
    /// The token of seat 0.
    pub token: Secret,
    /// Lets its holders take the free seats.
    pub invitation: Secret,
}

/// The request `POST /api/matches/{id}/invitation`, which checks a link and takes no seat.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Invitation {
    /// From the creator's link.
    pub invitation: String,
}

/// The request `POST /api/matches/{id}/seats`.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Join {
    /// From the creator's link. An open challenge needs none.
    pub invitation: Option<String>,
    /// The guest's name, as it was typed.
    pub name: String,
    /// Random digits of the guest's own. Asking again with the same key gives the same seat and token.
    pub key: Option<Secret>,
    /// The version of the protocol that the guest speaks. By default it is 1.
    pub version: Option<u32>,
    /// The secret of a player who is to hold the seat.
    pub player: Option<Secret>,
}

/// The answer to [`Join`].
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Joined {
    /// The seat taken.
    pub seat: u8,
    /// Its token.
    pub token: Secret,
    /// The name that the guest plays under.
    pub name: Name,
}

/// The answer to `GET /api/matches/{id}`, and to [`Invitation`].
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Overview<E = LogEntry> {
    /// What is being played.
    pub info: Info,
    /// The latest entry.
    pub entry: E,
}

/// The answer to `GET /api/matches/{id}/log/{from}`.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct LogPage<E = LogEntry> {
    /// Up to [`PAGE_ENTRIES`](super::limits::PAGE_ENTRIES) entries in order; none past the end of the log.
    pub entries: Vec<E>,
}
