//! What the camera saw: each shot's balls, and where each was when.

use std::collections::BTreeMap;

use pool_sim::{Table, Vec2};

use crate::error::{Error, quoted};
use crate::label::Label;

/// The most balls in one shot.
const MAX_BALLS: usize = 64;
/// The longest shot, in s. A longer one has its times in other units, or shares its name with another.
const MAX_DURATION: f64 = 300.0;
/// A sample this far outside the cushions, in m, is of something else.
const STRAY: f64 = 0.15;
/// Two samples of one ball at one time are a contradiction if they are this far apart, in m.
const CONTRADICTION: f64 = 0.1;

/// One sighting of a ball.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Sample {
    /// In s from the shot's first sample.
    pub(crate) time: f64,
    pub(crate) position: Vec2,
}

/// One ball's samples in one shot, in order of time. There is at least one.
#[derive(Clone, Debug, Default, PartialEq)]
pub(crate) struct Track {
    pub(crate) ball: String,
    pub(crate) samples: Vec<Sample>,
}

/// A shot's tracks as they are gathered, by each ball's name in lower case.
type Balls = BTreeMap<String, Track>;

#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Shot {
    pub(crate) name: String,
    pub(crate) tracks: Vec<Track>,
}

/// Filmed shots. Shots and balls are in the natural order of their names, whatever the order of the rows.
#[derive(Clone, Debug, PartialEq)]
pub struct Tracks {
    pub(crate) shots: Vec<Shot>,
}

impl Tracks {
    /// Gathers rows of a shot's name, a ball's name, a time in s, and the ball's centre in m.
    ///
    /// Each shot's clock may start anywhere. A row with a number that is not finite is a gap in its track.
    /// A ball's name may be in any letter case.
    ///
    /// # Errors
    /// [`Error::Tracks`] if there are no samples, or a shot is too long, too crowded or two shots in one.
    pub fn from_rows<S: AsRef<str>>(
        rows: impl IntoIterator<Item = (S, S, f64, Vec2)>,
    ) -> Result<Self, Error> {
        let mut named: BTreeMap<String, Balls> = BTreeMap::new();
        for (shot, ball, time, position) in rows {
            if time.is_finite() && position.is_finite() {
                let balls = named.entry(shot.as_ref().to_owned()).or_default();
                let ball = ball.as_ref();
                let track = balls.entry(ball.to_lowercase()).or_default();
                // One of its spellings is kept, whatever the order of the rows.
                if ball > track.ball.as_str() {
                    track.ball = ball.to_owned();
                }
                track.samples.push(Sample { time, position });
            }
        }
        if named.is_empty() {
            return Err(Error::Tracks("there are no samples; add a row for each sighting of a ball".into()));
        }
        let mut shots = named.into_iter().map(Shot::new).collect::<Result<Vec<_>, _>>()?;
        shots.sort_by_cached_key(|shot| Label::new(&shot.name));
        Ok(Self { shots })
    }

    /// Checks that the tracks were made on a table of about this size, in the engine's units and axes.
    pub(crate) fn check_against(&self, table: &Table) -> Result<(), Error> {
        let tracks = self.shots.iter().flat_map(|shot| &shot.tracks);
        let places = tracks.flat_map(|track| &track.samples).map(|sample| sample.position);
        let strays = places.clone().filter(|&place| is_stray(place, table)).count();
        if strays * 20 <= places.clone().count() {
            return Ok(());
        }
        let span = |coordinate: fn(Vec2) -> f64| {
            let least = places.clone().map(coordinate).fold(f64::INFINITY, libm::fmin);
            let most = places.clone().map(coordinate).fold(f64::NEG_INFINITY, libm::fmax);
            format!("{least:.3} to {most:.3}")
        };
        Err(Error::Tracks(format!(
            "x runs from {} and y from {}, but the table is {} by {} m; give metres from a corner, \
             with x along the length, or choose another table",
            span(|place| place.x),
            span(|place| place.y),
            table.size().x,
            table.size().y,
        )))
    }
}

pub(crate) fn is_stray(place: Vec2, table: &Table) -> bool {
    let to_far_corner = table.size() - place;
    [place.x, place.y, to_far_corner.x, to_far_corner.y].iter().any(|&inside| inside < -STRAY)
}

impl Shot {
    fn new((name, balls): (String, Balls)) -> Result<Self, Error> {
        let fault = |message: String| Err(Error::Tracks(format!("shot {} {message}", quoted(&name))));
        if balls.len() > MAX_BALLS {
            let count = balls.len();
            return fault(format!(
                "has {count} balls, over the limit of {MAX_BALLS}; give each ball one name"
            ));
        }
        let times = balls.values().flat_map(|track| &track.samples).map(|sample| sample.time);
        let start = times.clone().fold(f64::INFINITY, libm::fmin);
        let duration = times.fold(start, libm::fmax) - start;
        if duration > MAX_DURATION {
            return fault(format!(
                "lasts {duration:.0} s, over the limit of {MAX_DURATION}; \
                 give t in seconds, and each shot a name of its own"
            ));
        }
        let mut tracks = Vec::new();
        for Track { ball, mut samples } in balls.into_values() {
            samples.sort_by(|a, b| a.time.total_cmp(&b.time));
            let contradicts = |pair: &&[Sample]| {
                pair[0].time == pair[1].time && pair[0].position.distance(pair[1].position) > CONTRADICTION
            };
            if samples.windows(2).filter(contradicts).count() * 5 > samples.len() {
                return fault(format!(
                    "often has ball {} in two places at once; give each shot and each ball a name of its own",
                    quoted(&ball)
                ));
            }
            samples.dedup_by_key(|sample| sample.time);
            samples.iter_mut().for_each(|sample| sample.time -= start);
            tracks.push(Track { ball, samples });
        }
        tracks.sort_by_cached_key(|track| Label::new(&track.ball));
        Ok(Self { name, tracks })
    }
}
