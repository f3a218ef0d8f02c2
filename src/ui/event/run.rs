//! Running the show: what is on air, the next step, and the qualifying clock.

use egui::{CentralPanel, Frame, Panel, RichText, Ui, vec2};

use super::matches::Matches;
use super::parts::{buttons, rest, row};
use super::{EventContext, Page, players};
use crate::engine::EventOrder;
use crate::tournament::{Action, ClockState, Game, Purpose};
use crate::ui::style::title_font;
use crate::ui::widgets::{card, hint, lamp, prose, section, split_row, wide_button};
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
                qualifying(ui, event_ui);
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

fn qualifying(ui: &mut Ui, event_ui: EventContext) {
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
            ClockState::Over => buttons(ui, [("Start again, for another group", Action::StartClock)]),
        };
        action.map(|action| event_ui.act(action));
    });
    let qualified = event_ui.status.results.standings.len().min(event.rules.bracket.into());
    if qualified < 2 {
        return;
    }
    card(ui, theme, |ui| {
        let is_open = |game: &&Game| game.counted(event.rules.level_39).is_none();
        let open = event.games.iter().filter(|game| game.purpose == Purpose::Qualifying).filter(is_open).count();
        if open > 0 {
            lamp(ui, theme.caution, &format!("Games still without a score: {open}"));
        }
        hint(ui, "Seeds come from the standings. With no qualifying, they go by the roster's order.");
        if wide_button(ui, &format!("Draw a bracket of {qualified}"), clock == ClockState::Over && open == 0).clicked()
        {
            event_ui.order(EventOrder::Draw {});
        }
    });
}
