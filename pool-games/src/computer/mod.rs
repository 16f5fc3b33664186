//! The computer player, and the parts from which to build another.
//!
//! It plays the first choice of the [analysis](crate::analysis), with a hand that shakes. The levels differ in that hand,
//! in how long they think, and in what they know.
//!
//! ```
//! use pool_games::computer::Computer;
//! use pool_games::{Game, Level, Player, Setup};
//!
//! let players = vec![Player::computer(Level::Easy); 2];
//! let mut game = Game::new(Setup::new("nine-ball").with_players(players))?;
//! while let Some(action) = Computer::to_play(&game).and_then(|computer| computer.decide(&game)) {
//!     game.apply(game.turn(), action)?;
//! }
//! assert!(game.outcome().is_some());
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

pub mod aim;
mod offer;
mod thinking;

#[doc(hidden)] // Internal: for Pool's own screens.
pub use offer::StrokeSearch;
pub use offer::sound_stroke;
pub use thinking::Thinking;

use crate::analysis::search::{self, Brief, Sliced};
use crate::{Action, Calling, Game, Leg, Level, NEXT_RACK, Noise, Random, Shot};

/// The most simulations that one decision may use.
pub const MAX_BUDGET: u32 = 50_000;

/// The easy level's budget, and its noise as a multiple of the tournament's, when it takes more care.
const CAREFUL_BUDGET: u32 = 150;
const CAREFUL_NOISE: f64 = 7.0;
/// That noise where only banks count.
const BANKING_NOISE: f64 = 4.0;

/// Keeps the shake of the real stroke apart from those that the search tries, so it cannot be foreseen.
const HAND_SALT: u64 = 0x6861_6e64;

/// A computer player.
///
/// It keeps no state. A decision depends only on these settings, the position and the number of actions so
/// far, so a saved game goes on as it would have.
///
/// ```
/// use pool_games::computer::Computer;
/// use pool_games::{Game, Level, Noise, Setup};
///
/// let game = Game::new(Setup::new("classic"))?;
/// let adviser = Computer::new(Level::Medium, 1).with_noise(Noise::NONE).with_budget(300);
/// assert!(adviser.decide(&game).is_some());
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Computer {
    noise: Noise,
    budget: u32,
    seed: u64,
    is_expert: bool,
}

impl Computer {
    /// A player with the level's budget and noise.
    pub fn new(level: Level, seed: u64) -> Self {
        Self { noise: level.noise(), budget: level.budget(), seed, is_expert: level == Level::Champion }
    }

    /// The computer whose turn it is, as the game's setup describes it. `None` if a human is to play or the
    /// game is over.
    pub fn to_play(game: &Game) -> Option<Self> {
        let player = game.setup().players.get(game.turn()).filter(|_| game.outcome().is_none())?;
        let computer = Self::new(player.level?, game.setup().seed);
        Some(player.noise.map_or(computer, |noise| computer.with_noise(noise)))
    }

    /// Changes how much its hand shakes. It allows for that when it chooses a shot.
    #[must_use]
    pub fn with_noise(self, noise: Noise) -> Self {
        Self { noise, ..self }
    }

    /// Changes how many simulations a decision may use, up to [`MAX_BUDGET`].
    #[must_use]
    pub fn with_budget(self, simulations: u32) -> Self {
        Self { budget: simulations.min(MAX_BUDGET), ..self }
    }

    /// The next action of whoever is to play: a choice, or a stroke with its call, its place if the ball
    /// is in hand, and the hand's shake already in it. `None` if the game is over or balls are moving.
    pub fn decide(&self, game: &Game) -> Option<Action> {
        let mut thinking = self.think(game);
        thinking.work(u32::MAX);
        thinking.action()
    }

    /// Starts the same decision as [`decide`](Self::decide), to be made a slice at a time.
    pub fn think(&self, game: &Game) -> Thinking {
        let computer = self.fit_for(game);
        let game = game.without_past();
        let mut brief = Brief::new(computer.noise, computer.budget, computer.seed);
        brief.is_expert = computer.is_expert;
        brief.network = brief.network.filter(|_| computer.is_expert);
        let search = Sliced::new(computer.budget, |meter| async move {
            if game.outcome().is_some() || game.is_moving() {
                return None;
            }
            if let Some(action) = formality(&game) {
                return Some(action);
            }
            let best = search::search(&game, &brief, meter, &|_| {}).await.ranked.into_iter().next();
            Some(match best.map_or_else(|| search::last_resort(&game, &brief).into(), |best| best.action) {
                Action::Strike(shot) => computer.deliver(shot, &game).into(),
                choice => choice,
            })
        });
        Thinking { search }
    }

    /// In a race to a score of called pots, or where a foul helps two rivals, the easy level would give away in fouls
    /// all that it potted, and never finish. There it takes more care, unless its settings have been changed.
    fn fit_for(self, game: &Game) -> Self {
        let situation = game.situation();
        let is_race = situation.call == Calling::BallAndPocket && situation.target.is_some();
        let shares_table = situation.sides.len() > 2 && !situation.lowest_wins;
        if (is_race || shares_table) && self == Self::new(Level::Easy, self.seed) {
            let noise = if game.task().must_bank { BANKING_NOISE } else { CAREFUL_NOISE };
            return self.with_budget(CAREFUL_BUDGET).with_noise(Noise::times_tournament(noise));
        }
        self
    }

    fn deliver(&self, shot: Shot, game: &Game) -> Shot {
        let mut random = Random::new(self.seed ^ HAND_SALT, game.action_count().into());
        self.noise.deliver(shot, game, &mut random)
    }
}

/// What needs no thought: starting the next rack, or agreeing to a stalemate. It will not give up a lead in points.
fn formality(game: &Game) -> Option<Action> {
    let state = game.state();
    if state.scoresheet().rack_winner.is_some() {
        return Some(Action::Choose(NEXT_RACK.into()));
    }
    if state.scoresheet().proposing_stalemate.is_none() || !game.may_call_stalemate(game.turn()) {
        return None;
    }
    let counts_points = game.situation().target.is_some() || game.points_left_in(state).is_some();
    let leads = state.scores().iter().any(|&other| other < state.scores()[state.side()]);
    let would_lose_lead = counts_points && leads && game.kind().leg() != Leg::Game;
    (!would_lose_lead).then_some(Action::Stalemate)
}
