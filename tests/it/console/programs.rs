//! Seeded programs that use every part of the console, and mix all that they observe into Flipull's RNG loop.

use fastrand::Rng;

const RESET: u16 = 0xE000;
pub const MAIN_LOOP: u16 = 0xE800;
const NMI: u16 = 0xE900;
const IRQ: u16 = 0xF800;
/// A table of the bytes 0 to 3, so that a bank can be chosen without a bus conflict.
const BANKS: u16 = 0xFF00;

const LDA_ABSOLUTE: u8 = 0xAD;
const STA_ABSOLUTE: u8 = 0x8D;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Feature {
    OamDma,
    Pads,
    VideoMemory,
    SpriteZero,
    Lengths,
    FrameIrq,
    Samples,
    OpenBus,
    Banks,
    Blanking,
}

impl Feature {
    pub const ALL: [Self; 10] = [
        Self::OamDma,
        Self::Pads,
        Self::VideoMemory,
        Self::Banks,
        Self::Lengths,
        Self::FrameIrq,
        Self::Samples,
        Self::OpenBus,
        Self::Blanking,
        Self::SpriteZero,
    ];
}

struct Assembler {
    code: Vec<u8>,
    random: Rng,
    mapper: u8,
}

impl Assembler {
    fn emit(&mut self, bytes: &[u8]) {
        self.code.extend(bytes);
    }

    fn absolute(&mut self, opcode: u8, address: u16) {
        self.emit(&[opcode, address as u8, (address >> 8) as u8]);
    }

    fn store(&mut self, address: u16, value: u8) {
        self.emit(&[0xA9, value]);
        self.absolute(STA_ABSOLUTE, address);
    }

    /// Loads rand0 or rand1, ANDed and then ORed.
    fn load_random(&mut self, and: u8, or: u8) {
        let address = self.random.u16(0x0122..=0x0123);
        self.absolute(LDA_ABSOLUTE, address);
        self.emit(&[0x29, and, 0x09, or]);
    }

    fn store_random(&mut self, address: u16, and: u8, or: u8) {
        self.load_random(and, or);
        self.absolute(STA_ABSOLUTE, address);
    }

    /// Adds A to a byte of the zero page, where the RNG finds it.
    fn keep(&mut self) {
        let address = self.random.u8(0x10..0xF0);
        self.emit(&[0x65, address, 0x85, address]);
    }

    fn observe(&mut self, address: u16, bits: u8) {
        self.absolute(LDA_ABSOLUTE, address);
        self.emit(&[0x29, bits]);
        self.keep();
    }

    /// Runs `body` only if some bits of the RNG are 0.
    fn sometimes(&mut self, bits: u8, body: impl FnOnce(&mut Self)) {
        self.load_random(bits, 0);
        self.emit(&[0xD0, 0]);
        let start = self.code.len();
        body(self);
        self.code[start - 1] = (self.code.len() - start) as u8;
    }

    fn wait_for_vblank(&mut self) {
        self.emit(&[0x2C, 0x02, 0x20, 0x10, 0xFB]);
    }

    fn reset(&mut self) {
        self.emit(&[0x78, 0xA2, 0xFF, 0x9A]);
        self.store(0x4017, 0x40);
        self.wait_for_vblank();
        self.wait_for_vblank();
        // Both nametables, the sprites and the zero page get the bytes at $C000.
        self.store(0x2006, 0x20);
        self.store(0x2006, 0x00);
        self.emit(&[0xA2, 0x00, 0xA0, 0x10, 0xBD, 0x00, 0xC0, 0x8D, 0x07, 0x20, 0x9D, 0x00, 0x02, 0x95, 0x00]);
        self.emit(&[0xE8, 0xD0, 0xF2, 0x88, 0xD0, 0xEF]);
        self.store(0x4014, 2);
        self.wait_for_vblank();
        self.store(0x2000, 0x80);
        self.emit(&[0x58]);
        self.absolute(0x4C, MAIN_LOOP);
    }

    fn handler(&mut self, features: &[Feature]) {
        self.emit(&[0x48, 0x8A, 0x48, 0x98, 0x48]);
        self.observe(0x2002, 0xC0);
        self.store(0x2001, 0x00);
        for &feature in features.iter().filter(|&&feature| feature != Feature::SpriteZero) {
            self.feature(feature);
        }
        self.store_random(0x2000, 0x3B, 0x80);
        self.store_random(0x2005, 0xFF, 0);
        self.store_random(0x2005, 0x7F, 0);
        self.store_random(0x2001, 0x06, 0x18);
        if features.contains(&Feature::SpriteZero) {
            self.feature(Feature::SpriteZero);
        }
        self.emit(&[0x68, 0xA8, 0x68, 0xAA, 0x68, 0x40]);
    }

