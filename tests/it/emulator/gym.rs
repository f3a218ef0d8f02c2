//! What the real TetrisGYM sent through the bridge, and saved states.

use std::io::{BufRead, BufReader, Write};
use std::net::TcpStream;
use std::path::Path;

use serde_json::{Value, json};
use stackcast::engine::Engine;
use stackcast::game::Region;
use stackcast::game::tetris::Rules;
use stackcast::stats::{Analysis, Summary};
use stackcast::timeline::Practice;
use tempfile::TempDir;

use super::cartridge::Ram;
use super::games::{Rom, console, menu, tetris};
use super::messages::Sender;
use super::{listening, replays};
use crate::support::{assert_has, outside_data, run, wait_for};

fn lines_of(path: &Path) -> Vec<String> {
    let unpacked = flate2::read::GzDecoder::new(std::fs::File::open(path).unwrap());
    BufReader::new(unpacked).lines().map(Result::unwrap).collect()
}

fn frames_heard(engine: &Engine) -> usize {
    let status = engine.status();
    status
        .slots
        .iter()
        .filter_map(|seat| seat.source.as_ref())
        .chain(&status.waiting)
        .map(|it| it.frames as usize)
        .sum()
}

fn entries(data: &TempDir, flags: &str) -> Vec<Value> {
    let out = run(&format!("records list --json {flags} --data-dir"), &[&data.path()]).out;
    out.lines().map(|line| serde_json::from_str(line).unwrap()).collect()
}

#[test]
fn one_game_gives_one_entry() {
    let Some(folder) = outside_data("faults/gym") else { return };
    let (data, lines) = (TempDir::new().unwrap(), lines_of(&folder.join("one-game.jsonl.gz")));
    let (engine, address) = listening(&data);
    let mut socket = TcpStream::connect(address).unwrap();
    writeln!(socket, "{}", lines.join("\n")).unwrap();
    wait_for("the frames", || (frames_heard(&engine) == lines.len()).then_some(()));
    drop(engine);
    assert_eq!((entries(&data, "").len(), replays(&data, 1).len()), (1, 1));
}

#[test]
fn a_night_of_modes_gives_its_eighteen_games_each_with_its_result_left_on_air() {
    let Some(folder) = outside_data("faults/gym") else { return };
    let (data, lines) = (TempDir::new().unwrap(), lines_of(&folder.join("modes.jsonl.gz")));
    let table = std::fs::read_to_string(folder.join("modes.csv")).unwrap();
    let rows: Vec<Vec<&str>> = table.lines().skip(1).map(|row| row.split(',').collect()).collect();
    // Each game with the menu that follows it. The first chunk is the opening menu.
    let games: Vec<&[String]> =
        lines.chunk_by(|last, next| last.contains("\"ram\"") || !next.contains("\"ram\"")).collect();
    assert_eq!((games.len(), rows.len()), (19, 18));

    let (engine, address) = listening(&data);
    let mut socket = TcpStream::connect(address).unwrap();
    writeln!(socket, "{}", games[0].join("\n")).unwrap();
    let mut sent = games[0].len();
    for (game, row) in games[1..].iter().zip(&rows) {
        writeln!(socket, "{}", game.join("\n")).unwrap();
        sent += game.len();
        wait_for("the frames", || (frames_heard(&engine) == sent).then_some(()));
        let on_air = engine.on_air().remove(0).tetris().unwrap().clone();
        let is_reset = ["ABSS-reset", "console-reset", "tapqty"].contains(&row[0]);
        assert_eq!(on_air.shown.unwrap().totals.score.0.to_string(), row[2], "{}", row[0]);
        assert_eq!(on_air.since_end().is_some(), !is_reset, "{}", row[0]);
        assert!(is_reset || on_air.shown.unwrap().field.shape().count() > 30, "{}", row[0]);
    }
    drop(engine);

    let entries = entries(&data, "--sort date");
    assert_eq!(entries.len(), 18);
    for ((game, entry), row) in replays(&data, 18).iter().zip(entries.iter().rev()).zip(&rows) {
        let figures = json!(Summary::of(game.header(), &Analysis::of(game.tetris().unwrap())));
        // The table's B-type lines count down, and its tap quantity row is from the 40th of 91 pieces.
        let is_final = |key: &str| ![("lines", "btype-h2"), ("pieces", "tapqty")].contains(&(key, row[0]));
        let keys = ["score", "lines", "level", "pieces", "singles", "doubles", "triples", "tetrises"];
        for (key, value) in keys.into_iter().zip(&row[2..]).filter(|(key, _)| is_final(key)) {
            assert_eq!(figures[key].to_string(), *value, "{key} of {}: {figures}", row[0]);
        }
        assert_has(entry, &json!({"score": figures["score"], "practice": figures["practice"], "maxout": null}));
        assert_eq!(entry["practice"].is_null(), row[10] == "yes", "{}", row[0]);
        assert_has(&figures, &json!({"partial": false}));
        assert_eq!(entry["height"], json!((row[1] == "6").then_some(2)));
    }
}

