//! One result, whether it was measured from a replay, typed in or read from a sheet.

use std::fmt;

use jiff::Timestamp;
use serde::{Deserialize, Serialize};
use strum::IntoStaticStr;

use super::Category;
use crate::game::tetris::{Clear, Level, Lines, Score};
use crate::game::{Millis, mob4};
use crate::stats::MaxOut;
use crate::timeline::{Tally, Totals, fold_name};

pub const MAX_NOTE_LETTERS: usize = 1000;
/// Stands in for an unknown start. Starts from 15 to 25 all level up at the same line counts.
const USUAL_START: Level = Level(18);
/// Even singles from level 0 have reached 999,999 by here, in an unmodified game.
pub(super) const LATEST_MAXOUT: u16 = 720;
pub(super) const MAX_MAXOUT_LINES: u16 = 4000;

#[derive(Clone, Debug, PartialEq)]
pub struct Record {
    pub player: String,
    pub category: Category,
    /// In whole milliseconds.
    pub date: Option<Timestamp>,
    pub note: String,
    pub figures: RecordStats,
    pub credits: Option<Box<Credits>>,
}

/// A stat is absent where the game has none, or the sheet did not give it.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct RecordStats {
    pub score: Option<Score>,
    pub lines: Option<Lines>,
    /// MoB4's goes up to 1000; in its Activation mode this is the stage.
    pub level: Option<u16>,
    pub maxout: Option<RecordedMaxOut>,
    /// From 0 to 1.
    pub tetris_rate: Option<f64>,
    pub time: Option<Millis>,
    pub grade: Option<Grade>,
    /// Flipull's cleared stages, in rising order.
    pub stages: Vec<StageTime>,
    pub outcome: Option<Outcome>,
    /// Why this result stays out of bests, records, pace and averages.
    pub practice: Option<String>,
}

/// The community sheet's columns that describe a result and do not rank it.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default)]
pub struct Credits {
    /// The cartridge crashed.
    pub crashed: bool,
    pub platform: String,
    pub style: String,
    pub proof: String,
    pub video_best: String,
    pub link: String,
}

/// A MoB4 grade.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Grade {
    /// Higher is better.
    pub rank: u16,
    pub name: String,
}

impl Grade {
    /// None where the mode shows no grade.
    pub fn of(mode: mob4::Mode, grade: mob4::Grade) -> Option<Self> {
        Some(Self { rank: grade.stored().0.into(), name: mode.grade_name(grade)? })
    }

    /// Reads a grade's name. `Omega`, `Ankh` and `L` can be typed for Ω, ☥ and 🜏.
    pub fn named(mode: mob4::Mode, text: &str) -> Option<Self> {
        let typed = |name: &str| {
            let name = name.to_lowercase().replace([' ', '-'], "");
            name.replace('ω', "omega").replace('☥', "ankh").replace('🜏', "l")
        };
        let mut grades = (0..=mob4::Grade::MAX.0).filter_map(|grade| Self::of(mode, mob4::Grade(grade)));
        grades.find(|grade| typed(&grade.name) == typed(text))
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct StageTime {
    /// From 1, as on screen.
    pub stage: u16,
    pub frames: u32,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, IntoStaticStr)]
#[serde(rename_all = "lowercase")]
pub enum Outcome {
    /// Played until it was lost.
    #[strum(serialize = "Game over")]
    Over,
    Completed,
    Unfinished,
    /// The replay breaks off, as after a crash.
    Recovered,
}

impl Outcome {
    pub const ALL: [Self; 4] = [Self::Over, Self::Completed, Self::Unfinished, Self::Recovered];

    pub fn name(self) -> &'static str {
        self.into()
    }
}

/// How early 999,999 was reached.
#[derive(Clone, Debug, PartialEq)]
pub struct RecordedMaxOut {
    /// Level+lines, to show.
    pub text: String,
    /// Unrounded max-out lines, to rank by. Level+lines before the first level-up does not give them.
    pub lines: Option<f64>,
}

