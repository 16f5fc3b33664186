//! Ten-ball.

use super::options;
use super::rotation::{self, PUSH_OUT};
use crate::rules::{Limits, Note, Offer, Rack, Referee, Rules, Task};
use crate::{Calling, InHand, Kind, Look, OptionSpec, Record, Region, SetupError, Shot, Situation};

pub(super) fn kind() -> Kind {
    let description = "Always hit the lowest ball first, and call every shot. The 10 wins as the last ball.";
    let early_ten = "A called 10 wins while other balls are still up. If not, it is spotted.";
    Kind::new("ten-ball", "Ten-ball", description, |options| TenBall {
        early_ten: options.flag("early_ten"),
        push_out: options.flag("push_out"),
        three_fouls: options.flag("three_fouls"),
    })
    .with_options([
        OptionSpec::flag("early_ten", false, early_ten).titled("An early 10 wins"),
        options::push_out(),
        options::three_fouls(),
    ])
}

#[derive(Debug)]
struct TenBall {
    early_ten: bool,
    push_out: bool,
    three_fouls: bool,
}

impl Rules for TenBall {
    fn balls(&self) -> Vec<Look> {
        Look::pool_set(10)
    }

    fn open(&self, referee: &mut Referee<'_>) {
        let mut balls = referee.shuffled(2..=9);
        balls.insert(0, referee.ball(1));
        balls.insert(4, referee.ball(10));
        referee.rack(Rack::Triangle, referee.spots().foot(), &balls);
        referee.break_from(referee.spots().kitchen());
    }

    fn limits(&self) -> Limits {
        Limits::new(&[InHand::Anywhere, InHand::Kitchen], &[Note::Flag(PUSH_OUT)])
            .counting_fouls(self.three_fouls)
    }

    fn check(&self, referee: &Referee<'_>) -> Result<(), SetupError> {
        rotation::check_push_out(referee, self.push_out)?;
        if referee.state().scores().iter().copied().fold(0, i32::saturating_add) > 9 {
            let problem =
                "a score is how many balls a side has pocketed, and nine come before the 10; lower them";
            return Err(SetupError::position("scores", problem));
        }
        referee.require(10)
    }

    fn task(&self, referee: &Referee<'_>) -> Task {
        let mut task = rotation::task(referee);
        if !referee.state().is_break() {
            task.call = Calling::BallAndPocket;
            task.may_call = Some(referee.object_balls().collect());
        }
        task
    }

    fn judge(&self, referee: &mut Referee<'_>, shot: &Shot, record: &Record) {
        let ten = referee.ball(10);
        let side = referee.side();
        let is_break = referee.before().state().is_break();
        let was_last = referee.before().object_balls().eq([ten]);
        let has_pocketed = record.objects_pocketed().next().is_some();
        let called = record.called(shot).filter(|_| !is_break);
        rotation::announce(referee, shot, record);
        let fouled = referee.foul().is_some();
        if self.three_fouls && referee.third_foul(fouled) {
            return referee.win(referee.opponent());
        }
        if fouled {
            referee.pass_turn();
            referee.give_hand(Region::Anywhere);
        } else if shot.push_out || has_pocketed && !is_break && called.is_none() {
            if !shot.push_out {
                referee.say("The called ball did not drop in its pocket.");
            }
            referee.pass_turn();
            referee.ask(&[Offer::PlayOn, Offer::HandBack]);
        } else if called == Some(ten) && (was_last || self.early_ten) {
            referee.award(side, record.objects_pocketed().count() as i32);
            return referee.win(side);
        } else {
            referee.award(side, record.objects_pocketed().filter(|&ball| ball != ten).count() as i32);
            if !has_pocketed {
                referee.pass_turn();
            }
            PUSH_OUT.set(referee, is_break && self.push_out);
        }
        referee.spot_all(record.objects_gone().filter(|&ball| ball == ten));
    }

    fn describe(&self, referee: &Referee<'_>, situation: &mut Situation) {
        referee.show_fouls(situation);
    }
}
