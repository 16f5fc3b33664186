//! What sets the levels apart: how long each thinks, and how its hand shakes.

use pool_sim::{Strike, Vec2, limits};

use crate::{Game, Level, Noise, Random, Shot};

/// The softest stroke that a shaken hand makes, in m/s.
const LEAST_CUE_SPEED: f64 = 0.01;

/// The steepest, in radians: just short of upright.
const MOST_ELEVATION: f64 = 1.48;

/// How far a tip that is off by one ball radius sends the cue ball off line, in radians.
const SQUIRT_PER_RADIUS: f64 = 0.07;

impl Level {
    /// The most simulations that the computer uses for a decision at this level. `Easy` takes more, and has a
    /// steadier hand, in straight pool, bank pool and cutthroat.
    pub fn budget(self) -> u32 {
        match self {
            Self::Easy => 40,
            Self::Medium => 1_000,
            Self::Hard => 6_000,
            Self::Champion => 15_000,
        }
    }

    /// How much the computer's hand shakes at this level.
    pub fn noise(self) -> Noise {
        Noise::times_tournament(match self {
            Self::Easy => 12.0,
            Self::Medium => 3.2,
            Self::Hard | Self::Champion => 1.0,
        })
    }
}

impl Noise {
    pub(crate) fn times_tournament(times: f64) -> Self {
        // A weak player's aim is far worse than an expert's; the rest of the stroke, less so.
        let (best, rest) = (Noise::TOURNAMENT, f64::sqrt(times));
        Noise::new(best.aim * times, best.speed * rest, best.elevation * rest, best.tip * rest)
    }

    /// The strike as a hand with this noise delivers it, to a ball of `ball_radius` metres.
    ///
    /// Aim, speed, elevation and the tip's two offsets each get their own normal error. The result is then
    /// brought back within the cue's limits, so a shake never miscues.
    ///
    /// ```
    /// use pool_games::{Noise, Random};
    /// use pool_sim::Strike;
    ///
    /// let shaken = Noise::TOURNAMENT.shake(Strike::new(0.0, 2.0), 0.028575, &mut Random::new(1, 0));
    /// assert!(shaken.aim() != 0.0 && shaken.aim().abs() < 0.01);
    /// ```
    pub fn shake(&self, strike: Strike, ball_radius: f64, random: &mut Random) -> Strike {
        self.apply(std::array::from_fn(|_| random.normal()), strike, ball_radius)
    }

    /// `shot` as this hand delivers it in `game`: [shaken](Self::shake), and with the cue still clear of what is
    /// behind the ball.
    pub fn deliver(&self, mut shot: Shot, game: &Game, random: &mut Random) -> Shot {
        let cue_ball = game.cue_ball();
        let mut table = game.simulation().clone();
        if let Some(from) = shot.from {
            table.place_ball(cue_ball, from).ok();
        }
        let radius = table.ball(cue_ball).map_or(game.table().ball_radius(), |ball| ball.radius());
        let strike = self.shake(shot.strike, radius, random);
        shot.strike = table.clearance(cue_ball, strike).map_or(strike, |clearance| clearance.raise(strike));
        shot
    }

    /// How far aim and squirt each turn the cue ball's direction, as standard deviations in radians.
    pub(crate) fn turns(&self, ball_radius: f64) -> Vec2 {
        Vec2::new(self.aim, SQUIRT_PER_RADIUS * self.tip / ball_radius)
    }

    /// `errors` are of aim, speed, elevation, side and top, in standard deviations.
    pub(crate) fn apply(&self, errors: [f64; 5], strike: Strike, ball_radius: f64) -> Strike {
        let [aim, speed, elevation, side, top] = errors;
        let mut tip =
            Vec2::new(strike.side(), strike.top()) + Vec2::new(side, top) * (self.tip / ball_radius);
        if tip.length() > limits::MAX_TIP_OFFSET {
            tip = tip * (0.999 * limits::MAX_TIP_OFFSET / tip.length());
        }
        let speed = (strike.speed() + speed * self.speed).clamp(LEAST_CUE_SPEED, limits::MAX_CUE_SPEED);
        Strike::new(strike.aim() + aim * self.aim, speed)
            .with_tip(tip.x, tip.y)
            .with_cue(strike.cue())
            .with_elevation(
                (strike.elevation() + elevation * self.elevation).abs().clamp(0.0, MOST_ELEVATION),
            )
    }
}
