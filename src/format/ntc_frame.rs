//! The binary frame of NestrisChamps, versions 1 to 4.
//!
//! Fields are packed most significant bit first, and one with all its bits set is unknown.

use super::bytes::padded;
use super::packed_field;
use crate::game::tetris::{Frame, Level, Lines, Piece, Score};
use crate::timeline::Stamped;

pub const NEWEST_VERSION: u8 = 4;
/// A live message may leave out this many trailing zero bytes.
const OPTIONAL_BYTES: usize = 51;
const MAX_HEAD_BYTES: usize = 24;

/// A field's bit offset and width.
type Span = (usize, usize);

/// Where one version keeps its fields. A field of no width is absent.
#[derive(Clone, Copy, Debug)]
pub struct Layout {
    first_byte: u8,
    pub size: usize,
    game_id: Span,
    time: Span,
    /// Version 4 keeps the top bits of these two apart from the rest.
    lines: [Span; 2],
    score: [Span; 2],
    level: Span,
    das: Span,
    next: Span,
    spawn_das: Span,
    current: Span,
    /// The first of the seven.
    counter: Span,
    /// A byte offset.
    field: usize,
}

const ABSENT: Span = (0, 0);

#[rustfmt::skip]
impl Layout {
    pub const V1: Self = Self {
        first_byte: 0x28, size: 71, game_id: (8, 16), time: (24, 28), lines: [ABSENT, (73, 9)], score: [ABSENT, (52, 21)],
        level: (82, 6), das: (88, 5), next: (93, 3), spawn_das: (96, 5), current: (101, 3), counter: (104, 8), field: 20,
    };
    pub const V2: Self = Self {
        first_byte: 0x48, size: 72, game_id: (8, 16), time: (24, 28), lines: [ABSENT, (52, 12)], score: [ABSENT, (72, 24)],
        level: (64, 8), das: (96, 5), next: (101, 3), spawn_das: (104, 5), current: (109, 3), counter: (112, 9), field: 22,
    };
    pub const V3: Self = Self { first_byte: 0x68, size: 73, counter: (112, 10), field: 23, ..Self::V2 };
    pub const V4: Self = Self {
        first_byte: 0x91, size: 74, game_id: (16, 16), time: (32, 28), lines: [(13, 1), (60, 12)], score: [(14, 2), (80, 24)],
        level: (72, 8), das: (104, 5), next: (109, 3), spawn_das: (112, 5), current: (117, 3), counter: (120, 10), field: 24,
    };
    const V4_DAS: Self = Self { first_byte: 0x92, size: 65, counter: ABSENT, field: 15, ..Self::V4 };
    const V4_MINIMAL: Self = Self { first_byte: 0x90, size: 64, spawn_das: ABSENT, current: ABSENT, field: 14, ..Self::V4_DAS };
}

/// The version that a first byte names, in the numbering that began with version 4.
pub fn late_version(first_byte: u8) -> Option<u8> {
    (first_byte >= 0x80).then_some(first_byte >> 2 & 0x1F)
}

impl Layout {
    pub fn of(first_byte: u8) -> Option<&'static Self> {
        match first_byte {
            0x20..=0x3F => Some(&Self::V1),
            0x40..=0x5F => Some(&Self::V2),
            0x60..=0x7F => Some(&Self::V3),
            0x90 => Some(&Self::V4_MINIMAL),
            0x91 => Some(&Self::V4),
            0x92 => Some(&Self::V4_DAS),
            _ => None,
        }
    }

    fn counter(&self, index: usize) -> Span {
        (self.counter.0 + index * self.counter.1, self.counter.1)
    }

    /// Missing bytes count as zeros.
    pub fn decode(&self, bytes: &[u8]) -> Stamped {
        let head = padded::<{ MAX_HEAD_BYTES + 8 }>(bytes);
        let bits = |(offset, width): Span| {
            let word = u64::from_be_bytes(head[offset / 8..].first_chunk().copied().unwrap_or_default());
            (word >> (63 - offset % 8 - width) >> 1 & ((1 << width) - 1)) as u32
        };
        let split = |[high, low]: [Span; 2]| {
            Some(bits(high) << low.1 | bits(low)).filter(|&value| value != (1 << (high.1 + low.1)) - 1)
        };
        let value = |span: Span| Some(bits(span)).filter(|&value| value != (1 << span.1) - 1);
        let piece = |span| Piece::from_index(value(span)? as usize);
        let frame = Frame {
            score: split(self.score).map(Score),
            lines: split(self.lines).map(|lines| Lines(lines as u16)),
            level: value(self.level).map(|level| Level(level as u8)),
            next: piece(self.next),
            current: piece(self.current),
            counts: std::array::from_fn(|index| value(self.counter(index)).map(|count| count as u16)),
            das: value(self.das).map(|das| das as u8),
            spawn_das: value(self.spawn_das).map(|das| das as u8),
            field: packed_field::decode(bytes.get(self.field..).unwrap_or_default()),
            ..Frame::default()
        };
        Stamped { game_id: Some(bits(self.game_id) as u16), clock: Some(bits(self.time)), frame }
    }

    /// A value too large for its field keeps its low bits.
    pub fn encode(&self, game_id: u16, frame: &Frame) -> Vec<u8> {
        let mut bytes = vec![0; self.size];
        bytes[0] = self.first_byte;
        let mut put = |(offset, width): Span, value: Option<u32>| {
            for bit in 0..width {
                let is_set = value.is_none_or(|value| value >> (width - 1 - bit) & 1 == 1);
                bytes[(offset + bit) / 8] |= u8::from(is_set) << (7 - (offset + bit) % 8);
            }
        };
        put(self.game_id, Some(game_id.into()));
        put(self.time, Some(frame.time.0));
        for ([high, low], value) in
            [(self.score, frame.score.map(|score| score.0)), (self.lines, frame.lines.map(|lines| lines.0.into()))]
        {
            put(high, value.map(|value| value >> low.1));
            put(low, value);
        }
        put(self.level, frame.level.map(|level| level.0.into()));
        put(self.das, frame.das.map(u32::from));
        put(self.spawn_das, frame.spawn_das.map(u32::from));
        put(self.next, frame.next.map(|piece| piece as u32));
        put(self.current, frame.current.map(|piece| piece as u32));
        for (index, count) in frame.counts.into_iter().enumerate() {
            put(self.counter(index), count.map(u32::from));
        }
        bytes[self.field..][..packed_field::BYTES].copy_from_slice(&packed_field::encode(&frame.field));
        bytes
    }
}

