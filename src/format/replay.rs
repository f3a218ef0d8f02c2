//! Stackcast's own replay: a version, then checksummed chunks that can be appended during play.
//!
//! A reader keeps every whole chunk before a torn end, and skips kinds that it does not know.
//! `docs/formats.md` gives the bytes.

use super::mob4::{self as mob4_format, slots as mob4_slots};
use super::{Contents, Damage, FormatError, flipull_frame};
use crate::game::tetris::{COLUMNS, Frame, GymMode, Level, Lines, Piece, ROWS, Score};
use crate::game::{GameKind, Millis, Pad, flipull, mob4};
use crate::timeline::{AnyRecording, Header, Recording};

pub const MAGIC: &[u8] = b"STACKCAST\0";
/// Version 2 adds MoB4. The other games are still written as version 1, which every release reads.
pub const VERSION: u16 = 2;
pub const EXTENSION: &str = "stackcast";
/// Eighteen hours at 60 frames a second.
pub const MAX_FRAMES: usize = 4_000_000;

/// JSON. A later one replaces an earlier one.
const HEADER: u8 = b'H';
/// NES Tetris snapshots, each as its difference from the one before.
const FRAMES: u8 = b'F';
/// The changes of the pad in the NES Tetris snapshots that follow. They stand apart so that version 1 can hold them.
const PADS: u8 = b'I';
/// Likewise the changes of TetrisGYM's mode, and of whether a saved state has been loaded.
const MODES: u8 = b'G';
/// Flipull snapshots, each as its difference from the one before.
const FLIPULL_FRAMES: u8 = b'P';
/// MoB4 snapshots, likewise.
const MOB4_FRAMES: u8 = b'M';
/// The recording was closed in good order. It goes on after this if its source came back.
const END: u8 = b'E';

/// A frame's numbers, each one more than its value, or 0 if unknown. The busiest come first.
type Slots = [u64; 14];

fn slots(frame: &Frame) -> Slots {
    let numbers = [
        frame.das.map(u32::from),
        frame.spawn_das.map(u32::from),
        frame.next.map(|piece| piece as u32),
        frame.current.map(|piece| piece as u32),
        frame.score.map(|score| score.0),
        frame.lines.map(|lines| lines.0.into()),
        frame.level.map(|level| level.0.into()),
    ];
    std::array::from_fn(|slot| {
        let number = numbers.get(slot).copied().unwrap_or_else(|| frame.counts[slot - numbers.len()].map(u32::from));
        number.map_or(0, |number| u64::from(number) + 1)
    })
}

/// The value of a number that is stored as one more than it is, with 0 for none.
fn value<T: TryFrom<u64>>(stored: u64) -> Option<T> {
    stored.checked_sub(1)?.try_into().ok()
}

fn set_slots(frame: &mut Frame, slots: &Slots) {
    let [das, spawn_das, next, current, score, lines, level, counts @ ..] = *slots;
    frame.das = value(das);
    frame.spawn_das = value(spawn_das);
    frame.next = value(next).and_then(Piece::from_index);
    frame.current = value(current).and_then(Piece::from_index);
    frame.score = value(score).map(Score);
    frame.lines = value(lines).map(Lines);
    frame.level = value(level).map(Level);
    frame.counts = counts.map(value);
}

fn put_number(bytes: &mut Vec<u8>, mut number: u64) {
    while number >= 0x80 {
        bytes.push(number as u8 | 0x80);
        number >>= 7;
    }
    bytes.push(number as u8);
}

fn take_number(bytes: &mut &[u8]) -> Option<u64> {
    let mut number = 0;
    for shift in (0..63).step_by(7) {
        let byte = *bytes.split_off_first()?;
        number |= u64::from(byte & 0x7F) << shift;
        if byte < 0x80 {
            return Some(number);
        }
    }
    None
}

/// A number that each frame has and that seldom changes, written as pairs: the frames since the last change, and the new number.
#[derive(Clone, Debug, Default)]
struct ChangeList {
    /// The pairs that are not yet in a chunk.
    bytes: Vec<u8>,
    number: u64,
    frames_since: u64,
}

impl ChangeList {
    fn push(&mut self, number: u64) {
        if number != self.number {
            put_number(&mut self.bytes, std::mem::take(&mut self.frames_since));
            put_number(&mut self.bytes, number);
            self.number = number;
        }
        self.frames_since += 1;
    }
}

