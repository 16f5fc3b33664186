//! The editor of positions.

use pool_sim::{BallId, Preset, Table, Vec2};

use super::table::{CUE_BALL, LIKE, NO_GAME, POOL_BALLS, PRACTICE, usual_rules};
use crate::rules::{Options, Spots};
use crate::{
    BallSetup, Catalogue, Game, InHand, Kind, Look, NoteValue, Out, Player, Position, Setup, SetupError,
};

/// A position that is being arranged: its balls, its game, the turn and ball in hand.
///
/// It is always ready to be [played with no rules](Self::table), and can be [played on](Self::play) as its game
/// whenever those rules allow the position. A ball has the same id in both.
#[derive(Clone, Debug)]
pub struct Board {
    catalogue: Catalogue,
    /// The position as it was taken or racked, with every ball of the set. Its kind may be the practice table's.
    origin: Setup,
    /// The same as it now stands.
    balls: Vec<BallSetup>,
    turn: usize,
    table: Game,
}

impl Board {
    /// A pool table with the cue ball on the head spot, and the other fifteen off it.
    pub fn new(catalogue: &Catalogue) -> Self {
        let table = Table::default();
        let mut balls: Vec<_> = Look::pool_set(POOL_BALLS).iter().map(ball_off_the_table).collect();
        stand(&mut balls[0], Some(Spots::of(&table).head()));
        let game = catalogue.start(Setup::new(PRACTICE).with_balls(balls));
        Self::of(&game.expect("a lone cue ball is a practice position"), catalogue)
            .expect("a practice position is a board")
    }

    /// The position of any game. While balls move, it is the one that they were struck from.
    ///
    /// # Errors
    /// If the balls do not stand clear of each other, as when a strike has cut another short.
    pub fn of(game: &Game, catalogue: &Catalogue) -> Result<Self, SetupError> {
        let mut origin = game.at(game.state().clone()).rack_here();
        origin.table = Some(game.table().clone());
        origin.cloth = Some(game.cloth());
        if origin.kind == PRACTICE {
            origin = game_behind(origin, catalogue);
        }
        if catalogue.require(&origin.kind)?.takes_any_balls() {
            add_missing(&mut origin.balls, &Look::pool_set(POOL_BALLS)[1..]);
        }
        let mut balls = origin.balls.clone();
        let position = origin.position.clone().unwrap_or_default();
        let turn = position.turn.unwrap_or(0);
        let table =
            catalogue.start(practice(catalogue, &origin, &balls, turn, position.in_hand.is_some()))?;
        take_places(&mut balls, &table);
        Ok(Self { catalogue: catalogue.clone(), origin, balls, turn, table })
    }

    /// The position as a practice table, before any stroke.
    pub fn table(&self) -> &Game {
        &self.table
    }

    /// Takes the balls from where play on the [table](Self::table) has left them.
    pub fn follow(&mut self, table: &Game) {
        let mut balls = self.balls.clone();
        take_places(&mut balls, table);
        self.lay(balls, table.state().in_hand().is_some());
    }

    /// Puts a ball on the table, at the free place nearest to `at`, in metres. False if there is no room or no such
    /// ball.
    pub fn put(&mut self, ball: BallId, at: impl Into<Vec2>) -> bool {
        let simulation = self.table.simulation();
        let Some(radius) = simulation.ball(ball).map(|ball| ball.radius()) else { return false };
        let at = at.into();
        let Some(free) = at.is_finite().then(|| simulation.nearest_free(at, radius, Some(ball))).flatten()
        else {
            return false;
        };
        self.edit(|balls| stand(&mut balls[ball.index()], Some(free)))
    }

    /// Takes a ball off the table. False for the cue ball, which stays.
    pub fn lift(&mut self, ball: BallId) -> bool {
        ball != self.table.cue_ball()
            && ball.index() < self.balls.len()
            && self.edit(|balls| stand(&mut balls[ball.index()], None))
    }

    /// Takes off all but the cue ball.
    pub fn clear(&mut self) {
        let cue_ball = self.table.cue_ball().index();
        self.edit(|balls| {
            let others = balls.iter_mut().enumerate().filter(|&(index, _)| index != cue_ball);
            others.for_each(|(_, ball)| stand(ball, None));
        });
    }

