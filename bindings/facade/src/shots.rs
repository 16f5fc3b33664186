//! A game's shots as values, for a language that has structs and no JSON.

use pool_games::{Action, Shot};

use crate::game::actions;
use crate::{Error, Game};

impl Game {
    /// The stroke in an entry of `shots`.
    pub fn shot_in(&self, entry: &str) -> Result<Shot, Error> {
        match actions(self.game(), entry)?[..] {
            [Action::Strike(shot)] => Ok(shot),
            [Action::Place(at), Action::Strike(shot)] => Ok(shot.played_from(at)),
            _ => Err(Error::of("shot", "it must be a stroke and nothing else; give an aim and a speed")),
        }
    }

    /// [Begins](Self::begin) a shot for whoever has the turn.
    pub fn begin_shot(&mut self, shot: Shot) -> Result<(), Error> {
        self.contest.begin(self.game().turn(), shot).map_err(Error::new)
    }

    /// The shot as a player would [address](Self::address) it.
    pub fn address_shot(&self, mut shot: Shot) -> Result<Shot, Error> {
        let placed = shot.from.map(|place| self.game().after(Action::Place(place))).transpose();
        let placed = placed.map_err(Error::new)?;
        let game = placed.as_ref().unwrap_or(self.game());
        let clearance = game.simulation().clearance(game.cue_ball(), shot.strike).map_err(Error::new)?;
        shot.strike = clearance.raise(shot.strike);
        if shot.call.is_none() && !shot.safety && !shot.push_out {
            shot.call = game.guess_call(shot.strike);
        }
        Ok(shot)
    }

    /// Runs whatever is moving to rest, and gives the seconds that it took.
    pub fn finish(&mut self) -> f64 {
        let start = self.game().time();
        self.contest.finish();
        self.game().time() - start
    }
}
