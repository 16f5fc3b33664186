//! The shot clock's rules. Time itself comes from outside, as a timeout.

use pool_sim::Strike;

use super::{Fixed, Game};
use crate::rules::Referee;
use crate::scoresheet::LOSING_TIMEOUTS;
use crate::{Action, ActionError, Entry, Record, Ruling, State};

impl Game {
    /// The seconds that the [shot clock](crate::ShotClock) allows for the stroke or choice that is due, with any
    /// extension. `None` if there is no clock, or the game is over.
    pub fn time_allowed(&self) -> Option<f64> {
        let clock = self.setup().shot_clock.filter(|_| self.outcome().is_none())?;
        let extension = if self.state.scoresheet.is_extended { clock.extension } else { 0 };
        Some(f64::from(clock.seconds + extension))
    }

    /// Whether the player in turn may take [an extension](Action::Extend) now.
    pub fn may_extend(&self) -> bool {
        self.setup().shot_clock.is_some_and(|clock| clock.extension > 0)
            && !self.is_moving()
            && self.state.rack_outcome().is_none()
            && !self.state.scoresheet.extended.contains(&self.state.side())
    }
}

impl Entry {
    /// Whether the shot clock starts afresh after this action. It runs on through a placing, an extension and talk
    /// of a stalemate.
    pub fn restarts_clock(&self) -> bool {
        !matches!(self.action, Action::Place(_) | Action::Extend | Action::Stalemate)
    }
}

impl Fixed {
    pub(super) fn extend(&self, before: &State) -> (State, Ruling) {
        let mut referee = self.aside(before);
        let sheet = &mut referee.edit().scoresheet;
        sheet.extended.push(before.side());
        sheet.is_extended = true;
        let player = referee.player_name();
        referee.say(format_args!("{player} takes the extension."));
        referee.finish()
    }

    /// A choice that is owed goes to the first on offer. Otherwise the rules judge a stroke that moved nothing.
    pub(super) fn time_out(&self, before: &State) -> Result<(State, Ruling), ActionError> {
        if self.setup.shot_clock.is_none() {
            return Err(ActionError::NoShotClock);
        }
        if let Some(choice) = before.choices.first().filter(|_| before.must_choose) {
            let (state, mut ruling) = self.choose(before, choice);
            ruling.reason.insert_str(0, "Time ran out. ");
            return Ok((state, ruling));
        }
        let mut referee = self.referee(before);
        referee.call_time();
        let cue_ball = referee.ball_in_turn();
        let record = Record::new(cue_ball, Vec::new(), before.on_table());
        self.rule_on(&mut referee, before, &Strike::new(0.0, 0.0).into(), &record);
        // A ball in hand that was never played is still in hand.
        if !before.is_lag() && referee.state().in_hand.is_none() && referee.ball_in_turn() == cue_ball {
            referee.edit().in_hand = before.in_hand;
        }
        self.count_timeout(&mut referee, before.side());
        Ok(self.end_stroke(referee, before))
    }

    fn count_timeout(&self, referee: &mut Referee<'_>, side: usize) {
        if referee.state().outcome.is_some() {
            return;
        }
        let sides = referee.state().scores.len();
        let timeouts = &mut referee.edit().scoresheet.timeouts;
        timeouts.resize(sides, 0);
        timeouts[side] += 1;
        let count = timeouts[side];
        let leg = self.kind.leg().word();
        if count == LOSING_TIMEOUTS {
            referee.edit().scoresheet.clear_timeouts(side);
            referee.say("That is three timeouts in a row.");
            self.rules.resign(referee, side);
        } else if count + 1 == LOSING_TIMEOUTS {
            referee.say(format_args!("Another timeout would lose the {leg}."));
        }
    }
}
