//! A table that draws only the rows in view, however many there are.

use egui::text::{LayoutJob, TextWrapping};
use egui::{
    Align, Align2, Color32, FontId, Frame, Rect, Response, Role, Sense, Shape, Stroke, Ui, WidgetInfo, pos2, vec2,
};
use egui_extras::{TableBuilder, TableRow};

use super::{icons, tokens};
use crate::overlay::Face;

const HEAD_HEIGHT: f32 = 34.0;
/// On each side of a cell's text.
const PADDING: f32 = 8.0;
const TICK_WIDTH: f32 = 36.0;

#[derive(Clone, Copy)]
pub struct Column<'a> {
    pub name: &'a str,
    /// Its share of the table's width.
    pub weight: f32,
    pub is_number: bool,
    /// Whether the rows are in its rising or falling order.
    pub is_rising: Option<bool>,
}

impl<'a> Column<'a> {
    pub fn text(name: &'a str, weight: f32) -> Self {
        Self { name, weight, is_number: false, is_rising: None }
    }

    pub fn number(name: &'a str, weight: f32) -> Self {
        Self { name, weight, is_number: true, is_rising: None }
    }
}

pub struct Cell {
    pub text: String,
    pub font: FontId,
    pub colour: Color32,
}

impl Cell {
    pub fn text(text: impl Into<String>, colour: Color32) -> Self {
        Self { text: text.into(), font: Face::Text.sized(13.5), colour }
    }

    pub fn number(text: impl Into<String>, colour: Color32) -> Self {
        Self { text: text.into(), font: FontId::monospace(15.0), colour }
    }

    pub fn larger(mut self, by: f32) -> Self {
        self.font.size += by;
        self
    }
}

pub struct Row {
    pub cells: Vec<Cell>,
    pub is_selected: bool,
    /// A stripe at its left edge.
    pub mark: Option<Color32>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Click {
    Heading(usize),
    Row(usize),
    /// On a row's box, or on the row with Ctrl.
    Tick(usize),
    Double(usize),
}

impl Click {
    /// The index of the row that was clicked, in whatever way.
    pub fn row(self) -> Option<usize> {
        match self {
            Self::Row(index) | Self::Tick(index) | Self::Double(index) => Some(index),
            Self::Heading(_) => None,
        }
    }
}

pub struct Table<'a> {
    pub columns: &'a [Column<'a>],
    pub rows: usize,
    pub row_height: f32,
    /// Gives each row a box, and lets headings be clicked.
    pub is_list: bool,
    /// A row to bring into view.
    pub reveal: Option<usize>,
}

