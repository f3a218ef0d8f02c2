//! The pad, and how fast the player taps it sideways.
//!
//! A burst is the presses of one direction for one piece, with no long gap. Its rate counts the gaps between
//! them, so that four taps three frames apart are 20 Hz, as players reckon it.

use crate::game::tetris::Frame;
use crate::game::{Millis, Pad, Region};

/// A little over sixteen NTSC frames. A later press begins another burst.
const MAX_GAP: Millis = Millis(270);
/// Two quick taps say little of a player's speed, so the mean and the best need this many.
const SUSTAINED: u32 = 3;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Burst {
    pub direction: Pad,
    pub taps: u32,
    first: Millis,
    last: Millis,
}

impl Burst {
    fn span(&self) -> Millis {
        self.last - self.first
    }

    /// Frame times are whole milliseconds, so the span is put back on the console's frames where it is that near them.
    fn seconds(&self, region: Region) -> f64 {
        let (span, frame) = (f64::from(self.span().0) / 1000.0, region.duration_of(1).as_secs_f64());
        let exact = (span / frame).round().max(1.0) * frame;
        if (exact - span).abs() <= 0.001 { exact } else { span }
    }

    pub fn hertz(&self, region: Region) -> f64 {
        f64::from(self.taps - 1) / self.seconds(region)
    }

    fn is_faster_than(&self, other: &Self) -> bool {
        let rate = |burst: &Self| f64::from(burst.taps - 1) / f64::from(burst.span().0);
        rate(self) > rate(other)
    }
}

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Taps {
    held: Option<Pad>,
    /// The piece counters, which change with each spawn.
    counts: [Option<u16>; 7],
    open: Option<Burst>,
    latest: Option<Burst>,
    best: Option<Burst>,
    /// The gaps of all sustained bursts that are over, and their total length in either region.
    gaps: u32,
    seconds: [f64; 2],
}

impl Taps {
    /// Presses count only while the game `is_on`.
    pub(super) fn push(&mut self, frame: &Frame, is_on: bool) {
        // A pause hides the pad, and does not take it away.
        let Some(held) = frame.pad.or(self.held.map(|_| Pad::NONE)) else { return };
        let pressed = held.without(self.held.replace(held).unwrap_or(held)) & (Pad::LEFT | Pad::RIGHT);
        let is_new_piece = std::mem::replace(&mut self.counts, frame.counts) != frame.counts;
        let goes_on =
            |burst: &Burst| frame.time - burst.last <= MAX_GAP && [Pad::NONE, burst.direction].contains(&pressed);
        if !is_on || is_new_piece || !self.open.as_ref().is_some_and(goes_on) {
            self.close();
        }
        if is_on && pressed != Pad::NONE {
            let burst =
                self.open.get_or_insert(Burst { direction: pressed, taps: 0, first: frame.time, last: frame.time });
            burst.taps = burst.taps.saturating_add(1);
            burst.last = frame.time;
            self.latest = Some(*burst).filter(|burst| burst.span() > Millis(0)).or(self.latest);
        }
    }

    pub(super) fn close(&mut self) {
        let Some(burst) = self.open.take().filter(|it| it.taps >= SUSTAINED && it.span() > Millis(0)) else { return };
        self.gaps = self.gaps.saturating_add(burst.taps - 1);
        self.seconds = Region::ALL.map(|region| self.seconds[region as usize] + burst.seconds(region));
        self.best = self.best.filter(|best| !burst.is_faster_than(best)).or(Some(burst));
    }

    /// None for a source with no pad.
    pub fn held(&self) -> Option<Pad> {
        self.held
    }

    /// The latest burst of two taps or more, which may be under way.
    pub fn latest(&self) -> Option<Burst> {
        self.latest
    }

    pub fn best(&self) -> Option<Burst> {
        self.best
    }

    pub fn mean_hertz(&self, region: Region) -> Option<f64> {
        (self.gaps > 0).then(|| f64::from(self.gaps) / self.seconds[region as usize])
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    /// A letter a frame: `L`, `R` or `.`, and `|` for a spawn.
    fn tap(region: Region, script: &str) -> Taps {
        let (mut taps, mut frame) = (Taps::default(), Frame::default());
        for (number, letter) in (7..).zip(format!(".{script}").chars()) {
            frame.pad = Some(
                [('L', Pad::LEFT), ('R', Pad::RIGHT)].iter().find(|it| it.0 == letter).map_or(Pad::NONE, |it| it.1),
            );
            frame.counts[0] = if letter == '|' { Some(number) } else { frame.counts[0] };
            taps.push(&Frame { time: region.duration_of(number.into()).into(), ..frame }, true);
        }
        taps.close();
        taps
    }

    fn latest(region: Region, script: &str) -> Option<(u32, String)> {
        tap(region, script).latest().map(|burst| (burst.taps, format!("{:.2}", burst.hertz(region))))
    }

    #[test]
    fn the_rate_is_that_of_the_consoles_frames() {
        assert_eq!(latest(Region::Ntsc, "L..L..L..L"), Some((4, "20.03".to_owned())));
        assert_eq!(latest(Region::Ntsc, "R.R"), Some((2, "30.05".to_owned())));
        assert_eq!(latest(Region::Pal, "LL..LL..LL"), Some((3, "12.50".to_owned())));
    }

    #[test]
    fn holding_turning_back_waiting_and_a_new_piece_are_no_burst() {
        for script in ["LLLLLLLLLLLLLLLLLLLLLLLL", "L.R.L.R", "L................L", "L.|.L"] {
            assert_eq!(latest(Region::Ntsc, script), None, "{script}");
        }
    }

    #[test]
    fn the_best_and_the_mean_leave_out_double_taps() {
        let taps = tap(Region::Ntsc, "L.L|R....R....R|L..L..L");
        assert_eq!(taps.best().map(|burst| burst.hertz(Region::Ntsc).round()), Some(20.0));
        assert_eq!(taps.mean_hertz(Region::Ntsc).map(f64::round), Some(15.0));
    }
}
