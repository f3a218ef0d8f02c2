//! The field: eight columns A to H by twelve rows, with the pile in its lower left.

use std::fmt;

use strum::IntoStaticStr;

pub const COLUMNS: u8 = 8;
/// The pile lies in the first six columns of the last six rows.
pub const PILE_SIDE: u8 = 6;

/// Numbered as in the game's RAM.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, IntoStaticStr)]
#[strum(serialize_all = "lowercase")]
pub enum Kind {
    Circle = 1,
    Cross,
    Triangle,
    Square,
    #[strum(serialize = "wildcard")]
    Wild,
}

impl Kind {
    pub const ALL: [Self; 5] = [Self::Circle, Self::Cross, Self::Triangle, Self::Square, Self::Wild];

    pub fn from_number(number: u8) -> Option<Self> {
        Self::ALL.get(usize::from(number).checked_sub(1)?).copied()
    }

    pub fn name(self) -> &'static str {
        self.into()
    }
}

/// From 1 at the top to 12 on the floor.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Row(u8);

impl Row {
    pub const TOP: Self = Self(1);
    pub const PILE_TOP: Self = Self(7);
    pub const FLOOR: Self = Self(12);

    pub fn new(number: u8) -> Option<Self> {
        (1..=12).contains(&number).then_some(Self(number))
    }

    pub fn all() -> impl DoubleEndedIterator<Item = Self> {
        (1..=12).map(Self)
    }

    pub fn number(self) -> u8 {
        self.0
    }

    pub fn above(self) -> Option<Self> {
        Self::new(self.0 - 1)
    }

    pub fn below(self) -> Option<Self> {
        Self::new(self.0 + 1)
    }

    pub fn distance(self, other: Self) -> u32 {
        self.0.abs_diff(other.0).into()
    }
}

impl fmt::Display for Row {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.0.fmt(f)
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Cell {
    /// From 0 for A.
    pub column: u8,
    pub row: Row,
}

impl Cell {
    /// Every cell of the field, in reading order.
    pub fn all() -> impl Iterator<Item = Self> {
        Row::all().flat_map(|row| (0..COLUMNS).map(move |column| Self { column, row }))
    }

    /// The cell's row and column in the pile's area, if it lies there.
    fn in_pile(self) -> Option<(usize, usize)> {
        let row = self.row.0.checked_sub(Row::PILE_TOP.0)?;
        (self.column < PILE_SIDE).then_some((row.into(), self.column.into()))
    }

    pub fn is_in_pile_area(self) -> bool {
        self.in_pile().is_some()
    }
}

/// `B11`.
impl fmt::Display for Cell {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}{}", char::from(b'A'.wrapping_add(self.column)), self.row)
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Obstacle {
    Wall,
    /// Stops a block that flies sideways, and lets a falling one through.
    Pipe,
}

/// A stage's walls and pipes, as the ROM holds them: a mask per row, with bit 7 for column A.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct Layout {
    pub walls: [u8; 12],
    pub pipes: [u8; 12],
}

impl Layout {
    fn bit(column: u8) -> u8 {
        0x80_u8.checked_shr(column.into()).unwrap_or(0)
    }

    /// A pipe overrides a wall.
    pub fn obstacle(&self, cell: Cell) -> Option<Obstacle> {
        let has = |masks: &[u8; 12]| masks[usize::from(cell.row.0 - 1)] & Self::bit(cell.column) != 0;
        if has(&self.pipes) { Some(Obstacle::Pipe) } else { has(&self.walls).then_some(Obstacle::Wall) }
    }

    pub fn add(&mut self, cell: Cell, obstacle: Obstacle) {
        let masks = if obstacle == Obstacle::Wall { &mut self.walls } else { &mut self.pipes };
        masks[usize::from(cell.row.0 - 1)] |= Self::bit(cell.column);
    }

    /// The column in which a block thrown from `row` stops flying and falls; [`COLUMNS`] if it cannot fly at all.
    pub fn turning_column(&self, row: Row) -> u8 {
        let index = usize::from(row.0 - 1);
        COLUMNS - (self.walls[index] | self.pipes[index]).trailing_zeros() as u8
    }

    /// Every cell that a throw from `row` passes if nothing stops it: leftwards, then down to the floor.
    pub fn flight(&self, row: Row) -> impl Iterator<Item = Cell> + use<> {
        let turn = self.turning_column(row);
        let sideways = (turn..COLUMNS).rev().map(move |column| Cell { column, row });
        let down = Row::all().filter(move |&lower| lower > row && turn < COLUMNS);
        sideways.chain(down.map(move |row| Cell { column: turn, row }))
    }

    /// The cells of the pile's area that a throw from `row` visits, in order.
    pub fn path(&self, row: Row) -> impl Iterator<Item = Cell> + use<> {
        let turn = self.turning_column(row);
        let reaches_pile = if row < Row::PILE_TOP { turn < PILE_SIDE } else { turn == 0 };
        self.flight(row).filter(move |cell| reaches_pile && cell.is_in_pile_area())
    }
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct Pile([[Option<Kind>; PILE_SIDE as usize]; PILE_SIDE as usize]);

impl Pile {
    pub fn get(&self, cell: Cell) -> Option<Kind> {
        cell.in_pile().and_then(|(row, column)| self.0[row][column])
    }

    /// A cell outside the pile's area is left alone.
    pub fn set(&mut self, cell: Cell, kind: Option<Kind>) {
        if let Some((row, column)) = cell.in_pile() {
            self.0[row][column] = kind;
        }
    }

    /// In reading order.
    pub fn blocks(&self) -> impl Iterator<Item = (Cell, Kind)> {
        Cell::all().filter_map(|cell| Some((cell, self.get(cell)?)))
    }

    pub fn count(&self) -> u8 {
        self.0.as_flattened().iter().flatten().count() as u8
    }

    /// Lets every column sink to the floor.
    pub fn settle(&mut self) {
        for column in 0..usize::from(PILE_SIDE) {
            let mut lowest_gap = usize::from(PILE_SIDE);
            for row in (0..usize::from(PILE_SIDE)).rev() {
                if let Some(kind) = self.0[row][column].take() {
                    lowest_gap -= 1;
                    self.0[lowest_gap][column] = Some(kind);
                }
            }
        }
    }

    /// Six rows of eight bytes, as the game's RAM and ROM hold a pile.
    pub fn to_bytes(&self) -> [u8; 48] {
        std::array::from_fn(|index| self.0[index / 8].get(index % 8).copied().flatten().map_or(0, |kind| kind as u8))
    }

    /// None if a byte is no kind, or a block lies in column G or H.
    pub fn from_bytes(bytes: &[u8; 48]) -> Option<Self> {
        let mut pile = Self::default();
        for (index, &byte) in bytes.iter().enumerate().filter(|&(_, &byte)| byte != 0) {
            *pile.0[index / 8].get_mut(index % 8)? = Some(Kind::from_number(byte)?);
        }
        Some(pile)
    }
}
