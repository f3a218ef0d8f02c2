//! Each level's colours, the glitched ones from level 138 included.

use super::Level;
use crate::game::Region;

/// Three NES colour numbers per palette, a byte each.
#[rustfmt::skip]
const PALETTES: [u32; 64] = [
    0x302112, 0x30291A, 0x302414, 0x302A12, 0x302B15, 0x30222B, 0x300016, 0x300513,
    0x301612, 0x302716, 0x262925, 0x091430, 0x292005, 0x260925, 0x091430, 0x292005,
    0x202509, 0x203016, 0x3E0901, 0x202524, 0x00100E, 0x242537, 0x25202B, 0x05260C,
    0x182525, 0x371036, 0x24091C, 0x302900, 0x240505, 0x012901, 0x082905, 0x00263F,
    0x161905, 0x202919, 0x3E0901, 0x072526, 0x3F0C26, 0x202B18, 0x3F2900, 0x0E2025,
    0x090510, 0x261326, 0x3D001F, 0x0A0A0A, 0x072A3D, 0x192020, 0x192026, 0x251718,
    0x1A2907, 0x073008, 0x3D0E19, 0x19101C, 0x172002, 0x072B25, 0x290718, 0x190907,
    0x063829, 0x0C2A19, 0x3D0E19, 0x192000, 0x000001, 0x010102, 0x030404, 0x050505,
];

/// The PAL cartridge has other bytes where palette 53 is read from.
const PAL_PALETTE_53: u32 = 0x212B25;

/// The console has no official RGB values. These are the ones that FCEUX shows by default.
#[rustfmt::skip]
const NES_COLOURS: [u32; 64] = [
    0x747474, 0x24188C, 0x0000A8, 0x44009C, 0x8C0074, 0xA80010, 0xA40000, 0x7C0800,
    0x402C00, 0x004400, 0x005000, 0x003C14, 0x183C5C, 0x000000, 0x000000, 0x000000,
    0xBCBCBC, 0x0070EC, 0x2038EC, 0x8000F0, 0xBC00BC, 0xE40058, 0xD82800, 0xC84C0C,
    0x887000, 0x009400, 0x00A800, 0x009038, 0x008088, 0x000000, 0x000000, 0x000000,
    0xFCFCFC, 0x3CBCFC, 0x5C94FC, 0xCC88FC, 0xF478FC, 0xFC74B4, 0xFC7460, 0xFC9838,
    0xF0BC3C, 0x80D010, 0x4CDC48, 0x58F898, 0x00E8D8, 0x787878, 0x000000, 0x000000,
    0xFCFCFC, 0xA8E4FC, 0xC4D4FC, 0xD4C8FC, 0xFCC4FC, 0xFCC4D8, 0xFCBCB0, 0xFCD8A8,
    0xFCE4A0, 0xE0FCA0, 0xA8F0BC, 0xB0FCCC, 0x9CFCF0, 0xC4C4C4, 0x000000, 0x000000,
];

/// The three colours of a level, as sRGB. [`super::Style`] says how blocks use them.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Palette {
    /// White on normal levels.
    pub light: [u8; 3],
    pub second: [u8; 3],
    pub third: [u8; 3],
}

impl Palette {
    pub fn of(level: Level, region: Region) -> Self {
        let number = if level.0 < 138 { level.0 % 10 } else { level.0 % 64 };
        let packed = match (region, number) {
            (Region::Pal, 53) => PAL_PALETTE_53,
            _ => PALETTES[usize::from(number)],
        };
        let bytes = |packed: u32| {
            let [_, first, second, third] = packed.to_be_bytes();
            [first, second, third]
        };
        let [light, second, third] = bytes(packed).map(|colour| bytes(NES_COLOURS[usize::from(colour)]));
        Self { light, second, third }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn colours_repeat_every_ten_levels_until_they_glitch() {
        let of = |level| Palette::of(Level(level), Region::Ntsc);
        assert_eq!(of(18), Palette { light: [0xFC; 3], second: [0xD8, 0x28, 0], third: [0x20, 0x38, 0xEC] });
        assert_eq!(of(137), of(7));
        assert_ne!(of(138), of(8));
        assert_eq!(of(192), of(0));
        assert_ne!(of(181), Palette::of(Level(181), Region::Pal));
    }
}
