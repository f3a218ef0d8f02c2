//! The bridge script under LÖVE, and what Stackcast makes of its lines.

#![cfg(target_os = "linux")]

use std::collections::BTreeSet;
use std::io::{BufRead, BufReader, Lines, Read, Write};
use std::net::{SocketAddr, TcpListener, TcpStream};
use std::process::{Child, ChildStdout, Command, Stdio};

use serde_json::{Value, json};
use stackcast::engine::{Engine, Overrides};
use stackcast::format::mob4::trace::Trace;
use stackcast::fs::Folders;
use stackcast::game::Region;
use stackcast::game::mob4::{Class, Exam, ExamResult, Frame};
use stackcast::source::file::load;
use stackcast::timeline::AnyRecording;
use stackcast::view::{AnyView, Mob4View};
use tempfile::TempDir;

use crate::support::server::Server;
use crate::support::{assert_has, files_in, fixture, outside_data, skip, stackcast, wait_for};
use crate::tournament::stations::engine_in;

/// The game's table for a JSON value, with lists from `first`.
fn lua(value: &Value, first: i32) -> String {
    let table = |fields: Vec<String>| format!("{{{}}}", fields.join(","));
    match value {
        Value::Null => "nil".to_owned(),
        Value::Array(items) => {
            let field = |(index, item): (i32, &Value)| format!("[{index}]={}", lua(item, -2));
            table((first..).zip(items).map(field).collect())
        }
        Value::Object(map) => table(map.iter().map(|(key, value)| format!("[{key:?}]={}", lua(value, 1))).collect()),
        other => other.to_string(),
    }
}

/// A frame's globals. The keys that the recording added go back to where the game has them.
fn globals(state: &Value) -> String {
    let mut state = state.clone();
    if let Some(name) = state["savefile"].as_str().map(str::to_owned) {
        let exam = json!({"qualify": state["qualify"], "precedent": state["precedent"], "lastfive": state["lastfive"]});
        state["cheatvalue"] = json!("key");
        state["save"]["players"] = json!({name: {"key": vec![exam; 3]}});
    }
    let map = state.as_object_mut().unwrap();
    map.retain(|key, _| !["seq", "trace", "frame", "qualify", "precedent", "lastfive"].contains(&key.as_str()));
    map.values_mut().filter(|value| value.is_null()).for_each(|value| *value = json!("nil"));
    format!("return {}\n", lua(&state, 1))
}

struct StandIn {
    child: Child,
    answers: Lines<BufReader<ChildStdout>>,
    _folder: TempDir,
}

impl StandIn {
    /// The bridge gets to its place as a user would put it there.
    fn start(states: &[Value], to: SocketAddr) -> Option<Self> {
        let folder = TempDir::new().unwrap();
        let game = folder.path().join("MoB4");
        std::fs::create_dir(&game).unwrap();
        std::fs::copy(fixture("mob4-stand-in.lua"), game.join("main.lua")).unwrap();
        let screens: BTreeSet<&str> = states.iter().map(|state| state["gameState"].as_str().unwrap()).collect();
        let conf = "function love.conf(t) for _, name in ipairs{'window', 'graphics', 'audio', 'sound', 'joystick', \
            'video', 'font', 'keyboard', 'mouse', 'touch', 'system', 'event'} do t.modules[name] = false end end";
        std::fs::write(game.join("conf.lua"), conf).unwrap();
        std::fs::write(game.join("screens.txt"), Vec::from_iter(screens).join(" ")).unwrap();
        std::fs::write(game.join("frames.lua"), states.iter().map(globals).collect::<String>()).unwrap();
        let mut write = stackcast();
        write
            .env("XDG_DATA_HOME", folder.path())
            .args(["mob4", "bridge", "--to", &to.to_string(), "--game"])
            .arg(&game);
        assert!(write.output().unwrap().status.success());
        let mut love = Command::new("love");
        love.env("XDG_DATA_HOME", folder.path()).arg(&game).stdin(Stdio::piped()).stdout(Stdio::piped());
        let mut child = love.spawn().ok().or_else(|| skip("LÖVE"))?;
        Some(Self { answers: BufReader::new(child.stdout.take().unwrap()).lines(), child, _folder: folder })
    }