/// Writes one game a piece at a time.
#[derive(Clone, Debug)]
pub struct Encoder {
    ready: Vec<u8>,
    /// Frames that are not yet in a chunk.
    frames: Vec<u8>,
    /// Their kind of chunk.
    kind: u8,
    previous: Frame,
    pads: ChangeList,
    modes: ChangeList,
    previous_flipull: (Millis, flipull_frame::Bytes),
    previous_mob4: mob4_slots::Slots,
    mob4_frames: usize,
}

impl Encoder {
    pub fn new(header: &Header) -> Self {
        let version = if header.game == GameKind::Mob4 { VERSION } else { 1 };
        let mut encoder = Self {
            ready: [MAGIC, &version.to_le_bytes()].concat(),
            frames: Vec::new(),
            kind: FRAMES,
            previous: Frame::default(),
            pads: ChangeList::default(),
            modes: ChangeList::default(),
            previous_flipull: (Millis(0), [0; flipull_frame::SIZE]),
            previous_mob4: [0; mob4_slots::COUNT],
            mob4_frames: 0,
        };
        encoder.set_header(header);
        encoder
    }

    pub fn set_header(&mut self, header: &Header) {
        self.chunk(HEADER, &serde_json::to_vec(header).unwrap_or_default());
    }

    pub fn push(&mut self, frame: &Frame) {
        let (old, new) = (slots(&self.previous), slots(frame));
        let changed_slots = || (0..new.len()).filter(|&slot| old[slot] != new[slot]);
        let row_changed = |row: &usize| frame.field.row_bits(*row) != self.previous.field.row_bits(*row);
        let rows = (0..ROWS).find(row_changed).zip((0..ROWS).rfind(row_changed));

        put_number(&mut self.frames, (frame.time - self.previous.time).0.into());
        put_number(&mut self.frames, changed_slots().fold(rows.is_some().into(), |mask, slot| mask | 2 << slot));
        if let Some((first, last)) = rows {
            self.frames.extend([first as u8, last as u8]);
            for (low, high) in (first..=last).map(|row| frame.field.row_bits(row)) {
                self.frames.extend(&(u32::from(high) << COLUMNS | u32::from(low)).to_le_bytes()[..3]);
            }
        }
        changed_slots().for_each(|slot| put_number(&mut self.frames, new[slot]));
        self.pads.push(frame.pad.map_or(0, |pad| u64::from(pad.0) + 1));
        self.modes.push(frame.gym_mode.map_or(0, |mode| mode as u64 + 1) << 1 | u64::from(frame.is_from_saved_state));
        self.previous = *frame;
    }

    pub fn push_flipull(&mut self, frame: &flipull::Frame) {
        let new = flipull_frame::encode(frame);
        let (time, old) = std::mem::replace(&mut self.previous_flipull, (frame.time, new));
        let changes = || (0..).zip(new).filter(|&(index, byte)| old[usize::from(index)] != byte);
        put_number(&mut self.frames, (frame.time - time).0.into());
        self.frames.push(changes().count() as u8);
        self.frames.extend(changes().flat_map(<[u8; 2]>::from));
        self.kind = FLIPULL_FRAMES;
    }

    pub fn push_mob4(&mut self, frame: &mob4::Frame) {
        // Past the limit, the file would no longer open.
        if self.mob4_frames == mob4_format::MAX_FRAMES {
            return;
        }
        let new = mob4_slots::encode(frame);
        let old = std::mem::replace(&mut self.previous_mob4, new);
        let changed = || (0..new.len()).filter(|&slot| old[slot] != new[slot]);
        put_number(&mut self.frames, changed().fold(0, |mask, slot| mask | 1 << slot));
        for step in changed().map(|slot| new[slot].wrapping_sub(old[slot]) as i32) {
            put_number(&mut self.frames, u64::from((step << 1 ^ step >> 31) as u32));
        }
        self.kind = MOB4_FRAMES;
        self.mob4_frames += 1;
    }

    pub fn end(&mut self) {
        self.close_frames();
        self.chunk(END, &[]);
    }

    /// The bytes to append to the file since the last call.
    pub fn take(&mut self) -> Vec<u8> {
        self.close_frames();
        std::mem::take(&mut self.ready)
    }

