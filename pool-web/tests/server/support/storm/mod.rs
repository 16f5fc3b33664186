//! Strangers are paired and play against the clock on two servers, which are killed at random. Then all is audited.

mod audit;
mod bot;

use std::net::SocketAddr;
use std::time::Duration;

use tokio::sync::watch;
use tokio::task::JoinSet;
use tokio::time::sleep;

pub(crate) use audit::Findings;

use super::{Database, Server};
use bot::{Bot, Habits};

const KINDS: [&str; 4] = ["nine-ball", "eight-ball", "snooker", "three-cushion"];

/// Counts the paired matches that are under way.
const LIVE: &str = "SELECT count(*) FROM turns WHERE began IS NOT NULL AND allowed IS NOT NULL";

const HAS_TIMEOUT_AND_RATING: &str = "SELECT count(*) WHERE EXISTS (TABLE ratings)
    AND EXISTS (SELECT 1 FROM entries WHERE body::json #>> '{deed,act}' = 'timeout')";

pub(crate) struct Storm {
    /// The matches that are live at once. Each player finds a new one when theirs ends.
    pub(crate) matches: u32,
    pub(crate) kills: u32,
    /// The mean time between kills.
    pub(crate) lull: Duration,
    /// The seconds of the shot clock, and of the grace after an outage.
    pub(crate) clock: u32,
    /// Players concede one decision in so many, and let the clock run out on as many.
    pub(crate) one_in: u32,
}

impl Storm {
    /// Shows `observe` the servers while they are idle, before each kill, and at the end.
    pub(crate) async fn run(&self, database: &Database, mut observe: impl FnMut(&[Server])) -> Findings {
        let mut servers = Vec::new();
        for _ in 0..2 {
            servers.push(self.start_server(database, self.clock).await);
        }
        observe(&servers);
        let addresses = |servers: &[Server]| servers.iter().map(|server| server.address).collect();
        let directory = watch::Sender::<Vec<SocketAddr>>::new(addresses(&servers));
        let mut bots = JoinSet::new();
        for number in 0..2 * self.matches {
            let habits = Habits { kind: KINDS[number as usize / 2 % KINDS.len()], one_in: self.one_in };
            bots.spawn(Bot::new(directory.subscribe(), habits).live());
            sleep(Duration::from_millis(10)).await;
        }

        let mut live = Vec::new();
        for _ in 0..self.kills {
            sleep(self.lull.mul_f64(0.5 + bot::chance())).await;
            observe(&servers);
            live.push(database.number(LIVE).await);
            // Dropping a server sends it SIGKILL. Its players find out when their sockets break.
            drop(servers.remove(bot::pick(2)));
            sleep(Duration::from_secs(2).mul_f64(bot::chance())).await;
            servers.push(self.start_server(database, self.clock).await);
            directory.send_replace(addresses(&servers));
        }
        sleep(self.lull * 2).await;
        // The kills can hold every clock until now, and the audit needs some of each to look at.
        database.until(HAS_TIMEOUT_AND_RATING, 1).await;
        observe(&servers);
        drop((servers, directory));

        let diaries = bots.join_all().await;
        // With every server gone for so long, all clocks are put back by the grace, and the logs stand still.
        sleep(Duration::from_secs(3)).await;
        let auditor = self.start_server(database, 86_400).await;
        let fewest_live = live.into_iter().min().unwrap_or(0);
        Findings { fewest_live, ..audit::audit(database, &auditor, &diaries, self.clock).await }
    }

    /// Off the thread that the players share.
    async fn start_server(&self, database: &Database, grace: u32) -> Server {
        let mut command = Server::command(&database.location);
        command.args(Server::UNDER_LOAD);
        command.args([format!("--paired-clock={},0,0", self.clock), format!("--outage-grace={grace}")]);
        tokio::task::spawn_blocking(move || Server::spawn(&mut command).unwrap()).await.unwrap()
    }
}
