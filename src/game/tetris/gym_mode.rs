//! The modes of TetrisGYM, by the name in the top left box of its screen.

use strum::{EnumIter, EnumMessage, FromRepr, IntoEnumIterator, IntoStaticStr};

/// The numbers are those in the RAM of version 6, and are stored in replays.
/// As text, a mode is the short reason that a game is practice. Its `message` is its [`Self::label`].
#[derive(Clone, Copy, Debug, PartialEq, Eq, EnumIter, EnumMessage, FromRepr, IntoStaticStr)]
#[strum(serialize_all = "lowercase")]
#[repr(u8)]
pub enum GymMode {
    #[strum(message = "TETRIS")]
    Tetris,
    #[strum(serialize = "t-spins", message = "TSPINS")]
    TSpins,
    #[strum(message = " SEED ")]
    Seed,
    #[strum(message = "STACKN")]
    Stacking,
    #[strum(message = " PACE ")]
    Pace,
    #[strum(message = "SETUPS")]
    Setups,
    #[strum(serialize = "b-type", message = "B-TYPE")]
    BType,
    #[strum(message = "FLOOR ")]
    Floor,
    #[strum(message = "CRUNCH")]
    Crunch,
    #[strum(serialize = "quick tap", message = "QCKTAP")]
    QuickTap,
    #[strum(message = "TRNSTN")]
    Transition,
    #[strum(message = "MARTHN")]
    Marathon,
    #[strum(serialize = "tap quantity", message = "TAPQTY")]
    TapQuantity,
    #[strum(message = "CKRBRD")]
    Checkerboard,
    #[strum(message = "GARBGE")]
    Garbage,
    #[strum(message = "LOBARS")]
    Drought,
    #[strum(serialize = "DAS delay", message = "DASDLY")]
    DasDelay,
    #[strum(serialize = "low stack", message = "LOWSTK")]
    LowStack,
    #[strum(serialize = "double killscreen", message = "KILLX2")]
    DoubleKillscreen,
    #[strum(message = "INVZBL")]
    Invisible,
    #[strum(serialize = "hard drop", message = "HRDDRP")]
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
        self.get_message()
    }

    pub fn is_trainer(self) -> bool {
        !matches!(self, Self::Tetris | Self::Seed | Self::Pace | Self::BType)
    }
}
