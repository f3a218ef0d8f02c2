//! The panel of the live players, and the help with connecting one. The help folds away once a source is connected.

use std::net::SocketAddr;

use egui::{Align2, Role, Sense, Ui, WidgetInfo, vec2};

use super::emulator::EmulatorBridge;
use super::mob4_bridge::Mob4Bridge;
use crate::config::outputs::SceneKind;
use crate::engine::{Command, SlotId};
use crate::overlay::Face;
use crate::source::DEFAULT_ADDRESS;
use crate::ui::icons::{self, Icon};
use crate::ui::widgets::{action, card, copyable, hint, lamp, section, wide_button};
use crate::ui::{Page, UiContext, capture, players, tokens};

#[derive(Clone, Copy, PartialEq, Eq)]
enum Way {
    Console,
    Emulator,
    Connector,
    Ocr,
    Mob4,
    Room,
}

const WAYS: [(Way, Icon, &str, &str); 6] = [
    (Way::Console, icons::CONSOLE, "Real console", "Through a capture card"),
    (Way::Emulator, icons::EMULATOR, "Emulator", "FCEUX, Mesen 2 or BizHawk"),
    (Way::Connector, icons::PLUG, "NestrisChamps connector", "The script that you already have"),
    (Way::Ocr, icons::SCAN, "NESTrisOCR", "With any of its protocols"),
    (Way::Mob4, icons::BLOCKS, "Master of Blocks 4", "The real game"),
    (Way::Room, icons::GLOBE, "Online room", "Players on NestrisChamps"),
];

#[derive(Default)]
pub struct PlayersPanel {
    open_slot: Option<SlotId>,
    open_way: Option<Way>,
    /// The number of sources when the help was asked for again. It folds away when another connects.
    help_opened_with: Option<usize>,
    emulator: EmulatorBridge,
    mob4: Mob4Bridge,
}

impl PlayersPanel {
    pub fn poll(&mut self, app: UiContext) {
        self.mob4.poll(app);
    }

    pub fn show(&mut self, ui: &mut Ui, app: UiContext) {
        let status = app.status;
        if let Some(event) = &status.event {
            section(ui, "Players");
            return card(ui, app.theme, |ui| {
                lamp(ui, app.theme.good, &event.journal.event().name);
                hint(ui, "While this event is open, only its stations can connect.");
                if ui.button("Go to the event").clicked() {
                    app.go_to(Page::Events);
                }
            });
        }
        let sources = status.waiting.len() + status.slots.iter().filter(|slot| slot.source.is_some()).count();
        if !status.slots.is_empty() || sources > 0 {
            section(ui, "Players");
            players::list(ui, app, &mut self.open_slot);
        }
        self.help_opened_with.take_if(|before| *before < sources);
        if sources > 0 && self.help_opened_with.is_none() {
            if status.follow.is_some() {
                card(ui, app.theme, |ui| players::follow(ui, app));
            }
            if action(ui, icons::ADD, "Connect another game", false).clicked() {
                self.help_opened_with = Some(sources);
            }
            return;
        }
        self.help(ui, app);
        let is_idle =
            status.slots.is_empty() && status.outputs.first().is_some_and(|main| main.scene == SceneKind::Live);
        if is_idle && action(ui, icons::RUN, "Play the demo", false).clicked() {
            app.send(Command::Demo);
        }
    }

    fn help(&mut self, ui: &mut Ui, app: UiContext) {
        section(ui, "Connect a game");
        hint(ui, "It goes on air as soon as it starts, and is recorded as you play.");
        if app.status.listening.is_some_and(|(_, is_public)| is_public) {
            lamp(ui, app.theme.caution, "Other computers can connect too");
        }
        for (way, icon, title, remark) in WAYS {
            let is_open = self.open_way == Some(way) || (way == Way::Room && app.status.follow.is_some());
            card(ui, app.theme, |ui| {
                if heading(ui, icon, title, remark, is_open).clicked() {
                    self.open_way = (!is_open).then_some(way);
                }
                if is_open {
                    ui.add_space(tokens::SMALL_GAP);
                    self.details(ui, app, way);
                }
            });
        }
    }

    fn details(&mut self, ui: &mut Ui, app: UiContext, way: Way) {
        let address: Option<SocketAddr> = app.status.listening.map(|(address, _)| address);
        match (way, address) {
            (Way::Console, _) => capture::summary(ui, app),
            (Way::Room, _) => players::follow(ui, app),
            (_, None) => listen(ui, app),
            (Way::Emulator, Some(address)) => self.emulator.show(ui, app, address),
            (Way::Connector, Some(address)) => {
                copyable(ui, &format!("ws://{address}/ws"), "Copy the connector's URL");
                hint(ui, "Paste this as the URL in the NestrisChamps script. Any secret will do.");
            }
            (Way::Ocr, Some(address)) => {
                copyable(ui, &address.to_string(), "Copy NESTrisOCR's address");
                hint(ui, "This is the host and port to give it.");
            }
            (Way::Mob4, Some(_)) => self.mob4.show(ui, app),
        }
    }
}

/// For whatever needs the port while that is closed.
pub fn listen(ui: &mut Ui, app: UiContext) {
    hint(ui, "Stackcast is not listening, so no other program can reach it.");
    if wide_button(ui, &format!("Listen on {DEFAULT_ADDRESS}"), false).clicked() {
        crate::server::listen_on_default(app.engine);
    }
}

fn heading(ui: &mut Ui, icon: Icon, title: &str, remark: &str, is_open: bool) -> egui::Response {
    let (_, rect) = ui.allocate_space(vec2(ui.available_width(), 30.0));
    let response = ui.interact(rect.expand(tokens::GAP), egui::Id::unique(title), Sense::click());
    response.widget_info(|| WidgetInfo::selected(Role::Button, true, is_open, title));
    let (painter, left) = (ui.painter(), rect.left_center());
    let lit = if is_open || response.hovered() { tokens::ACCENT_LIGHT } else { tokens::MUTED };
    icon.paint(painter, left + vec2(12.0, 0.0), 20.0, lit);
    painter.text(left + vec2(36.0, -8.0), Align2::LEFT_CENTER, title, Face::Text.sized(13.5), tokens::TEXT);
    painter.text(left + vec2(36.0, 9.0), Align2::LEFT_CENTER, remark, Face::Text.sized(11.5), tokens::MUTED);
    let arrow = if is_open { icons::DOWN } else { icons::FORWARD };
    arrow.paint(painter, rect.right_center() - vec2(6.0, 0.0), tokens::ICON_SIZE, lit);
    response
}
