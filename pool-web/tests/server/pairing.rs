//! "Play anyone" pairs two waiting people once, and their result is rated once.

use std::collections::BTreeMap;

use futures_util::future::join_all;
use pool_web::protocol::{ClientMessage, LobbyPage, Pairing, Rating, RatingChange};
use serde_json::json;

use crate::support::{Client, Database, Player, Server, on_both};

fn is_waiting(answer: &Pairing) -> bool {
    matches!(answer, Pairing::Waiting { .. })
}

on_both!(
    nobody_is_paired_with_themselves_another_game_or_one_who_left,
    ["--computer-after=7"],
    async |servers, database| {
        let [ann, bo, cy, di] = join_all(["Ann", "Bo", "Cy", "Di"].map(|name| Player::new(servers[0], name)))
            .await
            .try_into()
            .ok()
            .unwrap();
        assert!(matches!(ann.seek(servers[0], "carom").await, Pairing::Waiting { computer_after: 7.0, .. }));
        assert!(is_waiting(&ann.seek(servers[1], "carom").await));
        let lobby: LobbyPage = servers[1].post("/api/lobby", json!({"list": "open"})).await.json();
        assert_eq!(lobby.seeking, BTreeMap::from([("carom".to_owned(), 1)]));
        assert!(is_waiting(&bo.seek(servers[1], "snooker").await));

        let leave = async |player: &Player| {
            player.post(servers[1], "/api/pairing/leave", json!({})).await.json::<Pairing>()
        };
        assert_eq!(leave(&ann).await, Pairing::Left);
        assert!(is_waiting(&cy.seek(servers[0], "carom").await));
        database.execute("UPDATE players SET sought_at = sought_at - 4000").await;
        let wish = json!({"kind": "carom", "race": 5});
        assert!(is_waiting(&di.post(servers[1], "/api/pairing", wish).await.json()));

        let wish = json!({"kind": "carom", "race": 3});
        let Pairing::Paired { id, seat } = ann.post(servers[0], "/api/pairing", wish).await.json() else {
            panic!()
        };
        let others_seat = Pairing::Paired { id: id.clone(), seat: 1 - seat };
        assert_eq!(
            [leave(&di).await, di.seek(servers[0], "snooker").await],
            [others_seat.clone(), others_seat]
        );
        let client = di.connect(servers[0], &id).await;
        let info = client.info();
        assert_eq!(client.latest().names[usize::from(client.seat.unwrap())].as_str(), "Di");
        assert_eq!(
            (info.race.as_ref().unwrap().to, info.shot_clock.unwrap().seconds, &info.ratings[..]),
            (3, 35, &[1500, 1500][..])
        );
    }
);

on_both!(
    a_crowd_that_asks_both_servers_at_once_is_paired_off_exactly,
    Server::UNDER_LOAD,
    async |servers, database| {
        let crowd = join_all((0..20).map(|_| Player::new(servers[0], "Sam"))).await;
        let wait = async |player: &Player, server| loop {
            if let Pairing::Paired { id, seat } = player.seek(server, "nine-ball").await {
                return (id, seat);
            }
            tokio::time::sleep(std::time::Duration::from_millis(300)).await;
        };
        let ask_both = async |player| tokio::join!(wait(player, servers[0]), wait(player, servers[1]));
        let mut seats = Vec::new();
        for (near, far) in join_all(crowd.iter().map(ask_both)).await {
            assert_eq!(near, far);
            seats.push(near);
        }
        seats.sort();
        assert!(seats.chunks(2).all(|pair| pair[0].0 == pair[1].0 && (pair[0].1, pair[1].1) == (0, 1)));
        assert_eq!(database.number("SELECT count(*) FROM matches").await, 10);
    }
);

// By Glickman's steps, between two players at 1500 ± 350: g = 0.66907, E = 0.5, v = 8.9355 and φ* = 2.01566. So
// φ' = 1.67121, or 290 points, and the rating moves by φ'² g / 2, or 162 points.
on_both!(a_result_is_rated_once_and_a_rematch_not_at_all, [], async |servers, database| {
    let (id, players) = Player::strangers(servers).await;
    let [winner, loser] = &players;
    let mut opponent = winner.connect(servers[0], &id).await;
    let (mut near, mut far) = (loser.connect(servers[0], &id).await, loser.connect(servers[1], &id).await);
    database.until("SELECT count(away_since) FROM seats", 0).await;
    let resign = ClientMessage::Resign { id: Client::new_id() };
    assert_eq!(tokio::join!(near.ask(&resign), far.ask(&resign)), (Ok(2), Ok(2)));
    assert_eq!(near.latest().ratings, [1662, 1338].map(|after| RatingChange { before: 1500, after }));

    near.rematch().await.unwrap();
    opponent.rematch().await.unwrap();
    opponent.resign().await.unwrap();
    assert_eq!(opponent.latest().ratings, []);
    for (player, rating, wins) in [(winner, 1662, 1), (loser, 1338, 0)] {
        let profile = player.profile(servers[1]).await;
        let expected = Rating { kind: "nine-ball".into(), rating, deviation: 290, matches: 1, wins };
        assert_eq!((profile.ratings, profile.paired), (vec![expected], None));
    }

    // After 100 idle weeks, √(290.3² + 100 (0.06 × 173.72)²) = 308.
    database.execute("UPDATE ratings SET rated_at = rated_at - 60480000000").await;
    assert_eq!(winner.profile(servers[0]).await.ratings[0].deviation, 308);
    let (second, [first, _]) = Player::pair(servers, players.clone()).await;
    let mut client = first.connect(servers[0], &second).await;
    database.until(&format!("SELECT count(away_since) FROM seats WHERE match_id = '{second}'"), 1).await;
    client.resign().await.unwrap();
    let before: Vec<_> = client.latest().ratings.iter().map(|change| change.before).collect();
    assert_eq!((&before, before.iter().max()), (&client.info().ratings, Some(&1662)));
    assert_eq!(loser.profile(servers[0]).await.ratings[0].matches, 2);
});

#[tokio::test]
async fn a_result_whose_rating_cannot_be_stored_is_not_stored_either() {
    let database = Database::sqlite();
    let server = Server::start(&database.location, &[]);
    let (id, [loser, _]) = Player::strangers([&server, &server]).await;
    let mut client = loser.connect(&server, &id).await;
    database.until("SELECT count(away_since) FROM seats", 1).await;
    let trigger = "CREATE TRIGGER full BEFORE INSERT ON ratings WHEN new.wins = 1 BEGIN SELECT RAISE(FAIL, 'full'); END";
    database.execute(trigger).await;
    assert!(client.resign().await.is_err());
    let profile = loser.profile(&server).await;
    assert_eq!((server.entries(&id).await.len(), profile.ratings, profile.paired), (2, vec![], Some(id)));
    database.execute("DROP TRIGGER full").await;
    assert_eq!(client.resign().await, Ok(2));
    assert_eq!(loser.profile(&server).await.ratings[0].rating, 1338);
}
