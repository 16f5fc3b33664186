//! `classic`: one player clears the table against the clock.

use std::sync::Arc;

use pool_sim::{BallId, EventKind, PocketStrategy, Respawn, Table};

use crate::rules::{Fault, Limits, Referee, Rules, Task, list};
use crate::{
    BallSetup, Foul, InHand, Kind, Look, Marking, Outcome, Record, Setup, SetupError, Shot, Situation,
};

/// Points and lives. Any other colour has 1 and 1.
const WORTH: [(&str, i32, u32); 8] = [
    ("red", 1, 1),
    ("yellow", 2, 1),
    ("green", 3, 2),
    ("brown", 4, 3),
    ("blue", 5, 2),
    ("purple", 6, 2),
    ("black", 7, 3),
    ("orange", 8, 1),
];
/// The most balls that a ruling goes through one by one.
const MOST_NAMED: usize = 4;
const WIN: &str = "win and bye";

pub(super) fn kind() -> Kind {
    let description = "Clear the table against the clock. A red scores 1; a blue scores 5, and has two lives. \
        Pocketing the white loses.";
    Kind::new("classic", "Classic", description, |_| Classic)
        .each_for_themselves(1, 1)
        .with_any_balls()
        .with_clock()
        .with_strikes_in_motion()
        .with_cloth([24, 118, 76])
}

#[derive(Debug)]
struct Classic;

impl Rules for Classic {
    fn balls(&self) -> Vec<Look> {
        ["white", "red", "red", "blue", "blue"].map(Look::painted).into()
    }

    /// There is no rack.
    fn open(&self, _: &mut Referee<'_>) {}

    fn join(&self, referee: &mut Referee<'_>) -> Result<(), SetupError> {
        let still = !referee.layout().iter().any(BallSetup::is_moving);
        if still && referee.object_balls().next().is_none() {
            referee.win(0);
        }
        Ok(())
    }

    fn limits(&self) -> Limits {
        Limits::new(&[InHand::Anywhere], &[]).with_debts()
    }

    fn check(&self, referee: &Referee<'_>) -> Result<(), SetupError> {
        if referee.layout().iter().any(BallSetup::is_moving) { Ok(()) } else { referee.require_object_ball() }
    }

    fn pocket_strategy(&self, setup: &Setup, ball: &BallSetup) -> Option<Arc<dyn PocketStrategy>> {
        Some(Arc::new(Respawn::new(lives(setup, ball))))
    }

    fn description(&self, referee: &Referee<'_>) -> Option<String> {
        let mut worths = Vec::new();
        for ball in referee.object_balls().map(|ball| &referee.layout()[ball.index()]) {
            let mut worth = format!("{} {}", ball.colour_name, points(referee.setup(), ball));
            if let (None, lives @ 2..) = (&ball.strategy, lives(referee.setup(), ball)) {
                worth += &format!(" ({lives} lives)");
            }
            if worths.len() <= WORTH.len() && !worths.contains(&worth) {
                worths.push(worth);
            }
        }
        if let Some(last) = worths.get_mut(WORTH.len()) {
            *last = "more".into();
        }
        let white = referee.ball_name(referee.ball(0));
        (!worths.is_empty()).then(|| {
            format!(
                "Clear the table against the clock. Points: {}. A ball with a life left comes back. \
                Pocketing {white} loses.",
                list(&worths, "and")
            )
        })
    }

    fn task(&self, referee: &Referee<'_>) -> Task {
        Task::new(referee.object_balls().collect(), "any ball")
    }

    fn judge(&self, referee: &mut Referee<'_>, _: &Shot, record: &Record) {
        score(referee, record);
        if record.scratched() && !put_back_early(referee, record) {
            let (foul, how) = match record.is_pocketed(record.cue_ball()) {
                true => (Foul::Scratch, "was pocketed"),
                false => (Foul::OffTable, "left the table"),
            };
            referee.charge(Fault::new(foul, format!("{} {how}", referee.ball_name(record.cue_ball()))));
            referee.say("You lose.");
            referee.lose();
        } else if referee.object_balls().next().is_none() {
            referee.say(format_args!("The table is clear: {WIN}."));
            referee.end(Outcome::Won { side: 0 });
        }
    }

    fn describe(&self, referee: &Referee<'_>, situation: &mut Situation) {
        let white = referee.ball_name(situation.cue_ball);
        situation.sides[0].balls = referee.object_balls().collect();
        match situation.outcome {
            Some(Outcome::Won { .. }) => situation.prompt = WIN.into(),
            Some(Outcome::Lost) => situation.prompt = "You lose.".into(),
            None if referee.state().outcome() == Some(Outcome::Lost) => {
                situation.prompt = format!("You lose: {white} has gone down.");
            }
            None if situation.can_strike => situation.prompt = format!("Pocket every ball but {white}."),
            _ => {}
        }
    }

    fn markings(&self, _: &Table) -> Vec<Marking> {
        Vec::new()
    }
}

fn score(referee: &mut Referee<'_>, record: &Record) {
    let setup = referee.setup();
    let layout = referee.layout();
    let points = |ball: BallId| points(setup, &layout[ball.index()]);
    let total = record.objects_pocketed().map(points).fold(0, i32::saturating_add);
    referee.award(0, total);
    let count = record.objects_gone().count();
    if count > MOST_NAMED {
        return referee.say(format_args!("{count} balls went down, for {total} in all."));
    }
    for (index, event) in record.events().iter().enumerate() {
        let (ball, what) = match event.kind() {
            kind if kind.ball() == record.cue_ball() => continue,
            EventKind::Pocket { ball, .. } => (ball, format!("scores {}", points(ball))),
            EventKind::OffTable { ball } => (ball, "leaves the table for no points".into()),
            _ => continue,
        };
        let returned = record.events()[index + 1..].iter().any(|later| later.involves(ball));
        let name = referee.ball_name(ball);
        let then = if returned { ", and comes back" } else { "" };
        referee.say(format_args!("{name} {what}{then}."));
    }
}

/// A white that is lost before the first strike is no fault of the player's.
fn put_back_early(referee: &mut Referee<'_>, record: &Record) -> bool {
    let white = record.cue_ball();
    let struck = record.events().iter().any(|event| matches!(event.kind(), EventKind::Strike { .. }));
    if !struck {
        referee.place_ball(white, referee.layout()[white.index()].position);
        let name = referee.ball_name(white);
        referee.say(format_args!("{name} went down before the first strike, and is put back."));
    }
    !struck
}

/// The ball's own, or else the setup's for its colour, or else the usual ones.
fn points(setup: &Setup, ball: &BallSetup) -> i32 {
    let stated = ball.worth.points.or_else(|| setup.colours.get(&ball.colour_name)?.points);
    stated.unwrap_or_else(|| usual(ball).0)
}

fn lives(setup: &Setup, ball: &BallSetup) -> u32 {
    let stated = ball.worth.lives.or_else(|| setup.colours.get(&ball.colour_name)?.lives);
    stated.unwrap_or_else(|| usual(ball).1)
}

fn usual(ball: &BallSetup) -> (i32, u32) {
    let row = WORTH.iter().find(|(name, ..)| *name == ball.colour_name);
    row.map_or((1, 1), |&(_, points, lives)| (points, lives))
}
