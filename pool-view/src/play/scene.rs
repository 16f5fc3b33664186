//! What is drawn on the table: the balls, the cue, and the marks that guide a player.

use std::f64::consts::{FRAC_PI_2, PI};

use pool_games::{Action, Call, Region, Situation};
use pool_sim::drawing::arc_points;
use pool_sim::{BallId, PocketId, Vec2};

use super::dials::heat;
use super::obstruction::draw_obstruction;
use super::parts::PlayScreen;
use crate::control::{Aim, FULL_POWER};
use crate::paint::{BallSprite, Colour, CueSprite, Panel, Stroke, point, ramp};
use crate::ui::Ui;
use crate::ui::theme::{ACCENT, GOOD, MUTED};

/// More rings than this would be clutter.
const MOST_RINGS: usize = 7;

impl PlayScreen {
    pub(super) fn draw_scene(&self, ui: &mut Ui) {
        let camera = self.scenery.camera;
        let situation = self.turns.situation();
        let declaration = self.striker.declaration;
        let (_, radius) = self.turns.cue_ball();
        let swing = self.turns.swing();
        let lining_up = swing.filter(|swing| !swing.has_struck());
        let sent = self.turns.contest().unconfirmed();
        let held = match sent {
            Some(&Action::Place(place)) => Some(place),
            _ => self.striker.in_hand().or(lining_up.and_then(|swing| swing.shot.from)),
        };
        self.draw_own_pockets(ui);
        self.drilling.iter().for_each(|drilling| self.draw_target(drilling, ui));
        self.draw_coaching(ui);
        if self.is_placing() {
            self.draw_region(ui);
        }
        if self.is_placing() || self.is_aiming() {
            self.draw_rings(ui);
        }
        if let Some(guide) = self.aim_line.guide.as_ref().filter(|_| self.is_aiming()) {
            let is_foul = guide.hit.is_some_and(|hit| declaration.forbids(hit, self.turns.game()));
            guide.draw(camera, is_foul, self.turns.game().cloth().into(), ui);
        }
        self.scenery.balls.draw(self.turns.game(), camera, held.map(|_| situation.cue_ball), &mut ui.items);
        if let Some(place) = held {
            self.scenery.balls.draw_held(
                situation.cue_ball,
                camera.to_screen(place),
                camera.pixels(radius),
                &mut ui.items,
            );
        }
        if let Some(swing) = lining_up {
            self.draw_call(swing.shot.call, ui);
            self.draw_cue(
                self.scenery.cue(swing.aim(), (swing.place, radius), swing.draw_back()),
                swing.aim(),
                ui,
            );
        } else if let Some(place) = self.striker.in_hand() {
            self.draw_hand(place, camera.pixels(radius), ui);
        } else if self.is_aiming() || matches!(sent, Some(Action::Strike(_))) {
            self.draw_call(declaration.call(situation), ui);
            self.draw_aiming_cue(ui);
            draw_obstruction(self.striker.aim, self.turns.game(), camera, ui);
            self.aim_line.guide.iter().for_each(|guide| guide.draw_warning(camera, ui));
        } else if let Some(swing) = swing {
            let through = swing.follow_through();
            let cue = self.scenery.cue(swing.aim(), (swing.place, radius), -0.2 * ramp(through, 0.0, 0.18));
            self.draw_cue(CueSprite { opacity: ramp(through, 1.0, 0.27), ..cue }, swing.aim(), ui);
        }
    }

    /// It passes under the scores and the status line.
    fn draw_cue(&self, cue: CueSprite, aim: Aim, ui: &mut Ui) {
        let fall = |height: f32| point(0.6, 0.8) * (height * cue.tip_radius);
        let height = 7.0 + 45.0 * (aim.elevation() as f32).to_radians().sin();
        let colour = Colour::BLACK.faded(0.3 * cue.opacity);
        let shadow = Stroke::new(cue.tip + fall(2.0), cue.butt + fall(height), 2.6 * cue.tip_radius, colour);
        ui.clipped(self.scenery.layout.middle(), |ui| {
            ui.add(shadow.blurred(2.0 * cue.tip_radius).fading_to(0.6 * colour.alpha));
            ui.add(cue);
        });
    }

    /// While it is pulled, the power is shown beside the ball, where the eyes are.
    fn draw_aiming_cue(&self, ui: &mut Ui) {
        let camera = self.scenery.camera;
        let aim = self.striker.aim;
        let (place, radius) = self.turns.cue_ball();
        let pull = self.pointer.pull();
        self.draw_cue(
            self.scenery.cue(aim, (place, radius), if pull == Some(false) { 0.05 } else { 1.0 }),
            aim,
            ui,
        );
        let Some(armed) = pull else { return };
        let back = camera.turn(Vec2::from_angle(aim.angle)) * -1.0;
        let aside = if back.perp().y < 0.0 { back.perp() } else { back.perp() * -1.0 };
        let at = camera.to_screen(place)
            + aside * (camera.pixels(radius) + ui.px(if ui.host.touch { 44.0 } else { 26.0 }));
        if armed {
            ui.tag(&aim.power().to_string(), heat((aim.power() / FULL_POWER) as f32), at);
        } else {
            ui.tag("Pull", MUTED, at);
        }
    }

