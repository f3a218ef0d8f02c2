//! The columns of a record sheet, and the headers that they go by.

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
    PreScore,
    PreLines,
    PostLines,
    PostLevel,
}

/// Each column's header in an export, and others that are read as it. The community sheet's come first.
#[rustfmt::skip]
const HEADERS: [(Column, &str, &[&str]); 33] = [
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
    (Column::Date, "Date", &[]),
    (Column::Time, "Time", &[]),
    (Column::Outcome, "Outcome", &[]),
    (Column::Rotation, "Rotation", &["rotationsystem"]),
    (Column::Rules, "Rules", &["ruleset"]),
    (Column::Cheats, "Cheats", &[]),
    (Column::Grade, "Grade", &[]),
    (Column::Stage, "Stage", &[]),
    (Column::Frames, "Frames", &[]),
    (Column::PreScore, "Pre-max score", &["prescore"]),
    (Column::PreLines, "Pre-max lines", &["prelines"]),
    (Column::PostLines, "Post-max lines", &["postlines"]),
    (Column::PostLevel, "Post-max level", &["postlevel"]),
];

/// Lower-case letters and digits alone.
pub(super) fn plain(text: &str) -> String {
    text.chars().filter(|letter| letter.is_alphanumeric()).flat_map(char::to_lowercase).collect()
}

impl Column {
    /// All but the calculator's inputs.
    pub(super) fn exported() -> impl Iterator<Item = Self> {
        HEADERS.into_iter().map(|(column, ..)| column).take_while(|&column| column != Self::PreScore)
    }

    pub fn header(self) -> &'static str {
        HEADERS[self as usize].1
    }

    fn named(header: &str) -> Option<Self> {
        let found = HEADERS.iter().find(|(_, name, others)| plain(name) == header || others.contains(&header));
        found.map(|&(column, ..)| column)
    }

    /// A value's header with more words in it, such as `NTSC 19 Score`.
    fn mentioned(header: &str) -> Option<Self> {
        let has = |word| header.contains(word);
        match () {
            () if ["rollover", "transition", "average", "vid", "rank"].into_iter().any(has) => None,
            () if has("max") && has("out") && has("lines") => Some(Self::MaxoutLines),
            () if has("score") => Some(Self::Score),
            () if has("lines") => Some(Self::Lines),
            () if has("level") => Some(Self::Level),
            () => None,
        }
    }

    /// Whether a row with only this and a name is a result.
    fn is_result(self) -> bool {
        use Column::*;
        matches!(self, Score | Lines | Level | Maxout | MaxoutLines | Grade | Frames | PreScore)
    }

    pub(super) fn is_text(self) -> bool {
        use Column::*;
        matches!(self, Name | Crash | Platform | Style | Proof | Notes | Link | Game | Region | Date)
    }

    /// The column of each cell, if the row is a header.
    pub(super) fn of_header(cells: &[String]) -> Option<Vec<Option<Self>>> {
        let headers: Vec<String> = cells.iter().map(|cell| plain(cell)).collect();
        let mut columns = vec![None; cells.len()];
        // Of `Level 19 score` and `Final score`, the second is the result.
        let last = |header: &str| {
            let is_last = ["final", "total", "high", "best", "end"].iter().any(|word| header.starts_with(word));
            Self::mentioned(header).filter(|_| is_last)
        };
        for find in [Self::named, last, Self::mentioned] {
            for (index, header) in headers.iter().enumerate() {
                let found = Self::named(header).or_else(|| find(header));
                if columns[index].is_none() && !columns.contains(&found) {
                    columns[index] = found;
                }
            }
        }
        let has_result = columns.iter().flatten().any(|column| column.is_result());
        (has_result && columns.contains(&Some(Self::Name))).then_some(columns)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_final_score_wins_over_an_earlier_one() {
        let columns = Column::of_header(&["Name", "Level 19 score", "Final score"].map(str::to_owned));
        assert_eq!(columns, Some(vec![Some(Column::Name), None, Some(Column::Score)]));
    }

    #[test]
    fn each_column_is_found_by_its_own_header() {
        for (column, header, _) in HEADERS {
            assert_eq!((column.header(), Column::named(&plain(header))), (header, Some(column)));
        }
    }
}
