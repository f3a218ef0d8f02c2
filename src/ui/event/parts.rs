//! Small parts of the event controls.

use std::fmt::Debug;
use std::hash::Hash;
use std::ops::ControlFlow;

use egui::{Align, Button, Id, Key, Label, Layout, RichText, Ui, vec2};

use super::EventContext;
use crate::format::record_csv;
use crate::game::tetris::Score;
use crate::records::Entry;
use crate::tournament::{Action, Game, PlayerId, RefereeFlag};
use crate::ui::widgets::{drop_down, icon_button, prose, text_field, wide_button};
use crate::ui::{frame, icons, tokens};

pub fn line(ui: &mut Ui, text: impl Into<RichText>) {
    ui.add(Label::new(text.into()).truncate());
}

/// A row that is filled from the right.
pub fn row<T>(ui: &mut Ui, content: impl FnOnce(&mut Ui) -> T) -> T {
    ui.horizontal(|ui| ui.with_layout(Layout::right_to_left(Align::Center), content).inner).inner
}

/// Text in what is left of a [`row`].
pub fn rest(ui: &mut Ui, text: impl Into<RichText>) {
    ui.with_layout(Layout::left_to_right(Align::Center), |ui| line(ui, text));
}

/// Equal buttons across the width. Returns the value of the one clicked.
pub fn buttons<T>(ui: &mut Ui, options: impl IntoIterator<Item = (impl Into<String>, T)>) -> Option<T> {
    let options: Vec<_> = options.into_iter().collect();
    let width = (ui.available_width() + 4.0) / options.len().max(1) as f32 - 4.0;
    let row = ui.horizontal(|ui| {
        (ui.spacing_mut().item_spacing.x, ui.spacing_mut().button_padding.x) = (4.0, 4.0);
        options.into_iter().fold(None, |clicked, (text, value)| {
            let is_clicked = ui.add_sized(vec2(width, 30.0), Button::new(text.into()).truncate()).clicked();
            clicked.or(is_clicked.then_some(value))
        })
    });
    row.inner
}

/// A [`drop_down`] as wide as the room that is left.
pub fn pick<T: PartialEq>(
    ui: &mut Ui,
    name: &str,
    current: (T, &str),
    options: impl IntoIterator<Item = (T, String)>,
) -> Option<T> {
    drop_down(ui, name, ui.available_width(), current, options)
}

/// `nobody` names the choice of no player.
pub fn pick_player(
    ui: &mut Ui,
    event_ui: EventContext,
    name: &str,
    current: Option<PlayerId>,
    nobody: &str,
) -> Option<Option<PlayerId>> {
    let players = event_ui.event.players.iter().filter(|player| !player.is_out);
    let options = players.map(|player| (Some(player.id), player.name.clone()));
    let shown = current.map_or(nobody, |player| event_ui.event.name_of(player));
    pick(ui, name, (current, shown), std::iter::once((None, nobody.to_owned())).chain(options))
}

/// A field with a button. Returns its text when either is pressed.
pub fn entry(ui: &mut Ui, id: impl Hash + Debug, hint: &str, button: &str) -> Option<String> {
    let id = Id::unique(id);
    let mut draft = ui.data_mut(|data| data.remove_temp::<String>(id)).unwrap_or_default();
    let is_sent = row(ui, |ui| {
        let is_clicked = ui.button(button).clicked();
        let field = ui.add(text_field(&mut draft, hint).id(id).char_limit(64));
        is_clicked || (field.lost_focus() && ui.input(|input| input.key_pressed(Key::Enter)))
    });
    if !is_sent {
        ui.data_mut(|data| data.insert_temp(id, std::mem::take(&mut draft)));
    }
    Some(draft).filter(|_| is_sent)
}

pub fn score_entry(
    ui: &mut Ui,
    event_ui: EventContext,
    id: impl Hash + Debug,
    hint: &str,
    button: &str,
) -> Option<Score> {
    let score = record_csv::score(entry(ui, id, hint, button)?.trim());
    event_ui.app.report(score.ok_or("Write a score in digits, such as 1,042,300"))
}

/// Whoever is at the station goes to the player's own.
pub fn pick_station(ui: &mut Ui, event_ui: EventContext, player: PlayerId) {
    let (event, seated) = (event_ui.event, event_ui.event.station_of(player));
    let shown = seated.map_or_else(|| "Choose a station".to_owned(), |station| station.name());
    let occupant = |player: Option<PlayerId>| player.map_or("empty", |player| event.name_of(player));
    let options = event.stations.iter().map(|it| (Some(it.id), format!("{}: {}", it.name(), occupant(it.player))));
    let name = format!("Station of {}", event.name_of(player));
    if let Some(Some(station)) = pick(ui, &name, (seated.map(|station| station.id), &shown), options) {
        event_ui.act(Action::Seat { station, player: Some(player), swap: true });
    }
}

/// Asks before something that cannot simply be undone. Breaks with whether it was confirmed.
pub fn confirm(ui: &Ui, title: &str, sentences: &[String], button: &str) -> ControlFlow<bool> {
    let mut is_confirmed = false;
    let flow = frame::dialog(ui, title, 440.0, |ui| {
        for sentence in sentences {
            ui.label(sentence);
        }
        ui.add_space(tokens::GAP);
        is_confirmed = wide_button(ui, button, true).clicked();
        if wide_button(ui, "Cancel", false).clicked() || is_confirmed {
            ControlFlow::Break(())
        } else {
            ControlFlow::Continue(())
        }
    });
    flow.map_break(|()| is_confirmed)
}

pub fn show_flags(ui: &mut Ui, event_ui: EventContext, flags: &[RefereeFlag]) {
    for flag in flags {
        ui.horizontal_top(|ui| {
            ui.label(icons::WARNING.text(14.0).color(event_ui.app.theme.caution));
            ui.vertical(|ui| prose(ui, &flag.text, event_ui.app.theme.caution));
        });
    }
}

/// Opens a game in Review, off air. A game of a match opens beside the opponent's.
pub fn watch(event_ui: EventContext, game: &Game) {
    let (event, catalogue) = (event_ui.event, event_ui.app.engine.library().snapshot().catalogue.clone());
    let games = event.match_game_of(game).and_then(|it| event.games_of(it)).map_or(vec![game], Vec::from);
    let replay_of = |game: &Game| {
        let is_its = |entry: &Entry| game.replay_dates.iter().any(|date| Some(date.as_microsecond()) == entry.began);
        catalogue.newest().find(|entry| is_its(entry)).cloned()
    };
    match replay_of(game) {
        Some(_) => event_ui.app.watch_entries(games.into_iter().filter_map(replay_of).collect()),
        None if event_ui.status.path.is_none() => event_ui.app.refuse("The demo's games are not recorded"),
        None if game.figures.is_none() => event_ui.app.refuse("A game can be watched once it is over"),
        None => event_ui.app.refuse("The library has no replay of this game"),
    }
}

pub fn watch_button(ui: &mut Ui, event_ui: EventContext, game: &Game, name: &str) {
    if icon_button(ui, icons::REVIEW, name).clicked() {
        watch(event_ui, game);
    }
}
