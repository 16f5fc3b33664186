//! Saved games. The files in `tests/saves` are never written again: they stand for users' old saves.

use std::fs;

use pool_config::{ErrorKind, Registry, RunOptions, Save};
use pool_games::{Action, Breaks, Catalogue, Race};
use pool_sim::Strike;
use serde_json::{Value, json};

use crate::{game, read, refusal, result_with};

fn fixture(kind: &str) -> String {
    fs::read_to_string(format!("{}/tests/saves/{kind}.json", env!("CARGO_MANIFEST_DIR"))).unwrap()
}

fn edited(edit: impl FnOnce(&mut Value)) -> Value {
    let mut save: Value = serde_json::from_str(&fixture("nine-ball")).unwrap();
    save.as_object_mut().unwrap().remove("checksum").unwrap();
    edit(&mut save);
    save
}

#[test]
fn a_save_of_each_game_opens_to_its_last_position_and_plays_on() {
    let catalogue = Catalogue::standard();
    let kinds = catalogue.kinds().iter().map(|kind| (kind.name(), kind.name()));
    let others = [("race", "nine-ball"), ("stated", "eight-ball"), ("practice", "practice")];
    for (file, kind) in kinds.chain(others) {
        let text = fixture(file);
        let scene = read(&text);
        let mut game = game(scene.play()).clone();
        let stored: Value = serde_json::from_str(&text).unwrap();
        let last = stored["history"]["entries"].as_array().unwrap().last().unwrap();
        assert!(scene.is_save() && game.kind().name() == kind);
        assert_eq!(game.state(), &serde_json::from_value(last["state"].clone()).unwrap());
        let choice = game.state().choices().first().map(|choice| Action::Choose(choice.id.clone()));
        game.apply(game.turn(), choice.unwrap_or(Strike::new(1.0, 1.0).into())).unwrap();
    }
}

#[test]
fn a_saved_race_keeps_its_terms_its_clock_and_its_proposal() {
    let scene = read(fixture("race"));
    let game = game(scene.play());
    assert_eq!(game.setup().race, Some(Race::to(3).with_breaks(Breaks::Winner).with_handicap([0, 1])));
    assert_eq!((game.racks(), game.time_allowed()), (Some(&[0, 2][..]), Some(40.0 + 20.0)));
    assert_eq!(game.state().scoresheet().proposing_stalemate, Some(1));
}

#[test]
fn a_loaded_game_goes_on_with_the_same_bits() {
    let outcome = read(include_str!("../scenes/untidy.json")).run(&RunOptions::default()).unwrap();
    let mut original = game(outcome.play()).clone();
    let scene = read(Save::game(&original).with_name(Some("Friday")).to_json().unwrap());
    assert_eq!((scene.name(), scene.cloth()), (Some("Friday"), Some([0, 100, 0])));
    let mut loaded = game(scene.play()).clone();
    for game in [&mut original, &mut loaded] {
        game.apply(0, Strike::new(0.7, 3.0)).unwrap();
    }
    assert_eq!(loaded.history(), original.history());
}

#[test]
fn other_physics_does_not_change_the_position_that_opens() {
    let table = pool_sim::Table::builder(pool_sim::Preset::Pool9ft).rolling_friction(0.05).build().unwrap();
    let slower = read(edited(|save| save["history"]["setup"]["table"] = json!(table)));
    let usual = read(fixture("nine-ball"));
    assert_eq!(game(slower.play()).state(), game(usual.play()).state());

    let [slower, usual] = [slower, usual].map(|scene| result_with(&scene, RunOptions::default().replay()));
    assert!(slower["time"].as_f64() < usual["time"].as_f64());
    assert_eq!((&slower["balls"], &slower["game"]), (&usual["balls"], &usual["game"]));
}

#[test]
fn a_replay_has_the_events_of_the_game() {
    let scene = read(json!({"game": "nine-ball", "shots": [{"speed": 6}, {"aim": 40, "speed": 2}]}));
    let outcome = scene.run(&RunOptions::default()).unwrap();
    let replay =
        read(Save::game(game(outcome.play())).to_json().unwrap()).run(&RunOptions::default().replay());
    assert_eq!(replay.unwrap().to_json(), outcome.to_json());
}

#[test]
fn reformatting_is_no_damage() {
    let text = fixture("snooker");
    let pretty = serde_json::to_string_pretty(&serde_json::from_str::<Value>(&text).unwrap()).unwrap();
    let pretty = pretty.replace("\"version\": 1", "\"version\": 1.0");
    let bytes: Vec<_> = format!("\u{feff}{}", pretty.replace('\n', "\r\n"))
        .encode_utf16()
        .flat_map(u16::to_le_bytes)
        .collect();
    assert_eq!(
        game(Registry::default().read(&bytes).unwrap().play()).history(),
        game(read(text).play()).history()
    );
}

#[test]
fn a_flipped_bit_or_a_lost_end_never_opens_as_another_game() {
    let (registry, text) = (Registry::default(), fixture("classic").trim_end().as_bytes().to_vec());
    let original = game(registry.read(&text).unwrap().play()).history();
    for at in 0..text.len() {
        let mut flipped = text.clone();
        flipped[at] ^= 1;
        if let Ok(scene) = registry.read(&flipped) {
            assert_eq!(game(scene.play()).history(), original, "byte {at}");
        }
    }
    for end in (30..text.len()).step_by(17) {
        assert_eq!(registry.read(&text[..end]).unwrap_err().kind(), ErrorKind::Save);
    }
}

#[test]
fn damage_and_later_versions_are_named() {
    for (save, field, words) in [
        (edited(|save| save["version"] = json!(2)), "version", "a later release"),
        (edited(|save| save["checksum"] = json!("0")), "checksum", "has changed"),
        (
            edited(|save| save["history"]["entries"][1]["player"] = json!("x")),
            "history.entries[1].player",
            "damaged",
        ),
        (edited(|save| save["history"]["entries"][1]["player"] = json!(9)), "history.entries[1]", "damaged"),
    ] {
        let error = refusal(save);
        assert_eq!((error.kind(), error.field()), (ErrorKind::Save, Some(field)), "{error}");
        assert!(error.to_string().contains(words), "{error}");
    }
}

#[test]
fn a_name_cannot_pass_for_the_checksum() {
    let name = r#"","checksum":"0000000000000000"#;
    let save =
        Save::of(read(json!({"game": "carom"})).play()).unwrap().with_name(Some(name)).to_json().unwrap();
    assert_eq!(read(save).name(), Some(name));
}
