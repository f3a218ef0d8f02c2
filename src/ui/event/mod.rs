//! The organizer's desk. All of it fits the sidebar, so the programme stays in view, and on air.

mod games;
mod lobby;
mod log;
mod matches;
mod parts;
mod players;
mod run;
mod setup;
mod stations;

use std::cell::RefCell;

use egui::{Button, RichText, Ui, vec2};

use super::Desk;
use super::widgets::{choice, prose};
use crate::engine::{CommandError, DeskOrder, EventStatus};
use crate::tournament::{Action, Event};

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
enum Page {
    #[default]
    Run,
    Players,
    Stations,
    Games,
    Setup,
    Log,
}

/// What each page works with.
#[derive(Clone, Copy)]
struct Office<'a> {
    desk: Desk<'a>,
    status: &'a EventStatus,
    event: &'a Event,
    complaint: &'a Complaint,
}

/// Why the last thing asked for was refused.
#[derive(Default)]
struct Complaint(RefCell<Option<String>>);

impl Complaint {
    /// Says whether all went well.
    fn note(&self, outcome: Result<(), impl ToString>) -> bool {
        self.0.replace(outcome.as_ref().err().map(ToString::to_string));
        outcome.is_ok()
    }
}

impl<'a> Office<'a> {
    fn open(desk: Desk<'a>, complaint: &'a Complaint) -> Option<Self> {
        desk.status.event.as_ref().map(|status| Self { desk, status, event: status.journal.event(), complaint })
    }

    /// True if the order has taken effect, saved or not.
    fn order(&self, order: DeskOrder) -> bool {
        let outcome = self.desk.engine.execute(order);
        let is_refused = !matches!(outcome, Ok(()) | Err(CommandError::Unsaved(_)));
        self.complaint.note(outcome);
        !is_refused
    }

    fn act(&self, action: Action) -> bool {
        self.order(DeskOrder::Act(action))
    }
}

#[derive(Default)]
pub struct EventTab {
    page: Page,
    complaint: Complaint,
    lobby: lobby::Lobby,
    matches: matches::Matches,
    players: players::Players,
    stations: stations::Stations,
    games: games::Games,
    setup: setup::Setup,
    log: log::Log,
}

impl EventTab {
    /// What must go on while the tab is hidden.
    pub fn poll(&mut self, desk: Desk) {
        if let Some(office) = Office::open(desk, &self.complaint) {
            self.players.poll(office);
            self.setup.poll(office);
        }
    }

    /// Each page keeps its own place when it is scrolled.
    pub fn page(&self) -> u8 {
        self.page as u8
    }

    /// What stays in place above the scrolling page.
    pub fn head(&mut self, ui: &mut Ui, desk: Desk) {
        if let Some(office) = Office::open(desk, &self.complaint) {
            ui.add_space(4.0);
            undo_bar(ui, office);
            let rows = [
                [(Page::Run, "Run"), (Page::Players, "Players"), (Page::Stations, "Stations")],
                [(Page::Games, "Games"), (Page::Setup, "Set-up"), (Page::Log, "Log")],
            ];
            let clicked = ui.scope(|ui| {
                ui.spacing_mut().item_spacing.y = 4.0;
                rows.map(|pages| choice(ui, Some(self.page), &pages))
            });
            if let Some(page) = clicked.inner.into_iter().flatten().next() {
                (self.page, _) = (page, self.complaint.0.take());
            }
            if !office.status.is_saved {
                prose(ui, "The disk refuses the event. Do not quit until this line goes.", desk.theme.alarm);
            }
        }
        if let Some(text) = &*self.complaint.0.borrow() {
            prose(ui, text, desk.theme.alarm);
        }
    }

    pub fn side(&mut self, ui: &mut Ui, desk: Desk) {
        let Some(office) = Office::open(desk, &self.complaint) else {
            self.page = Page::Run;
            return self.lobby.show(ui, desk, &self.complaint);
        };
        match self.page {
            Page::Run => {
                self.page = run::show(ui, office).unwrap_or(self.page);
                self.matches.show(ui, office);
            }
            Page::Players => self.players.show(ui, office),
            Page::Stations => self.stations.show(ui, office),
            Page::Games => self.games.show(ui, office),
            Page::Setup => self.setup.show(ui, office),
            Page::Log => self.log.show(ui, office),
        }
    }
}

/// The event's name, and under it what Undo would take back.
fn undo_bar(ui: &mut Ui, office: Office) {
    let (undoable, redoable) = (office.status.journal.undoable(), office.status.journal.redoable());
    parts::row(ui, |ui| {
        ui.spacing_mut().item_spacing.x = 4.0;
        ui.spacing_mut().button_padding.x = 8.0;
        for (text, line, order) in [("Redo", redoable, DeskOrder::Redo {}), ("Undo", undoable, DeskOrder::Undo {})] {
            if ui.add_enabled(line.is_some(), Button::new(text).min_size(vec2(0.0, 34.0))).clicked() {
                office.order(order);
            }
        }
        ui.vertical(|ui| {
            ui.spacing_mut().item_spacing.y = 1.0;
            parts::line(ui, RichText::new(&office.event.name));
            parts::line(ui, RichText::new(undoable.map_or("", |line| &line.text)).small().weak());
        });
    });
}
