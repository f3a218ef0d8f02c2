//! The first rows of a sheet that is about to be imported, with each column's meaning to change.

use std::ops::ControlFlow;
use std::path::{Path, PathBuf};

use egui::{Label, RichText, ScrollArea, Ui};
use egui_extras::{Column, TableBuilder};
use strum::IntoEnumIterator;

use super::widgets::{drop_down, hint, prose};
use super::{UiContext, tokens};
use crate::format::column_choice::{ColumnChoice, ColumnName, choice_for};
use crate::format::sheet::{self, Row, plain};
use crate::format::sheet_note::{SheetColumns, SheetNote};
use crate::jobs::Job;

const SHOWN_ROWS: usize = 6;
/// A header is looked for among about this many rows, so these are kept.
const KEPT_ROWS: usize = 60;
const SHOWN_NOTES: usize = 4;
const COLUMN_WIDTH: f32 = 140.0;

/// What a sheet comes to with the choices so far.
pub struct Reading<T> {
    pub value: T,
    pub columns: SheetColumns,
    /// The rows that will be left out, and the like.
    pub notes: Vec<SheetNote>,
}

struct Preview<T> {
    rows: Vec<Row>,
    reading: Result<Reading<T>, String>,
}

/// `M` is what a column can mean.
pub struct SheetPreview<M, T> {
    pub path: PathBuf,
    pub choices: Vec<ColumnChoice<M>>,
    job: Option<Job<Preview<T>>>,
    shown: Option<Preview<T>>,
}

impl<M, T> SheetPreview<M, T>
where
    M: Copy + PartialEq + Send + IntoEnumIterator + Into<&'static str> + 'static,
    T: Send + Sync + 'static,
{
    pub fn new(path: PathBuf) -> Self {
        Self { path, choices: Vec::new(), job: None, shown: None }
    }

    /// Reads the file again, in the background.
    pub fn read(
        &mut self,
        reader: impl FnOnce(&Path, &[u8], &[ColumnChoice<M>]) -> Result<Reading<T>, String> + Send + 'static,
    ) {
        let (path, choices) = (self.path.clone(), self.choices.clone());
        self.job = Some(Job::start("sheet preview", move |_| match crate::fs::read(&path) {
            Ok(bytes) => {
                let rows = sheet::read(&bytes).unwrap_or_default().into_iter().take(KEPT_ROWS).collect();
                Preview { rows, reading: reader(&path, &bytes, &choices) }
            }
            Err(error) => Preview { rows: Vec::new(), reading: Err(error.to_string()) },
        }));
    }

    /// None while the sheet is being read, and if it cannot be.
    pub fn value(&self) -> Option<&T> {
        let shown = self.shown.as_ref().filter(|_| self.job.is_none())?;
        shown.reading.as_ref().ok().map(|reading| &reading.value)
    }

    /// Breaks when a meaning has been changed, so that the sheet must be read again.
    pub fn show(&mut self, ui: &mut Ui, app: UiContext) -> ControlFlow<()> {
        if let Some(preview) = Job::take_finished(&mut self.job) {
            self.shown = Some(preview);
        }
        if self.job.is_some() {
            ui.ctx().request_repaint();
        }
        hint(ui, &self.path.file_name().unwrap_or_default().to_string_lossy());
        let Some(Preview { rows, reading }) = &self.shown else {
            ui.weak("Reading the sheet…");
            return ControlFlow::Continue(());
        };
        let columns = reading.as_ref().ok().map(|reading| &reading.columns);
        let header = columns.and_then(|it| rows.iter().position(|row| Some(row.line) == it.header_line));
        let rows = &rows[header.unwrap_or(0)..];
        let rows = &rows[..rows.len().min(SHOWN_ROWS)];
        let picked =
            ScrollArea::horizontal().show(ui, |ui| table(ui, rows, header.is_some(), columns, &self.choices)).inner;
        match reading {
            Ok(reading) => notes(ui, app, &reading.notes),
            // What follows the semicolon is advice for the command line.
            Err(error) if !rows.is_empty() => {
                let cause = error.split(';').next().unwrap_or_default();
                prose(ui, &format!("Not readable yet: {cause}. Say above what the columns mean."), app.theme.caution);
            }
            Err(error) => prose(ui, &format!("It cannot be read: {error}."), app.theme.caution),
        }
        let Some((place, meaning)) = picked else { return ControlFlow::Continue(()) };
        let column = column_name(header.and(rows.first()), place);
        self.choices.retain(|choice| choice.column != column && (meaning.is_none() || choice.meaning != meaning));
        self.choices.push(ColumnChoice { column, meaning });
        ControlFlow::Break(())
    }
}

