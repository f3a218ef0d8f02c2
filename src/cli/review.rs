//! `stackcast review`.

use std::io::{self, Write};
use std::path::{Path, PathBuf};
use std::process::ExitCode;

use anyhow::Result;
use clap::value_parser;
use indicatif::{ProgressBar, ProgressStyle};
use serde_json::{Value, json};

use super::args::{Common, RomArgs};
use super::stats::write_rows;
use super::{Loader, print_message};
use crate::eval::{ErrorKind, GameMoves, GameReview, Hands, Profile, Rating, ReviewedMove, Speed, describe, explain};
use crate::fs::FileError;
use crate::game::tetris::{Placement, Score};
use crate::reviewer;
use crate::stats::{Analysis, percent};
use crate::timeline::{AnyRecording, Recording};

#[derive(Debug, clap::Args)]
pub struct ProfileArgs {
    /// Taps a second, 8 to 30
    #[arg(long, value_name = "N", group = "hands", value_parser = value_parser!(u8).range(8..=30))]
    hz: Option<u8>,
    /// Hold the direction, in place of tapping
    #[arg(long, group = "hands")]
    das: bool,
    /// The frames until the next box can be acted on, 0 to 60; with --hz or --das, 0 by default
    #[arg(long, value_name = "FRAMES", value_parser = value_parser!(u8).range(..=i64::from(Profile::MAX_REACTION)))]
    reaction: Option<u8>,
}

impl ProfileArgs {
    /// What the flags leave open is as in `usual`.
    pub fn applied_to(&self, usual: Profile) -> Profile {
        let hands = if self.das { Some(Hands::Das) } else { self.hz.map(Hands::Hz) };
        let reaction = self.reaction.unwrap_or(if hands.is_some() { 0 } else { usual.reaction });
        Profile { hands: hands.unwrap_or(usual.hands), reaction, ..usual }
    }
}

#[derive(Debug, clap::Args)]
pub struct ReviewArgs {
    /// .ngf files, Stackcast replays, movies or traces
    #[arg(required = true, value_name = "FILE")]
    files: Vec<PathBuf>,
    #[command(flatten)]
    profile: ProfileArgs,
    /// One line of JSON per game, with every move
    #[arg(long)]
    json: bool,
    #[command(flatten)]
    rom: RomArgs,
}

/// A file that cannot be reviewed is reported, and the others are still printed.
pub fn run(args: &ReviewArgs, common: &Common) -> Result<ExitCode> {
    let loader = Loader::new(common, &args.rom);
    let mut out = io::stdout().lock();
    let mut status = ExitCode::SUCCESS;
    for path in &args.files {
        let games = load_tetris(path, &loader).unwrap_or_else(|error| {
            print_message("error", error);
            status = ExitCode::FAILURE;
            Vec::new()
        });
        for (number, game) in (1..).zip(&games) {
            let Some(review) = review(game, &args.profile)? else { continue };
            if args.json {
                writeln!(out, "{}", to_json(game, &review))?;
                continue;
            }
            let which = if games.len() > 1 { format!(", game {number} of {}", games.len()) } else { String::new() };
            writeln!(out, "{}{which}", path.display())?;
            write_rows(&mut out, &report(game, &review))?;
        }
    }
    Ok(status)
}

fn load_tetris(path: &Path, loader: &Loader) -> Result<Vec<Recording>, FileError> {
    let tetris = |game| match game {
        AnyRecording::Tetris(game) => Ok(game),
        _ => Err(FileError::new(path, "the engine reviews only NES Tetris")),
    };
    loader.games(path)?.into_iter().map(tetris).collect()
}

fn review(game: &Recording, flags: &ProfileArgs) -> Result<Option<GameReview>> {
    let moves = GameMoves::new(&game.header, Analysis::of(game).stats());
    let style = ProgressStyle::with_template("{wide_bar} {pos} of {len} moves")?;
    let bar = ProgressBar::new(moves.moves.len() as u64).with_style(style);
    let profile = flags.applied_to(reviewer::estimate_profile(&moves));
    let review = reviewer::review_with(&moves, profile, &Default::default(), || bar.inc(1));
    bar.finish_and_clear();
    Ok(review)
}

