//! The folder of saved games.
//!
//! Each game has a file of its own, rewritten after every shot and on closing. Saving by hand makes a copy
//! that is never rewritten. Nothing is ever deleted.

use std::collections::HashMap;
use std::path::{Path, PathBuf};
use std::time::{Duration, SystemTime};
use std::{env, fs, io};

use pool_cli::{Failure, atomic, tell};
use pool_config::{Registry, Sample};
use pool_view::{SavedGame, View};

use super::files::{folder, write_numbered};
use super::records;

const AUTOMATIC: &str = "auto";
const BY_HAND: &str = "saved";

pub(super) struct Saves {
    folder: PathBuf,
    /// Where a game goes, rather than be lost, while the folder cannot be written.
    spare_folder: PathBuf,
    /// By serial: the game on screen, and the one that waits for the practice table.
    own: HashMap<u64, OwnFile>,
    /// The view's revision when its game was last written or opened.
    kept: u64,
    /// What Load's list stands for: files, and then the names of built-in tables.
    listed: Vec<PathBuf>,
}

/// The file that a game goes on in.
struct OwnFile {
    path: PathBuf,
    /// What this window left in it. Anything else is another window's play.
    text: String,
}

impl Saves {
    pub(super) fn new(view: &View) -> Self {
        Self {
            folder: folder(),
            spare_folder: env::temp_dir(),
            own: HashMap::new(),
            kept: view.revision(),
            listed: Vec::new(),
        }
    }

    pub(super) fn mention_last(&self, view: &mut View) {
        if !self.files().is_empty() {
            view.toast("Your earlier games are under Menu, Load.");
        }
    }

    /// Brings the game's own file up to date, and says whether the game is safe.
    pub(super) fn keep(&mut self, view: &mut View) -> bool {
        let outcome = self.write_anywhere(view);
        view.set_banner(outcome.as_ref().err().map(String::as_str));
        if let Ok(Some(warning)) = &outcome {
            view.toast(warning);
        }
        outcome.is_ok()
    }

    pub(super) fn close(&mut self, view: &View) -> Result<(), Failure> {
        if let Some(warning) = self.write_anywhere(view).map_err(Failure::input)? {
            tell(format_args!("warning: {warning}"));
        }
        if let Some(own) = self.own.get(&view.serial()) {
            tell(format_args!("The game is saved in {}", own.path.display()));
        }
        Ok(())
    }

    pub(super) fn save(&self, view: &mut View) {
        let saved = text_of(view).and_then(|text| write_new(&self.folder, view, BY_HAND, &text));
        view.toast(
            &saved.map_or_else(|error| self.complaint(&error), |path| format!("Saved as {}", path.display())),
        );
    }

    /// Shows the saved games, newest first, and then the built-in tables.
    pub(super) fn list(&mut self, view: &mut View) {
        self.keep(view);
        let saved = self.files().into_iter().map(|(modified, path)| (path, Some(modified)));
        let built_in = Sample::ALL.iter().map(|table| (PathBuf::from(table.name), None));
        let rows: Vec<_> = saved.chain(built_in).collect();
        self.listed = rows.iter().map(|(path, _)| path.clone()).collect();
        view.show_saved_games(rows.len(), move |index| describe(&rows[index].0, rows[index].1));
    }

    pub(super) fn open(&mut self, index: usize, view: &mut View) {
        let Some(path) = self.listed.get(index) else { return };
        let text = is_automatic(path).then(|| fs::read_to_string(path).ok()).flatten();
        let scene = pool_cli::open(path, &Registry::default()).map_err(|failure| failure.to_string());
        match scene.and_then(|scene| view.open_scene(&scene)) {
            Ok(()) => {
                self.own.extend(text.map(|text| (view.serial(), OwnFile { path: path.clone(), text })));
                self.kept = view.revision();
            }
            Err(error) => view.toast(&error),
        }
    }

    /// Gives a warning if the game had to go to the spare folder.
    fn write_anywhere(&mut self, view: &View) -> Result<Option<String>, String> {
        let Err(error) = self.write_own(view, &self.folder.clone()) else { return Ok(None) };
        let complaint = self.complaint(&error);
        match self.write_own(view, &self.spare_folder.clone()) {
            Ok(()) => {
                Ok(Some(format!("{complaint} This game is in {} for now.", self.spare_folder.display())))
            }
            Err(_) => Err(format!("This game is not saved. {complaint}")),
        }
    }

