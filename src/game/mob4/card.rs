//! Activation's cards, its deck, and what waits to be spent.

use std::fmt;

use super::Laser;
use super::bag::nth;

#[rustfmt::skip]
const CARDS: [(&str, &str); 24] = [
    ("GRAVITY DOWN", "The speed clock is halved"),
    ("COPY GARBAGE X1", "A copy of the bottom row rises"),
    ("INFINITE RESETS", "Moves reset the lock without end"),
    ("RANDOM ROTATION SYSTEM", "The next piece changes its system"),
    ("LINE DEFENSE X2", "The two bottom rows go"),
    ("RANDOM GARBAGE X3", "Three rows with holes rise"),
    ("CARD BLOCK", "Stops the next harmful card"),
    ("GRAVITY UP", "The speed clock gains a minute"),
    ("FREE FALL", "Every block falls; full rows go"),
    ("SHOT GUN", "One cell of each row is shot out"),
    ("ACID RAIN", "Every column loses its top two"),
    ("ROULETTE!", "A laser cuts down through the stack"),
    ("NEXT >13 -10", "The next card from 14 to 20 loses 10"),
    ("INSTANT LOCK", "Pieces lock as soon as they land"),
    ("DEL EVEN", "Every second row goes"),
    ("EXTRA PATTERN X4", "Four rows of a pattern rise"),
    ("AMULET", "Takes away the four bottom rows"),
    ("DEATH BLOCK", "The next piece is big"),
    ("DEL FIELD", "The field is emptied"),
    ("INSTANT SECRET GRADE: JUST ADD BLOCKS!", "The stack becomes a > of holes"),
    ("180 FIELD", "The stack turns upside down"),
    ("EMPTY GARBAGE X5", "Five empty rows rise"),
    ("NEGA FIELD", "Blocks and holes change places"),
    ("DOUBLE WILD", "One good card and one bad"),
];

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Polarity {
    Positive,
    Negative,
    Neutral,
}

/// Numbered 1 to 24. The last four are written X1 to X4.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Card(pub(super) u8);

impl Card {
    pub fn new(number: u8) -> Option<Self> {
        (1..=24).contains(&number).then_some(Self(number))
    }

    pub fn all() -> impl Iterator<Item = Self> {
        (1..=24).map(Self)
    }

    pub fn number(self) -> u8 {
        self.0
    }

    pub fn name(self) -> &'static str {
        CARDS[usize::from(self.0 - 1)].0
    }

    pub fn description(self) -> &'static str {
        CARDS[usize::from(self.0 - 1)].1
    }

    pub fn polarity(self) -> Polarity {
        match self.0 {
            21.. => Polarity::Neutral,
            number if number % 2 == 1 => Polarity::Positive,
            _ => Polarity::Negative,
        }
    }
}

impl fmt::Display for Card {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        if self.0 > 20 { write!(f, "X{}", self.0 - 20) } else { self.0.fmt(f) }
    }
}

/// The copies left of each card.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Deck(pub [u8; 24]);

impl Deck {
    pub const COPIES: u8 = 3;

    pub fn of_stage(stage: u8) -> Self {
        Self(std::array::from_fn(|index| if index < usize::from(stage) + 9 { Self::COPIES } else { 0 }))
    }

    pub fn size(&self) -> u8 {
        self.0.into_iter().fold(0, u8::saturating_add)
    }

    pub fn copies(&self, card: Card) -> u8 {
        self.0[usize::from(card.0 - 1)]
    }

    /// Takes the card at `position`, from 1, with the deck in rising order.
    pub(super) fn take(&mut self, position: u8) -> Card {
        let index = nth(&self.0, position);
        self.0[index] = self.0[index].saturating_sub(1);
        Card(index as u8 + 1)
    }
}

/// Cards that have been played and have yet to act.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Standby {
    /// Pieces still to get card 3's endless resets.
    pub endless: u8,
    /// Pieces still to get card 14's instant lock.
    pub instant: u8,
    /// Card 7.
    pub block: bool,
    /// Card 13.
    pub discount: bool,
    /// Card 17.
    pub amulet: bool,
    /// Card 18.
    pub big: bool,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Step {
    Reveal,
    Amulet,
    Effect,
}

impl Step {
    pub const ALL: [Self; 3] = [Self::Reveal, Self::Amulet, Self::Effect];

    /// In frames. An effect that leaves the field alone takes just one.
    pub fn length(self) -> u8 {
        if self == Self::Reveal { 120 } else { 30 }
    }
}

/// The card frames, which interrupt play.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Attack {
    pub card: Card,
    pub step: Step,
    /// The frames of this step that have run.
    pub frame: u8,
    /// Card 12's beam, until it has cut.
    pub laser: Option<Laser>,
}

impl Attack {
    pub(super) fn begin(card: Card, step: Step) -> Self {
        Self { card, step, frame: 0, laser: None }
    }
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Cards {
    pub deck: Deck,
    /// Locks until the card is lit; from 0 down, it is.
    pub counter: i8,
    /// Frames. Gravity follows it.
    pub speed_clock: u16,
    pub standby: Standby,
    pub attack: Option<Attack>,
}

impl Cards {
    pub const COOLDOWN: i8 = 15;
    pub const MAX_SPEED_CLOCK: u16 = 21_600;

    pub fn is_lit(&self) -> bool {
        self.counter <= 0 && self.deck.size() > 0
    }
}
