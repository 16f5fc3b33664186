//! Nine-ball.

use super::options;
use super::rotation::{self, PUSH_OUT};
use crate::rules::{Flag, Limits, Note, Offer, Rack, Referee, Rules, Task};
use crate::{InHand, Kind, Look, OptionSpec, Record, Region, SetupError, Shot, Situation};

/// The choice that follows a soft break is open.
const SOFT_BREAK: Flag = Flag::new("soft_break");

pub(super) fn kind() -> Kind {
    let description = "Always hit the lowest ball first. Whoever pockets the 9 wins.";
    Kind::new("nine-ball", "Nine-ball", description, |options| NineBall {
        nine_on_spot: options.word("on_spot") == "nine",
        three_ball_break: options.flag("three_ball_break"),
        nine_on_break_wins: options.flag("nine_on_break_wins"),
        push_out: options.flag("push_out"),
        three_fouls: options.flag("three_fouls"),
    })
    .with_options([
        OptionSpec::word("on_spot", "nine", &["one"], "Which ball is racked on the foot spot.")
            .titled("On the foot spot")
            .with_value_titles([("nine", "The 9"), ("one", "The 1")]),
        OptionSpec::flag(
            "three_ball_break",
            false,
            "On the break, three balls must drop or cross the head string.",
        )
        .titled("Three-ball break"),
        OptionSpec::flag("nine_on_break_wins", true, "The 9 wins on the break. If not, it is spotted.")
            .titled("The 9 wins on the break"),
        options::push_out(),
        options::three_fouls(),
    ])
}

#[derive(Debug)]
struct NineBall {
    nine_on_spot: bool,
    three_ball_break: bool,
    nine_on_break_wins: bool,
    push_out: bool,
    three_fouls: bool,
}

impl Rules for NineBall {
    fn balls(&self) -> Vec<Look> {
        Look::pool_set(9)
    }

    fn open(&self, referee: &mut Referee<'_>) {
        let mut balls = referee.shuffled(2..=8);
        balls.insert(0, referee.ball(1));
        balls.insert(4, referee.ball(9));
        referee.clear_table();
        let on_spot = if self.nine_on_spot { 4 } else { 0 };
        referee.rack_around(Rack::Diamond, on_spot, referee.spots().foot(), 0, &balls);
        referee.break_from(referee.spots().kitchen());
    }

    fn limits(&self) -> Limits {
        let notes = [Note::Flag(PUSH_OUT), Note::Flag(SOFT_BREAK)];
        Limits::new(&[InHand::Anywhere, InHand::Kitchen], &notes).counting_fouls(self.three_fouls)
    }

    fn check(&self, referee: &Referee<'_>) -> Result<(), SetupError> {
        rotation::check_push_out(referee, self.push_out)?;
        if referee.state().scores().iter().copied().fold(0, i32::saturating_add) > 9 {
            let problem = "a score is how many balls a side has pocketed, and there are nine; lower them";
            return Err(SetupError::position("scores", problem));
        }
        referee.require(9)
    }

    fn task(&self, referee: &Referee<'_>) -> Task {
        rotation::task(referee)
    }

    fn judge(&self, referee: &mut Referee<'_>, shot: &Shot, record: &Record) {
        let nine = referee.ball(9);
        let is_break = referee.before().state().is_break();
        let potted = record.objects_pocketed().count() as i32;
        rotation::announce(referee, shot, record);
        let fouled = referee.foul().is_some();
        if self.three_fouls && referee.third_foul(fouled) {
            return referee.win(referee.opponent());
        }
        let soft = is_break && self.three_ball_break && sent_far(record) < 3;
        if fouled {
            referee.pass_turn();
            referee.give_hand(Region::Anywhere);
        } else if shot.push_out || soft {
            if soft {
                referee.say("The break was soft: three balls must drop or cross the head string.");
            }
            SOFT_BREAK.set(referee, soft);
            referee.pass_turn();
            referee.ask(&[Offer::PlayOn, Offer::HandBack]);
        } else {
            referee.award(referee.side(), potted);
            if record.is_pocketed(nine) && (self.nine_on_break_wins || !is_break) {
                return referee.win(referee.side());
            }
            if potted == 0 {
                referee.pass_turn();
            }
            PUSH_OUT.set(referee, is_break && self.push_out);
        }
        referee.spot_all(record.objects_gone().filter(|&ball| ball == nine));
    }

    /// After a soft break, only a breaker who is handed the table back may push out.
    fn choose(&self, referee: &mut Referee<'_>, id: &str) {
        PUSH_OUT.set(referee, self.push_out && SOFT_BREAK.is_set(referee) && id == Offer::HandBack.id());
        SOFT_BREAK.set(referee, false);
    }

    fn describe(&self, referee: &Referee<'_>, situation: &mut Situation) {
        referee.show_fouls(situation);
    }
}

/// How many object balls dropped or crossed the head string.
fn sent_far(record: &Record) -> usize {
    let crossed =
        record.crossed().into_iter().filter(|&ball| ball != record.cue_ball() && !record.is_pocketed(ball));
    crossed.chain(record.objects_pocketed()).count()
}