    /// Sets the balls out as the game opens, or as eight-ball does if there is no game.
    ///
    /// # Errors
    /// If the table has no room for the rack.
    pub fn rack(&mut self, seed: u64) -> Result<(), SetupError> {
        let mut setup = Setup { balls: Vec::new(), position: None, seed, ..self.origin.clone() };
        let is_free = self.game().is_none();
        if is_free {
            setup =
                Setup { kind: "eight-ball".into(), options: Default::default(), ..setup }.with_players([]);
        }
        setup.position = Some(Position { turn: Some(self.turn), ..Position::default() });
        *self = Self::of(&self.catalogue.start(setup)?, &self.catalogue)?;
        if is_free { self.set_game(None, None) } else { Ok(()) }
    }

    /// The games that it can be [set to](Self::set_game).
    pub fn games(&self) -> &[Kind] {
        self.catalogue.kinds()
    }

    /// The game that the position is of, if any.
    pub fn game(&self) -> Option<&Kind> {
        self.catalogue.kind(&self.origin.kind).filter(|kind| kind.name() != PRACTICE)
    }

    /// Changes the game, and with it the set of balls and perhaps the table. Each ball that the new set also has keeps
    /// its place, to scale. With no `table` it stays as it is, if it suits the game.
    ///
    /// # Errors
    /// If the catalogue has no such game, or the game cannot be played on that table.
    pub fn set_game(&mut self, name: Option<&str>, table: Option<Preset>) -> Result<(), SetupError> {
        let kind = self.catalogue.require(name.unwrap_or(PRACTICE))?;
        let old = self.table.table();
        let table = match table {
            Some(preset) => Table::new(preset),
            None if kind.tables().contains(&old.preset()) => old.clone(),
            None => Table::new(kind.preset()),
        };
        let mut setup = Setup::new(kind.name()).with_seed(self.origin.seed).with_table(table);
        if kind.name() == self.origin.kind {
            setup.options = self.origin.options.clone();
        }
        let mut next = Self::of(&self.catalogue.start(setup)?, &self.catalogue)?;
        next.clear();
        let scale = next.table.table().size().x / old.size().x;
        let mut unused: Vec<_> = (0..next.balls.len()).map(BallId::new).collect();
        for (ball, at) in self.table.state().on_table() {
            let look = &self.table.looks()[ball.index()];
            let is_same = |&other: &BallId| {
                let other = &next.table.looks()[other.index()];
                (other.number, &other.colour_name) == (look.number, &look.colour_name)
            };
            if let Some(index) = unused.iter().position(is_same) {
                next.put(unused.remove(index), at * scale);
            }
        }
        next.set_in_hand(self.is_in_hand());
        *self = next;
        Ok(())
    }

    /// The player who is to play when the position is [played on](Self::play).
    pub fn turn(&self) -> usize {
        self.turn
    }

    /// How many players the game has.
    pub fn seats(&self) -> usize {
        self.origin.players.len()
    }

    /// Gives the turn to one of the [seats](Self::seats). In carom and billiards that changes the cue ball.
    pub fn set_turn(&mut self, player: usize) {
        if player < self.seats() {
            self.turn = player;
            self.edit(|_| {});
        }
    }

    /// Whether the player has ball in hand.
    pub fn is_in_hand(&self) -> bool {
        self.table.state().in_hand().is_some()
    }

    /// Gives ball in hand, or takes it away.
    pub fn set_in_hand(&mut self, in_hand: bool) {
        self.lay(self.balls.clone(), in_hand);
    }

    /// The position as its game, among these players.
    ///
    /// One that is as it was taken keeps its scores and all that the rules remembered. One that has been changed keeps
    /// the scores and the groups, as far as they still fit the balls.
    ///
    /// # Errors
    /// If the rules cannot have the position, as when nine-ball has no 9. The error says what to change.
    pub fn play(&self, players: impl IntoIterator<Item = Player>) -> Result<Game, SetupError> {
        let setup = self.origin.clone().with_players(players).with_balls(self.balls.clone());
        let was = self.origin.position.clone().unwrap_or_default();
        let is_same_turn = was.turn.unwrap_or(0) == self.turn && was.in_hand.is_some() == self.is_in_hand();
        if is_same_turn && self.balls == self.origin.balls && was.outcome.is_none() {
            return self.catalogue.start(setup);
        }
        let in_hand = self.is_in_hand().then_some(InHand::Usual);
        let bare = Position { turn: Some(self.turn), in_hand, ..Position::default() };
        let mut grouped = Position { notes: was.notes, ..bare.clone() };
        grouped.notes.retain(|_, note| matches!(note, NoteValue::Words(_)));
        let scored = Position { scores: was.scores, ..grouped.clone() };
        let start = |position| self.catalogue.start(setup.clone().with_position(position));
        start(scored).or_else(|_| start(grouped)).or_else(|_| start(bare))
    }

