//! A player who outlasts any server: it asks again, reconnects, and notes all that it was told.

use std::collections::HashSet;
use std::convert::Infallible;
use std::hash::{DefaultHasher, Hash, Hasher};
use std::net::SocketAddr;
use std::time::Duration;

use futures_util::{SinkExt, StreamExt};
use pool_games::Action;
use pool_web::protocol::{
    ClientMessage, Identity, Info, LogEntry, MatchAction, MatchId, Pairing, RequestId, Secret, ServerMessage,
    VERSION,
};
use serde::de::DeserializeOwned;
use serde_json::{Value, json};
use tokio::sync::watch;
use tokio::time::{Instant, sleep, sleep_until};
use tokio_tungstenite::tungstenite::Message;

use crate::support::client::{Client, Socket, open_socket};
use crate::support::http::try_post;
use crate::support::some_action;

/// The pause before asking again.
const PAUSE: Duration = Duration::from_secs(1);

pub(super) struct Habits {
    pub(super) kind: &'static str,
    pub(super) one_in: u32,
}

/// What the servers told one player.
#[derive(Default)]
pub(super) struct Diary {
    pub(super) secret: Option<Secret>,
    /// In order, each with the seat.
    pub(super) matches: Vec<(MatchId, u8)>,
    /// Each entry's match, number and [`fingerprint`].
    pub(super) seen: Vec<(MatchId, u32, u64)>,
    pub(super) acknowledged: Vec<(MatchId, u32, RequestId)>,
    /// The entries after which the player chose to let the clock run out.
    pub(super) dawdled: HashSet<(MatchId, u32)>,
}

pub(super) struct Bot {
    /// The storm is over when its sender goes.
    directory: watch::Receiver<Vec<SocketAddr>>,
    habits: Habits,
    diary: Diary,
    /// The request that has had no answer.
    pending: Option<ClientMessage>,
}

impl Bot {
    pub(super) fn new(directory: watch::Receiver<Vec<SocketAddr>>, habits: Habits) -> Self {
        Self { directory, habits, diary: Diary::default(), pending: None }
    }

    pub(super) async fn live(mut self) -> Diary {
        let mut directory = self.directory.clone();
        tokio::select! {
            _ = directory.wait_for(|_| false) => {}
            never = self.play_on() => match never {},
        }
        self.diary
    }

    async fn play_on(&mut self) -> Infallible {
        let Identity { player } = self.insist("/api/players", json!({"name": "Bot"})).await;
        self.diary.secret = Some(player.clone());
        let seek = json!({"player": player, "kind": self.habits.kind});
        loop {
            let Pairing::Paired { id, seat } = self.insist("/api/pairing", seek.clone()).await else {
                sleep(PAUSE).await;
                continue;
            };
            self.diary.matches.push((id.clone(), seat));
            self.pending = None;
            while self.visit(&id, seat, &player).await.is_none() {
                sleep(PAUSE.mul_f64(chance())).await;
            }
        }
    }

    /// Plays on one socket to the end of the match, or gives `None` if it breaks.
    async fn visit(&mut self, id: &MatchId, seat: u8, player: &Secret) -> Option<()> {
        let mut socket = open_socket(self.any_server(), id.as_str()).await.ok()?;
        let hello = ClientMessage::Hello { version: VERSION, token: None, player: Some(player.clone()) };
        for message in [hello, ClientMessage::Presence, ClientMessage::Timers].iter().chain(&self.pending) {
            send(&mut socket, message).await?;
        }
        let ServerMessage::Welcome { info, entry: mut latest, .. } = receive(&mut socket).await? else {
            return None;
        };
        self.note(id, &latest);
        let mut act_at = None;
        while latest.state().outcome().is_none() || self.pending.is_some() {
            // After a reconnection, the next turn can be announced before the last request is answered.
            let is_to_act = act_at.is_some() && self.pending.is_none();
            let message = tokio::select! {
                message = receive(&mut socket) => message?,
                () = sleep_until(act_at.unwrap_or_else(Instant::now)), if is_to_act => {
                    act_at = None;
                    self.decide(id, &info, &latest);
                    if let Some(request) = &self.pending {
                        send(&mut socket, request).await?;
                    }
                    continue;
                }
            };
            match message {
                ServerMessage::Entry { entry } => {
                    assert_eq!(entry.seq, latest.seq + 1);
                    self.note(id, &entry);
                    (latest, act_at) = (entry, None);
                }
                // A person watches the last shot, and then takes a part of their time.
                ServerMessage::Timers(timers) if act_at.is_none() => {
                    let own = timers.clock.filter(|clock| clock.seat == seat);
                    let wait =
                        own.map(|clock| (clock.left - clock.allowed * (1.0 - chance() / 4.0)).max(0.0));
                    act_at = wait.map(|wait| Instant::now() + Duration::from_secs_f64(wait));
                }
                ServerMessage::Ack { id: request, seq } => {
                    self.diary.acknowledged.push((id.clone(), seq, request));
                    self.pending = None;
                }
                ServerMessage::Refused { refusal, .. } if refusal.code.is_temporary() => return None,
                ServerMessage::Refused { id: Some(_), .. } => self.pending = None,
                _ => {}
            }
        }
        Some(())
    }

    /// Makes the pending request, unless the player is letting the clock run out.
    fn decide(&mut self, id: &MatchId, info: &Info, latest: &LogEntry) {
        let decision = (id.clone(), latest.seq);
        if self.diary.dawdled.contains(&decision) {
            return;
        }
        let game = latest.game(info).unwrap();
        let action = match pick(self.habits.one_in as usize) {
            0 => {
                self.diary.dawdled.insert(decision);
                return;
            }
            1 if game.check(game.turn(), &Action::Concede).is_ok() => Action::Concede,
            _ => some_action(&game, latest.seq),
        };
        self.pending = Some(ClientMessage::Act { id: Client::new_id(), after: latest.seq, action });
    }

    fn note(&mut self, id: &MatchId, entry: &LogEntry) {
        self.diary.seen.push((id.clone(), entry.seq, fingerprint(entry)));
    }

    async fn insist<T: DeserializeOwned>(&self, path: &str, body: Value) -> T {
        loop {
            match try_post(self.any_server(), path, &body).await {
                Ok(reply) if (200..300).contains(&reply.status) => return reply.json(),
                _ => sleep(PAUSE.mul_f64(chance())).await,
            }
        }
    }

    fn any_server(&self) -> SocketAddr {
        let addresses = self.directory.borrow();
        addresses[pick(addresses.len())]
    }
}

pub(super) fn is_timeout(entry: &LogEntry) -> bool {
    entry.action == MatchAction::Act(Action::Timeout)
}

pub(super) fn fingerprint(entry: &LogEntry) -> u64 {
    let mut hasher = DefaultHasher::new();
    serde_json::to_vec(entry).unwrap().hash(&mut hasher);
    hasher.finish()
}

/// From 0 to 1.
pub(super) fn chance() -> f64 {
    f64::from(getrandom::u32().unwrap()) / f64::from(u32::MAX)
}

pub(super) fn pick(count: usize) -> usize {
    getrandom::u32().unwrap() as usize % count
}

async fn send(socket: &mut Socket, message: &ClientMessage) -> Option<()> {
    socket.send(Message::text(serde_json::to_string(message).unwrap())).await.ok()
}

async fn receive(socket: &mut Socket) -> Option<ServerMessage> {
    loop {
        if let Message::Text(text) = socket.next().await?.ok()? {
            return Some(serde_json::from_str(&text).unwrap());
        }
    }
}
