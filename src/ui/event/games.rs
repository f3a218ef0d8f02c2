//! Every game, the latest first, to correct, reassign or strike out.

use egui::{Color32, Panel, Ui};

use super::EventContext;
use super::parts::{buttons, pick_player, score_entry, show_flags, watch};
use crate::tournament::{Action, Game, GameId, PlayerId, Purpose};
use crate::ui::table::{Cell, Click, Column, Row, Table};
use crate::ui::widgets::{card, field, hint, prose, section, wide_button};
use crate::ui::{frame, icons, tokens};

#[derive(Default)]
pub struct Games {
    of: Option<PlayerId>,
    open: Option<GameId>,
}

impl Games {
    pub fn show(&mut self, ui: &mut Ui, event_ui: EventContext) {
        frame::side(ui, Panel::right("event games"), |ui| self.side(ui, event_ui));
        frame::body(ui, |ui| self.table(ui, event_ui));
    }

    fn side(&mut self, ui: &mut Ui, event_ui: EventContext) {
        section(ui, "Whose games");
        self.of = pick_player(ui, event_ui, "Whose games", self.of, "Every player").unwrap_or(self.of);
        match self.of {
            Some(player) => {
                if let Some(score) = score_entry(ui, event_ui, "card", "A qualifying score", "Enter") {
                    event_ui.act(Action::EnterScore { player, score });
                }
            }
            None => hint(
                ui,
                "Choose a player to enter a game from a score card. Click a game to correct it, or twice to watch it off air.",
            ),
        }
        if let Some(game) = event_ui.event.games.iter().find(|game| Some(game.id) == self.open) {
            section(ui, &format!("Game {}", game.id));
            card(ui, event_ui.app.theme, |ui| details(ui, event_ui, game));
        }
    }

    fn table(&mut self, ui: &mut Ui, event_ui: EventContext) {
        let (event, zone) = (event_ui.event, jiff::tz::TimeZone::system());
        let games: Vec<&Game> =
            event.games.iter().rev().filter(|game| self.of.is_none() || game.player == self.of).collect();
        if games.is_empty() {
            let advice = "Games come here from the stations as they are played.";
            return frame::empty_state(ui, icons::PLAY, "No games yet", advice, |_| {});
        }
        let columns = [
            Column::number("#", 0.6),
            Column::text("Began", 1.0),
            Column::text("Player", 2.2),
            Column::text("Round", 2.4),
            Column::text("Flags", 1.4),
            Column::number("Lines", 0.8),
            Column::number("Score", 1.4),
        ];
        let row = |index: usize| {
            let game = games[index];
            let (score, colour) = score_text(event_ui, game);
            let mut flags: Vec<&str> =
                event.flags(game, &event_ui.screens.running).iter().map(|it| it.kind.name()).collect();
            flags.dedup();
            let cells = vec![
                Cell::number(game.id.to_string(), tokens::MUTED),
                Cell::text(game.began.to_zoned(zone.clone()).strftime("%H:%M:%S").to_string(), tokens::MUTED),
                Cell::text(event.name_of(game.player), tokens::TEXT),
                Cell::text(event.occasion_of(game), tokens::MUTED),
                Cell::text(flags.join(", "), event_ui.app.theme.caution),
                Cell::number(game.figures.as_ref().map(|it| it.lines.to_string()).unwrap_or_default(), tokens::MUTED),
                Cell::number(score, colour),
            ];
            Row {
                cells,
                is_selected: self.open == Some(game.id),
                mark: (!flags.is_empty()).then_some(event_ui.app.theme.caution),
            }
        };
        let click = Table::new(&columns, games.len()).show(ui, self.of, row);
        if let Some(index) = click.and_then(Click::row) {
            self.open = Some(games[index].id);
        }
        if let Some(Click::Double(index)) = click {
            watch(event_ui, games[index]);
        }
    }
}

fn score_text(event_ui: EventContext, game: &Game) -> (String, Color32) {
    let (rule, theme) = (event_ui.event.rules.level_39, event_ui.app.theme);
    match game.counted(rule) {
        None if event_ui.status.playing.values().any(|&playing| playing == game.id) => {
            ("playing".to_owned(), theme.good)
        }
        None => ("interrupted".to_owned(), theme.caution),
        Some(score) if !game.counts() => (format!("({score})"), theme.label),
        Some(score) if game.player.is_none() || game.is_estimate(rule) => (score.to_string(), theme.caution),
        Some(score) => (score.to_string(), theme.text),
    }
}

fn details(ui: &mut Ui, event_ui: EventContext, game: &Game) {
    let (event, id, rule) = (event_ui.event, game.id, event_ui.event.rules.level_39);
    let source = game.station.map_or_else(|| "typed in".to_owned(), |station| format!("station {station}"));
    let began = game.began.to_zoned(jiff::tz::TimeZone::system());
    hint(ui, &format!("{} · {source} · {}", event.occasion_of(game), began.strftime("%H:%M:%S")));
    if let Some(figures) = &game.figures {
        let shown = figures.shown.map(|shown| format!("Shown {shown} · ")).unwrap_or_default();
        hint(ui, &format!("{shown}true {} · counted {}", figures.score, game.counted_score(rule).score));
        let start = figures.start_level.map(|level| format!(" from a start on {level}")).unwrap_or_default();
        let ending = if figures.is_whole { "" } else { ", with no top-out" };
        hint(ui, &format!("{} lines, level {}{start}{ending}", figures.lines, figures.level));
    }
    show_flags(ui, event_ui, &event.flags(game, &event_ui.screens.running));
    if !game.replay_dates.is_empty() && wide_button(ui, "Watch it off air", false).clicked() {
        watch(event_ui, game);
    }
    if let Some(reason) = game.practice() {
        prose(
            ui,
            &format!("This is practice ({reason}), so it counts only if you say so."),
            event_ui.app.theme.caution,
        );
    }
    if game.is_estimate(rule) {
        prose(ui, "Frames were lost, so the score is an estimate.", event_ui.app.theme.caution);
    }
    if let Some(score) = score_entry(ui, event_ui, ("correct", id), "The counted score", "Correct") {
        event_ui.act(Action::Correct { game: id, score: Some(score) });
    }
    if let Some(Some(player)) =
        field(ui, "Player", |ui| pick_player(ui, event_ui, "The game's player", game.player, "Nobody"))
    {
        event_ui.act(Action::Reassign { game: id, player });
    }
    let mut actions = vec![match game.purpose {
        Purpose::Qualifying if game.counts() => ("Strike it out", Action::Count { game: id, counts: false }),
        Purpose::Practice | Purpose::Qualifying => ("Count it", Action::Count { game: id, counts: true }),
        Purpose::Match(fixture) => ("Void both games", Action::Void { r#match: fixture, game: id }),
    }];
    if game.correction.is_some() && game.station.is_some() {
        actions.push(("Drop the correction", Action::Correct { game: id, score: None }));
    }
    buttons(ui, actions).map(|action| event_ui.act(action));
}
