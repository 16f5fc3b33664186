//! The fit finds what was filmed.

use std::ops::ControlFlow;
use std::sync::Mutex;

use pool_fit::{Error, Fit, Options, Tracks, fit};
use pool_sim::{Preset, Table, Vec2};

use crate::camera::{Camera, Filmed, Row};

fn try_fit(rows: Vec<Row>, options: Options) -> Result<Fit, Error> {
    fit(&Tracks::from_rows(rows)?, &options, |_| ControlFlow::Continue(()))
}

fn fitted(rows: Vec<Row>, preset: Preset) -> Fit {
    try_fit(rows, Options::new(preset)).unwrap()
}

/// Slower cloth, duller balls and livelier cushions than any preset's.
fn unusual(preset: Preset) -> Table {
    let usual = Table::new(preset);
    let builder = usual.to_builder().rolling_friction(1.25 * usual.rolling_friction()).sliding_friction(0.23);
    builder
        .ball_restitution(0.92)
        .cushion_firm_restitution(usual.cushion_firm_restitution() + 0.04)
        .build()
        .unwrap()
}

#[track_caller]
fn assert_same_table(found: &Table, filmed: &Table) {
    let constants: [fn(&Table) -> f64; 4] = [
        Table::sliding_friction,
        Table::rolling_friction,
        Table::ball_restitution,
        Table::cushion_firm_restitution,
    ];
    let errors = constants.map(|constant| constant(found) / constant(filmed) - 1.0);
    assert!(errors.iter().all(|error| error.abs() < 0.015), "{:?}: {errors:?}", filmed.preset());
}

#[test]
fn every_presets_table_and_strokes_are_recovered() {
    for &preset in Preset::ALL {
        let mut camera = Camera::new(unusual(preset), 1);
        // Ten shots find the smallest table's constants only to 2%.
        let count = if preset == Preset::Blackball7ft { 20 } else { 10 };
        let shots: Vec<Filmed> = (0..count).map(|shot| camera.film(shot)).collect();
        let fit = fitted(shots.iter().flat_map(|shot| shot.rows.clone()).collect(), preset);
        assert_same_table(fit.table(), &camera.table);
        let held_out: Vec<_> = fit.shots().iter().filter(|shot| shot.is_held_out()).collect();
        assert_eq!([held_out[0].name(), held_out[1].name()], ["4", "9"]);
        assert!(
            fit.shots().iter().all(|shot| shot.miss().unwrap() < 0.003),
            "{preset:?}: {}",
            fit.misses_json()
        );
        let mut recovered = 0;
        for (shot, filmed) in fit.shots().iter().zip(&shots) {
            let stroke = shot.stroke().unwrap();
            assert_eq!(stroke.ball, filmed.struck);
            let (found, played) = (stroke.strike, filmed.strike);
            let tip = Vec2::new(found.side() - played.side(), found.top() - played.top()).length();
            let turn = Vec2::from_angle(found.aim()).distance(Vec2::from_angle(played.aim()));
            let is_on_time = (stroke.wait - filmed.wait).abs() < 0.002;
            let is_as_hard = (found.speed() / played.speed() - 1.0).abs() < 0.03;
            recovered += usize::from(tip < 0.06 && turn < 0.01 && is_on_time && is_as_hard);
        }
        // Side leaves no trace in a path that meets no cushion, or skids along each one.
        assert!(10 * recovered >= 8 * count, "{preset:?}: {recovered} strokes; {}", fit.misses_json());
    }
}

#[test]
fn slips_gaps_and_a_senseless_shot_do_not_bend_the_table() {
    let mut camera = Camera::new(unusual(Preset::Pool9ft), 2);
    camera.balls = 6;
    camera.rate = 30.0;
    camera.noise = 0.004;
    camera.longest_wait = 2.0;
    let shots: Vec<Filmed> = (0..12).map(|shot| camera.film(shot)).collect();
    let mut rows: Vec<Row> = shots.iter().flat_map(|shot| shot.rows.clone()).collect();
    rows.retain(|row| camera.between(0.0, 1.0) > 0.1 && !(102.5..102.9).contains(&row.2));
    for row in &mut rows {
        if row.0 == "3" || camera.between(0.0, 1.0) < 0.01 {
            row.3 = camera.anywhere();
        }
    }
    let fit = fitted(rows, Preset::Pool9ft);
    assert_same_table(fit.table(), &camera.table);
    assert!(fit.fitted_miss().unwrap() < 0.006, "{}", fit.misses_json());
    assert!(fit.shots()[3].miss().unwrap() > 0.1);
    for (shot, filmed) in fit.shots().iter().zip(&shots).filter(|(shot, _)| shot.name() != "3") {
        let stroke = shot.stroke().unwrap();
        assert_eq!(stroke.ball, filmed.struck, "shot {}", shot.name());
        let late = stroke.wait - filmed.wait;
        assert!(late.abs() < 0.005, "shot {} is {late} s late: {stroke:?}, {:?}", shot.name(), shot.miss());
    }
}

