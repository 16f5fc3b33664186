//! A rack that makes no progress: the sides agree on it, have three more turns each, and then start again.

use super::{Fixed, Game};
use crate::referee::choices::INNINGS;
use crate::rules::{Referee, Rules};
use crate::scoresheet::STALEMATE_TURNS;
use crate::{ActionError, Leg, Ruling, State, lag};

impl Game {
    /// Whether `player` may propose [a stalemate](crate::Action::Stalemate), or agree to one. It is between two sides.
    pub fn may_call_stalemate(&self, player: usize) -> bool {
        let sheet = &self.state.scoresheet;
        let sides = self.state.scores.len();
        sides == 2
            && self.kind().leg() != Leg::Round
            && !self.is_moving()
            && self.state.is_mid_rack()
            && !self.state.is_break
            && sheet.stalemate_turns == 0
            && sheet.proposing_stalemate != Some(player % sides)
    }

    pub(super) fn call_stalemate(&self, player: usize) -> Result<(State, Ruling), ActionError> {
        if !self.may_call_stalemate(player) {
            return Err(ActionError::NoStalemate);
        }
        let name = &self.setup().players[player].name;
        let mut referee = self.fixed.aside(&self.state);
        let sheet = &mut referee.edit().scoresheet;
        if sheet.proposing_stalemate.is_none() {
            sheet.proposing_stalemate = Some(player % 2);
            referee.say(format_args!("{name} proposes a stalemate."));
        } else {
            sheet.proposing_stalemate = None;
            sheet.stalemate_turns = STALEMATE_TURNS;
            referee.say(format_args!("{name} agrees to a stalemate. Each side has three more turns."));
        }
        Ok(referee.finish())
    }
}

impl Fixed {
    /// After a stroke from `before`: it declines a proposal, ends a stalemate by scoring, or uses up a turn.
    pub(super) fn follow_stalemate(&self, referee: &mut Referee<'_>, before: &State) {
        let sheet = &before.scoresheet;
        if referee.state().outcome.is_some() {
            return;
        }
        if sheet.proposing_stalemate.is_some_and(|side| side != before.side()) {
            referee.edit().scoresheet.proposing_stalemate = None;
        }
        if sheet.stalemate_turns == 0 {
            return;
        }
        if referee.foul().is_none() && has_progressed(before, referee.state()) {
            referee.edit().scoresheet.stalemate_turns = 0;
            return referee.say("That ends the stalemate.");
        }
        if referee.side() != before.side() {
            referee.edit().scoresheet.stalemate_turns -= 1;
        }
        if referee.state().scoresheet.stalemate_turns == 0 {
            self.start_again(referee);
        }
    }

    fn start_again(&self, referee: &mut Referee<'_>) {
        if self.kind.leg() == Leg::Game {
            let scores = referee.state().scores.clone();
            let innings = INNINGS.get(referee);
            self.wipe_slate(referee, 0);
            INNINGS.set(referee, innings);
            referee.edit().scores = scores;
            lag::resume(referee, self.kind.preset(), None);
            lag::Lag.open(referee);
            return referee.say("It is a stalemate. The scores stand, and the sides lag again.");
        }
        self.wipe_slate(referee, referee.state().scoresheet.breaker);
        self.rules.open(referee);
        let player = referee.player_name();
        referee.say(format_args!("It is a stalemate, so {player} breaks again."));
    }
}

fn has_progressed(before: &State, after: &State) -> bool {
    after.scores != before.scores || after.on_table().count() < before.on_table().count()
}
