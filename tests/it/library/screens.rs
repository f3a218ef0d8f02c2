//! The Library workspace.

use egui::{Key, Modifiers};
use egui_kittest::kittest::Queryable;
use stackcast::engine::Subject;
use stackcast::game::tetris::Score;
use stackcast::stats::{Analysis, Target};
use stackcast::ui::Page;

use super::{Home, game, score};
use crate::support::controls::Screen;
use crate::support::{DEMO, ngf, tetris_seats, wait_for};

#[test]
fn games_are_imported_sorted_searched_corrected_deleted_and_compared() {
    let home = Home::new();
    home.save("games/a", &game("Player 1", "2026-03-01T20:00Z", 9));
    home.save("games/b", &game("Player 2", "2026-03-02T20:00Z", 0));
    let folder = home.write("games/broken.ngf", [0; 200]).parent().unwrap().to_owned();
    let mut screen = Screen::open(home.engine(), Page::Games);
    screen.wait_for_text("No games yet");
    screen.click("Import");
    screen.enter("Or enter a path or a NestrisChamps replay link", &folder);
    screen.click("As in each file");
    screen.click("Import the games");
    screen.wait_for_text("Added 2 entries. 1 problem");
    screen.wait_for_text("broken.ngf: this is not a game");
    screen.click("OK");
    screen.wait_for_rows(&["Player 2", "Player 1"]);
    screen.click("Sort by Score");
    screen.wait_for_rows(&["Player 1", "Player 2"]);
    screen.click("Sort by Score");
    screen.wait_for_rows(&["Player 2", "Player 1"]);

    screen.click_row(0, Modifiers::NONE);
    screen.wait_for_text("The final board");
    screen.fill("Player", "Station 7");
    screen.fill("Note", "Grand final");
    screen.fill("Date", "soon");
    screen.click("PAL");
    screen.click("Save");
    screen.wait_for_text("“soon” is not a date");
    screen.fill("Date", "2026-01-05 18:30");
    screen.click("Save");
    screen.wait_for_rows(&["2026-01-05 18:30 | Station 7  –  Grand final | PAL · 18 start", "Player 1"]);
    screen.fill("Search players, notes and scores", "FINAL pal");
    screen.wait_for_rows(&["Station 7"]);
    screen.fill("Search players, notes and scores", "");
    screen.pick("Played by", "Bots");
    screen.wait_for_text("Nothing matches");
    screen.pick("Played by", "People");

    screen.press(Key::ArrowDown, Modifiers::NONE);
    screen.click("Delete");
    screen.wait_for_rows(&["Player 1"]);
    screen.click("Undo");
    screen.wait_for_rows(&["Station 7", "Player 1"]);

    screen.click_row(1, Modifiers::NONE);
    screen.click("Practice");
    screen.wait_for_rows(&["Station 7", "Player 1 | Practice: marked"]);
    screen.pick("Practice games", "No practice");
    screen.wait_for_rows(&["Station 7"]);
    screen.pick("Practice games", "With practice");

    screen.click_row(0, Modifiers::NONE);
    screen.click_row(1, Modifiers::COMMAND);
    screen.click("Compare");
    wait_for("the replays", || {
        screen.settle();
        screen.engine.status().review
    });
    let seats = tetris_seats(&screen.engine.snapshot_of(&Subject::Review).players);
    let names: Vec<_> = seats.iter().map(|seat| (seat.header.player.as_str(), seat.header.region.name())).collect();
    assert_eq!(names, [("Station 7", "PAL"), ("Player 1", "NTSC")]);
    assert!(screen.root().query_by_label("Sort by Score").is_none());
}

#[test]
fn a_long_list_draws_only_the_rows_in_view() {
    let home = Home::new();
    let sheet = (0..20_000).fold("Name,Score\n".to_owned(), |sheet, row| sheet + &format!("Station {row},{row}\n"));
    home.import(&home.write("board.csv", sheet));
    let mut screen = Screen::open(home.engine(), Page::Games);
    screen.wait_for_text("20,000 entries");
    assert!((10..20).contains(&screen.rows().len()));
    (0..30).for_each(|_| screen.press(Key::ArrowDown, Modifiers::NONE));
    assert!(screen.rows().iter().any(|row| row.starts_with("Station 19970 ")), "{:?}", screen.rows());
    screen.click("Records");
    assert_eq!(screen.rows()[0], "1 | Station 19999 | 19,999");
    assert!((8..20).contains(&screen.rows().len()));
}

#[test]
fn the_progress_page_shows_bests_trends_and_sessions() {
    let home = Home::new();
    let mut screen = Screen::open(home.engine(), Page::Games);
    screen.click("Progress");
    screen.wait_for_text("No games yet");
    let games = [("2026-03-01T20:00Z", 2), ("2026-03-01T20:30Z", 5), ("2026-03-04T20:00Z", 9)];
    let games = games.map(|(date, length)| game("Player 1", date, length));
    games.iter().for_each(|game| drop(home.import(&home.save("game", game))));
    let [first, second, third] = games.each_ref().map(score);
    let mean = Score((first + second).div_ceil(2));
    screen.wait_for_rows(&[&format!("| 1 | {}", Score(third)), &format!("| 2 | {} | {mean} | {mean}", Score(second))]);
    screen.wait_for_text(&format!("High score: {}", Score(third)));
    screen.wait_for_text(&format!("Score trend: {}, mean of the last 3", Score((first + second + third + 1) / 3)));
    screen.wait_for_text("Tetris rate trend");
}

