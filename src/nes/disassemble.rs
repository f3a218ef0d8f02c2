//! Machine code as text.

use super::opcodes::{Mode, OPCODES};

/// One instruction of a listing.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Line {
    pub address: u16,
    /// Such as `LDA $00,X`.
    pub text: String,
    /// Where the instruction after it starts.
    pub next: u16,
}

impl Line {
    pub fn at(address: u16, peek: impl Fn(u16) -> u8) -> Self {
        let [opcode, low, high] = [0, 1, 2].map(|offset| peek(address.wrapping_add(offset)));
        let (op, mode) = OPCODES[usize::from(opcode)];
        let word = u16::from_le_bytes([low, high]);
        let (length, operand) = match mode {
            Mode::Imp => (1, String::new()),
            Mode::Acc => (1, " A".to_owned()),
            Mode::Imm => (2, format!(" #${low:02X}")),
            Mode::Zpg => (2, format!(" ${low:02X}")),
            Mode::Zpx => (2, format!(" ${low:02X},X")),
            Mode::Zpy => (2, format!(" ${low:02X},Y")),
            Mode::Izx => (2, format!(" (${low:02X},X)")),
            Mode::Izy => (2, format!(" (${low:02X}),Y")),
            Mode::Rel => {
                (2, format!(" ${:04X}", address.wrapping_add(2).wrapping_add_signed(low.cast_signed().into())))
            }
            Mode::Abs => (3, format!(" ${word:04X}")),
            Mode::Abx => (3, format!(" ${word:04X},X")),
            Mode::Aby => (3, format!(" ${word:04X},Y")),
            Mode::Ind => (3, format!(" (${word:04X})")),
        };
        Self { address, text: format!("{op:?}{operand}").to_uppercase(), next: address.wrapping_add(length) }
    }
}
