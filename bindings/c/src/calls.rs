//! What every call does: catch a panic, check its pointers, and leave a message.

use std::cell::RefCell;
use std::ffi::{CStr, CString, c_char};
use std::fmt::Display;
use std::mem::MaybeUninit;
use std::panic::{AssertUnwindSafe, catch_unwind};
use std::thread::LocalKey;

use pool_facade::Reply;

/// What a call returns: POOL_OK, or one of the POOL_ERROR codes.
pub type PoolStatus = i32;

/// The call succeeded.
pub const POOL_OK: PoolStatus = 0;
/// A scene, a stroke or another argument was refused, and nothing has changed.
pub const POOL_ERROR_REFUSED: PoolStatus = 1;
/// A pointer was null.
pub const POOL_ERROR_NULL: PoolStatus = 2;
/// A handle has been freed, is of the other type, or never was one.
pub const POOL_ERROR_HANDLE: PoolStatus = 3;
/// A fault in the library. The handle that it came in can now only be freed.
pub const POOL_ERROR_INTERNAL: PoolStatus = 4;

thread_local! {
    static ERROR: RefCell<CString> = RefCell::default();
    static WARNINGS: RefCell<CString> = RefCell::default();
}

/// Why this thread's last failed call failed, and the cure, in one line. It lasts until the next one fails.
#[unsafe(no_mangle)]
pub extern "C" fn pool_error() -> *const c_char {
    recall(&ERROR)
}

/// What was repaired or passed over in the scene that this thread last read, a line for each. It may be empty.
#[unsafe(no_mangle)]
pub extern "C" fn pool_warnings() -> *const c_char {
    recall(&WARNINGS)
}

/// The library's version, such as "0.1.0".
#[unsafe(no_mangle)]
pub extern "C" fn pool_version() -> *const c_char {
    concat!(env!("CARGO_PKG_VERSION"), "\0").as_ptr().cast()
}

/// A thread that is ending has lost its messages, but may still make calls from a destructor.
fn recall(message: &'static LocalKey<RefCell<CString>>) -> *const c_char {
    message.try_with(|message| message.borrow().as_ptr()).unwrap_or(c"".as_ptr())
}

fn leave(message: &'static LocalKey<RefCell<CString>>, text: &str) {
    message.try_with(|message| message.replace(c_string(text))).ok();
}

pub(crate) fn c_string(text: &str) -> CString {
    CString::new(text.replace('\0', "\u{fffd}")).unwrap_or_default()
}

#[derive(Debug)]
pub(crate) struct Failure {
    status: PoolStatus,
    message: String,
}

impl Failure {
    pub(crate) fn new(status: PoolStatus, message: impl Display) -> Self {
        Self { status, message: message.to_string() }
    }

    pub(crate) fn null(argument: &str) -> Self {
        Self::new(POOL_ERROR_NULL, format_args!("{argument}: it is null; give a pointer"))
    }
}

impl From<pool_facade::Error> for Failure {
    fn from(error: pool_facade::Error) -> Self {
        Self::new(POOL_ERROR_REFUSED, error)
    }
}

/// Does a call's work.
pub(crate) fn call(work: impl FnOnce() -> Result<(), Failure>) -> PoolStatus {
    // A handle that a panic leaves half changed is poisoned, and so never seen again.
    let outcome = catch_unwind(AssertUnwindSafe(work)).unwrap_or_else(|panic| {
        let words =
            panic.downcast_ref::<String>().map(String::as_str).or(panic.downcast_ref::<&str>().copied());
        let message = format!("Pool has a fault ({}); please report it", words.unwrap_or("a panic"));
        Err(Failure::new(POOL_ERROR_INTERNAL, message))
    });
    let Err(failure) = outcome else { return POOL_OK };
    leave(&ERROR, &failure.message);
    failure.status
}

/// Does the work of a call that has a result, unless there is nowhere to put that.
pub(crate) fn answer<T>(
    result: Option<&mut MaybeUninit<T>>,
    work: impl FnOnce() -> Result<T, Failure>,
) -> PoolStatus {
    call(|| {
        let result = result.ok_or_else(|| Failure::null("the place for the result"))?;
        *result = MaybeUninit::zeroed();
        result.write(work()?);
        Ok(())
    })
}

/// Does the work of a call that changes its handle, and whose result the caller may not want.
pub(crate) fn act<T>(
    result: Option<&mut MaybeUninit<T>>,
    work: impl FnOnce() -> Result<T, Failure>,
) -> PoolStatus {
    let mut unwanted = MaybeUninit::uninit();
    answer(Some(result.unwrap_or(&mut unwanted)), work)
}

/// Keeps a reply's warnings for [`pool_warnings`].
pub(crate) fn warned<T>(reply: Result<Reply<T>, pool_facade::Error>) -> Result<T, Failure> {
    leave(&WARNINGS, &reply.as_ref().map_or(String::new(), |reply| reply.warnings.join("\n")));
    Ok(reply?.value)
}

/// A copy of a string from C, since it may be a loan that this very call ends.
///
/// # Safety
/// `text` is null, or points at bytes that end in a zero.
pub(crate) unsafe fn read(text: *const c_char, argument: &str) -> Result<String, Failure> {
    if text.is_null() {
        return Err(Failure::null(argument));
    }
    // SAFETY: it is not null, and the caller vouches for the rest.
    let text = unsafe { CStr::from_ptr(text) }.to_str();
    let refused =
        |_| Failure::new(POOL_ERROR_REFUSED, format_args!("{argument}: it is not UTF-8; convert it"));
    text.map(str::to_owned).map_err(refused)
}

/// As [`read`], for a JSON object that may be left out.
pub(crate) unsafe fn read_options(text: *const c_char, argument: &str) -> Result<String, Failure> {
    if text.is_null() { Ok("{}".to_owned()) } else { unsafe { read(text, argument) } }
}
