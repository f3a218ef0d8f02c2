//! `stackcast scan`.

use std::io::{self, BufWriter, Write};
use std::path::{Path, PathBuf};

use anyhow::{Result, ensure};
use indicatif::{ProgressBar, ProgressStyle};
use serde_json::{Value, json};

use super::args::has_extension;
use super::print_message;
use crate::format::{ngf, replay};
use crate::fs::{Destination, FileError};
use crate::game::tetris::{COLUMNS, Piece, ROWS};
use crate::game::{Millis, Region};
use crate::source::capture::{CapturedPlayer, Detail, Scan, Scanned, ScannedGames, devices};
use crate::stats::{Analysis, counted};
use crate::timeline::{AnyRecording, Recording};
use crate::vision::{ModeName, Reading};

#[derive(Debug, clap::Args)]
pub struct ScanArgs {
    /// A screenshot, or a recording of a stream, a match or a capture card
    #[arg(value_name = "PICTURE|VIDEO", required_unless_present = "devices")]
    file: Option<PathBuf>,
    /// One line of JSON per picture
    #[arg(long)]
    json: bool,
    /// Save the games: all in one .ngf file, or as .stackcast replays, numbered from the second on
    #[arg(long, value_name = "GAME.ngf|GAME.stackcast", value_parser = replay_path)]
    out: Option<PathBuf>,
    /// List the devices that `live --capture` can follow
    #[arg(long, conflicts_with_all = ["file", "out"])]
    devices: bool,
}

pub(super) fn replay_path(text: &str) -> Result<PathBuf, &'static str> {
    let is_replay = |path: &PathBuf| has_extension(path, "ngf") || has_extension(path, replay::EXTENSION);
    Some(PathBuf::from(text)).filter(is_replay).ok_or("the name must end in .ngf or .stackcast")
}

pub fn run(args: &ScanArgs, region: Option<Region>) -> Result<()> {
    let Some(path) = &args.file else { return list_devices(args.json) };
    let destination = args.out.as_deref().map(|out| check_out(out, path)).transpose()?;
    let detail = if args.json { Detail::EveryFrame } else { Detail::Games };
    let (mut scan, mut found) = (Scan::open(path, detail)?, ScannedGames::new(path, region));
    let mut out = BufWriter::new(io::stdout().lock());
    let bar = progress_bar(args.json);
    let (mut last, mut fault) = (None, None);
    while let Some(scanned) = scan.next() {
        let wants_games = args.out.is_some() || !args.json;
        match scanned.and_then(|it| if wants_games { found.push(&it).map(|()| it) } else { Ok(it) }) {
            Ok(scanned) => {
                if args.json {
                    writeln!(out, "{}", line(&scanned))?;
                }
                show_progress(&bar, scanned.time, scan.duration(), found.count());
                last = Some(scanned);
            }
            Err(error) => {
                fault = Some(error);
                break;
            }
        }
    }
    bar.finish_and_clear();
    let games = found.games();
    match (&last, &games) {
        _ if args.json => {}
        (Some(picture @ Scanned { index: 0, .. }), _) => describe_picture(&mut out, picture)?,
        (_, Ok(games)) => games.iter().try_for_each(|(began, game)| describe_game(&mut out, *began, game))?,
        (_, Err(none)) if fault.is_none() && args.out.is_none() => print_message("note", none),
        _ => {}
    }
    out.flush()?;
    match (&destination, games) {
        (Some(destination), Ok(games)) => {
            save(destination, &games.into_iter().map(|(_, game)| AnyRecording::Tetris(game)).collect::<Vec<_>>())?
        }
        (Some(_), Err(none)) => fault = fault.or(Some(none)),
        (None, _) => {}
    }
    fault.map_or(Ok(()), |fault| Err(fault.into()))
}

fn list_devices(json: bool) -> Result<()> {
    let devices = devices::list().map_err(anyhow::Error::msg)?;
    if devices.is_empty() {
        print_message("note", "no capture device was found");
    }
    for device in devices {
        let line = if json { serde_json::to_string(&device)? } else { format!("{}\t{}", device.id, device.name) };
        writeln!(io::stdout(), "{line}")?;
    }
    Ok(())
}

/// Before the scan, which may take an hour.
pub(super) fn check_out(path: &Path, input: &Path) -> Result<Destination> {
    let folder = path.parent().filter(|folder| !folder.as_os_str().is_empty());
    ensure!(folder.is_none_or(Path::is_dir), FileError::new(path, "its folder does not exist"));
    Ok(Destination::new(path, &[input.to_owned()])?)
}

pub(super) fn save(destination: &Destination, games: &[AnyRecording]) -> Result<()> {
    let path = destination.path();
    if has_extension(path, "ngf") {
        ensure!(
            games.iter().all(|game| game.tetris().is_some()),
            destination.error("an .ngf file holds only NES Tetris")
        );
        destination.write(&ngf::encode(games.iter().filter_map(AnyRecording::tetris))?)?;
        print_message("saved", format!("{} in {}", counted(games.len(), "game"), path.display()));
        return Ok(());
    }
    let stem = path.file_stem().unwrap_or_default().to_string_lossy();
    let numbered = (2_u32..).map(|number| path.with_file_name(format!("{stem}-{number}.{}", replay::EXTENSION)));
    for (game, path) in games.iter().zip([path.to_owned()].into_iter().chain(numbered).filter(|it| !it.exists())) {
        Destination::new(&path, &[])?.write(&replay::encode_any(game))?;
        print_message("saved", path.display());
    }
    Ok(())
}

