//! Movies as a source of games, and movies in the real FCEUX.

use std::process::Stdio;

use serde_json::{Value, json};
use stackcast::engine::{Command, Engine, Opening, Overrides};
use stackcast::fs::Folders;
use stackcast::game::Region;
use stackcast::game::flipull::Course;
use stackcast::game::tetris::Rules;
use stackcast::nes::{Input, Pad};
use stackcast::stats::{Analysis, Run, Summary};
use stackcast::timeline::Header;
use stackcast::ui::Page;

use super::cartridge::{IDLE, Ram, STIR, build};
use super::games::{Rom, best_rows, between_menus, console, flipull, tetris};
use super::rig::fceux;
use crate::console::programs::{Feature, program};
use crate::console::{Folder, bk2, flipull_like, fm2, random_rows};
use crate::support::controls::Screen;
use crate::support::{assert_has, outside_data, wait_for};

/// Waits for A on pad 1, and then starts the tape.
#[rustfmt::skip]
const WAIT_FOR_A: &[u8] = &[
    0xA9, 0x01, 0x8D, 0x16, 0x40, 0x4A, 0x8D, 0x16, 0x40, 0xAD, 0x16, 0x40, 0x29, 0x01, 0xF0, 0xF0, 0x8D, 0xFF, 0x07,
];

/// A cartridge that shows `tape` once A is pressed, and the rows that do so.
fn cartridge_and_rows(tape: &[Ram], main_loop: &[u8]) -> (Vec<u8>, Vec<Input>) {
    let mut code = [WAIT_FOR_A, main_loop].concat();
    let jump = code.len() - 2;
    code[jump] += WAIT_FOR_A.len() as u8;
    let mut rows = vec![Input::default(); tape.len() + 20];
    rows[10].pads[0] = Pad::A;
    (build(tape, &code), rows)
}

/// Writes `game.nes`, `game.fm2` and `game.tasproj`, and gives the stats of the game that they hold.
fn write_tetris(folder: &Folder, rom: Rom, region: Region) -> Value {
    let (game, frames) = tetris(rom, console(region, Rules::default()), 1100);
    let (rom, rows) = cartridge_and_rows(&between_menus(rom, &game), IDLE);
    let pal = u8::from(region == Region::Pal);
    folder.write("game.nes", &rom);
    folder.write("game.fm2", fm2(&rom, &format!("palFlag {pal}\ncomment author The author\n"), &rows));
    folder.write("game.tasproj", bk2(&rom, &format!("PAL {pal}\r\n"), "", &rows));
    json!(Summary::of(&Header { region, ..Header::default() }, &Analysis::of_frames(&frames)))
}

#[test]
fn a_movie_of_nes_tetris_gives_its_game_and_is_filed_apart_from_peoples() {
    for (rom, region) in [(Rom::Cartridge, Region::Ntsc), (Rom::Gym, Region::Pal)] {
        let folder = Folder::new();
        let core = write_tetris(&folder, rom, region);
        folder.output("cartridge game.nes --movie game.fm2 --out saved.stackcast");
        for (file, name) in [("game.fm2", "The author"), ("game.tasproj", "game"), ("saved.stackcast", "The author")] {
            let stats: Value = serde_json::from_str(&folder.output(&format!("stats {file} --json"))).unwrap();
            for key in ["score", "lines", "level", "start_level", "piece_counts", "points", "das", "region", "ending"] {
                assert_eq!(stats[key], core[key], "{key} of {file}");
            }
            assert_has(&stats, &json!({"source": "movie", "name": name, "partial": false}));
        }
        (0..2).for_each(|_| _ = folder.output("records import game.fm2"));
        let entry: Value = serde_json::from_str(&folder.output("records list --json")).unwrap();
        assert_has(&entry, &json!({"score": core["score"], "bot": true}));
        assert_eq!(folder.output("records list --json --no-bots"), "");
    }
}

#[test]
fn a_folder_is_imported_with_the_rom_in_it_and_without_its_stray_movies() {
    let (folder, games) = (Folder::new(), Folder::new());
    let core = write_tetris(&games, Rom::Gym, Region::Ntsc);
    games.write("stray.fm2", fm2(&flipull_like(), "", &random_rows(5)));
    let ran = crate::support::run("records import --data-dir", &[&folder.path("data"), &games.0.path()]);
    assert!(ran.status == Some(0) && ran.out.contains("stray.fm2: this movie needs its ROM"), "{}", ran.out);
    // Both movies hold the same game, so there is one entry.
    let entry: Value = serde_json::from_str(&folder.output("records list --json")).unwrap();
    assert_eq!(entry["score"], core["score"]);
}

