//! A simulation to step.

use pool_facade::{Angles, NewBall};
use pyo3::prelude::*;

use crate::arrays::{Array, array, events};
use crate::calling::{PLAINLY, Source, raise, text, work};
use crate::table::Table;

#[pyclass(module = "pool_sim._native")]
pub(crate) struct Sandbox(pool_facade::Sandbox);

#[pymethods]
impl Sandbox {
    #[new]
    fn new(table: &Table) -> Self {
        Self(pool_facade::Sandbox::new(&table.0))
    }

    #[staticmethod]
    fn read(source: Source) -> PyResult<(Self, Vec<String>)> {
        let reply = pool_facade::Sandbox::read(text(&source)).map_err(raise)?;
        Ok((Self(reply.value), reply.warnings))
    }

    #[staticmethod]
    fn restore(stored: &str) -> PyResult<Self> {
        pool_facade::Sandbox::restore(stored).map(Self).map_err(raise)
    }

    fn store(&self) -> PyResult<String> {
        self.0.store().map_err(raise)
    }

    fn copy(&self) -> Self {
        Self(self.0.clone())
    }

    fn to_scene(&self) -> PyResult<String> {
        self.0.to_scene().map_err(raise)
    }

    fn table(&self) -> Table {
        Table(self.0.table())
    }

    fn time(&self) -> f64 {
        self.0.simulation().time()
    }

    fn is_moving(&self) -> bool {
        !self.0.simulation().is_at_rest()
    }

    fn motions<'py>(&self, py: Python<'py>) -> Array<'py> {
        array(py, self.0.motions())
    }

    fn particulars(&self) -> Vec<(u8, f64, f64, [u8; 3])> {
        self.0.particulars()
    }

    fn add_ball(
        &mut self,
        position: [f64; 2],
        velocity: [f64; 3],
        spin: [f64; 3],
        sizes: [Option<f64>; 3],
        words: [Option<String>; 2],
    ) -> PyResult<usize> {
        let [height, mass, radius] = sizes;
        let [colour, state] = words.each_ref().map(Option::as_deref);
        self.0
            .add_ball(&NewBall { position, height, velocity, spin, mass, radius, colour, state })
            .map_err(raise)
    }

    fn place_ball(&mut self, ball: usize, position: [f64; 2]) -> PyResult<()> {
        self.0.place_ball(ball, position).map_err(raise)
    }

    fn remove_ball(&mut self, ball: usize) -> PyResult<()> {
        self.0.remove_ball(ball).map_err(raise)
    }

    fn set_motion(&mut self, ball: usize, velocity: [f64; 3], spin: [f64; 3]) -> PyResult<()> {
        self.0.set_motion(ball, velocity, spin).map_err(raise)
    }

    fn strike(&mut self, ball: usize, stroke: [f64; 5], cue: [Option<f64>; 3]) -> PyResult<()> {
        self.0.strike(ball, stroke, Angles::Degrees, cue).map_err(raise)
    }

    fn raised(&self, ball: usize, stroke: [f64; 5]) -> PyResult<[f64; 5]> {
        self.0.raised(ball, stroke, Angles::Degrees).map_err(raise)
    }

    fn step(&mut self, py: Python<'_>, seconds: f64) -> PyResult<()> {
        work(py, PLAINLY, |work| self.0.step(seconds, work))
    }

    fn run(&mut self, py: Python<'_>, kinds: Vec<String>) -> PyResult<()> {
        let kinds: Vec<_> = kinds.iter().map(String::as_str).collect();
        work(py, PLAINLY, |work| self.0.run(&kinds, work))
    }

    fn take_events<'py>(&mut self, py: Python<'py>) -> [Array<'py>; 7] {
        events(py, self.0.take_events())
    }
}
