//! Whole scenes, as JSON.

use std::ffi::c_char;
use std::mem::MaybeUninit;
use std::num::NonZero;

use pool_facade::{Running, Text, Work};

use crate::PoolStatus;
use crate::calls::{Failure, answer, read, read_options, warned};
use crate::loans::lend_to_thread;

/// Plays a scene, and gives what `pool simulate` prints. `options` is NULL, or a JSON object with any of the command's
/// flags `until`, `sample`, `motion`, `contacts`, `answer` and `seed`, such as "{\"until\": 0.5}".
#[unsafe(no_mangle)]
pub unsafe extern "C" fn pool_simulate(
    scene: *const c_char,
    options: *const c_char,
    result: Option<&mut MaybeUninit<*const c_char>>,
) -> PoolStatus {
    answer(result, || {
        let (scene, options) = unsafe { (read(scene, "scene")?, read_options(options, "options")?) };
        let running = Running::read(&options)?;
        let printed = warned(at_once(|work| pool_facade::simulate(Text::of(&scene), &running, work)))?;
        lend_to_thread("simulate", |loan| loan.text(&printed))
    })
}

/// Gives what `pool analyse` prints. `question` is NULL, or a JSON object of its flags, such as "{\"budget\": 5000}".
/// It uses so many `threads`, or with 0 one for each core. Their number never changes the answer.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn pool_analyse(
    scene: *const c_char,
    question: *const c_char,
    threads: u32,
    result: Option<&mut MaybeUninit<*const c_char>>,
) -> PoolStatus {
    answer(result, || {
        let (scene, question) = unsafe { (read(scene, "scene")?, read_options(question, "question")?) };
        let printed = analyse(&scene, &question, threads)?;
        lend_to_thread("analyse", |loan| loan.text(&printed))
    })
}

pub(crate) fn analyse(scene: &str, question: &str, threads: u32) -> Result<String, Failure> {
    warned(on_threads(threads, |work| pool_facade::analyse(Text::of(scene), question, work)))
}

/// Does work on so many threads, or with 0 on one for each core, with nobody to stop it.
pub(crate) fn on_threads<T>(threads: u32, job: impl FnOnce(&mut Work<'_>) -> T) -> T {
    let threads = NonZero::new(threads as usize).zip(std::thread::available_parallelism().ok());
    job(&mut Work::new(threads.map(|(asked, cores)| asked.min(cores)), &mut |_| true))
}

/// Does work on this thread, with nobody to stop it.
pub(crate) fn at_once<T>(job: impl FnOnce(&mut Work<'_>) -> T) -> T {
    job(&mut Work::new(Some(NonZero::<usize>::MIN), &mut |_| true))
}
