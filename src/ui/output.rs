//! The ways out: the output's own window, text files, commands over HTTP, and sound.

use egui::{Button, Color32, Id, Slider, Ui, vec2};
use strum::VariantArray;

use super::widgets::{card, choice, field, hint, lamp, name_field, section, wide_button};
use super::{Request, UiContext};
use crate::config::preferences::{Backdrop, KeyColour, Preference};
use crate::config::token;
use crate::engine::Command;
use crate::sound;
use crate::view::Stat;

/// What each is called, and the end of its address.
const COMMANDS: [(&str, &str); 8] = [
    ("Show the post-game", "post-game?"),
    ("Back to live", "live?"),
    ("Records", "records?"),
    ("Reset player 1", "reset?seat=1&"),
    ("Full layout", "layout?name=full&"),
    ("Camera layout", "layout?name=compact&"),
    ("Award the game", "award?"),
    ("Mute", "mute?"),
];

#[derive(Default)]
pub struct OutputTab {
    /// The command whose address was copied last.
    copied: Option<&'static str>,
    /// While its slider is held.
    volume: Option<u8>,
}

/// Opens and closes the output's own window.
pub fn window_button(ui: &mut Ui, app: UiContext) {
    let (text, request) = match app.surroundings.output_alpha {
        Some(_) => ("Close the output window", Request::CloseOutputWindow),
        None => ("Open the output window", Request::OpenOutputWindow),
    };
    if wide_button(ui, text, false).on_hover_text("It holds no controls: for OBS or a projector").clicked() {
        app.ask(request);
    }
}

impl OutputTab {
    pub fn side(&mut self, ui: &mut Ui, app: UiContext) {
        window(ui, app);
        self.sound(ui, app);
        self.commands(ui, app);
        text_files(ui, app);
        section(ui, "Trouble");
        let restart = wide_button(ui, "Restart the graphics", false);
        if restart.on_hover_text("Ctrl+F5. For a picture that is stuck. Games and recordings go on.").clicked() {
            app.ask(Request::RestartGraphics);
        }
    }

    fn sound(&mut self, ui: &mut Ui, app: UiContext) {
        section(ui, "Sound");
        if !sound::IS_BUILT_IN {
            return hint(ui, "This build has none. `scripts/start`, or `--features full`, builds Stackcast with it.");
        }
        let mut sound = app.status.settings.sound;
        ui.horizontal(|ui| {
            ui.checkbox(&mut sound.is_muted, "Mute");
            ui.spacing_mut().slider_width = ui.available_width() - 66.0;
            let mut volume = self.volume.unwrap_or(sound.volume);
            let slider = ui.add_enabled(!sound.is_muted, Slider::new(&mut volume, 0..=100).suffix("%"));
            self.volume = slider.dragged().then_some(volume);
            sound.volume = if slider.dragged() { sound.volume } else { volume };
        });
        ui.checkbox(&mut sound.is_for_all, "For replays and live games too");
        if sound != app.status.settings.sound {
            app.prefer(Preference::Sound(sound));
            app.ask(Request::TrySound);
        }
    }

    fn commands(&mut self, ui: &mut Ui, app: UiContext) {
        section(ui, "Stream Deck");
        if let Some(command) = choice(ui, None, &[(true, "Post-game"), (false, "Back to live")]) {
            app.send(if command { Command::ShowPostGame } else { Command::GoLive });
        }
        let Some((address, _)) = app.status.listening else {
            return hint(ui, "Commands by address need the port. Start listening on the Live tab.");
        };
        let folders = app.engine.folders();
        let notify = |error: crate::fs::FileError| app.send(Command::Notify(error.to_string()));
        let menu = egui::ComboBox::from_id_salt("commands").selected_text("Copy a command's address");
        menu.width(ui.available_width()).height(420.0).show_ui(ui, |ui| {
            for (name, path) in COMMANDS {
                if ui.selectable_label(false, name).clicked()
                    && let Ok(token) = token::read(folders).map_or_else(|| token::renew(folders), Ok).map_err(notify)
                {
                    ui.ctx().copy_text(format!("http://{address}/api/command/{path}token={token}"));
                    self.copied = Some(name);
                }
            }
        });
        let Some(name) = self.copied else {
            return hint(ui, "A button that opens it gives the command, whichever window has the focus.");
        };
        hint(ui, &format!("Copied “{name}”. It holds your secret token: keep it off the stream."));
        if ui.button("Make a new token").on_hover_text("Every address copied so far stops working").clicked() {
            self.copied = token::renew(folders).map_err(notify).map_or(self.copied, |_| None);
        }
    }
}

