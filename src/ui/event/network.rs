//! Whether the port is on the LAN, and the addresses at which stations and phones then reach it.

use egui::Ui;

use super::EventContext;
use crate::source::{DEFAULT_ADDRESS, lan};
use crate::tournament::Action;
use crate::ui::widgets::{choice, wide_button};

/// This computer's hosts on the LAN, found when they are first wanted.
#[derive(Default)]
pub struct LanAddresses(Option<Vec<String>>);

impl LanAddresses {
    /// Shows the choice between this computer and the LAN. Returns each address as `HOST:PORT`, the likeliest first.
    pub fn show(&mut self, ui: &mut Ui, event_ui: EventContext) -> Vec<String> {
        let Some((address, is_public)) = event_ui.app.status.listening else {
            if wide_button(ui, &format!("Listen on {DEFAULT_ADDRESS}"), true).clicked() {
                crate::server::listen_on_default(event_ui.app.engine);
            }
            return Vec::new();
        };
        if event_ui.status.path.is_some()
            && let Some(on) = choice(ui, Some(is_public), &[(false, "This computer"), (true, "The LAN")])
            && on != is_public
        {
            if on == event_ui.event.is_on_lan {
                event_ui.app.refuse("The address was given with --listen. Start again without it");
            } else {
                event_ui.act(Action::SetLan { on });
            }
        }
        if !is_public || !address.ip().is_loopback() {
            self.0 = None;
            return vec![address.to_string()];
        }
        self.0.get_or_insert_with(lan::own_hosts).iter().map(|host| format!("{host}:{}", address.port())).collect()
    }
}
