//! Stating where a game stands, as a setup that starts from there.

use pool_sim::{BallId, Vec2, Vec3};

use super::positions::Notes;
use super::{Fixed, Game};
use crate::rules::Limits;
use crate::state::Place;
use crate::{BallSetup, InHand, NoteValue, Position, PutBack, Region, Scoresheet, Setup, State, lag};

impl Game {
    /// A setup that starts from where this game stands, and goes on exactly as it would. A shot in motion is taken as
    /// it will end. Every ball is listed, in the order of the ids.
    ///
    /// ```
    /// use pool_games::{Game, Setup};
    /// use pool_sim::Strike;
    ///
    /// let mut game = Game::new(Setup::new("nine-ball"))?;
    /// game.apply(0, Strike::new(0.0, 7.0))?;
    /// let again = Game::new(game.setup_here())?;
    /// assert_eq!(again.situation().prompt, game.situation().prompt);
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn setup_here(&self) -> Setup {
        let mut game = self.bare();
        game.finish();
        let mut position = self.fixed.position_of(&game.state);
        if self.kind().has_clock() {
            position.clock = game.time();
        }
        let balls = (0..self.looks().len()).map(|index| game.ball_here(BallId::new(index)));
        self.setup().clone().with_balls(balls).with_position(position)
    }

    /// As [`setup_here`](Self::setup_here), but of this rack alone, with no match around it and no shot clock.
    pub(crate) fn rack_here(&self) -> Setup {
        let mut rack = self.bare();
        rack.state.outcome = self.state.rack_outcome();
        if rack.state.outcome.is_some() {
            rack.state.close();
        }
        rack.state.scoresheet = Scoresheet::default();
        Setup { race: None, shot_clock: None, ..rack.setup_here() }
    }

    /// What a [`Position`] of this game may hold.
    pub fn limits(&self) -> Limits {
        self.fixed.limits()
    }

    fn ball_here(&self, id: BallId) -> BallSetup {
        let look = &self.looks()[id.index()];
        let given = self.fixed.equipment.layout.get(id.index());
        let mut ball = given.cloned().unwrap_or_else(|| BallSetup::new("", look.colour, Vec2::ZERO));
        let home = ball.home.or(ball.out.is_none().then_some(ball.position));
        ball.colour_name.clone_from(&look.colour_name);
        ball.colour = look.colour;
        ball.velocity = Vec3::ZERO;
        ball.spin = Vec3::ZERO;
        // The simulation has a stored ball clear of a cushion that has since been corrected.
        let standing = self.simulation.ball(id).filter(|ball| ball.is_on_table());
        ball.position = standing.map_or(Vec2::ZERO, |ball| ball.position().xy());
        ball.out = match self.state.balls.get(id.index()) {
            Some(Place::Out(out)) => Some(out),
            _ => None,
        };
        if !self.kind().takes_any_balls() {
            ball.number = look.number;
        } else if !self.fixed.equipment.cue_balls.contains(&id) {
            ball.home = home.filter(|&home| ball.out.is_some() || home != ball.position);
            ball.pocketings = self.state.pocketings.get(id.index()).unwrap_or(0);
        }
        ball
    }
}

impl Fixed {
    fn position_of(&self, state: &State) -> Position {
        let put_back = state.earlier.as_ref().map(|earlier| PutBack {
            balls: (0..earlier.balls.len()).map(|index| earlier.position(BallId::new(index))).collect(),
            turn: earlier.turn,
            in_hand: earlier.in_hand.map(|region| self.hand_in(region)),
            is_break: earlier.is_break,
            notes: self.notes_of(earlier),
        });
        let has_fouls = state.fouls.iter().any(|&fouls| fouls > 0);
        Position {
            turn: Some(state.turn),
            scores: state.scores.clone(),
            fouls: if has_fouls { state.fouls.clone() } else { Vec::new() },
            in_hand: state.in_hand.map(|region| self.hand_in(region)),
            is_break: state.is_break,
            is_lag: state.is_lag(),
            lag_gap: lag::first_gap(state),
            choices: state.choices.clone(),
            must_choose: state.must_choose,
            notes: self.notes_of(state),
            put_back,
            outcome: state.outcome,
            clock: 0.0,
            actions: Some(state.actions),
            scoresheet: state.scoresheet.clone(),
        }
    }

    fn notes_of(&self, state: &State) -> Notes {
        let known = self.limits().notes.unwrap_or_default();
        let kept = state.notes.iter().filter(|(key, _)| !(state.is_lag() && lag::owns_note(key)));
        kept.map(|(key, &saved)| match known.iter().find(|note| note.key() == key) {
            Some(note) => (note.name().into(), note.value_of(saved)),
            None => (key.to_string(), NoteValue::Number(saved.into())),
        })
        .collect()
    }

    fn hand_in(&self, region: Region) -> InHand {
        let mut named = [InHand::Anywhere, InHand::Kitchen, InHand::D, InHand::Baulk].into_iter();
        named.find(|&hand| self.region_of(hand) == Some(region)).unwrap_or(InHand::Within(region))
    }
}
