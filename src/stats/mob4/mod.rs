//! The stats of a game of MoB4, folded from its frames. The frames are exact, so there is no tracker.

mod sections;
mod summary;

pub use sections::{Section, Segment};
pub use summary::Summary;

use std::sync::Arc;

use crate::game::Millis;
use crate::game::mob4::{Card, Field, Frame, Grade, Level, Lock, Medal, Mode, Rules, Step};
use crate::timeline::Recording;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Moment {
    /// The section that begins; 10 is the roll.
    Section(u8),
    SegmentCool,
    SegmentMissed,
    TetrisCool,
    /// A grade with a new name.
    Grade(Grade),
    Medal(Medal, u8),
    /// A card's reveal has ended.
    Card(Card),
    /// Card 7 has stopped the card before.
    Blocked,
}

/// A clear or a spin, with the combo and the chain that led up to it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Caption {
    pub at: Millis,
    pub lock: Lock,
    pub combo: u16,
    pub chain: u16,
}

/// The latest change of the field.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct FieldChange {
    pub at: Millis,
    pub before: Field,
    pub cause: Cause,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Cause {
    Lock,
    /// Full rows have vanished.
    Collapse,
    Card(Card),
    Amulet,
}

/// Cheap to clone, however long the game.
#[derive(Clone, Debug, Default)]
pub struct Stats {
    pub rules: Rules,
    /// The newest frame.
    pub frame: Frame,
    pub frames: u32,
    pub sections: [Section; Level::SECTIONS],
    /// Singles, doubles, triples, and Jaftaws or larger.
    pub clears: [u32; 4],
    pub spins: u32,
    pub caption: Option<Caption>,
    pub change: Option<FieldChange>,
    moments: Arc<Vec<(Millis, Moment)>>,
    grades: Arc<Vec<(Millis, Grade)>>,
    levels: Arc<Vec<(Millis, Level)>>,
}

impl Stats {
    pub fn new(rules: Rules) -> Self {
        Self { rules, ..Self::default() }
    }

    pub fn of(recording: &Recording<Frame>) -> Self {
        let mut stats = Self::new(recording.header.mob4_rules());
        recording.frames.iter().for_each(|frame| stats.push(frame));
        stats
    }

    pub fn push(&mut self, frame: &Frame) {
        self.frames = self.frames.saturating_add(1);
        if self.frames == 1 {
            self.frame = *frame;
            self.sections[0].start = (!frame.is_partial).then_some(frame.clock);
            self.grades = Arc::new(vec![(self.time(), self.grade())]);
            return;
        }
        let before = std::mem::replace(&mut self.frame, *frame);
        if frame.level > before.level {
            Arc::make_mut(&mut self.levels).push((frame.tick.millis(), frame.level));
        }
        if frame.locks != before.locks {
            self.count_lock(&before);
        }
        if frame.field != before.field {
            let cause = match before.cards.attack {
                Some(attack) if attack.step == Step::Amulet => Cause::Amulet,
                Some(attack) => Cause::Card(attack.card),
                None if frame.locks != before.locks => Cause::Lock,
                None => Cause::Collapse,
            };
            self.change = Some(FieldChange { at: self.time(), before: before.field, cause });
        }
        if self.rules.mode == Mode::Activation {
            self.follow_cards(&before);
        } else if frame.locks != before.locks || frame.is_partial || frame.ending().is_some() {
            self.follow_sections(&before);
            self.follow_grade();
        }
    }

    fn note(&mut self, moment: Moment) {
        let at = self.time();
        Arc::make_mut(&mut self.moments).push((at, moment));
    }

    fn count_lock(&mut self, before: &Frame) {
        let Frame { last_lock: lock, combo, chain, medals, .. } = self.frame;
        if lock.lines > 0 {
            self.clears[usize::from(lock.lines.min(4) - 1)] += 1;
        }
        self.spins += u32::from(lock.spin.is_some());
        if lock != Lock::default() {
            let chain = if lock.lines > 0 { chain.saturating_sub(1) } else { 0 };
            let combo = combo.saturating_sub(lock.lines.into());
            self.caption = Some(Caption { at: self.time(), lock, combo, chain });
        }
        for medal in Medal::ALL.into_iter().filter(|&medal| medals.tier(medal) > before.medals.tier(medal)) {
            self.note(Moment::Medal(medal, medals.tier(medal)));
        }
    }

    fn follow_grade(&mut self) {
        let (at, grade) = (self.time(), self.grade());
        if let Some(&(_, before)) = self.grades.last().filter(|&&(_, before)| before != grade) {
            Arc::make_mut(&mut self.grades).push((at, grade));
            if grade.stored() > before.stored() {
                self.note(Moment::Grade(grade));
            }
        }
    }

    fn follow_cards(&mut self, before: &Frame) {
        let cards = self.frame.cards;
        let goes_on = cards.attack.is_some_and(|attack| attack.step == Step::Reveal);
        if let Some(revealed) = before.cards.attack.filter(|attack| attack.step == Step::Reveal && !goes_on) {
            self.note(Moment::Card(revealed.card));
        }
        if before.cards.standby.block && !cards.standby.block {
            self.note(Moment::Blocked);
        }
        if self.frame.roll.is_some() && before.roll.is_none() {
            self.note(Moment::Section(Level::OMEGA.section()));
        }
    }

    /// The time of the newest frame.
    pub fn time(&self) -> Millis {
        self.frame.tick.millis()
    }

    pub fn grade(&self) -> Grade {
        self.frame.grade(&self.rules)
    }

    pub fn moments(&self) -> &[(Millis, Moment)] {
        &self.moments
    }

    /// The first grade, and each change.
    pub fn grades(&self) -> &[(Millis, Grade)] {
        &self.grades
    }

    /// Each rise of the level.
    pub fn levels(&self) -> &[(Millis, Level)] {
        &self.levels
    }

    /// Each card played, and whether it was blocked.
    pub fn cards(&self) -> impl DoubleEndedIterator<Item = (Card, bool)> {
        let is_card = |(_, moment): &&(Millis, Moment)| matches!(moment, Moment::Card(_) | Moment::Blocked);
        self.moments.iter().enumerate().filter_map(move |(index, &(_, moment))| {
            let Moment::Card(card) = moment else { return None };
            Some((card, self.moments[index + 1..].iter().find(is_card).is_some_and(|&(_, it)| it == Moment::Blocked)))
        })
    }
}
