//! The seven pieces in the three rotation systems.

use std::str::FromStr;

use serde::{Deserialize, Serialize};
use strum::IntoStaticStr;

/// In the game's piece order.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Kind {
    #[default]
    J,
    I,
    Z,
    L,
    O,
    T,
    S,
}

impl Kind {
    pub const ALL: [Self; 7] = [Self::J, Self::I, Self::Z, Self::L, Self::O, Self::T, Self::S];

    pub fn letter(self) -> char {
        ['J', 'I', 'Z', 'L', 'O', 'T', 'S'][self as usize]
    }

    pub fn from_letter(letter: char) -> Option<Self> {
        Self::ALL.into_iter().find(|kind| kind.letter().eq_ignore_ascii_case(&letter))
    }

    /// What the game's secret voice calls it.
    pub fn nickname(self) -> &'static str {
        match self {
            Self::J => "Reverse L block",
            Self::I => "LINE PIECE",
            Self::Z => "Squiggly",
            Self::L => "L Block",
            Self::O => "Square",
            Self::T => "T block",
            Self::S => "Reverse squiggly",
        }
    }
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, Serialize, Deserialize, IntoStaticStr)]
pub enum System {
    #[serde(rename = "DRS", alias = "drs")]
    #[strum(serialize = "DRS")]
    Drs,
    #[default]
    #[serde(rename = "SRS-X", alias = "srs-x")]
    #[strum(serialize = "SRS-X")]
    SrsX,
    #[serde(rename = "KRS", alias = "krs")]
    #[strum(serialize = "KRS")]
    Krs,
}

impl System {
    /// In the order that card 4 cycles through.
    pub const ALL: [Self; 3] = [Self::Drs, Self::SrsX, Self::Krs];

    pub fn name(self) -> &'static str {
        self.into()
    }
}

impl FromStr for System {
    type Err = &'static str;

    fn from_str(text: &str) -> Result<Self, Self::Err> {
        let is_named = |system: &Self| system.name().replace('-', "").eq_ignore_ascii_case(&text.replace('-', ""));
        Self::ALL.into_iter().find(is_named).ok_or("the rotation system is drs, srs-x or krs")
    }
}

/// 1 to 7: blue, red, green, orange, yellow, cyan, magenta. The field holds these, and not the types.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Colour(u8);

impl Colour {
    pub fn new(number: u8) -> Option<Self> {
        (1..=7).contains(&number).then_some(Self(number))
    }

    pub fn number(self) -> u8 {
        self.0
    }
}

#[rustfmt::skip]
const COLOURS: [[u8; 7]; 3] = [
    [1, 2, 3, 4, 5, 6, 7],
    [1, 6, 2, 4, 5, 7, 3],
    [6, 7, 1, 2, 5, 3, 4],
];

/// Each orientation's 4×4 picture. Its columns are x−1 to x+2, and its rows y−3 to y.
#[rustfmt::skip]
const DRS_PICTURES: [[&str; 4]; 7] = [
    ["..../..../###./..#.", "..../.#../.#../##..", "..../..../#.../###.", "..../.##./.#../.#.."],
    ["..../..../####/....", "..#./..#./..#./..#.", "..../..../####/....", ".#../.#../.#../.#.."],
    ["..../..../##../.##.", "..../..#./.##./.#..", "..../..../##../.##.", "..../.#../##../#..."],
    ["..../..../###./#...", "..../##../.#../.#..", "..../..../..#./###.", "..../.#../.#../.##."],
    ["..../..../.##./.##.", "..../..../.##./.##.", "..../..../.##./.##.", "..../..../.##./.##."],
    ["..../..../###./.#..", "..../.#../##../.#..", "..../..../.#../###.", "..../.#../.##./.#.."],
    ["..../..../.##./##..", "..../.#../.##./..#.", "..../..../.##./##..", "..../#.../##../.#.."],
];

