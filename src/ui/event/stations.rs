//! The stations: where they connect, who sits at each, and their secrets.

use egui::{Id, Panel, RichText, Ui};

use super::EventContext;
use super::parts::{buttons, entry, pick, pick_player, rest, row};
use crate::engine::EventOrder;
use crate::game::{Millis, Region};
use crate::output::export::event as export;
use crate::source::{DEFAULT_ADDRESS, lan};
use crate::tournament::{Action, ROOM_SEATS, Scene, Station, StationId, Wiring};
use crate::ui::players::{delay_field, describe, follow, slot_state};
use crate::ui::table::{Cell, Click, Column, Row, Table};
use crate::ui::widgets::{action, card, choice, copyable, field, hint, prose, section, switch, wide_button};
use crate::ui::{frame, icons, tokens};

#[derive(Default)]
pub struct Stations {
    open: Option<StationId>,
    /// The station whose secret is on screen.
    revealed: Option<StationId>,
    /// This computer's addresses on the LAN, found when they are first wanted.
    hosts: Option<Vec<String>>,
}

impl Stations {
    pub fn show(&mut self, ui: &mut Ui, event_ui: EventContext) {
        let (event, theme) = (event_ui.event, event_ui.app.theme);
        frame::side(ui, Panel::right("event stations"), |ui| {
            if let Some(station) = event.stations.iter().find(|station| Some(station.id) == self.open) {
                section(ui, &station.name());
                card(ui, theme, |ui| self.station(ui, event_ui, station));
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
            self.table(ui, event_ui);
        });
    }

    fn table(&mut self, ui: &mut Ui, event_ui: EventContext) {
        let (event, theme) = (event_ui.event, event_ui.app.theme);
        let columns = [
            Column::text("Station", 1.0),
            Column::text("Player", 1.8),
            Column::text("State", 1.3),
            Column::text("Source", 2.6),
        ];
        let row = |index: usize| {
            let station = &event.stations[index];
            let slot = event_ui.app.status.slots.iter().find(|slot| slot.station == Some(station.id));
            let (colour, state) = slot.map_or((theme.faint, String::new()), |slot| slot_state(slot, theme));
            let source = slot.and_then(|slot| slot.source.as_ref());
            let player = match station.player {
                Some(player) => Cell::text(event.name_of(player), tokens::TEXT),
                None => Cell::text("Empty", tokens::FAINT),
            };
            let cells = vec![
                Cell::text(station.name(), tokens::MUTED),
                player,
                Cell::text(state, colour),
                Cell::text(source.map(describe).unwrap_or_default(), tokens::MUTED),
            ];
            Row { cells, is_selected: self.open == Some(station.id), mark: source.map(|_| colour) }
        };
        if let Some(index) = Table::new(&columns, event.stations.len()).show(ui, "stations", row).and_then(Click::row) {
            let id = event.stations[index].id;
            self.open = Some(id).filter(|_| self.open != Some(id));
            self.revealed = None;
        }
    }

    fn network(&mut self, ui: &mut Ui, event_ui: EventContext) {
        let Some((address, is_public)) = event_ui.app.status.listening else {
            if wide_button(ui, &format!("Listen on {DEFAULT_ADDRESS}"), true).clicked() {
                crate::server::listen_on_default(event_ui.app.engine);
            }
            return;
        };
        if event_ui.status.path.is_some()
            && let Some(on) = choice(ui, Some(is_public), &[(false, "This computer"), (true, "The LAN")])
            && on != is_public
        {
            self.hosts = None;
            if on == event_ui.event.is_on_lan {
                event_ui.app.refuse("The address was given with --listen. Start again without it");
            } else {
                event_ui.act(Action::SetLan { on });
            }
        }
        let own = [address.ip().to_string()];
        let is_everywhere = is_public && address.ip().is_loopback();
        for host in if is_everywhere { self.hosts.get_or_insert_with(lan::own_hosts).as_slice() } else { &own } {
            let host = if host.contains(':') { format!("[{host}]") } else { host.clone() };
            copyable(ui, &format!("ws://{host}:{}/ws", address.port()), "Copy the stations' address");
        }
        hint(
            ui,
            "Give each connector this URL and its station's secret. NESTrisOCR sends no secret: allow its address on its station. Anyone else is refused.",
        );
        if buttons(ui, [("Save the secrets as CSV", ())]).is_some() {
            let path = export::folder(event_ui.app.engine.folders(), event_ui.event).join("secrets.csv");
            if event_ui
                .app
                .report(export::write_csv(&event_ui.status.journal, export::Table::Stations, &path))
                .is_some()
            {
                event_ui.app.toast(format!("Saved as {}", path.display()));
            }
        }
    }

    fn station(&mut self, ui: &mut Ui, event_ui: EventContext, station: &Station) {
        let (event, theme, id) = (event_ui.event, event_ui.app.theme, station.id);
        let slot = event_ui.app.status.slots.iter().find(|slot| slot.station == Some(id));
        if slot.is_some_and(|slot| slot.has_twin) {
            prose(ui, "A second source uses this station's secret or address. Its frames are dropped.", theme.caution);
        }
        if let Some(player) =
            field(ui, "Player", |ui| pick_player(ui, event_ui, "The station's player", station.player, "Nobody"))
        {
            event_ui.act(Action::Seat { station: id, player });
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
            Some(true) => {
                event_ui.act_with_undo(Action::RemoveStation { station: id }, format!("{} is removed.", station.name()))
            }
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

fn actions(ui: &mut Ui, event_ui: EventContext) {
    if !event_ui.event.vacancies().is_empty() && action(ui, icons::CHECK, "Seat waiting players", true).clicked() {
        event_ui.order(EventOrder::FillStations {});
    }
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
