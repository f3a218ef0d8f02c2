//! The editor's controls for adding a panel, and for the one that is chosen.

use egui::{DragValue, Key, Rect, TextEdit, Ui, pos2, vec2};

use super::editor::Editor;
use crate::overlay::{Content, Look, PanelBounds};
use crate::ui::UiContext;
use crate::ui::picture_picker::thumbnail;
use crate::ui::widgets::{actions, drop_down, field, hint, named, wide_button};

impl Editor {
    pub(super) fn panel_settings(&mut self, ui: &mut Ui, app: UiContext) {
        let mut kinds: Vec<_> = (0..).map(Some).zip(self.draft.panel_kinds(self.screen)).collect();
        kinds.sort_by(|a, b| a.1.cmp(&b.1));
        let kind_of = |name: &str| kinds.iter().find(|kind| kind.1 == name).and_then(|kind| kind.0);
        let shortcuts = [(kind_of("Image"), "Add a picture"), (kind_of("Text"), "Add a text")];
        let listed = drop_down(ui, "Add a panel", ui.available_width(), (None, "Add a panel"), kinds);
        if let Some(Some(kind)) = actions(ui, &shortcuts).or(listed) {
            self.remember();
            self.chosen = self.draft.add(self.screen, kind);
        }
        let Some(PanelBounds { index, name, rect, content, .. }) =
            self.placements().into_iter().find(|it| Some(it.index) == self.chosen)
        else {
            return hint(
                ui,
                "Drag a panel to move it, and an edge or a corner to resize it. It snaps to the others, unless Shift is held.",
            );
        };
        match content {
            Some(Content::Picture(number)) => self.picture(ui, app, index, number),
            Some(Content::Text(number)) => self.text(ui, number),
            None if name == "Sponsors" => hint(ui, "Its logos are chosen under Style."),
            None => {}
        }
        let mut numbers = [rect.left(), rect.top(), rect.width(), rect.height()];
        let mut is_new_edit = false;
        for ((label, names), pair) in
            [("Place", ["Left", "Top"]), ("Size", ["Width", "Height"])].into_iter().zip(numbers.chunks_mut(2))
        {
            field(ui, label, |ui| {
                let size = vec2(ui.available_width() / 2.0 - 4.0, 30.0);
                for (number, name) in pair.iter_mut().zip(names) {
                    let response =
                        ui.add_sized(size, DragValue::new(number).max_decimals(0).update_while_editing(false));
                    let response = named(response, name);
                    is_new_edit |= response.drag_started() || (response.changed() && !response.dragged());
                }
            });
        }
        if is_new_edit {
            self.remember();
        }
        let [left, top, width, height] = numbers;
        let edited = Rect::from_min_size(pos2(left, top), vec2(width, height));
        if edited != rect {
            self.draft.place(self.screen, index, edited);
        }
        let is_pressed = !ui.ctx().text_edit_focused() && ui.input(|input| input.key_pressed(Key::Delete));
        if wide_button(ui, &format!("Remove “{name}”"), false).on_hover_text("Delete").clicked() || is_pressed {
            self.remember();
            self.draft.remove(self.screen, index);
            self.chosen = None;
        }
    }

    fn picture(&mut self, ui: &mut Ui, app: UiContext, index: usize, number: u16) {
        let pictures = &self.draft.look.pictures;
        let known = ui.horizontal(|ui| {
            thumbnail(ui, pictures.get(&number), 30.0);
            let name = |number| format!("Picture {number}");
            let current = if pictures.contains_key(&number) { name(number) } else { "No picture yet".to_owned() };
            drop_down(
                ui,
                "Picture",
                ui.available_width(),
                (number, &current),
                pictures.keys().map(|&it| (it, name(it))),
            )
        });
        if known.inner.is_some() {
            self.remember();
        }
        let new = self.panel_picker.show(ui, app, "a picture").and_then(|image| self.add_picture(app, image));
        if let Some(number) = new.or(known.inner) {
            self.draft.set_picture(self.screen, index, number);
        }
    }

    fn text(&mut self, ui: &mut Ui, number: u16) {
        let mut text = self.draft.look.texts.get(&number).cloned().unwrap_or_default();
        let edit = TextEdit::multiline(&mut text).hint_text("The panel's text").char_limit(Look::MAX_TEXT_LETTERS);
        let response = ui.add_sized(vec2(ui.available_width(), 56.0), edit);
        if response.gained_focus() {
            self.remember();
        }
        if response.changed() {
            self.draft.look.texts.insert(number, text);
        }
    }
}
