//! The messages that a NestrisChamps server sends to a view of its room.

use serde_json::Value;

use crate::format::json_frame::{self, Text};
use crate::format::{Message, ntc_frame};
use crate::timeline::clean_name;
use crate::tournament::ROOM_SEATS;

/// A seat of the room, from 0.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct RoomSeat(u8);

impl RoomSeat {
    pub fn new(index: u64) -> Option<Self> {
        u8::try_from(index).ok().filter(|&index| index < ROOM_SEATS).map(Self)
    }

    pub fn all() -> impl Iterator<Item = Self> {
        (0..ROOM_SEATS).map(Self)
    }

    pub fn index(self) -> usize {
        self.0.into()
    }
}

#[derive(Clone, Debug, PartialEq)]
pub enum RoomMessage {
    Frame(RoomSeat, Box<Message>),
    /// Who sits there now; empty for nobody.
    User(RoomSeat, String),
    Name(RoomSeat, String),
    Victories(RoomSeat, u8),
    ResetVictories,
    BestOf(u8),
    /// The server wants no reconnection.
    Kick,
    /// Something that only NestrisChamps' own views need.
    Other,
}

pub fn decode_binary(bytes: &[u8]) -> Option<RoomMessage> {
    let stamped = ntc_frame::decode_message(bytes)?;
    let room_seat = match *bytes {
        [0x80..=0xFF, second, ..] => second >> 3,
        [first, ..] => first & 7,
        [] => return None,
    };
    Some(RoomMessage::Frame(RoomSeat::new(room_seat.into())?, Box::new(Message { stamped, player: None })))
}

pub fn decode_text(text: &str) -> Option<RoomMessage> {
    let message: Vec<Value> = serde_json::from_str(text).ok()?;
    let argument = |index: usize| message.get(index).unwrap_or(&Value::Null);
    let room_seat = || RoomSeat::new(argument(1).as_u64()?);
    let small = |index| u8::try_from(argument(index).as_u64()?).ok();
    let words = || match argument(2) {
        Value::Number(number) => number.to_string(),
        other => clean_name(other.as_str().unwrap_or_default()),
    };
    Some(match argument(0).as_str()? {
        "setId" => RoomMessage::User(room_seat()?, words()),
        "setLogin" | "setDisplayName" => RoomMessage::Name(room_seat()?, words()),
        "setVictories" => RoomMessage::Victories(room_seat()?, small(2)?),
        "resetVictories" => RoomMessage::ResetVictories,
        "setBestOf" => RoomMessage::BestOf(small(1)?),
        "_kick" => RoomMessage::Kick,
        "frame" => match json_frame::decode(argument(2).to_string().as_bytes())? {
            Text::Frame(frame) => RoomMessage::Frame(room_seat()?, frame),
            _ => return None,
        },
        _ => RoomMessage::Other,
    })
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::format::ntc_frame::Layout;
    use crate::game::tetris::Frame;

    #[test]
    fn every_version_names_its_slot() {
        for (layout, byte, bits) in [(Layout::V1, 0, 5), (Layout::V3, 0, 5), (Layout::V4, 1, 5 << 3)] {
            let mut bytes = layout.encode(1, &Frame::default());
            bytes[byte] |= bits;
            assert!(matches!(decode_binary(&bytes), Some(RoomMessage::Frame(RoomSeat(5), _))));
        }
    }

    #[test]
    fn unknown_names_are_passed_over_and_bad_slots_refused() {
        assert_eq!(decode_text(r#"["focusPlayer",1]"#), Some(RoomMessage::Other));
        assert_eq!(decode_text(r#"["setId",1,7]"#), Some(RoomMessage::User(RoomSeat(1), "7".to_owned())));
        assert_eq!(decode_text(r#"["setDisplayName",8,"x"]"#), None);
    }
}
