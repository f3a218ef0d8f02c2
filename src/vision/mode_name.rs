//! The name in the top left box: the cartridge's A-TYPE or B-TYPE, or TetrisGYM's mode.
//!
//! A trainer's name keeps a game out of the records, so a name that is in any doubt is not read.

use super::digits::{CHARACTERS, Digits, HEXADECIMAL};
use super::layout::MODE_NAME;
use super::sampler::{Sampler, mean};
use crate::game::tetris::GymMode;
use crate::game::{Millis, Repeats};

const A_TYPE: &str = "A-TYPE";
const LETTERS: usize = 6;
/// Each letter of a name correlates this well, and no other character does better by more than `RIVAL`.
const LIKENESS: f32 = 0.6;
const RIVAL: f32 = 0.1;
/// By this much the mean of a name's letters must beat that of any other name.
const LEAD: f32 = 0.04;
/// A name is believed once it has been read this often and for this long, with no other between.
const STEADY: (u32, Millis) = (5, Millis(250));

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum ModeName {
    AType,
    /// The cartridge's B-TYPE reads as TetrisGYM's.
    Gym(GymMode),
}

impl ModeName {
    /// As `scan` gives it.
    pub fn text(self) -> &'static str {
        match self {
            Self::AType => A_TYPE,
            Self::Gym(mode) => mode.label().unwrap_or_default().trim(),
        }
    }

    pub(super) fn gym_mode(self) -> Option<GymMode> {
        if let Self::Gym(mode) = self { Some(mode) } else { None }
    }

    /// Whether the names of the latest frames have been this one for long enough.
    pub(super) fn is_steady_in(self, names: &Repeats<Option<Self>>) -> bool {
        names.value == Some(self) && names.frames >= STEADY.0 && names.has_lasted(STEADY.1)
    }

    pub(super) fn read(digits: &Digits, sampler: &Sampler, contrast: f32) -> Option<Self> {
        let places: [LetterScores; LETTERS] = std::array::from_fn(|place| {
            LetterScores(digits.characters(sampler, MODE_NAME.letter(place as i8), contrast))
        });
        let spelled = |(name, text): (Self, &str)| {
            let mut letters = text.chars();
            (name, places.each_ref().map(|place| place.likeness(letters.next().unwrap_or(' '))))
        };
        let names = GymMode::labels().map(|(mode, text)| (Self::Gym(mode), text)).chain([(Self::AType, A_TYPE)]);
        // In a game, TetrisGYM shows the seed itself in place of the word SEED.
        let seed = (Self::Gym(GymMode::Seed), places.each_ref().map(|place| place.best_of(HEXADECIMAL)));
        let mut rated: Vec<_> =
            names.map(spelled).chain([seed]).map(|(name, each)| (mean(&each), name, each)).collect();
        rated.sort_by(|a, b| b.0.total_cmp(&a.0));

        let [(best, name, letters), (second, ..), ..] = rated[..] else { return None };
        let is_clear =
            |(place, likeness): (&LetterScores, f32)| likeness > LIKENESS.max(place.best_of(usize::MAX) - RIVAL);
        (best > second + LEAD && places.iter().zip(letters).all(is_clear)).then_some(name)
    }
}

/// How like each of [`CHARACTERS`] one place is. None if it is blank.
struct LetterScores(Option<[f32; CHARACTERS.len()]>);

impl LetterScores {
    fn likeness(&self, letter: char) -> f32 {
        match (&self.0, CHARACTERS.find(letter)) {
            (Some(likenesses), Some(index)) => likenesses[index],
            (None, None) => 1.0,
            _ => 0.0,
        }
    }

    /// The best likeness of the first `count` characters.
    fn best_of(&self, count: usize) -> f32 {
        self.0.iter().flatten().take(count).copied().fold(0.0, f32::max)
    }
}
