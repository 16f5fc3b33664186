//! The messages that can become entries, in one form.

use pool_games::Action;

use crate::protocol::{CalledOff, ClientMessage, Code, LogEntry, MatchAction, Refusal, RequestId};

/// Something that a seated player asks for.
#[derive(Clone, Debug)]
pub struct Request {
    pub(super) id: RequestId,
    pub(super) after: Option<u32>,
    pub(super) action: MatchAction,
    pub(super) called_off: Option<CalledOff>,
    pub(super) against: Option<u8>,
}

impl Request {
    /// The request in a message, if it holds one.
    pub fn of(message: ClientMessage) -> Option<Self> {
        let of = |id, action| Self { id, after: None, action, called_off: None, against: None };
        let calling_off = |id, how| Self { called_off: Some(how), ..of(id, MatchAction::Rematch) };
        Some(match message {
            ClientMessage::Act { id, after, action } => {
                Self { after: Some(after), ..of(id, MatchAction::Act(action)) }
            }
            ClientMessage::Resign { id } => of(id, MatchAction::Act(Action::Resign)),
            ClientMessage::Claim { id, seat } => {
                Self { against: Some(seat), ..of(id, MatchAction::Act(Action::Resign)) }
            }
            ClientMessage::Rematch { id } => of(id, MatchAction::Rematch),
            ClientMessage::DeclineRematch { id } => calling_off(id, CalledOff::Declined),
            ClientMessage::WithdrawRematch { id } => calling_off(id, CalledOff::Withdrawn),
            ClientMessage::Hello { .. }
            | ClientMessage::Presence
            | ClientMessage::Timers
            | ClientMessage::Ping => return None,
        })
    }

    /// The client's name for it.
    pub fn id(&self) -> &RequestId {
        &self.id
    }

    /// The seat that it claims against. The referee reads no clock, so the caller must check that seat's absence.
    pub fn against(&self) -> Option<u8> {
        self.against
    }

    /// Checks that an entry with this request's id came from this very request.
    pub fn check_repeats(&self, entry: &LogEntry) -> Result<(), Refusal> {
        let is_in_place = self.after.is_none_or(|after| entry.seq.checked_sub(1) == Some(after));
        let against = entry.claimed_by.map(|_| entry.seat);
        let is_same_deed = entry.action == self.action && entry.called_off == self.called_off;
        if is_in_place && is_same_deed && against == self.against {
            return Ok(());
        }
        let message = format!("entry {} came from another request with this id; use a new id", entry.seq);
        Err(Refusal::new(Code::IdReused, message))
    }
}
