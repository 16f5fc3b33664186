//! Pockets with a drop to cross and a back to hit, and pockets cut to order.

use pool_benches::audit;
use pool_benches::scenes::{Catalogue, Kind};
use pool_sim::{BallState, Error, Pocket, Shape, Vec2};

use super::*;

/// Blackball's usual round jaws.
pub(crate) fn round_jaws() -> TableBuilder {
    let table = Table::builder(Preset::Pool7ft).ball_radius(0.0254);
    let corners = table.corner_mouth(0.082).corner_shelf(-0.005).corner_jaw_radius(0.06);
    corners.side_mouth(0.086).side_shelf(-0.015).side_jaw_radius(0.03)
}

fn played(table: TableBuilder, ball: BallBuilder) -> Simulation {
    let mut sim = scene(table, [ball]);
    audit::run(&mut sim).unwrap();
    sim
}

fn pool() -> TableBuilder {
    Table::builder(Preset::Pool9ft)
}

/// A ball that flies into the near side pocket, and is at `height` where it meets the back.
fn flying_in(speed: f64, height: f64) -> BallBuilder {
    at(1.27, 0.06).height(height).velocity([0.0, -speed, G * 0.08 / speed])
}

#[test]
fn a_flying_ball_drops_comes_back_or_goes_over_by_its_height() {
    for (height, state) in
        [(0.033, BallState::Pocketed), (0.045, BallState::Resting), (0.06, BallState::OffTable)]
    {
        let sim = played(pool(), flying_in(6.0, height));
        assert_eq!(ball(&sim, 0).state(), state, "at {height} m");
        assert_eq!(kinds(&sim, "pocket_back").is_empty(), state == BallState::Pocketed);
    }
}

#[test]
fn the_back_is_the_rim_of_the_drop_at_the_cushions_height() {
    let sim = played(pool(), flying_in(6.0, 0.06));
    let (point, pocket) = (sim.pending_events()[0].contact_point().unwrap(), sim.table().pockets()[1]);
    assert_near(point.xy().distance(pocket.centre()), pocket.radius(), 1e-9);
    assert_near(point.z, sim.table().cushion_height(), 1e-9);
}

#[test]
fn only_a_very_fast_ball_with_topspin_climbs_out() {
    let stunned = |speed: f64| at(1.27, 0.2).velocity([0.0, -speed]);
    for sure in [rolling(1.27, 0.2, 0.0, -7.0), stunned(15.0), stunned(50.0)] {
        assert_eq!(kinds(&played(pool(), sure), "pocket").len(), 1);
    }
    let mut sim = scene(pool(), [rolling(1.27, 0.2, 0.0, -12.0)]);
    sim.step(0.15).unwrap();
    assert_eq!(kinds(&sim, "pocket_back").len(), 1);
    assert!(ball(&sim, 0).is_on_table() && ball(&sim, 0).position().y > 0.0);
}

#[test]
fn a_plain_hole_and_a_flat_table_take_any_ball() {
    let hole = pool().pockets(Pockets::Holes(vec![Pocket::hole([1.27, -0.03], 0.06)]));
    for (table, sent) in [(hole, flying_in(6.0, 0.05)), (pool().jumps(false), rolling(1.27, 0.2, 0.0, -12.0))]
    {
        assert_eq!(ball(&played(table, sent), 0).state(), BallState::Pocketed);
    }
}

#[test]
fn pockets_are_cut_as_asked() {
    let tight = pool().corner_mouth(0.102).corner_shelf(0.05).build().unwrap();
    let corner = tight.pockets()[0];
    let [a, b] = corner.mouth().unwrap();
    assert_near(a.distance(b), 0.102, 1e-12);
    assert_near(((a + b) / 2.0).distance(corner.centre()) - corner.radius(), 0.05, 1e-12);
    assert_eq!(tight.pockets()[1], Table::default().pockets()[1]);

    let round = round_jaws().build().unwrap();
    let radii = round.cushions()[0].shapes().iter().filter_map(|shape| match *shape {
        Shape::Arc { radius, .. } => Some((radius * 1e3).round()),
        _ => None,
    });
    assert_eq!(radii.collect::<Vec<_>>(), [60.0, 30.0]);
}

#[test]
fn round_jaws_take_a_ball_down_the_middle_and_turn_away_one_that_points_would_take() {
    let diagonal = Vec2::new(-1.0, -1.0);
    for (table, aside, drops) in [(round_jaws(), 0.0, 1), (round_jaws(), 0.04, 0), (pool(), 0.04, 1)] {
        let mut sim = scene(table, []);
        let sent = sim.table().ball([0.3 + aside, 0.3]).velocity(diagonal * 2.0);
        sim.add_ball(sent.build().unwrap()).unwrap();
        sim.step(0.4).unwrap();
        assert_eq!(kinds(&sim, "pocket").len(), drops, "{aside} m aside");
    }
}

#[test]
fn a_pocket_that_no_ball_could_enter_is_refused() {
    for (table, name) in [
        (pool().side_mouth(0.05), "side_mouth"),
        (pool().corner_mouth(0.062), "corner_shelf"),
        (pool().corner_jaw_radius(f64::NAN), "corner_jaw_radius"),
    ] {
        assert!(matches!(table.build(), Err(Error::OutOfRange { field, .. }) if field == name), "{name}");
    }
}

/// A ball on the rail is knocked down onto the back from behind, where the drop is not touched at all.
#[test]
fn a_ball_that_meets_the_back_from_outside_the_drop_comes_to_rest() {
    let mut sim = Catalogue::default().scene(Kind::Pinned, 254_227);
    audit::run(&mut sim).unwrap();
    let pocket = sim.table().pockets()[2];
    let hit = sim.events().find(|event| event.kind().name() == "pocket_back").unwrap();
    assert!(hit.position().xy().distance(pocket.centre()) > pocket.radius() + 0.01);
}
