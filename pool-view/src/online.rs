//! What a host tells the view of a match that is refereed elsewhere.

use pool_games::contest::Contest;
use pool_games::{Action, Game};

use crate::control::unusual_terms;
use crate::host::{Ending, Rematch};
use crate::play::PlayScreen;
use crate::view::View;

impl View {
    /// Takes this player's seat in a match, or watches it. Also for jumping to where a match has got to.
    pub fn join(&mut self, game: Game, player: Option<usize>) {
        let rules = unusual_terms(game.kind(), game.setup());
        if !rules.is_empty() && !self.is_online() {
            self.toast(&format!("House rules. {}.", rules.join(". ")));
        }
        self.show(Box::new(PlayScreen::new(Contest::following(game, player), None)));
    }

    /// Takes the game as it stands after anyone's next action. The action is shown in its turn, and `after` then holds.
    pub fn confirm(&mut self, after: Game) {
        self.change_play(|play| play.confirm(after));
    }

    /// The player's last [`Request::Act`](crate::Request::Act) was refused, so they may act again.
    pub fn refuse(&mut self, reason: &str) {
        self.change_play(|play| play.change_turns(|turns| turns.refuse()));
        self.toast(reason);
    }

    /// Shows an action of the player's as sent and not yet answered, as after a reload.
    pub fn await_answer(&mut self, action: Action) {
        self.change_play(|play| play.await_answer(action));
    }

    /// Takes the position on screen with a longer past, so that its last shot can be replayed.
    pub fn recall(&mut self, game: Game) {
        self.change_play(|play| play.change_turns(|turns| turns.recall(game)));
    }

    /// Says in how many seconds the referee will call the next timeout. `None` hides the shot clock.
    pub fn set_time_left(&mut self, seconds: Option<f64>) {
        self.change_play(|play| play.turns.set_time_left(seconds));
    }

    /// Says who would like another match. It lasts until the next [`join`](Self::join).
    pub fn set_rematch(&mut self, rematch: Rematch) {
        self.change_play(|play| play.company.rematch = rematch);
    }

    /// Offers a [claim](crate::Request::Claim), or takes the offer back. It lasts until the next [`join`](Self::join).
    pub fn set_may_claim(&mut self, may_claim: bool) {
        self.change_play(|play| play.company.may_claim = may_claim);
    }

    /// Says whether the referee takes a call for a stalemate. It lasts until the next [`join`](Self::join).
    pub fn set_takes_stalemate(&mut self, takes: bool) {
        self.change_play(|play| play.company.refuses_stalemate = !takes);
    }

    /// Adds to the result, which is shown once the last shot has been. It lasts until the next [`join`](Self::join).
    pub fn set_ending(&mut self, ending: Ending) {
        self.change_play(|play| play.company.ending = ending);
    }

    /// Says which players are not connected. It lasts until the next [`join`](Self::join).
    pub fn set_absent(&mut self, players: Vec<usize>) {
        self.change_play(|play| play.company.absent = players);
    }
}
