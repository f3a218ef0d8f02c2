//! Whole videos, through ffmpeg: `scan`, `live --capture` and importing.

use std::iter::repeat_n;
use std::path::Path;

use serde_json::{Value, json};
use stackcast::engine::{Command, Engine, Overrides};
use stackcast::fs::Folders;
use stackcast::game::tetris::Frame;
use stackcast::source::capture::{Ffmpeg, games_in};
use stackcast::timeline::Recording;

use super::film::{AT_480I, SMALL, convert, ffmpeg, film, screens};
use super::screen::{BLACK, Screen};
use super::{GAME, every_frame, figures, figures_of, json_lines};
use crate::support::server::Server;
use crate::support::{DEMO, assert_has, files_in, run, stackcast, stats_json, wait_for};

/// The level menu, and the black before a game.
fn lead_in() -> impl Iterator<Item = Screen> {
    repeat_n(Screen::menu(), 20).chain(repeat_n(Screen::flat(BLACK), 4))
}

fn scanned(video: &Path, replay: &Path) -> Vec<Value> {
    let ran = run("scan --out", &[&replay, &video]);
    assert_eq!(ran.status, Some(0), "{}", ran.err);
    stats_json(replay).into_iter().map(figures).collect()
}

fn film_and_scan(ffmpeg: &Ffmpeg, game: &Recording, video: &Path) {
    film(ffmpeg, lead_in().chain(screens(&every_frame(game))).chain(lead_in()), AT_480I, video);
    assert_eq!(scanned(video, &video.with_extension("ngf")), [figures_of(&game.frames)]);
}

#[test]
fn a_whole_bot_game_at_480i_gives_its_own_statistics_and_so_does_a_part_of_it_live() {
    /// Woven frames, so twice as many of the console's.
    const PART: usize = 420;
    let (Some(ffmpeg), folder) = (ffmpeg(), tempfile::tempdir().unwrap()) else { return };
    let (video, part) = (folder.path().join("game.mp4"), folder.path().join("part.mkv"));
    let whole = figures_of(&GAME.frames);
    assert!(whole["ending"] == "topout" && whole["tetrises"].as_u64() >= Some(2), "{whole}");
    film_and_scan(&ffmpeg, &GAME, &video);

    convert(&ffmpeg, &video, &format!("-frames:v {PART} -flags +ildct+ilme -preset ultrafast -crf 16"), &part);
    let expected = figures_of(&every_frame(&GAME)[..2 * PART - lead_in().count()]);
    assert!(expected["lines"].as_u64() > Some(0), "{expected}");
    let server = Server::start(stackcast().args(["live", "--headless", "--capture"]).arg(&part));
    let player = server.wait_for_player(0, "connected", false);
    assert_eq!((&player["source"], figures(player.clone())), (&json!("capture"), expected.clone()));
    let recorded = || stats_json(&files_in(&server.replays(), ".stackcast")[0]).into_iter().map(figures).next();
    wait_for("the recording", || recorded().filter(|game| *game == expected));
}

#[test]
#[ignore = "takes minutes"]
fn the_demo_game_at_480i_gives_its_own_statistics_past_level_30_and_a_million_points() {
    let (Some(ffmpeg), folder) = (ffmpeg(), tempfile::tempdir().unwrap()) else { return };
    film_and_scan(&ffmpeg, &DEMO, &folder.path().join("demo.mp4"));
}

/// Two games of a few seconds, the first with a pause in it.
fn two_games(ffmpeg: &Ffmpeg, video: &Path) -> [Value; 2] {
    let [first, second] = [every_frame(&GAME)[60..330].to_vec(), every_frame(&DEMO)[80..260].to_vec()];
    let paused = [&first[..150], &[Frame::default(); 30], &first[150..]].concat();
    film(ffmpeg, screens(&paused).chain(lead_in()).chain(screens(&second)), SMALL, video);
    [figures_of(&first), figures_of(&second)]
}

