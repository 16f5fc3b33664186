//! Where a stroke leads, before it is played.

use std::mem::MaybeUninit;

use pool_facade::{Angles, Line, Paths};

use crate::calls::answer;
use crate::handles::with;
use crate::loans::Loan;
use crate::{PoolGame, PoolShot, PoolSim, PoolStatus, PoolStroke, PoolVec3};

/// An unbroken stretch of one ball's path.
#[repr(C)]
#[derive(Clone, Copy, Debug)]
pub struct PoolPath {
    /// Where its centre goes.
    pub points: *const PoolVec3,
    /// How many.
    pub point_count: usize,
    /// The ball's index.
    pub ball: u32,
}

/// An aim line, or a whole shot's paths.
#[repr(C)]
#[derive(Clone, Copy, Debug)]
pub struct PoolPaths {
    /// In an aim line, the cue ball's way to the ghost comes first.
    pub paths: *const PoolPath,
    /// How many.
    pub path_count: usize,
    /// In an aim line, where the cue ball first touches something, or else stops.
    pub ghost: PoolVec3,
    /// In an aim line, the ball that it touches there; or else -1.
    pub hit: i32,
    /// In an aim line, whether it drops or leaves the table, having touched nothing.
    pub is_lost: i32,
}

/// Gives the aim line of a stroke: to the first contact, and a short way on.
#[unsafe(no_mangle)]
pub extern "C" fn pool_sim_guide(
    sim: *const PoolSim,
    ball: u32,
    stroke: PoolStroke,
    paths: Option<&mut MaybeUninit<PoolPaths>>,
) -> PoolStatus {
    answer(paths, || {
        with(sim, |sim, loans| {
            let guide = sim.sandbox.guide(ball as usize, stroke.row(), Angles::Radians, [None; 3])?;
            Ok(lend(&guide, loans.renew("guide")))
        })
    })
}

/// Gives every ball's whole path after a stroke.
#[unsafe(no_mangle)]
pub extern "C" fn pool_sim_forecast(
    sim: *const PoolSim,
    ball: u32,
    stroke: PoolStroke,
    paths: Option<&mut MaybeUninit<PoolPaths>>,
) -> PoolStatus {
    answer(paths, || {
        with(sim, |sim, loans| {
            let forecast = sim.sandbox.forecast(ball as usize, stroke.row(), Angles::Radians, [None; 3])?;
            Ok(lend(&forecast, loans.renew("forecast")))
        })
    })
}

/// Gives the aim line of a shot: to the first contact, and a short way on.
#[unsafe(no_mangle)]
pub extern "C" fn pool_game_guide(
    game: *const PoolGame,
    shot: PoolShot,
    paths: Option<&mut MaybeUninit<PoolPaths>>,
) -> PoolStatus {
    answer(paths, || {
        with(game, |held, loans| Ok(lend(&held.game.guide_of(shot.checked()?)?, loans.renew("guide"))))
    })
}

/// Gives every ball's whole path after a shot.
#[unsafe(no_mangle)]
pub extern "C" fn pool_game_forecast(
    game: *const PoolGame,
    shot: PoolShot,
    paths: Option<&mut MaybeUninit<PoolPaths>>,
) -> PoolStatus {
    answer(paths, || {
        with(game, |held, loans| Ok(lend(&held.game.forecast_of(shot.checked()?)?, loans.renew("forecast"))))
    })
}

fn lend(found: &Paths, loan: &mut Loan) -> PoolPaths {
    let paths: Vec<_> = found.lines.iter().map(|line| path(line, loan)).collect();
    let (paths, path_count) = loan.array(paths);
    PoolPaths {
        paths,
        path_count,
        ghost: PoolVec3::of(&found.ghost.unwrap_or_default()),
        hit: found.hit.map_or(-1, |ball| ball as i32),
        is_lost: found.is_lost.into(),
    }
}

fn path(line: &Line, loan: &mut Loan) -> PoolPath {
    let (points, point_count) = loan.array(line.points.chunks_exact(3).map(PoolVec3::of));
    PoolPath { points, point_count, ball: line.ball as u32 }
}
