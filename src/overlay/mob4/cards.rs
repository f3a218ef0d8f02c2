//! Activation: the card and its phase, the cards that wait, the deck, and the cards played.

use std::f32::consts::PI;

use egui::{Color32, Rect, pos2, vec2};

use super::card_face::{self, SHAPE};
use super::latest;
use crate::game::Millis;
use crate::game::mob4::{Card, Cards, Console, Deck, Ending, Step};
use crate::overlay::canvas::Canvas;
use crate::overlay::fit;
use crate::overlay::panels::card::{self as panel, columns, heading, padded, rows};
use crate::stats::mob4::Moment;
use crate::view::Mob4View;

/// The frames of the reveal in which the card turns over.
const TURN: f32 = 26.0;
/// A card stays up this long after its reveal.
const AFTERGLOW: Millis = Millis(2600);

struct CardText {
    phase: &'static str,
    title: String,
    detail: String,
    colour: Color32,
    share: f32,
}

pub fn card(canvas: &mut Canvas, rect: Rect, view: &Mob4View) {
    let (cards, theme) = (view.frame().cards, canvas.theme);
    let played = latest(view, AFTERGLOW, |moment| if let Moment::Card(card) = moment { Some(card) } else { None });
    let shown = cards.attack.map(|attack| attack.card).or(played.map(|(card, _)| card));
    let reveal = cards.attack.filter(|attack| attack.step == Step::Reveal).map(|attack| f32::from(attack.frame));
    let facing = reveal.map_or(1.0, |frame| -(PI * (frame / TURN).min(1.0)).cos());
    let since_played = played.map_or(0.0, |(_, at)| canvas.progress(view.now - at, AFTERGLOW));
    let pieces = |count: i8| format!("{count} {}", if count == 1 { "piece" } else { "pieces" });
    let self_draw = Console::self_draw_at(view.rules());
    let words = match shown {
        Some(card) => {
            let is_blocked =
                reveal.is_none() && view.stats.cards().next_back().is_some_and(|(_, is_blocked)| is_blocked);
            let detail = match cards.attack.map(|attack| attack.step) {
                Some(Step::Amulet) => "The amulet acts first",
                _ if is_blocked => "Stopped by CARD BLOCK",
                _ => card.description(),
            };
            let (title, detail) = if facing > 0.0 { (card.name(), detail) } else { ("", "") };
            let colour = if facing > 0.0 { card_face::colour(canvas, card) } else { canvas.accent };
            let share = reveal.map_or(1.0, |frame| frame / f32::from(Step::Reveal.length()));
            CardText { phase: "Attack", title: title.to_owned(), detail: detail.to_owned(), colour, share }
        }
        None if view.is_post_game() => {
            let (whole, is_passed) =
                (Deck::of_stage(view.rules().stage).size(), view.frame().ending() == Some(Ending::Cleared));
            let drawn = whole.saturating_sub(cards.deck.size());
            CardText {
                phase: "Result",
                title: if is_passed { "STAGE PASSED" } else { "NOT PASSED" }.to_owned(),
                detail: format!("{drawn} of {whole} cards drawn"),
                colour: if is_passed { theme.gold } else { theme.faint },
                share: f32::from(drawn) / f32::from(whole),
            }
        }
        None if cards.deck.size() == 0 => {
            let detail = if view.frame().roll.is_some() {
                "Survive the roll".to_owned()
            } else {
                format!("The roll in {}", pieces(cards.counter))
            };
            CardText { phase: "Deck", title: "EMPTY".to_owned(), detail, colour: theme.faint, share: 0.0 }
        }
        None if cards.is_lit() => CardText {
            phase: "Activation",
            title: "CARD LIT".to_owned(),
            detail: format!(
                "180 draws it. It draws itself in {}",
                pieces(cards.counter.saturating_sub(self_draw).max(0))
            ),
            colour: canvas.accent,
            share: 1.0 - f32::from(cards.counter) / f32::from(self_draw),
        },
        None => CardText {
            phase: "Cooldown",
            title: pieces(cards.counter).to_uppercase(),
            detail: "until the card is lit".to_owned(),
            colour: theme.faint,
            share: 1.0 - f32::from(cards.counter) / f32::from(Cards::COOLDOWN),
        },
    };
    canvas.highlight(rect, words.colour, if words.colour == theme.faint { 0.0 } else { 0.7 });
    let area = heading(canvas, padded(rect), words.phase, &format!("{} cards left", cards.deck.size()));
    let area = area.with_min_y(area.top() + 6.0);
    let size = fit(area.with_max_x(area.left() + area.width() * 0.4), SHAPE).size();
    let face = Rect::from_center_size(pos2(area.left() + size.x / 2.0, area.center().y), size);
    match shown {
        Some(card) if facing > 0.0 => {
            let shine = reveal.map_or(since_played * 3.0, |frame| (frame - TURN) / 50.0);
            card_face::front(canvas, face, card, facing.max(0.05), shine);
        }
        _ => card_face::back(canvas, face, words.colour, facing.abs().max(0.05)),
    }
    write_words(canvas, area.with_min_x(face.right() + size.x * 0.12), &words);
}

