//! Moving a run's clock: to rest, or to the time limit, with a stop at each sample.

use pool_games::Game;
use pool_games::breakout::Status;
use pool_games::contest::Contest;
use pool_sim::{Event, Simulation};

use super::{RunOptions, RunOutcome};
use crate::limits::{MAX_EVENTS, MAX_EVENTS_PER_BALL};
use crate::{Error, ErrorKind, Play, RunOption, Scene};

/// Who is shown each sample: its time, the state of play, and the events since the last.
pub(super) type Watcher<'a> = Option<&'a mut dyn FnMut(f64, &Play, &[Event]) -> Result<(), Error>>;

/// Who is asked now and then whether the run is to go on.
pub(super) type Keeper<'a> = Option<&'a mut dyn FnMut() -> bool>;

/// The most events in a scene with no game before the keeper is asked again.
const EVENTS_A_LOOK: usize = 20_000;

/// A scene in the course of being played.
pub(super) struct Run<'a, 'w> {
    pub(super) scene: &'a Scene,
    /// So far. Its `time` is the run's clock.
    pub(super) outcome: RunOutcome,
    /// Takes a game's turns. It is large, and a scene with no game should not carry its room about.
    pub(super) contest: Option<Box<Contest>>,
    watcher: Watcher<'w>,
    pub(super) keeper: Keeper<'w>,
    pub(super) samples_taken: u64,
    pub(super) last_watched: Option<f64>,
    events_shown: usize,
}

impl<'a, 'w> Run<'a, 'w> {
    pub(super) fn new(scene: &'a Scene, options: &RunOptions, watcher: Watcher<'w>) -> Result<Self, Error> {
        options.check()?;
        if let (Some(endless), None) = (&scene.endless, options.until) {
            return Err(endless.clone());
        }
        let outcome = RunOutcome::start(scene, *options);
        Ok(Self {
            scene,
            outcome,
            contest: None,
            watcher,
            keeper: None,
            samples_taken: 0,
            last_watched: None,
            events_shown: 0,
        })
    }

    fn is_moving(&self) -> bool {
        match &self.outcome.play {
            Play::Physics(simulation) => !simulation.is_at_rest(),
            Play::Game(game) => game.is_moving(),
            Play::Breakout(game) => game.status() == Status::Playing,
        }
    }

    /// When the next sample is due. With no rate, there is one at the start.
    pub(super) fn next_sample(&self) -> Option<f64> {
        self.watcher.as_ref()?;
        let at_start = (self.samples_taken == 0).then_some(0.0);
        self.outcome.options.rate.map(|rate| self.samples_taken as f64 / rate).or(at_start)
    }

    /// Lets the balls come to rest. False if the time limit came first.
    pub(super) fn settle(&mut self) -> Result<bool, Error> {
        self.pass_time(None)
    }

    /// Lets the table stand still for some seconds. False if the time limit came first.
    pub(super) fn wait(&mut self, seconds: f64) -> Result<bool, Error> {
        Ok(seconds == 0.0 || self.pass_time(Some(self.outcome.time + seconds))?)
    }

