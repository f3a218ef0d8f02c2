//! The parts that lay a workspace out: its header, side panels, body and dialogs.

use std::ops::ControlFlow;

use egui::{
    Align, CentralPanel, Color32, Frame, Id, Label, Layout, Margin, Modal, Panel, Rect, RichText, ScrollArea, Ui,
    UiBuilder, vec2,
};

use super::icons::{self, Icon};
use super::tokens::{self, LARGE_GAP, MARGIN};
use super::widgets::{icon_button, split_row};

/// A title with `tabs` after it, and `actions` from the right edge.
pub fn header(ui: &mut Ui, title: &str, tabs: impl FnOnce(&mut Ui), actions: impl FnOnce(&mut Ui)) {
    let frame = Frame::new().inner_margin(Margin::symmetric(MARGIN as i8, 0));
    Panel::top("header").exact_size(tokens::HEADER_HEIGHT).resizable(false).frame(frame).show(ui, |ui| {
        ui.with_layout(Layout::right_to_left(Align::Center), |ui| {
            actions(ui);
            ui.with_layout(Layout::left_to_right(Align::Center), |ui| {
                ui.scope(|ui| {
                    ui.set_max_width(ui.available_width() * 0.28);
                    // The title's letters sit high in their line.
                    let lowered = Frame::new().inner_margin(Margin { top: 5, ..Margin::ZERO });
                    lowered.show(ui, |ui| ui.add(Label::new(RichText::new(title).heading()).truncate()));
                });
                ui.add_space(LARGE_GAP);
                tabs(ui);
            });
        });
    });
}

/// A column that scrolls. `panel` is [`Panel::left`] or [`Panel::right`], with an id of its own for each content.
pub fn side(ui: &mut Ui, panel: Panel, content: impl FnOnce(&mut Ui)) {
    let width = tokens::SIDE_WIDTH.min(ui.available_width() * 0.36);
    panel
        .exact_size(width)
        .resizable(false)
        .frame(Frame::new().fill(tokens::PANEL))
        .show(ui, |ui| scrolling(ui, "side", content));
}

/// Fills `ui`, with a margin that scrolls with the content.
pub fn scrolling(ui: &mut Ui, id: &str, content: impl FnOnce(&mut Ui)) {
    ScrollArea::vertical().id_salt(id).auto_shrink(false).show(ui, |ui| {
        Frame::new().inner_margin(Margin { top: tokens::GAP as i8, ..Margin::same(MARGIN as i8) }).show(ui, |ui| {
            ui.set_width(ui.available_width());
            content(ui);
        });
    });
}

/// What the panels leave, with a margin. It has no fill, since pictures lie under the controls.
pub fn body<T>(ui: &mut Ui, content: impl FnOnce(&mut Ui) -> T) -> T {
    CentralPanel::default().frame(Frame::new().inner_margin(MARGIN)).show(ui, content).inner
}

/// Filters and the like, under the header. They go on in a second row where the window is narrow.
pub fn bar(ui: &mut Ui, content: impl FnOnce(&mut Ui)) {
    let frame = Frame::new().inner_margin(Margin::symmetric(MARGIN as i8, 10));
    Panel::top("bar").resizable(false).frame(frame).show(ui, |ui| ui.horizontal_wrapped(content));
}

/// A strip along the bottom.
pub fn footer(ui: &mut Ui, height: f32, content: impl FnOnce(&mut Ui)) {
    let frame = Frame::new().fill(tokens::PANEL).inner_margin(Margin::symmetric(MARGIN as i8, 0));
    Panel::bottom("footer bar").exact_size(height).resizable(false).frame(frame).show(ui, content);
}

/// Draws `count` items in as many columns as fit at `min_width`, going across and then down.
pub fn flow(ui: &mut Ui, min_width: f32, count: usize, mut item: impl FnMut(&mut Ui, usize)) {
    let columns = (((ui.available_width() + LARGE_GAP) / (min_width + LARGE_GAP)) as usize).max(1);
    let spacing = ui.spacing().item_spacing;
    ui.spacing_mut().item_spacing.x = LARGE_GAP;
    ui.columns(columns, |uis| {
        for index in 0..count {
            let builder = UiBuilder::new().id_salt(index).layout(Layout::top_down(Align::Min));
            uis[index % columns].scope_builder(builder, |ui| {
                ui.spacing_mut().item_spacing = spacing;
                item(ui, index);
            });
        }
    });
    ui.spacing_mut().item_spacing = spacing;
}

/// Fills `ui` where there is nothing to show, and says what to do next. `below` may add the buttons for that.
pub fn empty_state(ui: &mut Ui, icon: Icon, headline: &str, advice: &str, below: impl FnOnce(&mut Ui)) {
    let area = ui.available_rect_before_wrap();
    ui.painter().rect(area, tokens::CARD_RADIUS, tokens::PANEL, (1.0, tokens::LINE), egui::StrokeKind::Inside);
    let text = Rect::from_center_size(area.center(), vec2((area.width() - 40.0).min(440.0), area.height().min(220.0)));
    let mut middle = ui.new_child(UiBuilder::new().max_rect(text).layout(Layout::top_down(Align::Center)));
    let (_, place) = middle.allocate_space(vec2(44.0, 44.0));
    icon.paint(middle.painter(), place.center(), 34.0, tokens::FAINT);
    middle.heading(headline);
    middle.add(Label::new(RichText::new(advice).weak()).wrap());
    middle.add_space(tokens::SMALL_GAP);
    below(&mut middle);
}

/// A dialog over the window. Breaks once it is closed: by `content`, its cross, Escape or a click outside it.
pub fn dialog(ui: &Ui, title: &str, width: f32, content: impl FnOnce(&mut Ui) -> ControlFlow<()>) -> ControlFlow<()> {
    let frame = Frame::popup(ui.style()).fill(tokens::PANEL).corner_radius(12).inner_margin(20);
    let room = ui.ctx().content_rect().size() - vec2(80.0, 130.0);
    let modal = Modal::new(Id::unique(title)).frame(frame).backdrop_color(Color32::from_black_alpha(150));
    let shown = modal.show(ui.ctx(), |ui| {
        ui.set_width(width.min(room.x));
        let is_crossed =
            split_row(ui, |ui| icon_button(ui, icons::CLOSE, "Close the dialog").clicked(), |ui| _ = ui.heading(title));
        let area = ScrollArea::vertical().max_height(room.y).min_scrolled_height(room.y);
        area.show(ui, content).inner.is_break() || is_crossed
    });
    if shown.inner || shown.should_close() { ControlFlow::Break(()) } else { ControlFlow::Continue(()) }
}
