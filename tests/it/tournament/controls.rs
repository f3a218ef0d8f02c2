//! The Events workspace, driven by its labels as an organizer would.

use egui::Modifiers;
use egui_kittest::kittest::Queryable;
use stackcast::tournament::PlayerId;
use stackcast::ui::Page;
use tempfile::TempDir;

use super::stations::{engine_in, event_of};
use crate::support::controls::Screen;

fn click_all(screen: &mut Screen, labels: &[&str]) {
    for label in labels {
        screen.click(label);
    }
}

#[test]
fn a_newcomer_gets_from_nothing_to_a_champion_by_mouse() {
    let data = TempDir::new().unwrap();
    let mut screen = Screen::open(engine_in(data.path()), Page::Events);
    screen.fill("The event's name", "Winter Cup");
    click_all(&mut screen, &["Create the event", "Enter the players"]);
    screen.root().get_by_role(egui::Role::MultilineTextInput).click();
    screen.events.lock().push(egui::Event::Paste("Bot A\nボット\nbot a".to_owned()));
    screen.settle();
    click_all(&mut screen, &["Add these names", "Run", "Add the stations", "Add 4", "Seat waiting players"]);
    screen.click_containing("Station 2 | ボット");
    let secret = event_of(&screen.engine).stations[1].secret.reveal().to_owned();
    assert!(!screen.has(&secret));
    screen.click("Show");
    assert!(screen.has(&secret));

    screen.click("Players");
    screen.click_row(1, Modifiers::NONE);
    screen.fill("A qualifying score", "soon");
    screen.click("Enter");
    assert!(screen.has("Write a score in digits"));
    screen.fill("A qualifying score", "1,042,300");
    click_all(&mut screen, &["Enter", "Run", "Draw a bracket of 2", "Start the match"]);
    assert_eq!(event_of(&screen.engine).seeds, [PlayerId(2), PlayerId(1)]);
    click_all(&mut screen, &["Give Bot A a heart"; 3]);
    assert!(screen.has("Champion: Bot A"));
    screen.click("Undo");
    screen.wait_for_text("Give Bot A a heart");
    screen.click("Redo");
    screen.wait_for_text("Champion: Bot A");
    screen.click("Log");
    assert!(screen.has("Entered 1,042,300 for ボット"));
    screen.click("Games");
    assert!(screen.rows()[0].ends_with("1,042,300"));
    click_all(&mut screen, &["Set-up", "Close the event"]);
    screen.wait_for_text("Winter Cup");
}

#[test]
fn a_roster_is_previewed_and_a_removed_station_comes_back() {
    let data = TempDir::new().unwrap();
    let path = data.path().join("sign-ups.csv");
    std::fs::write(&path, "Name,Alias,Order\nFirst,Bot B,2\nSecond,Bot A,1\n").unwrap();
    let mut screen = Screen::open(engine_in(data.path()), Page::Events);
    click_all(&mut screen, &["Create the event", "Players"]);
    screen.enter("Or type its path", &path);
    screen.wait_for_text("In this order: First, Second");
    screen.pick("Meaning of column 2", "Name");
    screen.wait_for_text("In this order: Bot B, Bot A");
    screen.pick("Meaning of column 3", "Seed");
    screen.wait_for_text("In this order: Bot A, Bot B");
    screen.click("Add 2 players");
    screen.wait_for_rows(&["Bot A", "Bot B"]);

    click_all(&mut screen, &["Stations", "Add 1"]);
    screen.click_row(0, Modifiers::NONE);
    screen.click("Remove");
    screen.wait_for_rows(&[]);
    screen.click("Undo");
    screen.wait_for_rows(&["Station 1"]);
}
