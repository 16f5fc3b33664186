//! The server keeps the shot clock: a timeout happens once, to whoever is late, and never for an outage.

use std::time::Duration;

use pool_games::{Action, Catalogue, Foul, NEXT_RACK};
use pool_web::protocol::limits::LOG_ENTRIES;
use pool_web::protocol::{
    self, ClientMessage, Code, Created, LogEntry, MatchAction, NewMatch, ServerMessage, Summaries,
};
use pool_web::referee;
use serde_json::{Value, json};
use tokio::time::sleep;

use crate::support::{Client, Database, Pair, Player, Server, eventually, on_both};

/// Only a clock that has been put back for an outage has more than this left.
const PUT_BACK: f64 = 1000.0;
const LONG_GRACE: [&str; 2] = ["--outage-grace", "2000"];

fn timed(seconds: u32) -> Value {
    json!({"kind": "nine-ball", "shot_clock": {"seconds": seconds, "warning": 1, "extension": 500}})
}

fn is_timeout(entry: &LogEntry) -> bool {
    entry.action == MatchAction::Act(Action::Timeout)
}

async fn until_put_back(client: &mut Client) {
    client.watch_timers(|timers| timers.clock.is_some_and(|clock| clock.left > PUT_BACK)).await;
}

on_both!(a_race_keeps_its_score_and_a_handicap_stays_with_its_seat, [], async |servers, _| {
    let terms = json!({"kind": "nine-ball", "race": {"to": 3, "handicap": [0, 1]}});
    let Pair { id, players: mut seats, .. } = Pair::on_terms(servers, terms).await;
    let racks = async || {
        let summaries: Summaries = servers[1].post("/api/summaries", json!({"ids": [id]})).await.json();
        (summaries.matches[0].racks.clone(), summaries.matches[0].winners.clone())
    };
    assert_eq!(seats[0].play(Action::Concede).await, Ok(2));
    assert_eq!(racks().await, (vec![0, 2], vec![]));
    seats[1].reach(2).await;
    assert_eq!(seats[1].play(Action::Choose(NEXT_RACK.into())).await, Ok(3));
    seats[0].reach(3).await;
    assert_eq!(seats[0].play(Action::Concede).await, Ok(4));
    assert_eq!(racks().await, (vec![0, 3], vec![1]));
    for seat in &mut seats {
        seat.rematch().await.unwrap();
    }
    assert_eq!(racks().await, (vec![0, 1], vec![]));
});

on_both!(
    the_late_player_fouls_once_for_each_clock_that_runs_out,
    ["--outage-grace=1"],
    async |servers, database| {
        let (Created { id, token, .. }, joined) = Pair::seat(servers, timed(1)).await;
        let mut guest = Client::connect(servers[1], &id, Some(&joined.token)).await.unwrap();
        // Before the host comes, so that the clock cannot run out first.
        assert_eq!(guest.play(Action::Timeout).await, Err(Code::Illegal));
        let host = Client::connect(servers[0], &id, Some(&token)).await.unwrap();
        guest.reach(2).await;
        let first = guest.latest().clone();
        assert!(is_timeout(&first));
        assert_eq!((first.seat, &first.request), (0, &None));
        assert_eq!(first.play().unwrap().ruling.foul, Some(Foul::Timeout));

        // With nobody connected it goes on, until a third timeout loses the rack.
        let info = host.info().clone();
        drop((host, guest));
        let is_over = async || servers[0].entries(&id).await.last().unwrap().state().outcome().is_some();
        eventually("the game ended", is_over).await;
        let log = servers[1].entries(&id).await;
        assert!(log[2..].iter().all(is_timeout));
        assert!(log[1..].windows(2).all(|pair| pair[0].turn(&info) == Some(pair[1].seat)));
        assert_eq!(database.number("SELECT count(allowed) FROM turns").await, 0);
        if database.is_postgres() {
            let hasty = "SELECT count(*) FROM entries AS a JOIN entries AS b ON b.seq = a.seq + 1
                     WHERE a.seq > 0 AND b.created_at < a.created_at + interval '1 s'";
            assert_eq!(database.number(hasty).await, 0);
        }
    }
);

