//! Reading a node as a number, a word or a vector.

use std::fmt::Display;

use pool_sim::{Vec2, Vec3};

use super::Node;
use super::tree::{Item, Value};
use crate::Error;
use crate::words::{figure, use_one_of};

/// Below this, an `f64` holds every whole number.
const EXACT_WHOLES: f64 = (1_u64 << 53) as f64;

impl<'a> Node<'a> {
    /// A finite number. One in quotes is read too, with a warning.
    ///
    /// # Errors
    /// If this is anything else.
    pub fn number(self) -> Result<f64, Error> {
        let number = match *self.value() {
            Value::Whole(number) => Some(number as f64),
            Value::Number(number) => Some(number),
            Value::Text(_) => self.in_quotes(),
            _ => None,
        };
        number.filter(|number| number.is_finite()).ok_or_else(|| self.mismatch("a number", "2 or 0.5"))
    }

    /// A value that was written as a string.
    fn in_quotes<T: std::str::FromStr>(self) -> Option<T> {
        let value = self.text().ok()?.trim().to_ascii_lowercase().parse().ok()?;
        self.warn(format_args!("{} is in quotes; read without them", self.describe()));
        Some(value)
    }

    /// A number from `min` to `max`.
    ///
    /// # Errors
    /// If this is anything else.
    pub fn number_in(self, min: f64, max: f64) -> Result<f64, Error> {
        let number = self.number()?;
        if (min..=max).contains(&number) { Ok(number) } else { Err(self.out_of_range(min, max)) }
    }

    pub(crate) fn out_of_range(self, min: f64, max: f64) -> Error {
        self.error(
            format_args!("{} is out of range", self.describe()),
            format_args!("use a number from {} to {}", figure(min), figure(max)),
        )
    }

    /// A whole number from `min` to `max`.
    ///
    /// # Errors
    /// If this is anything else.
    pub fn integer_in<T>(self, min: T, max: T) -> Result<T, Error>
    where
        T: TryFrom<i128> + PartialOrd + Display,
    {
        let whole =
            |number: f64| (number.fract() == 0.0 && number.abs() < EXACT_WHOLES).then_some(number as i128);
        let number = match *self.value() {
            Value::Whole(number) => Some(i128::from(number)),
            Value::Number(number) => whole(number),
            Value::Text(_) => self.in_quotes().or_else(|| self.in_quotes().and_then(whole)),
            _ => None,
        };
        number.and_then(|number| T::try_from(number).ok()).filter(|n| min <= *n && *n <= max).ok_or_else(
            || {
                self.error(
                    format_args!("{} is not allowed here", self.describe()),
                    format_args!("use a whole number from {min} to {max}"),
                )
            },
        )
    }

    /// `true` or `false`. One in quotes is read too, with a warning.
    ///
    /// # Errors
    /// If this is anything else.
    pub fn boolean(self) -> Result<bool, Error> {
        match *self.value() {
            Value::Boolean(flag) => Some(flag),
            Value::Text(_) => self.in_quotes(),
            _ => None,
        }
        .ok_or_else(|| self.mismatch("true or false", "true"))
    }

