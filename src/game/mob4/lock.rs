//! What a lock earns, in the game's order.

use super::{Active, Console, Event, Level, Lock, Medal, Mode, Switch};

/// By lines cleared.
const LEVELS: [u16; 4] = [1, 2, 4, 7];
const ROLL_POINTS: [u16; 4] = [1, 2, 3, 5];
/// What each number of rows takes from Activation's speed clock.
const SET_BACK: [u16; 8] = [60, 180, 360, 600, 1200, 1800, 2400, 3600];

fn by_size<const N: usize>(table: [u16; N], lines: u8) -> u16 {
    table[usize::from(lines).clamp(1, N) - 1]
}

impl Console {
    pub(super) fn lock(&mut self, active: Active) {
        let (rules, frame, placed) = (&self.rules, &mut self.frame, active.placed);
        let is_stuck =
            [(0, -1), (-1, 0), (1, 0)].iter().all(|&(right, down)| !frame.field.fits(placed.moved(right, down)));
        frame.field.put(placed);
        frame.clearing = frame.field.full_rows();
        let rows = frame.clearing.count();
        let lines = if rules.conditions.big_block { rows.div_ceil(2) } else { rows };
        let lock = Lock { lines, spin: is_stuck.then_some(placed.piece.kind) };
        frame.active = None;
        frame.last_lock = lock;
        self.event = Some(Event::Locked(placed));
        frame.locks += 1;
        frame.lines += u32::from(lines);

        frame.medals.count_spin(lock, rows);
        if let Some(budget) = active.budget.filter(|_| active.allowance > 0) {
            frame.medals.add(Medal::Reflex, budget.div_ceil(active.allowance.into()).into());
        }
        if rules.mode == Mode::Heaven {
            frame.grading.credit_spin(rules, lock, rows);
        }
        let section = frame.level.section();
        if lines > 0 {
            self.clear(lock);
        } else {
            frame.combo = 0;
        }
        // The waits go by the new level and the old speed boosts.
        let speed = self.speed();
        self.entry_wait = if lines > 0 { speed.line_are } else { speed.are };
        self.clear_wait = if lines > 0 { speed.line_clear } else { 0 };
        match self.rules.mode {
            Mode::Heaven => self.settle_grading(section),
            Mode::Activation => self.count_down_card(),
            Mode::Hell | Mode::Pandemonium => {}
        }
        if self.frame.level >= Level::OMEGA {
            self.frame.level = Level::OMEGA;
            self.start_roll();
        }
    }

    fn clear(&mut self, lock: Lock) {
        let (rules, frame) = (&self.rules, &mut self.frame);
        if let Some(roll) = &mut frame.roll {
            roll.points = roll.points.saturating_add(by_size(ROLL_POINTS, lock.lines));
        }
        let (combo, chain) = (frame.combo, if lock.is_hard() { frame.chain } else { 0 });
        frame.combo = combo.saturating_add(lock.lines.into());
        frame.chain = chain.saturating_add(lock.is_hard().into());
        frame.medals.count_combo(combo, frame.combo);
        frame.medals.count_chain(frame.chain);
        if frame.level < Level::OMEGA {
            frame.medals.add(Medal::Skill, (lock.lines == 4).into());
            if rules.mode == Mode::Heaven {
                frame.grading.earn_points(lock, frame.level, combo, chain);
                if lock.is_hard() {
                    frame.grading.claim_tetris_cools(rules, lock, frame.level);
                }
            }
        }
        if rules.mode == Mode::Activation {
            frame.cards.speed_clock = frame.cards.speed_clock.saturating_sub(by_size(SET_BACK, lock.lines));
        } else {
            frame.level.0 += by_size(LEVELS, lock.lines);
        }
    }

    /// `section` is the one that the piece locked in.
    fn settle_grading(&mut self, section: u8) {
        let (grading, level) = (&mut self.frame.grading, self.frame.level);
        let may_earn = self.section_segment_cools < self.rules.cools_per_section();
        self.section_segment_cools += u8::from(grading.close_segment(level, may_earn));
        if level.section() > section {
            self.section_segment_cools = 0;
            grading.begin_section(&self.rules, level);
        }
    }

    fn count_down_card(&mut self) {
        let cards = &mut self.frame.cards;
        let is_last_cooldown = self.rules.has(Switch::LongActivation) && cards.counter > 0;
        if cards.deck.size() > 0 || is_last_cooldown {
            cards.counter = cards.counter.saturating_sub(1);
        }
    }
}
