//! Whose actions a run plays: a save's, the script's, and then the computers'.
//!
//! Each function gives false if the time limit ended the run.

use std::mem;

use pool_games::contest::Contest;
use pool_games::{Action, ActionError, NEXT_RACK};
use pool_sim::{BallId, Simulation};

use super::Played;
use super::motion::Run;
use crate::limits::MAX_KEPT_PLACES;
use crate::words::count;
use crate::{Error, ErrorKind, Play, RunOption, ScriptStep, Warning};

impl Run<'_, '_> {
    pub(super) fn play_cue_scene(&mut self) -> Result<bool, Error> {
        let has_time = (!self.outcome.options.replay || self.replay()?) && self.follow_script()?;
        let may_play = self.has_only_computers() || self.outcome.options.computers_answer;
        Ok(has_time && (!may_play || self.let_computers_play(None)?))
    }

    /// Plays a game's past actions again. After each, the saved position holds, whatever the physics now says.
    fn replay(&mut self) -> Result<bool, Error> {
        let Some(saved) = self.scene.play.game() else { return Ok(true) };
        for (index, entry) in saved.entries().iter().enumerate() {
            // Strikes that overlapped are played together, when the last of them is reached.
            let next = saved.entries().get(index + 1).map(|next| &next.action);
            let overlaps = matches!(next, Some(Action::Strike(shot)) if shot.tick.is_some());
            if !overlaps && let Some(game) = saved.replay_entry(index) {
                self.outcome.play = Play::Game(game);
                if !self.settle()? {
                    return Ok(false);
                }
            }
            self.outcome.played.push(Played::of(entry));
        }
        self.outcome.play = self.scene.play.clone();
        Ok(true)
    }

    pub(super) fn follow_script(&mut self) -> Result<bool, Error> {
        if !self.settle_and_record(self.action_count())? {
            return Ok(false);
        }
        let answers = self.outcome.options.computers_answer && !self.has_only_computers();
        let steps = &self.scene.steps;
        for (index, step) in steps.iter().enumerate() {
            if (answers && !self.let_computers_play(step.player)?) || !self.wait(step.wait)? {
                return Ok(false);
            }
            let before = self.action_count();
            let hindrance = match &mut self.outcome.play {
                Play::Physics(simulation) => act_freely(simulation, self.scene.cue_ball(), step)?,
                _ => self.act_in_game(step)?,
            };
            if let Some(hindrance) = hindrance {
                let passed = count(steps.len() - index, "action");
                self.outcome
                    .warnings
                    .push(step.place.warning(format_args!("{hindrance}; {passed} passed over")));
                break;
            }
            if !self.settle_and_record(before)? {
                return Ok(false);
            }
        }
        Ok(true)
    }

