//! A cue game.

use pool_facade::{Frame, Text};
use wasm_bindgen::prelude::*;

use crate::values::{Thrown, fixed, frame, played, record, reply, unwatched};

#[wasm_bindgen]
#[derive(Clone)]
pub struct Game {
    game: pool_facade::Game,
    frame: Frame,
}

#[wasm_bindgen]
impl Game {
    fn of(game: pool_facade::Game) -> Self {
        Self { game, frame: Frame::default() }
    }

    pub fn read(scene: &str) -> Thrown<JsValue> {
        Ok(reply(pool_facade::Game::read(Text::of(scene))?, Self::of))
    }

    pub fn restore(stored: &str) -> Thrown<Self> {
        Ok(Self::of(pool_facade::Game::restore(stored)?))
    }

    pub fn store(&self) -> Thrown<String> {
        Ok(self.game.store()?)
    }

    pub fn copy(&self) -> Self {
        self.clone()
    }

    pub fn save(&self) -> Thrown<String> {
        Ok(self.game.save()?)
    }

    pub fn to_scene(&self) -> Thrown<String> {
        Ok(self.game.to_scene()?)
    }

    pub fn table(&self) -> String {
        self.game.table().describe()
    }

    pub fn drawing(&self) -> String {
        self.game.drawing().to_json()
    }

    pub fn positions(&self) -> Vec<f64> {
        self.game.positions()
    }

    pub fn situation(&self) -> String {
        self.game.situation()
    }

    pub fn rulings(&self) -> String {
        self.game.rulings()
    }

    pub fn last_ruling(&self) -> Option<String> {
        self.game.last_ruling()
    }

    pub fn play(&mut self, shot: &str, player: Option<usize>) -> Thrown<JsValue> {
        Ok(played(self.game.play(shot, player)?))
    }

    pub fn play_computer(&mut self) -> Thrown<JsValue> {
        Ok(unwatched(|work| self.game.play_computer(work))?.map_or(JsValue::UNDEFINED, played))
    }

    pub fn suggest(&self, level: &str, noise: Option<String>, seed: u64) -> Thrown<String> {
        unwatched(|work| self.game.suggest(level, noise.as_deref(), seed, work))
    }

    pub fn undo(&mut self) -> bool {
        self.game.undo()
    }

    pub fn waiting(&self) -> u8 {
        self.game.waiting()
    }

    pub fn begin(&mut self, shot: &str, player: Option<usize>) -> Thrown<()> {
        Ok(self.game.begin(shot, player)?)
    }

    pub fn step(&mut self, seconds: f64) -> Thrown<JsValue> {
        self.game.track_orientation();
        let has_ended = self.game.step(seconds)?;
        self.game.show(&mut self.frame, seconds);
        Ok(record([("frame", frame(&self.frame)), ("hasEnded", has_ended.into())]))
    }

    pub fn pass_time(&mut self, seconds: f64) -> Thrown<Option<String>> {
        Ok(self.game.pass_time(seconds)?)
    }

    pub fn think(&mut self, simulations: u32) -> bool {
        self.game.think(simulations)
    }

    pub fn progress(&self) -> Option<f64> {
        self.game.progress()
    }

    pub fn due(&self) -> Option<String> {
        self.game.due()
    }

    pub fn play_due(&mut self) -> Thrown<()> {
        Ok(self.game.play_due()?)
    }

    pub fn nearest_place(&self, place: &[f64]) -> Option<Vec<f64>> {
        self.game.nearest_place(fixed(place)).map(Vec::from)
    }

    pub fn plain_stroke(&self) -> Option<String> {
        self.game.plain_stroke()
    }

    pub fn address(&self, shot: &str) -> Thrown<String> {
        Ok(self.game.address(shot)?)
    }

    pub fn guide(&self, shot: &str) -> Thrown<String> {
        Ok(self.game.guide(shot)?.to_json())
    }

    pub fn forecast(&self, shot: &str) -> Thrown<String> {
        Ok(self.game.forecast(shot)?.to_json())
    }
}
