//! The Review workspace: a large board, the moments to jump to beside it, and the timeline below.

mod analysis;
mod board;
mod drill;
mod export;
mod lists;
mod opening;
mod puzzles;
mod summary;
mod timeline;
mod transport;
mod verdict;

pub(super) use transport::{compact_transport, shortcuts};

use std::sync::{Arc, Weak};

use egui::{Color32, Frame, Label, Margin, Panel, ProgressBar, RichText, Ui};

use super::pictures::Players;
use super::text::date_text;
use super::tokens::{self, GAP, MARGIN};
use super::widgets::{choice, drop_down, field, icon_button, split_row, tabs};
use super::{Page, UiContext, frame, icons, on_air};
use crate::config::outputs::SceneKind;
use crate::engine::{Command, ReplayStatus, Subject, Transport};
use crate::format::position;
use crate::jobs::Job;
use crate::library::Puzzle;
use crate::overlay::{CANVAS, Layout, LayoutError, Theme};
use crate::session::{Align, IndexedReplay, Track};
use crate::stats::percent;
use crate::timeline::AnyRecording;
use analysis::AnalysisPane;
use board::{BAR_ROOM, Grid};
use export::Exporter;
use opening::{Opener, Wanted};
use puzzles::PuzzlePage;

const TIMELINE_HEIGHT: f32 = 78.0;
const MIN_SIDE_WIDTH: f32 = 380.0;
/// From this width on, the splits stand beside the moments.
const TWO_LISTS_WIDTH: f32 = 760.0;
/// From this width on, the list of moves stands beside the move, and not under it.
const MOVE_BESIDE_LIST_WIDTH: f32 = 540.0;
const MOVE_LIST_WIDTH: f32 = 236.0;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum List {
    /// The moves of NES Tetris, or what went wrong in another game.
    Moments,
    Summary,
    Splits,
    Export,
}

pub struct ReviewWorkspace {
    layout: Layout,
    position_layout: Layout,
    has_game: bool,
    list: List,
    /// The game whose lists are shown, among those side by side.
    subject: usize,
    exporter: Exporter,
    opener: Opener,
    analysis: AnalysisPane,
    /// It takes the workspace until it is closed or another game is opened.
    puzzles: Option<PuzzlePage>,
    gathering: Option<Job<Vec<Puzzle>>>,
    /// The first game under review.
    opened: Weak<IndexedReplay>,
}

/// Whether plain keys are free for the workspace: nothing has the focus.
fn has_keyboard(ui: &Ui) -> bool {
    ui.memory(|memory| memory.focused().is_none() && memory.top_modal_layer().is_none())
}

/// The demo is on air while nothing is connected, and is not under review.
fn under_review<'a>(app: UiContext<'a>) -> Option<&'a ReplayStatus> {
    app.status.review.as_ref().filter(|replay| !replay.is_demo)
}

impl ReviewWorkspace {
    pub fn new() -> Result<Self, LayoutError> {
        Ok(Self {
            layout: Layout::for_review()?,
            position_layout: Layout::for_position()?,
            has_game: false,
            list: List::Moments,
            subject: 0,
            exporter: Exporter::default(),
            opener: Opener::default(),
            analysis: AnalysisPane::default(),
            puzzles: None,
            gathering: None,
            opened: Weak::new(),
        })
    }

    pub fn has_game(&self) -> bool {
        self.has_game
    }

    /// Whether the arrows move a piece, so that they must not seek.
    pub fn takes_keys(&self) -> bool {
        self.puzzles.is_some() || self.has_game && self.analysis.is_trying()
    }

    pub fn start_drill(&mut self, app: UiContext, player: &str) {
        self.gathering = drill::start(app, player);
    }

    pub fn poll(&mut self, ui: &Ui, app: UiContext) {
        let first = under_review(app).and_then(|replay| replay.tracks.first());
        self.has_game = first.is_some();
        if let Some(first) = first.filter(|first| Arc::as_ptr(&first.replay) != self.opened.as_ptr()) {
            self.opened = Arc::downgrade(&first.replay);
            self.puzzles = None;
        }
        self.exporter.poll(ui, app);
        self.opener.poll(app);
        if self.gathering.is_some() {
            ui.ctx().request_repaint();
        }
        match Job::take_finished(&mut self.gathering).map(PuzzlePage::drill) {
            Some(Some(page)) => self.open_puzzles(app, page),
            Some(None) => app.refuse("The replays of these games cannot be read, so there is nothing to drill."),
            None => {}
        }
    }