    /// Takes a step under a game's rules, or says why the script can go no further.
    fn act_in_game(&mut self, step: &ScriptStep) -> Result<Option<&'static str>, Error> {
        self.in_contest(|contest| start_next_rack(contest, &step.action));
        if let Some(ids) = self.in_contest(|contest| make_forced_choice(contest, &step.action)) {
            let message = format!("no \"choose\" was given, so the first of {ids} was taken");
            self.outcome.warnings.push(step.place.warning(message));
        }
        let begin = |contest: &mut Contest| {
            contest.begin(step.player.unwrap_or(contest.game().turn()), step.action.clone()).err()
        };
        let fault = self.in_contest(begin);
        let is_over = self.outcome.play.game().is_some_and(|game| game.outcome().is_some());
        match fault {
            None => Ok(None),
            Some(ActionError::GameOver) if is_over => Ok(Some("the game is over")),
            Some(ActionError::GameOver) => Ok(Some("that player is already out")),
            Some(fault) => Err(step.place.relay(ErrorKind::Action, fault, "change the action")),
        }
    }

    /// Plays the computers' turns, until it is a person's or that of the `scripted` player.
    fn let_computers_play(&mut self, scripted: Option<usize>) -> Result<bool, Error> {
        let mut before = self.action_count();
        while self.in_contest(|contest| Some(contest.game().turn()) != scripted && contest.begin_computer()) {
            if !self.settle_and_record(before)? {
                return Ok(false);
            }
            before = self.action_count();
        }
        if let Some(stall) = self.in_contest(|contest| contest.stall()) {
            let message = format!("the computers were stopped, since {stall}");
            self.outcome.warnings.push(Warning::new(None, "", message));
        }
        Ok(true)
    }

    /// Watchers are shown a [`Play`], which owns its game, so the contest has the game only while it acts.
    fn in_contest<T: Default>(&mut self, act: impl FnOnce(&mut Contest) -> T) -> T {
        let Play::Game(game) = &mut self.outcome.play else { return T::default() };
        let contest = self.contest.get_or_insert_with(|| Box::new(Contest::new(game.clone())));
        mem::swap(game, contest.game_mut());
        let answer = act(contest);
        mem::swap(game, contest.game_mut());
        answer
    }

    fn has_only_computers(&self) -> bool {
        self.outcome
            .play
            .game()
            .is_some_and(|game| game.setup().players.iter().all(|player| player.level.is_some()))
    }

    fn action_count(&self) -> u32 {
        self.outcome.play.game().map_or(0, |game| game.action_count())
    }

    /// Settles, and notes the actions that the game has finished since it had finished `before`.
    fn settle_and_record(&mut self, before: u32) -> Result<bool, Error> {
        let has_time = self.settle()?;
        let Play::Game(game) = &mut self.outcome.play else { return Ok(has_time) };
        let first = game.entries().len() - (game.action_count() - before) as usize;
        self.outcome.played.extend(game.entries()[first..].iter().map(Played::of));
        if self.outcome.options.forget_past {
            game.forget_past();
        } else if game.entries().len() * game.looks().len() > MAX_KEPT_PLACES {
            let message =
                format!("the game's history would hold over the limit of {MAX_KEPT_PLACES} places of balls");
            let error = Error::new(ErrorKind::Limit, message, "play fewer shots, or keep no history");
            return Err(error.cured_by(&[RunOption::ForgetPast]));
        }
        Ok(has_time)
    }
}

/// A script need not ask for the next rack of a match.
fn start_next_rack(contest: &mut Contest, next: &Action) {
    let game = contest.game();
    let next_rack = Action::Choose(NEXT_RACK.into());
    let needs_rack = *next != next_rack && !matches!(next, Action::Resign | Action::Timeout);
    if needs_rack && game.state().scoresheet().rack_winner.is_some() {
        contest.begin(game.turn(), next_rack).ok();
    }
}

/// Takes the first choice on offer, if one must be made before `next`, and lists them all.
///
/// Whether the rules demand a choice depends on how the last shot went, which a script cannot always foresee.
fn make_forced_choice(contest: &mut Contest, next: &Action) -> Option<String> {
    let state = contest.game().state();
    if !state.must_choose() || !matches!(next, Action::Strike(_) | Action::Place(_)) {
        return None;
    }
    let ids: Vec<_> = state.choices().iter().map(|choice| choice.id.clone()).collect();
    contest.begin(state.turn(), Action::Choose(ids.first()?.clone())).ok()?;
    Some(ids.join(", "))
}

/// Takes a step with no rules, or says why the script can go no further.
pub(super) fn act_freely(
    simulation: &mut Simulation,
    cue_ball: Option<BallId>,
    step: &ScriptStep,
) -> Result<Option<&'static str>, Error> {
    let Some(cue_ball) = cue_ball else { return Ok(Some("there is no ball")) };
    let (place, strike) = match &step.action {
        Action::Place(place) => (Some(*place), None),
        Action::Strike(shot) => (shot.from, Some(shot.strike)),
        _ => return Err(step.place.error(ErrorKind::Action, "this needs a game", "add a \"game\" section")),
    };
    let placed = place.map_or(Ok(()), |place| simulation.place_ball(cue_ball, place));
    match placed.and_then(|()| strike.map_or(Ok(()), |strike| simulation.strike(cue_ball, strike))) {
        Ok(()) => Ok(None),
        Err(pool_sim::Error::NotOnTable(_)) => Ok(Some("the cue ball is no longer on the table")),
        Err(fault) => Err(step.place.relay(ErrorKind::Action, fault, "change the shot")),
    }
}
