//! A movie in the RNG lab.

use stackcast::engine::{Engine, Overrides};
use stackcast::fs::Folders;
use stackcast::ui::Page;

use super::programs::program;
use super::{Folder, flipull_like, fm2, random_rows};
use crate::support::controls::Screen;

/// The seed in a line of a trace.
fn seed_in(line: &str) -> String {
    let [_, rand0, rand1, _] =
        line.split(',').map(|cell| cell.parse::<u16>().unwrap()).collect::<Vec<_>>().try_into().unwrap();
    format!("0x{rand0:02X}{rand1:02X}")
}

#[test]
fn the_lab_asks_for_the_rom_and_then_scrubs_checks_and_steers_the_movie() {
    let (folder, rom, rows) = (Folder::new(), flipull_like(), random_rows(80));
    let (movie, game) = (folder.write("run.fm2", fm2(&rom, "", &rows)), folder.write("game.nes", &rom));
    let trace = folder.output("flipull rng --movie run.fm2 --rom game.nes --frames 82");
    let seeds: Vec<String> = trace.lines().skip(1).map(seed_in).collect();
    let engine = Engine::start(Folders::new(Some(&folder.path("window"))).unwrap(), Overrides::default()).unwrap();
    let mut screen = Screen::open(engine, Page::Rng);
    assert!(screen.has("STACKCAST'S OWN HANDLER"));

    screen.enter("Or a movie's path", &movie);
    screen.wait_for_text("This movie needs its ROM");
    screen.enter("Or the ROM's path", &folder.write("other.nes", program(8, 3, &[])));
    screen.wait_for_text("this is the wrong ROM");
    screen.enter("Or the ROM's path", &game);
    screen.wait_for_text("80 rows, on the timing of FCEUX");
    assert!(screen.has("YOUR CARTRIDGE") && screen.has(&seeds[79]));
    screen.click("Row before");
    assert!(screen.has(&seeds[78]));
    screen.click("Frame");
    assert!(screen.has(&seeds[79]) && !screen.has("Back to the movie"));

    screen.click("At the row's end");
    screen.fill("Seed to reach", &seeds[80]);
    screen.click("Find inputs");
    screen.wait_for_text("Reached in 1 frame");
    screen.click("Save the movie");
    let longer = folder.output(&format!("flipull rng --movie run-{}.fm2", seeds[80]));
    assert_eq!(longer.lines().skip(1).map(seed_in).collect::<Vec<_>>(), seeds[..=80]);

    screen.click("Frame");
    screen.click("Back to the movie");
    screen.click("Check it against the emulator");
    screen.enter("Or the trace's path", &folder.write("trace.csv", trace.replacen("\n50,", "\n50,1,2,3\n99,", 1)));
    screen.wait_for_text("Row 50 is the first that differs");
    screen.click("Go to that row");
    assert!(screen.has(&seeds[50]));
    screen.click("Close");
    assert!(screen.has("STACKCAST'S OWN HANDLER"));
}
