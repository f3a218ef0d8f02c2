//! Running the show: what is on air, the next step, and the qualifying clock.

use egui::{RichText, Ui};

use super::parts::{buttons, rest, row};
use super::{EventContext, Page};
use crate::engine::{Command, EventOrder, SceneStatus};
use crate::tournament::{Action, ClockState, Game, Purpose, Scene};
use crate::ui::output;
use crate::ui::style::title_font;
use crate::ui::widgets::{card, choice, hint, lamp, prose, section, wide_button};

/// Returns the page to go to, if any.
pub fn show(ui: &mut Ui, event_ui: EventContext) -> Option<Page> {
    let page = next_step(ui, event_ui);
    scenes(ui, event_ui);
    if event_ui.event.seeds.is_empty() {
        qualifying(ui, event_ui);
    }
    page
}

fn next_step(ui: &mut Ui, event_ui: EventContext) -> Option<Page> {
    let (event, theme) = (event_ui.event, event_ui.app.theme);
    let (why, button, page) = match () {
        () if event_ui.status.path.is_none() => {
            return card(ui, theme, |ui| {
                prose(ui, event_ui.status.narration, theme.text);
                hint(ui, "The demo runs itself, and is cut to its best moments.");
                buttons(ui, [("Close the demo", EventOrder::Close {})]).map(|order| event_ui.order(order)).and(None)
            });
        }
        () if event.players.len() < 2 => ("Step 1 of 3: who plays?", "Enter the players", Page::Players),
        () if !event.games.is_empty() || !event.seeds.is_empty() => return None,
        () if event.stations.is_empty() => {
            ("Step 2 of 3: each console is a station.", "Add the stations", Page::Stations)
        }
        () if event.stations.iter().all(|station| station.player.is_none()) => {
            ("Step 3 of 3: who sits where?", "Seat the players", Page::Stations)
        }
        () => return None,
    };
    card(ui, theme, |ui| {
        hint(ui, why);
        wide_button(ui, button, true).clicked().then_some(page)
    })
}

fn scenes(ui: &mut Ui, event_ui: EventContext) {
    let event = event_ui.event;
    section(ui, "On air");
    if event_ui.app.status.show != SceneStatus::Live && wide_button(ui, "Bring the event back on air", true).clicked() {
        event_ui.app.send(Command::GoLive);
    }
    let matches = event.matches_scene().unwrap_or(Scene::Matches(Vec::new()));
    let scenes = [Scene::default(), matches, Scene::Standings, Scene::Bracket, Scene::Records];
    let current = scenes.iter().position(|scene| std::mem::discriminant(scene) == std::mem::discriminant(&event.scene));
    let clicked = ui.scope(|ui| {
        ui.spacing_mut().item_spacing.y = 4.0;
        let first = choice(ui, current, &[(0, "All stations"), (1, "Matches")]);
        choice(ui, current, &[(2, "Standings"), (3, "Bracket"), (4, "Records")]).or(first)
    });
    match clicked.inner.and_then(|index| scenes.get(index)).filter(|&scene| *scene != event.scene) {
        Some(Scene::Matches(none)) if none.is_empty() => event_ui.last_error.note(Err("Start a match first")),
        scene => scene.is_some_and(|scene| event_ui.act(Action::Show { scene: scene.clone() })),
    };
    output::window_button(ui, event_ui.app);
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
            ClockState::NotStarted => wide_button(ui, "Start the clock", true).clicked().then_some(Action::StartClock),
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
