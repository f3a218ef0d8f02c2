//! `stackcast event`.

use std::io::{self, BufRead, Read, Write};
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, anyhow, bail};
use clap::{Subcommand, value_parser};
use serde_json::json;

use super::args::{Common, LiveArgs, WindowArgs, has_extension, style_help};
use super::{launch, print_message, warn_of};
use crate::engine::{CommandError, Engine, EventOrder};
use crate::format::column_choice::ColumnChoice;
use crate::format::event::roster::{self, Roster, RosterColumn};
use crate::format::event::rules;
use crate::fs::FileError;
use crate::library::event_file;
use crate::library::event_file::{Events, new_secrets};
use crate::output::export::event as export;
use crate::output::export::event::Table;
use crate::output::styles::StyleFile;
use crate::overlay::Theme;
use crate::render::Size;
use crate::tournament::{Action, Event, EventRules, Journal, MAX_STATIONS, PlayerDetails};

const MAX_ORDER_BYTES: u64 = 256 << 10;

#[derive(Debug, Subcommand)]
pub enum Tool {
    /// Watch eight bots play a whole event
    Demo(WindowArgs),
    /// Make an event, and print its file's path
    New {
        name: String,
        /// maxouts, high-mark, mean, points, or a RON file
        #[arg(long, value_name = "PRESET|FILE", default_value = rules::PRESETS[0].0)]
        rules: PathBuf,
        /// CSV, or a .txt file with a name a line
        #[arg(long, value_name = "FILE")]
        roster: Option<PathBuf>,
        /// What a roster's column holds, by its heading or its number from 1: "Twitch=name", "3=seed", "Rank=none"
        #[arg(long = "column", value_name = "COLUMN=MEANING", requires = "roster")]
        columns: Vec<ColumnChoice<RosterColumn>>,
        #[arg(long, value_name = "N", value_parser = value_parser!(u8).range(1..=MAX_STATIONS as i64))]
        stations: Option<u8>,
    },
    /// Open an event, and listen for its stations
    Run {
        #[arg(value_name = "NAME|FILE")]
        event: PathBuf,
        /// Take the event controls's orders from stdin, a line of JSON each, and answer on stdout
        #[arg(long, requires = "headless")]
        orders: bool,
        #[command(flatten)]
        live: LiveArgs,
    },
    /// Write one of an event's tables
    Export {
        #[arg(value_name = "NAME|FILE")]
        event: PathBuf,
        table: Table,
        /// With none, the text goes to stdout
        #[arg(long, value_name = "X.csv|X.png|X.html")]
        out: Option<PathBuf>,
        #[arg(long, value_name = "WxH", default_value = "1920x1080")]
        size: Size,
        #[arg(long, value_name = "NAME|FILE", default_value = "night", help = style_help::<Theme>())]
        theme: String,
    },
    /// List the saved events, the latest first
    List,
}

pub fn run(tool: &Tool, common: &Common) -> Result<()> {
    let events = Events::new(&launch::folders(common)?);
    match tool {
        Tool::Demo(window) => launch::demo_event(common, window),
        Tool::New { name, rules, roster, columns, stations } => {
            let roster = roster.as_deref().map(|path| load_roster(path, columns)).transpose()?.unwrap_or_default();
            Ok(writeln!(io::stdout(), "{}", create(&events, name, rules, &roster, *stations)?.display())?)
        }
        Tool::Run { event, orders, live } => launch::event(common, live, events.find(event)?, *orders),
        Tool::Export { event, table, out, size, theme } => {
            let journal = read_event(&events.find(event)?)?;
            match out {
                None => io::stdout().write_all(&export::text(&journal, *table))?,
                Some(path) if *table == Table::Results => {
                    let is_page = has_extension(path, "html") || has_extension(path, "htm");
                    anyhow::ensure!(
                        is_page,
                        "{}: the results are a web page, so the name must end in .html",
                        path.display()
                    );
                    export::write_text(&journal, *table, path)?
                }
                Some(path) if has_extension(path, "png") => {
                    let theme = Theme::load(theme, launch::folders(common).ok().as_ref())?;
                    export::write_png(journal.event(), *table, *size, &theme, path)?
                }
                Some(path) if has_extension(path, "csv") => export::write_text(&journal, *table, path)?,
                Some(path) => bail!("{}: the name must end in .csv or .png", path.display()),
            }
            Ok(())
        }
        Tool::List => {
            for path in events.list() {
                match read_event(&path) {
                    Ok(journal) => writeln!(io::stdout(), "{}\t{}", journal.event().name, path.display())?,
                    Err(error) => print_message("warning", error),
                }
            }
            Ok(())
        }
    }
}