    fn write_own(&mut self, view: &View, folder: &Path) -> io::Result<()> {
        self.own.retain(|&serial, _| view.holds_game(serial));
        if !view.has_progress() {
            // When all is undone the old file stays as it is, and the next shot begins another.
            self.own.remove(&view.serial());
        } else if view.revision() != self.kept {
            let text = text_of(view)?;
            let is_ours = |own: &&OwnFile| {
                own.path.parent() == Some(folder)
                    && fs::read_to_string(&own.path).is_ok_and(|found| found == own.text)
            };
            let path = match self.own.get(&view.serial()).filter(is_ours) {
                Some(own) => atomic::write(&own.path, text.as_bytes()).map(|()| own.path.clone())?,
                None => write_new(folder, view, AUTOMATIC, &text)?,
            };
            self.own.insert(view.serial(), OwnFile { path, text });
            self.kept = view.revision();
        }
        Ok(())
    }

    /// Newest first.
    fn files(&self) -> Vec<(SystemTime, PathBuf)> {
        let paths = fs::read_dir(&self.folder).into_iter().flatten().flatten().map(|entry| entry.path());
        let mut files: Vec<_> = paths
            .filter(|path| {
                path.extension().is_some_and(|extension| extension == "json")
                    && !path.ends_with(records::FILE)
            })
            .filter_map(|path| {
                Some((fs::metadata(&path).ok().filter(|file| file.len() > 0)?.modified().ok()?, path))
            })
            .collect();
        files.sort_unstable_by(|a, b| b.cmp(a));
        files
    }

    fn complaint(&self, error: &io::Error) -> String {
        format!("Cannot save in {}: {error}. Set POOL_SAVES to another folder.", self.folder.display())
    }
}

fn text_of(view: &View) -> io::Result<String> {
    view.save().ok_or_else(|| io::Error::other("this game cannot be saved"))
}

/// Writes a file with a new name, such as `eight-ball-3.auto.json`.
fn write_new(folder: &Path, view: &View, how: &str, text: &str) -> io::Result<PathBuf> {
    let game = view.game().map_or("breakout", |game| game.kind().name());
    write_numbered(folder, |number| format!("{game}-{number}.{how}.json"), text.as_bytes())
}

fn is_automatic(path: &Path) -> bool {
    path.file_stem().and_then(|stem| Path::new(stem).extension()).is_some_and(|how| how == AUTOMATIC)
}

/// A row of Load's list. A built-in table has no time.
fn describe(path: &Path, modified: Option<SystemTime>) -> SavedGame {
    let file = path.file_name().unwrap_or_default().to_string_lossy();
    let how = if is_automatic(path) { "last played" } else { "saved" };
    let detail = match modified {
        Some(modified) => format!("{file}, {how} {}", ago(modified.elapsed().unwrap_or_default())),
        None => format!("Built in, as {file}"),
    };
    match pool_cli::open(path, &Registry::default()) {
        Ok(scene) => SavedGame::of(&scene, detail),
        Err(_) => SavedGame { title: file.into_owned(), summary: "It cannot be read.".to_owned(), detail },
    }
}

fn ago(age: Duration) -> String {
    let units = [(86_400, "day"), (3600, "hour"), (60, "minute")];
    match units.map(|(seconds, unit)| (age.as_secs() / seconds, unit)).iter().find(|(count, _)| *count > 0) {
        Some((1, unit)) => format!("1 {unit} ago"),
        Some((count, unit)) => format!("{count} {unit}s ago"),
        None => "just now".to_owned(),
    }
}

#[cfg(test)]
mod tests {
    use pool_view::{Host, Input, Key};

    use super::*;

    struct Window {
        view: View,
        saves: Saves,
    }

    impl Window {
        fn open(folder: &Path, spare_folder: &Path) -> Self {
            let mut view = View::new(Host::default(), 1);
            view.resize(640, 360, 1.0);
            let saves =
                Saves { folder: folder.into(), spare_folder: spare_folder.into(), ..Saves::new(&view) };
            Self { view, saves }
        }

