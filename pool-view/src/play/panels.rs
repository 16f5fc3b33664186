//! What surrounds the table: the tool bar, the controls, and the buttons that only this moment needs.

use pool_games::Action;

use super::dials::{ElevationDial, Meter, SpinDial};
use super::parts::PlayScreen;
use super::words::TRY;
use crate::control::{Aim, Coaching, Command, Declare, Practice, Stance};
use crate::input::Key;
use crate::paint::{Area, Icon, Panel};
use crate::ui::theme::{DIAL, MUTED};
use crate::ui::{Style, Ui};

impl PlayScreen {
    pub(super) fn draw_panels(&self, ui: &mut Ui) {
        self.draw_tools(ui);
        match (&self.practice, &self.drilling, &self.review) {
            (Some(practice), ..) => self.draw_practice_tools(practice, ui),
            (_, Some(drilling), _) => self.draw_progress(drilling, ui),
            (.., Some(review)) => self.draw_graph(review, ui),
            _ => self.draw_scores(ui),
        }
        let answers = self.answers();
        let mut status = self.scenery.layout.status;
        if answers.is_empty() && !self.is_arranging() {
            self.draw_controls(ui);
        }
        if let Some(hints) = &self.coach.hints {
            self.draw_hints(hints, status, ui);
        } else {
            if answers.is_empty() {
                self.draw_extras(&mut status, ui);
            }
            self.draw_status(status, ui);
        }
        if let Some(practice) = self.practice.as_ref().filter(|_| self.is_arranging()) {
            self.draw_editor(practice, ui);
        }
        if !answers.is_empty() {
            self.draw_answers(&answers, ui);
        }
        if self.pointer.spin_card {
            self.draw_spin_card(ui);
        }
    }

    fn draw_tools(&self, ui: &mut Ui) {
        let turns = &self.turns;
        let plain_if = |enabled| Style::Plain.enabled_if(enabled);
        let mut left = vec![
            (Icon::Menu, "Menu", Command::Menu, Style::Plain),
            (Icon::Help, "Help", Command::Help, Style::Plain),
        ];
        let replay = Style::selected_if(self.replay.is_some()).enabled_if(turns.is_replayable());
        let mut right = vec![
            (Icon::Guide, "Aim line", Command::Guide, Style::selected_if(self.aim_line.shown)),
            (Icon::Replay, "Replay", Command::Replay, replay),
        ];
        if turns.is_online() {
            left.push((Icon::People, "Match", Command::Match, Style::Plain));
            left.push((Icon::Flag, "Resign", Command::Resign, plain_if(turns.may_resign())));
        } else {
            let can_restart = turns.game().can_undo() && self.drilling.is_none();
            left.push((Icon::Restart, "Restart", Command::Restart, plain_if(can_restart)));
            if turns.situation().sides.len() > 1 && self.drilling.is_none() && self.practice.is_none() {
                let has_begun = turns.game().can_undo() || turns.game().racks().is_some();
                left.push((Icon::Flag, "Resign", Command::Resign, plain_if(has_begun && turns.may_resign())));
            }
            right.push((Icon::Undo, "Undo", Command::Undo, plain_if(self.can_undo())));
        }
        // Until something has been played, what needs a past is left out.
        if !turns.is_online()
            && !self.can_undo()
            && turns.game().entries().is_empty()
            && !turns.game().is_moving()
        {
            left.retain(|tool| tool.3 != Style::Disabled);
            right.retain(|tool| tool.3 != Style::Disabled);
        }
        if ui.host.shares {
            right.insert(0, (Icon::Share, "Share", Command::Share, plain_if(self.can_share())));
        }
        let mut bar = self.scenery.layout.tools;
        for (tools, cut) in [(left, Area::cut_left as fn(&mut Area, f32) -> Area), (right, Area::cut_right)] {
            for (icon, label, command, style) in tools {
                ui.icon_button(cut(&mut bar, self.scenery.layout.tool_width), icon, label, command, style);
                cut(&mut bar, ui.px(4.0));
            }
        }
    }

    fn can_undo(&self) -> bool {
        self.turns.contest().can_undo() && self.drilling.is_none()
            || self.practice.as_ref().is_some_and(Practice::is_changed)
    }

    /// The dials show the stroke that is on the table, whoever plays it.
    fn shown_aim(&self) -> Aim {
        let is_sent = matches!(self.turns.contest().unconfirmed(), Some(Action::Strike(_)));
        match &self.replay {
            Some(replay) => replay.aim,
            None if self.striker.stance() != Stance::Waiting || is_sent => self.striker.aim,
            None => self.turns.cue(),
        }
    }

    fn draw_controls(&self, ui: &mut Ui) {
        let layout = self.scenery.layout;
        let frame = ui.frame;
        let aim = self.shown_aim();
        let style = Style::Plain.enabled_if(self.is_aiming());
        SpinDial::new(layout.spin, frame).draw(aim, ui);
        ElevationDial::new(layout.elevation, frame).draw(aim, ui);

        let mut nudges = layout.nudges.snapped();
        ui.add(Panel::new(nudges, frame.px(9.0), DIAL));
        ui.text("Fine aim", frame.regular(11.5), MUTED, nudges.cut_bottom(frame.px(20.0)), 0.5);
        let nudge = |index| nudges.cell(index, 2, 1, frame.px(2.0));
        ui.icon_button(nudge(0), Icon::Anticlockwise, "Turn left", Command::Hold(Key::Left), style);
        ui.icon_button(nudge(1), Icon::Restart, "Turn right", Command::Hold(Key::Right), style);

        let meter = Meter::new(layout.meter, frame);
        meter.draw(aim, ui);
        ui.icon_button(meter.steps[0], Icon::Minus, "Less power", Command::Hold(Key::Down), style);
        ui.icon_button(meter.steps[1], Icon::Plus, "More power", Command::Hold(Key::Up), style);

        let (label, command, style) = if self.replay.is_some() {
            ("Back", Command::Replay, Style::Primary)
        } else if let Some(wish) = self.coach.wish {
            ("Find it", Command::Coach(Coaching::Find), Style::Primary.enabled_if(wish.ball.is_some()))
        } else if self.is_placing() {
            ("Place here", Command::Place, Style::Primary)
        } else if self.turns.game().is_moving() && !self.is_aiming() {
            ("Faster", Command::Hurry, Style::selected_if(self.turns.is_hurrying()))
        } else {
            ("Shoot", Command::Shoot, Style::Primary.enabled_if(self.is_aiming()))
        };
        ui.button(layout.shoot, label, command, style);
    }

