//! The Review workspace: a large board, the moments to jump to beside it, and the timeline below.

mod export;
mod lists;
mod opening;
mod timeline;
mod transport;

pub(super) use transport::{compact_transport, shortcuts};

use egui::{Color32, Frame, Label, Margin, Panel, RichText, Ui};

use super::pictures::Players;
use super::text::date_text;
use super::tokens::{self, GAP, MARGIN};
use super::widgets::{choice, drop_down, field, icon_button, split_row, tabs};
use super::{UiContext, frame, icons, on_air};
use crate::config::outputs::SceneKind;
use crate::engine::{Command, ReplayStatus, Subject, Transport};
use crate::overlay::{CANVAS, Layout, LayoutError, Theme};
use crate::session::{Align, Track};
use crate::timeline::AnyRecording;
use export::Exporter;
use opening::Opener;

const TIMELINE_HEIGHT: f32 = 78.0;
const MIN_SIDE_WIDTH: f32 = 380.0;
/// From this width on, the splits stand beside the moments.
const TWO_LISTS_WIDTH: f32 = 760.0;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum List {
    Moments,
    Splits,
    Export,
}

pub struct ReviewWorkspace {
    layout: Layout,
    has_game: bool,
    list: List,
    /// The game whose lists are shown, among those side by side.
    subject: usize,
    exporter: Exporter,
    opener: Opener,
}

/// The demo is on air while nothing is connected, and is not under review.
fn under_review<'a>(app: UiContext<'a>) -> Option<&'a ReplayStatus> {
    app.status.review.as_ref().filter(|replay| !replay.is_demo)
}

impl ReviewWorkspace {
    pub fn new() -> Result<Self, LayoutError> {
        let (layout, exporter, opener) = (Layout::for_review()?, Exporter::default(), Opener::default());
        Ok(Self { layout, has_game: false, list: List::Moments, subject: 0, exporter, opener })
    }

    pub fn has_game(&self) -> bool {
        self.has_game
    }

    pub fn poll(&mut self, app: UiContext) {
        self.has_game = under_review(app).is_some();
        self.exporter.poll(app);
        self.opener.poll(app);
    }

    pub fn show(&mut self, ui: &mut Ui, app: UiContext) {
        let Some(replay) = under_review(app) else { return self.opener.page(ui, app) };
        self.subject = self.subject.min(replay.tracks.len().saturating_sub(1));
        let Some(track) = replay.tracks.get(self.subject) else { return };
        frame::footer(ui, TIMELINE_HEIGHT, |ui| {
            ui.add_space(GAP + 2.0);
            timeline::strip(ui, app, replay);
            transport::bar(ui, app, replay);
        });
        let shape = if replay.tracks.len() == 1 { self.layout.size() } else { CANVAS };
        let room = ui.available_size();
        let side_width = (room.x - (room.y - 2.0 * GAP) * shape.x / shape.y - 2.0 * MARGIN).max(MIN_SIDE_WIDTH);
        let panel =
            Panel::right("review").exact_size(side_width).resizable(false).frame(Frame::new().fill(tokens::PANEL));
        panel.show(ui, |ui| self.side(ui, app, replay, track));
        let area = ui.available_rect_before_wrap().shrink2(egui::vec2(MARGIN, GAP));
        app.picture(ui, area, shape, Players::Of(Subject::Review), &self.layout, app.styles.main().theme());
        self.opener.dialog(ui, app);
    }

    fn side(&mut self, ui: &mut Ui, app: UiContext, replay: &ReplayStatus, track: &Track) {
        let has_two_lists = ui.available_width() >= TWO_LISTS_WIDTH;
        let margin = Margin { top: 11, bottom: 0, ..Margin::same(MARGIN as i8) };
        Panel::top("review header").resizable(false).frame(Frame::new().inner_margin(margin)).show(ui, |ui| {
            self.title(ui, app, track);
            if replay.tracks.len() > 1 {
                self.compare(ui, app, replay);
            }
            let lists: &[_] = if has_two_lists {
                &[(List::Moments, "Moments and splits"), (List::Export, "Export")]
            } else {
                &[(List::Moments, "Moments"), (List::Splits, "Splits"), (List::Export, "Export")]
            };
            let current = if has_two_lists && self.list == List::Splits { List::Moments } else { self.list };
            self.list = ui.horizontal(|ui| tabs(ui, current, lists)).inner.unwrap_or(current);
        });
        let height = (ui.available_height() * 0.36).min(300.0);
        if height > 130.0 && self.list != List::Export {
            let panel = Panel::bottom("graphs").exact_size(height).resizable(false);
            panel
                .frame(Frame::new().inner_margin(Margin::symmetric(MARGIN as i8, 8)))
                .show(ui, |ui| timeline::graphs(ui, app, replay));
        }
        if has_two_lists && self.list == List::Moments {
            let panel =
                Panel::right("splits").exact_size(ui.available_width() / 2.0).resizable(false).frame(Frame::NONE);
            panel.show(ui, |ui| frame::scrolling(ui, "splits", |ui| lists::splits(ui, app, track, replay.position)));
        }
        match self.list {
            List::Moments => frame::scrolling(ui, "moments", |ui| lists::mistakes(ui, app, track, replay.position)),
            List::Splits => frame::scrolling(ui, "splits", |ui| lists::splits(ui, app, track, replay.position)),
            List::Export => frame::scrolling(ui, "export", |ui| self.exporter.show(ui, app, replay, track)),
        }
    }

    fn title(&mut self, ui: &mut Ui, app: UiContext, track: &Track) {
        let header = track.replay.recording.header();
        let buttons = |ui: &mut Ui| {
            if icon_button(ui, icons::CLOSE, "Close the replay").clicked() {
                app.send(Command::CloseReview);
            }
            if icon_button(ui, icons::OPEN, "Open another game").clicked() {
                self.opener.is_dialog_open = true;
            }
            on_air::air_button(ui, app, SceneKind::Replay, true);
        };
        split_row(ui, buttons, |ui| {
            ui.add(Label::new(RichText::new(&header.player).heading()).truncate());
            if let Some(date) = header.date.filter(|_| ui.available_width() > 120.0) {
                ui.weak(date_text(date));
            }
        });
    }

    fn compare(&mut self, ui: &mut Ui, app: UiContext, replay: &ReplayStatus) {
        let is_flipull = |track: &Track| matches!(track.replay.recording, AnyRecording::Flipull(_));
        let measure = if replay.tracks.iter().all(is_flipull) { "By throws" } else { "By lines" };
        let ways = [(Align::Time, "By time"), (Align::Lines, measure)];
        if let Some(align) = field(ui, "Align", |ui| choice(ui, Some(replay.align), &ways)) {
            app.send(Command::Transport(Transport::Align(align)));
        }
        let name = |index: usize| format!("{}. {}", index + 1, replay.tracks[index].replay.recording.header().player);
        let (current, options) =
            ((self.subject, &*name(self.subject)), (0..replay.tracks.len()).map(|it| (it, name(it))));
        let picked = field(ui, "Game", |ui| drop_down(ui, "Game", ui.available_width(), current, options));
        self.subject = picked.unwrap_or(self.subject);
    }
}

/// That of a game's curves, by its place among those side by side.
fn track_colour(theme: &Theme, index: usize) -> Color32 {
    if index == 0 { theme.control } else { theme.caution }
}
