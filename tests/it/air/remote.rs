//! Commands over HTTP, and stats in text files.

use std::io::{Read, Write};
use std::net::{SocketAddr, TcpStream};

use serde_json::{Value, json};
use stackcast::config::outputs::SceneKind;
use stackcast::config::preferences::Preference;
use stackcast::config::token::Token;
use stackcast::engine::{Command, Engine, EventOrder, PlayedStatus};
use stackcast::game::tetris::{Frame, Score};
use stackcast::stats::Analysis;
use stackcast::tournament::EventRules;
use stackcast::view::Stat;
use tempfile::TempDir;

use super::engine_in;
use crate::support::server::Producer;
use crate::support::{DEMO, run, tetris_seats, wait_for};
use crate::tournament::BOT_GAMES;

struct Studio {
    engine: Engine,
    address: SocketAddr,
    data: TempDir,
}

impl Studio {
    fn open() -> Self {
        let data = TempDir::new().unwrap();
        let engine = engine_in(data.path());
        stackcast::server::listen(&engine, "127.0.0.1:0".parse().unwrap()).unwrap();
        Self { address: engine.status().listening.unwrap().0, engine, data }
    }

    /// The status, and the body.
    fn request(&self, head: &str) -> (u16, String) {
        let (mut socket, mut answer) = (TcpStream::connect(self.address).unwrap(), String::new());
        write!(socket, "{head}\r\n\r\n").unwrap();
        socket.read_to_string(&mut answer).unwrap();
        (answer[9..12].parse().unwrap(), answer.split_once("\r\n\r\n").unwrap().1.to_owned())
    }

    fn command(&self, target: &str) -> (u16, String) {
        let folders = self.engine.folders();
        let token = Token::Command.read_or_make(folders).unwrap();
        self.request(&format!("POST /api/command/{target} HTTP/1.1\r\nAuthorization: Bearer {token}"))
    }

