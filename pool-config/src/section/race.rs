//! The keys of `game` that make it a match, or put it on a shot clock.

use pool_games::{Breaks, OptionSpec, Race, Setup, ShotClock};

use crate::{Error, Node};

/// More than any game has sides.
const MOST_SIDES: usize = 100;

/// Gives `setup` the terms that `section` states. A game's own option keeps a name that a key here has too.
pub(super) fn read_terms(section: Node<'_>, options: &[OptionSpec], setup: &mut Setup) -> Result<(), Error> {
    let get = |key: &str| match options.iter().any(|option| option.name == key) {
        true => Ok(None),
        false => section.get(key),
    };
    let breaks = get("breaks")?;
    let handicap = get("handicap")?;
    let racks = get("race")?.map(|racks| racks.integer_in(1, Race::LONGEST)).transpose()?;
    let race = race(racks.unwrap_or(1), breaks, handicap)?;
    if racks.is_some() {
        setup.race = Some(race);
        // A result has `racks` here, so people give it back.
        if let Some(racks) = get("racks")? {
            racks.pass_over("passed over; to start in mid-race, write \"scoresheet\": {\"racks\": [1, 2]}");
        }
    } else if let Some(node) = handicap.or(breaks) {
        node.warn("passed over, since there is no \"race\"");
    }
    setup.shot_clock = get("shot_clock")?.map(shot_clock).transpose()?.flatten();
    Ok(())
}

fn race(racks: u32, breaks: Option<Node<'_>>, handicap: Option<Node<'_>>) -> Result<Race, Error> {
    let mut race = Race::to(racks);
    if let Some(breaks) = breaks {
        race.breaks = [Breaks::Alternate, Breaks::Winner][breaks.one_of(&["alternate", "winner"])?];
    }
    if let Some(handicap) = handicap {
        let each = handicap.items_up_to(MOST_SIDES)?.map(|racks| racks.integer_in(0, Race::LONGEST));
        race.handicap = each.collect::<Result<_, _>>()?;
    }
    Ok(race)
}

/// `true`, `false`, a number of seconds, or each part by name.
fn shot_clock(node: Node<'_>) -> Result<Option<ShotClock>, Error> {
    let seconds = |least| move |node: Node<'_>| node.integer_in(least, ShotClock::LONGEST);
    if !node.is_object() {
        return match (seconds(0)(node), node.boolean()) {
            (Ok(0), _) | (Err(_), Ok(false)) => Ok(None),
            (Ok(seconds), _) => Ok(Some(ShotClock::of(seconds))),
            (Err(_), Ok(true)) => Ok(Some(ShotClock::default())),
            (Err(error), Err(_)) => Err(error),
        };
    }
    let mut clock = node.read("seconds", seconds(1))?.map(ShotClock::of).unwrap_or_default();
    clock.warning = node.read("warning", seconds(0))?.unwrap_or(clock.warning);
    clock.extension = node.read("extension", seconds(0))?.unwrap_or(clock.extension);
    Ok(Some(clock))
}
