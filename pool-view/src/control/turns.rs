//! A contest at a watchable pace: a pause for each ruling to be read, and a swing of the cue before each shot.

use pool_games::contest::{Contest, Move, Seat, Waiting};
use pool_games::{Action, Game, Situation};
use pool_sim::{Event, Vec2};

use super::aim::Aim;
use super::swing::Swing;
use crate::host::{Outbox, Request};

/// The least time that the computer seems to think, so that a person can read the last ruling. Seconds.
const LEAST_THOUGHT: f64 = 0.7;
/// The same after a foul, whose reason takes longer.
const LEAST_THOUGHT_AFTER_FOUL: f64 = 2.5;
/// The same before it starts the next rack of a match.
const LEAST_THOUGHT_AFTER_RACK: f64 = 4.0;
const HURRY: f64 = 5.0;

pub(crate) struct Turns {
    contest: Contest,
    situation: Situation,
    /// Goes up at each stroke, choice and jump, after which a person's controls are set up afresh.
    visit: u64,
    swing: Option<Swing>,
    /// The cue as the last swing left it.
    cue: Aim,
    /// Seconds since the last action was complete.
    waited: f64,
    hurrying: bool,
    /// There is a finished shot to watch again.
    replayable: bool,
    may_resign: bool,
}

/// What the balls did in one frame.
pub(crate) struct Motion {
    pub(crate) events: Vec<Event>,
    /// The game's time at the frame's start, and its seconds to each real one.
    pub(crate) start: f64,
    pub(crate) rate: f64,
}

impl Turns {
    pub(crate) fn new(contest: Contest) -> Self {
        let mut turns = Self {
            situation: contest.game().situation(),
            contest,
            visit: 0,
            swing: None,
            cue: Aim::default(),
            waited: 0.0,
            hurrying: false,
            replayable: false,
            may_resign: false,
        };
        turns.jumped();
        turns
    }

    /// Goes on with another game on the same screen.
    pub(crate) fn replace(&mut self, game: Game) {
        self.contest = Contest::new(game);
        self.jumped();
    }

    pub(crate) fn contest(&self) -> &Contest {
        &self.contest
    }

    pub(crate) fn game(&self) -> &Game {
        self.contest.game()
    }

    pub(crate) fn situation(&self) -> &Situation {
        &self.situation
    }

    pub(crate) fn visit(&self) -> u64 {
        self.visit
    }

    pub(crate) fn swing(&self) -> Option<Swing> {
        self.swing
    }

    pub(crate) fn cue(&self) -> Aim {
        self.cue
    }

    pub(crate) fn is_hurrying(&self) -> bool {
        self.hurrying
    }

    pub(crate) fn is_replayable(&self) -> bool {
        self.replayable
    }

    pub(crate) fn may_resign(&self) -> bool {
        self.may_resign
    }

    pub(crate) fn is_online(&self) -> bool {
        self.contest.is_following()
    }

    pub(crate) fn sits_here(&self, player: usize) -> bool {
        self.contest.seat(player) == Seat::Person
    }

    pub(crate) fn is_own_turn(&self) -> bool {
        self.sits_here(self.situation.turn)
    }

    /// Online, the player at this screen. None for a spectator.
    pub(crate) fn own_player(&self) -> Option<usize> {
        (0..self.game().setup().players.len()).find(|&player| self.is_online() && self.sits_here(player))
    }

    /// Where the cue ball lies, and its radius.
    pub(crate) fn cue_ball(&self) -> (Vec2, f64) {
        match self.game().simulation().ball(self.situation.cue_ball) {
            Some(ball) => (ball.position().xy(), ball.radius()),
            None => (Vec2::ZERO, self.game().table().ball_radius()),
        }
    }

    /// Whether anything will happen without a person.
    pub(crate) fn is_busy(&self) -> bool {
        self.swing.is_some()
            || matches!(self.contest.waiting(), Waiting::Balls | Waiting::Move | Waiting::Computer)
    }

    /// A person's action. Online it goes to the host, and comes back when it is confirmed.
    pub(crate) fn act(&mut self, action: Action, out: &mut Outbox) {
        match self.contest.propose(action.clone()) {
            Err(error) => out.toast = Some(error.to_string()),
            Ok(()) if self.is_online() => out.requests.push(Request::Act(action)),
            Ok(()) => self.start_due(out),
        }
    }

    /// An action that someone here may take out of turn.
    pub(crate) fn interject(&mut self, action: Action, out: &mut Outbox) {
        let Some(player) = self.who_may(&action) else { return };
        if self.is_online() {
            return out.ask(if action == Action::Resign { Request::Resign } else { Request::Act(action) });
        }
        let ends_rack = action != Action::Stalemate;
        if self.contest.begin(player, action).is_ok() {
            self.visit += u64::from(ends_rack);
            self.swing = None;
            self.settle(out);
        }
    }

    pub(crate) fn pass_time(&mut self, seconds: f64) {
        self.contest.pass_time(seconds);
    }

    pub(crate) fn set_time_left(&mut self, seconds: Option<f64>) {
        self.contest.set_time_left(seconds);
    }

