//! The speed of MoB4's core, and of seeking in the replays of half an hour.
//!
//! `cargo bench --bench mob4`

use std::hint::black_box;
use std::time::{Duration, Instant};

use stackcast::game::mob4::{Buttons, Console, Mode, Rules};
use stackcast::game::{Millis, Region, tetris};
use stackcast::session::Playback;
use stackcast::source::demo;
use stackcast::timeline::{AnyRecording, Header, Recording};

const HALF_HOUR: Millis = Millis(1_800_000);
const SEEKS: usize = 5000;

fn main() {
    println!("The core, on the buttons of a bot's game");
    for mode in Mode::ALL {
        let console = Console::seeded(Rules { mode, stage: 15, ..Rules::default() }, 1);
        let game = demo::mob4_bot_game(console.clone());
        let buttons: Vec<Buttons> = game.frames[1..].iter().map(|frame| frame.held).collect();
        let play = |_| {
            let (mut console, began) = (console.clone(), Instant::now());
            for &held in &buttons {
                console.step(black_box(held));
                black_box(console.frame());
            }
            assert_eq!(Some(console.frame()), game.frames.last());
            began.elapsed()
        };
        let mut times: Vec<Duration> = (0..201).map(play).collect();
        times.sort();
        let rate = buttons.len() as f64 / times[100].as_secs_f64() / 1e6;
        println!("  {:<12}{:>7} frames  median {rate:.1} million frames a second", mode.name(), buttons.len());
    }
    println!("{SEEKS} seeks to random times, each with its view");
    seek("NES Tetris", AnyRecording::Tetris(long_tetris()));
    seek("MoB4", AnyRecording::Mob4(long_mob4()));
}

/// The bot from level 0, with every frame kept, as in a capture. Its clock is stretched if it ends too soon.
fn long_tetris() -> Recording {
    let mut console = tetris::Console::new(Region::Ntsc, tetris::Rules::default(), tetris::Setup::after_menus(0));
    let (mut bot, mut played) = (stackcast::eval::Bot::default(), vec![console.frame()]);
    while !console.is_finished() && console.frame().time < HALF_HOUR {
        console.step(bot.pad(&console));
        played.push(console.frame());
    }
    let count = 108_200;
    let frame = |index: usize| tetris::Frame {
        time: Region::Ntsc.duration_of(index as u32).into(),
        ..played[index * played.len() / count]
    };
    Recording { header: Header::default(), frames: (0..count).map(frame).collect() }
}

/// Heaven, with the level put back whenever it nears the end.
fn long_mob4() -> Recording<stackcast::game::mob4::Frame> {
    let (mut console, mut bot) = (Console::seeded(Rules::default(), 1), stackcast::game::mob4::bot::Bot::default());
    let mut frames = vec![*console.frame()];
    while console.frame().tick.millis() < HALF_HOUR && console.frame().ending().is_none() {
        console.step(bot.buttons(&console));
        console.frame_mut().level.0 %= 90;
        frames.push(*console.frame());
    }
    Recording { header: Header::default().for_mob4(Default::default()), frames }
}

fn seek(name: &str, game: AnyRecording) {
    let (frames, duration, began) = (game.frames_until(Millis::MAX), game.duration(), Instant::now());
    let mut playback = Playback::new(vec![vec![game]]);
    let (opening, mut rng) = (began.elapsed(), fastrand::Rng::with_seed(1));
    let one = |_| {
        let (to, began) = (Millis(rng.u32(..=duration.0)), Instant::now());
        playback.seek(to);
        black_box(playback.views(to));
        began.elapsed().as_secs_f64() * 1000.0
    };
    let mut times: Vec<f64> = (0..SEEKS).map(one).collect();
    times.sort_by(f64::total_cmp);
    let (median, worst) = (times[SEEKS / 2], times[SEEKS - 1]);
    println!(
        "  {name:<12}{duration}, {frames} frames  studied in {opening:.0?}  median {median:.3} ms, worst {worst:.3} ms"
    );
}
