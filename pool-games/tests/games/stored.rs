//! The stored forms: version 1's JSON, and binary formats.

use std::fmt::Debug;

use pool_games::{
    Action, Catalogue, Game, History, Level, Noise, Player, Random, Setup, Situation, SpotPlaces,
};
use pool_sim::Strike;
use serde::Serialize;
use serde::de::DeserializeOwned;

use crate::game;
use crate::positions::{restarted, seen};
use crate::random_play::{any_setup, offered_action};

/// Written by the first release. Never edit it.
const VERSION_1: &str = include_str!("histories-1.jsonl");

fn check_binary<T: Serialize + DeserializeOwned + PartialEq + Debug>(value: &T) {
    assert_eq!(bincode::deserialize::<T>(&bincode::serialize(value).unwrap()).unwrap(), *value);
    assert_eq!(postcard::from_bytes::<T>(&postcard::to_allocvec(value).unwrap()).unwrap(), *value);
    assert_eq!(through_named_binary::<T>(value).each_ref(), [value; 2]);
}

/// Written as CBOR and as MessagePack, and read back.
fn through_named_binary<T: DeserializeOwned>(value: &impl Serialize) -> [T; 2] {
    let mut cbor = Vec::new();
    ciborium::into_writer(value, &mut cbor).unwrap();
    let packed = rmp_serde::to_vec_named(value).unwrap();
    [ciborium::from_reader(&cbor[..]).unwrap(), rmp_serde::from_slice(&packed).unwrap()]
}

/// The first release gave every format the same fields and values as JSON.
#[test]
fn histories_of_version_1_open_from_cbor_and_message_pack() {
    let mut options = 0;
    for line in VERSION_1.lines() {
        let history: History = serde_json::from_str(line).unwrap();
        let as_written: serde_json::Value = serde_json::from_str(line).unwrap();
        assert_eq!(through_named_binary::<History>(&as_written).each_ref(), [&history; 2]);
        options += history.setup.options.len();
    }
    assert!(options > 0);
}

#[test]
fn histories_of_version_1_open_and_are_written_as_they_were() {
    let catalogue = Catalogue::standard();
    let mut prompts = Vec::new();
    for line in VERSION_1.lines() {
        let history: History = serde_json::from_str(line).unwrap();
        check_binary(&history);
        let game = catalogue.restore(history).unwrap();
        assert_eq!(serde_json::to_string(&game.history()).unwrap(), line);
        assert_eq!(seen(&restarted(&catalogue, &game)), seen(&game));
        let situation = game.situation();
        prompts.push(format!("{}|{}", situation.on, situation.sides[0].detail));
    }
    let expected = [
        "a red, or a free ball|35 left on the table",
        "the lag|",
        "solids|stripes",
        "any ball|",
        "any ball|run 1",
        "any ball|",
    ];
    assert_eq!(prompts, expected);
}

/// The file is never edited.
#[test]
fn a_game_that_the_second_release_stored_in_mid_shot_goes_on() {
    let snapshot = serde_json::from_str(include_str!("snapshot-2.json")).unwrap();
    let mut game = Catalogue::standard().resume(snapshot).unwrap();
    assert!(game.is_moving() && game.time() == 0.4);
    game.finish();
    let [entry] = game.entries() else { panic!("one stroke was under way") };
    assert!(matches!(entry.action, Action::Strike(shot) if shot.strike.speed() == 1.65049349369341));
}

#[test]
fn actions_states_and_histories_go_through_bincode_and_postcard() {
    let random = &mut Random::new(5, 0);
    for kind in Catalogue::standard().kinds() {
        let mut game = Game::new(any_setup(kind, random)).unwrap();
        while game.action_count() < 12 && game.outcome().is_none() {
            let action = offered_action(&game, random);
            check_binary(&action);
            game.apply(game.turn(), action).unwrap();
            check_binary(game.state());
            check_binary(&game.setup_here());
            check_binary(&game.situation());
        }
        check_binary(&game.history());
    }
}

#[test]
fn a_setup_with_every_part_given_goes_through_them_too() {
    let mut player = Player::computer(Level::Easy);
    player.noise = Some(Noise::TOURNAMENT);
    let mut setup: Setup = serde_json::from_str(
        r#"{"kind": "k", "options": {"a": true, "b": 2, "c": "w"}, "cloth": [1, 2, 3], "colours": {"red": {"lives": 2}},
        "balls": [{"colour_name": "red", "colour": [1, 2, 3], "position": [1, 2], "velocity": [1, 2, 3], "spin": [4, 5, 6],
            "mass": 1, "radius": 2, "number": 3, "worth": {"points": 4}, "strategy": ["s", [1]], "out": "off_table",
            "home": [3, 4], "pocketings": 5}],
        "position": {"turn": 1, "scores": [2], "fouls": [3], "in_hand": {"within": "anywhere"}, "is_break": true,
            "lag_gap": 0.5, "choices": [{"id": "a"}], "must_choose": true, "outcome": "lost", "clock": 4, "actions": 5,
            "notes": {"a": true, "b": 2, "c": ["x"], "d": [1]}, "put_back": {"balls": [null, [1, 2]], "turn": 1}}}"#,
    )
    .unwrap();
    setup = setup.with_players([player]).with_spots(SpotPlaces::new([1.0, 2.0], [3.0, 4.0]));
    check_binary(&setup);
    assert_eq!(serde_json::from_str::<Setup>(&serde_json::to_string(&setup).unwrap()).unwrap(), setup);
}

#[test]
fn a_situation_and_a_preview_can_be_sent_as_json() {
    let game = game("nine-ball");
    let json = serde_json::to_value(game.situation()).unwrap();
    assert_eq!((&json["on"], &json["call"]), (&"the 1".into(), &"nothing".into()));
    assert_eq!(serde_json::from_value::<Situation>(json).unwrap(), game.situation());

    let json = serde_json::to_value(game.preview(Strike::new(1.5, 0.1)).unwrap()).unwrap();
    assert_eq!((&json["ruling"]["foul"], &json["state"]["turn"]), (&"no_contact".into(), &1.into()));
    assert_eq!(json["record"]["left"].as_array().unwrap().len(), 10);
    assert!(json["record"]["events"][0]["kind"]["strike"].is_object());
}
