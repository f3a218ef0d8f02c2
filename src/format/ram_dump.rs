//! An emulator's raw dump of the console's memory, from address 0.

use super::{ines, to_text};
use crate::game::flipull::Seed;
use crate::game::flipull::rng::Start;
use crate::game::flipull::rng::ram::{RAND0, RAND1};
use crate::nes::RAM_BYTES;

const ADDRESS_SPACE: usize = 0x1_0000;

#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
pub enum DumpError {
    #[error("this is a ROM, not a RAM dump; save the RAM from the emulator's hex editor")]
    Rom,
    #[error("this is text, not a RAM dump; save the RAM as a binary file from the emulator's hex editor")]
    Text,
    #[error("a RAM dump has 256 bytes (the zero page) or 2 to 64 KiB (from address 0), and this file has {0} bytes")]
    Size(usize),
}

/// A dump of the zero page alone has no `rand`, which then starts at 0.
pub fn decode(bytes: &[u8]) -> Result<Start, DumpError> {
    if bytes.starts_with(ines::MAGIC) {
        return Err(DumpError::Rom);
    }
    if bytes.len() <= ADDRESS_SPACE && is_text(bytes) {
        return Err(DumpError::Text);
    }
    let is_whole = matches!(bytes.len(), 256 | RAM_BYTES..=ADDRESS_SPACE);
    let zero_page = *bytes.first_chunk().filter(|_| is_whole).ok_or(DumpError::Size(bytes.len()))?;
    let rand = [RAND0, RAND1].map(|address| bytes.get(usize::from(address)).copied().unwrap_or(0));
    Ok(Start { zero_page, seed: Seed(u16::from_be_bytes(rand)), ..Start::default() })
}

/// A game's memory has zeros and other small numbers, which text lacks. Memory that is all `$FF` has none either, but
/// it is not ASCII and has no spaces.
fn is_text(bytes: &[u8]) -> bool {
    let text = to_text(bytes);
    let is_printable = text.chars().all(|letter| !letter.is_control() || letter.is_ascii_whitespace());
    is_printable && !text.is_empty() && (text.is_ascii() || text.contains([' ', '\n']))
}
