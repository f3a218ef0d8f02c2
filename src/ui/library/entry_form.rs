//! The form for a typed entry, with its max-out calculator. It is read exactly as a sheet's row is.

use std::ops::ControlFlow;

use egui::{Align, Layout, RichText, Ui, vec2};
use jiff::tz::TimeZone;

use crate::format::record_csv::{self, Column, Context};
use crate::game::{Region, mob4};
use crate::overlay::{Face, Theme};
use crate::records::{Outcome, Record, RecordedMaxOut};
use crate::ui::frame;
use crate::ui::text::date_text;
use crate::ui::widgets::{card, choice, field_of_width, hint, prose, section, text_field, wide_button};

const LABEL_WIDTH: f32 = 104.0;
const GAMES: [&str; 3] = ["NES Tetris", "Flipull", "MoB4"];
const CALCULATOR: [(Column, &str, &str); 3] = [
    (Column::PreScore, "Score before", "Such as 991,000"),
    (Column::PreLines, "Lines before", "Such as 220"),
    (Column::PostLevel, "Level after", "Such as 28"),
];

pub struct Form {
    cells: Vec<(Column, String)>,
    /// The rows of the clear that reached 999,999.
    cleared: u16,
    fault: Option<String>,
}

fn labelled<T>(ui: &mut Ui, label: &str, control: impl FnOnce(&mut Ui, egui::Id) -> T) -> T {
    field_of_width(ui, label, LABEL_WIDTH, control)
}

impl Form {
    pub fn new(region: Region) -> Self {
        let today = jiff::Zoned::now().start_of_day().map(|day| date_text(day.timestamp())).unwrap_or_default();
        let cells = vec![(Column::Region, region.name().to_owned()), (Column::Date, today)];
        Self { cells, cleared: 4, fault: None }
    }

    fn cell(&mut self, wanted: Column) -> &mut String {
        let index = self.cells.iter().position(|(column, _)| *column == wanted).unwrap_or_else(|| {
            self.cells.push((wanted, String::new()));
            self.cells.len() - 1
        });
        &mut self.cells[index].1
    }

    fn text(&mut self, ui: &mut Ui, column: Column, label: &str, example: &str) {
        // It keeps the keyboard when a fault above it comes or goes.
        let id = egui::Id::unique(("entry form", column.header()));
        let field =
            text_field(self.cell(column), example).id(id).char_limit(if column == Column::Notes { 200 } else { 40 });
        if labelled(ui, label, |ui, label| ui.add(field).labelled_by(label)).changed() {
            self.fault = None;
        }
    }

    /// The first option stands until another is chosen. Says whether one was.
    fn options(&mut self, ui: &mut Ui, column: Column, label: &str, names: &[&str]) -> bool {
        let cell = self.cell(column);
        let current = names.iter().copied().find(|name| name == cell).or(names.first().copied());
        let options: Vec<(&str, &str)> = names.iter().map(|&name| (name, name)).collect();
        let clicked = labelled(ui, label, |ui, _| choice(ui, current, &options));
        *cell = clicked.or(current).unwrap_or_default().to_owned();
        clicked.is_some() && clicked != current
    }

    /// The cells that `keep` passes, with the lines after the calculator's clear.
    fn read(&self, keep: impl Fn(Column) -> bool, more: &[(Column, &str)]) -> Result<Record, String> {
        let mut cells: Vec<(Column, &str)> = more.to_vec();
        cells.extend(self.cells.iter().filter(|(column, _)| keep(*column)).map(|(it, text)| (*it, text.as_str())));
        let before = cells.iter().find(|(column, _)| *column == Column::PreLines);
        let after = before.and_then(|(_, text)| text.trim().parse::<u16>().ok()?.checked_add(self.cleared));
        let after = after.map(|lines| lines.to_string()).unwrap_or_default();
        cells.push((Column::PostLines, &after));
        record_csv::parse(&cells, &Context { region: None, start: None, date_order: None, zone: TimeZone::system() })
    }

    /// None until the calculator's fields are filled in.
    fn calculated(&mut self) -> Option<Result<RecordedMaxOut, String>> {
        let columns = CALCULATOR.map(|(column, ..)| column);
        if columns.into_iter().any(|column| self.cell(column).trim().is_empty()) {
            return None;
        }
        let record = self.read(|it| columns.contains(&it) || it == Column::StartLevel, &[(Column::Name, "Anyone")]);
        record.map(|record| record.figures.maxout).transpose()
    }

