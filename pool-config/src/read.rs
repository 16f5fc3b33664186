//! From a parsed file to a scene: each section goes to its factory, and their products are put together.

use pool_games::practice::PRACTICE;
use pool_games::{Listing, Rgb, Setup};
use pool_sim::{Preset, Table};

use crate::json::{RED, WHITE};
use crate::layout::{self, Layout};
use crate::scene::USUAL_GAME;
use crate::section::{breakout, drill, spots};
use crate::{
    BallPlan, BallsFactory, BreakoutFactory, CueFactory, Error, GameFactory, Node, PhysicsFactory, Play,
    Registry, Scene, ShotsFactory, TableFactory, TablePlan, blame, json, pooltool, save,
};

impl Registry {
    /// Reads a scene, a saved game or a system that pooltool saved, in UTF-8 or UTF-16.
    ///
    /// # Errors
    /// For the first fault that cannot be repaired. Repairs are in [`Scene::warnings`].
    pub fn read(&self, bytes: &[u8]) -> Result<Scene, Error> {
        self.read_from_line(bytes, 1)
    }

    /// Like [`read`](Self::read), for text that starts on line `line` of a longer file.
    ///
    /// # Errors
    /// As for [`read`](Self::read).
    pub fn read_from_line(&self, bytes: &[u8], line: usize) -> Result<Scene, Error> {
        let text = json::decode(bytes)?;
        let tree = json::parse(&text, line).map_err(|error| save::explain_damage(&text.text, error))?;
        let root = tree.root();
        let mut scene = if save::is_save(root) {
            save::load(root, &self.catalogue)?
        } else if pooltool::is_system(root) {
            pooltool::load(root)?
        } else {
            scene(self, root)?
        };
        scene.has_comments = tree.has_comments;
        scene.warnings = tree.into_warnings();
        Ok(scene)
    }
}

fn scene(registry: &Registry, root: Node<'_>) -> Result<Scene, Error> {
    if !root.is_object() {
        let cure = "write a scene as {\"table\": ..., \"balls\": ...}, and several as JSON Lines, one a line";
        return Err(root.error(root.mismatch("an object", "").message(), cure));
    }
    root.get("$schema")?;
    if let Some(section) = drill_section(registry, root)? {
        let name = root.read("name", Node::label)?;
        let level = |level: Node<'_>| {
            let setup = setup(registry, level)?.unwrap_or_else(|| Setup::new(PRACTICE));
            start(registry, level, Some(setup))
        };
        let mut scene = drill::drill(section, name.as_deref().unwrap_or("Drill"), level)?;
        scene.name = name;
        return Ok(scene);
    }
    let mut scene = match setup(registry, root)? {
        Some(setup) if matches!(registry.catalogue.listing(&setup.kind), Some(Listing::Breakout)) => {
            let settings = registry.find::<dyn BreakoutFactory>(root, "breakout")?;
            let settings = settings.map(|(factory, section)| factory.create(section)).transpose()?;
            let seed = registry.seed.unwrap_or(setup.seed);
            breakout::scene(root, settings.unwrap_or_default(), &setup.with_seed(seed))?
        }
        setup => cue_scene(registry, root, setup)?,
    };
    scene.name = root.read("name", Node::label)?;
    registry.read_added(root, &mut scene)?;
    Ok(scene)
}

/// A file from before there were drills may have a `drill` of its own beside its balls or its game.
fn drill_section<'a>(registry: &Registry, root: Node<'a>) -> Result<Option<Node<'a>>, Error> {
    let is_scene = root.peek("balls").or(root.peek("game")).is_some();
    if is_scene || registry.has_section("drill") { Ok(None) } else { root.get("drill") }
}

/// The game that the file names, or Breakout if it has that section and nothing else to play.
fn setup(registry: &Registry, root: Node<'_>) -> Result<Option<Setup>, Error> {
    if let Some((factory, section)) = registry.find::<dyn GameFactory>(root, "game")? {
        return factory.create(section, &registry.catalogue, registry.default_seed).map(Some);
    }
    let is_breakout =
        root.peek("balls").is_none() && registry.find::<dyn BreakoutFactory>(root, "breakout")?.is_some();
    Ok(is_breakout.then(|| Setup::new(Listing::Breakout.name()).with_seed(registry.default_seed)))
}

