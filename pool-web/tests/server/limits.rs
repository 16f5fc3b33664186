//! Clients that send too much, or too little, are cut off while other matches go on.

use futures_util::SinkExt;
use pool_web::protocol::limits::MESSAGE_BURST;
use pool_web::protocol::{ClientMessage, Code, ServerMessage};
use serde_json::json;
use tokio::io::AsyncWriteExt;
use tokio::net::TcpStream;
use tokio_tungstenite::tungstenite::Message;

use crate::support::{Client, Database, Pair, Server, eventually};

#[tokio::test]
async fn a_flood_of_any_kind_of_message_closes_only_its_socket() {
    let database = Database::sqlite();
    let server = Server::start(&database.location, &[]);
    let (mut noisy, mut quiet) = (Pair::start(&server, "carom").await, Pair::start(&server, "carom").await);
    let rematch = serde_json::to_string(&ClientMessage::Rematch { id: Client::new_id() }).unwrap();
    for message in [rematch.into(), "nonsense".into(), Message::Ping("".into()), Message::Pong("".into())] {
        let flood = async {
            for _ in 0..MESSAGE_BURST * 25 {
                noisy.players[0].socket.feed(Message::clone(&message)).await.unwrap();
            }
            noisy.players[0].socket.flush().await.unwrap();
            noisy.players[0].last_refusal().await
        };
        assert_eq!(tokio::join!(flood, quiet.play(2)).0, Some(Code::TooFast));
        noisy.reconnect(0, &server).await;
    }
    noisy.play(1).await;
}

#[tokio::test]
async fn a_client_that_never_reads_is_dropped_and_holds_nobody_up() {
    let database = Database::sqlite();
    let server = Server::start(&database.location, &["--client-timeout", "2"]);
    let mut pair = Pair::start(&server, "eight-ball").await;
    let mut deaf = Client::connect(&server, &pair.id, None).await.unwrap();
    eventually("the deaf client was dropped", async || {
        // A pong made up without reading does not keep it alive. It goes before the shot, which may be slow:
        // sent to a socket that has closed meanwhile, it would reset the connection and lose the refusal.
        let _ = deaf.socket.send(Message::Pong(vec![0; 16].into())).await;
        pair.play(1).await;
        server.metric(r#"pool_refusals_total{code="too_slow"}"#).await == 1.0
    })
    .await;
    pair.play(1).await;
    assert_eq!(deaf.last_refusal().await, Some(Code::TooSlow));
}

#[tokio::test]
async fn a_client_that_never_finishes_speaking_is_dropped() {
    let database = Database::sqlite();
    let server = Server::start(&database.location, &["--client-timeout", "1"]);
    let mut silent = Client::open(&server, &"0".repeat(32)).await.unwrap();
    let no_body =
        "POST /api/matches HTTP/1.1\r\ncontent-type: application/json\r\ncontent-length: 9\r\n\r\n{";
    let (hello, nothing, head, body) = tokio::join!(
        silent.last_refusal(),
        server.exchange(""),
        server.exchange("GET /health HTTP/1.1\r\nhost"),
        server.exchange(no_body),
    );
    assert_eq!(hello, Some(Code::TooSlow));
    assert_eq!((nothing.status, head.status), (0, 0));
    assert_eq!(body.refusal(), (408, Code::TooSlow));
}

#[tokio::test]
async fn a_download_that_is_never_read_is_dropped() {
    let database = Database::sqlite();
    let page = database.folder.path();
    // Far more than the system's socket buffers hold.
    std::fs::File::create(page.join("index.html")).unwrap().set_len(1 << 28).unwrap();
    let server =
        Server::start(&database.location, &["--client-timeout", "0.5", "--page", page.to_str().unwrap()]);
    let mut stream = TcpStream::connect(server.address).await.unwrap();
    stream.write_all(b"GET / HTTP/1.1\r\n\r\n").await.unwrap();
    stream.readable().await.unwrap();
    eventually("only the question itself was connected", async || {
        server.metric("pool_connections").await == 1.0
    })
    .await;
}

#[tokio::test]
async fn an_address_has_a_rate_of_requests_and_of_new_matches() {
    let database = Database::sqlite();
    let server =
        Server::start(&database.location, &["--matches-per-minute", "1", "--requests-per-minute", "6"]);
    let mut pair = Pair::start(&server, "carom").await;
    let reply = server.post("/api/matches", json!({"kind": "carom", "name": "Cy"})).await;
    assert_eq!(reply.refusal(), (429, Code::TooFast));

    let mut statuses = Vec::new();
    for address in 0..10 {
        // Without --behind-proxy the header is not believed.
        let header = format!("x-forwarded-for: 192.0.2.{address}\r\n");
        statuses.push(server.request(&format!("GET /api/matches/{}", pair.id), &header, "").await.status);
    }
    assert!(statuses[0] == 200 && statuses.contains(&429), "{statuses:?}");
    assert_eq!(server.get("/health").await.status, 200);
    pair.play(2).await;
}

#[tokio::test]
async fn behind_a_proxy_each_client_has_its_own_rate() {
    let database = Database::sqlite();
    let server = Server::start(&database.location, &["--behind-proxy", "--matches-per-minute", "1"]);
    for (chain, status) in [("192.0.2.1", 201), ("192.0.2.9, 192.0.2.1", 429), ("192.0.2.1, 192.0.2.2", 201)]
    {
        let headers = format!("content-type: application/json\r\nx-forwarded-for: {chain}\r\n");
        let reply =
            server.request("POST /api/matches", &headers, r#"{"kind": "carom", "name": "Ann"}"#).await;
        assert_eq!(reply.status, status, "{chain}");
    }
}

#[tokio::test]
async fn connections_past_a_limit_are_turned_away_until_one_closes() {
    for options in [
        ["--max-connections", "6"].as_slice(),
        &["--connections-per-address", "6"],
        &["--connections-per-address", "6", "--behind-proxy"],
    ] {
        let database = Database::sqlite();
        let server = Server::start(&database.location, options);
        let mut pair = Pair::start(&server, "carom").await;
        let mut others = Vec::new();
        eventually("the server filled", async || {
            others.extend(Client::open(&server, pair.id.as_str()).await);
            others.len() == 4
        })
        .await;
        let error = Client::open(&server, pair.id.as_str()).await.err().unwrap();
        assert!(error.to_string().contains("503"), "{options:?}: {error}");
        pair.players[0].send(&ClientMessage::Ping).await;
        assert_eq!(pair.players[0].next().await, Some(ServerMessage::Pong));
        others.pop();
        eventually("there was room", async || Client::open(&server, pair.id.as_str()).await.is_ok()).await;
    }
}
