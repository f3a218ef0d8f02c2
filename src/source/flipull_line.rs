//! A Flipull problem as a recording: the bot plays a given line through it.

use std::sync::Arc;

use super::demo::BOT_NAME;
use crate::game::GameKind;
use crate::game::flipull::stages::Stages;
use crate::game::flipull::{Console, Course, Frame, Phase, Problem, Row, pad_towards};
use crate::timeline::{Header, Origin, Recording};

/// The recording ends where the line does; with no line, it shows the problem alone.
pub fn recording(problem: Problem, line: &[Row]) -> Recording<Frame> {
    let mut frames = Vec::new();
    if let Ok(mut console) = Console::new(Arc::clone(Stages::built_in()), Course::Single(problem)) {
        let mut rows = line.iter().copied().peekable();
        let mut frame = console.frame();
        frames.push(frame);
        while !matches!(frame.phase, Phase::Failed | Phase::Over | Phase::Won) {
            let Some(row) = rows.peek().copied().or((frame.phase != Phase::Ready).then_some(frame.position.row)) else {
                break;
            };
            rows.next_if(|_| frame.phase == Phase::Ready && row == frame.position.row);
            if console.step(pad_towards(&frame, row)).is_err() {
                break;
            }
            frame = console.frame();
            frames.push(frame);
        }
    }
    Recording {
        header: Header {
            game: GameKind::Flipull,
            player: BOT_NAME.to_owned(),
            source: Origin::Bot,
            ..Header::default()
        },
        frames,
    }
}
