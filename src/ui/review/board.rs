//! Placements drawn over the picture of a playfield, and choosing one there.

use egui::{Color32, Key, Modifiers, Painter, Pos2, Rect, Role, Sense, Shape, Stroke, Ui, Vec2, WidgetInfo, vec2};

use crate::eval::{Choice, Decision, RatedMove, risk_text};
use crate::game::tetris::{self, COLUMNS, Orientation, Placement, ROWS};
use crate::overlay::{Layout, Theme};
use crate::ui::icons;
use crate::ui::tokens;
use crate::ui::widgets::icon_button;

/// The width of the evaluation bar, with its gap.
pub const BAR_ROOM: f32 = 22.0;

/// The cells of a playfield on the screen.
#[derive(Clone, Copy)]
pub struct Grid(Rect);

impl Grid {
    /// For a picture of `layout` at `picture`.
    pub fn of(layout: &Layout, picture: Rect) -> Option<Self> {
        let area = layout.board_area()? * (picture.width() / layout.size().x);
        Some(Self(area.translate(picture.min.to_vec2())))
    }

    fn side(self) -> f32 {
        self.0.width() / COLUMNS as f32
    }

    fn cell(self, (column, row): (i8, i8)) -> Rect {
        Rect::from_min_size(self.0.min + vec2(column.into(), row.into()) * self.side(), Vec2::splat(self.side()))
    }

    /// The cells' outer edge, `inset` inside them, so that two outlines that touch are both seen.
    fn edges(self, cells: [(i8, i8); 4], inset: f32) -> Vec<[Pos2; 2]> {
        let mut edges = Vec::new();
        for cell @ (column, row) in cells {
            let has = |dx: i8, dy: i8| cells.contains(&(column + dx, row + dy));
            for (dx, dy) in [(0, -1), (1, 0), (0, 1), (-1, 0)].into_iter().filter(|&(dx, dy)| !has(dx, dy)) {
                let end = |along_x: i8, along_y: i8| {
                    // An edge stops short at an outer corner, and runs on at an inner one.
                    let overshoot = match (has(along_x, along_y), has(along_x + dx, along_y + dy)) {
                        (false, _) => -inset,
                        (true, false) => 0.0,
                        (true, true) => inset,
                    };
                    let outwards = vec2(dx.into(), dy.into()) * (self.side() / 2.0 - inset);
                    self.cell(cell).center()
                        + outwards
                        + vec2(along_x.into(), along_y.into()) * (self.side() / 2.0 + overshoot)
                };
                edges.push([end(dy, dx), end(-dy, -dx)]);
            }
        }
        edges
    }

    pub fn is_hovered(self, ui: &Ui) -> bool {
        ui.rect_contains_pointer(self.0)
    }

    fn painter(self, ui: &Ui) -> Painter {
        ui.painter_at(self.0)
    }

    /// A placement, washed and outlined in `colour`.
    pub fn outline(self, ui: &Ui, placement: Placement, colour: Color32) {
        let (painter, width) = (self.painter(ui), (self.side() / 11.0).max(2.0));
        for cell in placement.cells() {
            painter.rect_filled(self.cell(cell), 0.0, colour.gamma_multiply(0.24));
        }
        for [from, to] in self.edges(placement.cells(), width) {
            let overlap = (to - from).normalized() * width / 2.0;
            painter.line_segment([from - overlap, to + overlap], Stroke::new(width, colour));
        }
    }

    /// A placement, and dashed, where the next piece then goes.
    pub fn choice(self, ui: &Ui, choice: &Choice, colour: Color32) {
        for edge in choice.follow_up.iter().flat_map(|&cells| self.edges(cells, self.side() / 6.0)) {
            let dash = self.side() / 6.0;
            self.painter(ui).extend(Shape::dashed_line(&edge, Stroke::new(1.6, colour), dash, dash * 0.7));
        }
        self.outline(ui, choice.placement, colour);
    }
}

/// Where an empty board stands. Few boards are better.
pub const EMPTY_BOARD: f32 = 0.85;

/// From 0 for a lost board to 1.
pub fn standing(rated: &RatedMove) -> f32 {
    let advantage = rated.advantage();
    let range = if advantage < 0.0 { EMPTY_BOARD } else { 1.0 - EMPTY_BOARD };
    EMPTY_BOARD + range * advantage / (advantage.abs() + 0.9)
}

/// Beside the board. It is fuller the better the board that the move leaves.
pub fn evaluation_bar(ui: &Ui, theme: &Theme, grid: Grid, right: f32, shown: Option<(&Decision, &RatedMove)>) {
    let rect = Rect::from_x_y_ranges(right - BAR_ROOM + 4.0..=right - 4.0, grid.0.y_range());
    let painter = ui.painter();
    painter.rect(rect, 4.0, tokens::WELL, (1.0, tokens::LINE), egui::StrokeKind::Inside);
    if let Some((decision, rated)) = shown {
        let share = standing(rated);
        let colour = if share < 0.2 { theme.alarm } else { tokens::TEXT };
        painter.rect_filled(rect.with_min_y(rect.bottom() - (rect.height() * share).max(6.0)), 4.0, colour);
        let (points, risk) = (signed(decision.points(rated.advantage())), risk_text(rated.played.value.risk));
        let text = format!("Evaluation: {points} points against an empty board, and a top-out chance of {risk}");
        let response = ui.interact(rect, egui::Id::unique("evaluation bar"), Sense::hover());
        response.widget_info(|| WidgetInfo::labeled(Role::Image, true, &text));
        response.on_hover_text(text);
    }
    painter.hline(rect.x_range(), egui::lerp(rect.bottom()..=rect.top(), EMPTY_BOARD), (2.0, tokens::ACCENT_LIGHT));
}

