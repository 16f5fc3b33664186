//! A store that an earlier release wrote still opens, and one from a later release is left alone.
//!
//! The files in `version-1` and `version-2` are frozen. If a change fails these tests, it needs a migration.

use futures_util::SinkExt;
use pool_games::{Action, Catalogue, Race};
use pool_web::protocol::{
    ClientMessage, Code, Created, LobbyPage, MatchId, Overview, OwnMatches, Pairing, Rating, Secret,
    ServerMessage,
};
use serde_json::{Value, json};

use crate::support::{Client, Database, Pair, Player, Server, eventually};

const ROWS: &str = include_str!("version-1/rows.sql");

/// The fixture's matches, whose ids count from 1. Each has two joins and two actions.
const KINDS: [&str; 3] = ["eight-ball", "english-billiards", "snooker"];

#[tokio::test]
async fn a_version_1_sqlite_store_opens() {
    opens(&Database::sqlite(), include_str!("version-1/sqlite.sql")).await;
}

#[tokio::test]
#[ignore = "needs PostgreSQL: run .ci/server"]
async fn a_version_1_postgres_store_opens() {
    opens(&Database::postgres().await, include_str!("version-1/postgres.sql")).await;
}

async fn opens(database: &Database, schema: &str) {
    database.execute(schema).await;
    // That release let a name be invisible.
    database.execute(&ROWS.replace("Bo", "\u{200b}")).await;
    let server = Server::start(&database.location, &[]);
    for (number, kind) in (1..).zip(KINDS) {
        let (id, tokens) = (MatchId::from(number), [Secret::from(0xa), Secret::from(0xb)]);
        let seated = async |token| Client::connect(&server, &id, Some(token)).await.unwrap();
        let players = [seated(&tokens[0]).await, seated(&tokens[1]).await];
        assert_eq!(
            (players[1].seat, players[1].info().kind.as_str(), players[1].latest().seq),
            (Some(1), kind, 3)
        );
        for entry in server.entries(&id).await {
            assert_eq!(entry.game(players[0].info()).unwrap().state(), entry.state());
        }
        let mut pair =
            Pair { id: id.clone(), invitation: Secret::from(0xc), tokens: tokens.clone(), players };
        pair.play(2).await;
        pair.players[0].watch_presence(&[0, 1]).await;

        // It is private, and its seats can be given to a player.
        let lobby: LobbyPage = server.post("/api/lobby", json!({"list": "live"})).await.json();
        assert_eq!(lobby.matches, []);
        let player = Player::new(&server, "Bo").await;
        player.post(&server, "/api/player/seats", json!({"seats": [{"id": id, "token": tokens[1]}]})).await;
        assert_eq!(player.connect(&server, &id).await.seat, Some(1));
    }
}

#[tokio::test]
async fn a_version_2_sqlite_store_opens() {
    let schema = [include_str!("version-1/sqlite.sql"), include_str!("version-2/sqlite.sql")];
    version_2_opens(&Database::sqlite(), &schema.concat()).await;
}

#[tokio::test]
#[ignore = "needs PostgreSQL: run .ci/server"]
async fn a_version_2_postgres_store_opens() {
    let schema = [include_str!("version-1/postgres.sql"), include_str!("version-2/postgres.sql")];
    version_2_opens(&Database::postgres().await, &schema.concat()).await;
}

