//! A large event: 64 stations on loopback, an undo among 20,000 games, and a picture of eight players.
//!
//! `cargo bench --bench stations`. Processor time and memory are read from `/proc`, so they need Linux.

use std::io::{BufRead, BufReader, Read, Write};
use std::net::TcpStream;
use std::path::Path;
use std::process::{Child, Command, Stdio};
use std::time::{Duration, Instant};

use anyhow::{Context, Result, ensure};
use serde_json::{Value, json};
use stackcast::engine::{Engine, EngineHandle, EventOrder, Overrides};
use stackcast::eval::Bot;
use stackcast::format::ntc_frame;
use stackcast::fs::Folders;
use stackcast::game::tetris::{Console, Level, Rules, Score, Setup};
use stackcast::game::{Millis, Region};
use stackcast::library::event_file;
use stackcast::overlay::{Layout, OverlayPainter, Shot};
use stackcast::render::Size;
use stackcast::session::Playback;
use stackcast::source::demo;
use stackcast::timeline::AnyRecording;
use stackcast::tournament::{Action, EventRules, PlayerId};

const STATIONS: usize = 64;
const GAMES: u32 = 20_000;
const FRAMES: u32 = 60 * 60;
const FRAME: Duration = Duration::from_nanos(1_000_000_000 / 60);
/// The unit of the times in `/proc/PID/stat`.
const TICK: Duration = Duration::from_millis(10);

fn main() -> Result<()> {
    println!("{STATIONS} stations at 60 frames a second for a minute, each recorded");
    let games: Vec<_> = (0..8).map(every_frame).collect();
    for delay in [Millis(0), Millis(1000)] {
        stations(&games, delay)?;
    }
    println!("An undo in an event of {GAMES} games");
    undo()?;
    println!("Preparing a 1080p picture of eight players");
    preparation()
}

fn console(game: u16) -> Console {
    let rules =
        Rules { start_level: Level(18), double_speed_level: Some(Rules::DOUBLE_SPEED_LEVEL), ..Rules::default() };
    Console::new(Region::Ntsc, rules, Setup::after_menus(game * 97 + 97))
}

fn every_frame(game: u16) -> Vec<Vec<u8>> {
    let (mut console, mut bot) = (console(game), Bot::default());
    let step = |_| {
        console.step(bot.pad(&console));
        ntc_frame::Layout::V3.encode(2, &console.frame())
    };
    (0..FRAMES).map(step).collect()
}

struct Process(Child);

impl Drop for Process {
    fn drop(&mut self) {
        let _ = self.0.kill().and_then(|()| self.0.wait());
    }
}

impl Process {
    fn read(&self, file: &str) -> Option<String> {
        std::fs::read_to_string(format!("/proc/{}/{file}", self.0.id())).ok()
    }

    fn processor_time(&self) -> Option<Duration> {
        let stat = self.read("stat")?;
        let ticks = stat.rsplit(')').next()?.split_whitespace().skip(11).take(2).map(|ticks| ticks.parse::<u32>().ok());
        Some(TICK * ticks.sum::<Option<u32>>()?)
    }

    fn peak_memory(&self) -> Option<String> {
        self.read("status")?.lines().find_map(|line| Some(line.strip_prefix("VmHWM:")?.trim().to_owned()))
    }
}

fn stackcast(words: &str, data: &Path) -> Command {
    let mut command = Command::new(env!("CARGO_BIN_EXE_stackcast"));
    command.args(words.split(' ')).arg("--data-dir").arg(data);
    command
}

fn frames_tracked(address: &str) -> Result<u64> {
    let (mut socket, mut answer) = (TcpStream::connect(address)?, String::new());
    socket.write_all(b"GET /api/state HTTP/1.1\r\n\r\n")?;
    socket.read_to_string(&mut answer)?;
    let state: Value = serde_json::from_str(answer.split_once("\r\n\r\n").context("no answer")?.1)?;
    Ok(state["players"].as_array().context("no players")?.iter().filter_map(|player| player["frames"].as_u64()).sum())
}