    /// Returns the frames run so far.
    #[track_caller]
    fn run(&mut self, frames: usize) -> usize {
        writeln!(self.child.stdin.as_ref().unwrap(), "{frames}").unwrap();
        let answer = self.answers.next().expect("the game has ended").unwrap();
        answer.parse().expect(&answer)
    }
}

impl Drop for StandIn {
    fn drop(&mut self) {
        let _ = self.child.kill();
        let _ = self.child.wait();
    }
}

/// A made-up state of Heaven.
fn state(seq: u32) -> Value {
    json!({
        "seq": seq, "gameState": "InGame", "mode": 1, "rotationrule": 2, "cheat": {"difficulty": 2},
        "grid": vec![vec![0; 23]; 10], "queue": [15, 16, 17], "level": seq / 100, "timer": seq,
    })
}

#[test]
fn the_real_games_states_come_through_as_the_frames_of_the_core() {
    let Some(folder) = outside_data("mob4-traces") else { return };
    let gzip = flate2::read::GzDecoder::new(std::fs::File::open(folder.join("live-state.jsonl.gz")).unwrap());
    let states: Vec<Value> =
        BufReader::new(gzip).lines().map(|line| serde_json::from_str(&line.unwrap()).unwrap()).collect();
    let server = Server::headless();
    let Some(mut game) = StandIn::start(&states, server.address) else { return };
    assert_eq!(game.run(states.len()), 1215);
    let last = &states[1214];
    let player = wait_for("the last frame", || {
        game.run(0);
        server.players().pop().filter(|player| player["mode"] == "activation" && player["time_frames"] == last["timer"])
    });
    assert_has(&player, &json!({"game": "mob4", "name": "P", "stage": 15, "partial": true, "source": "bridge"}));
    assert_eq!(player["cards"][0]["card"], 16);
    drop(game);

    let recordings = wait_for("both recordings", || {
        let games = files_in(&server.replays(), ".stackcast").into_iter().map(|path| load(&path, Region::Ntsc).ok());
        let whole = games.map(|loaded| loaded.filter(|it| it.warning.is_none()).map(|mut it| it.games.remove(0)));
        whole.collect::<Option<Vec<_>>>().filter(|games| games.len() == 2)
    });
    for recording in recordings {
        let AnyRecording::Mob4(followed) = recording else { panic!("not MoB4") };
        let is_heaven = followed.header.mob4_rules().mode == stackcast::game::mob4::Mode::Heaven;
        let (name, last) = if is_heaven { ("heaven-srsx-ankh-master", 840) } else { ("activation-15-srsx-clear", 900) };
        let core =
            Trace::decode(&std::fs::read(folder.join(name).with_extension("json")).unwrap()).unwrap().recording();
        assert!(followed.frames.len() >= if is_heaven { 840 } else { 360 });
        let seen = |frame: &Frame| {
            let attack = frame.cards.attack.map(|attack| (attack.card, attack.step, attack.frame));
            let heaven = is_heaven.then_some((frame.tick, frame.grading, frame.locks, frame.lines));
            (frame.field, frame.active, frame.queue, frame.hold, frame.level, frame.clock, frame.medals, attack, heaven)
        };
        for (followed, core) in followed.frames.iter().rev().zip(core.frames[..=last].iter().rev()) {
            assert_eq!(seen(followed), seen(core), "frame {:?} of {name}", core.tick);
        }
    }
}

