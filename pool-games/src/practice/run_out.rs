//! `run-out`: one player breaks, takes ball in hand, and clears the table with no miss.

use crate::rules::{Count, Limits, Note, Rack, Referee, Rules, Task};
use crate::{InHand, Kind, Look, OptionSpec, Outcome, Record, Region, SetupError, Shot};

/// The strokes played since the break.
const STROKES: Count = Count::new("strokes");

pub(crate) fn kind() -> Kind {
    let description =
        "Break, take ball in hand, and clear the table. A miss or a foul after the break loses.";
    Kind::new("run-out", "Run-out", description, |options| RunOut {
        balls: options.number("balls") as u8,
        is_rotation: options.flag("rotation"),
        hands: options.number("hands"),
    })
    .each_for_themselves(1, 1)
    .with_options([
        OptionSpec::number("balls", 9, 1..=15, "The number of object balls."),
        OptionSpec::flag("rotation", false, "The lowest ball must be hit first."),
        OptionSpec::number("hands", 1, 0..=15, "How many strokes after the break are played from hand."),
    ])
}

#[derive(Debug)]
struct RunOut {
    balls: u8,
    is_rotation: bool,
    hands: i32,
}

impl Rules for RunOut {
    fn balls(&self) -> Vec<Look> {
        Look::pool_set(self.balls)
    }

    fn open(&self, referee: &mut Referee<'_>) {
        let mut balls = referee.shuffled(2..=usize::from(self.balls));
        balls.insert(0, referee.ball(1));
        referee.rack(
            if self.balls == 9 { Rack::Diamond } else { Rack::Triangle },
            referee.spots().foot(),
            &balls,
        );
        referee.break_from(referee.spots().kitchen());
    }

    fn limits(&self) -> Limits {
        Limits::new(&[InHand::Anywhere, InHand::Kitchen], &[Note::Count(STROKES)])
    }

    fn check(&self, referee: &Referee<'_>) -> Result<(), SetupError> {
        referee.require_object_ball()
    }

    fn task(&self, referee: &Referee<'_>) -> Task {
        match referee.object_balls().next().filter(|_| self.is_rotation) {
            Some(lowest) => Task::new(vec![lowest], referee.ball_name(lowest).to_owned()),
            None => Task::new(referee.object_balls().collect(), "any ball"),
        }
    }

    fn judge(&self, referee: &mut Referee<'_>, _: &Shot, record: &Record) {
        let potted = record.objects_pocketed().count() as i32;
        if referee.before().state().is_break() {
            referee.say_pocketed(record.objects_pocketed());
            referee.spot_all(record.objects_gone().filter(|&ball| !record.is_pocketed(ball)));
        } else if let Some(fault) = referee.pool_fault(record, &self.task(&referee.before()).balls_on) {
            referee.charge_shot(fault, record);
            return referee.lose();
        } else {
            referee.say_pocketed(record.objects_pocketed());
            STROKES.add(referee, 1);
            if potted == 0 {
                return referee.lose();
            }
        }
        referee.award(0, potted);
        if referee.object_balls().next().is_none() {
            referee.say("The table is clear.");
            referee.end(Outcome::Won { side: 0 });
        } else if STROKES.get(referee) < self.hands {
            referee.lift(Region::Anywhere);
        }
    }
}
