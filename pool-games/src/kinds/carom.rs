//! Carom: straight rail and three-cushion.

use pool_sim::{BallId, Preset, Table, Vec2};

use super::options;
use crate::rules::{Count, Fault, Limits, Note, Options, Referee, Rules, Spots, Task};
use crate::{Foul, Kind, Leg, Look, Marking, OptionSpec, Record, SetupError, Shot, Situation};

/// The red's role. Each side's own ball has the side's number.
const RED: usize = 2;
/// The points of the inning so far.
const RUN: Count = Count::new("run");
/// The points in a row made with both object balls in one corner.
const IN_CORNER: Count = Count::new("in_corner");

pub(super) fn straight_rail() -> Kind {
    let description = "No pockets. Hit both of the other balls with your own to score and play on.";
    let rules = |options: Options<'_>| Carom::new(options, options.number("cushions") as u8);
    Kind::new("carom", "Carom", description, rules)
        .with_leg(Leg::Game)
        .with_tables(Preset::Carom, &[])
        .with_options([
            options::target(25),
            options::innings(),
            OptionSpec::number("cushions", 0, 0..=2, "The cushions needed before the second ball."),
            OptionSpec::number(
                "corner_limit",
                3,
                0..=99,
                "Points in a row with both object balls in one corner. 0 is no limit.",
            )
            .with_value_titles([(0, "No limit")]),
        ])
}

pub(super) fn three_cushion() -> Kind {
    let description = "Hit both of the other balls, with three cushions before the second.";
    Kind::new("three-cushion", "Three-cushion", description, |options| Carom::new(options, 3))
        .with_leg(Leg::Game)
        .with_tables(Preset::Carom, &[])
        .with_options([options::target(15), options::innings()])
}

#[derive(Debug)]
struct Carom {
    target: i32,
    innings: i32,
    cushions: u8,
    corner_limit: i32,
}

impl Carom {
    fn new(options: Options<'_>, cushions: u8) -> Self {
        let corner_limit = if cushions == 0 { options.number("corner_limit") } else { 0 };
        Self { target: options.number("target"), innings: options.number("innings"), cushions, corner_limit }
    }

    fn fault(&self, referee: &Referee<'_>, record: &Record) -> Option<Fault> {
        let red = referee.ball(RED);
        let opening = || {
            let contact = record.contact_time().unwrap_or(f64::INFINITY);
            let banked = referee.cushion_hits(record).any(|event| event.time() < contact);
            let wrong =
                referee.before().state().is_break() && (banked || !record.first_hits().contains(&red));
            wrong.then(|| Fault::new(Foul::WrongBallFirst, "the opening shot must go straight at the red"))
        };
        let pushed =
            || referee.pushed(record).map(|(_, fault)| fault).or_else(|| referee.pushed_into_cushion(record));
        let fault = referee.timeout().or_else(|| referee.off_table(record));
        fault.or_else(pushed).or_else(|| referee.double_hit(record)).or_else(opening)
    }

    /// Whether a fair shot scores, having said why.
    fn scores(&self, referee: &mut Referee<'_>, record: &Record) -> bool {
        let player = referee.player_name();
        let hit = record.balls_hit();
        let Some((second, _)) = record.contacts().find(|(_, ball)| Some(ball) != hit.first()) else {
            let names = referee.ball_names(hit.iter().copied());
            let what = if hit.is_empty() { "nothing".into() } else { format!("only {names}") };
            referee.say(format_args!("No point: {player} hit {what}."));
            return false;
        };
        let own =
            |event: &&pool_sim::Event| event.involves(record.cue_ball()) && event.time() < second.time();
        let cushions = referee.cushion_hits(record).filter(own).count();
        let needed = usize::from(self.cushions);
        if cushions < needed {
            referee.say(format_args!(
                "No point: {cushions} of the {needed} cushions came before the second ball."
            ));
            return false;
        }
        let held = self.corner_limit > 0 && stayed_in_corner(referee, record);
        IN_CORNER.count_run(referee, held);
        if IN_CORNER.get(referee) > self.corner_limit {
            referee.charge(Fault::new(Foul::Limit, "a ball had to leave the corner"));
            return false;
        }
        referee.say(format_args!("{player} scores a point."));
        if held && IN_CORNER.get(referee) == self.corner_limit {
            referee.say("On the next shot a ball must leave the corner.");
        }
        true
    }

    /// Three-cushion spots just `balls`. The other games go back to the opening position.
    fn respot(&self, referee: &mut Referee<'_>, balls: &[BallId]) {
        if self.cushions < 3 {
            referee.say("The balls go back to the opening position.");
            return self.open(referee);
        }
        let spots = referee.spots();
        let striker = referee.ball_in_turn();
        let red = referee.ball(RED);
        let own_spot = |ball| match ball {
            _ if ball == red => spots.foot(),
            _ if ball == striker => spots.head(),
            _ => spots.centre(),
        };
        balls.iter().for_each(|&ball| referee.remove_ball(ball));
        for &ball in balls {
            let spot = own_spot(referee.blocker(ball, own_spot(ball)).unwrap_or(ball));
            referee.put_on_first_free(ball, &[spot, spots.head(), spots.centre(), spots.foot()]);
        }
        referee.say_spotted(balls);
    }
}

