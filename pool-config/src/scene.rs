//! What a file means.

use std::any::Any;
use std::collections::BTreeMap;
use std::sync::Arc;

use pool_games::breakout::{Breakout, Control};
use pool_games::practice::Drill;
use pool_games::{Action, BallSetup, Game, Out, Rgb, Setup};
use pool_sim::{BallId, BallState, Cue, Simulation};

use crate::error::Place;
use crate::json::{RED, WHITE, colour_name};
use crate::{Error, ErrorKind, Frame, ScriptStep, Warning};

/// The game of a pixel file, or of a `game` section, that names none.
pub(crate) const USUAL_GAME: &str = "classic";

/// A factory, or what one made.
pub(crate) type Shared = Arc<dyn Any + Send + Sync>;

/// What is being played.
#[derive(Clone, Debug)]
#[non_exhaustive]
#[allow(
    clippy::large_enum_variant,
    reason = "there is one for each scene, and a box would only be in the way"
)]
pub enum Play {
    /// Balls on a table with no rules: those that are pocketed stay down.
    Physics(Simulation),
    /// A cue game, with its referee.
    Game(Game),
    /// Breakout.
    Breakout(Breakout),
}

impl Play {
    /// The cue game, if it is one.
    pub fn game(&self) -> Option<&Game> {
        if let Self::Game(game) = self { Some(game) } else { None }
    }

    pub(crate) fn simulation(&self) -> &Simulation {
        match self {
            Self::Physics(simulation) => simulation,
            Self::Game(game) => game.simulation(),
            Self::Breakout(game) => game.simulation(),
        }
    }
}

/// A scene or a saved game, read and checked. All that it gives is in SI units, with y up.
///
/// ```
/// use pool_config::{Play, Registry};
///
/// let text = br#"{"table": {"size": [600, 300]}, "balls": [{"position": [200, 300]}, {"position": [99, 99]}]}"#;
/// let scene = Registry::default().read(text)?;
/// assert!(matches!(scene.play(), Play::Game(game) if game.kind().name() == "classic"));
/// assert_eq!(
///     scene.warnings()[0].to_string(),
///     "line 1: balls[0].position: the ball cuts into a cushion; moved from (200, 300) to (200, 290)"
/// );
/// # Ok::<(), pool_config::Error>(())
/// ```
#[derive(Clone, Debug)]
pub struct Scene {
    pub(crate) name: Option<String>,
    pub(crate) play: Play,
    pub(crate) frame: Frame,
    pub(crate) cloth: Option<Rgb>,
    pub(crate) colours: Vec<Rgb>,
    pub(crate) cue: Cue,
    pub(crate) steps: Vec<ScriptStep>,
    /// Breakout's script, in order of time in seconds.
    pub(crate) paddle_moves: Vec<(f64, Control)>,
    /// For the game that a scene with none becomes in a window.
    pub(crate) seed: u64,
    /// Why the balls might never stop, which is an error unless a run has a time limit.
    pub(crate) endless: Option<Error>,
    /// Whether its game was given up for that reason.
    pub(crate) lost_rules: bool,
    pub(crate) is_save: bool,
    pub(crate) has_comments: bool,
    pub(crate) drill: Option<Drill>,
    pub(crate) sections: BTreeMap<String, Shared>,
    pub(crate) warnings: Vec<Warning>,
}

impl Scene {
    pub(crate) fn new(play: Play) -> Self {
        Self {
            name: None,
            play,
            frame: Frame::default(),
            cloth: None,
            colours: Vec::new(),
            cue: Cue::default(),
            steps: Vec::new(),
            paddle_moves: Vec::new(),
            seed: 0,
            endless: None,
            lost_rules: false,
            is_save: false,
            has_comments: false,
            drill: None,
            sections: BTreeMap::new(),
            warnings: Vec::new(),
        }
    }

    /// Sets the [cloth](Self::cloth), and the [colours](Self::ball_colours) of as many balls as there are colours.
    #[must_use]
    #[doc(hidden)] // Internal: for the bindings.
    pub fn with_colours(mut self, cloth: Option<Rgb>, balls: impl IntoIterator<Item = Rgb>) -> Self {
        self.colours.iter_mut().zip(balls).for_each(|(old, new)| *old = new);
        Self { cloth, ..self }
    }

    /// Sets the [`name`](Self::name).
    #[must_use]
    pub fn with_name(self, name: Option<&str>) -> Self {
        Self { name: name.map(str::to_owned), ..self }
    }

    /// Adds an action to the end of the script, for whoever then has the turn.
    #[must_use]
    pub fn with_action(mut self, action: impl Into<Action>) -> Self {
        let place = Place { line: 1, field: format!("shots[{}]", self.steps.len()) };
        self.steps.push(ScriptStep { place, player: None, action: action.into(), wait: 0.0 });
        self
    }

    /// The script's actions, in order.
    pub fn actions(&self) -> impl Iterator<Item = &Action> {
        self.steps.iter().map(|step| &step.action)
    }

