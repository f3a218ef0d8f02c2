//! The live players: each source's state and settings, and the followed room.

use egui::{Color32, DragValue, Id, Key, Label, RichText, Ui};

use super::widgets::{card, choice, field, hint, icon_button, lamp, name_field, named, split_row, switch, text_field};
use super::{UiContext, icons};
use crate::engine::{Command, SlotId, SlotStatus, SourceStatus};
use crate::game::{Millis, Region};
use crate::overlay::Theme;
use crate::source::follow::RoomUrl;
use crate::source::replay_link::ReplayLink;
use crate::timeline::Origin;
use crate::tournament::MAX_DELAY;

/// The emulator connector repeats itself every five seconds, so anything longer is real silence.
const SILENT: Millis = Millis(7000);
/// Connections beyond this many are only counted.
const MAX_WAITING_SHOWN: usize = 8;

/// The followed NestrisChamps room, or a field for its address.
pub fn follow(ui: &mut Ui, app: UiContext) {
    if let Some(room) = &app.status.follow {
        let (colour, verb) =
            if room.is_connected { (app.theme.good, "Following") } else { (app.theme.caution, "Not connected to") };
        lamp(ui, colour, &format!("{verb} {}", room.host));
        if let Some(trouble) = &room.trouble {
            hint(ui, &format!("The cause: {trouble}."));
        }
        if ui.button("Leave the room").clicked() {
            app.send(Command::Follow(None));
        }
        return;
    }
    let id = Id::unique("room address");
    let mut draft = ui.data_mut(|data| data.remove_temp::<String>(id)).unwrap_or_default();
    hint(ui, "Shows the players of a NestrisChamps room. Paste the address of one of its views.");
    // The address holds the host's secret.
    let field = ui.add(text_field(&mut draft, "wss://HOST/ws/view/LAYOUT/SECRET").id(id).password(true));
    let is_entered = field.lost_focus() && ui.input(|input| input.key_pressed(Key::Enter));
    let is_asked = ui.button("Follow").clicked() || is_entered;
    // As a room, a replay would play at the link's speed and never end.
    if is_asked && ReplayLink::of(draft.as_ref()).is_some() {
        app.go_to(super::Page::Review);
        return app.send(Command::Open(vec![draft.into()]));
    }
    if is_asked
        && let Some(url) =
            app.report(draft.parse::<RoomUrl>().map_err(|why| format!("That cannot be followed: {why}.")))
    {
        return app.send(Command::Follow(Some(url)));
    }
    ui.data_mut(|data| data.insert_temp(id, draft));
}

/// Returns the new delay once the user lets go of it.
pub fn delay_field(ui: &mut Ui, id: Id, delay: Millis) -> Option<Millis> {
    let mut seconds = ui.data_mut(|data| data.remove_temp::<f32>(id)).unwrap_or(delay.seconds());
    let value = DragValue::new(&mut seconds).range(0.0..=MAX_DELAY.seconds()).speed(0.05).max_decimals(2).suffix(" s");
    let response = field(ui, "Delay", |ui| named(ui.add(value), "Delay"));
    if response.dragged() || response.has_focus() {
        ui.data_mut(|data| data.insert_temp(id, seconds));
        return None;
    }
    Some(Millis((seconds * 1000.0).round() as u32)).filter(|&new| new != delay)
}

/// A card for each slot, and for each connection that has none yet. `open` is the slot whose settings are shown.
pub fn list(ui: &mut Ui, app: UiContext, open: &mut Option<SlotId>) {
    let status = app.status;
    for slot in &status.slots {
        card(ui, app.theme, |ui| show_slot(ui, app, slot, open));
    }
    for source in status.waiting.iter().take(MAX_WAITING_SHOWN) {
        card(ui, app.theme, |ui| {
            lamp(ui, app.theme.caution, "Waiting for a game to start");
            hint(ui, &describe(source));
        });
    }
    if let Some(more @ 1..) = status.waiting.len().checked_sub(MAX_WAITING_SHOWN) {
        hint(ui, &format!("{more} more are waiting for a game."));
    }
    let mut aligns = status.aligns_starts;
    if status.slots.len() + status.waiting.len() > 1 && switch(ui, &mut aligns, "Align the starts").changed() {
        app.send(Command::AlignStarts(aligns));
    }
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

fn show_slot(ui: &mut Ui, app: UiContext, slot: &SlotStatus, open: &mut Option<SlotId>) {
    let (colour, state) = slot_state(slot, app.theme);
    let is_open = *open == Some(slot.id);
    let right = |ui: &mut Ui| {
        if icon_button(ui, icons::OPTIONS, &format!("Settings of {}", slot.name)).clicked() {
            *open = (!is_open).then_some(slot.id);
        }
        ui.add(Label::new(RichText::new(state).small().color(colour)));
    };
    split_row(ui, right, |ui| lamp(ui, colour, &slot.name));
    let knows_region = slot.source.as_ref().is_some_and(|source| source.protocol.origin == Origin::Emulator);
    match &slot.source {
        Some(source) => hint(ui, &format!("{}, {}", describe(source), slot.region.name())),
        None if !slot.has_game => {}
        None => hint(ui, "The last game stays on air. Restart the script or the capture to go on."),
    }
    if !is_open {
        return;
    }
    // The first slot goes by the user's own name and region, which are saved.
    let target = (!slot.is_own).then_some(slot.id);
    if let Some(name) = field(ui, "Name", |ui| name_field(ui, Id::unique(slot.id), &slot.name)) {
        app.send(Command::SetName { slot: target, name });
    }
    let regions = Region::ALL.map(|region| (region, region.name()));
    if !knows_region && let Some(region) = field(ui, "Region", |ui| choice(ui, Some(slot.region), &regions)) {
        app.send(Command::SetRegion { slot: target, region });
    }
    if let Some(delay) = delay_field(ui, Id::unique(("slot delay", slot.id)), slot.delay) {
        app.send(Command::SetDelay { slot: slot.id, delay });
    }
    if slot.source.is_some() && !slot.is_over && ui.button("Reset statistics").clicked() {
        app.send(Command::ResetSlot(slot.id));
    }
    if slot.source.is_none() && ui.button("Remove").on_hover_text("Its games stay in the library").clicked() {
        app.send(Command::RemoveSlot(slot.id));
    }
}

/// That of played games, and of the sources and files that carry none.
pub fn own_region(ui: &mut Ui, app: UiContext) {
    let regions = Region::ALL.map(|region| (region, region.name()));
    if let Some(region) = field(ui, "Region", |ui| choice(ui, Some(app.status.settings.region), &regions)) {
        app.send(Command::SetRegion { slot: None, region });
    }
}

pub fn own_name(ui: &mut Ui, app: UiContext) {
    if let Some(name) = field(ui, "Name", |ui| name_field(ui, Id::unique("own name"), &app.status.settings.name)) {
        app.send(Command::SetName { slot: None, name });
    }
}
