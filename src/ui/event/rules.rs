//! The fields of an event's rules: qualifying, the bracket, and a match's games.

use egui::{DragValue, Ui};

use super::match_card::MATCH_LENGTHS;
use super::parts::{buttons, pick, row};
use crate::format::event::rules::{PRESETS, preset};
use crate::tournament::{Awarding, Division, Elimination, EventRules, Format, Level39, MAX_DIVISIONS, rounds_of};
use crate::ui::icons;
use crate::ui::widgets::{choice, field, field_of_width, hint, icon_button, named, switch, text_field};

const DIVISION_NAMES: [&str; MAX_DIVISIONS] = ["Gold", "Silver", "Bronze", "Iron", "Stone", "Wood", "Clay", "Paper"];

/// The bracket's format, in words.
pub fn format_text(rules: &EventRules) -> &'static str {
    match rules.elimination {
        Elimination::Single if rules.third_place => "Single elimination, with a match for third place",
        Elimination::Single => "Single elimination",
        Elimination::Double if rules.grand_final_reset => "Double elimination, with a reset of the grand final",
        Elimination::Double => "Double elimination",
    }
}

fn number<T: egui::emath::Numeric>(
    ui: &mut Ui,
    label: &str,
    value: &mut T,
    range: std::ops::RangeInclusive<T>,
    note: &str,
) {
    field(ui, label, |ui| {
        named(ui.add(DragValue::new(value).range(range).speed(0.1)), label);
        hint(ui, note);
    });
}

pub fn qualifying(ui: &mut Ui, rules: &mut EventRules) {
    let presets = PRESETS.iter().filter_map(|(name, _)| preset(name).ok());
    let presets = presets.map(|it| ((it.qualifying, it.minutes), it.qualifying.description()));
    let current = ((rules.qualifying, rules.minutes), &*rules.qualifying.description());
    if let Some((format, minutes)) = pick(ui, "Qualifying format", current, presets) {
        rules.qualifying = format;
        rules.minutes = minutes;
    }
    match &mut rules.qualifying {
        Format::MaxOuts { mark } => number(ui, "Mark", mark, 1..=99_999_999, ""),
        Format::MeanOfBest { games } => number(ui, "Mean of", games, 1..=16, "games"),
        Format::Points { from, points, step } => {
            number(ui, "From", from, 1..=99_999_999, "");
            number(ui, "Points", points, 0..=100, "");
            number(ui, "+1 per", step, 1..=99_999_999, "");
        }
    }
    let mut minutes = rules.minutes.unwrap_or(0);
    number(ui, "Minutes", &mut minutes, 0..=1440, "0 for no limit");
    rules.minutes = Some(minutes).filter(|&minutes| minutes > 0);
}

/// The rounds that are listed are those of a bracket for this many `players`.
pub fn bracket(ui: &mut Ui, rules: &mut EventRules, players: usize) {
    let formats = [(Elimination::Single, "Single elimination"), (Elimination::Double, "Double elimination")];
    rules.elimination = choice(ui, Some(rules.elimination), &formats).unwrap_or(rules.elimination);
    match rules.elimination {
        Elimination::Single => switch(ui, &mut rules.third_place, "A match for third place"),
        Elimination::Double => switch(ui, &mut rules.grand_final_reset, "Reset the grand final if needed"),
    };
    divisions(ui, rules);
    ui.separator();
    for (label, games) in [("Best of", &mut rules.best_of), ("Final", &mut rules.final_best_of)] {
        *games = field(ui, label, |ui| choice(ui, Some(*games), &MATCH_LENGTHS)).unwrap_or(*games);
    }
    let id = egui::Id::unique("best of by round");
    let mut is_by_round = !rules.best_of_by_round.is_empty() || ui.data(|data| data.get_temp(id)) == Some(true);
    if switch(ui, &mut is_by_round, "Best of, round by round").changed() {
        ui.data_mut(|data| data.insert_temp(id, is_by_round));
        rules.best_of_by_round.clear();
    }
    let planned = rules.split(if players < 2 { usize::MAX } else { players });
    let largest = planned.iter().map(|division| usize::from(division.players)).max().unwrap_or(2);
    for round in rounds_of(largest, rules).into_iter().filter(|_| is_by_round) {
        let (name, games) = (round.name(), rules.best_of_in(round));
        if let Some(games) = field_of_width(ui, &name, 148.0, |ui, _| choice(ui, Some(games), &MATCH_LENGTHS)) {
            rules.best_of_by_round.retain(|other, _| !other.eq_ignore_ascii_case(&name));
            rules.best_of_by_round.insert(name, games);
        }
    }
}

fn divisions(ui: &mut Ui, rules: &mut EventRules) {
    if rules.divisions.is_empty() {
        number(ui, "Bracket", &mut rules.bracket, 2..=64, "players at most");
    }
    let mut removed = None;
    for (index, division) in rules.divisions.iter_mut().enumerate() {
        row(ui, |ui| {
            if icon_button(ui, icons::REMOVE, &format!("Remove division {}", index + 1)).clicked() {
                removed = Some(index);
            }
            let players = DragValue::new(&mut division.players).range(2..=64).speed(0.1).suffix(" players");
            named(ui.add(players), &format!("Players of division {}", index + 1));
            ui.add(text_field(&mut division.name, &format!("Name of division {}", index + 1)).char_limit(40));
        });
    }
    if let Some(index) = removed {
        rules.divisions.remove(index);
    }
    let (text, count) = if rules.divisions.is_empty() { ("Split into divisions", 2) } else { ("Add a division", 1) };
    if rules.divisions.len() < MAX_DIVISIONS && buttons(ui, [(text, ())]).is_some() {
        let unused = DIVISION_NAMES.into_iter().filter(|&name| rules.divisions.iter().all(|it| it.name != name));
        let new: Vec<Division> =
            unused.take(count).map(|name| Division { name: name.to_owned(), players: 8 }).collect();
        rules.divisions.extend(new);
    }
}

pub fn games(ui: &mut Ui, rules: &mut EventRules) {
    switch(ui, &mut rules.arming, "The referee arms each game");
    if rules.arming {
        number(ui, "Count", &mut rules.countdown_seconds, 0..=60, "seconds down, on air");
    } else {
        hint(ui, "Any two games that the players begin together count, warm-ups too.");
    }
    let level_text =
        |level: Option<u8>| level.map_or("Any, but the same for both".to_owned(), |it| format!("Level {it}"));
    let levels = std::iter::once(None).chain((0..=29).map(Some)).map(|level| (level, level_text(level)));
    let current = (rules.start_level, &*level_text(rules.start_level));
    rules.start_level = field(ui, "Start", |ui| pick(ui, "Start level", current, levels)).unwrap_or(rules.start_level);
    switch(ui, &mut rules.same_pieces, "Both players use one seed");
    let (current, all) = (rules.level_39, Level39::ALL.map(|rule| (rule, rule.name().to_owned())));
    rules.level_39 =
        field(ui, "Level 39", |ui| pick(ui, "Level 39 rule", (current, current.name()), all)).unwrap_or(current);
    let ways = [(Awarding::Confirmed, "I confirm"), (Awarding::Automatic, "Automatic")];
    rules.awarding = field(ui, "Hearts", |ui| choice(ui, Some(rules.awarding), &ways)).unwrap_or(rules.awarding);
}
