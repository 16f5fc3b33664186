//! Each kind of bad input gets its refusal, and leaves the match as it was.

use futures_util::SinkExt;
use pool_games::Action;
use pool_sim::{Cue, Strike, Vec2};
use pool_web::protocol::limits::{LOG_ENTRIES, MESSAGE_BYTES};
use pool_web::protocol::{
    ClientMessage, Code, Created, MatchId, Overview, Refusal, Secret, ServerMessage, VERSION,
};
use pool_web::referee::{self, Request};
use serde_json::json;
use tokio_tungstenite::tungstenite::Message;
use tokio_tungstenite::tungstenite::client::IntoClientRequest;
use tokio_tungstenite::tungstenite::protocol::frame::Frame;
use tokio_tungstenite::tungstenite::protocol::frame::coding::{Data, OpCode};

use crate::support::{Client, Database, Pair, Server};

async fn refusal_of(client: &mut Client, message: impl Into<Message>) -> Refusal {
    client.socket.send(message.into()).await.unwrap();
    client.answer().await.unwrap().unwrap_err()
}

#[tokio::test]
async fn only_the_player_in_turn_may_act() {
    let database = Database::sqlite();
    let server = Server::start(&database.location, &[]);
    let mut pair = Pair::start(&server, "eight-ball").await;
    let (seat, shot) = pair.next_request();
    assert_eq!(pair.players[1 - seat].ask(&shot).await, Err(Code::OutOfTurn));
    let mut spectator = Client::connect(&server, &pair.id, None).await.unwrap();
    assert_eq!(spectator.ask(&shot).await, Err(Code::NoSeat));
    assert_eq!(spectator.resign().await, Err(Code::NoSeat));
    assert_eq!(spectator.rematch().await, Err(Code::NoSeat));
    assert_eq!(pair.players[seat].ask(&shot).await, Ok(2));
}

#[tokio::test]
async fn a_secret_opens_only_its_own_door() {
    let database = Database::sqlite();
    let server = Server::start(&database.location, &[]);
    let other = Pair::start(&server, "carom").await;
    let Created { id, token, invitation } =
        server.post("/api/matches", json!({"kind": "carom", "name": "Ann"})).await.json();
    let public: Secret = id.as_str().parse().unwrap();
    for wrong in [&Secret::from(0), &other.tokens[0], &invitation, &public] {
        assert_eq!(Client::connect(&server, &id, Some(wrong)).await.err(), Some(Code::BadToken));
    }
    for wrong in [&Secret::from(0), &other.invitation, &token, &public] {
        let reply = server
            .post(&format!("/api/matches/{id}/seats"), json!({"invitation": wrong, "name": "Cy"}))
            .await;
        assert_eq!(reply.refusal(), (403, Code::BadInvitation));
    }
    assert_eq!(server.entries(&id).await.len(), 1);
}

#[tokio::test]
async fn a_match_that_does_not_exist_is_not_found() {
    let database = Database::sqlite();
    let server = Server::start(&database.location, &[]);
    let id = MatchId::from(1);
    assert_eq!(Client::connect(&server, &id, None).await.err(), Some(Code::NotFound));
    assert_eq!(Client::open(&server, "cut-off").await.unwrap().last_refusal().await, Some(Code::NotFound));
    for path in [&format!("{id}"), &format!("{id}/log/0"), &format!("{id}/log/-1"), "cut-off", "%ff", "a/b/c"]
    {
        assert_eq!(
            server.get(&format!("/api/matches/{path}")).await.refusal(),
            (404, Code::NotFound),
            "{path}"
        );
    }
    let join = json!({"invitation": Secret::from(1), "name": "Cy"});
    assert_eq!(server.post(&format!("/api/matches/{id}/seats"), join).await.refusal(), (404, Code::NotFound));
    assert_eq!(server.metric("pool_matches_in_memory").await, 0.0);
}

#[tokio::test]
async fn a_wrong_method_is_refused_in_words() {
    let database = Database::sqlite();
    let server = Server::start(&database.location, &[]);
    assert_eq!(server.get("/api/lobby").await.refusal(), (405, Code::NotFound));
    assert_eq!(server.post("/health", json!({})).await.refusal(), (405, Code::NotFound));
}

/// Its hello would be refused, and the seat lost to everyone.
#[tokio::test]
async fn a_guest_of_a_later_version_takes_no_seat() {
    let database = Database::sqlite();
    let server = Server::start(&database.location, &[]);
    let Created { id, invitation, .. } =
        server.post("/api/matches", json!({"kind": "carom", "name": "Ann"})).await.json();
    let join = json!({"invitation": invitation, "name": "Bo", "version": VERSION + 1});
    let reply = server.post(&format!("/api/matches/{id}/seats"), join).await;
    assert_eq!(reply.refusal(), (409, Code::WrongVersion));
    assert_eq!(server.entries(&id).await.len(), 1);
}

