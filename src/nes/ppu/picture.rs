//! What rendering does that a program can see: it moves the address, and sets the sprite 0 and overflow flags.
//!
//! It is worked out a stretch of a line at a time, and only sprite 0's pixels are ever looked at.

use std::ops::Range;

use super::scroll::Scroll;
use crate::nes::board::Board;
use crate::nes::timing::DOTS_PER_LINE;

/// The pre-render line and the 240 visible ones.
const END: u64 = 241 * DOTS_PER_LINE;
const LINE: u16 = DOTS_PER_LINE as u16;

const BACKGROUND_TABLE: u8 = 0x10;
const SPRITE_TABLE: u8 = 0x08;
const TALL_SPRITES: u8 = 0x20;
const STEP_DOWN: u8 = 0x04;
/// In the mask, background and sprites: anywhere, and in the leftmost eight pixels.
const SHOW_BOTH: u8 = 0x18;
const SHOW_BOTH_AT_LEFT: u8 = 0x06;

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Picture {
    /// $2000 and $2001.
    pub control: u8,
    pub mask: u8,
    pub scroll: Scroll,
    pub oam: [u8; 256],
    pub hit: bool,
    pub overflow: bool,
    /// Dots done since the start of the pre-render line.
    position: u64,
    /// The lines for which sprite 0 was last looked at, and last fetched. Each happens on the line before, so there is
    /// no hit where rendering has only just been turned on.
    evaluated_line: u16,
    fetched_line: u16,
    /// A sprite height, and a bit for each line that has eight such sprites. None after OAM has changed.
    crowded_lines: Option<(u16, [u64; 4])>,
}

impl Default for Picture {
    fn default() -> Self {
        let scroll = Scroll::default();
        Self {
            control: 0,
            mask: 0,
            scroll,
            oam: [0; 256],
            hit: false,
            overflow: false,
            position: 0,
            evaluated_line: 0,
            fetched_line: 0,
            crowded_lines: None,
        }
    }
}

impl Picture {
    pub fn begin(&mut self) {
        self.position = 0;
        self.evaluated_line = 0;
        self.hit = false;
        self.overflow = false;
    }

    pub fn is_rendering(&self) -> bool {
        self.mask & SHOW_BOTH != 0
    }

    pub fn is_drawing(&self) -> bool {
        self.is_rendering() && (1..END).contains(&self.position)
    }

    /// Whether the list of the next line's sprites is being filled with $FF, which $2004 then shows.
    pub fn is_clearing_sprites(&self) -> bool {
        self.is_drawing() && self.position > DOTS_PER_LINE && (2..=65).contains(&(self.position % DOTS_PER_LINE))
    }

    pub fn write_oam(&mut self, address: u8, value: u8) {
        // Three bits of a sprite's attributes do not exist.
        self.oam[usize::from(address)] = if address % 4 == 2 { value & 0xE3 } else { value };
        self.crowded_lines = None;
    }

    /// The address for an access to $2007, after which it moves on.
    pub fn next_address(&mut self) -> u16 {
        let address = self.scroll.address;
        if self.is_drawing() {
            self.scroll.address = self.scroll.shifted(1);
            self.scroll.move_down();
        } else {
            self.scroll.address = (address + if self.control & STEP_DOWN != 0 { 32 } else { 1 }) & 0x7FFF;
        }
        address & 0x3FFF
    }

    /// Says whether sprites were fetched, which clears $2003.
    pub fn draw_to(&mut self, position: u64, board: &Board) -> bool {
        let (end, mut has_fetched) = (position.min(END), false);
        while self.position < end && self.is_rendering() {
            let (line, from) = (self.position / DOTS_PER_LINE, (self.position % DOTS_PER_LINE) as u16);
            let dots = from..(end - line * DOTS_PER_LINE).min(DOTS_PER_LINE) as u16;
            self.position += dots.len() as u64;
            self.draw((line as u16).checked_sub(1), &dots, board);
            if dots.contains(&66) {
                self.evaluated_line = line as u16;
            }
            if dots.start <= 320 && dots.end > 257 {
                self.fetched_line = self.evaluated_line;
                has_fetched = true;
            }
        }
        self.position = self.position.max(end);
        has_fetched
    }

    /// `y` is none on the pre-render line.
    fn draw(&mut self, y: Option<u16>, dots: &Range<u16>, board: &Board) {
        if let Some(y) = y {
            self.hit = self.hit || self.has_hit(y, dots, board);
            self.overflow = self.overflow || self.overflow_dot(y).is_some_and(|dot| dots.contains(&dot));
        }
        self.scroll.address = self.scroll.shifted(tiles_fetched(dots.end) - tiles_fetched(dots.start));
        if dots.contains(&256) {
            self.scroll.move_down();
        }
        if dots.contains(&257) {
            self.scroll.return_left();
        }
        if y.is_none() && dots.start <= 304 && dots.end > 280 {
            self.scroll.return_up();
        }
        // The next line's first two tiles.
        self.scroll.address = self.scroll.shifted([328, 336].map(|dot| u16::from(dots.contains(&dot))).iter().sum());
    }