    #[track_caller]
    fn apply_order(&self, target: &str) {
        assert_eq!(self.command(target), (200, r#"{"ok":true}"#.to_owned()));
    }

    fn producer(&self, secret: &str) -> Producer {
        let url = format!("ws://{}/ws/{secret}", self.address);
        Producer(tungstenite::client(url, TcpStream::connect(self.address).unwrap()).unwrap().0)
    }

    fn wait_for_score(&self, frames: &[Frame]) {
        let score = Analysis::of_frames(frames).stats().totals.score;
        wait_for("the score", || (self.engine.on_air().first()?.tetris()?.shown?.totals.score == score).then_some(()));
    }
}

#[test]
fn title_cards_the_race_and_highlights_have_commands() {
    let studio = Studio::open();
    for (name, scene) in
        [("starting-soon", SceneKind::StartingSoon), ("next-match", SceneKind::NextMatch), ("live", SceneKind::Live)]
    {
        assert_eq!((studio.command(&format!("{name}?")).0, studio.engine.status().outputs[0].scene), (200, scene));
    }
    assert_eq!(["mark?", "replay?", "clip?"].map(|name| studio.command(name).0), [409; 3]);
    let mut producer = studio.producer("a");
    producer.send(2, &DEMO.frames[..600]);
    wait_for("the game", || studio.engine.on_air().pop().filter(|view| view.now().0 > 5000));
    assert_eq!(["mark?", "race?", "replay?"].map(|name| studio.command(name).0), [200; 3]);
    assert!(studio.engine.snapshot().is_replay && studio.engine.status().rival.is_some());
}

#[test]
fn no_command_is_obeyed_without_the_token() {
    let studio = Studio::open();
    let get = |token: &str| studio.request(&format!("GET /api/command/layout?name=Compact&token={token} HTTP/1.1")).0;
    assert_eq!(get(""), 403);
    std::fs::write(Token::Command.path(studio.engine.folders()), "").unwrap();
    assert_eq!(get(""), 403);
    let print = |flags: &str| run(&format!("token {flags} --data-dir"), &[&studio.data.path()]).out.trim().to_owned();
    let token = print("");
    assert_eq!([get(""), get(&token[1..]), get(&"0".repeat(32))], [403; 3]);
    let from_page = "GET /api/command/layout?name=Compact&token=0 HTTP/1.1\r\nOrigin: http://localhost";
    assert_eq!((studio.request(from_page).0, studio.engine.settings().layout.as_str()), (403, "full"));
    assert_eq!((get(&token), studio.engine.settings().layout.as_str(), print("")), (200, "compact", token.clone()));
    let renewed = print("--renew");
    assert_eq!([get(&token), get(&renewed)], [403, 200]);
    assert!(!format!("{:?}", studio.engine.status()).contains(&renewed));
}

#[test]
fn commands_switch_the_programme_and_say_why_they_cannot() {
    let studio = Studio::open();
    let layouts = studio.data.path().join("layouts");
    std::fs::create_dir(&layouts).unwrap();
    std::fs::copy(crate::support::fixture("layout-v1.ron"), layouts.join("My own.ron")).unwrap();
    std::fs::write(layouts.join("broken.ron"), "(version: 1,\nsize: wide)").unwrap();
    ["layout?name=my%20own", "theme?name=ember", "mute", "records"]
        .into_iter()
        .for_each(|target| studio.apply_order(target));
    let (settings, show) = (studio.engine.settings(), studio.engine.status().outputs[0].scene);
    assert_eq!(
        (&*settings.layout, &*settings.theme, settings.sound.is_muted, show),
        ("My own", "ember", true, SceneKind::Records)
    );
    studio.apply_order("live");
    for (target, status, cause) in [
        ("layout?name=../settings", 400, "must be one of full"),
        ("layout?name=broken", 409, "line 2"),
        ("post-game", 409, "No game has ended"),
        ("reset?seat=9", 409, "no such player"),
        ("reset?seat=first", 400, "must be a number"),
        ("award", 409, "No event is open"),
        ("dance", 404, "The commands are"),
    ] {
        let (answer, body) = studio.command(target);
        assert!(answer == status && body.contains(cause), "{target}: {answer} {body}");
    }

    let mut producer = studio.producer("");
    producer.send(1, &BOT_GAMES[0].frames);
    producer.send(2, &DEMO.frames[..3000]);
    studio.wait_for_score(&DEMO.frames[..3000]);
    studio.apply_order("post-game");
    let seat = tetris_seats(&studio.engine.on_air()).remove(0);
    assert_eq!((seat.is_post_game(), Some(seat.stats.totals.score)), (true, BOT_GAMES[0].frames.last().unwrap().score));
    studio.apply_order("live");
    assert!(tetris_seats(&studio.engine.on_air())[0].stats.clears.lines() > 0);
    studio.apply_order("reset?seat=1");
    assert_eq!(tetris_seats(&studio.engine.on_air())[0].stats.clears.lines(), 0);
}

#[test]
fn award_gives_the_waiting_heart_once() {
    let studio = Studio::open();
    studio.engine.execute(EventOrder::New { name: "Cup".to_owned(), rules: EventRules::default() }).unwrap();
    for order in [
        json!({"do": "add_players", "names": ["Bot A", "Bot B"]}),
        json!({"do": "add_stations", "count": 2}),
        json!({"do": "fill_stations"}),
        json!({"do": "exhibition", "players": [1, 2]}),
        json!({"do": "call", "match": 101}),
    ] {
        studio.engine.execute(EventOrder::from_json(&order.to_string()).unwrap()).unwrap();
    }
    let event = || studio.engine.status().event.unwrap().journal.event().clone();
    let mut producers: Vec<_> =
        event().stations.iter().map(|station| studio.producer(station.secret.reveal())).collect();
    let games = [&BOT_GAMES[1].frames, &BOT_GAMES[0].frames];
    producers.iter_mut().zip(games).for_each(|(producer, frames)| producer.send(1, &frames[..20]));
    wait_for("the two starts", || (event().matches[0].match_games.len() == 1).then_some(()));
    assert_eq!(studio.command("award").0, 409);
    producers.iter_mut().zip(games).for_each(|(producer, frames)| producer.send(1, &frames[20..]));
    wait_for("the heart", || (studio.command("award").0 == 200).then_some(()));
    assert_eq!((studio.command("award").0, event().matches[0].hearts()), (409, [0, 1]));
    studio.apply_order("award?side=left&match=101");
    assert_eq!(event().matches[0].hearts(), [1, 1]);
    assert!(studio.command("award?match=1").1.contains("being played: 101"));
    studio.apply_order("undo");
    ["bracket", "live"].into_iter().for_each(|target| studio.apply_order(target));
    assert_eq!(Some(event().scene), event().matches_scene());
    assert_eq!(event().matches[0].hearts(), [0, 1]);
    let state: Value = serde_json::from_str(&studio.request("GET /api/state HTTP/1.1").1).unwrap();
    assert_eq!(state["event"]["matches"][0]["players"][1]["hearts"], 1);
}

#[test]
fn chosen_figures_are_kept_in_text_files() {
    let studio = Studio::open();
    let figures = vec![Stat::Name, Stat::Score, Stat::MaxOut, Stat::TetrisRate, Stat::Best];
    studio.engine.send(Command::Prefer(Preference::TextFiles(figures)));
    let read = |name: &str| std::fs::read_to_string(studio.data.path().join("text").join(name)).ok();
    wait_for("the empty files", || read("1-score.txt").filter(String::is_empty));
    let mut producer = studio.producer("");
    producer.send(1, &DEMO.frames);
    let analysis = Analysis::of(&DEMO);
    let (stats, maxout) = (analysis.stats(), analysis.stats().maxout.unwrap().0.level_lines().to_string());
    drop(producer);
    let score = Score::to_string(&stats.totals.score);
    wait_for("the best", || read("1-best.txt").filter(|best| *best == score));
    let rate = format!("{}%", (stats.clears.tetris_rate().unwrap() * 100.0).round());
    let texts = ["1-name.txt", "1-score.txt", "1-max-out.txt", "1-tetris-rate.txt", "1-lines.txt"].map(read);
    assert_eq!(texts, [Some("Player 1".to_owned()), Some(score), Some(maxout), Some(rate), None]);
}

#[test]
fn no_command_ends_a_game_that_is_being_played() {
    use stackcast::game::{Pad, tetris::Rules};
    let studio = Studio::open();
    studio.engine.send(Command::Play { rules: Rules::default(), player: stackcast::source::Player::Keyboard });
    [Pad::START, Pad::NONE].into_iter().for_each(|pad| studio.engine.send(Command::Pad(pad)));
    let is_under_way = || matches!(studio.engine.status().played, Some(PlayedStatus::Tetris { is_waiting: false, .. }));
    wait_for("the start", || is_under_way().then_some(()));
    studio.engine.send(Command::Pause);
    assert_eq!(["records", "live", "post-game"].map(|target| studio.command(target).0), [409; 3]);
    studio.apply_order("layout?name=compact");
    assert!(is_under_way());
}
