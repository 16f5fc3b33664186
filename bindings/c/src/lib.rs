//! Pool as a C library. It only converts types; `pool-facade` does the work.
//!
//! The comments on all that is public become `include/pool.h`, so they speak C.
//!
//! Three things keep `unsafe` small. A handle is a serial number, and never read as an address. A result's place
//! comes as an `Option<&mut MaybeUninit<_>>`, which is a pointer that may be null. And all that C is given to read stays
//! owned here, as a [`Loan`](loans::Loan). What is left is reading C's strings and arrays.

#![allow(unsafe_code, reason = "exports and C's pointers need it")]
#![allow(clippy::missing_safety_doc, reason = "the header gives the one duty: a pointer is valid")]

mod batch;
mod calls;
mod computer;
mod drawing;
mod frame;
mod game;
mod handles;
mod loans;
mod names;
mod paths;
mod scenes;
mod shot;
mod simulation;
mod situation;
mod vectors;

pub use batch::*;
pub use calls::*;
pub use computer::*;
pub use drawing::*;
pub use frame::*;
pub use game::*;
pub use names::*;
pub use paths::*;
pub use scenes::*;
pub use shot::*;
pub use simulation::*;
pub use situation::*;
pub use vectors::*;
