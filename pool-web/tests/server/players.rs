//! A player's secret carries their seats to any device, and can be replaced or deleted.

use pool_web::protocol::{Code, Created, Identity, Joined, MatchId, OwnMatches, Profile, SeatsHeld, Secret};
use serde_json::json;

use crate::support::{Client, Database, Pair, Player, Server, on_both};

on_both!(a_secret_opens_its_seats_until_it_is_replaced, [], async |servers, database| {
    let (ann, bo) = (Player::new(servers[0], "Ann").await, Player::new(servers[0], "Bo").await);
    let Created { id, token, invitation } =
        ann.post(servers[0], "/api/matches", json!({"kind": "carom", "name": "Ann"})).await.json();
    let seats = format!("/api/matches/{id}/seats");
    let join = json!({"invitation": invitation, "name": "Bo", "key": Secret::from(1)});
    assert_eq!(ann.post(servers[1], &seats, join.clone()).await.refusal(), (409, Code::AlreadySeated));
    assert_eq!(bo.connect(servers[1], &id).await.seat, None);
    let joined: Joined = bo.post(servers[1], &seats, join.clone()).await.json();
    assert_eq!(bo.post(servers[0], &seats, join).await.json::<Joined>(), joined);
    assert_eq!(bo.connect(servers[0], &id).await.seat, Some(1));

    let mut old_device = ann.connect(servers[1], &id).await;
    let replace =
        async |key: u128| ann.post(servers[0], "/api/player/secret", json!({"key": Secret::from(key)})).await;
    let renewed = Player(replace(7).await.json::<Identity>().player);
    assert_eq!(replace(7).await.json::<Identity>().player, renewed.0);
    assert_eq!(replace(8).await.refusal(), (403, Code::BadPlayer));
    assert_eq!(old_device.resign().await, Err(Code::BadPlayer));
    assert_eq!(Client::greet(servers[0], &id, None, Some(&ann.0)).await.err(), Some(Code::BadPlayer));
    assert_eq!(Client::connect(servers[0], &id, Some(&token)).await.unwrap().seat, Some(0));
    assert_eq!(renewed.connect(servers[1], &id).await.resign().await, Ok(2));

    let told = [
        renewed.post(servers[0], "/api/player/matches", json!({})).await.body,
        servers[0].get(&format!("/api/matches/{id}/log/0")).await.body,
        servers[0].log(),
        servers[1].log(),
    ];
    for secret in [&ann.0, &bo.0, &renewed.0, &token, &invitation].map(Secret::as_str) {
        assert!(told.iter().all(|text| !text.contains(secret)));
        let kept = format!("SELECT count(*) FROM players WHERE id || secret_hash || name LIKE '%{secret}%'");
        assert_eq!(database.number(&kept).await, 0);
    }
});

on_both!(a_player_takes_over_seats_by_token_and_lists_them_in_pages, [], async |servers, _| {
    let (ann, bo) = (Player::new(servers[0], "Ann").await, Player::new(servers[0], "Bo").await);
    let (mut ids, mut seats) = (Vec::new(), Vec::new());
    for _ in 0..21 {
        let (Created { id, .. }, Joined { token, .. }) = Pair::seat(servers, json!({"kind": "carom"})).await;
        seats.push(json!({"id": id, "token": token}));
        ids.push(id);
    }
    seats.push(json!({"id": ids[0], "token": Secret::from(1)}));
    seats.push(json!({"id": MatchId::from(1), "token": Secret::from(1)}));
    for (player, held) in [(&ann, &ids[..]), (&ann, &ids), (&bo, &[])] {
        let reply = player.post(servers[1], "/api/player/seats", json!({"seats": seats})).await;
        assert_eq!(reply.json::<SeatsHeld>().held, held);
    }
    assert_eq!(ann.connect(servers[0], &ids[3]).await.seat, Some(1));

    let page = async |after| {
        ann.post(servers[0], "/api/player/matches", json!({"after": after})).await.json::<OwnMatches>()
    };
    let first = page(None).await;
    let second = page(first.next.clone()).await;
    assert_eq!((first.matches.len(), &second.next), (20, &None));
    let listed = first.matches.into_iter().chain(second.matches).rev();
    assert_eq!(
        Vec::from_iter(listed.map(|own| (own.summary.id, own.seat))),
        Vec::from_iter(ids.into_iter().map(|id| (id, 1)))
    );
});

on_both!(a_deleted_record_leaves_nothing_but_the_logs, [], async |servers, database| {
    let (id, [ann, bo]) = Player::strangers(servers).await;
    let delete = async || ann.post(servers[0], "/api/player/delete", json!({})).await;
    assert_eq!(delete().await.refusal(), (409, Code::Illegal));
    let mut client = ann.connect(servers[0], &id).await;
    database.until("SELECT count(away_since) FROM seats", 1).await;
    client.resign().await.unwrap();
    assert_eq!(delete().await.status, 200);
    assert_eq!(delete().await.refusal(), (403, Code::BadPlayer));
    for left in ["count(*) FROM players", "count(*) FROM ratings", "count(player) FROM seats"] {
        assert_eq!(database.number(&format!("SELECT {left}")).await, 1);
    }
    assert_eq!(bo.profile(servers[1]).await.ratings[0].wins, 1);
    assert_eq!(bo.connect(servers[1], &id).await.latest().seq, 2);
});

