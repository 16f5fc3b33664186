//! One browser's side of a match: the protocol, with no socket and no clock.
//!
//! The server's log is the truth. The view is given the server's position after each action, animates the action,
//! and ends on that position whatever it computed itself.

mod countdown;
mod errand;
mod past;
mod requests;
mod standing;
#[cfg(test)]
mod tests;
mod waiting;

use std::mem::take;

use pool_view::View;
use pool_web::protocol::{Absence, ClientMessage, Info, LogEntry, MatchAction, ServerMessage, VERSION};

use self::countdown::Countdown;
pub use self::errand::Errand;
use self::standing::Standing;
use self::waiting::Waiting;
use crate::json::to_json;
use crate::notice::Notice;

const UNREADABLE: &str = "This page cannot follow the match. Reload it, to get the server's version.";

/// A socket's first message. A seat's token comes before a player's secret, and with neither the visitor watches.
pub(crate) fn hello(token: Option<String>, player: Option<String>) -> ClientMessage {
    let player = player.filter(|_| token.is_none()).and_then(|secret| secret.parse().ok());
    ClientMessage::Hello { version: VERSION, token: token.and_then(|token| token.parse().ok()), player }
}

#[derive(Debug)]
pub(crate) struct Client {
    hello: ClientMessage,
    next_id: u128,
    /// Whether the socket that is open now has been welcomed.
    welcomed: bool,
    database_up: bool,
    /// The server has asked for a request to be sent again after a pause.
    must_retry: bool,
    standing: Option<Standing>,
    /// The seats that are connected, if the server has said.
    present: Option<Vec<u8>>,
    countdown: Countdown,
    /// The earliest entry of the log that has been asked for.
    asked_from: u32,
    waiting: Vec<Waiting>,
    pub(crate) notices: Vec<Notice>,
}

impl Client {
    pub(crate) fn new(hello: ClientMessage, first_id: u128) -> Self {
        Self {
            hello,
            next_id: first_id,
            welcomed: false,
            database_up: true,
            must_retry: false,
            standing: None,
            present: None,
            countdown: Countdown::default(),
            asked_from: 0,
            waiting: Vec::new(),
            notices: Vec::new(),
        }
    }

    pub(crate) fn connected(&mut self) {
        self.send(&self.hello.clone());
    }

    pub(crate) fn disconnected(&mut self, view: &mut View) {
        self.welcomed = false;
        self.present = None;
        self.countdown = Countdown::default();
        self.show(view);
    }

    /// Lets real time pass.
    pub(crate) fn advance(&mut self, seconds: f64, view: &mut View) {
        if self.countdown.pass(seconds) {
            self.show_countdown(view);
        }
        self.share_past(view);
    }

    pub(crate) fn receive(&mut self, text: &str, view: &mut View) {
        match serde_json::from_str(text).ok().and_then(|message| self.obey(message, view)) {
            Some(()) => self.show(view),
            None => self.notices.push(Notice::Dismissed { reason: UNREADABLE.into() }),
        }
    }

    /// None if the message makes no sense to this release.
    fn obey(&mut self, message: ServerMessage, view: &mut View) -> Option<()> {
        match message {
            ServerMessage::Welcome { info, seat, entry } => {
                self.welcomed = true;
                self.database_up = true;
                // After a short break the player keeps their aim, and still sees the shot that they missed.
                match self.standing.as_ref().filter(|known| known.seat == seat).map(|known| &known.latest) {
                    Some(latest) if *latest == entry => {}
                    Some(latest) if latest.seq + 1 == entry.seq => self.follow(entry, view)?,
                    _ => self.jump(info, seat, entry, view)?,
                }
                self.send(&ClientMessage::Presence);
                self.send(&ClientMessage::Timers);
                self.resend();
            }
            ServerMessage::Entry { entry } => self.follow(entry, view)?,
            ServerMessage::Ack { id, .. } => {
                self.database_up = true;
                self.stop_waiting(|request| request.id == id);
            }
            ServerMessage::Refused { id, refusal } => self.refused(id.as_ref(), &refusal, view),
            ServerMessage::Database { up } => {
                self.database_up = up;
                if up {
                    self.resend();
                } else {
                    self.countdown = Countdown::default();
                }
            }
            ServerMessage::Presence { present } => self.present = Some(present),
            ServerMessage::Timers(timers) if timers.seq >= self.standing.as_ref()?.latest.seq => {
                self.countdown = Countdown::new(timers);
            }
            // A socket is pinged when it has gone quiet, and that is the pause.
            ServerMessage::Pong if take(&mut self.must_retry) => self.resend(),
            _ => {}
        }
        Some(())
    }

