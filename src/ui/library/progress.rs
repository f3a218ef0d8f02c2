//! One player's progress in one category: personal bests, trends and sessions.

use std::sync::Arc;

use egui::{DragValue, Rect, Role, Sense, StrokeKind, Ui, WidgetInfo, vec2};
use jiff::tz::TimeZone;

use super::tasks::Tasks;
use super::trend::Trend;
use crate::config::preferences::Preference;
use crate::engine::Command;
use crate::format::record_csv::player_key;
use crate::game::Millis;
use crate::game::tetris::{Lines, Mode, Score};
use crate::overlay::{Face, Theme};
use crate::records::{Bests, Catalogue, Category, Contest, Entry, Place, PlaySession, Ranking, Share, TetrisRates};
use crate::stats::percent;
use crate::ui::table::{Cell, Column, Row, Table, paint};
use crate::ui::text::{count, date_text, grouped};
use crate::ui::tokens::LARGE_GAP;
use crate::ui::widgets::{drop_down, hint, switch, text_field};
use crate::ui::{UiContext, frame, icons};

/// Players to a list; the search finds the others.
const LISTED: usize = 30;
const TILE_HEIGHT: f32 = 80.0;

#[derive(Default)]
pub struct ProgressPage {
    search: String,
    /// Until one is chosen, the page follows the user's latest game, or else anybody's.
    chosen: Option<(String, Category)>,
    /// Each player's latest entry in each category.
    latest: Option<(Arc<Catalogue>, Vec<Arc<Entry>>)>,
    has_all_starts: bool,
    study: Option<SubjectHistory>,
    /// Whose mistakes the user has asked to drill.
    pub drill: Option<String>,
}

struct Tile {
    title: String,
    value: String,
    remark: String,
}

struct SubjectHistory {
    subject: (String, Category),
    entries: usize,
    reset_lines: Lines,
    has_all_starts: bool,
    tiles: Vec<Tile>,
    /// Only for A-type NES Tetris.
    rates: Option<TetrisRates>,
    trends: [Trend; 3],
    /// The games that the engine has yet to rate, newest first.
    unrated: Vec<Arc<Entry>>,
    sessions: Vec<PlaySession>,
}

fn subject(entry: &Entry) -> (String, Category) {
    (entry.record.player.clone(), entry.record.category.clone())
}