/// The head of `rows.sql` says what it holds.
async fn version_2_opens(database: &Database, schema: &str) {
    database.execute(schema).await;
    database.execute(include_str!("version-2/rows.sql")).await;
    // Cy goes on asking for a game, however long this test takes.
    database.execute("UPDATE players SET sought_at = sought_at + 3600000").await;
    let server = Server::start(&database.location, &["--outage-grace=2000"]);
    let [ann, bo, cy] = [0xd, 0xe, 0xf].map(|secret| Player(Secret::from(secret)));
    let [_, race, trio, challenge] = [1, 2, 3, 4].map(MatchId::from);
    for (id, length) in (1..).map(MatchId::from).zip([3, 7, 4, 1]) {
        let Overview { info, .. }: Overview = server.get(&format!("/api/matches/{id}")).await.json();
        let log = server.entries(&id).await;
        assert_eq!(log.len(), length);
        log.iter().for_each(|entry| assert_eq!(entry.game(&info).unwrap().state(), entry.state()));
    }

    let profile = ann.profile(&server).await;
    let rating = Rating { kind: "nine-ball".into(), rating: 1662, deviation: 290, matches: 1, wins: 1 };
    assert_eq!((profile.name.as_str(), profile.ratings), ("Ann", vec![rating]));
    assert_eq!(profile.paired, Some(race.clone()));
    assert_eq!(
        ann.post(&server, "/api/player/matches", json!({})).await.json::<OwnMatches>().matches.len(),
        2
    );

    // The race goes on against its clock, and its result is rated.
    let mut loser = bo.connect(&server, &race).await;
    let clock = loser.watch_timers(|_| true).await.clock.unwrap();
    assert!(clock.allowed == 60.0 && clock.left > 1000.0, "{clock:?}");
    assert_eq!(loser.play(Action::Concede).await, Ok(7));
    let change = loser.latest().ratings[usize::from(loser.seat.unwrap())];
    assert!(change.before == 1338 && change.after < 1338, "{change:?}");
    assert_eq!(ann.profile(&server).await.ratings[0].wins, 2);

    let Pairing::Paired { id, .. } =
        ann.post(&server, "/api/pairing", json!({"kind": "snooker", "race": 9})).await.json()
    else {
        panic!("the player who was waiting has been forgotten");
    };
    assert_eq!(cy.connect(&server, &id).await.info().race, Some(Race::to(3)));

    let mut host = Client::connect(&server, &trio, Some(&Secret::from(0xa))).await.unwrap();
    let away: Vec<_> = host.watch_timers(|_| true).await.claims.iter().map(|absence| absence.seat).collect();
    assert_eq!((host.latest().claimed_by, away), (Some(0), vec![1]));

    let _challenger = Client::connect(&server, &challenge, Some(&Secret::from(0xa))).await.unwrap();
    eventually("the challenge was listed", async || {
        let lobby: LobbyPage = server.post("/api/lobby", json!({"list": "open"})).await.json();
        lobby.matches.iter().map(|summary| &summary.id).eq([&challenge])
    })
    .await;
}

/// That client sends its cue in full, and gives up on a house rule or a deed that it does not know.
#[tokio::test]
async fn a_version_1_client_is_understood_and_meets_nothing_that_stops_it() {
    let database = Database::sqlite();
    let server = Server::start(&database.location, &[]);
    for (kind, known) in [
        ("eight-ball", "calls eight_on_break group hand rail scratch_on_eight_loses start"),
        ("nine-ball", "nine_on_break_wins on_spot push_out start three_ball_break three_fouls"),
        ("three-ball", "cap racks scratch_costs spot_on_scratch"),
        ("straight-pool", "innings start target three_fouls"),
        ("one-pocket", "innings start target three_fouls"),
        ("carom", "corner_limit cushions innings start target"),
        ("three-cushion", "innings start target"),
        ("english-billiards", "baulk_crossing innings start target wpbsa"),
        ("snooker", "free_ball miss reds start"),
    ] {
        let pair = Pair::start(&server, kind).await;
        let options: Vec<_> = pair.players[0].info().options.keys().map(String::as_str).collect();
        assert_eq!(options.join(" "), known);
    }

    let Pair { id, players: [mut host, mut guest], .. } = Pair::start(&server, "eight-ball").await;
    let cue = json!({"mass": 0.54, "restitution": 0.73, "end_mass": 0.0084});
    let strike = json!({"aim": 0.01, "speed": 6.0, "side": 0.0, "top": 0.0, "elevation": 0.0, "cue": cue});
    let act = json!({"type": "act", "id": "a", "after": 1, "action": {"strike": {"strike": strike}}});
    host.socket.send(act.to_string().into()).await.unwrap();
    assert_eq!(host.answer().await, Some(Ok(2)));
    host.resign().await.unwrap();
    host.rematch().await.unwrap();
    guest.ask(&ClientMessage::DeclineRematch { id: Client::new_id() }).await.unwrap();
    let entry = &server.get(&format!("/api/matches/{id}")).await.json::<Value>()["entry"];
    assert_eq!((&entry["deed"], &entry["rematch"]), (&json!("rematch"), &json!([])));
}

