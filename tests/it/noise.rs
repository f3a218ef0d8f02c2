//! A whole game seen through a bad capture must give the statistics of the game itself.

use std::sync::LazyLock;

use fastrand::Rng;
use proptest::prelude::*;
use stackcast::game::Millis;
use stackcast::game::tetris::{COLUMNS, Frame, Level, Lines, Piece, ROWS, Score, Style};
use stackcast::stats::{Analysis, Stats};

use crate::support::{DEMO, seeded};

#[derive(Clone, Copy, Debug)]
struct Capture {
    seed: u64,
    /// Milliseconds between pictures.
    interval: u32,
    has_counters: bool,
    is_capped: bool,
    /// The most frames that one misread lasts.
    longest_misread: usize,
}

fn with_wrong_digit(number: u32, digits: u32, rng: &mut Rng) -> u32 {
    let place = 10_u32.pow(rng.u32(..digits));
    number - number / place % 10 * place + rng.u32(..10) * place
}

/// Changes one reading of one frame. The same `rng` gives the same mistake.
fn misread(frame: &mut Frame, rng: &mut Rng) {
    match rng.u8(..7) {
        0 | 1 => frame.score = frame.score.map(|score| Score(with_wrong_digit(score.0, 6, rng))),
        2 => frame.lines = frame.lines.map(|lines| Lines(with_wrong_digit(lines.0.into(), 3, rng) as u16)),
        3 => frame.level = frame.level.map(|level| Level(with_wrong_digit(level.0.into(), 2, rng) as u8)),
        4 => {
            let counter = &mut frame.counts[rng.usize(..7)];
            *counter = counter.map(|count| with_wrong_digit(count.into(), 3, rng) as u16);
        }
        5 => frame.next = Piece::from_index(rng.usize(..8)),
        _ => frame.field.set(rng.usize(..COLUMNS), rng.usize(..ROWS), Style::from_number(rng.u8(..4))),
    }
}

impl Capture {
    fn of(self, game: &[Frame]) -> Vec<Frame> {
        let mut rng = Rng::with_seed(self.seed);
        let times = (0..game.last().unwrap().time.0).step_by(self.interval as usize).map(Millis);
        let picture =
            |time| Frame { time, current: None, ..game[game.partition_point(|frame| frame.time <= time) - 1] };
        let mut frames: Vec<Frame> = times.map(picture).collect();
        for frame in &mut frames {
            frame.score = frame.score.map(|score| if self.is_capped { score.min(Score::CAP) } else { score });
            frame.counts = frame.counts.map(|count| count.filter(|_| self.has_counters));
        }
        let clean = frames.clone();
        // After a clear, one counter comes a frame late and the lower stack drops out.
        for index in (1..clean.len() - 1).filter(|&index| clean[index].lines != clean[index - 1].lines) {
            match rng.u8(..3) {
                0 => frames[index].score = clean[index - 1].score,
                1 => frames[index].lines = clean[index - 1].lines,
                _ => {}
            }
            (rng.usize(8..ROWS)..ROWS).for_each(|row| frames[index].field.set_row_bits(row, 0, 0));
        }
        // About one misread a second, and none once the last piece is in.
        let mut index = 0;
        while index + 200 < frames.len() {
            index += rng.usize(1..2000 / self.interval as usize);
            let (length, mistake) = (rng.usize(1..=self.longest_misread), rng.fork());
            frames[index..index + length].iter_mut().for_each(|frame| misread(frame, &mut mistake.clone()));
            index += length;
        }
        frames
    }
}

/// What must not change, with the times left out.
fn essence(stats: &Stats) -> impl PartialEq + std::fmt::Debug + use<> {
    let clears: Vec<_> = stats.clears.history().iter().map(|mark| (mark.clear.rows(), mark.after.lines.0)).collect();
    let pieces: String = stats.pieces.sequence().iter().map(|piece| piece.letter()).collect();
    (
        stats.totals,
        stats.start_level,
        stats.is_partial(),
        stats.maxout.map(|(maxout, _)| maxout.level_lines()),
        clears,
        pieces,
    )
}

proptest! {
    #![proptest_config(ProptestConfig { max_shrink_iters: 0, ..seeded(48) })]

    #[test]
    fn a_noisy_capture_gives_the_games_own_statistics(
        seed: u64, interval in 17..50_u32, has_counters: bool, is_capped: bool, longest_misread in 1..6_usize
    ) {
        static TRUTH: LazyLock<Analysis> = LazyLock::new(|| Analysis::of(&DEMO));
        let frames = Capture { seed, interval, has_counters, is_capped, longest_misread }.of(&DEMO.frames);
        prop_assert_eq!(essence(Analysis::of_frames(&frames).stats()), essence(TRUTH.stats()));
    }
}
