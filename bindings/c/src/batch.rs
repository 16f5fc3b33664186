//! Many shots at once.

use std::ffi::c_char;
use std::mem::MaybeUninit;
use std::slice;

use pool_facade::{Angles, Batch, STROKE_COLUMNS, Sandbox, Shots, Text};

use crate::calls::{Failure, answer, read, warned};
use crate::loans::{Loan, lend_to_thread};
use crate::scenes::on_threads;
use crate::{POOL_ERROR_REFUSED, PoolStatus, PoolStroke, PoolVec2};

/// Shots to play, each from rest, with ball 0 struck. One layout, or one stroke, serves for every shot.
#[repr(C)]
#[derive(Clone, Copy, Debug)]
pub struct PoolShots {
    /// `ball_count` places for each layout.
    pub positions: *const PoolVec2,
    /// NULL, or for each of those, whether the ball is already out of play.
    pub out: *const i32,
    /// How many layouts there are.
    pub layout_count: usize,
    /// How many balls each has.
    pub ball_count: usize,
    /// One for each shot.
    pub strokes: *const PoolStroke,
    /// How many.
    pub stroke_count: usize,
}

/// What the shots did. An array of balls has ball b of shot s at [s * ball_count + b].
#[repr(C)]
#[derive(Clone, Copy, Debug)]
pub struct PoolBatch {
    /// Where each ball stopped or left play.
    pub positions: *const PoolVec2,
    /// Whether each ball dropped, or was already out of play.
    pub pocketed: *const i32,
    /// The pocket into which each ball dropped, or -1.
    pub pockets: *const i32,
    /// Whether each ball left the table.
    pub off_table: *const i32,
    /// For each shot, the first ball that ball 0 hit, or -1.
    pub first_hit: *const i32,
    /// For each shot, when the last ball stopped.
    pub time: *const f64,
    /// How many shots there were.
    pub shot_count: usize,
}

/// Plays shots to rest, with the table and the cue of `scene`, which may be a preset's name. `threads` is as for
/// pool_analyse. The error names the first row that cannot be played.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn pool_play(
    scene: *const c_char,
    shots: PoolShots,
    threads: u32,
    batch: Option<&mut MaybeUninit<PoolBatch>>,
) -> PoolStatus {
    answer(batch, || {
        let sandbox = warned(Sandbox::read(Text::of(&unsafe { read(scene, "scene") }?)))?;
        // The shots may point into the last batch, so they are played before that loan ends.
        let played = unsafe { play(&sandbox, shots, threads) }?;
        lend_to_thread("play", |loan| lend(played, loan))
    })
}

/// # Safety
/// Each array of `shots` is null, or as long as its counts say.
unsafe fn play(sandbox: &Sandbox, shots: PoolShots, threads: u32) -> Result<Batch, Failure> {
    let PoolShots { positions, out, layout_count, ball_count, strokes, stroke_count } = shots;
    if layout_count == 0 && stroke_count > 0 {
        let fault = "shots.layout_count: it is 0; give 1, or as many as there are shots";
        return Err(Failure::new(POOL_ERROR_REFUSED, fault));
    }
    // SAFETY: a PoolVec2 is two doubles, and a PoolStroke is a row of them.
    let positions = unsafe { array(positions.cast(), &[layout_count, ball_count, 2], "shots.positions") }?;
    let strokes = unsafe { array(strokes.cast(), &[stroke_count, STROKE_COLUMNS], "shots.strokes") }?;
    let out =
        if out.is_null() { &[] } else { unsafe { array(out, &[layout_count, ball_count], "shots.out") }? };
    let out: Vec<_> = out.iter().map(|&flag| flag != 0).collect();

    let table = sandbox.table();
    let mut shots = Shots::new(&table, ball_count, positions, strokes, Angles::Radians);
    shots.out = &out;
    shots.cue = sandbox.cue();
    Ok(on_threads(threads, |work| shots.play(work))?)
}

/// # Safety
/// `first` is null, or begins an array of this shape that lasts for `'a`.
unsafe fn array<'a, T>(first: *const T, shape: &[usize], argument: &str) -> Result<&'a [T], Failure> {
    let length = shape.iter().fold(1_usize, |length, &side| length.saturating_mul(side));
    if length == 0 {
        Ok(&[])
    } else if first.is_null() {
        Err(Failure::null(argument))
    } else if length > isize::MAX as usize / size_of::<T>() {
        Err(Failure::new(
            POOL_ERROR_REFUSED,
            format_args!("{argument}: no array is so long; check its counts"),
        ))
    } else {
        // SAFETY: it is not null, its size is possible, and the caller vouches for the rest.
        Ok(unsafe { slice::from_raw_parts(first, length) })
    }
}

fn lend(batch: Batch, loan: &mut Loan) -> PoolBatch {
    let (time, shot_count) = loan.array(batch.time);
    PoolBatch {
        positions: loan.array(batch.positions).0.cast(),
        pocketed: loan.array(batch.pocketed.into_iter().map(i32::from)).0,
        pockets: loan.array(batch.pockets.into_iter().map(i32::from)).0,
        off_table: loan.array(batch.off_table.into_iter().map(i32::from)).0,
        first_hit: loan.array(batch.first_hit).0,
        time,
        shot_count,
    }
}
