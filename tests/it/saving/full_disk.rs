//! A full disk, as a limit on the size of one process's files. Setting and lifting it needs no privilege.

use std::fs;
use std::io::{BufRead, BufReader, Write};
use std::path::{Path, PathBuf};
use std::process::{ChildStdout, Command, Stdio};

use serde_json::{Value, json};
use stackcast::game::Region;
use stackcast::library::event_file;
use stackcast::source::file::load;
use tempfile::TempDir;

use super::{filed_scores, run_in};
use crate::support::server::Server;
use crate::support::{DEMO, Ran, assert_has, files_in, outside_data, tetris, wait_for};

/// The program, in which a write past the limit fails and does not end the process.
fn limitable(setup: &str) -> Command {
    let mut shell = Command::new("sh");
    shell.args(["-c", &format!("trap '' XFSZ; {setup} exec \"$0\" \"$@\""), env!("CARGO_BIN_EXE_stackcast")]);
    shell
}

fn limit_files(server: &Server, bytes: impl std::fmt::Display) {
    let arguments = [format!("--pid={}", server.child.id()), format!("--fsize={bytes}:")];
    assert!(Command::new("prlimit").args(arguments).status().unwrap().success());
}

fn make_room(server: &Server) {
    limit_files(server, "unlimited");
}

/// Asks the program to quit, and gives its exit status.
fn quit(server: &mut Server) -> Option<i32> {
    assert!(Command::new("sh").args(["-c", "kill \"$0\"", &server.child.id().to_string()]).status().unwrap().success());
    server.child.wait().unwrap().code()
}

fn live() -> Server {
    let server = Server::start(limitable("").args(["live", "--headless"]));
    wait_for("the library", || fs::metadata(server.data.path().join("library.sqlite")).ok().filter(|it| it.len() > 0));
    server
}

/// Sends a command over HTTP, and gives the status and the answer.
fn command(server: &Server, target: &str) -> (u16, Value) {
    let token = run_in(server.data.path(), "token", &[]).out;
    let answer =
        server.request(&format!("GET /api/command/{target} HTTP/1.1\r\nAuthorization: Bearer {}", token.trim()));
    (answer[9..12].parse().unwrap(), serde_json::from_str(answer.split_once("\r\n\r\n").unwrap().1).unwrap())
}

#[test]
fn a_game_that_ends_on_a_full_disk_is_filed_whole_once_there_is_room() {
    let Some(folder) = outside_data("ngf") else { return };
    let game = tetris(&load(&folder.join("gamescout_941k.ngf"), Region::Ntsc).unwrap().games).remove(0);
    let mut server = live();
    limit_files(&server, 32_768);
    let mut producer = server.producer("a");
    producer.send(2, &game.frames);
    // A menu under the next id ends the game for good.
    producer.send(3, &[Default::default(); 2]);
    drop(producer);
    assert_eq!(server.wait_for_player(0, "connected", false)["score"], 941_540);
    server.wait_for_log("Cannot save the game of Player 1");
    assert_eq!(filed_scores(server.data.path()), [0; 0]);

    make_room(&server);
    let scores = wait_for("the entry", || Some(filed_scores(server.data.path())).filter(|it| !it.is_empty()));
    assert_eq!(scores, [941_540]);
    assert!(load(&files_in(&server.replays(), ".stackcast")[0], Region::Ntsc).unwrap().warning.is_none());
    assert_eq!(quit(&mut server), Some(0), "{}", server.log());
}

#[test]
fn quitting_with_an_unsaved_game_says_so_and_leaves_no_empty_replay() {
    let mut server = live();
    limit_files(&server, 0);
    server.producer("a").send(2, &DEMO.frames[..2000]);
    server.wait_for_log("Cannot save the game of Player 1");
    assert_eq!(quit(&mut server), Some(1));
    server.wait_for_log("error: not everything is saved:\nCannot save the game of Player 1");
    assert_eq!(fs::read_dir(server.replays()).unwrap().count(), 0);
}