#[test]
fn a_held_out_shot_has_no_say_in_the_table() {
    let rows = Camera::new(unusual(Preset::Carom), 3).rows(5);
    let without: Vec<Row> = rows.iter().filter(|row| row.0 != "4").cloned().collect();
    assert_eq!(fitted(rows, Preset::Carom).table_json(), fitted(without, Preset::Carom).table_json());
}

#[test]
fn any_number_of_threads_gives_the_same_bits() {
    let rows = Camera::new(unusual(Preset::Carom), 4).rows(5);
    let [one, three] = [1, 3].map(|threads| {
        let pool = rayon::ThreadPoolBuilder::new().num_threads(threads).build().unwrap();
        let fit = pool.install(|| fitted(rows.clone(), Preset::Carom));
        fit.shots().iter().map(|shot| shot.scene_json()).collect::<Vec<_>>()
    });
    assert_eq!(one, three);
}

#[test]
fn progress_reaches_one_unless_the_fit_is_stopped() {
    let tracks = Tracks::from_rows(Camera::new(Table::new(Preset::Carom), 5).rows(2)).unwrap();
    let run = |stop_at: f64| {
        let furthest = Mutex::new(0.0);
        let watch = |done: f64| {
            let mut furthest = furthest.lock().unwrap();
            *furthest = libm::fmax(*furthest, done);
            if done > stop_at { ControlFlow::Break(()) } else { ControlFlow::Continue(()) }
        };
        let error = fit(&tracks, &Options::new(Preset::Carom), watch).err();
        (error, furthest.into_inner().unwrap())
    };
    assert_eq!(run(2.0), (None, 1.0));
    let (error, furthest) = run(0.3);
    assert!(error == Some(Error::Stopped) && furthest < 0.5, "{error:?} at {furthest}");
}

#[test]
fn balls_seen_overlapping_or_never_moving_still_give_a_scene() {
    let mut rows = Camera::new(Table::new(Preset::Carom), 6).rows(1);
    for (ball, x) in [("a", 0.01), ("b", 0.05)] {
        rows.push(("<still> & \u{1}".into(), ball.into(), 0.0, Vec2::new(x, 0.5)));
    }
    let fit = fitted(rows, Preset::Carom);
    let still = &fit.shots()[1];
    assert_eq!((still.stroke(), still.miss()), (None, None));
    assert!(still.balls()[0].1.x >= 0.03074 && still.balls()[0].1.distance(still.balls()[1].1) >= 0.06149);
    assert!(still.to_svg().contains("Shot &lt;still&gt; &amp; : no stroke"));
    assert_eq!(fit.shots()[0].to_svg().matches("<polyline").count(), 3);
}

#[test]
fn tracks_that_suit_no_fit_are_refused_with_the_reason() {
    let rows = Camera::new(Table::new(Preset::Carom), 7).rows(1);
    let refusal = |rows, options| try_fit(rows, options).unwrap_err().to_string();
    let carom = Options::new(Preset::Carom);
    let in_mm = rows.iter().map(|row| (row.0.clone(), row.1.clone(), row.2, row.3 * 1e3)).collect();
    assert!(refusal(in_mm, carom.clone()).contains("the table is 2.84 by 1.42 m; give metres"));
    assert!(refusal(rows[..3].to_vec(), carom.clone()).starts_with("no ball moves"));
    assert!(refusal(rows, carom.with_size(f64::NAN, 1.0)).contains("size"));
}

#[test]
fn a_balls_name_may_change_its_letter_case() {
    let row = |ball, time| ("1", ball, time, Vec2::new(1.0, 0.5));
    let untidy = Tracks::from_rows([row("White", 0.0), row("white", 1.0), row("WHITE", 2.0)]);
    assert_eq!(untidy.unwrap(), Tracks::from_rows([0.0, 1.0, 2.0].map(|time| row("white", time))).unwrap());
}

#[test]
fn frame_numbers_given_as_times_are_refused() {
    let rows = Camera::new(Table::new(Preset::Carom), 1).film(0).rows.into_iter();
    let rows = rows.map(|(shot, ball, time, place)| (shot, ball, 30.0 * time, place));
    let error = try_fit(rows.collect(), Options::new(Preset::Carom)).unwrap_err().to_string();
    assert!(error.contains("not frames"), "{error}");
}
