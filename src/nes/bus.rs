//! The console's address space and its clock.

use super::apu::Apu;
use super::board::Board;
use super::ports::Ports;
use super::ppu::Ppu;
use super::{Bus, Cartridge, Region, Setup, Timing};

pub const RAM_BYTES: usize = 0x800;

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct SystemBus {
    pub ram: [u8; RAM_BYTES],
    pub(super) cycles: u64,
    /// Until this many cycles have passed, no chip needs to catch up. With atomic instructions it is never reached.
    pub(super) next_event: u64,
    /// The processor is to stop at the end of the first instruction that reaches this many cycles.
    pub(super) stop: u64,
    pub(super) open_bus: u8,
    nmi: bool,
    irq: bool,
    /// The page that OAM DMA is about to copy.
    pub(super) oam_page: Option<u8>,
    /// With atomic instructions, the cycles that the DMC has taken from this one, which its timer sees later.
    pub(super) stolen: u64,
    warm_at: u64,
    pub(super) timing: Timing,
    pub(super) region: Region,
    pub(super) board: Board,
    pub(super) ppu: Ppu,
    pub(super) apu: Apu,
    pub(super) ports: Ports,
}

impl SystemBus {
    pub fn new(cartridge: Cartridge, setup: &Setup) -> Self {
        let &Setup { timing, region, controllers, ref ram } = setup;
        let mut bus = Self {
            ram: **ram,
            cycles: 0,
            next_event: 0,
            stop: 0,
            open_bus: 0,
            nmi: false,
            irq: false,
            oam_page: None,
            stolen: 0,
            warm_at: timing.warm_up_cycles,
            timing,
            region,
            board: Board::new(cartridge, &timing),
            ppu: Ppu::new(region, &timing),
            apu: Apu::new(region, &timing, 0),
            ports: Ports::new(controllers, timing.is_atomic),
        };
        bus.catch_up();
        bus
    }

    /// The reset button, pressed on `dot`.
    pub(super) fn reset(&mut self, dot: u64) {
        if self.timing.is_atomic {
            self.apu.restart(self.region, &self.timing, self.cycles);
        } else {
            // The instruction that was under way is cut short.
            self.cycles = self.cycles.min(self.cycles_to_reach(dot));
            self.apu.reset(self.cycles);
        }
        self.warm_at = self.cycles + self.timing.warm_up_cycles;
        self.oam_page = None;
        self.ppu.reset(self.region, &self.timing, dot);
        self.catch_up();
    }

    /// Cycles since power-on.
    pub fn cycles(&self) -> u64 {
        self.cycles
    }

    /// Cycles in which no chip but the processor is sure to do anything.
    pub fn quiet_cycles(&self) -> u64 {
        let has_news = self.oam_page.is_some() || self.ppu.nmi_countdown.is_some();
        if has_news { 0 } else { self.quiet_until().saturating_sub(self.cycles) }
    }

    pub(super) fn quiet_until(&self) -> u64 {
        /// An atomic instruction counts its cycles before it acts, so the APU may be this far ahead.
        const LONGEST_INSTRUCTION: u64 = 8;
        let (dot, apu) = (self.ppu.next_event(), self.apu.next_event());
        if self.timing.is_atomic {
            self.cycles_to_reach(dot).min(apu.saturating_sub(LONGEST_INSTRUCTION))
        } else {
            self.cycles_to_reach(dot + 1).min(apu)
        }
    }

    /// Lets time pass with the processor standing still.
    pub fn wait(&mut self, cycles: u64) {
        self.cycles += cycles;
        self.catch_up();
    }

    /// Reads memory, taking no time and touching no register.
    pub fn peek(&self, address: u16) -> u8 {
        match address {
            ..0x2000 => self.ram[usize::from(address) % RAM_BYTES],
            0x6000..0x8000 => self.board.read_ram(address).unwrap_or_default(),
            0x8000.. => self.board.read_prg(address),
            _ => 0,
        }
    }

    /// As [`Self::peek`], in the PPU's pattern tables and nametables.
    pub fn peek_video(&self, address: u16) -> u8 {
        self.board.read_video(address)
    }

    /// The dots that have been run `before` fifths of a dot before the end of the latest cycle.
    fn dots(&self, before: u64) -> u64 {
        (self.cycles * self.region.dots_in_five_cycles() + self.timing.dot_phase).saturating_sub(before) / 5
    }

    /// The fewest cycles in which `dots` are run.
    fn cycles_to_reach(&self, dots: u64) -> u64 {
        let fifths = (5 * dots).saturating_sub(self.timing.dot_phase);
        // Dividing by a constant is several times quicker.
        match self.region {
            Region::Ntsc => fifths.div_ceil(Region::Ntsc.dots_in_five_cycles()),
            Region::Pal => fifths.div_ceil(Region::Pal.dots_in_five_cycles()),
        }
    }