    fn close_frames(&mut self) {
        let payloads = [&mut self.pads.bytes, &mut self.modes.bytes, &mut self.frames].map(std::mem::take);
        for (kind, payload) in [PADS, MODES, self.kind].into_iter().zip(payloads) {
            if !payload.is_empty() {
                self.chunk(kind, &payload);
            }
        }
    }

    fn chunk(&mut self, kind: u8, payload: &[u8]) {
        let start = self.ready.len();
        self.ready.push(kind);
        self.ready.extend((payload.len() as u32).to_le_bytes());
        self.ready.extend(payload);
        self.ready.extend(crc32fast::hash(&self.ready[start..]).to_le_bytes());
    }
}

/// A whole game, in chunks small enough that damage costs only what follows it.
pub fn encode(recording: &Recording) -> Vec<u8> {
    encode_with(recording, Encoder::push)
}

pub fn encode_flipull(recording: &Recording<flipull::Frame>) -> Vec<u8> {
    encode_with(recording, Encoder::push_flipull)
}

pub fn encode_mob4(recording: &Recording<mob4::Frame>) -> Vec<u8> {
    encode_with(recording, Encoder::push_mob4)
}

pub fn encode_any(recording: &AnyRecording) -> Vec<u8> {
    match recording {
        AnyRecording::Tetris(game) => encode(game),
        AnyRecording::Flipull(game) => encode_flipull(game),
        AnyRecording::Mob4(game) => encode_mob4(game),
    }
}

fn encode_with<F>(recording: &Recording<F>, push: fn(&mut Encoder, &F)) -> Vec<u8> {
    let mut encoder = Encoder::new(&recording.header);
    for frames in recording.frames.chunks(256) {
        frames.iter().for_each(|frame| push(&mut encoder, frame));
        encoder.close_frames();
    }
    encoder.end();
    encoder.take()
}

/// The next chunk's kind, payload and whether its checksum holds; none if the bytes end inside it.
fn take_chunk<'a>(bytes: &mut &'a [u8]) -> Option<(u8, &'a [u8], bool)> {
    let [kind, length @ ..] = *bytes.first_chunk::<5>()?;
    let body = bytes.split_off(..(u32::from_le_bytes(length) as usize).checked_add(5)?)?;
    let checksum = bytes.split_off(..4)?;
    Some((kind, &body[5..], checksum == crc32fast::hash(body).to_le_bytes()))
}

/// Appends a chunk's frames, each of which `take` reads from the one before.
fn take_frames<F>(
    mut payload: &[u8],
    frames: &mut Vec<F>,
    limit: usize,
    mut take: impl FnMut(&mut &[u8], Option<&F>) -> Option<F>,
) -> Result<(), FormatError> {
    while let Some(frame) = take(&mut payload, frames.last()) {
        if frames.len() == limit {
            return Err(FormatError::TooLong(limit));
        }
        frames.push(frame);
    }
    Ok(())
}

/// `slots` are those of the frame before.
fn take_mob4_frame(
    bytes: &mut &[u8],
    slots: &mut mob4_slots::Slots,
    previous: Option<&mob4::Frame>,
) -> Option<mob4::Frame> {
    let mut mask = take_number(bytes)?;
    while mask != 0 {
        let (slot, step) = (slots.get_mut(mask.trailing_zeros() as usize)?, take_number(bytes)? as u32);
        *slot = slot.wrapping_add(step >> 1 ^ (step & 1).wrapping_neg());
        mask &= mask - 1;
    }
    mob4_slots::decode(slots).filter(|frame| previous.is_none_or(|previous| frame.tick >= previous.tick))
}

fn take_flipull_frame(bytes: &mut &[u8], previous: Option<&flipull::Frame>) -> Option<flipull::Frame> {
    let time = previous.map_or(Millis(0), |frame| frame.time) + Millis(take_number(bytes)?.try_into().ok()?);
    let mut state = previous.map_or([0; flipull_frame::SIZE], flipull_frame::encode);
    let changes = usize::from(*bytes.split_off_first()?);
    for &[index, byte] in bytes.split_off(..2 * changes)?.as_chunks().0 {
        *state.get_mut(usize::from(index))? = byte;
    }
    flipull_frame::decode(&state, time)
}

