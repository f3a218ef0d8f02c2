//! Reads the numbers. Each place is tried only against the characters that the game can put there.

use super::layout::{self, Area, PITCH};
use super::level::Shown;
use super::pattern::{Blur, Pattern};
use super::picture::Channel;
use super::sampler::{Sampler, mean};
use crate::game::tetris::{Frame, Lines, Piece, Score};

/// In the order of their values, as the leading digit of a score counts them, and then the dash.
pub(super) const CHARACTERS: &str = "0123456789ABCDEFGHIJKLMNOPQRSTUVWXYZ-";
const DASH: usize = CHARACTERS.len() - 1;
const ALPHANUMERIC: usize = 36;
const DECIMAL: usize = 10;
pub(super) const HEXADECIMAL: usize = 16;
/// Letters are rare, and 4 and A, 8 and B, or 0 and D are alike. So a letter must match better by this much.
const HEX_HANDICAP: f32 = 0.015;
const LETTER_HANDICAP: f32 = 0.05;
/// Analogue lines are not quite straight, so each character is also tried this far to either side, in NES pixels.
const SHIFTS: [f32; 3] = [0.0, -0.35, 0.35];
const LIKENESS: f32 = 0.6;
/// For a place that is usually empty or holds something else.
const EXTRA_LIKENESS: f32 = 0.72;
/// White digits have at least this share of the words' contrast.
const WHITE: f32 = 0.45;
/// A blank place has less than this share.
const BLANK: f32 = 0.2;
/// The red counts are dim in luma, and are often the worst part of a capture.
const RED: f32 = 0.05;
/// Digits with more than this share of the words' contrast are not red. Other ROMs show their own numbers so.
const TOO_BRIGHT: f32 = 0.7;
const COUNT_LIKENESS: f32 = 0.45;
/// Chroma's weight in the choice of a red digit.
const CHROMA_SAY: f32 = 0.35;
const CLOSE_CALL: f32 = 0.12;
const WINDOW: Area = Area::new(0, 0, PITCH - 1, PITCH - 1);

#[derive(Clone, Debug)]
struct Glyph([Pattern; SHIFTS.len()]);

impl Glyph {
    fn new(letter: char, blur: Blur) -> Self {
        Self(SHIFTS.map(|x| Pattern::of_text(letter.encode_utf8(&mut [0; 4]), Area { x, ..WINDOW }, blur)))
    }

    fn likeness(&self, seen: &Pattern) -> f32 {
        self.0.iter().map(|pattern| pattern.likeness(seen)).fold(-1.0, f32::max)
    }
}

/// The character that a place looks most like.
#[derive(Clone, Copy, Debug)]
struct Guess {
    value: u8,
    likeness: f32,
}

#[derive(Clone, Debug)]
pub(super) struct Digits {
    glyphs: Vec<Glyph>,
    /// The decimal digits as chroma carries them.
    smeared: Vec<Glyph>,
}

fn best(likenesses: impl Iterator<Item = f32>) -> Guess {
    let guesses = (0..).zip(likenesses).map(|(value, likeness)| Guess { value, likeness });
    guesses.fold(Guess { value: 0, likeness: -1.0 }, |best, it| if it.likeness > best.likeness { it } else { best })
}

impl Digits {
    pub fn new(blur: Blur) -> Self {
        Self {
            glyphs: CHARACTERS.chars().map(|letter| Glyph::new(letter, blur)).collect(),
            smeared: CHARACTERS.chars().take(DECIMAL).map(|letter| Glyph::new(letter, blur.of_chroma())).collect(),
        }
    }

    fn likeness(&self, value: usize, seen: &Pattern) -> f32 {
        let handicap = match value {
            ..DECIMAL => 0.0,
            DECIMAL..HEXADECIMAL => HEX_HANDICAP,
            HEXADECIMAL.. => LETTER_HANDICAP,
        };
        self.glyphs[value].likeness(seen) - handicap
    }

    /// One of the first `choices` characters, if the place holds a white one.
    fn white(&self, seen: &Pattern, choices: usize, contrast: f32) -> Option<Guess> {
        let guess = best((0..choices).map(|value| self.likeness(value, seen)));
        let is_white = self.glyphs[usize::from(guess.value)].0[0].contrast(seen) > WHITE * contrast;
        (guess.likeness > LIKENESS && is_white).then_some(guess)
    }

    /// How like each of [`CHARACTERS`] a place is. None if it holds nothing bright.
    pub fn characters(&self, sampler: &Sampler, place: Area, contrast: f32) -> Option<[f32; CHARACTERS.len()]> {
        let seen = sampler.pattern(place);
        let likenesses = std::array::from_fn(|value| self.glyphs[value].likeness(&seen));
        let guess = best(likenesses.into_iter());
        (self.glyphs[usize::from(guess.value)].0[0].contrast(&seen) > BLANK * contrast).then_some(likenesses)
    }

    /// `leading` is the number of characters that the first place may hold.
    fn number(&self, sampler: &Sampler, area: Area, leading: usize, contrast: f32) -> Option<u32> {
        (0..area.letters() as i8).try_fold(0, |number, place| {
            let choices = if place == 0 { leading } else { DECIMAL };
            Some(number * 10 + u32::from(self.white(&sampler.pattern(area.letter(place)), choices, contrast)?.value))
        })
    }