/// Points to the nearest hundred, with their sign.
pub fn signed(points: i32) -> String {
    let size = tetris::Score((points.unsigned_abs() + 50) / 100 * 100);
    match points.signum() * i32::from(size.0 > 0) {
        0 => "0".to_owned(),
        1 => format!("+{size}"),
        _ => format!("−{size}"),
    }
}

/// Chooses among the resting places of a piece, by pointer, buttons or keys.
#[derive(Clone, Debug)]
pub struct Picker {
    places: Vec<Placement>,
    pub chosen: Placement,
}

impl Picker {
    /// It starts as near to `start` as the piece can rest. None if it can rest nowhere.
    pub fn new(decision: &Decision, start: Placement) -> Option<Self> {
        let places = decision.resting_places();
        let mut picker = Self { chosen: *places.first()?, places };
        picker.move_towards(start.orientation, middle(start));
        Some(picker)
    }

    /// The column counts most, and the row chooses between a tuck and what lies above it.
    fn move_towards(&mut self, orientation: Orientation, target: Vec2) {
        let distance = |place: &&Placement| {
            let offset = middle(**place) - target;
            (place.orientation != orientation, (offset.x.abs() * 100.0 + offset.y.abs() * 2.0) as u32)
        };
        self.chosen = self.places.iter().min_by_key(distance).copied().unwrap_or(self.chosen);
    }

    fn turn(&mut self, orientation: Orientation) {
        self.move_towards(orientation, middle(self.chosen.turned(orientation)));
    }

    /// To the next resting place in this turn, tucks included.
    fn step(&mut self, direction: i8) {
        let rank = |place: &Placement| i32::from(direction) * (i32::from(place.x) * ROWS as i32 + i32::from(place.y));
        let beyond =
            |place: &&Placement| place.orientation == self.chosen.orientation && rank(place) > rank(&self.chosen);
        self.chosen = self.places.iter().filter(beyond).min_by_key(|place| rank(place)).copied().unwrap_or(self.chosen);
    }

    /// The piece follows the pointer, and a right click or the wheel turns it. True after a click.
    pub fn follow_pointer(&mut self, ui: &Ui, grid: Grid) -> bool {
        let response = ui.interact(grid.0, egui::Id::unique("placement picker"), Sense::CLICK);
        response.widget_info(|| WidgetInfo::labeled(Role::Image, true, "The board"));
        let Some(pointer) = response.hover_pos() else { return false };
        let is_wheel =
            |event: &egui::Event| matches!(event, egui::Event::MouseWheel { delta, .. } if delta.y.abs() >= 1.0);
        let is_turned = response.secondary_clicked() || ui.input(|input| input.events.iter().any(is_wheel));
        if is_turned || response.clicked() || ui.input(|input| input.pointer.delta() != Vec2::ZERO) {
            let orientation = if is_turned { self.chosen.orientation.clockwise() } else { self.chosen.orientation };
            self.move_towards(orientation, (pointer - grid.0.min) / grid.side() - Vec2::splat(0.5));
        }
        response.clicked()
    }

    /// The keys of the game: the arrows move, and X, Up and Z turn.
    pub fn follow_keys(&mut self, ui: &Ui) {
        let pressed = |key| ui.input_mut(|input| input.count_and_consume_key(Modifiers::NONE, key));
        (0..pressed(Key::ArrowLeft)).for_each(|_| self.step(-1));
        (0..pressed(Key::ArrowRight)).for_each(|_| self.step(1));
        (0..pressed(Key::X) + pressed(Key::ArrowUp)).for_each(|_| self.turn(self.chosen.orientation.clockwise()));
        (0..pressed(Key::Z)).for_each(|_| self.turn(self.chosen.orientation.anticlockwise()));
    }

    pub fn buttons(&mut self, ui: &mut Ui) {
        ui.spacing_mut().item_spacing.x = 0.0;
        if icon_button(ui, icons::BACK, "Move the piece left").clicked() {
            self.step(-1);
        }
        if icon_button(ui, icons::REDO, "Turn the piece").clicked() {
            self.turn(self.chosen.orientation.clockwise());
        }
        if icon_button(ui, icons::FORWARD, "Move the piece right").clicked() {
            self.step(1);
        }
        ui.spacing_mut().item_spacing.x = tokens::GAP;
    }
}

/// The mean column and row of the blocks.
fn middle(placement: Placement) -> Vec2 {
    placement.cells().into_iter().fold(Vec2::ZERO, |sum, (column, row)| sum + vec2(column.into(), row.into()) / 4.0)
}
