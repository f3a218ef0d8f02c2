//! A Flipull frame as a fixed row of bytes. A replay stores only the bytes that change.

use std::mem::discriminant;

use super::bytes::{pack_flags, padded, take, unpack_flags};
use crate::game::Millis;
use crate::game::flipull::rng::Trap;
use crate::game::flipull::{Frame, Goal, Kind, Layout, Phase, Pile, Problem, RngState, Row, Seed};

pub const SIZE: usize = 98;
pub type Bytes = [u8; SIZE];

/// A phase's number is its place here. A move has its row beside it.
const PHASES: [Phase; 12] = [
    Phase::Waiting,
    Phase::Dealing,
    Phase::Ready,
    Phase::Moving { from: Row::TOP },
    Phase::Throwing,
    Phase::Bouncing,
    Phase::Miss,
    Phase::Clearing,
    Phase::Cleared,
    Phase::Failed,
    Phase::Over,
    Phase::Won,
];

pub fn encode(frame: &Frame) -> Bytes {
    let Frame { position, rng, .. } = frame;
    let (is_advance, limit) = match position.goal {
        Goal::Normal { target } => (false, target),
        Goal::Advance { throws } => (true, throws),
    };
    let phase = PHASES.iter().position(|phase| discriminant(phase) == discriminant(&frame.phase));
    let from = if let Phase::Moving { from } = frame.phase { from.number() } else { 0 };
    let flags = [
        is_advance,
        frame.dealt_from.is_some(),
        frame.seconds.is_some(),
        frame.had_miss,
        frame.paused,
        rng.wildcard_next,
        rng.just_clear,
        frame.is_single,
    ];
    let trap = match rng.trap {
        None => [0; 3],
        Some(Trap::Parked { at }) => [1, at, 0],
        Some(Trap::Loop { first, last }) => [2, first, last],
        Some(Trap::Frozen { at }) => [3, at, 0],
    };
    let parts: [&[u8]; 10] = [
        &[pack_flags(flags), frame.stage, limit, position.held as u8, position.row.number()],
        &[phase.unwrap_or(0) as u8, from, frame.progress.0, frame.progress.1, frame.seconds.unwrap_or(0), frame.lives],
        &frame.spent.to_le_bytes(),
        &frame.score.to_le_bytes(),
        &frame.dealt_from.unwrap_or_default().0.to_le_bytes(),
        &rng.seed.0.to_le_bytes(),
        &trap,
        &position.layout.walls,
        &position.layout.pipes,
        &position.pile.to_bytes(),
    ];
    padded(&parts.concat())
}

pub fn decode(bytes: &Bytes, time: Millis) -> Option<Frame> {
    let bytes = &mut bytes.as_slice();
    let [flags, stage, limit, held, row, phase, from, passed, length, seconds, lives] = take(bytes)?;
    let [is_advance, is_dealt, is_timed, had_miss, paused, wildcard_next, just_clear, is_single] = unpack_flags(flags);
    let (spent, score) = (u32::from_le_bytes(take(bytes)?), u32::from_le_bytes(take(bytes)?));
    let (dealt_from, seed) = (Seed(u16::from_le_bytes(take(bytes)?)), Seed(u16::from_le_bytes(take(bytes)?)));
    let trap = match take(bytes)? {
        [1, at, _] => Some(Trap::Parked { at }),
        [2, first, last] => Some(Trap::Loop { first, last }),
        [3, at, _] => Some(Trap::Frozen { at }),
        _ => None,
    };
    let position = Problem {
        goal: if is_advance { Goal::Advance { throws: limit } } else { Goal::Normal { target: limit } },
        layout: Layout { walls: take(bytes)?, pipes: take(bytes)? },
        pile: Pile::from_bytes(&take(bytes)?)?,
        held: Kind::from_number(held)?,
        row: Row::new(row)?,
    };
    Some(Frame {
        time,
        stage,
        is_single,
        position,
        dealt_from: is_dealt.then_some(dealt_from),
        phase: match *PHASES.get(usize::from(phase))? {
            Phase::Moving { .. } => Phase::Moving { from: Row::new(from)? },
            phase => phase,
        },
        progress: (passed, length),
        spent,
        score,
        seconds: is_timed.then_some(seconds),
        lives,
        had_miss,
        paused,
        rng: RngState { seed, wildcard_next, just_clear, trap },
    })
}
