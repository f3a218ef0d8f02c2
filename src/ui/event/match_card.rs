//! One match for its referee: its players, its games by number, and what to do next.

use egui::{Button, RichText, Ui};

use super::EventContext;
use super::parts::{buttons, pick, pick_station, rest, row, show_flags, watch_button};
use crate::tournament::{Action, Game, Match, MatchGame, PlayerId, Round, Scene, Side, Verdict};
use crate::ui::widgets::{choice, field, hint, icon_button, lamp, named, primary, prose, wide_button};
use crate::ui::{icons, tokens};

pub const MATCH_LENGTHS: [(u8, &str); 5] = [(1, "1"), (3, "3"), (5, "5"), (7, "7"), (9, "9")];

/// The rarer actions are shown while it `is_open`. With none they always are, and there is no button for them.
pub fn show(ui: &mut Ui, event_ui: EventContext, known: &Match, is_open: Option<&mut bool>) {
    let shows_all = is_open.as_deref().copied().unwrap_or(true);
    let title = format!("{}. {} · best of {}", known.id, event_ui.event.title_of(known), known.best_of);
    row(ui, |ui| {
        if let Some(is_open) = is_open
            && icon_button(ui, icons::MORE, &format!("More for match {}", known.id)).clicked()
        {
            *is_open = !*is_open;
        }
        rest(ui, RichText::new(title).color(tokens::MUTED));
    });
    for side in Side::BOTH {
        player_row(ui, event_ui, known, side, shows_all);
    }
    for (index, match_game) in known.match_games.iter().enumerate() {
        ui.push_id(index, |ui| match match_game.winner {
            Some(winner) if shows_all || known.is_ready() => decided_game(ui, event_ui, known, index + 1, winner),
            None if known.is_ready() => undecided_game(ui, event_ui, known, index + 1),
            _ => {}
        });
    }
    if known.is_ready() {
        next_game(ui, event_ui, known);
    }
    if shows_all {
        ui.separator();
        details(ui, event_ui, known);
    }
}

fn player_row(ui: &mut Ui, event_ui: EventContext, known: &Match, side: Side, shows_all: bool) {
    let (event, theme) = (event_ui.event, event_ui.app.theme);
    let Some(player) = known.players[side] else {
        let result = event_ui.status.results.matches.iter().find(|result| result.id == known.id);
        ui.label(RichText::new(result.map_or("", |result| &result.waits_for[side])).color(tokens::FAINT));
        return;
    };
    let (hearts, station) = (known.hearts()[side], event.station_of(player));
    row(ui, |ui| {
        let row: String = (0..known.hearts_to_win()).map(|heart| if heart < hearts { '♥' } else { '♡' }).collect();
        ui.label(RichText::new(row).color(theme.alarm));
        if event.no_shows.contains(&player) {
            ui.label(RichText::new("No-show").small().color(theme.caution));
        } else if let Some(station) = station.filter(|_| known.is_ready() && !shows_all) {
            ui.label(RichText::new(station.name()).small().color(tokens::FAINT));
        }
        let seed = event.seed_of(player).map(|seed| format!("{seed}  ")).unwrap_or_default();
        let colour = if known.winner() == Some(player) { theme.gold } else { theme.text };
        rest(ui, RichText::new(format!("{seed}{}", event.name_of(player))).color(colour));
    });
    if known.is_ready() && !event.stations.is_empty() && (shows_all || station.is_none()) {
        pick_station(ui, event_ui, player);
    }
}

fn scores_text(event_ui: EventContext, games: [&Game; 2]) -> String {
    games.map(|game| game.counted_score(event_ui.event.rules.level_39).score.to_string()).join(" to ")
}

fn decided_game(ui: &mut Ui, event_ui: EventContext, known: &Match, number: usize, winner: Side) {
    let games = event_ui.event.games_of(&known.match_games[number - 1]);
    let scores = games.map_or_else(|| "not seen".to_owned(), |games| scores_text(event_ui, games));
    let text = format!("Game {number}: {scores}  ♥ {}", event_ui.event.name_of(known.players[winner]));
    ui.spacing_mut().interact_size.y = 22.0;
    row(ui, |ui| {
        if let Some([left, _]) = games {
            watch_button(ui, event_ui, left, &format!("Watch game {number} of match {}", known.id));
        }
        rest(ui, RichText::new(text).small().color(tokens::MUTED));
    });
}

