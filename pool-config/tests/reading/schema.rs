//! The schema and the reader agree: on the keys, the words and the ranges.

use std::collections::BTreeSet;

use pool_config::{Error, Registry, SCHEMA, Scene, Warning};
use pool_games::{Allowed, Catalogue};
use pool_sim::Preset;
use serde_json::{Value, json};

fn schema() -> Value {
    serde_json::from_str(SCHEMA).unwrap()
}

/// For each object of the schema: its place there, a scene that has one, and its place in that scene.
fn objects() -> Vec<(&'static str, Value, &'static str)> {
    let balls = json!([{"position": [1, 0.5]}, {"x": 2, "y": 0.5}]);
    let player = |player| json!({"game": {"kind": "classic", "players": [player]}});
    let shot = |shot| json!({"game": "straight-pool", "shots": [shot]});
    let table = |key: &str, entry| json!({"table": {key: [entry]}});
    vec![
        ("", json!({}), ""),
        ("/$defs/table/anyOf/1", json!({"table": {"units": "m", "size": [600, 300]}}), "/table"),
        ("/$defs/hole/anyOf/0", table("pockets", json!({"position": [0, 0]})), "/table/pockets/0"),
        (
            "/$defs/cushion/anyOf/0",
            table("cushions", json!({"from": [1, 1], "to": [2, 1]})),
            "/table/cushions/0",
        ),
        (
            "/$defs/cushion/anyOf/1",
            table("cushions", json!({"centre": [1, 1], "radius": 0.1, "sweep": 9})),
            "/table/cushions/0",
        ),
        ("/$defs/physics", json!({"physics": {}}), "/physics"),
        ("/$defs/cue", json!({"cue": {}}), "/cue"),
        ("/$defs/ball", json!({"game": "classic", "balls": balls}), "/balls/1"),
        ("/$defs/game/anyOf/1", json!({"game": {"kind": "nine-ball"}}), "/game"),
        (
            "/$defs/game/anyOf/1/properties/shot_clock",
            json!({"game": {"kind": "carom", "shot_clock": {}}}),
            "/game/shot_clock",
        ),
        (
            "/$defs/scoresheet",
            json!({"game": {"kind": "carom", "race": 2, "scoresheet": {}}}),
            "/game/scoresheet",
        ),
        ("/$defs/drill", json!({"drill": {"levels": [{"game": "run-out"}]}}), "/drill"),
        (
            "/$defs/drill_level",
            json!({"drill": {"levels": [{"game": "nine-ball", "pot": 1}]}}),
            "/drill/levels/0",
        ),
        ("/$defs/player/anyOf/1", player(json!({"level": 1})), "/game/players/0"),
        (
            "/$defs/player/anyOf/1/properties/noise/anyOf/2",
            player(json!({"noise": {}})),
            "/game/players/0/noise",
        ),
        ("/$defs/breakout", json!({"breakout": {}}), "/breakout"),
        ("/$defs/level", json!({"breakout": {"levels": [{"shape": "wall"}]}}), "/breakout/levels/0"),
        ("/$defs/paddle_move", json!({"game": "breakout", "shots": [{"paddle": 0}]}), "/shots/0"),
        ("/$defs/shot", shot(json!({"speed": 1, "miscue": true})), "/shots/0"),
        (
            "/$defs/shot/properties/call/anyOf/1",
            shot(json!({"speed": 1, "call": {"ball": 1}})),
            "/shots/0/call",
        ),
    ]
}

fn read_with(scene: &Value, place: &str, key: &str, value: Value) -> Result<Scene, Error> {
    let mut scene = scene.clone();
    scene.pointer_mut(place).unwrap()[key] = value;
    Registry::default().read(scene.to_string().as_bytes())
}

/// Files from before a ball had a `state` may use that key for something else, so a bad one is only passed over.
fn is_accepted(read: &Result<Scene, Error>) -> bool {
    let is_about_state = |warning: &Warning| warning.field().is_some_and(|field| field.ends_with(".state"));
    read.as_ref().is_ok_and(|scene| !scene.warnings().iter().any(is_about_state))
}

/// Every key that the reader's source asks for by name.
fn keys_in_source() -> BTreeSet<String> {
    let sources = [
        include_str!("../../src/read.rs"),
        include_str!("../../src/layout/pockets.rs"),
        include_str!("../../src/section/balls.rs"),
        include_str!("../../src/section/breakout.rs"),
        include_str!("../../src/section/cue.rs"),
        include_str!("../../src/section/drill.rs"),
        include_str!("../../src/section/race.rs"),
        include_str!("../../src/section/exact.rs"),
        include_str!("../../src/section/game.rs"),
        include_str!("../../src/section/position.rs"),
        include_str!("../../src/section/physics.rs"),
        include_str!("../../src/section/players.rs"),
        include_str!("../../src/section/shots.rs"),
        include_str!("../../src/section/table.rs"),
    ];
    let code = sources.iter().flat_map(|source| source.lines()).filter(|line| !line.trim().starts_with("//"));
    let after = |line: &'static str| {
        [".read(\"", ".get(\"", ".require(\"", "(root, \"", "    (\""]
            .into_iter()
            .flat_map(move |call| line.split(call).skip(1))
    };
    code.flat_map(after).filter_map(|rest| Some(rest.split_once('"')?.0.to_owned())).collect()
}

