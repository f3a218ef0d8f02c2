//! Small parts of the event controls.

use std::fmt::Debug;
use std::hash::Hash;

use egui::{Align, Button, Id, Key, Label, Layout, RichText, Ui, vec2};

use super::EventContext;
use crate::format::record_csv;
use crate::game::tetris::Score;
use crate::tournament::PlayerId;
use crate::ui::widgets::{drop_down, text_field};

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