fn stations(games: &[Vec<Vec<u8>>], delay: Millis) -> Result<()> {
    let data = tempfile::tempdir()?;
    let made = stackcast(&format!("event new Bench --stations {STATIONS}"), data.path()).output()?;
    let journal = event_file::read(Path::new(String::from_utf8(made.stdout)?.trim()))?.journal;
    let mut run = stackcast("event run Bench --headless --orders --listen 0", data.path());
    let mut server = Process(run.stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::piped()).spawn()?);
    let mut log = BufReader::new(server.0.stderr.take().context("no log")?).lines().map_while(Result::ok);
    let address = log.find_map(|line| Some(line.split_once("Listening on ")?.1.to_owned())).context("not listening")?;
    std::thread::spawn(|| log.count());

    let names: Vec<String> = (1..=STATIONS).map(|bot| format!("Bot {bot}")).collect();
    let opening =
        [json!({"do": "add_players", "names": names}), json!({"do": "fill_stations"}), json!({"do": "start_clock"})];
    let wiring = (1..=STATIONS).map(|station| json!({"do": "wire", "station": station, "wiring": {"delay_ms": delay}}));
    let mut answers = BufReader::new(server.0.stdout.take().context("no answers")?).lines();
    for order in opening.into_iter().chain(wiring) {
        writeln!(server.0.stdin.as_ref().context("no orders")?, "{order}")?;
        ensure!(answers.next().transpose()?.is_some_and(|answer| answer.contains("true")), "{order} was refused");
    }
    let mut sockets = Vec::new();
    for station in &journal.event().stations {
        let stream = TcpStream::connect(&address)?;
        stream.set_nodelay(true)?;
        sockets.push(tungstenite::client(format!("ws://{address}/ws/{}", station.secret.reveal()), stream)?.0);
    }

    let (start, used_before) = (Instant::now(), server.processor_time());
    for frame in 0..FRAMES {
        std::thread::sleep((start + FRAME * frame).saturating_duration_since(Instant::now()));
        for (socket, game) in sockets.iter_mut().zip(games.iter().cycle()) {
            socket.send(game[frame as usize].clone().into())?;
        }
    }
    let (took, used) =
        (start.elapsed(), server.processor_time().zip(used_before).map(|(after, before)| after - before));
    std::thread::sleep(Duration::from(delay) + Duration::from_millis(500));
    let cores = used.map_or("unknown".to_owned(), |used| format!("{:.3}", used.div_duration_f64(took)));
    println!(
        "  delay {} ms: {} of {} frames tracked in {:.1} s, {cores} of a core, peak memory {}",
        delay.0,
        frames_tracked(&address)?,
        STATIONS * FRAMES as usize,
        took.as_secs_f64(),
        server.peak_memory().unwrap_or_else(|| "unknown".to_owned()),
    );
    Ok(())
}

/// Takes snapshots as an output does, while another thread undoes and redoes.
fn undo() -> Result<()> {
    let data = tempfile::tempdir()?;
    let folders = Folders::new(Some(data.path())).context("no data folder")?;
    let players =
        Action::AddPlayers { names: (1..=200).map(|number| format!("Player {number}")).collect(), details: Vec::new() };
    let scores =
        (0..GAMES).map(|game| Action::EnterScore { player: PlayerId(game % 200 + 1), score: Score(game * 53) });
    let actions = std::iter::once(players).chain(scores).collect();
    let path = event_file::Events::new(&folders).create("Large", EventRules::default(), actions)?;
    let engine = Engine::start(folders, Overrides::default())?;
    engine.execute(EventOrder::Open(path))?;
    let handle = EngineHandle::clone(&engine);
    let orders = std::thread::spawn(move || -> Result<Duration> {
        let started = Instant::now();
        for _ in 0..20 {
            handle.execute(EventOrder::Undo {})?;
            handle.execute(EventOrder::Redo {})?;
        }
        Ok(started.elapsed() / 40)
    });
    let mut longest = Duration::ZERO;
    while !orders.is_finished() {
        let started = Instant::now();
        std::hint::black_box(engine.snapshot());
        longest = longest.max(started.elapsed());
        std::thread::sleep(Duration::from_millis(1));
    }
    let mean = orders.join().ok().context("the orders failed")??;
    println!("  an order takes {mean:.1?} on average; the slowest snapshot meanwhile took {longest:.2?}");
    Ok(())
}

/// Taking the players' views, laying out the panels and tessellating them, sixty times a game second.
fn preparation() -> Result<()> {
    let painter = OverlayPainter::new()?;
    let games: Vec<_> = (0..8).map(|game| vec![AnyRecording::Tetris(demo::bot_game(console(game)))]).collect();
    for name in ["eight", "four-matches"] {
        let (layout, mut playback) = (Layout::built_in(name)?, Playback::new(games.clone()));
        let picture = |frame: u32| {
            let now = Millis(300_000) + Region::Ntsc.duration_of(frame).into();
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
        let mut times: Vec<Duration> = (0..3000).map(picture).collect();
        times.sort();
        let millis = |share: usize| times[(times.len() - 1) * share / 100].as_secs_f64() * 1000.0;
        println!("  {name:<12}  median {:.3} ms, 99th percentile {:.3} ms", millis(50), millis(99));
    }
    Ok(())
}
