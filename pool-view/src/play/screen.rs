//! Passing input and time to the parts of the playing screen.

use pool_config::Save;
use pool_games::contest::{Contest, Waiting};
use pool_games::practice::Change;
use pool_games::{Action, Catalogue, Game, Outcome, Setup};

use super::hinting::hints_status;
use super::parts::PlayScreen;
use super::pointer::{self, Pointer};
use super::replay::Replay;
use super::words;
use crate::control::{Command, Keys, Practice, Stance, Turns, game_summary};
use crate::host::{Cursor, Host, Outbox, Request};
use crate::input::Input;
use crate::paint::{Canvas, Point, point};
use crate::screen::{Help, Screen};
use crate::table::Balls;
use crate::ui::{Frame, Ui};

impl PlayScreen {
    pub(crate) fn show_as_shared(&mut self) {
        self.story.shared_at = Some(self.turns.visit());
        self.replay = Replay::of_last_shot(self.turns.game());
    }

    pub(crate) fn change_turns(&mut self, change: impl FnOnce(&mut Turns)) {
        change(&mut self.turns);
        self.striker.follow(&self.turns);
    }

    pub(crate) fn is_thinking(&self) -> bool {
        self.turns.contest().waiting() == Waiting::Computer
            || self.striker.is_seeking()
            || self.is_coach_busy()
    }

    fn is_coach_busy(&self) -> bool {
        self.coach.hints.as_ref().is_some_and(|hints| hints.progress().is_some())
            || self
                .coach
                .forecast
                .as_ref()
                .is_some_and(|forecast| forecast.spread.is_some() && forecast.finished_spread().is_none())
            || self.review.as_ref().is_some_and(|review| review.debrief.progress().is_some())
    }

    pub(crate) fn think(&mut self, simulations: u32) {
        self.turns.think(simulations);
        self.think_of_hints(simulations);
        self.think_of_review(simulations);
        if let Some(spread) = self.coach.forecast.as_mut().and_then(|forecast| forecast.spread.as_mut()) {
            spread.work(simulations);
        }
        if simulations > 0 {
            self.striker.seek(self.turns.game());
        }
    }

    pub(crate) fn confirm(&mut self, after: Game) {
        if self.turns.confirm(after) {
            self.show_jump();
        }
        self.striker.follow(&self.turns);
    }

    pub(crate) fn await_answer(&mut self, action: Action) {
        if let Action::Strike(shot) = action {
            self.striker.take_up(shot, &self.turns);
        }
        self.change_turns(|turns| turns.await_answer(action));
    }

    pub(super) fn show_jump(&mut self) {
        self.scenery.balls = Balls::of(self.turns.game());
        self.replay = None;
        self.pointer = Pointer::default();
    }

    fn roll(&mut self, seconds: f64, out: &mut Outbox) {
        let score = |turns: &Turns| turns.situation().sides.first().map_or(0, |side| side.score);
        let before = score(&self.turns);
        let motion = self.turns.roll(seconds, out);
        self.scenery.follow(self.turns.game(), &motion, seconds, score(&self.turns) - before, out);
    }

    /// Brings the other parts up to the game, and announces its end.
    fn catch_up(&mut self, out: &mut Outbox) {
        self.striker.follow(&self.turns);
        self.judge_attempt(out);
        self.coach.hints.take_if(|hints| hints.visit != self.turns.visit());
        if self.stance() == Stance::Waiting {
            self.pointer.let_go();
            self.pointer.spin_card = false;
        }
        let outcome = self.turns.situation().outcome;
        if std::mem::replace(&mut self.story.outcome, outcome).is_some() || self.drilling.is_some() {
            return;
        }
        if outcome.is_some()
            && !self.story.is_helped
            && self.story.shared_at.is_none()
            && !self.turns.is_online()
        {
            out.earned.extend(Change::of_game(self.turns.game(), self.story.title.as_deref()));
        }
        match outcome {
            Some(Outcome::Won { .. }) => out.ask(Request::Say(words::result(&self.turns))),
            Some(_) => out
                .requests
                .extend(self.turns.game().last_ruling().map(|ruling| Request::Say(ruling.reason.clone()))),
            None => {}
        }
        if self.turns.contest().is_won_here() {
            self.scenery.cheers.celebrate();
        }
    }
}

