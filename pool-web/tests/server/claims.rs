//! A match that has been abandoned for the stated time can be claimed, and no other.

use pool_games::Action;
use pool_web::protocol::{
    ClientMessage, Code, Created, Joined, MatchAction, MatchId, Secret, Timers, VERSION,
};
use serde_json::{Value, json};

use crate::support::{Client, Database, Pair, Player, Server, on_both};

fn claim(seat: u8) -> ClientMessage {
    ClientMessage::Claim { id: Client::new_id(), seat }
}

fn wait_for(timers: &Timers, seat: u8) -> Option<f64> {
    timers.claims.iter().find(|absence| absence.seat == seat).map(|absence| absence.wait)
}

/// Lets so many seconds go by for those who are away.
async fn pass(database: &Database, seconds: u32) {
    database.execute(&format!("UPDATE seats SET away_since = away_since - {seconds}000")).await;
}

/// A count would not do, since a server can for a moment take another's player to be away.
async fn until_only_seat_1_is_away(database: &Database) {
    database.until("SELECT count(*) FROM seats WHERE (away_since IS NOT NULL) = (seat = 1)", 2).await;
}

on_both!(
    an_absence_counts_from_the_last_leaving_and_a_claim_is_a_rated_loss,
    [],
    async |servers, database| {
        let (id, [stayer, leaver]) = Player::strangers(servers).await;
        let mut here = stayer.connect(servers[0], &id).await;
        for _ in 0..2 {
            let there = leaver.connect(servers[1], &id).await;
            database.until("SELECT count(away_since) FROM seats", 0).await;
            here.watch_timers(|timers| timers.claims.is_empty()).await;
            assert_eq!(here.ask(&claim(1)).await, Err(Code::TooSoon));
            drop(there);
            until_only_seat_1_is_away(database).await;
            // The first answer may be from the absence before.
            let timers = here.until_timers(|timers| wait_for(timers, 1) >= Some(60.0)).await;
            assert!(wait_for(&timers, 1) <= Some(120.0), "{timers:?}");
            pass(database, 65).await;
            assert_eq!(here.ask(&claim(1)).await, Err(Code::TooSoon));
        }

        pass(database, 55).await;
        // The claimant's own reload changes nothing.
        here = stayer.connect(servers[1], &id).await;
        // The first answer may be from before the test moved the time.
        here.watch_timers(|timers| wait_for(timers, 1) == Some(0.0)).await;
        for seat in [0, 2, 255] {
            assert_eq!(here.ask(&claim(seat)).await, Err(Code::Illegal));
        }
        let mut spectator = Client::connect(servers[0], &id, None).await.unwrap();
        assert_eq!(spectator.ask(&claim(1)).await, Err(Code::NoSeat));
        let request = claim(1);
        let seq = here.ask(&request).await.unwrap();
        assert_eq!(here.ask(&request).await, Ok(seq));
        let last = here.latest();
        assert_eq!(
            (last.seat, last.claimed_by, &last.action),
            (1, Some(0), &MatchAction::Act(Action::Resign))
        );
        assert!(last.has_won(here.info(), 0) && last.ratings[1].after < 1500);
    }
);

on_both!(
    without_a_clock_only_a_friend_who_keeps_the_other_waiting_can_be_claimed_against,
    [],
    async |servers, database| {
        let Pair { players: [mut host, guest], .. } = Pair::across(servers, "carom", 7).await;
        database.until("SELECT count(away_since) FROM seats", 0).await;
        drop(guest);
        until_only_seat_1_is_away(database).await;
        pass(database, 100_000).await;
        assert_eq!(host.ask(&claim(1)).await, Err(Code::TooSoon));

        host.play(pool_sim::Strike::new(0.0, 0.05)).await.unwrap();
        assert!(wait_for(&host.watch_timers(|timers| timers.seq == 2).await, 1).unwrap() > 86_000.0);
        assert_eq!(host.ask(&claim(1)).await, Err(Code::TooSoon));
        database.execute("UPDATE turns SET began = began - 86500000").await;
        assert_eq!(host.ask(&claim(1)).await, Ok(3));
    }
);

/// Fills a public match of three, and connects nobody. Gives the tokens by seat.
async fn three_seated(servers: [&Server; 2], mut terms: Value) -> (MatchId, [Secret; 3]) {
    (terms["seats"], terms["public"]) = (json!(3), json!(true));
    let (Created { id, token, invitation }, second) = Pair::seat(servers, terms).await;
    let join = json!({"invitation": invitation, "name": "Cy", "version": VERSION});
    let third: Joined = servers[0].post(&format!("/api/matches/{id}/seats"), join).await.json();
    (id, [token, second.token, third.token])
}

