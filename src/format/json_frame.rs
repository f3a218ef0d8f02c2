//! Frames as JSON objects, from NESTrisOCR and from NestrisChamps producers.
//!
//! The two use the same keys but for the clock. NESTrisOCR sends digits as it read them, in strings.

use serde_json::{Map, Value};

use super::bytes::hex_digit;
use super::{Message, packed_field};
use crate::game::tetris::{COLUMNS, Field, Frame, Level, Lines, Piece, ROWS, Score};
use crate::timeline::{CLOCK_WRAP, Stamped};

#[derive(Clone, Debug, PartialEq)]
pub enum Text {
    Frame(Box<Message>),
    /// How NESTrisOCR opens a WebSocket.
    OcrGreeting,
    /// A NestrisChamps command, which is not for us.
    Command,
}

pub fn decode(bytes: &[u8]) -> Option<Text> {
    match serde_json::from_slice(bytes).ok()? {
        Value::Array(_) => Some(Text::Command),
        Value::Object(keys) if keys.contains_key("score") => Some(Text::Frame(Box::new(frame(&keys)?))),
        Value::Object(keys) if keys.contains_key("version") => Some(Text::OcrGreeting),
        _ => None,
    }
}

fn frame(keys: &Map<String, Value>) -> Option<Message> {
    let get = |key: &str| keys.get(key).unwrap_or(&Value::Null);
    let piece = |key| Piece::from_letter(get(key).as_str()?);
    let frame = Frame {
        score: number(get("score")).map(Score),
        lines: number(get("lines")).map(Lines),
        level: level(get("level")),
        next: piece("preview"),
        current: piece("cur_piece"),
        counts: Piece::ALL.map(|piece| number(get(piece.letter()))),
        das: number(get("instant_das")),
        spawn_das: number(get("cur_piece_das")),
        field: field(get("field"))?,
        ..Frame::default()
    };
    let millis = get("ctime").as_f64().or_else(|| Some(get("time").as_f64()? * 1000.0));
    let stamped = Stamped {
        game_id: number::<u64>(get("gameid")).map(|id| id as u16),
        clock: millis.map(|millis| millis.round().rem_euclid(CLOCK_WRAP.into()) as u32),
        frame,
    };
    Some(Message { stamped, player: get("playername").as_str().map(str::to_owned) })
}

/// In a string, the first digit may be a letter: `C42200` is 1,242,200.
fn number<T: TryFrom<u64>>(value: &Value) -> Option<T> {
    let Some(text) = value.as_str() else { return value.as_u64()?.try_into().ok() };
    let mut digits = text.chars();
    let first = u64::from(digits.next()?.to_digit(36)?);
    digits
        .try_fold(first, |number, digit| number.checked_mul(10)?.checked_add(digit.to_digit(10)?.into()))?
        .try_into()
        .ok()
}

fn level(value: &Value) -> Option<Level> {
    match value.as_str().map(str::as_bytes) {
        Some(&[high, low]) => level_from_digits(hex_digit(high)?, hex_digit(low)?),
        _ => number(value).map(Level),
    }
}

/// The level for two hexadecimal digits on screen. Letters appear only from level 31.
///
/// Digits that stand for no known level still mean that a game is on, so they give some level.
/// The tracker derives the true one from the lines.
pub(super) fn level_from_digits(high: u8, low: u8) -> Option<Level> {
    match (high, low) {
        (0..=9, 0..=9) => Some(Level(high * 10 + low)),
        (0..=15, 0..=15) => Level::from_wrong_digits(high, low).or(Some(Level(high * 16 + low))),
        _ => None,
    }
}

/// Empty if the sender does not read the field, and none if it is malformed.
fn field(value: &Value) -> Option<Field> {
    let cells: Vec<u64> = match value {
        Value::Null => return Some(Field::default()),
        Value::String(digits) => digits.bytes().map(|digit| digit.wrapping_sub(b'0').into()).collect(),
        other => other.as_array()?.iter().map(Value::as_u64).collect::<Option<_>>()?,
    };
    if cells.len() != ROWS * COLUMNS || cells.iter().any(|&cell| cell > 3) {
        return None;
    }
    Some(Field::from_cells(cells.into_iter().map(|cell| packed_field::style(cell as u8))))
}

#[cfg(test)]
mod tests {
    use super::*;

    fn read(json: &str) -> Stamped {
        match decode(json.as_bytes()) {
            Some(Text::Frame(message)) => message.stamped,
            other => panic!("{other:?}"),
        }
    }

    #[test]
    fn both_dialects_give_the_same_frame() {
        let ocr = format!(
            r#"{{"score":"C42200","lines":"251","level":"0A","preview":"S","gameid":3,"time":1.5,"field":"{:0>200}"}}"#,
            2
        );
        let ntc = format!(
            r#"{{"score":1242200,"lines":251,"level":31,"preview":"S","gameid":3,"ctime":1500,"field":[{}2]}}"#,
            "0,".repeat(199)
        );
        assert_eq!(read(&ocr), read(&ntc));
        assert_eq!(read(&ocr).frame.field.get(9, 19), Some(Piece::S.style()));
    }

    #[test]
    fn unix_times_keep_their_milliseconds() {
        let clock = |time: f64| read(&format!(r#"{{"score":null,"time":{time}}}"#)).clock.unwrap();
        assert_eq!(clock(1_600_000_000.533) - clock(1_600_000_000.5), 33);
    }

    #[test]
    fn junk_digits_are_unknown_and_a_short_field_is_malformed() {
        assert_eq!(read(r#"{"score":"12B456"}"#).frame.score, None);
        assert_eq!(decode(br#"{"score":"000000","field":"0123"}"#), None);
    }
}