fn window(ui: &mut Ui, app: UiContext) {
    let output = &app.status.settings.output;
    section(ui, "The output window");
    window_button(ui, app);
    let backdrops = [(Backdrop::Clear, "Clear"), (Backdrop::Key, "Key"), (Backdrop::Solid, "Solid")];
    if let Some(backdrop) = field(ui, "Behind", |ui| choice(ui, Some(output.backdrop), &backdrops)) {
        app.prefer(Preference::Backdrop(backdrop));
    }
    let is_clear = output.backdrop == Backdrop::Clear && app.surroundings.output_alpha != Some(false);
    if output.backdrop != Backdrop::Solid && !is_clear {
        field(ui, "Key", |ui| key_colour(ui, app, output.key_colour));
    }
    if app.surroundings.output_alpha.is_some() {
        card(ui, app.theme, |ui| {
            lamp(ui, app.theme.good, "Capture “Stackcast programme”");
            hint(
                ui,
                match output.backdrop {
                    Backdrop::Solid => "A double click on it fills the screen.",
                    _ if is_clear => "It is see-through. If OBS shows black behind the panels, choose Key.",
                    Backdrop::Clear => "This desktop has no see-through windows. In OBS, add a Color Key filter.",
                    Backdrop::Key => "In OBS, add a Color Key filter for this colour.",
                },
            );
        });
    }
}

fn key_colour(ui: &mut Ui, app: UiContext, current: KeyColour) {
    ui.spacing_mut().item_spacing.x = 4.0;
    for (colour @ KeyColour([r, g, b]), name) in KeyColour::NAMED {
        let stroke = if colour == current { (2.5, app.theme.text) } else { (1.0, app.theme.faint) };
        let swatch = ui.add(Button::new("").fill(Color32::from_rgb(r, g, b)).stroke(stroke).min_size(vec2(30.0, 30.0)));
        swatch.widget_info(|| egui::WidgetInfo::labeled(egui::Role::Button, true, name));
        if swatch.on_hover_text(name).clicked() {
            app.prefer(Preference::KeyColour(colour));
        }
    }
    match name_field(ui, Id::unique("key colour"), &current.to_string()).map(|text| text.parse()) {
        Some(Ok(colour)) => app.prefer(Preference::KeyColour(colour)),
        Some(Err(reason)) => app.send(Command::Notify(format!("The key colour stays: {reason}"))),
        None => {}
    }
}

fn text_files(ui: &mut Ui, app: UiContext) {
    section(ui, "Text files");
    let chosen = &app.status.settings.output.text_files;
    ui.scope(|ui| {
        ui.spacing_mut().item_spacing = vec2(4.0, 4.0);
        ui.spacing_mut().button_padding.x = 2.0;
        let size = vec2((ui.available_width() - 8.0) / 3.0, 30.0);
        for row in Stat::VARIANTS.chunks(3) {
            ui.horizontal(|ui| {
                for stat in row {
                    if ui.add_sized(size, Button::new(stat.label()).selected(chosen.contains(stat))).clicked() {
                        let kept = Stat::VARIANTS.iter().filter(|&it| chosen.contains(it) != (it == stat));
                        app.prefer(Preference::TextFiles(kept.copied().collect()));
                    }
                }
            });
        }
    });
    let Some(first) = chosen.first() else {
        return hint(ui, "Each stat that you choose is kept in a file, for a text source in OBS.");
    };
    let folder = app.engine.folders().text();
    hint(ui, &format!("One for each player, such as {}", folder.join(first.file_name(1)).display()));
    if ui.button("Copy the folder's path").clicked() {
        ui.ctx().copy_text(folder.display().to_string());
    }
}
