//! Small parts that the screens share.

use std::ops::RangeInclusive;

use egui::{Button, Color32, DragValue, Frame, Label, Margin, Response, RichText, Sense, TextEdit, Ui, Vec2, vec2};

use super::style::raised;
use crate::overlay::Theme;

pub fn section(ui: &mut Ui, title: &str) {
    ui.add_space(8.0);
    ui.label(RichText::new(title.to_uppercase()).size(11.5).extra_letter_spacing(1.2).weak());
}

pub fn hint(ui: &mut Ui, text: &str) {
    ui.add(Label::new(RichText::new(text).small().weak()).wrap());
}

pub fn card<T>(ui: &mut Ui, theme: &Theme, content: impl FnOnce(&mut Ui) -> T) -> T {
    let frame = Frame::new().fill(raised(theme, 0.02)).stroke((1.0, theme.line)).corner_radius(9).inner_margin(12);
    let shown = frame.show(ui, |ui| {
        ui.set_width(ui.available_width());
        ui.spacing_mut().item_spacing.y = 6.0;
        content(ui)
    });
    shown.inner
}

/// A coloured dot and a line of text.
pub fn lamp(ui: &mut Ui, colour: Color32, text: &str) {
    ui.scope(|ui| {
        ui.spacing_mut().interact_size.y = 18.0;
        ui.horizontal(|ui| {
            let (rect, _) = ui.allocate_exact_size(Vec2::splat(10.0), Sense::hover());
            ui.painter().circle_filled(rect.center(), 4.5, colour);
            ui.add(Label::new(text).truncate());
        });
    });
}

pub fn wide_button(ui: &mut Ui, text: &str, is_primary: bool) -> Response {
    ui.add_sized(vec2(ui.available_width(), 34.0), Button::new(text).selected(is_primary))
}

pub fn text_field<'a>(text: &'a mut String, hint: &str) -> TextEdit<'a> {
    TextEdit::singleline(text).hint_text(hint.to_owned()).margin(Margin::symmetric(9, 7)).desired_width(f32::INFINITY)
}

/// Edits a name that is kept elsewhere. Returns the new one when the user leaves the field.
pub fn name_field(ui: &mut Ui, id: egui::Id, name: &str) -> Option<String> {
    let mut draft = ui.data_mut(|data| data.remove_temp::<String>(id)).unwrap_or_else(|| name.to_owned());
    let response = ui.add(text_field(&mut draft, "Name").id(id).char_limit(40));
    if response.has_focus() {
        ui.data_mut(|data| data.insert_temp(id, draft));
        return None;
    }
    (draft != name && !draft.trim().is_empty()).then_some(draft)
}

/// Equal buttons across the width, of which `current` is lit. Returns the one clicked.
pub fn choice<T: Copy + PartialEq>(ui: &mut Ui, current: Option<T>, options: &[(T, &str)]) -> Option<T> {
    let gap = 4.0;
    let width = (ui.available_width() + gap) / options.len() as f32 - gap;
    let row = ui.horizontal(|ui| {
        ui.spacing_mut().item_spacing.x = gap;
        ui.spacing_mut().button_padding.x = 4.0;
        let mut clicked = None;
        for &(value, text) in options {
            if ui.add_sized(vec2(width, 30.0), Button::new(text).selected(current == Some(value))).clicked() {
                clicked = Some(value);
            }
        }
        clicked
    });
    row.inner
}

/// A label of fixed width, and a control after it.
pub fn field<T>(ui: &mut Ui, label: &str, control: impl FnOnce(&mut Ui) -> T) -> T {
    field_of_width(ui, label, 64.0, |ui, _| control(ui))
}

/// As [`field`], with a label of this `width`. The control is given the label's id.
pub fn field_of_width<T>(ui: &mut Ui, label: &str, width: f32, control: impl FnOnce(&mut Ui, egui::Id) -> T) -> T {
    let row = ui.horizontal(|ui| {
        let left = ui.cursor().left();
        let label = ui.label(RichText::new(label).weak());
        ui.add_space((left + width - ui.cursor().left()).max(0.0));
        control(ui, label.id)
    });
    row.inner
}

/// A number to drag or type, between buttons that step it.
pub fn stepper(ui: &mut Ui, value: &mut u8, range: RangeInclusive<u8>) {
    let down = ui.button("−").clicked();
    ui.add(DragValue::new(value).range(range.clone()).speed(0.1)).on_hover_text("Drag or type");
    let up = ui.button("+").clicked();
    *value = value.saturating_add(up.into()).saturating_sub(down.into()).clamp(*range.start(), *range.end());
}

/// A small, wrapped paragraph.
pub fn prose(ui: &mut Ui, text: &str, colour: Color32) {
    ui.add(Label::new(RichText::new(text).small().color(colour)).wrap());
}