    fn sprite_height(&self) -> u16 {
        if self.control & TALL_SPRITES != 0 { 16 } else { 8 }
    }

    /// Whether sprite 0 meets the background within `dots`. Pixel x is drawn on dot x + 1.
    fn has_hit(&self, y: u16, dots: &Range<u16>, board: &Board) -> bool {
        let [top, _, attributes, left, ..] = self.oam;
        let row = y.wrapping_sub(u16::from(top) + 1);
        if row >= self.sprite_height() || self.fetched_line != y || self.mask & SHOW_BOTH != SHOW_BOTH {
            return false;
        }
        let first = if self.mask & SHOW_BOTH_AT_LEFT == SHOW_BOTH_AT_LEFT { 0 } else { 8 };
        let sprite =
            self.sprite_zero_row(if attributes & 0x80 != 0 { self.sprite_height() - 1 - row } else { row }, board);
        let sprite = if attributes & 0x40 != 0 { sprite } else { sprite.reverse_bits() };
        // The address runs two tiles ahead of the pixels.
        let line_start = 64 - 2 - tiles_fetched(dots.start);
        (0..8).filter(|column| sprite >> column & 1 != 0).map(|column| u16::from(left) + column).any(|x| {
            let scrolled = x + u16::from(self.scroll.fine_x);
            (first..255).contains(&x)
                && dots.contains(&(x + 1))
                && self.background_row(self.scroll.shifted(line_start + scrolled / 8), board) << (scrolled % 8) & 0x80
                    != 0
        })
    }

    fn sprite_zero_row(&self, row: u16, board: &Board) -> u8 {
        let tile = u16::from(self.oam[1]);
        let tile = if self.control & TALL_SPRITES != 0 {
            (tile & 1) << 8 | tile & 0xFE | row >> 3
        } else {
            u16::from(self.control & SPRITE_TABLE) << 5 | tile
        };
        opaque_pixels(tile, row & 7, board)
    }

    fn background_row(&self, address: u16, board: &Board) -> u8 {
        let tile = u16::from(board.read_video(0x2000 | address & 0x0FFF));
        opaque_pixels(u16::from(self.control & BACKGROUND_TABLE) << 4 | tile, address >> 12, board)
    }

    /// The dot on which the search for the next line's sprites finds a ninth. After the eighth it goes astray, and takes
    /// other bytes for y.
    fn overflow_dot(&mut self, y: u16) -> Option<u16> {
        let height = self.sprite_height();
        self.crowded_lines.take_if(|(known, _)| *known != height);
        let (_, lines) = self.crowded_lines.get_or_insert_with(|| (height, crowded_lines(&self.oam, height)));
        if lines[usize::from(y / 64)] >> (y % 64) & 1 == 0 {
            return None;
        }
        let (mut dot, mut found, mut stray) = (66, 0, 0);
        for sprite in self.oam.as_chunks::<4>().0 {
            let is_on_line = y.wrapping_sub(sprite[stray].into()) < height;
            match (found < 8, is_on_line) {
                (true, true) => found += 1,
                (false, true) => return Some(dot).filter(|&dot| dot < LINE),
                (false, false) => stray = (stray + 1) % 4,
                (true, false) => {}
            }
            dot += if is_on_line { 8 } else { 2 };
        }
        None
    }
}

/// How often the address has moved right within a line's pixels, before `dot`.
fn tiles_fetched(dot: u16) -> u16 {
    dot.saturating_sub(1).min(256) / 8
}

/// A row of one of the 512 tiles, leftmost pixel in bit 7.
fn opaque_pixels(tile: u16, row: u16, board: &Board) -> u8 {
    board.read_video(tile << 4 | row) | board.read_video(tile << 4 | 8 | row)
}

fn crowded_lines(oam: &[u8; 256], height: u16) -> [u64; 4] {
    let mut changes = [0_i8; 256 + 16];
    for &top in oam.iter().step_by(4) {
        changes[usize::from(top)] += 1;
        changes[usize::from(top) + usize::from(height)] -= 1;
    }
    let (mut lines, mut sprites) = ([0; 4], 0);
    for (y, change) in changes[..240].iter().enumerate() {
        sprites += change;
        lines[y / 64] |= u64::from(sprites >= 8) << (y % 64);
    }
    lines
}
