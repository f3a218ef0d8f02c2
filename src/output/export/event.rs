//! Writes an event's tables as CSV, its on-air boards as PNG, and its results as a web page.

use std::path::{Path, PathBuf};
use std::sync::Arc;

use crate::format::event::{page, rules, tables};
use crate::fs::{Destination, FileError, Folders};
use crate::library::event_file::{Events, file_stem};
use crate::overlay::{Layout, Shot, Theme, placement_pages, standings_pages};
use crate::render::Size;
use crate::tournament::{Event, Journal};
use crate::view::{EventBoard, MatchContext, Presentation, Snapshot};

#[derive(Clone, Copy, Debug, PartialEq, Eq, clap::ValueEnum)]
pub enum Table {
    Standings,
    Bracket,
    Records,
    Games,
    Log,
    /// With their secrets
    Stations,
    /// The final places
    Placements,
    /// The roster, with countries and check-ins
    Players,
    /// With their tokens
    Scorekeepers,
    /// One web page with everything, to publish
    Results,
}

/// Where the event controls put an event's exports.
pub fn folder(folders: &Folders, event: &Event) -> PathBuf {
    Events::new(folders).folder().join(format!("{}-exports", file_stem(&event.name)))
}

/// CSV, or for the results HTML.
pub fn text(journal: &Journal, table: Table) -> Vec<u8> {
    let event = journal.event();
    match table {
        Table::Standings => tables::standings(&event.results()),
        Table::Bracket => tables::bracket(&event.results()),
        Table::Records => tables::records(&event.results()),
        Table::Games => tables::games(event),
        Table::Log => tables::log(journal),
        Table::Stations => tables::stations(event),
        Table::Placements => tables::placements(&event.results()),
        Table::Players => tables::players(event),
        Table::Scorekeepers => tables::scorekeepers(event),
        Table::Results => page::results(event, &event.results(), &jiff::tz::TimeZone::system()).into_bytes(),
    }
}

pub fn write_text(journal: &Journal, table: Table, path: &Path) -> Result<(), FileError> {
    path.parent().map_or(Ok(()), std::fs::create_dir_all).map_err(|error| FileError::new(path, error))?;
    Destination::new(path, &[])?
        .secret(matches!(table, Table::Stations | Table::Scorekeepers))
        .write(&text(journal, table))
}

/// A board of several pages goes on in `NAME-2.png`, and so on.
pub fn write_png(event: &Event, table: Table, size: Size, theme: &Theme, path: &Path) -> Result<(), FileError> {
    let results = Arc::new(event.results());
    let boards: Vec<EventBoard> = match table {
        Table::Standings => (0..standings_pages(&results)).map(EventBoard::Standings).collect(),
        Table::Bracket => results.bracket_pages().into_iter().map(EventBoard::Bracket).collect(),
        Table::Placements => (0..placement_pages(&results)).map(EventBoard::Placements).collect(),
        Table::Records => vec![EventBoard::Records],
        _ => return Err(FileError::new(path, "only standings, bracket, placements and records are drawn as pictures")),
    };
    let layout = Layout::built_in("full").map_err(|error| FileError::new(path, error))?;
    let (clock, stem) =
        (event.clock.state(jiff::Timestamp::now()), path.file_stem().unwrap_or_default().to_string_lossy());
    for (page, board) in (1..).zip(boards) {
        let match_context =
            MatchContext { event: Some((Arc::clone(&results), clock)), board: Some(board), ..MatchContext::default() };
        let path = if page == 1 { path.to_owned() } else { path.with_file_name(format!("{stem}-{page}.png")) };
        let presentation = Presentation { event_flags: Presentation::flags_of(event), ..Presentation::default() };
        let snapshot = Snapshot { presentation, ..Snapshot::new(Vec::new(), match_context) };
        let shot = Shot { snapshot: &snapshot, layout: &layout, size, transparent: false };
        super::write_png(shot, theme, &Destination::new(&path, &[])?)?;
    }
    Ok(())
}

/// Everything but the secrets. The tables come first, since they need no graphics adapter.
pub fn write_all(journal: &Journal, theme: &Theme, folder: &Path) -> Result<(), FileError> {
    let boards = [
        (Table::Standings, "standings"),
        (Table::Bracket, "bracket"),
        (Table::Placements, "placements"),
        (Table::Records, "records"),
    ];
    for (table, name) in
        boards.into_iter().chain([(Table::Games, "games"), (Table::Log, "log"), (Table::Players, "players")])
    {
        write_text(journal, table, &folder.join(name).with_extension("csv"))?;
    }
    write_text(journal, Table::Results, &folder.join("results.html"))?;
    let rules = folder.join("rules.ron");
    Destination::new(&rules, &[])?.write(rules::encode(&journal.event().rules).as_ref())?;
    for (table, name) in boards {
        write_png(journal.event(), table, Size::FULL_HD, theme, &folder.join(name).with_extension("png"))?;
    }
    Ok(())
}
