//! What clients and the server say to each other, as JSON.
//!
//! ```
//! use pool_web::protocol::{ClientMessage, Code};
//!
//! let message = ClientMessage::read(br#"{"type": "resign", "id": "a1"}"#)?;
//! assert_eq!(message, ClientMessage::Resign { id: "a1".parse()? });
//! assert_eq!(ClientMessage::read(b"{").unwrap_err().code, Code::Malformed);
//! # Ok::<(), pool_web::protocol::Refusal>(())
//! ```

mod http;
pub mod limits;
mod lobby;
mod log;
mod name;
mod players;
mod reading;
mod refusal;
mod socket;
mod summary;
mod terms;
mod text;
mod timers;
mod version;

pub use http::{Created, Invitation, Join, Joined, LogPage, NewMatch, Overview};
pub use lobby::{List, LobbyPage, LobbyRequest, Pairing, Seek};
pub use log::{CalledOff, Info, LogEntry, MatchAction, Position, RatingChange};
pub use name::Name;
pub use players::{
    Identity, NewPlayer, NewSecret, OwnMatch, OwnMatches, OwnMatchesRequest, Profile, ProfileRequest, Rating,
    SeatToken, SeatsHeld, SeatsToHold,
};
pub use reading::read;
pub use refusal::{Code, Refusal};
pub use socket::{ClientMessage, ServerMessage};
pub use summary::{MatchList, MatchSummary, Status, Summaries};
pub use text::{Cursor, MatchId, RequestId, Secret};
pub use timers::{Absence, Clock, Timers};
pub use version::VERSION;