on_both!(
    the_clock_allows_for_the_shot_and_runs_on_through_a_placing_and_an_extension,
    [],
    async |servers, database| {
        let mut pair = Pair::on_terms(servers, timed(100)).await;
        let clock = pair.players[1].watch_timers(|timers| timers.clock.is_some()).await.clock.unwrap();
        assert_eq!((clock.seat, clock.allowed), (0, 100.0));
        // So that a clock which started again could not pass for one that ran on.
        database.execute("UPDATE turns SET began = began - 50000").await;
        let place = pair.players[0].game().nearest_place([0.3, 0.5]).unwrap();
        assert_eq!(pair.players[1].play(Action::Extend).await, Err(Code::OutOfTurn));
        assert_eq!(pair.players[0].play(Action::Extend).await, Ok(2));
        assert_eq!(pair.players[0].play(Action::Extend).await, Err(Code::Illegal));
        assert_eq!(pair.players[0].play(Action::Place(place)).await, Ok(3));
        let clock = pair.players[1].until_timers(|timers| timers.seq == 3).await.clock.unwrap();
        assert!(clock.allowed == 600.0 && (400.0..=570.0).contains(&clock.left), "{clock:?}");

        let before = database.number("SELECT moment FROM clock").await;
        pair.play(1).await;
        let rolled = pair.players[0].latest().play().unwrap().time;
        let began = database.number("SELECT began FROM turns").await;
        assert!(rolled > 3.0 && (began - before) as f64 / 1000.0 > rolled + 1.0);
        assert_eq!(
            pair.players[1].watch_timers(|timers| timers.seq == 4).await.clock.unwrap().allowed,
            100.0
        );
    }
);

on_both!(an_invited_match_waits_for_its_host_before_the_first_clock, [], async |servers, _| {
    let terms = json!({"kind": "nine-ball", "race": {"to": 2}, "shot_clock": {"seconds": 1}});
    let (created, joined) = Pair::seat(servers, terms).await;
    let mut guest = Client::connect(servers[1], &created.id, Some(&joined.token)).await.unwrap();
    // Not even an action starts it.
    assert_eq!(guest.play(Action::Concede).await, Ok(2));
    sleep(Duration::from_millis(2500)).await;
    let timers = guest.watch_timers(|_| true).await;
    assert_eq!((timers.seq, timers.clock), (2, None));
    assert!(timers.claims.iter().all(|absence| absence.wait > 80_000.0));
    let _host = Client::connect(servers[0], &created.id, Some(&created.token)).await.unwrap();
    guest.reach(3).await;
    assert!(is_timeout(guest.latest()));
});

#[tokio::test]
async fn a_clock_survives_a_restart_and_starts_again_in_full() {
    let database = Database::sqlite();
    let mut server = Server::start(&database.location, &[]);
    let mut pair = Pair::on_terms([&server, &server], timed(30)).await;
    pair.players[0].watch_timers(|timers| timers.clock.is_some()).await;
    server.kill();
    database.execute("UPDATE turns SET began = began - 60000").await;

    let mut server = Server::start(&database.location, &LONG_GRACE);
    sleep(Duration::from_secs(2)).await;
    pair.reconnect(0, &server).await;
    until_put_back(&mut pair.players[0]).await;
    assert_eq!(pair.players[0].latest().seq, 1);
    server.kill();

    database.execute("UPDATE turns SET began = 0, allowed = 1000").await;
    let server = Server::start(&database.location, &["--outage-grace=0.1"]);
    eventually("the time ran out", async || server.entries(&pair.id).await.get(2).is_some_and(is_timeout))
        .await;
}

#[tokio::test]
async fn a_locked_database_costs_no_foul_and_sends_the_players_elsewhere() {
    let database = Database::sqlite();
    let server = Server::start(&database.location, &LONG_GRACE);
    let mut pair = Pair::on_terms([&server, &server], timed(6)).await;
    pair.players[0].watch_timers(|timers| timers.clock.is_some()).await;
    let other_program = rusqlite::Connection::open(&database.location).unwrap();
    other_program.execute_batch("BEGIN EXCLUSIVE").unwrap();
    assert_eq!(pair.players[0].last_refusal().await, Some(Code::DatabaseDown));
    drop(other_program);
    carries_on(&server, &mut pair).await;
}

