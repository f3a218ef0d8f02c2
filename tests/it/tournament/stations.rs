//! Who may feed a station, and what the desk can do to one while it plays.

use std::io::Write;
use std::net::{SocketAddr, TcpStream};
use std::path::Path;

use serde_json::{Value, json};
use stackcast::engine::{Command, Engine, EventOrder, Overrides, SlotId};
use stackcast::fs::Folders;
use stackcast::game::Millis;
use stackcast::game::tetris::Score;
use stackcast::stats::{Analysis, Target};
use stackcast::tournament::{Awarding, Event, EventRules, Level39};
use stackcast::view::AnyView;
use tempfile::TempDir;

use super::{BOT_GAMES, score_of};
use crate::support::script::Script;
use crate::support::server::Producer;
use crate::support::{tetris_seats, wait_for};

pub fn engine_in(data: &Path) -> Engine {
    let engine = Engine::start(Folders::new(Some(data)).unwrap(), Overrides::default()).unwrap();
    stackcast::server::listen(&engine, ([127, 0, 0, 1], 0).into()).unwrap();
    engine
}

#[track_caller]
pub fn order(engine: &Engine, order: Value) {
    engine.execute(EventOrder::from_json(&order.to_string()).unwrap()).unwrap();
}

pub fn event_of(engine: &Engine) -> Event {
    engine.status().event.unwrap().journal.event().clone()
}

/// Two bots at two stations, with the clock running.
pub fn two_stations(rules: EventRules) -> (Engine, TempDir) {
    let data = TempDir::new().unwrap();
    let engine = engine_in(data.path());
    engine.execute(EventOrder::New { name: "Cup".to_owned(), rules }).unwrap();
    order(&engine, json!({"do": "add_players", "names": ["Bot A", "Bot B"]}));
    order(&engine, json!({"do": "add_stations", "count": 2}));
    order(&engine, json!({"do": "fill_stations"}));
    order(&engine, json!({"do": "start_clock"}));
    (engine, data)
}

fn address(engine: &Engine) -> SocketAddr {
    engine.status().listening.unwrap().0
}

fn knock(engine: &Engine, secret: &str) -> Option<Producer> {
    let socket = TcpStream::connect(address(engine)).unwrap();
    tungstenite::client(format!("ws://{}/ws/{secret}", address(engine)), socket)
        .ok()
        .map(|(socket, _)| Producer(socket))
}

pub fn station(engine: &Engine, index: usize) -> Producer {
    knock(engine, event_of(engine).stations[index].secret.reveal()).unwrap()
}

fn scores(engine: &Engine) -> Vec<Option<u32>> {
    tetris_seats(&engine.on_air()).iter().map(|seat| seat.shown.map(|shown| shown.totals.score.0)).collect()
}

#[track_caller]
fn wait_for_scores(engine: &Engine, expected: &[Option<u32>]) {
    wait_for(&format!("{expected:?}"), || (scores(engine) == expected).then_some(()));
}

#[test]
fn only_a_stations_secret_gets_in_and_it_feeds_only_that_station() {
    let (engine, _data) = two_stations(EventRules::default());
    assert!(knock(&engine, "").is_none() && knock(&engine, "another-secret").is_none());
    let mut second = station(&engine, 1);
    second.send(2, &Script::at(0, 0, 18).clear(4).frames);
    wait_for_scores(&engine, &[None, Some(22_800)]);

    let old = event_of(&engine).stations[1].secret.clone();
    order(&engine, json!({"do": "renew_secret", "station": 2}));
    second.send(3, &Script::at(0, 0, 18).frames[..1]);
    assert!(second.0.read().is_err() && knock(&engine, old.reveal()).is_none());
    assert_eq!(scores(&engine), [None, Some(22_800)]);
    let notices = format!("{:?}", engine.status().notices);
    assert!(notices.contains("Refused") && !notices.contains("another-secret") && !notices.contains(old.reveal()));

    order(&engine, json!({"do": "close"}));
    assert!(knock(&engine, "another-secret").is_some());
}

#[test]
fn a_second_source_with_the_same_secret_waits_until_the_first_has_left() {
    let (engine, _data) = two_stations(EventRules::default());
    let frames = |rows| Script::at(0, 0, 18).clear(rows).frames.clone();
    let mut first = station(&engine, 0);
    first.send(2, &frames(4));
    wait_for_scores(&engine, &[Some(22_800), None]);
    let mut second = station(&engine, 0);
    assert!(engine.status().slots[0].has_twin);
    drop(first);
    wait_for("the first to leave", || (!engine.status().slots[0].has_twin).then_some(()));
    second.send(3, &frames(1));
    wait_for_scores(&engine, &[Some(760), None]);
    assert_eq!(event_of(&engine).games[0].counted(Level39::PlayOn), Some(Score(22_800)));
}

