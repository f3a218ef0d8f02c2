//! The dialog that says how an output gets into OBS.

use std::net::SocketAddr;
use std::ops::ControlFlow;

use egui::{Id, RichText, Ui};

use crate::config::token::Token;
use crate::engine::OutputStatus;
use crate::source::lan;
use crate::ui::widgets::{action, copyable, hint, lamp, section};
use crate::ui::{UiContext, frame, icons};

pub fn dialog(ui: &Ui, app: UiContext, output: &OutputStatus) -> ControlFlow<()> {
    let name = &output.settings.name;
    frame::dialog(ui, &format!("Add {name} to OBS"), 470.0, |ui| {
        let Some((address, is_public)) = app.status.listening else {
            super::connect::listen(ui, app);
            return ControlFlow::Continue(());
        };
        let size = app.shape_of(output);
        ui.label("1.  Under Sources in OBS, press + and choose Browser.");
        ui.label("2.  Paste this address as its URL.");
        copyable(ui, &format!("http://{address}/output/{name}"), "Copy the address");
        ui.label(format!("3.  Set its Width to {} and its Height to {}.", size.x, size.y));
        ui.label("4.  Tick “Use custom frame rate”, and set FPS to 60.");
        ui.add_space(4.0);
        match output.viewers {
            0 => lamp(ui, app.theme.caution, "Waiting for OBS to connect…"),
            _ => lamp(ui, app.theme.good, "Connected. This output is on air."),
        }
        hint(ui, "It is see-through around the panels, and needs no window to stay open. OBS reconnects by itself.");
        section(ui, "OBS on another computer");
        if is_public {
            on_lan(ui, app, address, name);
        } else {
            hint(
                ui,
                "Start with “stackcast live --listen 0.0.0.0:3338”, or put an event on the LAN. Its address is then here.",
            );
        }
        ControlFlow::Continue(())
    })
}

/// The address holds the view token, so it is copied and never shown.
fn on_lan(ui: &mut Ui, app: UiContext, address: SocketAddr, name: &str) {
    let (id, folders) = (Id::unique("own hosts"), app.engine.folders());
    let hosts = ui.data_mut(|data| data.get_temp_mut_or_insert_with(id, lan::own_hosts).clone());
    let hosts = if address.ip().is_loopback() { hosts } else { vec![address.ip().to_string()] };
    ui.horizontal_wrapped(|ui| {
        for host in hosts {
            if action(ui, icons::COPY, &format!("Copy the address on {host}"), false).clicked()
                && let Some(token) = app.report(Token::View.read_or_make(folders))
            {
                let host = if host.contains(':') { format!("[{host}]") } else { host };
                ui.ctx().copy_text(format!("http://{host}:{}/output/{name}?token={token}", address.port()));
                app.toast("Copied. Whoever has this address can watch your outputs.");
            }
        }
        if ui
            .button(RichText::new("Make a new view token"))
            .on_hover_text("Every address copied so far stops working")
            .clicked()
            && app.report(Token::View.renew(folders)).is_some()
        {
            app.toast("The old addresses no longer work.");
        }
    });
}
