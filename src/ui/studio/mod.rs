//! The replay studio: a timeline with graphs under the output, and lists to jump from in the sidebar.

mod export;
mod lists;
mod timeline;
pub(super) mod transport;

pub(super) use timeline::{HEIGHT, graphs};

use egui::{Color32, Ui};

use super::UiContext;
use super::widgets::{choice, field};
use crate::engine::{Command, ReplayStatus, Transport};
use crate::overlay::Theme;
use crate::session::{Align, Track};
use crate::timeline::AnyRecording;
use export::Exporter;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
enum Page {
    #[default]
    Moments,
    Splits,
    Export,
    Open,
}

#[derive(Default)]
pub struct Studio {
    page: Page,
    /// The game whose lists are shown, among those side by side.
    subject: usize,
    exporter: Exporter,
}

impl Studio {
    pub fn poll(&mut self, app: UiContext) {
        self.exporter.poll(app);
    }

    /// Says whether the page for opening files is wanted in place of its own.
    pub fn side(&mut self, ui: &mut Ui, app: UiContext, cursor: &ReplayStatus) -> bool {
        ui.add_space(4.0);
        let pages =
            [(Page::Moments, "Review"), (Page::Splits, "Splits"), (Page::Export, "Export"), (Page::Open, "Open")];
        self.page = choice(ui, Some(self.page), &pages).unwrap_or(self.page);
        if self.page == Page::Open {
            return true;
        }
        self.subject = self.subject.min(cursor.tracks.len().saturating_sub(1));
        if cursor.tracks.len() > 1 {
            self.compare(ui, app, cursor);
        }
        let Some(track) = cursor.tracks.get(self.subject) else { return false };
        match self.page {
            Page::Moments => lists::mistakes(ui, app, track, cursor.position),
            Page::Splits => lists::splits(ui, app, track, cursor.position),
            Page::Export => self.exporter.show(ui, app, cursor, track),
            Page::Open => {}
        }
        false
    }

    /// Goes back from the page for opening files.
    pub fn show_lists(&mut self) {
        self.page = if self.page == Page::Open { Page::Moments } else { self.page };
    }

    fn compare(&mut self, ui: &mut Ui, app: UiContext, cursor: &ReplayStatus) {
        let is_flipull = |track: &Track| matches!(track.replay.recording, AnyRecording::Flipull(_));
        let measure = if cursor.tracks.iter().all(is_flipull) { "By throws" } else { "By lines" };
        let ways = [(Align::Time, "By time"), (Align::Lines, measure)];
        if let Some(align) = field(ui, "Align", |ui| choice(ui, Some(cursor.align), &ways)) {
            app.send(Command::Transport(Transport::Align(align)));
        }
        let name = |index: usize| format!("{}. {}", index + 1, cursor.tracks[index].replay.recording.header().player);
        field(ui, "Game", |ui| {
            let menu = egui::ComboBox::from_id_salt("studio game").width(ui.available_width()).truncate();
            menu.show_index(ui, &mut self.subject, cursor.tracks.len(), name)
        });
    }
}

/// That of a game's curves, by its place among those side by side.
fn track_colour(theme: &Theme, index: usize) -> Color32 {
    if index == 0 { theme.control } else { theme.caution }
}
