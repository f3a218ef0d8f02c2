//! The columns of a record sheet, and the headers that they go by.

use std::str::FromStr;

use crate::format::column_choice::UnknownMeaning;
use crate::format::sheet::plain;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Column {
    Name,
    Crash,
    Score,
    Platform,
    Style,
    Proof,
    VideoBest,
    Notes,
    Link,
    Game,
    Region,
    Mode,
    StartLevel,
    Height,
    PlayedBy,
    Lines,
    Level,
    Maxout,
    MaxoutLines,
    TetrisRate,
    Date,
    Time,
    Outcome,
    Rotation,
    Rules,
    Cheats,
    Grade,
    Stage,
    Frames,
    Practice,
    PreScore,
    PreLines,
    PostLines,
    PostLevel,
    Milliseconds,
}

/// Each column's header in an export, and others that are read as it. The community sheet's come first.
#[rustfmt::skip]
const HEADERS: [(Column, &str, &[&str]); 35] = [
    (Column::Name, "Name", &["player", "playername", "username", "nickname"]),
    (Column::Crash, "Cr", &["crash", "crashed"]),
    (Column::Score, "Score", &["points"]),
    (Column::Platform, "Platform", &["emucons"]),
    (Column::Style, "Style", &["tapdas", "playstyle"]),
    (Column::Proof, "Proof", &["prooftype", "prooflevel"]),
    (Column::VideoBest, "Vid PB", &["videopb"]),
    (Column::Notes, "Notes", &["note", "comment", "comments"]),
    (Column::Link, "Proof Link", &["link", "url"]),
    (Column::Game, "Game", &[]),
    (Column::Region, "Region", &[]),
    (Column::Mode, "Mode", &["gametype"]),
    (Column::StartLevel, "Start level", &["start", "startinglevel", "levelstart"]),
    (Column::Height, "Height", &[]),
    (Column::PlayedBy, "Played by", &[]),
    (Column::Lines, "Lines", &[]),
    (Column::Level, "Level", &["lvl", "lv"]),
    (Column::Maxout, "Max-out", &["levellines", "lvllines", "maxoutlevellines"]),
    (Column::MaxoutLines, "Max-out lines", &[]),
    (Column::TetrisRate, "Tetris rate", &["trt"]),
    (Column::Date, "Date", &["datetime", "dateandtime", "dateplayed", "dateachieved"]),
    (Column::Time, "Time", &["duration"]),
    (Column::Outcome, "Outcome", &[]),
    (Column::Rotation, "Rotation", &["rotationsystem"]),
    (Column::Rules, "Rules", &["ruleset"]),
    (Column::Cheats, "Cheats", &[]),
    (Column::Grade, "Grade", &[]),
    (Column::Stage, "Stage", &[]),
    (Column::Frames, "Frames", &[]),
    (Column::Practice, "Practice", &[]),
    (Column::PreScore, "Pre-max score", &["prescore"]),
    (Column::PreLines, "Pre-max lines", &["prelines"]),
    (Column::PostLines, "Post-max lines", &["postlines"]),
    (Column::PostLevel, "Post-max level", &["postlevel"]),
    (Column::Milliseconds, "Time in ms", &["milliseconds", "timems", "durationms"]),
];

/// A heading with one of these words is about a result, and is not the result itself.
const OTHER_FIGURES: [&str; 22] = [
    "at",
    "avg",
    "burn",
    "burned",
    "burnt",
    "date",
    "diff",
    "difference",
    "gap",
    "goal",
    "lead",
    "link",
    "mean",
    "median",
    "old",
    "opponent",
    "per",
    "previous",
    "proof",
    "skill",
    "target",
    "url",
];

/// How surely a heading means its column. Of several headings for one column, the surest is read.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Certainty {
    /// `Level 19 score`
    Mentioned,
    /// `Final score`
    Final,
    /// `Points`
    Alias,
    /// `Score`
    Exact,
    /// The user has said so.
    Chosen,
}

