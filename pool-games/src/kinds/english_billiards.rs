//! English billiards.

use pool_sim::{BallId, EventKind, Preset, Table};

use super::options;
use crate::rules::{CLEAR, Count, Fault, Flag, Limits, Note, Offer, Referee, Rules, Spots, Task, list};
use crate::{Foul, InHand, Kind, Leg, Look, Marking, OptionSpec, Record, SetupError, Shot, Situation};

/// The red's role. Each side's own ball has the side's number.
const RED: usize = 2;
const MAX_CANNONS: i32 = 75;
const MAX_HAZARDS: i32 = 15;

// What is counted within one break.
const BREAK: Count = Count::new("break");
/// Cannons in a row with no hazard.
const CANNONS: Count = Count::new("cannons");
/// Pots and in-offs in a row with no cannon.
const HAZARDS: Count = Count::new("hazards");
/// Pots of the red in a row from its spot, with no other score.
const SPOT_POTS: Count = Count::new("spot_pots");
const IN_BREAK: [Count; 4] = [BREAK, CANNONS, HAZARDS, SPOT_POTS];
/// The cue ball has crossed into baulk in the last twenty points of this hundred.
const CROSSED: Flag = Flag::new("crossed");
/// The opponent's ball is off through the opponent's own last stroke.
const ABSENT: Flag = Flag::new("absent");

pub(super) fn kind() -> Kind {
    let description = "A cue ball each, and a red. Score by pots, in-offs and cannons.";
    Kind::new("english-billiards", "English billiards", description, |options| Billiards {
        target: options.number("target"),
        innings: options.number("innings"),
        wpbsa: options.flag("wpbsa"),
        baulk_crossing: options.flag("baulk_crossing"),
    })
    .with_tables(Preset::Snooker12ft, &[])
    .with_leg(Leg::Game)
    .with_options([
        options::target(150),
        options::innings(),
        OptionSpec::flag(
            "wpbsa",
            false,
            "The WPBSA's penalties, and its limits on cannons, hazards and pots off the spot.",
        )
        .titled("Tournament rules"),
        OptionSpec::flag(
            "baulk_crossing",
            false,
            "The cue ball must cross into baulk between 80 and 100 of each hundred.",
        ),
        OptionSpec::start("lag"),
    ])
}

#[derive(Debug)]
struct Billiards {
    target: i32,
    innings: i32,
    wpbsa: bool,
    baulk_crossing: bool,
}

/// What one stroke scores.
struct Stroke {
    cannon: bool,
    hazard: bool,
    parts: Vec<(String, i32)>,
    points: i32,
}

impl Stroke {
    fn of(referee: &Referee<'_>, record: &Record) -> Self {
        let value = |ball: BallId| if referee.role(ball) == RED { 3 } else { 2 };
        let cannon = record.balls_hit().len() == 2;
        let mut parts = Vec::from_iter(cannon.then(|| ("a cannon".to_owned(), 2)));
        parts.extend(
            record
                .objects_pocketed()
                .map(|ball| (format!("potting {}", referee.ball_name(ball)), value(ball))),
        );
        // Off both balls at once, an in-off is worth the lesser.
        let off =
            record.first_hits().into_iter().min_by_key(|&ball| value(ball)).filter(|_| record.scratched());
        parts.extend(off.map(|ball| (format!("going in off {}", referee.ball_name(ball)), value(ball))));
        let points = parts.iter().map(|part| part.1).sum();
        Self { cannon, hazard: parts.len() > usize::from(cannon), parts, points }
    }
}

impl Billiards {
    fn over_limit(&self, referee: &Referee<'_>, record: &Record, stroke: &Stroke) -> Option<Fault> {
        let hundred_passed = BREAK.get(referee) % 100 + stroke.points >= 100;
        let why = if self.wpbsa && stroke.cannon && !stroke.hazard && CANNONS.get(referee) >= MAX_CANNONS {
            "that is more than 75 cannons in a row"
        } else if self.wpbsa && stroke.hazard && !stroke.cannon && HAZARDS.get(referee) >= MAX_HAZARDS {
            "that is more than 15 hazards in a row"
        } else if self.baulk_crossing
            && hundred_passed
            && !CROSSED.is_set(referee)
            && !crossed_into_baulk(record)
        {
            "the cue ball did not cross into baulk between 80 and 100"
        } else {
            return None;
        };
        Some(Fault::new(Foul::Limit, why))
    }

