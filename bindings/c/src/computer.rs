//! The computer's turns, its advice, and the analysis.

use std::ffi::c_char;
use std::mem::MaybeUninit;

use pool_facade::Game;
use serde_json::Value;

use crate::calls::{Failure, act, answer, call, read, read_options};
use crate::handles::with;
use crate::loans::Loan;
use crate::scenes::{analyse, at_once};
use crate::{POOL_ERROR_REFUSED, PoolGame, PoolShot, PoolStatus};

/// A stroke or a choice.
#[repr(C)]
#[derive(Clone, Copy, Debug)]
pub struct PoolMove {
    /// What pool_game_begin_entry takes to play it.
    pub entry: *const c_char,
    /// What pool_game_begin takes, if it is a stroke.
    pub shot: PoolShot,
    /// Whether it is.
    pub is_stroke: i32,
}

/// A move that the analysis has tried, with its chances from 0 to 1.
#[repr(C)]
#[derive(Clone, Copy, Debug)]
pub struct PoolCandidate {
    /// With no shake of the hand.
    pub play: PoolMove,
    /// Such as "The 3 in the corner, with draw, for the 4".
    pub words: *const c_char,
    /// That the player goes on.
    pub keeps_turn: f64,
    /// That it is a foul.
    pub fouls: f64,
    /// That the player goes on to win.
    pub wins: f64,
    /// That it scores, or makes the pot that was asked for.
    pub succeeds: f64,
}

/// The best moves in a position.
#[repr(C)]
#[derive(Clone, Copy, Debug)]
pub struct PoolAnalysis {
    /// Best first.
    pub candidates: *const PoolCandidate,
    /// How many.
    pub candidate_count: usize,
}

/// Lets the computer, if it is to play, try at most so many more strokes, and gives whether its move is due. A few
/// hundred fit in a frame, and UINT32_MAX is all that it needs. The size of the slices never changes the move.
#[unsafe(no_mangle)]
pub extern "C" fn pool_game_think(
    game: *mut PoolGame,
    simulations: u32,
    is_due: Option<&mut MaybeUninit<i32>>,
) -> PoolStatus {
    act(is_due, || with(game, |held, _| Ok(held.game.think(simulations).into())))
}

/// Gives the move that is due, so that its cue can be seen to swing.
#[unsafe(no_mangle)]
pub extern "C" fn pool_game_due(
    game: *const PoolGame,
    due: Option<&mut MaybeUninit<PoolMove>>,
) -> PoolStatus {
    answer(due, || {
        with(game, |held, loans| {
            let fault = || Failure::new(POOL_ERROR_REFUSED, "no move is due; wait for POOL_WAITING_MOVE");
            Ok(read_move(&held.game, &held.game.due().ok_or_else(fault)?, loans.renew("due")))
        })
    })
}

/// Begins the move that is due, if one is.
#[unsafe(no_mangle)]
pub extern "C" fn pool_game_play_due(game: *mut PoolGame) -> PoolStatus {
    call(|| with(game, |held, _| Ok(held.game.play_due()?)))
}

/// Gives what a computer of this `level`, such as "hard", would do now, with the shake of its hand.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn pool_game_suggest(
    game: *const PoolGame,
    level: *const c_char,
    seed: u64,
    suggestion: Option<&mut MaybeUninit<PoolMove>>,
) -> PoolStatus {
    answer(suggestion, || {
        let level = unsafe { read(level, "level") }?;
        with(game, |held, loans| {
            let entry = at_once(|work| held.game.suggest(&level, None, seed, work))?;
            Ok(read_move(&held.game, &entry, loans.renew("suggest")))
        })
    })
}

/// Ranks the moves of whoever has the turn. `question` and `threads` are as for pool_analyse, which also gives reviews.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn pool_game_analyse(
    game: *const PoolGame,
    question: *const c_char,
    threads: u32,
    analysis: Option<&mut MaybeUninit<PoolAnalysis>>,
) -> PoolStatus {
    answer(analysis, || {
        let question = unsafe { read_options(question, "question") }?;
        with(game, |held, loans| {
            let printed = analyse(&held.game.save()?, &question, threads)?;
            let printed: Value = serde_json::from_str(&printed).unwrap_or_default();
            let listed = printed["candidates"].as_array().ok_or_else(|| {
                Failure::new(POOL_ERROR_REFUSED, "question: its answer has no candidates; ask pool_analyse")
            })?;
            let loan = loans.renew("analyse");
            let listed: Vec<_> = listed.iter().map(|one| candidate(&held.game, one, loan)).collect();
            let (candidates, candidate_count) = loan.array(listed);
            Ok(PoolAnalysis { candidates, candidate_count })
        })
    })
}

fn candidate(game: &Game, printed: &Value, loan: &mut Loan) -> PoolCandidate {
    let chance = |key: &str| printed[key].as_f64().unwrap_or(f64::NAN);
    PoolCandidate {
        play: read_move(game, &printed["shot"].to_string(), loan),
        words: loan.text(printed["words"].as_str().unwrap_or_default()),
        keeps_turn: chance("keeps_turn"),
        fouls: chance("fouls"),
        wins: chance("wins"),
        succeeds: chance("succeeds"),
    }
}

fn read_move(game: &Game, entry: &str, loan: &mut Loan) -> PoolMove {
    let shot = game.shot_in(entry).ok();
    PoolMove {
        entry: loan.text(entry),
        shot: shot.map(Into::into).unwrap_or_default(),
        is_stroke: shot.is_some().into(),
    }
}
