//! Sentences with seeds in them.

use egui::text::{LayoutJob, TextFormat};
use egui::{Color32, Label, Ui};

use crate::overlay::Face;

/// A small, wrapped paragraph.
pub fn prose(ui: &mut Ui, text: &str, colour: Color32) {
    let mut job = LayoutJob::default();
    // Inter turns an x between digits into a multiplication sign, unless a gap parts the text there.
    for (index, part) in text.split_inclusive("0x").enumerate() {
        job.append(part, if index == 0 { 0.0 } else { 0.01 }, TextFormat::simple(Face::Text.sized(12.5), colour));
    }
    ui.add(Label::new(job).wrap());
}
