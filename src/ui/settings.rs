//! The Settings workspace: profile, sound, keys, Stream Deck, text files, folders and motion.

use egui::{Button, Slider, Ui};
use strum::VariantArray;

use super::log_dialog::LogDialog;
use super::play::KeyEditor;
use super::widgets::{action, card, choice, copyable, drop_down, hint, switch};
use super::{Request, UiContext, frame, icons, players, stream, tokens};
use crate::config::preferences::Preference;
use crate::config::token::Token;
use crate::config::window::FirstSteps;
use crate::game::GameKind;
use crate::sound;
use crate::view::Stat;

/// What each is called, and the end of its address.
const COMMANDS: [(&str, &str); 15] = [
    ("Show the post-game", "post-game?"),
    ("Back to live", "live?"),
    ("Records", "records?"),
    ("Starting soon", "starting-soon?"),
    ("Be right back", "be-right-back?"),
    ("Mark the moment", "mark?"),
    ("Instant replay", "replay?"),
    ("Save a clip", "clip?"),
    ("Race my best", "race?"),
    ("Reset player 1", "reset?seat=1&"),
    ("Full layout", "layout?name=full&"),
    ("Camera layout", "layout?name=compact&"),
    ("Arm the next game", "arm?"),
    ("Award the game", "award?"),
    ("Mute", "mute?"),
];

#[derive(Default)]
pub struct SettingsWorkspace {
    pub keys: KeyEditor,
    keys_of: GameKind,
    /// While its slider is held.
    volume: Option<u8>,
    log: Option<LogDialog>,
}

impl SettingsWorkspace {
    pub fn show(&mut self, ui: &mut Ui, app: UiContext) {
        frame::header(ui, "Settings", |ui| _ = ui.weak("Changes are saved at once."), |_| {});
        let titles = ["Profile", "Keys", "Text files", "Sound", "Stream Deck", "Folders", "On air", "Trouble"];
        frame::scrolling(ui, "settings", |ui| {
            ui.add_space(tokens::GAP);
            let min_width = (ui.available_width() / 3.0 - tokens::MARGIN).max(340.0);
            frame::flow(ui, min_width, titles.len(), |ui, index| {
                card(ui, app.theme, |ui| {
                    ui.label(egui::RichText::new(titles[index]).size(15.0));
                    match index {
                        0 => profile(ui, app),
                        1 => self.keys(ui, app),
                        2 => text_files(ui, app),
                        3 => self.sound(ui, app),
                        4 => stream_deck(ui, app),
                        5 => folders(ui, app),
                        6 => on_air(ui, app),
                        _ => trouble(ui, app, &mut self.log),
                    }
                });
                ui.add_space(tokens::SMALL_GAP);
            });
        });
        self.log.take_if(|log| log.show(ui, app).is_break());
    }

    fn keys(&mut self, ui: &mut Ui, app: UiContext) {
        self.keys_of = choice(ui, Some(self.keys_of), &super::play::GAMES).unwrap_or(self.keys_of);
        self.keys.show(ui, app, self.keys_of);
    }

    fn sound(&mut self, ui: &mut Ui, app: UiContext) {
        if !sound::IS_BUILT_IN {
            return hint(ui, "This build has none. `scripts/start`, or `--features full`, builds Stackcast with it.");
        }
        let mut sound = app.status.settings.sound;
        super::widgets::field_of_width(ui, "Volume", 64.0, |ui, label| {
            ui.spacing_mut().slider_width = ui.available_width() - 70.0;
            ui.visuals_mut().selection.bg_fill = tokens::ACCENT;
            let mut volume = self.volume.unwrap_or(sound.volume);
            let slider =
                ui.add_enabled(!sound.is_muted, Slider::new(&mut volume, 0..=100).suffix("%")).labelled_by(label);
            self.volume = slider.dragged().then_some(volume);
            sound.volume = if slider.dragged() { sound.volume } else { volume };
        });
        switch(ui, &mut sound.is_muted, "Mute");
        switch(ui, &mut sound.is_for_all, "For replays and live games too");
        if sound != app.status.settings.sound {
            app.prefer(Preference::Sound(sound));
            app.ask(Request::TrySound);
        }
    }
}

