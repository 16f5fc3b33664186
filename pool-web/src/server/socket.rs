//! One client's WebSocket, from its hello to its close.
//!
//! A task is as big as the biggest thing that it ever waits for, and sockets are idle nearly all the time. So each
//! piece of work is boxed, and takes its memory only while it is being done.

use std::convert::Infallible;
use std::sync::Arc;
use std::time::Duration;

use tokio::time::{Instant, sleep, sleep_until, timeout};

use super::archive::database_down;
use super::players;
use super::presence::{Attendee, News};
use super::room::Room;
use super::secret::Digest;
use super::timekeeper::LONGEST_SILENCE;
use super::timers::Patience;
use super::wire::{End, Incoming, PULSES, Wire};
use crate::protocol::{ClientMessage, Code, MatchId, Refusal, Secret, ServerMessage};
use crate::referee::Request;

/// The pause before fetching new entries again, after the database failed to give them.
const RETRY: Duration = Duration::from_millis(500);

/// How long a client has to take its last refusal.
const FAREWELL: Duration = Duration::from_secs(1);

pub(super) async fn serve(wire: &mut Wire<'_>, id: Result<MatchId, Refusal>) {
    let Err(end) = visit(wire, id).await;
    if let End::Refused(refusal) = end {
        let _ = Box::pin(timeout(FAREWELL, wire.close(refusal))).await;
    }
}

async fn visit(wire: &mut Wire<'_>, id: Result<MatchId, Refusal>) -> Result<Infallible, End> {
    let mut visitor = Box::pin(Visitor::greet(wire, id?)).await?;
    visitor.converse(wire).await
}

/// A client who has been welcomed to a match.
struct Visitor<'a> {
    room: Arc<Room>,
    seat: Option<u8>,
    /// The player's secret that opened the seat. It is checked at each request, since it can be replaced.
    player: Option<Secret>,
    /// Whether time counts in the match, so that it is better to leave a server that has lost its database.
    is_urgent: bool,
    /// The last entry that it has been sent.
    sent: u32,
    /// When to try again for entries that could not be fetched.
    retry: Option<Instant>,
    attendee: Attendee<'a>,
}

impl<'a> Visitor<'a> {
    async fn greet(wire: &mut Wire<'a>, id: MatchId) -> Result<Self, End> {
        let server = wire.server;
        let first = tokio::select! {
            message = wire.receive() => message??,
            () = sleep(server.options.client_timeout) => Err(Refusal::new(Code::TooSlow, "no hello came"))?,
            () = server.stopping.cancelled() => Err(stopping())?,
        };
        let ClientMessage::Hello { version, token, player } = first else {
            return Err(Refusal::new(Code::Malformed, "the first message must be a hello").into());
        };

        let room = server.rooms.get(id);
        let head = room.fresh_head().await?;
        head.info.admit(version)?;
        let player = player.filter(|_| token.is_none());
        let seat = match (token, &player) {
            (Some(token), _) => Some(room.seat_of(Digest::of(&token)).await?),
            (_, Some(player)) => players::seat(&server.archive, room.id(), player).await?,
            _ => None,
        };
        let is_urgent = head.info.public || head.info.shot_clock.is_some();
        // Whoever has been welcomed is already seen to be there.
        let attendee = server.presence.attend(room.id().clone(), seat);
        wire.send(ServerMessage::Welcome { info: (*head.info).clone(), seat, entry: &head.latest.text })
            .await?;
        Ok(Self { room, seat, player, is_urgent, sent: head.seq(), retry: None, attendee })
    }

