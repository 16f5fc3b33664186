//! Starting from the middle of a game, and writing a scene back out.

use pool_config::{ErrorKind, Registry, RunOptions, Scene, Warning};
use pool_games::Region;
use serde_json::{Value, json};

use crate::{game, read, refusal, result, warnings};

fn written(scene: &Scene) -> Value {
    serde_json::from_str(&scene.to_json().unwrap()).unwrap()
}

fn late_eight_ball(keys: Value) -> Value {
    let mut scene = json!({"game": keys, "balls": [
        {"position": [0.5, 0.5]},
        {"number": 3, "position": [1, 0.5]},
        {"number": 8, "position": [1.5, 0.5]},
        {"number": 12, "position": [2, 0.5]},
    ]});
    scene["game"]["kind"] = json!("eight-ball");
    scene
}

#[test]
fn a_game_starts_from_the_turn_hand_scores_and_groups_given() {
    let scene = read(late_eight_ball(
        json!({"turn": 1, "in_hand": true, "notes": {"groups": ["solids", "stripes"]}}),
    ));
    assert_eq!(warnings(&scene), [""; 0]);
    assert_eq!(game(scene.play()).state().in_hand(), Some(Region::Anywhere));
    let report = &result(&scene)["game"];
    assert_eq!((&report["turn"], &report["balls_on"]), (&json!(1), &json!([3])));
    let plainly = read(late_eight_ball(json!({"turn": 1, "in_hand": true, "groups": ["solids", "stripes"]})));
    assert_eq!((written(&plainly), warnings(&plainly)), (written(&scene), vec![]));

    let scene = read(json!({
        "game": {"kind": "straight-pool", "scores": [99, 4], "fouls": [0, 2], "in_hand": false},
        "balls": [{"position": [1.27, 0.6]}, {"position": [1.27, 0.3]}, {"position": [2, 1]}, {"position": [2, 0.8]}],
        "shots": [{"aim": 270, "speed": 1.5, "top": -0.3}],
    }));
    let report = &result(&scene)["game"];
    assert_eq!((&report["scores"], &report["winner"]), (&json!([100, 4]), &json!(0)));
}

#[test]
fn an_impossible_position_is_refused_at_its_key() {
    for (keys, field) in [
        (json!({"turn": 2}), "game.turn"),
        (json!({"turn": -1}), "game.turn"),
        (json!({"scores": [1, 2, 3]}), "game.scores"),
        (json!({"scores": [1, "x"]}), "game.scores[1]"),
        (json!({"in_hand": "kichen"}), "game.in_hand"),
        (json!({"notes": {"groups": ["solids", "solids"]}}), "game.notes.groups"),
        (json!({"groups": ["solids", "spots"]}), "game.groups"),
        (json!({"notes": {"grups": 1}}), "game.notes.grups"),
        (json!({"outcome": 7}), "game.outcome"),
    ] {
        let error = refusal(late_eight_ball(keys));
        assert_eq!((error.kind(), error.field()), (ErrorKind::Value, Some(field)), "{error}");
    }
}

#[test]
fn a_table_can_place_its_spots() {
    let outline = json!([[0, 0], [2.6, 0], [2.6, 1.1], [1.1, 1.1], [1.1, 2.6], [0, 2.6]]);
    let spots = json!({"head": [0.6, 0.55], "foot": [1.9, 0.55]});
    let scene = read(json!({"table": {"outline": outline, "spots": spots}, "game": "eight-ball"}));
    assert_eq!(warnings(&scene), [""; 0]);
    assert!(game(scene.play()).state().on_table().any(|(_, at)| at.distance([1.9, 0.55].into()) < 1e-3));
    assert_eq!(written(&scene)["table"]["spots"], spots);
    let on_the_floor = json!({"head": [0.6, 2], "foot": [2, 2]});
    let error = refusal(json!({"table": {"outline": outline, "spots": on_the_floor}, "game": "eight-ball"}));
    assert_eq!(error.field(), Some("table.spots"), "{error}");
}

#[test]
fn a_game_that_is_no_use_gets_a_warning() {
    let two = json!([{"position": [50, 50]}, {"position": [90, 50]}]);
    for (scene, field) in [
        (json!({"table": {"size": [600, 300]}, "balls": [{"position": [50, 50]}]}), "balls"),
        (json!({"table": {"size": [600, 300], "pockets": "none"}, "balls": two}), "table"),
    ] {
        assert_eq!(
            read(scene).warnings().iter().map(|warning| warning.field()).collect::<Vec<_>>(),
            [Some(field)]
        );
    }
    let lone = read(json!({"balls": [{"position": [1, 0.5]}]}));
    assert_eq!((lone.warnings().len(), lone.warnings_for_play().len()), (0, 1));
}

