//! Draws a frame as the console would: its layout, with lettering and a wall of Stackcast's own.

use stackcast::game::Region;
use stackcast::game::tetris::{COLUMNS, Frame, Level, Palette, Piece, Style};
use stackcast::vision::{Rom, font};

pub const WIDTH: usize = 256;
pub const HEIGHT: usize = 240;
pub const BLACK: Colour = [0, 0, 0];
pub const WHITE: Colour = [252, 252, 252];
pub const GREY: Colour = [116, 116, 116];
const CYAN: Colour = [156, 252, 240];
const RED: Colour = [216, 40, 0];
const LAVENDER: Colour = [146, 144, 255];
/// What the cartridge might show from level 50, where it reads other data for the digits.
const STRAY_DIGITS: [&str; 12] = ["C6", "20", "E6", "20", "06", "21", "26", "21", "46", "21", "66", "21"];

pub type Colour = [u8; 3];

#[derive(Clone)]
pub struct Screen(pub Vec<Colour>);

impl Screen {
    pub fn flat(colour: Colour) -> Self {
        Self(vec![colour; WIDTH * HEIGHT])
    }

    pub fn fill(&mut self, x: usize, y: usize, width: usize, height: usize, colour: Colour) {
        (y..y + height).for_each(|row| self.0[row * WIDTH + x..][..width].fill(colour));
    }

    /// Over whatever is there.
    pub fn ink(&mut self, x: usize, y: usize, text: &str, colour: Colour) {
        font::ink(text).into_iter().for_each(|(column, row)| self.0[(y + row) * WIDTH + x + column] = colour);
    }

    /// In white on black.
    pub fn write(&mut self, x: usize, y: usize, text: &str) {
        self.fill(x, y, 8 * text.len(), 8, BLACK);
        self.ink(x, y, text, WHITE);
    }

    /// A box with this black inside.
    pub fn panel(&mut self, x: usize, y: usize, width: usize, height: usize, rim: usize, line: Colour) {
        for (out, colour) in [(rim + 4, BLACK), (rim + 3, GREY), (rim + 1, BLACK), (rim, line), (0, BLACK)] {
            self.fill(x - out, y - out, width + 2 * out, height + 2 * out, colour);
        }
    }

    /// `bricks` is white in a tetris's flash, and black in a dark mode. `line` is the colour of the frames.
    pub fn backdrop(rom: Rom, bricks: Colour, line: Colour) -> Self {
        let mut screen = Self::flat(bricks);
        for y in (0..HEIGHT).step_by(12) {
            screen.fill(0, y, WIDTH, 1, BLACK);
            (y % 24..WIDTH).step_by(24).for_each(|x| screen.fill(x, y, 1, 12, BLACK));
        }
        screen.panel(93, 21, 85, 14, 1, line);
        screen.panel(189, 21, 54, 62, 1, line);
        screen.panel(189, 157, 46, 22, 1, line);
        screen.panel(191, 103, 33, 42, 3, line);
        screen.panel(95, 47, 81, 162, 3, line);
        if rom == Rom::DasTrainer {
            screen.panel(13, 21, 70, 190, 1, line);
            screen.write(24, 24, "ACTIVE");
            (0..4).for_each(|row| screen.write(56, 88 + 16 * row, "12"));
            (0..4).for_each(|row| screen.write(48, 168 + 8 * row, "034"));
        } else {
            screen.panel(13, 69, 70, 142, 1, line);
            screen.panel(21, 29, 54, 14, 1, line);
            screen.write(24, 32, if rom == Rom::Gym { "TETRIS" } else { "A-TYPE" });
        }
        let words =
            [(104, 24, "LINES-"), (192, 32, "TOP"), (192, 40, "010000"), (192, 56, "SCORE"), (192, 160, "LEVEL")];
        words.into_iter().for_each(|(x, y, text)| screen.write(x, y, text));
        screen.write(192, 104, "NEXT");
        screen
    }

    pub fn of(frame: &Frame, rom: Rom) -> Self {
        Self::backdrop(rom, GREY, CYAN).showing(frame, rom)
    }

    pub fn flash(rom: Rom) -> Self {
        Self::backdrop(rom, WHITE, CYAN)
    }

    pub fn plain(rom: Rom) -> Self {
        Self::backdrop(rom, GREY, CYAN)
    }

