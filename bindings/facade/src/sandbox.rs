//! Balls on a table with no rules, to be stepped through time.

use pool_config::Play;
use pool_games::Rgb;
use pool_sim::limits::MAX_STEP;
use pool_sim::{Ball, BallBuilder, BallId, BallState, Cue, Event, Simulation, Strike, Vec2, Vec3};
use serde::{Deserialize, Serialize};
use serde_json::{Value, json};

use crate::events::state_code;
use crate::strokes::changed;
use crate::table::{usual_colour, write};
use crate::work::GoOn;
use crate::{Angles, CueChanges, EVENT_KINDS, Error, Events, Reply, STROKE_COLUMNS, Table, Text, Work};

/// How many events pass between two looks at the watcher.
const EVENTS_A_LOOK: u32 = 1000;
/// A step of up to this many seconds is too short to be worth stopping.
const SHORT_STEP: f64 = 1.0;

/// A ball to add. What is left out is the table's own.
#[derive(Clone, Copy, Debug, Default)]
pub struct NewBall<'a> {
    /// In m.
    pub position: [f64; 2],
    /// Of its centre, in m, if it is not on the cloth.
    pub height: Option<f64>,
    /// In m/s.
    pub velocity: [f64; 3],
    /// In rad/s.
    pub spin: [f64; 3],
    /// In kg.
    pub mass: Option<f64>,
    /// In m.
    pub radius: Option<f64>,
    /// Any CSS colour.
    pub colour: Option<&'a str>,
    /// One of the [`STATES`](crate::STATES). It counts only for a ball that is out of play.
    pub state: Option<&'a str>,
}

/// A simulation, with its cue and the colours in which it is drawn.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Sandbox {
    pub(crate) simulation: Simulation,
    cue: Cue,
    cloth: Option<Rgb>,
    pub(crate) colours: Vec<Rgb>,
}

impl Sandbox {
    /// An empty table.
    pub fn new(table: &Table) -> Self {
        let simulation = Simulation::new(table.table.clone());
        Self { simulation, cue: Cue::default(), cloth: table.cloth, colours: Vec::new() }
    }

    /// The balls and the cue of a scene before its shots, in metres, with no rules. A preset's name is an empty table.
    pub fn read(text: Text<'_>) -> Result<Reply<Self>, Error> {
        let Reply { value: scene, warnings } = text.read_or_name("table")?;
        let cloth = Table::of(&scene)?.cloth;
        let (simulation, colours) = match scene.play() {
            Play::Game(game) => {
                (game.simulation().clone(), game.looks().iter().map(|look| look.colour).collect())
            }
            Play::Physics(simulation) => (simulation.clone(), scene.ball_colours().to_vec()),
            _ => unreachable!("only cue scenes have a table"),
        };
        Ok(Reply { value: Self { simulation, cue: scene.cue(), cloth, colours }, warnings })
    }

    /// All of it as JSON, even in the middle of a shot.
    pub fn store(&self) -> Result<String, Error> {
        serde_json::to_string(self).map_err(Error::new)
    }

    /// Opens what was [stored](Self::store). It goes on with the same bits.
    pub fn restore(stored: &str) -> Result<Self, Error> {
        let damaged = |fault: &dyn std::fmt::Display| Error::of("the stored simulation is damaged", fault);
        let sandbox: Self = crate::json::read(stored).map_err(|fault| damaged(&fault))?;
        let is_whole = sandbox.colours.len() == sandbox.simulation.balls().len();
        if is_whole { Ok(sandbox) } else { Err(damaged(&"a ball has no colour")) }
    }

    /// The balls as they are now, as a scene.
    pub fn to_scene(&self) -> Result<String, Error> {
        let written = write(&self.table().scene_of(self.simulation.clone(), self.colours.clone()))?;
        let mut scene: Value = serde_json::from_str(&written).map_err(Error::new)?;
        scene["cue"] = json!(self.cue);
        Ok(scene.to_string())
    }

    /// The cue of its scene, or else the usual one.
    pub fn cue(&self) -> Cue {
        self.cue
    }

    /// The engine's own simulation, to read.
    pub fn simulation(&self) -> &Simulation {
        &self.simulation
    }

    /// Its table.
    pub fn table(&self) -> Table {
        Table { table: self.simulation.table().clone(), cloth: self.cloth }
    }

    /// Each ball's position, velocity and spin: [`PATH_COLUMNS`](crate::PATH_COLUMNS) numbers.
    pub fn motions(&self) -> Vec<f64> {
        self.simulation.balls().flat_map(|(_, ball)| motion(&ball)).collect()
    }

    /// Each ball's index into [`STATES`](crate::STATES), mass, radius and colour.
    pub fn particulars(&self) -> Vec<(u8, f64, f64, Rgb)> {
        let balls = self.simulation.balls().zip(&self.colours);
        balls
            .map(|((_, ball), &colour)| (state_code(ball.state()), ball.mass(), ball.radius(), colour))
            .collect()
    }

    /// Adds a ball, and gives its index.
    pub fn add_ball(&mut self, ball: &NewBall<'_>) -> Result<usize, Error> {
        let colour =
            ball.colour.map(parse_colour).transpose()?.unwrap_or_else(|| usual_colour(self.colours.len()));
        let builder = self.simulation.table().ball(ball.position).velocity(ball.velocity).spin(ball.spin);
        let builder = ball.mass.into_iter().fold(builder, BallBuilder::mass);
        let builder = ball.radius.into_iter().fold(builder, BallBuilder::radius);
        let builder = ball.height.into_iter().fold(builder, BallBuilder::height);
        let built = builder.build().map_err(Error::new)?;
        let added = match ball.state {
            Some("pocketed" | "removed") => self.simulation.add_ball_out_of_play(built, BallState::Pocketed),
            Some("off_table") => self.simulation.add_ball_out_of_play(built, BallState::OffTable),
            _ => self.simulation.add_ball(built),
        };
        let added = added.map_err(|fault| Error::of("position", fault))?;
        self.colours.push(colour);
        Ok(added.index())
    }

