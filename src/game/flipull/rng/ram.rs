//! Where Flipull keeps things in RAM, after TaoTao's RAM map and TASVideos submission 8384.

use std::ops::RangeInclusive;

pub const RAND0: u16 = 0x0122;
pub const RAND1: u16 = 0x0123;
/// No source says where the main loop's counter is. This address is a guess that disturbs nothing.
pub const COUNTER: u16 = 0x0124;

/// Held now, newly pressed and held a frame ago; pad 1 and then pad 2 in each pair.
pub const PADS: RangeInclusive<u8> = 0xF3..=0xF8;
pub const WILDCARD_NEXT: u8 = 0xD5;
pub const JUST_CLEAR: u8 = 0xE9;
const STAGE_DIGITS: usize = 0x20;
const DEALT: usize = 0x40;
const HIGH_SCORE: usize = 0xC0;
const SCORE: usize = 0xC8;
const TIME: usize = 0xD1;
const MODE: usize = 0xE8;
const LIVES: usize = 0xED;
const STAGE: usize = 0xF2;

/// The zero page before a game writes to it.
///
/// The cartridge's unmapped bytes are unknown. With all of them 0, rand0 would soon freeze on $11, and the
/// lives and the stage index would carry it over the pads. So three of them are 1.
pub const BLANK: [u8; 256] = {
    let mut page = [0; 256];
    page[0x11] = 1;
    page[LIVES - 1] = 1;
    page[STAGE - 1] = 1;
    page
};

/// What a game keeps in the zero page, where rand0 walks over it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct GameRam {
    /// From 0.
    pub stage: u8,
    pub advance: bool,
    /// The pile as dealt, at $40-$6F: rows 7 to 12, eight bytes each.
    pub dealt: [u8; 48],
    pub score: u32,
    pub seconds: u16,
    pub lives: u8,
    /// $D5.
    pub wildcard_next: bool,
    /// $E9.
    pub just_clear: bool,
}

impl GameRam {
    /// The reverse of writing. Only a byte's low digit counts, so that any page gives some number.
    pub fn read(page: &[u8; 256]) -> Self {
        let digit = |address: usize| (page[address] & 15).min(9);
        let [seconds, tens, minutes] = [TIME, TIME + 1, TIME + 2].map(|address| u16::from(digit(address)));
        Self {
            stage: page[STAGE],
            advance: page[MODE] != 0,
            dealt: std::array::from_fn(|index| page[DEALT + index]),
            score: (SCORE..SCORE + 6).fold(0, |score, address| (score + u32::from(digit(address))) * 10),
            seconds: minutes * 60 + tens * 10 + seconds,
            lives: page[LIVES],
            wildcard_next: page[usize::from(WILDCARD_NEXT)] != 0,
            just_clear: page[usize::from(JUST_CLEAR)] == 0x80,
        }
    }

    /// `page` begins with the zero page. The map gives no order for digits; the highest goes first.
    pub(super) fn write(&self, page: &mut [u8]) {
        let mut put = |address: usize, bytes: &[u8]| page[address..][..bytes.len()].copy_from_slice(bytes);
        let flag = |is_set: bool, value: u8| [if is_set { value } else { 0 }];
        let score = digits::<6>(self.score / 10);
        let [minutes, tens, seconds] = {
            let seconds = self.seconds.min(599);
            [seconds / 60, seconds % 60 / 10, seconds % 10].map(|digit| digit as u8)
        };
        put(STAGE_DIGITS, &digits::<3>(u32::from(self.stage) + 1));
        put(DEALT, &self.dealt);
        put(SCORE, &score);
        put(TIME, &[seconds, tens, minutes]);
        put(WILDCARD_NEXT.into(), &flag(self.wildcard_next, 0xFF));
        put(MODE, &flag(self.advance, 0xFF));
        put(JUST_CLEAR.into(), &flag(self.just_clear, 0x80));
        put(LIVES, &[self.lives]);
        put(STAGE, &[self.stage]);
        let high_score = &mut page[HIGH_SCORE..][..score.len()];
        if *high_score < score[..] {
            high_score.copy_from_slice(&score);
        }
    }
}

/// A number too large for them shows as all nines.
fn digits<const N: usize>(number: u32) -> [u8; N] {
    let number = number.min(10_u32.pow(N as u32) - 1);
    std::array::from_fn(|place| (number / 10_u32.pow((N - 1 - place) as u32) % 10) as u8)
}

/// What the cartridge keeps at a zero-page address, where that is known.
pub fn meaning(address: u8) -> Option<&'static str> {
    Some(match address {
        0x00..=0x03 => "scratch pointers",
        0x20..=0x22 => "stage number",
        0x40..=0x6F => "the pile as dealt",
        0xC0..=0xC5 => "high score",
        0xC8..=0xCD => "score",
        0xD1..=0xD3 => "time",
        WILDCARD_NEXT => "wildcard in the next pile",
        0xE8 => "mode",
        JUST_CLEAR => "just clear",
        0xED => "lives",
        0xF2 => "stage index",
        0xF3 => "pad 1, held",
        0xF4 => "pad 2, held",
        0xF5 => "pad 1, newly pressed",
        0xF6 => "pad 2, newly pressed",
        0xF7 => "pad 1, a frame ago",
        0xF8 => "pad 2, a frame ago",
        0xF9..=0xFC => "scroll",
        0xFE => "palette not ready",
        0xFF => "copy of $2000",
        _ => return None,
    })
}
