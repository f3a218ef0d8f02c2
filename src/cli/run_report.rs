//! `stackcast stats` for a Flipull run: its split table.

use serde_json::{Value, json};

use crate::engine::Advice;
use crate::game::flipull::{Frame, Row};
use crate::game::tetris::Score;
use crate::stats::Run;
use crate::timeline::Recording;

fn mode(frame: Option<&Frame>) -> &'static str {
    if frame.is_some_and(|frame| frame.seconds.is_none()) { "advance" } else { "normal" }
}

pub fn json(recording: &Recording<Frame>) -> Value {
    let run = Run::of(&recording.frames);
    let stages = run.attempts().iter().map(|attempt| {
        let advice = Advice::now(&attempt.problem);
        json!({
            "stage": u16::from(attempt.stage) + 1,
            "seed": attempt.seed.map(|seed| seed.to_string()),
            "result": attempt.result.map(|split| split.verdict),
            "frames": attempt.result.map(|split| split.frames),
            "left": attempt.result.map(|split| split.left),
            "misses": attempt.misses,
            "line": attempt.throws.iter().map(|throw| throw.row.number()).collect::<Vec<_>>(),
            "optimum": advice.best().map(|best| best.cost),
            "best_line": advice.best().map(|best| best.rows.iter().copied().map(Row::number).collect::<Vec<_>>()),
        })
    });
    let header = &recording.header;
    json!({
        "game": header.game,
        "name": header.player,
        "source": header.source,
        "mode": mode(run.frame()),
        "duration_ms": recording.duration(),
        "score": run.frame().map(|frame| frame.score),
        "cleared": run.attempts().iter().filter_map(|attempt| attempt.clear_frames()).count(),
        "stages": stages.collect::<Vec<_>>(),
    })
}

/// Labels and values.
pub fn report(recording: &Recording<Frame>) -> Vec<(String, String)> {
    let run = Run::of(&recording.frames);
    let mut rows = vec![
        ("Player".to_owned(), recording.header.player.clone()),
        ("Game".to_owned(), format!("Flipull, {}, {}", mode(run.frame()), recording.duration())),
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