    /// A digit that only large numbers have, where there is otherwise black, a dash or the side of a box.
    fn extra(&self, sampler: &Sampler, place: Area, contrast: f32) -> Option<u32> {
        let seen = sampler.pattern(place);
        let guess = self.white(&seen, DECIMAL, contrast)?;
        let column = |x: usize| seen.values().iter().skip(x).step_by(WINDOW.width).sum::<f32>();
        let like_a_wall = ((0..WINDOW.width).map(|x| column(x).powi(2)).sum::<f32>() / WINDOW.height as f32).sqrt();
        (guess.likeness > EXTRA_LIKENESS.max(like_a_wall).max(self.glyphs[DASH].likeness(&seen)))
            .then_some(guess.value.into())
    }

    /// Six digits, of which the first may be a letter, or seven.
    pub fn score(&self, sampler: &Sampler, contrast: f32) -> Option<Score> {
        Some(Score(match self.extra(sampler, layout::SCORE.letter(6), contrast) {
            Some(last) => self.number(sampler, layout::SCORE, DECIMAL, contrast)? * 10 + last,
            None => self.number(sampler, layout::SCORE, ALPHANUMERIC, contrast)?,
        }))
    }

    /// From 1,000 lines the cartridge's hundreds run on into letters, and TetrisGYM adds a digit.
    pub fn lines(&self, sampler: &Sampler, contrast: f32) -> Option<Lines> {
        let lines = match self.extra(sampler, layout::LINES.letter(-1), contrast) {
            Some(thousands) => thousands * 1000 + self.number(sampler, layout::LINES, DECIMAL, contrast)?,
            None => self.number(sampler, layout::LINES, ALPHANUMERIC, contrast)?,
        };
        lines.try_into().ok().map(Lines)
    }

    pub fn level(&self, sampler: &Sampler, contrast: f32) -> Option<Shown> {
        let [high, low] = [0, 1].map(|place| sampler.pattern(layout::LEVEL.letter(place)));
        if let Some(first) = self.extra(sampler, layout::LEVEL.letter(-1), contrast) {
            let two = first * 10 + u32::from(self.white(&high, DECIMAL, contrast)?.value);
            // TetrisGYM's B-type has the level a place to the left, and then a dash and the height.
            let third =
                self.white(&low, DECIMAL, contrast).filter(|guess| guess.likeness > self.glyphs[DASH].likeness(&low));
            return third.map_or(two, |third| two * 10 + u32::from(third.value)).try_into().ok().map(Shown::Exact);
        }
        self.white(&high, HEXADECIMAL, contrast).and(self.white(&low, HEXADECIMAL, contrast))?;
        let [highs, lows] =
            [high, low].map(|seen| std::array::from_fn::<_, HEXADECIMAL, _>(|value| self.likeness(value, &seen)));
        let pair = best((0..=u8::MAX).take(200).map(|byte| {
            if Shown::Pair(byte).is_possible() {
                highs[usize::from(byte / 16)] + lows[usize::from(byte % 16)]
            } else {
                -2.0
            }
        }));
        (pair.likeness > 2.0 * LIKENESS).then_some(Shown::Pair(pair.value))
    }

    /// One of DAS Trainer's two charges.
    pub fn charge(&self, sampler: &Sampler, area: Area, contrast: f32) -> Option<u8> {
        self.number(sampler, area, 2, contrast)?.try_into().ok().filter(|&charge| charge <= Frame::FULL_CHARGE)
    }

    /// All seven, or none: a panel that lacks some holds other things.
    pub fn counts(&self, sampler: &Sampler, contrast: f32) -> [Option<u16>; 7] {
        let counts: [_; Piece::ALL.len()] =
            std::array::from_fn(|piece| self.count(sampler, layout::count(piece), contrast));
        if counts.iter().flatten().count() >= 5 { counts } else { Default::default() }
    }

    /// Luma has the digits' detail and chroma has their strength, so chroma has a say in a close call.
    fn count(&self, sampler: &Sampler, area: Area, contrast: f32) -> Option<u16> {
        let (mut count, mut likenesses, mut shares) = (0, Vec::new(), Vec::new());
        for place in (0..area.letters() as i8).map(|place| area.letter(place)) {
            let luma = sampler.pattern(place);
            let sharp: [f32; DECIMAL] = std::array::from_fn(|value| self.glyphs[value].likeness(&luma));
            let mut guess = best(sharp.into_iter());
            if sharp.iter().filter(|&&likeness| likeness > guess.likeness - CLOSE_CALL).count() > 1 {
                let red = Pattern::new(sampler.area(Channel::Red, place));
                guess = best(sharp.iter().zip(&self.smeared).map(|(luma, it)| luma + CHROMA_SAY * it.likeness(&red)));
            }
            let value = usize::from(guess.value);
            let share = self.glyphs[value].0[0].contrast(&luma) / contrast;
            if share < RED {
                return None;
            }
            shares.push(share);
            likenesses.push(sharp[value]);
            count = count * 10 + value as u16;
        }
        (mean(&likenesses) > COUNT_LIKENESS && mean(&shares) < TOO_BRIGHT).then_some(count)
    }
}
