//! A file cannot be written because a folder stands in its place, which works within the test's own process.

use std::fs;

use stackcast::engine::{Command, Mob4Command};
use stackcast::library::players::{Change, Players};
use stackcast::tournament::EventRules;
use stackcast::ui::Page;
use tempfile::TempDir;

use crate::support::controls::Screen;
use crate::support::wait_for;
use crate::tournament::stations::{engine_in, two_stations};

#[test]
fn the_window_says_that_an_order_is_not_saved() {
    let (engine, _data) = two_stations(EventRules::default());
    let path = engine.status().event.unwrap().path.unwrap();
    // The file may be written again between the two steps.
    wait_for("the folder", || fs::remove_file(&path).and_then(|()| fs::create_dir(&path)).ok());
    let mut screen = Screen::open(engine, Page::Events);
    screen.click("Undo");
    screen.wait_for_text("This has taken effect, but is not saved yet");
    assert!(screen.engine.close().unwrap_err().to_string().contains("Cannot save the event"));
}

#[test]
fn mob4_progress_is_written_later_without_another_change() {
    let data = TempDir::new().unwrap();
    let engine = engine_in(data.path());
    let path = Players::path(engine.folders());
    fs::create_dir(&path).unwrap();
    engine.send(Command::Mob4(Mob4Command::Change(Change::CreateFile("Al".to_owned()))));
    assert!(wait_for("the fault", || engine.check_saved().err()).to_string().contains("mob4.ron"));
    fs::remove_dir(&path).unwrap();
    wait_for("the file", || engine.check_saved().ok());
    assert!(Players::read(&path).unwrap().file("Al").is_some());
}
