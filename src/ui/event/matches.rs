//! The matches: starting them, and giving the hearts.

use egui::{RichText, Ui};

use super::EventContext;
use super::parts::{buttons, pick, pick_player, rest, row};
use crate::engine::EventOrder;
use crate::tournament::{Action, Game, Match, MatchGame, MatchId, PlayerId, Round, Scene, Side, Verdict};
use crate::ui::widgets::{card, choice, field, hint, icon_button, lamp, named, primary, prose, section, wide_button};
use crate::ui::{frame, icons};

const CARD_WIDTH: f32 = 280.0;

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
        if let Some(champion) = event.champion() {
            card(ui, theme, |ui| lamp(ui, theme.gold, &format!("Champion: {}", event.name_of(champion))));
        }
        let is_bracket_fresh = event.matches.iter().all(|known| known.round == Round::EXHIBITION || !known.has_begun());
        if is_bracket_fresh
            && !event.seeds.is_empty()
            && event.seeds != event_ui.status.results.seeds(event.rules.bracket.into())
        {
            prose(ui, "The standings have changed since the draw.", theme.caution);
            buttons(ui, [("Draw again", EventOrder::Draw {})]).map(|order| event_ui.order(order));
        }
        let groups: [(&str, Test); 3] = [
            ("Being played", Match::is_live),
            ("Ready", |known| known.is_ready() && !known.is_called),
            ("Finished", |known| known.winner().is_some() && !known.is_bye()),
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
        let (id, theme) = (known.id, event_ui.app.theme);
        let title = format!("{}. {} · best of {}", id.0, known.round.name(), known.best_of);
        let is_open = self.open == Some(id);
        row(ui, |ui| {
            if icon_button(ui, icons::MORE, &format!("More for match {}", id.0)).clicked() {
                self.open = (!is_open).then_some(id);
            }
            rest(ui, RichText::new(title).color(theme.label));
        });
        for side in Side::BOTH {
            player_row(ui, event_ui, known, side, is_open);
        }
        if known.is_ready() {
            known
                .match_games
                .iter()
                .filter(|match_game| match_game.winner.is_none())
                .for_each(|match_game| pending(ui, event_ui, known, match_game));
        }
        if known.is_ready() && !known.is_called && wide_button(ui, "Start the match", true).clicked() {
            event_ui.act(Action::Call { r#match: id });
        }
        if known.is_live() && known.match_games.last().is_none_or(|match_game| match_game.winner.is_some()) {
            hint(ui, "The next game counts once both players start it together.");
        }
        if is_open {
            details(ui, event_ui, known);
        }
    }

    fn exhibition(&mut self, ui: &mut Ui, event_ui: EventContext) {
        section(ui, "Exhibition");
        card(ui, event_ui.app.theme, |ui| {
            hint(ui, "A match outside the bracket, as for third place.");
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

fn player_row(ui: &mut Ui, event_ui: EventContext, known: &Match, side: Side, is_open: bool) {
    let (event, theme, id) = (event_ui.event, event_ui.app.theme, known.id);
    let Some(player) = known.players[side] else { return };
    let hearts = known.hearts()[side];
    row(ui, |ui| {
        ui.spacing_mut().item_spacing.x = 4.0;
        if (is_open || known.is_live())
            && known.is_ready()
            && named(ui.button("+"), &format!("Give {} a heart", event.name_of(player))).clicked()
        {
            let undecided = known
                .match_games
                .iter()
                .find(|match_game| match_game.winner.is_none())
                .and_then(|match_game| match_game.games);
            event_ui.act(Action::Award { r#match: id, winner: player, game: undecided.map(|games| games[side]) });
        }
        if is_open
            && hearts > 0
            && named(ui.button("−"), &format!("Take a heart from {}", event.name_of(player))).clicked()
        {
            event_ui.act(Action::Revoke { r#match: id, player });
        }
        let row: String = (0..known.hearts_to_win()).map(|heart| if heart < hearts { '♥' } else { '♡' }).collect();
        ui.label(RichText::new(row).color(theme.alarm));
        let seed = event.seed_of(player).map(|seed| format!("{seed}  ")).unwrap_or_default();
        let colour = if known.winner() == Some(player) { theme.gold } else { theme.text };
        rest(ui, RichText::new(format!("{seed}{}", event.name_of(player))).color(colour));
    });
    let seated = event.station_of(player);
    if known.is_ready() && (is_open || (known.is_called && seated.is_none())) {
        let shown = seated.map_or_else(|| "Choose a station".to_owned(), |station| station.name());
        let options = event
            .stations
            .iter()
            .map(|station| (Some(station.id), format!("{}: {}", station.name(), event.name_of(station.player))));
        if let Some(Some(station)) = pick(
            ui,
            &format!("Station of {}", event.name_of(player)),
            (seated.map(|station| station.id), &shown),
            options,
        ) {
            event_ui.act(Action::Seat { station, player: Some(player) });
        }
    }
}

/// A game that has no heart yet.
fn pending(ui: &mut Ui, event_ui: EventContext, known: &Match, match_game: &MatchGame) {
    let (event, theme, rule) = (event_ui.event, event_ui.app.theme, event_ui.event.rules.level_39);
    let Some(games) = event.games_of(match_game) else { return };
    let Some(verdict) = event.verdict(match_game) else {
        let is_lost = |game: &&Game| {
            game.counted(rule).is_none() && !event_ui.status.playing.values().any(|&playing| playing == game.id)
        };
        return match games.iter().any(is_lost) {
            true => prose(
                ui,
                "A game was interrupted. It goes on when its station is back; or enter its score under Games.",
                theme.caution,
            ),
            false => lamp(ui, theme.good, "A game is being played"),
        };
    };
    let [left, right] = games.map(|game| game.counted_score(rule).score);
    let why = match verdict {
        Verdict::Tie => " A tie: you decide.",
        Verdict::Doubtful => " The lower game was cut off: you decide.",
        _ if games.iter().any(|game| game.is_estimate(rule)) => " Frames were lost: check the scores.",
        _ => "",
    };
    prose(ui, &format!("{left} to {right}.{why}"), theme.caution);
    for side in Side::BOTH.into_iter().filter(|&side| verdict != Verdict::Won(side.other())) {
        let Some(winner) = known.players[side] else { continue };
        let button = primary(egui::Button::new(format!("Heart to {}", event.name_of(winner))), true).truncate();
        if ui.add_sized([ui.available_width(), 34.0], button).clicked() {
            event_ui.act(Action::Award { r#match: known.id, winner, game: Some(games[side].id) });
        }
    }
    buttons(ui, [("Play it again", Action::Void { r#match: known.id, game: games[0].id })])
        .map(|void| event_ui.act(void));
}

fn details(ui: &mut Ui, event_ui: EventContext, known: &Match) {
    let (event, id) = (event_ui.event, known.id);
    let shown = if let Scene::Matches(shown) = &event.scene { shown.clone() } else { Vec::new() };
    let mut scenes = vec![("On air alone", vec![id])];
    if !shown.is_empty() && !shown.contains(&id) {
        scenes.push(("Add to the air", [shown, vec![id]].concat()));
    }
    let mut action = buttons(ui, scenes).map(|matches| Action::Show { scene: Scene::Matches(matches) });
    if known.is_ready() {
        let lengths = [(1, "1"), (3, "3"), (5, "5"), (7, "7"), (9, "9")];
        let games = field(ui, "Best of", |ui| choice(ui, Some(known.best_of), &lengths));
        action = action.or(games.map(|games| Action::SetBestOf { r#match: id, games }));
        let mut options = Vec::new();
        options.extend(known.is_called.then(|| ("Suspend the match".to_owned(), Action::Suspend { r#match: id })));
        options.extend(
            event.unpaired(known).map(|_| ("Count their latest games".to_owned(), Action::Pair { r#match: id })),
        );
        let running = known
            .match_games
            .last()
            .filter(|match_game| match_game.winner.is_none() && event.verdict(match_game).is_none());
        let void = |[game, _]: [_; 2]| ("Void the game being played".to_owned(), Action::Void { r#match: id, game });
        options.extend(running.and_then(|match_game| match_game.games).map(void));
        let walkover =
            |winner| (format!("Walkover to {}", event.name_of(winner)), Action::Walkover { r#match: id, winner });
        options.extend(known.players.into_iter().flatten().map(walkover));
        action = options.into_iter().fold(action, |action, option| buttons(ui, [option]).or(action));
    }
    action.map(|action| event_ui.act(action));
}
