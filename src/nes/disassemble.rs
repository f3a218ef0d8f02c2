//! Machine code as text.

use super::opcodes::{Addressing, OPCODES};

/// One instruction of a listing.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct ListingLine {
    pub address: u16,
    /// Such as `LDA $00,X`.
    pub text: String,
    /// Where the instruction after it starts.
    pub next: u16,
}

impl ListingLine {
    pub fn at(address: u16, peek: impl Fn(u16) -> u8) -> Self {
        let [opcode, low, high] = [0, 1, 2].map(|offset| peek(address.wrapping_add(offset)));
        let (op, mode) = OPCODES[usize::from(opcode)];
        let word = u16::from_le_bytes([low, high]);
        let (length, operand) = match mode {
            Addressing::Imp => (1, String::new()),
            Addressing::Acc => (1, " A".to_owned()),
            Addressing::Imm => (2, format!(" #${low:02X}")),
            Addressing::Zpg => (2, format!(" ${low:02X}")),
            Addressing::Zpx => (2, format!(" ${low:02X},X")),
            Addressing::Zpy => (2, format!(" ${low:02X},Y")),
            Addressing::Izx => (2, format!(" (${low:02X},X)")),
            Addressing::Izy => (2, format!(" (${low:02X}),Y")),
            Addressing::Rel => {
                (2, format!(" ${:04X}", address.wrapping_add(2).wrapping_add_signed(low.cast_signed().into())))
            }
            Addressing::Abs => (3, format!(" ${word:04X}")),
            Addressing::Abx => (3, format!(" ${word:04X},X")),
            Addressing::Aby => (3, format!(" ${word:04X},Y")),
            Addressing::Ind => (3, format!(" (${word:04X})")),
        };
        Self { address, text: format!("{op:?}{operand}").to_uppercase(), next: address.wrapping_add(length) }
    }
}