#[test]
fn a_game_that_a_delay_still_holds_counts_when_the_event_is_closed() {
    let (engine, _data) = two_stations(EventRules::default());
    order(&engine, json!({"do": "wire", "station": 1, "wiring": {"delay_ms": 60_000}}));
    let (mut bot, frames) = (station(&engine, 0), &BOT_GAMES[0].frames);
    bot.send(2, frames);
    wait_for("the frames", || engine.status().slots[0].source.clone().filter(|it| it.frames == frames.len() as u64));
    let path = engine.status().event.unwrap().path.unwrap();
    drop(engine);
    let standings = stackcast::library::event_file::read(&path).unwrap().journal.event().results().standings;
    assert_eq!(standings[0].scores, [score_of(&BOT_GAMES[0])]);
}

#[test]
fn nestrisocr_gets_in_by_its_address_alone() {
    let (engine, _data) = two_stations(EventRules::default());
    let send = || {
        let json = json!({"score": "000760", "lines": "001", "level": "18", "field": "0".repeat(200), "gameid": 1})
            .to_string();
        let mut socket = TcpStream::connect(address(&engine)).unwrap();
        socket.write_all(&[&(json.len() as u32).to_le_bytes(), json.as_bytes()].concat()).unwrap();
        socket
    };
    let _refused = send();
    wait_for("the refusal", || engine.status().notices.pop());
    assert_eq!(scores(&engine), [None, None]);
    order(&engine, json!({"do": "wire", "station": 1, "wiring": {"address": "127.0.0.1"}}));
    let _allowed = send();
    wait_for_scores(&engine, &[Some(760), None]);
    assert!(knock(&engine, "another-secret").is_none());
}

#[test]
fn mob4s_bridge_gets_in_by_its_secret_and_is_shown_under_the_seated_name() {
    let (engine, _data) = two_stations(EventRules::default());
    let send = |secret: &str| {
        let state = json!({
            "secret": secret, "seq": 1, "gameState": "InGame", "mode": 1, "rotationrule": 2, "cheat": {"difficulty": 2},
            "grid": vec![vec![0; 23]; 10], "queue": [15, 16, 17], "level": 42, "timer": 1, "savefile": "Other",
        });
        let mut socket = TcpStream::connect(address(&engine)).unwrap();
        writeln!(socket, "{state}").unwrap();
        socket
    };
    let _refused = send("another-secret");
    wait_for("the refusal", || engine.status().notices.pop());
    let _allowed = send(event_of(&engine).stations[1].secret.reveal());
    let game =
        wait_for("the game", || if let AnyView::Mob4(game) = engine.on_air().remove(1) { Some(game) } else { None });
    assert_eq!((game.header.player.as_str(), game.frame().level.0), ("Bot B", 42));
    assert!(engine.on_air()[0].tetris().is_some());
}

#[test]
fn the_lan_is_a_choice_that_is_saved_with_the_event_and_ends_with_it() {
    let (engine, data) = two_stations(EventRules::default());
    let (local, is_public) = engine.status().listening.unwrap();
    order(&engine, json!({"do": "set_lan", "on": true}));
    assert_eq!((is_public, engine.status().listening), (false, Some((local, true))));
    let event = event_of(&engine);
    drop(engine);

    let engine = engine_in(data.path());
    engine.reopen_event().unwrap();
    assert_eq!((event_of(&engine), engine.status().listening.unwrap().1), (event, true));
    order(&engine, json!({"do": "close"}));
    engine.reopen_event().unwrap();
    assert!(engine.status().event.is_none() && !engine.status().listening.unwrap().1);
}

#[test]
fn one_station_is_reset_in_mid_game_while_the_other_keeps_its_statistics() {
    let (engine, _data) = two_stations(EventRules::default());
    let frames = Script::at(0, 0, 18).clear(4).clear(4).frames.clone();
    let mut bots = [0, 1].map(|index| station(&engine, index));
    bots.iter_mut().for_each(|bot| bot.send(2, &frames[..50]));
    wait_for("the frames", || {
        engine
            .status()
            .slots
            .iter()
            .all(|seat| seat.source.as_ref().is_some_and(|source| source.frames == 50))
            .then_some(())
    });
    order(&engine, json!({"do": "reset_station", "station": 1}));
    bots.iter_mut().for_each(|bot| bot.send(2, &frames[50..]));
    let are_partial =
        || tetris_seats(&engine.on_air()).iter().map(|seat| seat.stats.clears_are_partial()).collect::<Vec<_>>();
    wait_for_scores(&engine, &[Some(45_600); 2]);
    assert_eq!((are_partial(), event_of(&engine).games.len()), (vec![true, false], 2));
    order(&engine, json!({"do": "undo"}));
    assert_eq!(are_partial(), [false, false]);
}

