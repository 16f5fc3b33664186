//! Where scenes come from: a file, standard input or a built-in table.

use std::fs::File;
use std::io;
use std::path::Path;

use pool_config::{Sample, printable};
use pool_games::Catalogue;
use serde_json::json;

use super::lines::{Lines, Reader};
use super::split::{SceneText, Splitter};
use crate::failure::Failure;
use crate::tables;

/// The scenes of one input. There is always at least one, though it may be empty.
pub(crate) struct Source {
    /// What messages call it.
    pub(crate) name: String,
    /// Its size in bytes, where that is known.
    pub(super) length: Option<u64>,
    /// Whether it is laid out to hold several scenes, as JSON Lines is.
    pub(crate) is_series: bool,
    splitter: Splitter,
}

impl Source {
    /// Opens `path`, and waits for its first scene.
    pub(crate) fn open(path: &Path) -> Result<Self, Failure> {
        let is_stdin = path == Path::new("-");
        let name = if is_stdin { "standard input".to_owned() } else { printable(&path.to_string_lossy()) };
        let refuse = |error: io::Error| {
            let cure = match error.kind() {
                io::ErrorKind::NotFound => format!(
                    "check the path, or name a game, such as nine-ball, or a table: {}",
                    tables::names()
                ),
                io::ErrorKind::IsADirectory => "name a file in it".to_owned(),
                _ => "check that it is a file that you can read".to_owned(),
            };
            Failure::input(format_args!("{name}: {error}; {cure}"))
        };
        let opened = if is_stdin { Ok((Box::new(io::stdin()) as Reader, None)) } else { open_file(path) };
        let (reader, length) = opened.map_err(refuse)?;
        let splitter = Lines::new(reader).and_then(Splitter::new).map_err(refuse)?;
        Ok(Self { name, length, is_series: splitter.is_series(), splitter })
    }

    /// The next scene. It reads no further than that scene's last line.
    pub(crate) fn next(&mut self) -> Result<Option<SceneText>, Failure> {
        self.take(true)
    }

    /// The next scene, if it can be had without waiting.
    pub(super) fn next_if_ready(&mut self) -> Result<Option<SceneText>, Failure> {
        self.take(false)
    }

    fn take(&mut self, may_wait: bool) -> Result<Option<SceneText>, Failure> {
        self.splitter.next(may_wait).map_err(|error| Failure::input(format_args!("{}: {error}", self.name)))
    }

    pub(super) fn bytes_read(&self) -> u64 {
        self.splitter.lines.bytes_read()
    }
}

/// Opens a file, or failing that the built-in table or the game of that name.
fn open_file(path: &Path) -> io::Result<(Reader, Option<u64>)> {
    if let Some(name) = path.to_str().filter(|_| !path.is_file()) {
        if let Some(table) = Sample::named(name) {
            return Ok((Box::new(table.json.as_bytes()), None));
        }
        if Catalogue::standard().listing(name).is_some() {
            return Ok((Box::new(io::Cursor::new(json!({"game": name}).to_string())), None));
        }
    }
    let file = File::open(path)?;
    let length = file.metadata().ok().filter(|facts| facts.is_file()).map(|facts| facts.len());
    Ok((Box::new(file), length))
}