impl Rules for Carom {
    fn balls(&self) -> Vec<Look> {
        Look::billiard_set()
    }

    fn cue_role(&self, side: usize) -> usize {
        side
    }

    fn open(&self, referee: &mut Referee<'_>) {
        referee.clear_table();
        referee.place_ball(referee.ball(RED), referee.spots().foot());
        referee.place_ball(referee.ball(referee.opponent()), referee.spots().head());
        referee.place_ball(referee.ball_in_turn(), starting_spots(referee.table(), referee.spots())[0]);
        referee.make_break();
        IN_CORNER.set(referee, 0);
        referee.offer("other-side", "Start from the other side");
    }

    fn join(&self, referee: &mut Referee<'_>) -> Result<(), SetupError> {
        note_touching(referee);
        Ok(())
    }

    fn limits(&self) -> Limits {
        Limits::new(&[], &[Note::Count(RUN), Note::Count(IN_CORNER)]).short_of(self.target)
    }

    fn check(&self, referee: &Referee<'_>) -> Result<(), SetupError> {
        (0..3).try_for_each(|role| referee.require(role))
    }

    fn task(&self, referee: &Referee<'_>) -> Task {
        let mut task = match referee.state().is_break() {
            true => Task::new(vec![referee.ball(RED)], "the red"),
            false => Task::new(referee.object_balls().collect(), "either ball"),
        };
        task.goal.pots = false;
        task.goal.cannons = Some(self.cushions);
        task
    }

    fn judge(&self, referee: &mut Referee<'_>, _: &Shot, record: &Record) {
        let fouled = self.fault(referee, record).map(|fault| referee.charge(fault)).is_some();
        if !fouled && self.scores(referee, record) {
            referee.award(referee.side(), 1);
            RUN.add(referee, 1);
            referee.win_at(referee.side(), self.target);
        } else {
            RUN.set(referee, 0);
            IN_CORNER.set(referee, 0);
            referee.end_inning(self.innings);
        }
        if referee.state().outcome().is_some() {
            return;
        }
        if !record.off_table().is_empty() {
            self.respot(referee, record.off_table());
        }
        note_touching(referee);
    }

    fn choose(&self, referee: &mut Referee<'_>, id: &str) {
        let striker = referee.ball_in_turn();
        match id {
            "other-side" => referee.place_ball(striker, starting_spots(referee.table(), referee.spots())[1]),
            "spot" => self.respot(referee, &[vec![striker], referee.touching(striker)].concat()),
            _ => {}
        }
    }

    fn describe(&self, referee: &Referee<'_>, situation: &mut Situation) {
        situation.target = Some(self.target);
        referee.show_cue_balls(situation);
        referee.show_run(situation, "run", RUN.get(referee));
    }

    fn markings_around(&self, table: &Table, spots: Spots) -> Vec<Marking> {
        let size = table.size();
        let spots =
            [spots.head(), spots.centre(), spots.foot()].into_iter().chain(starting_spots(table, spots));
        let corners =
            [(0.0, 0.0), (1.0, 0.0), (1.0, 1.0), (0.0, 1.0)].into_iter().filter(|_| self.corner_limit > 0);
        let lines = corners.map(|(x, y): (f64, f64)| Marking::Line {
            from: Vec2::new(size.x * (0.25 + 0.5 * x), size.y * y),
            to: Vec2::new(size.x * x, size.y * (0.25 + 0.5 * y)),
        });
        spots.map(Marking::Spot).chain(lines).collect()
    }
}

/// To the right and the left of the head spot: 182.5 mm on a full table.
fn starting_spots(table: &Table, spots: Spots) -> [Vec2; 2] {
    [-1.0, 1.0].map(|way| spots.head() + Vec2::new(0.0, way * table.size().y * (182.5 / 1420.0)))
}

fn note_touching(referee: &mut Referee<'_>) {
    let striker = referee.ball_in_turn();
    if !referee.touching(striker).is_empty() {
        referee.say("The cue ball is touching: play away, or have the balls spotted.");
        referee.offer("spot", "Have the balls spotted");
    } else if referee.is_on_cushion(striker) {
        referee.say("The cue ball is touching a cushion: play away from it.");
    }
}

/// Whether both object balls spent the whole shot in one corner: two diamonds along the table by one across.
fn stayed_in_corner(referee: &Referee<'_>, record: &Record) -> bool {
    let size = referee.table().size();
    let before = referee.before();
    let corner = |at: Vec2| {
        let x = at.x / size.x - 0.5;
        let y = at.y / size.y - 0.5;
        (x.abs() + y.abs() >= 0.75).then_some((x > 0.0, y > 0.0))
    };
    let ends =
        before.object_balls().flat_map(|ball| [before.position(ball), referee.position(ball)]).flatten();
    let paths = before.object_balls().flat_map(|ball| record.path(ball)).map(|(_, centre)| centre.xy());
    let mut corners = ends.chain(paths).map(corner);
    corners.next().flatten().is_some_and(|first| corners.all(|other| other == Some(first)))
}
