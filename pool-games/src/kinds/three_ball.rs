//! Three-ball, the pocket game of fewest strokes.

use crate::rules::{Count, Limits, Note, Rack, Referee, Rules, Set, Task};
use crate::{InHand, Kind, Leg, Look, OptionSpec, Record, SetupError, Shot, Situation};

/// The strokes counted in this turn.
const STROKES: Count = Count::new("strokes");
/// The racks that every player has finished.
const RACKS: Count = Count::new("racks");
/// The players who have resigned.
const RESIGNED: Set = Set::new("resigned");

const HIGHEST_CAP: i32 = 99;

pub(super) fn kind() -> Kind {
    let description = "Each player clears a rack of three alone. The fewest strokes win.";
    Kind::new("three-ball", "Three-ball", description, |options| ThreeBall {
        racks: options.number("racks"),
        cap: options.number("cap"),
        scratch_costs: options.flag("scratch_costs"),
        spot_on_scratch: options.flag("spot_on_scratch"),
    })
    .each_for_themselves(2, 8)
    .with_leg(Leg::Round)
    .with_options([
        OptionSpec::number("racks", 3, 1..=99, "The racks that each player plays."),
        OptionSpec::number(
            "cap",
            6,
            3..=HIGHEST_CAP,
            "The most that one rack can cost; the turn stops there.",
        )
        .titled("Most strokes"),
        OptionSpec::flag("scratch_costs", true, "Pocketing the cue ball costs an extra stroke.")
            .titled("A scratch costs a stroke"),
        OptionSpec::flag("spot_on_scratch", false, "Balls pocketed on a scratch are spotted.")
            .titled("Spot balls after a scratch"),
    ])
}

#[derive(Debug)]
struct ThreeBall {
    racks: i32,
    cap: i32,
    scratch_costs: bool,
    spot_on_scratch: bool,
}

impl ThreeBall {
    /// Weak players reach the usual cap in nearly every rack, and with it would tie for ever.
    fn cap(&self, referee: &Referee<'_>) -> i32 {
        if RACKS.get(referee) < self.racks { self.cap } else { HIGHEST_CAP }
    }

    /// Gives the next player a fresh rack, unless that was the last rack and someone is ahead.
    fn next_turn(&self, referee: &mut Referee<'_>) {
        let playing = playing(referee);
        let side = referee.side();
        let next = playing.iter().copied().find(|&next| next > side);
        if next.is_none() {
            RACKS.add(referee, 1);
        }
        if next.is_none() && RACKS.get(referee) >= self.racks {
            let scores = referee.state().scores();
            let least = playing.iter().map(|&side| scores[side]).min();
            let leaders: Vec<_> =
                playing.iter().copied().filter(|&side| Some(scores[side]) == least).collect();
            if let [winner] = leaders[..] {
                return referee.win(winner);
            }
            referee.say("The lead is shared, so all play another rack.");
        }
        referee.give_turn(next.or(playing.first().copied()).unwrap_or(side));
        self.open(referee);
    }
}

impl Rules for ThreeBall {
    fn balls(&self) -> Vec<Look> {
        Look::pool_set(3)
    }

    fn open(&self, referee: &mut Referee<'_>) {
        let balls = referee.shuffled(1..=3);
        referee.rack(Rack::Triangle, referee.spots().foot(), &balls);
        referee.break_from(referee.spots().kitchen());
        STROKES.set(referee, 0);
    }

    fn limits(&self) -> Limits {
        Limits::new(&[InHand::Kitchen], &[Note::Count(STROKES), Note::Count(RACKS), Note::Set(RESIGNED)])
    }

    fn check(&self, referee: &Referee<'_>) -> Result<(), SetupError> {
        if STROKES.get(referee) >= self.cap(referee) {
            let problem = format!("the turn stops at {} strokes; give fewer", self.cap(referee));
            return Err(SetupError::position("notes.strokes", problem));
        }
        if RESIGNED.contains(referee, referee.side()) {
            return Err(SetupError::position("turn", "that player has resigned; give another"));
        }
        referee.require_object_ball()
    }

    fn task(&self, referee: &Referee<'_>) -> Task {
        Task::new(referee.object_balls().collect(), "any ball")
    }

    fn judge(&self, referee: &mut Referee<'_>, _: &Shot, record: &Record) {
        let player = referee.player_name();
        let scratched = record.scratched();
        let free = !self.scratch_costs && record.is_pocketed(record.cue_ball());
        let lost = referee.ball_lost(record).filter(|_| scratched && !free);
        referee.say_pocketed(record.objects_pocketed());
        let fault = lost.or_else(|| referee.double_hit(record));
        if let Some(fault) = fault.or_else(|| referee.stayed_in_kitchen(record)) {
            referee.charge(fault);
            referee.say("That costs an extra stroke.");
        }
        let so_far = STROKES.get(referee);
        let cap = self.cap(referee);
        let strokes = (so_far + 1 + i32::from(referee.foul().is_some())).min(cap);
        referee.award(referee.side(), strokes - so_far);
        STROKES.set(referee, strokes);

        let returns = |&ball: &_| !record.is_pocketed(ball) || scratched && self.spot_on_scratch;
        if referee.object_balls().next().is_none() && !record.objects_gone().any(|ball| returns(&ball)) {
            referee.say(format_args!("{player} cleared the rack in {strokes}."));
            self.next_turn(referee);
        } else if strokes == cap {
            referee.say(format_args!("{player} stops at the cap of {strokes}."));
            self.next_turn(referee);
        } else {
            if scratched {
                referee.give_hand(referee.spots().kitchen());
            }
            referee.spot_all(record.objects_gone().filter(returns));
        }
    }

    fn resign(&self, referee: &mut Referee<'_>, side: usize) {
        RESIGNED.insert(referee, side);
        match playing(referee)[..] {
            [] => referee.lose(),
            [winner] => referee.win(winner),
            _ if side == referee.side() => self.next_turn(referee),
            _ => {}
        }
    }

    fn describe(&self, referee: &Referee<'_>, situation: &mut Situation) {
        situation.lowest_wins = true;
        let playing = playing(referee);
        let rack = RACKS.get(referee) + 1;
        for (index, side) in situation.sides.iter_mut().enumerate() {
            if !playing.contains(&index) {
                side.detail = "resigned".into();
            } else if index == referee.side() && situation.outcome.is_none() {
                side.detail =
                    format!("rack {rack} of {}, stroke {}", self.racks.max(rack), STROKES.get(referee) + 1);
            }
        }
    }
}

fn playing(referee: &Referee<'_>) -> Vec<usize> {
    (0..referee.state().scores().len()).filter(|&side| !RESIGNED.contains(referee, side)).collect()
}
