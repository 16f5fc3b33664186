//! Checking a stated position, and taking it.

use std::collections::BTreeMap;

use super::Fixed;
use crate::referee::choices::INNINGS;
use crate::rules::{Limits, Note, Offer, Referee};
use crate::state::Place;
use crate::stored::{MAX_COUNT, MAX_TIME};
use crate::words::{either, list, title_of};
use crate::{InHand, NoteValue, Outcome, Position, PutBack, Region, SetupError, State, lag};

const MAX_CHOICES: usize = 100;
const MAX_NOTES: usize = 1000;

pub(super) type Notes = BTreeMap<String, NoteValue>;

impl Fixed {
    pub(super) fn limits(&self) -> Limits {
        let mut limits = self.rules.limits();
        if let Some(notes) = limits.notes.as_mut().filter(|_| self.start.scores.len() == 2) {
            notes.push(Note::Count(INNINGS));
        }
        limits
    }

    /// `None` for the usual place in a game that has none.
    pub(super) fn region_of(&self, hand: InHand) -> Option<Region> {
        match hand {
            InHand::Usual => {
                self.region_of(self.limits().in_hand.into_iter().find(|&hand| hand != InHand::Usual)?)
            }
            InHand::Anywhere => Some(Region::Anywhere),
            InHand::Kitchen => Some(self.equipment.spots.kitchen()),
            InHand::D => Some(self.equipment.spots.d()),
            InHand::Baulk => Some(self.equipment.spots.blackball_baulk()),
            InHand::Within(region) => Some(region),
        }
    }

    /// Checks the parts of the setup's position that need no rules.
    pub(super) fn check_numbers(&self) -> Result<(), SetupError> {
        let Some(position) = &self.setup.position else { return Ok(()) };
        let last_player = self.setup.players.len() - 1;
        let sides = self.start.scores.len();
        let is_for_each_side = |count| count == 0 || count == sides;
        let problem = format!("there is no such player; counting from 0, the last is {last_player}");
        require(position.turn.unwrap_or(0) <= last_player, "turn", &problem)?;
        let problem = format!("give one for each side, which is {sides} in all");
        require(is_for_each_side(position.scores.len()), "scores", &problem)?;
        require(is_for_each_side(position.fouls.len()), "fouls", &problem)?;
        let has_winner = !matches!(position.outcome, Some(Outcome::Won { side }) if side >= sides);
        require(
            has_winner,
            "outcome",
            &format!("there is no such side; counting from 0, the last is {}", sides - 1),
        )?;
        let can_be_lost = position.outcome != Some(Outcome::Lost) || sides == 1 || position.actions.is_some();
        require(can_be_lost, "outcome", "a game with several sides ends with a winner; name one")?;
        let problem = format!("it must be at most {MAX_COUNT}");
        require(position.actions.unwrap_or(0) <= MAX_COUNT as u32, "actions", &problem)?;
        let problem = format!("it must be from 0 to {MAX_TIME} seconds");
        require((0.0..=MAX_TIME).contains(&position.clock), "clock", &problem)?;
        require(
            position.clock == 0.0 || self.kind.has_clock(),
            "clock",
            "this game has no clock; leave it out",
        )?;
        require(!position.is_lag || sides == 2, "is_lag", "only two sides can lag; leave it out")?;
        if let Some(gap) = position.lag_gap {
            let is_second = position.is_lag && position.turn.unwrap_or(0) % 2 == 1;
            require(is_second, "lag_gap", "it is known only while the second side lags; leave it out")?;
            let is_on_table = (0.0..=self.equipment.table().size().x).contains(&gap);
            require(is_on_table, "lag_gap", "it must be from 0 to the table's length, in metres")?;
        }
        require(position.choices.len() <= MAX_CHOICES, "choices", &format!("give at most {MAX_CHOICES}"))?;
        let can_choose = !position.must_choose || !position.choices.is_empty();
        require(can_choose, "must_choose", "there is nothing to choose; give the choices, or leave it out")
    }

    /// Puts in the referee's hands all that `position` states.
    pub(super) fn take_position(
        &self,
        referee: &mut Referee<'_>,
        position: &Position,
    ) -> Result<(), SetupError> {
        self.take_scores(referee.edit(), position)?;
        self.take_notes(referee.edit(), &position.notes, "notes")?;
        self.take_hand(referee, position)?;
        for choice in &position.choices {
            let label = match Offer::from_id(&choice.id) {
                _ if !choice.label.is_empty() => choice.label.clone(),
                Some(offer) => referee.label(offer),
                None => title_of(&choice.id.replace('-', " ")),
            };
            referee.offer(&choice.id, label);
        }
        let state = referee.edit();
        state.is_break |= position.is_break;
        state.must_choose |= position.must_choose;
        state.outcome = position.outcome;
        if let Some(put_back) = &position.put_back {
            state.earlier = Some(Box::new(self.earlier(state, put_back)?));
        }
        Ok(())
    }

