//! What the playing screen is made of.

use pool_games::contest::Contest;
use pool_games::practice::{Board, PRACTICE};
use pool_games::{Action, Catalogue, Game, Level, Outcome, Shot};
use pool_sim::{BallId, Strike, Vec2};

use super::forecast::{Forecast, Paths};
use super::guide::AimLine;
use super::pointer::Pointer;
use super::replay::Replay;
use super::review::Review;
use super::scenery::Scenery;
use crate::control::{Aim, Drilling, Hints, Keys, Practice, Stance, Striker, Subject, Turns, Wish};
use crate::host::{Ending, Outbox, Rematch};
use crate::paint::Point;

pub(crate) struct PlayScreen {
    pub(crate) turns: Turns,
    pub(super) striker: Striker,
    pub(super) keys: Keys,
    pub(super) pointer: Pointer,
    pub(super) aim_line: AimLine,
    pub(super) replay: Option<Replay>,
    pub(crate) scenery: Scenery,
    pub(super) story: Story,
    pub(crate) company: Company,
    pub(super) coach: Coach,
    /// Present at the practice table.
    pub(crate) practice: Option<Practice>,
    pub(crate) drilling: Option<Drilling>,
    pub(super) review: Option<Review>,
    /// How the hands of the people here shake.
    pub(super) hand: Option<Level>,
}

/// What is shown to help with a stroke.
#[derive(Debug, Default)]
pub(super) struct Coach {
    pub(super) hints: Option<Hints>,
    /// For each hint that is a stroke.
    pub(super) hint_paths: Vec<Option<Paths>>,
    /// Present while the player says what pot they want.
    pub(super) wish: Option<Wish>,
    pub(super) forecast: Option<Forecast>,
    pub(super) pins: Vec<Pin>,
    /// Where the balls stood for the pins.
    pub(super) pinned_at: Vec<(BallId, Vec2)>,
    pub(super) hides_magnifier: bool,
    pub(super) carried: Option<Carried>,
}

/// A stroke that is kept on the table, to compare with others.
#[derive(Debug)]
pub(super) struct Pin {
    pub(super) aim: Aim,
    pub(super) paths: Paths,
}

/// A ball that is being dragged on the practice table.
#[derive(Clone, Copy, Debug)]
pub(super) struct Carried {
    pub(super) ball: BallId,
    /// Where its centre is held.
    pub(super) at: Point,
    /// From the pointer to there.
    pub(super) offset: Point,
    /// Until it has gone some way from here, the press only selects it.
    pub(super) pressed_at: Option<Point>,
}

/// What the screen says of a game that the game does not know itself.
#[derive(Clone, Debug, Default)]
pub(super) struct Story {
    /// The scene's own title, if it came from a file that gave one.
    pub(super) title: Option<String>,
    /// The quickest earlier win against the clock, in seconds, in this run of games.
    pub(super) best_time: Option<f64>,
    /// The [visit](Turns::visit) at which someone else's game was opened.
    pub(super) shared_at: Option<u64>,
    /// The visit that an undo led to.
    pub(super) undone_at: Option<u64>,
    /// A hint, an undo or the practice table has been used, so no record can be set.
    pub(super) is_helped: bool,
    /// The last stroke as it was played, and as it was meant before the hand shook.
    pub(super) meant: Option<(Strike, Strike)>,
    /// The outcome that has been announced.
    pub(super) outcome: Option<Outcome>,
}

/// The other players of a match.
#[derive(Clone, Debug, Default)]
pub(crate) struct Company {
    pub(crate) absent: Vec<usize>,
    pub(crate) rematch: Rematch,
    pub(crate) may_claim: bool,
    pub(crate) refuses_stalemate: bool,
    pub(crate) ending: Ending,
}

impl PlayScreen {
    pub(crate) fn new(contest: Contest, title: Option<&str>) -> Self {
        let turns = Turns::new(contest);
        let mut striker = Striker::default();
        striker.follow(&turns);
        Self {
            striker,
            keys: Keys::default(),
            pointer: Pointer::default(),
            aim_line: AimLine::default(),
            replay: None,
            scenery: Scenery::new(turns.game()),
            story: Story {
                title: title.map(str::to_owned),
                outcome: turns.game().outcome(),
                ..Story::default()
            },
            company: Company::default(),
            coach: Coach::default(),
            practice: None,
            drilling: None,
            review: None,
            hand: None,
            turns,
        }
    }

