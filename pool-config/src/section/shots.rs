//! The `shots` section: strokes, and a game's other actions.

use pool_games::{Action, Call, Game, Shot};
use pool_sim::limits::MAX_CUE_SPEED;
use pool_sim::{BallId, PocketId, Strike};

use super::{Standard, exact, places};
use crate::limits::{MAX_SHOTS, MAX_UNTIL};
use crate::words::{use_one_of, without_article};
use crate::{Error, Node, Scene, ScriptStep, blame};

/// The keys that make an entry a stroke.
const STROKE_KEYS: [&str; 8] = ["aim", "speed", "side", "top", "elevation", "call", "safety", "push_out"];
/// The keys that mean nothing without a game.
const GAME_KEYS: [&str; 10] =
    ["choose", "call", "safety", "push_out", "resign", "player", "extend", "stalemate", "timeout", "concede"];

/// Reads the `shots` section. See [`Standard`] for how to replace a factory.
pub trait ShotsFactory: Send + Sync + 'static {
    /// Reads `section`. `scene` holds the table, the balls, the cue and the game.
    ///
    /// # Errors
    /// If the section is wrong.
    fn create(&self, section: Node<'_>, scene: &Scene) -> Result<Vec<ScriptStep>, Error>;
}

impl ShotsFactory for Standard {
    fn create(&self, section: Node<'_>, scene: &Scene) -> Result<Vec<ScriptStep>, Error> {
        let mut steps = Vec::new();
        for entry in section.items_up_to(MAX_SHOTS)? {
            let game = scene.play().game();
            let actions = actions(entry, scene, game)?;
            let player =
                game.map(|_| entry.read("player", |node| node.integer_in(0, usize::MAX))).transpose()?;
            let step = |action| ScriptStep { player: player.flatten(), ..ScriptStep::new(entry, action) };
            let first = steps.len();
            steps.extend(actions.into_iter().map(step));
            steps[first].wait = entry.read("wait", |node| node.number_in(0.0, MAX_UNTIL))?.unwrap_or(0.0);
        }
        Ok(steps)
    }
}

/// What one entry asks for, in the order of play: a choice, what is said before a stroke, a placing or a stroke, and
/// what ends the turn without one.
pub(crate) fn actions(entry: Node<'_>, scene: &Scene, game: Option<&Game>) -> Result<Vec<Action>, Error> {
    if let Some(node) = GAME_KEYS.iter().find_map(|key| entry.peek(key)).filter(|_| game.is_none()) {
        return Err(node.error("this needs a game", "remove it, or add a \"game\" section"));
    }
    let mut actions: Vec<_> = entry.read("choose", Node::label)?.map(Action::Choose).into_iter().collect();
    actions.extend(flagged(entry, [("extend", Action::Extend), ("stalemate", Action::Stalemate)])?);
    let place =
        entry.read("place", |node| places::place(node, scene.frame(), scene.play().simulation().table()))?;
    let place = place.map(|place| exact::point(entry, "place", place)).transpose()?;
    let last = flagged(
        entry,
        [("timeout", Action::Timeout), ("concede", Action::Concede), ("resign", Action::Resign)],
    )?;
    let does_nothing_else = actions.is_empty() && place.is_none() && last.is_empty();
    if does_nothing_else || STROKE_KEYS.iter().any(|key| entry.peek(key).is_some()) {
        let mut shot = Shot::new(strike(entry, scene)?);
        shot.from = place;
        if let Some(game) = game {
            shot.call = entry.read("call", |node| call(node, game))?;
            shot.safety = entry.read("safety", Node::boolean)?.unwrap_or(false);
            shot.push_out = entry.read("push_out", Node::boolean)?.unwrap_or(false);
        }
        actions.push(shot.into());
    } else {
        actions.extend(place.map(Action::Place));
    }
    actions.extend(last);
    Ok(actions)
}

/// The actions whose keys are `true`.
fn flagged<const N: usize>(entry: Node<'_>, keys: [(&str, Action); N]) -> Result<Vec<Action>, Error> {
    let mut actions = Vec::new();
    for (key, action) in keys {
        if entry.read(key, Node::boolean)? == Some(true) {
            actions.push(action);
        }
    }
    Ok(actions)
}

fn strike(entry: Node<'_>, scene: &Scene) -> Result<Strike, Error> {
    let number = |key| entry.read(key, Node::number).map(|number| number.unwrap_or(0.0));
    let speed =
        entry.get("speed")?.ok_or_else(|| entry.missing("speed", "add the cue's \"speed\", in m/s"))?;
    let elevation = entry.read("elevation", |node| node.number_in(0.0, 90.0))?.unwrap_or(0.0);
    let elevation = exact::number(entry, "elevation", elevation.to_radians())?;
    let aim = exact::number(entry, "aim", scene.frame().angle_to_si(number("aim")?))?;
    let strike = Strike::new(aim, speed.number_in(0.0, MAX_CUE_SPEED)?)
        .with_tip(number("side")?, number("top")?)
        .with_elevation(elevation)
        .with_cue(scene.cue());
    let may_miscue = entry.read("miscue", Node::boolean)? == Some(true);
    let strike = if may_miscue { strike.allowing_miscue() } else { strike };
    strike.check().map_err(|fault| match blame::physics(entry, &fault) {
        error if strike.is_miscue() && strike.allowing_miscue().check().is_ok() => {
            entry.error(error.message(), format_args!("{}, or add \"miscue\": true", error.cure()))
        }
        error => error,
    })?;
    Ok(strike)
}

/// A ball alone, or `{"ball": 8, "pocket": 3}`.
fn call(node: Node<'_>, game: &Game) -> Result<Call, Error> {
    if !node.is_object() {
        return Ok(Call::new(ball(node, game)?, None));
    }
    let pocket = node.read("pocket", |node| pocket(node, game))?;
    Ok(Call::new(ball(node.require("ball")?, game)?, pocket))
}

pub(crate) fn pocket(node: Node<'_>, game: &Game) -> Result<PocketId, Error> {
    node.integer_in(0, game.table().pockets().len().saturating_sub(1)).map(PocketId::new)
}

/// A ball by name or by number. Where the balls have no numbers, a number is a place in `balls`.
pub(crate) fn ball(node: Node<'_>, game: &Game) -> Result<BallId, Error> {
    let looks = game.looks();
    if let Ok(text) = node.text() {
        // As a result spells it, with its article.
        if let Some(index) = looks.iter().position(|look| look.name.eq_ignore_ascii_case(text)) {
            return Ok(BallId::new(index));
        }
        let names: Vec<_> = looks.iter().map(|look| without_article(&look.name)).collect();
        return node.one_of(&names).map(BallId::new).map_err(|error| {
            let mut distinct = names.clone();
            distinct.dedup();
            node.error(error.message(), use_one_of(text, &distinct))
        });
    }
    let Some(highest) = looks.iter().filter_map(|look| look.number).max() else {
        return node.integer_in(0, looks.len().saturating_sub(1)).map(BallId::new);
    };
    let number = node.integer_in(1, highest)?;
    let index = looks.iter().position(|look| look.number == Some(number));
    index
        .map(BallId::new)
        .ok_or_else(|| node.error(format_args!("the game has no {number}"), "call another ball"))
}
