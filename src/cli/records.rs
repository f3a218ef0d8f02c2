//! `stackcast records`.

use std::collections::BTreeSet;
use std::io::{self, BufWriter, Write};
use std::path::PathBuf;
use std::process::ExitCode;
use std::sync::{Arc, mpsc};
use std::time::Duration;

use anyhow::{Result, anyhow};
use indicatif::{ProgressBar, ProgressStyle};
use jiff::civil::Date;
use jiff::tz::TimeZone;
use serde_json::{Value, json};

use super::args::{Common, RomArgs};
use super::{print_message, warn_of};
use crate::format::column_choice::ColumnChoice;
use crate::format::record_csv::{self, Column};
use crate::fs::Folders;
use crate::game::tetris::Level;
use crate::jobs::Progress;
use crate::library;
use crate::library::{ImportOptions, Library, Report};
use crate::records::{
    Catalogue, Category, Contest, Correction, Entry, EntryId, Filter, Heading, Limits, Order, Place, Ranking, Scope,
    SortKey, Starts, Table,
};
use crate::timeline::fold_name;

const REDRAW: Duration = Duration::from_millis(100);

#[derive(Debug, clap::Subcommand)]
pub enum Tool {
    /// Add replays, .ngf files, movies, traces, record sheets (CSV), folders of them or NestrisChamps replay links. What is there already is not added again
    Import {
        #[arg(required = true, value_name = "FILE")]
        files: Vec<PathBuf>,
        /// Whose games these are, in place of the names of the files, and whose results are in a sheet with no names
        #[arg(long)]
        player: Option<String>,
        /// The start level of CSV rows that give none
        #[arg(long, value_name = "N")]
        start_level: Option<u8>,
        /// What a sheet's column holds, by its heading or its number from 1: "Best=score", "3=date", "Where=none"
        #[arg(long = "column", value_name = "COLUMN=MEANING")]
        columns: Vec<ColumnChoice<Column>>,
        #[command(flatten)]
        rom: RomArgs,
    },
    /// Print the entries, or a record table
    List {
        #[command(flatten)]
        selection: SelectionArgs,
        /// One line of JSON per entry
        #[arg(long)]
        json: bool,
    },
    /// Write the entries, or a record table, as CSV that imports again
    Export {
        #[command(flatten)]
        selection: SelectionArgs,
        #[arg(long, value_name = "X.csv")]
        out: PathBuf,
    },
    /// Correct entries' player, date, note or (with --region) region, or whether they are practice
    Correct {
        #[arg(required = true, value_name = "ID")]
        ids: Vec<i64>,
        #[arg(long)]
        player: Option<String>,
        /// Such as 2024-04-30, or "2024-04-30 20:15"
        #[arg(long)]
        date: Option<String>,
        #[arg(long)]
        note: Option<String>,
        /// Keep them out of bests, records, pace and averages
        #[arg(long)]
        practice: bool,
        /// Count them, even if they were taken for practice
        #[arg(long, conflicts_with = "practice")]
        no_practice: bool,
    },
    /// Take entries out of every list and record; `restore` undoes it
    Delete {
        #[arg(required = true, value_name = "ID")]
        ids: Vec<i64>,
    },
    /// Bring back deleted entries
    Restore {
        #[arg(required = true, value_name = "ID")]
        ids: Vec<i64>,
    },
    /// Work out every game's stats afresh from its replay; corrections are kept
    Rebuild,
}

#[derive(Clone, Copy, Debug, clap::ValueEnum)]
enum TableName {
    Score,
    Maxout,
    Lines,
    Level,
    Grade,
    Time,
    Stage,
    Frames,
}

#[derive(Debug, clap::Args)]
pub struct SelectionArgs {
    /// A record table for each category: every player's best, ranked
    #[arg(long, conflicts_with_all = ["sort", "deleted", "search"])]
    table: Option<TableName>,
    /// With --table frames: rank the players on this Flipull stage
    #[arg(long, value_name = "N", requires = "table")]
    stage: Option<u16>,
    #[arg(long, value_parser = ["tetris", "flipull", "mob4"])]
    game: Option<String>,
    #[arg(long)]
    player: Option<String>,
    #[arg(long, value_name = "N")]
    start_level: Option<u8>,
    /// With --table: rank all start levels together
    #[arg(long, requires = "table", conflicts_with = "start_level")]
    all_starts: bool,
    /// The first day, such as 2026-01-01
    #[arg(long, value_name = "DATE")]
    from: Option<Date>,
    /// The last day
    #[arg(long, value_name = "DATE")]
    until: Option<Date>,
    /// Only the games of this event
    #[arg(long, value_name = "NAME")]
    event: Option<String>,
    /// Words from the player, the note, the event or the category
    #[arg(long, value_name = "WORDS")]
    search: Option<String>,
    /// Leave out the games of the bot, the solver and traces
    #[arg(long)]
    no_bots: bool,
    /// Only the deleted entries
    #[arg(long)]
    deleted: bool,
    #[arg(long)]
    sort: Option<SortKey>,
    /// At most this many entries, of each table
    #[arg(long, value_name = "N")]
    top: Option<usize>,
}

