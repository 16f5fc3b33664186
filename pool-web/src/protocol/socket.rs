//! The messages of a match's WebSocket: one JSON object in each text message.

use pool_games::Action;
use serde::{Deserialize, Serialize};

use super::version::check_version;
use super::{Info, LogEntry, Refusal, RequestId, Secret, Timers, read};

/// What a client sends.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(tag = "type", rename_all = "snake_case", deny_unknown_fields)]
pub enum ClientMessage {
    /// The first message. The token travels here and not in the URL, which proxies log.
    Hello {
        /// The client's [`VERSION`](super::VERSION).
        version: u32,
        /// A seat's token, or none for a spectator.
        token: Option<Secret>,
        /// A player's secret. Without a token, it opens the seat that they hold, if any.
        #[serde(default, skip_serializing_if = "Option::is_none")]
        player: Option<Secret>,
    },
    /// Strikes, places the cue ball, makes a choice, or does anything else that the game allows.
    Act {
        /// Unique among this seat's requests, and the same when the request is sent again.
        id: RequestId,
        /// The `seq` of the entry whose position the player was looking at.
        after: u32,
        /// What the player does.
        action: Action,
    },
    /// Gives up the game, in or out of turn.
    Resign {
        /// As for `Act`.
        id: RequestId,
    },
    /// Has a seat resign that has been away for too long.
    Claim {
        /// As for `Act`.
        id: RequestId,
        /// The seat that is away.
        seat: u8,
    },
    /// Asks for another game once this one is over. It starts when every seat has asked.
    Rematch {
        /// As for `Act`.
        id: RequestId,
    },
    /// Turns down a rematch that others have asked for.
    DeclineRematch {
        /// As for `Act`.
        id: RequestId,
    },
    /// Takes back this seat's request for a rematch.
    WithdrawRematch {
        /// As for `Act`.
        id: RequestId,
    },
    /// Asks to be told who is there, now and for as long as the socket lasts.
    Presence,
    /// Asks to be told what is counting down, now and for as long as the socket lasts.
    Timers,
    /// Asks for a `Pong`. A browser has no other way to notice a dead connection.
    Ping,
}

impl ClientMessage {
    /// Reads a message of any length and content.
    pub fn read(bytes: &[u8]) -> Result<Self, Refusal> {
        #[derive(Deserialize)]
        #[serde(tag = "type", rename_all = "snake_case")]
        enum Greeting {
            Hello { version: u64 },
        }

        // Another version's hello may hold anything else.
        if let Ok(Greeting::Hello { version }) = read(bytes) {
            check_version(version)?;
        }
        read(bytes)
    }
}

/// What the server sends. It is generic over the entry, so that stored text can be passed on as it is.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(tag = "type", rename_all = "snake_case")]
#[non_exhaustive]
pub enum ServerMessage<E = LogEntry> {
    /// The answer to a hello.
    Welcome {
        /// What is being played.
        info: Info,
        /// The token's seat, or none for a spectator.
        seat: Option<u8>,
        /// The latest entry.
        entry: E,
    },
    /// The log's next entry. After the welcome each comes once, in order.
    Entry {
        /// The entry.
        entry: E,
    },
    /// A request is durable.
    Ack {
        /// The request.
        id: RequestId,
        /// The entry that it became.
        seq: u32,
    },
    /// A request or the connection itself is refused.
    Refused {
        /// The request, if it could be read.
        id: Option<RequestId>,
        /// Why.
        #[serde(flatten)]
        refusal: Refusal,
    },
    /// The database has gone down or come back.
    Database {
        /// Whether requests can be stored now.
        up: bool,
    },
    /// Who is there. It goes only to a client that has asked.
    Presence {
        /// The seats that have a live socket on any server, in order.
        present: Vec<u8>,
    },
    /// What is counting down. It goes only to a client that has asked.
    Timers(Timers),
    /// The answer to a ping.
    Pong,
    /// A message from a later release, to be ignored.
    #[serde(other)]
    Unknown,
}
