//! The pieces dealt: distribution, droughts, and how even it all was.

use super::share;
use crate::game::tetris::Piece;

/// A drought of this many pieces counts as one, and raises the alarm.
pub const DROUGHT_ALARM: u32 = 13;

/// Pieces spawned since one type last came.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, serde::Serialize)]
pub struct Drought {
    pub current: u32,
    /// The length of the latest finished drought that was not zero.
    pub last: u32,
    /// The longest drought, including the current one.
    pub max: u32,
    /// How many reached [`DROUGHT_ALARM`].
    pub count: u32,
}

#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Pieces {
    counts: [u32; 7],
    droughts: [Drought; 7],
    sequence: Vec<Piece>,
    joined: bool,
    are_spawns_missed: bool,
}

impl Pieces {
    pub(super) fn spawn(&mut self, piece: Piece) {
        self.counts[piece as usize] += 1;
        self.sequence.push(piece);
        for (kind, drought) in Piece::ALL.into_iter().zip(&mut self.droughts) {
            if kind != piece {
                drought.current += 1;
                drought.max = drought.max.max(drought.current);
                drought.count += u32::from(drought.current == DROUGHT_ALARM);
            } else if drought.current > 0 {
                drought.last = std::mem::take(&mut drought.current);
            }
        }
    }

    pub(super) fn recount(&mut self, piece: Piece, count: u32) {
        self.counts[piece as usize] = count;
    }

    pub(super) fn join(&mut self) {
        self.joined = true;
    }

    pub(super) fn set_spawns_missed(&mut self, are_missed: bool) {
        self.are_spawns_missed = are_missed;
    }

    pub fn count(&self, piece: Piece) -> u32 {
        self.counts[piece as usize]
    }

    pub fn total(&self) -> u32 {
        self.counts.iter().sum()
    }

    pub fn drought(&self, piece: Piece) -> Drought {
        self.droughts[piece as usize]
    }

    /// The spawns that were seen, in order.
    pub fn sequence(&self) -> &[Piece] {
        &self.sequence
    }

    /// The same, but none for a game that was joined late.
    pub fn sequence_from_start(&self) -> &[Piece] {
        if self.joined { &[] } else { &self.sequence }
    }

    /// Whether some spawns went unseen, so that the droughts cover only part of the game.
    pub fn is_partial(&self) -> bool {
        self.joined || self.are_spawns_missed || self.total() as usize != self.sequence.len()
    }

    /// How far the shares are from a seventh each: their root mean square distance, times 100.
    pub fn deviation(&self) -> Option<f64> {
        deviation(self.counts)
    }

    /// The same over the last `window` pieces. The whole game stands in until there are enough.
    pub fn recent_deviation(&self, window: usize) -> Option<f64> {
        let Some(start) = self.sequence.len().checked_sub(window) else { return self.deviation() };
        let mut counts = [0; 7];
        self.sequence[start..].iter().for_each(|&piece| counts[piece as usize] += 1);
        deviation(counts)
    }
}

fn deviation(counts: [u32; 7]) -> Option<f64> {
    let total = counts.iter().sum();
    let squares = counts.iter().map(|&count| Some((share(count, total)? - 1.0 / 7.0).powi(2)));
    Some((squares.sum::<Option<f64>>()? / 7.0).sqrt() * 100.0)
}

#[cfg(test)]
mod tests {
    use super::*;

    fn dealt(letters: &str) -> Pieces {
        let mut pieces = Pieces::default();
        letters.split("").filter_map(Piece::from_letter).for_each(|piece| pieces.spawn(piece));
        pieces
    }

    #[test]
    fn a_running_drought_counts_towards_the_maximum() {
        let pieces = dealt("TJZIITJZOSLTJZOSLTJ");
        assert_eq!(pieces.drought(Piece::I), Drought { current: 14, last: 3, max: 14, count: 1 });
    }

    #[test]
    fn an_even_deal_has_no_deviation() {
        let pieces = dealt(&format!("OOO{}", "TJZOSLI".repeat(4)));
        assert!(pieces.recent_deviation(28).unwrap() < 1e-9);
        assert_eq!(pieces.recent_deviation(56), pieces.deviation());
        assert_eq!(Pieces::default().deviation(), None);
    }
}
