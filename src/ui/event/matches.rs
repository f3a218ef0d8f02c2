//! The matches that are being played or can be, and exhibitions.

use egui::Ui;

use super::parts::pick_player;
use super::{EventContext, match_card};
use crate::tournament::{Action, Match, MatchId, PlayerId, Round};
use crate::ui::frame;
use crate::ui::widgets::{card, hint, lamp, section, wide_button};

const CARD_WIDTH: f32 = 300.0;

type Test = fn(&Match) -> bool;

#[derive(Default)]
pub struct Matches {
    /// The match whose rarer actions are shown.
    open: Option<MatchId>,
    guests: [Option<PlayerId>; 2],
}

impl Matches {
    pub fn show(&mut self, ui: &mut Ui, event_ui: EventContext) {
        let (event, theme) = (event_ui.event, event_ui.app.theme);
        for division in &event_ui.status.results.divisions {
            if let Some(champion) = &division.champion {
                let title = if division.name.is_empty() { "Champion" } else { &format!("{} champion", division.name) };
                card(ui, theme, |ui| lamp(ui, theme.gold, &format!("{title}: {champion}")));
            }
        }
        // The bracket's finished matches are on its own page.
        let groups: [(&str, Test); 3] = [
            ("Being played", Match::is_live),
            ("Ready", |known| known.is_ready() && !known.is_called),
            ("Finished exhibitions", |known| known.winner().is_some() && known.round == Round::Exhibition),
        ];
        for (title, belongs) in groups {
            let group: Vec<&Match> = event.matches.iter().filter(|known| belongs(known)).collect();
            if group.is_empty() {
                continue;
            }
            section(ui, title);
            frame::flow(ui, CARD_WIDTH, group.len(), |ui, index| {
                ui.push_id(group[index].id, |ui| card(ui, theme, |ui| self.show_match(ui, event_ui, group[index])));
            });
        }
        if event.players.len() >= 2 {
            self.exhibition(ui, event_ui);
        }
    }

    fn show_match(&mut self, ui: &mut Ui, event_ui: EventContext, known: &Match) {
        let mut is_open = self.open == Some(known.id);
        match_card::show(ui, event_ui, known, Some(&mut is_open));
        if is_open != (self.open == Some(known.id)) {
            self.open = is_open.then_some(known.id);
        }
    }

    fn exhibition(&mut self, ui: &mut Ui, event_ui: EventContext) {
        section(ui, "Exhibition");
        card(ui, event_ui.app.theme, |ui| {
            hint(ui, "A match outside the bracket, which decides no place.");
            ui.columns(2, |columns| {
                for (side, (ui, guest)) in columns.iter_mut().zip(&mut self.guests).enumerate() {
                    *guest =
                        pick_player(ui, event_ui, ["Left player", "Right player"][side], *guest, "Choose a player")
                            .unwrap_or(*guest);
                }
            });
            if let [Some(left), Some(right)] = self.guests
                && wide_button(ui, "Add the match", true).clicked()
                && event_ui.act(Action::Exhibition { players: [left, right] })
            {
                self.guests = [None; 2];
            }
        });
    }
}
