//! Byte handling that the binary codecs share.

/// Removes the first `N` bytes. None if there are fewer.
pub fn take<const N: usize>(bytes: &mut &[u8]) -> Option<[u8; N]> {
    bytes.split_off(..N)?.try_into().ok()
}

/// The first `N` bytes, with zeros for those that are missing.
pub fn padded<const N: usize>(bytes: &[u8]) -> [u8; N] {
    let mut padded = [0; N];
    let length = bytes.len().min(N);
    padded[..length].copy_from_slice(&bytes[..length]);
    padded
}

/// The first flag is bit 0.
pub fn pack_flags<const N: usize>(flags: [bool; N]) -> u8 {
    flags.into_iter().rfold(0, |bits, flag| bits << 1 | u8::from(flag))
}

pub fn unpack_flags<const N: usize>(bits: u8) -> [bool; N] {
    std::array::from_fn(|bit| bits >> bit & 1 == 1)
}

pub fn hex_digit(letter: u8) -> Option<u8> {
    char::from(letter).to_digit(16).map(|digit| digit as u8)
}
