//! Snooker: one frame.

use pool_sim::{BallId, Preset, Table, Vec2};

use crate::rules::{CLEAR, Count, Fault, Flag, Limits, Note, Offer, Rack, Referee, Rules, Spots, Task};
use crate::{
    Calling, Foul, InHand, Kind, Leg, Look, Marking, OptionSpec, Record, SetupError, Shot, Situation,
};

/// The colours have roles 1 to 6, each worth 1 more than its role. The reds follow.
const COLOURS: [&str; 6] = ["yellow", "green", "brown", "blue", "pink", "black"];
const BLACK: usize = 6;
const LEAST_PENALTY: i32 = 4;

const BREAK: Count = Count::new("break");
/// A red has just been potted, so that any colour is on.
const ON_COLOUR: Flag = Flag::new("on_colour");
/// The striker may name a free ball.
const FREE_BALL: Flag = Flag::new("free_ball");
/// Misses in a row from one position, at a ball in full view.
const MISSES: Count = Count::new("misses");

pub(super) fn kind() -> Kind {
    let description =
        "Pot a red and a colour in turn, then the colours in order. The higher score wins the frame.";
    Kind::new("snooker", "Snooker", description, |options| Snooker {
        reds: options.number("reds") as usize,
        miss: options.flag("miss"),
        free_ball: options.flag("free_ball"),
    })
    .with_leg(Leg::Frame)
    .with_tables(Preset::Snooker12ft, &[])
    .with_options([
        OptionSpec::number("reds", 15, 1..=15, "The number of reds."),
        OptionSpec::flag("miss", true, "Failing to hit a ball on is a miss, and the balls may be put back.")
            .titled("Foul and a miss"),
        OptionSpec::flag("free_ball", true, "A player who is snookered by a foul has a free ball."),
    ])
}

#[derive(Debug)]
struct Snooker {
    reds: usize,
    miss: bool,
    free_ball: bool,
}

/// What one stroke was played at.
struct Aim {
    /// The balls really on: every red, or one colour. Empty if a colour was due and none was named.
    on: Vec<BallId>,
    /// The ball that stands in for them.
    free: Option<BallId>,
    value: i32,
    /// The cue ball began touching what it had to hit.
    touching: bool,
}

impl Aim {
    fn of(before: &Referee<'_>, shot: &Shot, record: &Record) -> Self {
        let mut on = really_on(before);
        let named = shot.call.map(|call| call.ball).or(record.first_hit());
        let free = named.filter(|ball| FREE_BALL.is_set(before) && !on.contains(ball));
        if ON_COLOUR.is_set(before) {
            on.retain(|&ball| Some(ball) == named);
        }
        let touching = before
            .touching(record.cue_ball())
            .iter()
            .any(|ball| free.map_or(on.contains(ball), |free| free == *ball));
        Self { value: on.first().map_or(7, |&ball| value(before, ball)), on, free, touching }
    }

    fn allows(&self, ball: BallId) -> bool {
        self.on.contains(&ball) || self.free == Some(ball)
    }

    /// Failing to hit the ball on first, and the wrong ball that was hit.
    fn bad_contact(&self, referee: &Referee<'_>, record: &Record) -> Option<(Fault, Option<BallId>)> {
        let hits = record.first_hits();
        if self.touching {
            return None;
        }
        if hits.is_empty() {
            return Some((Fault::no_contact(), None));
        }
        let missed_free = self.free.is_some_and(|free| !hits.contains(&free));
        let wrong = hits.into_iter().filter(|&ball| missed_free || !self.allows(ball));
        let wrong = wrong.max_by_key(|&ball| value(referee, ball))?;
        Some((
            referee.wrong_first(wrong, self.free.as_ref().map_or(&self.on, std::slice::from_ref)),
            Some(wrong),
        ))
    }

