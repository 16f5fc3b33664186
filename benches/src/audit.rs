//! Runs a shot to rest, and checks from outside what must hold all the way.

use pool_sim::limits::MAX_STEP;
use pool_sim::{Ball, BallState, EventKind, Shape, Simulation, Table, Vec2, Vec3};

/// The deepest overlap allowed, in m.
const OVERLAP: f64 = 1e-6;
/// The rise in energy allowed for rounding: this share, and as many J. Heavy balls are allowed as many m/s,
/// the slip that the engine takes for rolling.
const ENERGY_ROUNDING: f64 = 1e-9;
/// How far a ball's progress may differ from its velocity: this many m/s, and this share of its speed.
const LAG: f64 = 0.01;
const LAG_SHARE: f64 = 0.05;
/// A shot that takes more steps than this is taken to hang.
const MOST_STEPS: u64 = 1_000_000;

/// What a shot took.
#[derive(Clone, Copy, Debug, Default)]
pub struct Cost {
    /// The events that it reported.
    pub events: usize,
    /// The moments at which some ball changed course.
    pub steps: u64,
}

/// Runs to rest, looking at the balls after each change of course and halfway to the next.
///
/// # Errors
/// The first fault seen: a hang, a NaN, a gain of energy, an overlap, an escape, a ball that does not move at
/// its velocity, or events out of order.
pub fn run(sim: &mut Simulation) -> Result<Cost, String> {
    run_within(sim, MOST_STEPS)
}

/// Like [`run`], for a cloth on which a shot may rightly take up to `most_steps`.
///
/// # Errors
/// As [`run`].
pub fn run_within(sim: &mut Simulation, most_steps: u64) -> Result<Cost, String> {
    let (mut energy, mut steps) = (f64::INFINITY, 0);
    let count = sim.balls().len();
    let (mut before, mut halfway) = (Vec::with_capacity(count), Vec::with_capacity(count));
    let mut spheres = Spheres::default();
    let mut seen = 0;
    let mut look = |sim: &Simulation, balls: &mut Vec<Ball>| {
        let news = &sim.pending_events()[std::mem::replace(&mut seen, sim.pending_events().len())..];
        if news.iter().any(|event| matches!(event.kind(), EventKind::DoubleHit { .. })) {
            // The stroke was not over.
            energy = f64::INFINITY;
        }
        balls.clear();
        balls.extend(sim.balls().map(|(_, ball)| ball).filter(Ball::is_on_table));
        spheres.fill(balls);
        check_instant(sim.table(), balls, &spheres, &mut energy)
            .map_err(|fault| format!("{fault} at {} s", sim.time()))
    };
    look(sim, &mut before)?;
    while !sim.is_at_rest() {
        steps += 1;
        let (now, next) = (sim.time(), sim.next_event_time().ok_or("balls move, but nothing is due")?);
        if steps > most_steps {
            return Err(format!("still moving after {most_steps} steps, at {now} s"));
        }
        // The caller's clock is coarser than the physics', so go just past the moment.
        let next = if next - now < MAX_STEP { next.next_up() } else { now + 0.5 * MAX_STEP };
        sim.step_to(0.5 * (now + next)).map_err(|error| error.to_string())?;
        look(sim, &mut halfway)?;
        if next - now > 1e-9 * (1.0 + now) {
            check_progress(&before, &halfway, sim.time() - now)
                .map_err(|fault| format!("{fault} at {now} s"))?;
        }
        sim.step_to(next).map_err(|error| error.to_string())?;
        look(sim, &mut before)?;
    }
    for (id, ball) in sim.balls().filter(|(_, ball)| ball.is_on_table()) {
        let fits = sim.check_place(ball.position().xy(), ball.radius(), Some(id));
        fits.map_err(|error| format!("ball {id} rests where it could not be placed: {error}"))?;
    }
    if !sim.pending_events().is_sorted_by(|a, b| a.time() <= b.time()) {
        return Err("events out of order".into());
    }
    Ok(Cost { events: sim.pending_events().len(), steps })
}

/// The balls' centres and radii in columns, so that one ball is held against several at once.
#[derive(Default)]
struct Spheres {
    x: Vec<f64>,
    y: Vec<f64>,
    z: Vec<f64>,
    radius: Vec<f64>,
}