/// Waits until just these seats are counted as away, and then lets their time go by.
async fn outwait(client: &mut Client, database: &Database, seats: &[u8]) {
    let counted =
        |timers: &Timers| timers.claims.iter().map(|absence| absence.seat).eq(seats.iter().copied());
    client.watch_timers(counted).await;
    let query = "SELECT count(away_since) FROM seats WHERE is_out = 0";
    database.until(query, seats.len() as i64).await;
    pass(database, 120).await;
}

on_both!(of_three_sides_the_two_that_are_left_play_on_against_the_clock, [], async |servers, database| {
    for kind in ["three-ball", "cutthroat"] {
        database.execute("DELETE FROM matches").await;
        let (id, tokens) = three_seated(servers, json!({"kind": kind, "shot_clock": 600})).await;
        let connect =
            async |seat: usize| Client::connect(servers[seat % 2], &id, Some(&tokens[seat])).await.unwrap();
        let (mut second, mut third) = (connect(1).await, connect(2).await);
        outwait(&mut third, database, &[0]).await;
        let claims = [claim(0), claim(0)];
        let mut answers = <[_; 2]>::from(tokio::join!(second.ask(&claims[0]), third.ask(&claims[1])));
        answers.sort();
        assert_eq!(answers, [Ok(3), Err(Code::GameOver)]);

        // The clock was waiting for seat 0. Now nobody is, and there is nothing more to claim.
        let timers = third.watch_timers(|timers| timers.seq == 3).await;
        assert_eq!((timers.clock.map(|clock| clock.seat), timers.claims), (Some(1), vec![]), "{kind}");

        let mut first = connect(0).await;
        drop(second);
        outwait(&mut third, database, &[1]).await;
        assert_eq!(first.ask(&claim(1)).await, Err(Code::GameOver));
        assert_eq!(third.ask(&claim(1)).await, Ok(4));
        assert!(third.latest().has_won(third.info(), 2));

        // In a rematch, the seat that was out counts again.
        let mut second = connect(1).await;
        for client in [&mut first, &mut second, &mut third] {
            client.rematch().await.unwrap();
        }
        drop(first);
        outwait(&mut third, database, &[0]).await;
        assert_eq!(third.ask(&claim(0)).await, Ok(8));
    }
});

on_both!(a_first_clock_does_not_wait_for_a_seat_that_has_resigned, [], async |servers, database| {
    let (id, tokens) = three_seated(servers, json!({"kind": "cutthroat", "shot_clock": 600})).await;
    let connect =
        async |seat: usize| Client::connect(servers[seat % 2], &id, Some(&tokens[seat])).await.unwrap();
    let mut first = connect(0).await;
    assert_eq!(connect(2).await.resign().await, Ok(3));
    assert_eq!(first.watch_timers(|timers| timers.seq == 3).await.clock, None);
    database.until("SELECT count(away_since) FROM seats", 2).await;
    let _second = connect(1).await;
    first.until_timers(|timers| timers.clock.is_some()).await;
});

on_both!(a_claim_ends_a_race_of_three_for_whoever_leads, [], async |servers, database| {
    let terms = json!({"kind": "cutthroat", "race": {"to": 3, "handicap": [2, 0, 1]}});
    let (id, tokens) = three_seated(servers, terms).await;
    let mut second = Client::connect(servers[1], &id, Some(&tokens[1])).await.unwrap();
    let _third = Client::connect(servers[0], &id, Some(&tokens[2])).await.unwrap();
    outwait(&mut second, database, &[0]).await;
    assert_eq!(second.ask(&claim(0)).await, Ok(3));
    assert!(second.latest().has_won(second.info(), 2));
});

#[tokio::test]
async fn an_outage_is_no_absence() {
    let database = Database::sqlite();
    let mut server = Server::start(&database.location, &[]);
    let (id, tokens) = three_seated([&server, &server], json!({"kind": "three-ball"})).await;
    let _connected = Client::connect(&server, &id, Some(&tokens[1])).await.unwrap();
    database.until("SELECT count(away_since) FROM seats", 2).await;
    server.kill();
    // Seat 1 was there and seat 2 was nearly out of time, when the server went down for a week.
    pass(&database, 50).await;
    database.execute("UPDATE service SET beat_at = beat_at - 604800000").await;

    let server = Server::start(&database.location, &[]);
    let mut host = Client::connect(&server, &id, Some(&tokens[0])).await.unwrap();
    let timers = host.watch_timers(|_| true).await;
    for seat in [1, 2] {
        assert!(wait_for(&timers, seat).unwrap() > 70.0, "{timers:?}");
        assert_eq!(host.ask(&claim(seat)).await, Err(Code::TooSoon));
    }
    assert!(database.number("SELECT moment FROM clock").await < 600_000);
}
