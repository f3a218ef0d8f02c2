//! `stackcast maxout`.

use anyhow::{Result, ensure};

use super::args::MaxoutArgs;
use crate::game::tetris::{Clear, Level, Lines, Score};
use crate::stats::MaxOut;
use crate::timeline::{Tally, Totals};

/// Level+lines, or `-` if the points fall short.
pub fn calculate(args: &MaxoutArgs) -> Result<String> {
    let (score, level) = (Score(args.score), Level(args.level));
    ensure!(score < Score::CAP, "--score is the score before the clear, so it must be below {}", Score::CAP);
    let (lines, clear) = (Lines(args.lines), Clear::of_rows(args.cleared));
    let lines_after = lines.plus(args.cleared);
    if score.plus(clear.map_or(Score::MAX_DROP, |clear| clear.points(level))) < Score::CAP {
        return Ok("-".to_owned());
    }
    let rose = match args.start_level.map(Level) {
        Some(start) => start.after(Lines(0), lines) != start.after(Lines(0), lines_after),
        None => lines.0 / 10 != lines_after.0 / 10,
    };
    let before = Totals { score, lines, level: Level(level.0.saturating_sub(rose.into())) };
    let after = Totals { score: Score::CAP, lines: lines_after, level };
    Ok(MaxOut::of(&Tally { clear, before, after, points_level: after.level }).level_lines().to_string())
}
