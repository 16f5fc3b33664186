//! Storing a game in mid-shot.

use pool_games::Catalogue;
use pool_games::contest::Contest;

use crate::{Error, Game, json};

impl Game {
    /// All of it as JSON, even in the middle of a shot. A move that is due but has not begun is left out, and
    /// so is the time spent on the shot clock.
    pub fn store(&self) -> Result<String, Error> {
        serde_json::to_string(&self.game().snapshot()).map_err(Error::new)
    }

    /// Opens what was [stored](Self::store). It goes on with the same bits.
    pub fn restore(stored: &str) -> Result<Self, Error> {
        let snapshot = json::read(stored).map_err(|fault| Error::of("the stored game is damaged", fault))?;
        let game = Catalogue::standard().resume(snapshot).map_err(Error::new)?;
        Ok(Self { contest: Contest::new(game) })
    }
}
