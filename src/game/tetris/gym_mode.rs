//! The modes of TetrisGYM, by the name in the top left box of its screen.

use strum::{EnumIter, FromRepr, IntoEnumIterator, IntoStaticStr};

/// The numbers are those in the RAM of version 6, and are stored in replays.
/// As text, a mode is the short reason that a game is practice.
#[derive(Clone, Copy, Debug, PartialEq, Eq, EnumIter, FromRepr, IntoStaticStr)]
#[strum(serialize_all = "lowercase")]
#[repr(u8)]
pub enum GymMode {
    Tetris,
    #[strum(serialize = "t-spins")]
    TSpins,
    Seed,
    Stacking,
    Pace,
    Setups,
    #[strum(serialize = "b-type")]
    BType,
    Floor,
    Crunch,
    #[strum(serialize = "quick tap")]
    QuickTap,
    Transition,
    Marathon,
    #[strum(serialize = "tap quantity")]
    TapQuantity,
    Checkerboard,
    Garbage,
    Drought,
    #[strum(serialize = "DAS delay")]
    DasDelay,
    #[strum(serialize = "low stack")]
    LowStack,
    #[strum(serialize = "double killscreen")]
    DoubleKillscreen,
    Invisible,
    #[strum(serialize = "hard drop")]
    HardDrop,
    /// A mode that a later version adds.
    #[strum(serialize = "trainer")]
    Other,
}

impl GymMode {
    /// The mode with this number in RAM. Versions differ above 6, but all of those are trainers.
    pub fn from_number(number: u8) -> Self {
        Self::from_repr(number).unwrap_or(Self::Other)
    }

    /// Every mode that has a name on screen, with that name.
    pub fn labels() -> impl Iterator<Item = (Self, &'static str)> {
        Self::iter().filter_map(|mode| Some((mode, mode.label()?)))
    }

    /// The six letters in the top left box.
    pub fn label(self) -> Option<&'static str> {
        Some(match self {
            Self::Tetris => "TETRIS",
            Self::TSpins => "TSPINS",
            Self::Seed => " SEED ",
            Self::Stacking => "STACKN",
            Self::Pace => " PACE ",
            Self::Setups => "SETUPS",
            Self::BType => "B-TYPE",
            Self::Floor => "FLOOR ",
            Self::Crunch => "CRUNCH",
            Self::QuickTap => "QCKTAP",
            Self::Transition => "TRNSTN",
            Self::Marathon => "MARTHN",
            Self::TapQuantity => "TAPQTY",
            Self::Checkerboard => "CKRBRD",
            Self::Garbage => "GARBGE",
            Self::Drought => "LOBARS",
            Self::DasDelay => "DASDLY",
            Self::LowStack => "LOWSTK",
            Self::DoubleKillscreen => "KILLX2",
            Self::Invisible => "INVZBL",
            Self::HardDrop => "HRDDRP",
            Self::Other => return None,
        })
    }

    pub fn is_trainer(self) -> bool {
        !matches!(self, Self::Tetris | Self::Seed | Self::Pace | Self::BType)
    }
}
