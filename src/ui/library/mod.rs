//! The library of games.

use egui::Ui;

use super::{Desk, Tab};

#[derive(Default)]
pub struct LibraryTab {}

impl LibraryTab {
    /// What must go on while the tab is hidden.
    pub fn poll(&mut self, _desk: Desk) {}

    pub fn side(&mut self, _ui: &mut Ui, _desk: Desk) {}

    /// Draws the screen. Returns the tab to go to, if any.
    pub fn show(&mut self, _ui: &mut Ui, _desk: Desk) -> Option<Tab> {
        None
    }
}
