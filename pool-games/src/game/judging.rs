//! From a position and what was done, to the next position. Nothing here moves a ball by physics.

use std::borrow::Cow;

use pool_sim::{BallId, EventKind, Simulation, Vec2};
use serde::Serialize;

use super::{Fixed, Game};
use crate::record::order_by_role;
use crate::rules::{Offer, Referee, Task};
use crate::state::Place;
use crate::{Action, ActionError, Choice, Entry, Out, Record, Region, Ruling, Shot, State};

/// From the kitchen, with every ball on in the kitchen too.
const SPOT_NEAREST: &str = "spot-nearest";

/// What a shot would lead to.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[non_exhaustive]
pub struct Preview {
    /// The position after it.
    pub state: State,
    /// The ruling on it.
    pub ruling: Ruling,
    /// What it did.
    pub record: Record,
}

impl Game {
    /// Plays a shot on a copy of the balls and rules on it. This is the cheap call for a search; a shot that brings
    /// its own call spares the guess.
    ///
    /// ```
    /// use pool_games::{Foul, Game, Setup};
    ///
    /// let game = Game::new(Setup::new("snooker"))?;
    /// let preview = game.preview(pool_sim::Strike::new(std::f64::consts::PI, 0.1))?;
    /// assert_eq!((preview.ruling.foul, preview.state.scores()), (Some(Foul::NoContact), &[0, 4][..]));
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn preview(&self, shot: impl Into<Shot>) -> Result<Preview, ActionError> {
        self.preview_in(&mut None, shot.into())
    }

    /// [`preview`](Self::preview), in a simulation that is kept from one shot to the next for its memory.
    pub(crate) fn preview_in(
        &self,
        kept: &mut Option<Simulation>,
        shot: Shot,
    ) -> Result<Preview, ActionError> {
        if self.is_moving() {
            return Err(ActionError::BallsMoving);
        }
        let (shot, before, position) = self.address(self.turn(), shot)?;
        let (simulation, struck) = match kept {
            Some(simulation) => {
                let struck = simulation.strike_from(&position, self.cue_ball(), shot.strike);
                (simulation, struck)
            }
            None => {
                let simulation = kept.insert(position.into_owned());
                let struck = simulation.strike(self.cue_ball(), shot.strike);
                (simulation, struck)
            }
        };
        struck.map_err(ActionError::Strike)?;
        simulation.track_orientation(false);
        simulation.run_to_rest().map_err(ActionError::Strike)?;
        let events = simulation.pending_events().to_vec();
        let record = Record::of(self.cue_ball(), events, simulation, &self.fixed.equipment.roles);
        let (mut state, ruling) = self.fixed.judge(&before, &shot, &record);
        self.count_pocketings(&mut state, simulation);
        Ok(Preview { state, ruling, record })
    }

    /// A copy of the game, with no earlier history, in which the player in turn has done `action`.
    pub fn after(&self, action: impl Into<Action>) -> Result<Self, ActionError> {
        let mut game = self.bare();
        game.apply(self.turn(), action)?;
        Ok(game)
    }

    /// Rules on a record made elsewhere, such as a test, as the next shot from where the balls stand. The entry is
    /// ready to [`adopt`](Self::adopt). `None` if no shot is due, or the record is of balls that are not on the table.
    pub fn judge(&self, shot: Shot, record: &Record) -> Option<Entry> {
        let known = |ball: BallId| self.state.position(ball).is_some();
        let in_events = record.events().iter().all(|event| match event.kind() {
            EventKind::Ball { balls } => balls.into_iter().all(known),
            kind => known(kind.ball()),
        });
        let named =
            record.left.iter().map(|&(ball, _)| ball).chain(shot.call.map(|call| call.ball)).all(known);
        let is_due = self.outcome().is_none() && !self.is_moving() && !self.state.must_choose;
        (is_due && in_events && named && record.cue_ball() == self.cue_ball()).then(|| {
            let mut events = record.events().to_vec();
            order_by_role(&mut events, &self.fixed.equipment.roles);
            let record = Record::new(record.cue_ball(), events, record.left.clone());
            let (state, ruling) = self.fixed.judge(&self.state, &shot, &record);
            Entry { player: self.turn(), action: shot.into(), ruling, state, time: self.time }
        })
    }
}

impl Fixed {
    pub(super) fn task(&self, state: &State) -> Task {
        let mut task = self.rules_in(state).task(&self.referee(state));
        for balls in
            [&mut task.balls_on].into_iter().chain(&mut task.may_call).chain(&mut task.after_free_shot)
        {
            balls.retain(|ball| ball.index() < state.balls.len());
        }
        task
    }

    pub(super) fn judge(&self, before: &State, shot: &Shot, record: &Record) -> (State, Ruling) {
        let mut referee = self.referee(before);
        self.rule_on(&mut referee, before, shot, record);
        referee.edit().scoresheet.clear_timeouts(before.side());
        self.end_stroke(referee, before)
    }