fn profile(ui: &mut Ui, app: UiContext) {
    players::own_name(ui, app);
    players::own_region(ui, app);
    hint(
        ui,
        "They are those of the first live player and of the games that you play here. An emulator tells its own region.",
    );
}

fn on_air(ui: &mut Ui, app: UiContext) {
    let (mut reduces_motion, mut keeps_invisible) =
        (app.status.settings.show.reduces_motion, app.status.settings.show.keeps_invisible);
    if switch(ui, &mut reduces_motion, "Reduce motion")
        .on_hover_text("No confetti, rolling scores, sweeps or pulses")
        .changed()
    {
        app.change_show(|show| show.reduces_motion = reduces_motion);
    }
    let what = "In TetrisGYM's invisible mode, the audience sees the stack only once the game is over";
    if switch(ui, &mut keeps_invisible, "Show invisible games invisible").on_hover_text(what).changed() {
        app.change_show(|show| show.keeps_invisible = keeps_invisible);
    }
}

fn stream_deck(ui: &mut Ui, app: UiContext) {
    hint(ui, "A button that opens a command's address gives that command, whichever window has the focus.");
    let Some((address, _)) = app.status.listening else { return stream::listen(ui, app) };
    let folders = app.engine.folders();
    let (title, commands) =
        ("Copy a command's address", COMMANDS.map(|(name, path)| (Some((name, path)), name.to_owned())));
    if let Some(Some((name, path))) = drop_down(ui, title, ui.available_width(), (None, title), commands)
        && let Some(token) = app.report(Token::Command.read_or_make(folders))
    {
        ui.ctx().copy_text(format!("http://{address}/api/command/{path}token={token}"));
        app.toast(format!("Copied “{name}”. It holds your secret token: keep it off the stream."));
    }
    hint(ui, "A command acts on main. Add &output=NAME for another output.");
    if ui.button("Make a new token").on_hover_text("Every address copied so far stops working").clicked()
        && app.report(Token::Command.renew(folders)).is_some()
    {
        app.toast("The old addresses no longer work.");
    }
}

fn text_files(ui: &mut Ui, app: UiContext) {
    hint(ui, "Each stat that you choose is kept in a file for each player, for a text source in OBS.");
    let chosen = &app.status.settings.output.text_files;
    ui.horizontal_wrapped(|ui| {
        ui.spacing_mut().item_spacing = egui::Vec2::splat(tokens::SMALL_GAP);
        ui.spacing_mut().button_padding = egui::vec2(10.0, 2.0);
        ui.spacing_mut().interact_size.y = 24.0;
        for stat in Stat::VARIANTS {
            let chip = Button::new(egui::RichText::new(stat.label()).small())
                .corner_radius(12)
                .selected(chosen.contains(stat));
            if ui.add(chip).clicked() {
                let kept = Stat::VARIANTS.iter().filter(|&it| chosen.contains(it) != (it == stat));
                app.prefer(Preference::TextFiles(kept.copied().collect()));
            }
        }
    });
    if let Some(first) = chosen.first() {
        let path = app.engine.folders().text().join(first.file_name(1));
        copyable(ui, &path.display().to_string(), "Copy the file's path");
    }
}

fn folders(ui: &mut Ui, app: UiContext) {
    let folders = app.engine.folders();
    let named = [
        ("Replays", folders.replays.clone()),
        ("Library and events", folders.data.clone()),
        ("Settings, layouts and themes", folders.config("")),
        ("Text files", folders.text()),
        ("Clips", folders.clips()),
    ];
    for (name, path) in named {
        hint(ui, name);
        copyable(ui, &path.display().to_string(), &format!("Copy the path of: {name}"));
    }
}

fn trouble(ui: &mut Ui, app: UiContext, log: &mut Option<LogDialog>) {
    hint(ui, "If a picture is stuck, restart the graphics (Ctrl+F5). Games and recordings go on.");
    ui.horizontal_wrapped(|ui| {
        if action(ui, icons::REDO, "Restart the graphics", false).clicked() {
            app.ask(Request::RestartGraphics);
        }
        if ui.button("Show the log").clicked() {
            *log = Some(LogDialog::open(&app.engine.folders().log()));
        }
        if ui.button("Show the first steps again").clicked() {
            app.prefer(Preference::FirstSteps(FirstSteps::default()));
            app.go_to(super::Page::Stream);
        }
    });
}
