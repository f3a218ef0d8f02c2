//! What Stackcast makes of the bridge's lines, good and bad.

use std::io::Write;
use std::net::{SocketAddr, TcpStream};

use proptest::collection::vec;
use proptest::prelude::*;
use serde_json::{Value, json};
use stackcast::engine::{Command, Engine};
use stackcast::format::emulator::{Scene, decode};
use stackcast::game::flipull::Course;
use stackcast::game::tetris::{Field, Level, Lines, Rules, Score};
use stackcast::game::{GameKind, Millis, Region};
use stackcast::render::Size;
use stackcast::stats::{Analysis, Run};
use stackcast::timeline::{FlipullFollower, Header, Split, TetrisFollower};
use stackcast::view::{Advice, AnyView, FlipullView};
use tempfile::TempDir;

use super::cartridge::Ram;
use super::games::{Rom, best_rows, console, flipull, tetris};
use super::{listening, replays};
use crate::layouts::paint_views;
use crate::support::server::Producer;
use crate::support::{DEMO, seeded, wait_for};

pub fn line(game: &str, frame: usize, ram: &Ram) -> Value {
    let hex: String =
        ram.iter().flat_map(|byte| [byte >> 4, byte & 15]).map(|it| char::from_digit(it.into(), 16).unwrap()).collect();
    json!({"bridge": 1, "emulator": "fceux", "frame": frame, "standard": "ntsc", "game": game, "game_id": 7, "ram": [[0, hex]]})
}

/// Stands in for the script.
pub struct Sender {
    socket: TcpStream,
    pub frame: usize,
    pub region: Region,
}

impl Sender {
    pub fn to(address: SocketAddr) -> Self {
        Self { socket: TcpStream::connect(address).unwrap(), frame: 0, region: Region::Ntsc }
    }

    /// Returns once the engine has them all.
    pub fn send(&mut self, engine: &Engine, game: &str, tape: &[Ram]) {
        let heard = || {
            let status = engine.status();
            status
                .slots
                .iter()
                .filter_map(|seat| seat.source.as_ref())
                .chain(&status.waiting)
                .map(|it| it.frames)
                .sum::<u64>()
        };
        let wanted = heard() + tape.len() as u64;
        for ram in tape {
            self.frame += 1;
            let mut line = line(game, self.frame, ram);
            line["region"] = json!(self.region);
            if game != "flipull" && ram[0xC0] != 4 {
                line["ram"] = Value::Null;
            }
            self.socket.write_all(format!("{line}\n").as_bytes()).unwrap();
        }
        wait_for("the frames", || (heard() == wanted).then_some(()));
    }

    pub fn leave(self, engine: &Engine) {
        drop(self);
        wait_for("the seat to be vacant", || engine.status().slots.pop().filter(|seat| seat.source.is_none()));
    }
}

fn game(frames: u32) -> Vec<Ram> {
    tetris(Rom::Cartridge, console(Region::Ntsc, Rules::default()), frames).0
}

#[test]
fn a_malformed_line_is_dropped_and_counted() {
    let (data, tape) = (TempDir::new().unwrap(), game(0));
    let (engine, address) = listening(&data);
    let with = |key: &str, value: Value| {
        let mut line = line("tetris", 1, &tape[1]);
        line[key] = value;
        line.to_string()
    };
    let bad = [
        "{\"bridge\":".to_owned(),
        "12 not JSON".to_owned(),
        "x".repeat(20_000),
        with("bridge", json!(2)),
        with("game", json!("chess")),
        with("game_id", Value::Null),
        with("frame", json!(-1)),
        with("ram", json!([[0, "00"]])),
        with("ram", json!([[0, "0g"]])),
        with("ram", json!([[0, "é0"]])),
        with("ram", json!([[2047, "0000"]])),
        with("ram", json!([[u64::MAX, "00"]])),
    ];
    let mut socket = TcpStream::connect(address).unwrap();
    writeln!(socket, "{}\n{}\n{}", line("tetris", 0, &tape[0]), bad.join("\n"), line("tetris", 2, &tape[2])).unwrap();
    let source = wait_for("the last line", || engine.status().slots.pop()?.source.filter(|source| source.frames == 2));
    assert_eq!((source.malformed, source.protocol.name), (bad.len() as u64, "FCEUX"));
    assert_eq!(engine.on_air()[0].tetris().unwrap().shown.unwrap().totals.level, Level(18));
}

