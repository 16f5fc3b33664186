//! Small helpers for the wording of messages.

use pool_sim::Vec2;

/// The most characters of the user's own text that a message repeats.
const LONGEST_QUOTE: usize = 40;

/// `text` with control characters and direction overrides escaped, so that it stays text on a terminal.
///
/// ```
/// assert_eq!(pool_config::printable("a\u{1b}[2J"), r"a\u{1b}[2J");
/// ```
pub fn printable(text: &str) -> String {
    let mut safe = String::with_capacity(text.len());
    for c in text.chars() {
        if c.is_control() || matches!(c, '\u{2028}'..='\u{202e}' | '\u{2066}'..='\u{2069}') {
            safe.extend(c.escape_default());
        } else {
            safe.push(c);
        }
    }
    safe
}

/// `text`, cut short if it is long.
pub(crate) fn brief(text: &str) -> String {
    match text.char_indices().nth(LONGEST_QUOTE) {
        Some((end, _)) => format!("{}...", &text[..end]),
        None => text.to_owned(),
    }
}

/// `text` in quotes, cut short if it is long.
pub(crate) fn quoted(text: &str) -> String {
    format!("\"{}\"", brief(text))
}

/// `value` to six significant figures.
pub(crate) fn figure(value: f64) -> String {
    exact(format!("{value:.5e}").parse().unwrap_or(value))
}

/// `value` in full, with an exponent if it is very large or small.
pub(crate) fn exact(value: f64) -> String {
    if value == 0.0 || (1e-6..1e9).contains(&value.abs()) {
        format!("{}", value + 0.0)
    } else {
        format!("{value:e}")
    }
}

/// A point as `(x, y)`.
pub(crate) fn pair(point: Vec2) -> String {
    format!("({}, {})", figure(point.x), figure(point.y))
}

/// A count with its noun: `1 ball`, `2 balls`.
pub(crate) fn count(number: usize, noun: &str) -> String {
    format!("{number} {noun}{}", if number == 1 { "" } else { "s" })
}

/// A ball's name as a file gives it: `pink` for `the pink`.
pub(crate) fn without_article(name: &str) -> &str {
    name.strip_prefix("the ").or_else(|| name.strip_prefix("a ")).unwrap_or(name)
}

/// The one of `known` that `given` looks like a slip for.
pub(crate) fn nearest<'a>(given: &str, known: impl IntoIterator<Item = &'a str>) -> Option<&'a str> {
    let given = brief(given).to_lowercase();
    let slips = |word: &str| strsim::osa_distance(&given, word);
    known.into_iter().filter(|word| slips(word) <= (word.len() + 1) / 3).min_by_key(|word| slips(word))
}

/// The cure for a word that is not one of `known`.
pub(crate) fn use_one_of(given: &str, known: &[&str]) -> String {
    match nearest(given, known.iter().copied()) {
        Some(word) => format!("did you mean \"{word}\"? Use one of {}", known.join(", ")),
        None => format!("use one of {}", known.join(", ")),
    }
}
