//! What a person at this screen may give up or call off, in turn or out of it.

use pool_games::{Action, Outcome};

use super::command::Command;
use super::question::Question;
use super::turns::Turns;

impl Turns {
    /// The people here, beginning with the one in turn.
    fn people(&self) -> impl Iterator<Item = usize> {
        let players = self.game().setup().players.len();
        let turn = self.game().turn();
        (turn..players).chain(0..turn).filter(|&player| self.sits_here(player))
    }

    /// Who would take `action`, if anyone here may. Several share a screen, and it is then the one in turn who gives up.
    pub(crate) fn who_may(&self, action: &Action) -> Option<usize> {
        let game = self.game();
        match action {
            _ if game.state().scores().len() < 2 || game.outcome().is_some() => None,
            Action::Stalemate => self.people().find(|&player| game.may_call_stalemate(player)),
            _ => self.people().find(|&player| game.check(player, action).is_ok()),
        }
    }

    /// Whether a stalemate has been proposed, and someone here has yet to answer.
    pub(crate) fn is_asked_for_stalemate(&self) -> bool {
        self.game().state().scoresheet().proposing_stalemate.is_some()
            && self.who_may(&Action::Stalemate).is_some()
    }

    /// What to ask the player here, if they may resign.
    pub(crate) fn resignation(&self, offers_stalemate: bool) -> Option<Question> {
        let game = self.game();
        let player = self.who_may(&Action::Resign)?;
        let mut after = game.clone();
        after.apply(player, Action::Resign).ok()?;
        let winner = match after.outcome() {
            Some(Outcome::Won { side }) => self.situation().sides.get(side).map(|side| side.name.clone()),
            _ => None,
        };
        let is_race = game.racks().is_some();
        let mut lesser = Vec::new();
        if offers_stalemate && self.who_may(&Action::Stalemate).is_some() {
            lesser.push(("Stalemate".to_owned(), Command::Stalemate));
        }
        if is_race && self.who_may(&Action::Concede).is_some() {
            lesser.push((format!("Concede {}", game.kind().leg().word()), Command::Concede));
        }
        let who = (self.people().count() > 1).then(|| game.setup().players[player].name.clone());
        Some(Question::Resign { who, winner, lesser })
    }
}
