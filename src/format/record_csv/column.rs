//! The columns of a record sheet, and the headers that they go by.

use std::str::FromStr;

use strum::{EnumIter, EnumProperty, IntoEnumIterator, IntoStaticStr};

use crate::format::column_choice::UnknownMeaning;
use crate::format::sheet::plain;

/// In the order of an export, with the community sheet's columns first. `aliases` are other headings that are read
/// as the column.
#[derive(Clone, Copy, Debug, PartialEq, Eq, EnumIter, EnumProperty, IntoStaticStr)]
pub enum Column {
    #[strum(props(aliases = "player playername username nickname"))]
    Name,
    #[strum(to_string = "Cr", props(aliases = "crash crashed"))]
    Crash,
    #[strum(props(aliases = "points"))]
    Score,
    #[strum(props(aliases = "emucons"))]
    Platform,
    #[strum(props(aliases = "tapdas playstyle"))]
    Style,
    #[strum(props(aliases = "prooftype prooflevel"))]
    Proof,
    #[strum(to_string = "Vid PB", props(aliases = "videopb"))]
    VideoBest,
    #[strum(props(aliases = "note comment comments"))]
    Notes,
    #[strum(to_string = "Proof Link", props(aliases = "link url"))]
    Link,
    Game,
    Region,
    #[strum(props(aliases = "gametype"))]
    Mode,
    #[strum(to_string = "Start level", props(aliases = "start startinglevel levelstart"))]
    StartLevel,
    Height,
    #[strum(to_string = "Played by")]
    PlayedBy,
    Lines,
    #[strum(props(aliases = "lvl lv"))]
    Level,
    #[strum(to_string = "Max-out", props(aliases = "levellines lvllines maxoutlevellines"))]
    Maxout,
    #[strum(to_string = "Max-out lines")]
    MaxoutLines,
    #[strum(to_string = "Tetris rate", props(aliases = "trt"))]
    TetrisRate,
    #[strum(props(aliases = "datetime dateandtime dateplayed dateachieved"))]
    Date,
    #[strum(props(aliases = "duration"))]
    Time,
    Outcome,
    #[strum(props(aliases = "rotationsystem"))]
    Rotation,
    #[strum(props(aliases = "ruleset"))]
    Rules,
    Cheats,
    Grade,
    Stage,
    Frames,
    Practice,
    #[strum(to_string = "Pre-max score", props(aliases = "prescore"))]
    PreScore,
    #[strum(to_string = "Pre-max lines", props(aliases = "prelines"))]
    PreLines,
    #[strum(to_string = "Post-max lines", props(aliases = "postlines"))]
    PostLines,
    #[strum(to_string = "Post-max level", props(aliases = "postlevel"))]
    PostLevel,
    #[strum(to_string = "Time in ms", props(aliases = "milliseconds timems durationms"))]
    Milliseconds,
}

/// A heading with one of these words is about a result, and is not the result itself.
const OTHER_STATS: [&str; 22] = [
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
        Self::iter().take_while(|&column| column != Self::PreScore)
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
        Self::iter().find_map(|column| {
            let name =
                column.header().bytes().filter(u8::is_ascii_alphanumeric).map(|letter| letter.to_ascii_lowercase());
            if name.eq(letters.bytes()) {
                Some((column, Certainty::Exact))
            } else {
                column
                    .get_str("aliases")?
                    .split(' ')
                    .any(|alias| alias == letters)
                    .then_some((column, Certainty::Alias))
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
        } else if words.any(|word| OTHER_STATS.iter().any(|other| word.eq_ignore_ascii_case(other))) {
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
        let headers = || Self::iter().map(Self::header).collect();
        Self::named(&plain(text)).map(|(column, _)| column).ok_or_else(|| UnknownMeaning(headers()))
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
        for column in Column::iter() {
            assert_eq!(Column::of_heading(column.header()), Some((column, Certainty::Exact)));
        }
    }
}
