//! Strokes as rows of numbers.

use pool_games::{Noise, Random};
use pool_sim::{Cue, Strike};

use crate::{Error, Table, Text};

/// A stroke's numbers: aim, the cue's speed in m/s, side and top in ball radii, and elevation.
pub const STROKE_COLUMNS: usize = 5;

/// The unit of a stroke's aim and elevation.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Angles {
    /// As in files, Python and JavaScript.
    Degrees,
    /// As in Rust and C.
    Radians,
}

impl Angles {
    /// The strike that a row stands for, if it can be played.
    pub fn strike(self, row: [f64; STROKE_COLUMNS], cue: Cue) -> Result<Strike, Error> {
        let [aim, speed, side, top, elevation] = row;
        let in_radians = |angle: f64| if self == Self::Degrees { angle.to_radians() } else { angle };
        if self == Self::Degrees && !(0.0..=90.0).contains(&elevation) {
            return Err(Error::new(format_args!("elevation is {elevation}; give a number from 0 to 90")));
        }
        let strike = Strike::new(in_radians(aim), speed).with_tip(side, top);
        let strike = strike.with_elevation(in_radians(elevation)).with_cue(cue);
        strike.check().map(|()| strike).map_err(Error::new)
    }

    /// The row that stands for a strike.
    pub fn row(self, strike: Strike) -> [f64; STROKE_COLUMNS] {
        let unit = |angle: f64| if self == Self::Degrees { angle.to_degrees() } else { angle };
        [unit(strike.aim()), strike.speed(), strike.side(), strike.top(), unit(strike.elevation())]
    }
}

/// A cue's mass in kg, restitution and end mass in kg, where they differ from another's.
pub type CueChanges = [Option<f64>; 3];

/// The usual cue, with these changes.
pub fn cue(changes: CueChanges) -> Result<Cue, Error> {
    changed(Cue::default(), changes)
}

pub(crate) fn changed(cue: Cue, [mass, restitution, end_mass]: CueChanges) -> Result<Cue, Error> {
    Cue::new(
        mass.unwrap_or(cue.mass()),
        restitution.unwrap_or(cue.restitution()),
        end_mass.unwrap_or(cue.end_mass()),
    )
    .map_err(Error::new)
}

/// A hand, from the JSON of a player's `noise`.
pub(crate) fn hand(noise: &str) -> Result<Noise, Error> {
    pool_config::read_noise(noise.as_bytes())
        .map_err(|error| Error::of("noise", Text::of(noise).blame(&error)))
}

/// The strokes as a shaking hand plays them on this table. `noise` is the JSON of a player's `noise`.
pub fn shake(
    strokes: &[f64],
    angles: Angles,
    table: &Table,
    noise: &str,
    seed: u64,
) -> Result<Vec<f64>, Error> {
    let (hand, mut random) = (hand(noise)?, Random::new(seed, 0));
    let mut shaken = Vec::with_capacity(strokes.len());
    for (row, &stroke) in strokes.as_chunks().0.iter().enumerate() {
        let strike = angles.strike(stroke, Cue::default());
        let strike = strike.map_err(|fault| Error::of("strokes", fault).in_row(row))?;
        shaken.extend(angles.row(hand.shake(strike, table.table.ball_radius(), &mut random)));
    }
    Ok(shaken)
}
