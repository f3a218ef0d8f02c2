//! Codecs: bytes in, values out, and back. `docs/formats.md` and `docs/protocols.md` describe them.

pub mod bridge_script;
mod bytes;
pub mod column_choice;
pub mod emulator;
pub mod event;
pub mod flags;
mod flipull_frame;
pub mod flipull_rom;
pub mod flipull_text;
pub mod font_map;
pub mod image;
pub mod ines;
pub mod input_log;
pub mod json_frame;
pub mod mob4;
pub mod movie;
pub mod ngf;
pub mod ntc_frame;
pub mod ocr_packet;
mod packed_field;
pub mod pad_script;
pub mod position;
pub mod ram_dump;
pub mod record_csv;
pub mod replay;
pub mod rng_trace;
pub mod sheet;
pub mod sheet_note;
pub mod trace;

use crate::timeline::{AnyRecording, Stamped};

/// The most that a file may hold, after decompression: eight hours of `.ngf` at 60 frames a second.
pub const MAX_FILE_BYTES: usize = 128 << 20;

/// A frame from a live sender.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Message {
    pub stamped: Stamped,
    /// Older builds of NESTrisOCR name their player.
    pub player: Option<String>,
}

/// The games in a file.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Contents {
    pub games: Vec<AnyRecording>,
    /// Why the last game may be incomplete.
    pub damage: Option<Damage>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
pub enum Damage {
    #[error("the file is truncated after {frames} whole frames; it plays up to there")]
    Truncated { frames: usize },
    #[error("the file is damaged after {frames} whole frames; it plays up to there")]
    Corrupt { frames: usize },
    #[error("the gzip data fails its checksum or has other bytes after it, so some frames may be wrong or missing")]
    Checksum,
}

#[derive(Debug, thiserror::Error)]
pub enum FormatError {
    #[error("the file is empty")]
    Empty,
    #[error(
        "this is not a game recording; Stackcast reads .ngf files, its own .stackcast replays, .fm2 and .bk2 movies, JSON traces and Flipull problems"
    )]
    Foreign,
    #[error("the file uses {format} version {found}, and Stackcast reads up to version {newest}; update Stackcast")]
    Newer { format: &'static str, found: u16, newest: u16 },
    #[error("the file is too large: the limit is {} MiB, after decompression", MAX_FILE_BYTES >> 20)]
    TooLarge,
    #[error("the file is too long: the limit is {0} frames")]
    TooLong(usize),
    #[error("the file is truncated or damaged before its first whole frame")]
    NoWholeFrame,
    #[error("the file holds no game, only menus or unreadable pictures")]
    NoGame,
    #[error("this is not an NES Tetris trace: {0}")]
    Trace(String),
    #[error("this MoB4 trace cannot be played: {0}")]
    Mob4Trace(String),
}

/// Reads a file of any supported kind, going by its content and not its name.
pub fn decode(bytes: &[u8]) -> Result<Contents, FormatError> {
    if bytes.starts_with(replay::MAGIC) {
        replay::decode(bytes)
    } else if without_bom(bytes).trim_ascii_start().starts_with(b"{") {
        let game = if mob4::trace::Trace::is_meant(bytes) {
            AnyRecording::Mob4(mob4::trace::Trace::decode(bytes)?.recording())
        } else {
            AnyRecording::Tetris(trace::Trace::decode(bytes)?.recording())
        };
        Ok(Contents { games: vec![game], damage: None })
    } else {
        ngf::decode(bytes)
    }
}

/// Text without the byte order mark that Windows editors put before it.
pub fn without_bom(bytes: &[u8]) -> &[u8] {
    bytes.strip_prefix("\u{feff}".as_bytes()).unwrap_or(bytes)
}

/// UTF-8, UTF-16 or Windows-1252, whichever it is.
pub fn to_text(bytes: &[u8]) -> std::borrow::Cow<'_, str> {
    let unmarked = match bytes {
        [1..=255, 0, ..] => encoding_rs::UTF_16LE,
        [0, 1..=255, ..] => encoding_rs::UTF_16BE,
        _ if str::from_utf8(bytes).is_ok() => encoding_rs::UTF_8,
        _ => encoding_rs::WINDOWS_1252,
    };
    // A byte order mark overrules the guess.
    unmarked.decode(bytes).0
}

/// Reads a RON file as people save it. An error gives its line and column.
pub fn from_ron<T: serde::de::DeserializeOwned>(bytes: &[u8]) -> Result<T, ron::error::SpannedError> {
    let options = ron::Options::default().with_default_extension(ron::extensions::Extensions::IMPLICIT_SOME);
    options.from_str(&to_text(bytes))
}