/// Damage that leaves the start of the event readable is a warning.
fn read_event(path: &Path) -> Result<Journal, FileError> {
    let loaded = event_file::read(path)?;
    warn_of(loaded.warning);
    Ok(loaded.journal)
}

/// A preset by its name, or else a RON file.
pub fn load_rules(name: &Path) -> Result<EventRules, FileError> {
    match name.to_str().map(rules::preset) {
        Some(Ok(rules)) => Ok(rules),
        Some(Err(unknown)) if !name.exists() => Err(FileError::new(name, unknown)),
        _ => rules::decode(&crate::fs::read(name)?).map_err(|error| FileError::new(name, error)),
    }
}

/// Prints notes on how the file was read.
fn load_roster(path: &Path, columns: &[ColumnChoice<RosterColumn>]) -> Result<Roster, FileError> {
    let roster =
        roster::from_file(path, &crate::fs::read(path)?, columns).map_err(|error| FileError::new(path, error))?;
    roster.notes.iter().for_each(|note| print_message("note", FileError::new(path, note)));
    Ok(roster)
}

/// This goes to stderr, because scripts take all of stdout as the event's path.
fn print_entered(names: &[String], details: &[PlayerDetails]) {
    for (index, name) in names.iter().enumerate() {
        let (number, country) = (index + 1, details.get(index).map(|it| &it.country).filter(|it| !it.is_empty()));
        let country = country.map(|country| format!(" ({country})")).unwrap_or_default();
        print_message("entered", format!("{number}. {name}{country}"));
    }
}

fn create(events: &Events, name: &str, rules: &Path, roster: &Roster, stations: Option<u8>) -> Result<PathBuf> {
    let rules = load_rules(rules)?;
    let secrets = stations.map(|count| new_secrets(count.into())).transpose()?;
    let (names, repeats) = Event::default().sort_out(&roster.names());
    repeats
        .iter()
        .for_each(|name| print_message("warning", format!("{name} is on the roster twice, and is entered once")));
    let players = Event::default().action_to_add(&roster.names(), &roster.details()).ok().filter(|_| !names.is_empty());
    let stations = secrets.map(|secrets| Action::InstallStations { secrets });
    let path = events.create(name, rules, players.iter().cloned().chain(stations).collect())?;
    if let Some(Action::AddPlayers { names, details }) = &players {
        print_entered(names, details);
    }
    Ok(path)
}

/// Hands each line of stdin to `take`, until that wants no more or stdin ends.
pub fn read_orders(mut take: impl FnMut(Result<EventOrder>) -> bool) -> io::Result<()> {
    let (mut input, mut line) = (io::stdin().lock(), Vec::new());
    while (&mut input).take(MAX_ORDER_BYTES).read_until(b'\n', &mut line)? > 0 {
        let order = match line.len() as u64 {
            MAX_ORDER_BYTES => {
                input.skip_until(b'\n').map(|_| Err(anyhow!("An order is at most {} KiB", MAX_ORDER_BYTES >> 10)))?
            }
            _ => EventOrder::from_json(&String::from_utf8_lossy(&line)).context("This is not an order"),
        };
        if !line.trim_ascii().is_empty() && !take(order) {
            break;
        }
        line.clear();
    }
    Ok(())
}

pub fn answer(engine: &Engine, order: Result<EventOrder>) -> io::Result<()> {
    let answer = match order.map(|order| engine.execute(order)) {
        Ok(Ok(())) => json!({"ok": true}),
        Ok(Err(error @ CommandError::Unsaved(_))) => json!({"ok": false, "applied": true, "error": error.to_string()}),
        Ok(Err(error)) => json!({"ok": false, "error": error.to_string()}),
        Err(error) => json!({"ok": false, "error": format!("{error:#}")}),
    };
    writeln!(io::stdout(), "{answer}")
}
