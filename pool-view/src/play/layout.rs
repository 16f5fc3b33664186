//! Where each part of the playing screen goes.

use crate::paint::{Area, point};
use crate::ui::Frame;

/// In logical pixels. The practice table's six tools stand in the scores' place, and need 40 each.
const NARROWEST_SCORES: f32 = 240.0;
/// In logical pixels. A phone on its side has less, and none to spare.
const TALL_ENOUGH_FOR_TWO_BARS: f32 = 480.0;

#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Layout {
    pub(super) frame: Frame,
    pub(super) table: Area,
    /// The first buttons of the tool bar start at its left, and the rest end at its right.
    pub(super) tools: Area,
    pub(super) tool_width: f32,
    pub(super) scores: Area,
    pub(super) status: Area,
    pub(super) spin: Area,
    pub(super) elevation: Area,
    pub(super) nudges: Area,
    pub(super) meter: Area,
    pub(super) shoot: Area,
    /// While the balls are arranged, these two take the controls' place.
    pub(super) tray: Area,
    pub(super) edits: Area,
}

impl Layout {
    /// `tools` is the most buttons on either side of the scores.
    pub(super) fn new(frame: Frame, tools: usize) -> Self {
        let size = |roomy: f32, compact: f32| frame.px(if frame.is_compact() { compact } else { roomy });
        let gap = size(8.0, 5.0);
        let mut rest = frame.area().inset(size(12.0, 5.0));
        let even_share = (rest.width + frame.px(4.0)) / (2 * tools) as f32 - frame.px(4.0);
        let tool_width = size(54.0, 44.0).min(even_share.max(0.0));
        let mut layout = Self { frame, tool_width, tools: rest.cut_top(size(52.0, 42.0)), ..Self::default() };
        rest.cut_top(gap);
        layout.scores = layout.tools.inset_by(tools as f32 * (tool_width + frame.px(4.0)) + gap, 0.0);
        let is_squeezed = layout.scores.width < frame.px(NARROWEST_SCORES);
        if frame.is_portrait() || is_squeezed && frame.area().height >= frame.px(TALL_ENOUGH_FOR_TWO_BARS) {
            layout.scores = rest.cut_top(size(52.0, 44.0));
            rest.cut_top(gap);
        }
        layout.status =
            rest.cut_bottom(if frame.is_portrait() { size(88.0, 78.0) } else { size(42.0, 33.0) });
        rest.cut_bottom(gap);

        let width = frame.px(92.0);
        layout.tray = { rest }.cut_right(width);
        let edits = layout.tray.cut_bottom(size(54.0, 48.0) + 3.0 * (size(46.0, 40.0) + gap));
        layout.edits = edits;
        if frame.is_portrait() {
            layout.tray.cut_bottom(gap);
        } else {
            layout.tray = { rest }.cut_left(width);
            layout.edits = Area::centred(point(edits.centre().x, rest.centre().y), width, edits.height);
        }
        let mut column = |cut: fn(&mut Area, f32) -> Area, height: f32| {
            let strip = cut(&mut rest, width);
            cut(&mut rest, gap);
            Area::centred(strip.centre(), strip.width, strip.height.min(frame.px(height)))
        };
        let mut right = column(Area::cut_right, if frame.is_portrait() { 640.0 } else { 430.0 });
        let heights = [size(110.0, 92.0), size(96.0, 70.0), frame.px(62.0)];
        let stacked = (heights.iter().sum::<f32>() + 2.0 * gap) / frame.scale;
        let mut left = (!frame.is_portrait()).then(|| column(Area::cut_left, stacked));
        [layout.spin, layout.elevation, layout.nudges] = heights.map(|height| {
            let column = left.as_mut().unwrap_or(&mut right);
            let part = column.cut_top(height);
            column.cut_top(gap);
            part
        });
        layout.shoot = right.cut_bottom(size(54.0, 48.0));
        right.cut_bottom(gap);
        Self { meter: right, table: rest, ..layout }
    }

    /// All between the scores and the status line.
    pub(super) fn middle(self) -> Area {
        let top = self.scores.bottom();
        Area::new(0.0, top, self.frame.area().width, self.status.y - top - self.frame.px(3.0))
    }

    /// The card of the large spin and elevation controls, for fingers.
    pub(super) fn spin_card(self) -> Area {
        Area::centred(self.frame.area().centre(), self.frame.px(336.0), self.frame.px(270.0))
    }

    /// The spin and the elevation control: in their corner, or large on their card.
    pub(super) fn dials(self, large: bool) -> (Area, Area) {
        if !large {
            return (self.spin, self.elevation);
        }
        let mut inside = self.spin_card().inset(self.frame.px(12.0));
        inside.cut_bottom(self.frame.px(52.0));
        let spin = inside.cut_left(self.frame.px(172.0));
        inside.cut_left(self.frame.px(8.0));
        (spin, inside)
    }
}
