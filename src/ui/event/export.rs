//! Writes an event's tables as CSV, and its on-air boards as PNG.

use std::io::Write;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use crate::engine::{Billing, Board};
use crate::format::event::tables;
use crate::overlay::{Layout, Programme, Shot, standings_pages};
use crate::records::Folders;
use crate::records::event_file::{Events, file_stem, private};
use crate::render::{Gpu, Picture, Size};
use crate::source::file::FileError;
use crate::tournament::{Event, Journal};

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

/// Where the desk puts an event's exports.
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
    let mut options = if table == Table::Stations { private() } else { std::fs::File::options() };
    let file = path
        .parent()
        .map_or(Ok(()), std::fs::create_dir_all)
        .and_then(|()| options.write(true).create(true).truncate(true).open(path));
    file.and_then(|mut file| file.write_all(&csv(journal, table))).map_err(|error| FileError::new(path, error))
}

/// Standings of several pages go on in `NAME-2.png`, and so on.
pub fn write_png(event: &Event, table: Table, size: Size, path: &Path) -> Result<(), FileError> {
    let results = Arc::new(event.results());
    let boards: Vec<Board> = match table {
        Table::Standings => (0..standings_pages(&results)).map(Board::Standings).collect(),
        Table::Bracket => vec![Board::Bracket],
        Table::Records => vec![Board::Records],
        _ => return Err(FileError::new(path, "only the standings, the bracket and the records are drawn as pictures")),
    };
    let draw = || -> anyhow::Result<()> {
        let (gpu, programme, layout) = (Gpu::headless()?, Programme::new()?, Layout::built_in("full")?);
        let (mut picture, clock) = (Picture::new(&gpu), event.clock.state(jiff::Timestamp::now()));
        for (page, board) in (1..).zip(boards) {
            let billing =
                Billing { event: Some((Arc::clone(&results), clock)), board: Some(board), ..Billing::default() };
            picture.draw(
                &gpu,
                programme.prepare_billed(Shot { seats: &[], layout: &layout, size, transparent: false }, &billing).0,
            )?;
            let stem = path.file_stem().unwrap_or_default().to_string_lossy();
            let path = if page == 1 { path.to_owned() } else { path.with_file_name(format!("{stem}-{page}.png")) };
            picture.read(&gpu)?.save_with_format(path, image::ImageFormat::Png)?;
        }
        Ok(())
    };
    draw().map_err(|error| FileError::new(path, error))
}

/// Everything but the secrets. The tables come first, since they need no graphics adapter.
pub fn write_all(journal: &Journal, folder: &Path) -> Result<(), FileError> {
    let boards = [(Table::Standings, "standings"), (Table::Bracket, "bracket"), (Table::Records, "records")];
    for (table, name) in boards.into_iter().chain([(Table::Games, "games"), (Table::Log, "log")]) {
        write_csv(journal, table, &folder.join(name).with_extension("csv"))?;
    }
    let rules = folder.join("rules.ron");
    std::fs::write(&rules, journal.event().rules.encode()).map_err(|error| FileError::new(&rules, error))?;
    let picture =
        |(table, name)| write_png(journal.event(), table, Size::FULL_HD, &folder.join(name).with_extension("png"));
    boards.into_iter().try_for_each::<_, Result<(), FileError>>(picture)
}
