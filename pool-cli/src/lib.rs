//! The `pool` command's line, and its tools that need no window.
//!
//! `pool-minifb` adds the window and `main`, and holds the tests that run the whole command.

mod analyse;
mod args;
pub mod atomic;
mod bench;
mod check;
mod cores;
mod failure;
mod fit;
mod input;
mod render;
mod simulate;
mod stream;
mod tables;

use std::process::ExitCode;

pub use crate::args::PlayArgs;
use crate::args::{Cli, Command};
pub use crate::failure::{Failure, tell};
pub use crate::input::open;

/// Does what the command line asks. `play` opens the window.
pub fn run(play: impl FnOnce(&PlayArgs) -> Result<(), Failure>) -> ExitCode {
    let cli = Cli::read();
    let done = match &cli.command {
        None => play(&cli.play),
        Some(Command::Simulate(args)) => simulate::run(args),
        Some(Command::Check(args)) => check::run(args),
        Some(Command::Analyse(args)) => analyse::run(args),
        Some(Command::Fit(args)) => fit::run(args),
        Some(Command::Bench(args)) => bench::run(args),
        Some(Command::Tables(args)) => tables::run(args),
        Some(Command::Schema) => stream::print(pool_config::SCHEMA),
        Some(Command::Render(args)) => render::run(args),
        Some(Command::Licence) => stream::print(pool_view::FONT_LICENCE),
    };
    done.map_or_else(Failure::report, |()| ExitCode::SUCCESS)
}
