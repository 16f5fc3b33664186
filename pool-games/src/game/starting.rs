//! From a setup to the opening position.

use std::sync::Arc;

use pool_sim::{BallId, Simulation};

use super::equipping::equip;
use super::{Fixed, Game};
use crate::lag::{self, Lag};
use crate::rules::{Options, Referee, Rules};
use crate::setup::START;
use crate::state::Place;
use crate::{Catalogue, Marking, Position, Setup, SetupError, State, Warning};

impl Catalogue {
    /// Checks `setup` and starts its game.
    pub fn start(&self, setup: Setup) -> Result<Game, SetupError> {
        Game::start(self, setup, None)
    }
}

impl Game {
    /// Starts one of the [standard](Catalogue::standard) games.
    pub fn new(setup: Setup) -> Result<Self, SetupError> {
        Catalogue::standard().start(setup)
    }

    /// What is odd about the setup, though it can be played.
    pub fn warnings(&self) -> Vec<Warning> {
        let fixed = &*self.fixed;
        let task = fixed.task(&fixed.start);
        let mut warnings = Vec::new();
        let mut warn = |field: &str, message| warnings.push(Warning { field: field.into(), message });
        if task.goal.pots && task.balls_on.is_empty() && self.looks().len() == 1 {
            warn("balls", "there is nothing to pot, so the game is over at once; add another ball".into());
        }
        if task.goal.pots && self.table().pockets().is_empty() {
            warn("table", "the table has no pockets, so the game cannot be won; give it some".into());
        }
        if let Some(problem) = fixed.lack_of_room() {
            warn("spots", format!("{problem}; place the head and foot spots where there is room"));
        }
        let cue_ball = self.cue_ball_in(&fixed.start);
        let given = fixed.equipment.layout.get(cue_ball.index()).filter(|ball| ball.out.is_none());
        if let Some(region) = fixed.start.in_hand
            && given.is_some_and(|ball| !region.contains(ball.position))
        {
            warn(
                "balls",
                format!("the cue ball is in hand {region}, so it was moved there; move it, or leave it out"),
            );
        }
        warnings
    }

    /// `stored` is the opening position of a saved game.
    pub(super) fn start(
        catalogue: &Catalogue,
        mut setup: Setup,
        stored: Option<State>,
    ) -> Result<Self, SetupError> {
        let kind = catalogue.require(&setup.kind)?.clone();
        setup.complete_options(kind.options())?;
        setup.complete_players(kind.player_counts())?;
        let sides = kind.sides(setup.players.len());
        setup.race.as_ref().map_or(Ok(()), |race| race.check(sides))?;
        setup.shot_clock.map_or(Ok(()), |clock| clock.check(sides))?;
        let rules = kind.rules(&setup);
        let equipment = equip(catalogue, &kind, &*rules, &setup, stored.as_ref())?;
        let place = |index: usize| match equipment.layout.get(index) {
            Some(ball) => ball.out.map_or(Place::At(ball.position), Place::Out),
            None => Place::DOWN,
        };
        let start = State::new(equipment.cue_balls.len(), (0..equipment.looks.len()).map(place).collect());
        let mut fixed = Fixed { setup, kind, rules, equipment, start };
        fixed.check_spots()?;
        fixed.check_numbers()?;
        fixed.start = match stored {
            Some(state) => {
                fixed.check(&state).map_err(|problem| SetupError::Damaged { entry: None, problem })?;
                state
            }
            None => fixed.open()?,
        };
        let mut game = Self {
            entries: Vec::new(),
            state: fixed.start.clone(),
            simulation: Simulation::new(fixed.equipment.table().clone()),
            run: None,
            time: 0.0,
            undrained: Vec::new(),
            turned: None,
            fixed: Arc::new(fixed),
        };
        game.restart();
        Ok(game)
    }
}

