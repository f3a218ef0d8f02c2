//! The qualifying queue: who is next, and seating them.

use egui::Ui;

use super::EventContext;
use crate::engine::EventOrder;
use crate::tournament::{ClockState, Event, PlayerId};
use crate::ui::text::count;
use crate::ui::widgets::{hint, prose, wide_button};

/// Whether the stations have players, none of whom has a game yet.
pub fn has_fresh_group(event: &Event) -> bool {
    let (played, mut seated) =
        (event.players_with_a_game(), event.stations.iter().filter_map(|it| it.player).peekable());
    seated.peek().is_some() && seated.all(|player| !played.contains(&player))
}

pub fn show(ui: &mut Ui, event_ui: EventContext) {
    let (event, queue) = (event_ui.event, event_ui.event.queue());
    // While a group has time left, only empty stations are filled.
    let is_over = event.clock.state(jiff::Timestamp::now()) == ClockState::Over;
    let seats = if is_over || event.vacancies().is_empty() { event.next_group() } else { event.vacancies() };
    let (next, later) = queue.split_at(seats.len());
    if !next.is_empty() {
        let names: Vec<&str> = next.iter().map(|&player| event.name_of(player)).collect();
        prose(ui, &format!("Next: {}", names.join(", ")), event_ui.app.theme.text);
    }
    if !later.is_empty() {
        hint(ui, &format!("Then {}: {}", count(later.len(), "player", "players"), event.list_of(later)));
    }
    let uses_check_in = event.uses_check_in();
    let absent = event.players.iter().filter(|it| uses_check_in && !it.is_out && !it.details.checked_in);
    let absent: Vec<PlayerId> = absent.map(|player| player.id).collect();
    if !absent.is_empty() {
        hint(ui, &format!("Not checked in: {}", event.list_of(&absent)));
    }
    if queue.is_empty() {
        hint(ui, "Nobody is waiting to qualify.");
    } else if is_over {
        if wide_button(ui, "Seat the next group", !has_fresh_group(event)).clicked() {
            event_ui.order(EventOrder::SeatNextGroup {});
        }
    } else if event.vacancies().is_empty() {
        hint(ui, "They are seated when this group's time is up.");
    } else if wide_button(ui, "Seat waiting players", true).clicked() {
        event_ui.order(EventOrder::FillStations {});
    }
}
