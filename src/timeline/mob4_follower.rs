//! Follows the real MoB4: cuts its stream of states into games, and adds what the game does not keep.
//!
//! The game counts neither frames, locks nor lines, and most of its values outlive their game.

use super::Split;
use crate::game::mob4::{Console, Ending, Frame, Level, Lock, Phase, Roll, Rules, Ticks};

/// The part of a game that the real one is in. Card frames are play.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Mob4Screen {
    Ready,
    Play,
    Roll,
    Paused,
    Over,
}

impl Mob4Screen {
    /// Whether a game can be joined here.
    pub fn is_running(self) -> bool {
        !matches!(self, Self::Paused | Self::Over)
    }
}

/// The real game at the end of one frame.
#[derive(Clone, Debug, PartialEq)]
pub struct Mob4Reading {
    /// Frames since the game was launched.
    pub seq: u64,
    /// Changes with each new game.
    pub game_id: Option<u64>,
    pub screen: Mob4Screen,
    pub rules: Rules,
    /// Has no tick, phase, roll or counts yet. `last_lock` holds only the spin.
    pub frame: Frame,
    /// Left over from an earlier game until a roll begins.
    pub roll: Roll,
    /// Runs on below 0. Only a lock, or a card that discards the piece, raises it.
    pub entry_wait: i32,
}

#[derive(Clone, Debug, Default)]
pub struct Mob4Follower {
    /// The latest reading, and the latest frame made.
    last: Option<(Mob4Reading, Frame)>,
}

impl Mob4Follower {
    /// Whether `reading`, from a game that has reconnected, goes on with the one that is followed.
    pub fn is_continued_by(&self, reading: &Mob4Reading) -> bool {
        reading.game_id.is_some() && self.last.as_ref().is_some_and(|(last, frame)| continues(last, frame, reading))
    }

    /// `reading` is none in the menus. The answer is none while the game stays paused.
    pub fn push(&mut self, reading: Option<Mob4Reading>) -> Option<Split<Frame>> {
        let last = self.last.take();
        let Some(reading) = reading else { return Some(Split::End) };
        let last = last.filter(|(last, frame)| continues(last, frame, &reading));
        let (followed, frame) = match (last, reading.screen) {
            (None, screen) if !screen.is_running() => return Some(Split::End),
            (None, _) => {
                let frame = complete(&reading, &Frame::default(), Ticks(0));
                let frame = Frame { is_partial: reading.screen != Mob4Screen::Ready, ..frame };
                (Some(Split::Begin(frame)), frame)
            }
            (Some((_, frame)), Mob4Screen::Over) if frame.ending().is_some() => (Some(Split::End), frame),
            (Some((last, frame)), Mob4Screen::Paused) if last.screen == Mob4Screen::Paused => (None, frame),
            (Some((last, before)), _) => {
                let frame = advance(&last, &before, &reading);
                (Some(Split::Frame(frame)), frame)
            }
        };
        self.last = Some((reading, frame));
        followed
    }
}

fn continues(last: &Mob4Reading, frame: &Frame, reading: &Mob4Reading) -> bool {
    // The qualified class may change as a game ends.
    let is_same_game = Rules { qualified: None, ..last.rules } == Rules { qualified: None, ..reading.rules }
        && last.game_id == reading.game_id
        && last.seq < reading.seq;
    match reading.screen {
        Mob4Screen::Ready => is_same_game && last.screen == Mob4Screen::Ready,
        Mob4Screen::Over => is_same_game,
        _ => is_same_game && frame.ending().is_none() && reading.frame.clock >= frame.clock,
    }
}

fn complete(reading: &Mob4Reading, before: &Frame, tick: Ticks) -> Frame {
    let is_rolling = reading.screen == Mob4Screen::Roll || before.roll.is_some() || reading.frame.level >= Level::OMEGA;
    let longest = Console::roll_length(&reading.rules);
    let roll = is_rolling.then_some(Roll { left: reading.roll.left.min(longest), ..reading.roll });
    let phase = match reading.screen {
        Mob4Screen::Ready => Phase::Ready,
        Mob4Screen::Over if roll.is_some_and(|roll| roll.left == Ticks(0)) => Phase::Over(Ending::Cleared),
        Mob4Screen::Over => Phase::Over(Ending::TopOut),
        _ => Phase::Play,
    };
    let Frame { is_partial, locks, lines, last_lock, .. } = *before;
    Frame { tick, phase, roll, is_partial, locks, lines, last_lock, ..reading.frame }
}

fn advance(last: &Mob4Reading, before: &Frame, reading: &Mob4Reading) -> Frame {
    /// A gap counts as at most this long, in case the frame counter is wrong.
    const MAX_GAP: u64 = 36_000;
    let passed = (reading.seq - last.seq).min(MAX_GAP) as u32;
    let mut frame = complete(reading, before, Ticks(before.tick.0.saturating_add(passed)));
    frame.is_partial |= passed > 1;
    let was_playing = before.phase == Phase::Play && before.cards.attack.is_none();
    if was_playing && reading.entry_wait > last.entry_wait {
        let rows = frame.clearing.count();
        let lines = if reading.rules.conditions.big_block { rows.div_ceil(2) } else { rows };
        frame.last_lock = Lock { lines, ..reading.frame.last_lock };
        frame.locks = frame.locks.saturating_add(1);
        frame.lines = frame.lines.saturating_add(lines.into());
    }
    frame
}
