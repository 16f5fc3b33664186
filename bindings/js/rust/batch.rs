//! Batches of shots.

use pool_facade::{Angles, Shots};
use wasm_bindgen::prelude::*;

use crate::values::{Thrown, events, flags, optional, record, unwatched};

#[wasm_bindgen]
pub struct Table(pool_facade::Table);

#[wasm_bindgen]
impl Table {
    #[wasm_bindgen(constructor)]
    pub fn new(scene: &str) -> Thrown<Self> {
        Ok(Self(pool_facade::Table::read(scene)?))
    }

    #[expect(clippy::too_many_arguments, reason = "arrays cannot cross inside a struct")]
    pub fn play(
        &self,
        balls: usize,
        positions: &[f64],
        strokes: &[f64],
        out: &[u8],
        times: &[f64],
        cue: &[f64],
        keeps_events: bool,
    ) -> Thrown<JsValue> {
        let out: Vec<_> = out.iter().map(|&flag| flag != 0).collect();
        let mut shots = Shots::new(&self.0, balls, positions, strokes, Angles::Degrees);
        shots.out = &out;
        shots.times = times;
        shots.cue = pool_facade::cue(optional(cue))?;
        shots.keeps_events = keeps_events;
        let batch = unwatched(|work| shots.play(work))?;
        Ok(record([
            ("positions", batch.positions.into()),
            ("pocketed", flags(batch.pocketed)),
            ("pockets", batch.pockets.into()),
            ("off_table", flags(batch.off_table)),
            ("first_hit", batch.first_hit.into()),
            ("time", batch.time.into()),
            ("paths", batch.paths.into()),
            ("on_table", flags(batch.on_table)),
            ("events", events(batch.events)),
        ]))
    }

    pub fn shake(&self, strokes: &[f64], noise: &str, seed: u64) -> Thrown<Vec<f64>> {
        Ok(pool_facade::shake(strokes, Angles::Degrees, &self.0, noise, seed)?)
    }
}
