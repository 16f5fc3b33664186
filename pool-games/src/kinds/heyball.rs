//! Heyball, or Chinese eight-ball.

use pool_sim::{BallId, Preset};

use super::groups::{BLACK, SOLIDS_AND_STRIPES as GROUPS, finish, loss_on_eight, rack_at_random};
use crate::rules::{Limits, Offer, Referee, Rules, Task};
use crate::{InHand, Kind, Look, Record, Region, SetupError, Shot, Situation};

pub(super) fn kind() -> Kind {
    let description = "Chinese eight-ball, on a table with tight, round pockets. Nothing is called.";
    Kind::new("heyball", "Heyball", description, |_| Heyball).with_tables(Preset::Heyball9ft, &[])
}

#[derive(Debug)]
struct Heyball;

impl Rules for Heyball {
    fn balls(&self) -> Vec<Look> {
        Look::pool_set(15)
    }

    fn open(&self, referee: &mut Referee<'_>) {
        rack_at_random(referee);
        referee.break_from(referee.spots().kitchen());
        GROUPS.keep_score(referee);
    }

    fn join(&self, referee: &mut Referee<'_>) -> Result<(), SetupError> {
        if !referee.scores_are_stated() {
            GROUPS.keep_score(referee);
        }
        Ok(())
    }

    fn limits(&self) -> Limits {
        Limits::new(&[InHand::Anywhere, InHand::Kitchen], &[GROUPS.note()])
    }

    fn check(&self, referee: &Referee<'_>) -> Result<(), SetupError> {
        GROUPS.check(referee)
    }

    fn task(&self, referee: &Referee<'_>) -> Task {
        GROUPS.task(referee)
    }

    fn judge(&self, referee: &mut Referee<'_>, _: &Shot, record: &Record) {
        let eight = referee.ball(BLACK);
        let balls_on = self.task(&referee.before()).balls_on;
        match referee.pool_fault(record, &balls_on).or_else(|| referee.weak_break(record)) {
            Some(fault) => referee.charge_shot(fault, record),
            None => referee.say_pocketed(record.objects_pocketed()),
        }
        if referee.before().state().is_break() {
            judge_break(referee, record);
        } else if referee.position(eight).is_none() {
            finish(referee, loss_on_eight(referee, record, balls_on.contains(&eight)));
        } else if referee.foul().is_some() {
            referee.pass_turn();
            referee.give_hand(Region::Anywhere);
        } else {
            judge_pots(referee, record);
        }
        GROUPS.keep_score(referee);
    }

    fn describe(&self, referee: &Referee<'_>, situation: &mut Situation) {
        GROUPS.show(referee, situation);
    }
}

fn judge_break(referee: &mut Referee<'_>, record: &Record) {
    let eight = referee.ball(BLACK);
    if referee.foul().is_some() {
        referee.pass_turn();
        referee.give_hand(referee.spots().kitchen());
        referee.ask(&[Offer::PlayOn, Offer::Break, Offer::BreakAgain]);
    } else if record.is_pocketed(eight) {
        referee.ask(&[Offer::PlayOn, Offer::Break]);
    } else if record.objects_pocketed().next().is_none() {
        referee.pass_turn();
    }
    referee.spot_all(record.objects_gone().filter(|&ball| ball == eight));
    if GROUPS.held_by(referee, 0).is_none() {
        referee.say("The table is open.");
    }
}

/// A fair shot that left the 8 up. On an open table, only the group that was hit first counts.
fn judge_pots(referee: &mut Referee<'_>, record: &Record) {
    let held = GROUPS.held_by(referee, referee.side());
    let group_of = |ball: BallId| GROUPS.of(referee, ball);
    let was_hit = |group| record.first_hits().into_iter().any(|ball| group_of(ball) == Some(group));
    let counts = |&group: &&'static str| held.map_or_else(|| was_hit(group), |held| held == group);
    match record.objects_pocketed().filter_map(group_of).find(counts) {
        Some(group) if held.is_none() => GROUPS.take(referee, group),
        Some(_) => {}
        None => {
            if record.objects_pocketed().next().is_some() {
                referee.say(match held {
                    Some(_) => "That is the other group.",
                    None => "That is not the group that was hit first, so the table is still open.",
                });
            }
            referee.pass_turn();
        }
    }
}
