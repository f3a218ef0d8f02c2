//! Cuts one connection's readings into games.
//!
//! A follower outlasts its connection, so that a source that comes back can go on with its game.

use super::{AnyFrame, Input};
use crate::format::Message;
use crate::format::mob4::bridge;
use crate::game::flipull::rng::{RngSnapshot, trap};
use crate::game::{GameKind, Millis, Region, flipull, mob4, tetris};
use crate::timeline::{
    FlipullFollower, FlipullReading, Header, MAX_ABSENCE, Mob4Follower, Mob4Screen, Origin, Split, Splitter, Stamped,
};

/// What a source has read of its game, at one moment.
#[derive(Clone, Debug)]
pub enum Reading {
    /// NES Tetris. Only an emulator knows the region and the rules, which are otherwise left at their defaults.
    Tetris {
        message: Message,
        region: Region,
        rules: Option<tetris::Rules>,
    },
    Flipull(Box<FlipullReading>),
    Mob4(Box<bridge::Message>),
    /// From a source that knows where its games begin and end.
    Input(Input),
}

impl From<Message> for Reading {
    fn from(message: Message) -> Self {
        Self::Tetris { message, region: Region::default(), rules: None }
    }
}

impl From<Stamped> for Reading {
    fn from(stamped: Stamped) -> Self {
        Message { stamped, player: None }.into()
    }
}

impl Reading {
    /// The name for a new slot, where the source gives one.
    pub fn player(&self) -> Option<&str> {
        match self {
            Self::Tetris { message, .. } => message.player.as_deref(),
            Self::Input(Input::Begin(header, _) | Input::Idle(header, _)) => Some(&header.player),
            _ => None,
        }
    }
}

/// An emulator may go from one game to another on one connection.
#[derive(Clone, Debug, Default)]
pub struct Follower {
    tetris: Splitter,
    /// Some while Flipull is the game.
    flipull: Option<Box<FlipullFollower>>,
    /// Some from the first message of MoB4.
    mob4: Option<Box<Mob4Follower>>,
}

impl Follower {
    /// See [`Splitter::after_game`].
    pub fn after_game() -> Self {
        Self { tetris: Splitter::after_game(), ..Self::default() }
    }

    /// Whether `reading`, from another connection, is certain to be the next of the followed game.
    pub fn is_continued_by(&self, reading: &Reading) -> bool {
        match reading {
            Reading::Tetris { message, .. } => self.tetris.is_continued_by(&message.stamped),
            Reading::Flipull(reading) => self.flipull_rng().is_some_and(|last| {
                Region::Ntsc.duration_of(reading.rng.frame.wrapping_sub(last.frame)) <= MAX_ABSENCE.into()
            }),
            Reading::Mob4(message) => match (&self.mob4, &message.reading) {
                (Some(follower), Some(reading)) => follower.is_continued_by(reading),
                _ => false,
            },
            Reading::Input(_) => false,
        }
    }

    /// Whether a new connection with this first reading takes over. Flipull's and MoB4's followers notice another game themselves.
    pub fn is_resumed_by(&self, reading: &Reading) -> bool {
        match reading {
            Reading::Flipull(_) => self.flipull.is_some(),
            Reading::Mob4(_) => self.mob4.is_some(),
            _ => self.is_continued_by(reading),
        }
    }

    pub fn flipull_rng(&self) -> Option<RngSnapshot> {
        Some(self.flipull.as_ref()?.last_reading()?.rng)
    }

    /// `arrival` stands in for the clock of a sender that has none.
    pub fn push(&mut self, reading: Reading, source: Origin, arrival: Millis, mut emit: impl FnMut(Input)) {
        let header = Header { source, ..Header::default() };
        match reading {
            Reading::Tetris { message, region, rules } => {
                if self.flipull.take().is_some() {
                    emit(Input::End);
                }
                self.tetris.push(message.stamped, arrival, |split| {
                    emit(match split {
                        Split::Begin(frame) => {
                            Input::Begin(Box::new(Header { region, rules, ..header.clone() }), AnyFrame::Tetris(frame))
                        }
                        Split::Frame(frame) => Input::Frame(AnyFrame::Tetris(frame)),
                        Split::End => Input::End,
                    });
                });
            }
            Reading::Flipull(reading) => emit(self.follow_flipull(&reading, header)),
            Reading::Mob4(message) => self.follow_mob4(*message, header, emit),
            Reading::Input(input) => emit(input),
        }
    }

    fn follow_flipull(&mut self, reading: &FlipullReading, header: Header) -> Input {
        self.tetris = Splitter::default();
        let header = Header { game: GameKind::Flipull, ..header };
        let with_trap = |mut frame: flipull::Frame| {
            frame.rng.trap = trap(&reading.rng.start.zero_page, frame.rng.seed.rand0());
            AnyFrame::Flipull(Box::new(frame))
        };
        match self.flipull.get_or_insert_default().push(reading) {
            Split::Begin(frame) => Input::Begin(Box::new(header), with_trap(frame)),
            Split::Frame(frame) => Input::Frame(with_trap(frame)),
            Split::End => Input::Idle(Box::new(header), with_trap(reading.blank())),
        }
    }

    fn follow_mob4(&mut self, message: bridge::Message, header: Header, mut emit: impl FnMut(Input)) {
        let bridge::Message { reading, exam, .. } = message;
        let follower = self.mob4.get_or_insert_default();
        // In the menus, the exam is that of the chosen player file.
        let in_menus = mob4::Rules { qualified: exam.as_ref().map(|exam| exam.qualified), ..mob4::Rules::default() };
        let rules = reading.as_ref().map_or(in_menus, |reading| reading.rules);
        let is_paused = reading.as_ref().is_some_and(|reading| reading.screen == Mob4Screen::Paused);
        let header = || Box::new(header.for_mob4(mob4::Setup { exam, ..mob4::Setup::of(rules) }));
        match follower.push(reading) {
            Some(Split::Begin(frame)) => emit(Input::Begin(header(), AnyFrame::Mob4(Box::new(frame)))),
            Some(Split::Frame(frame)) => {
                emit(Input::Frame(AnyFrame::Mob4(Box::new(frame))));
                if is_paused {
                    emit(Input::SetPaused(true));
                }
            }
            Some(Split::End) => emit(Input::Idle(header(), AnyFrame::Mob4(Box::default()))),
            None => {}
        }
    }
}
