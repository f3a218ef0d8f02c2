//! The frame counter, its IRQ, and the length counters that it clocks. See "APU Frame Counter" on the NESdev wiki.

use crate::nes::Region;

#[rustfmt::skip]
const LENGTHS: [u8; 32] = [
    10, 254, 20, 2, 40, 4, 80, 6, 160, 8, 60, 10, 14, 12, 26, 14,
    12, 16, 24, 18, 48, 20, 96, 22, 192, 24, 72, 26, 16, 28, 32, 30,
];
const TRIANGLE: usize = 2;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
struct LengthCounter {
    count: u8,
    is_enabled: bool,
    is_halted: bool,
    /// When it last counted down. A load in that cycle is lost.
    counted_at: u64,
}

/// A step of the sequence: the cycles from its start, whether it clocks the length counters, and whether it sets the IRQ.
type SequenceStep = (u64, bool, bool);

/// The last step also starts the sequence again.
fn sequence(region: Region, has_five_steps: bool) -> &'static [SequenceStep] {
    match (region, has_five_steps) {
        (Region::Ntsc, false) => {
            &[(14_913, true, false), (29_828, false, true), (29_829, true, true), (29_830, false, true)]
        }
        (Region::Ntsc, true) => &[(14_913, true, false), (37_281, true, false), (37_282, false, false)],
        (Region::Pal, false) => {
            &[(16_627, true, false), (33_252, false, true), (33_253, true, true), (33_254, false, true)]
        }
        (Region::Pal, true) => &[(16_627, true, false), (41_565, true, false), (41_566, false, false)],
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct FrameCounter {
    region: Region,
    has_five_steps: bool,
    is_irq_inhibited: bool,
    pub irq: bool,
    /// The next step, and its time.
    step: usize,
    step_time: u64,
    /// When a write to $4017 takes effect, and whether it asked for five steps.
    restart: Option<(u64, bool)>,
    lengths: [LengthCounter; 4],
}

impl FrameCounter {
    pub fn new(region: Region, now: u64, count: u64) -> Self {
        Self {
            region,
            has_five_steps: false,
            is_irq_inhibited: false,
            irq: false,
            step: 0,
            step_time: now + sequence(region, false)[0].0.saturating_sub(count),
            restart: None,
            lengths: Default::default(),
        }
    }

    /// The mode stays, and starts again.
    pub fn reset(&mut self, now: u64) {
        self.enable_channels(0);
        self.irq = false;
        self.is_irq_inhibited = false;
        self.restart = Some((now, self.has_five_steps));
    }

    pub fn next_event(&self) -> u64 {
        self.restart.map_or(self.step_time, |(time, _)| time.min(self.step_time))
    }

    pub fn run_to(&mut self, now: u64) {
        while self.next_event() <= now {
            match self.restart.take_if(|(time, _)| *time < self.step_time) {
                Some((time, has_five_steps)) => {
                    self.has_five_steps = has_five_steps;
                    self.step = 0;
                    self.step_time = time + sequence(self.region, has_five_steps)[0].0;
                    if has_five_steps {
                        self.count_lengths(time);
                    }
                }
                None => self.take_step(),
            }
        }
    }

    fn take_step(&mut self) {
        let steps = sequence(self.region, self.has_five_steps);
        let (offset, counts_lengths, sets_irq) = steps[self.step];
        if counts_lengths {
            self.count_lengths(self.step_time);
        }
        self.irq |= sets_irq && !self.is_irq_inhibited;
        self.step = (self.step + 1) % steps.len();
        self.step_time += steps[self.step].0 - if self.step == 0 { 0 } else { offset };
    }

    fn count_lengths(&mut self, time: u64) {
        // A restart that falls on a step does not count a second time.
        let counts =
            |length: &&mut LengthCounter| length.count > 0 && !length.is_halted && length.counted_at + 2 <= time;
        for length in self.lengths.iter_mut().filter(counts) {
            length.count -= 1;
            length.counted_at = time;
        }
    }

    /// A bit for each channel whose length has not run out.
    pub fn playing(&self) -> u8 {
        self.lengths.iter().rfold(0, |bits, length| bits << 1 | u8::from(length.count > 0))
    }

    pub fn write_channel(&mut self, channel: usize, register: u16, value: u8, now: u64) {
        // A count at the end of the write's cycle comes first.
        let (_, counts_lengths, _) = sequence(self.region, self.has_five_steps)[self.step];
        if counts_lengths && self.step_time == now + 1 {
            self.run_to(now + 1);
        }
        let length = &mut self.lengths[channel];
        if register == 0 {
            length.is_halted = value & if channel == TRIANGLE { 0x80 } else { 0x20 } != 0;
        } else if register == 3 && length.is_enabled && length.counted_at != now + 1 {
            length.count = LENGTHS[usize::from(value >> 3)];
        }
    }

    pub fn enable_channels(&mut self, bits: u8) {
        for (channel, length) in self.lengths.iter_mut().enumerate() {
            length.is_enabled = bits >> channel & 1 != 0;
            if !length.is_enabled {
                length.count = 0;
            }
        }
    }

    /// $4017.
    pub fn write_mode(&mut self, value: u8, restart_time: u64) {
        self.is_irq_inhibited = value & 0x40 != 0;
        self.irq &= !self.is_irq_inhibited;
        self.restart = Some((restart_time, value & 0x80 != 0));
    }
}
