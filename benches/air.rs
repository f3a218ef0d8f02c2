//! What a night on air costs: the start, standing still, twelve hours of games, and drawing.
//!
//! `cargo bench --features full --bench air`. It is for Linux, and starts an Xvfb of its own.

use std::io::{BufRead, BufReader};
use std::net::{TcpListener, TcpStream};
use std::path::Path;
use std::process::{Child, Command, Stdio};
use std::thread::sleep;
use std::time::{Duration, Instant};

use anyhow::{Context, Result, ensure};
use stackcast::format::ntc_frame;
use stackcast::game::Millis;
use stackcast::overlay::{Layout, OverlayPainter, Shot};
use stackcast::render::{Gpu, Picture, Size};
use stackcast::session::Playback;
use stackcast::source::demo;
use stackcast::timeline::{AnyRecording, Recording};

const HOUR: u32 = 3_600_000;
const IDLE: Duration = Duration::from_secs(30);

struct Running(Child);

impl Drop for Running {
    fn drop(&mut self) {
        let _ = Command::new("sh").args(["-c", "kill \"$0\"", &self.0.id().to_string()]).status();
        let _ = self.0.wait();
    }
}

impl Running {
    /// Of all its threads. Linux counts it in hundredths of a second.
    fn cpu_seconds(&self) -> Result<f64> {
        let stat = std::fs::read_to_string(format!("/proc/{}/stat", self.0.id()))?;
        let fields = stat.rsplit(") ").next().unwrap_or_default().split(' ').skip(11).take(2);
        Ok(fields.map(str::parse::<f64>).sum::<Result<f64, _>>()? / 100.0)
    }

    fn resident_mib(&self) -> Result<f64> {
        let status = std::fs::read_to_string(format!("/proc/{}/status", self.0.id()))?;
        let line = status.lines().find_map(|line| line.strip_prefix("VmRSS:")).context("no memory figure")?;
        Ok(line.trim_end_matches("kB").trim().parse::<f64>()? / 1024.0)
    }
}

struct Desktop {
    _server: Running,
    display: String,
    folder: tempfile::TempDir,
}

impl Desktop {
    fn start() -> Result<Self> {
        let folder = tempfile::tempdir()?;
        let mut xvfb = Command::new("Xvfb");
        xvfb.args("-displayfd 1 -nolisten tcp -noreset -nocursor -screen 0 1920x1080x24 -fbdir".split(' '))
            .arg(folder.path());
        let mut server = Running(xvfb.stdout(Stdio::piped()).stderr(Stdio::null()).spawn().context("Xvfb")?);
        let number = BufReader::new(server.0.stdout.take().context("Xvfb")?).lines().next().context("Xvfb")??;
        Ok(Self { _server: server, display: format!(":{number}"), folder })
    }

    fn launch(&self, words: &str, data: &Path) -> Result<Running> {
        let mut command = Command::new(env!("CARGO_BIN_EXE_stackcast"));
        command.args(words.split_whitespace()).arg("--data-dir").arg(data).env("DISPLAY", &self.display);
        Ok(Running(command.env_remove("WAYLAND_DISPLAY").stderr(Stdio::null()).spawn()?))
    }

    /// Whether any text is lit in the screen's first rows.
    fn has_picture(&self) -> Result<bool> {
        let mut top = vec![0; 1 << 20];
        std::io::Read::read_exact(&mut std::fs::File::open(self.folder.path().join("Xvfb_screen0"))?, &mut top)?;
        Ok(top[1 << 14..].chunks(4).any(|pixel| pixel[..3].iter().all(|&value| value > 200)))
    }
}

fn free_port() -> Result<u16> {
    Ok(TcpListener::bind("127.0.0.1:0")?.local_addr()?.port())
}

fn main() -> Result<()> {
    let wanted = std::env::args().skip(1).find(|argument| argument != "--bench");
    let is_wanted = |part: &str| wanted.as_deref().is_none_or(|wanted| wanted == part);
    let (desktop, game) = (Desktop::start()?, demo::recording());
    if is_wanted("start") {
        first_picture(&desktop)?;
    }
    if is_wanted("idle") {
        idle(&desktop)?;
    }
    if is_wanted("draw") {
        draw(&game)?;
    }
    if is_wanted("night") {
        night(&desktop, &game)?;
    }
    Ok(())
}