impl<'a> Table<'a> {
    pub fn new(columns: &'a [Column<'a>], rows: usize) -> Self {
        Self { columns, rows, row_height: tokens::CONTROL_HEIGHT, is_list: false, reveal: None }
    }

    /// Fills `ui`. A new `salt` scrolls back to the top.
    pub fn show(&self, ui: &mut Ui, salt: impl egui::AsIdSalt, row: impl Fn(usize) -> Row) -> Option<Click> {
        let frame = Frame::new().fill(tokens::PANEL).stroke((1.0, tokens::LINE)).corner_radius(tokens::CARD_RADIUS);
        let mut click = None;
        frame.inner_margin(4).show(ui, |ui| {
            ui.spacing_mut().item_spacing = egui::Vec2::ZERO;
            let visuals = ui.visuals_mut();
            visuals.faint_bg_color = tokens::CARD;
            visuals.selection.bg_fill = tokens::SELECTED;
            visuals.widgets.hovered.bg_fill = tokens::CONTROL;
            let table = self.builder(ui).id_salt(salt).header(HEAD_HEIGHT, |cells| click = self.head(cells));
            table.body(|body| {
                body.rows(self.row_height, self.rows, |cells| {
                    let content = row(cells.index());
                    click = self.row(cells, content).or(click);
                });
            });
        });
        click
    }

    /// The first column holds a row's mark and its box.
    fn builder<'u>(&self, ui: &'u mut Ui) -> TableBuilder<'u> {
        let lead = if self.is_list { TICK_WIDTH } else { PADDING };
        let unit = (ui.available_width() - lead) / self.columns.iter().map(|column| column.weight).sum::<f32>();
        let mut table = TableBuilder::new(ui)
            .cell_margin(0)
            .striped(true)
            .sense(Sense::CLICK)
            .auto_shrink(false)
            .min_scrolled_height(0.0);
        table = table.max_scroll_height(f32::INFINITY).column(egui_extras::Column::exact(lead));
        for column in self.columns {
            table = table.column(egui_extras::Column::exact((column.weight * unit).max(0.0)));
        }
        match self.reveal {
            Some(row) => table.scroll_to_row(row, None),
            None => table,
        }
    }

    fn head(&self, mut cells: TableRow) -> Option<Click> {
        let mut click = None;
        cells.col(|_| {});
        for (index, column) in self.columns.iter().enumerate() {
            cells.col(|ui| {
                let sense = if self.is_list { Sense::click() } else { Sense::hover() };
                let response = ui.interact(ui.max_rect(), ui.next_auto_id(), sense);
                response.widget_info(|| match self.is_list {
                    true => WidgetInfo::labeled(Role::Button, true, format!("Sort by {}", column.name)),
                    false => WidgetInfo::labeled(Role::ColumnHeader, true, column.name),
                });
                heading(ui, column, self.is_list && response.hovered());
                if response.clicked() {
                    click = Some(Click::Heading(index));
                }
            });
        }
        click
    }

    fn row(&self, mut cells: TableRow, row: Row) -> Option<Click> {
        let index = cells.index();
        cells.set_selected(row.is_selected);
        // The keyboard stops once on each row, and a screen reader reads it whole.
        let mut is_entered = false;
        let (_, lead) = cells.col(|ui| {
            let rect = ui.max_rect();
            let response = ui.interact(rect, ui.next_auto_id(), Sense::FOCUSABLE);
            response.widget_info(|| {
                let texts = row.cells.iter().map(|cell| cell.text.as_str()).filter(|text| !text.is_empty());
                WidgetInfo::selected(Role::Row, true, row.is_selected, texts.collect::<Vec<_>>().join(" | "))
            });
            is_entered = response.clicked();
            if let Some(colour) = row.mark {
                ui.painter().rect_filled(rect.with_max_x(rect.left() + 3.0).shrink2(vec2(0.0, 5.0)), 1.5, colour);
            }
            if self.is_list {
                tick(ui, rect.center(), row.is_selected);
            }
        });
        for (column, cell) in self.columns.iter().zip(row.cells) {
            cells.col(|ui| _ = paint(ui, ui.max_rect().shrink2(vec2(PADDING, 0.0)), cell, column.is_number));
        }
        let response = cells.response();
        if !response.clicked() && !is_entered {
            None
        } else if (self.is_list && lead.clicked()) || is_with_command(&response) {
            Some(Click::Tick(index))
        } else if response.double_clicked() {
            Some(Click::Double(index))
        } else {
            Some(Click::Row(index))
        }
    }
}

fn is_with_command(response: &Response) -> bool {
    response.ctx.input(|input| input.modifiers.command)
}

fn heading(ui: &Ui, column: &Column, is_hovered: bool) {
    let colour = if is_hovered || column.is_rising.is_some() { tokens::TEXT } else { tokens::MUTED };
    let name = Cell { text: column.name.to_uppercase(), font: Face::Text.sized(11.0), colour };
    let text = paint(ui, ui.max_rect().shrink2(vec2(PADDING, 0.0)), name, column.is_number);
    if let Some(is_rising) = column.is_rising {
        let x = if column.is_number { text.left() - 8.0 } else { text.right() + 8.0 };
        let (y, tip) = (text.center().y, if is_rising { -2.5 } else { 2.5 });
        let corners = vec![pos2(x - 4.0, y - tip), pos2(x + 4.0, y - tip), pos2(x, y + tip)];
        ui.painter().add(Shape::convex_polygon(corners, tokens::ACCENT_LIGHT, Stroke::NONE));
    }
}

fn tick(ui: &Ui, centre: egui::Pos2, is_set: bool) {
    let square = Rect::from_center_size(centre, vec2(14.0, 14.0));
    if is_set {
        ui.painter().rect_filled(square, 4.0, tokens::ACCENT);
        icons::CHECK.paint(ui.painter(), centre, 12.0, tokens::TEXT);
    } else {
        ui.painter().rect_stroke(square, 4.0, (1.2, tokens::FAINT), egui::StrokeKind::Inside);
    }
}

/// One line, cut short to fit. Returns where it went.
pub fn paint(ui: &Ui, place: Rect, cell: Cell, is_flush_right: bool) -> Rect {
    let mut job = LayoutJob::simple_singleline(cell.text, cell.font, cell.colour);
    job.wrap = TextWrapping::truncate_at_width(place.width());
    let galley = ui.painter().layout_job(job);
    let side = if is_flush_right { Align::Max } else { Align::Min };
    let rect = Align2([side, Align::Center]).align_size_within_rect(galley.size(), place);
    ui.painter().galley(rect.min, galley, cell.colour);
    rect
}
