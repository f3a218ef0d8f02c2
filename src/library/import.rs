//! Brings files and folders into the library: replays of any kind, movies, videos, and record sheets.
//!
//! A game is copied, as a replay of Stackcast's own, so the original may be moved or deleted.

use std::cell::Cell;
use std::collections::HashSet;
use std::fs;
use std::path::{Path, PathBuf};

use jiff::tz::TimeZone;
use jiff::{SignedDuration, Timestamp};
use parking_lot::Mutex;
use rayon::prelude::*;

use super::claim::being_recorded;
use super::filing::{BATCH, IMPORTED, is_known};
use super::measure::{Fingerprint, Measured, is_undated};
use super::recorder::file_stem;
use super::schema::Filed;
use super::{Library, LibraryError, Report};
use crate::format::column_choice::{ColumnChoice, NoSuchColumn};
use crate::format::record_csv::{self, Column, Context, Hints, Rows, TableError};
use crate::format::{flipull_text, replay};
use crate::fs::{FileError, Folders, write_whole};
use crate::game::Region;
use crate::game::tetris::Level;
use crate::jobs::Progress;
use crate::nes::Alignment;
use crate::records::Source;
use crate::source::file::Loaded;
use crate::source::movie::{MovieOptions, OpenError, OpenMovie, is_movie};
use crate::source::replay_link::ReplayLink;
use crate::source::rom::{Rom, is_rom};
use crate::source::{capture, file};
use crate::timeline::clean_name;

/// A folder with more files and folders in it than this is refused.
const MAX_FOLDER_ITEMS: usize = 500_000;
const GAME_EXTENSIONS: [&str; 2] = [replay::EXTENSION, "ngf"];
const SHEET_EXTENSIONS: [&str; 5] = ["csv", "tsv", "xlsx", "xls", "ods"];
/// In a folder, these may hold games. One that does not is no failure, and neither is a movie or a sheet that gives nothing.
const DOUBTFUL_EXTENSIONS: [&str; 2] = ["gz", "json"];

/// For files that do not say.
#[derive(Clone, Debug, Default)]
pub struct ImportOptions {
    /// Of `.ngf` files and of sheets.
    pub region: Option<Region>,
    /// Of sheets.
    pub start: Option<Level>,
    /// Of games, in place of the file's name, and of sheets that have no column of names.
    pub player: Option<String>,
    /// What the user says that columns of sheets mean.
    pub columns: Vec<ColumnChoice<Column>>,
    /// Of movies, in place of the ROMs that are kept.
    pub rom: Option<PathBuf>,
    pub alignment: Option<Alignment>,
}

struct ImportFile {
    path: PathBuf,
    is_doubtful: bool,
}

enum FileContents {
    /// The games that are new, with their replays written, and the number of the others.
    Games {
        new: Vec<Filed>,
        known: usize,
        warning: Option<String>,
    },
    Sheet(Rows),
    NoSheet(TableError),
    Nothing(FileError),
}

fn has_extension(path: &Path, extensions: &[&str]) -> bool {
    path.extension().is_some_and(|found| extensions.iter().any(|extension| found.eq_ignore_ascii_case(extension)))
}

pub fn is_sheet(path: &Path) -> bool {
    has_extension(path, &SHEET_EXTENSIONS)
}

/// The files under `folder`, by name. Hidden ones, and links to folders, are left out.
fn search(folder: &Path, progress: &Progress, warnings: &mut Vec<String>) -> Result<Vec<ImportFile>, FileError> {
    let (mut folders, mut found, mut items) = (vec![folder.to_owned()], Vec::new(), 0);
    while let Some(next) = folders.pop().filter(|_| !progress.is_cancelled()) {
        let listing = fs::read_dir(&next).map_err(|error| warnings.push(FileError::new(&next, error).to_string()));
        for item in listing.into_iter().flatten().flatten() {
            items += 1;
            if items > MAX_FOLDER_ITEMS {
                return Err(FileError::new(folder, format!("the folder holds over {MAX_FOLDER_ITEMS} files")));
            }
            let path = item.path();
            let is_doubtful = has_extension(&path, &DOUBTFUL_EXTENSIONS) || is_sheet(&path) || is_movie(&path);
            if item.file_name().as_encoded_bytes().starts_with(b".") {
                continue;
            } else if item.file_type().is_ok_and(|kind| kind.is_dir()) {
                folders.push(path);
            } else if (is_doubtful || has_extension(&path, &GAME_EXTENSIONS)) && path.is_file() {
                found.push(ImportFile { path, is_doubtful });
            }
        }
    }
    found.sort_unstable_by(|a, b| a.path.cmp(&b.path));
    Ok(found)
}

fn load(path: &Path, bytes: &[u8], options: &ImportOptions) -> Result<Loaded, FileError> {
    let loaded = if bytes.starts_with(replay::MAGIC) {
        let contents = replay::decode(bytes).map_err(|error| FileError::new(path, error))?;
        Loaded { games: contents.games, warning: contents.damage.map(|it| FileError::new(path, it).to_string()) }
    } else if flipull_text::looks_like(bytes) {
        return Err(FileError::new(path, "this is a Flipull problem, not a game that was played"));
    } else {
        file::load(path, options.region.unwrap_or_default())?
    };
    Ok(dated(path, loaded))
}