fn undecided_game(ui: &mut Ui, event_ui: EventContext, known: &Match, number: usize) {
    let (event, theme, rule) = (event_ui.event, event_ui.app.theme, event_ui.event.rules.level_39);
    let match_game = &known.match_games[number - 1];
    let Some(games) = event.games_of(match_game) else { return };
    let flags = event.match_flags(match_game, &event_ui.screens.running);
    let again = ("Play it again", Action::Void { r#match: known.id, game: games[0].id });
    let Some(verdict) = event.verdict(match_game) else {
        let is_lost = |game: &&Game| game.counted(rule).is_none() && !event_ui.screens.running.contains_key(&game.id);
        if games.iter().any(is_lost) {
            let advice = "It goes on when its station is back; or enter its score under Games.";
            prose(ui, &format!("Game {number} was interrupted. {advice}"), theme.caution);
        } else {
            lamp(ui, theme.good, &format!("Game {number} is being played"));
        }
        show_flags(ui, event_ui, &flags);
        if !flags.is_empty() {
            buttons(ui, [again]).map(|void| event_ui.act(void));
        }
        return;
    };
    row(ui, |ui| {
        watch_button(ui, event_ui, games[0], &format!("Watch game {number} of match {}", known.id));
        rest(ui, format!("Game {number}: {}", scores_text(event_ui, games)));
    });
    match verdict {
        Verdict::Tie => prose(ui, "It is a tie, so you decide.", theme.caution),
        Verdict::Doubtful => prose(ui, "The lower game was cut off, so you decide.", theme.caution),
        _ if games.iter().any(|game| game.is_estimate(rule)) => {
            prose(ui, "Frames were lost, so check the scores.", theme.caution);
        }
        _ => {}
    }
    show_flags(ui, event_ui, &flags);
    for side in Side::BOTH.into_iter().filter(|&side| verdict != Verdict::Won(side.other()) || !flags.is_empty()) {
        heart_button(ui, event_ui, known, number, side, verdict == Verdict::Won(side) && flags.is_empty());
    }
    buttons(ui, [again]).map(|void| event_ui.act(void));
}

/// Gives the heart for the game with this number. One past the last is a game that Stackcast did not see.
fn heart_button(ui: &mut Ui, event_ui: EventContext, known: &Match, number: usize, side: Side, is_primary: bool) {
    let Some(winner) = known.players[side] else { return };
    let game = known.match_games.get(number - 1).and_then(|it: &MatchGame| it.games).map(|games| games[side]);
    let text = format!("Game {number} to {}", event_ui.event.name_of(winner));
    let button = primary(Button::new(format!("♥  {text}")), is_primary).truncate();
    if named(ui.add_sized([ui.available_width(), tokens::CONTROL_HEIGHT], button), &text).clicked() {
        event_ui.act(Action::Award { r#match: known.id, winner, game });
    }
}

/// Starts the match, or arms its next game.
fn next_game(ui: &mut Ui, event_ui: EventContext, known: &Match) {
    let (event, id, number) = (event_ui.event, known.id, known.number_of(None));
    let has_stations = known.players.iter().flatten().all(|&player| event.station_of(player).is_some());
    if known.is_called && known.undecided_game().is_some() {
        return;
    }
    if !known.is_called {
        if wide_button(ui, "Start the match", has_stations || event.stations.is_empty()).clicked() {
            event_ui.act(Action::Call { r#match: id });
        }
    } else if event.stations.is_empty() {
        Side::BOTH.into_iter().for_each(|side| heart_button(ui, event_ui, known, number, side, false));
    } else if !event.rules.arming {
        hint(ui, &format!("Game {number} counts once both players start it together."));
    } else if known.armed_at.is_some() {
        let waiting = known.players.into_iter().flatten().filter(|&player| event.armed_game(known, player).is_none());
        lamp(ui, event_ui.app.theme.good, &format!("Game {number} is armed"));
        let names: Vec<&str> = waiting.map(|player| event.name_of(player)).collect();
        hint(ui, &format!("Waiting for {} to start.", names.join(" and ")));
        let options = [("Count down again", Action::Arm { r#match: id }), ("Disarm", Action::Disarm { r#match: id })];
        buttons(ui, options).map(|action| event_ui.act(action));
    } else {
        if wide_button(ui, &format!("Arm game {number}"), has_stations).clicked() {
            event_ui.act(Action::Arm { r#match: id });
        }
        hint(ui, "Until then, what they play is a warm-up.");
    }
}

fn details(ui: &mut Ui, event_ui: EventContext, known: &Match) {
    let (event, id) = (event_ui.event, known.id);
    let shown = if let Scene::Matches(shown) = &event.scene { shown.clone() } else { Vec::new() };
    let mut scenes = vec![("On air alone", vec![id])];
    if !shown.is_empty() && !shown.contains(&id) {
        scenes.push(("Add to the air", [shown, vec![id]].concat()));
    }
    if let Some(matches) = buttons(ui, scenes) {
        event_ui.show_on_main(Scene::Matches(matches));
    }
    if known.winner().is_none()
        && let Some(games) = field(ui, "Best of", |ui| choice(ui, Some(known.best_of), &MATCH_LENGTHS))
    {
        event_ui.act(Action::SetBestOf { r#match: id, games });
    }
    for side in Side::BOTH {
        if let Some(player) = known.players[side] {
            player_menu(ui, event_ui, known, side, player);
        }
    }
    let mut options = Vec::new();
    if let Some([game, _]) = known.undecided_game().and_then(|(_, it)| it.games).filter(|_| known.is_ready()) {
        options.push((format!("Void game {}", known.number_of(Some(game))), Action::Void { r#match: id, game }));
    }
    if event.unpaired(known).is_some() {
        options.push(("Count their latest games".to_owned(), Action::Pair { r#match: id }));
    }
    if known.is_live() {
        options.push(("Suspend the match".to_owned(), Action::Suspend { r#match: id }));
    }
    for option in options {
        buttons(ui, [option]).map(|action| event_ui.act(action));
    }
}

/// What a referee may decide for one player, whatever the stations say.
fn player_menu(ui: &mut Ui, event_ui: EventContext, known: &Match, side: Side, player: PlayerId) {
    let (event, id, name) = (event_ui.event, known.id, event_ui.event.name_of(player));
    let mut options: Vec<(Action, String)> = Vec::new();
    if known.is_ready() {
        let game = known.undecided_game().and_then(|(_, it)| it.games).map(|games| games[side]);
        let heart = format!("Game {} to {name}", known.number_of(game));
        options.push((Action::Award { r#match: id, winner: player, game }, heart));
        options.push((Action::Walkover { r#match: id, winner: player }, format!("Walkover to {name}")));
    }
    if let Some(index) = known.match_games.iter().rposition(|match_game| match_game.winner == Some(side)) {
        options.push((Action::Revoke { r#match: id, player }, format!("Take back the heart of game {}", index + 1)));
    }
    if known.round != Round::Exhibition {
        let absent = !event.no_shows.contains(&player);
        let text = if absent { "No-show: forfeit every match" } else { "Take back the no-show" };
        options.push((Action::NoShow { player, absent }, text.to_owned()));
    }
    // There may be hundreds of these, so they are worked out only while the list is open.
    let substitutes = || {
        let others = event_ui.status.results.standings.iter().filter(|other| known.side_of(other.player).is_none());
        let (seeded, spare): (Vec<_>, Vec<_>) = others.partition(|other| event.seeds.contains(&other.player));
        let swaps = seeded.into_iter().filter(|other| event.can_be_replaced(other.player));
        let verbs = spare.into_iter().map(|it| ("Replace with", it)).chain(swaps.map(|it| ("Change places with", it)));
        verbs.map(|(verb, it)| (Action::Substitute { player, by: it.player }, format!("{verb} {}", it.name)))
    };
    let can_be_replaced = known.round != Round::Exhibition && event.can_be_replaced(player);
    let options = options.into_iter().chain(std::iter::once_with(substitutes).filter(|_| can_be_replaced).flatten());
    let (label, options) = (format!("Decide for {name}"), options.map(|(action, text)| (Some(action), text)));
    if let Some(Some(action)) = pick(ui, &label, (None, &format!("{label}…")), options) {
        event_ui.act(action);
    }
}
