//! Balls on a table, with no rules.

use std::ffi::c_char;
use std::mem::MaybeUninit;

use pool_facade::{Angles, Frame, NewBall, Sandbox, Text};

use crate::calls::{Failure, act, answer, call, read, warned};
use crate::handles::{Handle, free, with};
use crate::scenes::at_once;
use crate::{PoolFrame, PoolStatus, PoolStroke, PoolVec2, PoolVec3};

/// Balls on a table, with no rules.
#[derive(Clone, Debug)]
pub struct PoolSim {
    pub(crate) sandbox: Sandbox,
    frame: Frame,
}

impl Handle for PoolSim {
    const ARGUMENT: &str = "sim";
}

fn open(mut sandbox: Sandbox) -> Result<*mut PoolSim, Failure> {
    sandbox.track_orientation();
    PoolSim { sandbox, frame: Frame::default() }.into_handle()
}

/// Makes a simulation of a scene's table, balls and cue, before its shots. A preset's name, such as "pool-9ft", is an
/// empty table.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn pool_sim_new(
    scene: *const c_char,
    sim: Option<&mut MaybeUninit<*mut PoolSim>>,
) -> PoolStatus {
    answer(sim, || open(warned(Sandbox::read(Text::of(&unsafe { read(scene, "scene") }?)))?))
}

/// Makes a copy, which goes on with the same bits. It is the cheap way to roll back.
#[unsafe(no_mangle)]
pub extern "C" fn pool_sim_clone(
    sim: *const PoolSim,
    copy: Option<&mut MaybeUninit<*mut PoolSim>>,
) -> PoolStatus {
    answer(copy, || with(sim, |sim, _| sim.clone().into_handle()))
}

/// Gives all of it as JSON, even in mid-shot.
#[unsafe(no_mangle)]
pub extern "C" fn pool_sim_store(
    sim: *const PoolSim,
    stored: Option<&mut MaybeUninit<*const c_char>>,
) -> PoolStatus {
    answer(stored, || with(sim, |sim, loans| Ok(loans.renew("store").text(&sim.sandbox.store()?))))
}

/// Opens what was stored. It goes on with the same bits.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn pool_sim_restore(
    stored: *const c_char,
    sim: Option<&mut MaybeUninit<*mut PoolSim>>,
) -> PoolStatus {
    answer(sim, || open(Sandbox::restore(&unsafe { read(stored, "stored") }?)?))
}

/// Gives the table and the balls as they are now, as a scene.
#[unsafe(no_mangle)]
pub extern "C" fn pool_sim_to_scene(
    sim: *const PoolSim,
    scene: Option<&mut MaybeUninit<*const c_char>>,
) -> PoolStatus {
    answer(scene, || with(sim, |sim, loans| Ok(loans.renew("to_scene").text(&sim.sandbox.to_scene()?))))
}

/// Frees it, with all the texts and arrays that it gave. NULL is passed over.
#[unsafe(no_mangle)]
pub extern "C" fn pool_sim_free(sim: *mut PoolSim) -> PoolStatus {
    call(|| free(sim))
}

/// Adds a ball at rest, and gives its index. A `radius` or a `mass` of 0 is the table's own.
#[unsafe(no_mangle)]
pub extern "C" fn pool_sim_add_ball(
    sim: *mut PoolSim,
    position: PoolVec2,
    radius: f64,
    mass: f64,
    ball: Option<&mut MaybeUninit<u32>>,
) -> PoolStatus {
    let [radius, mass] = [radius, mass].map(|number| (number != 0.0).then_some(number));
    let new = NewBall { position: position.into(), radius, mass, ..NewBall::default() };
    act(ball, || with(sim, |sim, _| Ok(sim.sandbox.add_ball(&new)? as u32)))
}

/// Puts a ball at rest at a place, whether or not it was in play.
#[unsafe(no_mangle)]
pub extern "C" fn pool_sim_place_ball(sim: *mut PoolSim, ball: u32, position: PoolVec2) -> PoolStatus {
    call(|| with(sim, |sim, _| Ok(sim.sandbox.place_ball(ball as usize, position.into())?)))
}

/// Takes a ball out of play. It keeps its index.
#[unsafe(no_mangle)]
pub extern "C" fn pool_sim_remove_ball(sim: *mut PoolSim, ball: u32) -> PoolStatus {
    call(|| with(sim, |sim, _| Ok(sim.sandbox.remove_ball(ball as usize)?)))
}

/// Sets a ball's velocity and its spin.
#[unsafe(no_mangle)]
pub extern "C" fn pool_sim_set_motion(
    sim: *mut PoolSim,
    ball: u32,
    velocity: PoolVec3,
    spin: PoolVec3,
) -> PoolStatus {
    call(|| with(sim, |sim, _| Ok(sim.sandbox.set_motion(ball as usize, velocity.into(), spin.into())?)))
}

/// Strikes a ball that is at rest.
#[unsafe(no_mangle)]
pub extern "C" fn pool_sim_strike(sim: *mut PoolSim, ball: u32, stroke: PoolStroke) -> PoolStatus {
    call(|| {
        with(sim, |sim, _| Ok(sim.sandbox.strike(ball as usize, stroke.row(), Angles::Radians, [None; 3])?))
    })
}

/// Advances by so many seconds, which may be 0. The size of the steps changes nothing but the balls' orientations.
#[unsafe(no_mangle)]
pub extern "C" fn pool_sim_step(
    sim: *mut PoolSim,
    seconds: f64,
    frame: Option<&mut MaybeUninit<PoolFrame>>,
) -> PoolStatus {
    act(frame, || {
        with(sim, |sim, loans| {
            at_once(|work| sim.sandbox.step(seconds, work))?;
            sim.sandbox.show(&mut sim.frame, seconds);
            Ok(PoolFrame::of(&sim.frame, loans.renew("step")))
        })
    })
}

/// Advances until every ball has stopped.
#[unsafe(no_mangle)]
pub extern "C" fn pool_sim_run(sim: *mut PoolSim, frame: Option<&mut MaybeUninit<PoolFrame>>) -> PoolStatus {
    act(frame, || {
        with(sim, |sim, loans| {
            let start = sim.sandbox.simulation().time();
            at_once(|work| sim.sandbox.run(&[], work))?;
            let seconds = sim.sandbox.simulation().time() - start;
            sim.sandbox.show(&mut sim.frame, seconds);
            Ok(PoolFrame::of(&sim.frame, loans.renew("run")))
        })
    })
}
