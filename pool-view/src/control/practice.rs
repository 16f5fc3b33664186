//! The practice table's position, as the player changes it.

use pool_games::practice::{Board, Records};
use pool_games::{Game, Kind, Level, Player};
use pool_sim::{BallId, Vec2};

use super::command::Edit;

/// The most changes that can be undone.
const MOST_EARLIER: usize = 100;

#[derive(Clone, Debug)]
pub(crate) struct Practice {
    pub(crate) board: Board,
    pub(crate) is_arranging: bool,
    /// The ball that the keys move, or that the next press on the cloth puts down.
    pub(crate) selected: Option<BallId>,
    /// Who takes the other seats when the position is played on. None for people.
    pub(crate) opponent: Option<Level>,
    /// There is a screen to go back to.
    pub(crate) can_return: bool,
    /// The board and the play on it, before each change.
    earlier: Vec<(Board, Game)>,
    /// The ball that the last change moved by a key. Its run of steps is one change, until a shot is played.
    nudged: Option<BallId>,
}

impl Practice {
    pub(crate) fn new(board: Board) -> Self {
        Self {
            board,
            is_arranging: false,
            selected: None,
            opponent: Some(Level::Easy),
            can_return: false,
            earlier: Vec::new(),
            nudged: None,
        }
    }

    pub(crate) fn is_changed(&self) -> bool {
        !self.earlier.is_empty()
    }

    /// Changes the position that `played` has reached, and gives the table to play on next.
    pub(crate) fn change(
        &mut self,
        played: &Game,
        change: impl FnOnce(&mut Board) -> Result<(), String>,
    ) -> Result<Game, String> {
        self.board.follow(played);
        let before = self.board.clone();
        change(&mut self.board)?;
        if self.earlier.len() == MOST_EARLIER {
            self.earlier.remove(0);
        }
        self.earlier.push((before, played.clone()));
        self.nudged = None;
        Ok(self.board.table().clone())
    }

    /// As [`change`](Self::change), for the edits that change the position.
    pub(crate) fn edit(&mut self, edit: Edit, played: &Game) -> Result<Game, String> {
        let selected = self.selected;
        let seed = played.setup().seed.wrapping_add(self.earlier.len() as u64);
        // These bring another set of balls.
        if matches!(edit, Edit::Game(_) | Edit::Table(_) | Edit::Rack) {
            self.selected = None;
        }
        self.change(played, |board| {
            let name = |kind: &Kind| kind.name().to_owned();
            match edit {
                Edit::Rack => board.rack(seed).map_err(|error| error.to_string())?,
                Edit::Game(index) => {
                    let game = index.and_then(|index| board.games().get(index)).map(name);
                    board.set_game(game.as_deref(), None).map_err(|error| error.to_string())?;
                }
                Edit::Table(table) => {
                    let game = board.game().map(name);
                    board.set_game(game.as_deref(), Some(table)).map_err(|error| error.to_string())?;
                }
                Edit::Clear => board.clear(),
                Edit::Lift if !selected.is_some_and(|ball| board.lift(ball)) => {
                    return Err("Pick a ball to take off. The cue ball stays.".to_owned());
                }
                Edit::Turn(player) => board.set_turn(player),
                Edit::InHand(in_hand) => board.set_in_hand(in_hand),
                _ => {}
            }
            Ok(())
        })
    }

    /// Moves the selected ball by so many of its radii, hopping over any ball in its way. One that is off the table
    /// comes on in the middle.
    pub(crate) fn nudge(&mut self, by: Vec2, played: &Game) -> Option<Game> {
        let ball = *self.selected.get_or_insert(played.cue_ball());
        let simulation = self.board.table().simulation();
        let radius = simulation.ball(ball)?.radius();
        let wanted = played.state().position(ball).map_or(played.table().size() / 2.0, |at| at + by * radius);
        let way = by.normalized()?;
        let mut onward = (0..12).map(|hop| wanted + way * (0.5 * radius * f64::from(hop)));
        let at = onward.find(|&at| simulation.is_free(at, radius, Some(ball))).unwrap_or(wanted);
        if self.nudged == Some(ball) && !played.can_undo() {
            self.board.put(ball, at);
        } else {
            self.put(ball, at, played).ok()?;
            self.nudged = Some(ball);
        }
        Some(self.board.table().clone())
    }

    pub(crate) fn put(&mut self, ball: BallId, at: Vec2, played: &Game) -> Result<Game, String> {
        self.change(played, |board| board.put(ball, at).then_some(()).ok_or("There is no room there.".into()))
    }

    /// Takes back the last change, and gives the play as it was before it.
    pub(crate) fn undo(&mut self) -> Option<Game> {
        let (board, played) = self.earlier.pop()?;
        self.board = board;
        self.selected = None;
        self.nudged = None;
        Some(played)
    }

    pub(crate) fn select_next(&mut self) {
        let count = self.board.table().looks().len();
        self.selected = Some(BallId::new(self.selected.map_or(0, |ball| (ball.index() + 1) % count)));
    }

    /// The balls that are off the table, in order of number, with how many look like each.
    pub(crate) fn tray(&self) -> Vec<(BallId, usize)> {
        let table = self.board.table();
        let look = |ball: BallId| &table.looks()[ball.index()];
        let mut tray: Vec<(BallId, usize)> = Vec::new();
        for ball in (0..table.looks().len()).map(BallId::new) {
            if table.state().position(ball).is_none() {
                match tray.iter_mut().find(|(other, _)| look(*other) == look(ball)) {
                    Some((_, count)) => *count += 1,
                    None => tray.push((ball, 1)),
                }
            }
        }
        tray.sort_by_key(|&(ball, _)| look(ball).number);
        tray
    }

    /// The ball that a press on the bare cloth puts down.
    pub(crate) fn next_ball(&self) -> Option<BallId> {
        let is_off = |ball: &BallId| self.board.table().state().position(*ball).is_none();
        self.selected.filter(is_off).or_else(|| self.tray().first().map(|&(ball, _)| ball))
    }

    /// The position as its game. The player at this screen has the first seat.
    pub(crate) fn play_on(&self, records: &Records) -> Result<Game, String> {
        let player = |seat: usize| {
            self.opponent.filter(|_| seat % 2 == 1).map_or_else(Player::default, Player::computer)
        };
        let mut players: Vec<_> = (0..self.board.seats()).map(player).collect();
        records.name_players(&mut players);
        self.board.play(players).map_err(|error| error.to_string())
    }
}
