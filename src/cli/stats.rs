//! `stackcast stats` and `stackcast export`.

use std::fmt::Display;
use std::io::{self, Write};
use std::path::{Path, PathBuf};
use std::process::ExitCode;
use std::sync::Arc;

use anyhow::Result;

use super::args::{Common, RomArgs};
use super::{Loader, mob4, print_message, run_report};
use crate::engine::SnapshotBuilder;
use crate::fs::Destination;
use crate::game::tetris::{Clear, Mode, Piece, Score};
use crate::output::export;
use crate::overlay::Theme;
use crate::session::IndexedReplay;
use crate::stats::{Analysis, DasGrade, Stats, Target, share};
use crate::timeline::{AnyRecording, Ending, Header, Recording};
use crate::view::{Stat, TetrisView};

/// A file that cannot be read is reported, and the others are still printed.
pub fn print(files: &[PathBuf], loader: &Loader, json: bool) -> Result<ExitCode> {
    let mut out = io::stdout().lock();
    let mut status = ExitCode::SUCCESS;
    for path in files {
        let games = loader.games(path).unwrap_or_else(|error| {
            print_message("error", error);
            status = ExitCode::FAILURE;
            Vec::new()
        });
        for (number, game) in (1..).zip(&games) {
            if json {
                writeln!(out, "{}", export::stats::json(game)?)?;
                continue;
            }
            let which = if games.len() > 1 { format!(", game {number} of {}", games.len()) } else { String::new() };
            writeln!(out, "{}{which}", path.display())?;
            match game {
                AnyRecording::Tetris(game) => write_rows(&mut out, &report(game))?,
                AnyRecording::Flipull(run) => write_rows(&mut out, &run_report::report(run))?,
                AnyRecording::Mob4(game) => write_rows(&mut out, &mob4::report::rows(game))?,
            }
        }
    }
    Ok(status)
}

pub fn export(files: &[PathBuf], common: &Common, rom: &RomArgs, out: &Path) -> Result<()> {
    let loader = Loader::new(common, rom);
    let destination = Destination::new(out, files)?;
    let mut games = Vec::new();
    for path in files {
        games.extend(loader.games(path)?.into_iter().map(IndexedReplay::new).map(Arc::new));
    }
    let write = |snapshots| Ok(export::write(&games, &snapshots, &Theme::built_in()?, &destination)?);
    match export::Kind::of(out) {
        Some(export::Kind::Png) => super::render::with_snapshots(common, false, write),
        _ => write(SnapshotBuilder::for_export(None, false)),
    }
}

pub(super) fn write_rows(out: &mut impl Write, rows: &[(impl Display, String)]) -> io::Result<()> {
    rows.iter().try_for_each(|(label, value)| writeln!(out, "  {label:<13}{value}"))?;
    writeln!(out)
}

fn percent(share: Option<f64>) -> String {
    share.map_or_else(|| "-".to_owned(), crate::stats::percent)
}

fn description(header: &Header, stats: &Stats) -> String {
    let parts = [
        Some(header.region.name().to_owned()),
        (stats.mode == Mode::B).then(|| "B-type".to_owned()),
        stats.start_level.map(|level| format!("level {level} start")),
        header.source.label().map(str::to_owned),
        stats.end.map(|(ending, at)| match ending {
            Ending::TopOut => format!("topped out at {at}"),
            Ending::Won => format!("completed at {at}"),
            Ending::Abandoned => format!("unfinished at {at}"),
        }),
        stats.practice().map(|practice| format!("practice ({})", practice.reason())),
        stats.is_partial().then(|| "partial: some of the game was not seen".to_owned()),
    ];
    parts.into_iter().flatten().collect::<Vec<_>>().join(", ")
}

/// Labels and values; a stat that the game does not have is left out.
fn report(game: &Recording) -> Vec<(&'static str, String)> {
    let analysis = Analysis::of(game);
    let view = TetrisView::new(&game.header, &analysis, analysis.duration());
    let row = |stat: Stat| Some((stat.label(), stat.of_tetris(&view)?));
    let (header, stats) = (&game.header, analysis.stats());
    let (clears, pieces, stacks, das) = (&stats.clears, &stats.pieces, &stats.stacks, &stats.das);
    let drought = pieces.drought(Piece::I);
    let mut rows = vec![("Player", header.player.clone()), ("Game", description(header, stats))];
    rows.extend([Stat::Score, Stat::Lines, Stat::Level].into_iter().filter_map(row));
    rows.extend(
        stats.maxout.map(|(maxout, _)| ("Max-out", format!("{} ({:.3} lines)", maxout.level_lines(), maxout.lines()))),
    );
    rows.extend(stats.pal_record(header.region).map(|record| ("Level+lines", format!("{record} (PAL, no max-out)"))));
    rows.extend(
        Target::ALL.into_iter().filter_map(|target| Some((target.name(), stats.milestone(target)?.to_string()))),
    );
    rows.push(row(Stat::TetrisRate).unwrap_or((Stat::TetrisRate.label(), percent(None))));
    rows.push(("Burn", clears.total_burn().to_string()));
    rows.extend(row(Stat::Efficiency));
    rows.extend(Clear::ALL.map(|clear| {
        let (lines, points) =
            (percent(share(clears.lines_from(clear), clears.lines())), Score(clears.points(clear)).to_string());
        (clear.plural(), format!("{:<5}{lines:>4} of lines {points:>11} points", clears.count(clear)))
    }));
    rows.extend(row(Stat::DropPoints));
    let counts = Piece::ALL.map(|piece| format!("{} {}", piece.letter(), pieces.count(piece)));
    rows.push(("Pieces", format!("{} ({})", pieces.total(), counts.join(", "))));
    rows.extend(row(Stat::Deviation));
    rows.push(("Droughts", format!("{}, longest {}", drought.count, drought.max)));
    let ready = percent(share(stacks.tetris_ready, stacks.heights().len() as u32));
    rows.push(("Stack", format!("highest {}, tetris ready at {ready} of spawns", stacks.max_height)));
    rows.extend(das.mean().filter(|_| das.is_used()).map(|mean| {
        let [great, ok, bad] = DasGrade::ALL.map(|grade| das.count(grade));
        ("DAS", format!("mean {mean:.1}; {great} great, {ok} ok, {bad} bad; {} lost", das.losses()))
    }));
    rows
}