#[test]
fn a_movie_of_flipull_gives_its_stages() {
    let (folder, (tape, core)) = (Folder::new(), flipull(Course::Normal { first: 0 }, best_rows(1)));
    let (rom, rows) = cartridge_and_rows(&tape, STIR);
    folder.write("game.nes", &rom);
    folder.write("run.bk2", bk2(&rom, "", "", &rows));
    let stats: Value = serde_json::from_str(&folder.output("stats run.bk2 --rom game.nes --json")).unwrap();
    assert_has(
        &stats,
        &json!({"game": "flipull", "source": "movie", "cleared": 2, "score": core.last().unwrap().score}),
    );
    for (stage, attempt) in stats["stages"].as_array().unwrap().iter().zip(Run::of(&core).attempts()) {
        assert_eq!(stage["frames"], json!(attempt.clear_frames()));
    }
}

#[test]
fn review_asks_for_a_movies_rom_once() {
    let folder = Folder::new();
    write_tetris(&folder, Rom::Gym, Region::Ntsc);
    let engine = Engine::start(Folders::new(Some(&folder.path("data"))).unwrap(), Overrides::default()).unwrap();
    let mut screen = Screen::open(engine, Page::Review);
    screen.engine.send(Command::Open(vec![folder.path("game.fm2")]));
    screen.wait_for_text("game.fm2 needs its ROM");
    screen.enter("Or its path, then Enter", &folder.write("other.nes", flipull_like()));
    screen.wait_for_text("this is the wrong ROM");
    wait_for("the question", || matches!(screen.engine.status().opening, Some(Opening::NeedsRom { .. })).then_some(()));
    screen.settle();
    screen.enter("Or its path, then Enter", &folder.path("game.nes"));
    wait_for("the game", || screen.engine.status().review);

    screen.engine.send(Command::CloseReview);
    screen.engine.send(Command::Open(vec![folder.path("game.tasproj")]));
    wait_for("the other movie", || screen.engine.status().review);
    assert!(screen.engine.status().opening.is_none());
}

/// Plays `movie` on `game.nes` in the real FCEUX with the trace script, and gives the trace of its `rows`.
fn trace_in_fceux(folder: &Folder, movie: &str, rows: usize, region: Region) -> Option<String> {
    let home = Folder::new();
    let mut command = fceux(home.0.path(), region)?;
    let script = folder.output("bridge --trace");
    let quickly = home.write(
        "quickly.lua",
        format!("emu.speedmode('maximum')\n{}", std::fs::read_to_string(script.trim_end()).unwrap()),
    );
    command.arg(quickly).arg("--playmov").arg(folder.path(movie)).arg(folder.path("game.nes"));
    let mut child = command.stdin(Stdio::null()).stdout(Stdio::null()).stderr(Stdio::null()).spawn().unwrap();
    let is_whole = |text: &String| text.ends_with('\n') && text.lines().count() > rows;
    let trace = std::panic::catch_unwind(|| {
        wait_for("the trace", || {
            std::fs::read_to_string(folder.path(format!("{movie}.trace.csv"))).ok().filter(is_whole)
        })
    });
    let _ = child.kill();
    let _ = child.wait();
    Some(trace.unwrap())
}

#[test]
fn seeded_programs_match_the_real_fceux_through_reset_and_power() {
    use Feature::*;
    for (seed, region) in (1..).zip(Region::ALL) {
        let (folder, rom) = (Folder::new(), program(seed, 3, &[OamDma, Pads, Banks, VideoMemory, Samples, Blanking]));
        let mut rows = random_rows(300);
        rows[100].reset = true;
        rows[200].power = region == Region::Pal;
        folder.write("game.nes", &rom);
        // At a later power-on, FCEUX fills RAM by its own settings and not by the movie's.
        let keys = if region == Region::Pal { "palFlag 1\n" } else { "RAMInitOption 3\nRAMInitSeed 5\n" };
        folder.write("run.fm2", fm2(&rom, keys, &rows));
        let Some(_) = trace_in_fceux(&folder, "run.fm2", rows.len(), region) else { return };
        let ran = folder.run("flipull rng --movie run.fm2 --rom game.nes --trace run.fm2.trace.csv");
        assert_eq!(ran.out, "All 300 rows of the trace match.\n", "{region:?}");
    }
}

#[test]
fn a_steered_movie_reaches_its_seed_in_the_real_fceux() {
    let (Some(data), folder) = (outside_data("console/rng"), Folder::new()) else { return };
    folder.copy(&data.join("plain.nes"), "game.nes");
    folder.copy(&data.join("plain.fm2"), "run.fm2");
    let rows = 1200
        + folder.output("flipull steer --seed 0x1897 --movie run.fm2 --rom game.nes --out steered.fm2").lines().count()
        - 1;
    let Some(trace) = trace_in_fceux(&folder, "steered.fm2", rows, Region::Ntsc) else { return };
    assert!(trace.lines().last().unwrap().starts_with(&format!("{},{},{},", rows - 1, 0x18, 0x97)), "{trace}");
}
