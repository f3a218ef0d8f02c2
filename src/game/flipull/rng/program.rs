//! The machine code: Flipull's main loop as TASVideos submission 8384 lists it, in Stackcast's own program.

use super::ram::{RAND0, RAND1};
use crate::nes::{Cartridge, RAM_BYTES, SystemBus};

const RESET: u16 = 0xC000;
pub const MAIN_LOOP: u16 = 0xC100;
pub const HANDLER: u16 = 0xC200;
pub const HANDLER_END: u16 = HANDLER + HANDLER_CODE.len() as u16;

#[rustfmt::skip]
const RESET_CODE: &[u8] = &[
    0xA2, 0xFF,       // LDX #$FF
    0x9A,             // TXS
    0x38,             // SEC
    0xA9, 0x18,       // LDA #$18
    0x8D, 0x01, 0x20, // STA $2001    Rendering on, as in play.
    0xA9, 0x80,       // LDA #$80
    0x8D, 0x00, 0x20, // STA $2000    NMI on.
    0x4C, 0x00, 0xC1, // JMP $C100
];

/// The loop, up to the `INC` of its counter and the `JMP` back.
#[rustfmt::skip]
const STIR: &[u8] = &[
    0xAD, 0x22, 0x01, // LDA rand0
    0xAA,             // TAX
    0xB5, 0x00,       // LDA $00,X
    0x6D, 0x22, 0x01, // ADC rand0
    0x8D, 0x22, 0x01, // STA rand0
    0x6D, 0x23, 0x01, // ADC rand1
    0xE9, 0x11,       // SBC #$11
    0x8D, 0x23, 0x01, // STA rand1
];
const INC_ZERO_PAGE: u8 = 0xE6;
const INC_ABSOLUTE: u8 = 0xEE;
const JMP: u8 = 0x4C;

#[rustfmt::skip]
const HANDLER_CODE: &[u8] = &[
    0x48,             //       PHA
    0x8A,             //       TXA
    0x48,             //       PHA
    0xA2, 0x01,       //       LDX #1
    0x8E, 0x16, 0x40, //       STX $4016    Latch both pads.
    0xA9, 0x00,       //       LDA #0
    0x8D, 0x16, 0x40, //       STA $4016
    0xB5, 0xF3,       // pad:  LDA $F3,X
    0x95, 0xF7,       //       STA $F7,X    Held a frame ago.
    0xA9, 0x01,       //       LDA #1       This bit reaches the carry after eight shifts.
    0x95, 0xF3,       //       STA $F3,X
    0xBD, 0x16, 0x40, // bit:  LDA $4016,X
    0x4A,             //       LSR A
    0x36, 0xF3,       //       ROL $F3,X    Held now.
    0x90, 0xF8,       //       BCC bit
    0xB5, 0xF7,       //       LDA $F7,X
    0x49, 0xFF,       //       EOR #$FF
    0x35, 0xF3,       //       AND $F3,X
    0x95, 0xF5,       //       STA $F5,X    Newly pressed.
    0xCA,             //       DEX
    0x10, 0xE5,       //       BPL pad
    0x68,             //       PLA
    0xAA,             //       TAX
    0x68,             //       PLA
    0x40,             //       RTI
];

/// The program, with the main loop's counter at `counter`.
pub(super) fn build(counter: u16) -> Cartridge {
    let increment: &[u8] = match counter.to_le_bytes() {
        [low, 0] => &[INC_ZERO_PAGE, low],
        [low, high] => &[INC_ABSOLUTE, low, high],
    };
    let main_loop = [STIR, increment, &[JMP], &MAIN_LOOP.to_le_bytes()].concat();
    let vectors = [HANDLER, RESET, HANDLER].map(u16::to_le_bytes).concat();
    let mut bank = [0; 0x4000];
    for (address, code) in [(RESET, RESET_CODE), (MAIN_LOOP, &main_loop), (HANDLER, HANDLER_CODE), (0xFFFA, &vectors)] {
        bank[usize::from(address - RESET)..][..code.len()].copy_from_slice(code);
    }
    Cartridge::nrom(&bank)
}

/// The loop's first instructions, with `LDA $00,X` in its other encoding. It takes the same cycles.
const OTHER_OPENING: &[u8] = &[0xAD, 0x22, 0x01, 0xAA, 0xBD, 0x00, 0x00];
const OPENING_BYTES: usize = 6;
const MOST_LOOP_BYTES: usize = STIR.len() + 7;

/// The counter's address, the cycles of a pass, and the code after the `INC`.
fn read_loop(code: &[u8]) -> Option<(u16, u64, &[u8])> {
    let (opening, rest) = STIR.split_at(OPENING_BYTES);
    match code.strip_prefix(opening).or_else(|| code.strip_prefix(OTHER_OPENING))?.strip_prefix(rest)? {
        [INC_ZERO_PAGE, low, rest @ ..] => Some(((*low).into(), 36, rest)),
        [INC_ABSOLUTE, low, high, rest @ ..] => Some((u16::from_le_bytes([*low, *high]), 37, rest)),
        _ => None,
    }
}

/// Finds the main loop in a program, and says where its counter is.
pub fn find_counter(prg: &[u8]) -> Option<u16> {
    (0..prg.len()).find_map(|start| Some(read_loop(&prg[start..])?.0))
}

/// The main loop, as the processor sees it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct MainLoop {
    pub address: u16,
    pub counter: u16,
    /// Of one pass.
    pub cycles: u64,
}

impl MainLoop {
    pub const INSTRUCTIONS: usize = 10;

    pub fn find(bus: &SystemBus) -> Option<Self> {
        (0x8000..=u16::MAX).filter(|&address| bus.peek(address) == STIR[0]).find_map(|address| Self::at(address, bus))
    }

    /// None unless the whole loop is there, and jumps back to `address`.
    pub fn at(address: u16, bus: &SystemBus) -> Option<Self> {
        let code: [u8; MOST_LOOP_BYTES] = std::array::from_fn(|offset| bus.peek(address.wrapping_add(offset as u16)));
        let (counter, cycles, rest) = read_loop(&code)?;
        rest.strip_prefix(&[JMP])?.starts_with(&address.to_le_bytes()).then_some(Self { address, counter, cycles })
    }

    /// Whether a pass does no more than [`super::Rand::after`] and count in RAM.
    pub(super) fn is_arithmetic(self) -> bool {
        self.counter < 0x2000 && ![RAND0, RAND1].contains(&(self.counter % RAM_BYTES as u16))
    }
}
