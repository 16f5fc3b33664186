//! The facade's answers and errors, as JavaScript's values.

use pool_facade::{Error, Events, Frame, Played, Reply, Work};
use wasm_bindgen::prelude::*;

#[wasm_bindgen(raw_module = "../src/error.js")]
extern "C" {
    pub type PoolError;

    #[wasm_bindgen(constructor)]
    fn new(message: &str, row: Option<usize>) -> PoolError;
}

#[wasm_bindgen]
extern "C" {
    #[wasm_bindgen(js_namespace = Object, js_name = fromEntries)]
    fn from_entries(entries: Vec<JsValue>) -> JsValue;
}

/// What a call returns, or throws.
pub(crate) type Thrown<T> = Result<T, PoolError>;

impl From<Error> for PoolError {
    fn from(error: Error) -> Self {
        Self::new(&error.to_string(), error.row())
    }
}

/// Nothing can interrupt a call in JavaScript, so long work is never watched.
pub(crate) fn unwatched<T>(job: impl FnOnce(&mut Work<'_>) -> Result<T, Error>) -> Thrown<T> {
    Ok(job(&mut Work::new(None, &mut |_| true))?)
}

pub(crate) fn record(fields: impl IntoIterator<Item = (&'static str, JsValue)>) -> JsValue {
    from_entries(fields.into_iter().map(|(key, value)| vec![JsValue::from(key), value].into()).collect())
}

pub(crate) fn reply<T, U: Into<JsValue>>(reply: Reply<T>, wrap: fn(T) -> U) -> JsValue {
    record([("value", wrap(reply.value).into()), ("warnings", reply.warnings.into())])
}

pub(crate) fn flags(flags: Vec<bool>) -> JsValue {
    flags.into_iter().map(u8::from).collect::<Vec<_>>().into()
}

pub(crate) fn events(events: Events) -> JsValue {
    record([
        ("shot", events.shot.into_iter().map(|row| row as i32).collect::<Vec<_>>().into()),
        ("time", events.time.into()),
        ("kind", events.kind.into()),
        ("ball", events.ball.into()),
        ("other", events.other.into()),
        ("position", events.position.into()),
        ("speed", events.speed.into()),
    ])
}

pub(crate) fn played(played: Played) -> JsValue {
    record([("ruling", played.ruling.into()), ("events", events(played.events))])
}

pub(crate) fn frame(frame: &Frame) -> JsValue {
    record([
        ("time", frame.time.into()),
        ("is_moving", frame.is_moving.into()),
        ("poses", frame.poses.clone().into()),
        ("shown", frame.shown.clone().into()),
        ("states", frame.states.clone().into()),
        ("events", events(frame.events.clone())),
        ("knocks", frame.knocks.clone().into()),
    ])
}

/// `src` has checked the length.
pub(crate) fn fixed<const N: usize>(numbers: &[f64]) -> [f64; N] {
    numbers.try_into().unwrap_or([f64::NAN; N])
}

/// `src` lets no NaN through, and so can use one for a number that is left out.
pub(crate) fn optional<const N: usize>(numbers: &[f64]) -> [Option<f64>; N] {
    fixed(numbers).map(|number| (!number.is_nan()).then_some(number))
}