    fn score(&self, referee: &mut Referee<'_>, record: &Record, stroke: &Stroke) {
        let player = referee.player_name();
        let points = stroke.points;
        let spots = referee.spots();
        let parts = stroke.parts.iter().map(|(name, points)| match stroke.parts.len() {
            1 => name.clone(),
            _ => format!("{name} ({points})"),
        });
        referee.say(format_args!("{player} scores {points} for {}.", list(parts, "and")));
        referee.award(referee.side(), points);

        let red = referee.ball(RED);
        let was_at = referee.before().position(red).unwrap_or_default();
        let from_spot = [spots.top(), spots.foot()].iter().any(|spot| spot.distance(was_at) < CLEAR);
        let lone_pot = from_spot && record.is_pocketed(red) && stroke.parts.len() == 1;
        CANNONS.count_run(referee, self.wpbsa && !stroke.hazard);
        HAZARDS.count_run(referee, self.wpbsa && !stroke.cannon);
        SPOT_POTS.count_run(referee, self.wpbsa && lone_pot);
        let late = BREAK.get(referee) % 100 + points;
        CROSSED.set(
            referee,
            (80..100).contains(&late) && (CROSSED.is_set(referee) || crossed_into_baulk(record)),
        );
        BREAK.add(referee, points);
        if referee.win_at(referee.side(), self.target) {
            return;
        }
        if SPOT_POTS.get(referee) >= 2 {
            SPOT_POTS.set(referee, 0);
            referee.put_on_first_free(red, &[spots.centre(), spots.foot(), spots.top()]);
            referee.say("After two pots from its spot, the red goes to the middle of the table.");
        }
        if HAZARDS.get(referee) == MAX_HAZARDS && ABSENT.is_set(referee) {
            ABSENT.set(referee, false);
            referee
                .put_on_first_free(referee.ball(referee.opponent()), &[spots.baulk(), spots.d_corners()[0]]);
            referee.say("The opponent's ball goes on the baulk line.");
        }
        self.warn(referee);
    }

    fn warn(&self, referee: &mut Referee<'_>) {
        let cannons = (CANNONS.get(referee), "cannons", MAX_CANNONS, "a hazard");
        let hazards = (HAZARDS.get(referee), "hazards", MAX_HAZARDS, "a cannon");
        for (count, name, limit, cure) in [cannons, hazards] {
            if count >= limit - 5 {
                referee.say(format_args!(
                    "That is {count} {name} in a row; after {limit} there must be {cure}."
                ));
            }
        }
        if self.baulk_crossing && BREAK.get(referee) % 100 >= 80 && !CROSSED.is_set(referee) {
            referee.say("The cue ball must cross into baulk before the hundred.");
        }
    }

    /// Gives the penalty, and says whether the opponent may have the balls spotted.
    fn penalise(&self, referee: &mut Referee<'_>, record: &Record, fault: Fault) -> bool {
        let before = referee.before();
        let missed = record.first_hit().is_none();
        let double_baulk =
            before.state().in_hand().is_some() && before.object_balls().all(|ball| in_baulk(&before, ball));
        let excused =
            missed && double_baulk && !record.scratched() && bad_from_hand(referee, record).is_none();
        let points = match (self.wpbsa, missed, record.scratched()) {
            (false, true, false) => 1,
            (false, true, true) => 3,
            _ => 2,
        };
        referee.charge_shot(fault, record);
        let opponent = referee.side_name(referee.opponent());
        referee.say(format_args!("{points} to {opponent}."));
        referee.award(referee.opponent(), points);
        referee.win_at(referee.opponent(), self.target);
        self.wpbsa && !excused
    }
}

impl Rules for Billiards {
    fn balls(&self) -> Vec<Look> {
        Look::billiard_set()
    }

    fn cue_role(&self, side: usize) -> usize {
        side
    }

    fn open(&self, referee: &mut Referee<'_>) {
        referee.clear_table();
        referee.place_ball(referee.ball(RED), referee.spots().top());
        referee.lift(referee.spots().d());
    }

    fn join(&self, referee: &mut Referee<'_>) -> Result<(), SetupError> {
        referee.require(RED)?;
        prepare_stroke(referee);
        Ok(())
    }

    fn limits(&self) -> Limits {
        let notes = [IN_BREAK.map(Note::Count).as_slice(), &[CROSSED, ABSENT].map(Note::Flag)].concat();
        Limits::new(&[InHand::D], &notes).short_of(self.target)
    }

    fn check(&self, referee: &Referee<'_>) -> Result<(), SetupError> {
        referee.require(RED)
    }

    fn task(&self, referee: &Referee<'_>) -> Task {
        let balls: Vec<_> = referee.object_balls().collect();
        let has_both = balls.len() == 2;
        let mut task = Task::new(balls, if has_both { "either ball" } else { "the red" });
        task.goal.in_offs = true;
        task.goal.cannons = has_both.then_some(0);
        task
    }

