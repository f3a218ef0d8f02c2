//! The figures of `docs/performance.md` for long videos: `stackcast scan` beside `ffmpeg -f null`, on Linux.
//!
//! `cargo bench --bench scan [-- PROGRAM]`. It films two 1080p60 streams of the demo game, with a camera and sound, and
//! keeps them in the target folder. `PROGRAM` is another build of Stackcast to measure.

#[expect(dead_code, reason = "the tests also draw the title and pause screens")]
#[path = "../tests/it/capture/screen.rs"]
mod screen;

use std::io::Write;
use std::path::Path;
use std::process::{Command, Stdio};
use std::time::Instant;

use anyhow::{Context, Result, ensure};
use screen::{HEIGHT, Screen, WIDTH};
use stackcast::game::Millis;
use stackcast::source::demo;
use stackcast::vision::Rom;

const SECONDS: u32 = 120;
const RUNS: usize = 3;
/// The game is 1,152 pixels wide. Beside it, a test pattern with noise stands for the player's camera.
const SCENE: &str = "[0]scale=1152:1080:flags=bilinear,format=yuv420p,pad=1920:1080:40:0[game];\
    testsrc2=s=320x180:r=30,noise=alls=12:allf=t,scale=640:360[camera];[game][camera]overlay=1240:360:shortest=1";
/// As OBS streams to Twitch.
const ENCODING: &str = "-c:v libx264 -preset veryfast -b:v 6M -g 120 -sc_threshold 0 -c:a aac -shortest -f matroska";

fn main() -> Result<()> {
    let program = std::env::args().skip(1).find(|argument| argument != "--bench");
    let program = program.as_deref().unwrap_or(env!("CARGO_BIN_EXE_stackcast"));
    for (name, game_seconds, target) in [("all-game", SECONDS, "1.2"), ("half-menus", SECONDS / 2, "under 1")] {
        let video = Path::new(env!("CARGO_TARGET_TMPDIR")).join(format!("{name}.mkv"));
        if !video.exists() {
            film(game_seconds, &video)?;
        }
        let (mut decoding, mut scanning) = (Vec::new(), Vec::new());
        for _ in 0..RUNS {
            decoding
                .push(time(Command::new("ffmpeg").args(["-v", "error", "-i"]).arg(&video).args(["-f", "null", "-"]))?);
            scanning.push(time(Command::new(program).arg("scan").arg(&video))?);
        }
        let (decoding, scanning) = (median(decoding)?, median(scanning)?);
        println!("{name}, {SECONDS} s, the median of {RUNS} runs");
        println!("  ffmpeg -f null  {:.1} s of CPU in {:.1} s", decoding.cpu, decoding.wall);
        println!("  stackcast scan  {:.1} s of CPU in {:.1} s", scanning.cpu, scanning.wall);
        println!("  {:.2} times the CPU (the target is {target})\n{}", scanning.cpu / decoding.cpu, scanning.output);
    }
    Ok(())
}

struct Timed {
    /// In seconds.
    cpu: f64,
    wall: f64,
    output: String,
}

fn median(mut runs: Vec<Timed>) -> Result<Timed> {
    runs.sort_by(|a, b| a.cpu.total_cmp(&b.cpu));
    runs.into_iter().nth(RUNS / 2).context("no run")
}

/// The user and system time of all the children that have ended, and of theirs.
fn children_cpu() -> Result<f64> {
    const TICKS_PER_SECOND: f64 = 100.0;
    let stat = std::fs::read_to_string("/proc/self/stat")?;
    let fields = stat.rsplit(") ").next().context("no fields")?.split(' ');
    Ok(fields.skip(13).take(2).map(str::parse::<f64>).sum::<Result<f64, _>>()? / TICKS_PER_SECOND)
}

fn time(command: &mut Command) -> Result<Timed> {
    let (cpu_before, began) = (children_cpu()?, Instant::now());
    let ran = command.output()?;
    ensure!(ran.status.success(), "{}", String::from_utf8_lossy(&ran.stderr));
    let output = String::from_utf8_lossy(&ran.stdout).into_owned();
    Ok(Timed { cpu: children_cpu()? - cpu_before, wall: began.elapsed().as_secs_f64(), output })
}

/// The game is in the middle, between two stretches of the menu.
fn film(game_seconds: u32, video: &Path) -> Result<()> {
    let (frames, draft) = (demo::recording().frames, video.with_extension("part"));
    let input = format!("-y -v error -f rawvideo -pix_fmt rgb24 -s {WIDTH}x{HEIGHT} -r 60 -i - -f lavfi -i anoisesrc");
    let mut ffmpeg = Command::new("ffmpeg");
    ffmpeg.args(input.split(' ')).args(["-filter_complex", SCENE]).args(ENCODING.split(' ')).arg(&draft);
    let mut child = ffmpeg.stdin(Stdio::piped()).spawn()?;
    let mut pipe = child.stdin.take().context("no pipe")?;
    let (first, menu) = ((SECONDS - game_seconds) * 30, Screen::menu());
    for number in 0..SECONDS * 60 {
        let time = number.checked_sub(first).filter(|&it| it < game_seconds * 60).map(|it| Millis(it * 1000 / 60));
        let shown =
            time.map(|time| Screen::of(&frames[frames.partition_point(|it| it.time <= time) - 1], Rom::Original));
        pipe.write_all(shown.as_ref().unwrap_or(&menu).0.as_flattened())?;
    }
    drop(pipe);
    ensure!(child.wait()?.success(), "the video could not be made");
    Ok(std::fs::rename(draft, video)?)
}
