//! The seeds before the draw: who is in, and in which order.

use std::ops::ControlFlow;

use egui::{Panel, Ui};

use super::EventContext;
use super::parts::{buttons, confirm, pick};
use super::rules::format_text;
use crate::game::tetris::Score;
use crate::tournament::{Action, PlayerId};
use crate::ui::table::{Cell, Click, Column, Row, Table};
use crate::ui::text::count;
use crate::ui::widgets::{card, field, hint, prose, section, switch, wide_button};
use crate::ui::{frame, icons, tokens};

#[derive(Default)]
pub struct Seeding {
    /// The order that the organizer has made. With none, it follows the standings.
    own_order: Option<Vec<PlayerId>>,
    /// The players whom the organizer has put in or left out, against what their games suggest.
    exceptions: Vec<PlayerId>,
    selected: Option<PlayerId>,
    is_confirming: bool,
}

impl Seeding {
    /// Everybody, the best first: those who are in, and the others. Once anybody has a game, players with none are out.
    fn order(&self, event_ui: EventContext) -> (Vec<PlayerId>, Vec<PlayerId>) {
        let (event, standings) = (event_ui.event, &event_ui.status.results.standings);
        let mut order: Vec<PlayerId> = standings.iter().map(|standing| standing.player).collect();
        if let Some(own) = &self.own_order {
            order.sort_by_cached_key(|player| own.iter().position(|it| it == player).unwrap_or(usize::MAX));
        }
        let (played, uses_check_in) = (event.players_with_a_game(), event.uses_check_in());
        let is_present = |id| !uses_check_in || event.player(id).is_some_and(|player| player.details.checked_in);
        let is_usually_in = |id| if played.is_empty() { is_present(id) } else { played.contains(&id) };
        order.into_iter().partition(|&player| is_usually_in(player) != self.exceptions.contains(&player))
    }

    /// Breaks once the bracket is drawn.
    pub fn show(&mut self, ui: &mut Ui, event_ui: EventContext) -> ControlFlow<()> {
        let (event, (entered, left_out)) = (event_ui.event, self.order(event_ui));
        let divisions = event.rules.split(entered.len());
        let labels = divisions.iter().flat_map(|it| (1..=it.players).map(|seed| format!("{} {seed}", it.name)));
        let labels: Vec<String> = labels.map(|label| label.trim().to_owned()).collect();
        let seeds = &entered[..labels.len()];
        let mut warnings = event.draw_warnings(seeds, jiff::Timestamp::now());
        let played = event.players_with_a_game();
        let unplayed: Vec<PlayerId> = left_out.iter().copied().filter(|player| !played.contains(player)).collect();
        if !unplayed.is_empty() {
            warnings.push(format!("Left out, with no game: {}.", event.list_of(&unplayed)));
        }
        let (draw, mut is_drawn) = (format!("Draw {} players", seeds.len()), false);
        frame::side(ui, Panel::right("event seeding"), |ui| {
            section(ui, "The draw");
            card(ui, event_ui.app.theme, |ui| {
                ui.label(format_text(&event.rules));
                for division in divisions.iter().filter(|division| !division.name.is_empty()) {
                    hint(ui, &format!("{}: {}", division.name, count(division.players.into(), "player", "players")));
                }
                hint(ui, "The format is under Set-up. Click a player to change their seed.");
                warnings.iter().for_each(|warning| prose(ui, warning, event_ui.app.theme.caution));
                if seeds.is_empty() {
                    hint(ui, "A bracket takes at least two players.");
                } else if wide_button(ui, &draw, true).clicked() {
                    self.is_confirming = !warnings.is_empty();
                    is_drawn = warnings.is_empty();
                }
                if (self.own_order.is_some() || !self.exceptions.is_empty())
                    && buttons(ui, [("Seed by the standings again", ())]).is_some()
                {
                    *self = Self::default();
                }
            });
            if let Some(player) = self.selected {
                section(ui, event.name_of(player));
                card(ui, event_ui.app.theme, |ui| self.player(ui, player, &entered, &labels));
            }
        });
        frame::body(ui, |ui| self.table(ui, event_ui, &[&entered[..], &left_out].concat(), entered.len(), &labels));
        if self.is_confirming
            && let ControlFlow::Break(is_confirmed) = confirm(ui, "Draw the bracket now?", &warnings, "Draw it anyway")
        {
            self.is_confirming = false;
            is_drawn = is_confirmed;
        }
        if is_drawn && event_ui.act(Action::Draw { seeds: seeds.to_vec() }) {
            return ControlFlow::Break(());
        }
        ControlFlow::Continue(())
    }

    fn player(&mut self, ui: &mut Ui, player: PlayerId, entered: &[PlayerId], labels: &[String]) {
        let index = entered.iter().position(|&other| other == player);
        if switch(ui, &mut index.is_some(), "Takes part").changed()
            && self.exceptions.extract_if(.., |other| *other == player).count() == 0
        {
            self.exceptions.push(player);
        }
        let Some(index) = index else { return };
        let current = (index, labels.get(index).map_or("Below the cut", String::as_str));
        let picked = field(ui, "Seed", |ui| pick(ui, "Seed", current, labels.iter().cloned().enumerate()));
        let stepped = buttons(ui, [("Move up", index.saturating_sub(1)), ("Move down", index + 1)]);
        if let Some(target) = picked.or(stepped).filter(|&target| target < entered.len()) {
            let mut order = entered.to_vec();
            order.remove(index);
            order.insert(target, player);
            self.own_order = Some(order);
        }
    }

    fn table(&mut self, ui: &mut Ui, event_ui: EventContext, all: &[PlayerId], entered: usize, labels: &[String]) {
        if all.is_empty() {
            return frame::empty_state(ui, icons::BRACKET, "No players yet", "Enter them under Players.", |_| {});
        }
        let results = &event_ui.status.results;
        let [result, tie_break] = results.format.headings();
        let columns = [
            Column::text("Seed", 1.3),
            Column::text("Player", 2.6),
            Column::number("Rank", 0.8),
            Column::number("Games", 0.9),
            Column::number(result, 1.2),
            Column::number(tie_break, 1.4),
        ];
        let row = |index: usize| {
            let seed = match labels.get(index) {
                Some(label) => Cell::text(label, tokens::ACCENT_LIGHT),
                None => Cell::text(if index < entered { "Below the cut" } else { "Left out" }, tokens::FAINT),
            };
            let colour = if index < labels.len() { tokens::TEXT } else { tokens::MUTED };
            let mut cells = vec![seed, Cell::text(event_ui.event.name_of(all[index]), colour)];
            let numbers = match results.standing_of(all[index]).filter(|it| !it.scores.is_empty()) {
                Some(it) => {
                    [it.rank as u32, it.scores.len() as u32, it.result, it.tie_break.0].map(|it| Score(it).to_string())
                }
                None => ["", "0", "", ""].map(str::to_owned),
            };
            cells.extend(numbers.map(|number| Cell::number(number, tokens::MUTED)));
            Row { cells, is_selected: self.selected == Some(all[index]), mark: None }
        };
        if let Some(index) = Table::new(&columns, all.len()).show(ui, "seeds", row).and_then(Click::row) {
            self.selected = Some(all[index]);
        }
    }
}