    fn judge(&self, referee: &mut Referee<'_>, _: &Shot, record: &Record) {
        let stroke = Stroke::of(referee, record);
        let missed = record.first_hit().is_none().then(|| match record.is_pocketed(record.cue_ball()) {
            true => Fault::new(Foul::Scratch, "the cue ball went straight into a pocket"),
            false => Fault::no_contact(),
        });
        let fault = referee.off_table(record).or(missed).or_else(|| referee.jump(record));
        let fault = fault
            .or_else(|| referee.pushed(record).map(|(_, fault)| fault))
            .or_else(|| referee.double_hit(record))
            .or_else(|| bad_from_hand(referee, record))
            .or_else(|| self.over_limit(referee, record, &stroke));
        let keeps_turn = fault.is_none() && stroke.points > 0;
        let mut may_spot = false;
        match fault {
            Some(fault) => may_spot = self.penalise(referee, record, fault),
            None if keeps_turn => self.score(referee, record, &stroke),
            None => referee.say("No score."),
        }
        if !keeps_turn && referee.state().outcome().is_none() {
            IN_BREAK.into_iter().for_each(|count| count.set(referee, 0));
            CROSSED.set(referee, false);
            ABSENT.set(referee, record.scratched());
            referee.end_inning(self.innings);
        }
        if referee.state().outcome().is_none() {
            prepare_stroke(referee);
        }
        if may_spot {
            referee.ask(&[Offer::PlayOn]);
            referee.offer("spot", "Have the balls spotted, and play from hand");
        }
    }

    fn choose(&self, referee: &mut Referee<'_>, id: &str) {
        if id == "spot" {
            ABSENT.set(referee, false);
            spot_for_hand(referee, true);
        }
    }

    fn describe(&self, referee: &Referee<'_>, situation: &mut Situation) {
        situation.target = Some(self.target);
        referee.show_cue_balls(situation);
        referee.show_run(situation, "break", BREAK.get(referee));
    }

    fn markings_around(&self, _: &Table, spots: Spots) -> Vec<Marking> {
        spots.baulk_markings()
    }

    fn watched_line(&self, referee: &Referee<'_>) -> Option<f64> {
        self.baulk_crossing.then(|| referee.spots().baulk().x)
    }
}

/// Respots the red, and puts the next striker in hand if their ball is off the table or touching another.
fn prepare_stroke(referee: &mut Referee<'_>) {
    let red = referee.ball(RED);
    let striker = referee.ball_in_turn();
    let spots = referee.spots();
    if referee.position(red).is_none() {
        referee.put_on_first_free(red, &[spots.top(), spots.foot(), spots.centre()]);
    }
    if referee.position(striker).is_none() {
        referee.give_hand(spots.d());
    } else if referee.state().in_hand().is_none() && !referee.touching(striker).is_empty() {
        referee.say("The cue ball is touching, so the balls are spotted.");
        spot_for_hand(referee, referee.position(referee.ball(referee.opponent())).is_some());
    }
}

fn spot_for_hand(referee: &mut Referee<'_>, with_opponent: bool) {
    referee.clear_table();
    referee.place_ball(referee.ball(RED), referee.spots().top());
    if with_opponent {
        referee.place_ball(referee.ball(referee.opponent()), referee.spots().centre());
    }
    referee.give_hand(referee.spots().d());
}

/// A ball on the line is in baulk.
fn in_baulk(referee: &Referee<'_>, ball: BallId) -> bool {
    referee.position(ball).is_some_and(|at| at.x <= referee.spots().baulk().x)
}

/// From hand, the cue ball must touch something outside baulk before it hits a ball in baulk, or stops there.
fn bad_from_hand(referee: &Referee<'_>, record: &Record) -> Option<Fault> {
    let before = referee.before();
    let cue_ball = record.cue_ball();
    before.state().in_hand()?;
    let contact = record.contact_time().unwrap_or(f64::INFINITY);
    let mut early = record.path(cue_ball).take_while(|(event, _)| event.time() <= contact);
    let baulk = referee.spots().baulk().x;
    if early.any(|(event, at)| matches!(event.kind(), EventKind::Cushion { .. }) && at.x > baulk) {
        return None;
    }
    if let Some(first) = record.first_hit() {
        let why = format!(
            "from hand, the cue ball hit {} in baulk before anything outside it",
            referee.ball_name(first)
        );
        let only_in_baulk = record.first_hits().into_iter().all(|ball| in_baulk(&before, ball));
        return only_in_baulk.then(|| Fault::new(Foul::FromHand, why));
    }
    in_baulk(referee, cue_ball)
        .then(|| Fault::new(Foul::FromHand, "from hand, the cue ball did not leave baulk"))
}

fn crossed_into_baulk(record: &Record) -> bool {
    let cue_ball = record.cue_ball();
    record.events().iter().any(
        |event| matches!(event.kind(), EventKind::Crossed { ball, leftward: true, .. } if ball == cue_ball),
    )
}