    /// The name in the file, as it is there: it may hold any character.
    pub fn name(&self) -> Option<&str> {
        self.name.as_deref()
    }

    /// The start, before any scripted shot; or where a saved game left off.
    pub fn play(&self) -> &Play {
        &self.play
    }

    /// Takes [`play`](Self::play).
    pub fn into_play(self) -> Play {
        self.play
    }

    /// Like [`play`](Self::play), for a person to play: a scene with no game becomes `classic`.
    ///
    /// # Errors
    /// If the cloth would never stop a ball, or `classic` cannot be played with this table and these balls.
    pub fn playable(&self) -> Result<Play, Error> {
        self.endless.clone().map_or(Ok(()), Err)?;
        let Play::Physics(simulation) = &self.play else { return Ok(self.play.clone()) };
        let balls = simulation.balls().zip(&self.colours).map(|((_, ball), &colour)| {
            let mut setup = BallSetup::new(colour_name(colour), colour, ball.position().xy());
            setup.velocity = ball.velocity();
            setup.spin = ball.spin();
            setup.mass = Some(ball.mass());
            setup.radius = Some(ball.radius());
            setup.out = out_of(ball.state());
            setup
        });
        let mut setup = Setup::new(USUAL_GAME).with_seed(self.seed).with_table(simulation.table().clone());
        setup.cloth = self.cloth;
        Game::new(setup.with_balls(balls)).map(Play::Game).map_err(|error| {
            let message = format!("the scene names no game, and cannot be played as {USUAL_GAME} ({error})");
            Error::new(ErrorKind::Value, message, "name a game, or only simulate the scene")
        })
    }

    /// What is amiss with the game that [`playable`](Self::playable) makes of a scene that names none.
    #[doc(hidden)] // Internal: for `pool check`.
    pub fn warnings_for_play(&self) -> Vec<Warning> {
        let Play::Physics(_) = self.play else { return Vec::new() };
        let Ok(Play::Game(game)) = self.playable() else { return Vec::new() };
        game.warnings().iter().map(|warning| Warning::new(None, &warning.field, &warning.message)).collect()
    }

    /// The drill, if the file is one. The rest of the scene is then its first level.
    pub fn drill(&self) -> Option<&Drill> {
        self.drill.as_ref()
    }

    /// Whether it was read from a saved game.
    pub fn is_save(&self) -> bool {
        self.is_save
    }

    /// Whether the file has comments. They are no fault, but other readers of JSON refuse them.
    pub fn has_comments(&self) -> bool {
        self.has_comments
    }

    /// The file's units and axes.
    pub fn frame(&self) -> Frame {
        self.frame
    }

    /// The cloth's red, green and blue, if the file gives them.
    pub fn cloth(&self) -> Option<Rgb> {
        self.cloth
    }

    /// The red, green and blue of each ball that the file lists. A game knows the looks of its own.
    pub fn ball_colours(&self) -> &[Rgb] {
        &self.colours
    }

    /// The ball that is struck first: without a game, the first white ball, or else the first ball.
    pub fn cue_ball(&self) -> Option<BallId> {
        if let Play::Game(game) = &self.play {
            return Some(game.cue_ball());
        }
        let white = self.colours.iter().position(|&colour| colour == WHITE);
        (!self.colours.is_empty()).then(|| BallId::new(white.unwrap_or(0)))
    }

    /// The cue with which the scripted shots are played.
    pub fn cue(&self) -> Cue {
        self.cue
    }

    /// What a [`SectionFactory`](crate::SectionFactory) made of the section called `name`, if the file has
    /// that section and the product is a `T`.
    pub fn section<T: 'static>(&self, name: &str) -> Option<&T> {
        self.sections.get(&name.to_ascii_lowercase())?.downcast_ref()
    }

    /// Each repair that was made and each key that was passed over, in the order of the file.
    pub fn warnings(&self) -> &[Warning] {
        &self.warnings
    }
}

/// How a ball in this state left play, if it has.
pub(crate) fn out_of(state: BallState) -> Option<Out> {
    match state {
        BallState::OffTable => Some(Out::OffTable),
        _ => (!state.is_on_table()).then_some(Out::Pocketed),
    }
}

impl From<Game> for Scene {
    /// A game as it stands, to [run](Self::run) or to [write out](Self::to_json).
    fn from(game: Game) -> Self {
        Self { cloth: game.setup().cloth, ..Self::new(Play::Game(game)) }
    }
}

impl From<Play> for Scene {
    /// Any play as it stands. With no game, the first ball is white and the rest are red.
    fn from(play: Play) -> Self {
        match play {
            Play::Game(game) => game.into(),
            Play::Physics(ref simulation) => {
                let colours = (0..simulation.balls().len()).map(|index| if index == 0 { WHITE } else { RED });
                Self { colours: colours.collect(), ..Self::new(play) }
            }
            Play::Breakout(_) => Self::new(play),
        }
    }
}
