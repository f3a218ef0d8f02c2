//! A source comes back while its old socket is still open, as after its network has dropped.

use std::io::{Read, Write};

use serde_json::json;
use stackcast::game::Region;
use stackcast::source::file::load;
use stackcast::tournament::{EventRules, Level39};

use crate::support::server::Server;
use crate::support::{DEMO, assert_has, files_in, tetris, wait_for};
use crate::tournament::stations::{event_of, station, two_stations};
use crate::tournament::{BOT_GAMES, score_of};

#[test]
fn the_game_goes_on_in_its_seat_and_its_file_and_the_old_socket_is_closed() {
    let server = Server::headless();
    let (before, after) = DEMO.frames.split_at(3000);
    let mut old = server.producer("a");
    old.send(2, before);
    server.wait_for_player(0, "frames", before.len());
    server.producer("a").send(2, after);
    let player = server.wait_for_player(0, "frames", DEMO.frames.len());
    assert_has(&player, &json!({"score": score_of(&DEMO), "ending": "topout", "partial": false}));
    assert_eq!(server.players().len(), 1);
    assert!(old.0.read().is_err());
    wait_for("the whole game in one file", || {
        let loaded = load(&std::fs::read_dir(server.replays()).ok()?.next()?.ok()?.path(), Region::Ntsc).ok()?;
        (tetris(&loaded.games)[0].frames == DEMO.frames).then_some(())
    });
    assert_eq!(files_in(&server.replays(), ".stackcast").len(), 1);
}

#[test]
fn a_station_loses_no_frame() {
    let (engine, _data) = two_stations(EventRules::default());
    let game = &BOT_GAMES[0];
    let (before, after) =
        game.frames.split_at(game.frames.iter().rposition(|it| it.score < Some(score_of(game))).unwrap());
    let mut old = station(&engine, 0);
    old.send(2, before);
    wait_for("the frames", || engine.status().slots[0].source.clone().filter(|it| it.frames == before.len() as u64));
    station(&engine, 0).send(2, after);
    let figures = wait_for("the result", || event_of(&engine).games[0].figures.clone());
    assert!(figures.is_whole);
    let games = event_of(&engine).games;
    assert_eq!((games.len(), games[0].counted(Level39::PlayOn)), (1, Some(score_of(game))));
}

#[test]
fn another_secret_never_takes_a_seat_however_well_its_game_fits() {
    let server = Server::headless();
    let mut first = server.producer("a");
    first.send(2, &DEMO.frames[..3000]);
    server.wait_for_player(0, "frames", 3000);
    server.producer("b").send(2, &DEMO.frames[3000..3100]);
    server.wait_for_player(1, "frames", 100);
    assert_has(&server.players()[0], &json!({"frames": 3000, "connected": true}));
}

#[test]
fn mob4_goes_on_too() {
    let server = Server::headless();
    let state = |seq: u32| {
        json!({
            "seq": seq, "gameId": 5, "secret": "a", "gameState": "InGame", "mode": 1, "rotationrule": 2,
            "cheat": {"difficulty": 2}, "grid": vec![vec![0; 23]; 10], "queue": [15, 16, 17], "level": 0, "timer": seq,
        })
    };
    let (mut old, mut new) = (server.connect(), server.connect());
    writeln!(old, "{}", state(100)).unwrap();
    server.wait_for_player(0, "time_frames", 100);
    writeln!(new, "{}", state(101)).unwrap();
    server.wait_for_player(0, "time_frames", 101);
    assert!(server.players().len() == 1 && !matches!(old.read(&mut [0]), Ok(1)));
}
