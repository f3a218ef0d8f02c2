//! A record table as text, ready to draw or print.

use jiff::tz::TimeZone;
use jiff::{SignedDuration, Timestamp};

use super::{Category, Contest, EntryId, Place, Ranking, Source, Table};

/// The most places that a board holds. Its ranking is not cut short.
const BOARD_ROWS: usize = 100;

#[derive(Clone, Copy, Debug, PartialEq, Eq, strum::IntoStaticStr)]
pub enum Heading {
    Player,
    Score,
    #[strum(serialize = "Max-out")]
    Maxout,
    #[strum(serialize = "At lines")]
    MaxoutLines,
    Lines,
    Level,
    Grade,
    Time,
    Stage,
    Frames,
    Start,
    Style,
    Date,
}

impl Heading {
    pub fn name(self) -> &'static str {
        self.into()
    }

    /// Whether its cells are set flush right.
    pub fn is_numeric(self) -> bool {
        !matches!(self, Self::Player | Self::Style)
    }

    /// Empty if the entry lacks the stat.
    pub fn cell(self, place: &Place, zone: &TimeZone) -> String {
        let record = &place.entry.record;
        let stats = &record.figures;
        let text = match self {
            Self::Player => Some(record.player.clone()),
            Self::Score => Table::Score.value_text(stats),
            Self::Maxout => Table::Maxout.value_text(stats),
            Self::MaxoutLines => stats.maxout.as_ref().and_then(|at| at.lines).map(|lines| format!("{lines:.3}")),
            Self::Lines => Table::Lines.value_text(stats),
            Self::Level => Table::Level.value_text(stats),
            Self::Grade => Table::Grade.value_text(stats),
            Self::Time => Table::Time.value_text(stats),
            Self::Stage => place.stage.map(|time| time.stage.to_string()),
            Self::Frames => place.stage.map(|time| time.frames.to_string()),
            Self::Start => record.category.start_level().map(|level| level.to_string()),
            Self::Style => record.credits.as_ref().map(|credits| credits.style.clone()),
            Self::Date => record.date.map(|date| zone.to_datetime(date).date().to_string()),
        };
        text.unwrap_or_default()
    }
}

impl Ranking {
    /// The player, the stat that is ranked, and those others that some leading place has.
    pub fn headings(&self) -> Vec<Heading> {
        use Heading::*;
        let is_mob4 = matches!(self.category.contest, Contest::Mob4 { .. });
        let (ranked, others): (Heading, &[Heading]) = match self.table {
            Table::Score => (Score, &[Maxout, Lines, Level, Stage]),
            Table::Maxout => (Maxout, &[MaxoutLines, Score]),
            Table::Lines => (Lines, &[Level, Score]),
            Table::Level if is_mob4 => (Level, &[Time, Grade]),
            Table::Level => (Level, &[Lines, Score]),
            Table::Grade => (Grade, &[Level, Time]),
            Table::Time => (Time, &[Grade]),
            Table::Stage => (Stage, &[Frames, Score]),
            Table::StageBests | Table::Frames(_) => (Frames, &[]),
        };
        let is_used = |heading: &Heading| {
            self.places.iter().take(BOARD_ROWS).any(|place| !heading.cell(place, &TimeZone::UTC).is_empty())
        };
        let others = others.iter().copied().chain(self.shows_starts.then_some(Start)).chain([Style, Date]);
        [Player, ranked].into_iter().chain(others.filter(is_used)).collect()
    }

    /// The heading of the column that [`Self::number`] fills.
    pub fn number_heading(&self) -> &'static str {
        if self.table == Table::StageBests { "Stage" } else { "Rank" }
    }

    /// The rank of the place at `index`, from 1. Among stage records it is the stage.
    pub fn number(&self, index: usize) -> usize {
        let stage = self.places.get(index).and_then(|place| place.stage).filter(|_| self.table == Table::StageBests);
        stage.map_or(index + 1, |time| time.stage.into())
    }
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct RecordTable {
    pub table: Table,
    pub category: Category,
    pub title: String,
    pub subtitle: String,
    /// The id of the [`super::CustomTable`] that it is, and that one's logo.
    pub custom: Option<u32>,
    pub logo: String,
    /// `Rank`, or `Stage`.
    pub rank_heading: &'static str,
    /// The first is the player, and the second the stat that is ranked.
    pub columns: Vec<Heading>,
    /// The leading hundred at most.
    pub rows: Vec<RecordRow>,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct RecordRow {
    pub rank: usize,
    /// One for each column.
    pub cells: Vec<String>,
    pub entry: EntryId,
    /// When the entry was added, unless it came with a whole CSV file.
    pub added: Option<Timestamp>,
}

impl RecordTable {
    /// An entry is marked as new for this long.
    pub const NEW_FOR: SignedDuration = SignedDuration::from_mins(10);

    pub fn with_rows(&self, rows: Vec<RecordRow>) -> Self {
        Self {
            category: self.category.clone(),
            title: self.title.clone(),
            subtitle: self.subtitle.clone(),
            logo: self.logo.clone(),
            columns: self.columns.clone(),
            rows,
            ..*self
        }
    }

    pub fn new(ranking: &Ranking, zone: &TimeZone) -> Self {
        let columns = ranking.headings();
        let row = |(index, place): (usize, &Place)| RecordRow {
            rank: ranking.number(index),
            cells: columns.iter().map(|heading| heading.cell(place, zone)).collect(),
            entry: place.entry.id,
            added: (place.entry.source != Source::Csv).then_some(place.entry.added),
        };
        Self {
            table: ranking.table,
            category: ranking.category.clone(),
            title: ranking.table.title(),
            subtitle: ranking.category.to_string(),
            custom: None,
            logo: String::new(),
            rank_heading: ranking.number_heading(),
            rows: ranking.places.iter().take(BOARD_ROWS).enumerate().map(row).collect(),
            columns,
        }
    }
}