/// An entry, and its rank if it is part of a record table.
type ListedEntry = (Option<usize>, Place);

struct Listing {
    /// With what it covers, in words.
    ranking: Option<(Ranking, String)>,
    rows: Vec<ListedEntry>,
}

impl SelectionArgs {
    fn listings(&self, catalogue: &Catalogue, common: &Common) -> Result<Vec<Listing>> {
        let find_event = |name: &String| {
            let known = catalogue.events().into_iter().find(|event| fold_name(&event.name) == fold_name(name));
            known.cloned().ok_or_else(|| anyhow!("--event {name}: the library has no game of an event with that name"))
        };
        let limits =
            Limits { from: self.from, until: self.until, event: self.event.as_ref().map(find_event).transpose()? };
        let filter = Filter {
            search: self.search.clone().unwrap_or_default(),
            player: self.player.clone(),
            game: self.game.clone(),
            region: common.region,
            start: self.start_level.map(Level),
            category: None,
            is_bot: self.no_bots.then_some(false),
            is_practice: None,
            deleted: self.deleted,
            limits: limits.clone(),
        };
        let top = self.top.unwrap_or(usize::MAX);
        let Some(name) = self.table else {
            let key = self.sort.unwrap_or(SortKey::Added);
            let place = |entry: Arc<Entry>| (None, Place { stage: entry.record.figures.stages.last().copied(), entry });
            let entries = catalogue.find(&filter, Order { key, is_reversed: false });
            return Ok(vec![Listing { ranking: None, rows: entries.into_iter().take(top).map(place).collect() }]);
        };
        use Table::{Frames, Grade, Lines, Maxout, Score, Stage, StageBests, Time};
        let listed = [Score, Maxout, Lines, Table::Level, Grade, Time, Stage, StageBests][name as usize];
        let table = self.stage.filter(|_| listed == StageBests).map_or(listed, Frames);
        let player = self.player.as_deref().map(record_csv::player_key);
        let is_wanted = |(_, place): &(_, Place)| {
            player.as_ref().is_none_or(|player| *player == record_csv::player_key(&place.entry.record.player))
        };
        let listing = |category: Category| {
            let starts = if self.all_starts { Starts::Any } else { Starts::OfCategory };
            let scope = Scope { table, category, starts, limits: limits.clone() };
            let ranking = catalogue.ranking_in(&scope, &TimeZone::system());
            let rows = ranking.places.iter().enumerate().map(|(at, place)| (Some(ranking.number(at)), place.clone()));
            Listing {
                rows: rows.filter(is_wanted).take(top).collect(),
                ranking: Some((ranking, scope.text(catalogue))),
            }
        };
        let categories =
            catalogue.categories().iter().filter(|it| filter.admits(it) && Table::of(it).contains(&listed));
        let merged = |category: &Category| if self.all_starts { category.without_start() } else { category.clone() };
        let categories: BTreeSet<Category> = categories.map(merged).collect();
        Ok(categories.into_iter().map(listing).filter(|listing| !listing.rows.is_empty()).collect())
    }
}

