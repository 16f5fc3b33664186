//! The whole fit: strokes and table in turn, and then every shot's stroke on the finished table.

use std::ops::ControlFlow;
use std::sync::atomic::{AtomicBool, AtomicUsize, Ordering};

use pool_sim::{Preset, Table, Vec2};
use rayon::prelude::*;

use crate::constants;
use crate::error::Error;
use crate::film::Film;
use crate::fitted::{Fit, FittedShot};
use crate::joint::Joint;
use crate::search::{search, search_hard};
use crate::stroke::Stroke;
use crate::tracks::Tracks;
use crate::trial::Trial;

/// One shot in this many has no say in the table, so that its miss is a fair test of it.
const HOLD_OUT: usize = 5;
/// The table is fitted to at most this many shots, spread through the file. More would add only time.
const MOST_TEACHERS: usize = 200;
/// How often the strokes are searched for afresh and the table is then improved.
const ROUNDS: usize = 3;
/// The most steps of the table in a round.
const STEPS: usize = 8;
/// A shot that costs this many times the median sits out a round.
const LOST: f64 = 20.0;
/// About what a shot's last search costs, in the units of [`Work`].
const LAST_SEARCH: usize = 4 * STEPS;

/// The table that was filmed, as far as it is known beforehand.
#[derive(Clone, Debug, PartialEq)]
#[must_use]
pub struct Options {
    preset: Preset,
    size: Option<Vec2>,
}

impl Options {
    /// A table with this preset's size, pockets and balls. Its constants are where the fit begins.
    pub fn new(preset: Preset) -> Self {
        Self { preset, size: None }
    }

    /// Gives the table another size between the cushions' noses, in m.
    pub fn with_size(self, length: f64, width: f64) -> Self {
        Self { size: Some(Vec2::new(length, width)), ..self }
    }

    fn table(&self) -> Result<Table, Error> {
        let mut builder = Table::builder(self.preset);
        if let Some(size) = self.size {
            builder = builder.size(size.x, size.y);
        }
        builder.build().map_err(Error::Table)
    }
}

/// Fits one table's cloth, cushions and balls to the tracks, and a stroke to each shot.
///
/// It uses rayon's threads, and gives the same bits with any number of them. `watch` is told the share of the
/// work that is done, from 0 to 1, after each small part and from any of those threads. It can stop the fit.
///
/// # Errors
/// [`Error::Tracks`] if the tracks do not lie on the table, or no ball moves or slows down, [`Error::Table`] for an
/// impossible size, and [`Error::Stopped`].
pub fn fit(
    tracks: &Tracks,
    options: &Options,
    watch: impl Fn(f64) -> ControlFlow<()> + Sync,
) -> Result<Fit, Error> {
    let start = &options.table()?;
    tracks.check_against(start)?;
    let films: Vec<Film> = tracks.shots.iter().map(|shot| Film::new(shot, start)).collect();
    let moving: Vec<usize> = (0..films.len()).filter(|&shot| !films[shot].departures.is_empty()).collect();
    if moving.is_empty() {
        return Err(Error::Tracks(
            "no ball moves; give at least two samples of a ball after it sets off".into(),
        ));
    }
    let allowed = moving.iter().enumerate().filter(|(nth, _)| nth % HOLD_OUT != HOLD_OUT - 1);
    let allowed: Vec<usize> = allowed.map(|(_, &shot)| shot).collect();
    let teachers: Vec<usize> =
        allowed.iter().copied().step_by(allowed.len().div_ceil(MOST_TEACHERS)).collect();

    let total = 2 * ROUNDS * STEPS * teachers.len() + LAST_SEARCH * films.len();
    let work = Work { watch: &watch, done: AtomicUsize::new(0), total, is_stopped: AtomicBool::new(false) };
    let mut strokes: Vec<Option<Stroke>> = vec![None; films.len()];
    let table = fit_table(start, &films, &teachers, &mut strokes, &work)?;
    if table.rolling_friction() <= constants::LEAST_ROLLING_FRICTION {
        return Err(Error::Tracks(
            "the balls slow down less than on any cloth; give t in seconds, not frames".into(),
        ));
    }

    let finish = |shot: usize| {
        let film = &films[shot];
        let found = search_hard(film, &table, strokes[shot].as_ref(), ROUNDS as u64);
        work.advance(LAST_SEARCH)?;
        let is_held_out = teachers.binary_search(&shot).is_err();
        FittedShot::new(&tracks.shots[shot], film, &table, found.map(|trial| trial.stroke), is_held_out)
    };
    let shots = (0..films.len()).into_par_iter().map(finish).collect::<Result<_, _>>()?;
    Ok(Fit::new(table, shots))
}

/// Leaves each teacher's stroke in `strokes`.
fn fit_table(
    start: &Table,
    films: &[Film],
    teachers: &[usize],
    strokes: &mut [Option<Stroke>],
    work: &Work<'_>,
) -> Result<Table, Error> {
    let beliefs = constants::beliefs(start);
    let mut table = start.clone();
    for round in 0..ROUNDS {
        let find = |&shot: &usize| {
            work.advance(STEPS)?;
            Ok(search(&films[shot], &table, strokes[shot].as_ref(), round as u64).map(|trial| (shot, trial)))
        };
        let found: Vec<Option<(usize, Trial)>> = teachers.par_iter().map(find).collect::<Result<_, _>>()?;
        let followed = without_lost(found.into_iter().flatten().collect());
        let (played, trials): (Vec<usize>, Vec<Trial>) = followed.into_iter().unzip();
        let mut joint = Joint { table, shots: played.iter().map(|&shot| &films[shot]).zip(trials).collect() };
        let mut has_settled = false;
        for _ in 0..STEPS {
            if !has_settled {
                match joint.improved(&beliefs) {
                    Some(better) => joint = better,
                    None => has_settled = true,
                }
            }
            work.advance(teachers.len())?;
        }
        for (shot, (_, trial)) in played.into_iter().zip(joint.shots) {
            strokes[shot] = Some(trial.stroke);
        }
        table = joint.table;
    }
    let rounded: Vec<f64> = constants::of(&table).map(|(_, value)| (value * 1e5).round() / 1e5).collect();
    Ok(constants::table_with(&table, &rounded).unwrap_or(table))
}

/// A stroke with a wrong order of impacts lies in a narrow pit, and would hold the table there with it.
fn without_lost(mut found: Vec<(usize, Trial)>) -> Vec<(usize, Trial)> {
    let mut costs: Vec<f64> = found.iter().map(|(_, trial)| trial.cost).collect();
    costs.sort_by(f64::total_cmp);
    found.retain(|(_, trial)| trial.cost <= LOST * costs[costs.len() / 2]);
    found
}

/// Counts work in units of one shot's share in one step of the table. A search takes about a round of those.
struct Work<'a> {
    watch: &'a (dyn Fn(f64) -> ControlFlow<()> + Sync),
    done: AtomicUsize,
    total: usize,
    is_stopped: AtomicBool,
}

impl Work<'_> {
    fn advance(&self, units: usize) -> Result<(), Error> {
        let done = self.done.fetch_add(units, Ordering::Relaxed) + units;
        if self.is_stopped.load(Ordering::Relaxed) || (self.watch)(done as f64 / self.total as f64).is_break()
        {
            self.is_stopped.store(true, Ordering::Relaxed);
            return Err(Error::Stopped);
        }
        Ok(())
    }
}
