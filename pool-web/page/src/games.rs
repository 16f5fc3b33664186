//! Games coming and going: files and saves.

use pool_config::Registry;
use serde_json::json;
use wasm_bindgen::prelude::wasm_bindgen;

use crate::json::to_json;
use crate::page::Page;
use crate::terms::Settings;

/// How a saved game stands, in a line for a list. Nothing if it will not open.
#[wasm_bindgen]
pub fn summarise(save: &str) -> Option<String> {
    Some(pool_view::summary(&Registry::default().read(save.as_bytes()).ok()?.into_play()))
}

#[wasm_bindgen]
impl Page {
    /// Opens a config file or a save, and lists its warnings and repairs.
    ///
    /// # Errors
    /// Says what is wrong and how to cure it. The game on the table is then left as it was.
    #[wasm_bindgen(js_name = openFile)]
    pub fn open_file(&mut self, bytes: &[u8]) -> Result<Vec<String>, String> {
        self.seed += 1;
        let registry = Registry::default().with_default_seed(self.seed);
        let scene = registry.read(bytes).map_err(|error| error.to_string())?;
        self.view.open_scene(&scene)?;
        Ok(scene.warnings().iter().map(ToString::to_string).collect())
    }

    /// Starts a game as it is usually played, with an easy computer for any opponent.
    ///
    /// # Errors
    /// If there is no such game.
    #[wasm_bindgen(js_name = startGame)]
    pub fn start_game(&mut self, name: &str) -> Result<(), String> {
        self.view.start(name)
    }

    /// Starts a race against a computer of middling strength.
    ///
    /// # Errors
    /// If there is no such game for two.
    #[wasm_bindgen(js_name = startRace)]
    pub fn start_race(&mut self, kind: &str, race: u32) -> Result<(), String> {
        let scene = json!({"game": {"kind": kind, "race": race, "players": ["human", "computer"]}});
        self.open_file(to_json(&scene).as_bytes()).map(drop)
    }

    /// The game as a saved file. There is none in a match, which the server keeps.
    pub fn save(&self) -> Option<String> {
        self.view.save()
    }

    /// Whether this is a shot from a replay link, and the visitor has not played on from it.
    #[wasm_bindgen(js_name = isShared)]
    pub fn is_shared(&self) -> bool {
        self.shared == Some(self.view.revision())
    }

    /// Whether anything has been played.
    #[wasm_bindgen(js_name = hasProgress)]
    pub fn has_progress(&self) -> bool {
        self.view.has_progress()
    }

    /// Whether the game has had help, and so can set no record.
    #[wasm_bindgen(js_name = isHelped)]
    pub fn is_helped(&self) -> bool {
        self.view.is_helped()
    }

    /// Says that it has.
    #[wasm_bindgen(js_name = noteHelp)]
    pub fn note_help(&mut self) {
        self.view.note_help();
    }

    /// What `startGame` knows the drill on the table by.
    pub fn drill(&self) -> Option<String> {
        self.view.drill_name().map(str::to_owned)
    }

    /// Tells games apart.
    pub fn serial(&self) -> u32 {
        self.view.serial() as u32
    }

    /// Changes with the game, but not with its clock.
    pub fn revision(&self) -> u32 {
        self.view.revision() as u32
    }

    /// What to call the game in a list.
    pub fn title(&self) -> String {
        self.view.title().to_owned()
    }

    /// How the game stands, in a line for a list.
    pub fn summary(&self) -> String {
        self.view.summary()
    }

    /// Opens the menu, for the player to choose what to play online.
    #[wasm_bindgen(js_name = chooseMatch)]
    pub fn choose_match(&mut self) {
        self.view.choose_match();
    }

    /// What is picked in the menu, as JSON in the terms of a new match.
    pub fn chosen(&self) -> String {
        let setup = self.view.chosen();
        let table = setup.table.as_ref().map(|table| table.preset().name().to_owned());
        to_json(&Settings {
            kind: setup.kind,
            seats: setup.players.len(),
            table,
            options: setup.options,
            race: setup.race,
            shot_clock: setup.shot_clock,
            public: false,
        })
    }
}

#[cfg(test)]
mod tests {
    use serde_json::Value;

    use super::*;
    use crate::guide::guide;

    #[test]
    fn everything_in_the_guide_can_be_started() {
        let guide: Value = serde_json::from_str(&guide()).unwrap();
        let mut page = Page::new(1, false);
        for game in guide["games"].as_array().unwrap() {
            page.start_game(game["name"].as_str().unwrap()).unwrap();
            assert_eq!(page.title(), game["title"]);
        }
        for sample in guide["samples"].as_array().unwrap() {
            assert_eq!(page.open_file(sample["text"].as_str().unwrap().as_bytes()), Ok(Vec::new()));
            assert_eq!(page.title(), sample["name"]);
        }
    }

    #[test]
    fn the_first_releases_kept_games_and_link_open() {
        let stored: Value = serde_json::from_str(include_str!("../tests/version-1/storage.json")).unwrap();
        let seen: Value = serde_json::from_str(include_str!("../tests/version-1/seen.json")).unwrap();
        let games =
            stored["localStorage"].as_object().unwrap().iter().filter(|(key, _)| key.contains(":game:"));
        assert_eq!(games.clone().count(), 3);
        let mut page = Page::new(1, false);
        for (_, kept) in games {
            let kept: Value = serde_json::from_str(kept.as_str().unwrap()).unwrap();
            page.open_file(kept["text"].as_str().unwrap().as_bytes()).unwrap();
            assert!(page.has_progress() && page.title() == kept["title"]);
        }
        page.open_replay(include_str!("../tests/version-1/replay.txt").trim()).unwrap();
        assert_eq!(serde_json::to_value(page.view.game().unwrap().state()).unwrap(), seen["friday"]["state"]);
    }
}
