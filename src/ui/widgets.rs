//! Small parts that the screens share. Navigation, a choice, a switch and an action each have a look of their own.

use std::ops::RangeInclusive;

use egui::{
    Align, Align2, Button, Color32, ComboBox, DragValue, Frame, Id, Label, Layout, Margin, Response, RichText, Role,
    Sense, TextEdit, TextStyle, Ui, Vec2, WidgetInfo, vec2,
};

use super::icons::{self, Icon};
use super::tokens::{self, CONTROL_HEIGHT, GAP, RADIUS, SMALL_GAP};
use crate::overlay::Theme;

pub fn section(ui: &mut Ui, title: &str) {
    ui.add_space(8.0);
    ui.label(RichText::new(title.to_uppercase()).size(11.0).extra_letter_spacing(1.0).weak());
}

pub fn hint(ui: &mut Ui, text: &str) {
    ui.add(Label::new(RichText::new(text).small().weak()).wrap());
}

pub fn card<T>(ui: &mut Ui, theme: &Theme, content: impl FnOnce(&mut Ui) -> T) -> T {
    let frame =
        Frame::new().fill(tokens::CARD).stroke((1.0, theme.line)).corner_radius(tokens::CARD_RADIUS).inner_margin(12);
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

/// Gives a button the look of its screen's primary action.
pub fn primary(button: Button<'_>, is_primary: bool) -> Button<'_> {
    if is_primary { button.fill(tokens::ACCENT).stroke((1.0, tokens::ACCENT)) } else { button }
}

pub fn wide_button(ui: &mut Ui, text: &str, is_primary: bool) -> Response {
    ui.add_sized(vec2(ui.available_width(), 34.0), primary(Button::new(text), is_primary))
}

/// Sets what a screen reader calls a control, where its face has an icon or says less.
pub fn named(response: Response, name: &str) -> Response {
    response.ctx.accesskit_node_builder(response.id, |node| node.set_label(name));
    response
}

pub fn action(ui: &mut Ui, icon: Icon, text: &str, is_primary: bool) -> Response {
    named(ui.add(primary(Button::new((icon.text(tokens::ICON_SIZE), text)).gap(7.0), is_primary)), text)
}

/// A button with only an icon. Its name is its tooltip.
pub fn icon_button(ui: &mut Ui, icon: Icon, name: &str) -> Response {
    let (rect, response) = ui.allocate_exact_size(Vec2::splat(ui.spacing().interact_size.y), Sense::click());
    if response.hovered() {
        ui.painter().rect_filled(rect, RADIUS, tokens::CONTROL_HOVERED);
    }
    icon.paint(
        ui.painter(),
        rect.center(),
        tokens::ICON_SIZE,
        if response.hovered() { tokens::TEXT } else { tokens::MUTED },
    );
    response.widget_info(|| WidgetInfo::labeled(Role::Button, ui.is_enabled(), name));
    response.on_hover_text(name)
}

/// Equal buttons across the width. Returns the value of the one clicked.
pub fn actions<T: Copy>(ui: &mut Ui, options: &[(T, &str)]) -> Option<T> {
    let width = (ui.available_width() + SMALL_GAP) / options.len().max(1) as f32 - SMALL_GAP;
    let mut clicked = None;
    ui.horizontal(|ui| {
        ui.spacing_mut().item_spacing.x = SMALL_GAP;
        ui.spacing_mut().button_padding.x = SMALL_GAP;
        for &(value, text) in options {
            if ui.add_sized(vec2(width, CONTROL_HEIGHT), Button::new(text).truncate()).clicked() {
                clicked = Some(value);
            }
        }
    });
    clicked
}

/// Turns something on or off.
pub fn switch(ui: &mut Ui, is_on: &mut bool, text: impl Into<egui::WidgetText>) -> Response {
    const TRACK: Vec2 = vec2(30.0, 17.0);
    let wrap = if ui.layout().is_vertical() { egui::TextWrapMode::Wrap } else { egui::TextWrapMode::Extend };
    let galley = text.into().into_galley(ui, Some(wrap), ui.available_width() - TRACK.x - GAP, TextStyle::Body);
    let size = vec2(TRACK.x + GAP + galley.size().x, galley.size().y.max(24.0));
    let (rect, mut response) = ui.allocate_exact_size(size, Sense::click());
    if response.clicked() {
        *is_on = !*is_on;
        response.mark_changed();
    }
    response.widget_info(|| WidgetInfo::selected(Role::CheckBox, ui.is_enabled(), *is_on, galley.text()));
    let track = Align2::LEFT_CENTER.align_size_within_rect(TRACK, rect);
    let knob = if *is_on { track.right_center() - vec2(8.5, 0.0) } else { track.left_center() + vec2(8.5, 0.0) };
    ui.painter().rect_filled(track, 9, if *is_on { tokens::ACCENT } else { tokens::CONTROL_PRESSED });
    ui.painter().circle_filled(knob, 6.0, if *is_on || response.hovered() { tokens::TEXT } else { tokens::MUTED });
    ui.painter().galley(Align2::RIGHT_CENTER.align_size_within_rect(galley.size(), rect).min, galley, tokens::TEXT);
    response
}

/// Goes to another page. Returns the one clicked.
pub fn tabs<T: Copy + PartialEq>(ui: &mut Ui, current: T, pages: &[(T, &str)]) -> Option<T> {
    let mut clicked = None;
    let spacing = std::mem::replace(&mut ui.spacing_mut().item_spacing.x, 0.0);
    for &(page, name) in pages {
        let galley =
            ui.painter().layout_no_wrap(name.to_owned(), TextStyle::Body.resolve(ui.style()), Color32::PLACEHOLDER);
        let size = vec2(galley.size().x + 22.0, ui.available_height().clamp(CONTROL_HEIGHT, tokens::HEADER_HEIGHT));
        let (rect, response) = ui.allocate_exact_size(size, Sense::click());
        response.widget_info(|| WidgetInfo::selected(Role::Tab, true, page == current, name));
        let colour = if page == current || response.hovered() { tokens::TEXT } else { tokens::MUTED };
        ui.painter().galley(rect.center() - galley.size() / 2.0, galley, colour);
        if page == current {
            ui.painter().rect_filled(
                rect.shrink2(vec2(GAP, 0.0)).with_min_y(rect.bottom() - 2.0),
                1,
                tokens::ACCENT_LIGHT,
            );
        }
        if response.clicked() {
            clicked = Some(page);
        }
    }
    ui.spacing_mut().item_spacing.x = spacing;
    clicked
}

/// A row with `right` at its right end, filled from there, and `left` in the rest.
pub fn split_row<T>(ui: &mut Ui, right: impl FnOnce(&mut Ui) -> T, left: impl FnOnce(&mut Ui)) -> T {
    let content = |ui: &mut Ui| {
        let result = right(ui);
        ui.with_layout(Layout::left_to_right(Align::Center), left);
        result
    };
    ui.horizontal(|ui| ui.with_layout(Layout::right_to_left(Align::Center), content).inner).inner
}

/// Text to paste elsewhere, with a button that copies it. `name` is that button's, for a screen reader.
pub fn copyable(ui: &mut Ui, text: &str, name: &str) -> Response {
    let (id, now) = (Id::unique(("copied", text)), ui.input(|input| input.time));
    let was_copied = ui.data(|data| data.get_temp::<f64>(id)).is_some_and(|at| now - at < 1.5);
    let frame = Frame::new().fill(tokens::WELL).corner_radius(RADIUS).inner_margin(Margin { left: 10, ..Margin::ZERO });
    let label = Label::new(RichText::new(text).color(tokens::ACCENT_LIGHT)).truncate().selectable(true);
    let icon = if was_copied { icons::CHECK } else { icons::COPY };
    let button = frame.show(ui, |ui| split_row(ui, |ui| icon_button(ui, icon, name), |ui| _ = ui.add(label))).inner;
    if button.clicked() {
        ui.ctx().copy_text(text.to_owned());
        ui.data_mut(|data| data.insert_temp(id, now));
    }
    button
}

/// A small label on a colour.
pub fn badge(ui: &mut Ui, text: &str, fill: Color32, colour: Color32) -> Response {
    let galley = egui::WidgetText::from(RichText::new(text).size(10.0).extra_letter_spacing(0.8).color(colour));
    let galley = galley.into_galley(ui, Some(egui::TextWrapMode::Extend), f32::INFINITY, TextStyle::Small);
    let (rect, response) = ui.allocate_exact_size(vec2(galley.size().x + 12.0, 18.0), Sense::hover());
    response.widget_info(|| WidgetInfo::labeled(Role::Label, true, text));
    ui.painter().rect_filled(rect, 4, fill);
    ui.painter().galley(rect.center() - galley.size() / 2.0, galley, colour);
    response
}

pub fn text_field<'a>(text: &'a mut String, hint: &str) -> TextEdit<'a> {
    TextEdit::singleline(text)
        .hint_text(RichText::new(hint).color(tokens::FAINT))
        .margin(Margin::symmetric(9, 7))
        .desired_width(f32::INFINITY)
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

/// Options across the width, of which `current` is chosen. Returns the one clicked.
pub fn choice<T: Copy + PartialEq>(ui: &mut Ui, current: Option<T>, options: &[(T, &str)]) -> Option<T> {
    let (track, _) = ui.allocate_exact_size(vec2(ui.available_width(), CONTROL_HEIGHT), Sense::hover());
    ui.painter().rect(track, RADIUS, tokens::WELL, (1.0, tokens::LINE), egui::StrokeKind::Inside);
    let font = TextStyle::Button.resolve(ui.style());
    let layout = |text: &str| ui.painter().layout_no_wrap(text.to_owned(), font.clone(), Color32::PLACEHOLDER);
    let galleys: Vec<_> = options.iter().map(|(_, text)| layout(text)).collect();
    // What the texts leave of the width is shared out evenly.
    let spare = (track.width() - galleys.iter().map(|it| it.size().x).sum::<f32>()) / options.len().max(1) as f32;
    let (mut left, mut clicked) = (track.left(), None);
    for (&(value, text), galley) in options.iter().zip(galleys) {
        let rect = egui::Rect::from_x_y_ranges(left..=left + galley.size().x + spare, track.y_range());
        left = rect.right();
        let response = ui.interact(rect, ui.next_auto_id().with(text), Sense::click());
        let is_chosen = current == Some(value);
        response.widget_info(|| WidgetInfo::selected(Role::RadioButton, ui.is_enabled(), is_chosen, text));
        if is_chosen {
            ui.painter().rect_filled(rect.shrink(2.0), RADIUS - 1, tokens::CONTROL_PRESSED);
        }
        let colour = if is_chosen || response.hovered() { tokens::TEXT } else { tokens::MUTED };
        ui.painter_at(rect).galley(rect.center() - galley.size() / 2.0, galley, colour);
        if response.clicked() {
            clicked = Some(value);
        }
    }
    clicked
}

/// A drop-down list, which a screen reader calls `name`. Returns what was picked, if it is not `current`.
/// A very long one begins with a field to search it.
pub fn drop_down<T: PartialEq>(
    ui: &mut Ui,
    name: &str,
    width: f32,
    (current, shown): (T, &str),
    options: impl IntoIterator<Item = (T, String)>,
) -> Option<T> {
    const MOST_WITHOUT_SEARCH: usize = 100;
    let mut picked = None;
    ui.allocate_ui(vec2(width, ui.spacing().interact_size.y), |ui| {
        let menu = ComboBox::from_id_salt(name).width(width).height(440.0).truncate().selected_text(shown);
        let arrow = |ui: &Ui, rect: egui::Rect, _: &_, _| {
            icons::DOWN.paint(ui.painter(), rect.center(), tokens::ICON_SIZE, tokens::MUTED)
        };
        let search_id = ui.scope_id().with((name, "search"));
        let mut search: String = ui.data_mut(|data| data.remove_temp(search_id)).unwrap_or_default();
        let menu = menu.icon(arrow).close_behavior(egui::PopupCloseBehavior::CloseOnClickOutside).show_ui(ui, |ui| {
            ui.spacing_mut().item_spacing.y = 0.0;
            ui.set_max_width(width.max(320.0));
            ui.style_mut().wrap_mode = Some(egui::TextWrapMode::Truncate);
            let mut options = Vec::from_iter(options);
            if options.len() > MOST_WITHOUT_SEARCH {
                // The list keeps its size, so that it stays put while it is narrowed down.
                ui.set_min_height(440.0);
                let field = ui.add(text_field(&mut search, "Type to search"));
                if search.is_empty() && ui.memory(|memory| memory.focused().is_none()) {
                    field.request_focus();
                }
                ui.add_space(SMALL_GAP);
                let wanted = search.trim().to_lowercase();
                options.retain(|(_, text)| text.to_lowercase().contains(&wanted));
                ui.data_mut(|data| data.insert_temp(search_id, search));
            }
            for (value, text) in options {
                if ui.selectable_label(value == current, text).clicked() {
                    picked = (value != current).then_some(value);
                    ui.close();
                }
            }
        });
        named(menu.response, name);
    });
    picked
}

/// A [`drop_down`] of a few fixed options, which sets `value`. True if that changed.
pub fn select<T: PartialEq + Clone>(ui: &mut Ui, name: &str, width: f32, value: &mut T, options: &[(T, &str)]) -> bool {
    let shown = options.iter().find(|(option, _)| option == value).map_or("", |(_, text)| text);
    let options = options.iter().map(|(option, text)| (option.clone(), (*text).to_owned()));
    let Some(picked) = drop_down(ui, name, width, (value.clone(), shown), options) else { return false };
    *value = picked;
    true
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
pub fn stepper(ui: &mut Ui, name: &str, value: &mut u8, range: RangeInclusive<u8>) {
    let down = named(ui.button("−"), &format!("Lower {name}")).clicked();
    named(ui.add(DragValue::new(value).range(range.clone()).speed(0.1)), name).on_hover_text("Drag or type");
    let up = named(ui.button("+"), &format!("Higher {name}")).clicked();
    *value = value.saturating_add(up.into()).saturating_sub(down.into()).clamp(*range.start(), *range.end());
}

/// A small, wrapped paragraph.
pub fn prose(ui: &mut Ui, text: &str, colour: Color32) {
    ui.add(Label::new(RichText::new(text).small().color(colour)).wrap());
}
