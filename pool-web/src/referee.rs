//! Decides what each request does to a match. It is a pure function from one entry to the next, with no store
//! and no network, so that it can be fuzzed together with the message reader.

mod opening;
mod request;

use pool_games::contest::Contest;
use pool_games::{Action, ActionError};
use pool_sim::Cue;

pub use opening::open;
pub use request::Request;

use crate::protocol::limits::LOG_ENTRIES;
use crate::protocol::{CalledOff, Code, Info, LogEntry, MatchAction, Name, Position, Refusal, RequestId};
use opening::rack;

/// The entry in which a guest takes the next free seat.
pub fn seat(info: &Info, latest: &LogEntry, name: Name) -> Result<LogEntry, Refusal> {
    if latest.is_full(info) {
        return Err(Refusal::new(Code::MatchFull, "every seat is taken, but you can watch"));
    }
    let mut entry = successor(latest, latest.names.len() as u8, None, MatchAction::Join);
    entry.names.push(name.unlike(&latest.names));
    entry.position = rack(info, 0, &entry.names)?;
    Ok(entry)
}

/// The entry that a seat's request leads to.
pub fn rule(info: &Info, latest: &LogEntry, seat: u8, request: &Request) -> Result<LogEntry, Refusal> {
    if !latest.is_full(info) {
        return Err(Refusal::new(Code::NotStarted, "play begins when every seat is taken"));
    }
    request.after.map_or(Ok(()), |after| check_latest(latest, after))?;
    if let Some(absent) = request.against {
        return claim(info, latest, seat, absent);
    }
    if is_log_full(latest) {
        let message = format!("a match holds {LOG_ENTRIES} actions; start a new one");
        return Err(Refusal::new(Code::LogFull, message));
    }
    let mut entry = successor(latest, seat, Some(request.id.clone()), request.action.clone());
    match (&request.action, request.called_off) {
        (MatchAction::Act(action), _) => {
            check_action(info, action)?;
            entry.position = play(info, latest, seat, action.clone())?;
        }
        (_, Some(how)) => call_off_rematch(&mut entry, how)?,
        (_, None) => ask_rematch(info, &mut entry)?,
    }
    Ok(entry)
}

/// The entry in which the player in turn runs out of time, if the log still ends at `after`.
pub fn time_out(info: &Info, latest: &LogEntry, after: u32) -> Result<LogEntry, Refusal> {
    check_latest(latest, after)?;
    let seat = latest.turn(info).ok_or_else(|| Refusal::new(Code::GameOver, "nobody is to play"))?;
    // In a full log nobody can act, and a match with a clock must still end.
    impose(info, latest, seat, if is_log_full(latest) { Action::Resign } else { Action::Timeout })
}

/// Whether the players may add nothing after this entry.
pub fn is_log_full(latest: &LogEntry) -> bool {
    latest.seq >= LOG_ENTRIES - 1
}

/// Whether a seat has given up a game that the others are playing on.
pub fn is_out(info: &Info, latest: &LogEntry, seat: u8) -> Result<bool, Refusal> {
    if latest.state().scores().len() <= 2 || latest.turn(info).is_none() {
        return Ok(false);
    }
    Ok(latest.game(info)?.check(info.player(seat, latest.round), &Action::Resign).is_err())
}

fn claim(info: &Info, latest: &LogEntry, seat: u8, absent: u8) -> Result<LogEntry, Refusal> {
    if absent >= info.seats || latest.side(info, absent) == latest.side(info, seat) {
        return Err(Refusal::new(Code::Illegal, "a claim is against a seat of another side"));
    }
    if is_out(info, latest, seat)? {
        return Err(Refusal::new(Code::GameOver, "you are out, so only the others can claim"));
    }
    Ok(LogEntry { claimed_by: Some(seat), ..impose(info, latest, absent, Action::Resign)? })
}

