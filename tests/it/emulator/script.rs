//! The script's manners: it never waits, it comes back, and it says what is wrong.

use std::io::{BufRead, BufReader};
use std::net::{TcpListener, TcpStream};

use serde_json::{Value, json};
use stackcast::game::Region;
use stackcast::game::tetris::Rules;
use tempfile::TempDir;

use super::cartridge::{IDLE, build};
use super::games::{Rom, console, menu, tetris};
use super::rig::{Host, Rig};
use super::{listening, replays};
use crate::support::run;

/// It stays in the game's tenth frame.
fn standing_game() -> Vec<u8> {
    build(&tetris(Rom::Cartridge, console(Region::Ntsc, Rules::default()), 0).0[..10], IDLE)
}

fn listener() -> TcpListener {
    let listener = TcpListener::bind("127.0.0.1:0").unwrap();
    listener.set_nonblocking(true).unwrap();
    listener
}

fn lines(socket: TcpStream) -> impl Iterator<Item = Value> {
    socket.set_nonblocking(false).unwrap();
    BufReader::new(socket).lines().map_while(|line| serde_json::from_str(&line.ok()?).ok())
}

#[test]
fn fceux_runs_on_while_nobody_reads_and_comes_back_after_a_hang_up() {
    let listener = listener();
    let address = listener.local_addr().unwrap();
    let Some(mut rig) = Rig::start(Host::Fceux, Region::Ntsc, &standing_game(), address) else { return };
    drop(rig.run_until("a connection", || listener.accept().ok()));
    let (deaf, _) = rig.run_until("another connection", || listener.accept().ok());
    rig.run_until_it_says("connected");
    // Far more than the socket's buffers and the script's backlog hold.
    assert!(rig.play(12_000).ends_with("following NES Tetris"));
    drop(rig);
    let frames: Vec<u64> =
        lines(deaf).filter(|line| line["ram"].is_array()).map(|line| line["frame"].as_u64().unwrap()).collect();
    assert!((1..12_000).contains(&frames.len()) && frames.is_sorted(), "{} lines", frames.len());
}

#[test]
fn fceux_waits_for_stackcast_and_follows_it_through_a_restart() {
    let (data, (game, _)) = (TempDir::new().unwrap(), tetris(Rom::Gym, console(Region::Ntsc, Rules::default()), 0));
    let (first, address) = listening(&data);
    drop(first);
    let Some(mut rig) = Rig::start(Host::Fceux, Region::Ntsc, &build(&game[..50], IDLE), address) else { return };
    assert_eq!(rig.play(300), format!("Stackcast: waiting for {address}"));
    for games in 1..=2 {
        let (engine, _) = listening(&data);
        stackcast::server::listen(&engine, address).unwrap();
        rig.run_until("a seat", || engine.status().slots.pop().filter(|seat| seat.has_game));
        drop(engine);
        rig.run_until_it_says("waiting");
        assert_eq!(replays(&data, games).len(), games);
    }
}

#[test]
fn bizhawks_own_client_reconnects_between_games_and_never_in_one() {
    let (listener, (game, _)) = (listener(), tetris(Rom::Gym, console(Region::Ntsc, Rules::default()), 0));
    let rom = build(&[&game[..], &[menu(Rom::Gym)]].concat(), IDLE);
    let Some(mut rig) = Rig::start(Host::BizHawkComm, Region::Ntsc, &rom, listener.local_addr().unwrap()) else {
        return;
    };
    rig.play(5);
    drop(listener.accept().unwrap());
    assert!(rig.run(game.len() - 10).contains("waiting") && listener.accept().is_err());
    rig.run_until("a connection", || listener.accept().ok());
}

#[test]
fn a_locked_mesen_says_what_to_allow() {
    let Some(mut rig) = Rig::start(Host::MesenLocked, Region::Ntsc, &standing_game(), listener().local_addr().unwrap())
    else {
        return;
    };
    assert!(rig.run(1).contains("network access"));
}

#[test]
fn any_secret_comes_through_and_the_attract_demo_is_no_game() {
    let (listener, secret) = (listener(), "\"]] \\ \n é %s");
    let mut demo = tetris(Rom::Cartridge, console(Region::Ntsc, Rules::default()), 0).0[0];
    demo[0xC0] = 5;
    let address = listener.local_addr().unwrap();
    let Some(mut rig) = Rig::with_secret(Host::Fceux, Region::Pal, &build(&[demo], IDLE), address, secret) else {
        return;
    };
    let (socket, _) = rig.run_until("a connection", || listener.accept().ok());
    rig.play(100);
    drop(rig);
    let mut last = lines(socket).last().unwrap();
    last["frame"].take();
    let expected =
        json!({"bridge": 1, "emulator": "fceux", "secret": secret, "frame": null, "standard": "pal", "game": "tetris"});
    assert_eq!(last, expected);
}

#[test]
fn the_command_writes_the_script_and_says_how_to_load_it() {
    let data = TempDir::new().unwrap();
    let ran = run("bridge --to 4000 --data-dir", &[&data.path().join("new")]);
    let script = std::fs::read_to_string(ran.out.trim_end()).unwrap();
    assert!(script.contains("local PORT = 4000") && script == run("bridge --to 4000 --out -", &[]).out);
    assert!(
        ["FCEUX: ", "Mesen 2: ", "BizHawk: ", "--socket_port=4000"].iter().all(|it| ran.err.contains(it)),
        "{}",
        ran.err
    );
    let refused = run("bridge --out", &[&format!("{}/inside.lua", ran.out.trim_end())]);
    assert!(refused.status == Some(1) && refused.err.contains("inside.lua"), "{}", refused.err);
}
