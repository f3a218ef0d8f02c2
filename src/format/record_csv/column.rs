//! The columns of a record sheet, and the headers that they go by.

use std::str::FromStr;

use strum::IntoStaticStr;

use crate::format::column_choice::UnknownMeaning;
use crate::format::sheet::plain;

#[derive(Clone, Copy, Debug, PartialEq, Eq, IntoStaticStr)]
pub enum Column {
    Name,
    #[strum(serialize = "Cr")]
    Crash,
    Score,
    Platform,
    Style,
    Proof,
    #[strum(serialize = "Vid PB")]
    VideoBest,
    Notes,
    #[strum(serialize = "Proof Link")]
    Link,
    Game,
    Region,
    Mode,
    #[strum(serialize = "Start level")]
    StartLevel,
    Height,
    #[strum(serialize = "Played by")]
    PlayedBy,
    Lines,
    Level,
    #[strum(serialize = "Max-out")]
    Maxout,
    #[strum(serialize = "Max-out lines")]
    MaxoutLines,
    #[strum(serialize = "Tetris rate")]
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
    #[strum(serialize = "Pre-max score")]
    PreScore,
    #[strum(serialize = "Pre-max lines")]
    PreLines,
    #[strum(serialize = "Post-max lines")]
    PostLines,
    #[strum(serialize = "Post-max level")]
    PostLevel,
    #[strum(serialize = "Time in ms")]
    Milliseconds,
}

/// Each column, with the headers that are read as it besides its own. The community sheet's columns come first.
#[rustfmt::skip]
const HEADERS: [(Column, &[&str]); 35] = [
    (Column::Name, &["player", "playername", "username", "nickname"]),
    (Column::Crash, &["crash", "crashed"]),
    (Column::Score, &["points"]),
    (Column::Platform, &["emucons"]),
    (Column::Style, &["tapdas", "playstyle"]),
    (Column::Proof, &["prooftype", "prooflevel"]),
    (Column::VideoBest, &["videopb"]),
    (Column::Notes, &["note", "comment", "comments"]),
    (Column::Link, &["link", "url"]),
    (Column::Game, &[]),
    (Column::Region, &[]),
    (Column::Mode, &["gametype"]),
    (Column::StartLevel, &["start", "startinglevel", "levelstart"]),
    (Column::Height, &[]),
    (Column::PlayedBy, &[]),
    (Column::Lines, &[]),
    (Column::Level, &["lvl", "lv"]),
    (Column::Maxout, &["levellines", "lvllines", "maxoutlevellines"]),
    (Column::MaxoutLines, &[]),
    (Column::TetrisRate, &["trt"]),
    (Column::Date, &["datetime", "dateandtime", "dateplayed", "dateachieved"]),
    (Column::Time, &["duration"]),
    (Column::Outcome, &[]),
    (Column::Rotation, &["rotationsystem"]),
    (Column::Rules, &["ruleset"]),
    (Column::Cheats, &[]),
    (Column::Grade, &[]),
    (Column::Stage, &[]),
    (Column::Frames, &[]),
    (Column::Practice, &[]),
    (Column::PreScore, &["prescore"]),
    (Column::PreLines, &["prelines"]),
    (Column::PostLines, &["postlines"]),
    (Column::PostLevel, &["postlevel"]),
    (Column::Milliseconds, &["milliseconds", "timems", "durationms"]),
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
        HEADERS.into_iter().map(|(column, _)| column).take_while(|&column| column != Self::PreScore)
    }

    pub fn header(self) -> &'static str {
        self.into()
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
        HEADERS.iter().find_map(|&(column, others)| {
            let name =
                column.header().bytes().filter(u8::is_ascii_alphanumeric).map(|letter| letter.to_ascii_lowercase());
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
        let known = || HEADERS.iter().map(|&(column, _)| column.header()).collect();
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
        for (column, _) in HEADERS {
            assert_eq!(Column::of_heading(column.header()), Some((column, Certainty::Exact)));
        }
    }
}
