//! The server's command line.

use std::net::{IpAddr, Ipv4Addr};
use std::path::PathBuf;
use std::time::Duration;

use clap::{Parser, value_parser};
use pool_games::ShotClock;

/// In seconds.
const DAY: u32 = 86_400;
const YEAR: u32 = 365 * DAY;

/// Hosts online matches of pool, and serves the page that plays them.
#[derive(Clone, Parser)]
#[command(name = "pool-server", version, args_override_self = true)]
pub struct Options {
    /// The address to listen on; 0.0.0.0 lets other machines in
    #[arg(long, value_name = "ADDRESS", default_value_t = Ipv4Addr::LOCALHOST.into())]
    pub(super) host: IpAddr,

    /// The port to listen on; 0 picks a free one
    #[arg(long, default_value_t = 8080)]
    pub(super) port: u16,

    /// An SQLite file, or a postgres:// URL that several servers may share
    // Parsed later, since clap would print a mistyped URL with its password.
    #[arg(long, env = "POOL_DATABASE", hide_env_values = true, default_value = "pool-matches.sqlite")]
    pub(super) database: String,

    /// The folder that holds the built page
    #[arg(long, value_name = "FOLDER")]
    pub(super) page: Option<PathBuf>,

    /// Take each client's address from the X-Forwarded-For header that a reverse proxy adds
    #[arg(long)]
    pub(super) behind_proxy: bool,

    /// The page's public address, such as https://pool.example.com, if a proxy hides it; may be repeated
    #[allow(rustdoc::bare_urls, reason = "this is the help text")]
    #[arg(long = "origin", value_name = "URL", value_parser = origin)]
    pub(super) origins: Vec<String>,

    /// The most connections open at once; lowered to fit the limit on open files
    #[arg(long, value_name = "N", default_value_t = 20_000, value_parser = value_parser!(u32).range(1..))]
    pub(super) max_connections: u32,

    /// The most connections open at once from one address; an IPv6 /64 counts as one
    #[arg(long, value_name = "N", default_value_t = 256, value_parser = value_parser!(u32).range(1..))]
    pub(super) connections_per_address: u32,

    /// Requests to /api that one address may make in a minute, new sockets included
    #[arg(long, value_name = "N", default_value_t = 600, value_parser = value_parser!(u32).range(1..))]
    pub(super) requests_per_minute: u32,

    /// Matches that one address may create in a minute
    #[arg(long, value_name = "N", default_value_t = 30, value_parser = value_parser!(u32).range(1..))]
    pub(super) matches_per_minute: u32,

    /// Players that one address may create in a minute
    #[arg(long, value_name = "N", default_value_t = 30, value_parser = value_parser!(u32).range(1..))]
    pub(super) players_per_minute: u32,

    /// The shot clock of paired matches [default: 35,10,25]
    #[arg(long, value_name = "SECONDS,WARNING,EXTENSION", value_parser = shot_clock)]
    pub(super) paired_clock: Option<ShotClock>,

    /// How long a player waits for anyone before being offered the computer
    #[arg(long, value_name = "SECONDS", default_value = "30", value_parser = seconds::<DAY>)]
    pub(super) computer_after: Duration,

    /// How long a player may be away from a public match, or one with a clock, before it can be claimed
    #[arg(long, value_name = "SECONDS", default_value = "120", value_parser = seconds::<DAY>)]
    pub(super) claim_after: Duration,

    /// The same for the player in turn in a private match with no clock
    #[arg(long, value_name = "SECONDS", default_value = "86400", value_parser = seconds::<YEAR>)]
    pub(super) claim_untimed_after: Duration,

    /// How long players have to reconnect after an outage, before their shot clock starts again
    #[arg(long, value_name = "SECONDS", default_value = "20", value_parser = seconds::<DAY>)]
    pub(super) outage_grace: Duration,

    /// How long a client may take to send a request, to read a message or to answer a ping; pings go
    /// out five times as often
    #[arg(long, value_name = "SECONDS", default_value = "15", value_parser = seconds::<DAY>)]
    pub(super) client_timeout: Duration,

    /// How long a match in which nothing happens stays in memory
    #[arg(long, value_name = "SECONDS", default_value = "300", value_parser = seconds::<DAY>)]
    pub(super) idle_timeout: Duration,
}

fn seconds<const MOST: u32>(text: &str) -> Result<Duration, String> {
    let seconds = text.parse().ok().filter(|seconds| (0.1..=f64::from(MOST)).contains(seconds));
    seconds.map(Duration::from_secs_f64).ok_or_else(|| format!("give a number of seconds from 0.1 to {MOST}"))
}

fn shot_clock(text: &str) -> Result<ShotClock, String> {
    let read = |part: &str| part.trim().parse().ok().filter(|&seconds| seconds <= ShotClock::LONGEST);
    let parts: Vec<_> = text.split(',').map(read).collect();
    let [Some(seconds @ 1..), Some(warning), Some(extension)] = parts[..] else {
        return Err(format!("give three whole numbers up to {}, such as 35,10,25", ShotClock::LONGEST));
    };
    let mut clock = ShotClock::of(seconds);
    clock.warning = warning;
    clock.extension = extension;
    Ok(clock)
}

/// The address as a browser writes it in `Origin`.
fn origin(text: &str) -> Result<String, &'static str> {
    let (scheme, usual_port, rest) = match text.split_once("://") {
        Some(("http", rest)) => ("http", ":80", rest),
        Some(("https", rest)) => ("https", ":443", rest),
        _ => return Err("begin it with http:// or https://"),
    };
    let host = rest.split('/').next().unwrap_or(rest);
    Ok(format!("{scheme}://{}", host.strip_suffix(usual_port).unwrap_or(host)))
}
