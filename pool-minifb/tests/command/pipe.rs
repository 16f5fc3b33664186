//! Playing a game through the pipe, a shot at a time.

use pool_games::Catalogue;
use serde_json::{Value, json};

use crate::{pool, results_of};

/// The most actions of each game that are played.
const ACTIONS: usize = 24;

#[track_caller]
fn simulate(flags: &[&str], scenes: &[Value]) -> Vec<Value> {
    results_of(&[&["simulate", "-", "--threads", "1"], flags].concat(), scenes)
}

fn with_shots(scene: &Value, shots: &[Value]) -> Value {
    let mut scene = scene.clone();
    scene["shots"] = shots.into();
    scene
}

/// A wild but legal action: any choice on offer, or a hard stroke toward a ball that is on.
fn next_action(result: &Value, scene: &Value, number: usize) -> Option<Value> {
    let game = &result["game"];
    if game["status"] != "playing" {
        return None;
    }
    if let Some(choices) =
        game["choices"].as_array().filter(|_| scene["game"]["must_choose"] == true || number % 4 < 3)
    {
        return Some(json!({"choose": choices[number % choices.len()]}));
    }
    let place =
        |ball: u64| [0, 1].map(|axis| result["balls"][ball as usize]["position"][axis].as_f64().unwrap());
    let on = game["balls_on"].as_array().unwrap();
    let [x, y] = on.get(number % on.len().max(1)).map_or([0.0; 2], |ball| place(ball.as_u64().unwrap()));
    let [from_x, from_y] = place(0);
    // Every fifth stroke is too soft to reach, and fouls.
    let speed = if number % 5 == 4 { 0.05 } else { 2.0 + (number % 7) as f64 * 0.6 };
    Some(json!({"aim": (y - from_y).atan2(x - from_x).to_degrees() + 0.3, "speed": speed, "side": 0.1}))
}

/// Plays each game by way of `--print scene` after every action, and then straight through.
fn assert_same_either_way(starts: &[Value]) {
    let mut scenes = simulate(&["--print", "scene"], starts);
    let mut results = simulate(&[], starts);
    let mut scripts = vec![Vec::new(); starts.len()];
    let mut rulings: Vec<_> =
        results.iter().map(|result| result["game"]["rulings"].as_array().unwrap().clone()).collect();
    for number in 0..ACTIONS {
        let mut asked = Vec::new();
        for (index, scene) in scenes.iter().enumerate() {
            let action = next_action(&results[index], scene, number + index);
            asked.push(with_shots(scene, action.as_slice()));
            scripts[index].extend(action);
        }
        results = simulate(&[], &asked);
        scenes = simulate(&["--print", "scene"], &asked);
        for (rulings, result) in rulings.iter_mut().zip(&results) {
            rulings.extend_from_slice(result["game"]["rulings"].as_array().unwrap());
        }
    }
    let whole: Vec<_> =
        starts.iter().zip(&scripts).map(|(start, script)| with_shots(start, script)).collect();
    let straight = simulate(&[], &whole).into_iter().zip(simulate(&["--print", "scene"], &whole));
    for (index, (mut result, scene)) in straight.enumerate() {
        assert!(!scripts[index].is_empty(), "{}", starts[index]);
        assert_eq!(result["game"]["rulings"], json!(rulings[index]), "{}", starts[index]);
        assert_eq!(scene, scenes[index], "{}", starts[index]);
        result["game"]["rulings"] = results[index]["game"]["rulings"].clone();
        assert_eq!((&result["game"], &result["balls"]), (&results[index]["game"], &results[index]["balls"]));
    }
}

#[test]
fn every_game_plays_the_same_with_a_scene_printed_after_every_shot() {
    let catalogue = Catalogue::standard();
    let games = catalogue.kinds().iter().flat_map(|kind| {
        let most = *kind.player_counts().iter().max().unwrap();
        let can_lag = kind.options().iter().any(|option| option.name == "start");
        let start = can_lag.then_some("lag");
        [
            json!({"game": {"kind": kind.name(), "seed": 1, "players": vec!["human"; most]}}),
            json!({"game": {"kind": kind.name(), "seed": 2, "start": start}}),
        ]
    });
    let mut games: Vec<_> = games.collect();
    games
        .iter_mut()
        .for_each(|scene| scene["game"].as_object_mut().unwrap().retain(|_, value| !value.is_null()));
    assert_same_either_way(&games);
}

#[test]
fn so_do_games_on_odd_tables_and_in_pixels() {
    let list = pool(&["tables"], "").stdout;
    let samples = list.lines().map(|line| pool(&["tables", line.split(' ').next().unwrap()], "").stdout);
    let samples = samples.map(|text| serde_json::from_str::<Value>(&text).unwrap());
    let mut games: Vec<_> =
        samples.filter(|scene| scene["shots"].is_null() && scene["drill"].is_null()).collect();
    games.push(json!({
        "table": {"size": [733, 391], "friction": 0.3, "colour": "navy", "ball_radius": 9},
        "cue": {"mass": 0.4},
        "game": {"kind": "eight-ball", "calls": "all"},
    }));
    let results = simulate(&[], &games);
    let games: Vec<_> =
        games.into_iter().zip(results).filter(|(_, result)| result["game"].is_object()).collect();
    assert!(games.len() > 3);
    assert_same_either_way(&games.into_iter().map(|(scene, _)| scene).collect::<Vec<_>>());
}

#[test]
fn the_computer_answers_alike_from_a_printed_scene() {
    let players = json!([{"name": "Sam"}, {"level": "easy", "noise": 1.7}]);
    let start = json!({"game": {"kind": "nine-ball", "seed": 5, "players": players}});
    let shots = [json!({"speed": 0.05}), json!({"aim": 170, "speed": 0.05})];
    let flags = ["--answer", "--print", "scene"];
    let halfway = simulate(&flags, &[with_shots(&start, &shots[..1])]);
    let ends = simulate(&flags, &[with_shots(&halfway[0], &shots[1..]), with_shots(&start, &shots)]);
    assert_eq!(ends[0], ends[1]);
    assert!(ends[0]["game"]["actions"].as_u64().unwrap() >= 4, "{}", ends[0]);
}

#[test]
fn only_the_balls_can_be_printed() {
    let scene = [json!({"name": "break", "game": "nine-ball", "shots": [{"speed": 6}]})];
    let whole = &simulate(&[], &scene)[0];
    assert_eq!(simulate(&["--print", "balls"], &scene), [json!({"name": "break", "balls": whole["balls"]})]);
}