    fn block(&mut self, x: usize, y: usize, side: usize, style: Style, palette: &Palette) {
        self.fill(x, y, side, side, if style == Style::Second { palette.second } else { palette.third });
        self.fill(x, y, 1, 1, palette.light);
        if style == Style::Framed {
            self.fill(x + 1, y + 1, side - 2, side - 2, palette.light);
        } else {
            self.fill(x + 1, y + 1, 2, 1, palette.light);
            self.fill(x + 1, y + 2, 1, 1, palette.light);
        }
    }

    /// About the point (`x`, `y`).
    fn piece(&mut self, x: usize, y: usize, pitch: usize, piece: Piece, palette: &Palette) {
        let cells = piece.spawn().orientation.cells().map(|(column, row)| ((column + 2) as usize, row as usize));
        let span = |part: fn((usize, usize)) -> usize| {
            cells.map(part).into_iter().min().unwrap() + cells.map(part).into_iter().max().unwrap() + 1
        };
        let (left, top) = (x - span(|cell| cell.0) * pitch / 2, y - span(|cell| cell.1) * pitch / 2);
        for (column, row) in cells {
            self.block(left + column * pitch, top + row * pitch, pitch - 1, piece.style(), palette);
        }
    }

    /// A frame that is in no game is the cartridge's pause.
    pub fn showing(mut self, frame: &Frame, rom: Rom) -> Self {
        let (Some(score), Some(lines), Some(level)) = (frame.score, frame.lines, frame.level) else {
            let mut pause = Self::flat(BLACK);
            pause.ink(112, 120, "PAUSE", LAVENDER);
            return pause;
        };
        let palette = Palette::of(level, Region::Ntsc);
        let leading = char::from_digit(score.0 / 100_000 % 36, 36).unwrap().to_ascii_uppercase();
        self.write(192, 64, &format!("{leading}{:05}", score.0 % 100_000));
        self.write(if lines.0 < 1000 { 152 } else { 144 }, 24, &format!("{:03}", lines.0));
        match level {
            Level(level @ 30..50) if rom != Rom::Gym => self.write(208, 168, &format!("{:02X}", (level - 30) * 10)),
            Level(50..) if rom != Rom::Gym => self.write(208, 168, STRAY_DIGITS[usize::from(level.0 - 50) % 12]),
            Level(level) => self.write(if level < 100 { 208 } else { 200 }, 168, &format!("{level:02}")),
        }
        frame.next.into_iter().for_each(|next| self.piece(208, 128, 8, next, &palette));
        if rom == Rom::DasTrainer {
            self.write(40, 40, &format!("{:02}", frame.das.unwrap_or(0)));
            self.write(56, 56, &format!("{:02}", frame.spawn_das.unwrap_or(0)));
            frame.current.into_iter().for_each(|current| self.piece(27, 59, 6, current, &palette));
        } else {
            for (row, (piece, count)) in Piece::ALL.into_iter().zip(frame.counts).enumerate() {
                self.piece(35, 99 + 16 * row, 6, piece, &palette);
                self.ink(48, 96 + 16 * row, &format!("{:03}", count.unwrap_or(0)), RED);
            }
        }
        for (column, row, style) in frame.field.blocks() {
            self.block(96 + 8 * column, 48 + 8 * row, 7, style, &palette);
        }
        let full = frame.field.shape().full_rows();
        for row in (0..).take_while(|&row| full.contains(row)) {
            for (from, height, colour) in [(0, 2, palette.second), (2, 3, palette.light), (5, 2, palette.third)] {
                self.fill(96, 48 + 8 * row + from, 8 * COLUMNS, height, colour);
            }
        }
        self
    }

    /// As TetrisGYM and DAS Trainer show it.
    pub fn paused(mut self, rom: Rom) -> Self {
        let (x, y) = if rom == Rom::Gym { (116, 89) } else { (197, 23) };
        self.ink(x, y, "PAUSE", LAVENDER);
        self
    }

    pub fn title() -> Self {
        let mut screen = Self::flat(BLACK);
        screen.fill(32, 40, 190, 60, RED);
        screen.write(56, 160, "PUSH START");
        screen
    }

    /// It has some of the game's words, in other places.
    pub fn menu() -> Self {
        let mut screen = Self::flat(GREY);
        screen.panel(24, 24, 208, 190, 2, RED);
        screen.write(72, 64, "LEVEL");
        screen.write(48, 140, "NAME   SCORE   LV");
        screen.write(48, 160, "OTTO   010000  09");
        screen
    }
}
