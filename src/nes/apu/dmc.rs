//! The sample channel's timer and reader, which steals cycles from the processor. See "APU DMC" on the NESdev wiki.

use crate::nes::Region;

/// Cycles for each bit.
const NTSC_PERIODS: [u16; 16] = [428, 380, 340, 320, 286, 254, 226, 214, 190, 160, 142, 128, 106, 84, 72, 54];
const PAL_PERIODS: [u16; 16] = [398, 354, 316, 298, 276, 236, 210, 198, 176, 148, 132, 118, 98, 78, 66, 50];

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Dmc {
    periods: &'static [u16; 16],
    /// $4010, $4012 and $4013.
    control: u8,
    start: u8,
    length: u8,
    pub irq: bool,
    next_expiry: u64,
    /// Expiries until the output takes the buffer's byte.
    bits_left: u64,
    is_buffer_full: bool,
    address: u16,
    bytes_left: u16,
    /// A sample that has just been started is not fetched before this time.
    starts_at: u64,
}

impl Dmc {
    pub fn new(region: Region, first_expiry: u64) -> Self {
        Self {
            periods: if region == Region::Pal { &PAL_PERIODS } else { &NTSC_PERIODS },
            control: 0,
            start: 0,
            length: 0,
            irq: false,
            next_expiry: first_expiry,
            bits_left: 8,
            is_buffer_full: false,
            address: 0,
            bytes_left: 0,
            starts_at: 0,
        }
    }

    pub fn rate(&self) -> u8 {
        self.control & 15
    }

    fn period(&self) -> u64 {
        self.periods[usize::from(self.rate())].into()
    }

    pub fn run_to(&mut self, now: u64) {
        let Some(late) = now.checked_sub(self.next_expiry) else { return };
        let expiries = late / self.period() + 1;
        self.next_expiry += expiries * self.period();
        self.is_buffer_full &= expiries < self.bits_left;
        self.bits_left = (self.bits_left + 7 - expiries % 8) % 8 + 1;
    }

    /// When it next wants a byte.
    pub fn next_event(&self) -> u64 {
        match (self.is_playing(), self.is_buffer_full) {
            (false, _) => u64::MAX,
            (true, false) => self.starts_at,
            (true, true) => self.next_expiry + (self.bits_left - 1) * self.period(),
        }
    }

    pub fn is_playing(&self) -> bool {
        self.bytes_left > 0
    }

    pub fn wants_byte(&self, now: u64) -> bool {
        self.is_playing() && !self.is_buffer_full && now >= self.starts_at
    }

    /// Fills the buffer, and says from which address.
    pub fn fetch(&mut self) -> u16 {
        let address = self.address;
        self.address = address.wrapping_add(1) | 0x8000;
        self.is_buffer_full = true;
        self.bytes_left = self.bytes_left.saturating_sub(1);
        if self.bytes_left == 0 && self.control & 0x40 != 0 {
            self.rewind();
        }
        self.irq |= self.bytes_left == 0 && self.control & 0x80 != 0;
        address
    }

    fn rewind(&mut self) {
        self.address = 0xC000 | u16::from(self.start) << 6;
        self.bytes_left = u16::from(self.length) << 4 | 1;
    }

    /// Bit 4 of $4015.
    pub fn enable(&mut self, is_enabled: bool, starts_at: u64) {
        self.irq = false;
        if !is_enabled {
            self.bytes_left = 0;
        } else if !self.is_playing() {
            self.rewind();
            self.starts_at = starts_at;
        }
    }

    pub fn write(&mut self, address: u16, value: u8) {
        match address {
            0x4010 => {
                self.control = value;
                self.irq &= value & 0x80 != 0;
            }
            0x4012 => self.start = value,
            0x4013 => self.length = value,
            _ => {}
        }
    }
}