on_both!(a_name_stays_text, [], async |servers, _| {
    let player = Player::new(servers[0], "Ann").await;
    let name = "<b>'); DROP TABLE players; $1 丁";
    let renamed: Profile = player.post(servers[0], "/api/player", json!({"name": name})).await.json();
    assert_eq!((renamed.name.as_str(), &renamed), (name, &player.profile(servers[1]).await));
});

// As an outage, it would let anyone start every shot clock again.
on_both!(a_player_deleted_while_taking_seats_is_no_outage, [], async |servers, database| {
    let player = Player::new(servers[0], "Ann").await;
    let (Created { id, token, .. }, joined) = Pair::seat(servers, json!({"kind": "carom"})).await;
    let trigger =
        "CREATE TRIGGER gone AFTER UPDATE OF player ON seats FOR EACH ROW WHEN (new.player IS NOT NULL)";
    let sql = match database.is_postgres() {
        true => format!(
            "CREATE FUNCTION go() RETURNS trigger LANGUAGE plpgsql AS 'BEGIN DELETE FROM players; RETURN NULL; END';
             {trigger} EXECUTE FUNCTION go()"
        ),
        false => format!("{trigger} BEGIN DELETE FROM players; END"),
    };
    database.execute(&sql).await;
    let seats = json!({"seats": [{"id": id, "token": token}, {"id": id, "token": joined.token}]});
    assert_eq!(player.post(servers[0], "/api/player/seats", seats).await.json::<SeatsHeld>().held, [id]);
});

#[tokio::test]
async fn every_new_route_has_limits_and_says_why_it_refuses() {
    let database = Database::sqlite();
    let server = Server::start(&database.location, &["--players-per-minute=2"]);
    let (ann, nobody) = (Player::new(&server, "Ann").await, Player(Secret::from(1)));
    let seats = vec![json!({"id": MatchId::from(1), "token": Secret::from(1)}); 41];
    for (path, body, code, hint) in [
        ("/api/player", json!({"name": "a\nb"}), Code::Malformed, "one line"),
        ("/api/player/matches", json!({"after": "7"}), Code::Malformed, "`next`"),
        ("/api/player/seats", json!({"seats": seats}), Code::TooLarge, "at most 40"),
        ("/api/player/secret", json!({}), Code::Malformed, "`key`"),
        ("/api/pairing", json!({"kind": "classic"}), Code::BadSetup, "nine-ball"),
        ("/api/pairing", json!({"kind": "carom", "race": 10}), Code::BadSetup, "1 to 9"),
        ("/api/matches", json!({"kind": "carom", "name": "A", "race": {"to": 0}}), Code::BadSetup, "race"),
        (
            "/api/matches",
            json!({"kind": "carom", "name": "A", "shot_clock": {"seconds": 0}}),
            Code::BadSetup,
            "`shot_clock.seconds`: it must be from 1 to 3600",
        ),
    ] {
        let reply = ann.post(&server, path, body).await;
        assert!(reply.refusal().1 == code && reply.body.contains(hint), "{path}: {}", reply.body);
    }
    let routes = [
        ("/api/player", json!({})),
        ("/api/player/matches", json!({})),
        ("/api/player/seats", json!({"seats": []})),
        ("/api/player/secret", json!({"key": Secret::from(1)})),
        ("/api/player/delete", json!({})),
        ("/api/pairing", json!({"kind": "carom"})),
        ("/api/pairing/leave", json!({})),
        ("/api/matches", json!({"kind": "carom", "name": "A"})),
    ];
    for (path, body) in &routes {
        assert_eq!(
            nobody.post(&server, path, body.clone()).await.refusal(),
            (403, Code::BadPlayer),
            "{path}"
        );
    }
    let create = async |name| server.post("/api/players", json!({"name": name})).await.refusal();
    assert_eq!([create(" ").await, create("Bo").await], [(400, Code::Malformed), (429, Code::TooFast)]);

    let paths = routes.iter().map(|(path, _)| *path).chain(["/api/players", "/api/lobby"]);
    let other = Database::sqlite();
    let strict = Server::start(&other.location, &["--requests-per-minute=1"]);
    strict.post("/api/lobby", json!({"list": "open"})).await;
    for path in paths {
        assert_eq!(
            server.post(path, json!({"name": "x".repeat(5000)})).await.refusal(),
            (413, Code::TooLarge)
        );
        assert_eq!(strict.post(path, json!({})).await.refusal(), (429, Code::TooFast));
    }
}