    pub(crate) fn think(&mut self, simulations: u32) {
        self.contest.think(simulations);
    }

    pub(crate) fn toggle_hurry(&mut self) {
        self.hurrying = !self.hurrying && self.game().is_moving();
    }

    /// Goes back to before a person's last decision, and gives it.
    pub(crate) fn undo(&mut self, out: &mut Outbox) -> Option<Action> {
        let undone = self.contest.undo()?;
        self.jumped();
        out.changed();
        Some(undone.action)
    }

    /// Takes the host's game after anyone's next action, and says whether the screen has jumped ahead.
    pub(crate) fn confirm(&mut self, after: Game) -> bool {
        let has_jumped = self.contest.confirm(after);
        if has_jumped {
            self.jumped();
        }
        has_jumped
    }

    pub(crate) fn refuse(&mut self) {
        self.contest.refuse();
    }

    /// Shows an action as sent. One that can no longer be played is left for the host to refuse.
    pub(crate) fn await_answer(&mut self, action: Action) {
        self.contest.propose(action).ok();
    }

    /// Takes the same position with a longer past. If play has moved on, there is a newer shot to replay anyway.
    pub(crate) fn recall(&mut self, game: Game) {
        if self.is_online() && !self.is_busy() && game.state() == self.game().state() {
            *self.contest.game_mut() = game;
            self.contest.track_orientation(true);
            self.refresh();
        }
    }

    /// Lets time pass for the players.
    pub(crate) fn pace(&mut self, seconds: f64, out: &mut Outbox) {
        self.waited += seconds;
        if self.swing.is_none_or(Swing::has_struck) {
            self.start_due(out);
        }
        let Some(swing) = &mut self.swing else { return };
        let strikes = swing.advance(seconds);
        self.cue = swing.aim();
        self.swing.take_if(|swing| swing.follow_through() >= 1.0);
        if strikes {
            self.play_due(out);
        }
    }

    /// Lets time pass for the balls and the game's clock.
    pub(crate) fn roll(&mut self, seconds: f64, out: &mut Outbox) -> Motion {
        let start = self.game().time();
        let was_moving = self.game().is_moving();
        let hurry = was_moving && !self.situation.can_strike && (self.hurrying || only_spinning(self.game()));
        let rate = if hurry { HURRY } else { 1.0 };
        self.contest.step(seconds * rate);
        let has_ticked = self.situation.clock.is_some() && start.floor() != self.game().time().floor();
        if was_moving && !self.game().is_moving() {
            self.settle(out);
        } else if was_moving || has_ticked {
            self.situation = self.game().situation();
            out.redraw = true;
        }
        Motion { events: self.contest.events().collect(), start, rate }
    }

    /// Shows the move that is due: a shot by swinging the cue, anything else at once.
    fn start_due(&mut self, out: &mut Outbox) {
        let Some(Move { player, action, .. }) = self.contest.due() else { return };
        let after_foul = self.situation.ruling.as_ref().is_some_and(|ruling| ruling.foul.is_some());
        let least = if self.situation.rack_winner.is_some() {
            LEAST_THOUGHT_AFTER_RACK
        } else if after_foul {
            LEAST_THOUGHT_AFTER_FOUL
        } else {
            LEAST_THOUGHT
        };
        match *action {
            _ if self.contest.seat(*player) == Seat::Computer && self.waited < least => {}
            Action::Strike(shot) => {
                let was = (!self.sits_here(*player)).then_some(self.cue);
                self.swing = Some(Swing::new(shot, shot.from.unwrap_or(self.cue_ball().0), was));
            }
            _ => self.play_due(out),
        }
    }

    fn play_due(&mut self, out: &mut Outbox) {
        let carries_on = self.contest.due().is_some_and(|due| {
            matches!(due.action, Action::Place(_) | Action::Resign | Action::Extend | Action::Stalemate)
        });
        self.visit += u64::from(!carries_on);
        if let Err(error) = self.contest.play_due() {
            out.toast = Some(error.to_string());
        }
        if self.game().is_moving() {
            out.revision += 1;
            self.refresh();
        } else {
            self.settle(out);
        }
    }

    /// An action is complete.
    fn settle(&mut self, out: &mut Outbox) {
        self.hurrying = false;
        self.waited = 0.0;
        self.refresh();
        if !self.is_online() {
            out.changed();
        }
    }

    /// The game is at another position, which no shot led to.
    fn jumped(&mut self) {
        self.contest.track_orientation(true);
        self.visit += 1;
        self.swing = None;
        self.hurrying = false;
        self.waited = 0.0;
        self.refresh();
    }

    fn refresh(&mut self) {
        let game = self.contest.game();
        self.situation = game.situation();
        self.replayable = !game.is_moving() && game.replay().is_some();
        if !game.is_moving() {
            self.may_resign = self.who_may(&Action::Resign).is_some();
        }
    }
}

/// Nobody wants to wait for a ball to stop turning on the spot.
pub(crate) fn only_spinning(game: &Game) -> bool {
    game.simulation().balls().all(|(_, ball)| !ball.is_on_table() || ball.velocity().length_squared() == 0.0)
}