/// It would garble lines of JSON on the same terminal.
fn progress_bar(json: bool) -> ProgressBar {
    if json && io::IsTerminal::is_terminal(&io::stdout()) {
        return ProgressBar::hidden();
    }
    let style = ProgressStyle::with_template("Scanning {wide_bar} {msg}, {eta} left");
    ProgressBar::no_length().with_style(style.unwrap_or_else(|_| ProgressStyle::default_bar()))
}

fn show_progress(bar: &ProgressBar, time: Millis, duration: Option<Millis>, games: usize) {
    if time.0 / 1000 != bar.position() as u32 {
        let whole = duration.map(|duration| format!(" of {duration}")).unwrap_or_default();
        if let Some(duration) = duration {
            bar.set_length((duration.0 / 1000).into());
        }
        bar.set_message(format!("{time}{whole}, {}", counted(games, "game")));
        bar.set_position((time.0 / 1000).into());
    }
}

fn board(reading: &Reading) -> Vec<String> {
    let shape = reading.frame.field.shape();
    let cell = |column, row| if shape.is_filled(column, row) { '#' } else { '.' };
    (0..ROWS).map(|row| (0..COLUMNS).map(|column| cell(column, row)).collect()).collect()
}

fn keys(reading: &Reading, player: Option<&CapturedPlayer>) -> Value {
    let frame = &reading.frame;
    let counts = Piece::ALL.into_iter().zip(frame.counts).map(|(piece, count)| (piece.letter().into(), json!(count)));
    let rectangle = player.filter(|_| reading.in_game).map(|player| {
        let [first, _, last, _] = player.fit.board();
        [first.x, first.y, last.x - first.x, last.y - first.y].map(|value| (f64::from(value) * 10.0).round() / 10.0)
    });
    json!({
        "in_game": reading.in_game,
        "screen": reading.screen.name(),
        "score": frame.score,
        "lines": frame.lines,
        "level": frame.level,
        "next": frame.next.map(Piece::letter),
        "counts": frame.counts.iter().any(Option::is_some).then(|| Value::Object(counts.collect())),
        "board": reading.in_game.then(|| board(reading)),
        "rom": reading.rom.map(|rom| rom.name()),
        "mode": reading.mode.map(ModeName::text),
        "board_rect": rectangle,
        "field": reading.in_game.then(|| frame.field.to_text()),
        "current": frame.current.map(Piece::letter),
        "das": frame.das,
        "spawn_das": frame.spawn_das,
        "confidence": reading.in_game.then(|| f64::from(reading.confidence.percent()) / 100.0),
        "woven": player.is_some_and(|player| player.is_woven),
    })
}

fn line(scanned: &Scanned) -> Value {
    let mut line = keys(&scanned.reading, scanned.players.iter().find(|player| player.reading == scanned.reading));
    line["frame"] = json!(scanned.index);
    line["time_ms"] = json!(scanned.time);
    if scanned.players.len() > 1 {
        line["seats"] = scanned.players.iter().map(|player| keys(&player.reading, Some(player))).collect();
    }
    line
}

fn describe_picture(out: &mut impl Write, scanned: &Scanned) -> io::Result<()> {
    if !scanned.reading.in_game {
        return writeln!(out, "No game screen ({})", scanned.reading.screen.name());
    }
    for CapturedPlayer { reading, .. } in &scanned.players {
        let frame = &reading.frame;
        let known = |value: Option<String>| value.unwrap_or_else(|| "-".to_owned());
        let notes = [
            ("Screen", reading.screen.name().to_owned()),
            ("Mode", known(reading.mode.map(|it| it.text().to_owned()))),
            ("Score", known(frame.score.map(|it| it.to_string()))),
            ("Lines", known(frame.lines.map(|it| it.to_string()))),
            ("Level", known(frame.level.map(|it| it.to_string()))),
            ("Next", known(frame.next.map(|it| it.letter().to_owned()))),
            ("Confidence", format!("{}%", reading.confidence.percent())),
        ];
        let mut notes = notes.into_iter().map(|(label, value)| format!("  {label:<12}{value}"));
        board(reading).iter().try_for_each(|row| writeln!(out, "{row}{}", notes.next().unwrap_or_default()))?;
        writeln!(out)?;
    }
    Ok(())
}

fn describe_game(out: &mut impl Write, began: Millis, game: &Recording) -> io::Result<()> {
    let totals = Analysis::of(game).stats().totals;
    let (score, player) = (totals.score.to_string(), &game.header.player);
    let mode = game.frames.iter().find_map(|frame| frame.gym_mode);
    let mode = mode.map(|mode| format!("  ({})", ModeName::Gym(mode).text())).unwrap_or_default();
    writeln!(
        out,
        "{:>8}  {score:>10} points  {:>4} lines  level {:<3}  {player}{mode}",
        began.to_string(),
        totals.lines.0,
        totals.level.0
    )
}