    async fn converse(&mut self, wire: &mut Wire<'_>) -> Result<Infallible, End> {
        let server = wire.server;
        let (mut news, mut database) = (self.room.watch(), server.archive.watch_up());
        // Either may have changed since the welcome.
        news.mark_changed();
        if !*database.borrow() {
            database.mark_changed();
        }
        let pulse = server.options.client_timeout / PULSES;
        let mut next_ping = Instant::now() + pulse;
        let mut down_since = None;
        loop {
            let leave_at = down_since.filter(|_| self.is_urgent).map(|since| since + LONGEST_SILENCE);
            let wake_at = self.retry.into_iter().chain(leave_at).fold(next_ping, Instant::min);
            tokio::select! {
                // A pong that has arrived must be read before its absence is judged.
                biased;
                () = server.stopping.cancelled() => return Err(stopping().into()),
                _ = news.changed() => Box::pin(self.catch_up(wire)).await?,
                _ = database.changed() => {
                    let up = *database.borrow_and_update();
                    down_since = (!up).then(Instant::now);
                    Box::pin(wire.send(ServerMessage::Database { up })).await?;
                }
                news = self.attendee.news(self.sent) => Box::pin(self.pass_on(wire, news)).await?,
                message = wire.receive() => Box::pin(self.answer(wire, message?)).await?,
                () = sleep_until(wake_at) => {
                    if leave_at == Some(wake_at) {
                        return Err(database_down().into());
                    } else if Instant::now() >= next_ping {
                        self.attendee.set_answering(Box::pin(wire.take_pulse()).await?);
                        next_ping = Instant::now() + pulse;
                    } else {
                        Box::pin(self.catch_up(wire)).await?;
                    }
                }
            }
        }
    }

    async fn pass_on(&mut self, wire: &mut Wire<'_>, news: News) -> Result<(), End> {
        let reading = match news {
            News::Present(present) => return wire.send(ServerMessage::Presence { present }).await,
            News::Times(reading) => reading,
        };
        // Otherwise a later entry or the end of an outage is on its way, and new times will follow it.
        if let Ok(head) = self.room.head().await
            && head.seq() == self.sent
        {
            let timers = reading.timers(&head.info, &head.latest.entry, Patience::new(&wire.server.options));
            wire.send(ServerMessage::Timers(timers)).await?;
        }
        Ok(())
    }

    async fn answer(&mut self, wire: &mut Wire<'_>, message: Incoming) -> Result<(), End> {
        let request = match message {
            Ok(ClientMessage::Ping) => return wire.send(ServerMessage::Pong).await,
            Ok(ClientMessage::Presence) => {
                self.attendee.ask();
                return Ok(());
            }
            Ok(ClientMessage::Timers) => {
                self.attendee.ask_times();
                return Ok(());
            }
            Ok(message) => Request::of(message),
            Err(refusal) => return wire.refuse(None, refusal).await,
        };
        let Some(request) = request else {
            return wire.refuse(None, Refusal::new(Code::Malformed, "a socket takes only one hello")).await;
        };
        let (id, began) = (request.id().clone(), Instant::now());
        let Some(seat) = self.seat else {
            let refusal = Refusal::new(
                Code::NoSeat,
                "you are watching; to play, say hello with a seat's `token`, or the `player` who holds it",
            );
            return wire.refuse(Some(id), refusal).await;
        };
        let server = wire.server;
        let submit = async {
            if let Some(player) = &self.player {
                players::find(&server.archive, player).await?;
            }
            self.room.clone().submit(seat, request, Patience::new(&server.options)).await
        };
        match wire.wait_for(Box::pin(submit)).await? {
            Ok(seq) => {
                server.metrics.count_ack(began.elapsed());
                self.catch_up(wire).await?;
                wire.send(ServerMessage::Ack { id, seq }).await
            }
            Err(refusal) if refusal.code == Code::BadPlayer => Err(refusal.into()),
            Err(refusal) => wire.refuse(Some(id), refusal).await,
        }
    }

    /// Sends the entries that the client lacks. The socket outlasts a database that is down.
    async fn catch_up(&mut self, wire: &mut Wire<'_>) -> Result<(), End> {
        self.retry = None;
        match self.send_entries(wire).await {
            Err(End::Refused(refusal)) if refusal.code == Code::DatabaseDown => {
                self.retry = Some(Instant::now() + RETRY);
                Ok(())
            }
            outcome => outcome,
        }
    }

    async fn send_entries(&mut self, wire: &mut Wire<'_>) -> Result<(), End> {
        let head = self.room.head().await?;
        while self.sent < head.seq() {
            let entries = match head.seq() - self.sent {
                1 => vec![head.latest.text.clone()],
                _ => wire.server.archive.page(self.room.id(), self.sent + 1).await?,
            };
            if entries.is_empty() {
                return Err(Refusal::new(Code::Internal, "this match's log has lost entries").into());
            }
            for entry in entries {
                wire.send(ServerMessage::Entry { entry: &entry }).await?;
                self.sent += 1;
            }
            self.attendee.follow(self.sent);
        }
        Ok(())
    }
}

fn stopping() -> Refusal {
    Refusal::new(Code::ShuttingDown, "the server is stopping; connect again")
}
