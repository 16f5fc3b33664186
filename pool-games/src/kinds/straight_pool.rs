//! Straight pool, or 14.1 continuous.

use pool_sim::BallId;

use super::options;
use crate::rules::{Count, Fault, Limits, Note, Offer, Rack, Referee, Rules, Task};
use crate::{Calling, Foul, InHand, Kind, Leg, Look, OptionSpec, Record, SetupError, Shot, Situation};

/// The points of the inning so far.
const RUN: Count = Count::new("run");

pub(super) fn kind() -> Kind {
    let description =
        "Call any ball for a point. With one ball left the rest are racked again, and the run goes on.";
    Kind::new("straight-pool", "Straight pool", description, |options| StraightPool {
        target: options.number("target"),
        innings: options.number("innings"),
        three_fouls: options.flag("three_fouls"),
    })
    .with_leg(Leg::Game)
    .with_options([
        options::target(100),
        options::innings(),
        OptionSpec::flag(
            "three_fouls",
            true,
            "A third foul in a row costs 15 more, and a new opening break.",
        ),
    ])
}

#[derive(Debug)]
struct StraightPool {
    target: i32,
    innings: i32,
    three_fouls: bool,
}

impl StraightPool {
    fn end_inning(&self, referee: &mut Referee<'_>, record: &Record) {
        RUN.set(referee, 0);
        referee.end_inning(self.innings);
        if record.scratched() || referee.never_left_kitchen(record) {
            referee.give_hand(referee.spots().kitchen());
        }
        referee.spot_all(record.objects_gone());
    }

    fn score(&self, referee: &mut Referee<'_>, record: &Record) {
        let points = record.objects_pocketed().count() as i32;
        referee.say_pocketed(record.objects_pocketed());
        referee.award(referee.side(), points);
        RUN.add(referee, points);
        if !referee.win_at(referee.side(), self.target) && referee.object_balls().nth(1).is_none() {
            rack_on(referee, record.cue_ball());
        }
    }
}

impl Rules for StraightPool {
    fn balls(&self) -> Vec<Look> {
        Look::pool_set(15)
    }

    fn open(&self, referee: &mut Referee<'_>) {
        let balls = referee.shuffled(1..=15);
        referee.rack(Rack::Triangle, referee.spots().foot(), &balls);
        referee.break_from(referee.spots().kitchen());
    }

    fn limits(&self) -> Limits {
        let limits = Limits::new(&[InHand::Kitchen], &[Note::Count(RUN)]);
        limits.with_debts().short_of(self.target).counting_fouls(self.three_fouls)
    }

    fn check(&self, referee: &Referee<'_>) -> Result<(), SetupError> {
        referee.require_object_ball()
    }

    fn task(&self, referee: &Referee<'_>) -> Task {
        let mut task = Task::new(referee.object_balls().collect(), "any ball");
        task.call = Calling::BallAndPocket;
        task.may_play_safe = true;
        task
    }

    fn judge(&self, referee: &mut Referee<'_>, shot: &Shot, record: &Record) {
        let side = referee.side();
        let made = record.called(shot).is_some();
        let before = referee.before();
        let spread =
            || referee.spread(record) >= 2 && referee.driven_to_rails(record).contains(&record.cue_ball());
        if before.state().is_break() && !made && !spread() {
            let why = "the break must make a called ball, or send the cue ball and two others to rails";
            referee.charge_shot(Fault::new(Foul::IllegalBreak, why), record);
            referee.say("That costs 2.");
            referee.award(side, -2);
            self.end_inning(referee, record);
            return referee.ask(&[Offer::PlayOn, Offer::BreakAgain]);
        }
        let fault = referee.pool_fault(record, &self.task(&before).balls_on);
        let fouled = fault.is_some();
        if let Some(fault) = fault {
            referee.charge_shot(fault, record);
            referee.say("That costs 1.");
            referee.award(side, -1);
        }
        if self.three_fouls && referee.third_foul(fouled) {
            let player = referee.player_name();
            referee.say(format_args!("{player} loses 15 more, and must break a full rack."));
            referee.award(side, -15);
            RUN.set(referee, 0);
            return self.open(referee);
        }
        if made && !fouled {
            return self.score(referee, record);
        }
        if !fouled {
            referee.say(if shot.safety {
                "A safety ends the turn."
            } else {
                "The called ball did not drop in its pocket."
            });
        }
        self.end_inning(referee, record);
    }

    fn describe(&self, referee: &Referee<'_>, situation: &mut Situation) {
        situation.target = Some(self.target);
        referee.show_run(situation, "run", RUN.get(referee));
        referee.show_fouls(situation);
    }
}

/// Racks the balls that are down, and moves the last ball or the cue ball if it is in the way.
fn rack_on(referee: &mut Referee<'_>, cue_ball: BallId) {
    let spots = referee.spots();
    let cue_in_rack = referee.is_in_rack(cue_ball);
    let last = referee.object_balls().next().filter(|&last| !(cue_in_rack && referee.is_in_rack(last)));
    let last_in_kitchen =
        last.and_then(|last| referee.position(last)).is_some_and(|at| spots.kitchen().contains(at));
    referee.say(if last.is_some() { "Fourteen balls are racked." } else { "All fifteen balls are racked." });
    let in_way = match last {
        Some(last) if referee.is_in_rack(last) => Some(last),
        _ if cue_in_rack && last_in_kitchen => Some(cue_ball),
        _ => None,
    };
    if let Some(ball) = in_way {
        let name = referee.ball_name(ball);
        let on_head = referee.is_vacant(ball, spots.head());
        referee.put_on_first_free(ball, &[spots.head(), spots.centre()]);
        referee.say(format_args!(
            "{name} was in the rack, and goes on the {} spot.",
            if on_head { "head" } else { "centre" }
        ));
    } else if cue_in_rack {
        referee.give_hand(spots.kitchen());
    }
    let mut balls = referee.shuffled(1..=15);
    balls.retain(|&ball| Some(ball) != last);
    referee.rack_around(Rack::Triangle, 0, spots.foot(), 15 - balls.len(), &balls);
}
