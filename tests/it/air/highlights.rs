//! Racing a stored game, and marking, replaying and clipping the last seconds.

use egui::{Key, Modifiers};
use stackcast::config::outputs::{MAIN, OutputChange, SceneKind};
use stackcast::config::preferences::{Preference, Sound};
use stackcast::engine::{Command, Engine, Rival};
use stackcast::format::replay;
use stackcast::game::tetris::Frame;
use stackcast::game::{Millis, Region};
use stackcast::output::highlights::Highlight;
use stackcast::source::{Connection, Introduction, PlayerKey, Protocol, file};
use stackcast::stats::Analysis;
use stackcast::stats::review::{Alignment, MarkKind, Review};
use stackcast::timeline::{AnyRecording, Origin, Stamped};
use stackcast::ui::Page;
use stackcast::view::CameraFrames;
use tempfile::TempDir;

use super::clips::needs_tools;
use super::{assert_shows, engine_in, shown, view_at};
use crate::support::controls::Screen;
use crate::support::{DEMO, files_in, short_bot_game, tetris_seats, wait_for};

fn connect(engine: &Engine) -> Connection {
    let protocol = Protocol { name: "Script", origin: Origin::Emulator };
    engine.sink().connect(Introduction::local(protocol, PlayerKey::local("script", 0))).unwrap()
}

fn send(connection: &Connection, frames: &[Frame]) {
    for &frame in frames {
        connection.send(Stamped { game_id: Some(2), clock: Some(frame.time.0), frame }.into()).unwrap();
    }
}

fn until(seconds: u32) -> usize {
    DEMO.frames.partition_point(|frame| frame.time < Millis(seconds * 1000))
}

#[test]
fn a_rival_keeps_to_the_players_lines_and_never_runs_backwards_or_jumps() {
    let clears = |pace: u32| (1..=40).map(|clear| (Millis(clear * pace), 4 * clear)).collect::<Vec<_>>();
    for (own, other) in [(clears(6000), clears(9000)), (clears(9000), clears(6000))] {
        let mut last = Millis(0);
        for now in (0..own[39].0.0).step_by(100).map(Millis) {
            let so_far = &own[..own.partition_point(|&(at, _)| at <= now)];
            let time = Alignment::race(so_far, &other, now);
            assert!(time + Millis(1) >= last && time - last <= Millis(310), "{last} to {time}");
            assert!(other.partition_point(|&(at, _)| at <= time).abs_diff(so_far.len()) <= 1, "at {now}");
            last = time;
        }
    }
}

#[test]
fn a_live_player_races_their_best_which_is_no_player_of_the_api() {
    let data = TempDir::new().unwrap();
    let (engine, mut best) = (engine_in(data.path()), DEMO.clone());
    best.header =
        stackcast::timeline::Header { player: "Player 1".to_owned(), source: Origin::Emulator, ..best.header };
    best.header.date = "2026-03-01T20:00Z".parse().ok();
    // It took half as long again as the live game will.
    best.frames.iter_mut().for_each(|frame| frame.time = Millis(frame.time.0 / 2 * 3));
    std::fs::write(data.path().join("best.stackcast"), replay::encode(&best)).unwrap();
    engine.library().import(vec![data.path().join("best.stackcast")], Default::default()).wait();
    let connection = connect(&engine);
    send(&connection, &DEMO.frames[..until(120)]);
    engine.send(Command::Race(Some(Rival::Best)));
    let snapshot = wait_for("the rival", || Some(engine.snapshot()).filter(|it| it.players.len() == 2));
    let lines = tetris_seats(&snapshot.players).iter().map(|seat| seat.stats.totals.lines.0).collect::<Vec<_>>();
    assert!(lines[0] > 30 && lines[0].abs_diff(lines[1]) <= 4, "{lines:?}");
    assert_shows("full", &snapshot, &["Race", "Player 1", "Best game", "2026-03-0"]);
    assert_shows("streamer", &snapshot, &["Player 1", "Best game", "CHAT"]);
    assert_eq!(engine.api_state([127, 0, 0, 1].into()).unwrap().matches("\"seat\"").count(), 1);

    engine.send(Command::Race(None));
    assert_eq!(engine.on_air().len(), 1);
}