impl From<MaxOut> for RecordedMaxOut {
    fn from(maxout: MaxOut) -> Self {
        Self { text: maxout.level_lines().to_string(), lines: Some(maxout.lines()) }
    }
}

impl RecordedMaxOut {
    pub fn at_lines(lines: f64, start: Option<Level>) -> Self {
        // The nudge rounds a written tie up, as the whole-number arithmetic of a game does.
        let hundredths = (lines * 100.0 + 1e-6).round() as u32;
        let level = start.unwrap_or(USUAL_START).after(Lines(0), Lines((hundredths / 100) as u16));
        Self { text: level_lines(level, hundredths % 1000), lines: Some(lines) }
    }

    pub fn at_level(level: Level, hundredths: u32, start: Option<Level>) -> Self {
        let start = start.unwrap_or(USUAL_START);
        let mut tens = (0..LATEST_MAXOUT / 10).filter(|tens| start.after(Lines(0), Lines(tens * 10)) == level);
        let only = tens.next().filter(|_| tens.next().is_none());
        let lines = only.map(|tens| f64::from(u32::from(tens) * 1000 + hundredths) / 100.0);
        Self { text: level_lines(level, hundredths), lines }
    }

    /// From the `score` and `lines` before the clear and the `level` after it. None if the points fall short.
    pub fn by_clear(
        score: Score,
        lines: Lines,
        clear: Option<Clear>,
        level: Level,
        start: Option<Level>,
    ) -> Option<Self> {
        let reaches = score.plus(clear.map_or(Score::MAX_DROP, |clear| clear.points(level))) >= Score::CAP;
        let lines_after = lines.plus(clear.map_or(0, Clear::rows));
        let rose = match start {
            Some(start) => start.after(Lines(0), lines) != start.after(Lines(0), lines_after),
            None => lines.0 / 10 != lines_after.0 / 10,
        };
        let before = Totals { score, lines, level: Level(level.0.saturating_sub(rose.into())) };
        let after = Totals { score: Score::CAP, lines: lines_after, level };
        (score < Score::CAP && reaches).then(|| MaxOut::of(&Tally { clear, before, after, points_level: level }).into())
    }
}

fn level_lines(level: Level, hundredths: u32) -> String {
    format!("{:02}+{}.{:02}", level.0, hundredths / 100, hundredths % 100)
}

/// A time as MoB4 shows it: `mm:ss.cc`.
pub struct Clock(pub Millis);

impl fmt::Display for Clock {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let hundredths = self.0.0 / 10;
        write!(f, "{:02}:{:02}.{:02}", hundredths / 6000, hundredths / 100 % 60, hundredths % 100)
    }
}

/// A note on one line, and within the limit.
pub fn clean_note(note: &str) -> String {
    let words = note.split(|letter: char| letter.is_control() || letter == ' ').filter(|word| !word.is_empty());
    words.collect::<Vec<_>>().join(" ").chars().take(MAX_NOTE_LETTERS).collect()
}

/// Names that differ only in letter case, spacing or Unicode form are one player.
pub fn player_key(name: &str) -> String {
    fold_name(&name.split_whitespace().collect::<Vec<_>>().join(" "))
}

impl Record {
    /// Equal for the same result, also after a spreadsheet has shortened its decimals. Notes do not count.
    pub fn identity(&self) -> u128 {
        let RecordStats { score, lines, level, maxout, grade, stages, .. } = &self.figures;
        let maxout = maxout.as_ref().map(|at| at.lines.map_or_else(|| at.text.clone(), |lines| format!("{lines:.6}")));
        let (date, grade) = (self.date.map(Timestamp::as_millisecond), grade.as_ref().map(|grade| grade.rank));
        let time = self.figures.time.map(|time| time.0 / 10);
        let facts = (player_key(&self.player), &self.category, date, score, lines, level, maxout, grade, time, stages);
        xxhash_rust::xxh3::xxh3_128(format!("{facts:?}").as_bytes())
    }
}
