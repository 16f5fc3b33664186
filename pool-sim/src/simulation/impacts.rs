//! A ball meets a ball or a cushion.

use super::Simulation;
use super::chatter::{CLUSTER_WORK, Contact, LONG_SHOT, STRAINED_WORK};
use crate::contact::{Rail, Target};
use crate::impact::{self, Surroundings};
use crate::maths::{max, min};
use crate::motion::{Phase, Sphere};
use crate::search::Bounds;
use crate::tolerance::{CLOSING, GENTLE, SLOW, SLOW_ALOFT, press_margin};
use crate::{BallId, CushionId, EventKind, Vec2, Vec3};

/// No impact reaches across a gap wider than this, in radii.
const FURTHEST_REACH: f64 = 0.25;
/// Balls whose masses differ by more than this are left out of each other's clusters, which would need tiny steps.
const MOST_MASS_RATIO: f64 = 1000.0;

impl Simulation {
    #[inline(never)]
    pub(super) fn meet_ball(&mut self, a: usize, b: usize) {
        let (one, other) = (self.sphere(a), self.sphere(b));
        let normal = impact::contact_normal(&one, &other, self.table.physics());
        let closing = (one.velocity - other.velocity).dot(normal);
        let is_aloft = one.is_aloft() || other.is_aloft();
        let is_slow = closing < if is_aloft { SLOW_ALOFT } else { SLOW };
        let first = self.count_impact(a, is_slow, 1);
        let second = self.count_impact(b, is_slow, 1);
        let is_late_aloft = is_aloft && self.clock.now > LONG_SHOT;
        let is_forced = match (first.is_overworked(), second.is_overworked()) {
            (true, true) => true,
            (false, false) => false,
            _ => is_late_aloft,
        };
        if !(is_forced || is_slow && (first.is_creeping() || second.is_creeping() || self.is_nudge(closing)))
        {
            self.collide([a, b], [one, other], normal, closing);
        } else if is_aloft {
            self.lower_one_of(a, b);
        } else {
            self.press(&[a, b], is_forced);
        }
    }

    /// Resolves the impact of two balls, the lower index first, with any others that it reaches.
    #[inline(always)]
    pub(super) fn collide(&mut self, [a, b]: [usize; 2], before: [Sphere; 2], normal: Vec3, closing: f64) {
        let [mut one, mut other] = before;
        let reach = one.radius + other.radius + press_margin(one.radius);
        // A search that gave up reports balls that are not touching yet.
        if closing > 0.0 && (one.position - other.position).length_squared() < reach * reach {
            impact::collide(&mut one, &mut other, normal, closing, &self.table.physics().ball);
            if closing >= SLOW
                && self.has_bystander([a, b], &before)
                && self.spread([a, b], [one, other], closing)
            {
                return;
            }
            self.report_balls([a, b], &one, other.position, closing);
            impact::settle(&mut one, self.table.physics());
            impact::settle(&mut other, self.table.physics());
        }
        self.set_free(a, &one);
        self.set_free(b, &other);
    }

    /// Whether a third ball is anywhere near either of a pair.
    #[inline(always)]
    fn has_bystander(&self, pair: [usize; 2], [one, other]: &[Sphere; 2]) -> bool {
        let reach = (1.0 + FURTHEST_REACH) * max(one.radius, other.radius);
        let mut found = false;
        self.balls_around(Bounds::between(one.position.xy(), other.position.xy()).grown(reach), |third| {
            if !pair.contains(&third) {
                let motion = &self.bodies[third].motion;
                let (at, near) = (motion.position_at(self.clock.now).xy(), reach + motion.radius);
                let nearest = min(
                    (at - one.position.xy()).length_squared(),
                    (at - other.position.xy()).length_squared(),
                );
                found |= nearest < near * near;
            }
        });
        found
    }