#[test]
fn scores_past_a_million_and_lines_past_a_thousand_are_read_from_both_roms() {
    for (rom, name, score) in [(Rom::Cartridge, "tetris", Score(1_242_200)), (Rom::Gym, "gym", Score(29_486_164))] {
        let mut console = console(Region::Ntsc, Rules::default());
        console.preset(&Field::default(), score, Lines(1234), Level(129));
        let message = decode(line(name, 0, &tetris(rom, console, 0).0[0]).to_string().as_bytes()).unwrap();
        let Scene::Tetris(reading) = message.scene else { panic!("not NES Tetris") };
        assert_eq!((reading.frame.score, reading.frame.lines), (Some(score), Some(Lines(1234))));
        assert_eq!(reading.rules.unwrap().start_level, Level(18));
    }
}

#[test]
fn a_game_goes_on_after_a_lost_connection_and_a_saved_state_begins_another() {
    let (data, tape) = (TempDir::new().unwrap(), game(1500));
    let (engine, address) = listening(&data);
    let mut sender = Sender::to(address);
    sender.send(&engine, "tetris", &tape[..1200]);
    sender.leave(&engine);
    let mut sender = Sender { frame: 1205, ..Sender::to(address) };
    sender.send(&engine, "tetris", &tape[1205..1500]);
    sender.send(&engine, "tetris", &tape[1100..1300]);
    sender.leave(&engine);
    let games = replays(&data, 2).into_iter().map(|game| Analysis::of(game.tetris().unwrap()));
    assert_eq!(
        games.map(|game| (game.frames(), game.stats().is_partial())).collect::<Vec<_>>(),
        [(1485, false), (200, true)]
    );
}

#[test]
fn the_games_region_wins_over_the_setting_which_comes_back_for_other_sources() {
    let data = TempDir::new().unwrap();
    let (engine, address) = listening(&data);
    let mut sender = Sender { region: Region::Pal, ..Sender::to(address) };
    sender.send(&engine, "tetris", &game(0)[..20]);
    engine.send(Command::SetRegion { slot: None, region: Region::Ntsc });
    assert_eq!(engine.status().slots[0].region, Region::Pal);
    sender.leave(&engine);
    let socket = TcpStream::connect(address).unwrap();
    Producer(tungstenite::client(format!("ws://{address}/ws/"), socket).unwrap().0).send(2, &DEMO.frames[..20]);
    let headers = replays(&data, 2).into_iter().map(|game| (game.header().region, game.header().rules.is_some()));
    assert_eq!(headers.collect::<Vec<_>>(), [(Region::Pal, true), (Region::Ntsc, false)]);
    assert_eq!(engine.status().slots.len(), 1);
}

#[test]
fn one_seat_follows_its_emulator_from_cartridge_to_cartridge() {
    let (data, tetris) = (TempDir::new().unwrap(), game(0));
    let (engine, address) = listening(&data);
    let mut sender = Sender::to(address);
    sender.send(&engine, "tetris", &tetris[..50]);
    sender.send(&engine, "flipull", &flipull(Course::Advance { first: 0 }, best_rows(0)).0);
    assert!(matches!(engine.on_air()[..], [AnyView::Flipull(_)]) && engine.live_flipull_rng().is_some());
    sender.send(&engine, "tetris", &tetris[..50]);
    assert!(matches!(engine.on_air()[..], [AnyView::Tetris(_)]) && engine.live_flipull_rng().is_none());
    sender.leave(&engine);
    let games: Vec<GameKind> = replays(&data, 3).iter().map(|game| game.header().game).collect();
    assert_eq!(games, [GameKind::Tetris, GameKind::Flipull, GameKind::Tetris]);
}

