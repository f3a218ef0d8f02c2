//! MoB4's menu: a screen that leads through mode, rotation and options, and a sidebar for players and rules.

mod screen;
mod secrets;
mod side;
mod tiles;

use crate::engine::{Command, Mob4Choice, Mob4Command, Mob4Player, PlayedStatus, Status};
use crate::game::mob4::{Conditions, Mode, PlayerProgress, Rules};
use crate::library::players::{Change, Closed, Options};
use crate::ui::UiContext;
use secrets::Secrets;

/// The rows that Up and Down move between.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Row {
    Mode,
    Rotation,
    Stage,
    Start,
    Credits,
}

pub struct Mob4Menu {
    is_open: bool,
    row: Row,
    mode: Mode,
    stage: u8,
    /// The cheats. They are not saved, and the switches come from the options.
    cheats: Conditions,
    secrets: Secrets,
    guest_name: String,
    new_file: String,
    is_deleting: bool,
}

impl Mob4Menu {
    pub fn new(status: &Status) -> Self {
        let playing =
            if let Some(PlayedStatus::Mob4 { order, .. }) = &status.played { Some(order.rules) } else { None };
        let Rules { mode, stage, conditions, .. } = playing.unwrap_or_default();
        Self {
            is_open: playing.is_none(),
            row: Row::Mode,
            mode,
            stage,
            cheats: conditions,
            secrets: Secrets::new(conditions.has_cheats()),
            guest_name: status.settings.name.clone(),
            new_file: String::new(),
            is_deleting: false,
        }
    }

    pub fn is_open(&self) -> bool {
        self.is_open
    }

    fn has_cheat_menu(&self, app: UiContext) -> bool {
        self.secrets.has_cheat_menu || app.status.mob4.options.opens_all
    }

    fn rules(&self, app: UiContext, mode: Mode) -> Rules {
        let options = &app.status.mob4.options;
        let (system, cheats) =
            (options.system, if self.has_cheat_menu(app) { self.cheats } else { Conditions::default() });
        Rules {
            mode,
            system,
            sonic: options.sonic[system as usize],
            reverse: options.reverse[system as usize],
            conditions: Conditions { switches: options.switches, ..cheats },
            stage: self.stage,
            qualified: None,
        }
    }

    fn check(&self, app: UiContext, rules: &Rules) -> Result<(), Closed> {
        app.status.mob4.check(file(app), rules, false)
    }

    /// None without a player file.
    fn progress(&self, app: UiContext, mode: Mode) -> Option<PlayerProgress> {
        Some(app.status.mob4.file(file(app)?)?.progress(mode, self.rules(app, mode).conditions))
    }

    fn start(&mut self, app: UiContext, is_bot: bool) {
        let entrant = match file(app) {
            _ if is_bot => Mob4Player::Bot,
            Some(name) => Mob4Player::File(name.to_owned()),
            None => Mob4Player::Guest(self.guest_name.clone()),
        };
        let order = Mob4Choice { rules: self.rules(app, self.mode), entrant, opens_all: is_bot };
        for command in [Mob4Command::Play(order), Mob4Command::Confirm(true), Mob4Command::Confirm(false)] {
            app.send(Command::Mob4(command));
        }
        self.is_open = false;
    }
}

/// The chosen player file.
fn file<'a>(app: UiContext<'a>) -> Option<&'a str> {
    let save = &app.status.mob4;
    save.options.file.as_deref().filter(|name| save.file(name).is_some())
}

fn change(app: UiContext, change: Change) {
    app.send(Command::Mob4(Mob4Command::Change(change)));
}

/// Saves the options if `edit` changes them.
fn edit_options(app: UiContext, edit: impl FnOnce(&mut Options)) {
    let mut options = app.status.mob4.options.clone();
    edit(&mut options);
    if options != app.status.mob4.options {
        change(app, Change::SetOptions(options));
    }
}
