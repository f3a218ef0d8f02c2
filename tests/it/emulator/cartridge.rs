//! A small NES program that fills RAM from a tape, a frame's writes in each NMI.
//!
//! The tape is at $8000: a high byte, a low byte and a value for each write, and $FF after each frame.
//! It runs while $07FF is set, and its last write clears that. $00 to $03 are the program's own.

pub type Ram = [u8; 0x800];

const GATE: usize = 0x7FF;
const CODE: usize = 0x7F00;
const MAIN_LOOP: usize = 0x7F80;

#[rustfmt::skip]
const PROGRAM: &[u8] = &[
    0x78,             // FF00 reset: SEI
    0xA2, 0xFF,       //             LDX #$FF
    0x9A,             //             TXS
    0xA9, 0x00,       //             LDA #0
    0x85, 0x00,       //             STA $00
    0xA8,             //             TAY
    0xA2, 0x07,       //             LDX #7
    0x86, 0x01,       // FF0B page:  STX $01
    0x91, 0x00,       // FF0D byte:  STA ($00),Y
    0xC8,             //             INY
    0xD0, 0xFB,       //             BNE byte
    0xCA,             //             DEX
    0x10, 0xF6,       //             BPL page
    0x2C, 0x02, 0x20, // FF15 warm:  BIT $2002
    0x10, 0xFB,       //             BPL warm
    0x2C, 0x02, 0x20, // FF1A again: BIT $2002
    0x10, 0xFB,       //             BPL again
    0xA9, 0x80,       //             LDA #$80
    0x85, 0x01,       //             STA $01
    0x8D, 0x00, 0x20, //             STA $2000
    0x4C, 0x80, 0xFF, //             JMP $FF80
    0xB1, 0x00,       // FF29 fetch: LDA ($00),Y
    0xE6, 0x00,       //             INC $00
    0xD0, 0x02,       //             BNE *+4
    0xE6, 0x01,       //             INC $01
    0x60,             //             RTS
    0x48,             // FF32 nmi:   PHA
    0xAD, 0xFF, 0x07, //             LDA $07FF
    0xF0, 0x16,       //             BEQ done
    0x20, 0x29, 0xFF, // FF38 next:  JSR fetch
    0xC9, 0xFF,       //             CMP #$FF
    0xF0, 0x0F,       //             BEQ done
    0x85, 0x03,       //             STA $03
    0x20, 0x29, 0xFF, //             JSR fetch
    0x85, 0x02,       //             STA $02
    0x20, 0x29, 0xFF, //             JSR fetch
    0x91, 0x02,       //             STA ($02),Y
    0x4C, 0x38, 0xFF, //             JMP next
    0x68,             // FF4E done:  PLA
    0x40,             //             RTI
];
/// NMI, reset and IRQ.
const VECTORS: [u8; 6] = [0x32, 0xFF, 0x00, 0xFF, 0x32, 0xFF];

/// A main loop that does nothing.
pub const IDLE: &[u8] = &[0x4C, 0x80, 0xFF];

pub const COUNTER: u16 = 0x0135;

/// Flipull's main loop, with its counter at [`COUNTER`].
#[rustfmt::skip]
pub const STIR: &[u8] = &[
    0xAD, 0x22, 0x01, 0xAA, 0xB5, 0x00, 0x6D, 0x22, 0x01, 0x8D, 0x22, 0x01, 0x6D, 0x23, 0x01,
    0xE9, 0x11, 0x8D, 0x23, 0x01, 0xEE, 0x35, 0x01, 0x4C, 0x80, 0xFF,
];

/// An iNES file that shows each of `frames` in turn.
pub fn build(frames: &[Ram], main_loop: &[u8]) -> Vec<u8> {
    let (mut prg, mut before) = (Vec::new(), &[0; 0x800]);
    for ram in frames {
        for address in (4..GATE).filter(|&address| ram[address] != before[address]) {
            prg.extend([(address >> 8) as u8, address as u8, ram[address]]);
        }
        prg.push(0xFF);
        before = ram;
    }
    prg.extend([(GATE >> 8) as u8, GATE as u8, 0, 0xFF]);
    assert!(prg.len() <= CODE, "the tape has {} bytes", prg.len());
    prg.resize(0x8000, 0);
    for (offset, code) in [(CODE, PROGRAM), (MAIN_LOOP, main_loop), (0x7FFA, &VECTORS)] {
        prg[offset..][..code.len()].copy_from_slice(code);
    }
    [&b"NES\x1a\x02\x01"[..], &[0; 10], &prg, &[0; 0x2000]].concat()
}
