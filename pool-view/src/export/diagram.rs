//! What a diagram shows, whether it is drawn as SVG or as PNG.

use pool_config::{Play, RunOptions, Scene};
use pool_games::{Action, Game, Shot};
use pool_sim::drawing::Trails;
use pool_sim::{BallId, Simulation, Strike, Vec2};

use super::error::ExportError;
use crate::control::Aim;
use crate::paint::{Area, Point, Rect, Skin, point};
use crate::picture::{equipment, framing, stage};
use crate::table::{Camera, Furniture};

/// How often the balls are looked at, per second.
const SAMPLE_RATE: f64 = 100.0;
/// The height of the strip under the table, as a share of the width.
const STRIP: f32 = 0.085;
/// Characters. A longer caption is cut short.
const LONGEST_CAPTION: usize = 200;

/// A scene as a coach would draw it: the balls where they start, their paths, and under the table the first stroke's
/// tip and speed, with the scene's name for a caption. A saved game is drawn as its last shot.
#[derive(Debug)]
pub struct Diagram {
    scene: Scene,
    pub(super) starts: Vec<Placed>,
    /// The balls that moved, where they stopped.
    pub(super) rests: Vec<Placed>,
    pub(super) trails: Trails,
    pub(super) strike: Option<Strike>,
}

#[derive(Clone, Copy, Debug)]
pub(super) struct Placed {
    pub(super) ball: BallId,
    pub(super) at: Vec2,
    pub(super) radius: f64,
}

/// Where the parts of a diagram go, in pixels.
pub(super) struct Plan<'a> {
    pub(super) furniture: Furniture<'a>,
    pub(super) skins: Vec<Skin>,
    pub(super) frame: Rect,
    pub(super) camera: Camera,
    /// The cue ball that shows the tip: its centre and radius.
    pub(super) dial: (Point, f32),
    pub(super) caption: Area,
    pub(super) stroke: Area,
}

impl Diagram {
    /// Plays the scene to its end, or to the time `until` in seconds.
    ///
    /// # Errors
    /// If the scene has no table, or cannot be played.
    pub fn of(scene: &Scene, until: Option<f64>) -> Result<Self, ExportError> {
        let scene = match scene.play() {
            Play::Game(game) if scene.is_save() => match before_last_shot(game) {
                Some((before, shot)) => Scene::from(before).with_name(scene.name()).with_action(shot),
                None => scene.clone(),
            },
            _ => scene.clone(),
        };
        let mut starts = on_table(stage(scene.play()).ok_or(ExportError::NoTable)?.simulation());
        let mut strike = None;
        for action in scene.actions() {
            let (from, struck) = match *action {
                Action::Place(at) => (Some(at), None),
                Action::Strike(shot) => (shot.from, Some(shot.strike)),
                _ => (None, None),
            };
            let cue_ball = starts.iter_mut().find(|start| Some(start.ball) == scene.cue_ball());
            cue_ball.into_iter().for_each(|start| start.at = from.unwrap_or(start.at));
            strike = struck;
            if strike.is_some() {
                break;
            }
        }
        let mut trails = Trails::default();
        let options = until.into_iter().fold(RunOptions::default(), RunOptions::until);
        let outcome = scene.follow(&options.forget_past().sample(SAMPLE_RATE), |_, play, events| {
            stage(play).into_iter().for_each(|stage| trails.follow(stage.simulation(), events));
        })?;
        let mut rests = stage(outcome.play()).map_or_else(Vec::new, |stage| on_table(stage.simulation()));
        // A ball that the rules have since moved did not come to rest there.
        rests.retain(|rest| {
            let end = trails.of_ball(rest.ball).and_then(|trail| trail.lines().last()?.pop());
            end.is_some_and(|end| end.xy().distance(rest.at) < rest.radius)
        });
        Ok(Self { scene, starts, rests, trails, strike })
    }

    /// One line of plain text.
    pub(super) fn caption(&self) -> String {
        let is_plain =
            |character: char| !character.is_control() && !matches!(character, '\u{fffe}' | '\u{ffff}');
        let name = self.scene.name().unwrap_or("").chars().take(LONGEST_CAPTION);
        name.map(|character| if is_plain(character) { character } else { ' ' }).collect()
    }

    /// Such as "2.18 m/s · Draw, left · raised 20°".
    pub(super) fn stroke_words(&self) -> String {
        let Some(strike) = self.strike else { return String::new() };
        let degrees = strike.elevation().to_degrees();
        let raised = if degrees >= 6.0 { format!(" · raised {degrees:.0}°") } else { String::new() };
        let aim = Aim::of(strike);
        format!("{:.2} m/s (power {}) · {}{raised}", strike.speed(), aim.power(), aim.tip_name())
    }

    pub(super) fn plan(&self, width: u32) -> Plan<'_> {
        let (furniture, skins) = equipment(&self.scene).expect("a diagram has a table");
        let (table, camera) = framing(furniture, width);
        let has_strip = self.strike.is_some() || !self.caption().trim().is_empty();
        let height = if has_strip { STRIP * width as f32 } else { 0.0 };
        let mut strip = Area::new(0.0, table.height as f32, width as f32, height).inset_by(0.3 * height, 0.0);
        strip.cut_bottom(0.15 * height);
        let dial = strip.cut_left(if self.strike.is_some() { 1.05 * height } else { 0.0 });
        let stroke = strip.cut_bottom(match self.caption().trim() {
            _ if self.strike.is_none() => 0.0,
            "" => strip.height,
            _ => 0.4 * strip.height,
        });
        Plan {
            furniture,
            skins,
            frame: Rect { height: table.height + height as u32, ..table },
            camera,
            dial: (dial.at(0.0, 0.5) + point(0.4 * height, 0.0), 0.4 * height),
            caption: strip,
            stroke,
        }
    }
}

impl Plan<'_> {
    /// Where on the dial the tip lands, to scale.
    pub(super) fn tip(&self, strike: Strike) -> Point {
        self.dial.0 + point(strike.side() as f32, -strike.top() as f32) * self.dial.1
    }

    /// The size of the caption's type, and of the stroke's.
    pub(super) fn type_sizes(&self) -> (f32, f32) {
        (self.frame.width as f32 / 50.0, self.frame.width as f32 / 64.0)
    }
}

/// The position that the last shot was played from, and that shot. Of strikes that overlapped, it is the first.
pub(super) fn before_last_shot(game: &Game) -> Option<(Game, Shot)> {
    let first = game.replay()?.entries().len();
    let Action::Strike(shot) = game.entries().get(first)?.action else { return None };
    Some((game.rewound(first), shot))
}

fn on_table(simulation: &Simulation) -> Vec<Placed> {
    let balls = simulation.balls().filter(|(_, ball)| ball.is_on_table());
    balls.map(|(id, ball)| Placed { ball: id, at: ball.position().xy(), radius: ball.radius() }).collect()
}