    /// A string.
    ///
    /// # Errors
    /// If this is anything else.
    pub fn text(self) -> Result<&'a str, Error> {
        match *self.value() {
            Value::Text(span) => Ok(self.tree.text(span)),
            _ => Err(self.mismatch("text", "\"this\"")),
        }
    }

    /// A name, for which a number will also do.
    pub(crate) fn label(self) -> Result<String, Error> {
        match self.value() {
            Value::Whole(_) | Value::Number(_) => Ok(self.describe()),
            _ => self.text().map(str::to_owned),
        }
    }

    /// Which of `words` this is, in any letter case, and with a space or `_` for `-`.
    ///
    /// # Errors
    /// If it is none of them.
    pub fn one_of(self, words: &[&str]) -> Result<usize, Error> {
        let fold = |c: u8| if matches!(c, b' ' | b'_') { b'-' } else { c.to_ascii_lowercase() };
        let given = self.text().unwrap_or_default().trim();
        let found = words.iter().position(|word| word.bytes().map(fold).eq(given.bytes().map(fold)));
        found.ok_or_else(|| self.unknown(given, words))
    }

    /// Refuses this word, and suggests the one of `words` that is nearest to `given`.
    pub(crate) fn unknown(self, given: &str, words: &[&str]) -> Error {
        self.error(format_args!("{} is not known", self.describe()), use_one_of(given, words))
    }

    /// A point, as `[x, y]` or `{"x": 1, "y": 2}`, in the file's own units.
    ///
    /// # Errors
    /// If this is anything else.
    pub fn vec2(self) -> Result<Vec2, Error> {
        let (point, z) = self.point()?;
        if z.is_some_and(|z| z != 0.0) {
            self.warn("only x and y are used here; the third number was passed over");
        }
        Ok(point)
    }

    /// A point, and its height if that is given.
    pub(crate) fn point(self) -> Result<(Vec2, Option<f64>), Error> {
        match self.components()? {
            [Some(x), Some(y), z] => Ok((Vec2::new(x, y), z)),
            [x, ..] => Err(self.missing(if x.is_none() { "x" } else { "y" }, "give both x and y")),
        }
    }

    /// Where a ball or a hole gives its place: its `position`, or itself if it has a flat `x` and `y`.
    pub(crate) fn position(self) -> Result<Self, Error> {
        match self.get("position")? {
            Some(position) => Ok(position),
            None if self.peek("x").or(self.peek("y")).is_some() => Ok(self),
            None => Err(self.missing("position", "add \"position\": [x, y]")),
        }
    }

    /// A vector, as `[x, y]`, `[x, y, z]` or an object, in the file's own units. What is left out is 0.
    ///
    /// # Errors
    /// If this is anything else.
    pub fn vec3(self) -> Result<Vec3, Error> {
        Ok(self.components()?.map(|part| part.unwrap_or(0.0)).into())
    }

    /// All of this, for serde to read. A number such as `2.0` can then be read as a whole one.
    pub(crate) fn to_value(self) -> serde_json::Value {
        let part = |index| Node::new(self.tree, index).to_value();
        match *self.value() {
            Value::Null => serde_json::Value::Null,
            Value::Boolean(flag) => flag.into(),
            Value::Whole(number) => number.into(),
            // The test of bits keeps the sign of -0.
            Value::Number(number) if (number as i64 as f64).to_bits() == number.to_bits() => {
                (number as i64).into()
            }
            Value::Number(number) => number.into(),
            Value::Text(span) | Value::Key { name: span, .. } => self.tree.text(span).into(),
            Value::Array => self.tree.children(self.index).map(part).collect(),
            Value::Object => {
                let members = self.tree.keys(self.index).inspect(|(_, read, _)| read.set(true));
                members.map(|(name, _, value)| (name, part(value))).collect()
            }
        }
    }

    fn components(self) -> Result<[Option<f64>; 3], Error> {
        if self.is_object() {
            let part = |key| self.read(key, Self::number);
            return Ok([part("x")?, part("y")?, part("z")?]);
        }
        // Nearly every vector is a short array of plain numbers.
        let held = &self.tree.items[self.index + 1..self.tree.items[self.index].end as usize];
        let plain = |item: &Item| match item.value {
            Value::Whole(number) => Some(number as f64),
            Value::Number(number) if number.is_finite() => Some(number),
            _ => None,
        };
        if let [x, y, rest @ ..] = held
            && let [x @ Some(_), y @ Some(_)] = [plain(x), plain(y)]
        {
            match rest {
                [] => return Ok([x, y, None]),
                [z] if plain(z).is_some() => return Ok([x, y, plain(z)]),
                _ => {}
            }
        }
        let mut items =
            self.items().map_err(|_| self.mismatch("a vector", r#"[1, 2] or {"x": 1, "y": 2}"#))?;
        let length = items.clone().count();
        if !(2..=3).contains(&length) {
            let message = format!("expected 2 or 3 numbers, found {length}");
            return Err(self.error(message, "write it like [1.5, 2], with points for decimals"));
        }
        let mut part = || items.next().map(Self::number).transpose();
        Ok([part()?, part()?, part()?])
    }
}
