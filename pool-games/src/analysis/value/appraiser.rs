//! Values the positions that one side's strokes lead to, in any game. It reads what kind of contest it is from the
//! rules, and knows no game by name.

use pool_sim::BallId;

use super::learned::{Features, Network};
use super::lie::Lie;
use super::order::Order;
use super::prospects::{self, Ability};
use super::survival::{MOST_SIDES, Survivors};
use crate::analysis::geometry::{Survey, Surveyor};
use crate::maths::{greater, log_odds, logistic};
use crate::rules::Offer;
use crate::{Game, Noise, Outcome, Preview, Side, Situation, State};

/// The points of an average score where in-offs and cannons count.
const BILLIARDS_POINTS: f64 = 2.5;

/// How often a lone player's stroke does not lose the game.
const SURVIVAL: f64 = 0.995;

/// The strokes that a rack is expected to take for each of its balls, where the fewest win.
const PAR: f64 = 1.2;

/// The network has learned one hand. It serves for those whose error is within this factor of that hand's.
const LIKE_HAND: f64 = 1.6;

/// What a free shot adds to the log-odds of winning.
const FREE_SHOT: f64 = 0.8;

/// How a game is won.
#[derive(Clone, Copy, Debug, PartialEq)]
enum WonBy {
    /// By potting the last ball of a run.
    RunOut { has_groups: bool },
    /// By reaching a score. The balls may be racked again on the way.
    Target { score: i32, racks_again: bool },
    /// By leading when the balls are gone.
    Points,
    /// By potting the other sides' balls. A score is the balls that a side has up.
    Survival,
    /// By clearing in the fewest strokes.
    Strokes,
    /// By clearing the table alone, with no losing stroke.
    Alone,
}

#[derive(Debug)]
pub(crate) struct Appraiser {
    pub situation: Situation,
    pub surveyor: Surveyor,
    /// Whose strokes are valued.
    pub side: usize,
    /// Whether only a bank counts.
    pub must_bank: bool,
    order: Order,
    won_by: WonBy,
    ability: Ability,
    network: Option<&'static Network>,
}

impl Appraiser {
    /// `network` corrects the formula, in the games and for the hands that it has learned.
    pub(crate) fn new(game: &Game, hand: Noise, network: Option<&'static Network>) -> Self {
        let situation = game.situation();
        let side = game.state().side();
        let surveyor = Surveyor::new(game, &situation, hand);
        let order = Order::of(game);
        let must_bank = game.task().must_bank;
        let won_by = won_by(game, &situation, &order, must_bank);
        let has_own_pocket = situation.sides[side].pocket.is_some();
        let survey = surveyor.survey(game, game.state());
        let ability = Ability::new(&survey, surveyor.spread, situation.goal, has_own_pocket);
        let ability = if must_bank { ability.with_banks_only() } else { ability };
        let likeness = surveyor.spread / Noise::TOURNAMENT.turns(game.table().ball_radius()).length();
        let is_learned = situation.sides.len() == 2 && (1.0 / LIKE_HAND..LIKE_HAND).contains(&likeness);
        Self {
            network: network.filter(|_| is_learned),
            situation,
            surveyor,
            side,
            must_bank,
            order,
            won_by,
            ability,
        }
    }

    pub(crate) fn is_alone(&self) -> bool {
        self.won_by == WonBy::Alone
    }

    /// Whether a stroke did what the game is played for: a pot that counts, a cannon, a win.
    pub(crate) fn scored(&self, game: &Game, preview: &Preview) -> bool {
        let Preview { state, ruling, record, .. } = preview;
        let potted = ruling.foul.is_none() && record.objects_pocketed().next().is_some();
        if self.won_by == WonBy::Strokes {
            return potted;
        }
        let gained = ruling.foul.is_none() && state.scores()[self.side] > game.state().scores()[self.side];
        self.keeps_turn(state) && (potted || gained || state.rack_outcome().is_some())
    }

    /// Whether the side plays on in `state`, or has won.
    pub(crate) fn keeps_turn(&self, state: &State) -> bool {
        state
            .rack_outcome()
            .map_or(state.side() == self.side, |outcome| outcome == Outcome::Won { side: self.side })
    }

    /// The side's chance of winning after a stroke.
    pub(crate) fn wins_after(&self, game: &Game, preview: &Preview) -> f64 {
        if self.situation.is_lag {
            let near = |gap: f64| 1.0 / (1.0 + 20.0 * gap / game.table().size().x);
            return 0.47 + 0.06 * preview.ruling.lag.map_or(0.0, near);
        }
        let is_fair = preview.ruling.foul.is_none();
        let potted = if is_fair { preview.record.objects_pocketed().count() } else { 0 };
        self.wins(game, &preview.state, potted)
    }

