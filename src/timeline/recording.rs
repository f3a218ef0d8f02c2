//! One whole game: who played it, and its frames in order.

use serde::{Deserialize, Serialize};

use crate::game::tetris::{Console, Frame, Rules};
use crate::game::{GameKind, Millis, Pad, Region, flipull, mob4};

/// Where a game's frames first came from.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Origin {
    Bot,
    Keyboard,
    NestrisChamps,
    NestrisOcr,
    Trace,
    /// The real MoB4, through its bridge script.
    Bridge,
    /// An emulator, through its bridge script.
    Emulator,
    /// Read from a capture card or a video.
    Capture,
    /// An input movie, played on Stackcast's own console.
    Movie,
    /// An `.ngf` file, which does not say; also any source that a later release adds.
    #[default]
    #[serde(other)]
    Unknown,
}

impl Origin {
    /// Whether the frames come from the game's own state, and so are never misread.
    pub fn is_exact(self) -> bool {
        matches!(self, Self::Bot | Self::Keyboard | Self::Trace | Self::Bridge | Self::Emulator | Self::Movie)
    }

    /// What a game is marked with, where no person played it live.
    pub fn label(self) -> Option<&'static str> {
        match self {
            Self::Bot => Some("bot game"),
            Self::Movie => Some("movie"),
            _ => None,
        }
    }
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct Header {
    pub game: GameKind,
    pub player: String,
    /// When the game began.
    pub date: Option<jiff::Timestamp>,
    pub region: Region,
    /// Known only for NES Tetris, on the built-in core or through the emulator bridge.
    pub rules: Option<Rules>,
    pub source: Origin,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub mob4: Option<Box<mob4::Setup>>,
    /// The moments that the user marked while the game was on air.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub marks: Vec<Millis>,
}

impl Header {
    /// The default rules, unless this is MoB4.
    pub fn mob4_rules(&self) -> mob4::Rules {
        self.mob4.as_ref().map(|setup| setup.rules).unwrap_or_default()
    }

    /// The same header, for a game of MoB4.
    pub fn for_mob4(self, setup: mob4::Setup) -> Self {
        Self { game: GameKind::Mob4, region: Region::Ntsc, rules: None, mob4: Some(Box::new(setup)), ..self }
    }
}

/// A name fit for the screen: no control characters, and at most 40 characters.
pub fn clean_name(name: &str) -> String {
    name.trim().chars().filter(|letter| !letter.is_control()).take(40).collect()
}

/// A snapshot of any game.
pub trait Timed {
    fn time(&self) -> Millis;
}

impl Timed for Frame {
    fn time(&self) -> Millis {
        self.time
    }
}

impl Timed for flipull::Frame {
    fn time(&self) -> Millis {
        self.time
    }
}

impl Timed for mob4::Frame {
    fn time(&self) -> Millis {
        self.tick.millis()
    }
}

#[derive(Clone, Debug, PartialEq)]
pub struct Recording<F = Frame> {
    pub header: Header,
    /// Times count from the first frame and never fall.
    pub frames: Vec<F>,
}

impl Default for Recording {
    fn default() -> Self {
        Self { header: Header::default(), frames: Vec::new() }
    }
}

impl<F: Timed> Recording<F> {
    pub fn duration(&self) -> Millis {
        self.frames.last().map_or(Millis(0), Timed::time)
    }
}

#[derive(Clone, Debug, PartialEq)]
pub enum AnyRecording {
    Tetris(Recording),
    Flipull(Recording<flipull::Frame>),
    Mob4(Recording<mob4::Frame>),
}

impl AnyRecording {
    pub fn header(&self) -> &Header {
        match self {
            Self::Tetris(game) => &game.header,
            Self::Flipull(game) => &game.header,
            Self::Mob4(game) => &game.header,
        }
    }

    pub fn header_mut(&mut self) -> &mut Header {
        match self {
            Self::Tetris(game) => &mut game.header,
            Self::Flipull(game) => &mut game.header,
            Self::Mob4(game) => &mut game.header,
        }
    }

    pub fn duration(&self) -> Millis {
        match self {
            Self::Tetris(game) => game.duration(),
            Self::Flipull(game) => game.duration(),
            Self::Mob4(game) => game.duration(),
        }
    }

    /// None past the last frame.
    pub fn time_of(&self, frame: usize) -> Option<Millis> {
        match self {
            Self::Tetris(game) => game.frames.get(frame).map(Timed::time),
            Self::Flipull(game) => game.frames.get(frame).map(Timed::time),
            Self::Mob4(game) => game.frames.get(frame).map(Timed::time),
        }
    }

    /// How many frames are at or before `time`.
    pub fn frames_until(&self, time: Millis) -> usize {
        match self {
            Self::Tetris(game) => game.frames.partition_point(|frame| frame.time() <= time),
            Self::Flipull(game) => game.frames.partition_point(|frame| frame.time() <= time),
            Self::Mob4(game) => game.frames.partition_point(|frame| frame.time() <= time),
        }
    }

    pub fn tetris(&self) -> Option<&Recording> {
        if let Self::Tetris(game) = self { Some(game) } else { None }
    }
}

impl Recording {
    /// The longest that a still screen goes without a frame in a game on the built-in core.
    pub const HEARTBEAT: Millis = Millis(250);

    /// Plays a game on `console` for as long as `pad` gives buttons.
    pub fn played(header: Header, mut console: Console, mut pad: impl FnMut(&Console) -> Option<Pad>) -> Self {
        let mut last = console.frame();
        let mut frames = vec![last];
        while let Some(held) = pad(&console).filter(|_| !console.is_finished()) {
            console.step(held);
            let frame = console.frame();
            if Self::is_worth_keeping(&last, &frame) {
                frames.push(frame);
                last = frame;
            }
        }
        Self { header: Header { region: console.region(), rules: Some(console.rules()), ..header }, frames }
    }

    /// Whether a frame of the built-in core is worth keeping after `last`.
    pub fn is_worth_keeping(last: &Frame, frame: &Frame) -> bool {
        !frame.looks_like(last) || frame.time - last.time >= Self::HEARTBEAT
    }
}

impl Recording<mob4::Frame> {
    /// Plays a game on `console` for as long as it lasts and `buttons` gives some.
    pub fn played_mob4(
        header: Header,
        mut console: mob4::Console,
        mut buttons: impl FnMut(&mob4::Console) -> Option<mob4::Buttons>,
    ) -> Self {
        let mut frames = vec![*console.frame()];
        while let Some(held) = buttons(&console).filter(|_| console.frame().ending().is_none()) {
            console.step(held);
            frames.push(*console.frame());
        }
        Self { header: header.for_mob4(mob4::Setup::of(*console.rules())), frames }
    }
}
