//! The menu's screen. Arrows and Enter lead through it, and so does the mouse.

use egui::{Button, Frame, Grid, Key, RichText, ScrollArea, Ui, vec2};

use super::secrets::tapped;
use super::tiles::{self, Tile};
use super::{Mob4Menu, Row, edit_options, file};
use crate::engine::{Command, Mob4Command, Mob4State, PlayedStatus};
use crate::game::mob4::{Difficulty, Grade, Level, Mode, PlayerProgress, Rules, System};
use crate::library::players::Closed;
use crate::overlay::Face;
use crate::ui::widgets::{card, choice, hint, primary, prose, section, switch};
use crate::ui::{UiContext, frame};

const MODES: [&str; 4] = [
    "Climb to level Ω. Quick Jaftaws and survival earn 105 grades.",
    "20G from the first piece. From level 500 only shadows are left.",
    "A far harsher Hell, whose pieces lie about their shape.",
    "Fifteen stages of cards, good and bad. Outlast the deck.",
];
const SYSTEMS: [&str; 3] = [
    "Pieces rest flat. Short kicks, and one floor kick.",
    "The familiar kicks, with long 180s.",
    "Turns lean the way that you hold.",
];

impl Mob4Menu {
    pub fn show(&mut self, ui: &mut Ui, app: UiContext) {
        let theme = app.theme;
        // The cheat menu has a background of its own.
        let wash = if self.secrets.has_cheat_menu { 0.13 } else { 0.0 };
        ui.painter().rect_filled(ui.max_rect(), 0.0, theme.ground.lerp_to_gamma(theme.mode(Mode::Pandemonium), wash));
        ScrollArea::vertical().auto_shrink(false).show(ui, |ui| {
            Frame::new().inner_margin(egui::Margin::symmetric(28, 20)).show(ui, |ui| {
                ui.label(RichText::new("Master of Blocks 4").font(Face::Display.sized(30.0)));
                if !self.secrets.show_credits(ui, app) {
                    self.steps(ui, app);
                }
            });
        });
    }

    fn steps(&mut self, ui: &mut Ui, app: UiContext) {
        self.secrets.watch_escape(ui);
        self.modes(ui, app);
        self.rotations(ui, app);
        if self.mode == Mode::Activation {
            self.stages(ui, app);
        }
        if self.has_cheat_menu(app) {
            self.cheat_menu(ui, app);
        }
        ui.add_space(8.0);
        let width = ui.available_width() / 2.0 - 12.0;
        frame::flow(ui, width, 2, |ui, column| if column == 0 { self.buttons(ui, app) } else { self.records(ui, app) });
        if ui.memory(|memory| memory.focused().is_none()) {
            self.follow_keys(ui, app);
        }
    }

    fn heading(&self, ui: &mut Ui, app: UiContext, row: Row, title: &str) {
        ui.add_space(6.0);
        let text = RichText::new(title.to_uppercase()).size(11.5).extra_letter_spacing(1.2);
        ui.horizontal(|ui| {
            ui.set_max_height(16.0);
            ui.spacing_mut().interact_size.y = 16.0;
            ui.label(text.color(if self.row == row { app.theme.text } else { app.theme.label }));
            if self.row == row {
                prose(ui, "Left and Right choose. Enter goes on.", app.theme.control);
            }
        });
    }

    fn follow_keys(&mut self, ui: &Ui, app: UiContext) {
        let all = [Row::Mode, Row::Rotation, Row::Stage, Row::Start, Row::Credits];
        let rows: Vec<Row> =
            all.into_iter().filter(|&row| row != Row::Stage || self.mode == Mode::Activation).collect();
        let axis = |back, on| ui.input(|input| input.num_presses(on) as isize - input.num_presses(back) as isize);
        let turn = |index: usize, by: isize, count: usize| (index as isize + by).rem_euclid(count as isize) as usize;
        let (across, confirms) = (axis(Key::ArrowLeft, Key::ArrowRight), tapped(ui, Key::Enter));
        match self.row {
            Row::Mode => self.mode = Mode::ALL[turn(self.mode as usize, across, 4)],
            Row::Rotation => {
                edit_options(app, |options| options.system = System::ALL[turn(options.system as usize, across, 3)])
            }
            Row::Stage => self.stage = turn(usize::from(self.stage - 1), across, Rules::STAGES.into()) as u8 + 1,
            Row::Start if confirms && self.check(app, &self.rules(app, self.mode)).is_ok() => {
                return self.start(app, false);
            }
            Row::Credits if confirms => return self.secrets.open_credits(ui),
            Row::Start | Row::Credits => {}
        }
        let down = axis(Key::ArrowUp, Key::ArrowDown) + isize::from(confirms && self.row != Row::Start);
        self.row = rows[turn(rows.iter().position(|&row| row == self.row).unwrap_or(0), down, rows.len())];
    }