    /// Solves the impact as a cluster if a third ball is reached within its time. `alone` is how the pair would part.
    #[inline(never)]
    fn spread(&mut self, pair: [usize; 2], alone: [Sphere; 2], closing: f64) -> bool {
        if pair.iter().any(|&ball| self.is_spent(ball)) {
            return false;
        }
        let before = pair.map(|ball| self.sphere(ball));
        let time = impact::contact_time(&before[0], &before[1], closing);
        let mut neighbours = std::mem::take(&mut self.scratch.neighbours);
        let is_reached = (0..2).any(|end| {
            self.near(pair[end], FURTHEST_REACH * before[end].radius, &mut neighbours);
            neighbours.iter().filter(|third| !pair.contains(third)).any(|&third| {
                let (third, ball) = (self.sphere(third), &before[end]);
                let (apart, distance) =
                    (third.position - ball.position, third.position.distance(ball.position));
                let toward = |ball: &Sphere| (ball.velocity - third.velocity).dot(apart) / distance;
                distance - ball.radius - third.radius < time * max(toward(ball), toward(&alone[end]))
            })
        });
        self.scratch.neighbours = neighbours;
        if !is_reached || !are_matched(before[0].mass, before[1].mass) {
            return false;
        }
        let speed = max(max(before[0].velocity.length(), before[1].velocity.length()), closing);
        let reach = min(speed * time, FURTHEST_REACH * min(before[0].radius, before[1].radius));
        let mut cluster = self.scratch.cluster.take().unwrap_or_default();
        let physics = *self.table.physics();
        let has_spread = cluster.solve(pair, closing, reach, self, &physics);
        if has_spread {
            for ([(a, one), (b, other)], speed) in cluster.contacts(physics.ball.restitution) {
                let speed = if [a, b] == pair { closing } else { speed };
                self.report_balls([a, b], one, other.position, speed);
            }
            let work = if cluster.was_strained() { STRAINED_WORK } else { CLUSTER_WORK };
            for (ball, mut sphere) in cluster.struck() {
                impact::settle(&mut sphere, &physics);
                self.count_impact(ball, false, work);
                self.set_free(ball, &sphere);
            }
        }
        self.scratch.cluster = Some(cluster);
        has_spread
    }

    #[inline]
    fn is_spent(&self, ball: usize) -> bool {
        self.bodies[ball].chatter.is_spent(self.clock.now)
    }

    #[inline(never)]
    pub(super) fn meet_rail(&mut self, ball: usize, rail: Rail) {
        self.meet_cushion(ball, self.sphere(ball), rail.cushion, rail.normal().into(), Vec2::ZERO);
    }

    #[inline(never)]
    pub(super) fn meet_piece(&mut self, ball: usize, piece: u32) {
        let (sphere, now) = (self.sphere(ball), self.clock.now);
        let near = self.walls.nearness(piece, sphere.position, sphere.radius, now);
        // A ball in the air can meet a pocket's back while its centre is far from the drop.
        if self.bodies[ball].motion.phase == Phase::Airborne
            && let Some(Target::Pocket(pocket)) = near.as_ref().map(|near| near.target)
            && let Some(&back) = self.walls.back(pocket)
        {
            return self.meet_back(ball, sphere, pocket, back);
        }
        // A search that gave up reports a piece that is not touched yet.
        let Some(near) = near.filter(|near| near.probe.gap < press_margin(sphere.radius)) else {
            return self.restart(ball);
        };
        match near.target {
            Target::Pocket(pocket) => self.meet_pocket(ball, sphere, pocket),
            Target::Cushion(cushion) => {
                self.meet_cushion(ball, sphere, cushion, near.probe.normal, near.velocity)
            }
        }
    }