    /// The foul that costs the most, and its cost.
    fn worst_fault(&self, referee: &Referee<'_>, record: &Record) -> Option<(Fault, i32)> {
        let mut faults = Vec::from_iter(self.bad_contact(referee, record));
        faults.extend(referee.timeout().map(|fault| (fault, None)));
        faults.extend(referee.ball_lost(record).map(|fault| (fault, None)));
        faults.extend(record.objects_gone().filter(|&ball| !self.allows(ball)).filter_map(|ball| {
            let why = format!("{} was potted, and was not on", referee.ball_name(ball));
            let fault = if record.is_pocketed(ball) {
                Fault::new(Foul::WrongBallPocketed, why)
            } else {
                referee.off_table(record)?
            };
            Some((fault, Some(ball)))
        }));
        let pushes = [referee.pushed(record), referee.pushed_across_gap(record)];
        faults.extend(pushes.into_iter().flatten().map(|(ball, fault)| (fault, Some(ball))));
        faults.extend(referee.double_hit(record).map(|fault| (fault, None)));
        faults.extend(referee.jump(record).map(|fault| (fault, None)));
        faults.extend(self.snooker_behind_free_ball(referee, record).map(|fault| (fault, None)));
        let concerned = |ball: Option<BallId>| {
            ball.filter(|&ball| !self.allows(ball)).map_or(0, |ball| value(referee, ball))
        };
        let costs = faults
            .into_iter()
            .map(|(fault, ball)| (fault, concerned(ball).max(self.value).max(LEAST_PENALTY)));
        costs.rev().max_by_key(|&(_, cost)| cost)
    }

    fn snooker_behind_free_ball(&self, referee: &Referee<'_>, record: &Record) -> Option<Fault> {
        let free = self.free?;
        let from = referee.position(record.cue_ball())?;
        let behind = self.on.iter().all(|&ball| referee.snookering_ball(from, ball, &self.on) == Some(free));
        let only_pink_and_black = referee.object_balls().all(|ball| value(referee, ball) >= 6);
        (behind && record.objects_gone().next().is_none() && !only_pink_and_black)
            .then(|| Fault::new(Foul::FreeBallSnooker, "the cue ball is snookered behind the free ball"))
    }
}

impl Snooker {
    fn judge_fair(&self, referee: &mut Referee<'_>, record: &Record, aim: &Aim) {
        let player = referee.player_name();
        let potted = record.objects_pocketed().count() as i32;
        if potted == 0 {
            referee.say("Nothing was potted.");
            return end_break(referee);
        }
        let on_red = aim.value == 1;
        let in_order = !ON_COLOUR.is_set(&referee.before());
        let points = if on_red { potted } else { aim.value };
        let what = match aim.free {
            None if on_red && potted == 1 => "a red".into(),
            None if on_red => format!("{potted} reds"),
            _ => referee.ball_names(record.objects_pocketed()),
        };
        referee.say(format_args!("{player} potted {what} for {points}."));
        referee.award(referee.side(), points);
        BREAK.add(referee, points);
        ON_COLOUR.set(referee, on_red);
        respot(referee, record.objects_pocketed().filter(|ball| !(in_order && aim.on.contains(ball))));
        if referee.object_balls().next().is_none() {
            end_frame(referee);
        }
    }

