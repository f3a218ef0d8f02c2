//! NTSC or PAL, by the game's gravity.

use stackcast::eval::Bot;
use stackcast::game::tetris::{Console, Frame, Level, Rules, Setup};
use stackcast::game::{Millis, Pad, Region};
use stackcast::timeline::{GravityMeter, Header, Recording};

use super::every_frame;
use super::film::{ffmpeg, film, screens};
use crate::support::server::Server;
use crate::support::{run, stackcast, stats_json};

/// Half a minute of the bot's play, or of a player who holds Down at random.
fn game(region: Region, level: u8, pushes_down: bool) -> Recording {
    let console = Console::new(region, Rules { start_level: Level(level), ..Rules::default() }, Setup::after_menus(9));
    let (mut bot, mut random, mut held) = (Bot::for_game(&console), fastrand::Rng::with_seed(level.into()), Pad::NONE);
    Recording::played(Header { region, ..Header::default() }, console, |console| {
        if random.u8(..10) == 0 {
            held = if held == Pad::NONE { Pad::DOWN } else { Pad::NONE };
        }
        (console.frames() < 1800).then(|| if pushes_down { held } else { bot.pad(console) })
    })
}

/// Every verdict that is reached on a video of the game at this rate.
fn verdicts(game: &Recording, rate: u32) -> Vec<Region> {
    let (mut meter, mut verdicts) = (GravityMeter::default(), Vec::new());
    for time in (0..).map(|frame| Millis(frame * 1000 / rate)).take_while(|&time| time <= game.duration()) {
        meter.push(&Frame { time, ..game.frames[game.frames.partition_point(|it| it.time <= time) - 1] });
        verdicts.extend(meter.region());
    }
    verdicts.dedup();
    verdicts
}

#[test]
fn gravity_tells_the_region_at_any_frame_rate_and_a_soft_drop_never_tells_the_wrong_one() {
    for region in [Region::Ntsc, Region::Pal] {
        for level in [0, 5, 6, 8, 9, 12, 15, 18, 19, 29] {
            let [played, pushed] = [false, true].map(|pushes_down| game(region, level, pushes_down));
            for rate in [25, 30, 50, 60] {
                let case = format!("{region:?}, level {level}, {rate} frames a second");
                assert!(
                    [&played, &pushed].iter().all(|game| verdicts(game, rate).iter().all(|&it| it == region)),
                    "{case}"
                );
                if level == 18 {
                    assert_eq!(verdicts(&played, rate), [region], "{case}");
                }
            }
        }
    }
}

#[test]
fn an_ntsc_game_with_pals_lines_and_rate_is_ntsc_in_a_scan_and_live() {
    let (Some(ffmpeg), folder) = (ffmpeg(), tempfile::tempdir().unwrap()) else { return };
    let (video, replay) = (folder.path().join("game.mkv"), folder.path().join("game.stackcast"));
    let frames = every_frame(&game(Region::Ntsc, 18, false));
    film(&ffmpeg, screens(&frames[..660]), "-vf fps=25,scale=720:576,format=yuv420p -preset ultrafast", &video);
    assert_eq!(run("scan --out", &[&replay, &video]).status, Some(0));
    assert_eq!(stats_json(&replay)[0]["region"], "ntsc");

    let server = Server::start(stackcast().args(["live", "--headless", "--capture"]).arg(&video));
    server.wait_for_player(0, "region", "ntsc");
}