#[tokio::test]
async fn impossible_actions_are_illegal() {
    let database = Database::sqlite();
    let server = Server::start(&database.location, &[]);
    let mut pair = Pair::start(&server, "eight-ball").await;
    let (seat, shot) = pair.next_request();
    let player = &mut pair.players[seat];
    let racked_ball = player.game().state().position(player.game().balls_on()[0]).unwrap();
    let actions: [Action; 11] = [
        Strike::new(0.0, 1e300).into(),
        Strike::new(0.0, 26.0).into(),
        Strike::new(0.0, -1.0).into(),
        Strike::new(0.0, 2.0).with_tip(0.9, 0.0).into(),
        Strike::new(0.0, 2.0).with_elevation(3.0).into(),
        Strike::new(0.0, 2.0).with_cue(Cue::new(0.54, 0.73, 0.0).unwrap()).into(),
        Action::Place(racked_ball),
        Action::Place(Vec2::new(-1e308, 1e308)),
        Action::Choose("win".to_owned()),
        Action::Choose("\u{1b}[2J".repeat(300)),
        Action::Opening,
    ];
    for action in actions {
        let refusal = refusal_of(player, serde_json::to_string(&player.act(action.clone())).unwrap()).await;
        assert_eq!(refusal.code, Code::Illegal, "{action:?}: {refusal}");
        assert!(!refusal.message.contains(char::is_control) && refusal.message.len() < 2000);
    }
    assert_eq!(player.ask(&shot).await, Ok(2));
}

#[tokio::test]
async fn a_malformed_message_is_refused_and_the_socket_goes_on() {
    let database = Database::sqlite();
    let server = Server::start(&database.location, &[]);
    let mut pair = Pair::start(&server, "eight-ball").await;
    let messages: [Message; 11] = [
        "".into(),
        "{".into(),
        "null".into(),
        "[".repeat(MESSAGE_BYTES).into(),
        r#"{"type": "win"}"#.into(),
        r#"{"type": "resign"}"#.into(),
        r#"{"type": "resign", "id": "a b"}"#.into(),
        r#"{"type": "resign", "id": "a", "seat": 1}"#.into(),
        r#"{"type": "act", "id": "a", "after": 1, "action": {"place": [1e999, 0]}}"#.into(),
        r#"{"type": "hello", "version": 1}"#.into(),
        Message::binary(vec![1, 2, 3]),
    ];
    for message in messages {
        assert_eq!(
            refusal_of(&mut pair.players[0], message.clone()).await.code,
            Code::Malformed,
            "{message}"
        );
    }
    pair.play(2).await;
    assert_eq!(server.entries(&pair.id).await.len(), 4);
}