    /// Brings the other chips up to the end of the latest cycle. With atomic instructions, call it only between two.
    pub(super) fn catch_up(&mut self) {
        if self.timing.is_atomic {
            self.ppu.run_to(self.dots(0) + 1, &self.board);
            self.next_event = u64::MAX;
        } else {
            self.ppu.run_to(self.dots(0), &self.board);
            self.apu.run_to(self.cycles);
            self.next_event = if self.oam_page.is_some() { 0 } else { self.quiet_until() };
        }
        self.update_lines();
    }

    pub(super) fn catch_up_if_due(&mut self) {
        if self.cycles >= self.next_event {
            self.catch_up();
        }
    }

    pub(super) fn update_lines(&mut self) {
        self.nmi = self.ppu.nmi_line();
        self.irq = self.apu.irq();
    }

    /// Runs the PPU up to the moment of an access in this cycle, and gives the first dot after it.
    fn reach_ppu(&mut self, is_write: bool) -> u64 {
        let dot = self.dots(self.timing.access_lead[usize::from(is_write)]);
        if !self.timing.is_atomic {
            self.ppu.run_to(dot, &self.board);
        }
        dot
    }

    /// After an access to the APU, which may have moved its next event.
    fn reschedule(&mut self) {
        self.update_lines();
        if self.timing.is_atomic {
            self.stop = 0;
        } else {
            self.next_event = 0;
        }
    }

    pub(super) fn is_dma_read_cycle(&self, cycle: u64) -> bool {
        (cycle % 2 == 1) == self.timing.alignment.dma_reads_on_odd
    }

    /// A read that takes no time.
    #[inline(always)]
    pub(super) fn load(&mut self, address: u16) -> u8 {
        self.open_bus = match address {
            0x8000.. => self.board.read_prg(address),
            ..0x2000 => self.ram[usize::from(address) % RAM_BYTES],
            _ => return self.load_register(address),
        };
        self.open_bus
    }

    #[inline(never)]
    fn load_register(&mut self, address: u16) -> u8 {
        self.open_bus = match address {
            ..0x4000 => {
                let dot = self.reach_ppu(false);
                let value = self.ppu.read(address, dot, &self.board);
                self.nmi = self.ppu.nmi_line();
                value
            }
            // This register is inside the processor, and leaves the bus as it is.
            0x4015 => {
                self.apu.run_to(self.cycles - self.stolen);
                let status = self.apu.read_status();
                self.reschedule();
                return status | self.open_bus & 0x20;
            }
            0x4016 | 0x4017 => self.ports.read(usize::from(address % 2)) | self.open_bus & self.timing.pad_open_bus,
            0x6000.. => self.board.read_ram(address).unwrap_or(self.open_bus),
            _ => self.open_bus,
        };
        self.open_bus
    }

    #[inline(never)]
    pub(super) fn store_register(&mut self, address: u16, value: u8) {
        match address {
            ..0x4000 => {
                let dot = self.reach_ppu(true);
                self.ppu.write(address, value, dot, self.cycles > self.warm_at, &mut self.board);
                self.nmi = self.ppu.nmi_line();
                if self.ppu.nmi_countdown.is_some() {
                    self.stop = 0;
                }
            }
            0x4014 => {
                self.oam_page = Some(value);
                self.reschedule();
            }
            0x4016 => self.ports.write(value),
            0x4000..=0x4017 => {
                let now = self.cycles - self.stolen;
                let takes_effect =
                    if self.timing.is_atomic { now } else { now + 2 + u64::from(!self.is_dma_read_cycle(now)) };
                self.apu.run_to(now);
                self.apu.write(address, value, now, takes_effect);
                self.reschedule();
            }
            0x6000..0x8000 => self.board.write_ram(address, value),
            0x8000.. => {
                let dot = self.reach_ppu(true);
                self.ppu.draw_to(dot, &self.board);
                self.board.write_register(address, value, self.cycles);
            }
            _ => {}
        }
    }

    #[cold]
    #[inline(never)]
    fn prepare_for_events(&mut self, read: Option<u16>) {
        self.catch_up();
        if let Some(address) = read {
            self.run_dma(address);
        }
    }
}

impl Bus for SystemBus {
    #[inline(always)]
    fn prepare(&mut self, read: Option<u16>) {
        if self.cycles >= self.next_event {
            self.prepare_for_events(read);
        }
    }

    #[inline(always)]
    fn read(&mut self, address: u16) -> u8 {
        self.cycles += 1;
        self.load(address)
    }

    #[inline(always)]
    fn write(&mut self, address: u16, value: u8) {
        self.cycles += 1;
        self.open_bus = value;
        match address {
            ..0x2000 => self.ram[usize::from(address) % RAM_BYTES] = value,
            _ => self.store_register(address, value),
        }
    }

    #[inline(always)]
    fn nmi(&self) -> bool {
        self.nmi
    }

    #[inline(always)]
    fn irq(&self) -> bool {
        self.irq
    }
}