/// For SRS-X and KRS. The rows are y−2 to y+1.
#[rustfmt::skip]
const SRS_PICTURES: [[&str; 4]; 7] = [
    ["..../#.../###./....", "..../.##./.#../.#..", "..../..../###./..#.", "..../.#../.#../##.."],
    ["..../####/..../....", "..#./..#./..#./..#.", "..../..../####/....", ".#../.#../.#../.#.."],
    ["..../##../.##./....", "..../..#./.##./.#..", "..../..../##../.##.", "..../.#../##../#..."],
    ["..../..#./###./....", "..../.#../.#../.##.", "..../..../###./#...", "..../##../.#../.#.."],
    ["..../.##./.##./....", "..../.##./.##./....", "..../.##./.##./....", "..../.##./.##./...."],
    ["..../.#../###./....", "..../.#../.##./.#..", "..../..../###./.#..", "..../.#../##../.#.."],
    ["..../.##./##../....", "..../.#../.##./..#.", "..../..../.##./##..", "..../#.../##../.#.."],
];

type Shapes = [[[(i8, i8); 4]; 4]; 7];

const fn shapes(pictures: [[&str; 4]; 7], first_row: i8) -> Shapes {
    let mut shapes = [[[(0, 0); 4]; 4]; 7];
    let mut shape = 0;
    while shape < 28 {
        let picture = pictures[shape / 4][shape % 4].as_bytes();
        let (mut at, mut found) = (0, 0);
        while at < picture.len() {
            if picture[at] == b'#' {
                shapes[shape / 4][shape % 4][found] = ((at % 5) as i8 - 1, (at / 5) as i8 + first_row);
                found += 1;
            }
            at += 1;
        }
        shape += 1;
    }
    shapes
}

static DRS_SHAPES: Shapes = shapes(DRS_PICTURES, -3);
static SRS_SHAPES: Shapes = shapes(SRS_PICTURES, -2);

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Piece {
    pub kind: Kind,
    /// The shape that a Polymorph shows.
    pub disguise: Kind,
    /// Gives its shape, colour and kicks. It is the selected system, unless card 4 has changed it.
    pub system: System,
}

impl Piece {
    pub fn colour(self) -> Colour {
        Colour(COLOURS[self.system as usize][self.kind as usize])
    }

    /// The piece with its disguise's shape.
    pub fn disguised(self) -> Self {
        Self { kind: self.disguise, ..self }
    }

    /// Offsets, right and down.
    pub fn shape(self, turn: u8) -> [(i8, i8); 4] {
        let shapes = if self.system == System::Drs { &DRS_SHAPES } else { &SRS_SHAPES };
        shapes[self.kind as usize][usize::from(turn % 4)]
    }
}

/// A piece somewhere in the field.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Placed {
    pub piece: Piece,
    pub x: i8,
    pub y: i8,
    /// 0 to 3. A clockwise turn adds 1.
    pub turn: u8,
    pub is_big: bool,
}

impl Placed {
    pub fn spawn(piece: Piece, is_big: bool) -> Self {
        Self { piece, x: 5, y: 2, turn: 0, is_big }
    }

    pub fn moved(self, right: i8, down: i8) -> Self {
        Self { x: self.x.saturating_add(right), y: self.y.saturating_add(down), ..self }
    }

    pub fn turned(self, by: u8) -> Self {
        Self { turn: (self.turn % 4 + by) % 4, ..self }
    }

    /// Columns and rows: 4 cells, or 16 if it is big.
    pub fn cells(self) -> impl Iterator<Item = (i8, i8)> {
        let shape = self.piece.shape(self.turn);
        (0..if self.is_big { 16 } else { 4 }).map(move |index: i8| {
            let (a, b) = shape[index as usize % 4];
            let (a, b) = if self.is_big { (2 * a + index / 4 % 2, 2 * b + 1 + index / 8) } else { (a, b) };
            (self.x.saturating_add(a), self.y.saturating_add(b))
        })
    }
}
