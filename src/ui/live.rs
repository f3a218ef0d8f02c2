//! The home screen: the address to paste, and each source's state.

use std::net::SocketAddr;

use egui::{Align, Color32, DragValue, Id, Key, Layout, RichText, Ui};

use super::widgets::{card, choice, field, hint, lamp, name_field, prose, section, text_field, wide_button};
use super::{Tab, UiContext, capture, emulator};
use crate::engine::{Command, SceneStatus, SlotStatus, SourceStatus};
use crate::game::{Millis, Region};
use crate::overlay::Theme;
use crate::source::DEFAULT_ADDRESS;
use crate::source::follow::RoomUrl;
use crate::timeline::Origin;
use crate::tournament::MAX_DELAY;

/// The emulator connector repeats itself every five seconds, so anything longer is real silence.
const SILENT: Millis = Millis(7000);
/// Connections beyond this many are only counted.
const MAX_WAITING_SHOWN: usize = 8;

/// Returns the tab to go to, if any.
pub fn show(ui: &mut Ui, app: UiContext) -> Option<Tab> {
    let status = app.status;
    if let Some(event) = &status.event {
        section(ui, "Sources");
        card(ui, app.theme, |ui| {
            lamp(ui, app.theme.good, &event.journal.event().name);
            hint(ui, "While this event is open, only its stations can connect. They are on the Event tab.");
        });
        return None;
    }
    let Some((address, is_public)) = status.listening else {
        section(ui, "Go live");
        hint(ui, "Stackcast is not listening, so no emulator or capture program can reach it.");
        if wide_button(ui, &format!("Listen on {DEFAULT_ADDRESS}"), true).clicked() {
            crate::server::listen_on_default(app.engine);
        }
        if !status.slots.is_empty() {
            sources(ui, app);
        }
        follow(ui, app);
        return None;
    };
    // Once something is connected, its state matters more than the address.
    let is_idle = status.slots.is_empty() && status.waiting.is_empty();
    if !is_idle {
        sources(ui, app);
    }
    section(ui, "Connect your game");
    let wants_capture = capture::summary(ui, app);
    emulator::show(ui, app, address);
    addresses(ui, app, address, is_public);
    if is_idle {
        sources(ui, app);
    }
    follow(ui, app);
    wants_capture.then_some(Tab::Capture)
}

/// The followed NestrisChamps room, or a field for its address.
pub fn follow(ui: &mut Ui, app: UiContext) {
    section(ui, "Online room");
    card(ui, app.theme, |ui| {
        if let Some(room) = &app.status.follow {
            let (colour, verb) =
                if room.is_connected { (app.theme.good, "Following") } else { (app.theme.caution, "Not connected to") };
            lamp(ui, colour, &format!("{verb} {}", room.host));
            room.trouble.iter().for_each(|trouble| hint(ui, &format!("The cause: {trouble}.")));
            if ui.button("Leave the room").clicked() {
                app.send(Command::Follow(None));
            }
            return;
        }
        let id = Id::unique("room address");
        let (mut draft, mut fault) = ui.data_mut(|data| data.remove_temp::<(String, &str)>(id)).unwrap_or_default();
        hint(ui, "Shows the players of a NestrisChamps room. Paste the address of one of its views.");
        // The address holds the host's secret.
        let field = ui.add(text_field(&mut draft, "wss://HOST/ws/view/LAYOUT/SECRET").id(id).password(true));
        let is_entered = field.lost_focus() && ui.input(|input| input.key_pressed(Key::Enter));
        if ui.button("Follow").clicked() || is_entered {
            match draft.parse::<RoomUrl>() {
                Ok(url) => return app.send(Command::Follow(Some(url))),
                Err(why) => fault = why,
            }
        }
        if !fault.is_empty() {
            prose(ui, &format!("That cannot be followed: {fault}."), app.theme.alarm);
        }
        ui.data_mut(|data| data.insert_temp(id, (draft, fault)));
    });
}

/// Returns the new delay once the user lets go of it.
pub fn delay_field(ui: &mut Ui, id: Id, delay: Millis) -> Option<Millis> {
    let mut seconds = ui.data_mut(|data| data.remove_temp::<f32>(id)).unwrap_or(delay.seconds());
    let value = DragValue::new(&mut seconds).range(0.0..=MAX_DELAY.seconds()).speed(0.05).max_decimals(2).suffix(" s");
    let response = field(ui, "Delay", |ui| ui.add(value));
    if response.dragged() || response.has_focus() {
        ui.data_mut(|data| data.insert_temp(id, seconds));
        return None;
    }
    Some(Millis((seconds * 1000.0).round() as u32)).filter(|&new| new != delay)
}

fn addresses(ui: &mut Ui, app: UiContext, address: SocketAddr, is_public: bool) {
    card(ui, app.theme, |ui| {
        ui.label("NestrisChamps connector");
        copyable(ui, app, &format!("ws://{address}/ws"));
        hint(ui, "Paste this as the URL in the NestrisChamps script. Any secret will do.");
    });
    card(ui, app.theme, |ui| {
        ui.label("NESTrisOCR");
        copyable(ui, app, &address.to_string());
        hint(ui, "Its host and port, with any of its client protocols.");
    });
    if is_public {
        lamp(ui, app.theme.caution, "Other computers can connect too");
    }
}

