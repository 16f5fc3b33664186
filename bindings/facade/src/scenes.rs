//! Scenes: reading one, and what `pool simulate` does with it.

use pool_config::{ErrorKind, Registry, RunOption, RunOptions, Sample, Scene, Warning, printable};
use serde::Deserialize;
use serde_json::json;

use crate::work::GoOn;
use crate::{Error, Work};

/// A scene, a saved game or a pooltool system.
#[derive(Clone, Copy, Debug)]
pub struct Text<'a> {
    /// The file that it came from. Without one, messages give no line.
    pub file: Option<&'a str>,
    /// Its JSON.
    pub bytes: &'a [u8],
}

/// An answer, and what was repaired or passed over on the way to it.
#[derive(Clone, Debug, PartialEq)]
pub struct Reply<T = String> {
    /// JSON, unless another type is named.
    pub value: T,
    /// A line for each.
    pub warnings: Vec<String>,
}

/// The options of `pool simulate`.
#[derive(Clone, Copy, Debug, Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Running {
    /// When to stop, in s.
    pub until: Option<f64>,
    /// How many points a second the paths have.
    pub sample: Option<f64>,
    /// Whether the paths have velocity and spin.
    pub motion: bool,
    /// Whether impacts have their geometry.
    pub contacts: bool,
    /// Whether computers take their turns between the shots.
    pub answer: bool,
    /// Takes the place of a game's own seed.
    pub seed: Option<u64>,
}

impl Running {
    /// Reads a JSON object with the same fields.
    pub fn read(json: &str) -> Result<Self, Error> {
        // Serde would take an array for the fields in order.
        if !json.trim_start().starts_with('{') {
            return Err(Error::of("options", r#"expected a JSON object, such as {"until": 0.5}"#));
        }
        crate::json::read(json).map_err(|fault| Error::of("options", fault))
    }

    fn options(&self) -> RunOptions {
        let options = self.until.into_iter().fold(RunOptions::default().forget_past(), RunOptions::until);
        let options = self.sample.into_iter().fold(options, RunOptions::sample);
        let options = if self.motion { options.motion() } else { options };
        let options = if self.contacts { options.contacts() } else { options };
        if self.answer { options.computers_answer() } else { options }
    }

    fn registry(&self) -> Registry {
        self.seed.into_iter().fold(Registry::default(), Registry::with_seed)
    }
}

impl<'a> Text<'a> {
    /// A scene that came from no file.
    pub fn of(json: &'a str) -> Self {
        Self { file: None, bytes: json.as_bytes() }
    }

    pub(crate) fn read(self) -> Result<Reply<Scene>, Error> {
        self.read_with(&Registry::default())
    }

    /// Reads a scene, or the bare name that a scene would have as this `section`.
    pub(crate) fn read_or_name(self, section: &str) -> Result<Reply<Scene>, Error> {
        let is_name =
            |text: &&str| !text.is_empty() && text.chars().all(|it| it.is_alphanumeric() || it == '-');
        match str::from_utf8(self.bytes).ok().filter(|_| self.file.is_none()).filter(is_name) {
            Some(name) => Text::of(&json!({section: name}).to_string()).read(),
            None => self.read(),
        }
    }

    /// Reads a scene that was made of a call's arguments, where an unknown key is a misspelt argument.
    pub(crate) fn read_strictly(self) -> Result<Reply<Scene>, Error> {
        let read = self.read()?;
        match read.warnings.iter().find(|warning| warning.contains(": unknown key, passed over")) {
            Some(unknown) => Err(Error::new(unknown.replacen(", passed over", "", 1))),
            None => Ok(read),
        }
    }

    fn read_with(self, registry: &Registry) -> Result<Reply<Scene>, Error> {
        let scene = registry.read(self.bytes).map_err(|error| self.blame(&error))?;
        Ok(Reply { warnings: self.tell(scene.warnings()).collect(), value: scene })
    }

    pub(crate) fn blame(self, error: &pool_config::Error) -> Error {
        if error.kind() == ErrorKind::Stopped {
            return Error::stopped();
        }
        let hints = error.run_options().iter().filter_map(|option| match option {
            RunOption::Until => Some(" (until)"),
            RunOption::Sample => Some(" (sample)"),
            _ => None,
        });
        let text = Self { file: self.file.filter(|_| error.kind() != ErrorKind::Question), ..self };
        let place = text.place(error.line(), error.field());
        Error::new(format_args!("{place}{}; {}{}", error.message(), error.cure(), hints.collect::<String>()))
    }

    pub(crate) fn tell(self, warnings: &[Warning]) -> impl Iterator<Item = String> {
        warnings.iter().map(move |warning| self.place(warning.line(), warning.field()) + warning.message())
    }

    fn place(self, line: Option<usize>, field: Option<&str>) -> String {
        let line = self.file.and(line).map(|line| format!("line {line}"));
        let parts = [self.file.map(printable), line, field.map(str::to_owned)];
        parts.into_iter().flatten().map(|part| part + ": ").collect()
    }
}

/// The scene of a built-in table, such as `warm-up`.
pub fn sample(name: &str) -> Option<&'static str> {
    Sample::named(name).map(|sample| sample.json)
}

/// The text as an ordinary scene, with its repairs made.
pub fn convert(text: Text<'_>) -> Result<Reply, Error> {
    let Reply { value: scene, warnings } = text.read()?;
    Ok(Reply { value: scene.to_json().map_err(|error| text.blame(&error))?, warnings })
}

/// What `pool simulate` prints.
pub fn simulate(text: Text<'_>, running: &Running, work: &mut Work<'_>) -> Result<Reply, Error> {
    run(text, running, &running.registry(), &mut || work.goes_on(0.0))
}

/// What `pool simulate` prints for each scene.
pub fn simulate_all(texts: &[Text<'_>], running: &Running, work: &mut Work<'_>) -> Result<Vec<Reply>, Error> {
    let registry = running.registry();
    work.share(
        texts.iter().enumerate(),
        || (),
        |(), (row, &text), go_on| run(text, running, &registry, go_on).map_err(|error| error.in_row(row)),
    )
}

fn run(text: Text<'_>, running: &Running, registry: &Registry, go_on: GoOn<'_>) -> Result<Reply, Error> {
    let Reply { value: scene, mut warnings } = text.read_with(registry)?;
    let outcome = scene.run_while(&running.options(), go_on).map_err(|error| text.blame(&error))?;
    warnings.extend(text.tell(outcome.warnings()));
    Ok(Reply { value: outcome.to_json().map_err(|error| text.blame(&error))?, warnings })
}
