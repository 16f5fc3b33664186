//! The constants of cloth, cushions and balls that are fitted.

use pool_sim::{Table, TableBuilder};

use crate::stroke::Belief;

/// A quarter of a heated carom cloth's.
pub(crate) const LEAST_ROLLING_FRICTION: f64 = 0.001;

struct Constant {
    /// Its key in a scene.
    key: &'static str,
    get: fn(&Table) -> f64,
    set: fn(TableBuilder, f64) -> TableBuilder,
    /// How much real tables differ.
    spread: f64,
    range: [f64; 2],
}

macro_rules! constants {
    ($($name:ident: $spread:expr, $range:expr;)*) => {
        &[$(Constant {
            key: stringify!($name),
            get: Table::$name,
            set: TableBuilder::$name,
            spread: $spread,
            range: $range,
        }),*]
    };
}

const CONSTANTS: &[Constant] = constants! {
    sliding_friction: 0.05, [0.05, 0.6];
    rolling_friction: 0.004, [LEAST_ROLLING_FRICTION, 0.05];
    spin_deceleration: 4.0, [0.5, 40.0];
    ball_restitution: 0.03, [0.7, 1.0];
    ball_friction_scale: 0.6, [0.0, 5.0];
    ball_friction_decay: 0.5, [0.0, 5.0];
    cushion_soft_restitution: 0.06, [0.4, 1.0];
    cushion_firm_restitution: 0.08, [0.3, 1.0];
    cushion_friction: 0.1, [0.02, 1.0];
    cushion_shear_restitution: 0.15, [0.0, 1.0];
    cushion_drag: 0.15, [0.0, 0.9];
    cushion_twist: 0.2, [0.0, 1.0];
    cushion_climb: 0.6, [0.0, 1.0];
    cushion_height: 0.002, [0.0, 1.0];
};

/// One for each constant: that it is near the starting table's.
pub(crate) fn beliefs(start: &Table) -> Vec<Belief> {
    let belief = |constant: &Constant| Belief::new((constant.get)(start), constant.spread, constant.range);
    CONSTANTS.iter().map(belief).collect()
}

pub(crate) fn of(table: &Table) -> impl Iterator<Item = (&'static str, f64)> {
    CONSTANTS.iter().map(|constant| (constant.key, (constant.get)(table)))
}

pub(crate) fn table_with(start: &Table, values: &[f64]) -> Option<Table> {
    let set = |builder, (constant, &value): (&Constant, &f64)| (constant.set)(builder, value);
    CONSTANTS.iter().zip(values).fold(start.to_builder(), set).build().ok()
}
