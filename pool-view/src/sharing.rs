//! Choosing what to share.

use crate::control::{Sharing, Subject};
use crate::overlay::Overlay;
use crate::view::View;

impl View {
    /// Begins to answer [`Request::Share`](crate::Request::Share). Gives what there is to share, the likeliest first and
    /// already chosen, and a caption for it.
    pub fn begin_sharing(&mut self) -> (&[Subject], &str) {
        let subjects = self.play().map_or_else(Vec::new, |play| play.subjects());
        let is_named = self.game().is_some_and(|game| game.kind().title() != self.title());
        self.sharing = Sharing {
            subject: subjects.first().copied().unwrap_or_default(),
            subjects,
            caption: if is_named { self.title().to_owned() } else { String::new() },
        };
        (&self.sharing.subjects, &self.sharing.caption)
    }

    /// Chooses one of those by its index, and its caption.
    pub fn choose_to_share(&mut self, subject: usize, caption: &str) {
        self.sharing.subject = self.sharing.subjects.get(subject).copied().unwrap_or(self.sharing.subject);
        caption.clone_into(&mut self.sharing.caption);
    }

    /// Answers it with the view's own card instead. A pick comes back as [`Request::ShareAs`](crate::Request::ShareAs).
    pub fn show_sharing(&mut self) {
        self.begin_sharing();
        self.open_overlay(Overlay::Share);
    }
}