    pub(crate) fn practising(board: Board, title: Option<&str>) -> Self {
        let screen = Self::new(Contest::new(board.table().clone()), title);
        Self { practice: Some(Practice::new(board)), ..screen }
    }

    pub(crate) fn drilling(drilling: Drilling) -> Self {
        let screen = Self::new(Contest::new(drilling.table()), Some(drilling.session.drill().name()));
        Self { drilling: Some(drilling), ..screen }
    }

    /// `best_time` is the record for this table, which holds until this game has ended.
    pub(crate) fn take_settings(&mut self, hand: Option<Level>, best_time: Option<f64>) {
        self.hand = hand.filter(|_| !self.turns.is_online());
        if self.story.outcome.is_none() {
            self.story.best_time = best_time.or(self.story.best_time);
        }
    }

    /// Looking into a drill's attempt once it is over is no help with it.
    pub(crate) fn note_help(&mut self) {
        self.story.is_helped |= !self.has_verdict();
    }

    pub(crate) fn is_helped(&self) -> bool {
        self.story.is_helped
    }

    pub(super) fn has_verdict(&self) -> bool {
        self.drilling.as_ref().is_some_and(|drilling| drilling.verdict.is_some())
    }

    /// A game from a file or a link, which may be a practice table.
    pub(crate) fn opening(game: Game, title: Option<&str>, catalogue: &Catalogue) -> Self {
        let board = (game.kind().name() == PRACTICE).then(|| Board::of(&game, catalogue).ok()).flatten();
        Self { practice: board.map(Practice::new), ..Self::new(Contest::new(game), title) }
    }

    /// Sets the cue to `shot`, with the ball in hand put where that is played from.
    pub(crate) fn take_up(&mut self, shot: Shot, out: &mut Outbox) {
        let is_in_hand = self.turns.situation().in_hand.is_some();
        if let Some(place) = shot.from.filter(|&place| is_in_hand && place != self.turns.cue_ball().0) {
            self.turns.act(Action::Place(place), out);
        }
        self.striker.take_up(shot, &self.turns);
    }

    /// The stroke on the cue, as it would be played.
    pub(crate) fn shot(&self) -> Shot {
        self.striker.declaration.shot(self.striker.aim.strike(), self.turns.situation())
    }

    /// What there is to share, the likeliest first. A match gives away only what has been played.
    pub(crate) fn subjects(&self) -> Vec<Subject> {
        // The stroke under review is shared from the practice table.
        if self.review.is_some() {
            return Vec::new();
        }
        let is_open = !self.turns.is_online() && !self.turns.game().is_moving();
        let last_shot = self.turns.is_replayable().then_some(Subject::LastShot);
        let cue = (is_open && self.is_aiming()).then_some(Subject::Cue);
        // Whoever has set the cue to a hint, or has come back to try again, means that stroke.
        let is_set = self.story.undone_at == Some(self.turns.visit())
            || self.coach.hints.as_ref().is_some_and(|hints| hints.taken.is_some());
        let position = is_open.then_some(Subject::Position);
        if is_set { [cue, last_shot, position] } else { [last_shot, position, cue] }
            .into_iter()
            .flatten()
            .collect()
    }

    pub(crate) fn can_share(&self) -> bool {
        !self.subjects().is_empty()
    }

    pub(super) fn is_arranging(&self) -> bool {
        self.practice.as_ref().is_some_and(|practice| practice.is_arranging)
    }

    /// The table is being used for something other than play.
    fn is_aside(&self) -> bool {
        self.replay.is_some()
            || self.is_arranging()
            || self.coach.wish.is_some()
            || self.review.is_some()
            || self.has_verdict()
    }

    pub(super) fn stance(&self) -> Stance {
        if self.is_aside() { Stance::Waiting } else { self.striker.stance() }
    }

    pub(super) fn is_aiming(&self) -> bool {
        self.stance() == Stance::Aiming
    }

    pub(super) fn is_placing(&self) -> bool {
        matches!(self.stance(), Stance::Placing(_))
    }

    /// Whether it is for the person here to do something now.
    pub(super) fn may_act(&self) -> bool {
        self.turns.contest().may_act() && !self.is_aside()
    }

    /// Whether the last shot is someone else's, which the player has yet to try or to play on from.
    pub(super) fn shows_shared_shot(&self) -> bool {
        self.story.shared_at == Some(self.turns.visit())
    }

    pub(super) fn name(&self) -> &str {
        self.story.title.as_deref().unwrap_or(self.turns.game().kind().title())
    }
}
