//! Where a stroke leads, as points.

use pool_games::Shot;
use pool_sim::BallId;
use pool_sim::drawing::{Forecast, Guide, Trail};
use serde_json::{Value, json};

use crate::{Angles, CueChanges, Error, Game, STROKE_COLUMNS, Sandbox};

/// An unbroken stretch of one ball's path.
#[derive(Clone, Debug, PartialEq)]
pub struct Line {
    /// The ball's index.
    pub ball: usize,
    /// The x, y and z of its centre at each point, in m.
    pub points: Vec<f64>,
}

/// An aim line, or a whole shot's paths.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Paths {
    /// In an aim line, the cue ball's way to the ghost comes first.
    pub lines: Vec<Line>,
    /// In an aim line, where the cue ball first touches something, or else stops.
    pub ghost: Option<[f64; 3]>,
    /// In an aim line, the ball that it touches there.
    pub hit: Option<usize>,
    /// In an aim line, whether it drops or leaves the table, having touched nothing.
    pub is_lost: bool,
}

impl Paths {
    fn of_guide(guide: &Guide, cue_ball: BallId) -> Self {
        let own = [(cue_ball, &guide.approach), (cue_ball, &guide.cue_ball_after)];
        Self {
            lines: lines(own.into_iter().chain(guide.hit.map(|hit| (hit, &guide.object_ball_after)))),
            ghost: Some(guide.ghost.into()),
            hit: guide.hit.map(BallId::index),
            is_lost: guide.is_lost,
        }
    }

    fn of_forecast(forecast: &Forecast) -> Self {
        Self { lines: lines(forecast.trails().iter()), ..Self::default() }
    }

    /// A JSON object with the same fields, but that the lines are its `paths`.
    pub fn to_json(&self) -> String {
        let lines = self.lines.iter().map(|line| json!({"ball": line.ball, "points": line.points}));
        let lines = Value::from_iter(lines);
        json!({"paths": lines, "ghost": self.ghost, "hit": self.hit, "is_lost": self.is_lost}).to_string()
    }
}

fn lines<'a>(trails: impl Iterator<Item = (BallId, &'a Trail)>) -> Vec<Line> {
    let mut lines = Vec::new();
    for (ball, trail) in trails {
        for points in trail.lines() {
            lines.push(Line {
                ball: ball.index(),
                points: points.into_iter().flat_map(<[f64; 3]>::from).collect(),
            });
        }
    }
    lines
}

impl Sandbox {
    /// The aim line of a stroke: to the first contact, and a short way on.
    pub fn guide(
        &self,
        ball: usize,
        stroke: [f64; STROKE_COLUMNS],
        angles: Angles,
        cue: CueChanges,
    ) -> Result<Paths, Error> {
        let ball = self.id(ball)?;
        let guide =
            Guide::of(&self.simulation, ball, self.strike_of(stroke, angles, cue)?).map_err(Error::new)?;
        Ok(Paths::of_guide(&guide, ball))
    }

    /// Every ball's whole path after a stroke.
    pub fn forecast(
        &self,
        ball: usize,
        stroke: [f64; STROKE_COLUMNS],
        angles: Angles,
        cue: CueChanges,
    ) -> Result<Paths, Error> {
        let forecast = Forecast::of(&self.simulation, self.id(ball)?, self.strike_of(stroke, angles, cue)?);
        Ok(Paths::of_forecast(&forecast.map_err(Error::new)?))
    }
}

impl Game {
    /// The aim line of an entry of `shots`: to the first contact, and a short way on.
    pub fn guide(&self, shot: &str) -> Result<Paths, Error> {
        self.guide_of(self.shot_in(shot)?)
    }

    /// Every ball's whole path after an entry of `shots`.
    pub fn forecast(&self, shot: &str) -> Result<Paths, Error> {
        self.forecast_of(self.shot_in(shot)?)
    }

    /// As [`guide`](Self::guide), with no JSON.
    pub fn guide_of(&self, shot: Shot) -> Result<Paths, Error> {
        Ok(Paths::of_guide(&self.game().guide(shot).map_err(Error::new)?, self.game().cue_ball()))
    }

    /// As [`forecast`](Self::forecast), with no JSON.
    pub fn forecast_of(&self, shot: Shot) -> Result<Paths, Error> {
        Ok(Paths::of_forecast(&self.game().forecast(shot).map_err(Error::new)?))
    }
}
