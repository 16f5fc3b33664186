//! The match server.
//!
//! A request goes from `listener` through `routes` or `socket` to its match's `room`, which asks the
//! [referee](crate::referee) for the next entry and the `store` to keep it. The database holds all the truth, and
//! a room is only a cache of a log's last entry, so any server can take any request. The `timekeeper` adds the
//! entries that nobody asks for.

mod archive;
mod consequences;
mod extract;
mod handshake;
mod listener;
mod lists;
mod lock;
mod metrics;
mod options;
mod pairing;
mod players;
mod presence;
mod rating;
mod room;
mod rooms;
mod routes;
mod seating;
mod secret;
mod shared;
mod socket;
mod store;
mod throttle;
mod timekeeper;
mod timers;
mod wire;

use std::io::{self, Write};
use std::net::SocketAddr;
use std::path::PathBuf;
use std::sync::Arc;
use std::time::Duration;

use tokio::net::{TcpListener, TcpSocket};

pub use options::Options;

use shared::Server;
use store::{Location, Store};

/// Why the server could not start.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum StartError {
    /// The database is unusable.
    #[error("cannot open {place}: {reason}")]
    Database {
        /// Which database, without its password.
        place: String,
        /// What is wrong.
        reason: String,
    },
    /// The address is taken or not this machine's.
    #[error("cannot listen on {0}: {1}; give another --port or --host")]
    Listen(SocketAddr, io::Error),
    /// The page has not been built.
    #[error("there is no index.html in {0:?}; build the page with `cargo page`")]
    NoPage(PathBuf),
    /// The operating system refused threads or signals.
    #[error(transparent)]
    System(#[from] io::Error),
}

/// Serves until an interrupt or `SIGTERM`. It prints its address on standard output once it is listening.
pub fn run(options: Options) -> Result<(), StartError> {
    let runtime = tokio::runtime::Runtime::new()?;
    let outcome = runtime.block_on(serve(options));
    runtime.shutdown_timeout(Duration::from_secs(1));
    outcome
}

async fn serve(options: Options) -> Result<(), StartError> {
    if let Some(page) = options.page.as_ref().filter(|page| !page.join("index.html").is_file()) {
        return Err(StartError::NoPage(page.clone()));
    }
    let address = SocketAddr::new(options.host, options.port);
    let socket = bind(address).map_err(|error| StartError::Listen(address, error))?;

    let unusable = |place: &dyn ToString, error: store::StoreError| StartError::Database {
        place: place.to_string(),
        reason: error.to_string(),
    };
    let location: Location = options.database.parse().map_err(|error| unusable(&"--database", error))?;
    let (store, mut changes) = Store::open(&location).await.map_err(|error| unusable(&location, error))?;
    let server = Arc::new(Server::new(options, Arc::new(store)));
    let spell = server.timekeeper.begin().await.map_err(|error| unusable(&location, error))?;
    let stop = stop_signal()?;

    tracing::info!(connections = server.capacity, "keeping matches in {location}");
    // Nobody may be reading, which is no reason to stop.
    let _ = writeln!(io::stdout(), "listening on http://{}", socket.local_addr()?);

    let follow = async {
        while let Some(change) = changes.recv().await {
            server.hear(change);
        }
        std::future::pending().await
    };
    let work = async {
        tokio::select! {
            () = listener::accept(socket, server.clone()) => {}
            () = stop => {}
        }
        server.stop().await;
    };
    tokio::select! {
        () = work => {}
        () = follow => {}
        () = server.archive.monitor() => {}
        () = server.timekeeper.serve(spell) => {}
        () = server.timekeeper.call_timeouts(&server.rooms) => {}
        () = server.sweep() => {}
    }
    Ok(())
}

fn bind(address: SocketAddr) -> io::Result<TcpListener> {
    let socket = if address.is_ipv4() { TcpSocket::new_v4() } else { TcpSocket::new_v6() }?;
    // A restart must not wait for the old connections to time out. On Windows this would share the port.
    socket.set_reuseaddr(cfg!(unix))?;
    socket.bind(address)?;
    // When a server dies, all of its clients come to the others at once.
    socket.listen(4096)
}

/// Starts catching the signals at once, and ends when one comes.
#[cfg(unix)]
fn stop_signal() -> io::Result<impl Future<Output = ()>> {
    use tokio::signal::unix::{SignalKind, signal};
    let (mut interrupt, mut terminate) = (signal(SignalKind::interrupt())?, signal(SignalKind::terminate())?);
    Ok(async move {
        tokio::select! {
            _ = interrupt.recv() => {}
            _ = terminate.recv() => {}
        }
    })
}

#[cfg(windows)]
fn stop_signal() -> io::Result<impl Future<Output = ()>> {
    let mut interrupt = tokio::signal::windows::ctrl_c()?;
    Ok(async move {
        interrupt.recv().await;
    })
}
