//! One player's progress in one category: personal bests, trends and sessions.

use std::sync::Arc;

use egui::{Button, DragValue, Rect, Role, Sense, StrokeKind, Ui, WidgetInfo, vec2};
use jiff::tz::TimeZone;

use super::grid::{Cell, Column, Grid, Row, paint};
use super::page::{GAP, count, date_text, grouped, title, vacancy};
use super::trend::Trend;
use crate::config::preferences::Preference;
use crate::engine::Command;
use crate::format::record_csv::player_key;
use crate::game::Millis;
use crate::game::tetris::Lines;
use crate::overlay::{Face, Theme};
use crate::records::{Bests, Catalogue, Category, Contest, Entry, Place, PlaySession, Ranking};
use crate::stats::percent;
use crate::ui::UiContext;
use crate::ui::widgets::{hint, section, text_field};

/// Players to a list; the search finds the others.
const LISTED: usize = 30;
const TILE_HEIGHT: f32 = 92.0;

#[derive(Default)]
pub struct ProgressPage {
    search: String,
    /// Until one is chosen, the page follows the user's latest game, or else anybody's.
    chosen: Option<(String, Category)>,
    /// Each player's latest entry in each category.
    latest: Option<(Arc<Catalogue>, Vec<Arc<Entry>>)>,
    study: Option<SubjectHistory>,
}

struct Tile {
    title: String,
    figure: String,
    date: String,
}

struct SubjectHistory {
    subject: (String, Category),
    entries: usize,
    reset_lines: Lines,
    tiles: Vec<Tile>,
    trends: [Trend; 2],
    sessions: Vec<PlaySession>,
}

fn subject(entry: &Entry) -> (String, Category) {
    (entry.record.player.clone(), entry.record.category.clone())
}

impl SubjectHistory {
    fn new(catalogue: &Catalogue, subject: (String, Category), reset_lines: Lines) -> Self {
        let (history, category) = (catalogue.history(&subject.0, &subject.1), &subject.1);
        let tiles = Bests::of(&history, category).tables.into_iter().filter_map(|(table, entry)| {
            let date = entry.record.date.map(date_text).unwrap_or_default();
            let place = Place { stage: entry.record.figures.stages.last().copied(), entry };
            let ranking = Ranking { table, category: category.clone(), places: vec![place] };
            let figure = ranking.headings().get(1)?.cell(ranking.places.first()?, &TimeZone::UTC);
            Some(Tile { title: table.title(), figure, date })
        });
        let series = |value: fn(&Entry) -> Option<f64>| -> Vec<_> {
            history
                .iter()
                .filter(|entry| entry.is_averaged(reset_lines))
                .filter_map(|entry| Some((entry.record.date, value(entry)?)))
                .collect()
        };
        let result = match category.contest {
            _ if category.contest.is_activation() => "Lines",
            Contest::Mob4 { .. } => "Level",
            _ => "Score",
        };
        let trends = [
            Trend::new(result, &series(|entry| entry.result().map(f64::from)), |it| grouped(it.round() as u32)),
            Trend::new("Tetris rate", &series(|entry| entry.record.figures.tetris_rate), percent),
        ];
        Self {
            entries: history.len(),
            tiles: tiles.collect(),
            trends,
            sessions: PlaySession::all(&history, reset_lines),
            subject,
            reset_lines,
        }
    }
}

impl ProgressPage {
    fn refresh(&mut self, app: UiContext, catalogue: &Arc<Catalogue>) {
        if self.latest.as_ref().is_none_or(|(known, _)| !Arc::ptr_eq(known, catalogue)) {
            (self.latest, self.study) = (Some((Arc::clone(catalogue), catalogue.latest())), None);
        }
        let latest = self.latest.as_ref().map_or(&[][..], |(_, entries)| entries);
        let user = player_key(&app.status.settings.name);
        let usual = || latest.iter().min_by_key(|entry| (entry.record.category.is_bot, entry.player_key() != user));
        let wanted = self.chosen.clone().or_else(|| usual().map(|entry| subject(entry)));
        let reset_lines = app.status.settings.reset_lines;
        self.study.take_if(|study| study.reset_lines != reset_lines);
        if self.study.as_ref().map(|study| &study.subject) != wanted.as_ref() {
            self.study = wanted.map(|subject| SubjectHistory::new(catalogue, subject, reset_lines));
        }
        self.chosen.take_if(|_| self.study.as_ref().is_some_and(|study| study.entries == 0));
    }

