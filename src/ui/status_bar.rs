//! The bar that is always there: each output with its scene, each source's state, and recording.

use egui::{Align, Frame, Label, Layout, Margin, Panel, RichText, Ui};

use super::widgets::{icon_button, lamp};
use super::{UiContext, icons, on_air, players, tokens};
use crate::engine::PlayedStatus;

/// More sources than this are only counted.
const MAX_NAMED: usize = 3;

/// True if the user asks to hide the controls.
pub fn show(ui: &mut Ui, app: UiContext) -> bool {
    let frame = Frame::new().fill(tokens::PANEL).inner_margin(Margin { left: 12, right: 4, ..Margin::ZERO });
    let bar = |ui: &mut Ui| {
        ui.spacing_mut().interact_size.y = 24.0;
        ui.style_mut().override_text_style = Some(egui::TextStyle::Small);
        let is_hidden = icon_button(ui, icons::HIDE, "Hide controls (H)").clicked();
        recording(ui, app);
        ui.add_space(tokens::GAP);
        ui.with_layout(Layout::left_to_right(Align::Center), |ui| {
            ui.set_clip_rect(ui.max_rect());
            outputs(ui, app);
            sources(ui, app);
        });
        is_hidden
    };
    let panel = Panel::bottom("status bar").exact_size(tokens::STATUS_BAR_HEIGHT).resizable(false).frame(frame);
    panel.show(ui, |ui| ui.with_layout(Layout::right_to_left(Align::Center), bar).inner).inner
}

fn outputs(ui: &mut Ui, app: UiContext) {
    for output in &app.status.outputs {
        on_air::mark(ui, app, output);
        ui.add(Label::new(format!("{}: {}", output.settings.name, on_air::scene_name(output))).truncate());
        ui.add_space(tokens::GAP);
    }
}

fn sources(ui: &mut Ui, app: UiContext) {
    let status = app.status;
    let connected = status.slots.iter().filter(|slot| slot.source.is_some()).count();
    if status.slots.is_empty() && status.waiting.is_empty() {
        lamp(ui, tokens::FAINT, "No source");
    } else if status.slots.is_empty() {
        lamp(ui, app.theme.caution, "Connected, waiting for a game");
    } else if status.slots.len() * status.outputs.len() > MAX_NAMED {
        let colour = if connected == status.slots.len() { app.theme.good } else { app.theme.caution };
        lamp(ui, colour, &format!("{connected} of {} sources connected", status.slots.len()));
    } else {
        for slot in &status.slots {
            let (colour, state) = players::slot_state(slot, app.theme);
            lamp(ui, colour, &format!("{}: {state}", slot.name));
        }
    }
}

fn recording(ui: &mut Ui, app: UiContext) {
    let is_demo = app.status.event.as_ref().is_some_and(|event| event.path.is_none());
    let live =
        app.status.slots.iter().filter(|slot| slot.source.is_some() && slot.has_game && !slot.is_over && !is_demo);
    let games = live.count() + usize::from(app.status.played.as_ref().is_some_and(PlayedStatus::is_under_way));
    let (colour, text) = match (app.engine.check_saved(), games) {
        (Err(_), _) => (app.theme.alarm, "Not saved: the disk refuses it".to_owned()),
        (Ok(()), 0) => (tokens::MUTED, "Ready to record".to_owned()),
        (Ok(()), 1) => (app.theme.good, "Recording".to_owned()),
        (Ok(()), games) => (app.theme.good, format!("Recording {games} games")),
    };
    ui.label(RichText::new(text).color(colour)).on_hover_text("Every game is recorded, and goes into the library");
}
