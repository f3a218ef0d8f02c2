//! What the tests share.

pub mod chromium;
pub mod controls;
#[cfg_attr(not(target_os = "linux"), allow(dead_code, reason = "the tests that open a window need Xvfb"))]
pub mod desktop;
pub mod script;
pub mod server;
pub mod viewer;

use std::ffi::OsStr;
use std::io::Write;
use std::path::{Path, PathBuf};
use std::process::{Command, Output};
use std::sync::LazyLock;
use std::time::{Duration, Instant};

use serde_json::Value;
use stackcast::eval::Bot;
use stackcast::format::ntc_frame::Layout;
use stackcast::game::tetris::{Console, Frame, Level, Rules, Setup};
use stackcast::game::{Millis, Pad, Region};
use stackcast::source::demo::BOT_NAME;
use stackcast::timeline::{AnyRecording, Header, Origin, Recording};
use stackcast::view::{AnyView, TetrisView};

pub static DEMO: LazyLock<Recording> = LazyLock::new(|| without_pad(stackcast::source::demo::recording()));

/// A game from level 29, in which the bot lets go of the pad after 20 to 30 seconds.
pub fn short_bot_game(menu_frames: u16) -> Recording {
    let rules = Rules { start_level: Level(29), ..Rules::default() };
    let header = Header { player: BOT_NAME.to_owned(), source: Origin::Bot, ..Header::default() };
    let console = Console::new(Region::Ntsc, rules, Setup::after_menus(menu_frames));
    let (mut bot, length) = (Bot::for_game(&console), 1200 + u32::from(menu_frames) % 600);
    Recording::played(header, console, |console| {
        Some(if console.frames() < length { bot.pad(console) } else { Pad::NONE })
    })
}

/// What the console shows in each of its frames. A recording leaves out those that change nothing.
pub fn every_frame(game: &Recording) -> Vec<Frame> {
    let times = (0..).map(|frame| Millis::from(game.header.region.duration_of(frame)));
    let shown = |time| Frame { time, ..game.frames[game.frames.partition_point(|it| it.time <= time) - 1] };
    times.take_while(|&time| time <= game.duration()).map(shown).collect()
}

/// A game of the core, as a source that sees only the screen sends it.
pub fn without_pad(game: Recording) -> Recording {
    let mut frames: Vec<Frame> = every_frame(&game).into_iter().map(|frame| Frame { pad: None, ..frame }).collect();
    frames.dedup_by(|frame, last| !Recording::is_worth_keeping(last, frame));
    Recording { frames, ..game }
}

/// Says that a test is skipped for want of `what`. Under `CI=true` that is a failure.
pub fn skip<T>(what: &str) -> Option<T> {
    assert!(std::env::var("CI").as_deref() != Ok("true"), "{what} is missing, and CI must have it");
    // Written directly, since the test runner hides what a passing test prints.
    let _ =
        writeln!(std::io::stderr(), "skipped {}: {what} is missing", std::thread::current().name().unwrap_or("a test"));
    None
}

/// A folder of the outside test data, which is not part of the repository.
pub fn outside_data(folder: &str) -> Option<PathBuf> {
    let path = Path::new(env!("CARGO_MANIFEST_DIR")).join("../shared/data").join(folder);
    if path.is_dir() { Some(path) } else { skip("the outside test data") }
}

pub fn fixture(name: &str) -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/fixtures").join(name)
}

/// The files in `folder` whose names end in `ending`. There must be some.
pub fn files_in(folder: &Path, ending: &str) -> Vec<PathBuf> {
    let paths = std::fs::read_dir(folder).unwrap().map(|entry| entry.unwrap().path());
    let mut paths: Vec<PathBuf> = paths.filter(|path| path.to_string_lossy().ends_with(ending)).collect();
    assert!(!paths.is_empty(), "no {ending} in {}", folder.display());
    paths.sort();
    paths
}

pub fn read_json(path: &Path) -> Value {
    serde_json::from_slice(&std::fs::read(path).unwrap()).unwrap()
}

/// The program, with no display unless the caller gives it one.
pub fn stackcast() -> Command {
    let mut command = Command::new(env!("CARGO_BIN_EXE_stackcast"));
    // Wine needs the display for its graphics adapter.
    if cfg!(unix) {
        command.env_remove("DISPLAY").env_remove("WAYLAND_DISPLAY");
    }
    command.env("STACKCAST_DATA_DIR", Path::new(env!("CARGO_TARGET_TMPDIR")).join("data"));
    command
}

pub struct Ran {
    pub status: Option<i32>,
    pub out: String,
    pub err: String,
}

impl From<Output> for Ran {
    fn from(output: Output) -> Self {
        let text = |bytes: &[u8]| String::from_utf8_lossy(bytes).into_owned();
        Self { status: output.status.code(), out: text(&output.stdout), err: text(&output.stderr) }
    }
}

/// Runs the program with the words of `words`, and then `paths`.
pub fn run(words: &str, paths: &[&dyn AsRef<OsStr>]) -> Ran {
    stackcast().args(words.split_whitespace()).args(paths).output().unwrap().into()
}

/// `stats --json`, a value per game.
pub fn stats_json(path: &Path) -> Vec<Value> {
    let ran = run("stats --json", &[&path]);
    assert_eq!(ran.status, Some(0), "{}", ran.err);
    ran.out.lines().map(|line| serde_json::from_str(line).unwrap()).collect()
}

/// Checks that `actual` has each of the keys of `expected`, with the same value.
#[track_caller]
pub fn assert_has(actual: &Value, expected: &Value) {
    for (key, value) in expected.as_object().unwrap() {
        assert_eq!(actual.get(key), Some(value), "`{key}` in {actual}");
    }
}

/// Raw `.ngf` bytes, in version 3.
pub fn ngf(game_id: u16, frames: &[Frame]) -> Vec<u8> {
    frames.iter().flat_map(|frame| Layout::V3.encode(game_id, frame)).collect()
}

pub fn gzip(bytes: &[u8]) -> Vec<u8> {
    let mut encoder = flate2::write::GzEncoder::new(Vec::new(), flate2::Compression::fast());
    encoder.write_all(bytes).unwrap();
    encoder.finish().unwrap()
}

/// Polls until `check` gives a value. The limit only keeps a failure from hanging.
#[track_caller]
pub fn wait_for<T>(what: &str, mut check: impl FnMut() -> Option<T>) -> T {
    let deadline = Instant::now() + Duration::from_secs(60);
    loop {
        if let Some(value) = check() {
            return value;
        }
        assert!(Instant::now() < deadline, "gave up waiting for {what}");
        std::thread::sleep(Duration::from_millis(20));
    }
}

/// The same cases on every run.
pub fn seeded(cases: u32) -> proptest::test_runner::Config {
    let rng_seed = proptest::test_runner::RngSeed::Fixed(1989);
    proptest::test_runner::Config { cases, rng_seed, failure_persistence: None, ..Default::default() }
}

/// The games of a file that holds only NES Tetris.
pub fn tetris(games: &[AnyRecording]) -> Vec<Recording> {
    games.iter().map(|game| game.tetris().unwrap().clone()).collect()
}

/// The seats on air, all of which play NES Tetris.
pub fn tetris_seats(views: &[AnyView]) -> Vec<TetrisView> {
    views.iter().map(|view| view.tetris().unwrap().clone()).collect()
}