    fn judge_foul(&self, referee: &mut Referee<'_>, record: &Record, aim: &Aim, (fault, cost): (Fault, i32)) {
        let before = referee.before();
        let offender = referee.player_name();
        let opponent = referee.opponent();
        let failed_to_hit = aim.bad_contact(referee, record).is_some() && referee.timeout().is_none();
        referee.charge_shot(fault, record);
        let name = referee.side_name(opponent);
        referee.say(format_args!("{cost} to {name}."));
        referee.award(opponent, cost);
        respot(referee, record.objects_gone());
        if !ON_COLOUR.is_set(&before) && before.object_balls().nth(1).is_none() {
            return end_frame(referee);
        }
        end_break(referee);
        // Once a run of misses at a ball in full view has begun, the scores no longer excuse one.
        let excused = MISSES.get(&before) == 0 && (needs_penalties(&before) || needs_penalties(referee));
        let may_be_miss = self.miss && failed_to_hit && !excused;
        let target = aim.free.map_or_else(|| really_on(&before), |free| vec![free]);
        let in_full_view = may_be_miss && before.sees_full_ball(&target);
        let miss = in_full_view || may_be_miss && !before.is_walled_in(&target);
        if miss {
            let misses = if in_full_view { MISSES.get(&before) + 1 } else { 0 };
            MISSES.set(referee, misses);
            referee.say("A miss is called.");
            if misses >= 3 {
                referee.say("That is the third, at a ball in full view.");
                return referee.win(opponent);
            } else if misses == 2 {
                referee.say(format_args!(
                    "Warning: if the balls are put back, one more loses {offender} the frame."
                ));
            }
        } else if may_be_miss {
            referee.say("No hit was possible, so no miss is called.");
        }
        if record.scratched() {
            referee.give_hand(referee.spots().d());
        }
        if self.free_ball && referee.is_snookered(&really_on(referee)) {
            FREE_BALL.set(referee, true);
            referee.say("Free ball.");
        }
        referee.ask(&[Offer::PlayOn, Offer::HandBack]);
        if miss {
            referee.offer("replace", format!("Put the balls back, and make {offender} play again"));
            referee.keep_for_putting_back();
        }
    }
}

impl Rules for Snooker {
    fn balls(&self) -> Vec<Look> {
        let red = Look::painted("red").named("a red");
        let cue_ball = Look::painted("white").with_spots().named("the cue ball");
        [cue_ball].into_iter().chain(COLOURS.map(Look::painted)).chain(vec![red; self.reds]).collect()
    }

    fn open(&self, referee: &mut Referee<'_>) {
        let reds: Vec<_> = (1..=self.reds).map(|red| referee.ball(BLACK + red)).collect();
        referee.rack(Rack::Triangle, referee.spots().foot() + Vec2::new(referee.pitch() + CLEAR, 0.0), &reds);
        let colours: Vec<_> = (1..=BLACK).map(|role| referee.ball(role)).collect();
        respot(referee, colours.into_iter());
        referee.break_from(referee.spots().d());
    }

    fn limits(&self) -> Limits {
        Limits::new(
            &[InHand::D],
            &[Note::Count(BREAK), Note::Flag(ON_COLOUR), Note::Flag(FREE_BALL), Note::Count(MISSES)],
        )
    }

    fn check(&self, referee: &Referee<'_>) -> Result<(), SetupError> {
        let (part, problem) = if MISSES.get(referee) > 2 {
            ("notes.misses", "a third miss loses the frame; give 0, 1 or 2")
        } else if FREE_BALL.is_set(referee) && ON_COLOUR.is_set(referee) {
            (
                "notes.free_ball",
                "a free ball starts a break, so no red has been potted; leave out one of the two",
            )
        } else if referee.offers("replace") && !referee.can_put_back() {
            ("put_back", "the balls can be put back only to a known position; give it")
        } else {
            return referee.require(BLACK);
        };
        Err(SetupError::position(part, problem))
    }

    fn task(&self, referee: &Referee<'_>) -> Task {
        let on = really_on(referee);
        let name = on.first().map_or("", |&ball| referee.ball_name(ball));
        let mut task = if FREE_BALL.is_set(referee) {
            Task::new(referee.object_balls().collect(), format!("{name}, or a free ball"))
        } else if ON_COLOUR.is_set(referee) {
            Task::new(on, "a colour")
        } else {
            return Task::new(on, name.to_owned());
        };
        task.call = Calling::Ball;
        task
    }

    fn judge(&self, referee: &mut Referee<'_>, shot: &Shot, record: &Record) {
        let aim = Aim::of(&referee.before(), shot, record);
        FREE_BALL.set(referee, false);
        MISSES.set(referee, 0);
        match aim.worst_fault(referee, record) {
            Some(fault) => self.judge_foul(referee, record, &aim, fault),
            None => self.judge_fair(referee, record, &aim),
        }
        let on_table = referee.state().outcome().is_none() && referee.state().in_hand().is_none();
        if on_table && !referee.touching(record.cue_ball()).is_empty() {
            referee.say("Touching ball: play away from it.");
        }
    }

