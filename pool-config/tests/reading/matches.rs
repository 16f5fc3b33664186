//! Races and shot clocks in scenes.

use pool_config::{RunOptions, Save};
use pool_games::ShotClock;
use serde_json::json;

use crate::{game, read, refusal, result, warnings};

#[test]
fn a_race_reports_its_racks_and_the_winner_of_the_match() {
    let terms = json!({"kind": "nine-ball", "race": 3, "breaks": "winner", "handicap": [0, 1]});
    let concede = |player: usize| json!({"concede": true, "player": player});
    let scene = read(json!({"game": terms, "shots": [concede(1), concede(0)]}));
    assert_eq!(scene.run(&RunOptions::default()).unwrap().warnings().len(), 0);
    let report = &result(&scene)["game"];
    assert_eq!((&report["racks"], &report["status"]), (&json!([1, 2]), &json!("playing")));

    let report = &result(&read(json!({"game": terms, "shots": [concede(0), concede(0)]})))["game"];
    assert_eq!(
        (&report["racks"], &report["status"], &report["winner"]),
        (&json!([0, 3]), &json!("won"), &json!(1))
    );
    assert!(result(&read(json!({"game": "nine-ball"})))["game"].get("racks").is_none());
}

#[test]
fn the_rulings_of_a_match_play_it_again_and_its_position_and_save_go_on_from_there() {
    let terms = json!({"kind": "three-ball", "racks": 1, "race": 2, "shot_clock": 20});
    let shots = json!([{"extend": true, "aim": 0, "speed": 3}, {"timeout": true}, {"concede": true}]);
    let scene = read(json!({"game": terms, "shots": shots}));
    let report = result(&scene)["game"].clone();
    let rulings = report["rulings"].as_array().unwrap();
    let actions: Vec<_> = rulings.iter().map(|ruling| ruling["action"].as_str().unwrap()).collect();
    assert_eq!(
        (actions, &rulings[2]["foul"]),
        (vec!["extend", "strike", "timeout", "concede"], &json!("timeout"))
    );
    let again: Vec<_> = rulings.iter().map(|ruling| &ruling["shot"]).collect();
    assert_eq!(result(&read(json!({"game": terms, "shots": again})))["game"], report);

    let outcome = scene.run(&RunOptions::default()).unwrap();
    let played = game(outcome.play());
    let saved = read(Save::game(played).to_json().unwrap());
    assert_eq!(game(saved.play()).history(), played.history());
    let printed = read(saved.to_json().unwrap());
    assert_eq!((game(printed.play()).state(), warnings(&printed)), (played.state(), vec![]));
    assert_eq!(game(printed.play()).setup().shot_clock, Some(ShotClock::of(20)));
}

#[test]
fn a_shot_clock_is_a_flag_a_number_or_its_parts() {
    let clock = |given| {
        let scene = read(json!({"game": {"kind": "snooker", "shot_clock": given}}));
        game(scene.play()).setup().shot_clock.map(|clock| [clock.seconds, clock.warning, clock.extension])
    };
    assert_eq!([clock(json!(false)), clock(json!(0))], [None, None]);
    assert_eq!([clock(json!(true)), clock(json!(12))], [Some([35, 10, 25]), Some([12, 6, 25])]);
    assert_eq!(clock(json!({"seconds": 60, "extension": 0})), Some([60, 10, 0]));
}

#[test]
fn bad_terms_are_refused_at_their_key() {
    for (terms, field) in [
        (json!({"kind": "nine-ball", "race": 0}), "game.race"),
        (json!({"kind": "nine-ball", "race": 2.5}), "game.race"),
        (json!({"kind": "classic", "race": 2}), "game.race"),
        (json!({"kind": "nine-ball", "race": 2, "handicap": [2, 0]}), "game.handicap"),
        (json!({"kind": "nine-ball", "race": 2, "breaks": "loser"}), "game.breaks"),
        (json!({"kind": "nine-ball", "shot_clock": -5}), "game.shot_clock"),
        (json!({"kind": "nine-ball", "race": 2, "scoresheet": {"racks": [2, 0]}}), "game.scoresheet"),
    ] {
        assert_eq!(refusal(json!({"game": terms})).field(), Some(field), "{terms}");
    }
    let slip =
        warnings(&read(json!({"game": {"kind": "nine-ball", "race": 3, "scoresheet": {"rakcs": [1, 0]}}})));
    assert!(slip[0].contains("rakcs"), "{slip:?}");
    let given_back = warnings(&read(json!({"game": {"kind": "nine-ball", "race": 3, "racks": [1, 0]}})));
    assert!(matches!(&given_back[..], [only] if only.contains("scoresheet")), "{given_back:?}");
    let unused = warnings(&read(json!({"game": {"kind": "nine-ball", "handicap": [1, 0]}})));
    assert!(unused[0].contains("there is no \"race\""), "{unused:?}");
}

#[test]
fn a_scene_in_words_has_its_race_and_its_clock() {
    let terms =
        json!({"kind": "snooker", "race": 3, "breaks": "winner", "handicap": [0, 1], "shot_clock": true});
    let words = read(json!({"game": terms})).to_string();
    assert!(words.contains("race      to 3 frames; the winner breaks; it stands at 0-1\n"), "{words}");
    assert!(words.contains("clock     35 s a shot, a warning at 10, an extension of 25\n"), "{words}");
}

#[test]
fn a_scoresheet_is_read_as_leniently_as_the_rest() {
    let scene = read(json!({"game": {"kind": "nine-ball", "race": 3, "scoresheet": {"Timeouts": ["1", 0]}}}));
    assert_eq!(game(scene.play()).state().scoresheet().timeouts, [1, 0]);
}

#[test]
fn a_player_who_concedes_twice_is_not_told_that_the_game_is_over() {
    let concede = json!({"player": 2, "concede": true});
    let scene = read(json!({"game": "cutthroat", "shots": [concede, concede]}));
    let outcome = scene.run(&pool_config::RunOptions::default()).unwrap();
    assert!(outcome.warnings()[0].to_string().contains("already out"), "{:?}", outcome.warnings());
}

#[test]
fn a_game_named_with_digits_is_suggested_in_words() {
    for (given, meant) in [("8-ball", "eight-ball"), ("9ball", "nine-ball"), ("3 cushion", "three-cushion")] {
        let error = refusal(json!({"game": given})).to_string();
        assert!(error.contains(&format!("did you mean \"{meant}\"")), "{error}");
    }
}
