//! A game as a frame loop drives it: the computer thinks in slices, and the balls move a step at a time.

use pool_config::write_shot;
use pool_games::computer::sound_stroke;
use pool_games::contest::Waiting;
use pool_sim::limits::MAX_STEP;

use crate::game::actions;
use crate::{Error, Game};

/// What the numbers from [`Game::waiting`] stand for.
pub const WAITS: [&str; 5] = ["person", "computer", "move", "balls", "nobody"];

/// The cue's speed in the [plain stroke](Game::plain_stroke), where that will do, in m/s.
const PLAIN_SPEED: f64 = 2.0;

impl Game {
    /// What must happen next, as an index into [`WAITS`]: a person must [begin](Self::begin), the computer must
    /// [think](Self::think), its move must be [played](Self::play_due), or the balls must be [stepped](Self::step).
    pub fn waiting(&self) -> u8 {
        match self.contest.waiting() {
            Waiting::Person => 0,
            Waiting::Computer => 1,
            Waiting::Move => 2,
            Waiting::Balls => 3,
            _ => 4,
        }
    }

    /// As [`play`](Self::play), but a stroke is only begun, and then needs [`step`](Self::step).
    pub fn begin(&mut self, shot: &str, player: Option<usize>) -> Result<(), Error> {
        let mut contest = self.contest.clone();
        for (index, action) in actions(self.game(), shot)?.into_iter().enumerate() {
            if index > 0 {
                contest.finish();
            }
            contest.begin(player.unwrap_or(contest.game().turn()), action).map_err(Error::new)?;
        }
        self.contest = contest;
        Ok(())
    }

    /// Moves the game on by so many seconds, and says whether a shot has just ended.
    pub fn step(&mut self, seconds: f64) -> Result<bool, Error> {
        let longest = MAX_STEP / 2.0;
        if !(0.0..=longest).contains(&seconds) {
            return Err(Error::of("seconds", format_args!("{seconds} is out of range; use 0 to {longest}")));
        }
        Ok(self.contest.step(seconds).is_some())
    }

    /// Lets the computer, if it is to play, try at most so many more strokes, and says whether its move is due. The
    /// size of the slices never changes the move.
    pub fn think(&mut self, simulations: u32) -> bool {
        self.contest.think(simulations)
    }

    /// How far the computer has got with its thought, from 0 to 1, while it has one.
    pub fn progress(&self) -> Option<f64> {
        self.contest.progress()
    }

    /// The move that the computer has decided on, as an entry of `shots`.
    pub fn due(&self) -> Option<String> {
        self.contest.due().map(|due| write_shot(self.game(), &due.action).to_string())
    }

    /// Begins the move that is [due](Self::due), if one is.
    pub fn play_due(&mut self) -> Result<(), Error> {
        self.contest.play_due().map_err(Error::new)
    }

    /// The last [ruling](crate::Played::ruling), if there has been one.
    pub fn last_ruling(&self) -> Option<String> {
        self.game().entries().last().map(|entry| self.ruling(entry).to_string())
    }

    /// A legal place for the ball in hand, in m: this one, or one close to it. There is none if it is not in hand.
    pub fn nearest_place(&self, place: [f64; 2]) -> Option<[f64; 2]> {
        self.game().nearest_place(place).map(Into::into)
    }

    /// A stroke that is no foul and tries for no pot, to start a person's aim from, if a short search finds one.
    pub fn plain_stroke(&self) -> Option<String> {
        let strike = sound_stroke(self.game(), None, PLAIN_SPEED, |strike| strike)?;
        Some(write_shot(self.game(), &strike.into()).to_string())
    }

    /// A stroke as a player would address it: the cue is raised clear of the balls and the rails, and a call that is
    /// needed and left out is guessed from the aim.
    pub fn address(&self, shot: &str) -> Result<String, Error> {
        let addressed = self.address_shot(self.shot_in(shot)?)?;
        Ok(write_shot(self.game(), &addressed.into()).to_string())
    }
}
