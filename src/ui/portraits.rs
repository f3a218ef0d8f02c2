//! The dialog that gives players an avatar and a flag. They go by name, so they follow a player to every game and event.

use std::ops::ControlFlow;

use egui::{Label, Ui};

use super::picture_picker::{PicturePicker, thumbnail};
use super::widgets::{card, drop_down, hint, icon_button, split_row, text_field};
use super::{UiContext, frame, icons};
use crate::config::preferences::Preference;
use crate::config::show::{PlayerSettings, Show};
use crate::format::flags::Flag;
use crate::format::record_csv::player_key;
use crate::timeline::clean_name;
use crate::view::Presentation;

/// Those past this many are found by typing their name.
const MAX_LISTED: usize = 24;

#[derive(Default)]
pub struct PortraitsDialog {
    search: String,
    /// The player whose avatar is being chosen.
    choosing: Option<(String, PicturePicker)>,
}

/// The user, the players on air and in the event, and all who have a flag or an avatar.
fn names(app: UiContext) -> Vec<String> {
    let status = app.status;
    let entrants = status.event.iter().flat_map(|event| &event.journal.event().players).map(|player| &player.name);
    let all = [&status.settings.name].into_iter().chain(status.slots.iter().map(|slot| &slot.name)).chain(entrants);
    let mut seen = std::collections::HashSet::new();
    let all = all.chain(status.settings.show.players.iter().map(|player| &player.name));
    all.filter(|name| seen.insert(player_key(name))).cloned().collect()
}

impl PortraitsDialog {
    pub fn show(&mut self, ui: &Ui, app: UiContext) -> ControlFlow<()> {
        frame::dialog(ui, "Avatars and flags", 520.0, |ui| {
            hint(ui, "They go by the player's name, and are shown on nameplates and on the Next match card.");
            ui.add(text_field(&mut self.search, "Find a player, or type a new name").char_limit(40));
            let (typed, presentation) = (clean_name(self.search.trim()), app.engine.presentation());
            let mut names = names(app);
            names.retain(|name| player_key(name).contains(&player_key(&typed)));
            if !typed.is_empty() && names.iter().all(|name| player_key(name) != player_key(&typed)) {
                names.push(typed);
            }
            for name in names.iter().take(MAX_LISTED) {
                ui.push_id(name, |ui| card(ui, app.theme, |ui| self.player(ui, app, name, &presentation)));
            }
            if names.len() > MAX_LISTED {
                hint(ui, &format!("Type a name to find the other {}.", names.len() - MAX_LISTED));
            }
            ControlFlow::Continue(())
        })
    }

    fn player(&mut self, ui: &mut Ui, app: UiContext, name: &str, presentation: &Presentation) {
        let before = app.status.settings.show.player(name);
        let (mut player, flag) = (before.clone(), Flag::of(&before.flag));
        let is_choosing = self.choosing.as_ref().is_some_and(|(whose, _)| whose == name);
        let controls = |ui: &mut Ui| {
            let flags = Flag::all().iter().map(|flag| (flag.code, flag.name.to_owned()));
            let current = flag.map_or(("", "No flag"), |flag| (flag.code, flag.name));
            let options = [("", "No flag".to_owned())].into_iter().chain(flags);
            if let Some(code) = drop_down(ui, &format!("Flag of {name}"), 160.0, current, options) {
                code.clone_into(&mut player.flag);
            }
            thumbnail(ui, flag.map(|flag| &flag.image), 30.0);
            if super::widgets::named(ui.button("Avatar…"), &format!("Avatar of {name}")).clicked() {
                self.choosing = (!is_choosing).then(|| (name.to_owned(), PicturePicker::default()));
            }
            if !player.avatar.is_empty()
                && icon_button(ui, icons::REMOVE, &format!("Remove the avatar of {name}")).clicked()
            {
                player.avatar.clear();
            }
        };
        split_row(ui, controls, |ui| {
            thumbnail(ui, presentation.portrait(name).and_then(|portrait| portrait.avatar.as_ref()), 30.0);
            ui.add(Label::new(name).truncate());
        });
        if let Some((_, picker)) = self.choosing.as_mut().filter(|_| is_choosing)
            && let Some(avatar) = picker.show_and_keep(ui, app, "an avatar")
        {
            player = PlayerSettings { avatar, ..player };
            self.choosing = None;
        }
        if player != before {
            app.change_show(|show| show.set_player(player));
        }
    }
}

impl UiContext<'_> {
    pub(super) fn change_show(&self, change: impl FnOnce(&mut Show)) {
        let mut show = Show::clone(&self.status.settings.show);
        change(&mut show);
        self.prefer(Preference::Show(Box::new(show)));
    }
}
