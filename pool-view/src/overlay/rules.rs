//! The page of the menu that sets a game's house rules.

use pool_games::Value;

use super::sheet::sheet;
use crate::control::{Command, Pick, Selection};
use crate::paint::{Area, Icon};
use crate::ui::theme::{ACCENT, MUTED, TEXT};
use crate::ui::{Style, Ui};

/// One row of the page.
pub(super) struct Setting {
    pub(super) title: String,
    pub(super) about: String,
    pub(super) value: String,
    pub(super) is_unusual: bool,
    /// Only a number steps down too.
    pub(super) less: Option<Pick>,
    pub(super) more: Pick,
}

impl Setting {
    pub(super) fn of_rule(selection: &Selection, index: usize) -> Self {
        let rule = &selection.listing().options()[index];
        let value = selection.value(rule);
        Self {
            title: rule.title.clone(),
            about: rule.description.clone(),
            value: rule.value_title(value),
            is_unusual: *value != rule.default,
            less: matches!(value, Value::Number(_)).then_some(Pick::Rule { index, up: false }),
            more: Pick::Rule { index, up: true },
        }
    }
}

pub(crate) fn draw_rules(selection: &Selection, ui: &mut Ui) {
    let listing = selection.listing();
    let rules: Vec<_> =
        (0..listing.options().len()).map(|index| Setting::of_rule(selection, index)).collect();
    let columns = if rules.len() <= 4 { 1 } else { 2 };
    draw_settings(listing.title(), &rules, columns, ("Usual rules", Pick::UsualRules), ui);
}

/// `columns` is for a wide frame, and `reset` is the button that undoes them all.
pub(super) fn draw_settings(
    title: &str,
    settings: &[Setting],
    columns: usize,
    reset: (&str, Pick),
    ui: &mut Ui,
) {
    sheet(title, ui, |_, mut body, ui| {
        let portrait = ui.frame.is_portrait();
        let mut last = body.cut_bottom(ui.px(44.0));
        let usual = last.cut_left(ui.px(130.0));
        let done = last.cut_right(ui.px(160.0));
        let note = if portrait { body.cut_bottom(ui.px(30.0)) } else { last };
        ui.paragraph(
            "These rules apply once you press Play.",
            ui.frame.regular(13.5),
            ACCENT,
            note,
            (0.5, 0.5),
        );

        let columns = if portrait { 1 } else { columns };
        let rows = settings.len().div_ceil(columns).max(if portrait { 7 } else { 4 });
        for (index, setting) in settings.iter().enumerate() {
            let mut row =
                body.cell(index, columns, rows, 0.0).inset_by(ui.px(4.0 * columns as f32), ui.px(2.0));
            let control = row.cut_right(ui.px(130.0));
            let control = Area::centred(control.centre(), control.width, control.height.min(ui.px(42.0)));
            draw_control(setting, control, ui);
            row.cut_right(ui.px(6.0));
            let font = ui.frame.regular(12.0);
            let lines = font.wrap(&setting.about, row.width).len() as f32;
            let mut words = Area::centred(
                row.centre(),
                row.width,
                (ui.px(18.0) + lines * font.leading()).min(row.height),
            );
            ui.paragraph(&setting.title, ui.frame.bold(13.5), TEXT, words.cut_top(ui.px(18.0)), (0.0, 0.5));
            ui.paragraph(&setting.about, font, MUTED, words, (0.0, 0.0));
        }
        ui.button(usual, reset.0, Command::Pick(reset.1), Style::Plain);
        ui.button(done, "Done", Command::Close, Style::Primary);
    });
}

fn draw_control(setting: &Setting, mut area: Area, ui: &mut Ui) {
    let more = Command::Pick(setting.more);
    let Some(less) = setting.less.map(Command::Pick) else {
        return ui.button(area, &setting.value, more, Style::selected_if(setting.is_unusual));
    };
    ui.icon_button(area.cut_left(ui.px(45.0)), Icon::Minus, "Less", less, Style::Plain);
    ui.icon_button(area.cut_right(ui.px(45.0)), Icon::Plus, "More", more, Style::Plain);
    let colour = if setting.is_unusual { ACCENT } else { TEXT };
    ui.paragraph(&setting.value, ui.frame.bold(14.0), colour, area, (0.5, 0.5));
}
