//! The board as it should be drawn.
//!
//! After a clear the console takes several frames to redraw the playfield, and a capture shows
//! the stack half gone. So from the wipe until the next piece, the board is predicted instead.

use crate::game::Millis;
use crate::game::tetris::{Clear, Field, Rows, Shape};

/// A row after each step of the wipe, which opens from the centre.
const WIPE_STEPS: [u16; 5] = [0b11_1100_1111, 0b11_1000_0111, 0b11_0000_0011, 0b10_0000_0001, 0];
/// The longest from a wipe's first step to the next piece, with room to spare.
const PREDICTION_LIMIT: Millis = Millis(1000);
/// Blocks that change style keep the old one this long, in case it is a flicker.
const STYLE_HOLD: Millis = Millis(120);
/// More blocks than this changing style at once is another board, not a flicker.
const MAX_FLICKER: usize = 24;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Wipe {
    pub rows: Rows,
    pub started: Millis,
    /// The pairs of columns gone, and since when. `None` once the board has collapsed.
    pub step: Option<(u8, Millis)>,
}

#[derive(Clone, Debug, Default)]
pub(super) struct BoardTracker {
    raw: Field,
    /// `raw` in the styles shown before, and since when they have differed.
    restyled: Option<(Field, Millis)>,
    wipe: Option<Wipe>,
    /// The board with its full rows, for as long as the board is predicted from it.
    before_clear: Option<Field>,
    after_clear: Field,
}

impl BoardTracker {
    /// Returns the clear whose wipe begins in this frame.
    pub fn observe(&mut self, now: Millis, field: &Field) -> Option<Clear> {
        let previous = self.field(now);
        self.raw = *field;
        let shape = field.shape();
        let mut begun = None;
        if self.before_clear.is_none()
            && let Some((before, rows)) = find_wipe(&previous, field)
        {
            begun = Clear::of_rows(rows.count());
            self.wipe = Some(Wipe { rows, started: now, step: Some((0, now)) });
            self.before_clear = Some(before);
            self.after_clear = before.collapsed(rows);
            self.restyled = None;
        }
        if self.before_clear.is_some() {
            self.follow_wipe(now, &shape);
        } else {
            self.hold_styles(now, &previous);
        }
        begun
    }

    fn follow_wipe(&mut self, now: Millis, shape: &Shape) {
        let (Some(wipe), Some(before)) = (&mut self.wipe, self.before_clear.map(|field| field.shape())) else {
            return;
        };
        if let Some((step, _)) = wipe.step {
            let steps_done = |row: usize| WIPE_STEPS.iter().take_while(|&&left| shape.0[row] & !left == 0).count();
            let seen = wipe.rows.iter().map(steps_done).max().unwrap_or(0) as u8;
            let moved = |row: usize| (shape.0[row] ^ before.0[row]).count_ones();
            let moved_elsewhere: u32 = Rows::matching(|row| !wipe.rows.contains(row)).iter().map(moved).sum();
            if usize::from(seen) == WIPE_STEPS.len() || moved_elsewhere >= 4 {
                wipe.step = None;
            } else if seen > step {
                wipe.step = Some((seen, now));
            }
        }
        let predicted = self.after_clear.shape();
        let extra = shape.without(&predicted);
        let next_piece_is_in =
            extra.0[..6].iter().any(|&cells| cells != 0) && extra.count() <= 6 && predicted.without(shape).count() <= 2;
        if (wipe.step.is_none() && next_piece_is_in) || now - wipe.started > PREDICTION_LIMIT {
            wipe.step = None;
            self.before_clear = None;
        }
    }

    fn hold_styles(&mut self, now: Millis, previous: &Field) {
        let restyled = self.raw.styled_like(previous);
        let since = self.restyled.map_or(now, |(_, since)| since);
        let changed =
            || restyled.blocks().filter(|&(column, row, style)| self.raw.get(column, row) != Some(style)).count();
        self.restyled = (restyled != self.raw && changed() <= MAX_FLICKER).then_some((restyled, since));
    }

    /// The tally has come, so the wipe is over whether or not its last step was seen.
    pub fn collapse(&mut self) {
        if let Some(wipe) = &mut self.wipe {
            wipe.step = None;
        }
    }

    /// The board after the latest clear.
    pub fn after_clear(&self) -> Shape {
        self.after_clear.shape()
    }

    /// The filled cells, with a clear in progress taken as done.
    pub fn steady_shape(&self) -> Shape {
        if self.before_clear.is_some() { self.after_clear() } else { self.raw.shape() }
    }

    pub fn wipe(&self, now: Millis) -> Option<Wipe> {
        self.wipe.map(|wipe| Wipe { step: wipe.step.filter(|_| now - wipe.started <= PREDICTION_LIMIT), ..wipe })
    }

    /// During a wipe this still has the full rows; [`Wipe::step`] says how much of them is gone.
    pub fn field(&self, now: Millis) -> Field {
        match (self.wipe, self.before_clear, self.restyled) {
            (Some(wipe), Some(before), _) if now - wipe.started <= PREDICTION_LIMIT => {
                if wipe.step.is_some() {
                    before
                } else {
                    self.after_clear
                }
            }
            (_, _, Some((restyled, since))) if now - since < STYLE_HOLD => restyled,
            _ => self.raw,
        }
    }
}

/// If a clear has begun between two frames: the board just before it, and its rows.
fn find_wipe(previous: &Field, field: &Field) -> Option<(Field, Rows)> {
    let (old, new) = (previous.shape(), field.shape());
    // A piece that falls through a gap fills rows and leaves them again, but takes no cells away.
    let lost = old.count().checked_sub(new.count()).filter(|&lost| lost >= 2)?;
    // Not quite full will do: a cell may be misread, or the first step missed.
    let was_full = |row: usize| old.0[row].count_ones() >= 8;
    let is_opening = |row: usize| {
        WIPE_STEPS[..4].contains(&new.0[row]) && old.0[row].count_ones() >= 6 && old.0[row] & !new.0[row] != 0
    };
    let opening = Rows::matching(is_opening);
    if opening.iter().any(was_full) && lost + 1 >= 2 * u32::from(opening.count()) {
        // The last frame may be from just before the piece landed, so the new one is the base.
        let is_misread = |row: usize| old.0[row].count_ones() >= 9 && old.0[row] & !new.0[row] & !WIPE_STEPS[0] != 0;
        let rows = Rows::matching(|row| is_opening(row) || is_misread(row) || new.0[row] == Shape::FULL_ROW);
        let mut before = field.styled_like(previous);
        for row in rows.iter() {
            let ((old_low, old_high), (low, high)) = (previous.row_bits(row), before.row_bits(row));
            let (low, high) = (low | old_low, high | old_high);
            before.set_row_bits(row, low | !(low | high), high);
        }
        return (rows.count() <= 4).then_some((before, rows));
    }
    // The whole wipe fell between the two frames, and perhaps the next piece's spawn as well.
    let rows = old.full_rows();
    let is_gone = (1..=4).contains(&rows.count()) && new.full_rows().is_empty();
    (is_gone && lost + 4 >= 10 * u32::from(rows.count())).then_some((*previous, rows))
}
