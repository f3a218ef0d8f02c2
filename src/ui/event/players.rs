//! The roster, in the order of the standings.

use std::ops::ControlFlow;

use egui::{Id, Margin, Panel, TextEdit, Ui};

use super::EventContext;
use super::parts::{buttons, pick, pick_station, score_entry};
use crate::engine::EventOrder;
use crate::format::event::roster::{self, Roster, RosterColumn};
use crate::format::flags::Flag;
use crate::game::tetris::Score;
use crate::timeline::fold_name;
use crate::tournament::{Action, Entrant, PlayerId, ordinal};
use crate::ui::file_picker::FilePicker;
use crate::ui::sheet_preview::{Reading, SheetPreview};
use crate::ui::table::{Cell, Click, Column, Row, Table};
use crate::ui::text::count;
use crate::ui::widgets::{card, field, hint, name_field, section, switch, text_field, wide_button};
use crate::ui::{frame, icons, tokens};

const SHOWN_NOTES: usize = 4;

#[derive(Default)]
pub struct Players {
    typed: String,
    picker: FilePicker,
    preview: Option<SheetPreview<RosterColumn, Roster>>,
    search: String,
    open: Option<PlayerId>,
}

impl Players {
    pub fn poll(&mut self, event_ui: EventContext) {
        if let Some(path) = self.picker.take(event_ui.app).pop() {
            read_roster(self.preview.insert(SheetPreview::new(path)));
        }
    }

    fn import_dialog(&mut self, ui: &Ui, event_ui: EventContext) {
        let Some(preview) = &mut self.preview else { return };
        let flow = frame::dialog(ui, "Import a roster", 780.0, |ui| {
            if preview.show(ui, event_ui.app).is_break() {
                read_roster(preview);
            }
            let Some(roster) = preview.value() else { return ControlFlow::Continue(()) };
            let names: Vec<&str> = roster.players.iter().take(12).map(|player| player.name.as_str()).collect();
            hint(
                ui,
                &format!("In this order: {}{}", names.join(", "), if roster.players.len() > 12 { ", …" } else { "" }),
            );
            let is_added = wide_button(ui, &format!("Add {}", count(roster.players.len(), "player", "players")), true)
                .clicked()
                && event_ui.order(add_order(roster));
            if is_added { ControlFlow::Break(()) } else { ControlFlow::Continue(()) }
        });
        if flow.is_break() {
            self.preview = None;
        }
    }

    pub fn show(&mut self, ui: &mut Ui, event_ui: EventContext) {
        self.import_dialog(ui, event_ui);
        frame::side(ui, Panel::right("event players"), |ui| {
            if let Some(player) = self.open.and_then(|id| event_ui.event.player(id)) {
                section(ui, "Player");
                card(ui, event_ui.app.theme, |ui| details(ui, event_ui, player));
            }
            self.add(ui, event_ui);
        });
        frame::body(ui, |ui| {
            if event_ui.event.players.is_empty() {
                let advice = "Type or paste their names on the right, or import the sign-up sheet.";
                return frame::empty_state(ui, icons::STANDINGS, "No players yet", advice, |_| {});
            }
            ui.add(text_field(&mut self.search, "Find a player"));
            if let Some(player) = standings(ui, event_ui, &self.search, self.open) {
                self.open = Some(player).filter(|_| self.open != Some(player));
            }
        });
    }

    fn add(&mut self, ui: &mut Ui, event_ui: EventContext) {
        section(ui, "Add players");
        let field = TextEdit::multiline(&mut self.typed)
            .id(Id::unique("roster"))
            .hint_text(egui::RichText::new("Type or paste a name a line").color(tokens::FAINT));
        ui.add(field.desired_rows(3).desired_width(f32::INFINITY).margin(Margin::symmetric(9, 7)));
        if wide_button(ui, "Add these names", !self.typed.trim().is_empty()).clicked() {
            match roster::from_text(&self.typed) {
                Ok(roster) if enter(event_ui, &roster) => self.typed.clear(),
                Ok(_) => {}
                Err(error) => event_ui.app.refuse(format!("The list cannot be used: {error}")),
            }
        }
        if buttons(ui, [("Import a CSV file…", ())]).is_some() && !self.picker.is_open() {
            self.picker.open(rfd::AsyncFileDialog::new().add_filter("Roster", &["csv", "tsv", "txt"]));
        }
        self.picker.path_field(ui, "Or type its path");
    }
}

