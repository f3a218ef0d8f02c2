//! Woven interlacing: a card takes two of the console's frames for the fields of one video frame.
//!
//! It is detected from the pixels, since sources flag it wrongly both ways, and so is the order of the fields.

use super::fit::Fit;
use super::layout::{BOARD, BOARD_FRAME, PITCH};
use super::picture::{Channel, Parity, Picture};
use crate::game::Millis;
use crate::game::tetris::{COLUMNS, ROWS, Shape};

/// With fewer rows to an NES pixel, a field does not hold every line.
const MIN_SCALE: f32 = 1.9;
/// In luma, between neighbouring rows. Level 7's dark red is 23 above black.
const TOOTH: i16 = 12;
/// Any move of a piece changes at least this many cells.
const MIN_COMBED: usize = 2;
/// Fields are read apart for this long after the last comb, which outlasts any lull in a game.
const MEMORY: Millis = Millis(30_000);
const MAX_LEAD: i8 = 8;

/// Whether some blocks are in one field and not in the other.
fn is_combed(picture: &Picture, fit: &Fit) -> bool {
    let luma = picture.plane(Channel::Luma);
    let alternates = |x: f32, y: f32| {
        let (top, bottom) = (fit.place(x, y + 1.0), fit.place(x, y + 6.0));
        let (column, rows) = (top.x as usize, (top.y + 0.5) as usize..(bottom.y - 0.5) as usize);
        if column >= luma.width || rows.end >= luma.height || rows.len() < 7 {
            return false;
        }
        let step = |row: usize| i16::from(luma.row(row + 1)[column]) - i16::from(luma.row(row)[column]);
        let sign = step(rows.start).signum();
        rows.enumerate().all(|(index, row)| step(row) * if index % 2 == 0 { sign } else { -sign } >= TOOTH)
    };
    let cells = (0..ROWS * COLUMNS).map(|cell| ((cell % COLUMNS * PITCH) as f32, (cell / COLUMNS * PITCH) as f32));
    let combed = cells.filter(|(x, y)| alternates(BOARD.x + x + 4.5, BOARD.y + y));
    // An emulator's scanlines stripe the board's frame too.
    combed.take(MIN_COMBED).count() == MIN_COMBED && !alternates(BOARD_FRAME.x + 1.5, BOARD.y)
}

#[derive(Clone, Debug, Default)]
pub(super) struct Weave {
    combed_at: Option<Millis>,
    /// The boards of the last video frame's top and bottom fields.
    last: Option<[Shape; 2]>,
    /// By how many video frames the evidence favours the top field as the first.
    lead: i8,
}

impl Weave {
    /// Returns true if the fields of `picture` are to be read apart.
    pub fn detect(&mut self, picture: &Picture, fit: &Fit, now: Millis) -> bool {
        let fit = &fit.within(picture.crop());
        if fit.scale().1 < MIN_SCALE {
            self.combed_at = None;
        } else if is_combed(picture, fit) {
            self.combed_at = Some(now);
        }
        self.combed_at.take_if(|at| now - *at > MEMORY);
        self.last.take_if(|_| self.combed_at.is_none());
        self.combed_at.is_some()
    }

    /// Takes the boards of the top and the bottom field, and gives the field that came first.
    ///
    /// The second field of one video frame and the first of the next are neighbours in time, and so differ least.
    pub fn first_field(&mut self, boards: [Shape; 2], flagged: Option<Parity>) -> Parity {
        let apart = |a: &Shape, b: &Shape| a.without(b).count() + b.without(a).count();
        if let Some([top, bottom]) = self.last.replace(boards) {
            let vote = apart(&top, &boards[1]).cmp(&apart(&bottom, &boards[0])) as i8;
            self.lead = (self.lead + vote).clamp(-MAX_LEAD, MAX_LEAD);
        }
        match self.lead {
            0 => flagged.unwrap_or(Parity::Top),
            1.. => Parity::Top,
            _ => Parity::Bottom,
        }
    }
}
