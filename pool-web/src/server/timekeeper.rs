//! Keeps the shot clocks: gives this server's signs of life, makes amends for outages, and calls the timeouts.
//!
//! A server serves in spells, each under a new name. Any trouble with the database ends one, and the next begins by
//! making amends to its players. Until then the old name holds their clocks, as a dead server's does.

use std::convert::Infallible;
use std::sync::Arc;
use std::time::Duration;

use tokio::sync::Notify;
use tokio::task::JoinSet;
use tokio::time::sleep;

use super::archive::Archive;
use super::options::Options;
use super::presence::Presence;
use super::room::Room;
use super::rooms::Rooms;
use super::secret::random;
use super::store::{Amends, Store, StoreError};
use crate::protocol::{Code, MatchId};

/// The pause between signs of life, and so between looks at the clocks.
const BEAT: Duration = Duration::from_millis(500);

/// A server that has given none for this long is dead, and its players are away.
pub(super) const LONGEST_SILENCE: Duration = Duration::from_secs(8);

/// The most timeouts that are called at once.
const TIMEOUTS: u32 = 256;

pub(super) struct Timekeeper {
    store: Arc<Store>,
    archive: Arc<Archive>,
    presence: Arc<Presence>,
    amends: Amends,
    beaten: Notify,
}

impl Timekeeper {
    pub(super) fn new(
        options: &Options,
        store: Arc<Store>,
        archive: Arc<Archive>,
        presence: Arc<Presence>,
    ) -> Self {
        let amends = Amends { grace: options.outage_grace, absence: options.claim_after };
        Self { store, archive, presence, amends, beaten: Notify::new() }
    }

    /// Begins a spell, and gives its name.
    pub(super) async fn begin(&self) -> Result<String, StoreError> {
        self.archive.forget_stumbles();
        let name = format!("{:x}", random::<u128>().map_err(|refusal| StoreError::Failed(refusal.message))?);
        if self.store.has_no_servers().await? {
            self.store.excuse(None, self.amends).await?;
        } else {
            self.excuse_own().await?;
        }
        self.tick().await?;
        self.store.enrol(&name).await?;
        Ok(name)
    }

    /// Serves the spell that has begun, and all that follow.
    pub(super) async fn serve(&self, first: String) {
        let mut spell = Ok(first);
        loop {
            let Err(error) = match &spell {
                Ok(name) => tokio::select! {
                    // First, so that a player who is refused and leaves is still on the old name's list.
                    biased;
                    () = self.archive.stumbled() => {
                        Err(StoreError::Failed("a request could not reach the database".to_owned()))
                    }
                    ended = self.beat(name) => ended,
                    ended = self.presence.share_as(name) => ended,
                },
                Err(error) => Err(StoreError::clone(error)),
            };
            if spell.is_ok() {
                tracing::warn!(%error, "holding the clocks of this server's matches");
            }
            sleep(BEAT).await;
            spell = self.begin().await;
        }
    }

    /// Makes amends in the matches that have a socket here.
    pub(super) async fn excuse_own(&self) -> Result<(), StoreError> {
        self.store.excuse(Some(&self.presence.matches()), self.amends).await
    }

    /// Every server calls every timeout that it finds, and the log takes one of them.
    pub(super) async fn call_timeouts(&self, rooms: &Rooms) {
        loop {
            self.beaten.notified().await;
            let Ok(overdue) = self.archive.ask(|store| store.overdue(TIMEOUTS)).await else { continue };
            let call = |(id, seq): (MatchId, u32)| call_timeout(self.archive.clone(), rooms.get(id), seq);
            overdue.into_iter().map(call).collect::<JoinSet<_>>().join_all().await;
        }
    }

    async fn beat(&self, name: &str) -> Result<Infallible, StoreError> {
        loop {
            self.tick().await?;
            self.store.heartbeat(name).await?;
            for (dead, matches) in self.store.silent_servers(LONGEST_SILENCE).await? {
                self.store.excuse(Some(&matches), self.amends).await?;
                self.store.strike_off(&dead).await?;
            }
            self.beaten.notify_one();
            sleep(BEAT).await;
        }
    }

    /// If the clock of service has stood still, no server was serving anyone.
    async fn tick(&self) -> Result<(), StoreError> {
        if !self.store.tick().await? {
            self.store.excuse(None, self.amends).await?;
            self.store.resume().await?;
            self.presence.doubt_all();
        }
        Ok(())
    }
}

async fn call_timeout(archive: Arc<Archive>, room: Arc<Room>, after: u32) {
    let Err(refusal) = room.clone().time_out(after).await else { return };
    if refusal.code != Code::Stale && !refusal.code.is_temporary() {
        tracing::error!(%refusal, "a timeout could not be played");
        // Or it would stay at the head of every list of timeouts. If this fails too, it is tried again.
        let _ = archive.ask(|store| store.postpone(room.id())).await;
    }
}