/// The players whose names hold `search`, with the withdrawn ones last. Returns the one clicked.
pub fn standings(ui: &mut Ui, event_ui: EventContext, search: &str, selected: Option<PlayerId>) -> Option<PlayerId> {
    let (event, results, search) = (event_ui.event, &event_ui.status.results, fold_name(search));
    let ranked = results.standings.iter().filter_map(|standing| Some((event.player(standing.player)?, Some(standing))));
    let everybody = ranked.chain(event.players.iter().filter(|player| player.is_out).map(|player| (player, None)));
    let mut found: Vec<_> = everybody.filter(|(player, _)| fold_name(&player.name).contains(&search)).collect();
    let place_of = |id| results.placements.iter().find(|placement| placement.player == id).map(|it| it.place);
    if results.over {
        found.sort_by_cached_key(|(player, _)| place_of(player.id).unwrap_or(usize::MAX));
    }
    let ([result, tie_break], is_drawn) = (results.format.headings(), !results.divisions.is_empty());
    let is_wide = ui.available_width() > 700.0;
    // Each column, and whether it is shown.
    let columns = [
        (Column::text("Place", 1.0), is_drawn),
        (Column::number("#", 0.5), !is_drawn),
        (Column::text("Player", 2.4), true),
        (Column::text("Country", 1.6), is_wide),
        (Column::text("Checked in", 1.2), is_wide),
        (Column::text("Station", 1.3), true),
        (Column::number("Qualified", 1.3), is_drawn),
        (Column::number("Games", 1.0), is_wide || !is_drawn),
        (Column::number(result, 1.4), true),
        (Column::number(tie_break, 1.5), true),
    ];
    let row = |index: usize| {
        let (player, standing) = found[index];
        let station = match event.station_of(player.id) {
            _ if player.is_out => "Withdrawn".to_owned(),
            _ if event.no_shows.contains(&player.id) => "No-show".to_owned(),
            station => station.map(|station| station.name()).unwrap_or_default(),
        };
        let [rank, games, result, tie_break] = match standing.filter(|standing| !standing.scores.is_empty()) {
            Some(it) => {
                [it.rank as u32, it.scores.len() as u32, it.result, it.tie_break.0].map(|it| Score(it).to_string())
            }
            None => Default::default(),
        };
        let cells = [
            Cell::text(place_of(player.id).map(ordinal).unwrap_or_default(), event_ui.app.theme.gold),
            Cell::number(&rank, tokens::MUTED),
            Cell::text(&player.name, if player.is_out { tokens::MUTED } else { tokens::TEXT }),
            Cell::text(&player.details.country, tokens::MUTED),
            Cell::text(if player.details.checked_in { "Yes" } else { "" }, event_ui.app.theme.good),
            Cell::text(station, tokens::MUTED),
            Cell::number(rank, tokens::MUTED),
            Cell::number(games, tokens::MUTED),
            Cell::number(result, tokens::TEXT),
            Cell::number(tie_break, tokens::MUTED),
        ];
        let cells = cells.into_iter().zip(&columns).filter(|(_, (_, is_shown))| *is_shown).map(|(cell, _)| cell);
        Row { cells: cells.collect(), is_selected: selected == Some(player.id), mark: None }
    };
    let shown: Vec<Column> = columns.iter().filter(|(_, is_shown)| *is_shown).map(|&(column, _)| column).collect();
    let index = Table::new(&shown, found.len()).show(ui, "standings", row).and_then(Click::row)?;
    Some(found[index].0.id)
}

fn read_roster(preview: &mut SheetPreview<RosterColumn, Roster>) {
    preview.read(|path, bytes, choices| {
        let roster = roster::from_file(path, bytes, choices).map_err(|error| error.to_string())?;
        // The preview itself shows what became of the header's columns.
        let notes = roster.notes.iter().filter(|note| roster.columns.header_line.is_some_and(|line| note.line != line));
        Ok(Reading { notes: notes.cloned().collect(), columns: roster.columns.clone(), value: roster })
    });
}

fn add_order(roster: &Roster) -> EventOrder {
    EventOrder::AddPlayers { names: roster.names(), details: roster.details() }
}

/// Adds the players, and tells how a sheet was read. The result is false if the event refuses them.
fn enter(event_ui: EventContext, roster: &Roster) -> bool {
    let is_entered = event_ui.order(add_order(roster));
    if is_entered && !roster.notes.is_empty() {
        let mut notes: Vec<String> = roster.notes.iter().take(SHOWN_NOTES).map(ToString::to_string).collect();
        if roster.notes.len() > SHOWN_NOTES {
            notes.push(format!("and {} more", roster.notes.len() - SHOWN_NOTES));
        }
        event_ui.app.toast(format!("Roster: {}", notes.join("; ")));
    }
    is_entered
}

fn details(ui: &mut Ui, event_ui: EventContext, entrant: &Entrant) {
    let player = entrant.id;
    if let Some(name) = name_field(ui, Id::unique(player), &entrant.name) {
        event_ui.act(Action::RenamePlayer { player, name });
    }
    let mut present = entrant.details.checked_in;
    if switch(ui, &mut present, "Checked in").changed() {
        event_ui.act(Action::CheckIn { player, present });
    }
    let written = entrant.details.country.as_str();
    let current = Flag::of_country(written).map_or(written, |flag| flag.name);
    let countries = Flag::all().iter().map(|flag| (flag.name, flag.name.to_owned()));
    let countries = std::iter::once(("", "None".to_owned())).chain(countries);
    let shown = (current, if current.is_empty() { "None" } else { current });
    if let Some(country) = field(ui, "Country", |ui| pick(ui, "Country", shown, countries)) {
        event_ui.act(Action::SetCountry { player, country: country.to_owned() });
    }
    if !written.is_empty() && Flag::of_country(written).is_none() {
        hint(ui, "No flag goes by that name. Choose one from the list to show it on air.");
    }
    if !event_ui.event.stations.is_empty() {
        field(ui, "Station", |ui| pick_station(ui, event_ui, player));
    }
    let scores = event_ui.status.results.standing_of(player).map_or(&[][..], |standing| &standing.scores);
    if !scores.is_empty() {
        hint(ui, &scores.iter().map(Score::to_string).collect::<Vec<_>>().join("  ·  "));
    }
    if let Some(score) = score_entry(ui, event_ui, ("enter", player), "A qualifying score", "Enter") {
        event_ui.act(Action::EnterScore { player, score });
    }
    let text = if entrant.is_out { "Bring back" } else { "Withdraw from the standings" };
    if wide_button(ui, text, false).clicked() {
        let what = if entrant.is_out { "is back" } else { "is withdrawn" };
        event_ui.act_with_undo(Action::Withdraw { player, out: !entrant.is_out }, format!("{} {what}.", entrant.name));
    }
}