    /// Breaks once it is closed, with the record if one was entered.
    pub fn dialog(&mut self, ui: &Ui, theme: &Theme) -> ControlFlow<Option<Box<Record>>> {
        let mut record = None;
        let flow = frame::dialog(ui, "An entry for a game with no replay", 920.0, |ui| {
            frame::flow(ui, 400.0, 2, |ui, column| {
                if column == 0 {
                    return card(ui, theme, |ui| self.result(ui));
                }
                if self.cell(Column::Game) == GAMES[0] {
                    card(ui, theme, |ui| self.calculator(ui, theme));
                }
                card(ui, theme, |ui| self.details(ui));
            });
            if let Some(fault) = &self.fault {
                prose(ui, &format!("Not added: {fault}."), theme.caution);
            }
            if wide_button(ui, "Add the entry", true).clicked() {
                match self.read(|_| true, &[]) {
                    Ok(read) => record = Some(Box::new(read)),
                    Err(fault) => self.fault = Some(fault),
                }
            }
            if record.is_some() { ControlFlow::Break(()) } else { ControlFlow::Continue(()) }
        });
        flow.map_break(|()| record)
    }

    fn result(&mut self, ui: &mut Ui) {
        section(ui, "Result");
        if self.options(ui, Column::Game, "Game", &GAMES) {
            let kept = [Column::Game, Column::Name, Column::Date, Column::Notes, Column::Region];
            self.cells.retain(|(column, _)| kept.contains(column));
            self.fault = None;
        }
        self.text(ui, Column::Name, "Player", "Name");
        match GAMES.iter().position(|game| game == self.cell(Column::Game)) {
            Some(1) => {
                self.options(ui, Column::Mode, "Mode", &["Normal", "Advance"]);
                self.text(ui, Column::Stage, "Stage", "The stage that was cleared");
                self.text(ui, Column::Frames, "Frames", "The frames that it took");
                self.text(ui, Column::Score, "Score", "If known");
            }
            Some(2) => self.mob4(ui),
            _ => {
                self.options(ui, Column::Region, "Region", &Region::ALL.map(Region::name));
                self.options(ui, Column::Mode, "Type", &["A-type", "B-type"]);
                self.text(ui, Column::StartLevel, "Start level", "Empty for the open table");
                self.text(ui, Column::Score, "Score", "1,242,200 or C42200");
                self.text(ui, Column::Lines, "Lines", "If known");
                self.text(ui, Column::Level, "Level", "If known");
                self.text(ui, Column::Maxout, "Max-out", "28+1.03, 221.034, or calculate it");
            }
        }
    }

    fn mob4(&mut self, ui: &mut Ui) {
        self.options(ui, Column::Mode, "Mode", &mob4::Mode::ALL.map(mob4::Mode::name));
        self.options(ui, Column::Rotation, "Rotation", &mob4::System::ALL.map(mob4::System::name));
        self.options(ui, Column::Rules, "Rules", &["v1.5", "Wiki"]);
        let mode = self.cell(Column::Mode).parse().unwrap_or_default();
        match mode {
            mob4::Mode::Heaven => self.text(ui, Column::Grade, "Grade", "S4, GM+, Omega 2 or Ankh M"),
            _ => self.cell(Column::Grade).clear(),
        }
        match mode {
            mob4::Mode::Activation => self.text(ui, Column::Level, "Stage", "The stage that was passed, 1 to 15"),
            _ => self.text(ui, Column::Level, "Level", "0 to 1000"),
        }
        self.text(ui, Column::Time, "Time", "9:58.25");
        self.options(ui, Column::Outcome, "Ending", &[Outcome::Over, Outcome::Completed].map(Outcome::name));
    }

    fn calculator(&mut self, ui: &mut Ui, theme: &Theme) {
        section(ui, "Max-out calculator");
        CALCULATOR.into_iter().for_each(|(column, label, example)| self.text(ui, column, label, example));
        let clears = [(0, "None"), (1, "Single"), (2, "Double"), (3, "Triple"), (4, "Tetris")];
        self.cleared = labelled(ui, "Clear", |ui, _| choice(ui, Some(self.cleared), &clears)).unwrap_or(self.cleared);
        ui.allocate_ui_with_layout(vec2(ui.available_width(), 46.0), Layout::left_to_right(Align::Center), |ui| {
            ui.set_min_height(46.0);
            match self.calculated() {
                Some(Ok(RecordedMaxOut { text, lines })) => {
                    ui.label(RichText::new(text).font(Face::Display.sized(32.0)).color(theme.gold));
                    ui.label(RichText::new(format!("at {:.3} lines", lines.unwrap_or_default())).weak());
                }
                Some(Err(fault)) => prose(ui, &fault, theme.caution),
                None => hint(ui, "Give the numbers around the clear that reached 999,999. The entry takes the result."),
            }
        });
    }

    fn details(&mut self, ui: &mut Ui) {
        section(ui, "Details");
        self.text(ui, Column::Date, "Date", "Such as 2024-04-30");
        if self.cell(Column::Game) == GAMES[0] {
            self.text(ui, Column::Style, "Style", "DAS, Tap or Roll");
        }
        self.text(ui, Column::Notes, "Note", "Anything else");
    }
}