/// A stretch of a real tape, in which some bytes of the game's variables go wrong and stay so.
fn damaged(tape: Vec<Ram>) -> impl Strategy<Value = Vec<Ram>> {
    let address = prop_oneof![0x40..0x60_usize, 0xA7..0x100_usize, 0x300..0x320_usize, 0x3F0..0x460_usize];
    let value = prop_oneof![0..12_u8, any::<u8>()];
    vec((0..300_usize, address, value), 1..12).prop_map(move |faults| {
        let mut tape = tape[..300].to_vec();
        faults
            .into_iter()
            .for_each(|(from, address, value)| tape[from..].iter_mut().for_each(|ram| ram[address] = value));
        tape
    })
}

fn scenes(game: &str, tape: &[Ram], step: usize) -> Vec<Scene> {
    let scene = |(number, ram)| decode(line(game, number * step, ram).to_string().as_bytes()).unwrap().scene;
    tape.iter().enumerate().map(scene).collect()
}

proptest! {
    #![proptest_config(seeded(48))]

    #[test]
    fn any_ram_of_tetris_can_be_tracked(tape in damaged(game(400)), name in "tetris|gym") {
        let (mut follower, mut analysis) = (TetrisFollower::default(), Analysis::default());
        for scene in scenes(&name, &tape, 1) {
            let Scene::Tetris(reading) = scene else { panic!("not NES Tetris") };
            analysis.push(&follower.push(Some(&reading), u32::MAX, Region::Pal).frame);
        }
        prop_assert!(analysis.frames() <= 300);
    }

    #[test]
    fn any_ram_of_flipull_can_be_solved_and_drawn(
        tape in damaged(flipull(Course::Normal { first: 0 }, best_rows(0)).0),
        step in prop_oneof![Just(1_usize), 0..5000_usize],
    ) {
        let (mut follower, mut run) = (FlipullFollower::default(), Run::default());
        for scene in scenes("flipull", &tape, step) {
            let Scene::Flipull(reading) = scene else { panic!("not Flipull") };
            let (Split::Begin(frame) | Split::Frame(frame)) = follower.push(&reading) else {
                run.push(&reading.blank());
                continue;
            };
            run.push(&frame);
        }
        let mut view = AnyView::Flipull(FlipullView::new(&Header::default(), &run, *run.frame().unwrap(), Millis(0)));
        view.advise(true, Advice::now);
        prop_assert!(!paint_views("full", &[view], Size::FULL_HD).scene.plates.is_empty());
    }
}

#[test]
fn in_an_event_each_game_needs_its_stations_secret() {
    use crate::tournament::stations::{event_of, two_stations};
    let (engine, _data) = two_stations(stackcast::tournament::EventRules::default());
    let (address, stations) = (engine.status().listening.unwrap().0, event_of(&engine).stations);
    let connect = |game: &str, tape: &[Ram], secret: &str| {
        let mut socket = TcpStream::connect(address).unwrap();
        for (frame, ram) in tape.iter().enumerate() {
            let mut line = line(game, frame, ram);
            (line["secret"], line["region"]) = (json!(secret), json!(Region::Ntsc));
            // A stranger is cut off in mid-stream.
            let _ = socket.write_all(format!("{line}\n").as_bytes());
        }
        socket
    };
    let (puzzle, _) = flipull(Course::Normal { first: 0 }, best_rows(0));
    let _stranger = connect("flipull", &puzzle[..60], "guess");
    wait_for("the refusal", || engine.status().notices.pop());
    assert!(engine.status().slots.iter().all(|seat| seat.source.is_none()));
    let _first = connect("tetris", &game(60), stations[0].secret.reveal());
    let _second = connect("flipull", &puzzle[..60], stations[1].secret.reveal());
    wait_for("both games", || match &engine.on_air()[..] {
        [AnyView::Tetris(first), AnyView::Flipull(second)] if first.shown.is_some() => {
            assert_eq!([&first.header.player, &second.header.player], ["Bot A", "Bot B"]);
            Some(())
        }
        _ => None,
    });
}