    /// Has the game's own rules judge a stroke.
    pub(super) fn rule_on(&self, referee: &mut Referee<'_>, before: &State, shot: &Shot, record: &Record) {
        let state = start_action(referee);
        state.in_hand = None;
        state.is_break = false;
        state.earlier = None;
        let places = state.balls.edit();
        for (ball, _) in before.on_table() {
            let is_off = record.off_table().contains(&ball);
            places[ball.index()] = Place::Out(if is_off { Out::OffTable } else { Out::Pocketed });
        }
        for &(ball, at) in &record.left {
            places[ball.index()] = Place::At(at);
        }
        self.rules_in(before).judge(referee, shot, record);
        if referee.ruling.reason.is_empty() {
            referee.say_pocketed(record.objects_pocketed());
        }
    }

    pub(super) fn end_stroke(&self, mut referee: Referee<'_>, before: &State) -> (State, Ruling) {
        self.follow_stalemate(&mut referee, before);
        self.count_rack(&mut referee);
        self.conclude(referee)
    }

    pub(super) fn choose(&self, before: &State, choice: &Choice) -> (State, Ruling) {
        if before.scoresheet.rack_winner.is_some() {
            return self.next_rack(before);
        }
        let id = choice.id.as_str();
        let mut referee = self.referee(before);
        start_action(&mut referee);
        let player = referee.player_name();
        referee.say(format_args!("{player} chose: {}.", choice.label));
        match Offer::from_id(id) {
            Some(Offer::HandBack) => referee.hand_back(),
            Some(Offer::Kitchen) => referee.give_hand(referee.spots().kitchen()),
            Some(Offer::Break) => self.rack_again(&mut referee),
            Some(Offer::BreakAgain) => {
                referee.hand_back();
                self.rack_again(&mut referee);
            }
            _ if id == SPOT_NEAREST => referee.spot_all(self.nearest_in_kitchen(before)),
            _ => {}
        }
        self.rules_in(before).choose(&mut referee, id);
        if before.is_lag() {
            referee.edit().scoresheet.breaker = referee.state().turn;
            self.rack_again(&mut referee);
        }
        referee.edit().earlier = None;
        self.count_rack(&mut referee);
        self.conclude(referee)
    }

    /// Starts an action that leaves the turn, any choices and the shot clock as they are.
    pub(super) fn aside<'a>(&'a self, before: &'a State) -> Referee<'a> {
        let mut referee = self.referee(before);
        referee.edit().actions += 1;
        referee
    }

    pub(super) fn place(&self, before: &State, at: Vec2) -> (State, Ruling) {
        let placed = self.placed(before, Some(at));
        let mut referee = self.aside(&placed);
        let player = referee.player_name();
        referee.say(format_args!("{player} placed the cue ball."));
        referee.finish()
    }

    /// `before` with the ball in hand moved to `at`, where that is given.
    pub(super) fn placed<'a>(&self, before: &'a State, at: Option<Vec2>) -> Cow<'a, State> {
        let mut state = Cow::Borrowed(before);
        if let Some(at) = at {
            state.to_mut().put(self.equipment.cue_balls[before.side()], Place::At(at));
        }
        state
    }

    /// Leaves a position from which play can go on, if the game has not ended.
    pub(super) fn conclude(&self, mut referee: Referee<'_>) -> (State, Ruling) {
        if referee.state().outcome.is_some() {
            referee.edit().close();
        }
        if referee.state().rack_outcome().is_some() {
            return referee.finish();
        }
        referee.stand_cue_ball();
        if let Some(ball) = self.nearest_in_kitchen(referee.state()) {
            let label = format!("Have {} spotted", referee.ball_name(ball));
            referee.offer(SPOT_NEAREST, label);
        }
        referee.finish()
    }

    fn rack_again(&self, referee: &mut Referee<'_>) {
        referee.edit().in_hand = None;
        self.rules.open(referee);
    }

    /// The ball on that is nearest the head string, if the striker and all such balls are behind it.
    fn nearest_in_kitchen(&self, state: &State) -> Option<BallId> {
        let kitchen @ Region::Kitchen { .. } =
            state.in_hand.filter(|_| !state.is_break && !state.must_choose)?
        else {
            return None;
        };
        let places =
            self.task(state).balls_on.into_iter().filter_map(|ball| Some((ball, state.position(ball)?)));
        let (ball, at) = places.max_by(|a, b| a.1.x.total_cmp(&b.1.x))?;
        kitchen.contains(at).then_some(ball)
    }
}

pub(super) fn start_action<'r>(referee: &'r mut Referee<'_>) -> &'r mut State {
    let state = referee.edit();
    state.actions += 1;
    state.choices.clear();
    state.must_choose = false;
    state.interrupted = false;
    state.scoresheet.is_extended = false;
    state
}