    #[inline(always)]
    fn meet_cushion(&mut self, ball: usize, sphere: Sphere, cushion: CushionId, normal: Vec3, carried: Vec2) {
        let closing = -(sphere.velocity - carried.into()).dot(normal);
        let is_slow = closing < if sphere.is_aloft() { SLOW_ALOFT } else { SLOW };
        let chatter = self.count_impact(ball, is_slow, 1);
        let is_forced = chatter.is_overworked();
        if !(is_forced || is_slow && (chatter.is_creeping() || self.is_nudge(closing))) {
            self.rebound(ball, sphere, cushion, normal, carried);
        } else if !sphere.is_aloft() {
            self.press(&[ball], is_forced);
        } else if normal.xy() != Vec2::ZERO && self.is_over_cloth(sphere.position.xy()) {
            self.set_down(ball);
        } else {
            self.go_down(ball, self.pocket_under(sphere.position.xy()));
        }
    }

    /// Bounces a ball off a cushion that moves at `carried`. `normal` points from the cushion to the ball.
    #[inline(always)]
    pub(super) fn rebound(
        &mut self,
        ball: usize,
        mut sphere: Sphere,
        cushion: CushionId,
        normal: Vec3,
        carried: Vec2,
    ) {
        let physics = self.table.physics();
        sphere.velocity -= carried.into();
        let closing = -sphere.velocity.dot(normal);
        if closing > 0.0 {
            if normal.z > 0.0 {
                let (restitution, friction) = physics.cushion.in_the_air(closing);
                impact::bounce(&mut sphere, normal, restitution, friction);
            } else {
                let tilt = (self.walls.girth(sphere.radius).nose - sphere.position.z) / sphere.radius;
                impact::rebound(&mut sphere, normal.xy(), tilt, physics);
            }
            if !physics.jumps {
                sphere.velocity.z = 0.0;
            }
        }
        sphere.velocity += carried.into();
        self.report_cushion(ball, &sphere, cushion, normal, closing);
        self.set_free(ball, &sphere);
    }

    /// Reports a contact of two balls, the lower index first, unless it is part of a lasting one.
    #[inline]
    pub(super) fn report_balls(&mut self, [a, b]: [usize; 2], one: &Sphere, other: Vec3, closing: f64) {
        if self.is_news(Contact::Balls(a as u32, b as u32), closing) {
            self.report_contact(
                EventKind::Ball { balls: [BallId::new(a), BallId::new(b)] },
                one,
                other,
                closing,
            );
        }
    }

    /// The same for a cushion. `normal` points from it to the ball.
    #[inline(always)]
    pub(super) fn report_cushion(
        &mut self,
        ball: usize,
        sphere: &Sphere,
        cushion: CushionId,
        normal: Vec3,
        closing: f64,
    ) {
        if self.is_news(Contact::Cushion(ball as u32, cushion.index() as u32), closing) {
            let point = sphere.position - normal * sphere.radius;
            self.report_contact(
                EventKind::Cushion { ball: BallId::new(ball), cushion },
                sphere,
                point,
                closing,
            );
        }
    }

    #[inline]
    fn is_news(&mut self, contact: Contact, closing: f64) -> bool {
        closing >= GENTLE || closing > CLOSING && self.recent_contacts.note(contact, self.clock.now)
    }
}

fn are_matched(mass: f64, other_mass: f64) -> bool {
    max(mass, other_mass) <= MOST_MASS_RATIO * min(mass, other_mass)
}

impl Surroundings for Simulation {
    fn sphere(&self, ball: usize) -> Sphere {
        Simulation::sphere(self, ball)
    }

    fn near(&self, ball: usize, reach: f64, found: &mut Vec<usize>) {
        let own = &self.bodies[ball].motion;
        let at = own.position_at(self.clock.now);
        found.clear();
        self.balls_around(Bounds::around(at.xy(), own.radius + reach), |other| {
            let motion = &self.bodies[other].motion;
            let within = own.radius + motion.radius + reach;
            let is_near = (motion.position_at(self.clock.now) - at).length_squared() < within * within;
            if is_near && other != ball && are_matched(own.mass, motion.mass) && !self.is_spent(other) {
                found.push(other);
            }
        });
        found.sort_unstable();
    }
}
