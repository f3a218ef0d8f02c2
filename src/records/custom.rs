//! Record tables that the user has set up: over several start levels, or for a period or an event. These names are stored.

use jiff::civil::Date;
use jiff::tz::TimeZone;
use serde::{Deserialize, Serialize};

use super::{Catalogue, Category, Entry, EventName, Ranking, RecordTable, Table};

/// The default admits every entry.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default)]
pub struct Limits {
    /// The first and the last day, in local time. With either, entries that have no date are left out.
    pub from: Option<Date>,
    pub until: Option<Date>,
    pub event: Option<EventName>,
}

impl Limits {
    pub fn admit(&self, entry: &Entry, zone: &TimeZone) -> bool {
        let day = || entry.record.date.map(|date| zone.to_datetime(date).date());
        let event = entry.event.as_ref().map(|link| link.event.created);
        self.from.is_none_or(|from| day().is_some_and(|day| day >= from))
            && self.until.is_none_or(|until| day().is_some_and(|day| day <= until))
            && self.event.as_ref().is_none_or(|wanted| event == Some(wanted.created))
    }

    fn period(&self) -> Option<String> {
        match (self.from, self.until) {
            (Some(from), Some(until)) => Some(format!("{from} to {until}")),
            (Some(from), None) => Some(format!("since {from}")),
            (None, until) => until.map(|until| format!("until {until}")),
        }
    }
}

/// The start levels of NES Tetris that a table ranks together.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub enum Starts {
    #[default]
    Any,
    /// From the lowest to the highest. Results with no known start, as in most sheets, take part if these differ.
    Between(u8, u8),
    /// Only the start level and the height that the category has.
    OfCategory,
}

/// Which entries a table ranks, and by what.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Scope {
    pub table: Table,
    pub category: Category,
    #[serde(default)]
    pub starts: Starts,
    #[serde(default)]
    pub limits: Limits,
}

impl Scope {
    fn spans_starts(&self) -> bool {
        match self.starts {
            Starts::Any => true,
            Starts::Between(lowest, highest) => lowest < highest,
            Starts::OfCategory => false,
        }
    }

    fn takes(&self, category: &Category) -> bool {
        let has_start = match (self.starts, category.start_level()) {
            (Starts::OfCategory, _) => *category == self.category,
            (Starts::Between(lowest, highest), Some(start)) => (lowest..=highest).contains(&start.0),
            _ => self.spans_starts() || category.region().is_none(),
        };
        has_start && category.without_start() == self.category.without_start()
    }

    /// As `NTSC · 15–19 start · since 2026-01-01`.
    pub fn text(&self, catalogue: &Catalogue) -> String {
        let with_start = |text: &str| self.category.without_start().with_start_text(text).to_string();
        let category = match self.starts {
            Starts::OfCategory => self.category.to_string(),
            Starts::Any => with_start("any"),
            Starts::Between(lowest, highest) if lowest == highest => with_start(&lowest.to_string()),
            Starts::Between(lowest, highest) => with_start(&format!("{lowest}–{highest}")),
        };
        // The event may have been renamed since the table was set up.
        let named = |event: &EventName| {
            let known = catalogue.events().into_iter().find(|known| known.created == event.created);
            known.unwrap_or(event).name.clone()
        };
        let parts = [Some(category), self.limits.event.as_ref().map(named), self.limits.period()];
        parts.into_iter().flatten().collect::<Vec<_>>().join(" · ")
    }
}

impl Catalogue {
    /// Of an event, only the games that counted there take part.
    pub fn ranking_in(&self, scope: &Scope, zone: &TimeZone) -> Ranking {
        let taken: Vec<bool> = self.categories.iter().map(|category| scope.takes(category)).collect();
        let counted = |entry: &Entry| scope.limits.event.is_none() || entry.event.as_ref().is_some_and(|it| it.counts);
        let items = self.counted().filter(|item| taken[item.category] && counted(&item.entry));
        let items: Vec<_> = items.filter(|item| scope.limits.admit(&item.entry, zone)).collect();
        let ranking = super::ranking::rank(&[scope.table], &scope.category, &items).remove(0);
        Ranking { shows_starts: scope.spans_starts(), ..ranking }
    }
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct CustomTable {
    /// Outputs refer to it by this.
    pub id: u32,
    /// If it is empty, what the table ranks by stands in.
    #[serde(default)]
    pub title: String,
    /// The name of a file in the pictures folder, or empty.
    #[serde(default)]
    pub logo: String,
    pub scope: Scope,
}

impl CustomTable {
    pub fn name(&self) -> String {
        if self.title.trim().is_empty() { self.scope.table.title() } else { self.title.trim().to_owned() }
    }

    pub fn board(&self, ranking: &Ranking, catalogue: &Catalogue, zone: &TimeZone) -> RecordTable {
        let (ranked_by, scope) = (self.scope.table.title(), self.scope.text(catalogue));
        RecordTable {
            subtitle: if self.name() == ranked_by { scope } else { format!("{ranked_by} · {scope}") },
            title: self.name(),
            custom: Some(self.id),
            logo: self.logo.clone(),
            ..RecordTable::new(ranking, zone)
        }
    }
}

/// One record table, for an output to show.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum TableChoice {
    Usual(Table, Category),
    /// By its id.
    Custom(u32),
}

impl RecordTable {
    pub fn is(&self, choice: &TableChoice) -> bool {
        match choice {
            TableChoice::Usual(table, category) => {
                self.custom.is_none() && self.table == *table && self.category == *category
            }
            TableChoice::Custom(id) => self.custom == Some(*id),
        }
    }
}