pub fn run(tool: &Tool, common: &Common) -> Result<ExitCode> {
    let folders = super::launch::folders(common)?;
    let mut library = Library::open(&folders)?;
    if !matches!(tool, Tool::Rebuild) {
        // What is there can still be read while the disk is full.
        match with_bar("Filing", |progress| library.recover(progress)) {
            Ok(report) => warn_of(&report.warnings),
            Err(error) => print_message("warning", error),
        }
    }
    let entry_ids = |ids: &[i64]| ids.iter().copied().map(EntryId).collect::<Vec<_>>();
    match tool {
        Tool::Import { files, player, start_level, columns, rom } => {
            let options = ImportOptions {
                region: common.region,
                start: start_level.map(Level),
                player: player.clone(),
                columns: columns.clone(),
                rom: rom.rom.clone(),
                alignment: rom.alignment,
            };
            return conclude(&with_bar("Importing", |progress| library.import(files, &options, progress)));
        }
        Tool::Rebuild => return conclude(&with_bar("Rebuilding", |progress| library.rebuild(progress))?),
        Tool::List { selection, json } => print(&selection.listings(&library.catalogue()?, common)?, &folders, *json)?,
        Tool::Export { selection, out } => {
            let listings = selection.listings(&library.catalogue()?, common)?;
            let mut seen = std::collections::HashSet::new();
            let entries = listings.iter().flat_map(|listing| &listing.rows).map(|(_, place)| &place.entry);
            let records: Vec<_> = entries.filter(|entry| seen.insert(entry.id)).map(|entry| &entry.record).collect();
            library::export(records.iter().copied(), out)?;
            let report = Report { exported: Some(records.len()), ..Report::default() };
            let _ = writeln!(io::stderr(), "{} to {}", report.summary(), out.display());
        }
        Tool::Correct { ids, player, date, note, practice, no_practice } => {
            let read = |text: &String| {
                record_csv::date(text, None, &TimeZone::system()).map_err(|fault| anyhow!("--date {text} {fault}"))
            };
            let date = date.as_ref().map(read).transpose()?;
            let is_practice = (*practice || *no_practice).then_some(*practice);
            let correction =
                Correction { player: player.clone(), region: common.region, date, note: note.clone(), is_practice };
            anyhow::ensure!(
                correction != Correction::default(),
                "give --player, --region, --date, --note, --practice or --no-practice"
            );
            library.correct(&entry_ids(ids), &correction)?;
        }
        Tool::Delete { ids } => library.set_deleted(&entry_ids(ids), true)?,
        Tool::Restore { ids } => library.set_deleted(&entry_ids(ids), false)?,
    }
    Ok(ExitCode::SUCCESS)
}

/// Shows a bar on a terminal while `work` takes a while.
fn with_bar<T>(verb: &'static str, work: impl FnOnce(&Progress) -> T) -> T {
    let progress = &Progress::default();
    let (working, is_over) = mpsc::channel::<()>();
    std::thread::scope(|scope| {
        scope.spawn(move || {
            let style = ProgressStyle::with_template("{msg} {wide_bar} {prefix} files, {eta} left");
            let bar = ProgressBar::no_length().with_message(verb);
            bar.set_style(style.unwrap_or_else(|_| ProgressStyle::default_bar()));
            while is_over.recv_timeout(REDRAW) == Err(mpsc::RecvTimeoutError::Timeout) {
                if let (done, total @ 1..) = progress.items() {
                    bar.set_prefix(format!("{done}/{total}"));
                    bar.set_length(1000);
                    bar.set_position((progress.share() * 1000.0) as u64);
                }
            }
            bar.finish_and_clear();
        });
        let _working = working;
        work(progress)
    })
}

/// Skipped rows are warnings. A file that gave nothing is a failure.
fn conclude(report: &Report) -> Result<ExitCode> {
    warn_of(&report.warnings);
    report.errors.iter().for_each(|error| print_message("error", error));
    let mut out = io::stdout().lock();
    writeln!(out, "{}", report.summary())?;
    report.added.iter().try_for_each(|(category, count)| writeln!(out, "{count:>7}  {category}"))?;
    report.notes.iter().try_for_each(|note| writeln!(out, "{note}"))?;
    Ok(if report.errors.is_empty() { ExitCode::SUCCESS } else { ExitCode::FAILURE })
}

fn print(listings: &[Listing], folders: &Folders, json: bool) -> io::Result<()> {
    let mut out = BufWriter::new(io::stdout().lock());
    for Listing { ranking, rows } in listings {
        if json {
            rows.iter().try_for_each(|(rank, place)| writeln!(out, "{}", to_json(*rank, place, folders)))?;
        } else if !rows.is_empty() {
            write_table(&mut out, ranking.as_ref(), rows)?;
        }
    }
    if !json && listings.iter().all(|listing| listing.rows.is_empty()) {
        let _ = writeln!(io::stderr(), "No entries. `stackcast records import FILE` adds replays and record sheets.");
    }
    out.flush()
}

