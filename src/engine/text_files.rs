//! Writes the chosen figures of the seats on air to a text file each, for OBS's text sources.

use std::collections::HashMap;
use std::time::Duration;
use std::{fs, io, thread};

use super::Shared;
use crate::config::preferences::Figure;
use crate::fs::write_whole;
use crate::library::Librarian;
use crate::records::{Figures, Table};
use crate::view::{OnAir, View};

/// OBS looks at its files once a second.
const INTERVAL: Duration = Duration::from_millis(500);

/// Empty where the seat has no such figure.
fn text(figure: Figure, on_air: &OnAir, seat: usize) -> Option<String> {
    let view = on_air.seats.get(seat)?;
    let (figures, past) = match view {
        View::Tetris(view) => (view.sight.map(|_| Figures::of_tetris(&view.stats)).unwrap_or_default(), &view.past),
        View::Flipull(view) => (Figures::of_flipull(&view.run, &view.frame), &view.past),
        View::Mob4(view) => (Figures::of_mob4(&view.stats), &view.past),
        View::Records(_) => return None,
    };
    let stats = view.tetris().filter(|view| view.sight.is_some()).map(|view| &view.stats);
    match figure {
        Figure::Name => view.header().map(|header| header.player.clone()),
        Figure::Score => Table::Score.figure(&figures),
        Figure::Lines => Table::Lines.figure(&figures),
        Figure::Level if let View::Flipull(view) = view => Some((u16::from(view.frame.stage) + 1).to_string()),
        Figure::Level => Table::Level.figure(&figures),
        Figure::MaxOut => Table::Maxout.figure(&figures),
        Figure::Grade => Table::Grade.figure(&figures),
        Figure::TetrisRate => figures.tetris_rate.map(crate::stats::percent),
        Figure::Burn => Some(stats?.clears.running_burn().to_string()),
        Figure::Drought => Some(stats?.pieces.drought(crate::game::tetris::Piece::I).current.to_string()),
        Figure::Best => {
            past.as_ref()?.personal.bests.tables.first().and_then(|(table, it)| table.figure(&it.record.figures))
        }
        Figure::GamesToday => Some(past.as_ref()?.personal.today.len().to_string()),
        Figure::Hearts => on_air.billing.entrants.get(seat)?.hearts.map(|hearts| hearts.won.to_string()),
    }
}

/// Runs until the engine closes. A file is written only when its text changes.
pub(super) fn keep(shared: &Shared, librarian: &Librarian) {
    let (folder, mut written, mut seats, mut has_failed) = (shared.folders.text(), HashMap::new(), 1, false);
    loop {
        thread::sleep(INTERVAL);
        let figures = match shared.state.lock() {
            state if state.is_closed => return,
            state => state.settings.output.text_files.clone(),
        };
        if figures.is_empty() {
            continue;
        }
        let on_air = shared.programme(librarian);
        // The files of a seat that has gone are emptied.
        seats = on_air.seats.len().max(seats);
        let mut write = |figure: Figure, seat: usize| -> io::Result<()> {
            let (name, text) = (figure.file_name(seat + 1), text(figure, &on_air, seat).unwrap_or_default());
            if written.get(&name) != Some(&text) {
                fs::create_dir_all(&folder)?;
                write_whole(&folder.join(&name), text.as_bytes())?;
                written.insert(name, text);
            }
            Ok(())
        };
        let fault = (0..seats).try_for_each(|seat| figures.iter().try_for_each(|&figure| write(figure, seat))).err();
        if !std::mem::replace(&mut has_failed, fault.is_some())
            && let Some(error) = fault
        {
            shared.warn(format!("{}: the text files cannot be written: {error}", folder.display()));
        }
    }
}