#[test]
fn an_instant_replay_shows_the_last_seconds_as_they_were_while_the_game_goes_on() {
    let data = TempDir::new().unwrap();
    let engine = engine_in(data.path());
    assert!(Highlight::InstantReplay.take(&engine, MAIN).unwrap_err().to_string().contains("No game"));
    let connection = connect(&engine);
    send(&connection, &DEMO.frames[..until(200)]);
    let mut excerpt = engine.excerpt(MAIN, Millis(30_000)).unwrap();
    assert_eq!(excerpt.to - excerpt.from, Millis(30_000));
    for time in [excerpt.from, Millis(12_000), excerpt.to] {
        excerpt.playback.seek(time);
        let seen = tetris_seats(&excerpt.playback.views(time)).remove(0);
        let whole =
            Analysis::of_frames(&DEMO.frames[..until(200).min(DEMO.frames.partition_point(|it| it.time <= seen.now))]);
        assert_eq!(seen.stats.clears.history(), whole.stats().clears.history());
        assert!(seen.since_end().is_none() && seen.now >= Millis(169_000) + time);
    }

    Highlight::InstantReplay.take(&engine, MAIN).unwrap();
    send(&connection, &DEMO.frames[until(200)..until(260)]);
    assert!(engine.snapshot().is_replay && engine.on_air()[0].now() < Millis(230_000));
    assert_eq!(engine.status().outputs[0].scene, SceneKind::Live);
    wait_for("the end of the replay", || (!engine.snapshot().is_replay).then_some(()));
    assert!(engine.on_air()[0].now() > Millis(259_000));
}

#[test]
fn a_marked_moment_is_kept_in_the_replay_and_is_on_its_timeline() {
    let data = TempDir::new().unwrap();
    let mut screen = Screen::open(engine_in(data.path()), Page::Stream);
    let connection = connect(&screen.engine);
    send(&connection, &DEMO.frames[..until(20)]);
    screen.click("Mark on main");
    send(&connection, &DEMO.frames[until(20)..until(100)]);
    screen.press(Key::F7, Modifiers::NONE);
    screen.press(Key::F8, Modifiers::NONE);
    screen.click("End the replay on main");
    assert!(!screen.engine.snapshot().is_replay);
    drop((connection, screen));
    let game =
        file::load(&files_in(&data.path().join("replays"), ".stackcast")[0], Region::Ntsc).unwrap().games.remove(0);
    let marks: Vec<Millis> =
        Review::of(&game).marks.iter().filter(|it| it.kind == MarkKind::User).map(|it| it.at).collect();
    assert!(marks.len() == 2 && marks[0] > Millis(19_000) && marks[1] > Millis(99_000), "{marks:?}");
}

#[test]
fn a_clip_of_the_last_seconds_has_sound_unless_muted() {
    let Some(()) = needs_tools() else { return };
    for is_muted in [false, true] {
        let data = TempDir::new().unwrap();
        let (engine, game) = (engine_in(data.path()), short_bot_game(6));
        engine.send(Command::change_output(MAIN, OutputChange::Size(Some((161, 90)))));
        engine.send(Command::Prefer(Preference::Sound(Sound { is_muted, ..Sound::default() })));
        let connection = connect(&engine);
        send(&connection, &game.frames[..game.frames.partition_point(|frame| frame.time < Millis(3000))]);
        Highlight::Clip.take(&engine, MAIN).unwrap();
        let notice = wait_for("the clip", || engine.status().notices.pop());
        assert!(!notice.is_warning && notice.text.starts_with("Saved"), "{}", notice.text);
        let [clip] = &files_in(&data.path().join("clips"), "")[..] else { panic!("more than the clip is left") };
        let mut ffmpeg = std::process::Command::new("ffmpeg");
        let sound = ffmpeg.args(["-v", "quiet", "-i"]).arg(clip).args(["-f", "s8", "-"]).output().unwrap().stdout;
        assert_eq!(sound.iter().any(|&sample| (sample as i8).abs() > 8), !is_muted);
    }
}

#[test]
fn a_clip_leaves_out_the_frames_for_cameras_and_chat() {
    let mut snapshot =
        stackcast::view::Snapshot::from(vec![view_at(&AnyRecording::Tetris(DEMO.clone()), Some(Millis(9000)))]);
    let mut has = |frames, text: &str| {
        snapshot.presentation.camera_frames = frames;
        shown("streamer", &snapshot).iter().any(|shown| shown == text)
    };
    assert!(has(CameraFrames::Labelled, "Your camera") && !has(CameraFrames::Empty, "Your camera"));
    assert!(
        has(CameraFrames::Empty, "CHAT") && !has(CameraFrames::LeftOut, "CHAT") && has(CameraFrames::LeftOut, "SCORE")
    );
}
