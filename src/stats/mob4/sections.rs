//! Each section's time and COOLs.

use super::{Moment, Stats};
use crate::game::mob4::{Frame, Grade, Level, Ticks};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Segment {
    /// Unknown if its last frame was not seen.
    pub time: Option<Ticks>,
    pub is_cool: bool,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Section {
    /// By the game's clock. Unknown until it begins, or if that was not seen.
    pub start: Option<Ticks>,
    pub time: Option<Ticks>,
    /// The segments that end at levels x30, x60 and x90. Each is None until it has ended.
    pub segments: [Option<Segment>; 3],
    pub tetris_cools: u8,
    pub jaftaws: u16,
    /// The grade at the end of the section.
    pub grade: Option<Grade>,
}

impl Section {
    /// `200–299`.
    pub fn name(index: usize) -> String {
        format!("{}–{}", index * 100, index * 100 + 99)
    }

    pub fn segment_cools(&self) -> u8 {
        self.segments.iter().flatten().filter(|segment| segment.is_cool).count() as u8
    }
}

impl Stats {
    /// The sections that have been entered.
    pub fn sections_reached(&self) -> &[Section] {
        &self.sections[..=usize::from(self.frame.level.section()).min(Level::SECTIONS - 1)]
    }

    /// A section's time, or what has passed of it.
    pub fn section_clock(&self, index: usize) -> Option<Ticks> {
        let section = self.sections.get(index)?;
        let is_current = index == usize::from(self.frame.level.section());
        section.time.or(section.start.filter(|_| is_current).map(|start| self.frame.clock.since(start)))
    }

    pub(super) fn follow_sections(&mut self, before: &Frame) {
        let (frame, grade) = (self.frame, self.grade());
        let is_next_frame = frame.tick.since(before.tick) == Ticks(1);
        let (old, new) = (before.grading, frame.grading);
        let Some(section) = self.sections.get_mut(usize::from(before.level.section())) else { return };
        section.jaftaws =
            section.jaftaws.saturating_add((frame.locks != before.locks && frame.last_lock.lines >= 4).into());
        let is_same_section = frame.level.section() == before.level.section();
        let tetris_cools = new.tetris_cools.saturating_sub(old.tetris_cools);
        section.tetris_cools = if is_same_section { new.section_cools } else { section.tetris_cools };

        let is_cool = new.segment_cools > old.segment_cools;
        let is_closed = new.mark > old.mark && (is_next_frame || new.mark.0 - old.mark.0 <= 40);
        if is_closed {
            // The clock ran for the frame of the lock before it was read and reset.
            let time = Ticks(old.segment_clock.0.saturating_add(before.level.counts_for_cools().into()));
            let index = usize::from(old.mark.0 % 100 / 30).clamp(1, 3) - 1;
            section.segments[index] = Some(Segment { time: is_next_frame.then_some(time), is_cool });
        }
        if !is_same_section {
            let now = is_next_frame.then_some(frame.clock);
            section.time = now.zip(section.start).map(|(now, start)| now.since(start));
            section.grade = Some(grade);
            if let Some(next) = self.sections.get_mut(usize::from(frame.level.section())) {
                next.start = now;
            }
        }
        let moments = [
            is_closed.then_some(if is_cool { Moment::SegmentCool } else { Moment::SegmentMissed }),
            (tetris_cools > 0).then_some(Moment::TetrisCool),
            (!is_same_section).then_some(Moment::Section(frame.level.section())),
        ];
        moments.into_iter().flatten().for_each(|moment| self.note(moment));
    }
}
