//! Bank pool.

use pool_sim::{Event, EventKind, PocketId, Table, Vec2};

use super::debts::{self, STRAYS};
use super::options;
use crate::rules::{Limits, Note, Offer, Rack, Referee, Rules, Task};
use crate::{Call, Calling, InHand, Kind, Look, OptionSpec, Record, SetupError, Shot, Situation};

/// Seconds within which the touches of two balls, or of a ball and a cushion beside it, are one hit.
const ONE_HIT: f64 = 2e-3;

pub(super) fn kind() -> Kind {
    let description =
        "Only a called bank scores, with no kick, combination or kiss. The first to five of nine wins.";
    Kind::new("bank-pool", "Bank pool", description, |options| BankPool {
        balls: if options.word("rack") == "nine" { 9 } else { 15 },
        three_fouls: options.flag("three_fouls"),
    })
    .with_options([
        OptionSpec::word(
            "rack",
            "nine",
            &["fifteen"],
            "How many balls are racked. More than half of them win.",
        )
        .with_value_titles([("nine", "9 balls"), ("fifteen", "15 balls")]),
        options::three_fouls(),
    ])
}

#[derive(Debug)]
struct BankPool {
    balls: usize,
    three_fouls: bool,
}

impl BankPool {
    fn target(&self) -> i32 {
        self.balls as i32 / 2 + 1
    }
}

impl Rules for BankPool {
    fn balls(&self) -> Vec<Look> {
        Look::pool_set(self.balls as u8)
    }

    fn open(&self, referee: &mut Referee<'_>) {
        let balls = referee.shuffled(1..=self.balls);
        let shape = if self.balls == 9 { Rack::Diamond } else { Rack::Triangle };
        referee.rack(shape, referee.spots().foot(), &balls);
        referee.break_from(referee.spots().kitchen());
    }

    /// The balls that are missing are shared equally.
    fn join(&self, referee: &mut Referee<'_>) -> Result<(), SetupError> {
        if !referee.scores_are_stated() {
            let each = debts::down(referee, self.balls) / 2;
            (0..2).for_each(|side| referee.award(side, each));
        }
        Ok(())
    }

    fn limits(&self) -> Limits {
        let limits = Limits::new(&[InHand::Kitchen], &[Note::Set(STRAYS)]);
        limits.with_debts().short_of(self.target()).counting_fouls(self.three_fouls)
    }

    fn check(&self, referee: &Referee<'_>) -> Result<(), SetupError> {
        debts::check_scores(referee, self.balls)?;
        referee.require_object_ball()
    }

    fn description(&self, _: &Referee<'_>) -> Option<String> {
        let rule = "Only a called bank scores, with no kick, combination or kiss.";
        Some(format!("{rule} The first to {} of the {} balls wins.", self.target(), self.balls))
    }

    fn task(&self, referee: &Referee<'_>) -> Task {
        let mut task = Task::new(referee.object_balls().collect(), "any ball");
        task.must_bank = true;
        if !referee.state().is_break() {
            task.call = Calling::BallAndPocket;
        }
        task
    }

    fn judge(&self, referee: &mut Referee<'_>, shot: &Shot, record: &Record) {
        let side = referee.side();
        let is_break = referee.before().state().is_break();
        let has_pocketed = record.objects_pocketed().next().is_some();
        let fault = referee.pool_fault(record, &self.task(&referee.before()).balls_on);
        let fouled = fault.is_some();
        let weak_break = referee.weak_break(record);
        let is_weak = weak_break.is_some();
        let mut banked = None;
        match fault.or(weak_break) {
            Some(fault) => referee.charge_shot(fault, record),
            None if is_break || !has_pocketed => referee.say_pocketed(record.objects_pocketed()),
            None => match flaw(referee, shot, record) {
                Some(flaw) => {
                    referee.say_pocketed(record.objects_pocketed());
                    referee.say(flaw);
                }
                None => banked = record.called(shot),
            },
        }
        if let Some(ball) = banked {
            let (player, name) = (referee.player_name(), referee.ball_name(ball));
            referee.say(format_args!("{player} banked {name}."));
            referee.award(side, 1);
        } else if fouled {
            debts::charge_a_ball(referee);
        }
        if self.three_fouls && referee.third_foul(fouled) {
            return referee.win(referee.opponent());
        }
        if referee.win_at(side, self.target()) {
            return;
        }
        let strays: Vec<_> = record.objects_gone().filter(|&ball| Some(ball) != banked).collect();
        strays.iter().for_each(|&ball| STRAYS.insert(referee, referee.role(ball)));
        let plays_on = banked.is_some() || is_break && has_pocketed && !fouled;
        if !plays_on {
            referee.pass_turn();
        }
        if record.scratched() || referee.never_left_kitchen(record) {
            referee.give_hand(referee.spots().kitchen());
        }
        if plays_on && referee.object_balls().next().is_some() {
            referee.say_of_balls(strays, "will be spotted after the inning");
        } else {
            debts::spot_surplus(referee, self.balls);
        }
        if is_weak {
            referee.ask(&[Offer::PlayOn, Offer::Break, Offer::BreakAgain]);
        }
    }

    fn describe(&self, referee: &Referee<'_>, situation: &mut Situation) {
        situation.target = Some(self.target());
        debts::show(situation);
        referee.show_fouls(situation);
    }
}

/// Why a fair shot is no bank, if it is not.
fn flaw(referee: &Referee<'_>, shot: &Shot, record: &Record) -> Option<&'static str> {
    let Some(Call { ball, pocket: Some(pocket), .. }) = shot.call.filter(|_| record.called(shot).is_some())
    else {
        return Some("The called ball did not drop in its pocket.");
    };
    let contact = record.contact_time().unwrap_or(0.0);
    let is_kick = |event: &Event| event.involves(record.cue_ball()) && event.time() < contact - ONE_HIT;
    let mut cushions =
        record.path(ball).filter(|(event, _)| matches!(event.kind(), EventKind::Cushion { .. }));
    if referee.cushion_hits(record).any(is_kick) {
        Some("A kick does not count.")
    } else if !record.first_hits().contains(&ball) {
        Some("A combination or a carom does not count.")
    } else if record
        .meetings(ball)
        .any(|(event, other)| other != record.cue_ball() || event.time() > contact + ONE_HIT)
    {
        Some("A kiss does not count.")
    } else if cushions.all(|(_, at)| is_beside(referee.table(), pocket, at.xy())) {
        Some("That was no bank.")
    } else {
        None
    }
}

/// Whether a ball that meets a cushion `at` a place is on a rail that leads to `pocket`, or in its jaws.
fn is_beside(table: &Table, pocket: PocketId, at: Vec2) -> bool {
    let corners = table.outline();
    let sides = corners.iter().copied().zip(corners.iter().copied().cycle().skip(1));
    let rail = sides.min_by(|&a, &b| distance(at, a).total_cmp(&distance(at, b)));
    let pocket = table.pockets().get(pocket.index());
    rail.zip(pocket).is_some_and(|(rail, pocket)| distance(pocket.centre(), rail) < 2.0 * pocket.radius())
}

fn distance(point: Vec2, (from, to): (Vec2, Vec2)) -> f64 {
    let along = to - from;
    point.distance(from + along * ((point - from).dot(along) / along.length_squared()).clamp(0.0, 1.0))
}
