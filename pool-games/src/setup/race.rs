//! The terms of a match: the race, and the shot clock.

use serde::{Deserialize, Serialize};

use super::SetupError;
use crate::stored::serialize;

/// A match, won by the first side to take so many racks.
///
/// ```
/// use pool_games::{Action, Breaks, Game, Race, Setup};
///
/// let race = Race::to(5).with_breaks(Breaks::Winner).with_handicap([0, 2]);
/// let mut game = Game::new(Setup::new("nine-ball").with_race(race))?;
/// game.apply(1, Action::Concede)?;
/// assert_eq!((game.racks(), game.outcome()), (Some(&[1, 2][..]), None));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq, Deserialize)]
#[non_exhaustive]
pub struct Race {
    /// The racks needed to win, from 1 to [`Race::LONGEST`].
    pub to: u32,
    /// Who breaks after the first rack.
    #[serde(default)]
    pub breaks: Breaks,
    /// The racks that each side starts with. Empty for none.
    #[serde(default)]
    pub handicap: Vec<u32>,
}

serialize!(Race: to [breaks] [handicap]);

/// Who breaks the next rack of a match.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum Breaks {
    /// The next player in order.
    #[default]
    Alternate,
    /// The side that won the last rack.
    Winner,
}

impl Race {
    /// The most racks that a match can need.
    pub const LONGEST: u32 = 100;

    /// A race to so many racks, with alternate breaks and no handicap.
    pub fn to(racks: u32) -> Self {
        Self { to: racks, breaks: Breaks::Alternate, handicap: Vec::new() }
    }

    /// Sets who [`breaks`](Self::breaks).
    #[must_use]
    pub fn with_breaks(self, breaks: Breaks) -> Self {
        Self { breaks, ..self }
    }

    /// Sets the [`handicap`](Self::handicap).
    #[must_use]
    pub fn with_handicap(self, racks: impl IntoIterator<Item = u32>) -> Self {
        Self { handicap: racks.into_iter().collect(), ..self }
    }

    pub(crate) fn check(&self, sides: usize) -> Result<(), SetupError> {
        require(sides >= 2, "race", "a match needs two sides or more; add a player, or leave it out")?;
        let problem = format!("a race is to 1 rack or more, and at most {}", Self::LONGEST);
        require((1..=Self::LONGEST).contains(&self.to), "race", &problem)?;
        let problem = format!("give a number of racks for each side, which is {sides} in all");
        require([0, sides].contains(&self.handicap.len()), "race.handicap", &problem)?;
        let problem = format!("a side with {} racks would have won; give at most {}", self.to, self.to - 1);
        require(self.handicap.iter().all(|&racks| racks < self.to), "race.handicap", &problem)
    }
}

/// The time allowed for each stroke or choice. A [`Contest`](crate::contest::Contest) counts it down.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default)]
#[non_exhaustive]
pub struct ShotClock {
    /// The seconds allowed, from 1 to [`ShotClock::LONGEST`].
    pub seconds: u32,
    /// The player is warned when this many are left.
    pub warning: u32,
    /// The seconds that each side may add once a rack. With 0 there is no extension.
    pub extension: u32,
}

impl Default for ShotClock {
    /// The WPA's: 35 seconds, with a warning at 10 and an extension of 25.
    fn default() -> Self {
        Self { seconds: 35, warning: 10, extension: 25 }
    }
}

impl ShotClock {
    /// The most seconds in any part of a clock.
    pub const LONGEST: u32 = 3600;

    /// So many seconds, with the usual extension. The warning comes at 10, or half way on a short clock.
    pub fn of(seconds: u32) -> Self {
        let usual = Self::default();
        Self { seconds, warning: usual.warning.min(seconds / 2), ..usual }
    }

    pub(crate) fn check(&self, sides: usize) -> Result<(), SetupError> {
        let problem = "a shot clock needs two sides or more; add a player, or leave it out";
        require(sides >= 2, "shot_clock", problem)?;
        let problem = format!("it must be from 1 to {} seconds", Self::LONGEST);
        require((1..=Self::LONGEST).contains(&self.seconds), "shot_clock.seconds", &problem)?;
        let problem = format!("it must be from 0 to {} seconds", Self::LONGEST);
        require(self.warning <= Self::LONGEST, "shot_clock.warning", &problem)?;
        require(self.extension <= Self::LONGEST, "shot_clock.extension", &problem)
    }
}

fn require(holds: bool, field: &str, problem: &str) -> Result<(), SetupError> {
    if holds { Ok(()) } else { Err(SetupError::Terms { field: field.into(), problem: problem.into() }) }
}
