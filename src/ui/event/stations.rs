//! The stations: where they connect, who sits at each, and their secrets.

use std::ops::ControlFlow;

use egui::{Id, Panel, RichText, Ui};

use super::network::LanAddresses;
use super::parts::{buttons, confirm, entry, pick, pick_player, rest, row, show_flags};
use super::{EventContext, queue, station_grid};
use crate::engine::EventOrder;
use crate::game::{Millis, Region};
use crate::output::export::event as export;
use crate::tournament::{Action, ROOM_SEATS, Scene, Station, StationId, Wiring};
use crate::ui::players::{delay_field, describe, follow};
use crate::ui::widgets::{action, card, choice, copyable, field, hint, prose, section, switch};
use crate::ui::{frame, icons};

#[derive(Default)]
pub struct Stations {
    open: Option<StationId>,
    /// The station whose secret is on screen.
    revealed: Option<StationId>,
    /// The connected station that the organizer has yet to confirm removing.
    removing: Option<StationId>,
    addresses: LanAddresses,
}

impl Stations {
    pub fn show(&mut self, ui: &mut Ui, event_ui: EventContext) {
        let (event, theme) = (event_ui.event, event_ui.app.theme);
        frame::side(ui, Panel::right("event stations"), |ui| {
            if let Some(station) = event.stations.iter().find(|station| Some(station.id) == self.open) {
                section(ui, &station.name());
                card(ui, theme, |ui| self.station(ui, event_ui, station));
            }
            if event.seeds.is_empty() && !event.stations.is_empty() && !event.players.is_empty() {
                section(ui, "Qualifying queue");
                card(ui, theme, |ui| queue::show(ui, event_ui));
            }
            section(ui, "Where they connect");
            card(ui, theme, |ui| self.network(ui, event_ui));
            section(ui, "Or follow a room");
            card(ui, theme, |ui| follow(ui, event_ui.app));
        });
        frame::body(ui, |ui| {
            ui.horizontal_wrapped(|ui| actions(ui, event_ui));
            if event.stations.is_empty() {
                let advice =
                    "A station is one console with its capture. Players move between them. Add one for each console.";
                return frame::empty_state(ui, icons::STATIONS, "No stations yet", advice, |_| {});
            }
            if let Some(id) = station_grid::show(ui, event_ui, self.open) {
                self.open = Some(id).filter(|_| self.open != Some(id));
                self.revealed = None;
            }
        });
        self.confirm_removal(ui, event_ui);
    }

    fn confirm_removal(&mut self, ui: &Ui, event_ui: EventContext) {
        self.removing.take_if(|id| event_ui.event.station(*id).is_none());
        let Some(station) = self.removing.and_then(|id| event_ui.event.station(id)) else { return };
        let why =
            ["It is connected. Removing it cuts off its source, and any game that is being played there.".to_owned()];
        if let ControlFlow::Break(is_confirmed) = confirm(ui, &format!("Remove {}?", station.name()), &why, "Remove it")
        {
            self.removing = None;
            if is_confirmed {
                remove(event_ui, station);
            }
        }
    }

    fn network(&mut self, ui: &mut Ui, event_ui: EventContext) {
        for address in self.addresses.show(ui, event_ui) {
            copyable(ui, &format!("ws://{address}/ws"), "Copy the stations' address");
        }
        hint(
            ui,
            "Give each connector this URL and its station's secret. NESTrisOCR sends no secret: allow its address on its station. Anyone else is refused.",
        );
        if buttons(ui, [("Save the secrets as CSV", ())]).is_some() {
            let path = export::folder(event_ui.app.engine.folders(), event_ui.event).join("secrets.csv");
            if event_ui
                .app
                .report(export::write_text(&event_ui.status.journal, export::Table::Stations, &path))
                .is_some()
            {
                event_ui.app.toast(format!("Saved as {}", path.display()));
            }
        }
    }