    pub fn side(&mut self, ui: &mut Ui, app: UiContext, catalogue: &Arc<Catalogue>) {
        self.refresh(app, catalogue);
        section(ui, "Averages");
        ui.horizontal(|ui| {
            let mut lines = app.status.settings.reset_lines.0;
            let label = ui.label("Leave out resets before");
            if ui.add(DragValue::new(&mut lines).range(0..=230).suffix(" lines")).labelled_by(label.id).changed() {
                app.send(Command::Prefer(Preference::ResetLines(Lines(lines))));
            }
        });
        section(ui, "Whose progress");
        ui.add(text_field(&mut self.search, "Find a player").char_limit(40));
        ui.spacing_mut().item_spacing.y = 4.0;
        let search = player_key(&self.search);
        let latest = self.latest.iter().flat_map(|(_, entries)| entries);
        let found: Vec<_> = latest.filter(|entry| entry.player_key().contains(&search)).take(LISTED).collect();
        if found.is_empty() {
            hint(ui, "No player to show.");
        }
        for subject in found.into_iter().map(|entry| subject(entry)) {
            let is_shown = self.study.as_ref().is_some_and(|study| study.subject == subject);
            let button = Button::new(format!("{}  ·  {}", subject.0, subject.1)).right_text("").selected(is_shown);
            if ui.add(button.truncate().min_size(vec2(ui.available_width(), 30.0))).clicked() {
                self.chosen = Some(subject);
            }
        }
    }

    pub fn show(&mut self, ui: &mut Ui, app: UiContext, catalogue: &Arc<Catalogue>) {
        self.refresh(app, catalogue);
        let theme = app.theme;
        let Some(study) = &self.study else {
            title(ui, "Progress", "", |_| {});
            let advice = "Play a game, follow one live, or import some on the Games page. Personal bests, trends and \
                sessions appear here.";
            return vacancy(ui, theme, "No progress to show yet", advice);
        };
        let (player, category) = &study.subject;
        title(ui, player, &format!("{category}  ·  {}", count(study.entries, "game", "games")), |_| {});
        ui.spacing_mut().item_spacing = vec2(GAP, GAP);
        let share = |ui: &Ui, parts: usize| (ui.available_width() + GAP) / parts.max(1) as f32 - GAP;
        let width = share(ui, study.tiles.len());
        ui.horizontal(|ui| study.tiles.iter().for_each(|tile| show_tile(ui, theme, tile, width)));

        let trends = study.trends.iter().zip([theme.control, theme.good]).filter(|(trend, _)| !trend.is_empty());
        let size = vec2(share(ui, trends.clone().count()), (ui.available_height() * 0.5).max(150.0));
        ui.horizontal(|ui| trends.for_each(|(trend, colour)| trend.show(ui, theme, size, colour)));
        if study.sessions.is_empty() {
            return vacancy(ui, theme, "No sessions", "These entries have no dates. The Games page can give them one.");
        }
        show_sessions(ui, theme, study);
    }
}

fn show_tile(ui: &mut Ui, theme: &Theme, tile: &Tile, width: f32) {
    let (area, response) = ui.allocate_exact_size(vec2(width, TILE_HEIGHT), Sense::hover());
    response.widget_info(|| WidgetInfo::labeled(Role::Status, true, format!("{}: {}", tile.title, tile.figure)));
    ui.painter().rect(area, 9.0, theme.panel_top, (1.0, theme.line), StrokeKind::Inside);
    for (y, text, font, colour) in [
        (19.0, tile.title.to_uppercase(), Face::Text.sized(11.5), theme.label),
        (50.0, tile.figure.clone(), Face::Display.sized(30.0), theme.text),
        (75.0, tile.date.clone(), Face::Text.sized(11.5), theme.faint),
    ] {
        let line = Rect::from_center_size(egui::pos2(area.center().x, area.top() + y), vec2(width - 28.0, 30.0));
        paint(ui, line, Cell { text, font, colour }, false);
    }
}

fn show_sessions(ui: &mut Ui, theme: &Theme, study: &SubjectHistory) {
    let has_rate = !study.trends[1].is_empty();
    let names = ["Session", "Length", "Games", "Best", "Mean", "Median", "Tetris rate"];
    let column = |(index, &name)| Column {
        name,
        weight: if index == 0 { 1.4 } else { 1.0 },
        is_figure: index > 0,
        is_rising: None,
    };
    let columns: Vec<Column> = names.iter().take(6 + usize::from(has_rate)).enumerate().map(column).collect();
    let rows = study.sessions.len();
    let grid = Grid { theme, columns: &columns, rows, row_height: 32.0, is_list: false, reveal: None };
    grid.show(ui, &study.subject, |index| {
        let session = &study.sessions[rows - 1 - index];
        let length = Millis::from(session.end.duration_since(session.start).unsigned_abs());
        let cells = vec![
            Cell::figure(date_text(session.start), theme.text).larger(-1.0),
            Cell::figure(length.to_string(), theme.label),
            Cell::figure(session.games.to_string(), theme.label),
            Cell::figure(grouped(session.best), theme.text),
            Cell::figure(grouped(session.mean), theme.text),
            Cell::figure(grouped(session.median), theme.text),
            Cell::figure(session.tetris_rate.map(percent).unwrap_or_default(), theme.label),
        ];
        Row { cells, is_selected: false, mark: None }
    });
}
