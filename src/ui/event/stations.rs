//! The stations: where they connect, who sits at each, and their secrets.

use egui::{Id, RichText, Ui};

use super::EventContext;
use super::parts::{buttons, entry, opener, pick, pick_player, rest, row};
use crate::engine::EventOrder;
use crate::game::{Millis, Region};
use crate::output::export::event as export;
use crate::output::export::event::Table;
use crate::source::{DEFAULT_ADDRESS, lan};
use crate::tournament::{Action, ROOM_SEATS, Scene, Station, StationId, Wiring};
use crate::ui::live::{copyable, delay_field, describe, follow, slot_state};
use crate::ui::widgets::{card, choice, field, hint, prose, section, wide_button};

#[derive(Default)]
pub struct Stations {
    open: Option<StationId>,
    /// The station whose secret is on screen.
    revealed: Option<StationId>,
    /// This computer's addresses on the LAN, found when they are first wanted.
    hosts: Option<Vec<String>>,
    saved_to: Option<String>,
}

impl Stations {
    pub fn show(&mut self, ui: &mut Ui, event_ui: EventContext) {
        let event = event_ui.event;
        section(ui, "Stations");
        if event.stations.is_empty() {
            hint(ui, "A station is one console with its capture. Players move between them.");
        }
        if !event.vacancies().is_empty() && wide_button(ui, "Seat waiting players", true).clicked() {
            event_ui.order(EventOrder::FillStations {});
        }
        ui.scope(|ui| {
            ui.spacing_mut().item_spacing.y = 4.0;
            event.stations.iter().for_each(|station| self.station(ui, event_ui, station));
        });
        let counts = [1, 4, 8].map(|count| (format!("Add {count}"), EventOrder::AddStations { count }));
        buttons(ui, counts).map(|order| event_ui.order(order));
        let mut aligns = event.aligns_starts;
        if ui.checkbox(&mut aligns, "Align the starts in a match").changed() {
            event_ui.act(Action::AlignStarts { on: aligns });
        }
        section(ui, "Where they connect");
        card(ui, event_ui.app.theme, |ui| self.network(ui, event_ui));
        follow(ui, event_ui.app);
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
            match on == event_ui.event.is_on_lan {
                true => event_ui.last_error.note(Err("The address was given with --listen. Start again without it")),
                false => event_ui.act(Action::SetLan { on }),
            };
        }
        let own = [address.ip().to_string()];
        let is_everywhere = is_public && address.ip().is_loopback();
        for host in if is_everywhere { self.hosts.get_or_insert_with(lan::own_hosts).as_slice() } else { &own } {
            let host = if host.contains(':') { format!("[{host}]") } else { host.clone() };
            copyable(ui, event_ui.app, &format!("ws://{host}:{}/ws", address.port()));
        }
        hint(
            ui,
            "Give each connector this URL and its station's secret. NESTrisOCR sends no secret: allow its address on its station. Anyone else is refused.",
        );
        if buttons(ui, [("Save the secrets as CSV", ())]).is_some() {
            let path = export::folder(event_ui.app.engine.folders(), event_ui.event).join("secrets.csv");
            let is_saved =
                event_ui.last_error.note(export::write_csv(&event_ui.status.journal, Table::Stations, &path));
            self.saved_to = is_saved.then(|| format!("Saved as {}", path.display()));
        }
        self.saved_to.iter().for_each(|text| hint(ui, text));
    }

    fn station(&mut self, ui: &mut Ui, event_ui: EventContext, station: &Station) {
        let (event, theme, id) = (event_ui.event, event_ui.app.theme, station.id);
        let seat = event_ui.app.status.slots.iter().find(|seat| seat.station == Some(id));
        let (colour, state) = seat.map_or((theme.faint, String::new()), |seat| slot_state(seat, theme));
        let name = format!("{id}  {}", station.player.map_or("Empty", |player| event.name_of(player)));
        let lit = if seat.is_some_and(|seat| seat.source.is_some()) { colour } else { theme.text };
        if !opener(ui, &mut self.open, id, (&name, &state), lit) {
            self.revealed.take_if(|revealed| *revealed == id);
            return;
        }
        card(ui, theme, |ui| {
            seat.and_then(|seat| seat.source.as_ref()).into_iter().for_each(|source| hint(ui, &describe(source)));
            if seat.is_some_and(|seat| seat.has_twin) {
                prose(
                    ui,
                    "A second source uses this station's secret or address. Its frames are dropped.",
                    theme.caution,
                );
            }
            if let Some(player) = field(ui, "Player", |ui| pick_player(ui, event_ui, id, station.player, "Nobody")) {
                event_ui.act(Action::Seat { station: id, player });
            }
            self.secret(ui, station);
            if let Some(wiring) = rewire(ui, event_ui, station).filter(|&wiring| wiring != station.wiring) {
                event_ui.act(Action::Wire { station: id, wiring });
            }
            let mut shown = if let Scene::Stations(shown) = &event.scene { shown.clone() } else { Vec::new() };
            let text =
                if shown.extract_if(.., |other| *other == id).count() > 0 { "Take off air" } else { "Put on air" };
            shown.extend((text == "Put on air").then_some(id));
            let first = [
                (text, EventOrder::Act(Action::Show { scene: Scene::Stations(shown) })),
                ("Reset statistics", EventOrder::Act(Action::ResetStation { station: id })),
            ];
            let second = [
                ("New secret", EventOrder::RenewSecret { station: id }),
                ("Remove", EventOrder::Act(Action::RemoveStation { station: id })),
            ];
            for orders in [first, second] {
                buttons(ui, orders).map(|order| event_ui.order(order));
            }
        });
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

fn rewire(ui: &mut Ui, event_ui: EventContext, station: &Station) -> Option<Wiring> {
    let mut wiring = station.wiring;
    let (placeholder, button) = match wiring.address {
        Some(address) => (format!("Allowed: {address}"), "Change"),
        None => ("NESTrisOCR's address".to_owned(), "Allow"),
    };
    if let Some(text) = entry(ui, ("address", station.id), &placeholder, button) {
        let address = Some(text.trim()).filter(|text| !text.is_empty()).map(str::parse).transpose();
        event_ui
            .last_error
            .note(address.as_ref().map(drop).map_err(|_| "Write an address such as 192.168.1.21, or nothing"));
        wiring.address = address.ok()?;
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
            field(ui, "Room", |ui| pick(ui, ("room", station.id), current, seats)).unwrap_or(wiring.room_seat);
    }
    Some(wiring)
}
