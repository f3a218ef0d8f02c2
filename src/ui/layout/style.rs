//! The editor's controls for the whole look: blocks, font, background, sponsors and colours.

use egui::{Color32, Slider, Ui};
use strum::VariantArray;

use super::editor::Editor;
use crate::jobs::Job;
use crate::overlay::{Look, Theme, font_families};
use crate::render::Skin;
use crate::ui::picture_picker::{PicturePicker, thumbnail};
use crate::ui::widgets::{choice, drop_down, hint, icon_button, named, section, split_row, switch};
use crate::ui::{UiContext, icons};

#[derive(Default)]
pub struct StyleControls {
    fonts: Option<Job<Vec<String>>>,
    background: PicturePicker,
    sponsor: PicturePicker,
    /// The pointer has been down since the last change, so a drag over a colour is one step to undo.
    is_dragging: bool,
}

impl Editor {
    pub(super) fn style_settings(&mut self, ui: &mut Ui, app: UiContext) {
        let mut look = self.draft.look.clone();
        section(ui, "Blocks");
        let skins: Vec<(Skin, &str)> = Skin::VARIANTS.iter().map(|&skin| (skin, skin.into())).collect();
        look.skin = choice(ui, Some(look.skin), &skins).unwrap_or(look.skin);
        self.font(ui, &mut look);
        section(ui, "Background");
        let mut background = None;
        match look.background {
            Some(number) if is_removed(ui, &look, number, "the background") => look.background = None,
            Some(_) => {}
            None => background = self.style.background.show(ui, app, "a background"),
        }
        section(ui, "Sponsors");
        let kept = (1..)
            .zip(&look.sponsors)
            .filter(|&(place, &number)| !is_removed(ui, &look, number, &format!("logo {place}")));
        look.sponsors = kept.map(|(_, &number)| number).collect();
        let logo = self.style.sponsor.show(ui, app, "a logo");
        hint(ui, "Logos take turns on title cards, in a final, and in any Sponsors panel.");
        colours(ui, &mut look.colours, app.styles.of(&self.output).theme());

        let is_down = ui.input(|input| input.pointer.any_down());
        if look != self.draft.look {
            if !self.style.is_dragging {
                self.remember();
            }
            self.style.is_dragging = true;
            self.draft.look = look;
        }
        self.style.is_dragging &= is_down;
        if let Some(number) = background.and_then(|image| self.add_picture(app, image)) {
            self.draft.look.background = Some(number);
        }
        if let Some(number) = logo.and_then(|image| self.add_picture(app, image)) {
            self.draft.look.sponsors.push(number);
        }
    }

    fn font(&mut self, ui: &mut Ui, look: &mut Look) {
        const USUAL: &str = "Stackcast's own";
        section(ui, "Font of numbers and names");
        let fonts = self.style.fonts.get_or_insert_with(|| Job::start("fonts", |_| font_families()));
        let installed = fonts.result().into_iter().flatten().map(|name| (Some(name.as_str()), name.clone()));
        let (current, options) = (look.font.as_deref(), [(None, USUAL.to_owned())].into_iter().chain(installed));
        if let Some(font) = drop_down(ui, "Font", ui.available_width(), (current, current.unwrap_or(USUAL)), options) {
            look.font = font.map(str::to_owned);
        }
    }
}

/// A row for a picture that is in use, with a button that removes it.
fn is_removed(ui: &mut Ui, look: &Look, number: u16, name: &str) -> bool {
    let remove = |ui: &mut Ui| icon_button(ui, icons::REMOVE, &format!("Remove {name}")).clicked();
    split_row(ui, remove, |ui| {
        thumbnail(ui, look.pictures.get(&number), 30.0);
        ui.label(format!("Picture {number}"));
    })
}

/// What a colour of a theme is for, by its name in a file. Those of the controls are not offered.
fn purpose(name: &str) -> Option<&'static str> {
    Some(match name {
        "ground" => "Ground",
        "panel_top" => "Panels, top",
        "panel_bottom" => "Panels, bottom",
        "well" => "Behind the blocks",
        "line" => "Lines",
        "text" => "Numbers and names",
        "label" => "Labels",
        "faint" => "What is unknown",
        "good" => "Good",
        "caution" => "Caution",
        "alarm" => "Alarm",
        "gold" => "Celebrations",
        "sides" => "Left and right player",
        "clears" => "Clears",
        "flipull" => "Flipull",
        "wall" => "Flipull's walls",
        "wildcard" => "The wildcard",
        "kinds" => "Flipull's blocks",
        "modes" => "MoB4's modes",
        "minos" => "MoB4's blocks",
        _ => return None,
    })
}

/// They begin as those of the output's `theme`.
fn colours(ui: &mut Ui, colours: &mut Option<Theme>, theme: &Theme) {
    section(ui, "Colours");
    let mut are_own = colours.is_some();
    if switch(ui, &mut are_own, "Colours of its own").changed() {
        *colours = are_own.then(|| theme.clone());
    }
    let Some(theme) = colours else { return hint(ui, "It takes those of the output's theme.") };
    ui.add(Slider::new(&mut theme.corner_radius, 0.0..=32.0).integer().text("Corners"));
    for (name, colours) in theme.colours_mut().into_iter().filter_map(|(name, it)| Some((purpose(name)?, it))) {
        let buttons = |ui: &mut Ui| {
            ui.spacing_mut().item_spacing.x = 3.0;
            ui.spacing_mut().interact_size = egui::Vec2::splat(22.0);
            for colour in colours.iter_mut().rev() {
                let mut channels = colour.to_srgba_unmultiplied();
                if named(ui.color_edit_button_srgba_unmultiplied(&mut channels), name).changed() {
                    let [red, green, blue, alpha] = channels;
                    *colour = Color32::from_rgba_unmultiplied(red, green, blue, alpha);
                }
            }
        };
        split_row(ui, buttons, |ui| _ = ui.label(name));
    }
}
