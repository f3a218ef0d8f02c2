//! Writes the chosen stats of the slots on air to a text file each, for OBS's text sources.

use std::collections::HashMap;
use std::time::Duration;
use std::{fs, io, thread};

use super::Shared;
use crate::fs::write_whole;
use crate::library::LibraryHandle;
use crate::view::Stat;

/// OBS looks at its files once a second.
const INTERVAL: Duration = Duration::from_millis(500);

/// On Windows a file cannot be replaced while OBS reads it. So a failure is reported only after this many rounds of them.
const SILENT_RETRIES: u32 = 10;

/// Runs until the engine closes. A file is written only when its text changes.
pub(super) fn keep(shared: &Shared, library: &LibraryHandle) {
    let (folder, mut written, mut slots, mut failures) = (shared.folders.text(), HashMap::new(), 1, 0_u32);
    loop {
        // Closing the engine ends the wait.
        thread::park_timeout(INTERVAL);
        let stats = match shared.state.lock() {
            state if state.is_closed => return,
            state => state.settings.output.text_files.clone(),
        };
        if stats.is_empty() {
            continue;
        }
        let on_air = shared.snapshot(library);
        // The files of a slot that has gone are emptied.
        slots = on_air.players.len().max(slots);
        let mut write = |stat: Stat, slot: usize| -> io::Result<()> {
            let name = stat.file_name(slot + 1);
            let text = on_air.player(slot).and_then(|player| stat.value(player)).unwrap_or_default();
            if written.get(&name) != Some(&text) {
                fs::create_dir_all(&folder)?;
                write_whole(&folder.join(&name), text.as_bytes())?;
                written.insert(name, text);
            }
            Ok(())
        };
        let mut fault = None;
        for slot in 0..slots {
            for &stat in &stats {
                fault = write(stat, slot).err().or(fault);
            }
        }
        failures = if fault.is_some() { failures.saturating_add(1) } else { 0 };
        if let Some(error) = fault.filter(|_| failures == SILENT_RETRIES) {
            shared.warn(format!("{}: the text files cannot be written: {error}", folder.display()));
        }
    }
}
