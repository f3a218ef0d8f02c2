//! The engine in this process, as the window sees it.

use std::net::TcpStream;
use std::sync::mpsc;

use stackcast::config::outputs::{MAIN, OutputChange};
use stackcast::engine::{Command, Engine, Overrides, Transport};
use stackcast::fs::Folders;
use stackcast::game::tetris::{Console, Frame, Level, Rules, Setup};
use stackcast::game::{Millis, Pad, Region};
use stackcast::source::Player;
use stackcast::timeline::{Ending, Header, Origin, Recording};
use tempfile::TempDir;

use crate::support::server::Producer;
use crate::support::{DEMO, ngf, tetris_seats, wait_for};

fn start(data: &TempDir) -> Engine {
    Engine::start(Folders::new(Some(data.path())).unwrap(), Overrides::default()).unwrap()
}

fn connect(engine: &Engine) -> Producer {
    stackcast::server::listen(engine, "127.0.0.1:0".parse().unwrap()).unwrap();
    let (address, _) = engine.status().listening.unwrap();
    Producer(tungstenite::client(format!("ws://{address}/ws/"), TcpStream::connect(address).unwrap()).unwrap().0)
}

#[test]
fn each_frame_is_on_air_by_the_time_that_the_window_is_woken() {
    let data = TempDir::new().unwrap();
    let engine = start(&data);
    let mut producer = connect(&engine);
    wait_for("the connection", || engine.status().waiting.first().cloned());
    let (wake, woken) = mpsc::channel();
    engine.on_change(move || wake.send(()).unwrap_or_default());
    for (count, frame) in (1..).zip(&DEMO.frames[..1500]) {
        producer.send(2, &[*frame]);
        while engine.status().slots.first().is_none_or(|seat| seat.source.as_ref().unwrap().frames < count) {
            woken.recv().unwrap();
        }
        let shown = tetris_seats(&engine.on_air())[0].shown.unwrap();
        assert_eq!(
            (Some(shown.totals.score), Some(shown.totals.lines), shown.next),
            (frame.score, frame.lines, frame.next)
        );
        assert!(shown.field == frame.field || shown.wipe.is_some_and(|wipe| wipe.step.is_some()));
    }
}

#[test]
fn the_demo_plays_until_a_game_begins() {
    let data = TempDir::new().unwrap();
    let engine = start(&data);
    engine.send(Command::Demo);
    wait_for("the demo", || tetris_seats(&engine.on_air()).pop().filter(|seat| seat.header.source == Origin::Bot));
    let mut producer = connect(&engine);
    producer.send(2, &[Frame::default()]);
    wait_for("the menu frame", || engine.status().waiting.pop().filter(|source| source.frames == 1));
    assert!(engine.status().outputs[0].shows_demo);
    producer.send(2, &DEMO.frames[..1]);
    wait_for("the live seat", || {
        tetris_seats(&engine.on_air()).pop().filter(|seat| seat.header.source == Origin::NestrisChamps)
    });
}

#[test]
fn a_sender_that_falls_silent_at_a_top_out_gets_its_post_game_screen() {
    let data = TempDir::new().unwrap();
    let engine = start(&data);
    let console =
        Console::new(Region::Ntsc, Rules { start_level: Level(18), ..Rules::default() }, Setup::after_menus(5));
    let game =
        Recording::played(Header::default(), console, |console| console.outcome().is_none().then_some(Pad::NONE));
    let mut producer = connect(&engine);
    producer.send(2, &game.frames);
    let seat =
        wait_for("the post-game screen", || tetris_seats(&engine.on_air()).pop().filter(|seat| seat.is_post_game()));
    assert_eq!(seat.stats.end.unwrap().0, Ending::TopOut);
}

#[test]
fn opened_files_play_and_a_bad_one_only_warns() {
    let data = TempDir::new().unwrap();
    let engine = start(&data);
    let (good, bad) = (data.path().join("two games.NGF"), data.path().join("notes.txt"));
    std::fs::write(&good, [ngf(2, &DEMO.frames[..300]), ngf(3, &DEMO.frames[..3000])].concat()).unwrap();
    std::fs::write(&bad, "Not a game.").unwrap();
    engine.send(Command::Open(vec![bad, good]));
    wait_for("the replay", || tetris_seats(&engine.on_air()).pop().filter(|seat| seat.header.player == "two games"));
    assert!(engine.status().notices[0].text.contains("notes.txt: this is not a game recording"));

    for transport in [Transport::TogglePause, Transport::Game(1), Transport::End] {
        engine.send(Command::Transport(transport));
    }
    let seat = tetris_seats(&engine.on_air()).remove(0);
    assert_eq!((seat.is_post_game(), Some(seat.stats.totals.score)), (true, DEMO.frames[2999].score));
    engine.send(Command::Transport(Transport::Seek(Millis(0))));
    assert_eq!(tetris_seats(&engine.on_air())[0].stats.pieces.total(), 1);
}

#[test]
fn a_folder_that_cannot_be_written_warns_and_the_game_goes_on() {
    let data = TempDir::new().unwrap();
    std::fs::write(data.path().join("replays"), "A file where the folder should be.").unwrap();
    let engine = start(&data);
    engine.send(Command::Play { rules: Rules::default(), player: Player::Bot });
    assert!(wait_for("the warning", || engine.status().notices.pop()).text.contains("Cannot save the game"));
    wait_for("the second piece", || tetris_seats(&engine.on_air()).pop().filter(|seat| seat.stats.pieces.total() >= 2));
}

#[test]
fn settings_are_remembered_but_a_broken_file_is_left_alone() {
    let data = TempDir::new().unwrap();
    start(&data).send(Command::SetRegion { slot: None, region: Region::Pal });
    assert_eq!(start(&data).status().settings.region, Region::Pal);

    let path = data.path().join("settings.ron");
    for text in ["(name: \"unfinished", "(version: 2, name: \"From the future\")"] {
        std::fs::write(&path, text).unwrap();
        let engine = start(&data);
        engine.send(Command::change_output(MAIN, OutputChange::Layout("compact".to_owned())));
        assert!(engine.status().notices[0].text.contains("settings.ron"));
        assert_eq!(std::fs::read_to_string(&path).unwrap(), text);
    }
}
