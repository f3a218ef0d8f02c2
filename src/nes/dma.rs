//! OAM DMA and the DMC's fetches, which halt the processor. See "DMA" on the NESdev wiki.

use super::opcodes::base_cycles;
use super::{Bus, SystemBus};

const OAM_DATA: u16 = 0x2004;
const ATOMIC_OAM_CYCLES: u64 = 512;
const ATOMIC_DMC_CYCLES: u64 = 4;

impl SystemBus {
    /// Runs any DMA that is due, while the processor waits to read `halted`.
    ///
    /// DMA reads in every second cycle and writes in the others. In a cycle that it does not use, the processor's read
    /// is repeated. The DMC reads two cycles after it asks at the soonest, and goes before OAM.
    pub(super) fn run_dma(&mut self, halted: u16) {
        let mut sources = self.oam_page.take().into_iter().flat_map(page).peekable();
        let (mut carried, mut dmc_wait, mut is_halted) = (None, 0, false);
        loop {
            let wants_sample = self.apu.dmc.wants_byte(self.cycles);
            if !wants_sample && carried.is_none() && sources.peek().is_none() {
                return;
            }
            let can_read = is_halted && self.is_dma_read_cycle(self.cycles);
            dmc_wait = if wants_sample { dmc_wait + 1 } else { 0 };
            if can_read && dmc_wait > 2 {
                self.cycles += 1;
                self.catch_up();
                let address = self.apu.dmc.fetch();
                self.load(address);
                // Its IRQ reaches the processor a cycle later.
                self.next_event = self.cycles + 1;
                dmc_wait = 0;
            } else if let Some(address) = sources.next_if(|_| can_read) {
                carried = Some(self.read(address));
            } else if let Some(value) = carried.take() {
                self.write(OAM_DATA, value);
            } else if is_halted && matches!(halted, 0x4016 | 0x4017) {
                // A pad is clocked once for reads that follow each other.
                self.cycles += 1;
            } else {
                self.read(halted);
            }
            is_halted = true;
            self.catch_up_if_due();
        }
    }

    /// With atomic instructions, the APU runs once for each: after its base cycles are counted, and before it acts.
    pub(super) fn begin_atomic_instruction(&mut self, opcode: u8) {
        let counted = self.cycles + base_cycles(opcode);
        if self.apu.dmc.wants_byte(counted) {
            self.apu.dmc.fetch();
            self.stolen = ATOMIC_DMC_CYCLES;
            self.cycles += ATOMIC_DMC_CYCLES;
        }
        self.apu.run_to(counted);
        self.update_lines();
    }

    pub(super) fn end_atomic_instruction(&mut self) {
        self.stolen = 0;
        if let Some(number) = self.oam_page.take() {
            for address in page(number) {
                let value = self.load(address);
                self.store_register(OAM_DATA, value);
            }
            self.cycles += ATOMIC_OAM_CYCLES;
        }
    }
}

fn page(number: u8) -> impl Iterator<Item = u16> {
    (0..=u8::MAX).map(move |low| u16::from_le_bytes([low, number]))
}