impl Spheres {
    fn fill(&mut self, balls: &[Ball]) {
        let refill = |column: &mut Vec<f64>, value: fn(&Ball) -> f64| {
            column.clear();
            column.extend(balls.iter().map(value));
        };
        refill(&mut self.x, |ball| ball.position().x);
        refill(&mut self.y, |ball| ball.position().y);
        refill(&mut self.z, |ball| ball.position().z);
        refill(&mut self.radius, Ball::radius);
    }

    /// How many a ball overlaps, itself included.
    fn overlapped_by(&self, centre: Vec3, radius: f64) -> usize {
        let others = self.x.iter().zip(&self.y).zip(&self.z).zip(&self.radius);
        let overlaps = others.map(|(((&x, &y), &z), &other_radius)| {
            let reach = radius + other_radius - OVERLAP;
            usize::from((centre - Vec3::new(x, y, z)).length_squared() < reach * reach)
        });
        overlaps.sum()
    }
}

fn check_energy(table: &Table, balls: &[Ball], energy: &mut f64) -> Result<(), String> {
    let now: f64 = balls.iter().map(|ball| ball.energy(table.gravity())).sum();
    let rounding = || {
        let momenta: f64 = balls.iter().map(|ball| ball.mass() * ball.velocity().length()).sum();
        ENERGY_ROUNDING * (*energy + if momenta > 1.0 { momenta } else { 1.0 })
    };
    if !now.is_finite() || now > *energy && now > *energy + rounding() {
        return Err(format!("energy went from {energy} to {now} J"));
    }
    *energy = now;
    Ok(())
}

fn check_instant(table: &Table, balls: &[Ball], spheres: &Spheres, energy: &mut f64) -> Result<(), String> {
    check_energy(table, balls, energy)?;
    for ball in balls.iter().filter(|ball| ball.state() != BallState::Resting) {
        let (centre, radius) = (ball.position(), ball.radius());
        if !centre.is_finite() || centre.z < radius {
            return Err(format!("a ball is at {centre:?}"));
        }
        if spheres.overlapped_by(centre, radius) > 1 {
            return Err(format!("the ball at {centre:?} overlaps another"));
        }
        if centre.z == radius && !is_in_the_open(table, centre.xy(), radius) {
            let mut shapes = table.cushions().iter().flat_map(|cushion| cushion.shapes());
            if let Some(shape) = shapes.find(|shape| distance(shape, centre.xy()) < radius - OVERLAP) {
                return Err(format!("the ball at {centre:?} cuts into {shape:?}"));
            }
        }
    }
    Ok(())
}

/// Between changes of course a ball's acceleration is constant, so it moves at the mean of its two velocities.
fn check_progress(before: &[Ball], after: &[Ball], time: f64) -> Result<(), String> {
    for (before, after) in before.iter().zip(after) {
        let velocity = (before.velocity() + after.velocity()) * 0.5;
        let moved = after.position() - before.position();
        let miss = moved - velocity * time;
        let is_exact = miss.length_squared() <= OVERLAP * OVERLAP;
        if !is_exact && miss.length() > (LAG + LAG_SHARE * velocity.length()) * time + OVERLAP {
            return Err(format!("a ball with the velocity {velocity:?} moved {moved:?} in {time} s"));
        }
    }
    Ok(())
}

/// Saves measuring to every cushion of a standard table.
fn is_in_the_open(table: &Table, at: Vec2, radius: f64) -> bool {
    let (size, edge) = (table.size(), radius - OVERLAP);
    let is_standard = size == Vec2::new(2.54, 1.27) && table.cushions().len() == 6;
    is_standard && (edge..size.x - edge).contains(&at.x) && (edge..size.y - edge).contains(&at.y)
}

fn distance(shape: &Shape, point: Vec2) -> f64 {
    match *shape {
        Shape::Line { from, to, radius } => {
            let share =
                if from == to { 0.0 } else { (point - from).dot(to - from) / (to - from).length_squared() };
            point.distance(from + (to - from) * share.clamp(0.0, 1.0)) - radius
        }
        Shape::Arc { centre, radius, start, sweep } => {
            let (middle, half) = (start + 0.5 * sweep, 0.5 * sweep.abs());
            let turn = (point - centre).rotated(-middle).angle().clamp(-half, half);
            point.distance(centre + Vec2::from_angle(middle + turn) * radius)
        }
        _ => f64::INFINITY,
    }
}