fn first_picture(desktop: &Desktop) -> Result<()> {
    println!("From launch to the first picture on the screen, 9 times");
    for words in ["", "--clean"] {
        let mut times = Vec::new();
        for _ in 0..9 {
            while desktop.has_picture()? {
                sleep(Duration::from_millis(10));
            }
            let (data, began) = (tempfile::tempdir()?, Instant::now());
            let _app = desktop.launch(words, data.path())?;
            while !desktop.has_picture()? {
                ensure!(began.elapsed() < IDLE, "no picture came");
                sleep(Duration::from_millis(5));
            }
            times.push(began.elapsed());
        }
        times.sort();
        println!("  stackcast {words:<9}median {:.0?}, worst {:.0?}", times[4], times[8]);
    }
    Ok(())
}

fn idle(desktop: &Desktop) -> Result<()> {
    println!("Waiting for a source, over {IDLE:?}");
    for flags in ["", "--clean --size 1920x1080"] {
        let data = tempfile::tempdir()?;
        let app = desktop.launch(&format!("live --listen {} {flags}", free_port()?), data.path())?;
        sleep(Duration::from_secs(3));
        let before = app.cpu_seconds()?;
        sleep(IDLE);
        println!("  live {flags:<26}{:.2}% of a core", (app.cpu_seconds()? - before) / IDLE.as_secs_f64() * 100.0);
    }
    Ok(())
}

/// From taking the seat's view until the adapter has finished the picture.
fn draw(game: &Recording) -> Result<()> {
    let (gpu, layout) = (Gpu::headless()?, Layout::built_in("full")?);
    println!("The full layout on {}, 600 frames of the demo from 5:00", gpu.adapter.get_info().name);
    let mut playback = Playback::new(vec![vec![AnyRecording::Tetris(game.clone())]]);
    for size in [Size { width: 1280, height: 720 }, Size::FULL_HD] {
        let (painter, mut picture, mut times) = (OverlayPainter::new()?, Picture::new(&gpu), Vec::new());
        for frame in 0..600 {
            let (time, began) = (Millis(300_000 + frame * 1000 / 60), Instant::now());
            playback.seek(time);
            picture.draw(
                &gpu,
                painter
                    .prepare(Shot { snapshot: &playback.views(time).into(), layout: &layout, size, transparent: false })
                    .0,
            )?;
            gpu.device.poll(wgpu::PollType::wait_indefinitely())?;
            times.push(began.elapsed());
        }
        times.sort();
        println!("  {}x{:<6}median {:.1?}, 95th percentile {:.1?}", size.width, size.height, times[300], times[570]);
    }
    Ok(())
}

/// Each game comes over a connection of its own, since one may send only so many frames at once.
fn night(desktop: &Desktop, game: &Recording) -> Result<()> {
    println!("Games fed to an open window as fast as it takes them, each recorded and filed");
    let (data, port, began) = (tempfile::tempdir()?, free_port()?, Instant::now());
    let app = desktop.launch(&format!("live --listen {port} --layout bests"), data.path())?;
    sleep(Duration::from_secs(2));
    let (mut played, mut games) = (0, 0);
    while played < 12 * HOUR {
        games += 1;
        let (mut socket, _) =
            tungstenite::client(format!("ws://127.0.0.1:{port}/ws"), TcpStream::connect(("127.0.0.1", port))?)?;
        for frames in game.frames.chunks(500) {
            frames.iter().try_for_each(|frame| socket.write(ntc_frame::Layout::V3.encode(games, frame).into()))?;
            socket.flush()?;
            sleep(Duration::from_millis(20));
        }
        drop(socket);
        sleep(Duration::from_millis(300));
        let hours = std::mem::replace(&mut played, u32::from(games) * game.duration().0) / HOUR;
        if played / HOUR > hours {
            println!("  after {} h, {games:>2} games: {:.1} MiB", played / HOUR, app.resident_mib()?);
        }
    }
    drop(app);
    let mut list = Command::new(env!("CARGO_BIN_EXE_stackcast"));
    let listed = list.args(["records", "list", "--json", "--data-dir"]).arg(data.path()).output()?.stdout;
    println!("  {} games in the library, after {:.0?}", listed.lines().count(), began.elapsed());
    Ok(())
}
