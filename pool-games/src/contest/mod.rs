//! Running a game: who sits where, whose move it is, the computer's turns, undo and the end.
//!
//! A [`Game`] knows the rules. A [`Contest`] knows who plays it, and is what a front end drives. With no display:
//!
//! ```
//! use pool_games::contest::{Contest, Waiting};
//! use pool_games::{Game, Level, Player, Setup};
//! use pool_sim::Strike;
//!
//! let players = [Player::human("Left"), Player::computer(Level::Easy)];
//! let mut contest = Contest::new(Game::new(Setup::new("nine-ball").with_players(players))?);
//! contest.apply(0, Strike::new(0.0, 0.1))?;
//! contest.play_computers();
//! assert!(matches!(contest.waiting(), Waiting::Person | Waiting::Nobody));
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```
//!
//! With a display, every move takes the same three steps, whoever makes it:
//!
//! 1. It becomes [due](Contest::due): a person [proposes](Contest::propose) it, the computer has
//!    [thought](Contest::think) of it, or a referee elsewhere has [confirmed](Contest::confirm) it.
//! 2. The front end swings the cue for as long as it likes, and calls [`Contest::play_due`].
//! 3. [`Contest::step`] moves the balls in each frame, and gives the ruling when they stop.
//!
//! A contest reads no clock. A front end [says how much time has passed](Contest::pass_time), and a timeout is a move
//! like any other, so the same moves always give the same game.

mod clock;
mod following;
mod headway;
mod relay;
mod seats;
mod timing;
mod turn;
mod undo;

use pool_sim::Event;

pub use headway::{MAX_COMPUTER_ACTIONS, MAX_SCORELESS_ACTIONS, Stall};
pub use seats::{Seat, Seating};
pub use turn::{Move, Waiting};

use self::clock::Clock;
use self::headway::Headway;
use self::relay::Relay;
use crate::computer::{Computer, Thinking};
use crate::{Action, ActionError, Entry, Game, Outcome, Ruling};

/// A game and its players. The [module](self) says how to drive one.
#[derive(Debug)]
pub struct Contest {
    game: Game,
    /// Present when the referee is elsewhere.
    relay: Option<Relay>,
    /// The next move, when the referee is here.
    due: Option<Move>,
    thinking: Option<Thinking>,
    headway: Headway,
    clock: Clock,
}

impl Clone for Contest {
    /// The copy's computer starts its thought again, and comes to the same decision.
    fn clone(&self) -> Self {
        Self {
            game: self.game.clone(),
            relay: self.relay.clone(),
            due: self.due.clone(),
            thinking: None,
            headway: self.headway.clone(),
            clock: self.clock.clone(),
        }
    }
}

impl Contest {
    /// A contest that is refereed here, among the people and computers of the game's setup.
    pub fn new(game: Game) -> Self {
        Self {
            game,
            relay: None,
            due: None,
            thinking: None,
            headway: Headway::default(),
            clock: Clock::default(),
        }
    }

    /// A contest that is refereed elsewhere, as an online match is. `player` sits here; a spectator has none.
    pub fn following(game: Game, player: Option<usize>) -> Self {
        Self { relay: Some(Relay::new(player)), ..Self::new(game) }
    }

    /// The game as it stands.
    pub fn game(&self) -> &Game {
        &self.game
    }

    /// The game, to change in a way that the contest has no call for. A move that was due here is dropped.
    pub fn game_mut(&mut self) -> &mut Game {
        self.due = None;
        self.thinking = None;
        &mut self.game
    }

    /// Whether the referee is elsewhere.
    pub fn is_following(&self) -> bool {
        self.relay.is_some()
    }

    /// Who plays for `player`.
    pub fn seat(&self, player: usize) -> Seat {
        match (&self.relay, self.game.setup().players.get(player)) {
            (Some(relay), _) if relay.player == Some(player) => Seat::Person,
            (None, Some(player)) if player.level.is_some() => Seat::Computer,
            (None, Some(_)) => Seat::Person,
            _ => Seat::Elsewhere,
        }
    }

    /// What must happen next.
    pub fn waiting(&self) -> Waiting {
        if self.game.is_moving() {
            return Waiting::Balls;
        }
        if self.due().is_some() {
            return Waiting::Move;
        }
        if self.game.outcome().is_some() || self.stall().is_some() {
            return Waiting::Nobody;
        }
        if self.unconfirmed().is_some() {
            return Waiting::Referee;
        }
        match self.seat(self.game.turn()) {
            Seat::Person => Waiting::Person,
            Seat::Computer => Waiting::Computer,
            Seat::Elsewhere => Waiting::Opponent,
        }
    }

    /// Whether it is the turn of a person here, with no earlier move outstanding. Some games let them strike while
    /// balls move: [`Situation::can_strike`](crate::Situation::can_strike) says so.
    pub fn may_act(&self) -> bool {
        self.seat(self.game.turn()) == Seat::Person
            && self.game.outcome().is_none()
            && self.due.is_none()
            && self.relay.as_ref().is_none_or(Relay::is_settled)
    }

    /// Checks an action of the player in turn, who must [be free to act](Self::may_act). It becomes [due](Self::due),
    /// or, if the referee is elsewhere, [unconfirmed](Self::unconfirmed), for the caller to send.
    pub fn propose(&mut self, action: impl Into<Action>) -> Result<(), ActionError> {
        let action = action.into();
        let player = self.game.turn();
        self.game.check(player, &action)?;
        if !self.may_act() {
            return Err(ActionError::OutOfTurn { turn: player });
        }
        match &mut self.relay {
            Some(relay) => relay.unconfirmed = Some(action),
            None => self.due = Some(Move { player, action }),
        }
        Ok(())
    }

    /// Lets the computer, if it is to play, try at most so many more strokes. Returns whether its move is due.
    pub fn think(&mut self, simulations: u32) -> bool {
        if self.waiting() == Waiting::Computer
            && let Some(computer) = Computer::to_play(&self.game)
        {
            let thinking = self.thinking.get_or_insert_with(|| computer.think(&self.game));
            if thinking.work(simulations) {
                let player = self.game.turn();
                self.due = thinking.action().map(|action| Move { player, action });
                self.thinking = None;
            }
        }
        self.due.as_ref().is_some_and(|due| self.seat(due.player) == Seat::Computer)
    }

    /// How far the computer has got with its thought, from 0 to 1, while it has one.
    pub fn progress(&self) -> Option<f64> {
        self.thinking.as_ref().map(Thinking::progress)
    }

    /// The move that is ready to be played.
    pub fn due(&self) -> Option<&Move> {
        match &self.relay {
            Some(relay) => relay.next().filter(|_| !self.game.is_moving()),
            None => self.due.as_ref(),
        }
    }

    /// Begins the move that is [due](Self::due), if one is. A strike then needs [`step`](Self::step) or
    /// [`finish`](Self::finish); anything else is complete at once.
    ///
    /// # Errors
    /// If moving balls have made a proposal illegal since it was checked. It is dropped.
    pub fn play_due(&mut self) -> Result<(), ActionError> {
        if let Some(relay) = &mut self.relay {
            relay.begin_next(&mut self.game);
            return Ok(());
        }
        let Some(Move { player, action }) = self.due.take() else { return Ok(()) };
        let is_computers = self.seat(player) == Seat::Computer;
        if is_computers {
            self.headway.count(&self.game);
        }
        let begun = self.game.begin(player, action);
        match begun {
            Err(_) if is_computers => self.headway.give_up(),
            Ok(()) if !is_computers => self.headway = Headway::default(),
            _ => {}
        }
        begun
    }

    /// Has the computer, if it is to play, decide and begin its move. Returns whether it did.
    pub fn begin_computer(&mut self) -> bool {
        self.think(u32::MAX) && self.play_due().is_ok()
    }

    /// Runs the balls to rest, and plays the computers' turns until a person is to act, or nobody is.
    pub fn play_computers(&mut self) {
        self.finish();
        while self.begin_computer() {
            self.finish();
        }
    }

    /// Begins an action at once, for any player: a script's, a resignation, or one that a server has been sent.
    /// It takes the place of a move that was due.
    pub fn begin(&mut self, player: usize, action: impl Into<Action>) -> Result<(), ActionError> {
        self.game.begin(player, action)?;
        self.start_afresh();
        Ok(())
    }

    /// [Begins](Self::begin) an action, plays it to its end, and gives the record of it.
    pub fn apply(&mut self, player: usize, action: impl Into<Action>) -> Result<&Entry, ActionError> {
        self.begin(player, action)?;
        self.finish();
        Ok(self.game.entries().last().expect("a finished action is recorded"))
    }

    /// Moves the game on by `dt` seconds, and gives the ruling if a shot has just ended.
    pub fn step(&mut self, dt: f64) -> Option<Ruling> {
        let ruling = self.game.step(dt)?;
        Some(self.upheld(ruling))
    }

    /// Runs whatever is moving to rest, and gives the ruling on it.
    pub fn finish(&mut self) -> Option<Ruling> {
        let ruling = self.game.finish()?;
        Some(self.upheld(ruling))
    }

    /// Drains the [game's events](Game::events).
    pub fn events(&mut self) -> impl Iterator<Item = Event> + '_ {
        self.game.events()
    }

    /// Starts or stops [following how the balls turn](Game::track_orientation).
    pub fn track_orientation(&mut self, track: bool) {
        self.game.track_orientation(track);
    }

    /// [Forgets](Game::forget_past) all but the last action, to save memory.
    pub fn forget_past(&mut self) {
        self.clock.catch_up(&self.game);
        self.game.forget_past();
    }

    /// Why the computers have stopped short of the game's end, if they have.
    pub fn stall(&self) -> Option<Stall> {
        let is_computers_turn =
            self.game.outcome().is_none() && self.seat(self.game.turn()) == Seat::Computer;
        is_computers_turn.then(|| self.headway.stall(&self.game)).flatten()
    }

    /// Whether the game has been won by the side of a person who sits here.
    pub fn is_won_here(&self) -> bool {
        let Some(Outcome::Won { side }) = self.game.outcome() else { return false };
        let sides = self.game.state().scores().len();
        let mut winners = (side..self.game.setup().players.len()).step_by(sides);
        winners.any(|player| self.seat(player) == Seat::Person)
    }

    /// Forgets what was under way, since someone other than the computer has changed the game.
    fn start_afresh(&mut self) {
        self.due = None;
        self.thinking = None;
        self.headway = Headway::default();
    }

    fn upheld(&mut self, ruling: Ruling) -> Ruling {
        self.relay.as_mut().and_then(|relay| relay.overrule(&mut self.game)).unwrap_or(ruling)
    }
}