    pub(super) fn ring(&self, ball: BallId, colour: Colour, width: f32, ui: &mut Ui) {
        if let Some(ball) = self.turns.game().simulation().ball(ball).filter(|ball| ball.is_on_table()) {
            let radius = self.scenery.camera.pixels(ball.radius()) * 1.2 + ui.px(width + 0.5);
            ui.add(
                Panel::disc(self.scenery.camera.to_screen(ball.position().xy()), radius, colour)
                    .outlined(ui.px(width)),
            );
        }
    }

    /// Picks out the balls that are on, when some are not.
    fn draw_rings(&self, ui: &mut Ui) {
        let on = &self.turns.situation().balls_on;
        if self.striker.declaration.picking_ball {
            self.turns.situation().callable.iter().for_each(|&ball| self.ring(ball, ACCENT, 1.5, ui));
        } else if on.len() <= MOST_RINGS && on.len() + 1 < self.turns.game().state().on_table().count() {
            on.iter().for_each(|&ball| self.ring(ball, Colour::WHITE.faded(0.5), 1.2, ui));
        }
    }

    pub(super) fn mark_pocket(&self, pocket: PocketId, colour: Colour, ui: &mut Ui) {
        let Some(pocket) = self.turns.game().table().pockets().get(pocket.index()) else { return };
        let (centre, radius) =
            (self.scenery.camera.to_screen(pocket.centre()), self.scenery.camera.pixels(pocket.radius()));
        ui.add(Panel::disc(centre, 0.7 * radius, colour.faded(0.25)).blurred(0.3 * radius));
        ui.add(Panel::disc(centre, radius + ui.px(1.0), colour).outlined(ui.px(2.2)));
    }

    /// The called ball is ringed, and shown small in its pocket.
    fn draw_call(&self, call: Option<Call>, ui: &mut Ui) {
        let Some(call) = call else { return };
        self.ring(call.ball, ACCENT, 2.0, ui);
        let Some((id, pocket)) =
            call.pocket.and_then(|id| Some((id, self.turns.game().table().pockets().get(id.index())?)))
        else {
            return;
        };
        self.mark_pocket(id, ACCENT, ui);
        let radius = 0.42 * self.scenery.camera.pixels(pocket.radius());
        let ball = BallSprite::new(
            self.scenery.camera.to_screen(pocket.centre()),
            radius.max(1.0),
            self.scenery.balls.skin(call.ball),
        );
        ui.add(BallSprite { opacity: 0.75, ..ball });
    }

    /// In one-pocket each side has its own.
    fn draw_own_pockets(&self, ui: &mut Ui) {
        let Situation { sides, turn, .. } = self.turns.situation();
        for (index, side) in sides.iter().enumerate() {
            if let Some(pocket) = side.pocket {
                self.mark_pocket(
                    pocket,
                    if index == turn % sides.len() { ACCENT } else { MUTED.faded(0.35) },
                    ui,
                );
            }
        }
    }

    fn draw_region(&self, ui: &mut Ui) {
        let (light, edge) = (Colour::WHITE.faded(0.09), Colour::WHITE.faded(0.6));
        let border = match self.turns.situation().in_hand {
            Some(Region::Kitchen { line } | Region::Baulk { line }) => {
                let far = Vec2::new(line, self.turns.game().table().size().y);
                ui.add(Panel::new(self.scenery.camera.area(Vec2::ZERO, far), 0.0, light));
                vec![Vec2::new(line, 0.0), far]
            }
            Some(Region::D { centre, radius }) => {
                let half = self
                    .scenery
                    .camera
                    .area(centre - Vec2::new(radius, radius), centre + Vec2::new(0.0, radius));
                ui.add(
                    Panel::disc(
                        self.scenery.camera.to_screen(centre),
                        self.scenery.camera.pixels(radius),
                        light,
                    )
                    .cropped(half),
                );
                let mut border = arc_points(centre, radius, FRAC_PI_2, PI);
                border.push(border[0]);
                border
            }
            _ => Vec::new(),
        };
        for ends in border.windows(2) {
            ui.add(
                Stroke::new(
                    self.scenery.camera.to_screen(ends[0]),
                    self.scenery.camera.to_screen(ends[1]),
                    ui.px(1.3),
                    edge,
                )
                .square(),
            );
        }
    }

    /// Rings the ball in hand, and shows where a click would put it.
    fn draw_hand(&self, place: Vec2, radius: f32, ui: &mut Ui) {
        let centre = self.scenery.camera.to_screen(place);
        let reach = 1.5 * radius + ui.px(5.0);
        ui.add(Panel::disc(centre, reach, GOOD).outlined(ui.px(1.6)));
        for way in [point(1.0, 0.0), point(0.0, 1.0), point(-1.0, 0.0), point(0.0, -1.0)] {
            let tip = centre + way * (reach + ui.px(8.0));
            for barb in [way + way.perp(), way - way.perp()] {
                ui.add(Stroke::new(tip, tip - barb * ui.px(3.5), ui.px(1.6), GOOD));
            }
        }
        let hover = self.pointer.hover.filter(|&at| {
            !self.pointer.is_dragging() && !ui.host.touch && self.scenery.layout.table.contains(at)
        });
        if let Some(place) =
            hover.and_then(|at| self.turns.game().nearest_place(self.scenery.camera.to_table(at)))
        {
            let ball = BallSprite::new(
                self.scenery.camera.to_screen(place),
                radius,
                self.scenery.balls.skin(self.turns.situation().cue_ball),
            );
            ui.add(BallSprite { opacity: 0.5, ..ball });
        }
    }
}