/// A game with no date is taken to have ended when its file was last changed.
fn dated(path: &Path, mut loaded: Loaded) -> Loaded {
    let modified = fs::metadata(path).and_then(|metadata| metadata.modified()).ok();
    let mut date = modified.and_then(|time| Timestamp::try_from(time).ok());
    for game in loaded.games.iter_mut().rev() {
        date = date.and_then(|end| end.checked_sub(SignedDuration::from_millis(game.duration().0.into())).ok());
        let header = game.header_mut();
        header.date = header.date.or(date.filter(|_| is_undated(header)));
    }
    loaded
}

/// What the threads of one batch share.
struct BatchImporter<'a> {
    library: Mutex<&'a mut Library>,
    folders: Folders,
    options: &'a ImportOptions,
    /// The games whose replays this batch has written.
    written: Mutex<HashSet<Fingerprint>>,
}

impl BatchImporter<'_> {
    /// A folder of movies may hold their ROMs too.
    fn open_movie(&self, path: &Path) -> Result<OpenMovie, FileError> {
        let ImportOptions { ref rom, alignment, .. } = *self.options;
        let opened =
            match OpenMovie::open(path, &MovieOptions { alignment, ..MovieOptions::new(&self.folders, rom.clone()) }) {
                Err(OpenError::NeedsRom { .. }) if rom.is_none() => {
                    let beside = std::path::absolute(path).ok().and_then(|path| path.parent().map(Path::to_owned));
                    OpenMovie::open(path, &MovieOptions { rom: None, kept_roms: beside, alignment })
                }
                opened => opened,
            };
        opened.map_err(OpenError::into_file_error)
    }

    /// Scans a video, or plays a movie.
    fn scan(&self, path: &Path, progress: &Progress) -> Result<FileContents, LibraryError> {
        let part = Cell::new(0);
        let go_on = |share: f32| {
            let new = (share.min(1.0) * 1000.0) as usize;
            progress.advance(part.replace(new), new);
            !progress.is_cancelled()
        };
        let scanned = if is_movie(path) {
            self.open_movie(path).and_then(|movie| movie.games(go_on)).map(|loaded| dated(path, loaded))
        } else {
            capture::games_in(path, self.options.region, go_on)
        };
        progress.advance(part.get(), 0);
        scanned.map_or_else(|error| Ok(FileContents::Nothing(error)), |loaded| self.copy(loaded))
    }

    fn read(&self, path: &Path, progress: &Progress) -> Result<FileContents, LibraryError> {
        if capture::is_video(path) || is_movie(path) {
            return self.scan(path, progress);
        }
        if let Some(link) = ReplayLink::of(path) {
            return link
                .download(self.options.region.unwrap_or_default())
                .map_or_else(|error| Ok(FileContents::Nothing(error)), |loaded| self.copy(loaded));
        }
        let bytes = match crate::fs::read(path) {
            Ok(bytes) => bytes,
            Err(error) => return Ok(FileContents::Nothing(error)),
        };
        if self.is_being_recorded(path) {
            let cause = "this game is still being recorded, and is filed at its end";
            return Ok(FileContents::Nothing(FileError::new(path, cause)));
        }
        let unplayable = match load(path, &bytes, self.options) {
            Ok(loaded) => return self.copy(loaded),
            Err(error) => error,
        };
        let ImportOptions { region, start, .. } = *self.options;
        let context = Context { region, start, date_order: None, zone: TimeZone::system() };
        let is_sheet = is_sheet(path) || has_extension(path, &["txt"]);
        // Any other file must have a column of names to count as a sheet, or JSON with a score would.
        let hints =
            Hints { player: self.options.player.as_deref().filter(|_| is_sheet), columns: &self.options.columns };
        Ok(match record_csv::read(&bytes, &path.file_stem().unwrap_or_default().to_string_lossy(), context, hints) {
            Ok(rows) => FileContents::Sheet(rows),
            Err(error) if is_sheet || error.has_table() => FileContents::NoSheet(error),
            Err(_) => FileContents::Nothing(unplayable),
        })
    }

    fn is_being_recorded(&self, path: &Path) -> bool {
        let name = path.file_name().and_then(|name| name.to_str());
        name.is_some_and(|name| {
            let is_own = || fs::canonicalize(path).ok() == fs::canonicalize(self.folders.replays.join(name)).ok();
            has_extension(path, &[replay::EXTENSION]) && is_own() && being_recorded(&self.folders).contains(name)
        })
    }

    fn copy(&self, Loaded { games, warning }: Loaded) -> Result<FileContents, LibraryError> {
        let (mut new, mut known) = (Vec::new(), 0);
        let folder = self.folders.replays.join(IMPORTED);
        for mut game in games {
            if let Some(player) = self.options.player.as_deref().map(clean_name).filter(|name| !name.is_empty()) {
                game.header_mut().player = player;
            }
            let fingerprint = Fingerprint::of(&game);
            if self.library.lock().read(|database| is_known(database, fingerprint, Source::Imported))?
                || !self.written.lock().insert(fingerprint)
            {
                known += 1;
                continue;
            }
            let Some(measured) = Measured::of(&game, false) else { continue };
            let hash = u128::from_le_bytes(fingerprint.screens) as u64 ^ fingerprint.began.unwrap_or(0) as u64;
            let replay = format!("{IMPORTED}/{}_{hash:016x}.{}", file_stem(game.header_mut()), replay::EXTENSION);
            let bytes = crate::format::replay::encode_any(&game);
            fs::create_dir_all(&folder)
                .and_then(|()| write_whole(&self.folders.replays.join(&replay), &bytes))
                .map_err(|error| LibraryError::of_file(&folder, &error))?;
            new.push(Filed { game: measured, fingerprint, replay, bytes: bytes.len() as u64 });
        }
        Ok(FileContents::Games { new, known, warning })
    }
}

