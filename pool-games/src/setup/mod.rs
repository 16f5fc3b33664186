//! What to play, before it is checked.

mod ball;
mod error;
mod options;
mod position;
mod race;

use std::collections::BTreeMap;

use pool_sim::Table;
use serde::Deserialize;

pub use ball::{BallSetup, Worth};
pub use error::{SetupError, Warning};
pub(crate) use options::START;
pub use options::{Allowed, OptionSpec, Options, Value};
pub use position::{InHand, NoteValue, Position, PutBack};
pub use race::{Breaks, Race, ShotClock};

use crate::marked::{self, Marked};
use crate::stored::serialize;
use crate::{Player, Rgb, SpotPlaces};

/// Characters in a player's or a colour's name.
const MAX_NAME: usize = 64;

/// A game to play. [`Catalogue::start`](crate::Catalogue::start) checks it.
///
/// ```
/// use pool_games::{Level, Player, Setup};
///
/// let setup = Setup::new("straight-pool")
///     .with_players([Player::human("Left"), Player::computer(Level::Easy)])
///     .with_option("target", 25);
/// ```
#[derive(Clone, Debug, PartialEq, Deserialize)]
#[non_exhaustive]
pub struct Setup {
    /// The name of a [`Kind`](crate::Kind).
    pub kind: String,
    /// Decides racks, layouts and lots.
    #[serde(default)]
    pub seed: u64,
    /// In order of play. Left empty, the game has its usual number of people.
    #[serde(default)]
    pub players: Vec<Player>,
    /// House rules, by the names in [`Kind::options`](crate::Kind::options).
    #[serde(default, deserialize_with = "marked::read_map")]
    pub options: BTreeMap<String, Value>,
    /// A table in place of the game's own.
    #[serde(default)]
    pub table: Option<Table>,
    /// A cloth in place of the game's own.
    #[serde(default)]
    pub cloth: Option<Rgb>,
    /// Balls in place of the game's own layout; their ids follow this order.
    ///
    /// In any game but `classic` they are a position in mid-game. Each stands for the game's ball of that
    /// number, or else of that colour, or else the first that is left. The rest of the set is already down.
    #[serde(default)]
    pub balls: Vec<BallSetup>,
    /// Points and lives in `classic`, by colour name, in place of the usual ones.
    #[serde(default)]
    pub colours: BTreeMap<String, Worth>,
    /// The turn, the scores and all else but the balls, to start from the middle of a game.
    #[serde(default)]
    pub position: Option<Position>,
    /// Spots in place of the usual ones.
    #[serde(default)]
    pub spots: Option<SpotPlaces>,
    /// Makes it a match of several racks.
    #[serde(default)]
    pub race: Option<Race>,
    /// Limits the time for each stroke.
    #[serde(default)]
    pub shot_clock: Option<ShotClock>,
}

serialize!(Setup: kind seed players [options as Marked] [table] [cloth] [balls] [colours] [position]
    [spots] [race] [shot_clock]);

impl Setup {
    /// The game named `kind`, with seed 0 and everything as usual.
    pub fn new(kind: impl Into<String>) -> Self {
        Self {
            kind: kind.into(),
            seed: 0,
            players: Vec::new(),
            options: BTreeMap::new(),
            table: None,
            cloth: None,
            balls: Vec::new(),
            colours: BTreeMap::new(),
            position: None,
            spots: None,
            race: None,
            shot_clock: None,
        }
    }

    /// Sets the [`seed`](Self::seed).
    #[must_use]
    pub fn with_seed(self, seed: u64) -> Self {
        Self { seed, ..self }
    }

    /// Sets the [`players`](Self::players).
    #[must_use]
    pub fn with_players(self, players: impl IntoIterator<Item = Player>) -> Self {
        Self { players: players.into_iter().collect(), ..self }
    }

    /// Sets one of the [`options`](Self::options).
    #[must_use]
    pub fn with_option(mut self, name: impl Into<String>, value: impl Into<Value>) -> Self {
        self.options.insert(name.into(), value.into());
        self
    }

