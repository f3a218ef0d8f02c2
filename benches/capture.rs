//! The capture figures of `docs/performance.md`, all on one thread.
//!
//! `cargo bench --bench capture [-- PICTURE.png...]`. The demo game is drawn as the console's screen and woven as a
//! card weaves it; any pictures given are measured as well.

#[path = "../tests/it/capture/card.rs"]
mod card;
#[expect(dead_code, reason = "the tests also draw the title and pause screens")]
#[path = "../tests/it/capture/screen.rs"]
mod screen;

use std::hint::black_box;
use std::sync::Arc;
use std::time::{Duration, Instant};

use anyhow::{Context, Result, ensure};
use screen::{HEIGHT, Screen, WIDTH};
use stackcast::game::Millis;
use stackcast::source::demo;
use stackcast::vision::{Picture, Rom, Shot, Watcher, search};

const PICTURES: usize = 200;
const READS: usize = 4000;
const SEARCHES: usize = 40;
const PERIOD: Millis = Millis(33);

fn main() -> Result<()> {
    let frames = demo::recording().frames;
    // The end of the game, where the board is fullest and so slowest to read.
    let curtain =
        frames.iter().position(|frame| frame.field.shape().reaches_top()).context("the bot never tops out")?;
    let screens: Vec<Screen> =
        frames[..curtain].iter().rev().take(2 * PICTURES).rev().map(|frame| Screen::of(frame, Rom::Original)).collect();
    let pictures =
        |second: usize| screens.chunks(2).map(|pair| Arc::new(card::woven(&pair[0], &pair[second]))).collect();
    let (plain, woven): (Vec<_>, Vec<_>) = (pictures(0), pictures(1));

    println!("Reading a picture once locked (the target is 0.5 ms at 720×480)");
    println!("  720×480, progressive         {}", reading(&plain, false)?);
    println!("  720×480, both woven fields   {}", reading(&woven, true)?);
    println!("Finding the games in a picture, with no hint (the target is 300 ms)");
    println!("  720×480, one game            {}", locking(&woven, 1)?);
    println!(
        "  720×480, a menu              {}",
        locking(&[Arc::new(card::woven(&Screen::menu(), &Screen::menu()))], 0)?
    );
    println!("  1920×1080, one game          {}", locking(&[wall(&screens[0], 1, 1)?], 1)?);
    println!("  1920×1080, eight games       {}", locking(&[wall(&screens[0], 4, 2)?], 8)?);

    for path in std::env::args_os().skip(1).filter(|argument| argument != "--bench") {
        let rgb = image::open(&path)?.into_rgb8();
        let picture = [Arc::new(Picture::from_rgb(rgb.width() as usize, rgb.height() as usize, rgb.as_chunks().0)?)];
        println!("{}\n  reading  {}\n  finding  {}", path.display(), reading(&picture, false)?, locking(&picture, 1)?);
    }
    Ok(())
}

fn spread(mut times: Vec<Duration>) -> String {
    times.sort();
    let millis = |share: usize| times[(times.len() - 1) * share / 100].as_secs_f64() * 1000.0;
    format!("median {:.3} ms, 99th percentile {:.3} ms", millis(50), millis(99))
}

/// All that a picture costs: the test for fields, the reading, and the cutting into games.
fn reading(pictures: &[Arc<Picture>], must_be_woven: bool) -> Result<String> {
    let (mut watcher, mut sightings, mut times) = (Watcher::default(), Vec::new(), Vec::new());
    watcher.adopt(watcher.survey(&pictures[0]).run());
    for (number, picture) in (0..).zip(pictures.iter().cycle().take(READS)) {
        let shot = Shot { picture: Arc::clone(picture), time: Millis(number * PERIOD.0), period: PERIOD };
        let began = Instant::now();
        watcher.watch(&shot, &mut sightings);
        times.push(began.elapsed());
        ensure!(watcher.spots().first().is_some_and(|spot| spot.reading().in_game), "no game was read");
        black_box(&mut sightings).clear();
    }
    ensure!(!must_be_woven || watcher.spots()[0].is_woven(), "the fields were not told apart");
    Ok(spread(times))
}

fn locking(pictures: &[Arc<Picture>], games: usize) -> Result<String> {
    let mut times = Vec::new();
    for picture in pictures.iter().cycle().take(SEARCHES) {
        let began = Instant::now();
        let found = search(picture).len();
        times.push(began.elapsed());
        ensure!(found == games, "{found} games were found, and there are {games}");
    }
    Ok(spread(times))
}

/// A 1080p picture tiled with `screen`.
fn wall(screen: &Screen, columns: usize, rows: usize) -> Result<Arc<Picture>> {
    let (width, height) = (1920, 1080);
    let at = |x: usize, y: usize| {
        screen.0[y * rows * HEIGHT / height % HEIGHT * WIDTH + x * columns * WIDTH / width % WIDTH]
    };
    let pixels: Vec<_> = (0..width * height).map(|index| at(index % width, index / width)).collect();
    Ok(Arc::new(Picture::from_rgb(width, height, &pixels)?))
}
