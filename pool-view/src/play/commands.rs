//! What each command does on the playing screen.

use pool_games::{Action, Random};

use super::parts::PlayScreen;
use super::replay::Replay;
use crate::control::{Coaching, Command, Practice};
use crate::host::Outbox;

impl PlayScreen {
    pub(super) fn obey(&mut self, command: Command, out: &mut Outbox) {
        let game = self.turns.game();
        match command {
            Command::Undo if self.drilling.is_none() => self.undo(out),
            Command::NextAttempt => self.next_attempt(out),
            Command::Review(step) => self.step_review(step),
            Command::Coach(Coaching::TryAgain)
                if self.practice.is_some() && self.turns.contest().can_undo() =>
            {
                self.stop_arranging();
                self.undo(out);
            }
            Command::Coach(coaching) => self.coach(coaching, out),
            Command::Edit(edit) => self.edit(edit, out),
            Command::Replay if self.replay.is_some() => self.replay = None,
            Command::Replay if !game.is_moving() => self.start_replay(Replay::of_last_shot(game), out),
            Command::ReplayGame if !game.is_moving() => self.start_replay(Replay::of_game(game), out),
            Command::Guide => self.aim_line.toggle(),
            Command::Hurry => self.turns.toggle_hurry(),
            Command::CloseSpin => self.pointer.spin_card = false,
            Command::Resign => self.turns.interject(Action::Resign, out),
            Command::Concede => self.turns.interject(Action::Concede, out),
            Command::Stalemate => self.turns.interject(Action::Stalemate, out),
            _ if !self.may_act() => {}
            Command::Extend => self.turns.act(Action::Extend, out),
            Command::Place => {
                let action = self.striker.place(&self.turns);
                self.act(action, out);
            }
            Command::Shoot => {
                self.scenery.zoom_out();
                let action = self.striker.shoot(&self.turns).map(|action| self.deliver(action));
                self.act(action, out);
            }
            Command::Choose(index) => {
                let choice = self.turns.situation().choices.get(index);
                self.act(choice.map(|choice| Action::Choose(choice.id.clone())), out);
            }
            Command::PickUp => {
                self.pointer.let_go();
                self.striker.pick_up(&self.turns);
            }
            _ if !self.is_aiming() => {}
            Command::ResetSpin => self.striker.aim = self.striker.aim.plain(),
            Command::Declare(what) => self.striker.declaration.toggle(what, self.turns.situation()),
            _ => {}
        }
    }

    /// Goes back to before a person's last decision, with the cue and the call as they had them.
    fn undo(&mut self, out: &mut Outbox) {
        self.coach.carried = None;
        let Some(undone) = self.turns.undo(out) else {
            if let Some(earlier) = self.practice.as_mut().and_then(Practice::undo) {
                self.lay_table(Ok(earlier), out);
            }
            return;
        };
        self.update_board();
        self.note_help();
        self.review = None;
        self.show_jump();
        self.story.undone_at = Some(self.turns.visit());
        if let Action::Strike(mut shot) = undone {
            if let Some((delivered, meant)) = self.story.meant
                && delivered == shot.strike
            {
                shot.strike = meant;
            }
            self.take_up(shot, out);
        }
    }

    fn act(&mut self, action: Option<Action>, out: &mut Outbox) {
        self.pointer.let_go();
        if let Some(action) = action {
            self.turns.act(action, out);
        }
    }

    /// The stroke as the player's hand delivers it. Each try of it shakes differently.
    fn deliver(&mut self, action: Action) -> Action {
        let (Action::Strike(meant), Some(hand)) = (&action, self.hand) else { return action };
        let game = self.turns.game();
        let mut random = Random::new(game.setup().seed ^ game.time().to_bits(), self.turns.visit());
        let shot = hand.noise().deliver(*meant, game, &mut random);
        self.story.meant = Some((shot.strike, meant.strike));
        shot.into()
    }

    fn start_replay(&mut self, replay: Option<Replay>, out: &mut Outbox) {
        self.pointer.cancel(&mut self.striker);
        if replay.is_none() {
            out.toast = Some("There is no shot to replay.".to_owned());
        }
        self.review = None;
        self.replay = replay;
    }
}
