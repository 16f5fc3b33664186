//! One-pocket.

use pool_sim::{BallId, PocketId, Vec2};

use super::debts::{self, STRAYS};
use super::options;
use crate::rules::{Limits, Note, Rack, Referee, Rules, Split, Task};
use crate::{InHand, Kind, Look, OptionSpec, Record, SetupError, Shot, Situation};

/// Seen from the head. The words are also the ids of the choices.
const CORNERS: Split = Split::new("corners", ["left", "right"], "left_pocket");
const BALLS: usize = 15;

pub(super) fn kind() -> Kind {
    let description =
        "Each side owns one corner at the foot of the table. The first to eight balls in it wins.";
    Kind::new("one-pocket", "One-pocket", description, |options| OnePocket {
        target: options.number("target"),
        innings: options.number("innings"),
        three_fouls: options.flag("three_fouls"),
    })
    .with_options([
        OptionSpec::number("target", 8, 1..=8, "The balls that win.").titled("Play to"),
        options::innings(),
        options::three_fouls(),
    ])
}

#[derive(Debug)]
struct OnePocket {
    target: i32,
    innings: i32,
    three_fouls: bool,
}

impl Rules for OnePocket {
    fn balls(&self) -> Vec<Look> {
        Look::pool_set(15)
    }

    fn open(&self, referee: &mut Referee<'_>) {
        let balls = referee.shuffled(1..=15);
        referee.rack(Rack::Triangle, referee.spots().foot(), &balls);
        referee.break_from(referee.spots().kitchen());
        ask_for_pocket(referee);
    }

    /// The balls that are missing are shared equally, short of a win.
    fn join(&self, referee: &mut Referee<'_>) -> Result<(), SetupError> {
        if !referee.scores_are_stated() {
            let each = (debts::down(referee, BALLS) / 2).min(self.target - 1);
            (0..2).for_each(|side| referee.award(side, each));
        }
        if CORNERS.share(referee, 0).is_none() {
            ask_for_pocket(referee);
        }
        Ok(())
    }

    fn limits(&self) -> Limits {
        let limits = Limits::new(&[InHand::Kitchen], &[Note::Split(CORNERS), Note::Set(STRAYS)]);
        limits.with_debts().short_of(self.target).counting_fouls(self.three_fouls)
    }

    fn check(&self, referee: &Referee<'_>) -> Result<(), SetupError> {
        debts::check_scores(referee, BALLS)?;
        if CORNERS.share(referee, 0).is_none() && !referee.offers("left") {
            return Err(SetupError::position("notes.corners", "each side needs a corner; give them"));
        }
        referee.require_object_ball()
    }

    fn choose(&self, referee: &mut Referee<'_>, id: &str) {
        CORNERS.give(referee, referee.side(), id);
    }

    fn task(&self, referee: &Referee<'_>) -> Task {
        Task::new(referee.object_balls().collect(), "any ball")
    }

    fn judge(&self, referee: &mut Referee<'_>, _: &Shot, record: &Record) {
        let side = referee.side();
        let opponent = referee.opponent();
        let fault = referee.pool_fault(record, &self.task(&referee.before()).balls_on);
        let fouled = fault.is_some();
        let mine = if fouled { Vec::new() } else { made_for(referee, record, side) };
        let theirs = if record.scratched() { Vec::new() } else { made_for(referee, record, opponent) };
        if let Some(fault) = fault {
            referee.charge(fault);
            debts::charge_a_ball(referee);
        } else if record.objects_pocketed().next().is_none() {
            referee.say_pocketed([]);
        }
        for (side, balls) in
            [(side, &mine), (opponent, &theirs)].into_iter().filter(|(_, balls)| !balls.is_empty())
        {
            let names = referee.ball_names(balls.iter().copied());
            let owner = referee.side_name(side);
            referee.say(format_args!(
                "{names} {} for {owner}.",
                if balls.len() == 1 { "counts" } else { "count" }
            ));
            referee.award(side, balls.len() as i32);
        }
        for stray in record.objects_gone().filter(|ball| !mine.contains(ball) && !theirs.contains(ball)) {
            let name = referee.ball_name(stray);
            referee.say(format_args!("{name} counts for nobody."));
            STRAYS.insert(referee, referee.role(stray));
        }
        if self.three_fouls && referee.third_foul(fouled) {
            return referee.win(opponent);
        }
        if referee.win_at(side, self.target) || referee.win_at(opponent, self.target) {
            return;
        }
        if mine.is_empty() {
            referee.end_inning(self.innings);
        }
        if record.scratched() || referee.never_left_kitchen(record) {
            referee.give_hand(referee.spots().kitchen());
        }
        if mine.is_empty() || referee.object_balls().next().is_none() {
            debts::spot_surplus(referee, BALLS);
        }
    }

    fn describe(&self, referee: &Referee<'_>, situation: &mut Situation) {
        situation.target = Some(self.target);
        for (index, side) in situation.sides.iter_mut().enumerate() {
            side.pocket = pocket_of(referee, index);
        }
        debts::show(situation);
        referee.show_fouls(situation);
    }
}

fn ask_for_pocket(referee: &mut Referee<'_>) {
    referee.offer("left", "Take the left corner, seen from the head");
    referee.offer("right", "Take the right corner, seen from the head");
    referee.ask(&[]);
}

/// The pocket nearest to a side's corner.
fn pocket_of(referee: &Referee<'_>, side: usize) -> Option<PocketId> {
    let size = referee.table().size();
    let corner = if CORNERS.share(referee, side)? == "left" { size } else { Vec2::new(size.x, 0.0) };
    let distances = referee.table().pockets().iter().map(|pocket| pocket.centre().distance(corner));
    distances.enumerate().min_by(|a, b| a.1.total_cmp(&b.1)).map(|(index, _)| PocketId::new(index))
}

fn made_for(referee: &Referee<'_>, record: &Record, side: usize) -> Vec<BallId> {
    let own = pocket_of(referee, side);
    let made =
        record.pocketed().iter().filter(|&&(ball, pocket)| ball != record.cue_ball() && Some(pocket) == own);
    made.map(|&(ball, _)| ball).collect()
}
