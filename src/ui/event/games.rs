//! Every game, the latest first, to correct, reassign or strike out.

use egui::Ui;

use super::EventContext;
use super::parts::{PAGE, buttons, more, opener, pick_player, score_entry};
use crate::tournament::{Action, Game, GameId, PlayerId, Purpose};
use crate::ui::widgets::{card, field, hint, prose, section};

#[derive(Default)]
pub struct Games {
    of: Option<PlayerId>,
    open: Option<GameId>,
    extra: usize,
}

impl Games {
    pub fn show(&mut self, ui: &mut Ui, event_ui: EventContext) {
        let (event, theme) = (event_ui.event, event_ui.app.theme);
        section(ui, "Games");
        self.of = pick_player(ui, event_ui, "games of", self.of, "Every player").unwrap_or(self.of);
        match self.of {
            Some(player) => {
                if let Some(score) = score_entry(ui, event_ui, "card", "A qualifying score", "Enter") {
                    event_ui.act(Action::EnterScore { player, score });
                }
            }
            None => hint(ui, "Games come here from the stations. Choose a player to enter one from a score card."),
        }
        let games = || event.games.iter().rev().filter(|game| self.of.is_none() || game.player == self.of);
        ui.spacing_mut().item_spacing.y = 4.0;
        let total = games().count();
        for game in games().take(PAGE + self.extra) {
            let is_playing = event_ui.status.playing.values().any(|&playing| playing == game.id);
            let (score, colour) = match game.counted(event.rules.level_39) {
                None if is_playing => ("playing".to_owned(), theme.good),
                None => ("interrupted".to_owned(), theme.caution),
                Some(score) if !game.counts() => (format!("({score})"), theme.label),
                Some(score) if game.player.is_none() || game.is_estimate(event.rules.level_39) => {
                    (score.to_string(), theme.caution)
                }
                Some(score) => (score.to_string(), theme.text),
            };
            let name = format!("{}  {}", game.id, event.name_of(game.player));
            if opener(ui, &mut self.open, game.id, (&name, &score), colour) {
                card(ui, theme, |ui| details(ui, event_ui, game));
            }
        }
        more(ui, &mut self.extra, total);
    }
}

fn details(ui: &mut Ui, event_ui: EventContext, game: &Game) {
    let (event, id, rule) = (event_ui.event, game.id, event_ui.event.rules.level_39);
    let source = game.station.map_or_else(|| "typed in".to_owned(), |station| format!("station {station}"));
    let began = game.began.to_zoned(jiff::tz::TimeZone::system());
    hint(ui, &format!("{} · {source} · {}", event.stage_of(game), began.strftime("%H:%M:%S")));
    if let Some(figures) = &game.figures {
        let shown = figures.shown.map(|shown| format!("Shown {shown} · ")).unwrap_or_default();
        hint(ui, &format!("{shown}true {} · counted {}", figures.score, game.counted_score(rule).score));
        let start = figures.start_level.map(|level| format!(" from a start on {level}")).unwrap_or_default();
        let ending = if figures.is_whole { "" } else { ", with no top-out" };
        hint(ui, &format!("{} lines, level {}{start}{ending}", figures.lines, figures.level));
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
    if let Some(Some(player)) = field(ui, "Player", |ui| pick_player(ui, event_ui, id, game.player, "Nobody")) {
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