    /// The side's chance of winning in `state`, which it reached from `game` by potting so many balls.
    pub(crate) fn wins(&self, game: &Game, state: &State, potted: usize) -> f64 {
        if self.won_by == WonBy::Strokes {
            return self.wins_on_strokes(game, state, potted);
        }
        if state.rack_outcome().is_some() {
            return f64::from(self.keeps_turn(state));
        }
        let survey = self.surveyor.survey(game, state);
        let (lie, mut wins) = self.best_lie(game, state, &survey);
        if self.is_alone() {
            // A lone player loses only by a slip, and no table is so full that the chance is nil.
            return 0.3 + 0.7 / (1.0 + (1.0 - SURVIVAL) * self.strokes_left(game, potted, wins));
        }
        if self.won_by == WonBy::Survival {
            return Survivors::new(state.scores()).wins(self.side, state.side(), wins, self.ability.usual);
        }
        if let Some(network) = self.network
            && let Some(features) = self.features(game, state, &survey, &lie, wins)
        {
            wins = logistic(log_odds(wins) + network.correction(&features));
        }
        let playing_on = wins;
        let other = (state.side() + 1) % state.scores().len();
        for offer in state.choices().iter().filter_map(|choice| Offer::from_id(&choice.id)) {
            let chosen = match (offer, self.won_by) {
                (Offer::HandBack, WonBy::RunOut { .. }) => 1.0 - playing_on,
                (Offer::HandBack, _) => 1.0 - self.by_formula(game, state, &survey, &lie, other),
                (Offer::Break, WonBy::RunOut { .. }) => self.wins_on_break(),
                _ => playing_on,
            };
            wins = greater(wins, chosen);
        }
        let rivals = state.scores().len() - 1;
        if state.side() == self.side { wins } else { (1.0 - wins) / rivals as f64 }
    }

    /// The ball of the likeliest direct pot in `state`, if it is a fair chance.
    pub(crate) fn next_ball(&self, game: &Game, state: &State) -> Option<BallId> {
        let (lie, _) = self.best_lie(game, state, &self.surveyor.survey(game, state));
        lie.pots
            .first()
            .filter(|pot| !self.must_bank && pot.chance > 0.5 * self.ability.usual)
            .map(|pot| lie.run[pot.index].ball.id)
    }

    /// What the network sees of the game's own position, and the formula's chance for it.
    #[cfg(feature = "unstable-tuning")]
    pub(crate) fn lesson(&self, game: &Game) -> Option<(Features, f64)> {
        let state = game.state();
        let survey = self.surveyor.survey(game, state);
        let (lie, wins) = self.best_lie(game, state, &survey);
        Some((self.features(game, state, &survey, &lie, wins)?, wins))
    }

    fn features(
        &self,
        game: &Game,
        state: &State,
        survey: &Survey<'_>,
        lie: &Lie,
        wins: f64,
    ) -> Option<Features> {
        let WonBy::RunOut { has_groups } = self.won_by else { return None };
        let may_push_out = !has_groups && game.may_push_out_in(state);
        (!state.is_break()).then(|| Features::of(survey, state, lie, [has_groups, may_push_out], wins))
    }

    /// How the balls lie, and what that is worth by the formula. On an open table it is the better group's lie.
    fn best_lie(&self, game: &Game, state: &State, survey: &Survey<'_>) -> (Lie, f64) {
        let (on, is_free_shot) = game.balls_to_pot_in(state);
        let valued = |on: &[BallId]| {
            let lie = Lie::of(survey, state, on, &self.order);
            let wins = self.by_formula(game, state, survey, &lie, state.side());
            (lie, if is_free_shot { logistic(log_odds(wins) + FREE_SHOT) } else { wins })
        };
        if self.won_by != (WonBy::RunOut { has_groups: true }) || on.is_empty() {
            return valued(&on);
        }
        // Numbered balls are told apart by their stripes, and others by their colour.
        let group = |ball: BallId| {
            let look = &game.looks()[ball.index()];
            (look.striped, look.number.is_none().then_some(look.colour))
        };
        let (first, second): (Vec<_>, Vec<_>) = on.iter().partition(|&&ball| group(ball) == group(on[0]));
        let is_shared = |&ball: &BallId| self.order.stage(0, ball) == self.order.stage(1, ball);
        if second.is_empty() || !on.iter().all(is_shared) {
            return valued(&on);
        }
        let [first, second] = [first, second].map(|group| valued(&group));
        let (lie, wins) = if second.1 > first.1 { second } else { first };
        (Lie { is_open: true, ..lie }, wins)
    }

    /// Nobody knows what a break will bring.
    fn wins_on_break(&self) -> f64 {
        0.5 + 0.2 * self.ability.usual
    }

