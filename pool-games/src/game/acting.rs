//! Checking an action, and starting it.

use std::borrow::Cow;

use pool_sim::{Error, Simulation, Vec2};

use super::Game;
use crate::{Action, ActionError, Ruling, Shot, State};

impl Game {
    /// Plays an action to its end, and gives the ruling.
    pub fn apply(&mut self, player: usize, action: impl Into<Action>) -> Result<Ruling, ActionError> {
        self.begin(player, action)?;
        self.finish();
        Ok(self.entries.last().map(|entry| entry.ruling.clone()).unwrap_or_default())
    }

    /// Starts an action. A strike then needs [`step`](Self::step) or [`finish`](Self::finish); anything else is
    /// complete at once.
    pub fn begin(&mut self, player: usize, action: impl Into<Action>) -> Result<(), ActionError> {
        let action = action.into();
        if self.is_moving() {
            return self.begin_in_motion(player, action);
        }
        self.check_turn(player, &action)?;
        let (state, ruling) = match &action {
            Action::Strike(shot) => return self.strike(player, *shot),
            Action::Place(at) => {
                self.check_place(*at)?;
                self.fixed.place(&self.state, *at)
            }
            Action::Choose(id) => {
                let choice = self.state.choices.iter().find(|choice| choice.id == *id);
                let choice = choice.ok_or_else(|| ActionError::UnknownChoice { offered: self.offered() })?;
                self.fixed.choose(&self.state, choice)
            }
            Action::Resign => self.fixed.resign(&self.state, player).ok_or(ActionError::GameOver)?,
            Action::Concede => self.fixed.concede(&self.state, player)?,
            Action::Stalemate => self.call_stalemate(player)?,
            Action::Extend if self.may_extend() => self.fixed.extend(&self.state),
            Action::Extend => return Err(ActionError::NoExtension),
            Action::Timeout => self.fixed.time_out(&self.state)?,
            Action::Opening => return Err(ActionError::NotAnAction),
        };
        self.record(player, action, state, ruling);
        self.reset_balls();
        Ok(())
    }

    /// Whether [`begin`](Self::begin) would accept an action.
    pub fn check(&self, player: usize, action: &Action) -> Result<(), ActionError> {
        self.bare().begin(player, action.clone())
    }

    /// Whether the ball in hand may go `at` a place, in metres.
    pub fn check_place(&self, at: impl Into<Vec2>) -> Result<(), ActionError> {
        let at = at.into();
        self.check_ready()?;
        let region = self.state.in_hand.ok_or(ActionError::NotInHand)?;
        let ball = self.cue_ball();
        if !region.contains(at) {
            return Err(ActionError::OutsideRegion(region));
        }
        self.simulation
            .check_place(at, self.fixed.equipment.radius(ball), Some(ball))
            .map_err(ActionError::Place)?;
        if self.table().contains(at) { Ok(()) } else { Err(ActionError::Place(Error::OutsideTable)) }
    }

    /// A legal place for the ball in hand: `at` itself if it will do, or else one close to it. In metres.
    pub fn nearest_place(&self, at: impl Into<Vec2>) -> Option<Vec2> {
        self.check_ready().ok()?;
        self.fixed.referee(&self.state).nearest_place(self.cue_ball(), at.into(), self.state.in_hand?)
    }

    /// Checks a shot from rest. Gives it with its call complete, and the position and balls to play it on.
    pub(super) fn address(
        &self,
        player: usize,
        shot: Shot,
    ) -> Result<(Shot, Cow<'_, State>, Cow<'_, Simulation>), ActionError> {
        self.check_turn(player, &Action::Strike(shot))?;
        self.check_ready()?;
        shot.strike.check().map_err(ActionError::Strike)?;
        shot.from.map_or(Ok(()), |at| self.check_place(at))?;
        let before = self.fixed.placed(&self.state, shot.from);
        let simulation =
            shot.from.map_or(Cow::Borrowed(&self.simulation), |_| Cow::Owned(self.set_out(&before)));
        let call = self.declared(&shot, &simulation)?;
        Ok((Shot { call, tick: None, ..shot }, before, simulation))
    }

    fn strike(&mut self, player: usize, shot: Shot) -> Result<(), ActionError> {
        let cue_ball = self.cue_ball();
        let (shot, before, simulation) = self.address(player, shot)?;
        if let Cow::Owned(mut placed) = simulation {
            placed.strike(cue_ball, shot.strike).map_err(ActionError::Strike)?;
            self.state = before.into_owned();
            self.simulation = placed;
        } else {
            // A strike that is refused changes nothing.
            self.simulation.strike(cue_ball, shot.strike).map_err(ActionError::Strike)?;
        }
        self.undrained.clear();
        self.start_run(player, shot.into());
        Ok(())
    }

    /// Works on a copy, since the clock must move before it is known whether the action is legal.
    fn begin_in_motion(&mut self, player: usize, action: Action) -> Result<(), ActionError> {
        self.check_turn(player, &action)?;
        let mut game = Self { turned: self.turned.clone(), undrained: self.undrained.clone(), ..self.bare() };
        match action {
            Action::Strike(shot) if self.kind().allows_strikes_in_motion() => game.interrupt(player, shot)?,
            Action::Resign | Action::Concede => {
                game.finish();
                game.begin(player, action)?;
            }
            _ => return Err(ActionError::BallsMoving),
        }
        let added = std::mem::replace(&mut game.entries, std::mem::take(&mut self.entries));
        added.into_iter().for_each(|entry| game.keep(entry));
        *self = game;
        Ok(())
    }

    fn check_turn(&self, player: usize, action: &Action) -> Result<(), ActionError> {
        if self.outcome().is_some() {
            Err(ActionError::GameOver)
        } else if player >= self.setup().players.len() {
            Err(ActionError::NoSuchPlayer)
        } else if player != self.turn() && !action.is_allowed_out_of_turn() {
            Err(ActionError::OutOfTurn { turn: self.turn() })
        } else {
            Ok(())
        }
    }

    fn check_ready(&self) -> Result<(), ActionError> {
        if self.is_moving() {
            Err(ActionError::BallsMoving)
        } else if self.state.must_choose {
            Err(ActionError::MustChoose { offered: self.offered() })
        } else {
            Ok(())
        }
    }

    fn offered(&self) -> Vec<String> {
        self.state.choices.iter().map(|choice| choice.id.clone()).collect()
    }
}
