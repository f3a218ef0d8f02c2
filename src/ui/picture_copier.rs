//! Copies the post-game picture to the clipboard. It is drawn on a thread of its own.

use egui::{ColorImage, Ui};
use image::RgbaImage;

use super::UiContext;
use crate::jobs::Job;
use crate::output::export::post_game_picture;
use crate::view::AnyView;

#[derive(Default)]
pub struct PictureCopier(Option<Job<anyhow::Result<RgbaImage>>>);

impl PictureCopier {
    pub fn start(&mut self, app: UiContext, games: Vec<AnyView>) {
        if games.is_empty() {
            return app.refuse("No game has ended yet");
        }
        let (snapshots, styles) = (app.engine.export_snapshots(), app.styles.main());
        let theme = styles.layout().look.colours.as_ref().unwrap_or(styles.theme()).clone();
        self.0 = Some(Job::start("picture", move |_| post_game_picture(&snapshots.build(games), &theme)));
    }

    pub fn poll(&mut self, ui: &Ui, app: UiContext) {
        if let Some(picture) = Job::take_finished(&mut self.0).and_then(|drawn| app.report(drawn)) {
            let size = [picture.width() as usize, picture.height() as usize];
            ui.ctx().copy_image(ColorImage::from_rgba_unmultiplied(size, &picture));
            app.toast("The post-game picture is copied.");
        }
        if self.0.is_some() {
            ui.ctx().request_repaint_after_secs(0.1);
        }
    }
}
