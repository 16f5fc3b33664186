//! Storing a game in mid-shot.

use pool_games::Catalogue;
use pool_games::contest::Contest;
use serde::de::DeserializeOwned;
use serde_json::Value;

use crate::{Error, Game};

impl Game {
    /// All of it as JSON, even in the middle of a shot. A move that is due but has not begun is left out, and
    /// so is the time spent on the shot clock.
    pub fn store(&self) -> Result<String, Error> {
        serde_json::to_string(&self.game().snapshot()).map_err(Error::new)
    }

    /// Opens what was [stored](Self::store). It goes on with the same bits.
    pub fn restore(stored: &str) -> Result<Self, Error> {
        let snapshot = read(stored).map_err(|fault| Error::of("the stored game is damaged", fault))?;
        let game = Catalogue::standard().resume(snapshot).map_err(Error::new)?;
        Ok(Self { contest: Contest::new(game) })
    }
}

/// Reads by way of a `Value`, as saved games are read. A second way would add a tenth to the WebAssembly.
pub(crate) fn read<T: DeserializeOwned>(stored: &str) -> Result<T, Error> {
    let value: Value = serde_json::from_str(stored).map_err(Error::new)?;
    serde_path_to_error::deserialize(value).map_err(Error::new)
}