#[test]
fn settings_that_the_disk_refused_are_written_on_quitting_or_else_named() {
    for has_room in [true, false] {
        let mut server = live();
        limit_files(&server, 0);
        command(&server, "theme?name=ember");
        server.wait_for_log("Cannot save the settings");
        if has_room {
            make_room(&server);
        }
        assert_eq!(quit(&mut server), Some(if has_room { 0 } else { 1 }));
        let settings = fs::read_to_string(server.data.path().join("settings.ron")).unwrap_or_default();
        assert_eq!(settings.contains("ember"), has_room);
    }
}

/// An event that takes orders, on a disk that has room for ten more bytes of it.
struct FullEvent {
    server: Server,
    answers: BufReader<ChildStdout>,
    path: PathBuf,
    _folder: TempDir,
}

impl FullEvent {
    fn open() -> Self {
        let folder = TempDir::new().unwrap();
        let path = PathBuf::from(run_in(folder.path(), "event new Cup", &[]).out.trim());
        let mut command = limitable("");
        command.args(["event", "run", "--headless", "--orders"]).arg(&path);
        let mut server = Server::start(command.stdin(Stdio::piped()).stdout(Stdio::piped()));
        limit_files(&server, fs::metadata(&path).unwrap().len() + 10);
        Self { answers: BufReader::new(server.child.stdout.take().unwrap()), server, path, _folder: folder }
    }

    fn ask(&mut self, order: Value) -> Value {
        writeln!(self.server.child.stdin.as_ref().unwrap(), "{order}").unwrap();
        let mut answer = String::new();
        self.answers.read_line(&mut answer).unwrap();
        serde_json::from_str(&answer).unwrap()
    }
}

fn entries_in(path: &Path) -> Option<usize> {
    let loaded = event_file::read(path).unwrap();
    loaded.warning.is_none().then(|| loaded.journal.lines().len())
}

#[test]
fn an_order_that_is_not_on_disk_is_no_plain_success_and_is_written_later() {
    let mut event = FullEvent::open();
    let unsaved = json!({"ok": false, "applied": true});
    let answer = event.ask(json!({"do": "add_players", "names": ["Al"]}));
    assert_has(&answer, &unsaved);
    assert!(answer["error"].as_str().unwrap().contains("event-Cup.stackevent"), "{answer}");
    for target in ["standings", "undo"] {
        let (status, answer) = command(&event.server, target);
        assert_eq!(status, 507);
        assert_has(&answer, &unsaved);
    }
    let refused = event.ask(json!({"do": "close"}));
    assert!(refused["error"].as_str().unwrap().contains("stays open") && refused.get("applied").is_none());

    make_room(&event.server);
    wait_for("all four entries", || entries_in(&event.path).filter(|&entries| entries == 4));
    assert_eq!(event.ask(json!({"do": "close"})), json!({"ok": true}));
    assert_eq!(quit(&mut event.server), Some(0));
}

#[test]
fn quitting_with_an_unsaved_event_says_so() {
    let mut event = FullEvent::open();
    event.ask(json!({"do": "add_players", "names": ["Al"]}));
    assert_eq!(quit(&mut event.server), Some(1));
    event.server.wait_for_log("error: not everything is saved:\nCannot save the event");
}

#[test]
fn a_new_event_is_written_whole_or_not_at_all() {
    let data = TempDir::new().unwrap();
    // The second limit has room for the event's first entry, and not for its stations.
    for blocks in [0, 2] {
        let mut new = limitable(&format!("ulimit -f {blocks};"));
        new.args(["event", "new", "Cup", "--stations", "128", "--data-dir"]).arg(data.path());
        let ran = Ran::from(new.output().unwrap());
        assert!(ran.status == Some(1) && ran.err.contains("event-Cup.stackevent: File too large"), "{}", ran.err);
        assert_eq!(fs::read_dir(data.path().join("events")).unwrap().count(), 0);
    }
    assert_eq!(run_in(data.path(), "event new Cup", &[]).status, Some(0));
}
