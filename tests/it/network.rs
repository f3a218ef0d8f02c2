//! The listening port of a real process.

use std::io::{Read, Write};

use serde_json::json;
use stackcast::format::ntc_frame::Layout;
use stackcast::format::replay::EXTENSION;
use stackcast::game::Region;
use stackcast::game::tetris::{Frame, Score};
use stackcast::source::file::load;
use stackcast::source::limits::{MAX_CONNECTIONS, MAX_MESSAGE_BYTES};
use tungstenite::Message;

use crate::support::script::Script;
use crate::support::server::Server;
use crate::support::{DEMO, assert_has, files_in, run, stats_json, tetris, wait_for};

fn wait_for_log(server: &Server, text: &str) {
    wait_for(text, || server.log().contains(text).then_some(()));
}

#[test]
fn a_live_game_its_recording_and_the_game_itself_agree() {
    let server = Server::headless();
    assert!(server.players().is_empty());
    server.producer("a").send(2, &DEMO.frames);
    let live = server.wait_for_player(0, "connected", false);
    assert_has(&live, &json!({"score": DEMO.frames.last().unwrap().score, "ending": "topout", "partial": false}));

    let finished = |path: &std::path::PathBuf| load(path, Region::Ntsc).is_ok_and(|loaded| loaded.warning.is_none());
    let path = wait_for("the recording", || {
        Some(std::fs::read_dir(server.replays()).ok()?.next()?.ok()?.path()).filter(finished)
    });
    assert_eq!(tetris(&load(&path, Region::Ntsc).unwrap().games)[0].frames, DEMO.frames);
    assert_has(&live, &stats_json(&path)[0]);
}

#[test]
fn a_killed_process_leaves_the_game_so_far() {
    let mut server = Server::headless();
    let mut producer = server.producer("a");
    producer.send(2, &DEMO.frames[..500]);
    producer.send(3, &DEMO.frames[..2000]);
    let on_disk = || {
        Some(std::fs::read_dir(server.replays()).ok()?.filter_map(|entry| load(&entry.ok()?.path(), Region::Ntsc).ok()))
    };
    wait_for("the frames to reach the disk", || {
        on_disk()?.find(|loaded| tetris(&loaded.games)[0].frames.len() == 2000)
    });
    server.child.kill().unwrap();
    server.child.wait().unwrap();

    let files = files_in(&server.replays(), EXTENSION);
    let ran = run("stats --json", &[&files[0], &files[1]]);
    assert_eq!(
        (files.len(), ran.status, ran.err.matches("truncated after 2000 whole frames").count()),
        (2, Some(0), 1),
        "{}",
        ran.err
    );
}

#[test]
fn a_player_who_comes_back_gets_the_same_seat_and_nobody_is_displaced() {
    let server = Server::headless();
    let frames = |rows| Script::at(0, 0, 18).clear(rows).frames.clone();
    server.producer("left").send(2, &frames(1));
    server.wait_for_player(0, "connected", false);
    let mut back = server.producer("left");
    back.send(2, &frames(2));
    server.wait_for_player(0, "lines", 2);

    let mut same_secret = server.producer("left");
    same_secret.send(2, &frames(4));
    assert_eq!(server.wait_for_player(1, "lines", 4)["name"], "Player 2");
    assert_has(&server.players()[0], &json!({"lines": 2, "connected": true}));
}

#[test]
fn secrets_reach_no_log_state_or_file() {
    const SECRET: &str = "hunter2-secret";
    let server = Server::headless();
    server.producer(SECRET).send(2, &DEMO.frames[..100]);
    server.request(&format!("GET /ws/room/producer/{SECRET} HTTP/1.1\r\nOrigin: https://example.com"));
    let state = server.wait_for_player(0, "connected", false).to_string();
    wait_for_log(&server, "web page");
    let path = wait_for("the recording", || Some(std::fs::read_dir(server.replays()).ok()?.next()?.ok()?.path()));
    let file = String::from_utf8_lossy(&std::fs::read(&path).unwrap()).into_owned();
    assert!([server.log(), state, path.display().to_string(), file].iter().all(|text| !text.contains(SECRET)));
}

#[test]
fn requests_from_web_pages_are_refused() {
    let server = Server::headless();
    let status = |head: &str| server.request(head)[9..12].to_owned();
    let upgrade =
        "GET /x HTTP/1.1\r\nHost: 127.0.0.1\r\nUpgrade: websocket\r\nSec-WebSocket-Key: AAAAAAAAAAAAAAAAAAAAAA==";
    assert_eq!(status(&format!("{upgrade}\r\nOrigin: null")), "403");
    assert_eq!(status("GET /api/state HTTP/1.1\r\nHost: localhost\r\norigin: http://localhost"), "403");
    assert_eq!(status("GET /api/state HTTP/1.1\r\nHost: rebound.example.com:3338"), "403");
    assert_eq!(status("POST /api/state HTTP/1.1\r\nHost: localhost"), "405");
    assert_eq!(status("GET /other HTTP/1.1\r\nHost: localhost"), "404");
    assert_eq!(status("GET /api/state?fresh=1 HTTP/1.1\r\nHost: localhost:3338"), "200");
}

