//! The review, the drill and a pasted position, driven by their labels.

use egui::{Event, Key, Modifiers};
use stackcast::engine::{Command, Engine, Overrides, PlayedStatus};
use stackcast::eval::{Rating, ReviewedMove};
use stackcast::format::{position, replay};
use stackcast::fs::Folders;
use stackcast::library::{ImportOptions, Library};
use stackcast::stats::percent;
use stackcast::timeline::AnyRecording;
use stackcast::ui::Page;
use tempfile::TempDir;

use super::{abandoned_game, review, scenario};
use crate::support::controls::Screen;
use crate::support::wait_for;

fn open(data: &TempDir, page: Page) -> Screen {
    Screen::open(Engine::start(Folders::new(Some(data.path())).unwrap(), Overrides::default()).unwrap(), page)
}

#[test]
fn a_player_steps_through_the_mistakes_tries_a_placement_and_plays_from_it() {
    let (data, game) = (TempDir::new().unwrap(), abandoned_game());
    let (mut screen, review) = (open(&data, Page::Review), review(&game, None));
    let mistakes: Vec<&ReviewedMove> = review.moves.iter().filter(|it| it.rated.rating >= Rating::Mistake).collect();
    screen.engine.send(Command::Watch(vec![vec![AnyRecording::Tetris(game)]]));
    screen.wait_for_text("Piece 1, ");
    screen.click_containing("Piece 1, ");
    let position = |screen: &Screen| screen.engine.status().review.unwrap().position;
    for (key, mistake) in [(Key::N, 0), (Key::N, 1), (Key::P, 0)] {
        screen.press(key, Modifiers::NONE);
        assert_eq!(position(&screen), mistakes[mistake].played.spawned);
    }
    assert!(screen.has(mistakes[0].rated.rating.name()) && screen.has("Played: ") && screen.has("Best: "));

    screen.click("Try another placement");
    screen.press(Key::ArrowLeft, Modifiers::NONE);
    assert!(screen.has("Tried: ") && position(&screen) == mistakes[0].played.spawned);
    screen.press(Key::Escape, Modifiers::NONE);
    assert!(!screen.has("Tried: "));

    screen.click("Summary");
    assert!(screen.has(&format!("Accuracy: {}", percent(review.accuracy().unwrap()))) && screen.has("From 29: –"));
    screen.pick("Hands", "DAS");
    screen.wait_for_text("accuracy at DAS");

    screen.click("Moves");
    screen.click("Play from here");
    screen.wait_for_text("This is practice");
    screen.press(Key::Backspace, Modifiers::NONE);
    let played = screen.engine.status().played;
    assert!(matches!(played, Some(PlayedStatus::Tetris { is_practice: true, is_waiting: false, .. })));
}

#[test]
fn a_pasted_position_shows_its_best_placement_and_other_text_gets_a_message() {
    let data = TempDir::new().unwrap();
    let mut screen = open(&data, Page::Review);
    screen.events.lock().push(Event::Paste("see you at eight".to_owned()));
    screen.wait_for_text("This is not a position");
    screen.events.lock().push(Event::Paste(position::encode(&scenario(18, &"1111111110/".repeat(8), "IT"))));
    screen.wait_for_text("Place the I, with T next");
    assert!(screen.has("Best: I 0000"));
    screen.click("Close the position");
    assert!(screen.has("Open a game"));
}

#[test]
fn a_filed_game_is_rated_by_itself_and_its_mistakes_become_a_drill() {
    let (data, game) = (TempDir::new().unwrap(), abandoned_game());
    let mut screen = open(&data, Page::Review);
    screen.click("Drill my mistakes");
    assert!(screen.has("nothing to drill yet"));

    let path = data.path().join("game.stackcast");
    std::fs::write(&path, replay::encode(&game)).unwrap();
    let mut library = Library::open(screen.engine.folders()).unwrap();
    library.import(&[path], &ImportOptions::default(), &Default::default());
    let stored =
        wait_for("the rating", || screen.engine.library().snapshot().catalogue.newest().next()?.review.clone());
    assert_eq!(stored.accuracy, review(&game, None).accuracy());

    screen.click("Drill my mistakes");
    let puzzles = stored.puzzles.len();
    screen.wait_for_text(&format!("Puzzle 1 of {puzzles}"));
    for _ in 0..puzzles {
        assert!(!screen.has("Best: "));
        screen.click("Show the answer");
        assert!(screen.has("Best: ") && screen.has("Played: ") && screen.has("0 solved"));
        screen.press(Key::Enter, Modifiers::NONE);
    }
    // Those that were missed come again. Leaving the piece where it spawns is what the player did.
    assert!(screen.has(&format!("Puzzle 1 of {puzzles}")));
    screen.click("Put it there");
    assert!(screen.has("Yours: ") && screen.has("0 solved"));
}
