//! The PPU as a program sees it: its registers, and the flags and NMIs that its frames bring.

mod frame;
mod picture;
mod scroll;

use super::board::Board;
use super::timing::DOTS_PER_LINE;
use super::{Region, Timing};
use frame::{Event, FrameClock};
use picture::Picture;

const NMI_ENABLED: u8 = 0x80;
const PALETTE: u16 = 0x3F00;
/// A bit of the data bus that nothing drives fades to 0 after about 0.6 s.
const DECAY_DOTS: u64 = 36 * 262 * DOTS_PER_LINE;

/// The value that was last on the PPU's data bus, which reads of write-only bits give back.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
struct Latch {
    /// For each bit, the dot until which it reads as 1.
    set_until: [u64; 8],
}

impl Latch {
    /// Drives the `driven` bits with `value`, and gives the whole bus.
    fn drive(&mut self, value: u8, driven: u8, dot: u64) -> u8 {
        let mut bus = 0;
        for (bit, until) in self.set_until.iter_mut().enumerate() {
            if driven >> bit & 1 != 0 {
                *until = if value >> bit & 1 != 0 { dot + DECAY_DOTS } else { 0 };
            }
            bus |= u8::from(dot < *until) << bit;
        }
        bus
    }
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub(super) struct Ppu {
    clock: FrameClock,
    picture: Picture,
    is_in_vblank: bool,
    /// $2002 was read on the dot before the flag, which then does not rise.
    is_flag_cancelled: bool,
    is_atomic: bool,
    /// With atomic instructions, how many more of them run before an NMI that has been asked for.
    pub nmi_countdown: Option<u8>,
    /// The dot on which the movie row ended, once it has.
    pub row_end: Option<u64>,
    oam_address: u8,
    palette: [u8; 32],
    read_buffer: u8,
    latch: Latch,
}

impl Ppu {
    pub fn new(region: Region, timing: &Timing) -> Self {
        Self {
            clock: FrameClock::new(region, timing, 0),
            picture: Picture::default(),
            is_in_vblank: false,
            is_flag_cancelled: false,
            is_atomic: timing.is_atomic,
            nmi_countdown: None,
            row_end: None,
            oam_address: 0,
            palette: [0; 32],
            read_buffer: 0,
            latch: Latch::default(),
        }
    }

    /// Starts again on `dot`, with its memories as they are.
    pub fn reset(&mut self, region: Region, timing: &Timing, dot: u64) {
        let mut picture = Picture::default();
        picture.oam = self.picture.oam;
        *self = Self {
            clock: FrameClock::new(region, timing, dot),
            picture,
            palette: self.palette,
            ..Self::new(region, timing)
        };
    }

    /// The dot of the next event.
    pub fn next_event(&self) -> u64 {
        self.clock.next_dot()
    }

    /// Lets the events before `dot` happen.
    pub fn run_to(&mut self, dot: u64, board: &Board) {
        while self.clock.next_dot() < dot {
            let at = self.clock.next_dot();
            self.draw_to(at, board);
            match self.clock.advance(self.picture.is_rendering()) {
                Event::RowEnd => self.row_end = Some(at),
                Event::Rise => self.is_in_vblank = !std::mem::take(&mut self.is_flag_cancelled),
                Event::Nmi if self.picture.control & NMI_ENABLED != 0 => _ = self.nmi_countdown.get_or_insert(0),
                Event::Fall => {
                    self.is_in_vblank = false;
                    self.picture.begin();
                }
                Event::Nmi | Event::Skip => {}
            }
        }
    }

    /// Renders the dots before `dot`. It must be called before anything that rendering reads is changed.
    pub fn draw_to(&mut self, dot: u64, board: &Board) {
        if self.picture.draw_to(self.clock.position(dot), board) {
            self.oam_address = 0;
        }
    }

    pub fn nmi_line(&self) -> bool {
        !self.is_atomic && self.is_in_vblank && self.picture.control & NMI_ENABLED != 0
    }

    /// `dot` is the first that has not yet been run.
    pub fn read(&mut self, address: u16, dot: u64, board: &Board) -> u8 {
        self.draw_to(dot, board);
        let (value, driven) = match address % 8 {
            2 => {
                self.is_flag_cancelled = !self.is_atomic && self.clock.rise == dot;
                self.picture.scroll.is_second_write = false;
                let vblank = std::mem::take(&mut self.is_in_vblank);
                (u8::from(vblank) << 7 | u8::from(self.picture.hit) << 6 | u8::from(self.picture.overflow) << 5, 0xE0)
            }
            4 if self.picture.is_clearing_sprites() => (0xFF, 0xFF),
            4 => (self.picture.oam[usize::from(self.oam_address)], 0xFF),
            7 => self.read_data(board),
            _ => (0, 0),
        };
        self.latch.drive(value, driven, dot)
    }

    /// The value, and which of its bits are driven.
    fn read_data(&mut self, board: &Board) -> (u8, u8) {
        let address = self.picture.next_address();
        let buffered = std::mem::replace(&mut self.read_buffer, board.read_video(address));
        if address < PALETTE {
            return (buffered, 0xFF);
        }
        let is_grey = self.picture.mask & 1 != 0;
        (self.palette[palette_index(address)] & if is_grey { 0x30 } else { 0x3F }, 0x3F)
    }

    pub fn write(&mut self, address: u16, value: u8, dot: u64, is_warm: bool, board: &mut Board) {
        self.draw_to(dot, board);
        self.latch.drive(value, 0xFF, dot);
        match address % 8 {
            0 if is_warm => {
                if self.is_atomic && self.is_in_vblank && value & !self.picture.control & NMI_ENABLED != 0 {
                    self.nmi_countdown = Some(1);
                }
                self.picture.control = value;
                self.picture.scroll.select_nametable(value);
            }
            1 if is_warm => self.picture.mask = value,
            3 => self.oam_address = value,
            4 => self.write_oam(value),
            5 if is_warm => self.picture.scroll.write_scroll(value),
            6 if is_warm => self.picture.scroll.write_address(value),
            7 => match self.picture.next_address() {
                address @ PALETTE.. => self.palette[palette_index(address)] = value,
                address => board.write_video(address, value),
            },
            _ => {}
        }
    }

    fn write_oam(&mut self, value: u8) {
        if self.picture.is_drawing() && !self.is_atomic {
            self.oam_address = self.oam_address.wrapping_add(4);
        } else {
            self.picture.write_oam(self.oam_address, value);
            self.oam_address = self.oam_address.wrapping_add(1);
        }
    }
}

/// The first colour of each sprite palette is that of the background's.
fn palette_index(address: u16) -> usize {
    usize::from(address) & if address.is_multiple_of(4) { 0x0F } else { 0x1F }
}
