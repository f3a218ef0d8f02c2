//! The two secrets, which open as they do in the game, and the credits that hide one of them.

use egui::{Event, Key, RichText, Ui};

use crate::engine::{Command, Mob4Command};
use crate::ui::UiContext;
use crate::ui::widgets::{hint, lamp};

/// Escape must be held in the menu for the game's 300 frames.
const CHEAT_HOLD_SECONDS: f64 = 5.0;

pub struct Secrets {
    pub has_cheat_menu: bool,
    escape_since: Option<f64>,
    /// While the credits are up, whether the Enter that opened them is still held.
    credits: Option<bool>,
}

/// A press that is not the keyboard's own repeat.
pub fn tapped(ui: &Ui, wanted: Key) -> bool {
    let is_tap =
        |event: &Event| matches!(event, Event::Key { key, pressed: true, repeat: false, .. } if *key == wanted);
    ui.input(|input| input.events.iter().any(is_tap))
}

impl Secrets {
    pub fn new(has_cheat_menu: bool) -> Self {
        Self { has_cheat_menu, escape_since: None, credits: None }
    }

    pub fn watch_escape(&mut self, ui: &Ui) {
        let (is_held, now) = ui.input(|input| (input.key_down(Key::Escape), input.time));
        self.escape_since = is_held.then(|| self.escape_since.unwrap_or(now));
        if let Some(since) = self.escape_since.filter(|_| !self.has_cheat_menu) {
            self.has_cheat_menu = now - since >= CHEAT_HOLD_SECONDS;
            ui.ctx().request_repaint();
        }
    }

    pub fn open_credits(&mut self, ui: &Ui) {
        self.credits = Some(ui.input(|input| input.key_down(Key::Enter)));
    }

    /// Says whether they are up.
    pub fn show_credits(&mut self, ui: &mut Ui, app: UiContext) -> bool {
        let Some(was_held) = self.credits else { return false };
        let is_held = was_held && ui.input(|input| input.key_down(Key::Enter));
        if is_held && tapped(ui, Key::Escape) {
            app.send(Command::Mob4(Mob4Command::SetPieceNames(!app.status.has_piece_names)));
        }
        ui.add_space(12.0);
        ui.label(RichText::new("Master of Blocks 4: Apotheosis is by Green Alpaca Soft.").size(20.0));
        ui.label("This is Stackcast's own version of its rules, as of v1.5, with none of its art or sound.");
        hint(ui, "The alternative piece names come from “The Tetris God”, a video by Dropout.");
        if app.status.has_piece_names {
            lamp(ui, app.theme.gold, "The alternative piece names are on.");
        }
        ui.add_space(12.0);
        let leaves = ui.button("Back (Enter)").clicked() || tapped(ui, Key::Enter);
        self.credits = (!leaves).then_some(is_held);
        true
    }
}
