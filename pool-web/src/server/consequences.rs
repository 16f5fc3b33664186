//! What an entry changes beside its log: the time of the next decision, the lobby, and who is paired.

use pool_games::Action;

use super::archive::Stored;
use super::store::{Effect, EntryRecord, Origin, Turn};
use crate::protocol::{Info, List, LogEntry, MatchId, Position, Refusal, Status};
use crate::referee;

/// The seconds that a screen takes over a shot besides the balls' own: the cue's swing, and the entry's journey.
const SWING: f64 = 2.0;

/// The seconds that paired players have to hear of their match and connect, before its clock starts.
const ARRIVAL: f64 = 5.0;

/// All that is to be written for `next`, which follows `before`.
pub(super) fn record(
    id: &MatchId,
    info: &Info,
    before: Option<&LogEntry>,
    next: &Stored,
    origin: Origin,
) -> Result<EntryRecord, Refusal> {
    let entry = &next.entry;
    let is_timed = info.shot_clock.is_some() && entry.turn(info).is_some();
    let allowed = if is_timed { entry.game(info)?.time_allowed() } else { None };
    let delay = before.and_then(|before| delay(info, before, entry));
    let milliseconds = |seconds: f64| (seconds * 1000.0).ceil() as i64;
    let mut effects = effects(info, before, entry);
    if referee::is_out(info, entry, entry.seat)? {
        effects.push(Effect::Retire { seat: entry.seat });
    }
    Ok(EntryRecord {
        match_id: id.clone(),
        seq: entry.seq,
        // A claim is the claimant's request, though another seat resigns.
        seat: entry.claimed_by.unwrap_or(entry.seat),
        origin,
        body: next.text.get().to_owned(),
        turn: Turn { delay: delay.map(milliseconds), allowed: allowed.map(milliseconds) },
        effects,
    })
}

/// Whether an entry ends the match that two players were paired for.
pub(super) fn ends_pairing(info: &Info, before: &LogEntry, entry: &LogEntry) -> bool {
    let has_just_ended = before.state().outcome().is_none() && entry.state().outcome().is_some();
    !info.ratings.is_empty() && entry.round == 0 && has_just_ended
}

/// The seconds until the next decision begins, if `entry` leads to a new one.
fn delay(info: &Info, before: &LogEntry, entry: &LogEntry) -> Option<f64> {
    let Some(play) = entry.play() else {
        // An invited guest may come hours after the host left, so that first clock waits for everyone.
        let is_pairing = entry.round == 0 && !info.ratings.is_empty();
        return if is_pairing { Some(ARRIVAL) } else { (entry.round != before.round).then_some(0.0) };
    };
    let began = match &before.position {
        Position::After(earlier) => earlier.time,
        Position::Start(_) => 0.0,
    };
    let is_shot = matches!(play.action, Action::Strike(_));
    play.restarts_clock().then_some(if is_shot { play.time - began + SWING } else { 0.0 })
}

fn effects(info: &Info, before: Option<&LogEntry>, entry: &LogEntry) -> Vec<Effect> {
    let status = Status::of(info, entry);
    let mut effects = Vec::new();
    if before.is_some_and(|before| Status::of(info, before) == status) {
        return effects;
    }
    if info.public {
        effects.push(Effect::List(match status {
            Status::Waiting => Some(List::Open),
            Status::Playing => Some(List::Live),
            Status::Over => None,
        }));
    }
    if status == Status::Playing {
        effects.push(Effect::RestartAbsences);
    }
    if before.is_some_and(|before| ends_pairing(info, before, entry)) {
        effects.push(Effect::Release);
    }
    effects
}
