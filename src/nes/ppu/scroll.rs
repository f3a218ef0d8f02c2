//! The PPU's address, which is also its scroll position. See "PPU scrolling" on the NESdev wiki.
//!
//! From the top, its 15 bits are fine y (3), nametable (2), coarse y (5) and coarse x (5).

const HORIZONTAL: u16 = 0x041F;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Scroll {
    /// The wiki's v and t.
    pub address: u16,
    latched: u16,
    pub fine_x: u8,
    pub is_second_write: bool,
}

impl Scroll {
    fn latch(&mut self, bits: u16, value: u16) {
        self.latched = self.latched & !bits | value & bits;
    }

    /// $2000.
    pub fn select_nametable(&mut self, value: u8) {
        self.latch(0x0C00, u16::from(value) << 10);
    }

    /// $2005.
    pub fn write_scroll(&mut self, value: u8) {
        if self.is_second_write {
            self.latch(0x73E0, u16::from(value & 7) << 12 | u16::from(value >> 3) << 5);
        } else {
            self.latch(0x001F, u16::from(value >> 3));
            self.fine_x = value & 7;
        }
        self.is_second_write = !self.is_second_write;
    }

    /// $2006.
    pub fn write_address(&mut self, value: u8) {
        if self.is_second_write {
            self.latch(0x00FF, value.into());
            self.address = self.latched;
        } else {
            self.latch(0x7F00, u16::from(value & 0x3F) << 8);
        }
        self.is_second_write = !self.is_second_write;
    }

    /// The address `tiles` to the right, round the 64 of two nametables.
    pub fn shifted(&self, tiles: u16) -> u16 {
        let column = (self.address & 31 | self.address >> 5 & 32) + tiles % 64;
        self.address & !HORIZONTAL | column & 31 | (column & 32) << 5
    }

    pub fn move_down(&mut self) {
        let top_of_tile = self.address & 0x0FFF;
        self.address = match (self.address >> 12, self.address >> 5 & 31) {
            (..7, _) => self.address + 0x1000,
            (_, 29) => top_of_tile & !0x03E0 ^ 0x0800,
            (_, 31) => top_of_tile & !0x03E0,
            _ => top_of_tile + 0x20,
        };
    }

    pub fn return_left(&mut self) {
        self.address = self.address & !HORIZONTAL | self.latched & HORIZONTAL;
    }

    pub fn return_up(&mut self) {
        self.address = self.address & HORIZONTAL | self.latched & !HORIZONTAL;
    }
}
