//! Whole games of NES Tetris, from a cartridge's RAM to the library.

use serde_json::{Value, json};
use stackcast::game::Region;
use stackcast::game::tetris::{Frame, Mode, Rules};
use stackcast::stats::{Analysis, Summary};
use stackcast::timeline::{Header, Recording};

use super::cartridge::{IDLE, build};
use super::games::{Rom, between_menus, console, tetris};
use super::replays;
use super::rig::{Host, Rig};
use crate::support::server::Server;
use crate::support::{assert_has, run, wait_for};

/// Plays a game of the core in the emulator, and checks the live figures, the replay and the library against it.
fn follow(host: Host, standard: Region, rom: Rom, region: Region, rules: Rules) -> Option<(Recording, Vec<Frame>)> {
    let console = console(region, rules);
    let rules = Rules { score_cap: rom == Rom::Cartridge, ..console.rules() };
    let (game, frames) = tetris(rom, console, 1100);
    let (tape, server) = (between_menus(rom, &game), Server::headless());
    let mut rig = Rig::start(host, standard, &build(&tape, IDLE), server.address)?;
    rig.run_until_it_says("connected, no known game");
    let said = rig.play(tape.len());
    assert!(said.ends_with(if rom == Rom::Gym { "following TetrisGYM" } else { "following NES Tetris" }), "{said}");
    let live = rig.run_until("the end", || server.players().pop().filter(|player| !player["ending"].is_null()));

    let core = json!(Summary::of(&Header { region, ..Header::default() }, &Analysis::of_frames(&frames)));
    assert!(core["lines"].as_u64() > Some(0) && core["tapping"]["best"].is_f64(), "{core}");
    for key in ["score", "lines", "level", "start_level", "mode", "piece_counts", "points", "das", "region", "ending"] {
        assert_eq!(live[key], core[key], "{key}");
    }
    assert_has(&live, &json!({"game": "tetris", "source": "emulator", "ending": "topout", "partial": false}));
    if standard == region {
        assert_eq!(live["tapping"]["best"], core["tapping"]["best"]);
    }
    let recording = replays(&server.data, 1).remove(0).tetris().unwrap().clone();
    assert_eq!((recording.header.region, recording.header.rules), (region, Some(rules)));
    let entry: Value = wait_for("the library's entry", || {
        serde_json::from_str(&run("records list --json --data-dir", &[&server.data.path()]).out).ok()
    });
    assert_has(&entry, &json!({"score": core["score"], "region": region, "outcome": "over", "bot": false}));
    Some((recording, frames))
}

/// One blank frame stands for a whole pause.
#[track_caller]
fn assert_same_frames(followed: Option<(Recording, Vec<Frame>)>) {
    let Some((recording, mut frames)) = followed else { return };
    frames.dedup_by(|next, last| !next.is_in_game() && !last.is_in_game());
    assert_eq!(recording.frames.len(), frames.len());
    for (followed, core) in recording.frames.iter().zip(frames) {
        assert_eq!(Frame { time: core.time, ..*followed }, core);
        assert!(followed.time.0.abs_diff(core.time.0) <= 1, "{followed:?}");
    }
}

#[test]
fn fceux_gives_every_frame_of_the_cartridge_as_the_core_does() {
    assert_same_frames(follow(Host::Fceux, Region::Ntsc, Rom::Cartridge, Region::Ntsc, Rules::default()));
}

#[test]
fn fceux_in_pal_gives_a_pal_game_on_a_pal_clock() {
    assert_same_frames(follow(Host::Fceux, Region::Pal, Rom::Cartridge, Region::Pal, Rules::default()));
}

#[test]
fn the_pal_cartridge_is_known_even_on_an_ntsc_console() {
    let Some((game, frames)) = follow(Host::Fceux, Region::Ntsc, Rom::Cartridge, Region::Pal, Rules::default()) else {
        return;
    };
    assert!(game.duration().0.abs_diff(Region::Ntsc.duration_of(frames.len() as u32 - 1).as_millis() as u32) <= 1);
}

#[test]
fn fceux_gives_a_seeded_game_of_tetrisgym_which_ends_with_no_curtain() {
    let rules = Rules { seed: "87AB12".parse().ok(), ..Rules::default() };
    let Some((game, _)) = follow(Host::Fceux, Region::Ntsc, Rom::Gym, Region::Ntsc, rules) else { return };
    assert!(game.frames.iter().all(|frame| frame.field.shape().full_rows().count() <= 4));
}

#[test]
fn a_mock_of_mesen_gives_every_frame() {
    assert_same_frames(follow(Host::Mesen, Region::Pal, Rom::Cartridge, Region::Pal, Rules::default()));
}

#[test]
fn a_mock_of_bizhawk_gives_every_frame_of_a_b_type_game() {
    let rules = Rules { mode: Mode::B, height: 1, ..Rules::default() };
    assert_same_frames(follow(Host::BizHawk, Region::Ntsc, Rom::Cartridge, Region::Ntsc, rules));
}

#[test]
fn a_mock_of_bizhawks_own_client_gives_every_frame() {
    assert_same_frames(follow(Host::BizHawkComm, Region::Pal, Rom::Cartridge, Region::Pal, Rules::default()));
}
