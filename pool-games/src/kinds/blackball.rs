//! Blackball, the WPA's English pool.

use pool_sim::{BallId, Preset, Table};

use super::groups::{BLACK, Groups, finish};
use crate::rules::{Fault, Flag, Limits, Note, Rack, Referee, Rules, Spots, Task};
use crate::{Foul, InHand, Kind, Look, Marking, Record, SetupError, Shot, Situation};

const GROUPS: Groups = Groups::new(["reds", "yellows"], "reds or yellows", "the black");
/// The next shot is the free one that follows a foul.
const FREE_SHOT: Flag = Flag::new("free_shot");
/// The choice to play a free shot from baulk.
const BAULK: &str = "baulk";

/// The roles of the rack, row by row from the apex: the reds are 1 to 7, and the yellows 9 to 15.
const RACK: [usize; 15] = [1, 9, 2, 3, BLACK, 10, 11, 4, 12, 5, 6, 13, 14, 7, 15];
/// The black's place in it, which is on the spot.
const MIDDLE: usize = 4;

pub(super) fn kind() -> Kind {
    let description =
        "English pool: clear the reds or the yellows, then pot the black. A foul gives a free shot.";
    Kind::new("blackball", "Blackball", description, |_| Blackball).with_tables(Preset::Blackball7ft, &[])
}

#[derive(Debug)]
struct Blackball;

impl Rules for Blackball {
    fn balls(&self) -> Vec<Look> {
        let group = |colour| vec![Look::painted(colour).named(&format!("a {colour}")); 7];
        [Look::pool_set(0), group("red"), vec![Look::painted("black")], group("yellow")].concat()
    }

    fn open(&self, referee: &mut Referee<'_>) {
        let balls = RACK.map(|role| referee.ball(role));
        referee.clear_table();
        referee.rack_around(Rack::Triangle, MIDDLE, referee.spots().foot(), 0, &balls);
        referee.break_from(referee.spots().blackball_baulk());
        FREE_SHOT.set(referee, false);
        GROUPS.keep_score(referee);
    }

    fn join(&self, referee: &mut Referee<'_>) -> Result<(), SetupError> {
        if !referee.scores_are_stated() {
            GROUPS.keep_score(referee);
        }
        if FREE_SHOT.is_set(referee) && referee.state().in_hand().is_none() {
            offer_baulk(referee);
        }
        Ok(())
    }

    fn limits(&self) -> Limits {
        Limits::new(&[InHand::Baulk], &[GROUPS.note(), Note::Flag(FREE_SHOT)])
    }

    fn check(&self, referee: &Referee<'_>) -> Result<(), SetupError> {
        if FREE_SHOT.is_set(referee) && referee.state().is_break() {
            return Err(SetupError::position(
                "notes.free_shot",
                "a break is never a free shot; leave it out",
            ));
        }
        GROUPS.check(referee)
    }

    fn task(&self, referee: &Referee<'_>) -> Task {
        let usual = GROUPS.task(referee);
        if !FREE_SHOT.is_set(referee) {
            return usual;
        }
        let mut task = Task::new(referee.object_balls().collect(), "any ball");
        task.after_free_shot = Some(usual.balls_on);
        task
    }

    fn judge(&self, referee: &mut Referee<'_>, _: &Shot, record: &Record) {
        let before = referee.before();
        let is_break = before.state().is_break();
        let has_black = record.is_pocketed(referee.ball(BLACK));
        if is_break && has_black {
            let player = referee.player_name();
            referee.say(format_args!("The black went down on the break, so {player} breaks a new rack."));
            return self.open(referee);
        }
        match fault(referee, record, &self.task(&before).balls_on) {
            Some(fault) => referee.charge_shot(fault, record),
            None => referee.say_pocketed(record.objects_pocketed()),
        }
        FREE_SHOT.set(referee, false);
        if has_black && referee.foul().is_some() {
            finish(referee, Some("The black went down on a foul."));
        } else if has_black {
            let early = "The black went down early: the group must be cleared first.";
            finish(referee, (!GROUPS.is_cleared(referee)).then_some(early));
        } else if referee.foul().is_some() {
            give_free_shot(referee, record);
        } else if FREE_SHOT.is_set(&before) {
            let player = referee.player_name();
            referee.say(format_args!("That was the free shot, so {player} plays on."));
        } else if record.objects_pocketed().next().is_none() {
            referee.pass_turn();
        } else if GROUPS.held_by(referee, 0).is_none() {
            match lone_colour(referee, record).filter(|_| !is_break) {
                Some(group) => GROUPS.take(referee, group),
                None => referee.say("The table is open."),
            }
        }
        GROUPS.keep_score(referee);
    }

