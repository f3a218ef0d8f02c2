//! Under the preview: each game's confidence, and the numbers as they are read.

use egui::{Color32, Label, RichText, Ui};

use crate::overlay::{Face, Theme};
use crate::source::capture::{CaptureInfo, CapturedPlayer};
use crate::ui::widgets::{card, hint, lamp};
use crate::vision::{Confidence, Reading, Screen};

pub const HEIGHT: f32 = 76.0;
/// Below this, digits begin to be misread.
const SURE: Confidence = Confidence(0.85);

pub fn advice(ui: &mut Ui, theme: &Theme, headline: &str, text: &str) {
    card(ui, theme, |ui| {
        ui.set_min_height(ui.available_height());
        lamp(ui, theme.caution, headline);
        hint(ui, text);
    });
}

pub fn show(ui: &mut Ui, theme: &Theme, info: &CaptureInfo) {
    match &info.players[..] {
        [] => {
            advice(ui, theme, "Looking for the game", "Start one. Menus are not recognised until a game has been seen.")
        }
        [player] => card(ui, theme, |ui| figures(ui, theme, &player.reading)),
        players => ui.columns(players.len(), |columns| {
            for ((ui, player), number) in columns.iter_mut().zip(players).zip(1..) {
                card(ui, theme, |ui| brief(ui, theme, player, number, players.len() <= 4));
            }
        }),
    }
}

fn screen_name(screen: Screen) -> &'static str {
    match screen {
        Screen::Play => "Play",
        Screen::Pause => "Pause",
        Screen::Curtain => "Game over",
        Screen::Demo => "Demo",
        Screen::Title => "Title",
        Screen::Menu => "Menu",
        Screen::Blank => "Blank",
    }
}

fn confidence(theme: &Theme, reading: &Reading) -> (Color32, Option<String>) {
    let percent = reading.in_game.then(|| format!("{}%", reading.confidence.percent()));
    (if reading.in_game && reading.confidence >= SURE { theme.good } else { theme.caution }, percent)
}

fn figures(ui: &mut Ui, theme: &Theme, reading: &Reading) {
    let (frame, (colour, percent)) = (&reading.frame, confidence(theme, reading));
    let figures = [
        ("Confidence", percent, colour),
        ("Screen", Some(screen_name(reading.screen).to_owned()), theme.text),
        ("Score", frame.score.map(|it| it.to_string()), theme.text),
        ("Lines", frame.lines.map(|it| it.to_string()), theme.text),
        ("Level", frame.level.map(|it| it.to_string()), theme.text),
        ("Next", frame.next.map(|it| it.letter().to_owned()), theme.text),
    ];
    ui.columns(figures.len(), |columns| {
        for (ui, (label, value, colour)) in columns.iter_mut().zip(figures) {
            ui.spacing_mut().item_spacing.y = 2.0;
            ui.add(Label::new(RichText::new(label).small().weak()).truncate());
            let value = value.map_or(RichText::new("–").color(theme.faint), |it| RichText::new(it).color(colour));
            ui.add(Label::new(value.font(Face::Display.sized(22.0))).truncate());
        }
    });
}

fn brief(ui: &mut Ui, theme: &Theme, CapturedPlayer { reading, .. }: &CapturedPlayer, number: usize, is_wide: bool) {
    let (frame, (colour, percent)) = (&reading.frame, confidence(theme, reading));
    let percent = percent.map(|percent| if is_wide { format!("{percent} confidence") } else { percent });
    let state = percent.unwrap_or_else(|| screen_name(reading.screen).to_owned());
    let (headline, numbers) = match (frame.score, frame.lines) {
        (Some(score), Some(lines)) if is_wide => {
            (format!("Game {number}: {state}"), format!("{score} points, {lines} lines"))
        }
        (score, _) => (format!("{number}: {state}"), score.map_or("–".to_owned(), |it| it.to_string())),
    };
    lamp(ui, colour, &headline);
    ui.add(Label::new(RichText::new(numbers).weak()).truncate());
}