#[test]
fn garbage_stalled_and_flooding_clients_disturb_nobody() {
    let server = Server::headless();
    let mut player = server.producer("player");
    player.send(2, &DEMO.frames[..1000]);
    server.wait_for_player(0, "frames", 1000);

    let mut still_in_menus = server.producer("later");
    let stall = |_| {
        let mut socket = server.connect();
        socket.write_all(b"GE").unwrap();
        socket
    };
    let _stalled: Vec<_> = (0..MAX_CONNECTIONS + 20).map(stall).collect();
    let mut garbage = server.connect();
    garbage.write_all(&[0xFE; 64]).unwrap();
    assert!(!matches!(garbage.read(&mut [0]), Ok(1)));
    wait_for_log(&server, "does not speak any protocol");

    let _ = server.producer("large").0.send(Message::binary(vec![0x68; MAX_MESSAGE_BYTES + 1]));
    wait_for_log(&server, "over the limit");
    let mut flood = server.producer("flood");
    let start = DEMO.frames[0];
    (0..2000).map_while(|game| flood.0.send(Message::binary(Layout::V3.encode(game, &start))).ok()).for_each(drop);
    wait_for_log(&server, "messages a second");

    player.0.send(Message::binary(vec![0xFF; 30])).unwrap();
    player.0.send(Message::text(r#"["setReady",true]"#)).unwrap();
    player.send(2, &DEMO.frames[1000..2000]);
    assert_has(
        &server.wait_for_player(0, "frames", 2000),
        &json!({"score": DEMO.frames[1999].score, "partial": false}),
    );
    assert_eq!(server.players().len(), 2);
    still_in_menus.send(2, &DEMO.frames[..5]);
    server.wait_for_player(2, "frames", 5);
}

#[test]
fn nestrisocr_is_served_over_tcp_and_over_a_websocket() {
    let server = Server::headless();
    let json = r#"{"score":"A01200","lines":"212","level":"27","gameid":4,"time":9.5,"playername":"Station\u0007 3"}"#;
    server.connect().write_all(&[&(json.len() as u32).to_le_bytes(), json.as_bytes()].concat()).unwrap();
    assert_has(
        &server.wait_for_player(0, "score", 1_001_200),
        &json!({"name": "Station 3", "source": "nestrisocr", "level": 27}),
    );

    let mut socket = server.producer("other").0;
    socket.send(Message::text(r#"{"version": "20191010"}"#)).unwrap();
    socket.send(Message::binary(vec![0, 0x87, 0, 0x67, 0xF9, 0, 8, 1, 8, 2])).unwrap();
    assert_has(&server.wait_for_player(1, "score", 26_617), &json!({"lines": 8, "level": 18, "source": "nestrisocr"}));
}

#[test]
fn a_port_in_use_is_an_error_that_says_so() {
    let server = Server::headless();
    let ran = run(&format!("live --headless --listen {}", server.address), &[]);
    assert!(ran.status == Some(1) && ran.err.contains("another program has that port"), "{}", ran.err);
}

#[test]
fn a_sender_that_reconnects_goes_on_with_its_game_and_its_file() {
    let server = Server::headless();
    let wrapped = |frame: &Frame| Frame { score: frame.score.map(|score| Score(score.0 % 1_600_000)), ..*frame };
    let frames: Vec<Frame> = DEMO.frames.iter().map(wrapped).collect();
    let (before, after) = frames.split_at(frames.len() - 1000);
    server.producer("a").send(2, before);
    assert_eq!(server.wait_for_player(0, "connected", false)["ending"], "abandoned");
    server.producer("a").send(2, after);
    let expected = json!({"score": DEMO.frames.last().unwrap().score, "ending": "topout", "partial": false});
    assert_has(&server.wait_for_player(0, "frames", frames.len()), &expected);

    let on_disk = || load(&std::fs::read_dir(server.replays()).ok()?.next()?.ok()?.path(), Region::Ntsc).ok();
    wait_for("the whole game in one file", || {
        on_disk().filter(|file| file.warning.is_none() && tetris(&file.games)[0].frames == frames)
    });
}

#[test]
fn random_bytes_of_a_frames_size_take_no_seat() {
    let server = Server::headless();
    let (mut garbage, mut rng) = (server.producer("garbage"), fastrand::Rng::with_seed(4));
    garbage.0.send(Message::binary("hello world, this is not a frame at all")).unwrap();
    for _ in 0..90 {
        garbage
            .0
            .send(Message::binary((0..73).map(|index| if index == 0 { 0x68 } else { rng.u8(..) }).collect::<Vec<_>>()))
            .unwrap();
    }
    garbage.send(2, &DEMO.frames[..3]);
    server.wait_for_player(0, "frames", 3);
    wait_for("the recording", || std::fs::read_dir(server.replays()).ok()?.next()?.ok());
    assert_eq!(files_in(&server.replays(), EXTENSION).len(), 1);
}

#[test]
fn a_web_page_is_let_into_the_api_with_the_token_and_into_nothing_without() {
    let server = Server::headless();
    let token = crate::support::run("token --data-dir", &[&server.data.path()]).out.trim().to_owned();
    let ask = |line: &str, bearer: &str| {
        let answer = server.request(&format!("{line} HTTP/1.1\r\nOrigin: file://\r\nAuthorization: Bearer {bearer}"));
        (answer[9..12].parse::<u16>().unwrap(), answer.contains("Access-Control-Allow-Origin: *"))
    };
    for line in ["GET /api/state", "POST /api/command/records"] {
        assert_eq!([ask(line, &token), ask(line, "wrong"), ask(line, "")], [(200, true), (403, false), (403, false)]);
    }
    assert_eq!(ask("OPTIONS /api/command/records", ""), (200, true));
    assert_eq!(ask("GET /output/main", &token), (403, false));
}