/// A game in which the console's own count of frames runs.
fn counted_game(rom: Rom) -> Vec<Ram> {
    let mut game = tetris(rom, console(Region::Ntsc, Rules::default()), 1500).0;
    for (frame, ram) in (500_u16..).zip(&mut game) {
        ram[0xB1..0xB3].copy_from_slice(&frame.to_le_bytes());
    }
    game
}

fn practice_after(name: &str, parts: &[&[Ram]]) -> Option<Practice> {
    let data = TempDir::new().unwrap();
    let (engine, address) = listening(&data);
    Sender::to(address).send(&engine, name, &parts.concat());
    engine.on_air()[0].tetris().unwrap().stats.practice()
}

#[test]
fn a_saved_state_is_practice_whether_it_goes_back_or_forward_or_comes_from_a_menu() {
    let (game, menu) = (counted_game(Rom::Cartridge), [menu(Rom::Cartridge)]);
    assert_eq!(practice_after("tetris", &[&menu, &game[..900]]), None);
    assert_eq!(practice_after("tetris", &[&game[600..900]]), None, "the script was loaded late");
    let loads = [[&game[..900], &game[880..990]], [&game[..300], &game[910..1000]], [&menu, &game[900..990]]];
    assert_eq!(loads.map(|parts| practice_after("tetris", &parts)), [Some(Practice::SavedState); 3]);
}

#[test]
fn tetrisgyms_own_save_slots_are_practice() {
    let mut game = counted_game(Rom::Gym);
    let loaded_at = (800..).find(|&frame| game[frame - 1..=frame].iter().all(|ram| ram[0x48] == 1)).unwrap();
    assert_eq!(practice_after("gym", &[&game[..900]]), None);
    game[loaded_at..].iter_mut().for_each(|ram| ram[0x4BE..0x4C8].fill(0xEF));
    assert_eq!(practice_after("gym", &[&game[..900]]), Some(Practice::SavedState));
}

#[test]
fn a_game_left_before_its_first_piece_moves_gives_the_post_game_screen_back() {
    let (data, game) = (TempDir::new().unwrap(), counted_game(Rom::Gym));
    let (engine, address) = listening(&data);
    let mut sender = Sender::to(address);
    sender.send(&engine, "gym", &[&game[..], &[menu(Rom::Gym)]].concat());
    let result = engine.on_air()[0].tetris().unwrap().stats.clone();
    sender.send(&engine, "gym", &game[..1]);
    assert_eq!(engine.on_air()[0].tetris().unwrap().stats.end, None);
    sender.send(&engine, "gym", &[menu(Rom::Gym)]);
    assert_eq!(engine.on_air()[0].tetris().unwrap().stats, result);
    drop(engine);
    assert_eq!(entries(&data, "").len(), 1);
}
