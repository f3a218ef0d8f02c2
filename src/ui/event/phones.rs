//! The QR codes for phones: the page that anybody may read, and a code for each scorekeeper.

use egui::{CentralPanel, Color32, Rect, Role, Sense, Ui, Vec2, WidgetInfo, vec2};
use qrcodegen::{QrCode, QrCodeEcc};

use super::EventContext;
use super::network::LanAddresses;
use super::parts::{buttons, entry, pick, rest, row};
use crate::engine::EventOrder;
use crate::tournament::{Action, Scorekeeper};
use crate::ui::widgets::{card, copyable, hint, named, prose, section};
use crate::ui::{frame, tokens};

const CODE_SIDE: f32 = 264.0;
/// The white margin that scanners need, in modules.
const QUIET_ZONE: i32 = 4;

#[derive(Default)]
pub struct Phones {
    addresses: LanAddresses,
    /// With none, the likeliest is used.
    chosen_address: Option<String>,
    /// The scorekeeper whose code is on screen. It is hidden until it is asked for, in case the window is on air.
    revealed: Option<String>,
}

impl Phones {
    pub fn show(&mut self, ui: &mut Ui, event_ui: EventContext) {
        CentralPanel::no_frame().show(ui, |ui| {
            frame::scrolling(ui, "phones", |ui| {
                let mut address = None;
                frame::flow(ui, 340.0, 3, |ui, index| {
                    section(ui, ["Network", "For players and guests", "Scorekeepers"][index]);
                    card(ui, event_ui.app.theme, |ui| match index {
                        0 => address = self.network(ui, event_ui),
                        1 => public_code(ui, event_ui, address.as_deref()),
                        _ => self.scorekeepers(ui, event_ui, address.as_deref()),
                    });
                });
            });
        });
    }

    /// Returns the address that the codes are for.
    fn network(&mut self, ui: &mut Ui, event_ui: EventContext) -> Option<String> {
        let addresses = self.addresses.show(ui, event_ui);
        let address = addresses.iter().find(|&it| Some(it) == self.chosen_address.as_ref()).or(addresses.first())?;
        if addresses.len() > 1 {
            let options = addresses.iter().map(|address| (address, address.clone()));
            if let Some(picked) = pick(ui, "This computer's address", (address, address), options) {
                self.chosen_address = Some(picked.clone());
            }
        }
        if is_on_lan(event_ui) {
            hint(ui, "Phones must be on this computer's network. They need no internet.");
        } else if event_ui.status.path.is_some() {
            hint(ui, "Phones cannot reach this computer until you choose The LAN. The stations then reconnect.");
        } else {
            hint(ui, "The demo stays on this computer. Open the address in a browser here to see what a phone would.");
        }
        Some(address.clone())
    }

    fn scorekeepers(&mut self, ui: &mut Ui, event_ui: EventContext, address: Option<&str>) {
        hint(ui, "A scorekeeper enters score cards and seats players, and can do nothing else. The log names them.");
        if let Some(name) = entry(ui, "scorekeeper", "The scorekeeper's name", "Add")
            && event_ui.order(EventOrder::AddScorekeeper { name: name.clone() })
        {
            self.revealed = Some(crate::timeline::clean_name(&name));
        }
        for scorekeeper in &event_ui.event.scorekeepers {
            ui.separator();
            ui.push_id(&scorekeeper.name, |ui| self.scorekeeper(ui, event_ui, scorekeeper, address));
        }
    }

    fn scorekeeper(&mut self, ui: &mut Ui, event_ui: EventContext, scorekeeper: &Scorekeeper, address: Option<&str>) {
        let (name, is_revealed) = (&scorekeeper.name, self.revealed.as_ref() == Some(&scorekeeper.name));
        row(ui, |ui| {
            if named(ui.button("Withdraw"), &format!("Withdraw {name}")).clicked() {
                let action = Action::WithdrawScorekeeper { name: name.clone() };
                event_ui.act_with_undo(action, format!("The code of {name} no longer works."));
            }
            if ui.button(if is_revealed { "Hide the code" } else { "Show the code" }).clicked() {
                self.revealed = (!is_revealed).then(|| name.clone());
            }
            rest(ui, name);
        });
        if let Some(address) = address.filter(|_| is_revealed) {
            let link = format!("http://{address}/event/scorekeeper#{}", scorekeeper.token.reveal());
            qr_code(ui, event_ui, &link, &format!("The code of {name}"));
            if buttons(ui, [("Copy the link", ())]).is_some() {
                ui.ctx().copy_text(link);
            }
            hint(ui, "Whoever scans this can enter scores, so keep it off the stream.");
        }
    }
}

fn is_on_lan(event_ui: EventContext) -> bool {
    event_ui.app.status.listening.is_some_and(|(_, is_public)| is_public)
}

fn public_code(ui: &mut Ui, event_ui: EventContext, address: Option<&str>) {
    hint(ui, "A page with who plays next, the standings and the bracket. It keeps itself up to date.");
    if let Some(link) = address.map(|address| format!("http://{address}/event")) {
        qr_code(ui, event_ui, &link, "The code of the event's page");
        copyable(ui, &link, "Copy the page's address");
    }
}

/// Its modules are whole pixels, so that they stay sharp.
fn qr_code(ui: &mut Ui, event_ui: EventContext, link: &str, name: &str) {
    if !is_on_lan(event_ui) {
        return prose(ui, "The code appears here once the event is on the LAN.", event_ui.app.theme.caution);
    }
    let Ok(code) = QrCode::encode_text(link, QrCodeEcc::Medium) else { return };
    let (area, response) = ui.allocate_exact_size(vec2(ui.available_width(), CODE_SIDE + tokens::GAP), Sense::hover());
    response.widget_info(|| WidgetInfo::labeled(Role::Image, true, name));
    let (modules, scale) = ((code.size() + 2 * QUIET_ZONE) as f32, ui.pixels_per_point());
    let module = (CODE_SIDE.min(area.width()) * scale / modules).floor() / scale;
    let corner = ((area.center() - Vec2::splat(module * modules / 2.0)) * scale).round() / scale;
    let whole = Rect::from_min_size(corner, Vec2::splat(module * modules));
    ui.painter().rect_filled(whole, tokens::RADIUS, Color32::WHITE);
    let mut mesh = egui::Mesh::default();
    for (x, y) in (0..code.size()).flat_map(|y| (0..code.size()).map(move |x| (x, y))) {
        if code.get_module(x, y) {
            let at = corner + vec2((x + QUIET_ZONE) as f32, (y + QUIET_ZONE) as f32) * module;
            mesh.add_colored_rect(Rect::from_min_size(at, Vec2::splat(module)), Color32::BLACK);
        }
    }
    ui.painter().add(mesh);
}
