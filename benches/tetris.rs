//! The speed and memory figures of `docs/performance.md`.
//!
//! `cargo bench --bench tetris [-- GAME.ngf]`. With no file, the demo game stands in.

use std::io::Write;
use std::net::TcpStream;
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};
use std::sync::mpsc;
use std::time::{Duration, Instant};

use anyhow::{Context, Result, ensure};
use stackcast::engine::{Engine, Overrides};
use stackcast::format::ntc_frame;
use stackcast::fs::Folders;
use stackcast::game::tetris::{Console, Frame, Level, Lines, Rules, Score, Setup};
use stackcast::game::{Millis, Region};
use stackcast::overlay::{Layout, OverlayPainter, Shot};
use stackcast::render::Size;
use stackcast::session::Playback;
use stackcast::source::{demo, file};
use stackcast::stats::Analysis;
use stackcast::timeline::{AnyRecording, Recording};

/// Makes this program run `stats` on the file that it names, and report its own peak memory.
const MEMORY_PROBE: &str = "STACKCAST_BENCH_MEMORY";

fn main() -> Result<()> {
    if let Some(path) = std::env::var_os(MEMORY_PROBE) {
        stackcast::run(["stackcast".into(), "stats".into(), "--json".into(), path]);
        eprint!("{}", std::fs::read_to_string("/proc/self/status").unwrap_or_default());
        return Ok(());
    }
    let folder = tempfile::tempdir()?;
    let path = match std::env::args_os().skip(1).find(|argument| argument != "--bench") {
        Some(path) => PathBuf::from(path),
        None => write_ngf(folder.path().join("demo.ngf"), &demo::recording().frames)?,
    };
    let game = file::load(&path, Region::Ntsc)?.games[0].tetris().context("this is no game of NES Tetris")?.clone();
    let long = Recording { frames: repeated(&game.frames, 10)?, ..game.clone() };

    println!("`stats --json`, as a whole process");
    let first_frame = write_ngf(folder.path().join("one.ngf"), &game.frames[..1])?;
    let long_path = write_ngf(folder.path().join("long.ngf"), &long.frames)?;
    for (path, frames) in [(&first_frame, 1), (&path, game.frames.len()), (&long_path, long.frames.len())] {
        println!("  {frames:>7} frames  {}  peak memory {}", whole_process(path)?, peak_memory(path)?);
    }
    println!("Preparing a 1080p picture of the full layout");
    preparation(long)?;
    println!("From a frame's write to a socket until a picture that holds it is prepared");
    latency(&game.frames, folder.path())?;
    bot();
    Ok(())
}

fn spread(mut times: Vec<Duration>) -> String {
    times.sort();
    let millis = |share: usize| times[(times.len() - 1) * share / 100].as_secs_f64() * 1000.0;
    format!("median {:.3} ms, 99th percentile {:.3} ms", millis(50), millis(99))
}

fn write_ngf(path: PathBuf, frames: &[Frame]) -> Result<PathBuf> {
    let mut packed = flate2::write::GzEncoder::new(std::fs::File::create(&path)?, flate2::Compression::default());
    frames.iter().try_for_each(|frame| packed.write_all(&ntc_frame::Layout::V4.encode(2, frame)))?;
    packed.finish()?;
    Ok(path)
}

/// One game that plays the pieces of `game` over and over, with lines, level and score running on.
fn repeated(game: &[Frame], times: usize) -> Result<Vec<Frame>> {
    let analysis = Analysis::of_frames(game);
    let clears = analysis.stats().clears.history();
    let last_clear = clears.last().context("the game has no clear")?.at;
    let body = &game[..game.partition_point(|frame| frame.time <= last_clear)];
    let (mut score, mut lines, mut level) = (Score(0), Lines(0), analysis.stats().start_level.unwrap_or_default());
    let mut frames: Vec<Frame> = Vec::new();
    while frames.len() < game.len() * times {
        let before = frames.last().copied().unwrap_or_default();
        let mut coming = clears.iter().peekable();
        for frame in body {
            if let Some(mark) = coming.next_if(|mark| mark.at <= frame.time) {
                level = level.after(lines, lines.plus(mark.clear.rows()));
                (score, lines) = (score.plus(mark.clear.points(level)), lines.plus(mark.clear.rows()));
            }
            let counts =
                std::array::from_fn(|piece| Some((frame.counts[piece]? + before.counts[piece].unwrap_or(0)) % 1000));
            frames.push(Frame {
                time: before.time + frame.time,
                score: Some(score),
                lines: Some(lines),
                level: Some(level),
                counts,
                ..*frame
            });
        }
    }
    frames.truncate(game.len() * times);
    let tracked = Analysis::of_frames(&frames);
    let is_followed = tracked.stats().end.is_some_and(|(_, at)| at == tracked.duration());
    ensure!(
        is_followed && Some(tracked.stats().totals.score) == frames[frames.len() - 1].score,
        "the long game was not tracked to its end"
    );
    Ok(frames)
}