/// A heading is preferred, since it also finds the column in the sheet's later tables.
fn column_name(header: Option<&Row>, place: usize) -> ColumnName {
    let is_unique = |row: &&Row| row.cells().filter(|(_, cell)| plain(cell) == plain(row.cell(place))).count() == 1;
    match header.filter(is_unique).map(|row| row.cell(place)) {
        None | Some("") => ColumnName::Place(place),
        Some(heading) => ColumnName::Heading(heading.to_owned()),
    }
}

/// Returns the place of a column whose meaning was changed, and the new meaning.
fn table<M: Copy + PartialEq + IntoEnumIterator + Into<&'static str>>(
    ui: &mut Ui,
    rows: &[Row],
    has_header: bool,
    columns: Option<&SheetColumns>,
    choices: &[ColumnChoice<M>],
) -> Option<(usize, Option<M>)> {
    let width = rows.iter().map(Row::width).max().filter(|&width| width > 0)?;
    let meaning = |place: usize| match columns {
        Some(columns) => columns.meanings.iter().find(|(own, _)| *own == place).map_or("Left out", |(_, name)| name),
        None => choice_for(choices, place, rows[0].cell(place))
            .map_or("Choose…", |it| it.meaning.map_or("Left out", Into::into)),
    };
    let mut picked = None;
    let table = TableBuilder::new(ui)
        .cell_margin(egui::Margin::symmetric(2, 1))
        .striped(true)
        .vscroll(false)
        .columns(Column::exact(COLUMN_WIDTH).clip(true), width);
    let table = table.cell_layout(egui::Layout::left_to_right(egui::Align::Center)).header(36.0, |mut cells| {
        for place in 0..width {
            cells.col(|ui| {
                let options =
                    std::iter::once("Left out").chain(M::iter().map(Into::into)).map(|name| (name, name.to_owned()));
                let name = format!("Meaning of column {}", place + 1);
                if let Some(name) = drop_down(ui, &name, COLUMN_WIDTH - 2.0, (meaning(place), meaning(place)), options)
                {
                    picked = Some((place, M::iter().find(|&it| it.into() == name)));
                }
            });
        }
    });
    table.body(|body| {
        body.rows(22.0, rows.len(), |mut cells| {
            let (row, is_header) = (&rows[cells.index()], has_header && cells.index() == 0);
            for place in 0..width {
                let colour = if meaning(place) == "Left out" {
                    tokens::FAINT
                } else if is_header {
                    tokens::ACCENT_LIGHT
                } else {
                    tokens::TEXT
                };
                let text: String = row.cell(place).chars().take(80).collect();
                cells.col(|ui| {
                    ui.add_space(tokens::GAP);
                    ui.add(Label::new(RichText::new(text).color(colour)).truncate());
                });
            }
        });
    });
    picked
}

fn notes(ui: &mut Ui, app: UiContext, notes: &[SheetNote]) {
    for note in notes.iter().take(SHOWN_NOTES) {
        prose(ui, &format!("Line {}: {}.", note.line, note.text), app.theme.caution);
    }
    if let Some(more @ 1..) = notes.len().checked_sub(SHOWN_NOTES) {
        hint(ui, &format!("And {more} more."));
    }
}