    fn follow(&mut self, entry: LogEntry, view: &mut View) -> Option<()> {
        let standing = self.standing.as_mut()?;
        let play = entry.play();
        if let Some(play) = play {
            standing.game.adopt(play.clone()).ok()?;
            view.confirm(standing.game.clone());
        } else if entry.action == MatchAction::Join || entry.round != standing.latest.round {
            let (info, seat) = (standing.info.clone(), standing.seat);
            return self.jump(info, seat, entry, view);
        }
        standing.latest.clone_from(&entry);
        standing.note_ending(&entry);
        self.settle(&entry, view);
        if let Some(play) = play {
            self.countdown.clock.take_if(|_| play.restarts_clock());
            self.ask_for_whole_match();
        }
        Some(())
    }

    fn jump(&mut self, info: Info, seat: Option<u8>, latest: LogEntry, view: &mut View) -> Option<()> {
        let game = latest.game(&info).ok()?;
        // Nobody may play until every seat is taken.
        let playing = seat.filter(|_| latest.is_full(&info));
        view.join(game.clone(), playing.map(|seat| info.player(seat, latest.round)));
        // The first protocol has no stalemate.
        view.set_takes_stalemate(info.version > 1);
        self.countdown = Countdown::default();
        self.asked_from = 0;
        if game.action_count() > 1 || game.outcome().is_some() {
            self.ask_for_page_before(latest.seq + 1);
        }
        self.stop_waiting(|request| request.is_overtaken(&latest));
        self.waiting
            .iter()
            .filter_map(Waiting::move_in_turn)
            .for_each(|action| view.await_answer(action.clone()));
        self.standing = Some(Standing::new(info, seat, latest, game));
        Some(())
    }

    fn send(&mut self, message: &ClientMessage) {
        self.notices.push(Notice::Send { text: to_json(message) });
    }

    fn show(&mut self, view: &mut View) {
        self.show_countdown(view);
        let Some(standing) = &self.standing else { return };
        let absent = self.present.as_ref().map_or_else(Vec::new, |present| standing.absent(present));
        view.set_absent(absent.iter().map(|&seat| standing.player(seat)).collect());
        view.set_rematch(standing.rematch());
        view.set_ending(standing.ending());
        self.notices.push(standing.notice(absent));
    }

    fn show_countdown(&self, view: &mut View) {
        view.set_banner(self.banner().as_deref());
        if self.standing.is_some() {
            view.set_time_left(self.countdown.clock.filter(|_| self.database_up));
            view.set_may_claim(self.absence().is_some_and(|absence| absence.wait <= 0.0));
        }
    }

    /// The absence that this seat can claim against soonest.
    fn absence(&self) -> Option<Absence> {
        let standing = self.standing.as_ref().filter(|_| self.database_up)?;
        let against = self.countdown.absences.iter().filter(|absence| standing.is_opponent(absence.seat));
        against.copied().min_by(|a, b| a.wait.total_cmp(&b.wait))
    }

    fn banner(&self) -> Option<String> {
        let promise = if self.waiting.is_empty() { "" } else { " Your move will be sent." };
        match &self.standing {
            _ if !self.database_up => {
                Some("The server's database is down. Play will go on when it is back.".into())
            }
            None => Some(format!("Connecting…{promise}")),
            Some(_) if !self.welcomed => Some(format!("Reconnecting…{promise}")),
            Some(standing) => standing.banner(self.absence()),
        }
    }
}