/// Plays an action that its seat did not ask for.
fn impose(info: &Info, latest: &LogEntry, seat: u8, action: Action) -> Result<LogEntry, Refusal> {
    let position = play(info, latest, seat, action.clone())?;
    Ok(LogEntry { position, ..successor(latest, seat, None, MatchAction::Act(action)) })
}

fn check_latest(latest: &LogEntry, after: u32) -> Result<(), Refusal> {
    if after == latest.seq {
        return Ok(());
    }
    let message = format!("the match is at entry {}; look at that position and act again", latest.seq);
    Err(Refusal::new(Code::Stale, message))
}

/// Refuses what the game would allow, but a client may not ask for.
fn check_action(info: &Info, action: &Action) -> Result<(), Refusal> {
    let reason = match action {
        // A strike names its own cue, and one without squirt would be an unfair advantage.
        Action::Strike(shot) if shot.strike.cue() != Cue::default() => {
            "a match is played with the standard cue; leave `cue` out"
        }
        Action::Timeout => "the server keeps the clock, and only it calls a timeout",
        // A client of protocol 1 may be here, and gives up on an action that it does not know.
        Action::Concede | Action::Stalemate if info.version < 2 => {
            "online, conceding and stalemate need a race or a shot clock; play on, or resign"
        }
        _ => return Ok(()),
    };
    Err(Refusal::new(Code::Illegal, reason))
}

fn play(info: &Info, latest: &LogEntry, seat: u8, action: Action) -> Result<Position, Refusal> {
    let mut contest = Contest::new(latest.game(info)?);
    let played = contest.apply(info.player(seat, latest.round), action).map_err(|error| match error {
        ActionError::OutOfTurn { .. } => Refusal::new(Code::OutOfTurn, "it is another player's turn"),
        ActionError::GameOver if latest.state().outcome().is_some() => Refusal::new(Code::GameOver, error),
        ActionError::GameOver => {
            Refusal::new(Code::GameOver, "that seat is out, and the others are playing on")
        }
        _ => Refusal::new(Code::Illegal, error),
    })?;
    Ok(Position::After(played.clone()))
}

fn ask_rematch(info: &Info, entry: &mut LogEntry) -> Result<(), Refusal> {
    if entry.state().outcome().is_none() {
        return Err(Refusal::new(Code::Illegal, "finish or resign this game before asking for a rematch"));
    }
    if entry.rematch.contains(&entry.seat) {
        return Err(Refusal::new(Code::Illegal, "you have asked for a rematch already; the others have not"));
    }
    entry.rematch.push(entry.seat);
    if entry.rematch.len() == entry.names.len() {
        entry.rematch.clear();
        entry.round += 1;
        entry.position = rack(info, entry.round, &entry.names)?;
    }
    Ok(())
}

fn call_off_rematch(entry: &mut LogEntry, how: CalledOff) -> Result<(), Refusal> {
    let seat = entry.seat;
    match how {
        CalledOff::Withdrawn if entry.rematch.contains(&seat) => entry.rematch.retain(|&other| other != seat),
        CalledOff::Declined if entry.rematch.iter().any(|&other| other != seat) => entry.rematch.clear(),
        _ if entry.state().outcome().is_none() => {
            return Err(Refusal::new(Code::Illegal, "a game is under way; resign to leave it"));
        }
        CalledOff::Withdrawn => return Err(Refusal::new(Code::Illegal, "you are not asking for a rematch")),
        CalledOff::Declined => {
            return Err(Refusal::new(Code::Illegal, "nobody else is asking for a rematch"));
        }
    }
    entry.called_off = Some(how);
    Ok(())
}

fn successor(latest: &LogEntry, seat: u8, request: Option<RequestId>, action: MatchAction) -> LogEntry {
    LogEntry {
        seq: latest.seq + 1,
        seat,
        request,
        action,
        called_off: None,
        claimed_by: None,
        ratings: Vec::new(),
        ..latest.clone()
    }
}
