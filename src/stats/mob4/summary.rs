//! A game's stats under the names that scripts rely on. Keys may be added, never changed.

use serde::Serialize;

use super::Stats;
use crate::game::mob4::{
    Cap, Class, Conditions, Ending, ExamResult, Grade, Level, Medal, Mode, System, Ticks, segment_limit,
};
use crate::game::{GameKind, Millis};
use crate::timeline::{Header, Origin};

#[derive(Clone, Copy, Debug, PartialEq, Serialize)]
pub struct Breakdown {
    pub internal: u8,
    pub segment_cools: u8,
    pub tetris_cools: u8,
    pub survival: u8,
    pub total: Grade,
    pub cap: Option<Cap>,
    pub speed_boosts: u8,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize)]
pub struct SegmentSummary {
    pub frames: Option<Ticks>,
    pub limit: Ticks,
    pub cool: bool,
}

#[derive(Clone, Debug, PartialEq, Serialize)]
pub struct SectionSummary {
    pub from: Level,
    pub frames: Option<Ticks>,
    pub best_frames: Option<Ticks>,
    pub segments: Vec<SegmentSummary>,
    pub tetris_cools: u8,
    pub jaftaws: u16,
    pub grade: Option<Grade>,
}

/// `verdict` and `precedent` are known only for finished games on the built-in core.
#[derive(Clone, Debug, PartialEq, Serialize)]
pub struct ExamSummary {
    pub class: String,
    pub qualified_before: String,
    pub verdict: Option<ExamResult>,
    pub qualified: Option<String>,
    pub precedent: Option<String>,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize)]
pub struct CardSummary {
    pub card: u8,
    pub name: &'static str,
    pub blocked: bool,
}

#[derive(Clone, Debug, PartialEq, Serialize)]
pub struct Summary {
    pub game: GameKind,
    pub name: String,
    pub source: Origin,
    pub mode: Mode,
    pub rotation: System,
    pub rule_set: String,
    #[serde(flatten)]
    pub conditions: Conditions,
    pub ending: Option<Ending>,
    pub partial: bool,
    pub frames: u32,
    pub duration_ms: Millis,
    pub time: String,
    pub time_frames: Ticks,
    pub level: Level,
    pub lines: u32,
    pub pieces: u32,
    /// The grade again, since every game has this key.
    pub score: Grade,
    pub grade: Grade,
    pub grade_name: Option<String>,
    pub breakdown: Option<Breakdown>,
    pub roll_points: Option<u16>,
    pub clears: [u32; 4],
    pub spins: u32,
    pub medals: [u8; 5],
    pub sections: Vec<SectionSummary>,
    pub grades: Vec<(Millis, Grade)>,
    pub exam: Option<ExamSummary>,
    pub stage: Option<u8>,
    pub deck: Option<u8>,
    pub cards: Vec<CardSummary>,
}

impl Summary {
    pub fn of(header: &Header, stats: &Stats) -> Self {
        let (rules, frame, grade) = (&stats.rules, &stats.frame, stats.grade());
        let setup = header.mob4.as_deref();
        let (is_heaven, is_activation) = (rules.mode == Mode::Heaven, rules.mode == Mode::Activation);
        let [internal, segment_cools, tetris_cools, survival] = frame.grading.parts();
        let sections =
            stats.sections_reached().iter().enumerate().filter(|_| !is_activation).map(|(index, section)| {
                let from = Level(100 * index as u16);
                let segments = section.segments.iter().flatten();
                SectionSummary {
                    from,
                    frames: section.time,
                    best_frames: setup.and_then(|setup| setup.best_sections[index]),
                    segments: segments
                        .map(|segment| SegmentSummary {
                            frames: segment.time,
                            limit: segment_limit(from),
                            cool: segment.is_cool,
                        })
                        .collect(),
                    tetris_cools: section.tetris_cools,
                    jaftaws: section.jaftaws,
                    grade: section.grade,
                }
            });
        let after = setup.and_then(|setup| setup.exam_after(frame));
        Self {
            game: GameKind::Mob4,
            name: header.player.clone(),
            source: header.source,
            mode: rules.mode,
            rotation: rules.system,
            rule_set: rules.conditions.switches.name(),
            conditions: rules.conditions,
            ending: frame.ending(),
            partial: frame.is_partial,
            frames: stats.frames,
            duration_ms: stats.time(),
            time: frame.clock.to_string(),
            time_frames: frame.clock,
            level: frame.level,
            lines: frame.lines,
            pieces: frame.locks,
            score: grade,
            grade,
            grade_name: frame.grade_name(rules),
            breakdown: is_heaven.then(|| Breakdown {
                internal,
                segment_cools,
                tetris_cools,
                survival,
                total: frame.grading.total(),
                cap: frame.binding_cap(rules),
                speed_boosts: frame.grading.boosts,
            }),
            roll_points: frame.roll.filter(|_| !is_activation).map(|roll| roll.points),
            clears: stats.clears,
            spins: stats.spins,
            medals: Medal::ALL.map(|medal| frame.medals.tier(medal)),
            sections: sections.collect(),
            grades: stats.grades().to_vec(),
            exam: rules.qualified.filter(|_| is_heaven).map(|qualified| ExamSummary {
                class: grade.class().to_string(),
                qualified_before: qualified.to_string(),
                verdict: after.as_ref().map(|(verdict, _)| *verdict),
                qualified: after.as_ref().map(|(_, exam)| exam.qualified.to_string()),
                precedent: after.as_ref().and_then(|(_, exam)| exam.precedent.as_ref().map(Class::to_string)),
            }),
            stage: is_activation.then_some(rules.stage),
            deck: is_activation.then(|| frame.cards.deck.size()),
            cards: stats
                .cards()
                .map(|(card, blocked)| CardSummary { card: card.number(), name: card.name(), blocked })
                .collect(),
        }
    }
}
