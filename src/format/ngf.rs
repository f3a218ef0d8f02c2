//! The `.ngf` file of NestrisChamps: frames back to back, usually in gzip.
//!
//! It has no header or magic number, so a foreign file is recognised by frames that do not hang together.

use std::io::{self, ErrorKind, Read, Write};

use flate2::Compression;
use flate2::bufread::MultiGzDecoder;
use flate2::write::GzEncoder;

use super::ntc_frame::{Layout, NEWEST_VERSION, late_version};
use super::{Contents, Damage, FormatError, MAX_FILE_BYTES};
use crate::game::Millis;
use crate::game::tetris::Frame;
use crate::timeline::{AnyRecording, Recording, Split, Splitter, drop_unplayed};

const GZIP_MAGIC: [u8; 2] = [0x1F, 0x8B];
/// First bytes that name a version further ahead than this are those of other kinds of file.
const PLAUSIBLE_VERSIONS: u8 = 11;

pub fn decode(bytes: &[u8]) -> Result<Contents, FormatError> {
    if !bytes.starts_with(&GZIP_MAGIC) {
        return decode_frames(bytes, None);
    }
    let mut inflated = Vec::new();
    // What was read before an error stays in the buffer.
    let fault = MultiGzDecoder::new(bytes).take(MAX_FILE_BYTES as u64 + 1).read_to_end(&mut inflated).err();
    if inflated.is_empty() && fault.is_some() {
        return Err(FormatError::NoWholeFrame);
    }
    decode_frames(&inflated, fault.map(|error| error.kind()))
}

/// In gzip, and in version 3, which every NestrisChamps reads, unless a value needs version 4.
pub fn encode<'a>(games: impl IntoIterator<Item = &'a Recording>) -> io::Result<Vec<u8>> {
    let fits_version_3 = |frame: &Frame| {
        frame.score.is_none_or(|score| score.0 < (1 << 24) - 1)
            && frame.lines.is_none_or(|lines| lines.0 < (1 << 12) - 1)
    };
    let mut gzip = io::BufWriter::new(GzEncoder::new(Vec::new(), Compression::default()));
    for (id, game) in (1..=u16::MAX).cycle().zip(games) {
        let layout = if game.frames.iter().all(fits_version_3) { Layout::V3 } else { Layout::V4 };
        game.frames.iter().try_for_each(|frame| gzip.write_all(&layout.encode(id, frame)))?;
    }
    gzip.into_inner()?.finish()
}

/// The whole frames at the start of `bytes`, each with its layout.
fn frames(mut bytes: &[u8]) -> impl Iterator<Item = (&'static Layout, &[u8])> {
    std::iter::from_fn(move || {
        let layout = Layout::of(*bytes.first()?)?;
        Some((layout, bytes.split_off(..layout.size)?))
    })
}

fn check_kind(bytes: &[u8]) -> Result<(), FormatError> {
    let first = *bytes.first().ok_or(FormatError::Empty)?;
    if let Some(found) =
        late_version(first).filter(|found| (NEWEST_VERSION + 1..=NEWEST_VERSION + PLAUSIBLE_VERSIONS).contains(found))
    {
        return Err(FormatError::Newer {
            format: "NestrisChamps frame",
            found: found.into(),
            newest: NEWEST_VERSION.into(),
        });
    }
    // Any letter is a valid first byte, but no real frame is all text.
    let is_text = bytes.iter().take(64).all(|&byte| byte >= 0x20 || byte.is_ascii_whitespace());
    let layout = Layout::of(first).filter(|_| !is_text).ok_or(FormatError::Foreign)?;
    let opening: Vec<_> = frames(bytes).take(16).map(|(layout, frame)| layout.decode(frame)).collect();
    let follows = |pair: &&[crate::timeline::Stamped]| pair[0].game_id == pair[1].game_id;
    let expected_pairs = (bytes.len() / layout.size).min(16).saturating_sub(1);
    match opening.len() {
        0 => Err(FormatError::NoWholeFrame),
        1 if !opening[0].frame.is_plausible() => Err(FormatError::Foreign),
        _ if opening.windows(2).filter(follows).count() < expected_pairs.div_ceil(8) => Err(FormatError::Foreign),
        _ => Ok(()),
    }
}

fn decode_frames(bytes: &[u8], gzip_fault: Option<ErrorKind>) -> Result<Contents, FormatError> {
    if bytes.len() > MAX_FILE_BYTES {
        return Err(FormatError::TooLarge);
    }
    check_kind(bytes)?;
    let mut splitter = Splitter::default();
    let mut games: Vec<Recording> = Vec::new();
    let (mut count, mut used) = (0, 0);
    for (layout, frame) in frames(bytes) {
        count += 1;
        used += frame.len();
        splitter.push(layout.decode(frame), Millis(0), |split| match (split, games.last_mut()) {
            (Split::Begin(frame), _) => games.push(Recording { frames: vec![frame], ..Recording::default() }),
            (Split::Frame(frame), Some(game)) => game.frames.push(frame),
            _ => {}
        });
    }
    drop_unplayed(&mut games, |game| &game.frames);
    if games.is_empty() {
        return Err(FormatError::NoGame);
    }
    let damage = match (bytes.get(used).map(|&byte| Layout::of(byte)), gzip_fault) {
        (None, None) => None,
        (Some(None), _) => Some(Damage::Corrupt { frames: count }),
        (Some(Some(_)), _) | (_, Some(ErrorKind::UnexpectedEof)) => Some(Damage::Truncated { frames: count }),
        (None, Some(_)) => Some(Damage::Checksum),
    };
    Ok(Contents { games: games.into_iter().map(AnyRecording::Tetris).collect(), damage })
}
