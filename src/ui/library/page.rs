//! The frame that the library's and the records' screens share.

use egui::{Align, CentralPanel, Frame, Label, Layout, Margin, Panel, RichText, Ui, vec2};
use jiff::Timestamp;
use jiff::tz::TimeZone;

use crate::library::LibrarySnapshot;
use crate::overlay::Theme;

pub const GAP: f32 = 12.0;

/// The ground, and a margin round `content`.
pub fn page<T>(ui: &mut Ui, theme: &Theme, content: impl FnOnce(&mut Ui) -> T) -> T {
    CentralPanel::default().frame(Frame::new().fill(theme.ground).inner_margin(18)).show(ui, content).inner
}

/// A heading with a remark after it, and `controls` from the right edge.
pub fn title<T>(ui: &mut Ui, heading: &str, remark: &str, controls: impl FnOnce(&mut Ui) -> T) -> T {
    let row =
        ui.allocate_ui_with_layout(vec2(ui.available_width(), 38.0), Layout::right_to_left(Align::Center), |ui| {
            ui.set_min_height(38.0);
            let result = controls(ui);
            ui.with_layout(Layout::left_to_right(Align::Center), |ui| {
                ui.add(Label::new(RichText::new(heading).heading()).truncate());
                ui.add(Label::new(RichText::new(remark).weak()).truncate());
            });
            result
        });
    row.inner
}

/// A strip of this height along the bottom.
pub fn footer<T>(ui: &mut Ui, height: f32, content: impl FnOnce(&mut Ui) -> T) -> T {
    let frame = Frame::new().inner_margin(Margin { top: GAP as i8, ..Margin::ZERO });
    let panel = Panel::bottom("footer").exact_size(height + GAP).resizable(false).show_separator_line(false);
    panel.frame(frame).show(ui, content).inner
}

/// Fills `ui` with what there is to say where there is nothing to show.
pub fn vacancy(ui: &mut Ui, theme: &Theme, headline: &str, advice: &str) {
    let area = ui.available_rect_before_wrap();
    ui.painter().rect(area, 9.0, theme.panel_bottom, (1.0, theme.line), egui::StrokeKind::Inside);
    let text = egui::Rect::from_center_size(area.center(), vec2(area.width().min(560.0) - 40.0, 110.0));
    let mut middle = ui.new_child(egui::UiBuilder::new().max_rect(text).layout(Layout::top_down(Align::Center)));
    middle.heading(headline);
    middle.add(Label::new(RichText::new(advice).weak()).wrap());
}

/// Says why a library that has not been read shows nothing, and whether that is so.
pub fn is_closed(ui: &mut Ui, theme: &Theme, snapshot: &LibrarySnapshot) -> bool {
    match &snapshot.fault {
        _ if snapshot.is_loaded => return false,
        Some(fault) => {
            vacancy(ui, theme, "The library cannot be opened", &format!("{fault}. Games are still recorded."))
        }
        None => vacancy(ui, theme, "Opening the library…", "A large one takes a moment."),
    }
    true
}

/// In local time, as the date fields read it.
pub fn date_text(date: Timestamp) -> String {
    let local = TimeZone::system().to_datetime(date);
    if local.time() == jiff::civil::Time::MIN { local.date().to_string() } else { local.strftime("%F %R").to_string() }
}

/// `1 game`, `1,200 games`.
pub fn count(number: usize, one: &str, many: &str) -> String {
    format!("{} {}", grouped(number as u32), if number == 1 { one } else { many })
}

pub fn grouped(number: u32) -> String {
    crate::game::tetris::Score(number).to_string()
}
