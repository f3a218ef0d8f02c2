//! Tracks failed writes. Each writer keeps its data and tries again; meanwhile this module warns the user.

use std::collections::BTreeMap;
use std::fmt;
use std::sync::Arc;
use std::sync::atomic::{AtomicU64, Ordering};

use parking_lot::Mutex;

use super::FileError;

/// Data that is only in memory, with a line for each file.
#[derive(Debug, PartialEq, Eq, thiserror::Error)]
#[error("not everything is saved:\n{}", .0.join("\n"))]
pub struct UnsavedError(Vec<String>);

/// The faults of all writers. Clones share them.
#[derive(Clone)]
pub struct Unsaved {
    faults: Arc<Mutex<BTreeMap<u64, String>>>,
    warn: Arc<dyn Fn(String) + Send + Sync>,
}

impl Unsaved {
    /// `warn` is called from the writers' threads, and may take the engine's lock.
    pub fn new(warn: impl Fn(String) + Send + Sync + 'static) -> Self {
        Self { faults: Arc::default(), warn: Arc::new(warn) }
    }

    /// Registers one more writer. `what` names its data, as in "the event".
    pub fn track(&self, what: impl Into<String>) -> SaveStatus {
        static NEXT_ID: AtomicU64 = AtomicU64::new(0);
        SaveStatus { unsaved: self.clone(), id: NEXT_ID.fetch_add(1, Ordering::Relaxed), what: what.into() }
    }

    pub fn warn(&self, text: String) {
        (self.warn)(text);
    }

    pub fn check(&self) -> Result<(), UnsavedError> {
        let faults: Vec<String> = self.faults.lock().values().cloned().collect();
        if faults.is_empty() { Ok(()) } else { Err(UnsavedError(faults)) }
    }
}

impl fmt::Debug for Unsaved {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Unsaved").field("faults", &self.faults).finish_non_exhaustive()
    }
}

/// One writer's part of [`Unsaved`]. Its last fault stays after it is dropped, since that data is then lost.
#[derive(Debug)]
pub struct SaveStatus {
    unsaved: Unsaved,
    id: u64,
    what: String,
}

impl SaveStatus {
    /// Takes the outcome of an attempt to write everything. A fault is reported when it begins and when it ends.
    pub fn note(&self, outcome: &Result<(), FileError>) {
        match outcome {
            Ok(()) => {
                let earlier = self.unsaved.faults.lock().remove(&self.id);
                if earlier.is_some() {
                    self.warn(format!("Saved {} after all", self.what));
                }
            }
            Err(error) => {
                let fault = format!("Cannot save {}: {error}", self.what);
                let earlier = self.unsaved.faults.lock().insert(self.id, fault.clone());
                if earlier.is_none() {
                    self.warn(format!("{fault}. Stackcast keeps trying until you quit"));
                }
            }
        }
    }

    pub fn warn(&self, text: String) {
        self.unsaved.warn(text);
    }

    pub fn is_saved(&self) -> bool {
        !self.unsaved.faults.lock().contains_key(&self.id)
    }
}
