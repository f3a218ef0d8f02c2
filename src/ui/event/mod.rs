//! The Events workspace: running a tournament, from its roster to its champion.

mod bracket;
mod games;
mod lobby;
mod log;
mod match_card;
mod matches;
mod network;
mod parts;
mod phones;
mod players;
mod queue;
mod rules;
mod run;
mod seeding;
mod setup;
mod station_grid;
mod stations;

use std::collections::HashMap;

use egui::{Label, RichText, Ui};

use super::widgets::{badge, icon_button, tabs};
use super::{UiContext, frame, icons, tokens};
use crate::config::outputs::{MAIN, SceneKind};
use crate::engine::{CommandError, EventOrder, EventStatus};
use crate::tournament::{Action, Event, RunningGames, Scene, StationId};
use crate::view::AnyView;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
enum Page {
    #[default]
    Run,
    Players,
    Stations,
    Bracket,
    Games,
    Phones,
    Setup,
    Log,
}

/// What the stations show just now.
#[derive(Default)]
struct StationScreens {
    views: HashMap<StationId, AnyView>,
    running: RunningGames,
}

/// What each page works with.
#[derive(Clone, Copy)]
struct EventContext<'a> {
    app: UiContext<'a>,
    status: &'a EventStatus,
    event: &'a Event,
    screens: &'a StationScreens,
}

impl<'a> EventContext<'a> {
    fn open(app: UiContext<'a>, screens: &'a StationScreens) -> Option<Self> {
        app.status.event.as_ref().map(|status| Self { app, status, event: status.journal.event(), screens })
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

    /// `main` may be on a scene that is not the event's.
    fn show_on_main(&self, scene: Scene) {
        if self.act(Action::Show { scene }) {
            self.app.set_scene(MAIN, SceneKind::Live);
        }
    }

    /// Acts, and says so in a toast that offers to undo it.
    fn act_with_undo(&self, action: Action, text: String) {
        if !self.act(action) {
            return;
        }
        let event = self.app.engine.event_status();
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
    bracket: bracket::Bracket,
    games: games::Games,
    phones: phones::Phones,
    setup: setup::Setup,
    log: log::Log,
}

impl EventsWorkspace {
    /// What must go on while another workspace is showing.
    pub fn poll(&mut self, app: UiContext) {
        if let Some(event_ui) = EventContext::open(app, &StationScreens::default()) {
            self.players.poll(event_ui);
            self.setup.poll(event_ui);
        }
    }

    pub fn show(&mut self, ui: &mut Ui, app: UiContext) {
        let views = app.engine.station_views();
        let running = app.status.event.as_ref().map(|status| status.running_games(&views)).unwrap_or_default();
        let screens = StationScreens { views, running };
        let Some(event_ui) = EventContext::open(app, &screens) else {
            self.setup.close();
            *self = Self {
                lobby: std::mem::take(&mut self.lobby),
                setup: std::mem::take(&mut self.setup),
                ..Self::default()
            };
            frame::header(ui, "Events", |_| {}, |_| {});
            return self.lobby.show(ui, app);
        };
        let pages = [
            (Page::Run, "Run"),
            (Page::Players, "Players"),
            (Page::Stations, "Stations"),
            (Page::Bracket, "Bracket"),
            (Page::Games, "Games"),
            (Page::Phones, "Phones"),
            (Page::Setup, "Set-up"),
            (Page::Log, "Log"),
        ];
        let page_tabs = |ui: &mut Ui| {
            self.page = tabs(ui, self.page, &pages).unwrap_or(self.page);
            if self.setup.has_unapplied_rules() && self.page != Page::Setup {
                badge(ui, "RULES NOT APPLIED", app.theme.caution, tokens::GROUND)
                    .on_hover_text("Apply or drop your changes under Set-up");
            }
        };
        frame::header(ui, &event_ui.event.name, page_tabs, |ui| undo_buttons(ui, event_ui));
        match self.page {
            Page::Run => self.page = run::show(ui, event_ui, &mut self.matches).unwrap_or(self.page),
            Page::Players => self.players.show(ui, event_ui),
            Page::Stations => self.stations.show(ui, event_ui),
            Page::Bracket => self.bracket.show(ui, event_ui),
            Page::Games => self.games.show(ui, event_ui),
            Page::Phones => self.phones.show(ui, event_ui),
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
    } else if let Some(line) = undoable.filter(|_| ui.available_width() > 1080.0) {
        ui.scope(|ui| {
            ui.set_max_width(240.0);
            ui.add(Label::new(RichText::new(&line.text).small().color(tokens::FAINT)).truncate());
        });
    }
}