#[tokio::test]
#[ignore = "needs PostgreSQL: run .ci/server"]
async fn a_crash_of_postgres_costs_no_foul() {
    let database = Database::stoppable_postgres().await;
    let servers = [(); 2].map(|()| Server::start(&database.location, &LONG_GRACE));
    let mut pair = Pair::on_terms([&servers[0], &servers[1]], timed(30)).await;
    pair.players[0].watch_timers(|timers| timers.clock.is_some()).await;
    database.control_postgres("crash");
    database.control_postgres("start");
    carries_on(&servers[0], &mut pair).await;
}

#[tokio::test]
#[ignore = "needs PostgreSQL: run .ci/server"]
async fn a_killed_server_costs_its_players_no_foul_and_the_others_play_on() {
    let database = Database::postgres().await;
    let [mut doomed, other] = [(); 2].map(|()| Server::start(&database.location, &LONG_GRACE));
    let mut elsewhere = Pair::on_terms([&other, &other], timed(100)).await;
    let mut pair = Pair::on_terms([&doomed, &other], timed(5)).await;
    pair.players[1].watch_timers(|timers| timers.clock.is_some()).await;
    doomed.kill();
    // Its death is known only after 8 seconds, by when the 5 have run out.
    until_put_back(&mut pair.players[1]).await;
    carries_on(&other, &mut pair).await;
    assert!(elsewhere.players[0].watch_timers(|_| true).await.clock.unwrap().left < 100.0);
}

/// Nobody knows which server such a player is trying.
#[tokio::test]
#[ignore = "needs PostgreSQL: run .ci/server"]
async fn a_failed_server_costs_no_foul_to_a_paired_player_who_has_yet_to_connect() {
    let database = Database::postgres().await;
    let [frozen, other] = [(); 2].map(|()| Server::start(&database.location, &LONG_GRACE));
    let (id, [late, punctual]) = Player::strangers([&frozen, &other]).await;
    let mut opponent = punctual.connect(&other, &id).await;
    frozen.signal("STOP");

    // The time runs out now, and the other server looks at the clocks at least twice.
    let run_out = "UPDATE turns SET began = moment - allowed FROM clock WHERE began < moment + 1000000";
    database.execute(run_out).await;
    let unseen = "SELECT count(*) FROM turns, clock WHERE served < began + allowed + 1500 AND began + allowed <= moment";
    database.until(unseen, 0).await;
    assert_eq!(other.entries(&id).await.len(), 2);

    // This spares the wait for it to be taken for dead.
    let age =
        "UPDATE servers SET seen_at = seen_at - interval '8 s' WHERE seen_at < now() - interval '1.4 s'";
    database.execute(age).await;
    until_put_back(&mut opponent).await;
    assert_eq!(late.connect(&other, &id).await.latest().seq, 1);
}

#[tokio::test]
#[ignore = "needs PostgreSQL: run .ci/server"]
async fn a_failed_call_costs_no_foul_to_a_player_who_hangs_up_at_once() {
    let database = Database::postgres().await;
    let [failing, other] = [(); 2].map(|()| Server::start(&database.location, &LONG_GRACE));
    let [mut refused, mut opponent] = Pair::on_terms([&failing, &other], timed(100)).await.players;
    opponent.watch_timers(|timers| timers.clock.is_some()).await;
    database.execute("ALTER TABLE entries ADD CONSTRAINT no_more CHECK (false) NOT VALID").await;
    assert_eq!(refused.play(Action::Extend).await, Err(Code::DatabaseDown));
    drop(refused);
    until_put_back(&mut opponent).await;
}

#[tokio::test]
#[ignore = "needs PostgreSQL: run .ci/server"]
async fn a_server_that_stops_gives_its_players_time_to_move() {
    let database = Database::postgres().await;
    let [mut stopping, other] = [(); 2].map(|()| Server::start(&database.location, &LONG_GRACE));
    let mut pair = Pair::on_terms([&stopping, &other], timed(30)).await;
    pair.players[1].watch_timers(|timers| timers.clock.is_some()).await;
    assert!(stopping.terminate().await.success());
    carries_on(&other, &mut pair).await;
}

