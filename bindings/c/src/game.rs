//! A game: opening and storing it, acting in it, and moving its balls.

use std::ffi::c_char;
use std::mem::MaybeUninit;

use pool_facade::{Frame, Game, Text};

use crate::calls::{Failure, act, answer, call, read, warned};
use crate::handles::{Handle, free, with};
use crate::{POOL_ERROR_REFUSED, PoolFrame, PoolShot, PoolStatus, PoolVec2};

/// A cue game, with its referee and its computer players.
#[derive(Clone, Debug)]
pub struct PoolGame {
    pub(crate) game: Game,
    frame: Frame,
}

impl Handle for PoolGame {
    const ARGUMENT: &str = "game";
}

fn open(mut game: Game) -> Result<*mut PoolGame, Failure> {
    game.track_orientation();
    PoolGame { game, frame: Frame::default() }.into_handle()
}

/// Opens a game by its name, such as "eight-ball"; a scene's game before its shots; or a saved game.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn pool_game_new(
    scene: *const c_char,
    game: Option<&mut MaybeUninit<*mut PoolGame>>,
) -> PoolStatus {
    answer(game, || open(warned(Game::read(Text::of(&unsafe { read(scene, "scene") }?)))?))
}

/// Makes a copy, which goes on with the same bits. It is the cheap way to roll back.
#[unsafe(no_mangle)]
pub extern "C" fn pool_game_clone(
    game: *const PoolGame,
    copy: Option<&mut MaybeUninit<*mut PoolGame>>,
) -> PoolStatus {
    answer(copy, || with(game, |held, _| held.clone().into_handle()))
}

/// Gives it as JSON at this instant, even in mid-shot. A move that is due but has not begun is left out, and so is
/// the time spent on the shot clock.
#[unsafe(no_mangle)]
pub extern "C" fn pool_game_store(
    game: *const PoolGame,
    stored: Option<&mut MaybeUninit<*const c_char>>,
) -> PoolStatus {
    answer(stored, || with(game, |held, loans| Ok(loans.renew("store").text(&held.game.store()?))))
}

/// Opens what was stored. It goes on with the same bits.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn pool_game_restore(
    stored: *const c_char,
    game: Option<&mut MaybeUninit<*mut PoolGame>>,
) -> PoolStatus {
    answer(game, || open(Game::restore(&unsafe { read(stored, "stored") }?)?))
}

/// Gives a saved game, which pool_game_new and the `pool` command open. A shot in motion is saved as it will end.
#[unsafe(no_mangle)]
pub extern "C" fn pool_game_save(
    game: *const PoolGame,
    save: Option<&mut MaybeUninit<*const c_char>>,
) -> PoolStatus {
    answer(save, || with(game, |held, loans| Ok(loans.renew("save").text(&held.game.save()?))))
}

/// Gives the position as a scene, with all that the rules need to play on.
#[unsafe(no_mangle)]
pub extern "C" fn pool_game_to_scene(
    game: *const PoolGame,
    scene: Option<&mut MaybeUninit<*const c_char>>,
) -> PoolStatus {
    answer(scene, || with(game, |held, loans| Ok(loans.renew("to_scene").text(&held.game.to_scene()?))))
}

/// Frees it, with all the texts and arrays that it gave. NULL is passed over.
#[unsafe(no_mangle)]
pub extern "C" fn pool_game_free(game: *mut PoolGame) -> PoolStatus {
    call(|| free(game))
}

/// Begins a shot for whoever has the turn. It then needs pool_game_step or pool_game_finish.
#[unsafe(no_mangle)]
pub extern "C" fn pool_game_begin(game: *mut PoolGame, shot: PoolShot) -> PoolStatus {
    call(|| with(game, |held, _| Ok(held.game.begin_shot(shot.checked()?)?)))
}

/// Begins any entry of a scene's `shots`, such as "{\"choose\": \"play-on\"}", for `player`, or with -1 for whoever has
/// the turn.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn pool_game_begin_entry(
    game: *mut PoolGame,
    player: i32,
    entry: *const c_char,
) -> PoolStatus {
    call(|| {
        let entry = unsafe { read(entry, "entry") }?;
        if player < -1 {
            let fault = format_args!("player: there is no player {player}; use an index, or -1");
            return Err(Failure::new(POOL_ERROR_REFUSED, fault));
        }
        with(game, |held, _| Ok(held.game.begin(&entry, usize::try_from(player).ok())?))
    })
}

/// Gives a shot as a player would address it: the cue is raised clear of the balls and the rails, and a call that is
/// needed and left out is guessed from the aim.
#[unsafe(no_mangle)]
pub extern "C" fn pool_game_address(
    game: *const PoolGame,
    shot: PoolShot,
    addressed: Option<&mut MaybeUninit<PoolShot>>,
) -> PoolStatus {
    answer(addressed, || with(game, |held, _| Ok(held.game.address_shot(shot.checked()?)?.into())))
}

/// Gives a legal place for the ball in hand: the one `wanted`, or one close to it.
#[unsafe(no_mangle)]
pub extern "C" fn pool_game_nearest_place(
    game: *const PoolGame,
    wanted: PoolVec2,
    place: Option<&mut MaybeUninit<PoolVec2>>,
) -> PoolStatus {
    answer(place, || {
        let nearest = with(game, |held, _| Ok(held.game.nearest_place(wanted.into())))?;
        let fault = "the cue ball cannot be placed; see that it is in hand, and give a place on the table";
        nearest.map(|[x, y]| PoolVec2 { x, y }).ok_or_else(|| Failure::new(POOL_ERROR_REFUSED, fault))
    })
}

/// Takes back a person's last stroke or choice, with the computers' replies, and gives whether there was one.
#[unsafe(no_mangle)]
pub extern "C" fn pool_game_undo(
    game: *mut PoolGame,
    is_undone: Option<&mut MaybeUninit<i32>>,
) -> PoolStatus {
    act(is_undone, || with(game, |held, _| Ok(held.game.undo().into())))
}

/// Runs the shot clock, if it is running, for so many seconds of real time, and gives whether it ran out. The timeout
/// has then been played.
#[unsafe(no_mangle)]
pub extern "C" fn pool_game_pass_time(
    game: *mut PoolGame,
    seconds: f64,
    has_run_out: Option<&mut MaybeUninit<i32>>,
) -> PoolStatus {
    act(has_run_out, || with(game, |held, _| Ok(held.game.pass_time(seconds)?.is_some().into())))
}

/// Advances by so many seconds, which may be 0. Call it in every frame, since a potted ball's fall may outlast its shot.
/// The size of the steps changes no shot.
#[unsafe(no_mangle)]
pub extern "C" fn pool_game_step(
    game: *mut PoolGame,
    seconds: f64,
    frame: Option<&mut MaybeUninit<PoolFrame>>,
) -> PoolStatus {
    act(frame, || {
        with(game, |held, loans| {
            held.game.step(seconds)?;
            held.game.show(&mut held.frame, seconds);
            Ok(PoolFrame::of(&held.frame, loans.renew("step")))
        })
    })
}

/// Advances until every ball has stopped, and the referee has ruled.
#[unsafe(no_mangle)]
pub extern "C" fn pool_game_finish(
    game: *mut PoolGame,
    frame: Option<&mut MaybeUninit<PoolFrame>>,
) -> PoolStatus {
    act(frame, || {
        with(game, |held, loans| {
            let seconds = held.game.finish();
            held.game.show(&mut held.frame, seconds);
            Ok(PoolFrame::of(&held.frame, loans.renew("finish")))
        })
    })
}
