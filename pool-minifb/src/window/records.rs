//! The file of the player's records and settings, beside the saves.

use std::path::Path;
use std::{fs, io};

use pool_cli::atomic;
use pool_view::View;

pub(super) const FILE: &str = "records.json";

/// Takes up what the file holds, and adds what this window has earned. A file that cannot be read is left as it is.
pub(super) fn sync(view: &mut View, folder: &Path) {
    let path = folder.join(FILE);
    let stored = match fs::read(&path) {
        Err(error) if matches!(error.kind(), io::ErrorKind::NotFound | io::ErrorKind::NotADirectory) => {
            Ok(None)
        }
        read => read.map(Some).map_err(|error| error.to_string()),
    };
    let mut written = Ok(());
    let store = |text: &str| {
        written = fs::create_dir_all(folder).and_then(|()| atomic::write(&path, text.as_bytes()));
        written.is_ok()
    };
    let synced = stored.and_then(|stored| view.sync_records(stored.as_deref(), store));
    if let Err(error) = synced.and(written.map_err(|error| error.to_string())) {
        view.toast(&format!("Your records cannot be kept in {}: {error}", path.display()));
    }
}

#[cfg(test)]
mod tests {
    use pool_view::{Change, Host};

    use super::*;

    /// The file is never edited.
    #[test]
    fn the_second_releases_records_and_settings_are_taken_up_and_none_is_lost() {
        let released = include_str!("../../tests/version-2/records.json");
        let folder = tempfile::tempdir().unwrap();
        fs::write(folder.path().join(FILE), released).unwrap();
        let mut view = View::new(Host::default(), 1);
        sync(&mut view, folder.path());
        view.start("nine-ball").unwrap();
        assert!(view.records().is_muted && view.summary().starts_with("Zoë v Computer"));

        view.change_records(Change::Puzzle);
        sync(&mut view, folder.path());
        let written = fs::read_to_string(folder.path().join(FILE)).unwrap();
        assert_eq!(written, released.replace(r#""puzzles": 3"#, r#""puzzles": 4"#));
    }

    #[test]
    fn two_windows_keep_each_others_records_and_a_damaged_file_is_left_alone() {
        let folder = tempfile::tempdir().unwrap();
        let mut windows = [1, 2].map(|seed| View::new(Host::default(), seed));
        for window in &mut windows {
            window.change_records(Change::Puzzle);
            sync(window, folder.path());
        }
        assert_eq!(windows[1].records().puzzles, 2);

        fs::write(folder.path().join(FILE), "{").unwrap();
        windows[0].resize(1280, 720, 1.0);
        windows[0].change_records(Change::Puzzle);
        sync(&mut windows[0], folder.path());
        assert!(windows[0].lines().join(" ").contains("cannot be kept"));
        assert_eq!(fs::read_to_string(folder.path().join(FILE)).unwrap(), "{");
    }
}