    fn modes(&mut self, ui: &mut Ui, app: UiContext) {
        self.heading(ui, app, Row::Mode, "Mode");
        let tiles = Mode::ALL.map(|mode| {
            let (rules, progress) = (Rules { stage: 1, ..self.rules(app, mode) }, self.progress(app, mode));
            let (verdict, percent) = (self.check(app, &rules), progress.as_ref().and_then(|it| it.percent_to(mode)));
            let foot = match (&verdict, &progress, percent) {
                (Ok(()), Some(progress), _) => best(progress, &rules),
                (Ok(()), None, _) => String::new(),
                (Err(Closed::ByCheat(_)), ..) => "Not with this cheat".to_owned(),
                (_, None, _) => "Locked: needs a player file".to_owned(),
                (_, _, Some(percent)) if mode == Mode::Pandemonium => {
                    format!("Locked: {percent}%, or reach 500 in Hell")
                }
                (_, _, Some(percent)) => format!("Locked: {percent}%"),
                (_, _, None) => "Locked: open Pandemonium first".to_owned(),
            };
            let share =
                percent.filter(|_| matches!(verdict, Err(Closed::Locked(_)))).map(|percent| percent as f32 / 100.0);
            Tile {
                title: mode.name(),
                text: MODES[mode as usize],
                foot,
                colour: app.theme.mode(mode),
                is_open: verdict.is_ok(),
                share,
            }
        });
        let height = if ui.available_width() < 1000.0 { 152.0 } else { 136.0 };
        if let Some(index) = tiles::show(ui, app.theme, &tiles, self.mode as usize, height) {
            (self.mode, self.row) = (Mode::ALL[index], Row::Rotation);
        }
    }

    fn rotations(&mut self, ui: &mut Ui, app: UiContext) {
        self.heading(ui, app, Row::Rotation, "Rotation system");
        let progress = self.progress(app, Mode::Heaven);
        let tiles = System::ALL.map(|system| {
            let foot =
                progress.as_ref().map(|progress| &progress.record(system).exam).map(|exam| match exam.precedent {
                    Some(class) if class > exam.qualified => {
                        format!("Qualified {}, trying for {class}", exam.qualified)
                    }
                    Some(_) => format!("Qualified {}. Caution!", exam.qualified),
                    None => format!("Qualified {}", exam.qualified),
                });
            let (text, colour) = (SYSTEMS[system as usize], app.theme.mode(self.mode));
            Tile { title: system.name(), text, foot: foot.unwrap_or_default(), colour, is_open: true, share: None }
        });
        edit_options(app, |options| {
            let height = if progress.is_some() { 108.0 } else { 92.0 };
            if let Some(index) = tiles::show(ui, app.theme, &tiles, options.system as usize, height) {
                (options.system, self.row) = (System::ALL[index], Row::Start);
            }
            ui.horizontal_wrapped(|ui| {
                switch(ui, &mut options.sonic[options.system as usize], "Sonic drop: Up drops, Down locks");
                ui.add_space(16.0);
                switch(ui, &mut options.reverse[options.system as usize], "Reverse the two turn buttons");
            });
        });
    }

    fn stages(&mut self, ui: &mut Ui, app: UiContext) {
        self.heading(ui, app, Row::Stage, "Stage");
        let rules = self.rules(app, self.mode);
        let width = (ui.available_width() + 4.0) / f32::from(Rules::STAGES) - 4.0;
        ui.horizontal(|ui| {
            (ui.spacing_mut().item_spacing.x, ui.spacing_mut().button_padding.x) = (4.0, 0.0);
            for rules in (1..=Rules::STAGES).map(|stage| Rules { stage, ..rules }) {
                let colour = if self.check(app, &rules).is_ok() { app.theme.text } else { app.theme.faint };
                let button =
                    Button::new(RichText::new(rules.stage_name()).color(colour)).selected(rules.stage == self.stage);
                if ui.add_sized(vec2(width, 30.0), button).clicked() {
                    self.stage = rules.stage;
                }
            }
        });
    }