impl Screen for PlayScreen {
    fn lay_out(&mut self, frame: Frame, host: Host, _: &mut Canvas) {
        let tools = if host.shares || self.turns.situation().sides.len() > 1 { 4 } else { 3 };
        self.scenery.lay_out(self.turns.game(), frame, tools);
        self.pointer.cancel(&mut self.striker);
        self.coach.carried = None;
    }

    fn input(&mut self, input: Input, out: &mut Outbox) {
        let is_taken = self.move_camera(input)
            || self.browse_review(input)
            || self.replay.is_none() && self.is_arranging() && self.arrange(input, out)
            || self.replay.is_none() && self.make_wish(input, out);
        if is_taken {
            return;
        }
        let mut reach = pointer::Reach {
            turns: &self.turns,
            scenery: &self.scenery,
            striker: &mut self.striker,
            fine: self.keys.fine,
        };
        match input {
            Input::Press { .. } if self.replay.is_some() => self.replay = None,
            Input::Press { x, y, pointer } => self.pointer.press(point(x, y), pointer, &mut reach),
            Input::Move { x, y } => self.pointer.move_to(point(x, y), &mut reach),
            Input::Release { x, y } => {
                if let Some(command) = self.pointer.release(point(x, y), &mut reach) {
                    self.command(command, out);
                }
            }
            Input::Cancel => self.interrupt(),
            Input::Wheel { notches } => {
                if let Some((key, steps)) = self.keys.turn_wheel(notches).filter(|_| self.is_aiming()) {
                    self.step(key, steps, out);
                }
            }
            Input::KeyDown(key) => self.key_down(key, out),
            Input::KeyUp(key) => self.keys.release(key),
            Input::Zoom { .. } | Input::Pan { .. } => {}
        }
    }

    fn command(&mut self, command: Command, out: &mut Outbox) {
        self.obey(command, out);
        self.catch_up(out);
    }

    fn escape(&mut self) -> bool {
        self.pointer.cancel(&mut self.striker)
            || std::mem::take(&mut self.pointer.spin_card)
            || self.replay.take().is_some()
            || self.review.take().is_some()
            || self.coach.carried.take().is_some()
            || self.coach.wish.take().is_some()
            || self.coach.hints.take().is_some()
            || std::mem::take(&mut self.striker.declaration.picking_ball)
    }

    fn advance(&mut self, seconds: f64, out: &mut Outbox) {
        for (key, steps) in self.keys.repeat(seconds, !self.is_aiming()) {
            self.step(key, steps, out);
        }
        self.scenery.cheers.advance(seconds as f32);
        if self.replay.is_some() {
            self.replay
                .take_if(|replay| !replay.advance(seconds, self.turns.game(), self.scenery.camera, out));
            return;
        }
        let visit = self.turns.visit();
        self.turns.pace(seconds, out);
        if self.turns.visit() != visit {
            // A pull that the shot clock has cut short must not play the next person's stroke.
            self.pointer.let_go();
        }
        self.roll(seconds, out);
        self.catch_up(out);
    }

    fn wait(&mut self, seconds: f64, out: &mut Outbox) {
        if !self.turns.game().is_moving() && self.replay.is_none() {
            self.roll(seconds, out);
        }
    }

    fn pass_time(&mut self, seconds: f64, out: &mut Outbox) {
        self.run_shot_clock(seconds, out);
    }

    fn interrupt(&mut self) {
        self.pointer.cancel(&mut self.striker);
        self.pointer.is_on_map = false;
        self.coach.carried = None;
        self.keys = Keys::default();
    }