    /// Each button's words and command, and whether it is in force.
    fn extras(&self, touch: bool) -> Vec<(String, Command, bool)> {
        let game = self.turns.game();
        let situation = self.turns.situation();
        let declaration = self.striker.declaration;
        let mut extras = Vec::new();
        let mut offer = |wanted: bool, label: &str, command, selected| {
            extras.extend(wanted.then(|| (self.scenery.names.legible(label), command, selected)));
        };
        offer(self.shows_shared_shot() && self.turns.contest().can_undo(), TRY, Command::Undo, true);
        if let Some(replay) = &self.replay {
            let is_whole = game.entries().len() >= game.action_count() as usize;
            offer(is_whole, "Whole game", Command::ReplayGame, replay.entry.is_some());
        }
        let extension = format!("+{} s", game.setup().shot_clock.unwrap_or_default().extension);
        offer(situation.may_extend && self.may_act(), &extension, Command::Extend, false);
        offer(self.turns.is_asked_for_stalemate(), "Agree to stalemate", Command::Stalemate, false);
        offer(self.company.may_claim, "Claim", Command::Claim, true);
        if self.is_aiming() {
            let called = declaration.call(situation).and_then(|call| game.looks().get(call.ball.index()));
            let call = format!("Call: {}", called.map_or("a ball", |look| &look.name));
            let picks = declaration.is_needed(situation) && situation.callable.len() > 1;
            offer(situation.in_hand.is_some(), "Move ball", Command::PickUp, false);
            offer(picks, &call, Command::Declare(Declare::Ball), declaration.picking_ball);
            offer(situation.may_play_safe, "Safety", Command::Declare(Declare::Safety), declaration.safety);
            offer(
                situation.may_push_out,
                "Push out",
                Command::Declare(Declare::PushOut),
                declaration.push_out,
            );
        }
        if self.coach.wish.is_some() {
            offer(true, "Cancel", Command::Coach(Coaching::Dismiss), false);
        } else if let Some(practice) = &self.practice {
            offer(self.is_aiming() && self.has_pins(), "Unpin", Command::Coach(Coaching::Unpin), false);
            offer(practice.can_return, "Back to game", Command::Return, false);
        } else {
            let is_zoomable =
                self.scenery.is_zoomed() || !touch && self.has_small_balls() && self.is_aiming();
            offer(is_zoomable, "Zoom", Command::Coach(Coaching::Zoom), self.scenery.is_zoomed());
            offer(self.may_hint(), "Hint", Command::Coach(Coaching::Hint), false);
            let is_over = game.outcome().is_some();
            offer(
                self.may_hint() || self.replay.is_some() && (is_over || !self.turns.is_online()),
                "Practice",
                Command::Practise,
                false,
            );
        }
        for (index, choice) in situation.choices.iter().enumerate() {
            offer(self.may_act(), &choice.label, Command::Choose(index), false);
        }
        extras
    }

    /// They are cut out of the status line's `area`.
    fn draw_extras(&self, area: &mut Area, ui: &mut Ui) {
        let frame = ui.frame;
        let extras = self.extras(ui.host.touch);
        if extras.is_empty() {
            return;
        }
        let natural = |label: &str| {
            (frame.regular(13.5).width(label) + frame.px(26.0)).clamp(frame.px(68.0), frame.px(220.0))
        };
        let total: f32 = extras.iter().map(|(label, ..)| natural(label)).sum();
        let mut row = if frame.is_portrait() {
            let row = area.cut_bottom(frame.px(40.0));
            Area::centred(row.centre(), total.min(row.width), row.height)
        } else {
            area.cut_right(total.min(area.width * 0.45))
                .inset_by(0.0, frame.px(if frame.is_compact() { 0.0 } else { 3.0 }))
        };
        let squeeze = row.width / total;
        for (label, command, selected) in &extras {
            let button = row.cut_left(natural(label) * squeeze).inset_by(frame.px(2.0), 0.0);
            ui.button(button, label, *command, Style::selected_if(*selected));
        }
    }

    fn draw_spin_card(&self, ui: &mut Ui) {
        let frame = ui.frame;
        let card = self.scenery.layout.spin_card();
        let (spin, elevation) = self.scenery.layout.dials(true);
        ui.veiled_card(card);
        SpinDial::new(spin, frame).draw(self.striker.aim, ui);
        ElevationDial::new(elevation, frame).draw(self.striker.aim, ui);
        let row = card.inset(frame.px(12.0)).cut_bottom(frame.px(44.0));
        ui.button(row.cell(0, 2, 1, frame.px(8.0)), "Clear", Command::ResetSpin, Style::Plain);
        ui.button(row.cell(1, 2, 1, frame.px(8.0)), "Done", Command::CloseSpin, Style::Primary);
    }
}