#[test]
fn an_entry_is_typed_with_the_calculator_and_a_sheet_goes_in_and_out() {
    let home = Home::new();
    let mut screen = Screen::open(home.engine(), Page::Records);
    screen.wait_for_text("No games yet");
    screen.click("Type an entry");
    screen.click("Add the entry");
    screen.wait_for_text("Not added: there is no name");
    for (field, text) in
        [("Player", "=Station 7"), ("Score before", "881,653"), ("Lines before", "186"), ("Level after", "25")]
    {
        screen.fill(field, text);
    }
    screen.wait_for_text("does not reach 999,999");
    screen.fill("Score before", "981,653");
    screen.wait_for_text("24+8.35");
    screen.fill("Note", "On stage");
    screen.click("Add the entry");
    screen.wait_for_rows(&["1 | =Station 7 | 24+8.35 | 188.352"]);

    let sheet = home.write("board.csv", "Name;Score;Maxout Lines\nPlayer 1;1.100.000;186,128\nPlayer 2;many\n");
    screen.click("Import");
    screen.enter("Or enter a path or a NestrisChamps replay link", &sheet);
    screen.wait_for_text("Line 3: Score “many”");
    screen.click("Import 1 entry");
    screen.wait_for_text("board.csv: line 3: Score “many”");
    screen.wait_for_rows(&["1 | Player 1 | 24+6.13", "2 | =Station 7"]);
    screen.click("High score");
    screen.wait_for_rows(&["1 | Player 1 | 1,100,000"]);
    let out = home.0.path().join("out.csv");
    screen.click("More for the library");
    screen.click("Export all entries as CSV");
    screen.enter("Or type a path to export to", &out);
    screen.wait_for_text("Exported 2 entries");
    assert!(std::fs::read_to_string(out).unwrap().contains("\n'=Station 7,,,,,,,On stage,"));
}

#[test]
fn a_sheets_columns_are_given_their_meanings_in_the_preview() {
    let home = Home::new();
    let sheet = home.write("club.csv", "Who,Result,Lines\nPlayer 1,900000,201\nPlayer 2,1100000,230\n");
    let mut screen = Screen::open(home.engine(), Page::Games);
    screen.controls.open_files(vec![sheet], &screen.engine);
    screen.wait_for_text("the header has no Name column. Say above what the columns mean");
    screen.pick("Meaning of column 1", "Name");
    screen.wait_for_text("Import 2 entries");
    screen.pick("Meaning of column 2", "Score");
    screen.wait_for_text("Import 2 entries");
    assert!(screen.engine.library().snapshot().catalogue.is_empty());
    screen.click("Import 2 entries");
    screen.wait_for_rows(&["1 | Player 2 | 1,100,000 | 230", "2 | Player 1 | 900,000 | 201"]);
}

#[test]
fn a_folder_of_ngf_files_asks_whose_they_are_and_progress_takes_all_starts_together() {
    let home = Home::new();
    let folder = home.write("games/1234.ngf", ngf(1, &DEMO.frames)).parent().unwrap().to_owned();
    let rows = "Name,Score,Level,Start level\nRoller,500000,20,19\nRoller,200000,18,18\nRoller,100000,12,9\n";
    home.import(&home.write("older.csv", rows));
    let mut screen = Screen::open(home.engine(), Page::Games);
    screen.controls.open_files(vec![folder], &screen.engine);
    screen.wait_for_text("Whose games are these?");
    screen.click("Someone else's");
    screen.fill("The player's name", "Roller");
    screen.click("Import the games");
    screen.wait_for_text("Added 1 entry");

    screen.click("Progress");
    let transition = Analysis::of(&DEMO).stats().milestone(Target::Transition).unwrap();
    for text in [format!("Best transition: {transition}"), format!("Mean transition: {transition}")] {
        screen.wait_for_text(&text);
    }
    let rates = |screen: &Screen, rates: [&str; 3]| {
        for (title, rate) in ["Max-out rate", "Reached level 19", "Reached level 29"].into_iter().zip(rates) {
            assert!(screen.has(&format!("{title}: {rate}")), "{title} is not {rate}");
        }
    };
    rates(&screen, ["50", "50", "50"]);
    screen.click("All starts together");
    // The start on level 19 says nothing about reaching it.
    rates(&screen, ["25", "33", "25"]);
}

#[test]
fn a_damaged_library_says_so_on_both_screens() {
    let home = Home::new();
    home.write("data/library.sqlite", "This is no database, and it is long enough to show that.");
    let mut screen = Screen::open(home.engine(), Page::Games);
    screen.wait_for_text("The library cannot be opened");
    screen.click("Records");
    screen.wait_for_text("The library cannot be opened");
}
