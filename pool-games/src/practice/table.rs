//! `practice`: any balls on any table, with no rules, clock or ending.

use pool_sim::Table;

use crate::rules::{Fault, Limits, Options, Referee, Rules, Spots, Task};
use crate::{BallSetup, Foul, InHand, Kind, Look, Marking, OptionSpec, Record, Region, Setup, Shot, kinds};

/// The name of the practice table's [`Kind`]. Every catalogue starts it, and none lists it among its games.
pub const PRACTICE: &str = "practice";

/// The option that names the game whose balls and markings the table has.
pub(super) const LIKE: &str = "like";
pub(super) const NO_GAME: &str = "none";
/// The option that gives the colour of the ball to strike.
pub(super) const CUE_BALL: &str = "cue_ball";

pub(super) const POOL_BALLS: u8 = 15;

pub(crate) fn kind() -> Kind {
    let games = kinds::standard();
    let names: Vec<_> = games.iter().map(Kind::name).collect();
    let like = OptionSpec::word(LIKE, NO_GAME, &names, "The game whose markings and hints the table has.")
        .titled("Game")
        .with_value_titles(games.iter().map(|game| (game.name(), game.title())));
    let cue_ball = OptionSpec::word(CUE_BALL, "white", &["yellow"], "The ball that is struck.");
    let description =
        "No rules, clock or ending. Put the balls where you like, ask for a hint, and try a shot again.";
    let rules = move |options: Options<'_>| {
        let like = games.iter().find(|game| game.name() == options.word(LIKE));
        Practice { like: like.map(usual_rules), has_pool_balls: like.is_none_or(Kind::takes_any_balls) }
    };
    Kind::new(PRACTICE, "Practice", description, rules)
        .each_for_themselves(1, 1)
        .with_any_balls()
        .with_casting(cast)
        .with_options([like, cue_ball])
}

pub(super) fn usual_rules(game: &Kind) -> Box<dyn Rules> {
    let options = game.options().iter().map(|option| (option.name.clone(), option.default.clone()));
    game.rules(&Setup { options: options.collect(), ..Setup::new(game.name()) })
}

#[derive(Debug)]
struct Practice {
    /// Asked only for its balls and markings.
    like: Option<Box<dyn Rules>>,
    has_pool_balls: bool,
}

impl Rules for Practice {
    fn balls(&self) -> Vec<Look> {
        let mut pool_set = Look::pool_set(POOL_BALLS);
        let Some(mut balls) = self.like.as_ref().map(|rules| rules.balls()) else { return pool_set };
        if self.has_pool_balls {
            balls.extend(pool_set.drain(1..));
        }
        balls
    }

    /// There is no rack.
    fn open(&self, _: &mut Referee<'_>) {}

    fn limits(&self) -> Limits {
        Limits::new(&[InHand::Anywhere], &[])
    }

    fn task(&self, referee: &Referee<'_>) -> Task {
        let mut task = Task::new(referee.object_balls().collect(), "any ball");
        task.goal.pots = !task.balls_on.is_empty() && !referee.table().pockets().is_empty();
        task
    }

    /// A lost cue ball costs nothing. It is marked as a foul so that no hint leads to one.
    fn judge(&self, referee: &mut Referee<'_>, _: &Shot, record: &Record) {
        referee.say_pocketed(record.objects_pocketed());
        if record.scratched() {
            let foul = if record.is_pocketed(record.cue_ball()) { Foul::Scratch } else { Foul::OffTable };
            referee.charge(Fault::new(foul, format!("{} was lost", referee.ball_name(record.cue_ball()))));
            referee.lift(Region::Anywhere);
        }
    }

    fn markings_around(&self, table: &Table, spots: Spots) -> Vec<Marking> {
        self.like.as_ref().map_or_else(|| spots.pool_markings(), |rules| rules.markings_around(table, spots))
    }
}

/// A numbered ball looks as it does in a pool set. The first plain ball of the cue ball's colour has role 0.
fn cast(layout: &[BallSetup], setup: &Setup) -> (Vec<Look>, Vec<usize>) {
    let pool_set = Look::pool_set(POOL_BALLS);
    let is_plain = |ball: &BallSetup| ball.number.unwrap_or(0) == 0;
    let struck = Options(&setup.options).word(CUE_BALL);
    let cue = layout.iter().position(|ball| is_plain(ball) && ball.colour_name == struck).unwrap_or(0);
    let is_pool = !layout.iter().all(is_plain);
    let look = |(index, ball): (usize, &BallSetup)| {
        let plain = Look::plain(&ball.colour_name, ball.colour);
        let mut alike = layout.iter().filter(|other| other.colour_name == ball.colour_name);
        match ball.number.filter(|&number| number > 0) {
            Some(number) => pool_set
                .get(usize::from(number))
                .cloned()
                .unwrap_or_else(|| Look { number: Some(number), ..plain.named(&format!("the {number}")) }),
            None if index == cue && is_pool => plain.with_spots().named("the cue ball"),
            None if index == cue => plain.with_spots(),
            None if alike.nth(1).is_some() => plain.named(&one_of(&ball.colour_name)),
            None => plain,
        }
    };
    let role = |index| if index == cue { 0 } else { index + usize::from(index < cue) };
    (layout.iter().enumerate().map(look).collect(), (0..layout.len()).map(role).collect())
}

fn one_of(colour_name: &str) -> String {
    let article = if colour_name.starts_with(['a', 'e', 'i', 'o', 'u']) { "an" } else { "a" };
    format!("{article} {colour_name}")
}
