//! The bar that moves through the lab's movie.

use egui::{DragValue, Slider, Ui};

use super::bench::LabMachine;
use super::movie::LabMovie;
use crate::ui::icons;
use crate::ui::widgets::{icon_button, named};

/// For the words at its right end.
const NOTE_WIDTH: f32 = 190.0;

/// Returns how many rows the user wants played. Rows count from 0, as in a trace.
pub fn show(ui: &mut Ui, movie: &LabMovie, bench: &LabMachine, left_at: usize) -> Option<usize> {
    let last = movie.rows() - 1;
    let shown = bench.movie_rows_played().unwrap_or(left_at).saturating_sub(1).min(last);
    let mut row = shown;
    if icon_button(ui, icons::BACK, "Row before").clicked() {
        row = row.saturating_sub(1);
    }
    if icon_button(ui, icons::FORWARD, "Row after").clicked() {
        row += 1;
    }
    if icon_button(ui, icons::TO_END, "Last row").clicked() {
        row = last;
    }
    ui.weak("Row");
    named(ui.add_sized([70.0, 26.0], DragValue::new(&mut row).range(0..=last)), "Row").on_hover_text("Drag or type");
    ui.spacing_mut().slider_width = (ui.available_width() - NOTE_WIDTH).max(60.0);
    named(ui.add(Slider::new(&mut row, 0..=last).show_value(false).trailing_fill(true)), "Place in the movie");
    let mut goes_back = false;
    if bench.movie_rows_played().is_none() {
        goes_back = ui.button("Back to the movie").on_hover_text("The machine has left the movie's inputs").clicked();
    } else if bench.machine.is_between_frames() && bench.machine.console().is_lagging() {
        ui.weak(format!("of {last}, a lag frame"));
    } else {
        ui.weak(format!("of {last}"));
    }
    (row != shown || goes_back).then_some(row + 1)
}
