//! A match as it is stored and sent: settings that never change, and a log that only grows.

use std::collections::BTreeMap;

use pool_games::{
    Action, Catalogue, Game, Outcome, Player, Race, Setup, SetupError, ShotClock, State, Value,
};
use pool_sim::{Preset, Table};
use serde::{Deserialize, Serialize};

use super::version::check_version;
use super::{Code, Name, Refusal, RequestId};

/// What was fixed when a match was created.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Info {
    /// The oldest version of the protocol that can follow the match, which is also that of its stored format.
    pub version: u32,
    /// The game.
    pub kind: String,
    /// How many play.
    pub seats: u8,
    /// The name of the table's preset.
    pub table: String,
    /// Every house rule, so that a later change of a default leaves this match alone.
    pub options: BTreeMap<String, Value>,
    /// Decides the racks.
    pub seed: u32,
    /// The race, if it has several racks. The handicap is by the sides of the first round, and stays with their seats.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub race: Option<Race>,
    /// The shot clock, which the server keeps.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub shot_clock: Option<ShotClock>,
    /// Whether the lobby lists it.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub public: bool,
    /// Each seat's rating when the two were paired. Empty unless they were, and only then is the first round rated.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub ratings: Vec<i32>,
}

impl Info {
    /// The newest stored format that this release reads and writes.
    pub const VERSION: u32 = 2;

    /// Refuses a client whose version of the protocol could not follow this match.
    pub fn admit(&self, version: u32) -> Result<(), Refusal> {
        check_version(version.into())?;
        if version >= self.version {
            return Ok(());
        }
        let message = format!(
            "this match needs version {} of the protocol; reload the page, or send that `version`",
            self.version
        );
        Err(Refusal::new(Code::WrongVersion, message))
    }

    /// Which of the game's players a seat is. Each rematch moves everyone up one, so the break goes round.
    pub fn player(&self, seat: u8, round: u32) -> usize {
        let seats = u32::from(self.seats).max(1);
        ((u32::from(seat) + seats - round % seats) % seats) as usize
    }

    /// The seat of one of the game's players: the inverse of [`player`](Self::player).
    pub fn seat(&self, player: usize, round: u32) -> u8 {
        ((player as u64 + u64::from(round)) % u64::from(self.seats).max(1)) as u8
    }

    /// Racks the game of a round.
    pub(crate) fn start(&self, round: u32, names: &[Name]) -> Result<Game, Refusal> {
        let preset = Preset::from_name(&self.table).ok_or_else(|| bad_setup("the table is unknown"))?;
        let players = (0..usize::from(self.seats)).map(|player| {
            Player::human(names.get(usize::from(self.seat(player, round))).map_or("", Name::as_str))
        });
        let mut setup = Setup::new(self.kind.as_str())
            .with_seed(u64::from(round) << 32 | u64::from(self.seed))
            .with_players(players)
            .with_table(Table::new(preset));
        setup.options.clone_from(&self.options);
        setup.shot_clock = self.shot_clock;
        setup.race.clone_from(&self.race);
        if let Some(Race { handicap, .. }) = &mut setup.race {
            let moved = round as usize % handicap.len().max(1);
            handicap.rotate_left(moved);
        }
        Game::new(setup).map_err(|error| match error {
            SetupError::Terms { ref field, .. } => bad_setup(format!("`{field}`: {error}")),
            _ => bad_setup(error),
        })
    }
}

/// One step of a match, with the whole state that followed it. No earlier entry is needed to go on from it.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct LogEntry {
    /// Its place in the log, from 0.
    pub seq: u32,
    /// Who did it.
    pub seat: u8,
    /// The request that it answers. Taking a seat, a timeout and a claim have none.
    pub request: Option<RequestId>,
    /// What they did, as they sent it.
    #[serde(rename = "deed")]
    pub action: MatchAction,
    /// The names of those seated so far, by seat. Play begins when every seat has one.
    pub names: Vec<Name>,
    /// How many rematches have begun.
    pub round: u32,
    /// The seats that have asked for the next rematch.
    pub rematch: Vec<u8>,
    /// Set if this entry said no to a rematch.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub called_off: Option<CalledOff>,
    /// Set if `seat` was away, and resigned because this seat claimed the match.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub claimed_by: Option<u8>,
    /// What became of each seat's rating, if this entry ended a rated match.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub ratings: Vec<RatingChange>,
    /// The game as it now stands.
    pub position: Position,
}

impl LogEntry {
    /// The game at this entry's position. Nothing is simulated, so a change to the physics cannot alter it.
    pub fn game(&self, info: &Info) -> Result<Game, Refusal> {
        let mut game = info.start(self.round, &self.names)?;
        match &self.position {
            Position::Start(state) if state == game.state() => {}
            Position::Start(state) => {
                let mut history = game.history();
                history.start = state.clone();
                game = Catalogue::standard().restore(history).map_err(bad_setup)?;
            }
            Position::After(play) => game.adopt(play.clone()).map_err(bad_setup)?,
        }
        Ok(game)
    }

    /// The action that this entry played, with its ruling and the position after it.
    pub fn play(&self) -> Option<&pool_games::Entry> {
        match (&self.action, &self.position) {
            (MatchAction::Act(_), Position::After(play)) => Some(play),
            _ => None,
        }
    }

    /// Whether every seat is taken, so that play has begun.
    pub fn is_full(&self, info: &Info) -> bool {
        self.names.len() >= usize::from(info.seats)
    }

    /// The seat that is to act, while the game is being played.
    pub fn turn(&self, info: &Info) -> Option<u8> {
        let is_under_way = self.is_full(info) && self.state().outcome().is_none();
        is_under_way.then(|| info.seat(self.state().turn(), self.round))
    }

    /// The side that a seat plays for in this round.
    pub fn side(&self, info: &Info, seat: u8) -> usize {
        info.player(seat, self.round) % self.state().scores().len().max(1)
    }

    /// Whether a seat's side has won this round.
    pub fn has_won(&self, info: &Info, seat: u8) -> bool {
        self.state().outcome() == Some(Outcome::Won { side: self.side(info, seat) })
    }

    /// Where the balls are, the score, and whose turn it is.
    pub fn state(&self) -> &State {
        match &self.position {
            Position::Start(state) => state,
            Position::After(play) => &play.state,
        }
    }
}

/// What a player did. Clients give up on a kind that they do not know, so anything new goes in a field beside it.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum MatchAction {
    /// Took a seat.
    Join,
    /// Played, or resigned.
    Act(Action),
    /// Asked for a rematch, or called one off.
    Rematch,
}

/// A rating before and after a match, in whole points.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct RatingChange {
    /// Before.
    pub before: i32,
    /// After.
    pub after: i32,
}

/// How a player said no to a rematch.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum CalledOff {
    /// They turned it down, and nobody is asking any more.
    Declined,
    /// They took back their own request.
    Withdrawn,
}

/// How a round stands.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Position {
    /// Nobody has played yet.
    Start(State),
    /// The latest action, with its ruling and the position after it.
    After(pool_games::Entry),
}

fn bad_setup(reason: impl ToString) -> Refusal {
    Refusal::new(Code::BadSetup, reason)
}