    /// The chance of winning for `side`, if it had this lie. With no one opponent to reckon with, it is that of scoring.
    fn by_formula(&self, game: &Game, state: &State, survey: &Survey<'_>, lie: &Lie, side: usize) -> f64 {
        let goal = self.situation.goal;
        let own = state.scores()[side];
        let rival = rival_scores(state, side).max().unwrap_or(0);
        let chance = || {
            if self.must_bank {
                self.ability.of_bank(lie, survey)
            } else {
                self.ability.of_lie(lie, survey, goal)
            }
        };
        match self.won_by {
            WonBy::Target { score, racks_again } => {
                let points = if goal.in_offs { BILLIARDS_POINTS } else { 1.0 };
                let needs =
                    [own, rival].map(|has| greater(1.0, (f64::from(score) - f64::from(has)) / points));
                let chance = if racks_again && needs[0] > 1.0 {
                    prospects::chance_through_racks(self.ability, lie, survey, game.spots().foot())
                } else {
                    chance()
                };
                prospects::to_target(self.ability, lie, chance, needs, state.fouls(side))
            }
            WonBy::Points => {
                let left = game.points_left_in(state).unwrap_or(0).max(0);
                prospects::on_points(
                    self.ability,
                    lie,
                    chance(),
                    f64::from(own) - f64::from(rival),
                    left.into(),
                )
            }
            WonBy::RunOut { .. } if state.is_break() => self.wins_on_break(),
            WonBy::RunOut { has_groups } => prospects::run_out(self.ability, lie, state, has_groups),
            WonBy::Survival | WonBy::Strokes | WonBy::Alone => chance(),
        }
    }

    /// The strokes that the rest of the balls will take, when the first of them scores with this `chance`.
    fn strokes_left(&self, game: &Game, potted: usize, chance: f64) -> f64 {
        let balls = game.state().on_table().count().saturating_sub(1);
        // A ball may come back, so there is always a little more to do.
        let pots = greater(balls as f64 - potted as f64, 0.5);
        let usual = greater(self.ability.usual, 0.3);
        (pots + usual - 0.8 * chance) / usual
    }

    /// The opponent cannot interfere, and stalling cannot save a game that is lost on the count.
    fn wins_on_strokes(&self, game: &Game, state: &State, potted: usize) -> f64 {
        let is_cleared = potted >= self.situation.balls_on.len();
        let goes_on = state.side() == self.side && state.rack_outcome().is_none() && !is_cleared;
        let chance =
            if goes_on { self.best_lie(game, state, &self.surveyor.survey(game, state)).1 } else { 0.0 };
        let left = if is_cleared { 0.0 } else { self.strokes_left(game, potted, chance) };
        let own = f64::from(state.scores()[self.side]) + left;
        // Those who play later still have this rack to come.
        let rack = PAR * (game.looks().len() - 1) as f64 / greater(self.ability.usual, 0.6);
        let total =
            |(side, &score): (usize, &i32)| f64::from(score) + if side > self.side { rack } else { 0.0 };
        let rivals = state.scores().iter().enumerate().filter(|&(side, _)| side != self.side).map(total);
        let best =
            rivals.min_by(f64::total_cmp).unwrap_or(f64::from(game.state().scores()[self.side]) + rack);
        let on_count = logistic((best - own) / 2.0);
        if state.rack_outcome().is_some() && self.keeps_turn(state) {
            0.99 + 0.01 * on_count
        } else {
            0.99 * on_count
        }
    }
}

fn rival_scores(state: &State, side: usize) -> impl Iterator<Item = i32> {
    state.scores().iter().enumerate().filter(move |&(other, _)| other != side).map(|(_, &score)| score)
}

fn won_by(game: &Game, situation: &Situation, order: &Order, must_bank: bool) -> WonBy {
    let state = game.state();
    let balls = || state.on_table().map(|(ball, _)| ball).filter(|&ball| ball != situation.cue_ball);
    if situation.lowest_wins {
        WonBy::Strokes
    } else if situation.sides.len() == 1 {
        WonBy::Alone
    } else if let Some(score) = situation.target {
        let needs = i64::from(score) - i64::from(state.scores()[state.side()]);
        let any_pocket = situation.goal.cannons.is_none() && situation.sides[state.side()].pocket.is_none();
        WonBy::Target { score, racks_again: any_pocket && !must_bank && needs > balls().count() as i64 }
    } else if game.points_left_in(state).is_some() {
        WonBy::Points
    } else if is_survival(situation, order) {
        WonBy::Survival
    } else {
        // In a rotation both sides take the balls one by one, in the same order.
        let first = balls().filter(|&ball| order.stage(0, ball) == Some(0)).count();
        let is_rotation = first == 1 && balls().all(|ball| order.stage(0, ball) == order.stage(1, ball));
        WonBy::RunOut { has_groups: !is_rotation }
    }
}

/// Whether each side's score is the balls that it owns, and none of those is ever on for it.
fn is_survival(situation: &Situation, order: &Order) -> bool {
    let guards_its_balls = |(index, side): (usize, &Side)| {
        side.score == side.balls.len() as i32
            && side.balls.iter().all(|&ball| order.stage(index, ball).is_none())
    };
    situation.sides.len() <= MOST_SIDES
        && situation.sides.iter().any(|side| side.score > 0)
        && situation.sides.iter().enumerate().all(guards_its_balls)
}
