//! The options of a game of NES Tetris.

use egui::{RichText, Ui};

use crate::engine::{Command, PlayedStatus, Status};
use crate::game::tetris::{Mode, Rules, Seed};
use crate::source::Player;
use crate::ui::UiContext;
use crate::ui::widgets::{choice, field, stepper, switch, text_field, wide_button};

pub struct TetrisOptions {
    rules: Rules,
    seed: String,
}

impl TetrisOptions {
    pub fn new(status: &Status) -> Self {
        let rules = if let Some(PlayedStatus::Tetris { rules, .. }) = status.played { rules } else { Rules::default() };
        Self { rules, seed: rules.seed.map(String::from).unwrap_or_default() }
    }

    pub fn show(&mut self, ui: &mut Ui, app: UiContext) {
        let before = self.rules;
        let is_valid = self.options(ui, app);
        ui.add_space(4.0);
        ui.add_enabled_ui(is_valid, |ui| {
            // A game that has not started follows the options as they change.
            let follows = self.rules != before
                && matches!(app.status.played, Some(PlayedStatus::Tetris { is_waiting: true, is_practice: false, .. }));
            if wide_button(ui, "New game", true).clicked() || follows {
                app.send(Command::Play { rules: self.rules, player: Player::Keyboard });
            }
            if wide_button(ui, "Let the bot play", false).clicked() {
                app.send(Command::Play { rules: self.rules, player: Player::Bot });
            }
        });
    }

    /// Says whether the options can be played.
    fn options(&mut self, ui: &mut Ui, app: UiContext) -> bool {
        let rules = &mut self.rules;
        rules.mode =
            field(ui, "Type", |ui| choice(ui, Some(rules.mode), &[(Mode::A, "A: endless"), (Mode::B, "B: 25 lines")]))
                .unwrap_or(rules.mode);
        field(ui, "Level", |ui| {
            let level = &mut rules.start_level.0;
            stepper(ui, "level", level, 0..=u8::MAX);
            *level = choice(ui, Some(*level), &[(18, "18"), (19, "19"), (29, "29")]).unwrap_or(*level);
        });
        if rules.mode == Mode::B {
            let heights = [(0, "0"), (1, "1"), (2, "2"), (3, "3"), (4, "4"), (5, "5")];
            rules.height = field(ui, "Height", |ui| choice(ui, Some(rules.height), &heights)).unwrap_or(rules.height);
        }
        field(ui, "Seed", |ui| ui.add(text_field(&mut self.seed, "None: random pieces").char_limit(6)));
        let seed = Some(self.seed.trim()).filter(|text| !text.is_empty()).map(str::parse::<Seed>).transpose();
        match seed {
            Ok(seed) => rules.seed = seed,
            Err(reason) => drop(ui.label(RichText::new(reason).small().color(app.theme.caution))),
        }
        switch(ui, &mut rules.score_cap, "Cap the game's score at 999,999")
            .on_hover_text("As on the cartridge. The statistics still work out the true score.");
        let mut is_doubled = rules.double_speed_level.is_some();
        switch(ui, &mut is_doubled, "Double speed from level 39");
        rules.double_speed_level = is_doubled.then_some(Rules::DOUBLE_SPEED_LEVEL);
        seed.is_ok()
    }
}