    fn take_scores(&self, state: &mut State, position: &Position) -> Result<(), SetupError> {
        let limits = self.limits();
        let is_over = position.outcome.is_some() || position.scoresheet.rack_winner.is_some();
        let allowed = if is_over { Limits::default().scores } else { limits.scores };
        for score in &position.scores {
            let problem = if score < allowed.start() {
                format!("a score here cannot be under {}; raise it", allowed.start())
            } else {
                format!("a side with {score} would have won; give at most {}", allowed.end())
            };
            require(allowed.contains(score), "scores", &problem)?;
        }
        for &fouls in &position.fouls {
            require(
                fouls == 0 || limits.counts_fouls,
                "fouls",
                "this game does not count fouls; leave them out",
            )?;
            require(fouls <= 2, "fouls", "a third foul in a row is paid for at once; give 0, 1 or 2")?;
        }
        if !position.scores.is_empty() {
            state.scores.clone_from(&position.scores);
        }
        if !position.fouls.is_empty() {
            state.fouls.clone_from(&position.fouls);
        }
        Ok(())
    }

    fn take_notes(&self, state: &mut State, notes: &Notes, part: &str) -> Result<(), SetupError> {
        require(notes.len() <= MAX_NOTES, part, &format!("give at most {MAX_NOTES}"))?;
        let known = self.limits().notes;
        for (name, value) in notes {
            let refuse = |problem| SetupError::position(format!("{part}.{name}"), problem);
            let (key, saved) = match (&known, value) {
                (Some(known), _) => {
                    let note = known
                        .iter()
                        .find(|note| note.name() == name)
                        .ok_or_else(|| refuse(unknown(known)))?;
                    let saved =
                        note.saved_as(value).map_err(|allowed| refuse(format!("it must be {allowed}")))?;
                    (note.key().into(), saved)
                }
                (None, &NoteValue::Number(number)) if number.unsigned_abs() <= MAX_COUNT as u64 => {
                    (name.clone().into(), number as i32)
                }
                (None, _) => {
                    return Err(refuse(format!("it must be a whole number, no larger than {MAX_COUNT}")));
                }
            };
            state.notes.insert(key, saved);
        }
        state.notes.retain(|_, saved| *saved != 0);
        Ok(())
    }

    fn take_hand(&self, referee: &mut Referee<'_>, position: &Position) -> Result<(), SetupError> {
        let cue_ball = referee.ball_in_turn();
        if referee.state().is_lag() {
            let is_empty = referee.state().on_table().all(|(ball, _)| ball == cue_ball);
            require(is_empty, "is_lag", "a lag is played on an empty table; leave out the other balls")?;
            referee.edit().in_hand = Some(lag::region(referee));
        } else if let Some(hand) = position.in_hand {
            // Play gives ball in hand anywhere when the usual region is full.
            let is_reached = position.actions.is_some() && hand == InHand::Anywhere;
            referee.edit().in_hand =
                if is_reached { self.region_of(hand) } else { self.allowed(hand, "in_hand")? };
        } else if referee.position(cue_ball).is_none() && referee.state().in_hand.is_none() {
            referee.edit().in_hand = self.region_of(InHand::Usual);
        }
        Ok(())
    }

    fn allowed(&self, hand: InHand, part: &str) -> Result<Option<Region>, SetupError> {
        let regions: Vec<_> =
            self.limits().in_hand.into_iter().filter_map(|hand| self.region_of(hand)).collect();
        require(!regions.is_empty(), part, "this game has no ball in hand; leave it out")?;
        let region = self.region_of(hand);
        match hand {
            InHand::Within(region) => {
                require(self.equipment.has_region(region), part, "that region is not on the table; move it")?;
            }
            _ => {
                let problem = format!("in this game a ball in hand goes {}", either(&regions));
                require(region.is_some_and(|region| regions.contains(&region)), part, &problem)?;
            }
        }
        Ok(region)
    }

    /// The state that `put_back` describes. A ball that was out of play then still is, in the same way.
    fn earlier(&self, state: &State, put_back: &PutBack) -> Result<State, SetupError> {
        let refuse = |problem: &str| SetupError::position("put_back", problem);
        if put_back.balls.len() != state.balls.len() {
            return Err(refuse(&format!(
                "give a place, or none, for each of the {} balls",
                state.balls.len()
            )));
        }
        let places = put_back.balls.iter().zip(state.balls.iter()).map(|places| match places {
            (&Some(at), _) => Place::At(at),
            (None, Place::At(_)) => Place::DOWN,
            (None, out) => out,
        });
        let mut earlier = State::new(state.scores.len(), places.collect());
        earlier.turn = put_back.turn;
        earlier.is_break = put_back.is_break;
        if let Some(hand) = put_back.in_hand {
            earlier.in_hand = self.allowed(hand, "put_back.in_hand")?;
        }
        self.take_notes(&mut earlier, &put_back.notes, "put_back.notes")?;
        self.check_rack(&earlier).map_err(refuse)?;
        self.rules.check(&self.referee(&earlier)).map_err(|error| refuse(&error.to_string()))?;
        Ok(earlier)
    }
}

fn require(holds: bool, part: &str, problem: &str) -> Result<(), SetupError> {
    if holds { Ok(()) } else { Err(SetupError::position(part, problem)) }
}

fn unknown(known: &[Note]) -> String {
    match list(known.iter().map(|note| note.name()), "and") {
        names if names.is_empty() => "this game remembers no such thing; leave it out".into(),
        names => format!("this game remembers no such thing, but only {names}"),
    }
}
