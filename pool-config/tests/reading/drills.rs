//! The drills that ship, drills that people write, and the file of records.

use pool_config::{Question, Registry, Sample, read_records, read_shot, write_records};
use pool_games::computer::Computer;
use pool_games::practice::{Change, Exercise, Form, Records, Solver};
use pool_games::{Game, Level, Noise};
use pool_sim::{BallId, PocketId};

/// A steady hand that looks one stroke ahead does not clear every rack, so it has a few.
const MOST_RACKS: u64 = 12;

fn solves(exercise: &Exercise) -> bool {
    if exercise.target.is_some() {
        let mut game = exercise.start.clone();
        let mut solver = Solver::new(exercise, &game);
        while !solver.work(1000) {}
        let Some(best) = solver.candidates().into_iter().next() else { return false };
        game.apply(0, best.action).unwrap();
        return exercise.judge(&game).unwrap().passed;
    }
    (0..MOST_RACKS).any(|seed| {
        let computer = Computer::new(Level::Medium, seed).with_noise(Noise::NONE);
        let mut game = Game::new(exercise.start.setup().clone().with_seed(seed)).unwrap();
        loop {
            game.apply(0, computer.decide(&game).unwrap()).unwrap();
            if let Some(verdict) = exercise.judge(&game) {
                return verdict.passed;
            }
        }
    })
}

#[test]
fn a_drill_is_analysed_for_its_pot_and_its_ring() {
    let scene = crate::read(Sample::named("stop").unwrap().json);
    let mut answer = scene.analyse(&Question::read(br#"{"budget": 2000}"#).unwrap()).unwrap();
    while !answer.work(1000) {}
    let answer: serde_json::Value = serde_json::from_str(&answer.to_json().unwrap()).unwrap();
    let level = &scene.drill().unwrap().levels()[0];
    let mut game = level.start.clone();
    for action in read_shot(&game, answer["candidates"][0]["shot"].to_string().as_bytes()).unwrap() {
        game.apply(0, action).unwrap();
    }
    assert!(level.judge(&game).unwrap().passed, "{answer}");
}

/// The file is never edited.
#[test]
fn a_drill_written_for_the_second_release_opens_whole() {
    let scene = crate::read(include_str!("../scenes/drill-2.json"));
    assert_eq!(scene.warnings(), []);
    let drill = scene.drill().unwrap();
    assert_eq!(
        (drill.name(), drill.about(), drill.form()),
        ("Evening drill", "Three in a row.", Form::Racks)
    );
    let [pot, safety, rack] = drill.levels() else { panic!("three levels were written") };
    let target = pot.target.unwrap();
    assert_eq!((target.pot, target.pocket), (Some(BallId::new(1)), Some(PocketId::new(2))));
    assert_eq!((target.cushions, pot.say.as_str()), (1, "Strike low."));
    let ring = target.stop.unwrap();
    assert!(ring.at.distance([1.27, 0.635].into()) < 1e-12 && (ring.within - 7.0 * 0.0254).abs() < 1e-12);
    assert!(safety.target.unwrap().snooker && rack.target.is_none());
}

#[test]
fn the_computer_solves_every_level_of_every_drill() {
    let mut unsolved = Vec::new();
    for sample in Sample::DRILLS {
        let scene = crate::read(sample.json);
        assert_eq!(scene.warnings(), [], "{}", sample.name);
        let levels = scene.drill().unwrap().levels().iter().enumerate();
        unsolved
            .extend(levels.filter(|(_, level)| !solves(level)).map(|(index, _)| (sample.name, index + 1)));
    }
    assert_eq!(unsolved, []);
}

#[test]
fn a_tap_of_the_cue_passes_no_drill() {
    for sample in Sample::DRILLS {
        for level in crate::read(sample.json).drill().unwrap().levels() {
            let mut game = level.start.clone();
            while level.judge(&game).is_none() {
                game.apply(0, pool_sim::Strike::new(1.0, 0.02)).unwrap();
            }
            assert!(!level.judge(&game).unwrap().passed, "{}", sample.name);
        }
    }
}

#[test]
fn a_drills_faults_are_named() {
    let balls = r#""balls": [{"position": [1, 0.5]}, {"number": 3, "position": [2, 0.5]}]"#;
    let cases = [
        (r#""pot": 2"#, "drill.levels[0].pot"),
        (r#""into": 2"#, "no ball to pot"),
        (r#""pot": 3, "into": 6"#, "from 0 to 5"),
        (r#""stop": {"at": [9, 9], "within": 0.1}"#, "off the table"),
        (r#""stop": {"at": [1, 1], "within": {"inches": -1}}"#, "stop.within.inches"),
        (r#""snooker": true"#, "no opponent"),
        (r#""say": "Go""#, "asks for nothing"),
        (r#""game": "breakout""#, "drill.levels[0]"),
    ];
    for (goal, words) in cases {
        let text = format!(r#"{{"drill": {{"levels": [{{{balls}, {goal}}}]}}}}"#);
        let error = Registry::default().read(text.as_bytes()).unwrap_err().to_string();
        assert!(error.contains(words), "{goal}: {error}");
    }
    assert!(Registry::default().read(br#"{"drill": {"levels": []}}"#).is_err());
    assert!(crate::read(format!(r#"{{"drill": "my own note", {balls}}}"#)).drill().is_none());
}

#[test]
fn the_first_version_of_the_records_opens_and_a_later_or_damaged_one_is_refused() {
    let first = r#"{"format": "pool-records", "version": 1, "records": {"names": ["Ada"], "hand": "medium",
        "is_muted": true, "best_times": {"Classic": {"value": 41.5, "by": "Ada"}},
        "high_scores": {"Snooker": {"value": 32, "by": "Ada"}}, "drills": {"Draw": {"best": 6, "last": 5}},
        "puzzles": 2, "results": {"easy": {"won": 3, "lost": 1}}}}"#;
    let mut records: Records = read_records(first.as_bytes()).unwrap();
    records.apply(&Change::Result(Level::Easy, true));
    assert_eq!((records.results[&Level::Easy].won, records.best_times["Classic"].value), (4, 41.5));
    assert_eq!((records.hand, records.drills["Draw"].best, records.puzzles), (Some(Level::Medium), 6, 2));
    assert_eq!(read_records(write_records(&records).as_bytes()).unwrap(), records);
    for (from, to, words) in
        [("1, \"rec", "2, \"rec", "later release"), ("41.5", "[]", "best_times.Classic.value")]
    {
        let error = read_records(first.replacen(from, to, 1).as_bytes()).unwrap_err().to_string();
        assert!(error.contains(words), "{error}");
    }
}
