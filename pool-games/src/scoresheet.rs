//! What is written down beside the table: the match score, extensions, timeouts and a stalemate.

use serde::Deserialize;

use crate::stored::serialize;

/// The turns that are played once a stalemate is agreed: three for each side.
pub(crate) const STALEMATE_TURNS: u32 = 6;
/// The timeouts in a row that lose a rack, so that a game between absent players ends.
pub(crate) const LOSING_TIMEOUTS: u8 = 3;

/// How a match stands. It is the same in every kind of game, and no game's rules keep it.
#[derive(Clone, Debug, Default, PartialEq, Eq, Deserialize)]
#[serde(default)]
#[non_exhaustive]
pub struct Scoresheet {
    /// The racks that each side has, with its handicap. Empty unless the game is a [race](crate::Race).
    pub racks: Vec<u32>,
    /// The player who broke this rack.
    pub breaker: usize,
    /// The side that has won this rack, while the next has yet to be set up.
    pub rack_winner: Option<usize>,
    /// The sides that have had this rack's extension.
    pub extended: Vec<usize>,
    /// The player in turn is using an extension now.
    pub is_extended: bool,
    /// How often in a row each side has run out of time. Empty if none has.
    pub timeouts: Vec<u8>,
    /// The side that has proposed a stalemate, while the other has yet to answer.
    pub proposing_stalemate: Option<usize>,
    /// Once both have agreed, the turns that are left before the rack is played again.
    pub stalemate_turns: u32,
}

serialize!(Scoresheet: [racks] [breaker] [rack_winner] [extended] [is_extended] [timeouts]
    [proposing_stalemate] [stalemate_turns]);

impl Scoresheet {
    /// Checks one that came from outside. `race` is the racks that win, if there is one.
    pub(crate) fn check(
        &self,
        race: Option<u32>,
        players: usize,
        sides: usize,
        is_over: bool,
    ) -> Result<(), &'static str> {
        self.check_racks(race, sides, is_over)?;
        require(self.breaker < players, "the breaker is not one of the players")?;
        let mut named = self.extended.iter().chain(&self.rack_winner).chain(&self.proposing_stalemate);
        require(named.all(|&side| side < sides), "it names a side that is not in the game")?;
        let is_repeat = |index: usize| self.extended[..index].contains(&self.extended[index]);
        require(!(0..self.extended.len()).any(is_repeat), "a side is listed twice")?;
        require([0, sides].contains(&self.timeouts.len()), "the timeouts must be one count for each side")?;
        let has_lost = self.timeouts.iter().any(|&count| count >= LOSING_TIMEOUTS);
        require(!has_lost, "a third timeout loses the rack")?;
        self.check_stalemate(sides)
    }

    fn check_stalemate(&self, sides: usize) -> Result<(), &'static str> {
        let is_proposed = self.proposing_stalemate.is_some();
        let is_agreed = self.stalemate_turns > 0;
        require(sides == 2 || !(is_proposed || is_agreed), "a stalemate is between two sides")?;
        require(!(is_proposed && is_agreed), "a stalemate that has turns is no longer a proposal")?;
        require(self.stalemate_turns <= STALEMATE_TURNS, "a stalemate has three turns a side")
    }

    fn check_racks(&self, race: Option<u32>, sides: usize, is_over: bool) -> Result<(), &'static str> {
        let Some(to) = race else {
            let is_blank = self.racks.is_empty() && self.rack_winner.is_none();
            return require(is_blank, "racks are counted only in a race");
        };
        require(self.racks.len() == sides, "the racks must be one count for each side")?;
        require(!is_over || self.rack_winner.is_none(), "a match that is over has no next rack")?;
        let most = if is_over { to } else { to - 1 };
        require(self.racks.iter().all(|&racks| racks <= most), "a side has already won the race")
    }

    /// Forgets a side's timeouts.
    pub(crate) fn clear_timeouts(&mut self, side: usize) {
        if let Some(count) = self.timeouts.get_mut(side) {
            *count = 0;
        }
        if self.timeouts.iter().all(|&count| count == 0) {
            self.timeouts.clear();
        }
    }
}

fn require(holds: bool, problem: &'static str) -> Result<(), &'static str> {
    if holds { Ok(()) } else { Err(problem) }
}