#[test]
fn the_game_never_waits_and_the_bridge_reconnects_by_itself() {
    let listener = TcpListener::bind("127.0.0.1:0").unwrap();
    listener.set_nonblocking(true).unwrap();
    let mut states: Vec<Value> = (0..9000).map(state).collect();
    // Globals of a kind that the bridge does not expect must not end the game either.
    states[10] = json!({"gameState": "InGame", "grid": 7, "queue": "none", "holdinp": true, "savefile": "\"\\"});
    let Some(mut game) = StandIn::start(&states, listener.local_addr().unwrap()) else { return };
    let accept = |game: &mut StandIn| {
        wait_for("a connection", || {
            game.run(1);
            listener.accept().ok()
        })
    };
    let (deaf, _) = accept(&mut game);
    // Far more than a socket's buffers hold.
    assert!(game.run(6000) > 6000);
    drop(deaf);
    let (mut second, _) = accept(&mut game);
    let played = game.run(5);
    drop(game);
    let mut text = String::new();
    second.read_to_string(&mut text).unwrap();
    let lines: Vec<Value> = text.lines().map(|line| serde_json::from_str(line).unwrap()).collect();
    assert_eq!(lines.last().unwrap()["timer"], played - 1);
}

fn mob4_on_air(engine: &Engine) -> Option<Mob4View> {
    match engine.on_air().pop()? {
        AnyView::Mob4(view) => Some(*view),
        _ => None,
    }
}

#[test]
fn the_menu_is_on_air_and_the_exam_follows_the_player_file() {
    let with_file = |seq: u32, screen: &str| {
        let mut state = state(seq);
        state["gameState"] = json!(screen);
        (state["savefile"], state["qualify"], state["precedent"]) = (json!("Al"), json!(3), json!(5));
        state["lastfive"] = json!([4, 6, 2, 1]);
        state
    };
    let states = [
        json!({"gameState": "Credits"}),
        json!({"gameState": "SaveSelect", "savefile": 2}),
        with_file(2, "Menu"),
        with_file(3, "InGame"),
        with_file(4, "Curtain"),
        json!({"gameState": "StatsScreen"}),
    ];
    let data = TempDir::new().unwrap();
    let engine = engine_in(data.path());
    let Some(mut game) = StandIn::start(&states, engine.status().listening.unwrap().0) else { return };
    let mut play = |frames: usize, is_reached: &dyn Fn(&Mob4View) -> bool| {
        game.run(frames);
        wait_for("the frames", || {
            game.run(0);
            mob4_on_air(&engine).filter(is_reached)
        })
    };
    let view = play(2, &|_| true);
    assert!(view.is_waiting && view.since_end().is_none() && view.header.player == "Player 1");

    let exam = Exam { qualified: Class(3), precedent: Some(Class(5)), series: [4, 6, 2, 1].map(Class).to_vec() };
    let view = play(1, &|view| view.header.player == "Al");
    assert_eq!((view.is_waiting, view.setup().unwrap().exam.as_ref()), (true, Some(&exam)));
    assert!(!data.path().join("replays").exists());

    let view = play(3, &|view| view.is_spent);
    assert_eq!((view.is_waiting, view.setup().unwrap().exam.as_ref()), (false, Some(&exam)));
    assert_eq!(view.setup().unwrap().exam_after(view.frame()).unwrap().0, ExamResult::TryFailed);
}

#[test]
fn a_malformed_message_is_dropped_and_counted() {
    let data = TempDir::new().unwrap();
    let engine = Engine::start(Folders::new(Some(data.path())).unwrap(), Overrides::default()).unwrap();
    stackcast::server::listen(&engine, "127.0.0.1:0".parse().unwrap()).unwrap();
    let mut socket = TcpStream::connect(engine.status().listening.unwrap().0).unwrap();
    let with = |key: &str, value: Value| {
        let mut state = state(150);
        state[key] = value;
        state.to_string()
    };
    let bad = [
        "{\"gameState\":".to_owned(),
        "not JSON".to_owned(),
        with("mode", json!(9)),
        with("queue", json!([0, 200, 3])),
        with("grid", json!([[1]])),
        with("level", json!(-4)),
    ];
    writeln!(socket, "{}\n{}\n{}", state(100), bad.join("\n"), state(200)).unwrap();
    let source = wait_for("the last line", || engine.status().slots.pop()?.source.filter(|source| source.frames == 2));
    assert_eq!(source.malformed, 6);
    let AnyView::Mob4(view) = engine.on_air().remove(0) else { panic!("MoB4 is not on air") };
    assert_eq!((view.frame().level.0, view.stats.frames), (2, 2));
}
