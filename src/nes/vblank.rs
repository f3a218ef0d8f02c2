//! NTSC frame timing: the part of the PPU that raises NMIs.
//!
//! Cycles count from 0 at power-on. Cycle n covers dots 3n to 3n + 2, and dot 0 is scanline 0, dot 0.

const DOTS_PER_CYCLE: u64 = 3;
const LINE: u64 = 341;
const FRAME: u64 = 262 * LINE;
/// Scanline 241, dot 1.
const FIRST_RISE: u64 = 241 * LINE + 1;
/// From the rise to scanline 261, dot 1.
const RISE_TO_FALL: u64 = 20 * LINE;
/// From the rise to scanline 261, dot 339, after which every second rendered frame skips a dot.
const RISE_TO_SKIP: u64 = RISE_TO_FALL + 338;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum VblankEvent {
    Rise,
    Fall,
    Skip,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Vblank {
    cycles: u64,
    next: VblankEvent,
    next_cycle: u64,
    /// The dot of the rise that `next` is, or follows.
    rise: u64,
    is_short_frame: bool,
    flag: bool,
    nmi_enabled: bool,
    nmi_line: bool,
    is_rendering: bool,
}

impl Vblank {
    pub const POWER_ON: Self = Self {
        cycles: 0,
        next: VblankEvent::Rise,
        next_cycle: FIRST_RISE / DOTS_PER_CYCLE,
        rise: FIRST_RISE,
        is_short_frame: true,
        flag: false,
        nmi_enabled: false,
        nmi_line: false,
        is_rendering: false,
    };

    pub fn cycles(&self) -> u64 {
        self.cycles
    }

    /// Cycles that are sure to pass before the one in which the flag next rises.
    pub fn cycles_to_rise(&self) -> u64 {
        let dot = if self.next == VblankEvent::Rise { self.rise } else { self.rise + FRAME - 1 };
        dot / DOTS_PER_CYCLE - self.cycles
    }

    #[inline(always)]
    pub fn nmi(&self) -> bool {
        self.nmi_line
    }

    #[inline(always)]
    pub fn advance(&mut self, cycles: u64) {
        self.cycles += cycles;
        if self.cycles > self.next_cycle {
            self.catch_up();
        }
    }

    #[cold]
    fn catch_up(&mut self) {
        while self.cycles > self.next_cycle {
            self.set_flag(self.next == VblankEvent::Rise);
            let (next, dot) = match self.next {
                VblankEvent::Rise => (VblankEvent::Fall, self.rise + RISE_TO_FALL),
                VblankEvent::Fall => (VblankEvent::Skip, self.rise + RISE_TO_SKIP),
                VblankEvent::Skip => {
                    self.rise += FRAME - u64::from(self.is_short_frame && self.is_rendering);
                    self.is_short_frame = !self.is_short_frame;
                    (VblankEvent::Rise, self.rise)
                }
            };
            self.next = next;
            self.next_cycle = dot / DOTS_PER_CYCLE;
        }
    }

    /// $2000.
    pub fn write_control(&mut self, value: u8) {
        self.nmi_enabled = value & 0x80 != 0;
        self.set_flag(self.flag);
    }

    /// $2001.
    pub fn write_mask(&mut self, value: u8) {
        self.is_rendering = value & 0x18 != 0;
    }

    /// $2002. Reading it clears the flag.
    pub fn read_status(&mut self) -> u8 {
        let status = u8::from(self.flag) << 7;
        self.set_flag(false);
        status
    }

    fn set_flag(&mut self, flag: bool) {
        self.flag = flag;
        self.nmi_line = flag && self.nmi_enabled;
    }
}