    fn prepare(&mut self, canvas: &mut Canvas) {
        self.scenery.paint(self.turns.game(), canvas);
        self.aim_line.follow(&mut self.striker, &self.turns);
        self.update_forecast();
    }

    fn draw(&self, ui: &mut Ui) {
        let draw_table = |ui: &mut Ui| match (&self.replay, &self.review) {
            (Some(replay), _) => replay.draw(self.scenery.camera, ui),
            (_, Some(review)) => self.draw_reviewed_stroke(review, ui),
            _ if self.is_arranging() => self.draw_arranged_balls(ui),
            _ => self.draw_scene(ui),
        };
        if self.scenery.is_zoomed() {
            ui.clipped(self.scenery.layout.table, draw_table);
        } else {
            draw_table(ui);
        }
        self.draw_lenses(ui);
        self.scenery.cheers.draw(self.scenery.camera, self.scenery.layout.table, ui);
        self.draw_panels(ui);
    }

    fn is_animating(&self) -> bool {
        self.turns.is_busy()
            || self.striker.is_seeking()
            || self.scenery.balls.is_animating()
            || self.scenery.cheers.is_animating()
            || self.replay.is_some()
            || self.keys.is_repeating()
            || self.is_coach_busy()
    }

    fn is_sharpening(&self) -> bool {
        self.scenery.backdrop.is_sharpening()
    }

    fn status(&self, touch: bool) -> String {
        if let Some(hints) = &self.coach.hints {
            return hints_status(hints);
        }
        let prompt = self.prompt(touch);
        let parts = [&self.news().text, &prompt.what, &prompt.how].map(String::clone);
        parts.into_iter().filter(|part| !part.is_empty()).collect::<Vec<_>>().join(" ")
    }

    fn help(&self, touch: bool) -> Help {
        match &self.drilling {
            Some(drilling) => words::drill_help(drilling.session.drill(), touch),
            None => words::help(self.turns.game(), touch),
        }
    }

    fn cursor(&self, at: Point) -> Cursor {
        if self.replay.is_some() {
            Cursor::Arrow
        } else if self.is_arranging() || self.coach.wish.is_some() {
            if self.ball_at(at, false).is_some() { Cursor::Grab } else { Cursor::Arrow }
        } else {
            self.pointer.cursor(at, &self.turns, &self.scenery, &self.striker)
        }
    }

    fn has_progress(&self) -> bool {
        self.turns.game().can_undo() && self.drilling.is_none()
            || self.practice.as_ref().is_some_and(Practice::is_changed)
    }

    fn setup(&self) -> Setup {
        self.turns.game().setup().clone()
    }

    fn title(&self) -> &str {
        self.name()
    }

    fn summary(&self) -> String {
        game_summary(self.turns.game())
    }

    fn again(&self, catalogue: &Catalogue, seed: Option<u64>) -> Result<Box<dyn Screen>, String> {
        let mut game = self.turns.game().clone();
        match seed {
            Some(seed) => {
                game = catalogue.start(self.setup().with_seed(seed)).map_err(|error| error.to_string())?
            }
            None => game.restart(),
        }
        let own_win = self.story.shared_at.is_none() && self.turns.contest().is_won_here();
        let time = self.turns.situation().clock.filter(|_| own_win);
        let mut next = Self::new(Contest::new(game), self.story.title.as_deref());
        next.story.best_time = time.into_iter().chain(self.story.best_time).reduce(f64::min);
        next.practice.clone_from(&self.practice);
        next.update_board();
        // A layout that has been played with help is no fresh test.
        next.story.is_helped = seed.is_none() && self.story.is_helped;
        next.aim_line.shown = self.aim_line.shown;
        Ok(Box::new(next))
    }

    fn save(&self) -> Option<String> {
        let save = Save::game(self.turns.game()).with_name(self.story.title.as_deref());
        (!self.turns.is_online()).then(|| save.to_json().ok()).flatten()
    }
}
