//! The practice table's own parts of the playing screen: its tool bar, the forecast and the pins.

use pool_games::{Game, Level, Shot};

use super::forecast::{Forecast, Paths};
use super::hinting::COLOURS;
use super::parts::{Pin, PlayScreen};
use super::replay::Replay;
use crate::control::{Coaching, Command, Edit, Practice};
use crate::host::Outbox;
use crate::paint::{Area, Icon, point};
use crate::ui::{Style, Ui};

/// The hand whose shake the forecast shows, if the player's own is steady.
const HAND: Level = Level::Medium;

impl PlayScreen {
    /// What the key for practice does here.
    pub(crate) fn practice_command(&self) -> Command {
        match &self.practice {
            Some(_) if self.replay.is_none() => Command::SetGame,
            _ => Command::Practise,
        }
    }

    /// The position on show and its stroke. There is none during an online match, where it would be a hint.
    pub(crate) fn position_to_practise(&self) -> Option<(Game, Option<Shot>)> {
        if self.turns.is_online() && self.turns.game().outcome().is_none() {
            return None;
        }
        let on_cue = || (self.turns.game().clone(), self.is_aiming().then(|| Shot::new(self.shot().strike)));
        let (game, shot) = match (&self.review, &self.replay) {
            (Some(review), _) => review.shown.as_ref().map(|shown| (shown.game.clone(), shown.to_try))?,
            (_, Some(replay)) => replay.start(),
            _ if self.has_verdict() => Replay::of_last_shot(self.turns.game())?.start(),
            // The host has yet to keep the shot in flight.
            _ if self.turns.game().is_moving() => return None,
            _ => on_cue(),
        };
        // The practice table has no declarations.
        let plain = |shot: Shot| {
            let mut plain = Shot::new(shot.strike);
            plain.from = shot.from;
            plain
        };
        Some((game, shot.map(plain)))
    }

    /// The commands that need no other part of the screen.
    pub(super) fn coach(&mut self, coaching: Coaching, out: &mut Outbox) {
        match coaching {
            Coaching::Hint if self.coach.hints.is_some() => self.coach.hints = None,
            Coaching::Hint => self.ask_for_hints(Default::default(), out),
            Coaching::TakeUp(index) => self.take_up_hint(index, out),
            Coaching::Ask if self.may_hint() && !self.is_arranging() => {
                self.coach.hints = None;
                self.coach.wish = Some(Default::default());
            }
            Coaching::Find => {
                if let Some(wish) = self.coach.wish {
                    self.ask_for_hints(wish, out);
                }
            }
            Coaching::Dismiss => (self.coach.hints, self.coach.wish) = (None, None),
            Coaching::Pin if self.practice.is_some() && self.is_aiming() => self.pin(),
            Coaching::Unpin => self.coach.pins.clear(),
            Coaching::Zoom => self.step_zoom(),
            Coaching::Magnifier => self.coach.hides_magnifier = !self.coach.hides_magnifier,
            Coaching::Ask | Coaching::Pin | Coaching::TryAgain => {}
        }
    }

    pub(super) fn stop_arranging(&mut self) {
        if let Some(practice) = &mut self.practice {
            practice.is_arranging = false;
        }
    }

    /// A stroke that is pinned already is unpinned.
    fn pin(&mut self) {
        if !self.has_pins() {
            self.coach.pins.clear();
            self.coach.pinned_at = self.turns.game().state().on_table().collect();
        }
        let aim = self.striker.aim;
        let paths = Paths::of(self.turns.game(), self.shot());
        let pins = &mut self.coach.pins;
        if let Some(index) = pins.iter().position(|pin| pin.aim == aim) {
            pins.remove(index);
        } else if let Some(paths) = paths {
            pins.drain(..(pins.len() + 1).saturating_sub(COLOURS.len()));
            pins.push(Pin { aim, paths });
        }
    }

    /// Pins show whenever the balls are back where they were made.
    pub(super) fn has_pins(&self) -> bool {
        let places = self.turns.game().state().on_table();
        !self.coach.pins.is_empty() && places.eq(self.coach.pinned_at.iter().copied())
    }

    /// Works out the forecast, if the cue or the balls have moved since it last was.
    pub(super) fn update_forecast(&mut self) {
        let is_wanted =
            (self.practice.is_some() || self.is_in_lesson()) && self.is_aiming() && self.aim_line.shown;
        let wanted = is_wanted.then(|| (self.shot(), self.turns.cue_ball().0, self.turns.visit()));
        let hand = Some(self.hand.unwrap_or(HAND).noise()).filter(|_| self.practice.is_some());
        if wanted != self.coach.forecast.as_ref().map(|forecast| forecast.made_for) {
            self.coach.forecast = wanted.map(|wanted| Forecast::new(self.turns.game(), wanted, hand));
        }
    }

    /// What lies on the cloth, under the balls.
    pub(super) fn draw_coaching(&self, ui: &mut Ui) {
        let camera = self.scenery.camera;
        self.draw_hint_paths(ui);
        for (pin, colour) in
            self.coach.pins.iter().zip(COLOURS).filter(|_| self.is_aiming() && self.has_pins())
        {
            pin.paths.draw_in(colour, camera, ui);
            if let Some((at, radius)) = pin.paths.rest_of_cue_ball() {
                let spin = pin.aim.tip_name();
                let above = point(0.0, camera.pixels(radius) + ui.px(16.0));
                ui.tag(&format!("{spin} {}", pin.aim.power()), colour, camera.to_screen(at) - above);
            }
        }
        let is_choosing = self.coach.hints.as_ref().is_some_and(|hints| hints.taken.is_none());
        if let Some(forecast) = self.coach.forecast.as_ref().filter(|_| !is_choosing) {
            forecast.draw(&self.scenery.balls, camera, ui);
        }
        if let Some(wish) = self.coach.wish {
            self.draw_wish(wish, ui);
        }
    }

    /// It takes the scoreboard's place.
    pub(super) fn draw_practice_tools(&self, practice: &Practice, ui: &mut Ui) {
        let is_still = !self.turns.game().is_moving();
        let coach = Command::Coach;
        let tools = [
            (
                Icon::Move,
                "Arrange",
                Command::Edit(Edit::Arrange),
                Style::selected_if(practice.is_arranging).enabled_if(is_still),
            ),
            (
                Icon::Bulb,
                "Hint",
                coach(Coaching::Hint),
                Style::selected_if(self.coach.hints.is_some()).enabled_if(self.may_hint()),
            ),
            (
                Icon::Anticlockwise,
                "Try again",
                coach(Coaching::TryAgain),
                Style::Plain.enabled_if(self.turns.contest().can_undo()),
            ),
            (Icon::Pin, "Pin", coach(Coaching::Pin), Style::Plain.enabled_if(self.is_aiming())),
            (Icon::Zoom, "Zoom", coach(Coaching::Zoom), Style::selected_if(self.scenery.is_zoomed())),
            (Icon::People, "Game", Command::SetGame, Style::Plain.enabled_if(is_still)),
        ];
        let room = self.scenery.layout.scores;
        let bar = Area::centred(room.centre(), room.width.min(ui.px(76.0) * tools.len() as f32), room.height);
        for (index, (icon, label, command, style)) in tools.into_iter().enumerate() {
            ui.icon_button(bar.cell(index, tools.len(), 1, ui.px(4.0)), icon, label, command, style);
        }
    }
}
