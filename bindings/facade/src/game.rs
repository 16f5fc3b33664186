//! A cue game with its referee and its computers. An action is the JSON of an entry of a scene's `shots`.

use pool_config::{Play, Save, Scene, read_shot, write_shot};
use pool_games::computer::Computer;
use pool_games::contest::{Contest, Waiting};
use pool_games::{Action, ActionError, Calling, Catalogue, Entry, Level, Outcome, Player, Region};
use pool_sim::{BallId, Cue};
use serde_json::{Value, json};

use crate::strokes::hand;
use crate::table::write;
use crate::work::GoOn;
use crate::{Error, Events, Reply, Table, Text, Work};

/// How many simulations a computer runs between two looks at the watcher.
const SLICE: u32 = 500;

/// A game, and whatever its computers are thinking.
#[derive(Clone, Debug)]
pub struct Game {
    pub(crate) contest: Contest,
}

/// An action that has been played.
#[derive(Clone, Debug, PartialEq)]
pub struct Played {
    /// A JSON object: `player`, the referee's `reason`, any `foul`, and the `shot` that plays it again.
    pub ruling: String,
    /// What the balls did, timed from the stroke.
    pub events: Events,
}

impl From<pool_games::Game> for Game {
    /// Balls that start in motion come to rest first.
    fn from(mut game: pool_games::Game) -> Self {
        game.finish();
        game.events().for_each(drop);
        Self { contest: Contest::new(game) }
    }
}

impl Game {
    /// The game of a scene made of a call's arguments, in which an unknown key is an error.
    pub fn new(scene: &str) -> Result<Reply<Self>, Error> {
        let text = Text::of(scene);
        let Reply { value: scene, warnings } = text.read_strictly()?;
        Ok(Reply { value: cue_game(text, &scene)?.into(), warnings })
    }

    /// A saved game, a game's name, or a scene's game before its shots. A scene that names none becomes `classic`.
    pub fn read(text: Text<'_>) -> Result<Reply<Self>, Error> {
        let Reply { value: scene, mut warnings } = text.read_or_name("game")?;
        if scene.cue() != Cue::default() {
            warnings.push("cue: passed over, since a game is played with the usual cue".to_owned());
        }
        Ok(Reply { value: cue_game(text, &scene)?.into(), warnings })
    }

    /// The engine's own game, to read.
    pub fn game(&self) -> &pool_games::Game {
        self.contest.game()
    }

    /// A saved game, with all its past.
    pub fn save(&self) -> Result<String, Error> {
        Save::game(self.game()).to_json().map_err(Error::new)
    }

    /// The position as a scene.
    pub fn to_scene(&self) -> Result<String, Error> {
        write(&Scene::from(self.game().clone()))
    }

    /// A scene to draw: the position, or the last stroke from where it was played. No computer plays on in it.
    pub fn to_picture(&self, shows_last_stroke: bool) -> Result<String, Error> {
        let game = self.game();
        if !shows_last_stroke {
            return write(&among_people(game)?);
        }
        let last = game.entries().iter().rposition(|entry| matches!(entry.action, Action::Strike(_)));
        let last = last.ok_or_else(|| Error::new("no stroke has been played; play one first"))?;
        let before = game.rewound(last);
        if before.action_count() + (game.entries().len() - last) as u32 != game.action_count() {
            return Err(Error::new("the position before the last stroke was not kept; draw the position"));
        }
        let mut scene: Value = serde_json::from_str(&write(&among_people(&before)?)?).map_err(Error::new)?;
        scene["shots"] = json!([write_shot(game, &game.entries()[last].action)]);
        Ok(scene.to_string())
    }

    /// Its table.
    pub fn table(&self) -> Table {
        Table { table: self.game().table().clone(), cloth: Some(self.game().cloth()) }
    }

    /// The x and y of each ball in m, or NaN for one that is out of play.
    pub fn positions(&self) -> Vec<f64> {
        let places =
            (0..self.game().looks().len()).map(|ball| self.game().state().position(BallId::new(ball)));
        places.flat_map(|place| place.map_or([f64::NAN; 2], Into::into)).collect()
    }

    /// How things stand, as a JSON object.
    pub fn situation(&self) -> String {
        let (game, situation) = (self.game(), self.game().situation());
        let call = match situation.call {
            Calling::Nothing => Value::Null,
            call => json!(call),
        };
        let description = json!({
            "kind": game.kind().name(),
            "players": game.setup().players.iter().map(|player| &player.name).collect::<Vec<_>>(),
            "balls": game.looks().iter().map(|look| &look.name).collect::<Vec<_>>(),
            "turn": situation.turn,
            "scores": game.state().scores(),
            "sides": situation.sides,
            "racks": game.racks(),
            "rack_winner": situation.rack_winner,
            "is_over": situation.outcome.is_some(),
            "winner": winner(game),
            "cue_ball": situation.cue_ball,
            "balls_on": situation.balls_on,
            "in_hand": situation.in_hand.map(region_name),
            "call": call,
            "callable": situation.callable,
            "may_play_safe": situation.may_play_safe,
            "may_push_out": situation.may_push_out,
            "choices": situation.choices,
            "must_choose": situation.must_choose,
            "is_break": situation.is_break,
            "time_left": self.time_left(),
            "may_extend": situation.may_extend,
            "prompt": situation.prompt,
        });
        description.to_string()
    }