    fn open_puzzles(&mut self, app: UiContext, page: PuzzlePage) {
        let is_on_air = app.status.outputs.iter().any(|output| output.follows_review);
        if under_review(app).is_some_and(|replay| !replay.paused && !is_on_air) {
            app.send(Command::Transport(Transport::TogglePause));
        }
        self.puzzles = Some(page);
        self.opener.is_dialog_open = false;
        app.go_to(Page::Review);
    }

    pub fn show(&mut self, ui: &mut Ui, app: UiContext) {
        let pasted = |event: &egui::Event| if let egui::Event::Paste(text) = event { Some(text.clone()) } else { None };
        let is_typing = ui.ctx().text_edit_focused();
        let mut wanted =
            ui.input(|input| input.events.iter().find_map(pasted)).filter(|_| !is_typing).map(Wanted::Position);
        if let Some(page) = &mut self.puzzles {
            if page.show(ui, app, &self.position_layout).is_break() {
                self.puzzles = None;
                ui.ctx().request_repaint();
            }
        } else if let Some(replay) = under_review(app) {
            self.show_game(ui, app, replay);
            wanted = self.opener.dialog(ui, app).or(wanted);
        } else {
            wanted = self.opener.page(ui, app).or(wanted);
        }
        match wanted {
            Some(Wanted::Position(text)) => {
                if let Some(scenario) = app.report(position::decode(&text)) {
                    self.open_puzzles(app, PuzzlePage::pasted(scenario));
                }
            }
            Some(Wanted::Drill) => self.start_drill(app, &app.status.settings.name),
            None => {}
        }
    }

    fn show_game(&mut self, ui: &mut Ui, app: UiContext, replay: &ReplayStatus) {
        self.subject = self.subject.min(replay.tracks.len().saturating_sub(1));
        let Some(track) = replay.tracks.get(self.subject) else { return };
        let (is_tetris, is_alone) = (track.replay.recording.tetris().is_some(), replay.tracks.len() == 1);
        self.analysis.follow(ui, track, replay);
        if has_keyboard(ui) {
            self.analysis.follow_keys(ui, app, track);
        }
        frame::footer(ui, TIMELINE_HEIGHT, |ui| {
            ui.add_space(GAP + 2.0);
            timeline::strip(ui, app, replay);
            transport::bar(ui, app, replay);
        });
        let shape = if is_alone { self.layout.size() } else { CANVAS };
        let (room, bar_room) = (ui.available_size(), if is_tetris && is_alone { BAR_ROOM - GAP } else { 0.0 });
        let picture_width = (room.y - 2.0 * GAP) * shape.x / shape.y + 2.0 * MARGIN + bar_room;
        let side_width = (room.x - picture_width).max(MIN_SIDE_WIDTH);
        let panel =
            Panel::right("review").exact_size(side_width).resizable(false).frame(Frame::new().fill(tokens::PANEL));
        panel.show(ui, |ui| self.side(ui, app, replay, track));
        let area = ui.available_rect_before_wrap().shrink2(egui::vec2(MARGIN, GAP));
        let (area, theme) = (area.with_min_x(area.left() + bar_room), app.styles.main().theme());
        let picture = app.picture(ui, area, shape, Players::Of(Subject::Review), &self.layout, theme);
        let is_running = replay.position <= track.replay.recording.duration();
        if let Some(grid) = Grid::of(&self.layout, picture).filter(|_| is_tetris && is_alone && is_running) {
            self.analysis.draw_on_board(ui, app, grid, picture.left(), track, replay);
        }
    }

