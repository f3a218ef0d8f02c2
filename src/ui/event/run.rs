//! Running the show: what is on air, the next step, and the qualifying clock.

use egui::{CentralPanel, Frame, Panel, RichText, Ui, vec2};

use super::matches::Matches;
use super::parts::{buttons, rest, row};
use super::{EventContext, Page, players, queue};
use crate::engine::EventOrder;
use crate::tournament::{Action, ClockState};
use crate::ui::style::title_font;
use crate::ui::widgets::{card, hint, prose, section, split_row, wide_button};
use crate::ui::{frame, on_air, stream, tokens};

/// Returns the page to go to, if any.
pub fn show(ui: &mut Ui, event_ui: EventContext, matches: &mut Matches) -> Option<Page> {
    let panel = Panel::left("event output").exact_size(ui.available_width() * 0.44).resizable(false);
    panel.frame(Frame::new().inner_margin(tokens::MARGIN)).show(ui, |ui| output(ui, event_ui));
    let mut page = None;
    CentralPanel::no_frame().show(ui, |ui| {
        frame::scrolling(ui, "run", |ui| {
            page = next_step(ui, event_ui);
            if event_ui.event.seeds.is_empty() {
                page = qualifying(ui, event_ui).or(page);
            }
            matches.show(ui, event_ui);
        });
    });
    page
}

/// `main` with its scenes, over the standings.
fn output(ui: &mut Ui, event_ui: EventContext) {
    let app = event_ui.app;
    let Some(main) = app.status.outputs.first() else { return };
    split_row(
        ui,
        |ui| stream::window_button(ui, app, main),
        |ui| {
            on_air::mark(ui, app, main);
            ui.label(&main.settings.name);
        },
    );
    let height = (ui.available_width() * 9.0 / 16.0)
        .min(ui.available_height() - on_air::scene_buttons_height(app) - tokens::GAP);
    let (_, area) = ui.allocate_space(vec2(ui.available_width(), height.max(0.0)));
    app.preview(ui, area, main);
    on_air::scene_buttons(ui, app, main);
    if !event_ui.event.players.is_empty() && ui.available_height() > 100.0 {
        players::standings(ui, event_ui, "", None);
    }
}

fn next_step(ui: &mut Ui, event_ui: EventContext) -> Option<Page> {
    let (event, theme) = (event_ui.event, event_ui.app.theme);
    if event_ui.status.path.is_none() {
        section(ui, "Demo");
        card(ui, theme, |ui| {
            prose(ui, event_ui.status.narration, theme.text);
            hint(ui, "The demo runs itself, and is cut to its best moments.");
            if ui.button("Close the demo").clicked() {
                event_ui.order(EventOrder::Close {});
            }
        });
        return None;
    }
    let (why, button, page) = if event.players.len() < 2 {
        ("Step 1 of 3: who plays?", "Enter the players", Page::Players)
    } else if !event.games.is_empty() || !event.seeds.is_empty() {
        return None;
    } else if event.stations.is_empty() {
        ("Step 2 of 3: each console is a station.", "Add the stations", Page::Stations)
    } else if event.stations.iter().all(|station| station.player.is_none()) {
        ("Step 3 of 3: who sits where?", "Seat the players", Page::Stations)
    } else {
        return None;
    };
    section(ui, "Next step");
    card(ui, theme, |ui| {
        hint(ui, why);
        wide_button(ui, button, true).clicked().then_some(page)
    })
}

/// Returns the page to go to, if any.
fn qualifying(ui: &mut Ui, event_ui: EventContext) -> Option<Page> {
    let (event, theme) = (event_ui.event, event_ui.app.theme);
    let clock = event.clock.state(jiff::Timestamp::now());
    section(ui, "Qualifying");
    card(ui, theme, |ui| {
        let text = match (clock, event.rules.time()) {
            (ClockState::NotStarted, time) => time.map_or_else(|| "No limit".to_owned(), |time| time.to_string()),
            _ => clock.text(),
        };
        row(ui, |ui| {
            let has_limit = matches!(clock, ClockState::Running(Some(_)) | ClockState::Paused(Some(_)));
            for (text, minutes) in [("+1", 1), ("−1", -1)].into_iter().filter(|_| has_limit) {
                if ui.button(text).clicked() {
                    event_ui.act(Action::AddTime { minutes });
                }
            }
            rest(ui, RichText::new(text).font(title_font()));
        });
        hint(ui, &format!("{}. A game begun while the clock runs counts.", event.rules.qualifying.description()));
        let action = match clock {
            ClockState::NotStarted => {
                wide_button(ui, "Start the clock", event.stations.iter().any(|station| station.player.is_some()))
                    .clicked()
                    .then_some(Action::StartClock)
            }
            ClockState::Running(_) => buttons(ui, [("Pause", Action::PauseClock), ("End now", Action::EndClock)]),
            ClockState::Paused(_) => buttons(ui, [("Go on", Action::StartClock), ("End now", Action::EndClock)]),
            ClockState::Over => {
                let is_due = queue::has_fresh_group(event);
                wide_button(ui, "Start the clock for another group", is_due).clicked().then_some(Action::StartClock)
            }
        };
        action.map(|action| event_ui.act(action));
    });
    if !event.stations.is_empty() && !event.queue().is_empty() {
        section(ui, "Queue");
        card(ui, theme, |ui| queue::show(ui, event_ui));
    }
    if event_ui.status.results.standings.len() < 2 {
        return None;
    }
    section(ui, "Bracket");
    card(ui, theme, |ui| {
        hint(ui, "Seeds come from the standings, and can be changed before the draw.");
        let is_due = clock == ClockState::Over && event.queue().is_empty() && !queue::has_fresh_group(event);
        wide_button(ui, "Seed the bracket", is_due).clicked().then_some(Page::Bracket)
    })
}
