//! The log of an event, which only ever grows.
//!
//! Stations add to it all the time, so any entry can be undone, and not only the last. The event is
//! then folded again without it. An action that rested on it lapses, and returns if it is redone.

use jiff::Timestamp;
use serde::{Deserialize, Serialize};
use strum::IntoStaticStr;

use super::action::require;
use super::{Action, EntryId, Event, Refusal, Submission};

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, IntoStaticStr)]
#[serde(rename_all = "lowercase")]
#[strum(serialize_all = "lowercase")]
pub enum Author {
    Desk,
    Station,
    /// An automatic award.
    Rules,
    Scorekeeper,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct JournalEntry {
    pub at: Timestamp,
    pub by: Author,
    pub action: Action,
    /// Only a scorekeeper's entry has one.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub submission: Option<Submission>,
}

impl JournalEntry {
    pub fn new(at: Timestamp, by: Author, action: Action) -> Self {
        Self { at, by, action, submission: None }
    }

    /// As in the log's CSV: `desk`, or `scorekeeper Front door`.
    pub fn author_text(&self) -> String {
        let by: &str = self.by.into();
        self.submission.as_ref().map_or_else(|| by.to_owned(), |submission| format!("{by} {}", submission.scorekeeper))
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, IntoStaticStr)]
#[strum(serialize_all = "lowercase")]
pub enum Force {
    Applied,
    Undone,
    /// The action depended on something that was undone.
    Lapsed,
}

#[derive(Clone, Debug, PartialEq)]
pub struct LogLine {
    pub id: EntryId,
    pub entry: JournalEntry,
    pub force: Force,
    pub text: String,
}

impl LogLine {
    pub fn can_be_undone(&self) -> bool {
        self.force != Force::Undone
            && !matches!(self.entry.action, Action::Create { .. } | Action::Undo { .. } | Action::Redo { .. })
    }
}

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Journal {
    lines: Vec<LogLine>,
    event: Event,
}

impl Journal {
    pub fn replay(entries: impl IntoIterator<Item = JournalEntry>) -> Self {
        let mut journal = Self::default();
        for entry in entries {
            // An undo that cannot be carried out stays in the log, and has no effect.
            let _ = journal.mark(&entry.action);
            journal.push(entry, String::new());
        }
        journal.fold();
        journal
    }

    pub fn event(&self) -> &Event {
        &self.event
    }

    pub fn lines(&self) -> &[LogLine] {
        &self.lines
    }

    pub fn line(&self, id: EntryId) -> Option<&LogLine> {
        self.lines.get((id.0 as usize).checked_sub(1)?)
    }

    /// Whether it has been recorded, even if it has been undone since.
    pub fn has_submission(&self, submission: &Submission) -> bool {
        self.lines.iter().rev().any(|line| line.entry.submission.as_ref() == Some(submission))
    }

    /// Adds an entry, unless the event refuses its action.
    pub fn record(&mut self, entry: JournalEntry) -> Result<(), Refusal> {
        self.event.check_new_names(&entry.action)?;
        let text = self.event.describe(&entry.action);
        let is_undo_or_redo = matches!(entry.action, Action::Undo { .. } | Action::Redo { .. });
        self.mark(&entry.action)?;
        self.event.apply(&entry.action, entry.at)?;
        self.push(entry, text);
        if is_undo_or_redo {
            self.fold();
        }
        Ok(())
    }

    fn push(&mut self, entry: JournalEntry, text: String) {
        self.lines.push(LogLine { id: EntryId(self.lines.len() as u32 + 1), entry, force: Force::Applied, text });
    }

    /// Marks the entry that an undo or a redo names. Any other action is ignored.
    fn mark(&mut self, action: &Action) -> Result<(), Refusal> {
        let (Action::Undo { entry } | Action::Redo { entry }) = *action else { return Ok(()) };
        let index = (entry.0 as usize).checked_sub(1);
        let line = index.and_then(|index| self.lines.get_mut(index)).ok_or(Refusal::Missing("entry"))?;
        line.force = match action {
            Action::Undo { .. } => require(line.can_be_undone(), "That entry cannot be undone").map(|()| Force::Undone),
            _ => require(line.force == Force::Undone, "That entry is not undone").map(|()| Force::Applied),
        }?;
        Ok(())
    }

    fn fold(&mut self) {
        self.event = Event::default();
        for line in &mut self.lines {
            let JournalEntry { at, action, .. } = &line.entry;
            line.text = self.event.describe(action);
            if line.force != Force::Undone {
                line.force = self.event.apply(action, *at).map_or(Force::Lapsed, |()| Force::Applied);
            }
            if line.force != Force::Applied {
                self.event.skip(action);
            }
        }
    }

    /// What a plain undo takes back: the latest action or award, whatever the stations have added since.
    pub fn undoable(&self) -> Option<&LogLine> {
        self.lines
            .iter()
            .rfind(|line| line.entry.by != Author::Station && line.force == Force::Applied && line.can_be_undone())
    }

    /// What a plain redo brings back: the last thing undone, until the organizer does something new.
    pub fn redoable(&self) -> Option<&LogLine> {
        let by_organizer = self.lines.iter().rev().filter(|line| line.entry.by == Author::Desk);
        let mut targets = by_organizer.map_while(|line| match line.entry.action {
            Action::Undo { entry } | Action::Redo { entry } => self.line(entry),
            _ => None,
        });
        targets.find(|line| line.force == Force::Undone)
    }
}