    /// Plays an entry of `shots` to its end, for `player` or else for whoever has the turn. If any part of it is
    /// refused, nothing changes.
    pub fn play(&mut self, shot: &str, player: Option<usize>) -> Result<Played, Error> {
        let mut contest = self.contest.clone();
        for action in actions(self.game(), shot)? {
            contest.apply(player.unwrap_or(contest.game().turn()), action).map_err(Error::new)?;
        }
        self.contest = contest;
        Ok(self.last_played())
    }

    /// Plays the turn of the computer, if it has the turn and can make headway.
    pub fn play_computer(&mut self, work: &mut Work<'_>) -> Result<Option<Played>, Error> {
        if let Some(stall) = self.contest.stall() {
            return Err(Error::new(format_args!(
                "the computers were stopped, since {stall}; change the game"
            )));
        }
        let has_played = play_computer(&mut self.contest, &mut || work.goes_on(0.0))?;
        Ok(has_played.then(|| self.last_played()))
    }

    /// What a computer of this level would do now, with the shake of its hand. `noise` takes the place of the level's.
    pub fn suggest(
        &self,
        level: &str,
        noise: Option<&str>,
        seed: u64,
        work: &mut Work<'_>,
    ) -> Result<String, Error> {
        let level = level_named(level).map_err(|fault| Error::of("level", fault))?;
        if self.game().is_moving() {
            return Err(Error::new(ActionError::BallsMoving));
        }
        let mut computer = Computer::new(level, seed);
        if let Some(noise) = noise {
            computer = computer.with_noise(hand(noise)?);
        }
        let mut thinking = computer.think(self.game());
        while !thinking.work(SLICE) {
            work.report(thinking.progress())?;
        }
        let action = thinking.action().ok_or_else(|| Error::new(ActionError::GameOver))?;
        Ok(write_shot(self.game(), &action).to_string())
    }

    /// Takes back a person's last stroke or choice, with the computers' replies. It says whether there was one.
    pub fn undo(&mut self) -> bool {
        self.contest.undo().is_some()
    }

    /// Every [ruling](Played::ruling) that has been kept, as a JSON array.
    pub fn rulings(&self) -> String {
        Value::from_iter(self.game().entries().iter().map(|entry| self.ruling(entry))).to_string()
    }

    pub(crate) fn ruling(&self, entry: &Entry) -> Value {
        let shot = write_shot(self.game(), &entry.action);
        json!({"player": entry.player, "reason": entry.ruling.reason, "foul": entry.ruling.foul, "shot": shot})
    }

    fn last_played(&mut self) -> Played {
        let events: Vec<_> = self.contest.events().collect();
        let start = events.first().map_or(0.0, |strike| strike.time());
        let ruling = self.game().entries().last().map(|entry| self.ruling(entry));
        let events = events.into_iter().map(|event| event.with_time(event.time() - start));
        Played { ruling: ruling.unwrap_or_default().to_string(), events: Events::of(events) }
    }
}

/// The name of each cue game.
pub fn catalogue() -> Vec<String> {
    Catalogue::standard().kinds().iter().map(|kind| kind.name().to_owned()).collect()
}

/// Plays the computer's move to its end, if it is to play, and says whether it was.
pub(crate) fn play_computer(contest: &mut Contest, go_on: GoOn<'_>) -> Result<bool, Error> {
    // It may have decided already, in slices.
    while contest.waiting() == Waiting::Computer || contest.think(0) {
        if !go_on() {
            return Err(Error::stopped());
        }
        if contest.think(SLICE) {
            let has_begun = contest.play_due().is_ok();
            contest.finish();
            return Ok(has_begun);
        }
    }
    Ok(false)
}

/// What an entry of `shots` asks of the game.
pub(crate) fn actions(game: &pool_games::Game, shot: &str) -> Result<Vec<Action>, Error> {
    read_shot(game, shot.as_bytes()).map_err(|error| Error::of("shot", Text::of(shot).blame(&error)))
}

pub(crate) fn cue_game(text: Text<'_>, scene: &Scene) -> Result<pool_games::Game, Error> {
    match scene.playable().map_err(|error| text.blame(&error))? {
        Play::Game(game) => Ok(game),
        _ => Err(Error::new("Breakout has no strokes; name a cue game")),
    }
}

pub(crate) fn level_named(name: &str) -> Result<Level, String> {
    let names = || Level::ALL.iter().map(|level| level.name()).collect::<Vec<_>>().join(", ");
    Level::from_name(name).ok_or_else(|| format!("no level is called {name:?}; use one of {}", names()))
}

pub(crate) fn winner(game: &pool_games::Game) -> Option<usize> {
    if let Some(Outcome::Won { side }) = game.outcome() { Some(side) } else { None }
}

pub(crate) fn region_name(region: Region) -> &'static str {
    match region {
        Region::Kitchen { .. } => "kitchen",
        Region::D { .. } => "d",
        Region::Baulk { .. } => "baulk",
        _ => "anywhere",
    }
}

fn among_people(game: &pool_games::Game) -> Result<Scene, Error> {
    let people = game.setup().players.iter().map(|player| Player::human(&player.name));
    pool_games::Game::new(game.setup_here().with_players(people)).map(Scene::from).map_err(Error::new)
}
