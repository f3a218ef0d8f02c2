//! `stackcast stats` for a Flipull run: its split table.

use crate::game::flipull::Frame;
use crate::game::tetris::Score;
use crate::stats::Run;
use crate::timeline::Recording;
use crate::view::Advice;

/// Labels and values.
pub fn report(recording: &Recording<Frame>) -> Vec<(String, String)> {
    let run = Run::of(&recording.frames);
    let mut rows = vec![
        ("Player".to_owned(), recording.header.player.clone()),
        ("Game".to_owned(), format!("Flipull, {}, {}", run.mode_name(), recording.duration())),
        ("Score".to_owned(), Score(run.frame().map_or(0, |frame| frame.score)).to_string()),
    ];
    rows.extend(run.attempts().iter().map(|attempt| {
        let result = attempt.result.map_or("Unfinished".to_owned(), |split| {
            format!("{} in {} frames, {} left", split.verdict.name(), split.frames, split.left)
        });
        let best = Advice::now(&attempt.problem)
            .best()
            .map_or("no solution".to_owned(), |best| format!("optimum {}", best.cost));
        let seed = attempt.seed.map(|seed| format!("; seed {seed}")).unwrap_or_default();
        (format!("Stage {}", u16::from(attempt.stage) + 1), format!("{result}; {best}{seed}"))
    }));
    rows
}
