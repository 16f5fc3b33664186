//! Eight-ball.

use pool_sim::BallId;

use super::groups::{SOLIDS, SOLIDS_AND_STRIPES as GROUPS, STRIPES, finish, loss_on_eight, rack_at_random};
use crate::rules::{Limits, Offer, Options, Referee, Rules, Task};
use crate::{Calling, InHand, Kind, Look, OptionSpec, Record, Region, SetupError, Shot, Situation};

pub(super) fn kind() -> Kind {
    let description = "Solids against stripes. Clear your group, then sink the 8 in a called pocket.";
    let on_break =
        "The 8 on the break: it is spotted or the balls are racked again; or it wins, and loses with a foul.";
    let on_eight = "A scratch loses when shooting at the 8, even if it stays up.";
    Kind::new("eight-ball", "Eight-ball", description, EightBall::new).with_options([
        OptionSpec::word("calls", "eight", &["all", "none"], "Which shots need a called ball and pocket.")
            .titled("Called shots")
            .with_value_titles([("eight", "Only the 8"), ("all", "Every shot")]),
        OptionSpec::word("eight_on_break", "choice", &["wins"], on_break)
            .titled("The 8 on the break")
            .with_value_titles([("choice", "Spot or rerack")]),
        OptionSpec::word("hand", "anywhere", &["kitchen"], "Where the cue ball goes after a foul.")
            .titled("Ball in hand")
            .with_value_titles([("kitchen", "Behind the line")]),
        OptionSpec::flag("rail", true, "After the contact, a ball must drop or reach a rail.")
            .titled("Rail after contact"),
        OptionSpec::flag("scratch_on_eight_loses", false, on_eight).titled("Scratch on the 8 loses"),
        OptionSpec::word(
            "group",
            "open",
            &[SOLIDS, STRIPES],
            "The first side's group, if it is agreed beforehand.",
        )
        .titled("First side's group")
        .with_value_titles([("open", "Open table")]),
    ])
}

#[derive(Debug)]
struct EightBall {
    call_all: bool,
    call_eight: bool,
    eight_wins_on_break: bool,
    kitchen: bool,
    rail: bool,
    scratch_on_eight_loses: bool,
    /// The first side's group, or "open".
    agreed: String,
}

impl EightBall {
    fn new(options: Options<'_>) -> Self {
        Self {
            call_all: options.word("calls") == "all",
            call_eight: options.word("calls") != "none",
            eight_wins_on_break: options.word("eight_on_break") == "wins",
            kitchen: options.word("hand") == "kitchen",
            rail: options.flag("rail"),
            scratch_on_eight_loses: options.flag("scratch_on_eight_loses"),
            agreed: options.word("group").into(),
        }
    }

    fn judge_break(&self, referee: &mut Referee<'_>, record: &Record, balls_on: &[BallId]) {
        let eight = referee.ball(8);
        let fault = referee.ball_lost(record).or_else(|| referee.double_hit(record));
        let fault = fault.or_else(|| referee.bad_contact(record, balls_on));
        let fouled = fault.is_some();
        let weak_break = referee.weak_break(record);
        let weak = weak_break.is_some();
        match fault.or(weak_break) {
            Some(fault) => referee.charge_shot(fault, record),
            None => referee.say_pocketed(record.objects_pocketed()),
        }
        if fouled && weak {
            referee.say("The break was illegal too: it must pocket a ball or send four to rails.");
        }
        if record.is_pocketed(eight) && self.eight_wins_on_break {
            referee.say("The 8 went down on the break.");
            return referee.win(if fouled { referee.opponent() } else { referee.side() });
        }
        if fouled || record.objects_pocketed().next().is_none() {
            referee.pass_turn();
        }
        let in_kitchen = record.scratched() || fouled && record.is_pocketed(eight);
        if in_kitchen {
            referee.give_hand(referee.spots().kitchen());
        }
        referee.spot_all(record.objects_gone().filter(|&ball| ball == eight));
        if weak {
            referee.ask(&[Offer::PlayOn, Offer::Break, Offer::BreakAgain]);
        } else if record.is_pocketed(eight) {
            referee.ask(&[Offer::PlayOn, Offer::Break]);
        } else if fouled && !in_kitchen {
            referee.ask(&[Offer::PlayOn, Offer::Kitchen]);
        }
        if GROUPS.held_by(referee, 0).is_none() {
            referee.say("The table is open.");
        }
    }