    fn choose(&self, referee: &mut Referee<'_>, id: &str) {
        if id == BAULK {
            referee.give_hand(referee.spots().blackball_baulk());
        }
    }

    fn describe(&self, referee: &Referee<'_>, situation: &mut Situation) {
        GROUPS.show(referee, situation);
    }

    fn markings(&self, table: &Table) -> Vec<Marking> {
        Spots::of(table).blackball_markings()
    }

    fn markings_around(&self, _: &Table, spots: Spots) -> Vec<Marking> {
        spots.blackball_markings()
    }

    fn watched_line(&self, referee: &Referee<'_>) -> Option<f64> {
        referee.state().is_break().then(|| referee.spots().centre().x)
    }
}

fn fault(referee: &Referee<'_>, record: &Record, balls_on: &[BallId]) -> Option<Fault> {
    let fault = referee.ball_lost(record).or_else(|| referee.double_hit(record));
    let fault = fault.or_else(|| referee.pushed(record).map(|(_, fault)| fault));
    let fault = fault.or_else(|| referee.jump(record));
    let fault = fault.or_else(|| bad_hit(referee, record, balls_on));
    fault.or_else(|| only_opponents(referee, record, balls_on))
}

/// No fair contact, or too little after it.
fn bad_hit(referee: &Referee<'_>, record: &Record, balls_on: &[BallId]) -> Option<Fault> {
    let before = referee.before();
    let has_pocketed = record.objects_pocketed().next().is_some();
    // A ball on that the cue ball is touching counts as hit from the start.
    if before.touching(record.cue_ball()).iter().any(|ball| balls_on.contains(ball)) {
        let is_short = !has_pocketed && referee.cushion_hits(record).next().is_none();
        return is_short
            .then(|| Fault::new(Foul::NoRail, "nothing was pocketed, and no ball reached a rail"));
    }
    referee.bad_contact(record, balls_on).or_else(|| {
        if before.state().is_break() {
            let crossed = record.crossed().into_iter().filter(|&ball| ball != record.cue_ball()).count();
            let why = "the break must pocket a ball or send two past the middle of the table";
            (!has_pocketed && crossed < 2).then(|| Fault::new(Foul::IllegalBreak, why))
        } else {
            referee.no_rail(record).filter(|_| before.sees_part_of_a_ball(balls_on))
        }
    })
}

/// The black is left to its own rule, and a side that is on it may pot the opponent's ball with it.
fn only_opponents(referee: &Referee<'_>, record: &Record, balls_on: &[BallId]) -> Option<Fault> {
    let is_opponents = |ball| ball != referee.ball(BLACK) && !balls_on.contains(&ball);
    let is_foul = record.objects_pocketed().next().is_some() && record.objects_pocketed().all(is_opponents);
    is_foul.then(|| {
        let names = referee.ball_names(record.objects_pocketed());
        Fault::new(Foul::WrongBallPocketed, format!("only {names} went down, of the other group"))
    })
}

/// The group of the balls that were pocketed, if they are all of one.
fn lone_colour(referee: &Referee<'_>, record: &Record) -> Option<&'static str> {
    let mut groups = record.objects_pocketed().filter_map(|ball| GROUPS.of(referee, ball));
    groups.next().filter(|&first| groups.all(|group| group == first))
}

fn give_free_shot(referee: &mut Referee<'_>, record: &Record) {
    referee.pass_turn();
    FREE_SHOT.set(referee, true);
    let player = referee.player_name();
    referee.say(format_args!("{player} has a free shot."));
    if record.scratched() {
        referee.give_hand(referee.spots().blackball_baulk());
    } else {
        offer_baulk(referee);
    }
    // The black goes back first, and then the next player's colour.
    let next = GROUPS.held_by(referee, referee.side());
    let mut balls: Vec<_> = record.objects_gone().filter(|&ball| !record.is_pocketed(ball)).collect();
    balls.sort_by_key(|&ball| {
        (referee.role(ball) != BLACK, GROUPS.of(referee, ball) != next, referee.role(ball))
    });
    balls.iter().for_each(|&ball| referee.spot(ball));
    referee.say_spotted(&balls);
}

fn offer_baulk(referee: &mut Referee<'_>) {
    referee.offer(BAULK, "Take ball in hand in baulk");
}
