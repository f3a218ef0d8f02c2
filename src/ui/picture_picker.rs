//! Choosing a picture. It is read on a thread of its own, so the output runs on.

use egui::{Button, Ui};

use super::UiContext;
use super::file_picker::FilePicker;
use super::widgets::named;
use crate::format::image::Image;
use crate::fs::{FileError, read_picture};
use crate::jobs::Job;

#[derive(Default)]
pub struct PicturePicker {
    picker: FilePicker,
    reading: Option<Job<Result<Image, FileError>>>,
}

impl PicturePicker {
    /// A button and a field for a path. `purpose` is as in "a logo". Returns a picture once it has been read.
    pub fn show(&mut self, ui: &mut Ui, app: UiContext, purpose: &str) -> Option<Image> {
        ui.horizontal(|ui| {
            let button = ui.add_enabled(!self.picker.is_open() && self.reading.is_none(), Button::new("Choose…"));
            if named(button, &format!("Choose {purpose}")).on_hover_text("PNG, JPEG or WebP, up to 8 MiB").clicked() {
                let dialog = rfd::AsyncFileDialog::new().set_title(format!("Choose {purpose}"));
                self.picker.open(dialog.add_filter("Pictures", &["png", "jpg", "jpeg", "webp", "PNG", "JPG"]));
            }
            self.picker.path_field(ui, &format!("Or the path of {purpose}"));
        });
        if let Some(path) = self.picker.take(app).pop() {
            self.reading = Some(Job::start("picture", move |_| read_picture(&path)));
        }
        if self.picker.is_open() || self.reading.is_some() {
            ui.ctx().request_repaint_after_secs(0.1);
        }
        let image = app.report(Job::take_finished(&mut self.reading)?)?;
        self.picker = FilePicker::default();
        Some(image)
    }

    /// The same for a picture that the settings refer to. Returns the name of its copy.
    pub fn show_and_keep(&mut self, ui: &mut Ui, app: UiContext, purpose: &str) -> Option<String> {
        app.report(app.engine.folders().keep_picture(&self.show(ui, app, purpose)?))
    }
}

/// A small copy of the picture, in a square of this `side`.
pub fn thumbnail(ui: &mut Ui, image: Option<&Image>, side: f32) {
    let (id, rect) = ui.allocate_space(egui::Vec2::splat(side));
    let pixels = image.and_then(|image| Some((image.id(), image.pixels(2.0 * side).ok()?)));
    let Some((picture, pixels)) = pixels else {
        ui.painter().rect_filled(rect, super::tokens::RADIUS, super::tokens::WELL);
        return;
    };
    let known = ui.data(|data| data.get_temp::<(u64, egui::TextureHandle)>(id)).filter(|(known, _)| *known == picture);
    let (_, texture) = known.unwrap_or_else(|| {
        let size = [pixels.width() as usize, pixels.height() as usize];
        let pixels = egui::ColorImage::from_rgba_premultiplied(size, pixels);
        (picture, ui.ctx().load_texture("thumbnail", pixels, egui::TextureOptions::LINEAR))
    });
    let whole = egui::Rect::from_min_max(egui::Pos2::ZERO, egui::pos2(1.0, 1.0));
    ui.painter().image(texture.id(), crate::overlay::fit(rect, texture.resolution_vec2()), whole, egui::Color32::WHITE);
    ui.data_mut(|data| data.insert_temp(id, (picture, texture)));
}
