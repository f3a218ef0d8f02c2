//! The level where its digits cannot be read: behind a camera, or from level 50 on the cartridge.

use crate::game::tetris::{Clear, Frame, Level, Lines, Palette, Score};
use crate::game::{Millis, Region};

/// A game's first frames have no level yet, so nothing is guessed this soon.
const GUESS_AFTER: Millis = Millis(500);

#[derive(Clone, Copy, Debug, Default)]
pub(super) struct HiddenLevel {
    known: Option<(Level, Lines, Option<Score>)>,
    missing_since: Option<Millis>,
}

impl HiddenLevel {
    /// The level for `frame`: its own, or else what the points of the last clear, the lines or the colours give.
    pub fn fill_in(&mut self, frame: &Frame, palette: Option<Level>) -> Option<Level> {
        let (lines, score) = (frame.lines?, frame.score);
        let level = frame.level.or_else(|| self.follow(lines, score)).or_else(|| {
            let since = *self.missing_since.get_or_insert(frame.time);
            let lowest = u8::try_from(lines.0 / 10).unwrap_or(u8::MAX);
            let colours = |level| Palette::of(level, Region::Ntsc);
            let shown = colours(palette.filter(|_| frame.time - since >= GUESS_AFTER)?);
            (lowest..=u8::MAX).map(Level).find(|&level| colours(level) == shown)
        })?;
        // The score may come a frame after the lines, and it takes both to tell a level.
        if frame.level.is_some() || self.known.is_none_or(|(_, _, known)| known != score || score.is_none()) {
            *self = Self { known: Some((level, lines, score)), missing_since: None };
        }
        Some(level)
    }

    /// The game has left the screen, and the next one may be another.
    pub fn interrupt(&mut self) {
        self.missing_since = None;
        self.known.take_if(|(_, lines, _)| *lines == Lines(0));
    }

    fn follow(&self, lines: Lines, score: Option<Score>) -> Option<Level> {
        let (level, old_lines, old_score) = self.known.filter(|&(_, old, _)| lines >= old)?;
        let by_points = Clear::of_rows(lines.0 - old_lines.0).filter(|_| score != Some(Score::CAP)).and_then(|clear| {
            let gain =
                score?.0.checked_sub(old_score?.0).filter(|gain| gain % clear.base_points() <= Score::MAX_DROP)?;
            (gain / clear.base_points()).checked_sub(1)?.try_into().ok().map(Level)
        });
        by_points.or(Some(level.after(old_lines, lines)))
    }
}