impl Fixed {
    /// The opening position. Until this is called, `start` holds only the setup's own balls.
    fn open(&self) -> Result<State, SetupError> {
        let position = self.setup.position.clone().unwrap_or_default();
        let layout = &self.equipment.layout;
        let mut first = self.start.clone();
        first.turn = position.turn.unwrap_or(0);
        first.actions = position.actions.unwrap_or(0);
        if layout.iter().any(|ball| ball.pocketings > 0) {
            first.pocketings = layout.iter().map(|ball| ball.pocketings).collect();
        }
        let mut referee = self.referee(&first);
        self.set_out_balls(&mut referee, &position);
        self.take_position(&mut referee, &position)?;
        self.take_scoresheet(&mut referee, &position)?;
        if referee.state().is_mid_rack() && !layout.is_empty() && position.actions.is_none() {
            self.rules.join(&mut referee)?;
        }
        if referee.state().is_mid_rack() {
            self.rules.check(&referee)?;
        }
        let (state, _) = self.conclude(referee);
        let cramped = |_| SetupError::Table("there is no room for the balls; use a larger table".into());
        self.check(&state).map_err(cramped)?;
        Ok(state)
    }

    /// Decides who starts, unless that is stated; and racks, unless the setup has its own balls.
    fn set_out_balls(&self, referee: &mut Referee<'_>, position: &Position) {
        let sides = self.start.scores.len();
        let is_racked = self.equipment.layout.is_empty();
        let start = if position.turn.is_none() { Options(&self.setup.options).word(START) } else { "" };
        if start == "lots" {
            let winner = referee.random().below(sides);
            referee.give_turn(winner);
        }
        if position.is_lag || is_racked && start == "lag" && sides == 2 && position.outcome.is_none() {
            lag::resume(referee, self.kind.preset(), position.lag_gap);
        }
        if is_racked && referee.state().is_lag() {
            Lag.open(referee);
        } else if is_racked {
            self.rules.open(referee);
        }
    }

    fn take_scoresheet(&self, referee: &mut Referee<'_>, position: &Position) -> Result<(), SetupError> {
        let mut sheet = position.scoresheet.clone();
        if sheet.racks.is_empty() {
            sheet.racks = self.blank_scoresheet().racks;
        }
        let state = referee.edit();
        let is_fresh = state.is_break || self.equipment.layout.is_empty();
        if is_fresh && position.actions.is_none() && !state.is_lag() {
            sheet.breaker = state.turn;
        }
        self.check_scoresheet(&sheet, state)
            .map_err(|problem| SetupError::position("scoresheet", problem))?;
        state.scoresheet = sheet;
        if state.scoresheet.rack_winner.is_some() {
            state.in_hand = None;
            self.ask_for_next_rack(referee);
        }
        Ok(())
    }

    fn check_spots(&self) -> Result<(), SetupError> {
        let Some(places) = self.setup.spots else { return Ok(()) };
        let problem =
            if ![places.head, places.foot].iter().all(|&spot| self.equipment.fits(BallId::new(0), spot)) {
                Some("a ball must be able to stand on the head and foot spots".into())
            } else if places.foot.x <= places.head.x {
                Some("the foot spot must be at a greater x than the head spot".into())
            } else {
                self.lack_of_room()
            };
        problem.map_or(Ok(()), |problem| Err(SetupError::Spots(format!("{problem}; move them"))))
    }

    /// Why the spots in use do not suit the table, if they do not.
    fn lack_of_room(&self) -> Option<String> {
        let misplaced = self.equipment.markings.iter().find_map(|marking| match *marking {
            Marking::Spot(at) if !self.equipment.fits(BallId::new(0), at) => Some(at),
            _ => None,
        });
        if let Some(at) = misplaced {
            return Some(format!("no ball can stand on the spot at ({:.3}, {:.3})", at.x, at.y));
        }
        let mut trial = self.referee(&self.start);
        self.rules.open(&mut trial);
        trial.cramped.then(|| "there is no room for the rack".into())
    }
}