#[tokio::test]
async fn a_socket_that_starts_badly_is_closed() {
    let database = Database::sqlite();
    let server = Server::start(&database.location, &[]);
    let pair = Pair::start(&server, "eight-ball").await;
    let not_utf8 = Message::Frame(Frame::message(vec![0xff], OpCode::Data(Data::Text), true));
    for (message, code) in [
        (r#"{"type": "ping"}"#.into(), Code::Malformed),
        (r#"{"type": "hello", "version": 1, "token": "short"}"#.into(), Code::Malformed),
        (r#"{"type": "hello", "version": 3}"#.into(), Code::WrongVersion),
        (r#"{"type": "hello", "version": 3, "token": 7, "player": "a"}"#.into(), Code::WrongVersion),
        (r#"{"type": "hello", "version": 1, "tokn": "a"}"#.into(), Code::Malformed),
        (not_utf8, Code::Malformed),
    ] {
        let mut client = Client::open(&server, pair.id.as_str()).await.unwrap();
        client.socket.send(message).await.unwrap();
        assert_eq!(client.last_refusal().await, Some(code));
    }
}

#[tokio::test]
async fn a_page_from_another_site_gets_no_socket() {
    let database = Database::sqlite();
    let proxied = ["--behind-proxy", "--origin", "https://Pool.example:443/play/"];
    for (options, origin, allowed) in [
        ([].as_slice(), "http://SELF", true),
        (&[], "http://127.0.0.1:1", false),
        (&[], "null", false),
        (&[], "https://proxy.example", false),
        (&proxied, "https://proxy.example", true),
        (&proxied, "https://pool.example", true),
        (&proxied, "https://pool.example.other.example", false),
    ] {
        let server = Server::start(&database.location, options);
        let url = format!("ws://{}/api/matches/{}/socket", server.address, MatchId::from(1));
        let mut request = url.into_client_request().unwrap();
        let headers = request.headers_mut();
        headers.insert("origin", origin.replace("SELF", &server.address.to_string()).parse().unwrap());
        headers.insert("x-forwarded-host", "proxy.example".parse().unwrap());
        assert_eq!(tokio_tungstenite::connect_async(request).await.is_ok(), allowed, "{origin}");
        assert_eq!(server.metric(r#"pool_refusals_total{code="wrong_origin"}"#).await, f64::from(!allowed));
    }
}

#[tokio::test]
async fn a_message_is_too_large_from_one_byte_over_the_limit() {
    let database = Database::sqlite();
    let server = Server::start(&database.location, &[]);
    let mut pair = Pair::start(&server, "eight-ball").await;
    let ping = |bytes| format!("{:bytes$}", r#"{"type": "ping"}"#);
    pair.players[0].socket.send(ping(MESSAGE_BYTES).into()).await.unwrap();
    assert_eq!(pair.players[0].next().await, Some(ServerMessage::Pong));

    let fragment = |data, last| Message::Frame(Frame::message(ping(3000), OpCode::Data(data), last));
    for frames in [
        vec![ping(MESSAGE_BYTES + 1).into()],
        vec![ping(60_000).into()],
        vec![fragment(Data::Text, false), fragment(Data::Continue, false)],
    ] {
        for frame in frames {
            pair.players[0].socket.send(frame).await.unwrap();
        }
        assert_eq!(pair.players[0].last_refusal().await, Some(Code::TooLarge));
        pair.reconnect(0, &server).await;
    }
    let reply = server.post("/api/matches", json!({"kind": "x".repeat(MESSAGE_BYTES), "name": "Ann"})).await;
    assert_eq!(reply.refusal(), (413, Code::TooLarge));
    pair.play(1).await;
}

#[tokio::test]
async fn a_bad_new_match_is_refused_with_its_cure() {
    let database = Database::sqlite();
    let server = Server::start(&database.location, &[]);
    for (request, code, hint) in [
        (json!({"kind": "breakout", "name": "Ann"}), Code::BadSetup, "eight-ball"),
        (json!({"kind": "snooker", "name": "Ann", "seats": 1}), Code::BadSetup, "seats"),
        (json!({"kind": "snooker", "name": "Ann", "seats": 200}), Code::BadSetup, "seats"),
        (json!({"kind": "snooker", "name": "Ann", "table": "carom"}), Code::BadSetup, "snooker-12ft"),
        (json!({"kind": "snooker", "name": "Ann", "options": {"cheat": true}}), Code::BadSetup, "cheat"),
        (json!({"kind": "snooker", "name": "Ann", "options": {"start": 3}}), Code::BadSetup, "start"),
        (json!({"kind": "snooker", "name": "A\nB"}), Code::Malformed, "one line"),
        (json!({"kind": "snooker"}), Code::Malformed, "name"),
    ] {
        let reply = server.post("/api/matches", request).await;
        assert_eq!(reply.refusal(), (400, code));
        assert!(reply.body.contains(hint), "{}", reply.body);
    }
    let form =
        server.request("POST /api/matches", "content-type: text/plain\r\n", r#"{"kind":"carom","name":"A"}"#);
    assert_eq!(form.await.refusal(), (400, Code::Malformed));
    assert_eq!(database.number("SELECT count(*) FROM matches").await, 0);
}

#[tokio::test]
async fn names_stay_text() {
    let database = Database::sqlite();
    let server = Server::start(&database.location, &[]);
    for name in
        ["<img src=x onerror=alert(1)>", "'); DROP TABLE entries; --", r#"","seat":9,"\"#, "丁俊晖 🎱"]
    {
        let created: Created =
            server.post("/api/matches", json!({"kind": "snooker", "name": name})).await.json();
        let reply = server.get(&format!("/api/matches/{}", created.id)).await;
        assert_eq!(reply.json::<Overview>().entry.names[0].as_str(), name);
        assert!(reply.head.contains("application/json") && reply.head.contains("nosniff"));
    }
}

#[tokio::test]
async fn secrets_are_in_no_log_file_or_spectators_view() {
    let database = Database::sqlite();
    let mut server = Server::start(&database.location, &[]);
    let mut pair = Pair::start(&server, "eight-ball").await;
    pair.play(2).await;
    let token = Some(pair.tokens[0].clone());
    assert_eq!(
        pair.players[0].ask(&ClientMessage::Hello { version: 1, token, player: None }).await,
        Err(Code::Malformed)
    );

    let mut everything = String::new();
    for path in
        [format!("/api/matches/{}", pair.id), format!("/api/matches/{}/log/0", pair.id), "/metrics".into()]
    {
        everything += &server.get(&path).await.body;
    }
    server.kill();
    everything += &server.log();
    let mut stored = String::new();
    for file in database.folder.path().read_dir().unwrap() {
        stored += &String::from_utf8_lossy(&std::fs::read(file.unwrap().path()).unwrap());
    }
    assert!(stored.contains(pair.id.as_str()), "the search would find what was there");
    for secret in [&pair.invitation, &pair.tokens[0], &pair.tokens[1]] {
        assert!(!everything.contains(secret.as_str()) && !stored.contains(secret.as_str()));
    }
}

#[test]
fn a_log_has_a_greatest_length() {
    let name = || "Ann".parse().unwrap();
    let (info, first) = referee::open(pool_web::protocol::NewMatch::new("carom", name()), 1).unwrap();
    let mut latest = referee::seat(&info, &first, name()).unwrap();
    let resign = Request::of(ClientMessage::Resign { id: Client::new_id() }).unwrap();
    latest.seq = LOG_ENTRIES - 2;
    assert!(referee::rule(&info, &latest, 0, &resign).is_ok());
    latest.seq += 1;
    assert_eq!(referee::rule(&info, &latest, 0, &resign).unwrap_err().code, Code::LogFull);
}
