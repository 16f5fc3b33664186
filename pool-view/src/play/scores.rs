//! The scoreboard: a card for each side, with the one in turn lit.

use pool_games::{Outcome, Side, Situation};
use pool_sim::BallId;

use super::parts::PlayScreen;
use crate::control::{clock, racks};
use crate::paint::{Area, BallSprite, Panel, Skin, point};
use crate::ui::Ui;
use crate::ui::theme::{ACCENT, BAD, MUTED, TEXT, WELL};

impl PlayScreen {
    pub(super) fn draw_scores(&self, ui: &mut Ui) {
        let situation = self.replay.as_ref().map_or(self.turns.situation(), |replay| &replay.situation);
        let sides = situation.sides.len();
        let room = self.scenery.layout.scores;
        let gap = ui.px(6.0);
        let font = if situation.clock.is_some() { ui.frame.regular(11.5) } else { ui.frame.bold(14.0) };
        let least = ui.px(130.0);
        let wanted = (font.width(self.name()) + ui.px(14.0)).max(least);
        // The title has the room that is left over. A clock or a match score always has its own.
        let spare = room.width - sides as f32 * (ui.px(200.0) + gap);
        let middle = match situation.race {
            Some(_) => ui.px(30.0 + 26.0 * sides as f32).max(spare.min(wanted)),
            None if situation.clock.is_some() || spare > least => wanted.min(spare.max(least)),
            None => 0.0,
        };
        let width = ((room.width - middle + gap) / sides as f32 - gap).min(ui.px(300.0));
        let mut row = Area::centred(room.centre(), sides as f32 * (width + gap) - gap + middle, room.height);
        for (index, side) in situation.sides.iter().enumerate() {
            self.draw_side(situation, index, side, row.cut_left(width).snapped(), ui);
            if index == 0 && middle > 0.0 {
                self.draw_title(situation, row.cut_left(middle).moved(point(gap / 2.0, 0.0)), ui);
            }
            row.cut_left(gap);
        }
    }

    fn draw_title(&self, situation: &Situation, area: Area, ui: &mut Ui) {
        let mut area = area.inset_by(ui.px(6.0), ui.px(4.0));
        let won: Vec<u32> = situation.sides.iter().filter_map(|side| side.racks).collect();
        let (large, font, small) = match (situation.clock, situation.target) {
            _ if !won.is_empty() => {
                (racks(&won), ui.frame.bold(20.0), format!("race to {}", situation.race.unwrap_or(0)))
            }
            (Some(seconds), _) => (clock(seconds), ui.frame.bold(20.0), self.name().to_owned()),
            (None, Some(target)) => (self.name().to_owned(), ui.frame.bold(14.0), format!("to {target}")),
            (None, None) if situation.lowest_wins => {
                (self.name().to_owned(), ui.frame.bold(14.0), "fewest wins".into())
            }
            (None, None) => (self.name().to_owned(), ui.frame.bold(14.0), String::new()),
        };
        if !small.is_empty() {
            ui.paragraph(
                &small,
                ui.frame.regular(11.5),
                MUTED,
                area.cut_bottom(0.42 * area.height),
                (0.5, 0.5),
            );
        }
        ui.paragraph(&large, font, TEXT, area, (0.5, 0.5));
    }

    fn draw_side(&self, situation: &Situation, index: usize, side: &Side, area: Area, ui: &mut Ui) {
        let (frame, sides) = (ui.frame, situation.sides.len());
        let outcome = situation.outcome.or(situation.rack_winner.map(|side| Outcome::Won { side }));
        let in_turn = outcome.is_none() && index == situation.turn % sides;
        let lit = sides > 1 && (in_turn || outcome == Some(Outcome::Won { side: index }));
        ui.add(Panel::new(area, frame.px(9.0), if lit { ACCENT.faded(0.12) } else { WELL }));
        if lit {
            ui.add(Panel::new(area, frame.px(9.0), ACCENT).outlined(frame.px(1.4)));
        }
        if let Some(progress) = self.turns.contest().progress().filter(|_| in_turn) {
            let mut bar = area.inset_by(frame.px(9.0), frame.px(2.0)).cut_bottom(frame.px(2.0));
            ui.add(Panel::new(bar.cut_left(bar.width * progress as f32).snapped(), 0.0, ACCENT));
        }
        // It runs between racks too, when nobody is at the table.
        if index == situation.turn % sides && self.replay.is_none() {
            self.draw_shot_clock(area, ui);
        }
        let narrow = area.width < frame.px(150.0);
        let mut inside = area.inset_by(frame.px(if narrow { 6.0 } else { 10.0 }), frame.px(4.0));
        let (score, font) =
            (side.score.to_string().replace('-', "−"), frame.bold(if narrow { 18.0 } else { 25.0 }));
        ui.text(&score, font, if lit { ACCENT } else { TEXT }, inside.cut_right(font.width(&score)), 1.0);
        inside.cut_right(frame.px(6.0));

        let name = self.side_name(index, side);
        let shown = if side.balls.is_empty() && in_turn { &situation.balls_on } else { &side.balls };
        let (mut top, font) =
            (inside.cut_top(0.48 * inside.height), frame.bold(if narrow { 12.0 } else { 13.5 }));
        ui.paragraph(&name, font, if lit || sides == 1 { TEXT } else { MUTED }, top, (0.0, 0.5));
        top.cut_left(font.width(&name) + frame.px(8.0));
        let racked = self.draw_rack(shown, &mut inside, ui);
        let is_away = self
            .company
            .absent
            .iter()
            .any(|&player| player % sides == index && !self.turns.sits_here(player));
        let detail = match situation.target {
            _ if is_away => "away".to_owned(),
            _ if !side.detail.is_empty() => side.detail.clone(),
            _ if in_turn && !racked => format!("on {}", situation.on),
            Some(target) if !in_turn && (ui.frame.is_compact() || situation.race.is_some()) => {
                format!("game to {target}")
            }
            _ => String::new(),
        };
        // The detail goes under the name, or beside it if the balls have left no room there.
        let font = frame.regular(11.5);
        let place = if inside.width >= top.width.min(font.width(&detail)) { inside } else { top };
        if place.width > frame.px(24.0) {
            ui.paragraph(&detail, font, if is_away { BAD } else { MUTED }, place, (0.0, 0.5));
        }
    }

    fn side_name(&self, index: usize, side: &Side) -> String {
        let name = self.scenery.names.legible(&side.name);
        let sides = self.turns.situation().sides.len();
        if self.turns.own_player().is_some_and(|player| player % sides == index) {
            format!("{name} (you)")
        } else {
            name
        }
    }

    /// A row of small balls, cut off the left of `area`. If there are too many, those that look alike show once.
    /// False if there are none, or no room for them.
    fn draw_rack(&self, balls: &[BallId], area: &mut Area, ui: &mut Ui) -> bool {
        let mut skins: Vec<Skin> = balls.iter().take(32).map(|&ball| self.scenery.balls.skin(ball)).collect();
        if skins.len() > 8 {
            skins.dedup();
        }
        let pitch = (area.width / skins.len() as f32).min(area.height).min(ui.px(21.0));
        if skins.is_empty() || pitch < ui.px(11.0) {
            return false;
        }
        for skin in skins {
            let (centre, radius) = (area.cut_left(pitch).centre(), 0.44 * pitch);
            if skin.colour.luma() < 0.2 {
                ui.add(Panel::disc(centre, radius + ui.px(0.8), MUTED.faded(0.6)));
            }
            ui.add(BallSprite::new(centre, radius, skin));
        }
        area.cut_left(ui.px(5.0));
        true
    }
}