    fn side(&mut self, ui: &mut Ui, app: UiContext, replay: &ReplayStatus, track: &Track) {
        let is_tetris = track.replay.recording.tetris().is_some();
        let has_two_lists = !is_tetris && ui.available_width() >= TWO_LISTS_WIDTH;
        let margin = Margin { top: 11, bottom: 0, ..Margin::same(MARGIN as i8) };
        Panel::top("review header").resizable(false).frame(Frame::new().inner_margin(margin)).show(ui, |ui| {
            self.title(ui, app, track);
            if replay.tracks.len() > 1 {
                self.compare(ui, app, replay);
            }
            let (splits, export) = ((List::Splits, "Splits"), (List::Export, "Export"));
            let lists: &[_] = if is_tetris {
                &[(List::Moments, "Moves"), (List::Summary, "Summary"), splits, export]
            } else if has_two_lists {
                &[(List::Moments, "Moments and splits"), export]
            } else {
                &[(List::Moments, "Moments"), splits, export]
            };
            let current = if lists.iter().any(|&(list, _)| list == self.list) { self.list } else { List::Moments };
            ui.horizontal(|ui| {
                self.list = tabs(ui, current, lists).unwrap_or(current);
                self.standing(ui);
            });
        });
        if is_tetris && matches!(self.list, List::Moments | List::Summary) {
            return self.show_analysis(ui, app, replay, track);
        }
        if self.list != List::Export {
            graph_panel(ui, (ui.available_height() * 0.36).min(300.0), 130.0, |ui| timeline::graphs(ui, app, replay));
        }
        if has_two_lists && self.list == List::Moments {
            let panel =
                Panel::right("splits").exact_size(ui.available_width() / 2.0).resizable(false).frame(Frame::NONE);
            panel.show(ui, |ui| frame::scrolling(ui, "splits", |ui| lists::splits(ui, app, track, replay.position)));
        }
        match self.list {
            List::Splits => frame::scrolling(ui, "splits", |ui| lists::splits(ui, app, track, replay.position)),
            List::Export => frame::scrolling(ui, "export", |ui| self.exporter.show(ui, app, replay, track)),
            _ => frame::scrolling(ui, "moments", |ui| lists::mistakes(ui, app, track, replay.position)),
        }
    }

    /// The accuracy and its profile, or how far a new rating has come, where the tabs leave room.
    fn standing(&self, ui: &mut Ui) {
        let Some(reviewed) = self.analysis.reviewed().filter(|_| ui.available_width() > 170.0) else { return };
        ui.with_layout(egui::Layout::right_to_left(egui::Align::Center), |ui| match self.analysis.progress() {
            Some(share) => {
                _ = ui.add(ProgressBar::new(share).desired_width(120.0).desired_height(8.0).fill(tokens::ACCENT))
            }
            None => {
                let (accuracy, profile) = (reviewed.review.accuracy().unwrap_or_default(), reviewed.review.profile);
                ui.weak(format!("{} accuracy at {}", percent(accuracy), profile.hands))
                    .on_hover_text(profile.to_string());
            }
        });
    }

    fn show_analysis(&mut self, ui: &mut Ui, app: UiContext, replay: &ReplayStatus, track: &Track) {
        let Some(reviewed) = self.analysis.reviewed() else {
            return frame::scrolling(ui, "rating", |ui| self.analysis.placeholder(ui));
        };
        let now = track.alignment.follow(replay.position);
        let height = (ui.available_height() - 400.0).max(ui.available_height() * 0.18).min(190.0);
        graph_panel(ui, height, 60.0, |ui| summary::graph(ui, app, track, &reviewed.review, now));
        if self.list == List::Summary {
            return frame::scrolling(ui, "summary", |ui| summary::show(ui, app, track, &mut self.analysis, &reviewed));
        }
        let (list, margin) = if ui.available_width() >= MOVE_BESIDE_LIST_WIDTH {
            (Some(Panel::right("move list").exact_size(MOVE_LIST_WIDTH)), Margin { right: 8, top: 8, ..Margin::ZERO })
        } else {
            let height = Some(ui.available_height() - 340.0).filter(|&height| height > 80.0);
            (height.map(|height| Panel::bottom("moves below").exact_size(height)), Margin::symmetric(MARGIN as i8, 0))
        };
        if let Some(list) = list {
            let list = list.resizable(false).show_separator_line(false).frame(Frame::new().inner_margin(margin));
            list.show(ui, |ui| self.analysis.show_list(ui, app, track));
        }
        frame::scrolling(ui, "move", |ui| self.analysis.show_move(ui, app, track, replay.tracks.len() == 1));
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

/// At the foot of `ui`. It is left out if it would be no higher than `least`.
fn graph_panel(ui: &mut Ui, height: f32, least: f32, content: impl FnOnce(&mut Ui)) {
    if height > least {
        let frame = Frame::new().inner_margin(Margin::symmetric(MARGIN as i8, 8));
        Panel::bottom("graphs").exact_size(height).resizable(false).frame(frame).show(ui, content);
    }
}

/// That of a game's curves, by its place among those side by side.
fn track_colour(theme: &Theme, index: usize) -> Color32 {
    if index == 0 { theme.control } else { theme.caution }
}