impl Library {
    /// A file that cannot be read is reported, and the others are still imported. A fault of the
    /// library itself ends the import; it is the report's last error.
    pub fn import(&mut self, paths: &[PathBuf], options: &ImportOptions, progress: &Progress) -> Report {
        let (mut report, mut files) = (Report::default(), Vec::new());
        for path in paths {
            match path.is_dir().then(|| search(path, progress, &mut report.warnings)) {
                None if is_rom(path) => match Rom::read(path).and_then(|rom| rom.keep(&self.folders.roms())) {
                    Ok(()) => report.notes.push(FileError::new(path, "this ROM is kept for its movies").to_string()),
                    Err(error) => report.errors.push(error.to_string()),
                },
                None => files.push(ImportFile { path: path.clone(), is_doubtful: false }),
                Some(Ok(found)) if !found.is_empty() => files.extend(found),
                Some(Ok(_)) => report.errors.push(FileError::new(path, "the folder holds no replays").to_string()),
                Some(Err(error)) => report.errors.push(error.to_string()),
            }
        }
        progress.expect(files.len());
        let mut batches = files.chunks(BATCH).take_while(|_| !progress.is_cancelled());
        if let Err(error) = batches.try_for_each(|batch| self.import_batch(batch, options, progress, &mut report)) {
            report.errors.push(error.to_string());
        }
        report
    }

    fn import_batch(
        &mut self,
        batch: &[ImportFile],
        options: &ImportOptions,
        progress: &Progress,
        report: &mut Report,
    ) -> Result<(), LibraryError> {
        let importer = BatchImporter {
            folders: self.folders.clone(),
            library: Mutex::new(self),
            options,
            written: Mutex::default(),
        };
        let found = batch.par_iter().map(|file| importer.read(&file.path, progress)).inspect(|_| progress.step());
        let found: Vec<FileContents> = found.collect::<Result<_, _>>()?;
        let (mut games, mut sheets) = (Vec::new(), Vec::new());
        for (ImportFile { path, is_doubtful }, found) in batch.iter().zip(found) {
            match found {
                FileContents::Games { new, known, warning } => {
                    games.extend(new);
                    report.known += known;
                    report.warnings.extend(warning);
                }
                FileContents::Sheet(rows) => {
                    let unused = rows.unused.iter().map(|choice| FileError::new(path, NoSuchColumn(choice.clone())));
                    let unused = unused.map(|error| error.to_string());
                    // The sheets of a folder need not all have the same columns.
                    if *is_doubtful || rows.unused.is_empty() {
                        report.warnings.extend(unused);
                        sheets.push((path, rows));
                    } else {
                        report.errors.extend(unused);
                    }
                }
                FileContents::NoSheet(error) if *is_doubtful && !error.has_table() => {
                    report.warnings.push(format!("{}; the file is left out", FileError::new(path, error)));
                }
                FileContents::NoSheet(error) => report.errors.push(FileError::new(path, error).to_string()),
                FileContents::Nothing(error) if *is_doubtful => {
                    report.notes.push(format!("{error}; the file is left out"))
                }
                FileContents::Nothing(error) => report.errors.push(error.to_string()),
            }
        }
        if !games.is_empty() {
            self.put_games(&games, report)?;
            // Another copy may have filed one of these replays first.
            report.known += std::mem::take(&mut report.rebuilt);
        }
        sheets.into_iter().try_for_each(|(path, rows)| self.import_sheet(path, &rows, report))
    }

    fn import_sheet(&mut self, path: &Path, rows: &Rows, report: &mut Report) -> Result<(), LibraryError> {
        report.notes.extend(rows.notes.iter().map(|note| FileError::new(path, note).to_string()));
        report.warnings.extend(rows.bad.iter().map(|row| FileError::new(path, format!("{row}; skipped")).to_string()));
        if rows.records.is_empty() && !rows.bad.is_empty() {
            report.errors.push(FileError::new(path, "no row could be read").to_string());
        }
        for (record, is_new) in rows.records.iter().zip(self.add(&rows.records, Source::Csv)?) {
            if is_new { report.count_added(&record.category) } else { report.known += 1 }
        }
        Ok(())
    }
}
