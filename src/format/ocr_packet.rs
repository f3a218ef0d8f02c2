//! The binary packet of NESTrisOCR: a 16-bit mask, then the parts that it names, all big-endian.

use super::bytes::take;
use super::json_frame::level_from_digits;
use super::{Message, packed_field};
use crate::game::tetris::{Lines, Piece, Score};

const UNKNOWN_SCORE: u32 = 0xFF_FFFF;
const UNKNOWN_COUNT: u16 = 1000;
/// Past this many seconds a 32-bit float is too coarse to time frames, as a Unix time is.
const MAX_PRECISE_SECONDS: f32 = 262_144.0;
/// Bits 9 to 14 name parts of unknown size.
const KNOWN_PARTS: u16 = 0x81FF;

pub fn decode(mut bytes: &[u8]) -> Option<Message> {
    let count =
        |bytes: &mut &[u8]| Some(Some(u16::from_be_bytes(take(bytes)?)).filter(|&count| count != UNKNOWN_COUNT));
    let bytes = &mut bytes;
    let mask = Some(u16::from_be_bytes(take(bytes)?)).filter(|mask| mask & !KNOWN_PARTS == 0)?;
    let has = |bit: u8| mask >> bit & 1 == 1;

    let mut message = Message::default();
    let frame = &mut message.stamped.frame;
    if has(0) {
        let [high, middle, low] = take(bytes)?;
        frame.score =
            Some(u32::from_be_bytes([0, high, middle, low])).filter(|&score| score != UNKNOWN_SCORE).map(Score);
    }
    if has(1) {
        frame.lines = count(bytes)?.map(Lines);
    }
    if has(2) {
        let [high, low] = take(bytes)?;
        frame.level = level_from_digits(high, low);
    }
    if has(3) {
        for counter in &mut frame.counts {
            *counter = count(bytes)?;
        }
    }
    if has(4) {
        frame.field = packed_field::decode(bytes.split_off(..packed_field::BYTES)?);
    }
    if has(5) {
        frame.next = Piece::from_index((*bytes.split_off_first()?).into());
    }
    if has(6) {
        let seconds =
            Some(f32::from_be_bytes(take(bytes)?)).filter(|seconds| (0.0..MAX_PRECISE_SECONDS).contains(seconds));
        message.stamped.clock = seconds.map(|seconds| (f64::from(seconds) * 1000.0).round() as u32);
    }
    if has(7) {
        message.stamped.game_id = Some((*bytes.split_off_first()?).into());
    }
    if has(8) {
        // The rows being cleared, which the tracker finds for itself.
        take::<3>(bytes)?;
    }
    if has(15) {
        let length = usize::from(*bytes.split_off_first()?);
        message.player = Some(String::from_utf8_lossy(bytes.split_off(..length)?).into_owned());
    }
    bytes.is_empty().then_some(message)
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::game::tetris::Level;

    #[test]
    fn only_the_parts_in_the_mask_are_read() {
        let packet = [0x80, 0xA7, 0x00, 0x67, 0xF9, 0x00, 0x08, 1, 8, 2, 5, 2, b'P', b'1'];
        let Message { stamped, player } = decode(&packet).unwrap();
        let frame = stamped.frame;
        assert_eq!((frame.score, frame.lines, frame.level), (Some(Score(26_617)), Some(Lines(8)), Some(Level(18))));
        assert_eq!(
            (frame.next, stamped.game_id, stamped.clock, player.as_deref()),
            (Some(Piece::Z), Some(5), None, Some("P1"))
        );
        assert_eq!(decode(&packet[..packet.len() - 1]), None);
    }

    #[test]
    fn a_unix_time_is_too_coarse_to_use() {
        let clock = |seconds: f32| decode(&[&[0, 0x40], &seconds.to_be_bytes()[..]].concat()).unwrap().stamped.clock;
        assert_eq!([58.5, 1.6e9].map(clock), [Some(58_500), None]);
    }
}
