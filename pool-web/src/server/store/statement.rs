//! SQL that both databases speak, and the few words in which they differ.

use serde::Serialize;

use crate::protocol::MatchId;
use crate::server::secret::Digest;

/// The present, in milliseconds of service. The schema's `clock` explains it.
pub(super) const NOW: &str = "(SELECT moment FROM clock)";

/// Each payload is a match's id, a space, and the number of its new entry.
pub(super) const ENTRIES: &str = "pool_entries";

/// Each payload is the id of a match in which someone has come or gone, or the time has been changed.
pub(super) const PRESENCE: &str = "pool_presence";

/// SQL with its values, which it names `$1`, `$2` and so on.
pub(super) struct Statement {
    pub(super) sql: String,
    pub(super) values: Vec<Parameter>,
    /// If it changes no row, its transaction has lost a race and is rolled back.
    pub(super) is_vital: bool,
}

impl Statement {
    pub(super) fn new(sql: impl Into<String>) -> Self {
        Self { sql: sql.into(), values: Vec::new(), is_vital: false }
    }

    /// Gives the next value.
    pub(super) fn bind(mut self, value: impl Into<Parameter>) -> Self {
        self.values.push(value.into());
        self
    }

    pub(super) fn vital(self) -> Self {
        Self { is_vital: true, ..self }
    }
}

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Dialect {
    Sqlite,
    Postgres,
}

impl Dialect {
    pub(super) fn choose<T>(self, sqlite: T, postgres: T) -> T {
        if self == Self::Sqlite { sqlite } else { postgres }
    }

    /// A test that the value before it is in parameter `number`, a [list](Parameter::list).
    pub(super) fn among(self, number: usize) -> String {
        match self {
            Self::Sqlite => format!("IN (SELECT value FROM json_each(${number}))"),
            Self::Postgres => format!("= ANY(ARRAY(SELECT json_array_elements_text(${number}::json)))"),
        }
    }

    /// A condition that picks the rows of an `UPDATE`, and locks them in order, so that two cannot deadlock.
    pub(super) fn in_order(self, table: &str, key: &str, condition: &str) -> String {
        match self {
            Self::Sqlite => condition.to_owned(),
            Self::Postgres => {
                format!("({key}) IN (SELECT {key} FROM {table} WHERE {condition} ORDER BY {key} FOR UPDATE)")
            }
        }
    }

    /// The id in parameter `number`, or null if that player has just been deleted. A broken reference would count as
    /// an outage, so they cannot be deleted from now to the commit.
    pub(super) fn player(self, number: usize) -> String {
        format!("(SELECT id FROM players WHERE id = ${number} {})", self.choose("", "FOR KEY SHARE"))
    }

    /// A last clause that tells every server of each row written, if and when it is committed.
    pub(super) fn notifying(self, channel: &str, payload: &str) -> String {
        self.choose(String::new(), format!("RETURNING pg_notify('{channel}', {payload})"))
    }
}

/// A value bound to a statement.
pub(super) enum Parameter {
    Text(Option<String>),
    /// Text that may be escaped to suit the database's encoding.
    Json(String),
    Integer(Option<i64>),
    Real(f64),
}

impl Parameter {
    pub(super) fn list(texts: &[impl Serialize]) -> Self {
        Self::Json(serde_json::json!(texts).to_string())
    }
}

macro_rules! parameter_from {
    ($($value:ident: $type:ty => $parameter:expr;)*) => {$(
        impl From<$type> for Parameter {
            fn from($value: $type) -> Self {
                $parameter
            }
        }
    )*};
}

parameter_from! {
    text: &str => Self::Text(Some(text.to_owned()));
    text: Option<&str> => Self::Text(text.map(str::to_owned));
    id: &MatchId => id.as_str().into();
    hash: &Digest => hash.as_str().into();
    number: Option<i64> => Self::Integer(number);
    number: i64 => Some(number).into();
    number: u32 => i64::from(number).into();
    number: u8 => i64::from(number).into();
    time: std::time::Duration => i64::try_from(time.as_millis()).unwrap_or(i64::MAX).into();
    number: f64 => Self::Real(number);
}