    fn station(&mut self, ui: &mut Ui, event_ui: EventContext, station: &Station) {
        let (event, theme, id) = (event_ui.event, event_ui.app.theme, station.id);
        let slot = event_ui.app.status.slots.iter().find(|slot| slot.station == Some(id));
        let source = slot.and_then(|slot| slot.source.as_ref());
        hint(ui, &source.map_or_else(|| "No source is connected.".to_owned(), describe));
        if let Some(game) = event_ui.status.playing.get(&id).and_then(|&game| event.game(game)) {
            show_flags(ui, event_ui, &event.flags(game, &event_ui.screens.running));
        }
        if slot.is_some_and(|slot| slot.has_twin) {
            prose(ui, "A second source uses this station's secret or address. Its frames are dropped.", theme.caution);
        }
        if let Some(player) =
            field(ui, "Player", |ui| pick_player(ui, event_ui, "The station's player", station.player, "Nobody"))
        {
            event_ui.act(Action::Seat { station: id, player, swap: true });
        }
        self.secret(ui, station);
        if let Some(wiring) = rewire(ui, event_ui, station).filter(|&wiring| wiring != station.wiring) {
            event_ui.act(Action::Wire { station: id, wiring });
        }
        let mut shown = if let Scene::Stations(shown) = &event.scene { shown.clone() } else { Vec::new() };
        let is_on_air = shown.extract_if(.., |other| *other == id).count() > 0;
        shown.extend((!is_on_air).then_some(id));
        let air =
            (if is_on_air { "Take off air" } else { "Put on air" }, Action::Show { scene: Scene::Stations(shown) });
        if let Some(action) = buttons(ui, [air, ("Reset statistics", Action::ResetStation { station: id })]) {
            event_ui.act(action);
        }
        match buttons(ui, [("New secret", false), ("Remove", true)]) {
            Some(true) if source.is_some() => self.removing = Some(id),
            Some(true) => remove(event_ui, station),
            Some(false) => _ = event_ui.order(EventOrder::RenewSecret { station: id }),
            None => {}
        }
    }

    /// Hidden until it is asked for, in case the whole window is on air.
    fn secret(&mut self, ui: &mut Ui, station: &Station) {
        let is_revealed = self.revealed == Some(station.id);
        row(ui, |ui| {
            (ui.spacing_mut().item_spacing.x, ui.spacing_mut().button_padding.x) = (4.0, 8.0);
            if ui.button("Copy").clicked() {
                ui.ctx().copy_text(station.secret.reveal().to_owned());
            }
            if ui.button(if is_revealed { "Hide" } else { "Show" }).clicked() {
                self.revealed = (!is_revealed).then_some(station.id);
            }
            rest(
                ui,
                if is_revealed {
                    RichText::new(station.secret.reveal()).monospace()
                } else {
                    RichText::new("Secret").weak()
                },
            );
        });
    }
}

fn remove(event_ui: EventContext, station: &Station) {
    event_ui.act_with_undo(Action::RemoveStation { station: station.id }, format!("{} is removed.", station.name()));
}

fn actions(ui: &mut Ui, event_ui: EventContext) {
    for count in [1, 4, 8] {
        if action(ui, icons::ADD, &format!("Add {count}"), false).clicked() {
            event_ui.order(EventOrder::AddStations { count });
        }
    }
    let mut aligns = event_ui.event.aligns_starts;
    if switch(ui, &mut aligns, "Align the starts in a match").changed() {
        event_ui.act(Action::AlignStarts { on: aligns });
    }
}

fn rewire(ui: &mut Ui, event_ui: EventContext, station: &Station) -> Option<Wiring> {
    let mut wiring = station.wiring;
    let (placeholder, button) = match wiring.address {
        Some(address) => (format!("Allowed: {address}"), "Change"),
        None => ("NESTrisOCR's address".to_owned(), "Allow"),
    };
    if let Some(text) = entry(ui, ("address", station.id), &placeholder, button) {
        let address = Some(text.trim()).filter(|text| !text.is_empty()).map(str::parse).transpose();
        wiring.address =
            event_ui.app.report(address.map_err(|_| "Write an address such as 192.168.1.21, or nothing"))?;
    }
    let delay = delay_field(ui, Id::unique(("delay", station.id)), Millis(wiring.delay_ms));
    wiring.delay_ms = delay.map_or(wiring.delay_ms, |delay| delay.0);
    let regions = Region::ALL.map(|region| (region, region.name()));
    wiring.region = field(ui, "Region", |ui| choice(ui, Some(wiring.region), &regions)).unwrap_or(wiring.region);
    if event_ui.app.status.follow.is_some() || wiring.room_seat.is_some() {
        let name = |seat: Option<u8>| seat.map_or_else(|| "None".to_owned(), |seat| format!("Seat {seat}"));
        let seats = std::iter::once(None).chain((1..=ROOM_SEATS).map(Some)).map(|seat| (seat, name(seat)));
        let current = (wiring.room_seat, &*name(wiring.room_seat));
        wiring.room_seat =
            field(ui, "Room", |ui| pick(ui, "Seat in the room", current, seats)).unwrap_or(wiring.room_seat);
    }
    Some(wiring)
}
