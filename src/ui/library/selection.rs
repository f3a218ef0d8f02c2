//! The entries that are selected in a table.

use std::sync::Arc;

use crate::records::{Catalogue, Entry, EntryId};
use crate::ui::table::Click;

#[derive(Default)]
pub struct Selection {
    pub ids: Vec<EntryId>,
}

impl Selection {
    pub fn has(&self, id: EntryId) -> bool {
        self.ids.contains(&id)
    }

    pub fn entries(&self, catalogue: &Catalogue) -> Vec<Arc<Entry>> {
        self.ids.iter().filter_map(|&id| catalogue.get(id).cloned()).collect()
    }

    pub fn click(&mut self, click: Click, id: EntryId) {
        match click {
            Click::Tick(_) if self.has(id) => self.ids.retain(|&other| other != id),
            Click::Tick(_) => self.ids.push(id),
            _ => self.ids = vec![id],
        }
    }
}
