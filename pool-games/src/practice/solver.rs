//! Finding strokes that do what an exercise asks.

use pool_sim::Strike;

use super::exercise::{Exercise, Target};
use crate::analysis::{Analysis, Analyst, Candidate};
use crate::{Action, Game, Noise, Random, Shot};

/// How many strokes are drawn at random, and how many shakes each that succeeds is given.
const DRAWS: u32 = 3000;
const SHAKES: u32 = 32;
/// It stops drawing once it has this many.
const ENOUGH: usize = 40;
const SHOWN: usize = 3;

/// A search for strokes that pass an [`Exercise`], made a slice at a time.
///
/// Pots and runs are left to the [analysis](crate::analysis). Other strokes are drawn at random, and the ones that
/// best survive a shaking hand are kept.
#[derive(Debug)]
pub struct Solver {
    game: Game,
    target: Option<Target>,
    analysis: Option<Analysis>,
    random: Random,
    draws_left: u32,
    /// Each stroke that passes, and how often it does when shaken.
    found: Vec<(Shot, f64)>,
}

impl Solver {
    /// For an attempt at `exercise` that has reached `game`.
    pub fn new(exercise: &Exercise, game: &Game) -> Self {
        let analyst = Analyst::default().with_candidates(SHOWN);
        let analysis = match exercise.target {
            None => Some(analyst.best(game)),
            Some(Target { pot, pocket, stop, .. }) => {
                pot.and_then(|ball| analyst.pot(game, ball, pocket, stop.map(|zone| zone.at)).ok())
            }
        };
        Self {
            game: game.without_past(),
            target: exercise.target,
            draws_left: if analysis.is_some() { 0 } else { DRAWS },
            analysis,
            random: Random::new(0, 0),
            found: Vec::new(),
        }
    }

    /// Runs about so many more simulations, and returns whether it has finished.
    pub fn work(&mut self, simulations: u32) -> bool {
        if let Some(analysis) = &mut self.analysis {
            if !analysis.work(simulations) || self.target.is_none() {
                return analysis.work(0);
            }
            for candidate in analysis.candidates() {
                if let Action::Strike(shot) = candidate.action {
                    self.weigh(shot);
                }
            }
            self.analysis = None;
            self.draws_left = if self.found.is_empty() { DRAWS } else { 0 };
        }
        for _ in 0..simulations.min(self.draws_left) {
            self.draws_left -= 1;
            if let Some(shot) = self.draw() {
                self.weigh(shot);
            }
            if self.found.len() == ENOUGH {
                self.draws_left = 0;
                break;
            }
        }
        self.draws_left == 0
    }

    /// From 0 to 1.
    pub fn progress(&self) -> f64 {
        self.analysis.as_ref().map_or(1.0 - f64::from(self.draws_left) / f64::from(DRAWS), Analysis::progress)
    }

    /// The best few, once it has finished. Where there is a target, `succeeds` is the chance of meeting all of it.
    pub fn candidates(&self) -> Vec<Candidate> {
        if let Some(analysis) = self.analysis.as_ref().filter(|_| self.target.is_none()) {
            return analysis.candidates();
        }
        let mut found = self.found.clone();
        found.sort_by(|a, b| b.1.total_cmp(&a.1));
        let described = found.into_iter().take(SHOWN).filter_map(|(shot, succeeds)| {
            let candidate =
                Analyst::default().with_budget(SHAKES).weigh(&self.game, shot).ok()?.finish().pop()?;
            Some(Candidate { succeeds, ..candidate })
        });
        described.collect()
    }

    /// At some part of a ball on, or with none, at the place to stop.
    fn draw(&mut self) -> Option<Shot> {
        let state = self.game.state();
        let cue_ball = self.game.cue_ball();
        let from = state.position(cue_ball)?;
        let target = self.target?;
        let ball = target.pot.or_else(|| self.random.pick(&self.game.balls_on()).copied());
        let way = ball.and_then(|ball| state.position(ball)).or(target.stop.map(|zone| zone.at))? - from;
        let width = if ball.is_some() { 2.0 * self.game.table().ball_radius() } else { 0.0 };
        let aim = (way + way.normalized()?.perp() * (width * self.random.between(-1.0, 1.0))).angle();
        let root_of_speed = self.random.between(0.4, 2.0);
        let top = if ball.is_some() { self.random.between(-0.4, 0.4) } else { 0.0 };
        let strike = Strike::new(aim, root_of_speed * root_of_speed).with_tip(0.0, top);
        Some(Shot::new(self.game.simulation().clearance(cue_ball, strike).ok()?.raise(strike)))
    }

    fn weigh(&mut self, shot: Shot) {
        let Some(target) = self.target else { return };
        let passes =
            |shot| self.game.preview(shot).is_ok_and(|preview| target.fault(&self.game, &preview).is_none());
        if passes(shot) {
            let mut random = Random::new(1, 0);
            let shakes =
                (0..SHAKES).filter(|_| passes(Noise::TOURNAMENT.deliver(shot, &self.game, &mut random)));
            let rate = shakes.count() as f64 / f64::from(SHAKES);
            self.found.push((shot, rate));
        }
    }
}
