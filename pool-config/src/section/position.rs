//! The keys of `game` that start it from the middle.

use pool_games::{OptionSpec, Position, Race};
use serde_json::{Map, Value, json};

use crate::{Error, Node};

/// The keys of a [`Position`], which a scene spells as serde does.
const KEYS: [&str; 15] = [
    "turn",
    "in_hand",
    "scores",
    "fouls",
    "is_break",
    "is_lag",
    "lag_gap",
    "choices",
    "must_choose",
    "notes",
    "put_back",
    "outcome",
    "clock",
    "actions",
    "scoresheet",
];

/// More than any game has sides or choices.
const MOST_ITEMS: usize = 64;

/// The position, if `section` gives any part of one. A game's own option keeps a name that a key here has too.
pub(super) fn position(section: Node<'_>, options: &[OptionSpec]) -> Result<Option<Position>, Error> {
    let is_free = |key: &&str| options.iter().all(|option| option.name != *key);
    let mut parts = Map::new();
    for key in KEYS.into_iter().filter(is_free) {
        if let Some(value) = section.read(key, |node| part(key, node))? {
            parts.insert(key.to_owned(), value);
        }
    }
    // The one note that people type by hand may stand beside the scores.
    if is_free(&"groups")
        && let Some(groups) = section.get("groups")?
        && let Value::Object(notes) = parts.entry("notes").or_insert_with(|| json!({}))
    {
        let groups = groups.items_up_to(MOST_ITEMS)?.map(|group| group.text().map(str::to_lowercase));
        notes.insert("groups".to_owned(), groups.collect::<Result<_, _>>()?);
    }
    if parts.is_empty() {
        return Ok(None);
    }
    serde_path_to_error::deserialize(Value::Object(parts)).map(Some).map_err(|error| {
        let node = section.along(&error.path().to_string());
        node.error(error.inner(), "write it as a scene that Pool has printed does")
    })
}

/// What people type by hand is read as leniently as the rest of a scene.
fn part(key: &str, node: Node<'_>) -> Result<Value, Error> {
    let each = |item: fn(Node<'_>) -> Result<Value, Error>| node.items_up_to(MOST_ITEMS)?.map(item).collect();
    match key {
        "turn" | "actions" => node.integer_in(0, u32::MAX).map(Value::from),
        "scores" => each(|score| score.integer_in(i32::MIN, i32::MAX).map(Value::from)),
        "fouls" => each(|fouls| fouls.integer_in(0, u8::MAX).map(Value::from)),
        "is_break" | "is_lag" | "must_choose" => node.boolean().map(Value::from),
        "clock" | "lag_gap" => node.number().map(Value::from),
        "choices" => each(|choice| {
            Ok(choice.text().map_or_else(|_| choice.to_value(), |id| json!({"id": id, "label": ""})))
        }),
        "scoresheet" => scoresheet(node),
        "in_hand" if !node.is_object() => hand(node),
        _ => Ok(node.to_value()),
    }
}

/// Reads each part by name, so that a slip in one gets a warning.
fn scoresheet(node: Node<'_>) -> Result<Value, Error> {
    let count = |node: Node<'_>| node.integer_in(0, Race::LONGEST).map(Value::from);
    let mut parts = Map::new();
    for name in [
        "racks",
        "breaker",
        "rack_winner",
        "extended",
        "is_extended",
        "timeouts",
        "proposing_stalemate",
        "stalemate_turns",
    ] {
        let Some(part) = node.get(name)? else { continue };
        let value = match name {
            "racks" | "extended" | "timeouts" => part.items_up_to(MOST_ITEMS)?.map(count).collect(),
            "is_extended" => part.boolean().map(Value::from),
            _ => count(part),
        };
        parts.insert(name.to_owned(), value?);
    }
    Ok(parts.into())
}

fn hand(node: Node<'_>) -> Result<Value, Error> {
    let regions = ["usual", "anywhere", "kitchen", "d", "baulk"];
    match (node.one_of(&regions), node.boolean()) {
        (Ok(region), _) => Ok(regions[region].into()),
        (_, Ok(true)) => Ok("usual".into()),
        (_, Ok(false)) => Ok(Value::Null),
        (Err(error), _) => {
            Err(node.error(error.message(), "use true, false, \"anywhere\", \"kitchen\", \"d\" or \"baulk\""))
        }
    }
}
