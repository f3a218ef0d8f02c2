//! The last resort: a board's corners, dragged by hand.

use egui::{Button, Color32, CursorIcon, Id, Rect, Role, Sense, Ui, Vec2, WidgetInfo};

use super::preview::View;
use super::send;
use crate::config::Pin;
use crate::engine::CaptureCommand;
use crate::overlay::Theme;
use crate::source::capture::{CaptureInfo, Input};
use crate::ui::UiContext;
use crate::ui::widgets::primary;
use crate::vision::{Corners, Fit, MAX_GAMES, Point, Raster};

const NAMES: [&str; 4] = ["Top left corner", "Top right corner", "Bottom right corner", "Bottom left corner"];
const GRIP: f32 = 28.0;

pub struct Draft {
    input: Input,
    raster: Raster,
    boards: Vec<Corners>,
}

/// Where the board is if the console's picture fills the frame, and a little aside for each further game.
fn usual_board(raster: Raster, earlier: usize) -> Corners {
    let (across, down) = (raster.width() as f32 / 256.0, raster.height() as f32 / 240.0);
    Fit::upright(Point { x: across * 8.0 * earlier as f32, y: 0.0 }, across, down).board()
}

impl Draft {
    pub fn new(info: &CaptureInfo, raster: Raster) -> Self {
        let found: Vec<Corners> = info.players.iter().map(|player| player.fit.board()).collect();
        let boards = if found.is_empty() { vec![usual_board(raster, 0)] } else { found };
        Self { input: info.input.clone(), raster, boards }
    }

    pub fn is_for(&self, info: &CaptureInfo) -> bool {
        info.input == self.input && info.picture.as_ref().is_some_and(|picture| picture.raster() == self.raster)
    }

    fn is_valid(&self) -> bool {
        self.boards.iter().all(|&corners| Fit::from_board(corners).is_some())
    }

    pub fn advice(&self) -> &'static str {
        match self.is_valid() {
            true => {
                "Put them on the corners of the board's black inside. Near is enough: Stackcast makes the fit exact. \
                 Drag the middle to move all four."
            }
            false => "These corners cross, or lie too close together. They go clockwise from the top left.",
        }
    }

    /// From the right. Says whether the draft is done with.
    pub fn buttons(&mut self, ui: &mut Ui, app: UiContext) -> bool {
        let is_used = ui.add_enabled(self.is_valid(), primary(Button::new("Use these corners"), true)).clicked();
        if is_used {
            send(app, CaptureCommand::Pin(self.boards.iter().map(|&it| Pin::new(it, self.raster)).collect()));
        }
        let is_cancelled = ui.button("Cancel").clicked();
        if self.boards.len() < MAX_GAMES && ui.button("Add a game").clicked() {
            self.boards.push(usual_board(self.raster, self.boards.len()));
        }
        if self.boards.len() > 1 && ui.button("Remove the last").clicked() {
            self.boards.pop();
        }
        is_used || is_cancelled
    }

    pub fn show(&mut self, ui: &Ui, theme: &Theme, view: &View) {
        let are_several = self.boards.len() > 1;
        for (index, board) in self.boards.iter_mut().enumerate() {
            let bounds = Rect::from_points(&board.map(|corner| view.to_screen(corner)));
            let body =
                ui.interact(bounds, Id::unique(("board", index)), Sense::drag()).on_hover_cursor(CursorIcon::Move);
            let shift = body.drag_delta().max(view.area.min - bounds.min).min(view.area.max - bounds.max);
            if body.dragged() {
                *board = board.map(|corner| view.to_picture(view.to_screen(corner) + shift));
            }
            match Fit::from_board(*board) {
                Some(fit) => view.mark_fit(ui, &fit, theme.caution, are_several.then_some(index + 1)),
                None => view.outline(ui, *board, 2.0, theme.alarm),
            }
        }
        for (index, board) in self.boards.iter_mut().enumerate() {
            for (corner, name) in board.iter_mut().zip(NAMES) {
                let grip = Rect::from_center_size(view.to_screen(*corner), Vec2::splat(GRIP));
                let response = ui.interact(grip, Id::unique((name, index)), Sense::drag());
                response.widget_info(|| WidgetInfo::labeled(Role::Button, true, name));
                if let Some(position) = response.interact_pointer_pos().filter(|_| response.dragged()) {
                    *corner = view.to_picture(position);
                }
                let radius = if response.on_hover_cursor(CursorIcon::Crosshair).hovered() { 11.0 } else { 9.0 };
                ui.painter().circle_stroke(view.to_screen(*corner), radius, (4.5, Color32::from_black_alpha(180)));
                ui.painter().circle_stroke(view.to_screen(*corner), radius, (2.5, theme.text));
            }
        }
    }
}
