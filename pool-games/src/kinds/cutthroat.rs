//! Cutthroat. A side's score is the number of its balls that are still up.

use std::ops::RangeInclusive;

use pool_sim::BallId;

use crate::rules::{Limits, Note, Offer, Rack, Referee, Rules, Set, Task};
use crate::{Calling, InHand, Kind, Look, OptionSpec, Record, SetupError, Shot, Situation};

const PLAYERS: usize = 3;
const BALLS_EACH: usize = 5;
/// The players who have resigned. No foul brings them back.
const RESIGNED: Set = Set::new("resigned");

pub(super) fn kind() -> Kind {
    let description = "Three players own five balls each. Pocket the others': the last with a ball up wins.";
    let calls = "Every shot after the break needs a called ball and pocket.";
    Kind::new("cutthroat", "Cutthroat", description, |options| Cutthroat { calls: options.flag("calls") })
        .each_for_themselves(PLAYERS, PLAYERS)
        .with_fewest_players(PLAYERS)
        .with_options([OptionSpec::flag("calls", false, calls).titled("Called shots")])
}

#[derive(Debug)]
struct Cutthroat {
    calls: bool,
}

impl Rules for Cutthroat {
    fn balls(&self) -> Vec<Look> {
        Look::pool_set(15)
    }

    /// Each player has a ball in a corner of the rack.
    fn open(&self, referee: &mut Referee<'_>) {
        let mut balls = referee.shuffled((1..=15).filter(|number| number % BALLS_EACH != 1));
        for (place, number) in [(0, 1), (10, 6), (14, 11)] {
            balls.insert(place, referee.ball(number));
        }
        referee.rack(Rack::Triangle, referee.spots().foot(), &balls);
        referee.break_from(referee.spots().kitchen());
        keep_score(referee);
    }

    fn join(&self, referee: &mut Referee<'_>) -> Result<(), SetupError> {
        if !referee.scores_are_stated() {
            keep_score(referee);
        }
        let is_turn_stated =
            referee.setup().position.as_ref().is_some_and(|position| position.turn.is_some());
        if !is_turn_stated && !is_in(referee, referee.side()) {
            pass_turn(referee);
        }
        Ok(())
    }

    fn limits(&self) -> Limits {
        Limits::new(&[InHand::Kitchen], &[Note::Set(RESIGNED)])
    }

    fn check(&self, referee: &Referee<'_>) -> Result<(), SetupError> {
        let scores: Vec<_> = (0..PLAYERS).map(|side| up(referee, side).count() as i32).collect();
        if players_in(referee).len() < 2 {
            Err(SetupError::Balls(
                "two players need a ball up, of 1 to 5, 6 to 10 and 11 to 15; number them so".into(),
            ))
        } else if (0..PLAYERS).any(|side| RESIGNED.contains(referee, side) && is_in(referee, side)) {
            Err(SetupError::position(
                "notes.resigned",
                "a player who has resigned has no balls up; leave them out",
            ))
        } else if !is_in(referee, referee.side()) {
            Err(SetupError::position("turn", "that player has no ball up, and so is out; give another"))
        } else if referee.state().scores() != scores {
            let problem =
                format!("a score is how many of a player's balls are up, so here they are {scores:?}");
            Err(SetupError::position("scores", problem + "; give those"))
        } else {
            Ok(())
        }
    }

    fn task(&self, referee: &Referee<'_>) -> Task {
        if referee.state().is_break() {
            return Task::new(referee.object_balls().collect(), "the rack");
        }
        let others = referee.object_balls().filter(|&ball| owner(referee, ball) != referee.side());
        let mut task = Task::new(others.collect(), "an opponent's ball");
        if self.calls {
            task.call = Calling::BallAndPocket;
        }
        task
    }

