//! Settles the terms of a new match, and makes its first entry.

use pool_games::{Catalogue, Kind};

use crate::protocol::{Code, Info, LogEntry, MatchAction, Name, NewMatch, Position, Refusal};

/// The games and tables that a client of protocol 1 knows.
const FIRST_KINDS: [&str; 9] = [
    "eight-ball",
    "nine-ball",
    "three-ball",
    "straight-pool",
    "one-pocket",
    "carom",
    "three-cushion",
    "english-billiards",
    "snooker",
];
const FIRST_TABLES: [&str; 5] = ["pool-9ft", "pool-8ft", "pool-7ft", "snooker-12ft", "carom"];

/// Settles a new match, and seats its creator. `seed` is used if the request has none.
pub fn open(request: NewMatch, seed: u32) -> Result<(Info, LogEntry), Refusal> {
    let catalogue = Catalogue::standard();
    let has_opponents = |kind: &&Kind| kind.player_counts().iter().any(|&count| count > 1);
    let kinds = catalogue.kinds().iter().filter(has_opponents);
    let kind = choose("kind", Some(request.kind.as_str()), kinds.clone().map(|kind| kind.name()))?;
    let kind = kinds.into_iter().find(|known| known.name() == kind).expect("it was chosen from these");

    let counts = kind.player_counts().iter().filter_map(|&count| u8::try_from(count).ok());
    let other_tables = kind.tables().iter().copied().filter(|&preset| preset != kind.preset());
    let tables = std::iter::once(kind.preset()).chain(other_tables).map(|preset| preset.name());
    let defaults = kind.options().iter().map(|option| (option.name.to_string(), option.default.clone()));
    let table = choose("table", request.table.as_deref(), tables)?;
    let is_plain = request.race.is_none() && request.shot_clock.is_none();
    let suits_version_1 = is_plain && FIRST_KINDS.contains(&kind.name()) && FIRST_TABLES.contains(&table);
    let info = Info {
        version: if suits_version_1 { 1 } else { Info::VERSION },
        kind: request.kind,
        seats: choose("seats", request.seats, counts.filter(|&count| count > 1))?,
        table: table.to_owned(),
        options: defaults.chain(request.options).collect(),
        seed: request.seed.unwrap_or(seed),
        race: request.race,
        shot_clock: request.shot_clock,
        public: request.public,
        ratings: Vec::new(),
    };

    let names = vec![request.name.parse()?];
    let position = rack(&info, 0, &names)?;
    let first = LogEntry {
        seq: 0,
        seat: 0,
        request: None,
        action: MatchAction::Join,
        names,
        round: 0,
        rematch: Vec::new(),
        called_off: None,
        claimed_by: None,
        ratings: Vec::new(),
        position,
    };
    Ok((info, first))
}

pub(super) fn rack(info: &Info, round: u32, names: &[Name]) -> Result<Position, Refusal> {
    Ok(Position::Start(info.start(round, names)?.state().clone()))
}

/// The wanted value if it is allowed, and the first allowed one if none is wanted.
fn choose<T: PartialEq + ToString>(
    field: &str,
    wanted: Option<T>,
    allowed: impl Iterator<Item = T> + Clone,
) -> Result<T, Refusal> {
    allowed.clone().find(|value| wanted.as_ref().is_none_or(|wanted| wanted == value)).ok_or_else(|| {
        let allowed: Vec<_> = allowed.map(|value| value.to_string()).collect();
        Refusal::new(Code::BadSetup, format!("for a match, `{field}` must be one of: {}", allowed.join(", ")))
    })
}
