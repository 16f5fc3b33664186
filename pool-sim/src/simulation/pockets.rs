//! A ball over a pocket: it drops, skims the drop, or meets the back.

use super::Simulation;
use crate::contact::{Back, Target};
use crate::impact;
use crate::motion::{Motion, Phase, Sphere, time_to_fall};
use crate::tolerance::{SLOW_ALOFT, press_margin};
use crate::{BallId, EventKind, Fate, PocketId, Pocketing, Vec2, Vec3};

/// A ball that has sunk no further than this, in radii, can still ride up the lip of the drop.
const MOST_SINK: f64 = 0.1;
/// The lip pulls in a ball whose squared speed is under this many times gravity times its radius: 1.06 m/s.
const LEAST_SKIM: f64 = 4.0;

/// The liner is dead, and leans over the drop by 10° to throw balls down. No measurements are known to us. With
/// these, a rolling ball stays down up to about 9 m/s.
const BACK_RESTITUTION: f64 = 0.2;
const BACK_FRICTION: f64 = 0.2;
/// The cosine and the sine of the lean.
const BACK_LEAN: Vec2 = Vec2::new(0.984_807_753_012_208, 0.173_648_177_666_930_33);

impl Simulation {
    /// A ball on the cloth reaches a drop, or one in the air reaches a plain hole.
    pub(super) fn meet_pocket(&mut self, ball: usize, sphere: Sphere, pocket: PocketId) {
        let Some(back) = self.walls.back(pocket) else { return self.go_down(ball, Some(pocket)) };
        if let Some(skimming) = self.skim(sphere, back)
            && !self.has_settled(ball, false)
        {
            self.set_free(ball, &skimming);
        } else {
            self.go_down(ball, Some(pocket));
        }
    }

    /// The ball as it sets out over a drop, unless it is sure to stay down.
    ///
    /// No ball goes below the bed. The time in which it would sink too far is played as a hop that lasts as
    /// long, paid for from its speed, and it is pocketed if it lands over the drop.
    fn skim(&self, mut sphere: Sphere, back: &Back) -> Option<Sphere> {
        let physics = self.table.physics();
        let (velocity, radius) = (sphere.velocity.xy(), sphere.radius);
        if !physics.jumps || velocity.length_squared() < LEAST_SKIM * physics.gravity * radius {
            return None;
        }
        let lasts = (2.0 * MOST_SINK * radius / physics.gravity).sqrt();
        let across = back.time_across(sphere.position.xy(), velocity, radius);
        if across.is_some_and(|time| time > lasts) {
            return None;
        }
        let lift = 0.5 * physics.gravity * lasts;
        sphere.velocity = (velocity * (1.0 - lift * lift / velocity.length_squared()).sqrt()).with_z(lift);
        if let Some(time) = across {
            let arriving = Motion::free(&sphere, 0.0, physics).sphere_at(time, physics);
            if let Some(wall) = back.probe(arriving.position, self.walls.girth(radius)) {
                self.rebound_from_back(arriving, wall.normal, back)?;
            }
        }
        Some(sphere)
    }

    #[cold]
    pub(super) fn meet_back(&mut self, ball: usize, sphere: Sphere, pocket: PocketId, back: Back) {
        let wall = back.probe(sphere.position, self.walls.girth(sphere.radius));
        // A search that gave up reports a wall that is not touched yet.
        let Some(wall) = wall.filter(|wall| wall.gap < press_margin(sphere.radius)) else {
            return self.restart(ball);
        };
        let closing = -sphere.velocity.dot(wall.normal);
        let has_settled = self.has_settled(ball, closing < SLOW_ALOFT);
        match self.rebound_from_back(sphere, wall.normal, &back).filter(|_| !has_settled) {
            Some(leaving) => {
                let kind = EventKind::PocketBack { ball: BallId::new(ball), pocket };
                self.report_contact(kind, &sphere, sphere.position - wall.normal * sphere.radius, closing);
                self.set_free(ball, &leaving);
            }
            None => self.go_down(ball, Some(pocket)),
        }
    }

    /// Counts a meeting with a pocket, and tells whether the ball has had too many impacts to be on its way out.
    fn has_settled(&mut self, ball: usize, is_slow: bool) -> bool {
        let chatter = self.count_impact(ball, is_slow, 1);
        chatter.is_creeping() || chatter.is_overworked()
    }

    /// The ball as it leaves the wall or its top edge, unless the wall sends it down. `normal` points at the ball.
    fn rebound_from_back(&self, mut sphere: Sphere, normal: Vec3, back: &Back) -> Option<Sphere> {
        let physics = self.table.physics();
        let is_on_top = normal.z > 0.0;
        let face = if is_on_top { normal } else { (normal.xy() * BACK_LEAN.x).with_z(-BACK_LEAN.y) };
        if !physics.jumps || sphere.velocity.dot(face) >= 0.0 {
            return None;
        }
        impact::bounce(&mut sphere, face, BACK_RESTITUTION, BACK_FRICTION);
        let flight = time_to_fall(sphere.position.z - sphere.radius, sphere.velocity.z, physics.gravity);
        let landing = sphere.position.xy() + sphere.velocity.xy() * flight;
        let comes_back = sphere.velocity.dot(normal) > 0.0 && landing.distance(back.centre) > back.radius;
        (is_on_top || comes_back).then_some(sphere)
    }

    /// The pocket whose drop a point is over.
    pub(super) fn pocket_under(&self, point: Vec2) -> Option<PocketId> {
        let mut found = None;
        self.walls.near(point.into(), 0.0, 0.0, self.clock.now, |_, near| {
            if let Target::Pocket(pocket) = near.target {
                found = found.or(Some(pocket));
            }
        });
        found
    }

    /// Takes a ball out of play, into a pocket or off the table, and asks its strategy what follows.
    pub(super) fn go_down(&mut self, ball: usize, pocket: Option<PocketId>) {
        let (sphere, id) = (self.sphere(ball), BallId::new(ball));
        let (kind, phase) = match pocket {
            Some(pocket) => (EventKind::Pocket { ball: id, pocket }, Phase::Pocketed),
            None => (EventKind::OffTable { ball: id }, Phase::OffTable),
        };
        self.report(kind, sphere.position, sphere.velocity.length());
        self.set_course(ball, Motion::in_phase(phase, &sphere, self.clock.now, self.table.physics()));
        let times_pocketed = self.bodies[ball].times_pocketed.saturating_add(1);
        self.bodies[ball].times_pocketed = times_pocketed;

        let rule = &self.pocket_rules[ball];
        let Some(strategy) = &rule.strategy else { return };
        let is_free = |place| self.is_free(place, sphere.radius, None);
        let fate = strategy.fate(&Pocketing {
            ball: id,
            pocket,
            times_pocketed,
            home: rule.home,
            is_free: &is_free,
        });
        if let Fate::ReturnTo(place) = fate
            && is_free(place)
        {
            let returned = sphere.resting_at(place);
            self.move_to(ball, &returned);
            self.report(EventKind::Returned { ball: id }, returned.position, 0.0);
        }
    }
}
