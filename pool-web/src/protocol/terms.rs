//! Reads a new match's race and shot clock, in short or in full. A misspelt key is refused.

use pool_games::{Breaks, Race, ShotClock};
use serde::de::Error;
use serde::{Deserialize, Deserializer};
use serde_json::Value;

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct RaceInFull {
    to: u32,
    #[serde(default)]
    breaks: Breaks,
    #[serde(default)]
    handicap: Vec<u32>,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct ClockInFull {
    seconds: Option<u32>,
    warning: Option<u32>,
    extension: Option<u32>,
}

pub(super) fn race<'de, D: Deserializer<'de>>(from: D) -> Result<Option<Race>, D::Error> {
    let race = match Value::deserialize(from)? {
        Value::Null => return Ok(None),
        object @ Value::Object(_) => RaceInFull::deserialize(object)
            .map(|race| Race::to(race.to).with_breaks(race.breaks).with_handicap(race.handicap)),
        racks => u32::deserialize(racks).map(Race::to),
    };
    let cure = "`race` is a number of racks, or has `to`, `breaks` and `handicap`";
    race.map(Some).map_err(|error| D::Error::custom(format!("{cure}: {error}")))
}

pub(super) fn shot_clock<'de, D: Deserializer<'de>>(from: D) -> Result<Option<ShotClock>, D::Error> {
    let clock = match Value::deserialize(from)? {
        Value::Null | Value::Bool(false) => return Ok(None),
        Value::Bool(true) => Ok(ShotClock::default()),
        object @ Value::Object(_) => ClockInFull::deserialize(object).map(|given| {
            let mut clock = given.seconds.map(ShotClock::of).unwrap_or_default();
            clock.warning = given.warning.unwrap_or(clock.warning);
            clock.extension = given.extension.unwrap_or(clock.extension);
            clock
        }),
        seconds => u32::deserialize(seconds).map(ShotClock::of),
    };
    let cure = "`shot_clock` is true, a number of seconds, or has `seconds`, `warning` and `extension`";
    clock.map(Some).map_err(|error| D::Error::custom(format!("{cure}: {error}")))
}
