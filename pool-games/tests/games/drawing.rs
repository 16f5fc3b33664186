//! What a renderer asks of a game, and storing one in mid-shot.

use pool_games::{Action, Catalogue, Game, GameSnapshot, Marking, Shot};
use pool_sim::{BallId, Preset, Strike, Table, Vec2, Vec3};
use serde_json::{Value, json};

use crate::{ball, game, position};

fn resumed(game: &Game) -> Game {
    let json = serde_json::to_string(&game.snapshot()).unwrap();
    Catalogue::standard().resume(serde_json::from_str(&json).unwrap()).unwrap()
}

fn motions(game: &Game) -> Vec<[Vec3; 3]> {
    game.simulation().balls().map(|(_, ball)| [ball.position(), ball.velocity(), ball.spin()]).collect()
}

/// Compares a resumed game with the one that was stored, in every frame to the end of the shot.
fn assert_goes_on_alike(game: &Game) {
    let (mut original, mut copy) = (game.clone(), resumed(game));
    original.events().for_each(drop);
    loop {
        assert_eq!(motions(&original), motions(&copy));
        assert!(original.events().eq(copy.events()));
        assert_eq!((original.time(), original.is_moving()), (copy.time(), copy.is_moving()));
        if !original.is_moving() {
            return assert_eq!(original.history(), copy.history());
        }
        assert_eq!(original.step(0.3), copy.step(0.3));
    }
}

#[test]
fn every_game_goes_on_with_the_same_bits_from_any_instant() {
    for kind in Catalogue::standard().kinds() {
        let mut game = game(kind.name());
        for _ in 0..2 {
            assert_goes_on_alike(&game);
            while game.situation().must_choose {
                game.apply(game.turn(), Action::Choose(game.situation().choices[0].id.clone())).unwrap();
            }
            let from = game.nearest_place(Vec2::new(0.5, 0.7));
            let shot = from.into_iter().fold(Shot::new(Strike::new(0.02, 6.0)), Shot::played_from);
            game.begin(game.turn(), shot).unwrap();
            for dt in [0.0, 1e-4, 0.25, 1.0] {
                assert_goes_on_alike(&game);
                game.step(dt);
            }
            game.finish();
            game.forget_past();
        }
    }
}

#[test]
fn so_do_an_opening_strikes_that_overlap_and_their_replay() {
    let mut drifting = ball("red", 0.3, 0.3);
    drifting.velocity = Vec3::new(1.0, 0.0, 0.0);
    let mut game = position("classic", [ball("white", 1.0, 1.0), drifting]);
    game.step(0.2);
    assert_goes_on_alike(&game);
    game.begin(0, Strike::new(0.0, 0.3)).unwrap();
    assert!(game.simulation().ball(BallId::new(1)).unwrap().is_moving());
    assert_goes_on_alike(&game);
    game.step(0.5);
    assert_goes_on_alike(&game);
    game.finish();
    let mut replay = game.replay().unwrap();
    replay.step(0.1);
    assert_goes_on_alike(&replay);
}

#[test]
fn the_balls_are_resumed_as_they_lie_turned() {
    let mut game = game("nine-ball");
    game.track_orientation(true);
    game.begin(0, Strike::new(0.0, 6.0).with_tip(0.2, 0.1)).unwrap();
    game.step(0.5);
    let mut copy = resumed(&game);
    for _ in 0..2 {
        let [axes, wanted] = [&copy, &game].map(|game| game.orientation(game.cue_ball()).unwrap());
        assert!(axes.iter().zip(wanted).all(|(axis, wanted)| axis.distance(wanted) < 1e-9));
        assert_eq!(copy.step(100.0), game.step(100.0));
    }
}

#[test]
fn a_damaged_snapshot_is_refused() {
    let mut game = game("nine-ball");
    game.track_orientation(true);
    game.begin(0, Strike::new(0.0, 6.0)).unwrap();
    for (pointer, value) in [
        ("/shot/time", json!(-1.0)),
        ("/shot/strokes", json!([])),
        ("/shot/strokes/0/0", json!(9)),
        ("/orientations", json!([])),
        ("/orientations/3", json!([1, 1, 1, 1])),
    ] {
        let mut stored: Value = serde_json::to_value(game.snapshot()).unwrap();
        *stored.pointer_mut(pointer).unwrap() = value;
        let snapshot: GameSnapshot = serde_json::from_value(stored).unwrap();
        assert!(Catalogue::standard().resume(snapshot).is_err(), "{pointer}");
    }
}

#[test]
fn paths_begin_where_the_ball_in_hand_is_played_from() {
    let shot = Shot::new(Strike::new(0.0, 2.0)).played_from([0.3, 0.62]);
    let mut game = game("nine-ball");
    let (guide, forecast) = (game.guide(shot).unwrap(), game.forecast(shot).unwrap());
    assert_eq!(guide.approach.segments()[0].from.xy(), Vec2::new(0.3, 0.62));
    assert_eq!(guide.hit, Some(BallId::new(1)));
    game.apply(0, shot).unwrap();
    let (_, rest) = forecast.rests().iter().find(|(ball, _)| Some(*ball) == guide.hit).unwrap();
    assert_eq!(game.state().position(BallId::new(1)), Some(rest.position().xy()));
}

#[test]
fn a_marking_stops_at_the_edge_of_an_odd_table() {
    let table =
        Table::builder(Preset::Pool9ft).outline([[0.0, 0.0], [2.0, 0.0], [1.0, 2.0]]).build().unwrap();
    let string = Marking::Line { from: Vec2::new(0.5, 0.0), to: Vec2::new(0.5, 2.0) };
    assert_eq!(string.lines(&table), [[Vec2::new(0.5, 0.0), Vec2::new(0.5, 1.0)]]);
}
