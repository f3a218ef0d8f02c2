//! The next piece, and the pieces so far.

use egui::{Rect, pos2, vec2};

use super::Subject;
use super::card::{PARTIAL, card, columns, or_unknown, percent, rows};
use crate::game::tetris::Piece;
use crate::overlay::canvas::Canvas;
use crate::render::Plate;
use crate::stats::{DROUGHT_ALARM, Pieces, share};

/// The pieces that the timelines reach back.
const TIMELINE: usize = 56;

pub fn next(canvas: &mut Canvas, rect: Rect, subject: &Subject) {
    let body = card(canvas, rect, "Next", "");
    if let Some(piece) = subject.view.shown.and_then(|shown| shown.next) {
        canvas.piece(piece, body.center(), (body.width() / 4.0).min(body.height() / 2.1).min(48.0));
    }
}

/// A row with a timeline for each piece, or in a low panel, a column for each.
pub fn distribution(canvas: &mut Canvas, rect: Rect, subject: &Subject) {
    let pieces = &subject.stats.pieces;
    let deviation = |value: Option<f64>| or_unknown(value.map(|value| format!("{value:.2}")));
    if rect.height() < 320.0 {
        let note = subject.known(format!("{} in all · deviation {}", pieces.total(), deviation(pieces.deviation())));
        let body = card(canvas, rect, "Pieces", &note.unwrap_or_default());
        let most = Piece::ALL.into_iter().map(|piece| pieces.count(piece)).max().unwrap_or(0);
        for (piece, area) in Piece::ALL.into_iter().zip(columns(body, 7, 10.0)) {
            column(canvas, area, piece, subject, most);
        }
        return;
    }
    let body = card(canvas, rect, "Pieces", if pieces.is_partial() { PARTIAL } else { "" });
    let (table, footer) = body.split_top_bottom_at_y(body.bottom() - 30.0);
    for (piece, area) in Piece::ALL.into_iter().zip(rows(table, 7)) {
        row(canvas, area, piece, subject);
    }
    let recent = [56, 28].map(|window| deviation(pieces.recent_deviation(window)));
    let text = format!("Deviation {} · last 56: {} · last 28: {}", deviation(pieces.deviation()), recent[0], recent[1]);
    let y = footer.bottom() - 7.0;
    let taken = canvas.write("Drought", canvas.caption().right(), pos2(footer.right(), y));
    canvas.write(&text, canvas.caption().within(footer.width() - taken - 20.0), pos2(footer.left(), y));
}

fn share_text(pieces: &Pieces, piece: Piece) -> String {
    percent(share(pieces.count(piece), pieces.total()))
}

fn row(canvas: &mut Canvas, area: Rect, piece: Piece, subject: &Subject) {
    let (pieces, theme, y) = (&subject.stats.pieces, canvas.theme, area.center().y);
    canvas.piece(piece, pos2(area.left() + 32.0, y), (area.height() * 0.38).min(16.0));
    let count = or_unknown(subject.known(pieces.count(piece)));
    canvas.write(
        &count,
        canvas.display((area.height() * 0.8).min(30.0)).right().within(66.0),
        pos2(area.left() + 140.0, y),
    );
    canvas.write(&share_text(pieces, piece), canvas.muted(20.0).right(), pos2(area.left() + 200.0, y));

    let drought = pieces.drought(piece).current;
    let is_alarming = piece == Piece::I && drought >= DROUGHT_ALARM;
    let ink = canvas.display(20.0).colour(if is_alarming { theme.alarm } else { theme.label });
    canvas.write(&or_unknown(subject.known(drought)), ink.right().within(36.0), area.right_center());

    let track = Rect::from_x_y_ranges(area.left() + 222.0..=area.right() - 46.0, y - 1.0..=y + 1.0);
    canvas.pill(track, theme.line);
    let step = track.width() / TIMELINE as f32;
    if is_alarming {
        canvas.pill(track.with_min_x(track.right() - step * drought.min(TIMELINE as u32) as f32), theme.alarm);
    }
    let colour = if piece == Piece::I { theme.text } else { canvas.accent };
    for (age, _) in pieces.sequence().iter().rev().take(TIMELINE).enumerate().filter(|&(_, &dealt)| dealt == piece) {
        let centre = pos2(track.right() - step * (age as f32 + 0.5), y);
        canvas.pill(
            Rect::from_center_size(centre, vec2(step * 0.66, 20.0)),
            colour.gamma_multiply(1.0 - 0.6 * age as f32 / TIMELINE as f32),
        );
    }
}

fn column(canvas: &mut Canvas, area: Rect, piece: Piece, subject: &Subject, most: u32) {
    let (pieces, x) = (&subject.stats.pieces, area.center().x);
    let cell = (area.width() / 4.4).min(15.0);
    canvas.piece(piece, pos2(x, area.bottom() - cell), cell);
    let count_y = area.bottom() - 2.0 * cell - 22.0;
    canvas.write(
        &or_unknown(subject.known(pieces.count(piece))),
        canvas.display(26.0).centred().within(area.width()),
        pos2(x, count_y),
    );
    let (top, bottom) = (area.top() + 26.0, count_y - 20.0);
    if bottom - top >= 20.0 && most > 0 {
        let top = bottom - (bottom - top) * pieces.count(piece) as f32 / most as f32;
        let plate = Plate::flat(Rect::from_x_y_ranges(x - 14.0..=x + 14.0, top..=bottom), canvas.accent, 4.0);
        canvas.plate(Plate { bottom: canvas.accent.gamma_multiply(0.3), ..plate });
        canvas.write(&share_text(pieces, piece), canvas.muted(17.0).centred(), pos2(x, top - 13.0));
    }
}
