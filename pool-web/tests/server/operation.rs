//! What an operator sees: starting, stopping, the page, metrics and memory.

use pool_web::protocol::Code;

use crate::support::{Client, Database, Pair, Server, eventually};

#[tokio::test]
async fn it_listens_on_loopback_and_reports_on_itself() {
    let database = Database::sqlite();
    let server = Server::start(&database.location, &[]);
    assert!(server.address.ip().is_loopback());
    let health = server.get("/health").await;
    assert_eq!((health.status, &health.json::<serde_json::Value>()["status"]), (200, &"ok".into()));

    let mut pair = Pair::start(&server, "eight-ball").await;
    pair.play(3).await;
    assert_eq!(pair.players[0].rematch().await, Err(Code::Illegal));
    for (name, value) in [
        ("pool_database_up", 1.0),
        ("pool_matches_created_total", 1.0),
        ("pool_matches_in_memory", 1.0),
        ("pool_entries_written_total", 5.0),
        (r#"pool_refusals_total{code="illegal"}"#, 1.0),
        (r#"pool_ack_seconds_bucket{le="+Inf"}"#, 3.0),
        ("pool_ack_seconds_count", 3.0),
    ] {
        assert_eq!(server.metric(name).await, value, "{name}");
    }
}

#[tokio::test]
async fn a_match_leaves_memory_with_its_last_client() {
    let database = Database::sqlite();
    let server = Server::start(&database.location, &[]);
    let mut pair = Pair::start(&server, "snooker").await;
    pair.play(2).await;
    let latest = pair.players[0].latest().clone();
    drop(pair.players);
    eventually("it left memory", async || server.metric("pool_matches_in_memory").await == 0.0).await;
    assert_eq!(Client::connect(&server, &pair.id, None).await.unwrap().latest(), &latest);
}

#[tokio::test]
async fn an_idle_match_leaves_memory_unnoticed_by_its_players() {
    let database = Database::sqlite();
    let server = Server::start(&database.location, &["--idle-timeout", "0.2"]);
    let mut pair = Pair::start(&server, "snooker").await;
    for _ in 0..2 {
        eventually("it left memory", async || server.metric("pool_matches_in_memory").await == 0.0).await;
        pair.play(2).await;
    }
}

#[tokio::test]
async fn on_sigterm_it_tells_its_clients_and_leaves_one_whole_file() {
    let database = Database::sqlite();
    let mut server = Server::start(&database.location, &[]);
    let mut pair = Pair::start(&server, "eight-ball").await;
    pair.play(2).await;
    let _idle = tokio::net::TcpStream::connect(server.address).await.unwrap();
    let (status, farewell) = tokio::join!(server.terminate(), pair.players[0].last_refusal());
    assert!(status.success());
    assert_eq!(farewell, Some(Code::ShuttingDown));
    assert!(!server.log().contains("cut off"));
    assert_eq!(database.folder.path().read_dir().unwrap().count(), 1);
    assert_eq!(database.number("SELECT count(*) FROM entries").await, 4);
}

#[tokio::test]
async fn sqlites_log_is_copied_into_the_file_in_the_background() {
    let database = Database::sqlite();
    let server = Server::start(&database.location, &[]);
    let pair = Pair::start(&server, "carom").await;
    let file = || String::from_utf8_lossy(&std::fs::read(&database.location).unwrap()).into_owned();
    eventually("the match reached the file", async || file().contains(pair.id.as_str())).await;
}

#[tokio::test]
async fn a_second_server_is_kept_off_an_sqlite_file_until_the_first_has_gone() {
    let database = Database::sqlite();
    let mut first = Server::start(&database.location, &[]);
    let link = database.folder.path().join("link");
    std::os::unix::fs::symlink(&database.location, &link).unwrap();
    for path in [database.location.as_str(), link.to_str().unwrap()] {
        assert!(Server::try_start(path, &[]).err().unwrap().contains("another server"));
    }
    Pair::start(&first, "carom").await.play(1).await;
    first.kill();
    Server::start(&database.location, &[]);
}

#[tokio::test]
async fn the_manuals_backup_of_a_busy_store_ends_and_opens() {
    let manual = include_str!("../../../docs/online.md");
    let backup = manual.split("sqlite3 pool-matches.sqlite \"").nth(1).unwrap().split('"').next().unwrap();
    let (database, copy) = (Database::sqlite(), Database::sqlite());
    let server = Server::start(&database.location, &Server::UNDER_LOAD);
    let mut pair = Pair::start(&server, "carom").await;
    let (sql, source) = (backup.replace("copy.sqlite", &copy.location), database.location.clone());
    let copying = std::thread::spawn(move || rusqlite::Connection::open(source)?.execute_batch(&sql));
    while !copying.is_finished() {
        pair.play(1).await;
        // New sockets stay within the limit on messages, however long the copy takes.
        pair.reconnect(0, &server).await;
        pair.reconnect(1, &server).await;
    }
    copying.join().unwrap().unwrap();

    let restored = Server::start(&copy.location, &[]);
    pair.reconnect(0, &restored).await;
    pair.reconnect(1, &restored).await;
    pair.play(2).await;
}

#[tokio::test]
async fn it_serves_the_page_and_nothing_beside_it() {
    let database = Database::sqlite();
    let page = database.folder.path().join("page");
    std::fs::create_dir(&page).unwrap();
    for (name, text) in [("index.html", "<canvas>"), ("a.wasm", "plain"), ("a.wasm.gz", "packed")] {
        std::fs::write(page.join(name), text).unwrap();
    }
    let server = Server::start(&database.location, &["--page", page.to_str().unwrap()]);
    let index = server.get("/").await;
    assert!(index.body == "<canvas>" && index.head.contains("content-security-policy"));
    let wasm = server.request("GET /a.wasm", "accept-encoding: gzip\r\n", "").await;
    assert!(wasm.body == "packed" && wasm.head.contains("application/wasm"));
    for path in ["/../matches.sqlite", "/%2e%2e/matches.sqlite", "/missing"] {
        assert_eq!(server.get(path).await.status, 404, "{path}");
    }
}

#[test]
fn a_bad_start_says_what_is_wrong_and_damages_nothing() {
    let database = Database::sqlite();
    let running = Server::start(&database.location, &[]);
    let folder = database.folder.path().to_str().unwrap();
    let notes = format!("{folder}/notes.txt");
    std::fs::write(&notes, "not a database, and precious").unwrap();
    let port = running.address.port().to_string();
    for (location, options, hint) in [
        (database.location.as_str(), ["--port", &port].as_slice(), "--port"),
        (&database.location, &["--page", folder], "cargo page"),
        (&database.location, &["--client-timeout", "nan"], "seconds"),
        (&notes, &[], "notes.txt"),
        (&format!("{folder}/missing/matches.sqlite"), &[], "missing"),
        (&format!("postgres://pool:hunter2@/matches?host={folder}"), &[], "PostgreSQL"),
        (&format!("postgres://pool:hunter2@/matches?host={folder}&port=x"), &[], "port"),
    ] {
        let error = Server::try_start(location, options).err().unwrap();
        assert!(error.contains(hint) && !error.contains("hunter2") && !error.contains("panicked"), "{error}");
    }
    assert_eq!(std::fs::read_to_string(notes).unwrap(), "not a database, and precious");
}