fn write_table(out: &mut impl Write, titled: Option<&(Ranking, String)>, rows: &[ListedEntry]) -> io::Result<()> {
    use Heading::*;
    let (zone, ranking) = (TimeZone::system(), titled.map(|(ranking, _)| ranking));
    let headings = ranking.map_or(vec![Date, Player, Score, Maxout, Lines, Level, Grade, Stage], Ranking::headings);
    let column = |name: &str, is_numeric, cell: &dyn Fn(&ListedEntry) -> String| {
        (is_numeric, std::iter::once(name.to_owned()).chain(rows.iter().map(cell)).collect::<Vec<_>>())
    };
    let number = |(rank, place): &ListedEntry| rank.map_or(place.entry.id.0, |it| it as i64).to_string();
    let mut columns = vec![column(ranking.map_or("Id", Ranking::number_heading), true, &number)];
    columns.extend(headings.iter().map(|it| column(it.name(), it.is_numeric(), &|(_, place)| it.cell(place, &zone))));
    match titled {
        Some((ranking, scope)) => writeln!(out, "{}: {scope}", ranking.table.title())?,
        None => {
            columns.push(column("Category", false, &|(_, place)| place.entry.record.category.to_string()));
            columns.push(column("Practice", false, &|(_, place)| {
                place.entry.record.figures.practice.clone().unwrap_or_default()
            }));
            columns.push(column("Event", false, &|(_, place)| {
                place.entry.event.as_ref().map(|link| link.text()).unwrap_or_default()
            }));
            columns.push(column("Note", false, &|(_, place)| place.entry.record.note.clone()));
        }
    }
    columns.retain(|(_, cells)| cells.iter().skip(1).any(|cell| !cell.is_empty()));
    let width = |(_, cells): &(bool, Vec<String>)| cells.iter().map(|cell| cell.chars().count()).max().unwrap_or(0);
    let widths: Vec<usize> = columns.iter().map(width).collect();
    for line in 0..=rows.len() {
        let cells = columns.iter().zip(&widths).map(|((is_numeric, cells), &width)| {
            if *is_numeric { format!("{:>width$}  ", cells[line]) } else { format!("{:<width$}  ", cells[line]) }
        });
        writeln!(out, "{}", cells.collect::<String>().trim_end())?;
    }
    if ranking.is_some() { writeln!(out) } else { Ok(()) }
}

/// Scripts rely on these keys: add to them, but never change one.
fn to_json(rank: Option<usize>, Place { entry, stage }: &Place, folders: &Folders) -> Value {
    let record = &entry.record;
    let (category, stats) = (&record.category, &record.figures);
    let mut line = json!({
        "id": entry.id,
        "source": entry.source.key(),
        "player": record.player,
        "date": record.date,
        "note": record.note,
        "game": category.game_key(),
        "category": category.to_string(),
        "bot": category.is_bot,
        "score": stats.score,
        "lines": stats.lines,
        "level": stats.level,
        "maxout": stats.maxout.as_ref().map(|maxout| &maxout.text),
        "maxout_lines": stats.maxout.as_ref().and_then(|maxout| maxout.lines),
        "tetris_rate": stats.tetris_rate,
        "duration_ms": stats.time,
        "outcome": stats.outcome,
        "practice": stats.practice,
        "replay": entry.replay_path(&folders.replays).map(|path| path.to_string_lossy().into_owned()),
    });
    let own = match &category.contest {
        Contest::Tetris { region, mode, start, height } => {
            json!({"region": region, "mode": mode, "start_level": start, "height": height, "accuracy": entry.accuracy()})
        }
        Contest::Flipull(mode) => json!({
            "mode": mode,
            "stages": stats.stages,
            "stage": stage.map(|time| time.stage),
            "frames": stage.map(|time| time.frames),
        }),
        Contest::Mob4 { mode, rotation, rules, cheats } => {
            let grade = stats.grade.as_ref().map(|grade| &grade.name);
            json!({"mode": mode, "rotation": rotation, "rules": rules, "cheats": cheats, "grade": grade})
        }
    };
    let event = entry.event.as_ref().map(|it| json!({"event": it.event.name, "round": it.stage, "match": it.in_match}));
    for more in [own, json!(event), json!(record.credits), json!(rank.map(|rank| json!({"rank": rank})))] {
        if let (Some(line), Value::Object(more)) = (line.as_object_mut(), more) {
            line.extend(more);
        }
    }
    line
}
