//! The texts and arrays that C is reading.

use std::any::Any;
use std::cell::RefCell;
use std::collections::BTreeMap;
use std::ffi::c_char;
use std::ptr;

use crate::POOL_ERROR_REFUSED;
use crate::calls::{Failure, c_string};

/// All that one result points at.
#[derive(Default)]
pub(crate) struct Loan(Vec<Box<dyn Any>>);

// SAFETY: it holds only arrays of plain data, whose pointers lead to one another.
unsafe impl Send for Loan {}

impl Loan {
    /// The address and the length of an array of these. An empty one is null.
    pub(crate) fn array<T: Copy + 'static>(
        &mut self,
        items: impl IntoIterator<Item = T>,
    ) -> (*const T, usize) {
        let items: Vec<T> = items.into_iter().collect();
        let lent = (if items.is_empty() { ptr::null() } else { items.as_ptr() }, items.len());
        self.0.push(Box::new(items));
        lent
    }

    pub(crate) fn text(&mut self, text: &str) -> *const c_char {
        self.array(c_string(text).into_bytes_with_nul()).0.cast()
    }
}

/// Each function's latest loan.
#[derive(Default)]
pub(crate) struct Loans(BTreeMap<&'static str, Loan>);

impl Loans {
    /// Ends a function's last loan, and begins another.
    pub(crate) fn renew(&mut self, function: &'static str) -> &mut Loan {
        let loan = self.0.entry(function).or_default();
        loan.0.clear();
        loan
    }
}

/// Lends a result from a function that has no handle.
pub(crate) fn lend_to_thread<T>(
    function: &'static str,
    lend: impl FnOnce(&mut Loan) -> T,
) -> Result<T, Failure> {
    thread_local! {
        static LOANS: RefCell<Loans> = RefCell::default();
    }
    let lent = LOANS.try_with(|loans| lend(loans.borrow_mut().renew(function)));
    lent.map_err(|_| Failure::new(POOL_ERROR_REFUSED, "this thread is ending; call before it does"))
}