fn write_words(canvas: &mut Canvas, area: Rect, words: &CardText) {
    let unit = (area.height() / 220.0).min(area.width() / 330.0).clamp(0.5, 1.1);
    let title_ink = canvas.display(42.0 * unit).within(area.width());
    let detail_ink = canvas.caption().sized(21.0 * unit.max(0.7)).within(area.width());
    let mut lines: Vec<_> = wrapped(&words.title, 14).into_iter().map(|line| (line, title_ink, 46.0 * unit)).collect();
    lines.extend(wrapped(&words.detail, 27).into_iter().map(|line| (line, detail_ink, 30.0 * unit.max(0.7))));
    let height: f32 = lines.iter().map(|(.., height)| height).sum();
    let squeeze = ((area.height() - 16.0) / height).min(1.0);
    let mut y = area.center().y - 8.0 - height * squeeze / 2.0;
    for (line, ink, height) in lines {
        let ink = if squeeze < 1.0 { ink.sized(height * squeeze * 0.8) } else { ink };
        canvas.write(&line, ink, pos2(area.left(), y + height * squeeze / 2.0));
        y += height * squeeze;
    }
    let colour = if words.colour == canvas.theme.faint { canvas.accent } else { words.colour };
    canvas.bar(area.with_min_y(area.bottom() - 8.0), words.share, colour);
}

/// Lines of at most `width` letters.
fn wrapped(text: &str, width: usize) -> Vec<String> {
    let mut lines: Vec<String> = Vec::new();
    for word in text.split_whitespace() {
        match lines.last_mut().filter(|line| line.len() + word.len() < width) {
            Some(line) => *line += &format!(" {word}"),
            None => lines.push(word.to_owned()),
        }
    }
    lines
}

/// The six cards that act later, lit while they wait.
pub fn waiting(canvas: &mut Canvas, rect: Rect, view: &Mob4View) {
    let (standby, active) = (view.frame().cards.standby, view.frame().active);
    let area = panel::card(canvas, rect, "In force", "");
    let states = [
        (3, "Resets", standby.endless > 0 || active.is_some_and(|active| active.budget.is_none())),
        (7, "Block", standby.block),
        (13, "−10", standby.discount),
        (17, "Amulet", standby.amulet),
        (14, "Instant", standby.instant > 0 || active.is_some_and(|active| active.allowance == 0)),
        (18, "Big", standby.big || active.is_some_and(|active| active.placed.is_big)),
    ];
    for (place, (number, name, is_on)) in columns(area, states.len(), 10.0).zip(states) {
        let Some(card) = Card::new(number) else { continue };
        let face = fit(place.with_max_y(place.bottom() - 24.0), SHAPE);
        canvas.faded(if is_on { 1.0 } else { 0.22 }, |canvas| card_face::front(canvas, face, card, 1.0, 0.0));
        let colour = if is_on { canvas.theme.text } else { canvas.theme.faint };
        let ink = canvas.caption().sized(16.0).colour(colour).centred().within(place.width());
        canvas.write(name, ink, pos2(place.center().x, place.bottom() - 7.0));
    }
}