        fn load_newest(folder: &Path) -> Self {
            let mut window = Self::open(folder, folder);
            window.saves.list(&mut window.view);
            window.saves.open(0, &mut window.view);
            window
        }

        fn press(&mut self, key: Key, seconds_after: u32) {
            self.view.input(Input::KeyDown(key));
            self.view.input(Input::KeyUp(key));
            (0..seconds_after * 10).for_each(|_| self.view.advance(0.1));
        }

        fn click(&mut self, label: &str) {
            let (x, y) = self.view.locate_button(label).unwrap();
            self.view.input(Input::Press { x, y, pointer: pool_view::Pointer::Mouse });
            self.view.input(Input::Release { x, y });
            self.press(Key::Left, 1);
        }

        /// Plays the softest of shots, and says whether it was kept.
        fn shoot(&mut self) -> bool {
            (0..99).for_each(|_| self.press(Key::Down, 0));
            self.press(Key::Space, 10);
            self.saves.keep(&mut self.view)
        }
    }

    /// How many actions each file in a folder holds, in the order of their names.
    fn actions(folder: &Path) -> Vec<usize> {
        let mut paths: Vec<_> = fs::read_dir(folder).unwrap().map(|entry| entry.unwrap().path()).collect();
        paths.sort();
        let count = |path: &PathBuf| {
            let mut view = View::new(Host::default(), 1);
            view.open_save(&fs::read(path).unwrap()).unwrap();
            view.game().unwrap().entries().len()
        };
        paths.iter().map(count).collect()
    }

    #[test]
    fn two_windows_on_one_game_spoil_nothing_of_each_others() {
        let folder = tempfile::tempdir().unwrap();
        let mut first = Window::open(folder.path(), folder.path());
        first.shoot();
        let [mut idle, mut second] = [(); 2].map(|()| Window::load_newest(folder.path()));
        first.shoot();
        first.shoot();
        idle.press(Key::Left, 5);
        assert!(idle.saves.close(&idle.view).is_ok());
        assert_eq!(actions(folder.path()), [3]);
        second.shoot();
        assert_eq!(actions(folder.path()), [3, 2]);
    }

    #[test]
    fn a_loaded_game_goes_on_in_its_file_and_a_restart_begins_another() {
        let folder = tempfile::tempdir().unwrap();
        Window::open(folder.path(), folder.path()).shoot();
        let mut window = Window::load_newest(folder.path());
        window.shoot();
        window.press(Key::Char('r'), 1);
        window.click("Start again");
        window.shoot();
        assert_eq!(actions(folder.path()), [2, 1]);
    }

    #[test]
    fn a_game_goes_on_in_its_file_after_a_visit_to_the_practice_table() {
        let folder = tempfile::tempdir().unwrap();
        let mut window = Window::open(folder.path(), folder.path());
        window.shoot();
        window.click("Practice");
        window.shoot();
        window.click("Back to game");
        window.shoot();
        assert_eq!(actions(folder.path()), [2, 1]);
    }

    #[test]
    fn only_the_games_that_can_be_played_on_are_remembered() {
        let folder = tempfile::tempdir().unwrap();
        let mut window = Window::open(folder.path(), folder.path());
        window.shoot();
        window.click("Practice");
        for _ in 0..3 {
            window.shoot();
            assert_eq!(window.saves.own.len(), 2);
            window.click("Restart");
            window.click("Start again");
        }
        window.click("Back to game");
        window.shoot();
        assert_eq!((window.saves.own.len(), actions(folder.path())), (1, vec![2, 1, 1, 1]));
    }

    #[test]
    fn a_game_goes_wherever_it_can_be_written_or_is_said_to_be_unsaved() {
        let root = tempfile::tempdir().unwrap();
        let [folder, spare] = ["saves", "spare"].map(|name| root.path().join(name));
        for blocked in [&folder, &spare] {
            fs::write(blocked, "a file in the way").unwrap();
        }
        let mut window = Window::open(&folder, &spare);
        assert!(!window.shoot() && window.saves.close(&window.view).is_err());
        fs::remove_file(&spare).unwrap();
        assert!(window.shoot() && window.shoot());
        assert_eq!(actions(&spare), [3]);
        fs::remove_file(&folder).unwrap();
        window.shoot();
        assert_eq!(actions(&folder), [4]);
    }
}
