//! The two bytes from which a Normal stage is dealt.

use std::fmt;
use std::str::FromStr;

use serde::{Deserialize, Serialize};

/// `rand0` in the high byte and `rand1` in the low one. Written `0x1897`.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
pub struct Seed(pub u16);

impl Seed {
    pub fn rand0(self) -> u8 {
        (self.0 >> 8) as u8
    }

    pub fn rand1(self) -> u8 {
        self.0 as u8
    }
}

impl fmt::Display for Seed {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "0x{:04X}", self.0)
    }
}

/// Always hexadecimal, with or without `0x` or `$`.
impl FromStr for Seed {
    type Err = &'static str;

    fn from_str(text: &str) -> Result<Self, Self::Err> {
        let text = text.trim();
        let digits = ["0x", "0X", "$"].into_iter().find_map(|prefix| text.strip_prefix(prefix)).unwrap_or(text);
        let seed = u16::from_str_radix(digits, 16).ok().filter(|_| !digits.starts_with('+'));
        seed.map(Self).ok_or("a seed is up to four hexadecimal digits, such as 0x1897")
    }
}
