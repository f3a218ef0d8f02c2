//! The organizer's desk. All of it fits the sidebar, so the output stays in view, and on air.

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

use super::UiContext;
use super::widgets::{choice, prose};
use crate::engine::{CommandError, EventOrder, EventStatus};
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
struct EventContext<'a> {
    app: UiContext<'a>,
    status: &'a EventStatus,
    event: &'a Event,
    last_error: &'a LastError,
}

/// Why the last thing asked for was refused.
#[derive(Default)]
struct LastError(RefCell<Option<String>>);

impl LastError {
    /// Says whether all went well.
    fn note(&self, outcome: Result<(), impl ToString>) -> bool {
        self.0.replace(outcome.as_ref().err().map(ToString::to_string));
        outcome.is_ok()
    }
}

impl<'a> EventContext<'a> {
    fn open(app: UiContext<'a>, last_error: &'a LastError) -> Option<Self> {
        app.status.event.as_ref().map(|status| Self { app, status, event: status.journal.event(), last_error })
    }

    /// True if the order has taken effect, saved or not.
    fn order(&self, order: EventOrder) -> bool {
        let outcome = self.app.engine.execute(order);
        let is_refused = !matches!(outcome, Ok(()) | Err(CommandError::Unsaved(_)));
        self.last_error.note(outcome);
        !is_refused
    }

    fn act(&self, action: Action) -> bool {
        self.order(EventOrder::Act(action))
    }
}

#[derive(Default)]
pub struct EventTab {
    page: Page,
    last_error: LastError,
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
    pub fn poll(&mut self, app: UiContext) {
        if let Some(event_ui) = EventContext::open(app, &self.last_error) {
            self.players.poll(event_ui);
            self.setup.poll(event_ui);
        }
    }

    /// Each page keeps its own place when it is scrolled.
    pub fn page(&self) -> u8 {
        self.page as u8
    }

    /// What stays in place above the scrolling page.
    pub fn head(&mut self, ui: &mut Ui, app: UiContext) {
        if let Some(event_ui) = EventContext::open(app, &self.last_error) {
            ui.add_space(4.0);
            undo_bar(ui, event_ui);
            let rows = [
                [(Page::Run, "Run"), (Page::Players, "Players"), (Page::Stations, "Stations")],
                [(Page::Games, "Games"), (Page::Setup, "Set-up"), (Page::Log, "Log")],
            ];
            let clicked = ui.scope(|ui| {
                ui.spacing_mut().item_spacing.y = 4.0;
                rows.map(|pages| choice(ui, Some(self.page), &pages))
            });
            if let Some(page) = clicked.inner.into_iter().flatten().next() {
                (self.page, _) = (page, self.last_error.0.take());
            }
            if !event_ui.status.is_saved {
                prose(ui, "The disk refuses the event. Do not quit until this line goes.", app.theme.alarm);
            }
        }
        if let Some(text) = &*self.last_error.0.borrow() {
            prose(ui, text, app.theme.alarm);
        }
    }

    pub fn side(&mut self, ui: &mut Ui, app: UiContext) {
        let Some(event_ui) = EventContext::open(app, &self.last_error) else {
            self.page = Page::Run;
            return self.lobby.show(ui, app, &self.last_error);
        };
        match self.page {
            Page::Run => {
                self.page = run::show(ui, event_ui).unwrap_or(self.page);
                self.matches.show(ui, event_ui);
            }
            Page::Players => self.players.show(ui, event_ui),
            Page::Stations => self.stations.show(ui, event_ui),
            Page::Games => self.games.show(ui, event_ui),
            Page::Setup => self.setup.show(ui, event_ui),
            Page::Log => self.log.show(ui, event_ui),
        }
    }
}

/// The event's name, and under it what Undo would take back.
fn undo_bar(ui: &mut Ui, event_ui: EventContext) {
    let (undoable, redoable) = (event_ui.status.journal.undoable(), event_ui.status.journal.redoable());
    parts::row(ui, |ui| {
        ui.spacing_mut().item_spacing.x = 4.0;
        ui.spacing_mut().button_padding.x = 8.0;
        for (text, line, order) in [("Redo", redoable, EventOrder::Redo {}), ("Undo", undoable, EventOrder::Undo {})] {
            if ui.add_enabled(line.is_some(), Button::new(text).min_size(vec2(0.0, 34.0))).clicked() {
                event_ui.app.engine.queue_order(order);
            }
        }
        ui.vertical(|ui| {
            ui.spacing_mut().item_spacing.y = 1.0;
            parts::line(ui, RichText::new(&event_ui.event.name));
            parts::line(ui, RichText::new(undoable.map_or("", |line| &line.text)).small().weak());
        });
    });
}