fn take_frame(bytes: &mut &[u8], previous: Option<&Frame>) -> Option<Frame> {
    let previous = &previous.copied().unwrap_or_default();
    let mut frame = Frame { time: previous.time + Millis(take_number(bytes)?.try_into().ok()?), ..*previous };
    let mask = take_number(bytes)?;
    if mask & 1 == 1 {
        let (first, last) = (usize::from(*bytes.split_off_first()?), usize::from(*bytes.split_off_first()?));
        for row in first..=Some(last).filter(|&last| last < ROWS)? {
            let bits = bytes.split_off(..3)?.iter().rfold(0, |bits, &byte| bits << 8 | u32::from(byte));
            frame.field.set_row_bits(row, bits as u16, (bits >> COLUMNS) as u16);
        }
    }
    if mask > 1 {
        let mut slots = slots(previous);
        for (_, slot) in slots.iter_mut().enumerate().filter(|(slot, _)| mask >> slot & 2 == 2) {
            *slot = take_number(bytes)?;
        }
        set_slots(&mut frame, &slots);
    }
    Some(frame)
}

/// Gives each frame its number from [`ChangeList`]. `changes` is every chunk of one kind, joined.
fn apply_changes(mut frames: &mut [Frame], mut changes: &[u8], set: impl Fn(&mut Frame, u64)) {
    let mut number = 0;
    while let Some((count, next)) = take_number(&mut changes).zip(take_number(&mut changes)) {
        let count = usize::try_from(count).unwrap_or(usize::MAX).min(frames.len());
        for frame in frames.split_off_mut(..count).into_iter().flatten() {
            set(frame, number);
        }
        number = next;
    }
    for frame in frames {
        set(frame, number);
    }
}

pub fn decode(bytes: &[u8]) -> Result<Contents, FormatError> {
    let bytes = bytes.strip_prefix(MAGIC).ok_or(FormatError::Foreign)?;
    let (version, mut bytes) = bytes.split_first_chunk().ok_or(FormatError::NoWholeFrame)?;
    let found = u16::from_le_bytes(*version);
    if found > VERSION {
        return Err(FormatError::Newer { format: "Stackcast replay", found, newest: VERSION });
    }
    let (mut header, mut tetris, mut flipull) = (Header::default(), Vec::new(), Vec::new());
    let (mut mob4, mut slots) = (Vec::new(), [0; mob4_slots::COUNT]);
    let (mut pads, mut modes, mut is_closed) = (Vec::new(), Vec::new(), false);
    let damage = loop {
        let frames = tetris.len() + flipull.len() + mob4.len();
        if is_closed && bytes.is_empty() {
            break None;
        }
        let chunk = take_chunk(&mut bytes);
        is_closed = matches!(chunk, Some((END, ..)));
        match chunk {
            None => break Some(Damage::Truncated { frames }),
            Some((_, _, false)) => break Some(Damage::Corrupt { frames }),
            Some((HEADER, json, _)) => match serde_json::from_slice(json) {
                Ok(newer) => header = newer,
                Err(_) => break Some(Damage::Corrupt { frames }),
            },
            Some((FRAMES, payload, _)) => take_frames(payload, &mut tetris, MAX_FRAMES, take_frame)?,
            Some((PADS, payload, _)) => pads.extend_from_slice(payload),
            Some((MODES, payload, _)) => modes.extend_from_slice(payload),
            Some((FLIPULL_FRAMES, payload, _)) => take_frames(payload, &mut flipull, MAX_FRAMES, take_flipull_frame)?,
            Some((MOB4_FRAMES, payload, _)) => {
                take_frames(payload, &mut mob4, mob4_format::MAX_FRAMES, |bytes, last| {
                    take_mob4_frame(bytes, &mut slots, last)
                })?
            }
            Some(_) => {}
        }
    };
    apply_changes(&mut tetris, &pads, |frame, number| frame.pad = value(number).map(Pad));
    apply_changes(&mut tetris, &modes, |frame, number| {
        frame.gym_mode = value(number >> 1).map(GymMode::from_number);
        frame.is_from_saved_state = number & 1 == 1;
    });
    let game = if tetris.iter().any(Frame::is_in_game) {
        AnyRecording::Tetris(Recording { header, frames: tetris })
    } else if !flipull.is_empty() {
        AnyRecording::Flipull(Recording { header, frames: flipull })
    } else if !mob4.is_empty() {
        AnyRecording::Mob4(Recording { header, frames: mob4 })
    } else {
        return Err(if damage.is_some() { FormatError::NoWholeFrame } else { FormatError::NoGame });
    };
    Ok(Contents { games: vec![game], damage })
}
