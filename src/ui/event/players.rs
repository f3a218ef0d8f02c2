//! The roster, in the order of the standings.

use egui::{Id, Margin, TextEdit, Ui};

use super::EventContext;
use super::parts::{PAGE, buttons, more, opener, score_entry};
use crate::engine::{Command, EventOrder};
use crate::format::event::roster::{self, Roster};
use crate::fs::FileError;
use crate::game::tetris::Score;
use crate::timeline::fold_name;
use crate::tournament::{Action, Entrant, PlayerId};
use crate::ui::file_picker::FilePicker;
use crate::ui::widgets::{card, hint, name_field, section, text_field, wide_button};

const SHOWN_NOTES: usize = 4;

#[derive(Default)]
pub struct Players {
    typed: String,
    picker: FilePicker,
    search: String,
    open: Option<PlayerId>,
    extra: usize,
}

impl Players {
    pub fn poll(&mut self, event_ui: EventContext) {
        for path in self.picker.take(event_ui.app) {
            let read =
                |bytes: Vec<u8>| roster::from_file(&path, &bytes, &[]).map_err(|error| FileError::new(&path, error));
            match crate::fs::read(&path).and_then(read) {
                Ok(roster) => _ = enter(event_ui, &roster),
                Err(error) => _ = event_ui.last_error.note(Err(error)),
            }
        }
    }

    pub fn show(&mut self, ui: &mut Ui, event_ui: EventContext) {
        let is_first = event_ui.event.players.len() < 2 || event_ui.event.games.is_empty();
        if is_first {
            self.add(ui, event_ui);
        }
        self.list(ui, event_ui);
        if !is_first {
            self.add(ui, event_ui);
        }
    }

    fn add(&mut self, ui: &mut Ui, event_ui: EventContext) {
        section(ui, "Add players");
        let field =
            TextEdit::multiline(&mut self.typed).id(Id::unique("roster")).hint_text("Type or paste a name a line");
        ui.add(field.desired_rows(3).desired_width(f32::INFINITY).margin(Margin::symmetric(9, 7)));
        if wide_button(ui, "Add these names", !self.typed.trim().is_empty()).clicked() {
            match roster::from_text(&self.typed) {
                Ok(roster) if enter(event_ui, &roster) => self.typed.clear(),
                Ok(_) => {}
                Err(error) => _ = event_ui.last_error.note(Err(format!("The list cannot be used: {error}"))),
            }
        }
        if buttons(ui, [("Import a CSV file…", ())]).is_some() && !self.picker.is_open() {
            self.picker.open(rfd::AsyncFileDialog::new().add_filter("Roster", &["csv", "tsv", "txt"]));
        }
        self.picker.path_field(ui, "Or type its path");
    }

    fn list(&mut self, ui: &mut Ui, event_ui: EventContext) {
        let (event, results, theme) = (event_ui.event, &event_ui.status.results, event_ui.app.theme);
        if event.players.is_empty() {
            return;
        }
        let [first, second] = results.format.headings();
        section(ui, &format!("{} players · {first}, {second}", results.standings.len()));
        if event.players.len() > 12 {
            ui.add(text_field(&mut self.search, "Find a player"));
        }
        let search = fold_name(&self.search);
        let ranked =
            results.standings.iter().filter_map(|standing| Some((event.player(standing.player)?, Some(standing))));
        let everybody = ranked.chain(event.players.iter().filter(|player| player.is_out).map(|player| (player, None)));
        let found: Vec<_> = everybody.filter(|(player, _)| fold_name(&player.name).contains(&search)).collect();
        ui.spacing_mut().item_spacing.y = 4.0;
        for &(player, standing) in found.iter().take(PAGE + self.extra) {
            let (name, result) = match standing {
                Some(standing) if standing.scores.is_empty() => (player.name.clone(), String::new()),
                Some(standing) => (
                    format!("{}  {}", standing.rank, player.name),
                    format!("{} · {}", Score(standing.result), standing.tie_break),
                ),
                None => (player.name.clone(), "withdrawn".to_owned()),
            };
            if opener(
                ui,
                &mut self.open,
                player.id,
                (&name, &result),
                if player.is_out { theme.label } else { theme.text },
            ) {
                card(ui, theme, |ui| details(ui, event_ui, player));
            }
        }
        more(ui, &mut self.extra, found.len());
    }
}

/// Adds the players, and tells how a sheet was read. The result is false if the event refuses them.
fn enter(event_ui: EventContext, roster: &Roster) -> bool {
    let is_entered = event_ui.order(EventOrder::AddPlayers { names: roster.names() });
    if is_entered && !roster.notes.is_empty() {
        let mut notes: Vec<String> = roster.notes.iter().take(SHOWN_NOTES).map(ToString::to_string).collect();
        if roster.notes.len() > SHOWN_NOTES {
            notes.push(format!("and {} more", roster.notes.len() - SHOWN_NOTES));
        }
        event_ui.app.send(Command::Notify(format!("Roster: {}", notes.join("; "))));
    }
    is_entered
}

fn details(ui: &mut Ui, event_ui: EventContext, entrant: &Entrant) {
    let player = entrant.id;
    if let Some(name) = name_field(ui, Id::unique(player), &entrant.name) {
        event_ui.act(Action::RenamePlayer { player, name });
    }
    let scores = event_ui.status.results.standing_of(player).map_or(&[][..], |standing| &standing.scores);
    if !scores.is_empty() {
        hint(ui, &scores.iter().map(Score::to_string).collect::<Vec<_>>().join("  ·  "));
    }
    if let Some(score) = score_entry(ui, event_ui, ("enter", player), "A qualifying score", "Enter") {
        event_ui.act(Action::EnterScore { player, score });
    }
    let text = if entrant.is_out { "Bring back" } else { "Withdraw from the standings" };
    buttons(ui, [(text, Action::Withdraw { player, out: !entrant.is_out })]).map(|action| event_ui.act(action));
}
