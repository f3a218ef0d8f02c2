//! Long videos, of which only a part is decoded.

use std::iter::repeat_n;
use std::path::Path;

use serde_json::Value;
use stackcast::game::tetris::Frame;
use stackcast::source::capture::{Detail, Scan, ScannedGames, games_in};

use super::film::{convert, ffmpeg, film, screens};
use super::screen::Screen;
use super::{GAME, every_frame, figures_of};
use crate::support::DEMO;

/// The tenth of a second in which each game began and its stats, and how many frames were read.
fn scan(video: &Path, detail: Detail) -> (Vec<(u32, Value)>, usize) {
    let mut found = ScannedGames::new(video, None);
    let frames = Scan::open(video, detail).unwrap().map(|scanned| found.push(&scanned.unwrap()).unwrap()).count();
    (
        found.games().unwrap().into_iter().map(|(began, game)| (began.0 / 100, figures_of(&game.frames))).collect(),
        frames,
    )
}

#[test]
fn skimming_gives_the_same_games_through_menus_a_pause_and_a_change_of_scene() {
    let (Some(ffmpeg), folder) = (ffmpeg(), tempfile::tempdir().unwrap()) else { return };
    let at = |name: &str| folder.path().join(name);
    let [first, second] = [every_frame(&GAME)[60..520].to_vec(), every_frame(&DEMO)[80..500].to_vec()];
    let paused = [&first[..300], &[Frame::default(); 150], &first[300..]].concat();
    let menu = || repeat_n(Screen::menu(), 250);
    // At 22 seconds, in the second game, the console's picture moves to the right.
    let options = "-vf pad=320:240:64:0,crop=288:240:if(gt(t\\,22)\\,32\\,64):0,scale=900:750:flags=neighbor,format=yuv420p \
        -preset ultrafast -bf 2 -g 60 -crf 20";
    film(&ffmpeg, menu().chain(screens(&paused)).chain(menu()).chain(screens(&second)), options, &at("stream.mp4"));
    convert(&ffmpeg, &at("stream.mp4"), "-c copy -output_ts_offset 7", &at("stream.mkv"));

    let (games, all_frames) = scan(&at("stream.mp4"), Detail::EveryFrame);
    assert_eq!(
        games.iter().map(|(_, stats)| stats.clone()).collect::<Vec<_>>(),
        [figures_of(&first), figures_of(&second)]
    );
    for name in ["stream.mp4", "stream.mkv"] {
        let (skimmed, frames) = scan(&at(name), Detail::Games);
        assert_eq!(skimmed, games, "{name}");
        assert!(frames < all_frames - 400, "{name}: {frames} of {all_frames} frames");
    }

    let bytes = std::fs::read(at("stream.mkv")).unwrap();
    std::fs::write(at("cut.mkv"), &bytes[..bytes.len() * 9 / 10]).unwrap();
    let cut = games_in(&at("cut.mkv"), None, |_| true).unwrap();
    assert_eq!(figures_of(&cut.games[0].tetris().unwrap().frames), games[0].1);
    assert!(cut.warning.unwrap().contains("cut.mkv: the video is damaged"));
}