impl Column {
    /// All but the calculator's inputs, and the time in milliseconds.
    pub(super) fn exported() -> impl Iterator<Item = Self> {
        HEADERS.into_iter().map(|(column, ..)| column).take_while(|&column| column != Self::PreScore)
    }

    pub fn header(self) -> &'static str {
        HEADERS[self as usize].1
    }

    /// The column that a heading stands for.
    pub(super) fn of_heading(heading: &str) -> Option<(Self, Certainty)> {
        let letters = plain(heading);
        if let Some(named) = Self::named(&letters) {
            return Some(named);
        }
        // A sheet of matches has `Player 1` and `Player 2`.
        if let Some((Self::Name, _)) = Self::named(letters.trim_end_matches(|it: char| it.is_ascii_digit())) {
            return Some((Self::Name, Certainty::Mentioned));
        }
        let is_final = ["final", "total", "high", "best", "end"].iter().any(|word| letters.starts_with(word));
        Some((Self::mentioned(heading, &letters)?, if is_final { Certainty::Final } else { Certainty::Mentioned }))
    }

    fn named(letters: &str) -> Option<(Self, Certainty)> {
        HEADERS.iter().find_map(|&(column, name, others)| {
            let name = name.bytes().filter(u8::is_ascii_alphanumeric).map(|letter| letter.to_ascii_lowercase());
            if name.eq(letters.bytes()) {
                Some((column, Certainty::Exact))
            } else {
                others.contains(&letters).then_some((column, Certainty::Alias))
            }
        })
    }

    /// A value's heading with more words in it, such as `NTSC 19 Score`.
    fn mentioned(heading: &str, letters: &str) -> Option<Self> {
        let has = |word| letters.contains(word);
        let mut words = heading.split(|letter: char| !letter.is_alphanumeric());
        if ["rollover", "transition", "average", "vid", "rank"].into_iter().any(has) {
            None
        } else if has("max") && has("out") && has("lines") {
            Some(Self::MaxoutLines)
        } else if words.any(|word| OTHER_FIGURES.iter().any(|other| word.eq_ignore_ascii_case(other))) {
            None
        } else if has("score") {
            Some(Self::Score)
        } else if has("lines") {
            Some(Self::Lines)
        } else if (has("level") || has("lvl")) && ["start", "initial", "begin"].into_iter().any(has) {
            Some(Self::StartLevel)
        } else {
            has("level").then_some(Self::Level)
        }
    }

    /// Whether a row with only this and a name is a result.
    pub(super) fn is_result(self) -> bool {
        use Column::*;
        matches!(self, Score | Lines | Level | Maxout | MaxoutLines | Grade | Frames | PreScore)
    }

    pub(super) fn is_text(self) -> bool {
        use Column::*;
        matches!(self, Name | Crash | Platform | Style | Proof | Notes | Link | Game | Region | Date)
    }
}

/// As `--column` names it.
impl FromStr for Column {
    type Err = UnknownMeaning;

    fn from_str(text: &str) -> Result<Self, Self::Err> {
        let known = || HEADERS.iter().map(|&(_, name, _)| name).collect();
        Self::named(&plain(text)).map(|(column, _)| column).ok_or_else(|| UnknownMeaning(known()))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_heading_about_something_else_is_no_result() {
        let column = |heading| Column::of_heading(heading).map(|(column, _)| column);
        for heading in ["Level started", "Starting lvl", "Initial level"] {
            assert_eq!(column(heading), Some(Column::StartLevel), "{heading}");
        }
        for heading in ["Lines burned", "Skill level", "Score per line", "Lines at 29", "Score date"] {
            assert_eq!(column(heading), None, "{heading}");
        }
        assert_eq!(column("Personal best score"), Some(Column::Score));
    }

    #[test]
    fn each_column_is_found_by_its_own_header() {
        for (column, header, _) in HEADERS {
            assert_eq!((column.header(), Column::of_heading(header)), (header, Some((column, Certainty::Exact))));
        }
    }
}