    /// Puts a ball at rest at a place in m, whether or not it was in play.
    pub fn place_ball(&mut self, ball: usize, position: [f64; 2]) -> Result<(), Error> {
        let ball = self.id(ball)?;
        self.simulation.place_ball(ball, Vec2::from(position)).map_err(|fault| Error::of("position", fault))
    }

    /// Takes a ball out of play. It keeps its index.
    pub fn remove_ball(&mut self, ball: usize) -> Result<(), Error> {
        self.simulation.remove_ball(self.id(ball)?).map_err(Error::new)
    }

    /// Sets a ball's velocity in m/s and its spin in rad/s.
    pub fn set_motion(&mut self, ball: usize, velocity: [f64; 3], spin: [f64; 3]) -> Result<(), Error> {
        self.simulation.set_motion(self.id(ball)?, Vec3::from(velocity), Vec3::from(spin)).map_err(Error::new)
    }

    /// Strikes a ball that is at rest.
    pub fn strike(
        &mut self,
        ball: usize,
        stroke: [f64; STROKE_COLUMNS],
        angles: Angles,
        cue: CueChanges,
    ) -> Result<(), Error> {
        self.simulation.strike(self.id(ball)?, self.strike_of(stroke, angles, cue)?).map_err(Error::new)
    }

    pub(crate) fn strike_of(
        &self,
        stroke: [f64; STROKE_COLUMNS],
        angles: Angles,
        cue: CueChanges,
    ) -> Result<Strike, Error> {
        angles.strike(stroke, changed(self.cue, cue)?)
    }

    /// The stroke, raised as far as it must be for the cue to clear the other balls and the rails.
    pub fn raised(
        &self,
        ball: usize,
        stroke: [f64; STROKE_COLUMNS],
        angles: Angles,
    ) -> Result<[f64; STROKE_COLUMNS], Error> {
        let strike = angles.strike(stroke, self.cue)?;
        let raised = self.simulation.clearance(self.id(ball)?, strike).map_err(Error::new)?.raise(strike);
        let [aim, speed, side, top, _] = stroke;
        Ok(if raised == strike { stroke } else { [aim, speed, side, top, angles.row(raised)[4]] })
    }

    /// Advances by so many seconds.
    pub fn step(&mut self, seconds: f64, work: &mut Work<'_>) -> Result<(), Error> {
        if seconds > SHORT_STEP && seconds <= MAX_STEP {
            let end = self.simulation.time() + seconds;
            return run_until(&mut self.simulation, Some(end), |_| false, &mut || work.goes_on(0.0));
        }
        self.simulation.step(seconds).map_err(|fault| Error::of("seconds", fault))
    }

    /// Advances until all is at rest, or until an event of one of the `kinds`.
    pub fn run(&mut self, kinds: &[&str], work: &mut Work<'_>) -> Result<(), Error> {
        if let Some(unknown) = kinds.iter().find(|kind| !EVENT_KINDS.contains(kind)) {
            let known = EVENT_KINDS.join(", ");
            return Err(Error::of(
                "until",
                format_args!("no event is called {unknown:?}; use one of {known}"),
            ));
        }
        let is_awaited = |event: &Event| kinds.contains(&event.kind().name());
        run_until(&mut self.simulation, None, is_awaited, &mut || work.goes_on(0.0))
    }

    /// Takes the events since they were last taken.
    pub fn take_events(&mut self) -> Events {
        Events::of(self.simulation.events())
    }

    pub(crate) fn id(&self, ball: usize) -> Result<BallId, Error> {
        let count = self.colours.len();
        let fault = || Error::of("ball", format_args!("there is no ball {ball}; use an index under {count}"));
        (ball < count).then(|| BallId::new(ball)).ok_or_else(fault)
    }
}

fn parse_colour(name: &str) -> Result<Rgb, Error> {
    let fault = |_| Error::of("colour", format_args!("{name:?} is no colour; use a CSS name, or hex"));
    let [red, green, blue, _] = csscolorparser::parse(name).map_err(fault)?.to_rgba8();
    Ok([red, green, blue])
}

pub(crate) fn motion(ball: &Ball) -> [f64; 9] {
    let (position, velocity, spin) = (ball.position(), ball.velocity(), ball.spin());
    [position.x, position.y, position.z, velocity.x, velocity.y, velocity.z, spin.x, spin.y, spin.z]
}

/// Advances to the time `end`, or else to rest, unless an awaited event comes first.
pub(crate) fn run_until(
    simulation: &mut Simulation,
    end: Option<f64>,
    is_awaited: impl Fn(&Event) -> bool,
    go_on: GoOn<'_>,
) -> Result<(), Error> {
    let (mut count, mut is_stopped) = (0_u32, false);
    let stop = |event: &Event| {
        count = (count + 1) % EVENTS_A_LOOK;
        is_stopped = count == 0 && !go_on();
        is_stopped || is_awaited(event)
    };
    match end {
        Some(end) => simulation.step_until(end, stop),
        None => simulation.run_until(stop),
    }
    .map_err(Error::new)?;
    if is_stopped { Err(Error::stopped()) } else { Ok(()) }
}
