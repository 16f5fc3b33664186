//! What is asked about a position.

use pool_games::analysis::{Analyst, MAX_BUDGET, MAX_CANDIDATES, QuestionError};
use pool_games::practice::Target;
use pool_games::{Action, Game};

use super::answer::{Answer, Work};
use crate::section::{actions, ball, noise, pocket};
use crate::{Error, ErrorKind, Node, Play, Scene, Warning, json};

/// A question for [`Scene::analyse`]. By default: what is best for the player in turn, or how is a drill's
/// first pot made?
///
/// It is read from a JSON object, whose keys are the flags of `pool analyse`. A `null` counts as absent.
///
/// | Key | Meaning |
/// |---|---|
/// | `budget`, `seed`, `candidates` | as for [`Analyst`] |
/// | `hand` | whose chances they are, written as a computer player's `noise` |
/// | `pot`, with `pocket` and `leave` if wanted | how to pot this ball, in that pocket, and leave the cue ball there |
/// | `stroke` | how good this entry of `shots` is |
/// | `review` | if true, how good each stroke so far was |
///
/// ```
/// use pool_config::{Question, Registry};
///
/// let scene = Registry::default().read(br#"{"game": "nine-ball", "shots": [{"speed": 0.1}]}"#)?;
/// let question = Question::read(br#"{"stroke": {"aim": 180, "speed": 0.1}, "budget": 500}"#)?;
/// let mut answer = scene.analyse(&question)?;
/// while !answer.work(100) {}
/// assert!(answer.to_json()?.contains(r#""fouls":1.0"#));
/// # Ok::<(), pool_config::Error>(())
/// ```
#[derive(Clone, Debug)]
pub struct Question {
    analyst: Analyst,
    /// Balls, places and strokes mean nothing without a scene, so this is read again for each.
    json: Vec<u8>,
}

impl Default for Question {
    fn default() -> Self {
        Self { analyst: Analyst::default(), json: b"{}".to_vec() }
    }
}

impl Question {
    /// Reads a JSON object.
    ///
    /// # Errors
    /// Of the kind [`ErrorKind::Question`], for what would be wrong whatever the scene.
    pub fn read(json: &[u8]) -> Result<Self, Error> {
        let (analyst, _) = parse(json, analyst)?;
        Ok(Self { analyst, json: json.to_vec() })
    }

    /// Shares the work among rayon's threads, if `pool-games` has its `rayon` feature. The answer is the same.
    #[must_use]
    pub fn on_all_cores(self) -> Self {
        Self { analyst: self.analyst.on_all_cores(), ..self }
    }
}

impl Scene {
    /// Plays the scripted shots, and starts to answer `question` about the position after them. No computer plays on.
    /// A scene with no game is taken as `classic`.
    ///
    /// # Errors
    /// As for [`run`](Self::run), or if the scene is of Breakout. A fault in the question, such as a ball that is not
    /// on the table, is of the kind [`ErrorKind::Question`].
    pub fn analyse(&self, question: &Question) -> Result<Answer, Error> {
        let is_review = parse(&question.json, is_review)?.0;
        let refusal = match self.play {
            Play::Breakout(_) => Some(("Breakout has no strokes to analyse", "name a cue game")),
            Play::Physics(_) if is_review => Some(("only a game can be reviewed", "add a \"game\" section")),
            _ => None,
        };
        if let Some((message, cure)) = refusal {
            return Err(Error::new(ErrorKind::Value, message, cure));
        }
        let outcome = self.run_script(is_review)?;
        let mut reached = outcome.to_scene();
        reached.play = reached.playable()?;
        let Play::Game(game) = &reached.play else { unreachable!("a cue scene is playable as a game") };
        let (work, question_warnings) = parse(&question.json, |root| {
            // Keys that are not read are warned of.
            analyst(root)?;
            start(root, question.analyst.with_cue(self.cue), &reached, game, self.drill_target(game))
        })?;
        let warnings = outcome.warnings().iter().cloned().chain(question_warnings).collect();
        Ok(Answer { name: reached.name, frame: reached.frame, game: game.clone(), work, warnings })
    }

