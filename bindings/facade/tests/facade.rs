//! The facade, held to the library under it. The Python package's tests cover the rest.

use std::num::NonZero;

use pool_facade::env::{Envs, Seats};
use pool_facade::{Angles, EVENT_KINDS, Shots, Table, Work, tournament};
use pool_sim::{Simulation, Strike};

const PLACES: [f64; 6] = [0.5, 0.6, 1.2, 0.65, 1.9, 0.3];

/// A thousand strokes, all round the table.
fn strokes() -> Vec<f64> {
    (0..1000).flat_map(|index| [f64::from(index) / 159.0, 4.0, 0.2, -0.1, 0.05]).collect()
}

#[test]
fn a_batch_has_the_librarys_bits_on_any_number_of_threads() {
    let (table, strokes) = (Table::read("{}").unwrap(), strokes());
    let mut shots = Shots::new(&table, 3, &PLACES, &strokes, Angles::Radians);
    shots.keeps_events = true;
    let play = |threads| shots.play(&mut Work::new(NonZero::new(threads), &mut |_| true)).unwrap();
    let batch = play(3);
    assert_eq!(batch, play(1));

    let (mut positions, mut events) = (Vec::new(), Vec::new());
    for &[aim, speed, side, top, elevation] in strokes.as_chunks().0 {
        let table = pool_sim::Table::default();
        let mut sim = Simulation::new(table.clone());
        let add = |&place: &[f64; 2]| sim.add_ball(table.ball(place).build().unwrap()).unwrap();
        let balls: Vec<_> = PLACES.as_chunks().0.iter().map(add).collect();
        sim.strike(balls[0], Strike::new(aim, speed).with_tip(side, top).with_elevation(elevation)).unwrap();
        sim.run_to_rest().unwrap();
        positions.extend(sim.balls().flat_map(|(_, ball)| [ball.position().x, ball.position().y]));
        events.extend(sim.events().map(|event| (event.time(), event.kind().name())));
    }
    assert_eq!(batch.positions, positions);
    let kinds = batch.events.kind.iter().map(|&kind| EVENT_KINDS[usize::from(kind)]);
    assert_eq!(batch.events.time.iter().copied().zip(kinds).collect::<Vec<_>>(), events);
}

#[test]
fn a_watcher_that_says_no_stops_the_work() {
    let (table, strokes) = (Table::read("{}").unwrap(), strokes());
    let shots = Shots::new(&table, 3, &PLACES, &strokes, Angles::Radians);
    let error = shots.play(&mut Work::new(NonZero::new(1), &mut |done| done < 0.5)).unwrap_err();
    assert_eq!((error.message(), error.row()), ("the work was stopped", None));
}

#[test]
fn a_tournament_of_races_counts_racks_and_a_handicap_stays_with_its_player() {
    let scene = r#"{"game": {"kind": "nine-ball", "race": 2, "handicap": [1, 0],
        "players": [{"level": "easy", "noise": 30}, {"level": "medium", "noise": "none"}]}}"#;
    let rows = tournament(scene, 0..2, &mut Work::new(NonZero::new(1), &mut |_| true)).unwrap();
    // The weak side wins no rack of its own.
    assert_eq!(rows.iter().map(|row| (row[0], &row[2..])).collect::<Vec<_>>(), [(1, &[1, 2][..]); 2]);
}

#[test]
fn an_environment_is_no_race() {
    let scene = r#"{"game": {"kind": "nine-ball", "race": 2}}"#;
    let error = Envs::game(scene, Seats::AsGiven, "1", "{}", 1).err().unwrap();
    assert!(error.to_string().starts_with("race: an episode is one rack"), "{error}");
}