#[test]
fn a_stream_becomes_a_replay_for_each_game_and_a_dropped_one_goes_into_the_library() {
    let (Some(ffmpeg), folder) = (ffmpeg(), tempfile::tempdir().unwrap()) else { return };
    let at = |name: &str| folder.path().join(name);
    let (video, games) = (at("Friday.mkv"), two_games(&ffmpeg, &at("Friday.mkv")));
    assert_eq!(scanned(&video, &at("game.stackcast")), games[..1]);
    let second = stats_json(&at("game-2.stackcast")).remove(0);
    assert_eq!((&second["name"], figures(second.clone())), (&json!("Friday"), games[1].clone()));
    let again = run("scan --out", &[&at("game.stackcast"), &video]);
    assert!(again.status == Some(1) && again.err.contains("never written over"), "{}", again.err);

    let engine = Engine::start(Folders::new(Some(&at("data"))).unwrap(), Overrides::default()).unwrap();
    for counts in [(2, 0), (0, 2)] {
        engine.send(Command::Open(vec![video.clone()]));
        let task = engine.capture_status().import.unwrap();
        let report = wait_for("the import", || task.result());
        assert_eq!(((report.total_added(), report.known), task.progress().share()), (counts, 1.0), "{report:?}");
    }
    assert!(engine.status().notices.is_empty());

    let stopped = games_in(&video, None, |share| share < 0.9).unwrap();
    assert!(stopped.games.len() == 1 && stopped.warning.unwrap().contains("stopped at 0:07"));
}

#[test]
fn a_match_video_gives_a_seat_and_a_game_for_each_player() {
    let (Some(ffmpeg), folder) = (ffmpeg(), tempfile::tempdir().unwrap()) else { return };
    let at = |name: &str| folder.path().join(name);
    let sides = [&every_frame(&GAME)[70..250], &every_frame(&DEMO)[70..250]];
    film(&ffmpeg, sides.map(screens).into_iter().flatten(), SMALL, &at("both.mkv"));
    let side_by_side = "-filter_complex split[a][b];[a]trim=end_frame=180[l];[b]trim=start_frame=180,setpts=PTS-STARTPTS[r];\
        [l][r]hstack -preset ultrafast";
    convert(&ffmpeg, &at("both.mkv"), side_by_side, &at("final.mp4"));

    let lines = json_lines(&run("scan --json --out", &[&at("final.ngf"), &at("final.mp4")]));
    assert_has(&lines[0]["seats"][1], &json!({ "level": 18, "screen": "play" }));
    assert_eq!(stats_json(&at("final.ngf")).into_iter().map(figures).collect::<Vec<_>>(), sides.map(figures_of));

    let server = Server::start(stackcast().args(["live", "--headless", "--capture"]).arg(at("final.mp4")));
    server.wait_for_player(1, "connected", false);
    assert_eq!(server.players().into_iter().map(figures).collect::<Vec<_>>(), sides.map(figures_of));
}

#[test]
fn a_damaged_video_is_an_error_that_keeps_the_games_before_it() {
    let (Some(ffmpeg), folder) = (ffmpeg(), tempfile::tempdir().unwrap()) else { return };
    let at = |name: &str| folder.path().join(name);
    let games = two_games(&ffmpeg, &at("whole.mkv"));
    let bytes = std::fs::read(at("whole.mkv")).unwrap();
    let mut scratched = bytes.clone();
    scratched[bytes.len() * 4 / 5..][..3000].fill(0xA5);
    for (name, bytes) in [("cut.mkv", &bytes[..bytes.len() * 3 / 4]), ("scratched.mkv", &scratched)] {
        std::fs::write(at(name), bytes).unwrap();
        let ran = run("scan --out", &[&at("kept.ngf"), &at(name)]);
        assert!(ran.status == Some(1) && ran.err.contains(&format!("{name}: the video is damaged")), "{}", ran.err);
        assert_eq!(figures(stats_json(&at("kept.ngf")).remove(0)), games[0]);
    }
}
