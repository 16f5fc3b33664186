//! The shot clock.

use crate::{Error, Game};

impl Game {
    /// Runs the shot clock, if it is running, for so many seconds of real time. If it runs out, the timeout is played,
    /// and this gives its [ruling](crate::Played::ruling).
    pub fn pass_time(&mut self, seconds: f64) -> Result<Option<String>, Error> {
        if !(0.0..f64::INFINITY).contains(&seconds) {
            return Err(Error::of("seconds", format_args!("{seconds} is out of range; use 0 or more")));
        }
        if self.time_left().is_none() {
            return Ok(None);
        }
        self.contest.pass_time(seconds);
        if self.contest.due().is_none() {
            return Ok(None);
        }
        self.play_due()?;
        Ok(self.last_ruling())
    }

    /// The seconds on the shot clock, while it runs.
    pub fn time_left(&self) -> Option<f64> {
        self.contest.time_left()
    }
}
