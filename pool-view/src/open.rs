//! Putting another game on the screen: from the menu, a file or a link.

use pool_config::{Play, Registry, Scene};
use pool_games::breakout::{Breakout, Settings};
use pool_games::contest::Contest;
use pool_games::practice::{Board, PRACTICE};
use pool_games::{Action, Listing, Setup};

use crate::breakout::BreakoutScreen;
use crate::host::{Outbox, Request};
use crate::overlay::{LoadList, Overlay, SavedGame};
use crate::play::PlayScreen;
use crate::screen::Screen;
use crate::view::View;

impl View {
    /// Opens a scene at its start, or a saved game where it left off.
    ///
    /// # Errors
    /// Says why the scene cannot be played. The game on screen is then left as it was.
    pub fn open_scene(&mut self, scene: &Scene) -> Result<(), String> {
        if let Some(drill) = scene.drill() {
            self.start_drill(drill.clone(), None);
            return Ok(());
        }
        match scene.playable().map_err(|error| error.to_string())? {
            Play::Game(game) => {
                self.show(Box::new(PlayScreen::opening(game, scene.name(), self.selection.catalogue())))
            }
            Play::Breakout(game) => self.show(Box::new(BreakoutScreen::new(game))),
            _ => return Err("this scene cannot be played here".to_owned()),
        };
        // A shared scene's stroke is there to be tried.
        if let Some(&Action::Strike(shot)) = scene.actions().next()
            && let Some(play) = self.play_mut().filter(|play| play.practice.is_some())
        {
            play.take_up(shot, &mut Outbox::default());
        }
        Ok(())
    }

    /// Opens the contents of a saved game or a scene file.
    ///
    /// # Errors
    /// Says what is wrong with the file. The game on screen is then left as it was.
    pub fn open_save(&mut self, bytes: &[u8]) -> Result<(), String> {
        let registry = Registry::default().with_catalogue(self.selection.catalogue().clone());
        self.open_scene(
            &registry.with_default_seed(self.seed).read(bytes).map_err(|error| error.to_string())?,
        )
    }

    /// Opens someone else's game, replays its last shot, and offers to let the player try it.
    ///
    /// # Errors
    /// As [`open_scene`](Self::open_scene).
    pub fn open_shared(&mut self, scene: &Scene) -> Result<(), String> {
        self.open_scene(scene)?;
        self.change_play(PlayScreen::show_as_shared);
        // The practice table has no scoreboard to show its caption.
        if let Some(caption) = scene.name()
            && self.play().is_some_and(|play| play.practice.is_some())
        {
            self.toast(caption);
        }
        Ok(())
    }

    /// Opens someone else's position on the practice table.
    ///
    /// # Errors
    /// If the scene is no position of a cue game.
    pub fn open_position(&mut self, scene: &Scene) -> Result<(), String> {
        let Play::Game(game) = scene.play() else { return Err("this is no position to practise".to_owned()) };
        let board = Board::of(game, self.selection.catalogue()).map_err(|error| error.to_string())?;
        self.show(Box::new(PlayScreen::practising(board, scene.name())));
        if let Some(caption) = scene.name() {
            self.toast(caption);
        }
        Ok(())
    }

    /// Answers [`Request::Load`] with a list of `count` games. Only those on the page in view are described, so that
    /// a long list reads few files. A pick comes back as [`Request::Open`].
    pub fn show_saved_games(&mut self, count: usize, describe: impl Fn(usize) -> SavedGame + 'static) {
        self.open_overlay(Overlay::Load(LoadList::new(count, Box::new(describe))));
    }

    /// The game, table, players and rules now picked in the menu.
    pub fn chosen(&self) -> Setup {
        self.selection.setup().with_seed(self.seed)
    }

    /// Starts the game with this name as it is usually played, with an easy computer for any opponent. The name may
    /// also be "practice", a drill's, "puzzle" or a numbered one such as "puzzle-7".
    ///
    /// # Errors
    /// If there is no such game.
    pub fn start(&mut self, name: &str) -> Result<(), String> {
        if name == PRACTICE {
            self.start_practice();
        } else if self.selection.pick_usual(name) {
            self.start_chosen();
        } else if !self.start_drill_named(name) {
            return Err(format!("there is no game called {name:?}"));
        }
        Ok(())
    }

    pub(crate) fn start_chosen(&mut self) {
        self.seed = self.seed.wrapping_add(1);
        let screen = self.screen_for(self.chosen());
        if screen.is_ok() && self.is_online() {
            self.out.ask(Request::Leave);
        }
        self.begin(screen);
    }

    /// It is another game to the host, so the one that was on screen keeps its copy.
    pub(crate) fn start_again(&mut self, deal_anew: bool) {
        if let Some(drilling) = self.play().and_then(|play| play.drilling.as_ref()) {
            return self.start_drill(drilling.session.drill().clone(), drilling.name.clone());
        }
        self.seed = self.seed.wrapping_add(1);
        let parked = self.parked.take();
        self.begin(self.screen.again(self.selection.catalogue(), deal_anew.then_some(self.seed)));
        self.parked = parked;
    }

    fn screen_for(&self, mut setup: Setup) -> Result<Box<dyn Screen>, String> {
        if matches!(self.selection.listing(), Listing::Breakout) {
            let settings = if self.frame.is_portrait() { Settings::upright() } else { Settings::default() };
            let mut game = Breakout::new(settings, setup.seed).map_err(|error| error.to_string())?;
            game.set_autopilot(setup.players.iter().any(|player| player.level.is_some()));
            return Ok(Box::new(BreakoutScreen::new(game)));
        }
        self.records.name_players(&mut setup.players);
        let game = self.selection.catalogue().start(setup).map_err(|error| error.to_string())?;
        Ok(Box::new(PlayScreen::new(Contest::new(game), None)))
    }

    fn begin(&mut self, screen: Result<Box<dyn Screen>, String>) {
        match screen {
            Ok(screen) => {
                self.show(screen);
                self.out.changed();
            }
            Err(error) => self.toast(&error),
        }
    }

    /// Gives the screen that it takes the place of.
    pub(crate) fn show(&mut self, screen: Box<dyn Screen>) -> Box<dyn Screen> {
        self.selection.follow(&screen.setup());
        let left = std::mem::replace(&mut self.screen, screen);
        self.parked = None;
        self.puzzle = None;
        self.apply_settings();
        self.overlay = None;
        self.games_shown += 1;
        self.serial = self.games_shown;
        self.out.opened();
        self.buttons.forget();
        self.lay_out();
        left
    }
}
