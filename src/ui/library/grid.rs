//! A table that draws only the rows in view, however many there are.

use egui::text::{LayoutJob, TextWrapping};
use egui::{
    Align, Align2, Color32, FontId, Frame, Rect, Response, Role, ScrollArea, Sense, Shape, Stroke, Ui, WidgetInfo,
    pos2, vec2,
};

use crate::overlay::{Face, Theme};
use crate::ui::style::raised;

const HEAD_HEIGHT: f32 = 34.0;
const GAP: f32 = 14.0;
const TICK_WIDTH: f32 = 36.0;

#[derive(Clone, Copy)]
pub struct Column<'a> {
    pub name: &'a str,
    /// Its share of the table's width.
    pub weight: f32,
    pub is_figure: bool,
    /// Whether the rows are in its rising or falling order.
    pub is_rising: Option<bool>,
}

pub struct Cell {
    pub text: String,
    pub font: FontId,
    pub colour: Color32,
}

impl Cell {
    pub fn text(text: impl Into<String>, colour: Color32) -> Self {
        Self { text: text.into(), font: Face::Text.sized(14.0), colour }
    }

    pub fn figure(text: impl Into<String>, colour: Color32) -> Self {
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

pub struct Grid<'a> {
    pub theme: &'a Theme,
    pub columns: &'a [Column<'a>],
    pub rows: usize,
    pub row_height: f32,
    /// Gives each row a box, and lets headings be clicked.
    pub is_list: bool,
    /// A row to bring into view.
    pub reveal: Option<usize>,
}

impl Grid<'_> {
    /// Fills `ui`. A new `salt` scrolls back to the top.
    pub fn show(&self, ui: &mut Ui, salt: impl egui::AsIdSalt, row: impl Fn(usize) -> Row) -> Option<Click> {
        let frame = Frame::new().fill(self.theme.panel_bottom).stroke((1.0, self.theme.line)).corner_radius(9);
        let shown = frame.inner_margin(4).show(ui, |ui| {
            ui.spacing_mut().item_spacing.y = 0.0;
            let mut click = self.head(ui);
            let area = ScrollArea::vertical().id_salt(salt).auto_shrink(false).min_scrolled_height(0.0);
            area.show_rows(ui, self.row_height, self.rows, |ui, range| {
                if let Some(index) = self.reveal {
                    let top = ui.cursor().top() + (index as f32 - range.start as f32) * self.row_height;
                    ui.scroll_to_rect(
                        Rect::from_x_y_ranges(ui.max_rect().x_range(), top..=top + self.row_height),
                        None,
                    );
                }
                range.for_each(|index| click = self.row(ui, index, row(index)).or(click));
            });
            click
        });
        shown.inner
    }

    fn cells(&self, row: Rect) -> impl Iterator<Item = (Rect, &Column<'_>)> {
        let mut left = row.left() + if self.is_list { TICK_WIDTH } else { GAP };
        let unit = (row.right() - 4.0 - left) / self.columns.iter().map(|column| column.weight).sum::<f32>();
        self.columns.iter().map(move |column| {
            let cell = Rect::from_x_y_ranges(left..=left + column.weight * unit - GAP, row.y_range());
            left = cell.right() + GAP;
            (cell, column)
        })
    }

    fn head(&self, ui: &mut Ui) -> Option<Click> {
        let (head, _) = ui.allocate_exact_size(vec2(ui.available_width(), HEAD_HEIGHT), Sense::hover());
        let mut click = None;
        for (index, (cell, column)) in self.cells(head).enumerate() {
            let mut is_lit = column.is_rising.is_some();
            if self.is_list {
                let response =
                    ui.interact(cell.expand2(vec2(GAP / 2.0, 0.0)), ui.scope_id().with(index), Sense::click());
                response.widget_info(|| WidgetInfo::labeled(Role::Button, true, format!("Sort by {}", column.name)));
                is_lit |= response.hovered();
                click = click.or(response.clicked().then_some(Click::Heading(index)));
            }
            let colour = if is_lit { self.theme.text } else { self.theme.label };
            let name = Cell { text: column.name.to_uppercase(), font: Face::Text.sized(11.0), colour };
            let text = paint(ui, cell, name, column.is_figure);
            if let Some(is_rising) = column.is_rising {
                let x = if column.is_figure { text.left() - 8.0 } else { text.right() + 8.0 };
                let (y, tip) = (text.center().y, if is_rising { -2.5 } else { 2.5 });
                let corners = vec![pos2(x - 4.0, y - tip), pos2(x + 4.0, y - tip), pos2(x, y + tip)];
                ui.painter().add(Shape::convex_polygon(corners, self.theme.control, Stroke::NONE));
            }
        }
        ui.painter().hline(head.x_range(), head.bottom() - 1.0, (1.0, self.theme.line));
        click
    }

    fn row(&self, ui: &mut Ui, index: usize, row: Row) -> Option<Click> {
        let (rect, _) = ui.allocate_exact_size(vec2(ui.available_width(), self.row_height), Sense::hover());
        let response = ui.interact(rect, ui.scope_id().with(("row", index)), Sense::click());
        response.widget_info(|| {
            let texts = row.cells.iter().map(|cell| cell.text.as_str()).filter(|text| !text.is_empty());
            WidgetInfo::selected(Role::Row, true, row.is_selected, texts.collect::<Vec<_>>().join(" | "))
        });
        let fill = match (row.is_selected, response.hovered()) {
            (true, _) => self.theme.control.lerp_to_gamma(self.theme.panel_bottom, 0.72),
            (false, true) => raised(self.theme, 0.08),
            (false, false) if index % 2 == 1 => self.theme.panel_top,
            (false, false) => Color32::TRANSPARENT,
        };
        ui.painter().rect_filled(rect, 5.0, fill);
        if let Some(colour) = row.mark {
            ui.painter().rect_filled(rect.with_max_x(rect.left() + 3.0).shrink2(vec2(0.0, 5.0)), 1.5, colour);
        }
        if self.is_list {
            self.tick(ui, pos2(rect.left() + TICK_WIDTH / 2.0, rect.center().y), row.is_selected);
        }
        for ((place, column), cell) in self.cells(rect).zip(row.cells) {
            paint(ui, place, cell, column.is_figure);
        }
        self.click(ui, &response, index)
    }

    fn tick(&self, ui: &Ui, centre: egui::Pos2, is_set: bool) {
        let (square, painter) = (Rect::from_center_size(centre, vec2(14.0, 14.0)), ui.painter());
        if is_set {
            painter.rect_filled(square, 4.0, self.theme.control);
            let tick = [vec2(-3.5, 0.0), vec2(-1.0, 2.7), vec2(3.7, -2.7)].map(|offset| centre + offset);
            painter.line(tick.to_vec(), (1.8, self.theme.text));
        } else {
            painter.rect_stroke(square, 4.0, (1.2, self.theme.faint), egui::StrokeKind::Inside);
        }
    }

    fn click(&self, ui: &Ui, response: &Response, index: usize) -> Option<Click> {
        let is_on_tick = response.interact_pointer_pos().is_some_and(|at| at.x < response.rect.left() + TICK_WIDTH);
        let ticks = (self.is_list && is_on_tick) || ui.input(|input| input.modifiers.command);
        match () {
            () if !response.clicked() => None,
            () if ticks => Some(Click::Tick(index)),
            () if response.double_clicked() => Some(Click::Double(index)),
            () => Some(Click::Row(index)),
        }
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
