//! The APU as a program sees it: length counters, the frame IRQ, and the DMC's fetches and IRQ.
//!
//! An event at time t happens at the start of cycle t, so it is done once t cycles have passed.

mod dmc;
mod frame_counter;

use super::{Region, Timing};
pub(super) use dmc::Dmc;
use frame_counter::FrameCounter;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Apu {
    frame_counter: FrameCounter,
    pub dmc: Dmc,
}

impl Apu {
    pub fn new(region: Region, timing: &Timing, now: u64) -> Self {
        Self {
            frame_counter: FrameCounter::new(region, now, timing.frame_counter_start),
            dmc: Dmc::new(region, now + timing.dmc_first_expiry[region as usize]),
        }
    }

    pub fn reset(&mut self, now: u64) {
        self.frame_counter.reset(now);
        self.dmc.enable(false, now);
    }

    /// Reset as FCEUX has it: all is as at power-on, but for the DMC's period.
    pub fn restart(&mut self, region: Region, timing: &Timing, now: u64) {
        let rate = self.dmc.rate();
        *self = Self::new(region, timing, now);
        self.dmc.write(0x4010, rate);
    }

    pub fn run_to(&mut self, now: u64) {
        self.frame_counter.run_to(now);
        self.dmc.run_to(now);
    }

    /// No IRQ or fetch comes before this time.
    pub fn next_event(&self) -> u64 {
        self.frame_counter.next_event().min(self.dmc.next_event())
    }

    pub fn irq(&self) -> bool {
        self.frame_counter.irq || self.dmc.irq
    }

    /// $4015, but for bit 5. Reading it acknowledges the frame IRQ.
    pub fn read_status(&mut self) -> u8 {
        let frame_irq = std::mem::take(&mut self.frame_counter.irq);
        self.frame_counter.playing()
            | u8::from(self.dmc.is_playing()) << 4
            | u8::from(frame_irq) << 6
            | u8::from(self.dmc.irq) << 7
    }

    /// The write's cycle ends at `now`. A new sample begins at `takes_effect`, and a new mode a cycle later.
    pub fn write(&mut self, address: u16, value: u8, now: u64, takes_effect: u64) {
        match address {
            ..0x4010 => self.frame_counter.write_channel(usize::from(address >> 2 & 3), address & 3, value, now),
            0x4015 => {
                self.frame_counter.enable_channels(value);
                self.dmc.enable(value & 0x10 != 0, takes_effect);
            }
            0x4017 => self.frame_counter.write_mode(value, takes_effect + 1),
            _ => self.dmc.write(address, value),
        }
    }
}
