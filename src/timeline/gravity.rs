//! Tells NTSC from PAL by how fast pieces fall at their level.
//!
//! A fall is timed until the two regions would differ by more than the frames' timing can, and then votes. A soft drop
//! mostly fits neither. Levels 6 to 12 fall at nearly the same pace in both, and seldom vote.

use std::collections::VecDeque;

use crate::game::tetris::{COLUMNS, Frame, Level, ROWS, gravity};
use crate::game::{Millis, Region};

const REGIONS: [Region; 2] = [Region::Ntsc, Region::Pal];
/// Three quarters of the latest votes decide, once there are enough.
const MIN_VOTES: usize = 6;
const MAX_VOTES: usize = 12;
/// Modified ROMs change the pace from here on.
const DOUBLE_SPEED: Level = Level(39);
/// Frames come no closer than the console makes them, and a picture that changes may have waited for one.
const MIN_DOUBT: Millis = Millis(18);

/// A piece in the air.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
struct Airborne {
    level: Level,
    top: usize,
    /// The cells in each row from `top` on. A rotation changes these, and a shift does not.
    widths: [usize; 4],
}

impl Airborne {
    fn in_frame(frame: &Frame) -> Option<Self> {
        let cells = frame.field.shape();
        let piece = Some(cells.without(&cells.stack())).filter(|piece| piece.count() == 4)?;
        let width = |row: usize| (0..COLUMNS).filter(|&column| row < ROWS && piece.is_filled(column, row)).count();
        let top = (0..ROWS).find(|&row| width(row) > 0)?;
        Some(Self {
            level: frame.level.filter(|&it| it < DOUBLE_SPEED)?,
            top,
            widths: [0, 1, 2, 3].map(|row| width(top + row)),
        })
    }
}

/// A piece's arrival in a row.
#[derive(Clone, Copy, Debug)]
struct Arrival {
    row: usize,
    time: Millis,
    /// How much earlier it may have been.
    doubt: Millis,
}

#[derive(Clone, Debug, Default)]
pub struct GravityMeter {
    last: Option<(Airborne, Millis)>,
    /// Where the fall that is being timed began.
    start: Option<Arrival>,
    /// None for a fall that fits neither region.
    votes: VecDeque<Option<Region>>,
    region: Option<Region>,
}

impl GravityMeter {
    /// None until it is sure. It then holds until it is sure of the other.
    pub fn region(&self) -> Option<Region> {
        self.region
    }

    pub fn push(&mut self, frame: &Frame) {
        let now = Airborne::in_frame(frame).map(|piece| (piece, frame.time));
        let pair = std::mem::replace(&mut self.last, now).zip(now);
        let is_same_fall =
            |old: &Airborne, new: &Airborne| (old.level, old.widths) == (new.level, new.widths) && old.top <= new.top;
        let Some(((old, then), (piece, time))) = pair.filter(|((old, _), (new, _))| is_same_fall(old, new)) else {
            self.start = None;
            return;
        };
        if piece.top == old.top {
            return;
        }
        let end = Arrival { row: piece.top, time, doubt: (time - then).max(MIN_DOUBT) };
        let start = *self.start.get_or_insert(end);
        let rows = (end.row - start.row) as u32;
        let [ntsc, pal] = REGIONS.map(|it| Millis::from(it.duration_of(rows * u32::from(gravity(it, piece.level)))).0);
        let (taken, doubt) = ((end.time - start.time).0, start.doubt.max(end.doubt).0);
        if ntsc.abs_diff(pal) > doubt.saturating_mul(2) {
            let fitting = REGIONS.into_iter().zip([ntsc, pal]).find(|(_, expected)| expected.abs_diff(taken) <= doubt);
            self.vote(fitting.map(|(region, _)| region));
            self.start = Some(end);
        }
    }

    fn vote(&mut self, vote: Option<Region>) {
        if self.votes.len() == MAX_VOTES {
            self.votes.pop_front();
        }
        self.votes.push_back(vote);
        let wins = |region: &Region| {
            let votes = self.votes.iter().filter(|vote| **vote == Some(*region)).count();
            votes >= MIN_VOTES && 4 * votes >= 3 * self.votes.len()
        };
        self.region = REGIONS.into_iter().find(wins).or(self.region);
    }
}