    fn choose(&self, referee: &mut Referee<'_>, id: &str) {
        if id == "replace" {
            return referee.put_back(&[Note::Flag(ON_COLOUR), Note::Flag(FREE_BALL)]);
        }
        MISSES.set(referee, 0);
        if id == Offer::HandBack.id() {
            FREE_BALL.set(referee, false);
        }
    }

    fn describe(&self, referee: &Referee<'_>, situation: &mut Situation) {
        referee.show_run(situation, "break", BREAK.get(referee));
        if situation.outcome.is_none() && !situation.is_lag {
            situation.sides[referee.opponent()].detail = format!("{} left on the table", remaining(referee));
        }
    }

    fn points_left(&self, referee: &Referee<'_>) -> Option<i32> {
        Some(remaining(referee))
    }

    fn markings_around(&self, _: &Table, spots: Spots) -> Vec<Marking> {
        spots.baulk_markings().into_iter().chain(spots.d_corners().map(Marking::Spot)).collect()
    }
}

fn value(referee: &Referee<'_>, ball: BallId) -> i32 {
    let role = referee.role(ball);
    if role > BLACK { 1 } else { role as i32 + 1 }
}

/// The balls on, with no thought of a free ball.
fn really_on(referee: &Referee<'_>) -> Vec<BallId> {
    let (reds, mut colours): (Vec<_>, Vec<_>) =
        referee.object_balls().partition(|&ball| value(referee, ball) == 1);
    if !ON_COLOUR.is_set(referee) {
        colours.truncate(1);
    }
    if !ON_COLOUR.is_set(referee) && !reds.is_empty() { reds } else { colours }
}

/// The most that can still be scored by pots.
fn remaining(referee: &Referee<'_>) -> i32 {
    let worth = |ball| if value(referee, ball) == 1 { 8 } else { value(referee, ball) };
    referee.object_balls().map(worth).sum::<i32>() + if ON_COLOUR.is_set(referee) { 7 } else { 0 }
}

fn needs_penalties(referee: &Referee<'_>) -> bool {
    let scores = referee.state().scores();
    (scores[0] - scores[1]).abs() > remaining(referee)
}

fn end_break(referee: &mut Referee<'_>) {
    BREAK.set(referee, 0);
    ON_COLOUR.set(referee, false);
    referee.pass_turn();
}

fn end_frame(referee: &mut Referee<'_>) {
    let lead = referee.state().scores()[0] - referee.state().scores()[1];
    if lead != 0 {
        return referee.win(usize::from(lead < 0));
    }
    end_break(referee);
    referee.clear_table();
    referee.place_ball(referee.ball(BLACK), referee.spots().top());
    if referee.random().below(2) == 0 {
        referee.pass_turn();
    }
    let player = referee.player_name();
    referee.say(format_args!("The scores are level, so the black is respotted. {player} wins the toss."));
    referee.lift(referee.spots().d());
    referee.ask(&[Offer::PlayOn, Offer::HandBack]);
}

/// Returns the colours among `balls`: each to its own spot if that is free, and then the rest, the highest first, to
/// the highest free spot.
fn respot(referee: &mut Referee<'_>, balls: impl Iterator<Item = BallId>) {
    let spots = referee.spots();
    let [yellow, green] = spots.d_corners();
    let highest_first = [spots.top(), spots.foot(), spots.centre(), spots.baulk(), green, yellow];
    let mut roles: Vec<_> = balls.map(|ball| referee.role(ball)).filter(|&role| role <= BLACK).collect();
    roles.sort_by_key(|&role| {
        (!referee.is_vacant(referee.ball(role), highest_first[BLACK - role]), BLACK - role)
    });
    for role in roles {
        let own_first = [&[highest_first[BLACK - role]], &highest_first[..]].concat();
        referee.put_on_first_free(referee.ball(role), &own_first);
    }
}
