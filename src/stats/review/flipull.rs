//! The review of a Flipull run.

use super::{MarkKind, Mistake, MistakeKind, Review, Series, Splits, Unit, counted};
use crate::game::Millis;
use crate::game::flipull::{Frame, Phase};
use crate::stats::{Attempt, Run};

pub(super) fn review(frames: &[Frame]) -> Review {
    let over_time = |value: fn(&Frame) -> u32| frames.iter().map(move |frame| (frame.time, value(frame)));
    let mut review = Review {
        graphs: vec![
            Series::new("Score", Unit::Count, 1, over_time(|frame| frame.score)),
            Series::new("Blocks left", Unit::Count, 1, over_time(|frame| frame.position.pile.count().into())),
            Series::new("Frames", Unit::Count, 1, over_time(|frame| frame.spent)),
        ],
        ..Review::default()
    };
    let (mut last, mut starts, mut is_new_position) = (None, Vec::new(), false);
    for frame in frames {
        if last.replace(frame).is_some_and(|last| Run::is_same_phase(last, frame)) {
            continue;
        }
        let (at, stage, row) = (frame.time, u16::from(frame.stage) + 1, frame.position.row.number());
        // A mistake is best seen from the position in which the last throw was chosen.
        let chosen_at = review.pieces.last().copied().unwrap_or(at);
        let mut mistake =
            |kind, detail, is_serious| review.mistakes.push(Mistake { kind, at: chosen_at, detail, is_serious });
        match frame.phase {
            Phase::Dealing => {
                starts.push(at);
                review.mark(MarkKind::Stage, at, format!("Stage {stage}"));
            }
            Phase::Ready | Phase::Moving { .. } if is_new_position => review.pieces.push(at),
            Phase::Throwing => {
                let erased = frame.throw().map_or(0, |throw| throw.erased.len());
                review.mark(MarkKind::Throw, at, format!("Row {row}: {}", counted(erased, "block")));
                review.progress.push((at, review.progress.len() as u32 + 1));
            }
            Phase::Bouncing => {
                mistake(MistakeKind::IllegalThrow, format!("Stage {stage}: row {row} erased nothing"), false);
                review.mark(MarkKind::Miss, at, format!("Row {row}: an illegal throw"));
            }
            Phase::Miss => {
                mistake(MistakeKind::Miss, format!("Stage {stage}: this throw left no legal one"), true);
                review.mark(MarkKind::Miss, at, "A miss".to_owned());
            }
            Phase::Clearing => review.clears.push(at),
            _ => {}
        }
        is_new_position = !matches!(frame.phase, Phase::Ready | Phase::Moving { .. });
        let is_listed =
            review.mistakes.last().is_some_and(|it| (it.kind, it.at) == (MistakeKind::LostStage, chosen_at));
        if let Some(reason) = frame.failure().filter(|_| !is_listed) {
            let detail =
                format!("Stage {stage}: {reason}, with {}", counted(frame.position.pile.count().into(), "block"));
            review.mistakes.push(Mistake { kind: MistakeKind::LostStage, at: chosen_at, detail, is_serious: true });
        }
    }
    let row = |(at, attempt): (Millis, &Attempt)| {
        let cells = [
            (u16::from(attempt.stage) + 1).to_string(),
            attempt.throws.len().to_string(),
            attempt.result.map_or("–".to_owned(), |split| split.frames.to_string()),
            attempt.result.map_or("Unfinished", |split| split.verdict.name()).to_owned(),
        ];
        (at, cells.into())
    };
    let rows = starts.into_iter().zip(Run::of(frames).attempts()).map(row).collect();
    Review { splits: Splits { headings: &["Stage", "Throws", "Frames", "Result"], rows }, ..review }
}
