//! Strokes, and what is declared with them.

use pool_facade::{Angles, STROKE_COLUMNS};
use pool_games::{Call, Shot};
use pool_sim::{BallId, Cue, PocketId};

use crate::calls::Failure;
use crate::{POOL_ERROR_REFUSED, PoolVec2};

/// How the cue meets the ball.
#[repr(C)]
#[derive(Clone, Copy, Debug, Default)]
pub struct PoolStroke {
    /// In radians from +x toward +y.
    pub aim: f64,
    /// The cue's speed. A break is about 8.
    pub speed: f64,
    /// How far the tip is to the right of the centre, in ball radii. With `top`, it may be 0.514 from the centre.
    pub side: f64,
    /// How far it is above the centre, in ball radii.
    pub top: f64,
    /// The cue's angle to the cloth.
    pub elevation: f64,
}

/// The ball in hand is played from `place`.
pub const POOL_SHOT_FROM_HAND: u32 = 1;
/// `ball` is called. A call that is needed and left out is guessed from the aim.
pub const POOL_SHOT_CALLS_BALL: u32 = 2;
/// `pocket` is called for it.
pub const POOL_SHOT_CALLS_POCKET: u32 = 4;
/// The turn will end whatever drops.
pub const POOL_SHOT_SAFETY: u32 = 8;
/// Nine-ball's push-out.
pub const POOL_SHOT_PUSH_OUT: u32 = 16;

/// A stroke in a game, and what the striker declares with it. All zero declares nothing.
#[repr(C)]
#[derive(Clone, Copy, Debug, Default)]
pub struct PoolShot {
    /// The stroke on the cue ball.
    pub stroke: PoolStroke,
    /// See POOL_SHOT_FROM_HAND.
    pub place: PoolVec2,
    /// Any of the POOL_SHOT flags.
    pub flags: u32,
    /// An index into the balls, which need not be its number.
    pub ball: u32,
    /// An index into the pockets.
    pub pocket: u32,
}

impl PoolStroke {
    pub(crate) fn row(self) -> [f64; STROKE_COLUMNS] {
        [self.aim, self.speed, self.side, self.top, self.elevation]
    }
}

impl PoolShot {
    pub(crate) fn checked(self) -> Result<Shot, Failure> {
        let has = |flag| self.flags & flag != 0;
        let refused = |fault| Err(Failure::new(POOL_ERROR_REFUSED, format_args!("shot.flags: {fault}")));
        if self.flags >= 2 * POOL_SHOT_PUSH_OUT {
            return refused("it has an unknown flag; zero the struct before filling it");
        }
        if has(POOL_SHOT_CALLS_POCKET) && !has(POOL_SHOT_CALLS_BALL) {
            return refused("it calls a pocket and no ball; add POOL_SHOT_CALLS_BALL");
        }
        let mut shot = Shot::new(Angles::Radians.strike(self.stroke.row(), Cue::default())?);
        let pocket = has(POOL_SHOT_CALLS_POCKET).then(|| PocketId::new(self.pocket as usize));
        shot.call = has(POOL_SHOT_CALLS_BALL).then(|| Call::new(BallId::new(self.ball as usize), pocket));
        shot.from = has(POOL_SHOT_FROM_HAND).then(|| <[f64; 2]>::from(self.place).into());
        shot.safety = has(POOL_SHOT_SAFETY);
        shot.push_out = has(POOL_SHOT_PUSH_OUT);
        Ok(shot)
    }
}

impl From<Shot> for PoolShot {
    fn from(shot: Shot) -> Self {
        let [aim, speed, side, top, elevation] = Angles::Radians.row(shot.strike);
        let pocket = shot.call.and_then(|call| call.pocket);
        let flags = [
            (POOL_SHOT_FROM_HAND, shot.from.is_some()),
            (POOL_SHOT_CALLS_BALL, shot.call.is_some()),
            (POOL_SHOT_CALLS_POCKET, pocket.is_some()),
            (POOL_SHOT_SAFETY, shot.safety),
            (POOL_SHOT_PUSH_OUT, shot.push_out),
        ];
        Self {
            stroke: PoolStroke { aim, speed, side, top, elevation },
            place: shot.from.unwrap_or_default().into(),
            flags: flags.into_iter().filter_map(|(flag, is_set)| is_set.then_some(flag)).sum(),
            ball: shot.call.map_or(0, |call| call.ball.index() as u32),
            pocket: pocket.map_or(0, |pocket| pocket.index() as u32),
        }
    }
}
