//! Loads the games in a file, or behind a replay link.

use std::path::Path;
use std::sync::atomic::AtomicBool;

use super::flipull_line;
use super::movie::{MovieOptions, OpenError, OpenMovie, is_movie};
use super::replay_link::ReplayLink;
use crate::format::{self, flipull_text, ines};
use crate::fs::{FileError, read};
use crate::game::Region;
use crate::game::flipull::Options;
use crate::game::flipull::solver::solve;
use crate::timeline::{AnyRecording, Origin, clean_name};

/// A file's games. There is at least one.
#[derive(Clone, Debug)]
pub struct Loaded {
    pub games: Vec<AnyRecording>,
    /// Names the file, and says why it does not play to its end.
    pub warning: Option<String>,
}

/// As [`load`], and it also plays a movie. `go_on` is told the share of that which has been played, and may stop it.
pub fn load_with(
    path: &Path,
    region: Region,
    movies: &MovieOptions,
    go_on: impl Fn(f32) -> bool,
) -> Result<Loaded, OpenError> {
    Ok(if is_movie(path) { OpenMovie::open(path, movies)?.games(go_on) } else { load(path, region) }?)
}

/// `region` is for `.ngf` files, which carry none. A game with no player is named after the file.
pub fn load(path: &Path, region: Region) -> Result<Loaded, FileError> {
    if let Some(link) = ReplayLink::of(path) {
        return link.download(region);
    }
    if super::capture::is_video(path) {
        return Err(FileError::new(path, "this is a video; `stackcast scan VIDEO --out GAME.ngf` makes replays of it"));
    }
    let bytes = read(path)?;
    if bytes.starts_with(ines::MAGIC) {
        return Err(FileError::new(path, "this is a ROM; open a movie of it, or run it with `stackcast cartridge`"));
    }
    if flipull_text::looks_like(&bytes) {
        return load_problem(path, &bytes);
    }
    let format::Contents { mut games, damage } = format::decode(&bytes).map_err(|error| FileError::new(path, error))?;
    let stem = path.file_stem().unwrap_or_default().to_string_lossy();
    for header in games.iter_mut().map(AnyRecording::header_mut) {
        if header.source == Origin::Unknown {
            header.region = region;
        }
        header.player =
            clean_name(if header.player.is_empty() { stem.trim_end_matches(".ngf") } else { &header.player });
    }
    Ok(Loaded { games, warning: damage.map(|damage| FileError::new(path, damage).to_string()) })
}

/// A Flipull problem plays as its best line.
fn load_problem(path: &Path, bytes: &[u8]) -> Result<Loaded, FileError> {
    let problem = flipull_text::decode(bytes).map_err(|error| FileError::new(path, error))?;
    let best = solve(&problem, Options::default(), &AtomicBool::new(false)).ok().flatten();
    let warning = best.is_none().then(|| FileError::new(path, "this problem has no solution").to_string());
    Ok(Loaded {
        games: vec![AnyRecording::Flipull(flipull_line::recording(problem, &best.unwrap_or_default().rows))],
        warning,
    })
}
