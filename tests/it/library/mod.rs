//! The library, the record tables and their screens.

mod faults;
mod games;
mod live;
mod on_air;
mod practice;
mod progress;
mod screens;
mod sheets;
mod tables;

use std::ffi::OsStr;
use std::path::{Path, PathBuf};

use serde_json::Value;
use stackcast::engine::{Engine, Overrides};
use stackcast::eval::Bot;
use stackcast::format::replay;
use stackcast::fs::Folders;
use stackcast::game::tetris::{Console, Level, Rules, Setup};
use stackcast::game::{Pad, Region};
use stackcast::stats::Analysis;
use stackcast::timeline::{Header, Origin, Recording};
use tempfile::TempDir;

use crate::support::{Ran, stackcast};

/// A data folder, and room beside it for files to import.
struct Home(TempDir);

impl Home {
    fn new() -> Self {
        Self(TempDir::new().unwrap())
    }

    fn folders(&self) -> Folders {
        Folders::new(Some(&self.0.path().join("data"))).unwrap()
    }

    fn database(&self) -> PathBuf {
        self.folders().data.join("library.sqlite")
    }

    fn write(&self, name: &str, bytes: impl AsRef<[u8]>) -> PathBuf {
        let path = self.0.path().join(name);
        std::fs::create_dir_all(path.parent().unwrap()).unwrap();
        std::fs::write(&path, bytes).unwrap();
        path
    }

    fn save(&self, name: &str, game: &Recording) -> PathBuf {
        self.write(&format!("{name}.stackcast"), replay::encode(game))
    }

    fn command(&self) -> std::process::Command {
        let mut command = stackcast();
        command.env("STACKCAST_DATA_DIR", self.folders().data).env("TZ", "UTC");
        command
    }

    fn try_records(&self, words: &str, more: &[&dyn AsRef<OsStr>]) -> Ran {
        self.command().arg("records").args(words.split_whitespace()).args(more).output().unwrap().into()
    }

    #[track_caller]
    fn records(&self, words: &str, more: &[&dyn AsRef<OsStr>]) -> Ran {
        let ran = self.try_records(words, more);
        assert_eq!(ran.status, Some(0), "{}", ran.err);
        ran
    }

    /// The first line that the import prints.
    #[track_caller]
    fn import(&self, path: &Path) -> String {
        self.records("import", &[&path]).out.lines().next().unwrap().to_owned()
    }

    #[track_caller]
    fn list(&self, flags: &str) -> Vec<Value> {
        let out = self.records(&format!("list --json {flags}"), &[]).out;
        out.lines().map(|line| serde_json::from_str(line).unwrap()).collect()
    }

    /// Each entry's values under `keys`, with spaces between.
    #[track_caller]
    fn table(&self, flags: &str, keys: &str) -> Vec<String> {
        let text = |value: &Value| value.as_str().map_or(value.to_string(), str::to_owned);
        let row = |entry: &Value| keys.split(' ').map(|key| text(&entry[key])).collect::<Vec<_>>().join(" ");
        self.list(flags).iter().map(row).collect()
    }

    fn engine(&self) -> Engine {
        Engine::start(self.folders(), Overrides::default()).unwrap()
    }
}

/// A game from level 18 that tops out. A higher `length` makes a longer and different one.
fn game(player: &str, date: &str, length: u16) -> Recording {
    let rules = Rules { start_level: Level(18), ..Rules::default() };
    let header =
        Header { player: player.to_owned(), date: date.parse().ok(), source: Origin::Keyboard, ..Header::default() };
    let mut bot = Bot::default();
    let pad = |console: &Console| {
        Some(if console.frames() < 900 + 300 * u32::from(length) { bot.pad(console) } else { Pad::NONE })
    };
    Recording::played(header, Console::new(Region::Ntsc, rules, Setup::after_menus(length)), pad)
}

fn score(game: &Recording) -> u32 {
    Analysis::of(game).stats().totals.score.0
}
