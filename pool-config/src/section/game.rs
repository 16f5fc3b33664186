//! The `game` section.

use pool_games::practice::PRACTICE;
use pool_games::{Allowed, Catalogue, Listing, Setup, Value, Worth};

use super::Standard;
use super::players::players;
use super::position::position;
use super::race::read_terms;
use crate::json::colour_name;
use crate::scene::USUAL_GAME;
use crate::{Error, Node};

/// The most points that a ball is worth in `classic`, and the most lives that it has.
const MAX_WORTH: i32 = 1_000_000;
const MAX_LIVES: u32 = 1000;

/// Reads the `game` section. See [`Standard`] for how to replace a factory.
///
/// To add a game there is no need for one: give the registry a catalogue that has it.
pub trait GameFactory: Send + Sync + 'static {
    /// Reads `section` into a setup, to which the file's table and balls are then added. `seed` is the
    /// one to use if the section gives none.
    ///
    /// # Errors
    /// If the section is wrong.
    fn create(&self, section: Node<'_>, catalogue: &Catalogue, seed: u64) -> Result<Setup, Error>;
}

impl GameFactory for Standard {
    fn create(&self, section: Node<'_>, catalogue: &Catalogue, seed: u64) -> Result<Setup, Error> {
        if section.is_text() {
            return Ok(Setup::new(kind(section, catalogue)?).with_seed(seed));
        }
        let kind = section.read("kind", |node| kind(node, catalogue))?.unwrap_or(USUAL_GAME);
        let seed = section.read("seed", |node| node.integer_in(0, u64::MAX))?.unwrap_or(seed);
        let mut setup = Setup::new(kind).with_seed(seed);
        setup.players = section.read("players", players)?.unwrap_or_default();
        let options = catalogue.listing(kind).map_or(&[][..], Listing::options);
        if catalogue.kind(kind).is_some() {
            setup.position = position(section, options)?;
            read_terms(section, options, &mut setup)?;
        }
        for option in options {
            if let Some(value) = section.read(&option.name, |node| value(node, &option.allowed))? {
                setup.options.insert(option.name.clone(), value);
            }
        }
        for (colour, entry) in section.read("colours", Node::entries)?.into_iter().flatten() {
            setup.colours.insert(colour_name(entry.colour_called(colour)?), worth(entry)?);
        }
        Ok(setup)
    }
}

fn kind<'a>(node: Node<'_>, catalogue: &'a Catalogue) -> Result<&'a str, Error> {
    // The practice room's kinds are not listed.
    if let Some(kind) = node.text().ok().and_then(|name| catalogue.kind(name)) {
        return Ok(kind.name());
    }
    let names: Vec<_> = catalogue.listings().map(Listing::name).chain([PRACTICE]).collect();
    let refuse = |_| node.unknown(&in_words(node.text().unwrap_or_default().trim()), &names);
    Ok(names[node.one_of(&names).map_err(refuse)?])
}

/// A game's name with its number spelt out, since players write "9-ball" and "8ball".
fn in_words(name: &str) -> String {
    let numbers = [("3", "three"), ("8", "eight"), ("9", "nine"), ("10", "ten")];
    let spelt =
        numbers.iter().find_map(|(digits, word)| Some(format!("{word}{}", name.strip_prefix(digits)?)));
    spelt.unwrap_or_else(|| name.to_owned())
}

fn value(node: Node<'_>, allowed: &Allowed) -> Result<Value, Error> {
    match allowed {
        Allowed::Flag => node.boolean().map(Value::Flag),
        Allowed::Range { min, max, .. } => node.integer_in(*min, *max).map(Value::Number),
        Allowed::Words(words) => {
            let words: Vec<_> = words.iter().map(String::as_str).collect();
            Ok(words[node.one_of(&words)?].into())
        }
        // The game checks it.
        _ => node.label().map(Value::Word),
    }
}

/// The `points` and `lives` of a ball or a colour.
pub(super) fn worth(entry: Node<'_>) -> Result<Worth, Error> {
    let mut worth = Worth::default();
    worth.points = entry.read("points", |node| node.integer_in(-MAX_WORTH, MAX_WORTH))?;
    worth.lives = entry.read("lives", |node| node.integer_in(1, MAX_LIVES))?;
    Ok(worth)
}
