use egui::Ui;

use super::Desk;

#[derive(Default)]
pub struct Lab {}

impl Lab {
    pub fn side(&mut self, _: &mut Ui, _: Desk) {}

    pub fn show(&mut self, _: &mut Ui, _: Desk) {}
}