/// Places for `count` things of `shape`, in the grid that makes them largest.
fn grid(area: Rect, count: usize, shape: egui::Vec2, gap: f32) -> Vec<Rect> {
    let scale = |across: usize| (area.size() / vec2(across as f32, count.div_ceil(across) as f32) / shape).min_elem();
    let across = (1..=count).max_by(|&a, &b| scale(a).total_cmp(&scale(b))).unwrap_or(1);
    let lines = rows(area, count.div_ceil(across).max(1));
    lines.flat_map(|line| columns(line.shrink2(vec2(0.0, gap / 2.0)), across, gap)).take(count).collect()
}

pub fn deck(canvas: &mut Canvas, rect: Rect, view: &Mob4View) {
    let (deck, full) = (view.frame().cards.deck, Deck::of_stage(view.rules().stage));
    let area = panel::card(canvas, rect, "Deck", &format!("{} of {}", deck.size(), full.size()));
    let kinds: Vec<Card> = Card::all().filter(|&card| full.copies(card) > 0).collect();
    for (place, &card) in grid(area, kinds.len(), vec2(1.2, 1.0), 8.0).into_iter().zip(&kinds) {
        let copies = deck.copies(card);
        let colour = if copies > 0 { card_face::colour(canvas, card) } else { canvas.theme.faint };
        canvas.fill(place, colour.gamma_multiply(if copies > 0 { 0.14 } else { 0.06 }), 8.0);
        let (size, centre) = (place.size().min_elem(), place.center());
        let ink = canvas.display(size * 0.42).colour(colour).centred().within(place.width() - 6.0);
        canvas.write(&card.to_string(), ink, centre - vec2(0.0, size * 0.1));
        for copy in 0..Deck::COPIES {
            let at = centre + vec2(f32::from(copy) - 1.0, 1.45) * size * 0.18;
            canvas.dot(at, size * 0.055, if copy < copies { colour } else { canvas.theme.line });
        }
    }
}

/// In the order in which they came. A blocked card is dim.
pub fn played(canvas: &mut Canvas, rect: Rect, view: &Mob4View) {
    /// A full deck with three wild cards makes 78.
    const MOST: usize = 80;
    let cards: Vec<(Card, bool)> = view.stats.cards().take(MOST).collect();
    let area = panel::card(canvas, rect, "Cards played", &cards.len().to_string());
    if cards.is_empty() {
        canvas.write(
            "The game ended before the first card",
            canvas.caption().centred().within(area.width()),
            area.center(),
        );
    }
    for (place, (card, is_blocked)) in grid(area, cards.len().max(12), vec2(4.4, 1.0), 6.0).into_iter().zip(cards) {
        let colour = if is_blocked { canvas.theme.faint } else { card_face::colour(canvas, card) };
        canvas.fill(place, colour.gamma_multiply(0.12), 8.0);
        let (number, name) = place.shrink2(vec2(4.0, 0.0)).split_left_right_at_fraction(0.22);
        let ink = canvas.display((place.height() * 0.6).min(34.0)).colour(colour).centred().within(number.width());
        canvas.write(&card.to_string(), ink, number.center());
        let ink = canvas.caption().sized((place.height() * 0.42).min(22.0)).within(name.width() - 6.0);
        canvas.write(
            card.name(),
            if is_blocked { ink } else { ink.colour(canvas.theme.text) },
            name.left_center() + vec2(4.0, 0.0),
        );
    }
}