#[test]
fn a_results_balls_given_back_are_the_same_balls() {
    let pot = json!([{"aim": 270, "speed": 1.5, "top": -0.3}]);
    let [cue, dropping, far, further] = [[1.27, 0.6], [1.27, 0.3], [2.0, 1.0], [0.5, 1.0]];
    let numbered = json!([
        {"number": 9, "position": far},
        {"position": cue},
        {"number": 4, "position": dropping},
        {"number": 7, "position": further},
    ]);
    let coloured = json!([
        {"colour": "pink", "position": far, "mass": 0.2, "radius": 0.02},
        {"colour": "white", "position": cue},
        {"colour": "red", "position": dropping},
        {"colour": "black", "position": further},
    ]);
    for (kind, balls) in [
        (json!("nine-ball"), numbered),
        (json!("snooker"), coloured.clone()),
        (json!("classic"), coloured.clone()),
        (Value::Null, coloured),
    ] {
        let mut scene = json!({"table": "pool-9ft", "game": kind, "balls": balls, "shots": pot});
        let first = result(&read(&scene));
        assert_eq!(first["balls"][2]["state"], "pocketed", "{kind}");
        scene["balls"] = first["balls"].clone();
        scene["shots"] = Value::Null;
        let again = read(scene);
        assert_eq!((warnings(&again), again.cue_ball().unwrap().index()), (vec![], 1), "{kind}");
        assert_eq!(result(&again)["balls"], first["balls"], "{kind}");
    }
}

#[test]
fn a_scene_that_is_written_out_plays_with_the_same_bits() {
    let flying = r#"{"table": {"outline": [[0, 0], [2, 0], [2, 1], [1, 2], [0, 1]], "pockets": [{"x": 2, "y": 0}],
        "cushions": [{"corners": [[1, 1], [1.2, 1], [1, 1.2]]}, {"centre": [0.3, 0.3], "radius": 0.05}]},
        "balls": [{"colour": "blue", "position": [1.5, 0.5], "velocity": [1, -1], "mass": 0.3},
            {"colour": "white", "position": [0.5, 0.7, 0.1], "spin": [1, 2, 3], "radius": 0.02}],
        "shots": [{"wait": 0.5, "aim": 33.3, "speed": 2, "elevation": 7.7}]}"#;
    for text in [include_str!("../scenes/everything.json"), include_str!("../scenes/untidy.json"), flying] {
        let scene = read(text);
        let again = read(written(&scene));
        let is_old = |new: &Warning| scene.warnings().iter().any(|old| old.message() == new.message());
        assert!(again.warnings().iter().all(is_old) && again.warnings().len() < 2, "{:?}", again.warnings());
        assert_eq!((again.name(), again.cloth(), again.cue()), (scene.name(), scene.cloth(), scene.cue()));
        let ends = [scene, again].map(|scene| scene.run(&RunOptions::default()).unwrap().to_scene());
        assert_eq!(written(&ends[0]), written(&ends[1]));
        assert_eq!(written(&read(written(&ends[0]))), written(&ends[0]));
    }
}

#[test]
fn a_save_of_each_game_can_be_written_as_a_scene() {
    for file in std::fs::read_dir(concat!(env!("CARGO_MANIFEST_DIR"), "/tests/saves")).unwrap() {
        let save = Registry::default().read(&std::fs::read(file.unwrap().path()).unwrap()).unwrap();
        match save.to_json() {
            Ok(text) => {
                let [before, after] = [save, read(text)].map(|scene| game(scene.play()).clone());
                assert_eq!(before.setup_here().position, after.setup_here().position);
                assert!(before.state().on_table().eq(after.state().on_table()));
                assert_eq!(before.looks(), after.looks());
            }
            Err(error) => assert!(error.message().contains("Breakout"), "{error}"),
        }
    }
}

#[test]
fn an_exact_value_gives_way_to_an_edit() {
    let mut scene = written(&read(json!({"table": {"size": [600, 300]}, "game": "classic"})));
    assert!(scene["balls"][0]["exact"]["position"].is_array());
    scene["balls"][0]["position"] = json!([300, 150]);
    assert_eq!(result(&read(scene))["balls"][0]["position"], json!([300.0, 150.0, 10.0]));
}

#[test]
fn groups_match_in_any_letter_case() {
    let state =
        |groups| game(read(json!({"game": {"kind": "blackball", "groups": groups}})).play()).state().clone();
    assert_eq!(state(["Yellows", "REDS"]), state(["yellows", "reds"]));
    assert_ne!(state(["Yellows", "REDS"]), state(["reds", "yellows"]));
}

#[test]
fn a_ball_is_called_by_the_name_that_a_result_gives_it() {
    let call = |name| {
        read(json!({"game": "snooker", "shots": [{"speed": 1, "call": name}]})).actions().next().cloned()
    };
    assert_eq!(call("The pink"), call("pink"));
    assert_ne!(call("The pink"), call("the blue"));
}
