//! Timing profiles. A movie syncs only on the timing of the emulator that recorded it, errors included.
//!
//! Cycles and dots count from 0 at power-on. On NTSC, cycle n covers dots 3n to 3n + 2.

use std::fmt;

use super::Region;

pub(super) const DOTS_PER_LINE: u64 = 341;

/// How the chips stand to each other at power-on. It differs between consoles, and between versions of an emulator.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Alignment {
    /// The dot on which the vblank flag first rises, counted from the end of any dead rows.
    pub first_vblank: u64,
    /// Whether the frame that can be a dot short follows vblank 1, 3, 5 and so on, and not 0, 2, 4.
    pub short_after_odd: bool,
    /// Whether DMA reads in odd cycles and writes in even ones.
    pub dma_reads_on_odd: bool,
}

impl fmt::Display for Alignment {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let parity = |is_odd| if is_odd { "odd" } else { "even" };
        write!(f, "{},{},{}", self.first_vblank, parity(self.short_after_odd), parity(self.dma_reads_on_odd))
    }
}

impl std::str::FromStr for Alignment {
    type Err = &'static str;

    fn from_str(text: &str) -> Result<Self, Self::Err> {
        let is_odd = |word| [("even", false), ("odd", true)].into_iter().find(|&(name, _)| name == word).map(|it| it.1);
        let parse = || {
            let [dot, short, dma] = text.split(',').map(str::trim).collect::<Vec<_>>().try_into().ok()?;
            let first_vblank = dot.parse().ok().filter(|&dot| dot < Region::Ntsc.lines() * DOTS_PER_LINE)?;
            Some(Self { first_vblank, short_after_odd: is_odd(short)?, dma_reads_on_odd: is_odd(dma)? })
        };
        parse().ok_or("write the first vblank's dot and two parities, such as 82178,even,odd")
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Timing {
    pub name: &'static str,
    pub alignment: Alignment,
    /// Writes to $2000, $2001, $2005 and $2006 are ignored for this many cycles after power-on.
    pub warm_up_cycles: u64,
    /// Whether instructions are atomic, as in FCEUX. Events then wait for the end of an instruction, reset takes no
    /// cycles, DMA has a fixed length and repeats no read, and a pad is read as it is and not as it was latched.
    pub is_atomic: bool,
    /// Whole frames after power-on or reset in which the PPU does nothing. Each takes a movie row.
    pub dead_rows: u64,
    /// How many dots before the vblank flag a movie row begins.
    pub row_lead: u64,
    /// With atomic instructions, the dots from the vblank flag to its NMI.
    pub nmi_delay: u64,
    /// Whether every second frame is a dot short even with rendering off, and on PAL.
    pub always_skips_dot: bool,
    /// How far the PPU is into its first dot at power-on, in fifths of a dot. It sets which of PAL's cycles have four dots.
    pub dot_phase: u64,
    /// How long before its cycle's end a read, and a write, reaches the PPU, in fifths of a dot.
    pub access_lead: [u64; 2],
    /// The frame counter's count at power-on.
    pub frame_counter_start: u64,
    /// The cycle at whose start the DMC's timer first expires, on NTSC and on PAL.
    pub dmc_first_expiry: [u64; 2],
    /// The bits of $4016 and $4017 that keep the value on the bus.
    pub pad_open_bus: u8,
    /// Whether a write to CNROM is ANDed with the ROM's byte, where the header does not say.
    pub has_bus_conflicts: bool,
    /// Whether a movie's Reset and Power act at the start of the row after their own.
    pub has_late_commands: bool,
}

impl Timing {
    pub const HARDWARE: Self = Self {
        name: "the hardware",
        alignment: Alignment { first_vblank: 82_182, short_after_odd: false, dma_reads_on_odd: false },
        warm_up_cycles: 29_658,
        is_atomic: false,
        dead_rows: 0,
        row_lead: DOTS_PER_LINE + 1,
        nmi_delay: 0,
        always_skips_dot: false,
        dot_phase: 4,
        access_lead: [9, 7],
        frame_counter_start: 0,
        dmc_first_expiry: [429, 399],
        pad_open_bus: 0xE0,
        has_bus_conflicts: true,
        has_late_commands: false,
    };

    /// A console whose PPU takes writes from the first cycle on.
    pub const WARM_HARDWARE: Self = Self { warm_up_cycles: 0, ..Self::HARDWARE };

    /// BizHawk 2.11.1.
    pub const NESHAWK: Self = Self {
        name: "NesHawk",
        alignment: Alignment { first_vblank: 82_176, short_after_odd: true, dma_reads_on_odd: false },
        row_lead: 0,
        dot_phase: 1,
        access_lead: [5, 5],
        frame_counter_start: 2,
        dmc_first_expiry: [1019; 2],
        has_late_commands: true,
        ..Self::WARM_HARDWARE
    };

    /// FCEUX 2.6.5 with its old PPU, which is the default.
    pub const FCEUX: Self = Self {
        name: "FCEUX",
        alignment: Alignment { first_vblank: DOTS_PER_LINE, short_after_odd: true, dma_reads_on_odd: false },
        warm_up_cycles: 0,
        is_atomic: true,
        dead_rows: 2,
        row_lead: DOTS_PER_LINE,
        nmi_delay: 12,
        always_skips_dot: true,
        dot_phase: 0,
        access_lead: [0, 0],
        frame_counter_start: 0,
        dmc_first_expiry: [1; 2],
        pad_open_bus: 0xC0,
        has_bus_conflicts: false,
        has_late_commands: false,
    };

    pub const FCEUX_NEW_PPU: Self = Self {
        name: "FCEUX's new PPU",
        alignment: Alignment { first_vblank: 0, short_after_odd: false, dma_reads_on_odd: false },
        row_lead: 0,
        nmi_delay: 20,
        always_skips_dot: false,
        ..Self::FCEUX
    };

    /// The other alignments that are worth trying when a trace does not match, nearest first.
    pub fn other_alignments(&self) -> Vec<Alignment> {
        /// From NesHawk's first vblank to the hardware's, and a cycle further.
        const MOST_DOTS: i64 = 9;
        let own = self.alignment;
        let shifts = (0..=MOST_DOTS).flat_map(|dots| [dots, -dots]).skip(1);
        let dots = shifts.filter_map(|shift| own.first_vblank.checked_add_signed(shift));
        let parities: &[[bool; 2]] = &[[false, false], [true, false], [false, true], [true, true]];
        // Atomic DMA has no parity.
        let parities = &parities[..if self.is_atomic { 2 } else { 4 }];
        let flipped = |first_vblank| {
            parities.iter().map(move |&[short, dma]| Alignment {
                first_vblank,
                short_after_odd: own.short_after_odd != short,
                dma_reads_on_odd: own.dma_reads_on_odd != dma,
            })
        };
        dots.flat_map(flipped).skip(1).collect()
    }
}
