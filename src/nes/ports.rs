//! The controller ports, $4016 and $4017.

use super::{Input, Pad};

/// What is plugged in.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Controllers {
    /// Whether each port has a pad.
    Pads([bool; 2]),
    /// Pad 2 has a microphone in place of Select and Start.
    Famicom,
    FourScore,
}

impl Controllers {
    pub const TWO_PADS: Self = Self::Pads([true; 2]);

    /// The buttons that pads 1 and 2 have.
    pub fn buttons(self) -> [Pad; 2] {
        match self {
            Self::Pads(plugged) => plugged.map(|is_plugged| if is_plugged { Pad::ALL } else { Pad::NONE }),
            Self::Famicom => [Pad::ALL, Pad::ALL.without(Pad::SELECT | Pad::START)],
            Self::FourScore => [Pad::ALL; 2],
        }
    }

    /// What a port gives from bit 31 down: its buttons and then ones, or zeros if it is empty.
    fn report(self, input: &Input, port: usize) -> u32 {
        /// After its two pads, each half of a Four Score tells which half it is.
        const SIGNATURES: [u8; 2] = [0x10, 0x20];
        let buttons = self.buttons()[port];
        match self {
            _ if buttons == Pad::NONE => 0,
            Self::FourScore => {
                u32::from_be_bytes([input.pads[port].0, input.more_pads[port].0, SIGNATURES[port], 0xFF])
            }
            _ => u32::from_be_bytes([(input.pads[port] & buttons).0, 0xFF, 0xFF, 0xFF]),
        }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Ports {
    controllers: Controllers,
    /// What is down now, and what was when the strobe last fell.
    pub input: Input,
    latched: Input,
    is_strobing: bool,
    bits_read: [u8; 2],
    /// Whether the program has looked at the pads since this was cleared.
    pub was_polled: bool,
    is_atomic: bool,
}

impl Ports {
    pub fn new(controllers: Controllers, is_atomic: bool) -> Self {
        let input = Input::default();
        Self { controllers, input, latched: input, is_strobing: false, bits_read: [0; 2], was_polled: false, is_atomic }
    }

    pub fn write(&mut self, value: u8) {
        let is_strobing = value & 1 != 0;
        if self.is_strobing && !is_strobing {
            self.latched = self.input;
            self.bits_read = [0; 2];
            self.was_polled |= !self.is_atomic;
        }
        self.is_strobing = is_strobing;
    }

    /// The low bits of $4016 or $4017.
    pub fn read(&mut self, port: usize) -> u8 {
        self.was_polled |= self.is_atomic;
        let (input, bits_read) = match (self.is_atomic, self.is_strobing) {
            (true, _) => (&self.input, self.bits_read[port]),
            (false, true) => (&self.input, 0),
            (false, false) => (&self.latched, self.bits_read[port]),
        };
        let button = (self.controllers.report(input, port) >> (31 - bits_read) & 1) as u8;
        self.bits_read[port] = (bits_read + 1).min(31);
        button | u8::from(port == 0 && self.input.microphone) << 2
    }
}
