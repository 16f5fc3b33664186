//! One level of a drill: a position, and what must be done from it.

use pool_sim::{BallId, EventKind, PocketId, Vec2};

use crate::{Action, Game, Outcome, Preview};

/// A circle on the cloth, in metres.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Zone {
    /// Its centre.
    pub at: Vec2,
    /// Its radius.
    pub within: f64,
}

impl Zone {
    /// Both are in metres.
    pub fn new(at: impl Into<Vec2>, within: f64) -> Self {
        Self { at: at.into(), within }
    }
}

/// What one stroke must do, besides being no foul. A part that is left out asks nothing.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
#[non_exhaustive]
pub struct Target {
    /// The ball to pot.
    pub pot: Option<BallId>,
    /// Its pocket.
    pub pocket: Option<PocketId>,
    /// The fewest cushions for that ball to meet on its way, or with no pot, for the cue ball. Jaws do not count.
    pub cushions: u8,
    /// Where the cue ball's centre must stop.
    pub stop: Option<Zone>,
    /// The opponent must be left no straight path to a full hit.
    pub snooker: bool,
}

/// How an attempt went.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Verdict {
    /// Whether it did all that was asked.
    pub passed: bool,
    /// Why, in a sentence or two.
    pub reason: String,
    /// The points scored.
    pub score: i32,
}

/// A position, and what must be done from it.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Exercise {
    /// The position. A game that racks its own balls is dealt afresh for each attempt.
    pub start: Game,
    /// What the one stroke must do. With none, the player must keep the turn, with no foul, until the game is won.
    pub target: Option<Target>,
    /// What the coach says. Left empty, the [instruction](Self::instruction) is made from the target.
    pub say: String,
}

impl Exercise {
    /// With nothing to say.
    pub fn new(start: Game, target: Option<Target>) -> Self {
        Self { start, target, say: String::new() }
    }

    /// What to do, in words.
    pub fn instruction(&self) -> String {
        let Some(target) = self.target.filter(|_| self.say.is_empty()) else { return self.say.clone() };
        let off = match target.cushions {
            0 => String::new(),
            1 => " off a cushion".to_owned(),
            count => format!(" off {count} cushions"),
        };
        let pocket = if target.pocket.is_some() { " in the marked pocket" } else { "" };
        let parts = [
            target.pot.map(|ball| format!("pot {}{off}{pocket}", name(&self.start, ball))),
            (target.pot.is_none() && target.cushions > 0).then(|| format!("play the cue ball{off}")),
            target.stop.map(|_| "stop the cue ball in the ring".to_owned()),
            target.snooker.then(|| format!("hit {} and leave no full hit on it", self.start.situation().on)),
        ];
        let asked = crate::words::list(parts.into_iter().flatten(), "and");
        format!(
            "{}.",
            crate::words::title_of(if asked.is_empty() { "play a stroke with no foul" } else { &asked })
        )
    }

    /// The verdict on an attempt that has reached `game`, once it has one.
    pub fn judge(&self, game: &Game) -> Option<Verdict> {
        let last = game.entries().len().checked_sub(1).filter(|_| !game.is_moving())?;
        let entry = &game.entries()[last];
        let Action::Strike(shot) = entry.action else { return None };
        // Lots may give a fresh deal to either side.
        let side = entry.player % game.state().scores().len();
        let score = game.state().scores()[side];
        if let Some(target) = self.target {
            let before = game.at(game.state_before(last)?.clone());
            let fault = target.fault(&before, &before.preview(shot).ok()?);
            return Some(Verdict {
                passed: fault.is_none(),
                reason: fault.unwrap_or_else(|| "Well done.".into()),
                score,
            });
        }
        let is_fair = entry.ruling.foul.is_none();
        let outcome = game.state().rack_outcome();
        let passed = is_fair && outcome == Some(Outcome::Won { side });
        let goes_on = is_fair && outcome.is_none() && game.state().side() == side;
        let reason = match (passed, is_fair) {
            (true, _) => "You cleared the table.".to_owned(),
            (false, true) => "That was a miss.".to_owned(),
            (false, false) => first_sentence(&entry.ruling.reason),
        };
        (!goes_on).then_some(Verdict { passed, reason, score })
    }
}

impl Target {
    /// The first thing that a stroke from `game` failed to do.
    pub(super) fn fault(&self, game: &Game, preview: &Preview) -> Option<String> {
        let Preview { state, ruling, record } = preview;
        if ruling.foul.is_some() {
            return Some(first_sentence(&ruling.reason));
        }
        let ball = self.pot.unwrap_or(record.cue_ball());
        let subject = crate::words::title_of(name(game, ball));
        let pocket = record.pocketed().iter().find(|pot| pot.0 == ball).map(|pot| pot.1);
        let is_in_jaws = |at: Vec2| {
            game.table().pockets().iter().any(|hole| hole.centre().distance(at) < 2.0 * hole.radius())
        };
        let cushions = record
            .path(ball)
            .filter(|(event, at)| matches!(event.kind(), EventKind::Cushion { .. }) && !is_in_jaws(at.xy()));
        let miss = self
            .stop
            .zip(state.position(record.cue_ball()))
            .map(|(zone, at)| at.distance(zone.at) - zone.within);
        if self.pot.is_some() && pocket.is_none() {
            Some(format!("{subject} did not drop."))
        } else if self.pot.is_some() && self.pocket.is_some_and(|wanted| pocket != Some(wanted)) {
            Some(format!("{subject} went in another pocket."))
        } else if cushions.count() < usize::from(self.cushions) {
            Some(format!("{subject} met too few cushions."))
        } else if let Some(miss) = miss.filter(|&miss| miss > 0.0) {
            Some(format!("The cue ball stopped {} cm outside the ring.", (100.0 * miss).ceil()))
        } else if self.snooker
            && (state.side() == game.state().side() || game.at(state.clone()).sees_full_ball())
        {
            Some("That left no snooker.".into())
        } else {
            None
        }
    }
}

fn name(game: &Game, ball: BallId) -> &str {
    game.looks().get(ball.index()).map_or("the ball", |look| &look.name)
}

/// What followed from a foul, such as the opponent's ball in hand, does not happen in a drill.
fn first_sentence(reason: &str) -> String {
    reason.split_inclusive(". ").next().unwrap_or(reason).trim_end().to_owned()
}
