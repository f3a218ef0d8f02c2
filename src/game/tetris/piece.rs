//! The seven pieces and their nineteen orientations.

use strum::IntoStaticStr;

use super::Style;

/// In the order of the game's own piece list and counters.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, IntoStaticStr)]
pub enum Piece {
    T,
    J,
    Z,
    O,
    S,
    L,
    I,
}

impl Piece {
    pub const ALL: [Self; 7] = [Self::T, Self::J, Self::Z, Self::O, Self::S, Self::L, Self::I];

    pub fn from_index(index: usize) -> Option<Self> {
        Self::ALL.get(index).copied()
    }

    pub fn from_letter(letter: &str) -> Option<Self> {
        Self::ALL.into_iter().find(|piece| piece.letter().eq_ignore_ascii_case(letter))
    }

    pub fn letter(self) -> &'static str {
        self.into()
    }

    pub fn style(self) -> Style {
        match self {
            Self::T | Self::O | Self::I => Style::Framed,
            Self::Z | Self::L => Style::Second,
            Self::J | Self::S => Style::Third,
        }
    }

    /// Where and how the piece enters the playfield.
    pub fn spawn(self) -> Placement {
        let orientation = Orientation([2, 7, 8, 10, 11, 14, 18][self as usize]);
        Placement { x: 5, y: 0, orientation }
    }
}

/// A piece turned one way. The ids are the cartridge's: its randomiser does arithmetic on them.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Orientation(u8);

/// The piece, its cells as (dx, dy) from the pivot with y down, and the ids that A and B turn it to.
type OrientationRow = (Piece, [(i8, i8); 4], u8, u8);

#[rustfmt::skip]
const ORIENTATIONS: [OrientationRow; 19] = [
    (Piece::T, [( 0, -1), (-1,  0), ( 0, 0), ( 1, 0)],  1,  3),
    (Piece::T, [( 0, -1), ( 0,  0), ( 1, 0), ( 0, 1)],  2,  0),
    (Piece::T, [(-1,  0), ( 0,  0), ( 1, 0), ( 0, 1)],  3,  1),
    (Piece::T, [( 0, -1), (-1,  0), ( 0, 0), ( 0, 1)],  0,  2),
    (Piece::J, [( 0, -1), ( 0,  0), (-1, 1), ( 0, 1)],  5,  7),
    (Piece::J, [(-1, -1), (-1,  0), ( 0, 0), ( 1, 0)],  6,  4),
    (Piece::J, [( 0, -1), ( 1, -1), ( 0, 0), ( 0, 1)],  7,  5),
    (Piece::J, [(-1,  0), ( 0,  0), ( 1, 0), ( 1, 1)],  4,  6),
    (Piece::Z, [(-1,  0), ( 0,  0), ( 0, 1), ( 1, 1)],  9,  9),
    (Piece::Z, [( 1, -1), ( 0,  0), ( 1, 0), ( 0, 1)],  8,  8),
    (Piece::O, [(-1,  0), ( 0,  0), (-1, 1), ( 0, 1)], 10, 10),
    (Piece::S, [( 0,  0), ( 1,  0), (-1, 1), ( 0, 1)], 12, 12),
    (Piece::S, [( 0, -1), ( 0,  0), ( 1, 0), ( 1, 1)], 11, 11),
    (Piece::L, [( 0, -1), ( 0,  0), ( 0, 1), ( 1, 1)], 14, 16),
    (Piece::L, [(-1,  0), ( 0,  0), ( 1, 0), (-1, 1)], 15, 13),
    (Piece::L, [(-1, -1), ( 0, -1), ( 0, 0), ( 0, 1)], 16, 14),
    (Piece::L, [( 1, -1), (-1,  0), ( 0, 0), ( 1, 0)], 13, 15),
    (Piece::I, [( 0, -2), ( 0, -1), ( 0, 0), ( 0, 1)], 18, 18),
    (Piece::I, [(-2,  0), (-1,  0), ( 0, 0), ( 1, 0)], 17, 17),
];

impl Orientation {
    pub fn all() -> impl Iterator<Item = Self> {
        (0..ORIENTATIONS.len() as u8).map(Self)
    }

    fn row(self) -> &'static OrientationRow {
        &ORIENTATIONS[usize::from(self.0)]
    }

    pub fn id(self) -> u8 {
        self.0
    }

    pub fn piece(self) -> Piece {
        self.row().0
    }

    /// Offsets from the pivot, in reading order.
    pub fn cells(self) -> [(i8, i8); 4] {
        self.row().1
    }

    pub fn clockwise(self) -> Self {
        Self(self.row().2)
    }

    pub fn anticlockwise(self) -> Self {
        Self(self.row().3)
    }
}

/// A piece somewhere in the playfield, by its pivot.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Placement {
    pub x: i8,
    pub y: i8,
    pub orientation: Orientation,
}

impl Placement {
    /// (column, row) of each block, in reading order. Rows above the screen are negative.
    pub fn cells(self) -> [(i8, i8); 4] {
        self.orientation.cells().map(|(dx, dy)| (self.x + dx, self.y + dy))
    }

    pub fn moved(self, dx: i8, dy: i8) -> Self {
        Self { x: self.x + dx, y: self.y + dy, ..self }
    }

    pub fn turned(self, orientation: Orientation) -> Self {
        Self { orientation, ..self }
    }
}