on_both!(a_frozen_server_costs_no_foul, LONG_GRACE, async |servers, _| {
    let mut pair = Pair::on_terms(servers, timed(4)).await;
    pair.players[0].watch_timers(|timers| timers.clock.is_some()).await;
    servers[0].signal("STOP");
    sleep(Duration::from_secs(6)).await;
    servers[0].signal("CONT");
    carries_on(servers[0], &mut pair).await;
});

async fn carries_on(server: &Server, pair: &mut Pair) {
    // One hello that gets in says nothing of the next: a probe that began in the outage may yet fail.
    eventually("a player got in", async || {
        let client = Client::connect(server, &pair.id, Some(&pair.tokens[0])).await;
        client.map(|client| pair.players[0] = client).is_ok()
    })
    .await;
    until_put_back(&mut pair.players[0]).await;
    assert_eq!(pair.players[0].latest().seq, 1);
}

#[tokio::test]
async fn a_paired_match_that_nobody_comes_to_ends_unrated() {
    let database = Database::sqlite();
    let server = Server::start(&database.location, &["--paired-clock=1,0,0", "--outage-grace=0.1"]);
    let (id, players) = Player::strangers([&server, &server]).await;
    let mut spectator = Client::connect(&server, &id, None).await.unwrap();
    spectator.send(&ClientMessage::Timers).await;
    while spectator.latest().state().outcome().is_none() {
        if let Some(ServerMessage::Timers(_)) = spectator.next().await {
            database.execute("UPDATE turns SET began = -2000").await;
        }
    }
    assert_eq!(spectator.latest().ratings, []);
    for player in players {
        let profile = player.profile(&server).await;
        assert_eq!((profile.ratings, profile.paired), (vec![], None));
    }
}

#[test]
fn a_race_and_a_clock_are_given_as_in_a_file_and_a_misspelt_key_is_refused() {
    let terms = |key: &str, value| {
        let request = json!({"kind": "carom", "name": "A", key: value}).to_string();
        protocol::read::<NewMatch>(request.as_bytes()).map(|request| json!(request)[key].take())
    };
    let clock =
        |seconds, warning, extension| json!({"seconds": seconds, "warning": warning, "extension": extension});
    let in_full = json!({"to": 3, "breaks": "winner", "handicap": [0, 1]});
    for (key, given, meant) in [
        ("race", json!(3), json!({"to": 3})),
        ("race", in_full.clone(), in_full),
        ("shot_clock", json!(true), clock(35, 10, 25)),
        ("shot_clock", json!(false), Value::Null),
        ("shot_clock", json!(8), clock(8, 4, 25)),
        ("shot_clock", json!({"seconds": 8, "extension": 0}), clock(8, 4, 0)),
    ] {
        assert_eq!(terms(key, given), Ok(meant));
    }
    for (key, given) in [
        ("race", json!({"to": 3, "break": "winner"})),
        ("race", json!("three")),
        ("shot_clock", json!({"second": 8})),
        ("shot_clock", json!(-1)),
    ] {
        assert!(terms(key, given).unwrap_err().message.contains(&format!("`{key}` is")));
    }
}

#[test]
fn timeouts_alone_end_every_kind_of_match_even_in_a_full_log() {
    for kind in Catalogue::standard().kinds() {
        for &seats in kind.player_counts().iter().filter(|&&seats| (2..=4).contains(&seats)) {
            let terms = json!({"kind": kind.name(), "name": "A", "seats": seats, "race": {"to": 2}, "shot_clock": {}});
            let (info, mut latest) = referee::open(serde_json::from_value(terms).unwrap(), 7).unwrap();
            for _ in 1..seats {
                latest = referee::seat(&info, &latest, "B".parse().unwrap()).unwrap();
            }
            let full = LogEntry { seq: LOG_ENTRIES - 1, ..latest.clone() };
            assert!(referee::time_out(&info, &full, full.seq).unwrap().state().outcome().is_some());
            while latest.turn(&info).is_some() {
                assert!(latest.seq < 500, "{} for {seats} never ends", kind.name());
                latest = referee::time_out(&info, &latest, latest.seq).unwrap();
            }
        }
    }
}
