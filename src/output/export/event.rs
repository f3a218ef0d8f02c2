//! Writes an event's tables as CSV, and its on-air boards as PNG.

use std::path::{Path, PathBuf};
use std::sync::Arc;

use crate::format::event::{rules, tables};
use crate::fs::{Destination, FileError, Folders};
use crate::library::event_file::{Events, file_stem};
use crate::overlay::{Layout, Shot, Theme, standings_pages};
use crate::render::Size;
use crate::tournament::{Event, Journal};
use crate::view::{EventBoard, MatchContext, Snapshot};

#[derive(Clone, Copy, Debug, PartialEq, Eq, clap::ValueEnum)]
pub enum Table {
    Standings,
    Bracket,
    Records,
    Games,
    Log,
    /// With their secrets
    Stations,
}

/// Where the event controls put an event's exports.
pub fn folder(folders: &Folders, event: &Event) -> PathBuf {
    Events::new(folders).folder().join(format!("{}-exports", file_stem(&event.name)))
}

pub fn csv(journal: &Journal, table: Table) -> Vec<u8> {
    let event = journal.event();
    match table {
        Table::Standings => tables::standings(&event.results()),
        Table::Bracket => tables::bracket(&event.results()),
        Table::Records => tables::records(&event.results()),
        Table::Games => tables::games(event),
        Table::Log => tables::log(journal),
        Table::Stations => tables::stations(event),
    }
}

pub fn write_csv(journal: &Journal, table: Table, path: &Path) -> Result<(), FileError> {
    path.parent().map_or(Ok(()), std::fs::create_dir_all).map_err(|error| FileError::new(path, error))?;
    Destination::new(path, &[])?.secret(table == Table::Stations).write(&csv(journal, table))
}

/// Standings of several pages go on in `NAME-2.png`, and so on.
pub fn write_png(event: &Event, table: Table, size: Size, theme: &Theme, path: &Path) -> Result<(), FileError> {
    let results = Arc::new(event.results());
    let boards: Vec<EventBoard> = match table {
        Table::Standings => (0..standings_pages(&results)).map(EventBoard::Standings).collect(),
        Table::Bracket => vec![EventBoard::Bracket],
        Table::Records => vec![EventBoard::Records],
        _ => return Err(FileError::new(path, "only the standings, the bracket and the records are drawn as pictures")),
    };
    let layout = Layout::built_in("full").map_err(|error| FileError::new(path, error))?;
    let (clock, stem) =
        (event.clock.state(jiff::Timestamp::now()), path.file_stem().unwrap_or_default().to_string_lossy());
    for (page, board) in (1..).zip(boards) {
        let match_context =
            MatchContext { event: Some((Arc::clone(&results), clock)), board: Some(board), ..MatchContext::default() };
        let path = if page == 1 { path.to_owned() } else { path.with_file_name(format!("{stem}-{page}.png")) };
        let snapshot = Snapshot::new(Vec::new(), match_context);
        let shot = Shot { snapshot: &snapshot, layout: &layout, size, transparent: false };
        super::write_png(shot, theme, &Destination::new(&path, &[])?)?;
    }
    Ok(())
}

/// Everything but the secrets. The tables come first, since they need no graphics adapter.
pub fn write_all(journal: &Journal, theme: &Theme, folder: &Path) -> Result<(), FileError> {
    let boards = [(Table::Standings, "standings"), (Table::Bracket, "bracket"), (Table::Records, "records")];
    for (table, name) in boards.into_iter().chain([(Table::Games, "games"), (Table::Log, "log")]) {
        write_csv(journal, table, &folder.join(name).with_extension("csv"))?;
    }
    let rules = folder.join("rules.ron");
    Destination::new(&rules, &[])?.write(rules::encode(&journal.event().rules).as_ref())?;
    for (table, name) in boards {
        write_png(journal.event(), table, Size::FULL_HD, theme, &folder.join(name).with_extension("png"))?;
    }
    Ok(())
}
