//! The one error that crosses into other languages.

use std::fmt::Display;

/// Why a call was refused or cut short. It displays as one line, with the argument at fault and the cure.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{}{message}", row.map(|row| format!("row {row}: ")).unwrap_or_default())]
pub struct Error {
    message: String,
    row: Option<usize>,
}

impl Error {
    pub(crate) fn new(message: impl Display) -> Self {
        Self { message: message.to_string(), row: None }
    }

    pub(crate) fn of(argument: impl Display, fault: impl Display) -> Self {
        Self::new(format_args!("{argument}: {fault}"))
    }

    pub(crate) fn stopped() -> Self {
        Self::new("the work was stopped")
    }

    pub(crate) fn in_row(self, row: usize) -> Self {
        Self { row: Some(row), ..self }
    }

    /// What is wrong and what to do about it, without the row.
    pub fn message(&self) -> &str {
        &self.message
    }

    /// The row of the batch at fault, from 0. If several are, it is the first.
    pub fn row(&self) -> Option<usize> {
        self.row
    }
}

/// An array whose size the caller chose, so that there may be no room for it.
pub(crate) fn filled<T: Clone>(shape: &[usize], value: T) -> Result<Vec<T>, Error> {
    let mut array = Vec::new();
    let length = shape.iter().try_fold(1_usize, |length, &side| length.checked_mul(side));
    let length = length.filter(|&length| array.try_reserve_exact(length).is_ok()).ok_or_else(|| {
        Error::new(format_args!("there is no memory for an array of shape {shape:?}; ask for less at a time"))
    })?;
    array.resize(length, value);
    Ok(array)
}