#[test]
fn a_delay_holds_a_seat_back_until_it_is_taken_off() {
    let data = TempDir::new().unwrap();
    let engine = engine_in(data.path());
    let (mut bot, frames) = (knock(&engine, "any").unwrap(), Script::at(0, 0, 18).clear(4).frames.clone());
    bot.send(2, &frames[..30]);
    wait_for_scores(&engine, &[Some(0)]);
    engine.send(Command::SetDelay { slot: SlotId(1), delay: Millis(60_000) });
    bot.send(2, &frames[30..]);
    wait_for("the frames", || engine.status().slots[0].source.clone().filter(|source| source.frames == 50));
    assert_eq!(scores(&engine), [Some(0)]);
    engine.send(Command::SetDelay { slot: SlotId(1), delay: Millis(0) });
    wait_for_scores(&engine, &[Some(22_800)]);
}

#[test]
fn with_aligned_starts_both_games_of_a_match_go_on_air_and_count() {
    let (engine, _data) = two_stations(EventRules { start_seconds: 600, ..EventRules::default() });
    for action in [json!({"do": "align_starts", "on": true}), json!({"do": "draw"}), json!({"do": "call", "match": 1})]
    {
        order(&engine, action);
    }
    let mut bots = [0, 1].map(|index| station(&engine, index));
    bots[0].send(2, &Script::at(0, 0, 18).clear(4).frames);
    bots[1].send(2, &Script::at(0, 0, 18).clear(1).frames);
    wait_for_scores(&engine, &[Some(22_800), Some(760)]);
    assert_eq!(event_of(&engine).matches[0].match_games.len(), 1);
}

#[test]
fn a_halt_at_level_39_ends_a_game_with_no_top_out() {
    let rules = EventRules {
        level_39: Level39::Halt,
        awarding: Awarding::Automatic,
        start_seconds: 600,
        ..EventRules::default()
    };
    let (engine, _data) = two_stations(rules);
    order(&engine, json!({"do": "draw"}));
    order(&engine, json!({"do": "call", "match": 1}));
    let mut script = Script::at(0, 0, 18);
    (0..83).for_each(|_| _ = script.clear(4));
    let mut bots = [0, 1].map(|index| station(&engine, index));
    bots[0].send(2, &script.frames);
    let mut triples = Script::at(0, 0, 18);
    (0..115).for_each(|_| _ = triples.clear(3));
    bots[1].send(2, &triples.frames);
    let games = wait_for("the heart", || {
        Some(engine.status().event?.results.matches[0].clone())
            .filter(|known| known.players[0].as_ref().unwrap().hearts == 1)
    })
    .games;
    let at_39 = Analysis::of_frames(&triples.frames).stats().milestone(Target::Level39);
    assert_eq!(games, [[Some(script.truth.score), at_39]]);
    assert!(script.truth.score > Score::CAP && at_39.unwrap() < triples.truth.score);
}

#[test]
fn the_demo_event_reaches_a_champion_and_saves_nothing() {
    let data = TempDir::new().unwrap();
    let engine = engine_in(data.path());
    engine.execute(EventOrder::Demo { pace: 1_000_000 }).unwrap();
    let results =
        wait_for("a champion", || Some(engine.status().event?.results).filter(|results| results.champion.is_some()));
    assert!(results.standings.iter().all(|standing| standing.scores.len() == 2));
    assert_eq!(results.matches[6].games.len(), 3);
    let event = event_of(&engine);
    let figures = || event.games.iter().map(|game| game.figures.as_ref().unwrap());
    assert!(figures().all(|figures| figures.is_whole));
    // The outage loses nothing, and the crash only the statistics of the semi-finals.
    assert!(figures().take(16 + 8).all(|figures| !figures.is_partial) && figures().any(|figures| figures.is_partial));
    drop(engine);
    assert!(!data.path().join("events").exists() && !data.path().join("replays").exists());
}

#[test]
fn practice_and_frames_that_are_no_game_stay_out_of_qualifying_unless_counted() {
    let (engine, _data) = two_stations(EventRules::default());
    let game = &BOT_GAMES[0];
    let mut frames = game.frames.clone();
    frames.iter_mut().for_each(|frame| frame.score = frame.score.map(|score| score.plus(500_000)));
    let mut producer = station(&engine, 0);
    producer.send(2, &frames);
    producer.send(3, &[*game.frames.last().unwrap(); 6]);
    producer.send(4, &game.frames[..1]);
    wait_for("the next game", || (event_of(&engine).games.len() == 2).then_some(()));
    assert_eq!(event_of(&engine).games[0].practice(), Some("head start"));
    assert!(event_of(&engine).results().standings.iter().all(|standing| standing.scores.is_empty()));

    order(&engine, json!({"do": "count", "game": 1, "counts": true}));
    assert_eq!(event_of(&engine).results().standings[0].scores, [score_of(game).plus(500_000)]);
}
