//! Handles: serial numbers that are never used twice, so that a stale one can always be told.

use std::any::Any;
use std::collections::BTreeMap;
use std::ptr;
use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};
use std::sync::{Arc, Mutex, PoisonError, RwLock};

use crate::calls::Failure;
use crate::loans::Loans;
use crate::{POOL_ERROR_HANDLE, POOL_ERROR_INTERNAL, POOL_ERROR_REFUSED};

/// Shared, so that what one thread frees lasts until another's call has ended.
type Shared = Arc<dyn Any + Send + Sync>;

static LIVE: RwLock<BTreeMap<usize, Shared>> = RwLock::new(BTreeMap::new());
/// Some languages take a small address for a mistake.
static NEXT: AtomicUsize = AtomicUsize::new(0x1_0000);

/// What a handle stands for.
pub(crate) trait Handle: Send + Sized + 'static {
    /// The argument's name in the header.
    const ARGUMENT: &str;

    fn into_handle(self) -> Result<*mut Self, Failure> {
        let spent =
            |_| Failure::new(POOL_ERROR_REFUSED, "every handle has been used; start the program again");
        let serial = NEXT.fetch_update(Relaxed, Relaxed, |serial| serial.checked_add(1)).map_err(spent)?;
        let shared = Arc::new(Mutex::new((self, Loans::default())));
        LIVE.write().unwrap_or_else(PoisonError::into_inner).insert(serial, shared);
        Ok(ptr::without_provenance_mut(serial))
    }
}

fn stale<T: Handle>() -> Failure {
    let message = format_args!("{0}: it has been freed, or is no {0}; use one that is live", T::ARGUMENT);
    Failure::new(POOL_ERROR_HANDLE, message)
}

fn find<T: Handle>(handle: *const T) -> Result<Arc<Mutex<(T, Loans)>>, Failure> {
    if handle.is_null() {
        return Err(Failure::null(T::ARGUMENT));
    }
    let shared = LIVE.read().unwrap_or_else(PoisonError::into_inner).get(&handle.addr()).cloned();
    shared.and_then(|shared| shared.downcast().ok()).ok_or_else(stale::<T>)
}

/// Works on what a handle stands for, once any other thread's call on it has ended.
pub(crate) fn with<T: Handle, R>(
    handle: *const T,
    work: impl FnOnce(&mut T, &mut Loans) -> Result<R, Failure>,
) -> Result<R, Failure> {
    let shared = find(handle)?;
    let mut held = shared.lock().map_err(|_| {
        Failure::new(
            POOL_ERROR_INTERNAL,
            format_args!("{}: an earlier fault spoilt it; free it", T::ARGUMENT),
        )
    })?;
    let (value, loans) = &mut *held;
    work(value, loans)
}

pub(crate) fn free<T: Handle>(handle: *const T) -> Result<(), Failure> {
    if handle.is_null() {
        return Ok(());
    }
    let _dropped_after_the_lock = find(handle)?;
    let mut live = LIVE.write().unwrap_or_else(PoisonError::into_inner);
    live.remove(&handle.addr()).ok_or_else(stale::<T>)?;
    if live.is_empty() {
        // An empty map keeps a node, which a leak checker would report.
        *live = BTreeMap::new();
    }
    Ok(())
}

#[cfg(test)]
mod tests {
    use std::ffi::CStr;

    use super::*;
    use crate::calls::call;
    use crate::{POOL_OK, pool_error};

    impl Handle for u8 {
        const ARGUMENT: &str = "byte";
    }

    #[test]
    fn a_panic_becomes_an_error_and_spoils_only_its_own_handle() {
        let [spoilt, sound] = [1_u8, 2].map(|byte| byte.into_handle().unwrap());
        assert_eq!(call(|| with(spoilt, |byte, _| panic!("at {byte}"))), POOL_ERROR_INTERNAL);
        // SAFETY: the message is a string that lasts until the next failure.
        assert_eq!(unsafe { CStr::from_ptr(pool_error()) }, c"Pool has a fault (at 1); please report it");
        assert_eq!(call(|| with(spoilt, |_, _| Ok(()))), POOL_ERROR_INTERNAL);
        assert_eq!(call(|| with(sound, |_, _| Ok(()))), POOL_OK);
        assert_eq!(call(|| free(spoilt)), POOL_OK);
    }
}