fn cue_scene(registry: &Registry, root: Node<'_>, setup: Option<Setup>) -> Result<Scene, Error> {
    let mut scene = start(registry, root, setup)?;
    if let Some((factory, section)) = registry.find::<dyn CueFactory>(root, "cue")? {
        scene.cue = factory.create(section)?;
    }
    if let Some((factory, section)) = registry.find::<dyn ShotsFactory>(root, "shots")? {
        scene.steps = factory.create(section, &scene)?;
        if !scene.steps.is_empty() && scene.cue_ball().is_none() {
            return Err(section.error("there is no ball to strike", "add \"balls\", or a \"game\""));
        }
    }
    if let Some((_, section)) = registry.find::<dyn BreakoutFactory>(root, "breakout")? {
        section.pass_over("passed over, since the game is not Breakout");
    }
    Ok(scene)
}

/// The table, the balls and the game.
fn start(registry: &Registry, root: Node<'_>, setup: Option<Setup>) -> Result<Scene, Error> {
    let kind = setup.as_ref().and_then(|setup| registry.catalogue.kind(&setup.kind));
    let usual = kind.map_or(Preset::default(), |kind| kind.preset());
    let plan = table_plan(registry, root, usual)?;
    let (frame, cloth) = plan.as_ref().map(|plan| (plan.frame, plan.cloth)).unwrap_or_default();
    let mut balls = match registry.find::<dyn BallsFactory>(root, "balls")? {
        Some((factory, section)) => factory.create(section, frame)?,
        None => Vec::new(),
    };
    let table = match plan {
        Some(plan) => layout::table(root, plan, &mut balls)?,
        None if usual == Preset::default() => registry.default_table.get_or_init(Table::default).clone(),
        None => Table::new(usual),
    };
    let endless = table.check_stops().err().map(|error| blame::endless(root, &error));
    let colours = colours(&balls);
    let layout = Layout::new(table, frame, balls, &colours)?;

    let seed = registry.seed.or(setup.as_ref().map(|setup| setup.seed)).unwrap_or(registry.default_seed);
    let setup = setup.or_else(|| frame.is_pixels().then(|| Setup::new(USUAL_GAME)));
    // A referee rules only on shots that end, but the balls can still be run for a time.
    let lost_rules = setup.is_some() && endless.is_some();
    let play = match setup {
        Some(mut setup) if !lost_rules => {
            setup.seed = seed;
            setup.spots = spots(root, frame)?.or(setup.spots);
            setup.cloth = cloth.or(setup.cloth);
            let game = registry.catalogue.start(layout.add_to(setup, &colours, &registry.catalogue));
            let game = game.map_err(|error| blame::setup(root, &error))?;
            for warning in game.warnings() {
                blame::game_field(root, &warning.field).warn(&warning.message);
            }
            Play::Game(game)
        }
        _ => {
            if spots(root, frame)?.is_some() {
                root.at("table").at("spots").warn("passed over, since the scene has no game");
            }
            Play::Physics(layout.into_simulation())
        }
    };
    Ok(Scene { frame, cloth, colours, endless, lost_rules, seed, ..Scene::new(play) })
}

/// What the file says of its table, if it says anything.
fn table_plan(registry: &Registry, root: Node<'_>, usual: Preset) -> Result<Option<TablePlan>, Error> {
    let table = registry.find::<dyn TableFactory>(root, "table")?;
    let physics = registry.find::<dyn PhysicsFactory>(root, "physics")?;
    let mut plan = match table {
        Some((factory, section)) => factory.create(section, usual)?,
        None if physics.is_none() && !layout::has_pockets(root) => return Ok(None),
        None => TablePlan::new(Table::builder(usual)),
    };
    if let Some((factory, section)) = physics {
        plan.builder = factory.create(section, plan.builder)?;
    }
    Ok(Some(plan))
}

fn colours(balls: &[BallPlan<'_>]) -> Vec<Rgb> {
    let usual = |index| if index == 0 { WHITE } else { RED };
    balls.iter().enumerate().map(|(index, ball)| ball.colour.unwrap_or(usual(index))).collect()
}