    /// Sets the [`table`](Self::table).
    #[must_use]
    pub fn with_table(self, table: Table) -> Self {
        Self { table: Some(table), ..self }
    }

    /// Sets the [`balls`](Self::balls).
    #[must_use]
    pub fn with_balls(self, balls: impl IntoIterator<Item = BallSetup>) -> Self {
        Self { balls: balls.into_iter().collect(), ..self }
    }

    /// Sets the [`position`](Self::position).
    #[must_use]
    pub fn with_position(self, position: Position) -> Self {
        Self { position: Some(position), ..self }
    }

    /// Sets the [`spots`](Self::spots).
    #[must_use]
    pub fn with_spots(self, spots: SpotPlaces) -> Self {
        Self { spots: Some(spots), ..self }
    }

    /// Sets the [`race`](Self::race).
    #[must_use]
    pub fn with_race(self, race: Race) -> Self {
        Self { race: Some(race), ..self }
    }

    /// Sets the [`shot_clock`](Self::shot_clock).
    #[must_use]
    pub fn with_shot_clock(self, shot_clock: ShotClock) -> Self {
        Self { shot_clock: Some(shot_clock), ..self }
    }

    /// Checks the options against those that a game offers, and writes in the ones left out, so that a save outlives
    /// a change of default.
    pub(crate) fn complete_options(&mut self, specs: &[OptionSpec]) -> Result<(), SetupError> {
        for (name, given) in &self.options {
            let Some(spec) = specs.iter().find(|spec| spec.name == *name) else {
                let known = specs.iter().map(|spec| spec.name.clone()).collect();
                return Err(SetupError::UnknownOption { name: name.clone(), known });
            };
            if !spec.allowed.admits(given) {
                let allowed = spec.allowed.clone();
                return Err(SetupError::OptionValue { name: name.clone(), given: given.clone(), allowed });
            }
        }
        for spec in specs {
            self.options.entry(spec.name.clone()).or_insert_with(|| spec.default.clone());
        }
        Ok(())
    }

    /// Checks the players against the numbers `allowed`, and gives each a name of their own.
    pub(crate) fn complete_players(&mut self, allowed: &[usize]) -> Result<(), SetupError> {
        if self.players.is_empty() {
            self.players = vec![Player::default(); allowed[0]];
        }
        if !allowed.contains(&self.players.len()) {
            return Err(SetupError::PlayerCount { given: self.players.len(), allowed: allowed.to_vec() });
        }
        let computers = self.players.iter().filter(|player| player.level.is_some()).count();
        let mut taken = Vec::new();
        for (index, player) in self.players.iter_mut().enumerate() {
            check_player(player).map_err(|problem| SetupError::Player { index, problem })?;
            if player.name.trim().is_empty() {
                player.name = match player.level {
                    None => format!("Player {}", index + 1),
                    Some(_) if computers == 1 => "Computer".into(),
                    Some(_) => format!("Computer {}", index + 1),
                };
            }
            let stem: String = player.name.chars().take(MAX_NAME - " (100)".len()).collect();
            for count in 2.. {
                if !taken.contains(&player.name) {
                    break;
                }
                player.name = format!("{stem} ({count})");
            }
            taken.push(player.name.clone());
        }
        Ok(())
    }
}

fn check_player(player: &Player) -> Result<(), String> {
    check_name(&player.name)?;
    let noise = player.noise.unwrap_or_default();
    if [noise.aim, noise.speed, noise.elevation, noise.tip].iter().all(|spread| (0.0..=10.0).contains(spread))
    {
        Ok(())
    } else {
        Err("each part of the noise must be from 0 to 10, in radians, m/s or metres".into())
    }
}

pub(crate) fn check_name(name: &str) -> Result<(), String> {
    if name.chars().count() > MAX_NAME || name.contains(char::is_control) {
        return Err(format!("a name must be one line of at most {MAX_NAME} characters"));
    }
    Ok(())
}