    fn cheat_menu(&mut self, ui: &mut Ui, app: UiContext) {
        section(ui, "Cheats");
        let (cheats, difficulties) =
            (&mut self.cheats, Difficulty::ALL.map(|difficulty| (difficulty, difficulty.name())));
        cheats.difficulty = choice(ui, Some(cheats.difficulty), &difficulties).unwrap_or(cheats.difficulty);
        ui.horizontal(|ui| {
            switch(ui, &mut cheats.big_block, "Big Block");
            switch(ui, &mut cheats.max_gravity, "20G");
            let mut has_names = app.status.has_piece_names;
            if app.status.mob4.options.opens_all && switch(ui, &mut has_names, "Alternative piece names").changed() {
                app.send(Command::Mob4(Mob4Command::SetPieceNames(has_names)));
            }
            if cheats.difficulty == Difficulty::Life {
                hint(ui, "\"heaven\" <-- swift lie");
            }
        });
    }

    fn buttons(&mut self, ui: &mut Ui, app: UiContext) {
        let verdict = self.check(app, &self.rules(app, self.mode));
        let lit = |row| if self.row == row { (2.0, app.theme.text) } else { (1.0, app.theme.line) };
        let (start_stroke, credits_stroke) = (lit(Row::Start), lit(Row::Credits));
        let start = primary(Button::new(RichText::new(format!("Start {}", self.mode.name())).size(18.0)), true)
            .stroke(start_stroke);
        if ui
            .add_enabled_ui(verdict.is_ok(), |ui| ui.add_sized(vec2(ui.available_width() - 12.0, 52.0), start))
            .inner
            .clicked()
        {
            self.start(app, false);
        }
        ui.horizontal_wrapped(|ui| {
            if matches!(app.status.played, Some(PlayedStatus::Mob4 { state: Mob4State::Paused, .. }))
                && ui.button("Back to the game").clicked()
            {
                self.is_open = false;
            }
            let is_offered = !matches!(verdict, Err(Closed::ByCheat(_)));
            if ui.add_enabled(is_offered, Button::new("Let the bot play")).clicked() {
                self.start(app, true);
            }
            if ui.add(Button::new("Credits").stroke(credits_stroke)).clicked() {
                self.secrets.open_credits(ui);
            }
        });
        match verdict {
            Err(Closed::ByCheat(_)) => prose(ui, "Switch the cheat off to play this mode.", app.theme.caution),
            Err(closed) => prose(
                ui,
                &format!("Not yet: {closed}. “Open everything”, on the left, lets you practise it."),
                app.theme.caution,
            ),
            Ok(()) if file(app).is_none() => {
                hint(ui, "Without a player file there is no exam and no unlocking, and the grade stops at M.")
            }
            Ok(()) => {}
        }
    }

    fn records(&self, ui: &mut Ui, app: UiContext) {
        let Rules { mode, system, conditions, .. } = self.rules(app, self.mode);
        if mode == Mode::Activation {
            return;
        }
        card(ui, app.theme, |ui| {
            let barred = if conditions.has_cheats() { ". A game with cheats does not enter them" } else { "" };
            hint(ui, &format!("Records: {}, {}, {}{barred}", mode.name(), system.name(), conditions.switches.name()));
            ui.spacing_mut().interact_size.y = 22.0;
            Grid::new("records").spacing(vec2(22.0, 4.0)).show(ui, |ui| {
                for entry in app.status.mob4.table(mode, system, conditions.switches).entries {
                    let colour = if entry.name.is_empty() { app.theme.label } else { app.theme.text };
                    let figures = [
                        mode.grade_name(entry.grade).unwrap_or_default(),
                        entry.level.to_string(),
                        entry.time.to_string(),
                    ];
                    figures.into_iter().for_each(|text| _ = ui.label(RichText::new(text).monospace().color(colour)));
                    ui.add(egui::Label::new(entry.name).truncate());
                    ui.end_row();
                }
            });
        });
    }
}

/// A player's best in the mode of `rules`, with its rotation system.
fn best(progress: &PlayerProgress, rules: &Rules) -> String {
    let record = progress.record(rules.system);
    let level = |level: Level| match rules.mode.grade_name(Grade(level.section())) {
        Some(grade) => format!("Best: {grade}, level {level}"),
        None => format!("Best: level {level}"),
    };
    match rules.mode {
        Mode::Heaven => format!("Best: grade {}", record.heaven),
        Mode::Hell => level(record.hell),
        Mode::Pandemonium => level(record.pandemonium),
        Mode::Activation => format!("{} of {} stages passed", record.stage, Rules::STAGES),
    }
}
