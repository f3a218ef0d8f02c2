//! The menu's sidebar: the player file and the rule set.

use egui::{Button, Key, RichText, Ui};

use super::secrets::tapped;
use super::{Mob4Menu, change, edit_options, file};
use crate::engine::{Command, Mob4State, PlayedStatus};
use crate::game::mob4::{Switch, Switches, Table};
use crate::library::players::Change;
use crate::timeline::clean_name;
use crate::ui::UiContext;
use crate::ui::widgets::{choice, drop_down, hint, section, switch, text_field, wide_button};

impl Mob4Menu {
    pub fn side(&mut self, ui: &mut Ui, app: UiContext) {
        let state = if let Some(PlayedStatus::Mob4 { state, .. }) = app.status.played { Some(state) } else { None };
        if !self.is_open {
            let leaves = matches!(state, Some(Mob4State::Over | Mob4State::Waiting)) && tapped(ui, Key::Escape);
            // The status is a picture old, so a game that has just been started may not be in it yet.
            let is_closed = state.is_none() && !matches!(app.engine.status().played, Some(PlayedStatus::Mob4 { .. }));
            if wide_button(ui, "Menu", true).clicked() || leaves || is_closed {
                self.is_open = true;
                app.send(Command::Pause);
            }
            return;
        }
        self.players(ui, app);
        rule_set(ui, app);
    }

    fn players(&mut self, ui: &mut Ui, app: UiContext) {
        const GUEST: &str = "No file (guest)";
        section(ui, "Player file");
        let mut chosen = file(app).map(str::to_owned);
        ui.horizontal(|ui| {
            let width = ui.available_width() - if chosen.is_some() { 84.0 } else { 0.0 };
            let files = app.status.mob4.files().iter().map(|file| (Some(file.name.clone()), file.name.clone()));
            let options = std::iter::once((None, GUEST.to_owned())).chain(files);
            if let Some(picked) =
                drop_down(ui, "Player file", width, (chosen.clone(), file(app).unwrap_or(GUEST)), options)
            {
                chosen = picked;
            }
            self.is_deleting ^= file(app).is_some() && ui.button("Delete").clicked();
        });
        match file(app) {
            Some(name) if self.is_deleting => {
                hint(ui, "Its exam, bests and unlocks go for good. Its replays and records stay.");
                ui.horizontal(|ui| {
                    if ui.button(RichText::new("Delete the file").color(app.theme.alarm)).clicked() {
                        change(app, Change::DeleteFile(name.to_owned()));
                    }
                    self.is_deleting = !ui.button("Keep it").clicked();
                });
            }
            Some(_) => {}
            None => {
                self.is_deleting = false;
                let field = text_field(&mut self.guest_name, Table::NAMELESS).char_limit(40);
                ui.add(field).on_hover_text("Your name on air and in the records");
            }
        }
        ui.horizontal(|ui| {
            let field = ui.add(
                text_field(&mut self.new_file, "Name of a new file")
                    .char_limit(40)
                    .desired_width(ui.available_width() - 102.0),
            );
            let name = clean_name(&self.new_file);
            let is_entered =
                field.lost_focus() && ui.input_mut(|input| input.consume_key(egui::Modifiers::NONE, Key::Enter));
            if (ui.add_enabled(!name.is_empty(), Button::new("Create")).clicked() || is_entered) && !name.is_empty() {
                change(app, Change::CreateFile(name.clone()));
                (chosen, self.new_file) = (Some(name), String::new());
            }
        });
        if chosen.as_deref() != file(app) {
            self.is_deleting = false;
            edit_options(app, |options| options.file = chosen);
        }
    }
}

fn rule_set(ui: &mut Ui, app: UiContext) {
    section(ui, "Rule set");
    edit_options(app, |options| {
        let sets = [(Switches::V1_5, "v1.5, the real game"), (Switches::WIKI, "Wiki")];
        options.switches = choice(ui, Some(options.switches), &sets).unwrap_or(options.switches);
        ui.collapsing("The eight differences", |ui| {
            for (number, (rule, text)) in (1..).zip(Switch::ALL) {
                let mut is_on = options.switches.has(rule);
                switch(ui, &mut is_on, RichText::new(format!("{number}. {text}")).small());
                options.switches = options.switches.with(rule, is_on);
            }
        });
        switch(ui, &mut options.opens_all, "Open everything")
            .on_hover_text("Every mode, stage and secret, for practice and events");
    });
}
