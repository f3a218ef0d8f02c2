//! Where things are on the game's screen, in NES pixels. Every supported ROM shares these places.

/// Letters, digits and blocks are 7×7, at this pitch.
pub(super) const PITCH: usize = 8;

#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) struct Area {
    pub x: f32,
    pub y: f32,
    pub width: usize,
    pub height: usize,
}

impl Area {
    pub const fn new(x: usize, y: usize, width: usize, height: usize) -> Self {
        Self { x: x as f32, y: y as f32, width, height }
    }

    const fn text(x: usize, y: usize, letters: usize) -> Self {
        Self::new(x, y, letters * PITCH - 1, PITCH - 1)
    }

    pub fn letters(self) -> usize {
        self.width.div_ceil(PITCH)
    }

    /// The place of one letter, which may lie before or after the text.
    pub fn letter(self, index: i8) -> Self {
        Self { x: self.x + f32::from(index) * PITCH as f32, width: PITCH - 1, ..self }
    }

    pub fn grown(self, across: usize, down: usize) -> Self {
        Self {
            x: self.x - across as f32,
            y: self.y - down as f32,
            width: self.width + 2 * across,
            height: self.height + 2 * down,
        }
    }

    pub fn centre(self) -> (f32, f32) {
        (self.x + self.width as f32 / 2.0, self.y + self.height as f32 / 2.0)
    }
}

#[derive(Clone, Copy, Debug)]
pub(super) struct ScreenWord {
    pub text: &'static str,
    pub area: Area,
}

const fn word(text: &'static str, x: usize, y: usize) -> ScreenWord {
    ScreenWord { text, area: Area::text(x, y, text.len()) }
}

/// The words that every game screen has, and no menu has in these places.
pub(super) const ANCHORS: [ScreenWord; 4] =
    [word("LINES", 104, 24), word("NEXT", 192, 104), word("SCORE", 192, 56), word("LEVEL", 192, 160)];
/// On an otherwise black screen.
pub(super) const ORIGINAL_PAUSE: ScreenWord = word("PAUSE", 112, 120);
/// Over the board.
pub(super) const GYM_PAUSE: ScreenWord = word("PAUSE", 116, 89);
pub(super) const TRAINER_PAUSE: ScreenWord = word("PAUSE", 197, 23);
/// Identifies DAS Trainer.
pub(super) const TRAINER: ScreenWord = word("ACTIVE", 24, 24);
/// Of A-TYPE and B-TYPE. TetrisGYM has the name of its mode there.
pub(super) const TYPE: ScreenWord = word("-TYPE", 32, 32);
/// Identifies the cartridge's title screen, from which its demo starts.
pub(super) const TITLE: ScreenWord = word("PUSH START", 56, 160);

pub(super) const BOARD: Area = Area::new(96, 48, 80, 160);
/// The outer edge of the pale frame round the board.
pub(super) const BOARD_FRAME: Area = Area::new(92, 44, 87, 168);
/// The board and the anchors: what a cropped picture must still hold.
pub(super) const CORE: Area = Area::new(96, 24, 136, 184);
/// All that is ever read, with a margin.
pub(super) const READ: Area = Area::new(10, 18, 234, 196);
/// Inside the boxes of the lines and the score, where nothing is ever drawn.
pub(super) const BLACKS: [Area; 2] = [Area::new(97, 26, 4, 4), Area::new(235, 56, 3, 4)];

pub(super) const SCORE: Area = Area::text(192, 64, 6);
pub(super) const LINES: Area = Area::text(152, 24, 3);
pub(super) const LEVEL: Area = Area::text(208, 168, 2);
pub(super) const MODE_NAME: Area = Area::text(24, 32, 6);
pub(super) const DAS: Area = Area::text(40, 40, 2);
pub(super) const SPAWN_DAS: Area = Area::text(56, 56, 2);

/// Of the piece with this index in `Piece::ALL`.
pub(super) const fn count(piece: usize) -> Area {
    Area::text(48, 96 + 16 * piece, 3)
}

/// A box with one piece in its middle, lying as it spawns.
#[derive(Clone, Copy, Debug)]
pub(super) struct PieceBox {
    pub area: Area,
    pub pitch: usize,
}

pub(super) const NEXT: PieceBox = PieceBox { area: Area::new(192, 120, 31, 15), pitch: PITCH };
/// DAS Trainer's piece in play.
pub(super) const CURRENT: PieceBox = PieceBox { area: Area::new(15, 53, 23, 11), pitch: 6 };
