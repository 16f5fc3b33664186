//! What every connection shares, and its upkeep.

use std::sync::Arc;
use std::time::Duration;

use tokio::sync::Semaphore;
use tokio::time::{sleep, timeout};
use tokio_util::sync::CancellationToken;
use tokio_util::task::TaskTracker;

use super::archive::Archive;
use super::metrics::Metrics;
use super::options::Options;
use super::presence::Presence;
use super::rooms::Rooms;
use super::store::{Change, Store};
use super::throttle::Visitors;
use super::timekeeper::Timekeeper;

/// How long requests under way have to finish once the server is told to stop.
const GRACE: Duration = Duration::from_secs(7);

/// How long it may take, before that, to put back its players' clocks.
const AMENDS: Duration = Duration::from_secs(2);

/// The most requests about players and the lobby that are served at once, which leaves room for the matches.
const DESKS: usize = 4;

/// Open files kept back from clients, for the database and the page.
const SPARE_FILES: u64 = 128;

pub(super) struct Server {
    pub(super) options: Options,
    pub(super) rooms: Rooms,
    pub(super) presence: Arc<Presence>,
    pub(super) timekeeper: Timekeeper,
    pub(super) archive: Arc<Archive>,
    pub(super) metrics: Arc<Metrics>,
    pub(super) visitors: Arc<Visitors>,
    /// One permit for each connection that there is still room for, out of `capacity`.
    pub(super) places: Arc<Semaphore>,
    pub(super) capacity: usize,
    pub(super) desks: Semaphore,
    pub(super) stopping: CancellationToken,
    pub(super) tasks: TaskTracker,
}

impl Server {
    pub(super) fn new(options: Options, store: Arc<Store>) -> Self {
        let metrics = Arc::new(Metrics::default());
        let archive = Arc::new(Archive::new(store.clone(), metrics.clone()));
        let presence = Arc::new(Presence::new(store.clone()));
        let capacity = capacity(options.max_connections.into());
        Self {
            rooms: Rooms::new(archive.clone()),
            timekeeper: Timekeeper::new(&options, store, archive.clone(), presence.clone()),
            presence,
            visitors: Arc::new(Visitors::new(&options)),
            places: Arc::new(Semaphore::new(capacity)),
            desks: Semaphore::new(DESKS),
            stopping: CancellationToken::new(),
            tasks: TaskTracker::new(),
            options,
            archive,
            metrics,
            capacity,
        }
    }

    /// Passes on the database's news of other servers.
    pub(super) fn hear(&self, change: Change) {
        match change {
            Change::Appended(id, seq) => self.rooms.announce(&id, seq),
            Change::Presence(id) => self.presence.doubt(id),
            Change::Unknown => {
                self.rooms.doubt_all();
                self.presence.doubt_all();
            }
        }
    }

    pub(super) async fn sweep(&self) {
        loop {
            sleep((self.options.idle_timeout / 4).min(Duration::from_secs(30))).await;
            self.rooms.sweep(self.options.idle_timeout);
            self.visitors.sweep();
        }
    }

    pub(super) async fn stop(&self) {
        tracing::info!("stopping");
        if !matches!(timeout(AMENDS, self.timekeeper.excuse_own()).await, Ok(Ok(()))) {
            tracing::warn!("could not give the players here time to reconnect");
        }
        self.stopping.cancel();
        self.tasks.close();
        if timeout(GRACE, self.tasks.wait()).await.is_err() {
            tracing::warn!(connections = self.tasks.len(), "cut off connections that did not finish");
        }
    }
}

/// How many connections the limit on open files allows, once raised as far as it can be.
fn capacity(wanted: u64) -> usize {
    let files = rlimit::increase_nofile_limit(wanted + SPARE_FILES).unwrap_or(u64::MAX);
    let allowed = wanted.min(files.saturating_sub(SPARE_FILES).max(1));
    usize::try_from(allowed).unwrap_or(usize::MAX).min(Semaphore::MAX_PERMITS)
}