/// Reads one WebSocket message, unless its version or size is wrong.
pub fn decode_message(bytes: &[u8]) -> Option<Stamped> {
    let layout = Layout::of(*bytes.first()?)?;
    (layout.size - OPTIONAL_BYTES..=layout.size).contains(&bytes.len()).then(|| layout.decode(bytes))
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::game::Millis;
    use crate::game::tetris::Style;

    fn hex(text: &str) -> Vec<u8> {
        text.split(' ').map(|byte| u8::from_str_radix(byte, 16).unwrap()).collect()
    }

    #[test]
    fn every_version_gives_the_same_values_and_writes_the_same_bytes() {
        for head in [
            "28 00 02 00 6a a7 91 1b 84 08 92 f8 ff 0a 10 0b 0b 0b 13 0e",
            "48 00 02 00 6a a7 90 22 12 02 37 08 f8 ff 05 04 01 60 b0 58 4c 1c",
            "68 00 02 00 6a a7 90 22 12 02 37 08 f8 ff 02 81 00 2c 0b 02 c1 30 38",
            "91 00 00 02 00 6a a7 90 22 12 02 37 08 f8 ff 02 81 00 2c 0b 02 c1 30 38",
            "90 00 00 02 00 6a a7 90 22 12 02 37 08 f8",
            "92 00 00 02 00 6a a7 90 22 12 02 37 08 f8 ff",
        ] {
            let bytes = hex(head);
            let Stamped { game_id, clock, frame } = decode_message(&bytes).unwrap();
            assert_eq!((game_id, clock), (Some(2), Some(436_857)));
            assert_eq!(
                (frame.score, frame.lines, frame.level),
                (Some(Score(145_160)), Some(Lines(34)), Some(Level(18)))
            );
            assert_eq!((frame.next, frame.current, frame.das, frame.spawn_das), (Some(Piece::T), None, None, None));
            assert_eq!(frame.counts, [10, 16, 11, 11, 11, 19, 14].map(|count| (bytes.len() >= 20).then_some(count)));
            let written = Layout::of(bytes[0]).unwrap().encode(2, &Frame { time: Millis(436_857), ..frame });
            assert_eq!(written[..bytes.len()], bytes);
        }
    }

    #[test]
    fn cells_two_and_three_are_swapped_against_the_games_styles() {
        let mut bytes = Layout::V3.encode(0, &Frame::default());
        bytes[23] = 0b01_10_11_00;
        let field = decode_message(&bytes).unwrap().frame.field;
        let styles = [0, 1, 2, 3].map(|column| field.get(column, 0));
        assert_eq!(styles, [Some(Style::Framed), Some(Piece::J.style()), Some(Piece::L.style()), None]);
    }

    #[test]
    fn version_four_holds_scores_past_sixteen_million() {
        let frame = Frame { score: Some(Score(40_000_000)), lines: Some(Lines(5000)), ..Frame::default() };
        assert_eq!(decode_message(&Layout::V4.encode(1, &frame)).unwrap().frame, frame);
    }

    #[test]
    fn a_message_of_the_wrong_size_is_dropped() {
        assert!(decode_message(&[0x68; 21]).is_none());
        assert!(decode_message(&[0x68; 74]).is_none());
        assert!(decode_message(&[0x93; 64]).is_none());
    }
}
