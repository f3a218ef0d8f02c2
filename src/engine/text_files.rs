//! Writes the chosen stats of the slots on air to a text file each, for OBS's text sources.

use std::collections::HashMap;
use std::time::Duration;
use std::{fs, io, thread};

use super::Shared;
use crate::config::preferences::Stat;
use crate::fs::write_whole;
use crate::library::LibraryHandle;
use crate::records::{RecordStats, Table};
use crate::view::{AnyView, Snapshot};

/// OBS looks at its files once a second.
const INTERVAL: Duration = Duration::from_millis(500);

/// Empty where the slot has no such stat.
fn text(stat: Stat, on_air: &Snapshot, slot: usize) -> Option<String> {
    let view = on_air.players.get(slot)?;
    let (stats, bests) = match view {
        AnyView::Tetris(view) => {
            (view.shown.map(|_| RecordStats::of_tetris(&view.stats)).unwrap_or_default(), &view.bests)
        }
        AnyView::Flipull(view) => (RecordStats::of_flipull(&view.run, &view.frame), &view.bests),
        AnyView::Mob4(view) => (RecordStats::of_mob4(&view.stats), &view.bests),
        AnyView::Records(_) => return None,
    };
    let tetris = view.tetris().filter(|view| view.shown.is_some()).map(|view| &view.stats);
    match stat {
        Stat::Name => view.header().map(|header| header.player.clone()),
        Stat::Score => Table::Score.figure(&stats),
        Stat::Lines => Table::Lines.figure(&stats),
        Stat::Level if let AnyView::Flipull(view) = view => Some((u16::from(view.frame.stage) + 1).to_string()),
        Stat::Level => Table::Level.figure(&stats),
        Stat::MaxOut => Table::Maxout.figure(&stats),
        Stat::Grade => Table::Grade.figure(&stats),
        Stat::TetrisRate => stats.tetris_rate.map(crate::stats::percent),
        Stat::Burn => Some(tetris?.clears.running_burn().to_string()),
        Stat::Drought => Some(tetris?.pieces.drought(crate::game::tetris::Piece::I).current.to_string()),
        Stat::Best => {
            bests.as_ref()?.personal.bests.tables.first().and_then(|(table, it)| table.figure(&it.record.figures))
        }
        Stat::GamesToday => Some(bests.as_ref()?.personal.today.len().to_string()),
        Stat::Hearts => on_air.match_context.entrants.get(slot)?.hearts.map(|hearts| hearts.won.to_string()),
    }
}

/// Runs until the engine closes. A file is written only when its text changes.
pub(super) fn keep(shared: &Shared, library: &LibraryHandle) {
    let (folder, mut written, mut slots, mut has_failed) = (shared.folders.text(), HashMap::new(), 1, false);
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
            let (name, text) = (stat.file_name(slot + 1), text(stat, &on_air, slot).unwrap_or_default());
            if written.get(&name) != Some(&text) {
                fs::create_dir_all(&folder)?;
                write_whole(&folder.join(&name), text.as_bytes())?;
                written.insert(name, text);
            }
            Ok(())
        };
        let fault = (0..slots).try_for_each(|slot| stats.iter().try_for_each(|&stat| write(stat, slot))).err();
        if !std::mem::replace(&mut has_failed, fault.is_some())
            && let Some(error) = fault
        {
            shared.warn(format!("{}: the text files cannot be written: {error}", folder.display()));
        }
    }
}
