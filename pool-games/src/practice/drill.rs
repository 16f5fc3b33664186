//! A drill: its levels, and how a player moves among them.

use super::exercise::Exercise;

/// How a player moves among a drill's levels.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Form {
    /// Ten attempts from the middle level, going up after a success and down after a miss. The score is the level
    /// reached.
    Ladder,
    /// Up to three attempts at the player's own level. Two successes go up a level, and three misses go down.
    Racks,
    /// Each success is the player's and each miss the ghost's, until one of them has five.
    Race,
    /// One attempt, for its points.
    Break,
    /// Each level in turn until it is passed, with the stroke's paths on show.
    Lesson,
    /// The same with no paths.
    Puzzle,
}

impl Form {
    /// Every form.
    pub const ALL: &[Self] =
        &[Self::Ladder, Self::Racks, Self::Race, Self::Break, Self::Lesson, Self::Puzzle];

    /// Its name in files.
    pub fn name(self) -> &'static str {
        match self {
            Self::Ladder => "ladder",
            Self::Racks => "racks",
            Self::Race => "race",
            Self::Break => "break",
            Self::Lesson => "lesson",
            Self::Puzzle => "puzzle",
        }
    }
}

/// Exercises, and the way through them. A [`Session`](super::Session) plays one.
#[derive(Clone, Debug)]
pub struct Drill {
    name: String,
    about: String,
    form: Form,
    levels: Vec<Exercise>,
}

impl Drill {
    /// The easiest level is first. `None` if there are no levels.
    pub fn new(name: &str, about: &str, form: Form, levels: Vec<Exercise>) -> Option<Self> {
        (!levels.is_empty()).then(|| Self { name: name.into(), about: about.into(), form, levels })
    }

    /// Its title, under which its records are kept.
    pub fn name(&self) -> &str {
        &self.name
    }

    /// What it trains, in a sentence or two.
    pub fn about(&self) -> &str {
        &self.about
    }

    /// How a player moves among its levels.
    pub fn form(&self) -> Form {
        self.form
    }

    /// There is at least one.
    pub fn levels(&self) -> &[Exercise] {
        &self.levels
    }
}