impl SubjectHistory {
    fn new(catalogue: &Catalogue, subject: (String, Category), reset_lines: Lines, has_all_starts: bool) -> Self {
        let widened = |category: &Category| if has_all_starts { category.without_start() } else { category.clone() };
        let category = &widened(&subject.1);
        let history = catalogue.history_in(&subject.0, |other| widened(other) == *category);
        let tiles = Bests::of(&history, category).tables.into_iter().filter_map(|(table, entry)| {
            let date = entry.record.date.map(date_text).unwrap_or_default();
            let place = Place { stage: entry.record.figures.stages.last().copied(), entry };
            let ranking = Ranking { table, category: category.clone(), places: vec![place], shows_starts: false };
            let value = ranking.headings().get(1)?.cell(ranking.places.first()?, &TimeZone::UTC);
            Some(Tile { title: table.title(), value, remark: date })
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
            Trend::new("Accuracy", &series(Entry::accuracy), percent),
        ];
        Self {
            entries: history.len(),
            has_all_starts,
            tiles: tiles.collect(),
            rates: matches!(category.contest, Contest::Tetris { mode: Mode::A, .. })
                .then(|| TetrisRates::of(&history, reset_lines)),
            trends,
            unrated: history.iter().rev().filter(|entry| entry.awaits_review()).cloned().collect(),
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
        self.study.take_if(|study| study.reset_lines != reset_lines || study.has_all_starts != self.has_all_starts);
        if self.study.as_ref().map(|study| &study.subject) != wanted.as_ref() {
            self.study =
                wanted.map(|subject| SubjectHistory::new(catalogue, subject, reset_lines, self.has_all_starts));
        }
        self.chosen.take_if(|_| self.study.as_ref().is_some_and(|study| study.entries == 0));
    }

    fn choices(&mut self, ui: &mut Ui, app: UiContext) {
        let Some(study) = &self.study else { return };
        ui.add_sized(vec2(150.0, 30.0), text_field(&mut self.search, "Find a player").char_limit(40));
        let search = player_key(&self.search);
        let latest = self.latest.iter().flat_map(|(_, entries)| entries);
        let found =
            latest.filter(|entry| entry.player_key().contains(&search)).take(LISTED).map(|entry| subject(entry));
        let name = |(player, category): &(String, Category)| format!("{player}  ·  {category}");
        let options = found.map(|subject| (subject.clone(), name(&subject)));
        if let Some(subject) =
            drop_down(ui, "Whose progress", 300.0, (study.subject.clone(), &name(&study.subject)), options)
        {
            self.chosen = Some(subject);
        }
        if study.subject.1.region().is_some() {
            switch(ui, &mut self.has_all_starts, "All starts together");
            ui.add_space(LARGE_GAP);
            let mut lines = app.status.settings.reset_lines.0;
            let label = ui.weak("Leave out resets before");
            if ui.add(DragValue::new(&mut lines).range(0..=230).suffix(" lines")).labelled_by(label.id).changed() {
                app.send(Command::Prefer(Preference::ResetLines(Lines(lines))));
            }
        }
        ui.weak(count(study.entries, "game", "games"));
        if study.subject.1.region().is_some()
            && ui.button("Drill my mistakes").on_hover_text("This player's recent mistakes, as puzzles").clicked()
        {
            self.drill = Some(study.subject.0.clone());
            ui.ctx().request_repaint();
        }
    }

    pub fn show(&mut self, ui: &mut Ui, app: UiContext, catalogue: &Arc<Catalogue>, tasks: &mut Tasks) {
        self.refresh(app, catalogue);
        frame::bar(ui, |ui| self.choices(ui, app));
        self.refresh(app, catalogue);
        frame::body(ui, |ui| match &self.study {
            Some(study) => show_study(ui, app, study, tasks),
            None => {
                let advice =
                    "Personal bests, trends and sessions appear here once there is a game that is not practice.";
                frame::empty_state(ui, icons::POST_GAME, "No progress to show yet", advice, |_| {});
            }
        });
    }
}

fn show_study(ui: &mut Ui, app: UiContext, study: &SubjectHistory, tasks: &mut Tasks) {
    let theme = app.theme;
    ui.spacing_mut().item_spacing = vec2(LARGE_GAP, LARGE_GAP);
    let share = |ui: &Ui, parts: usize| (ui.available_width() + LARGE_GAP) / parts.max(1) as f32 - LARGE_GAP;
    let rates = study.rates.map(rate_tiles);
    for tiles in std::iter::once(&study.tiles[..]).chain(rates.as_ref().map(|tiles| &tiles[..])) {
        let width = share(ui, tiles.len());
        ui.horizontal(|ui| tiles.iter().for_each(|tile| show_tile(ui, theme, tile, width)));
    }
    if let Some(missing @ 1..) = study.rates.map(|rates| rates.missing_transitions) {
        ui.horizontal(|ui| {
            if ui.button("Read their replays again").clicked() {
                tasks.start("Rebuilding", app.engine.library().rebuild());
            }
            hint(ui, &format!("No transition score is stored for {}.", count(missing, "older game", "older games")));
        });
    }
    if !study.unrated.is_empty() && !tasks.is_busy() {
        ui.horizontal(|ui| {
            if ui.button("Rate them now").clicked() {
                tasks.start("Rating", app.engine.library().review(study.unrated.clone()));
            }
            hint(ui, &format!("No accuracy is stored yet for {}.", count(study.unrated.len(), "game", "games")));
        });
    }
    let trends =
        study.trends.iter().zip([theme.control, theme.good, theme.sides[1]]).filter(|(trend, _)| !trend.is_empty());
    // In a low window the sessions give way.
    let has_sessions = !study.sessions.is_empty() && ui.available_height() > 280.0;
    let height = if has_sessions { ui.available_height() * 0.52 } else { ui.available_height() };
    let size = vec2(share(ui, trends.clone().count()), height.max(110.0));
    ui.horizontal(|ui| trends.for_each(|(trend, colour)| trend.show(ui, theme, size, colour)));
    if has_sessions {
        show_sessions(ui, theme, study);
    }
}

fn rate_tiles(rates: TetrisRates) -> [Tile; 5] {
    let tile = |title: &str, value: Option<String>, remark| Tile {
        title: title.to_owned(),
        value: value.unwrap_or("–".to_owned()),
        remark,
    };
    let score = |title, score: Option<Score>| {
        tile(title, score.map(|it| it.to_string()), format!("of {}", count(rates.transitions, "game", "games")))
    };
    let share = |title, share: Share| {
        tile(title, share.rate().map(percent), format!("{} of {}", share.games, count(share.of, "game", "games")))
    };
    [
        score("Best transition", rates.best_transition),
        score("Mean transition", rates.mean_transition),
        share("Max-out rate", rates.max_outs),
        share("Reached level 19", rates.reached_19),
        share("Reached level 29", rates.reached_29),
    ]
}

fn show_tile(ui: &mut Ui, theme: &Theme, tile: &Tile, width: f32) {
    let (area, response) = ui.allocate_exact_size(vec2(width, TILE_HEIGHT), Sense::hover());
    response.widget_info(|| WidgetInfo::labeled(Role::Status, true, format!("{}: {}", tile.title, tile.value)));
    ui.painter().rect(area, 9.0, theme.panel_top, (1.0, theme.line), StrokeKind::Inside);
    for (y, text, font, colour) in [
        (16.0, tile.title.to_uppercase(), Face::Text.sized(11.0), theme.label),
        (42.0, tile.value.clone(), Face::Display.sized(26.0), theme.text),
        (65.0, tile.remark.clone(), Face::Text.sized(11.5), theme.faint),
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
        is_number: index > 0,
        is_rising: None,
    };
    let columns: Vec<Column> = names.iter().take(6 + usize::from(has_rate)).enumerate().map(column).collect();
    let rows = study.sessions.len();
    let table = Table { columns: &columns, rows, row_height: 32.0, is_list: false, reveal: None };
    table.show(ui, &study.subject, |index| {
        let session = &study.sessions[rows - 1 - index];
        let length = Millis::from(session.end.duration_since(session.start).unsigned_abs());
        let cells = vec![
            Cell::number(date_text(session.start), theme.text).larger(-1.0),
            Cell::number(length.to_string(), theme.label),
            Cell::number(session.games.to_string(), theme.label),
            Cell::number(grouped(session.best), theme.text),
            Cell::number(grouped(session.mean), theme.text),
            Cell::number(grouped(session.median), theme.text),
            Cell::number(session.tetris_rate.map(percent).unwrap_or_default(), theme.label),
        ];
        Row { cells, is_selected: false, mark: None }
    });
}