    /// What a drill's first level asks for, until a stroke has been played at it.
    fn drill_target(&self, game: &Game) -> Option<Target> {
        self.drill()?.levels().first()?.target.filter(|_| game.action_count() == 0)
    }
}

/// A question is not a file, so its faults have no line.
fn parse<T>(
    json: &[u8],
    read: impl FnOnce(Node<'_>) -> Result<T, Error>,
) -> Result<(T, Vec<Warning>), Error> {
    let parsed = json::decode(json).and_then(|text| json::parse(&text, 1));
    let (tree, value) = parsed
        .and_then(|tree| read(tree.root()).map(|value| (tree, value)))
        .map_err(|error| error.of_kind(ErrorKind::Question).on_no_line())?;
    Ok((value, tree.into_warnings().into_iter().map(Warning::on_no_line).collect()))
}

fn is_review(root: Node<'_>) -> Result<bool, Error> {
    Ok(root.read("review", Node::boolean)? == Some(true))
}

fn analyst(root: Node<'_>) -> Result<Analyst, Error> {
    let asked = [root.get("pot")?, root.get("stroke")?, is_review(root)?.then(|| root.at("review"))];
    if let Some(second) = asked.into_iter().flatten().nth(1) {
        return Err(second.error("that is a second question", "ask for one of a pot, a stroke and a review"));
    }
    if let (None, Some(detail)) = (asked[0], root.get_any(&["pocket", "leave"])?) {
        return Err(detail.error("no ball to pot is named", "name one, or leave this out"));
    }
    let mut analyst = Analyst::default();
    if let Some(budget) = root.get("budget")? {
        analyst = analyst.with_budget(budget.integer_in(1, MAX_BUDGET)?);
    }
    if let Some(seed) = root.get("seed")? {
        analyst = analyst.with_seed(seed.integer_in(0, u64::MAX)?);
    }
    if let Some(count) = root.get("candidates")? {
        analyst = analyst.with_candidates(count.integer_in(1, MAX_CANDIDATES)?);
    }
    if let Some(hand) = root.get("hand")? {
        analyst = analyst.with_hand(noise(hand)?);
    }
    Ok(analyst)
}

fn start(
    root: Node<'_>,
    analyst: Analyst,
    scene: &Scene,
    game: &Game,
    target: Option<Target>,
) -> Result<Work, Error> {
    let blame = |node: Node<'_>, fault| node.place().relay(ErrorKind::Question, fault, "change it");
    let ball = root.read("pot", |node| ball(node, game))?;
    let pocket = root.read("pocket", |node| pocket(node, game))?;
    let leave = root.read("leave", |node| crate::section::places::place(node, scene.frame, game.table()))?;
    let stroke = root.read("stroke", |node| one_action(node, scene, game))?;
    if is_review(root)? {
        return Ok(Work::Review(analyst.review(game)));
    }
    let (ball, pocket, leave) = match target.filter(|_| ball.is_none() && stroke.is_none()) {
        Some(target) => (target.pot, target.pocket, target.stop.map(|ring| ring.at)),
        None => (ball, pocket, leave),
    };
    let analysis = match (ball, stroke) {
        _ if game.outcome().is_some() => analyst.best(game),
        (Some(ball), _) => analyst.pot(game, ball, pocket, leave).map_err(|fault| match fault {
            QuestionError::NoSuchPocket if pocket.is_some() => blame(root.at("pocket"), fault),
            QuestionError::NoSuchPlace => blame(root.at("leave"), fault),
            _ => blame(root.at("pot"), fault),
        })?,
        (_, Some(action)) => analyst.weigh(game, action).map_err(|fault| blame(root.at("stroke"), fault))?,
        _ => analyst.best(game),
    };
    Ok(Work::Analysis { analysis, is_pot: ball.is_some() })
}

fn one_action(entry: Node<'_>, scene: &Scene, game: &Game) -> Result<Action, Error> {
    match <[Action; 1]>::try_from(actions(entry, scene, Some(game))?) {
        Ok([action]) => Ok(action),
        Err(_) => {
            Err(entry.error("that is more than one action", "put all but the last in the scene's \"shots\""))
        }
    }
}