    fn judge(&self, referee: &mut Referee<'_>, shot: &Shot, record: &Record) {
        let side = referee.side();
        let before = referee.before();
        let task = self.task(&before);
        let weak_break = referee.weak_break(record);
        let is_weak = weak_break.is_some();
        match referee.pool_fault(record, &task.balls_on).or(weak_break) {
            Some(fault) => referee.charge_shot(fault, record),
            None => referee.say_pocketed(record.objects_pocketed()),
        }
        let fouled = referee.foul().is_some();
        let has_pocketed = record.objects_pocketed().next().is_some();
        let counts = !fouled && (task.call == Calling::Nothing || record.called(shot).is_some());
        if has_pocketed && !counts && !fouled {
            referee.say("The called ball did not drop in its pocket.");
        }
        if !counts {
            let stays_down = |ball| record.is_pocketed(ball) && owner(referee, ball) == side;
            let mut returning: Vec<_> = record.objects_gone().filter(|&ball| !stays_down(ball)).collect();
            returning.extend(penalty_balls(&before).filter(|_| fouled));
            referee.spot_all(returning);
        }
        for player in 0..PLAYERS {
            match (is_in(&before, player), is_in(referee, player)) {
                (true, false) => referee.say_of_side(player, "is out", "are out"),
                (false, true) => referee.say_of_side(player, "is back in", "are back in"),
                _ => {}
            }
        }
        keep_score(referee);
        match players_in(referee)[..] {
            [] => referee.win(record.objects_pocketed().last().map_or(side, |last| owner(referee, last))),
            [winner] => referee.win(winner),
            _ if counts && has_pocketed && is_in(referee, side) => {}
            _ => pass_turn(referee),
        }
        if record.scratched() || referee.never_left_kitchen(record) {
            referee.give_hand(referee.spots().kitchen());
        }
        if is_weak {
            referee.ask(&[Offer::PlayOn, Offer::Break]);
        }
    }

    fn resign(&self, referee: &mut Referee<'_>, side: usize) {
        RESIGNED.insert(referee, side);
        keep_score(referee);
        match players_in(referee)[..] {
            [winner] => referee.win(winner),
            _ if side == referee.side() => pass_turn(referee),
            _ => {}
        }
    }

    fn describe(&self, referee: &Referee<'_>, situation: &mut Situation) {
        for (index, side) in situation.sides.iter_mut().enumerate() {
            side.balls = up(referee, index).collect();
            side.detail = match numbers(index).into_inner() {
                _ if RESIGNED.contains(referee, index) => "resigned".into(),
                _ if side.balls.is_empty() => "out".into(),
                (first, last) => format!("{first} to {last}"),
            };
        }
    }
}

fn numbers(side: usize) -> RangeInclusive<usize> {
    side * BALLS_EACH + 1..=(side + 1) * BALLS_EACH
}

fn owner(referee: &Referee<'_>, ball: BallId) -> usize {
    referee.role(ball).saturating_sub(1) / BALLS_EACH
}

fn up(referee: &Referee<'_>, side: usize) -> impl Iterator<Item = BallId> {
    numbers(side).map(|number| referee.ball(number)).filter(|&ball| referee.position(ball).is_some())
}

fn is_in(referee: &Referee<'_>, side: usize) -> bool {
    up(referee, side).next().is_some()
}

fn players_in(referee: &Referee<'_>) -> Vec<usize> {
    (0..PLAYERS).filter(|&side| is_in(referee, side)).collect()
}

/// What a foul brings back: each opponent's lowest ball that was already down.
fn penalty_balls(before: &Referee<'_>) -> impl Iterator<Item = BallId> {
    let opponents = (0..PLAYERS).filter(|&side| side != before.side() && !RESIGNED.contains(before, side));
    opponents.filter_map(|side| {
        numbers(side).map(|number| before.ball(number)).find(|&ball| before.position(ball).is_none())
    })
}

/// To the next player who is still in.
fn pass_turn(referee: &mut Referee<'_>) {
    let side = referee.side();
    let next = (1..PLAYERS).map(|later| (side + later) % PLAYERS).find(|&next| is_in(referee, next));
    referee.give_turn(next.unwrap_or(side));
}

/// Takes off the balls of anyone who has resigned, and counts the rest.
fn keep_score(referee: &mut Referee<'_>) {
    for side in 0..PLAYERS {
        if RESIGNED.contains(referee, side) {
            numbers(side).for_each(|number| referee.remove_ball(referee.ball(number)));
        }
        referee.set_score(side, up(referee, side).count() as i32);
    }
}