fn whole_process(path: &Path) -> Result<String> {
    let run = |_| {
        let start = Instant::now();
        let status = Command::new(env!("CARGO_BIN_EXE_stackcast"))
            .args(["stats", "--json"])
            .arg(path)
            .stdout(Stdio::null())
            .status()?;
        ensure!(status.success());
        Ok(start.elapsed())
    };
    Ok(spread((0..200).map(run).collect::<Result<_>>()?))
}

fn peak_memory(path: &Path) -> Result<String> {
    let status = String::from_utf8(Command::new(std::env::current_exe()?).env(MEMORY_PROBE, path).output()?.stderr)?;
    Ok(status.lines().find_map(|line| line.strip_prefix("VmHWM:")).map_or("unknown", str::trim).to_owned())
}

/// Taking the seat's view, laying out the panels and tessellating them, sixty times a game second.
fn preparation(game: Recording) -> Result<()> {
    let (painter, layout) = (OverlayPainter::new()?, Layout::built_in("full")?);
    let mut playback = Playback::new(vec![vec![AnyRecording::Tetris(game)]]);
    let late = playback.duration() - Millis(60_000);
    for (name, start) in [("early", Millis(30_000)), ("late", late), ("post-game", playback.end())] {
        let picture = |frame: u32| {
            let now = start + Region::Ntsc.duration_of(frame).into();
            playback.seek(now);
            let started = Instant::now();
            let shot = Shot {
                snapshot: &playback.views(now).into(),
                layout: &layout,
                size: Size::FULL_HD,
                transparent: false,
            };
            std::hint::black_box(painter.prepare(shot));
            started.elapsed()
        };
        println!("  {name:<9} at {:>7}  {}", start.to_string(), spread((0..3000).map(picture).collect()));
    }
    Ok(())
}

/// Sends each frame once, alone, and prepares the picture that the window would at the wake-up.
fn latency(frames: &[Frame], data: &Path) -> Result<()> {
    let (painter, layout) = (OverlayPainter::new()?, Layout::built_in("full")?);
    let engine = Engine::start(Folders::new(Some(data)).context("no folder")?, Overrides::default())?;
    let (wake, woken) = mpsc::channel();
    engine.on_change(move || wake.send(()).unwrap_or_default());
    stackcast::server::listen(&engine, ([127, 0, 0, 1], 0).into()).map_err(anyhow::Error::msg)?;
    let (address, _) = engine.status().listening.context("not listening")?;
    let stream = TcpStream::connect(address)?;
    stream.set_nodelay(true)?;
    let (mut socket, _) = tungstenite::client(format!("ws://{address}/ws/bench"), stream)?;
    while engine.status().waiting.is_empty() {
        woken.recv()?;
    }

    let mut reference = Analysis::default();
    let (mut times, mut behind, mut changes, mut changes_shown) = (Vec::new(), 0, 0, 0);
    for (index, frame) in frames.iter().enumerate() {
        while woken.recv_timeout(Duration::from_micros(100)).is_ok() {}
        let start = Instant::now();
        socket.send(ntc_frame::Layout::V4.encode(2, frame).into())?;
        woken.recv()?;
        let snapshot = engine.snapshot();
        std::hint::black_box(painter.prepare(Shot {
            snapshot: &snapshot,
            layout: &layout,
            size: Size::FULL_HD,
            transparent: false,
        }));
        times.push(start.elapsed());

        reference.push(frame);
        let shown = snapshot.players.first().and_then(|seat| seat.tetris()?.shown);
        behind += usize::from(shown != reference.shown(frame.time));
        if index > 0 && frame.lines > frames[index - 1].lines {
            changes += 1;
            changes_shown += usize::from(shown.map(|shown| shown.totals.lines) == frame.lines);
        }
    }
    println!("  {}", spread(times));
    println!(
        "  {behind} of {} pictures lacked their frame; {changes_shown} of {changes} clears showed in theirs",
        frames.len()
    );
    Ok(())
}

fn bot() {
    const GAMES: u16 = 100;
    let rules =
        Rules { start_level: Level(18), double_speed_level: Some(Rules::DOUBLE_SPEED_LEVEL), ..Rules::default() };
    let score = |game| {
        demo::bot_game(Console::new(Region::Ntsc, rules, Setup::after_menus(game * 300 + 13))).frames.last()?.score
    };
    let mut scores: Vec<Score> = (0..GAMES).filter_map(score).collect();
    scores.sort();
    let maxouts = scores.iter().filter(|&&score| score >= Score::CAP).count();
    println!("The bot from level 18\n  {maxouts} max-outs in {GAMES} games, median score {}", scores[scores.len() / 2]);
}
