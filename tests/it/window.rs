//! The real window, on a private X server.

#![cfg(target_os = "linux")]

use stackcast::format::replay;
use stackcast::game::Region;
use stackcast::game::tetris::Level;
use stackcast::source::file::load;

use crate::support::desktop::{Desktop, SIZE, board_in, difference};
use crate::support::server::Server;
use crate::support::{DEMO, Ran, files_in, run, tetris, wait_for};

#[test]
fn a_streamed_game_appears_in_the_window_just_as_render_draws_it() {
    let Some(desktop) = Desktop::start() else { return };
    let server = Server::start(desktop.stackcast().args(["live", "--hide-controls", "--size", SIZE]));
    let mut producer = server.producer("secret");

    let sent = (3000..)
        .find(|&count| {
            DEMO.frames[count - 1].field.shape().without(&DEMO.frames[count - 1].field.shape().stack()).count() == 4
        })
        .unwrap();
    producer.send(2, &DEMO.frames[..sent]);
    let field = DEMO.frames[sent - 1].field;
    assert!(field.shape().count() > 20);
    wait_for("the board", || (board_in(&desktop.screenshot(), Level(18)) == Some(field)).then_some(()));

    producer.send(2, &DEMO.frames[sent..]);
    server.wait_for_player(0, "frames", DEMO.frames.len());
    drop(producer);
    let recording = &files_in(&server.replays(), replay::EXTENSION)[0];
    wait_for("the recording", || load(recording, Region::Ntsc).ok().filter(|loaded| loaded.warning.is_none()));
    let out = server.data.path().join("end.png");
    assert_eq!(run(&format!("render --at end --size {SIZE} --out"), &[&out, recording]).status, Some(0));
    let rendered = image::open(out).unwrap().into_rgba8();
    wait_for("the post-game screen", || (difference(&desktop.screenshot(), &rendered) == 0.0).then_some(()));
}

#[test]
fn keys_play_the_game_and_the_game_is_recorded() {
    let Some(desktop) = Desktop::start() else { return };
    let data = tempfile::tempdir().unwrap();
    let mut play = desktop.stackcast();
    // This seed begins with a Z.
    play.args(["play", "tetris", "--seed", "101010", "--hide-controls", "--size", SIZE, "--data-dir"]).arg(data.path());
    let mut child = play.spawn().unwrap();
    let shows = |rows: &str| board_in(&desktop.screenshot(), Level(0)).filter(|field| field.to_text().contains(rows));

    desktop.xdotool("search --sync --name ^Stackcast$ windowfocus --sync");
    wait_for("the first picture", || desktop.screenshot().pixels().any(|pixel| pixel.0[0] > 200).then_some(()));
    desktop.xdotool("key Return key --delay 60 Left Left Left Left x");
    desktop.xdotool("keydown Down");
    wait_for("the Z, turned, at the left of the floor", || {
        shows("..2......./.22......./.2........").filter(|field| field.get(1, 19).is_some())
    });
    desktop.xdotool("keyup Down");

    let recorded =
        || load(&std::fs::read_dir(data.path().join("replays")).ok()?.next()?.ok()?.path(), Region::Ntsc).ok();
    let game = tetris(&wait_for("the recording", recorded).games).remove(0);
    assert_eq!(game.header.rules.unwrap().seed, "101010".parse().ok());
    child.kill().unwrap();
    child.wait().unwrap();
}

#[test]
fn a_second_launch_hands_its_file_to_the_window_which_keeps_a_log() {
    let Some(desktop) = Desktop::start() else { return };
    let server = Server::start(desktop.stackcast().args(["live", "--hide-controls", "--size", SIZE]));
    desktop.xdotool("search --sync --name ^Stackcast$");
    assert_eq!(run("demo --out", &[&server.data.path().join("my game.stackcast")]).status, Some(0));
    let launch = |file: &str| -> Ran {
        let mut command = desktop.stackcast();
        command.current_dir(server.data.path()).args(["--data-dir", ".", file]).output().unwrap().into()
    };
    assert_eq!(launch("my game.stackcast").status, Some(0));
    wait_for("the game", || board_in(&desktop.screenshot(), Level(18)).filter(|field| field.shape().count() >= 8));

    let [missing, mistyped] = ["absent.ngf", "stat"].map(launch);
    assert!(missing.status == Some(1) && missing.err.contains("absent.ngf: No such file"), "{}", missing.err);
    assert!(mistyped.status == Some(2) && mistyped.err.contains("'stats'"), "{}", mistyped.err);
    let log = std::fs::read_to_string(server.data.path().join("stackcast.log")).unwrap();
    assert!(log.contains("Listening on 127.0.0.1") && log.contains("Drawing with"), "{log}");
}
