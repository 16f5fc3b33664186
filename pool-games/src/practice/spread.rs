//! Where a stroke may leave the cue ball, in a hand that shakes.

use pool_sim::{BallId, PocketId, Vec2};

use crate::{Game, Noise, Random, Shot};

/// How many deliveries a [`Spread`] tries.
const TRIES: usize = 48;

/// Where one delivery left the cue ball.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Stop {
    /// In metres. `None` if it was lost.
    pub at: Option<Vec2>,
    /// Whether it stayed up, and the first ball that drops with no shake still went in that pocket.
    pub is_as_planned: bool,
}

/// Where the cue ball may stop, found a few deliveries at a time. Every stroke gets the same 48 shakes, so that two
/// spreads can be compared.
#[derive(Clone, Debug)]
pub struct Spread {
    game: Game,
    shot: Shot,
    hand: Noise,
    random: Random,
    /// The first pot with no shake, if there is one, once that has been tried.
    planned: Option<Option<(BallId, PocketId)>>,
    stops: Vec<Stop>,
    left: usize,
}

impl Spread {
    /// Nothing is simulated yet.
    pub fn new(game: &Game, shot: Shot, hand: Noise) -> Self {
        let random = Random::new(0, 0);
        Self { game: game.without_past(), shot, hand, random, planned: None, stops: Vec::new(), left: TRIES }
    }

    /// Runs at most so many more simulations, and returns whether it has finished.
    pub fn work(&mut self, simulations: u32) -> bool {
        for _ in 0..simulations {
            if self.is_finished() {
                break;
            }
            self.try_once();
        }
        self.is_finished()
    }

    /// Whether all the deliveries have been tried.
    pub fn is_finished(&self) -> bool {
        self.left == 0
    }

    /// Those so far. There are none for a stroke that cannot be played.
    pub fn stops(&self) -> &[Stop] {
        &self.stops
    }

    /// How often it went [as planned](Stop::is_as_planned), from 0 to 1. `None` if the stroke pots no object ball.
    pub fn pot_rate(&self) -> Option<f64> {
        self.planned.flatten()?;
        let potted = self.stops.iter().filter(|stop| stop.is_as_planned).count();
        (!self.stops.is_empty()).then(|| potted as f64 / self.stops.len() as f64)
    }

    fn try_once(&mut self) {
        let shot = match self.planned {
            Some(_) => self.hand.deliver(self.shot, &self.game, &mut self.random),
            None => self.shot,
        };
        let Ok(preview) = self.game.preview(shot) else { return self.left -= 1 };
        let record = preview.record;
        let first_pot = record.pocketed().iter().copied().find(|&(ball, _)| ball != record.cue_ball());
        let Some(planned) = self.planned else { return self.planned = Some(first_pot) };
        let at = record.left.iter().find(|&&(ball, _)| ball == record.cue_ball()).map(|&(_, at)| at);
        let is_potted = planned.is_none_or(|pot| record.pocketed().contains(&pot));
        self.stops.push(Stop { at, is_as_planned: is_potted && at.is_some() });
        self.left -= 1;
    }
}
