//! Storing a game at any instant. A shot in motion is kept as its strokes and its clock, and played again up to there,
//! which is smaller than the balls' motion and leaves nothing in it to check.

use pool_sim::BallId;
use pool_sim::drawing::Quaternion;
use pool_sim::limits::MAX_STEP;
use serde::{Deserialize, Serialize};

use super::Game;
use crate::{Action, Catalogue, History, SetupError, Shot};

/// A game at one instant, even in mid-shot, as data that serde can store: for rollback, and for late joiners.
/// [`Catalogue::resume`] opens it, and it goes on with the same bits. Within one program, a clone does as much.
///
/// It holds the game's [`History`], whose advice on formats applies. [Forget the past](Game::forget_past) between
/// shots to keep it small.
///
/// ```
/// use pool_games::{Catalogue, Game, Setup};
/// use pool_sim::Strike;
///
/// let mut game = Game::new(Setup::new("nine-ball"))?;
/// game.begin(0, Strike::new(0.0, 8.0))?;
/// game.step(0.4);
/// let json = serde_json::to_string(&game.snapshot())?;
///
/// let mut joined = Catalogue::standard().resume(serde_json::from_str(&json)?)?;
/// assert!(joined.is_moving());
/// assert_eq!(joined.finish(), game.finish());
/// assert_eq!(joined.state(), game.state());
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct GameSnapshot {
    /// Up to when the balls were last at rest.
    history: History,
    shot: Option<ShotSoFar>,
    orientations: Option<Vec<Quaternion>>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
struct ShotSoFar {
    /// Who struck, and how. There are several in a game that allows strikes while balls move.
    strokes: Vec<(usize, Shot)>,
    /// In a replay, the strikes that are still to come.
    queued: Vec<Shot>,
    /// The simulation's clock, in s.
    time: f64,
    /// How many events have followed the last stroke. Some may be due at its very instant.
    events: usize,
}

impl Game {
    /// The game at this instant. Events that have not been [taken](Self::events) are no part of it.
    ///
    /// If the first of several overlapping strikes has been forgotten, their shot is stored as it will end.
    pub fn snapshot(&self) -> GameSnapshot {
        let mut history = self.history();
        let settled = self.settled(self.entries.len());
        let shot = self.run.as_ref().filter(|_| self.remembers(settled)).map(|run| {
            let overlapped = self.entries[settled..].iter().map(|entry| (entry.player, &entry.action));
            let strokes = overlapped.chain([(run.player, &run.action)]).filter_map(|(player, action)| {
                if let Action::Strike(shot) = action { Some((player, *shot)) } else { None }
            });
            let (queued, time) = (run.queued.clone(), self.simulation.time());
            ShotSoFar { strokes: strokes.collect(), queued, time, events: run.events.len() }
        });
        if shot.is_some() {
            history.entries.truncate(settled);
            history.time = self.time;
        }
        let orientations = (0..self.looks().len()).map(|ball| self.quaternion(BallId::new(ball))).collect();
        GameSnapshot { history, shot, orientations }
    }

    fn play_again(&mut self, shot: ShotSoFar) -> Result<(), &'static str> {
        for (player, stroke) in shot.strokes {
            self.begin(player, stroke).map_err(|_| "its shot is not one that could be played")?;
        }
        let events = self.run.as_ref().ok_or("its shot has no stroke")?.events.len();
        if !(shot.time.is_finite() && shot.time >= self.simulation.time()) {
            return Err("its shot's time is out of range");
        }
        let mut is_behind = shot.time > self.simulation.time() || events < shot.events;
        while is_behind && self.is_moving() {
            let furthest = self.simulation.time() + MAX_STEP / 2.0;
            is_behind = shot.time > furthest;
            self.run_to(if is_behind { furthest } else { shot.time });
        }
        if let Some(run) = &mut self.run {
            run.queued = shot.queued;
        }
        Ok(())
    }

    fn turn_to(&mut self, orientations: Vec<Quaternion>) -> Result<(), &'static str> {
        let is_unit =
            |&Quaternion { x, y, z, w }: &Quaternion| (x * x + y * y + z * z + w * w - 1.0).abs() < 1e-6;
        if orientations.len() != self.looks().len() || !orientations.iter().all(is_unit) {
            return Err("a ball's orientation is damaged");
        }
        self.track_orientation(true);
        self.turned = Some(orientations);
        Ok(())
    }
}

impl Catalogue {
    /// Checks `snapshot`, and opens its game at the instant when it was taken.
    pub fn resume(&self, snapshot: GameSnapshot) -> Result<Game, SetupError> {
        let damaged = |problem| SetupError::Damaged { entry: None, problem };
        let mut game = self.restore(snapshot.history)?;
        if let Some(shot) = snapshot.shot {
            game.play_again(shot).map_err(damaged)?;
        }
        if let Some(orientations) = snapshot.orientations {
            game.turn_to(orientations).map_err(damaged)?;
        }
        game.undrained.clear();
        Ok(game)
    }
}