/// Readers of JSON keep only the later of two, and say nothing.
#[test]
fn no_key_of_the_schema_is_given_twice() {
    let keys = |text: &str| text.matches("\":").count();
    assert_eq!(keys(SCHEMA), keys(&schema().to_string()));
}

#[test]
fn the_schema_has_every_key_that_is_read() {
    let keys = keys_in_source();
    assert!(keys.len() > 40);
    for key in keys {
        assert!(SCHEMA.contains(&format!("\"{key}\": {{")), "{key}");
    }
}

#[test]
fn every_key_of_the_schema_is_read() {
    for (object, scene, place) in objects() {
        for key in schema().pointer(object).unwrap()["properties"].as_object().unwrap().keys() {
            // No key takes this, so one that is read is refused.
            let read = read_with(&scene, place, key, json!([[[true]]]));
            assert!(!is_accepted(&read) || key == "$schema", "{object}: {key}");
        }
    }
}

#[test]
fn the_reader_keeps_to_the_schemas_ranges_and_words() {
    let (schema, mut tried) = (schema(), 0);
    for (object, scene, place) in objects() {
        for (key, rule) in schema.pointer(object).unwrap()["properties"].as_object().unwrap() {
            let rule = rule["$ref"].as_str().map_or(rule, |target| schema.pointer(&target[1..]).unwrap());
            let mut cases = Vec::new();
            for (bound, outward) in [("minimum", -1.0), ("maximum", 1.0)] {
                let Some(limit) = rule[bound].as_f64() else { continue };
                let step = if rule["type"] == "integer" { 1.0 } else { 1e-6 };
                cases.push((json!(limit + outward * step), false));
                // A radius of 0 is valid only in some places.
                cases.extend((key != "radius").then(|| (json!(limit), true)));
            }
            cases.extend(rule.get("exclusiveMinimum").map(|limit| (limit.clone(), false)));
            if let Some(words) = rule["enum"].as_array() {
                cases.extend(words.iter().map(|word| (word.clone(), true)).chain([(json!("other"), false)]));
            }
            for (value, is_valid) in cases {
                let read = read_with(&scene, place, key, value.clone());
                assert_eq!(is_accepted(&read), is_valid, "{object}: {key}: {value}: {:?}", read.err());
                tried += 1;
            }
        }
    }
    assert!(tried > 100);
}

#[test]
fn the_schema_lists_each_preset_game_and_option() {
    let schema = schema();
    assert_eq!(
        schema["$defs"]["preset"]["enum"],
        json!(Preset::ALL.iter().map(|p| p.name()).collect::<Vec<_>>())
    );
    let branches = schema["$defs"]["game"]["anyOf"][1]["allOf"].as_array().unwrap();
    let catalogue = Catalogue::standard();
    for kind in catalogue.kinds().iter().chain(catalogue.kind("practice")).chain(catalogue.kind("run-out")) {
        assert!(schema["$defs"]["kind"]["enum"].as_array().unwrap().contains(&json!(kind.name())));
        let branch =
            branches.iter().find(|branch| branch["if"]["properties"]["kind"]["const"] == kind.name());
        let listed = branch.map_or(json!({}), |branch| branch["then"]["properties"].clone());
        let wanted = kind.options().iter().map(|option| {
            let mut rule = match &option.allowed {
                Allowed::Range { min, max, .. } => json!({"type": "integer", "minimum": min, "maximum": max}),
                Allowed::Words(words) => json!({"enum": words}),
                _ => json!({"type": "boolean"}),
            };
            rule["default"] = json!(option.default);
            (option.name.clone(), rule)
        });
        let wanted = Value::Object(wanted.collect());
        assert!(listed == wanted, "the options of {} should be {wanted}", kind.name());
    }
}

/// A key that is added to the schema is tried here with no more work, so the writer cannot forget it.
#[test]
fn every_number_and_flag_of_the_equipment_is_written_back() {
    let schema = schema();
    let equipment = |scene: &Scene| {
        let pool_config::Play::Game(game) = scene.play() else { panic!("not a game") };
        (game.table().clone(), scene.cue())
    };
    let mut tried = 0;
    for table in [json!({"units": "m"}), json!({"size": [700, 350]})] {
        let start = json!({"game": "classic", "table": table, "physics": {}, "cue": {}});
        for (object, place) in [("table/anyOf/1", "/table"), ("physics", "/physics"), ("cue", "/cue")] {
            for (key, rule) in
                schema.pointer(&format!("/$defs/{object}/properties")).unwrap().as_object().unwrap()
            {
                let values = match rule["type"].as_str() {
                    Some("number") => json!([0.023, 0.11, 0.83, 7.3, 31.0, 141.0]),
                    Some("boolean") => json!([true, false]),
                    _ if rule["enum"].is_array() && key != "units" => rule["enum"].clone(),
                    _ => continue,
                };
                let values = values.as_array().unwrap().iter();
                let scenes: Vec<_> =
                    values.flat_map(|value| read_with(&start, place, key, value.clone())).collect();
                assert!(!scenes.is_empty(), "{key} takes none of the trial values");
                for scene in scenes {
                    let again = crate::read(scene.to_json().unwrap());
                    assert_eq!((equipment(&again), again.warnings()), (equipment(&scene), &[][..]), "{key}");
                    tried += 1;
                }
            }
        }
    }
    assert!(tried > 60);
}