fn report(game: &Recording, review: &GameReview) -> Vec<(&'static str, String)> {
    let mut rows = vec![("Player", game.header.player.clone())];
    let Some(accuracy) = review.accuracy() else {
        rows.push(("Moves", "none: the recording shows no piece being placed".to_owned()));
        return rows;
    };
    rows.extend([("Judged by", review.profile.to_string()), ("Accuracy", percent(accuracy))]);
    rows.extend(Speed::ALL.into_iter().filter_map(|speed| Some((speed.name(), percent(review.accuracy_at(speed)?)))));
    let counts = Rating::ALL.map(|rating| format!("{} {}", rating.name().to_lowercase(), review.count(rating)));
    rows.push(("Moves", format!("{} ({})", review.moves.len(), counts.join(", "))));
    let errors = ErrorKind::ALL.map(|kind| {
        let (count, points) = review.errors(kind);
        format!("{} {} in {count}", kind.name().to_lowercase(), Score(points))
    });
    rows.extend([("Points lost", errors.join("; ")), ("Pieces", review.luck_text())]);
    for (place, at) in review.costliest().into_iter().take(5).enumerate() {
        let worst @ ReviewedMove { played, decision, rated } = &review.moves[at];
        let (own, better) = (describe(played.placed.placement), rated.better().map(|best| describe(best.placement)));
        let (time, lost, better) = (played.spawned, Score(worst.points_lost()), better.unwrap_or_default());
        let text = format!("{time}  {own} for {better} lost {lost}. {}", explain(decision, rated));
        rows.push((if place == 0 { "Costliest" } else { "" }, text));
    }
    rows
}

fn cells(placement: Placement) -> [[i8; 2]; 4] {
    placement.cells().map(|(column, row)| [row, column])
}

/// To four places, so that a number of 32 bits is not written with digits that it never had.
fn rounded(share: impl Into<f64>) -> f64 {
    (share.into() * 1e4).round() / 1e4
}

fn to_json(game: &Recording, review: &GameReview) -> Value {
    let moves = review.moves.iter().map(|reviewed @ ReviewedMove { played, decision, rated }| {
        json!({
            "index": played.index,
            "time_ms": played.spawned,
            "piece": played.placed.piece().letter(),
            "next": played.placed.next.letter(),
            "level": played.placed.before.level,
            "lines": played.placed.before.lines,
            "played": cells(played.placed.placement),
            "reachable": rated.is_reachable,
            "best": rated.best.iter().map(|choice| cells(choice.placement)).collect::<Vec<_>>(),
            "loss": reviewed.points_lost(),
            "rating": rated.rating,
            "error": rated.error,
            "reason": explain(decision, rated),
            "topout_chance": rounded(rated.played.value.risk),
        })
    });
    let errors = ErrorKind::ALL.map(|kind| {
        let (count, points) = review.errors(kind);
        json!({"error": kind, "moves": count, "loss": points})
    });
    let [before_19, from_19, from_29] = Speed::ALL.map(|speed| review.accuracy_at(speed).map(rounded));
    json!({
        "name": game.header.player,
        "profile": profile_json(review.profile),
        "accuracy": review.accuracy().map(rounded),
        "accuracy_by_speed": {"before_19": before_19, "from_19": from_19, "from_29": from_29},
        "errors": errors,
        "luck": review.luck(),
        "moves": moves.collect::<Vec<_>>(),
    })
}

pub fn profile_json(profile: Profile) -> Value {
    let hz = if let Hands::Hz(rate) = profile.hands { Some(rate) } else { None };
    json!({"hz": hz, "das": hz.is_none(), "reaction": profile.reaction, "next_shown": profile.sees_next})
}