#[tokio::test]
async fn a_version_1_client_is_kept_out_of_what_it_could_not_follow() {
    let database = Database::sqlite();
    let server = Server::start(&database.location, &[]);
    let mut cases = vec![
        (json!({"kind": "carom", "public": true}), true),
        (json!({"kind": "carom", "race": {"to": 1}}), false),
        (json!({"kind": "carom", "shot_clock": {}}), false),
    ];
    let new_kinds = ["ten-ball", "blackball", "heyball", "bank-pool", "cutthroat"];
    let catalogue = Catalogue::standard();
    let kinds = catalogue.kinds().iter().map(|kind| kind.name());
    cases.extend(kinds.filter(|kind| new_kinds.contains(kind)).map(|kind| (json!({"kind": kind}), false)));
    for (mut terms, is_let_in) in cases {
        terms["name"] = json!("Ann");
        let Created { id, invitation, .. } = server.post("/api/matches", terms).await.json();
        let join = json!({"invitation": invitation, "name": "Bo"});
        let reply = server.post(&format!("/api/matches/{id}/seats"), join).await;
        let mut old = Client::open(&server, id.as_str()).await.unwrap();
        old.send(&ClientMessage::Hello { version: 1, token: None, player: None }).await;
        if is_let_in {
            assert!(reply.status == 200 && matches!(old.next().await, Some(ServerMessage::Welcome { .. })));
        } else {
            assert_eq!(reply.refusal(), (409, Code::WrongVersion));
            assert_eq!(old.last_refusal().await, Some(Code::WrongVersion));
        }
    }

    let mut pair = Pair::start(&server, "eight-ball").await;
    pair.play(1).await;
    let seat = pair.next_request().0;
    for action in [Action::Concede, Action::Stalemate, Action::Extend, Action::Timeout] {
        assert_eq!(pair.players[seat].play(action).await, Err(Code::Illegal));
    }
}

#[tokio::test]
async fn a_match_goes_on_from_its_stored_position_whatever_the_physics_now_says() {
    let database = Database::sqlite();
    let mut server = Server::start(&database.location, &[]);
    let mut pair = Pair::start(&server, "eight-ball").await;
    let rack = pair.players[0].latest().state().clone();
    pair.play(1).await;
    let after_break = pair.players[0].latest().state().clone();
    server.kill();

    // Another seed racks differently, so neither position could be computed again.
    database.execute("UPDATE matches SET info = json_set(info, '$.seed', 8)").await;
    let server = Server::start(&database.location, &[]);
    pair.reconnect(0, &server).await;
    pair.reconnect(1, &server).await;
    assert_eq!(server.entries(&pair.id).await[1].game(pair.players[0].info()).unwrap().state(), &rack);
    assert_eq!(pair.players[0].game().state(), &after_break);
    pair.play(1).await;
}

#[tokio::test]
async fn a_newer_or_damaged_match_is_refused_and_the_rest_go_on() {
    let database = Database::sqlite();
    let server = Server::start(&database.location, &[]);
    let mut sound = Pair::start(&server, "carom").await;
    for (change, code) in [
        ("UPDATE matches SET info = '{\"version\": 3}' WHERE id", Code::WrongVersion),
        ("UPDATE entries SET body = substr(body, 1, 99) WHERE match_id", Code::Internal),
    ] {
        let request = json!({"kind": "carom", "name": "Ann"});
        let id = server.post("/api/matches", request).await.json::<pool_web::protocol::Created>().id;
        database.execute(&format!("{change} = '{id}'")).await;
        assert_eq!(Client::connect(&server, &id, None).await.err(), Some(code));
    }
    sound.play(1).await;
}

#[tokio::test]
#[ignore = "needs PostgreSQL: run .ci/server"]
async fn a_newer_postgres_schema_is_refused() {
    let database = Database::postgres().await;
    drop(Server::start(&database.location, &[]));
    database.execute("INSERT INTO pool_migrations (version) VALUES (99)").await;
    assert!(Server::try_start(&database.location, &[]).err().unwrap().contains("run a newer server"));
}
