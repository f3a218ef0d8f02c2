//! The options of a Flipull game.

use std::sync::Arc;

use egui::Ui;

use crate::engine::{Command, PlayedStatus, Status};
use crate::game::flipull::stages::{STAGES, Stages};
use crate::game::flipull::{Course, Phase};
use crate::source::{Player, rom};
use crate::ui::UiContext;
use crate::ui::file_picker::FilePicker;
use crate::ui::widgets::{choice, field, hint, section, stepper, switch, wide_button};

pub struct FlipullOptions {
    is_advance: bool,
    /// From 1, as on screen.
    stage: u8,
    rom: FilePicker,
}

impl FlipullOptions {
    pub fn new(status: &Status) -> Self {
        let (is_advance, first) = match status.played {
            Some(PlayedStatus::Flipull { course: Course::Normal { first }, .. }) => (false, first),
            Some(PlayedStatus::Flipull { course: Course::Advance { first }, .. }) => (true, first),
            _ => (false, 0),
        };
        Self { is_advance, stage: first + 1, rom: FilePicker::default() }
    }

    fn course(&self) -> Course {
        let first = self.stage - 1;
        if self.is_advance { Course::Advance { first } } else { Course::Normal { first } }
    }

    pub fn show(&mut self, ui: &mut Ui, app: UiContext) {
        let before = self.course();
        let modes = [(false, "Normal"), (true, "Advance")];
        self.is_advance = field(ui, "Mode", |ui| choice(ui, Some(self.is_advance), &modes)).unwrap_or(self.is_advance);
        field(ui, "Stage", |ui| stepper(ui, "stage", &mut self.stage, 1..=STAGES));
        let mut hints = app.status.hints;
        if switch(ui, &mut hints, "Show the aim line and the best throw").changed() {
            app.send(Command::SetHints(hints));
        }
        let starts = [("New game", Player::Keyboard), ("Let the solver play", Player::Bot)];
        let clicked =
            starts.map(|(text, player)| wide_button(ui, text, player == Player::Keyboard).clicked().then_some(player));

        // A game that has not started follows the options as they change.
        let has_changed = self.stages(ui, app) || self.course() != before;
        let is_waiting = matches!(app.status.played, Some(PlayedStatus::Flipull { phase: Phase::Waiting, .. }));
        if let Some(player) =
            clicked.into_iter().flatten().next().or((has_changed && is_waiting).then_some(Player::Keyboard))
        {
            app.send(Command::PlayFlipull { course: self.course(), player });
        }
    }

    /// Says whether other stages were chosen.
    fn stages(&mut self, ui: &mut Ui, app: UiContext) -> bool {
        section(ui, "Stages");
        if !app.status.stages.is_built_in() {
            hint(ui, "Those of your ROM.");
            let goes_back = ui.button("Use Stackcast's own").clicked();
            if goes_back {
                app.send(Command::SetStages(Arc::clone(Stages::built_in())));
            }
            return goes_back;
        }
        hint(ui, "Stackcast's own. With your v1.0 ROM, it plays the real stages and deals.");
        self.rom.row(ui, "ROM…", "Open a Flipull ROM", "Or a path, then Enter");
        let Some(loaded) = self.rom.take(app).first().map(|path| rom::load(path)) else { return false };
        let Ok((stages, warning)) = loaded.map_err(|error| app.send(Command::Notify(error.to_string()))) else {
            return false;
        };
        app.send(Command::SetStages(stages));
        warning.into_iter().for_each(|warning| app.send(Command::Notify(warning)));
        true
    }
}
