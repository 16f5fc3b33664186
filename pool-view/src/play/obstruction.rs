//! Shows what the cue has been raised over.

use pool_games::Game;
use pool_sim::{Obstruction, Vec2};

use crate::control::Aim;
use crate::paint::{Panel, Stroke};
use crate::table::Camera;
use crate::ui::Ui;
use crate::ui::theme::ACCENT;

/// In degrees. Nearly every stroke clears a rail by less, and the dial alone says so.
const REMARKABLE: f64 = 6.0;

/// Marks the ball or the stretch of rail, and names it beside the cue.
pub(super) fn draw_obstruction(aim: Aim, game: &Game, camera: Camera, ui: &mut Ui) {
    let Some(obstruction) = aim.forced_by() else { return };
    let across = camera.turn(Vec2::from_angle(aim.angle)).perp();
    let (centre, radius, name) = match obstruction {
        Obstruction::Ball(id) => {
            let Some(ball) = game.simulation().ball(id) else { return };
            let centre = camera.to_screen(ball.position().xy());
            let radius = camera.pixels(ball.radius());
            ui.add(Panel::disc(centre, 1.5 * radius + ui.px(2.0), ACCENT.faded(0.25)));
            (centre, radius, game.looks()[id.index()].name.as_str())
        }
        Obstruction::Rail(place) if aim.elevation() >= REMARKABLE => {
            let centre = camera.to_screen(place);
            let radius = camera.pixels(game.table().ball_radius());
            let arm = across * (1.5 * radius);
            ui.add(Stroke::new(centre - arm, centre + arm, ui.px(2.5), ACCENT));
            (centre, radius, "the rail")
        }
        _ => return,
    };
    let words = format!("{}° over {name}", aim.elevation());
    // The power's tag is on the cue's upper side, so this one is on the lower.
    let aside = if across.y < 0.0 { across * -1.0 } else { across };
    let half_width = 0.5 * ui.frame.bold(12.5).width(&words);
    let distance = 1.5 * radius + ui.px(20.0) + half_width * aside.x.abs();
    ui.tag(&words, ACCENT, centre + aside * distance);
}
