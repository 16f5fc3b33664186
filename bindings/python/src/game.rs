//! Games and tournaments.

use pool_facade::{Played, Reply};
use pyo3::prelude::*;

use crate::arrays::{Array, array, events};
use crate::calling::{How, PLAINLY, Source, raise, text, work};
use crate::table::Table;

/// The ruling's JSON, and the events.
type Ruling<'py> = (String, [Array<'py>; 7]);

fn ruling(py: Python<'_>, played: Played) -> Ruling<'_> {
    (played.ruling, events(py, played.events))
}

#[pyclass(module = "pool_sim._native")]
pub(crate) struct Game(pub(crate) pool_facade::Game);

fn opened(reply: Reply<pool_facade::Game>) -> (Game, Vec<String>) {
    (Game(reply.value), reply.warnings)
}

#[pymethods]
impl Game {
    #[staticmethod]
    fn start(scene: &str) -> PyResult<(Self, Vec<String>)> {
        pool_facade::Game::new(scene).map(opened).map_err(raise)
    }

    #[staticmethod]
    fn read(source: Source) -> PyResult<(Self, Vec<String>)> {
        pool_facade::Game::read(text(&source)).map(opened).map_err(raise)
    }

    fn copy(&self) -> Self {
        Self(self.0.clone())
    }

    fn save(&self) -> PyResult<String> {
        self.0.save().map_err(raise)
    }

    fn to_scene(&self) -> PyResult<String> {
        self.0.to_scene().map_err(raise)
    }

    fn to_picture(&self, shows_last_stroke: bool) -> PyResult<String> {
        self.0.to_picture(shows_last_stroke).map_err(raise)
    }

    fn table(&self) -> Table {
        Table(self.0.table())
    }

    fn positions<'py>(&self, py: Python<'py>) -> Array<'py> {
        array(py, self.0.positions())
    }

    fn situation(&self) -> String {
        self.0.situation()
    }

    fn rulings(&self) -> String {
        self.0.rulings()
    }

    fn play<'py>(&mut self, py: Python<'py>, shot: &str, player: Option<usize>) -> PyResult<Ruling<'py>> {
        Ok(ruling(py, py.detach(|| self.0.play(shot, player)).map_err(raise)?))
    }

    fn play_computer<'py>(&mut self, py: Python<'py>) -> PyResult<Option<Ruling<'py>>> {
        Ok(work(py, PLAINLY, |work| self.0.play_computer(work))?.map(|played| ruling(py, played)))
    }

    fn suggest(&self, py: Python<'_>, level: &str, noise: Option<&str>, seed: u64) -> PyResult<String> {
        work(py, PLAINLY, |work| self.0.suggest(level, noise, seed, work))
    }

    fn pass_time(&mut self, seconds: f64) -> PyResult<Option<String>> {
        self.0.pass_time(seconds).map_err(raise)
    }

    fn undo(&mut self) -> bool {
        self.0.undo()
    }
}

#[pyfunction]
pub(crate) fn tournament(
    py: Python<'_>,
    scene: &str,
    first: u32,
    end: u32,
    how: How,
) -> PyResult<Vec<Vec<i32>>> {
    work(py, how, |work| pool_facade::tournament(scene, first..end, work))
}
