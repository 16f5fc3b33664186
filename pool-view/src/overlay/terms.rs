//! The page of the menu that makes a game a match: the race, the breaks, the handicap and the shot clock.

use pool_games::{Breaks, Kind, Leg};

use super::rules::{Setting, draw_settings};
use crate::control::{MOST_SEATS, Pick, Selection, Term, count};
use crate::ui::Ui;

pub(crate) fn draw_terms(selection: &Selection, ui: &mut Ui) {
    let Some(kind) = selection.listing().kind() else { return };
    // Always two columns: rows that come and go must not move the others from under the pointer.
    draw_settings("Match", &settings(selection, kind), 2, ("No match", Pick::NoTerms), ui);
}

fn settings(selection: &Selection, kind: &Kind) -> Vec<Setting> {
    let terms = &selection.settings().terms;
    let leg = kind.leg().word();
    let setting = |term, title: &str, about: String, value: String, is_unusual| Setting {
        title: title.to_owned(),
        about,
        value,
        is_unusual,
        less: (term != Term::Breaks).then_some(Pick::Term { term, up: false }),
        more: Pick::Term { term, up: true },
    };

    let to = terms.race.as_ref().map_or(1, |race| race.to);
    let about = format!("The {leg}s that win the match.");
    let mut settings = vec![setting(Term::Race, "Race to", about, to.to_string(), terms.race.is_some())];

    let (about, value) = match terms.shot_clock {
        Some(clock) => (
            format!("Running out is a foul. Once a {leg}, each side may add {} s.", clock.extension),
            format!("{} s", clock.seconds),
        ),
        None => ("The time allowed for each stroke.".to_owned(), "Off".to_owned()),
    };
    settings.push(setting(Term::ShotClock, "Shot clock", about, value, terms.shot_clock.is_some()));

    let start = kind.options().iter().position(|option| option.name == "start");
    settings.extend(start.map(|index| Setting::of_rule(selection, index)));

    let Some(race) = &terms.race else { return settings };
    let is_winners = race.breaks == Breaks::Winner;
    let value = if is_winners { "Winner" } else { "Alternate" };
    let about = format!("Who starts each {leg} after the first.");
    if kind.leg() != Leg::Round {
        settings.push(setting(Term::Breaks, "Breaks", about, value.to_owned(), is_winners));
    }
    for side in 0..selection.sides().min(MOST_SEATS) {
        let racks = race.handicap.get(side).copied().unwrap_or(0);
        let title = format!("Handicap for player {}", side + 1);
        let about = format!("They start with {}.", count(racks.into(), leg));
        settings.push(setting(Term::Handicap(side), &title, about, racks.to_string(), racks > 0));
    }
    settings
}
