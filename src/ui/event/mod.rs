//! The Events workspace: running a tournament, from its roster to its champion.

mod games;
mod lobby;
mod log;
mod matches;
mod parts;
mod players;
mod run;
mod setup;
mod stations;

use egui::{Label, RichText, Ui};

use super::widgets::{badge, icon_button, tabs};
use super::{UiContext, frame, icons, tokens};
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
}

impl<'a> EventContext<'a> {
    fn open(app: UiContext<'a>) -> Option<Self> {
        app.status.event.as_ref().map(|status| Self { app, status, event: status.journal.event() })
    }

    /// True if the order has taken effect, saved or not.
    fn order(&self, order: EventOrder) -> bool {
        let outcome = self.app.engine.execute(order);
        let is_refused = !matches!(outcome, Ok(()) | Err(CommandError::Unsaved(_)));
        self.app.report(outcome);
        !is_refused
    }

    fn act(&self, action: Action) -> bool {
        self.order(EventOrder::Act(action))
    }

    /// Acts, and says so in a toast that offers to undo it.
    fn act_with_undo(&self, action: Action, text: String) {
        if !self.act(action) {
            return;
        }
        let event = self.app.engine.status().event;
        if let Some(entry) = event.and_then(|event| Some(event.journal.undoable()?.id)) {
            self.app.toast_with_undo(text, move |app| app.engine.queue_order(EventOrder::Act(Action::Undo { entry })));
        }
    }
}

#[derive(Default)]
pub struct EventsWorkspace {
    page: Page,
    lobby: lobby::Lobby,
    matches: matches::Matches,
    players: players::Players,
    stations: stations::Stations,
    games: games::Games,
    setup: setup::Setup,
    log: log::Log,
}

impl EventsWorkspace {
    /// What must go on while another workspace is showing.
    pub fn poll(&mut self, app: UiContext) {
        if let Some(event_ui) = EventContext::open(app) {
            self.players.poll(event_ui);
            self.setup.poll(event_ui);
        }
    }

    pub fn show(&mut self, ui: &mut Ui, app: UiContext) {
        let Some(event_ui) = EventContext::open(app) else {
            self.page = Page::Run;
            frame::header(ui, "Events", |_| {}, |_| {});
            return self.lobby.show(ui, app);
        };
        let pages = [
            (Page::Run, "Run"),
            (Page::Players, "Players"),
            (Page::Stations, "Stations"),
            (Page::Games, "Games"),
            (Page::Setup, "Set-up"),
            (Page::Log, "Log"),
        ];
        let page_tabs = |ui: &mut Ui| self.page = tabs(ui, self.page, &pages).unwrap_or(self.page);
        frame::header(ui, &event_ui.event.name, page_tabs, |ui| undo_buttons(ui, event_ui));
        match self.page {
            Page::Run => self.page = run::show(ui, event_ui, &mut self.matches).unwrap_or(self.page),
            Page::Players => self.players.show(ui, event_ui),
            Page::Stations => self.stations.show(ui, event_ui),
            Page::Games => self.games.show(ui, event_ui),
            Page::Setup => self.setup.show(ui, event_ui),
            Page::Log => self.log.show(ui, event_ui),
        }
    }
}

/// From the right: Redo, Undo, and what Undo would take back.
fn undo_buttons(ui: &mut Ui, event_ui: EventContext) {
    let (undoable, redoable) = (event_ui.status.journal.undoable(), event_ui.status.journal.redoable());
    let buttons =
        [(icons::REDO, "Redo", redoable, EventOrder::Redo {}), (icons::UNDO, "Undo", undoable, EventOrder::Undo {})];
    for (icon, name, line, order) in buttons {
        if ui.add_enabled_ui(line.is_some(), |ui| icon_button(ui, icon, name)).inner.clicked() {
            event_ui.app.engine.queue_order(order);
        }
    }
    if !event_ui.status.is_saved {
        badge(ui, "NOT SAVED", event_ui.app.theme.alarm, tokens::GROUND)
            .on_hover_text("The disk refuses the event. Do not quit until this mark goes");
    } else if let Some(line) = undoable.filter(|_| ui.available_width() > 900.0) {
        ui.scope(|ui| {
            ui.set_max_width(240.0);
            ui.add(Label::new(RichText::new(&line.text).small().color(tokens::FAINT)).truncate());
        });
    }
}
