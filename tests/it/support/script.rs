//! Games written a reading at a time, with no board.

use stackcast::game::Millis;
use stackcast::game::tetris::{Clear, Frame, Level, Lines, Score};
use stackcast::stats::Analysis;
use stackcast::timeline::Totals;

pub struct Script {
    pub frames: Vec<Frame>,
    /// The true totals after the clears so far.
    pub truth: Totals,
    /// The screen's score for a true one.
    pub display: fn(u32) -> u32,
}

impl Script {
    /// Opens with a second on the given totals.
    pub fn at(score: u32, lines: u16, level: u8) -> Self {
        let truth = Totals { score: Score(score), lines: Lines(lines), level: Level(level) };
        let mut script = Self { frames: Vec::new(), truth, display: |score| score };
        script.hold(30);
        script
    }

    /// Adds `count` frames, 33 ms apart, that read `score` and `lines`.
    pub fn read(&mut self, score: u32, lines: u16, count: usize) -> &mut Self {
        for _ in 0..count {
            self.frames.push(Frame {
                time: self.frames.last().map_or(Millis(0), |frame| frame.time + Millis(33)),
                score: Some(Score(score)),
                lines: Some(Lines(lines)),
                level: Some(self.truth.level),
                ..Frame::default()
            });
        }
        self
    }

    /// Adds `count` true frames.
    pub fn hold(&mut self, count: usize) -> &mut Self {
        self.read((self.display)(self.truth.score.0), self.truth.lines.0, count)
    }

    /// Clears `rows` rows, with no frame to show it.
    pub fn unseen(&mut self, rows: u16) -> &mut Self {
        let Totals { score, lines, level } = self.truth;
        let level = level.after(lines, lines.plus(rows));
        self.truth =
            Totals { score: score.plus(Clear::of_rows(rows).unwrap().points(level)), lines: lines.plus(rows), level };
        self
    }

    pub fn clear(&mut self, rows: u16) -> &mut Self {
        self.unseen(rows).hold(20)
    }

    /// Adds a frame that is not in the game, and lets `span` pass.
    pub fn blackout(&mut self, span: Millis) -> &mut Self {
        self.frames.push(Frame { time: self.frames.last().unwrap().time + span, ..Frame::default() });
        self
    }

    pub fn analyse(&self) -> Analysis {
        Analysis::of_frames(&self.frames)
    }

    /// The totals on air after each frame, without repeats.
    pub fn shown(&self) -> Vec<(u32, u16)> {
        let mut analysis = Analysis::default();
        let mut shown = Vec::new();
        for frame in &self.frames {
            analysis.push(frame);
            shown.extend(analysis.shown(frame.time).map(|state| (state.totals.score.0, state.totals.lines.0)));
        }
        shown.dedup();
        shown
    }
}