    fn feature(&mut self, feature: Feature) {
        match feature {
            Feature::OamDma => {
                self.store_random(0x0200, 0x3F, 0);
                self.store_random(0x0202, 0xC0, 0);
                self.store_random(0x0203, 0xFF, 0);
                self.store(0x2003, 0);
                self.store(0x4014, 2);
            }
            Feature::Pads => {
                self.store(0x4016, 1);
                self.store(0x4016, 0);
                self.emit(&[0xA2, 0x08, 0xAD, 0x16, 0x40, 0x4A, 0x26, 0xF3, 0xAD, 0x17, 0x40, 0x4A, 0x26, 0xF4]);
                self.emit(&[0xCA, 0xD0, 0xF1]);
                self.observe(0x4016, 0x1F);
            }
            Feature::VideoMemory => {
                self.store_random(0x2006, 0x2F, 0);
                self.store_random(0x2006, 0x7F, 0);
                (0..3).for_each(|_| self.observe(0x2007, 0xFF));
                self.store_random(0x2006, 0x0F, 0x20);
                self.store_random(0x2006, 0x7F, 0);
                self.store_random(0x2007, 0xFF, 0);
            }
            Feature::Banks if self.mapper == 1 => {
                for (register, and, or) in [(0x8000, 0x13, 0x0C), (0xA000, 7, 0), (0xC000, 7, 0), (0xE000, 1, 0)] {
                    self.load_random(and, or);
                    for _ in 0..5 {
                        self.absolute(STA_ABSOLUTE, register);
                        self.emit(&[0x4A]);
                    }
                }
                self.observe(0x8123, 0xFF);
            }
            Feature::Banks => {
                self.load_random(3, 0);
                self.emit(&[0xAA]);
                self.absolute(0x9D, BANKS);
            }
            Feature::Lengths => {
                self.observe(0x4015, 0x1F);
                let channel = 0x4000 + 4 * self.random.u16(..4);
                self.sometimes(7, |code| {
                    code.store(0x4015, 0x0F);
                    code.store_random(channel + 3, 0x28, 0);
                });
                self.sometimes(15, |code| code.store_random(channel, 0xA0, 0));
            }
            Feature::FrameIrq => self.sometimes(15, |code| code.store_random(0x4017, 0x80, 0)),
            Feature::Samples => {
                self.observe(0x4015, 0x90);
                self.sometimes(3, |code| {
                    code.store_random(0x4010, 0xCF, 0);
                    code.store_random(0x4013, 0x03, 0);
                    code.store(0x4015, 0x1F);
                });
            }
            Feature::OpenBus => {
                self.store_random(0x2003, 0xFF, 0);
                [0x2005, 0x4000, 0x4017].into_iter().for_each(|address| self.observe(address, 0xFF));
                self.observe(0x2004, 0xFF);
                self.store(0x2003, 0);
            }
            // The handler overruns the frame, with rendering and the NMI off.
            Feature::Blanking => self.sometimes(31, |code| {
                code.store(0x2000, 0);
                code.emit(&[0xA0, 0x17, 0xCA, 0xD0, 0xFD, 0x88, 0xD0, 0xFA]);
            }),
            // Waits for the flag to fall and then to rise, each at most 256 times, and keeps the count.
            Feature::SpriteZero => {
                for branch in [0x50, 0x70, 0x70] {
                    self.emit(&[0xA2, 0x00, 0x2C, 0x02, 0x20, branch, 0x03, 0xE8, 0xD0, 0xF8, 0x8A]);
                    self.keep();
                }
            }
        }
    }

    fn irq(&mut self) {
        self.emit(&[0x48]);
        self.observe(0x4015, 0xDF);
        self.store(0x4010, 0x0F);
        self.emit(&[0x68, 0x40]);
    }

    fn place(&mut self, prg: &mut [u8], address: u16) {
        let code = std::mem::take(&mut self.code);
        prg[usize::from(address - 0x8000)..][..code.len()].copy_from_slice(&code);
    }
}

/// An iNES file for mapper 0, 1 or 3.
pub fn program(seed: u64, mapper: u8, features: &[Feature]) -> Vec<u8> {
    let mut random = Rng::with_seed(seed);
    let mut prg: Vec<u8> = std::iter::repeat_with(|| random.u8(..)).take(0x8000).collect();
    let chr_banks = if mapper == 0 { 1 } else { 4 };
    // Few pixels are set, so that sprite 0 often misses.
    let chr: Vec<u8> = (0..0x2000 * chr_banks).map(|_| random.u8(..) & random.u8(..) & random.u8(..)).collect();
    let mirroring = random.u8(..2);
    let mut code = Assembler { code: Vec::new(), random, mapper };
    code.reset();
    code.place(&mut prg, RESET);
    code.emit(&[0xAD, 0x22, 0x01, 0xAA, 0xB5, 0x00, 0x6D, 0x22, 0x01, 0x8D, 0x22, 0x01, 0x6D, 0x23, 0x01]);
    code.emit(&[0xE9, 0x11, 0x8D, 0x23, 0x01, 0xEE, 0x24, 0x01]);
    code.absolute(0x4C, MAIN_LOOP);
    code.place(&mut prg, MAIN_LOOP);
    code.handler(features);
    code.place(&mut prg, NMI);
    code.irq();
    code.place(&mut prg, IRQ);
    code.emit(&[0, 1, 2, 3]);
    code.place(&mut prg, BANKS);
    code.emit(&[NMI, RESET, IRQ].map(u16::to_le_bytes).concat());
    code.place(&mut prg, 0xFFFA);
    [b"NES\x1a".as_slice(), &[2, chr_banks as u8, mapper << 4 | mirroring], &[0; 9], &prg, &chr].concat()
}
