//! How a game stands.

use std::ffi::c_char;
use std::mem::MaybeUninit;

use pool_facade::Game;
use pool_games::{Calling, Choice, Outcome, Region, Side};
use pool_sim::BallId;

use crate::calls::answer;
use crate::handles::with;
use crate::loans::Loan;
use crate::{PoolCalling, PoolGame, PoolRegion, PoolStatus};

/// One line of the scoreboard.
#[repr(C)]
#[derive(Clone, Copy, Debug)]
pub struct PoolSide {
    /// Its player's name, or its players'.
    pub name: *const c_char,
    /// A few words, such as its group. They may be none.
    pub detail: *const c_char,
    /// Its own balls that are still on the table.
    pub balls: *const u32,
    /// How many.
    pub ball_count: usize,
    /// The only pocket that counts for it, or -1.
    pub pocket: i32,
    /// Its points or its balls, in this rack.
    pub score: i32,
    /// The racks that it has won in a match.
    pub racks: u32,
}

/// Something that the rules let the player choose.
#[repr(C)]
#[derive(Clone, Copy, Debug)]
pub struct PoolChoice {
    /// Its name in a scene, such as "play-on".
    pub id: *const c_char,
    /// The words for a button.
    pub label: *const c_char,
    /// What pool_game_begin_entry takes to choose it.
    pub entry: *const c_char,
}

/// All that there is to show and to ask.
#[repr(C)]
#[derive(Clone, Copy, Debug)]
pub struct PoolSituation {
    /// What the player should do now, in a sentence.
    pub prompt: *const c_char,
    /// The referee's words on the last action. Before the first, they are empty.
    pub ruling: *const c_char,
    /// The scoreboard.
    pub sides: *const PoolSide,
    /// How many.
    pub side_count: usize,
    /// The balls that may be hit first.
    pub balls_on: *const u32,
    /// How many.
    pub balls_on_count: usize,
    /// The balls that may be named in a call.
    pub callable: *const u32,
    /// How many.
    pub callable_count: usize,
    /// What may be chosen.
    pub choices: *const PoolChoice,
    /// How many.
    pub choice_count: usize,
    /// The seconds on the shot clock while it runs, or else -1.
    pub time_left: f64,
    /// A PoolWaiting.
    pub waiting: i32,
    /// The player who acts next, from 0.
    pub turn: i32,
    /// The ball that they strike.
    pub cue_ball: u32,
    /// A PoolRegion.
    pub in_hand: i32,
    /// A PoolCalling.
    pub call: i32,
    /// Whether POOL_SHOT_SAFETY is allowed.
    pub may_play_safe: i32,
    /// Whether POOL_SHOT_PUSH_OUT is allowed.
    pub may_push_out: i32,
    /// Whether the player may extend the shot clock.
    pub may_extend: i32,
    /// Whether a choice must come before any stroke.
    pub must_choose: i32,
    /// Whether the last action was a foul.
    pub was_foul: i32,
    /// Whether the next stroke opens a rack.
    pub is_break: i32,
    /// Whether the game has ended. In a race, that is the match.
    pub is_over: i32,
    /// The side that has won it, or -1.
    pub winner: i32,
    /// Between the racks of a race, the side that won the last; or else -1.
    pub rack_winner: i32,
}

/// Gives how the game stands.
#[unsafe(no_mangle)]
pub extern "C" fn pool_game_situation(
    game: *const PoolGame,
    situation: Option<&mut MaybeUninit<PoolSituation>>,
) -> PoolStatus {
    answer(situation, || with(game, |held, loans| Ok(describe(&held.game, loans.renew("situation")))))
}

fn describe(game: &Game, loan: &mut Loan) -> PoolSituation {
    let situation = game.game().situation();
    let sides: Vec<_> = situation.sides.iter().map(|one| side(one, loan)).collect();
    let (sides, side_count) = loan.array(sides);
    let choices: Vec<_> = situation.choices.iter().map(|one| choice(one, loan)).collect();
    let (choices, choice_count) = loan.array(choices);
    let (balls_on, balls_on_count) = loan.array(situation.balls_on.iter().map(index));
    let (callable, callable_count) = loan.array(situation.callable.iter().map(index));
    let ruling = situation.ruling.unwrap_or_default();
    PoolSituation {
        prompt: loan.text(&situation.prompt),
        ruling: loan.text(&ruling.reason),
        sides,
        side_count,
        balls_on,
        balls_on_count,
        callable,
        callable_count,
        choices,
        choice_count,
        time_left: game.time_left().unwrap_or(-1.0),
        waiting: game.waiting().into(),
        turn: situation.turn as i32,
        cue_ball: index(&situation.cue_ball),
        in_hand: region(situation.in_hand) as i32,
        call: calling(situation.call) as i32,
        may_play_safe: situation.may_play_safe.into(),
        may_push_out: situation.may_push_out.into(),
        may_extend: situation.may_extend.into(),
        must_choose: situation.must_choose.into(),
        was_foul: ruling.foul.is_some().into(),
        is_break: situation.is_break.into(),
        is_over: situation.outcome.is_some().into(),
        winner: if let Some(Outcome::Won { side }) = situation.outcome { side as i32 } else { -1 },
        rack_winner: situation.rack_winner.map_or(-1, |side| side as i32),
    }
}

fn index(ball: &BallId) -> u32 {
    ball.index() as u32
}

fn side(side: &Side, loan: &mut Loan) -> PoolSide {
    let (name, detail) = (loan.text(&side.name), loan.text(&side.detail));
    let (balls, ball_count) = loan.array(side.balls.iter().map(index));
    let pocket = side.pocket.map_or(-1, |pocket| pocket.index() as i32);
    PoolSide { name, detail, balls, ball_count, pocket, score: side.score, racks: side.racks.unwrap_or(0) }
}

fn choice(choice: &Choice, loan: &mut Loan) -> PoolChoice {
    let entry = serde_json::json!({"choose": choice.id}).to_string();
    PoolChoice { id: loan.text(&choice.id), label: loan.text(&choice.label), entry: loan.text(&entry) }
}

fn region(region: Option<Region>) -> PoolRegion {
    match region {
        None => PoolRegion::Nowhere,
        Some(Region::Kitchen { .. }) => PoolRegion::Kitchen,
        Some(Region::D { .. }) => PoolRegion::D,
        Some(Region::Baulk { .. }) => PoolRegion::Baulk,
        Some(_) => PoolRegion::Anywhere,
    }
}

fn calling(calling: Calling) -> PoolCalling {
    match calling {
        Calling::Ball => PoolCalling::Ball,
        Calling::BallAndPocket => PoolCalling::BallAndPocket,
        _ => PoolCalling::Nothing,
    }
}