    /// The 8 is no longer on the table, so someone has won.
    fn judge_eight(&self, referee: &mut Referee<'_>, shot: &Shot, record: &Record, was_on: bool) {
        let eight = referee.ball(8);
        let misplayed = if shot.safety {
            Some("The 8 went down on a safety.")
        } else if self.call_eight && record.called(shot) != Some(eight) {
            Some("The 8 went down, but not in a pocket that was called for it.")
        } else {
            None
        };
        finish(referee, loss_on_eight(referee, record, was_on).or(misplayed));
    }

    /// A fair shot that left the 8 up.
    fn judge_pots(&self, referee: &mut Referee<'_>, shot: &Shot, record: &Record) {
        let side = referee.side();
        let held = GROUPS.held_by(referee, side);
        let counts = |&ball: &BallId| !shot.safety && (!self.call_all || record.called(shot) == Some(ball));
        let mut groups = record.objects_pocketed().filter(counts).filter_map(|ball| GROUPS.of(referee, ball));
        let made = groups.find(|&group| held.is_none_or(|held| held == group));
        match made {
            Some(group) if held.is_none() => GROUPS.take(referee, group),
            Some(_) => {}
            None => {
                if shot.safety {
                    referee.say("A safety ends the turn.");
                } else if record.objects_pocketed().next().is_some() {
                    let why = if self.call_all {
                        "The called ball did not drop in its pocket."
                    } else {
                        "That is the other group."
                    };
                    referee.say(why);
                }
                referee.pass_turn();
            }
        }
    }
}

impl Rules for EightBall {
    fn balls(&self) -> Vec<Look> {
        Look::pool_set(15)
    }

    fn open(&self, referee: &mut Referee<'_>) {
        rack_at_random(referee);
        referee.break_from(referee.spots().kitchen());
        GROUPS.give(referee, 0, &self.agreed);
        GROUPS.keep_score(referee);
    }

    fn join(&self, referee: &mut Referee<'_>) -> Result<(), SetupError> {
        if GROUPS.held_by(referee, 0).is_none() {
            GROUPS.give(referee, 0, &self.agreed);
        }
        if !referee.scores_are_stated() {
            GROUPS.keep_score(referee);
        }
        Ok(())
    }

    fn limits(&self) -> Limits {
        let hands = if self.kitchen { &[InHand::Kitchen][..] } else { &[InHand::Anywhere, InHand::Kitchen] };
        Limits::new(hands, &[GROUPS.note()])
    }

    fn check(&self, referee: &Referee<'_>) -> Result<(), SetupError> {
        GROUPS.check(referee)
    }

    fn task(&self, referee: &Referee<'_>) -> Task {
        let mut task = GROUPS.task(referee);
        if referee.state().is_break() {
            return task;
        }
        if self.call_all || self.call_eight && task.balls_on.contains(&referee.ball(8)) {
            task.call = Calling::BallAndPocket;
        }
        task.may_play_safe = true;
        task
    }

    fn judge(&self, referee: &mut Referee<'_>, shot: &Shot, record: &Record) {
        let eight = referee.ball(8);
        let balls_on = self.task(&referee.before()).balls_on;
        if referee.before().state().is_break() {
            self.judge_break(referee, record, &balls_on);
            return GROUPS.keep_score(referee);
        }
        let fault = referee.ball_lost(record).or_else(|| referee.double_hit(record));
        let fault = fault.or_else(|| referee.bad_contact(record, &balls_on));
        match fault.or_else(|| referee.no_rail(record).filter(|_| self.rail)) {
            Some(fault) => referee.charge_shot(fault, record),
            None => referee.say_pocketed(record.objects_pocketed()),
        }
        if referee.position(eight).is_none() {
            self.judge_eight(referee, shot, record, balls_on.contains(&eight));
        } else if self.scratch_on_eight_loses && record.scratched() && balls_on == [eight] {
            referee.say("A scratch on the 8 loses.");
            referee.win(referee.opponent());
        } else if referee.foul().is_some() {
            referee.pass_turn();
            referee.give_hand(if self.kitchen { referee.spots().kitchen() } else { Region::Anywhere });
        } else {
            self.judge_pots(referee, shot, record);
        }
        GROUPS.keep_score(referee);
    }

    fn describe(&self, referee: &Referee<'_>, situation: &mut Situation) {
        GROUPS.show(referee, situation);
    }
}