    /// Goes on to the time `end`, or with none, to rest.
    fn pass_time(&mut self, end: Option<f64>) -> Result<bool, Error> {
        let is_done = |run: &Self| end.map_or_else(|| !run.is_moving(), |end| run.outcome.time >= end);
        let RunOptions { until, track_orientation, .. } = self.outcome.options;
        let most_events = MAX_EVENTS + MAX_EVENTS_PER_BALL * self.outcome.play.simulation().balls().len();
        // What turns a time on a game's clock into one on the run's.
        let offset = self.outcome.time - self.outcome.play.game().map_or(0.0, Game::time);
        match &mut self.outcome.play {
            Play::Physics(simulation) if track_orientation => simulation.track_orientation(true),
            Play::Game(game) if track_orientation => game.track_orientation(true),
            _ => {}
        }
        while !is_done(self) {
            self.ask_keeper()?;
            if self.next_sample().is_some_and(|due| due <= self.outcome.time) {
                self.samples_taken += 1;
                self.watch()?;
            }
            let stop = [until, end, self.next_sample()].into_iter().flatten().min_by(f64::total_cmp);
            let RunOutcome { play, time, events, .. } = &mut self.outcome;
            *time = match play {
                Play::Physics(simulation) => {
                    let most_events = most_events.min(events.len() + EVENTS_A_LOOK);
                    advance_physics(simulation, stop, events, most_events).map_err(engine)?
                }
                Play::Game(game) => advance_game(game, stop, events, offset),
                Play::Breakout(_) => break,
            };
            if events.len() > most_events {
                let message = format!("the result would list over the limit of {most_events} events");
                let error = Error::new(ErrorKind::Limit, message, "add friction, or stop earlier");
                return Err(error.cured_by(&[RunOption::Until]));
            }
            if until.is_some_and(|until| *time >= until) {
                return Ok(is_done(self));
            }
        }
        Ok(true)
    }

    pub(super) fn ask_keeper(&mut self) -> Result<(), Error> {
        let goes_on = self.keeper.as_mut().is_none_or(|goes_on| goes_on());
        if goes_on {
            Ok(())
        } else {
            Err(Error::new(ErrorKind::Stopped, "the run was stopped", "run it again"))
        }
    }

    pub(super) fn watch(&mut self) -> Result<(), Error> {
        let RunOutcome { play, time, events, .. } = &self.outcome;
        let unseen = &events[self.events_shown..];
        self.events_shown = events.len();
        self.last_watched = Some(*time);
        self.watcher.as_mut().map_or(Ok(()), |watcher| watcher(*time, play, unseen))
    }

    pub(super) fn finish(mut self) -> Result<RunOutcome, Error> {
        if let Play::Physics(simulation) = &mut self.outcome.play {
            self.outcome.events.extend(simulation.events());
        }
        if self.last_watched != Some(self.outcome.time) {
            self.watch()?;
        }
        self.outcome.is_at_rest = !self.is_moving();
        Ok(self.outcome)
    }
}

pub(super) fn engine(fault: pool_sim::Error) -> Error {
    Error::new(ErrorKind::Value, fault, "change the scene")
}

/// Runs to rest or to `stop`, whichever is first, or until there are too many events. It gives the time.
fn advance_physics(
    simulation: &mut Simulation,
    stop: Option<f64>,
    events: &mut Vec<Event>,
    most_events: usize,
) -> Result<f64, pool_sim::Error> {
    let mut count = events.len();
    let mut is_too_many = |_: &Event| {
        count += 1;
        count > most_events
    };
    match stop {
        None => drop(simulation.run_until(is_too_many)?),
        // Stepping straight to `stop` would take the clock past the moment of rest, and delay the next shot.
        Some(stop) => {
            let was_still = simulation.is_at_rest();
            let mut is_cut_short = false;
            while !is_cut_short && let Some(event) = simulation.step_until(stop, |_| true)? {
                is_cut_short = simulation.is_at_rest() || is_too_many(&event);
            }
            // The simulation's clock may round to just short of `stop`, which would then never come.
            if was_still || !is_cut_short {
                events.extend(simulation.events());
                return Ok(stop);
            }
        }
    }
    events.extend(simulation.events());
    Ok(simulation.time())
}

/// Runs to rest or to `stop`, whichever is first, and gives the time.
fn advance_game(game: &mut Game, stop: Option<f64>, events: &mut Vec<Event>, offset: f64) -> f64 {
    let ruling = match stop {
        Some(stop) => game.step_shot(stop - offset - game.time()),
        None => game.finish(),
    };
    events.extend(game.events().map(|event| event.with_time(event.time() + offset)));
    stop.filter(|_| ruling.is_none()).unwrap_or(game.time() + offset)
}
