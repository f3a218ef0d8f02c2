//! NestrisChamps replay links, against a mock of its two routes.

use std::io::{BufRead, BufReader, Write};
use std::net::TcpListener;

use serde_json::{Value, json};
use stackcast::engine::{Command, Engine, Overrides};
use stackcast::fs::Folders;
use stackcast::stats::Analysis;

use crate::support::{Ran, gzip, ngf, run, short_bot_game, wait_for, without_pad};

/// Serves games 41 and 42, and gives its address and their scores.
fn mock() -> (String, [u32; 2]) {
    let listener = TcpListener::bind("127.0.0.1:0").unwrap();
    let server = format!("http://{}", listener.local_addr().unwrap());
    let games = [1, 2].map(|menu_frames| without_pad(short_bot_game(menu_frames)));
    let scores = games.each_ref().map(|game| Analysis::of(game).stats().totals.score.0);
    let first = json!({ "frame_url": format!("{server}/files/a.ngf"), "display_name": "Bot A", "start_time": "2026-03-01T20:15:09.000Z" });
    std::thread::spawn(move || {
        for mut socket in listener.incoming().flatten() {
            let head: Vec<String> =
                BufReader::new(&socket).lines().map_while(Result::ok).take_while(|it| !it.is_empty()).collect();
            let (status, body) = match head[0].split(' ').nth(1).unwrap() {
                "/api/games/41" => (200, first.to_string().into_bytes()),
                "/api/games/42" => (200, br#"{"frame_url": "/files/b.ngf"}"#.to_vec()),
                "/api/games/43" => (200, br#"{"frame_url": null}"#.to_vec()),
                "/api/games/44" => (200, b"<html>Sign in to this network</html>".to_vec()),
                "/files/a.ngf" => (200, ngf(7, &games[0].frames)),
                "/files/b.ngf" => (200, gzip(&ngf(8, &games[1].frames))),
                _ => (404, Vec::new()),
            };
            let head = format!("HTTP/1.1 {status} X\r\nContent-Length: {}\r\nConnection: close\r\n\r\n", body.len());
            let _ = socket.write_all(&[head.as_bytes(), &body].concat());
        }
    });
    (server, scores)
}

#[test]
fn a_link_imports_its_games_once_and_a_bad_one_says_why() {
    let ((server, scores), data) = (mock(), tempfile::tempdir().unwrap());
    let import = |games: &str| -> Ran {
        run("records import --data-dir", &[&data.path(), &format!("{server}/replay/classic/{games}")])
    };
    for games in ["41-42?speed=2", "41"] {
        let ran = import(games);
        assert_eq!(ran.status, Some(0), "{}", ran.err);
    }
    let listed = run("records list --json --data-dir", &[&data.path()]).out;
    let mut entries: Vec<Value> = listed.lines().map(|line| serde_json::from_str(line).unwrap()).collect();
    entries.sort_by_key(|entry| entry["player"].to_string());
    let summaries: Vec<Value> = entries.iter().map(|entry| json!([entry["player"], entry["score"]])).collect();
    assert_eq!(summaries, [json!(["Bot A", scores[0]]), json!(["Game 42", scores[1]])]);
    assert!(entries[0]["date"].as_str().unwrap().starts_with("2026-03-0"), "{}", entries[0]);

    for (games, cause) in [
        ("43", "game 43: the server has no recording of it"),
        ("44", "game 44: the server does not answer as NestrisChamps does"),
        ("41-45", "game 45: the server has no such game"),
        ("1-2-3-4-5-6-7-8-9", "at most 8 games"),
    ] {
        let ran = import(games);
        assert!(ran.status == Some(1) && ran.err.contains(cause) && ran.err.contains("/replay/"), "{}", ran.err);
    }
}

#[test]
fn a_link_that_is_opened_is_reviewed_side_by_side_and_filed() {
    let ((server, _), data) = (mock(), tempfile::tempdir().unwrap());
    let engine = Engine::start(Folders::new(Some(data.path())).unwrap(), Overrides::default()).unwrap();
    engine.send(Command::Open(vec![format!("{server}/replay/classic/41-42").into()]));
    let import = engine.capture_status().import.unwrap();
    assert_eq!(wait_for("the import", || import.result()).total_added(), 2);
    wait_for("both games", || (engine.on_air().len() == 2).then_some(()));
}
