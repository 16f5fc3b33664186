//! All that stays put while a game is played, ready to be made into meshes.

use pool_games::{Look, Marking, Rgb};
use pool_sim::drawing::{Solid, TableShape};
use pool_sim::{Simulation, Vec2, Vec3};
use serde_json::{Value, json};

use crate::{Game, Sandbox, Table};

/// What the numbers in [`Drawing::solids`] stand for. A pocket is the empty shaft under its rim.
pub const PARTS: [&str; 5] = ["cloth", "cushion", "rail", "pocket", "obstacle"];

/// The cloth of a table that names none.
const GREEN: Rgb = [24, 122, 76];

/// A table and the looks of its balls. Lengths are in m, and the cloth is at a height of 0.
#[derive(Clone, Debug, PartialEq)]
pub struct Drawing {
    /// Each with its index into [`PARTS`]. The pockets are in order of their ids.
    pub solids: Vec<(u8, Solid)>,
    /// On top of the rails.
    pub diamonds: Vec<Vec3>,
    /// The lines on the cloth.
    pub lines: Vec<Vec<Vec2>>,
    /// The spots on the cloth.
    pub spots: Vec<Vec2>,
    /// The least and the greatest corner of the box that holds the table with its rails.
    pub bounds: [Vec2; 2],
    /// The cloth's colour.
    pub cloth: Rgb,
    /// Each ball's radius and look.
    pub looks: Vec<(f64, Look)>,
}

impl Drawing {
    fn of(table: &Table, markings: &[Marking]) -> Self {
        let shape = TableShape::of(&table.table);
        let parts = [shape.cloth(), shape.cushions(), shape.rails(), shape.pockets(), shape.obstacles()];
        let solids =
            (0..).zip(parts).flat_map(|(part, solids)| solids.into_iter().map(move |solid| (part, solid)));
        let spot = |marking: &Marking| if let Marking::Spot(at) = *marking { Some(at) } else { None };
        Self {
            solids: solids.collect(),
            diamonds: shape.diamonds(),
            lines: markings.iter().flat_map(|marking| marking.lines(&table.table)).collect(),
            spots: markings.iter().filter_map(spot).filter(|&at| table.table.contains(at)).collect(),
            bounds: shape.bounds(),
            cloth: table.cloth.unwrap_or(GREEN),
            looks: Vec::new(),
        }
    }

    fn with_balls(self, simulation: &Simulation, looks: impl Iterator<Item = Look>) -> Self {
        Self { looks: simulation.balls().map(|(_, ball)| ball.radius()).zip(looks).collect(), ..self }
    }

    /// A JSON object with the same fields.
    pub fn to_json(&self) -> String {
        let solid = |(part, solid): &(u8, Solid)| {
            let Solid { outline, holes, bottom, top, .. } = solid;
            let part = PARTS[usize::from(*part)];
            json!({"part": part, "outline": outline, "holes": holes, "bottom": bottom, "top": top})
        };
        let ball = |(radius, look): &(f64, Look)| {
            let Look { name, colour, number, striped, spotted, .. } = look;
            json!({
                "name": name,
                "radius": radius,
                "colour": colour,
                "number": number,
                "striped": striped,
                "spotted": spotted,
            })
        };
        let drawing = json!({
            "solids": Value::from_iter(self.solids.iter().map(solid)),
            "diamonds": self.diamonds,
            "lines": self.lines,
            "spots": self.spots,
            "bounds": self.bounds,
            "cloth": self.cloth,
            "looks": Value::from_iter(self.looks.iter().map(ball)),
        });
        drawing.to_string()
    }
}

impl Table {
    /// Its parts, with no markings on the cloth and no balls.
    pub fn drawing(&self) -> Drawing {
        Drawing::of(self, &[])
    }
}

impl Sandbox {
    /// Its table and its balls.
    pub fn drawing(&self) -> Drawing {
        let looks = self.colours.iter().map(|&colour| Look::plain("ball", colour));
        self.table().drawing().with_balls(&self.simulation, looks)
    }
}

impl Game {
    /// Its table, with the markings, and its balls.
    pub fn drawing(&self) -> Drawing {
        let game = self.game();
        Drawing::of(&self.table(), game.markings())
            .with_balls(game.simulation(), game.looks().iter().cloned())
    }
}
