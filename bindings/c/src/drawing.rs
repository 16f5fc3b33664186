//! The table's parts, and the looks of the balls.

use std::ffi::c_char;
use std::mem::MaybeUninit;

use pool_facade::Drawing;
use pool_games::{Look, Rgb};
use pool_sim::Vec2;
use pool_sim::drawing::Solid;

use crate::calls::answer;
use crate::handles::with;
use crate::loans::Loan;
use crate::{PoolGame, PoolSim, PoolStatus, PoolVec2, PoolVec3};

/// Points in order. In a solid the last joins the first, which is not repeated.
#[repr(C)]
#[derive(Clone, Copy, Debug)]
pub struct PoolLine {
    /// Seen from above.
    pub points: *const PoolVec2,
    /// How many.
    pub point_count: usize,
}

/// A part of a table with upright sides: extrude its outline, less its holes, from `bottom` to `top`.
#[repr(C)]
#[derive(Clone, Copy, Debug)]
pub struct PoolSolid {
    /// Anticlockwise.
    pub outline: PoolLine,
    /// Each clockwise.
    pub holes: *const PoolLine,
    /// How many.
    pub hole_count: usize,
    /// The height of its underside.
    pub bottom: f64,
    /// The height of its top.
    pub top: f64,
    /// A PoolPart.
    pub part: i32,
}

/// How a ball is drawn.
#[repr(C)]
#[derive(Clone, Copy, Debug)]
pub struct PoolLook {
    /// Its name within a sentence: "the 8", "the pink".
    pub name: *const c_char,
    /// In m.
    pub radius: f64,
    /// Its colour or its stripe's, as 0xRRGGBB in sRGB.
    pub colour: u32,
    /// The number painted on it, or -1.
    pub number: i32,
    /// Whether it is white with a coloured band.
    pub striped: i32,
    /// Whether it has dots that show its spin.
    pub spotted: i32,
}

/// All that stays put. Make meshes of it once.
#[repr(C)]
#[derive(Clone, Copy, Debug)]
pub struct PoolDrawing {
    /// They fit with no gap or overlap. The pockets are in order of their indices.
    pub solids: *const PoolSolid,
    /// How many.
    pub solid_count: usize,
    /// On top of the rails.
    pub diamonds: *const PoolVec3,
    /// How many.
    pub diamond_count: usize,
    /// The lines on the cloth.
    pub lines: *const PoolLine,
    /// How many.
    pub line_count: usize,
    /// The spots on the cloth.
    pub spots: *const PoolVec2,
    /// How many.
    pub spot_count: usize,
    /// Each ball's.
    pub looks: *const PoolLook,
    /// How many.
    pub look_count: usize,
    /// The least and the greatest corner of the box that holds the table with its rails.
    pub bounds: [PoolVec2; 2],
    /// The cloth's colour, as 0xRRGGBB in sRGB.
    pub cloth: u32,
}

/// Gives the table's parts, and the looks of the balls.
#[unsafe(no_mangle)]
pub extern "C" fn pool_sim_drawing(
    sim: *const PoolSim,
    drawing: Option<&mut MaybeUninit<PoolDrawing>>,
) -> PoolStatus {
    answer(drawing, || with(sim, |sim, loans| Ok(lend(&sim.sandbox.drawing(), loans.renew("drawing")))))
}

/// Gives the table's parts and markings, and the looks of the balls.
#[unsafe(no_mangle)]
pub extern "C" fn pool_game_drawing(
    game: *const PoolGame,
    drawing: Option<&mut MaybeUninit<PoolDrawing>>,
) -> PoolStatus {
    answer(drawing, || with(game, |held, loans| Ok(lend(&held.game.drawing(), loans.renew("drawing")))))
}

fn lend(drawing: &Drawing, loan: &mut Loan) -> PoolDrawing {
    let solids: Vec<_> = drawing.solids.iter().map(|(part, one)| solid(*part, one, loan)).collect();
    let (solids, solid_count) = loan.array(solids);
    let looks: Vec<_> = drawing.looks.iter().map(|(radius, one)| look(*radius, one, loan)).collect();
    let (looks, look_count) = loan.array(looks);
    let (diamonds, diamond_count) = loan.array(drawing.diamonds.iter().map(|&at| at.into()));
    let (lines, line_count) = lines(&drawing.lines, loan);
    let (spots, spot_count) = loan.array(drawing.spots.iter().map(|&at| at.into()));
    PoolDrawing {
        solids,
        solid_count,
        diamonds,
        diamond_count,
        lines,
        line_count,
        spots,
        spot_count,
        looks,
        look_count,
        bounds: drawing.bounds.map(Into::into),
        cloth: colour(drawing.cloth),
    }
}

fn solid(part: u8, solid: &Solid, loan: &mut Loan) -> PoolSolid {
    let (holes, hole_count) = lines(&solid.holes, loan);
    let outline = line(&solid.outline, loan);
    PoolSolid { outline, holes, hole_count, bottom: solid.bottom, top: solid.top, part: part.into() }
}

fn line(points: &[Vec2], loan: &mut Loan) -> PoolLine {
    let (points, point_count) = loan.array(points.iter().map(|&at| at.into()));
    PoolLine { points, point_count }
}

fn lines(lines: &[Vec<Vec2>], loan: &mut Loan) -> (*const PoolLine, usize) {
    let lines: Vec<_> = lines.iter().map(|points| line(points, loan)).collect();
    loan.array(lines)
}

fn look(radius: f64, look: &Look, loan: &mut Loan) -> PoolLook {
    PoolLook {
        name: loan.text(&look.name),
        radius,
        colour: colour(look.colour),
        number: look.number.map_or(-1, Into::into),
        striped: look.striped.into(),
        spotted: look.spotted.into(),
    }
}

fn colour([red, green, blue]: Rgb) -> u32 {
    u32::from_be_bytes([0, red, green, blue])
}
