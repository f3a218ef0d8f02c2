//! What a night on air costs: the start, standing still, twelve hours of games, drawing, and browser sources.
//!
//! `cargo bench --features full --bench air`. It is for Linux, and starts an Xvfb of its own.

mod browser;
mod desktop;
mod live;

use std::io::BufRead;
use std::process::Command;
use std::thread::sleep;
use std::time::{Duration, Instant};

use anyhow::{Result, ensure};
use stackcast::format::ntc_frame;
use stackcast::game::Millis;
use stackcast::overlay::{Layout, OverlayPainter, Shot};
use stackcast::render::{Gpu, Picture, Size};
use stackcast::session::Playback;
use stackcast::source::demo;
use stackcast::timeline::{AnyRecording, Recording};

use desktop::{Desktop, free_port};

const HOUR: u32 = 3_600_000;
const IDLE: Duration = Duration::from_secs(30);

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
    if is_wanted("window") {
        window_rate(&desktop, &game)?;
    }
    if is_wanted("browser") {
        browser::cost(&game)?;
        browser::latency(&desktop, &game)?;
        browser::stalled_viewer(&desktop, &game)?;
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

/// From taking the player's view until the adapter has finished the picture.
fn draw(game: &Recording) -> Result<()> {
    let gpu = Gpu::headless()?;
    println!("On {}, 600 frames of the demo from 5:00", gpu.adapter.get_info().name);
    let layouts = [("full", 1), ("streamer", 1), ("match", 2), ("final", 2)];
    let sizes = [Size { width: 1280, height: 720 }, Size::FULL_HD];
    for ((name, players), size) in layouts.into_iter().flat_map(|layout| sizes.map(|size| (layout, size))) {
        let (layout, mut playback) =
            (Layout::built_in(name)?, Playback::new(vec![vec![AnyRecording::Tetris(game.clone())]; players]));
        let (painter, mut picture) = (OverlayPainter::new()?, Picture::new(&gpu));
        let (mut times, mut preparing) = (Vec::new(), Vec::new());
        for frame in 0..600 {
            let (time, began) = (Millis(300_000 + frame * 1000 / 60), Instant::now());
            playback.seek(time);
            let shot = Shot { snapshot: &playback.views(time).into(), layout: &layout, size, transparent: false };
            let (prepared, _) = painter.prepare(shot);
            preparing.push(began.elapsed());
            picture.draw(&gpu, prepared)?;
            gpu.device.poll(wgpu::PollType::wait_indefinitely())?;
            times.push(began.elapsed());
        }
        times.sort();
        preparing.sort();
        println!(
            "  {name} at {}x{}: median {:.1?}, 95th percentile {:.1?}; preparing {:.2?} and {:.2?}",
            size.width, size.height, times[300], times[570], preparing[300], preparing[570]
        );
    }
    Ok(())
}

/// The board changes 60 times a second, and the changes that reach the screen are counted.
fn window_rate(desktop: &Desktop, game: &Recording) -> Result<()> {
    const SPAN: Duration = Duration::from_secs(15);
    let (data, port) = (tempfile::tempdir()?, free_port()?);
    let _app = desktop.launch(&format!("live --listen {port} --size 1280x720"), data.path())?;
    sleep(Duration::from_secs(3));
    let feed = live::feed(port, live::restless(game), SPAN + Duration::from_secs(4))?;
    sleep(Duration::from_secs(3));
    let (began, mut pictures, mut counted, mut last) = (Instant::now(), 0, Vec::new(), Vec::new());
    while began.elapsed() < SPAN {
        let sample = desktop.sample(380..620, 120..480)?;
        // A sample may catch a picture half drawn, so it counts only once it has been seen twice.
        if sample == last && sample != counted {
            counted.clone_from(&sample);
            pictures += 1;
        }
        last = sample;
        sleep(Duration::from_millis(2));
    }
    println!("The Stream workspace at 1280x720: {:.1} pictures a second", f64::from(pictures) / SPAN.as_secs_f64());
    live::finish(feed)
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
        let mut socket = live::connect(port, "ws")?;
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