    /// The game to analyse for a hint: the position's own if it can be played with a stroke, or else the table.
    #[doc(hidden)] // Internal: for Pool's own screens.
    pub fn for_hints(&self) -> Game {
        let people = vec![Player::default(); self.seats()];
        let game = self.play(people).ok().filter(|game| game.situation().can_strike);
        game.unwrap_or_else(|| self.table.clone())
    }

    fn edit(&mut self, change: impl FnOnce(&mut [BallSetup])) -> bool {
        let mut balls = self.balls.clone();
        change(&mut balls);
        self.lay(balls, self.is_in_hand())
    }

    /// Changes nothing if the balls cannot stand so.
    fn lay(&mut self, balls: Vec<BallSetup>, in_hand: bool) -> bool {
        let setup = practice(&self.catalogue, &self.origin, &balls, self.turn, in_hand);
        let Ok(table) = self.catalogue.start(setup) else { return false };
        self.balls = balls;
        take_places(&mut self.balls, &table);
        self.table = table;
        true
    }
}

fn ball_off_the_table(look: &Look) -> BallSetup {
    let ball = BallSetup::new(&look.colour_name, look.colour, Vec2::ZERO);
    BallSetup { number: look.number, out: Some(Out::Pocketed), ..ball }
}

fn take_places(balls: &mut [BallSetup], table: &Game) {
    for (index, ball) in balls.iter_mut().enumerate() {
        let place = table.state().position(BallId::new(index));
        if place != ball.out.is_none().then_some(ball.position) {
            stand(ball, place);
        }
    }
}

fn stand(ball: &mut BallSetup, place: Option<Vec2>) {
    ball.position = place.unwrap_or_default();
    ball.out = place.is_none().then_some(Out::Pocketed);
    ball.home = None;
    ball.pocketings = 0;
}

/// The setup of the game that a practice table is like.
fn game_behind(mut setup: Setup, catalogue: &Catalogue) -> Setup {
    let options = std::mem::take(&mut setup.options);
    let in_hand = setup.position.take().and_then(|position| position.in_hand).map(|_| InHand::Usual);
    setup.balls.iter_mut().for_each(|ball| ball.home = None);
    if let Some(kind) = catalogue.kind(Options(&options).word(LIKE)) {
        setup.kind = kind.name().into();
        setup.players = vec![Player::default(); kind.player_counts()[0]];
        if !kind.takes_any_balls() {
            add_missing(&mut setup.balls, &usual_rules(kind).balls());
        }
    }
    let turn = usize::from(Options(&options).word(CUE_BALL) == "yellow" && setup.players.len() > 1);
    setup.with_position(Position { turn: Some(turn), in_hand, ..Position::default() })
}

/// Lists, as off the table, each ball of `set` that `balls` lacks.
fn add_missing(balls: &mut Vec<BallSetup>, set: &[Look]) {
    let mut unmatched = balls.clone();
    for look in set {
        let is_it = |ball: &BallSetup| {
            ball.number == look.number && (look.number.is_some() || ball.colour_name == look.colour_name)
        };
        match unmatched.iter().position(is_it) {
            Some(index) => _ = unmatched.remove(index),
            None => balls.push(ball_off_the_table(look)),
        }
    }
}

/// The practice table that has these balls of the game `origin`.
fn practice(catalogue: &Catalogue, origin: &Setup, balls: &[BallSetup], turn: usize, in_hand: bool) -> Setup {
    let plain = |ball: &BallSetup| BallSetup {
        worth: Default::default(),
        strategy: None,
        home: None,
        pocketings: 0,
        ..ball.clone()
    };
    let mut setup = Setup::new(PRACTICE).with_seed(origin.seed).with_balls(balls.iter().map(plain));
    setup.table.clone_from(&origin.table);
    setup.cloth = origin.cloth;
    setup.spots = origin.spots;
    setup.position = in_hand.then(|| Position { in_hand: Some(InHand::Anywhere), ..Position::default() });
    let Some(kind) = catalogue.kind(&origin.kind) else { return setup };
    let is_standard = Catalogue::standard().kinds().iter().any(|standard| standard.name() == kind.name());
    let rules = kind.rules(origin);
    let side = turn % kind.sides(origin.players.len()).max(1);
    let is_yellow = rules.balls().get(rules.cue_role(side)).is_some_and(|look| look.colour_name == "yellow");
    setup
        .with_option(LIKE, if is_standard { kind.name() } else { NO_GAME })
        .with_option(CUE_BALL, if is_yellow { "yellow" } else { "white" })
}
