//! A simulation to step.

use pool_facade::{Angles, Frame, NewBall, Text};
use wasm_bindgen::prelude::*;

use crate::values::{Thrown, events, fixed, frame, optional, reply, unwatched};

#[wasm_bindgen]
#[derive(Clone)]
pub struct Sandbox {
    sandbox: pool_facade::Sandbox,
    frame: Frame,
}

#[wasm_bindgen]
impl Sandbox {
    fn of(sandbox: pool_facade::Sandbox) -> Self {
        Self { sandbox, frame: Frame::default() }
    }

    pub fn read(scene: &str) -> Thrown<JsValue> {
        Ok(reply(pool_facade::Sandbox::read(Text::of(scene))?, Self::of))
    }

    pub fn restore(stored: &str) -> Thrown<Self> {
        Ok(Self::of(pool_facade::Sandbox::restore(stored)?))
    }

    pub fn store(&self) -> Thrown<String> {
        Ok(self.sandbox.store()?)
    }

    pub fn copy(&self) -> Self {
        self.clone()
    }

    pub fn to_scene(&self) -> Thrown<String> {
        Ok(self.sandbox.to_scene()?)
    }

    pub fn table(&self) -> String {
        self.sandbox.table().describe()
    }

    pub fn drawing(&self) -> String {
        self.sandbox.drawing().to_json()
    }

    pub fn time(&self) -> f64 {
        self.sandbox.simulation().time()
    }

    pub fn is_moving(&self) -> bool {
        !self.sandbox.simulation().is_at_rest()
    }

    pub fn motions(&self) -> Vec<f64> {
        self.sandbox.motions()
    }

    pub fn add_ball(
        &mut self,
        position: &[f64],
        velocity: &[f64],
        spin: &[f64],
        sizes: &[f64],
        colour: Option<String>,
    ) -> Thrown<usize> {
        let [height, mass, radius] = optional(sizes);
        Ok(self.sandbox.add_ball(&NewBall {
            position: fixed(position),
            height,
            velocity: fixed(velocity),
            spin: fixed(spin),
            mass,
            radius,
            colour: colour.as_deref(),
            state: None,
        })?)
    }

    pub fn place_ball(&mut self, ball: usize, position: &[f64]) -> Thrown<()> {
        Ok(self.sandbox.place_ball(ball, fixed(position))?)
    }

    pub fn remove_ball(&mut self, ball: usize) -> Thrown<()> {
        Ok(self.sandbox.remove_ball(ball)?)
    }

    pub fn set_motion(&mut self, ball: usize, velocity: &[f64], spin: &[f64]) -> Thrown<()> {
        Ok(self.sandbox.set_motion(ball, fixed(velocity), fixed(spin))?)
    }

    pub fn strike(&mut self, ball: usize, stroke: &[f64], cue: &[f64]) -> Thrown<()> {
        Ok(self.sandbox.strike(ball, fixed(stroke), Angles::Degrees, optional(cue))?)
    }

    pub fn raised(&self, ball: usize, stroke: &[f64]) -> Thrown<Vec<f64>> {
        Ok(self.sandbox.raised(ball, fixed(stroke), Angles::Degrees)?.into())
    }

    pub fn guide(&self, ball: usize, stroke: &[f64], cue: &[f64]) -> Thrown<String> {
        Ok(self.sandbox.guide(ball, fixed(stroke), Angles::Degrees, optional(cue))?.to_json())
    }

    pub fn forecast(&self, ball: usize, stroke: &[f64], cue: &[f64]) -> Thrown<String> {
        Ok(self.sandbox.forecast(ball, fixed(stroke), Angles::Degrees, optional(cue))?.to_json())
    }

    pub fn step(&mut self, seconds: f64) -> Thrown<JsValue> {
        self.sandbox.track_orientation();
        unwatched(|work| self.sandbox.step(seconds, work))?;
        self.sandbox.show(&mut self.frame, seconds);
        Ok(frame(&self.frame))
    }

    pub fn run(&mut self, until: Vec<String>) -> Thrown<JsValue> {
        let kinds: Vec<_> = until.iter().map(String::as_str).collect();
        unwatched(|work| self.sandbox.run(&kinds, work))?;
        Ok(events(self.sandbox.take_events()))
    }
}
