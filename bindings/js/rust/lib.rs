//! The facade, for WebAssembly. It only converts types: `src` checks the arguments, and `types` says what each call does.

// Nothing in Rust uses this crate, and wasm-bindgen exports only what is `pub`.
#![allow(missing_docs, unreachable_pub)]

mod batch;
mod game;
mod sandbox;
mod scenes;
mod values;

use pool_facade::{EVENT_KINDS, KNOCK_KINDS, STATES, WAITS};
use wasm_bindgen::prelude::*;

use crate::values::record;

/// What the numbers in arrays stand for, and the names that a scene may use.
#[wasm_bindgen]
pub fn names() -> JsValue {
    fn list(names: &[impl AsRef<str>]) -> JsValue {
        names.iter().map(|name| JsValue::from(name.as_ref())).collect::<Vec<_>>().into()
    }
    record([
        ("games", list(&pool_facade::catalogue())),
        ("presets", list(&pool_facade::presets())),
        ("events", list(&EVENT_KINDS)),
        ("knocks", list(&KNOCK_KINDS)),
        ("states", list(&STATES)),
        ("waits", list(&WAITS)),
    ])
}