fn sources(ui: &mut Ui, app: UiContext) {
    let status = app.status;
    section(ui, "Sources");
    for slot in &status.slots {
        card(ui, app.theme, |ui| show_slot(ui, app, slot));
    }
    let mut aligns = status.aligns_starts;
    if status.slots.len() + status.waiting.len() > 1 && ui.checkbox(&mut aligns, "Align the starts").changed() {
        app.send(Command::AlignStarts(aligns));
    }
    for source in status.waiting.iter().take(MAX_WAITING_SHOWN) {
        card(ui, app.theme, |ui| {
            lamp(ui, app.theme.caution, "Connected, waiting for a game");
            hint(ui, &describe(source));
        });
    }
    if let Some(more @ 1..) = status.waiting.len().checked_sub(MAX_WAITING_SHOWN) {
        hint(ui, &format!("{more} more are waiting for a game."));
    }
    if status.slots.is_empty() && status.waiting.is_empty() {
        card(ui, app.theme, |ui| {
            lamp(ui, app.theme.faint, "Nothing connected yet");
            hint(ui, "Your game goes on air as soon as it starts, and is recorded as you play.");
        });
        if status.show == SceneStatus::Live && wide_button(ui, "Play the demo", false).clicked() {
            app.send(Command::Demo);
        }
    }
}

pub fn copyable(ui: &mut Ui, app: UiContext, text: &str) {
    let (id, now) = (Id::unique(("copied", text)), ui.input(|input| input.time));
    let was_copied = ui.data(|data| data.get_temp::<f64>(id)).is_some_and(|at| now - at < 1.5);
    ui.horizontal(|ui| {
        ui.with_layout(Layout::right_to_left(Align::Center), |ui| {
            if ui.button(if was_copied { "Copied" } else { "Copy" }).clicked() {
                ui.ctx().copy_text(text.to_owned());
                ui.data_mut(|data| data.insert_temp(id, now));
            }
            let label = egui::Label::new(
                RichText::new(text).monospace().color(app.theme.control.lerp_to_gamma(Color32::WHITE, 0.35)),
            );
            ui.with_layout(Layout::left_to_right(Align::Center), |ui| ui.add(label.truncate().selectable(true)));
        });
    });
}

pub fn describe(source: &SourceStatus) -> String {
    let place = if source.peer.is_loopback() { String::new() } else { format!(" at {}", source.peer) };
    let dropped = if source.malformed > 0 { format!(", {} unreadable", source.malformed) } else { String::new() };
    format!("{}{place}: {} frames{dropped}", source.protocol.name, source.frames)
}

pub fn slot_state(slot: &SlotStatus, theme: &Theme) -> (Color32, String) {
    match &slot.source {
        None if !slot.has_game => (theme.faint, "not connected".to_owned()),
        None => (theme.faint, "disconnected".to_owned()),
        Some(_) if !slot.has_game => (theme.control, "connected".to_owned()),
        Some(source) if source.silence > SILENT => (theme.caution, format!("silent for {}", source.silence)),
        Some(_) if slot.is_over => (theme.control, "between games".to_owned()),
        Some(_) if slot.paused => (theme.caution, "paused".to_owned()),
        Some(_) => (theme.good, "live".to_owned()),
    }
}

fn show_slot(ui: &mut Ui, app: UiContext, slot: &SlotStatus) {
    let (colour, state) = slot_state(slot, app.theme);
    lamp(ui, colour, &format!("{}: {state}", slot.name));
    let knows_region = slot.source.as_ref().is_some_and(|source| source.protocol.origin == Origin::Emulator);
    match &slot.source {
        Some(source) if knows_region => hint(ui, &format!("{}, {}", describe(source), slot.region.name())),
        Some(source) => hint(ui, &describe(source)),
        None if !slot.has_game => {}
        None => hint(ui, "The last game stays on air. Restart the script or the capture to go on."),
    }
    // The first slot goes by the user's own name and region, which are set below.
    if !slot.is_own {
        if let Some(name) = name_field(ui, Id::unique(slot.id), &slot.name) {
            app.send(Command::SetName { slot: Some(slot.id), name });
        }
        if !knows_region
            && let Some(region) = choice(ui, Some(slot.region), &Region::ALL.map(|region| (region, region.name())))
        {
            app.send(Command::SetRegion { slot: Some(slot.id), region });
        }
    }
    if let Some(delay) = delay_field(ui, Id::unique(("slot delay", slot.id)), slot.delay) {
        app.send(Command::SetDelay { slot: slot.id, delay });
    }
    if slot.source.is_some() && !slot.is_over && ui.button("Reset statistics").clicked() {
        app.send(Command::ResetSlot(slot.id));
    }
    if slot.source.is_none() && ui.button("Remove").clicked() {
        app.send(Command::RemoveSlot(slot.id));
    }
}
