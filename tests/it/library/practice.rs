//! Practice, early resets and frames that are no game: kept, and not counted.

use stackcast::config::outputs::SceneKind;
use stackcast::engine::Command;
use stackcast::format::replay;
use stackcast::game::tetris::{Field, Frame, GymMode, Lines, Score};
use stackcast::library::Library;
use stackcast::records::PlaySession;
use stackcast::timeline::{AnyRecording, Recording};
use stackcast::view::AnyView;

use super::{Home, game, score};
use crate::support::wait_for;

fn in_trainer(mut game: Recording) -> Recording {
    game.frames.iter_mut().for_each(|frame| frame.gym_mode = Some(GymMode::Transition));
    game
}

#[test]
fn practice_holds_no_record_until_it_is_unmarked_and_the_mark_outlasts_a_rebuild() {
    let home = Home::new();
    let (real, trainer) = (game("A", "2026-03-01T20:00Z", 1), in_trainer(game("A", "2026-03-01T20:10Z", 9)));
    home.import(&home.save("real", &real));
    home.import(&home.save("trainer", &trainer));
    assert_eq!(home.table("", "id practice"), ["1 null", "2 transition"]);
    assert_eq!(home.table("--table score", "id"), ["1"]);
    assert_eq!(home.table("--search practice", "id"), ["2"]);

    home.records("correct 2 --no-practice", &[]);
    home.records("correct 1 --practice", &[]);
    home.records("correct 1 2 --note checked", &[]);
    home.records("rebuild", &[]);
    assert_eq!(home.table("", "id practice"), ["1 marked", "2 null"]);
    assert_eq!(home.table("--table score", "id"), ["2"]);
}

#[test]
fn a_rebuild_marks_an_entry_that_is_no_game_and_removes_nothing() {
    let home = Home::new();
    let real = game("A", "2026-03-01T20:00Z", 3);
    home.import(&home.save("real", &real));
    let after_start = Frame { field: Field::default(), ..*real.frames.last().unwrap() };
    let leftover = Recording { frames: vec![after_start], ..real };
    home.try_records("import", &[&home.save("leftover", &leftover)]);
    assert_eq!(home.list("").len(), 1);

    // As an earlier release filed it.
    let path = home.table("", "replay").remove(0);
    std::fs::write(&path, replay::encode(&leftover)).unwrap();
    home.records("rebuild", &[]);
    assert_eq!(home.table("", "id practice"), ["1 no game"]);
    assert!(home.list("--table score").is_empty() && std::path::Path::new(&path).exists());
}

#[test]
fn averages_leave_out_practice_and_early_resets() {
    let home = Home::new();
    let whole = game("A", "2026-03-01T20:00Z", 3);
    let mut reset = game("A", "2026-03-01T20:10Z", 4);
    reset.frames.truncate(400);
    let trainer = in_trainer(game("A", "2026-03-01T20:20Z", 9));
    home.records("import", &[&home.save("a", &whole), &home.save("b", &reset), &home.save("c", &trainer)]);
    let catalogue = Library::open(&home.folders()).unwrap().catalogue().unwrap();
    let history = catalogue.history("A", &catalogue.categories()[0]);
    let session = |reset_lines| PlaySession::all(&history, Lines(reset_lines)).remove(0);
    assert_eq!(history.len(), 3);
    assert_eq!((session(10).games, session(10).best, session(10).mean), (1, score(&whole), score(&whole)));
    assert_eq!((session(0).games, session(0).mean), (2, (score(&whole) + score(&reset)).div_ceil(2)));
}

#[test]
fn bests_are_on_air_before_the_first_game_and_practice_beats_none() {
    let home = Home::new();
    let best = game("Player 1", "2026-03-01T20:00Z", 1);
    home.import(&home.save("best", &best));
    let engine = home.engine();
    let bests = wait_for("the bests", || engine.snapshot().match_context.own_bests);
    assert_eq!(bests.personal.bests.score(), Some(Score(score(&best))));

    let trainer = in_trainer(game("Player 1", "2026-03-01T20:10Z", 9));
    assert!(score(&trainer) > score(&best));
    engine.send(Command::Watch(vec![vec![AnyRecording::Tetris(trainer)]]));
    engine.send(Command::show_on_main(SceneKind::PostGame));
    let views =
        wait_for("the library", || Some(engine.on_air()).filter(|views| views[0].tetris().unwrap().bests.is_some()));
    let [AnyView::Tetris(view)] = &views[..] else { panic!("not one game") };
    assert!(view.bests.as_ref().unwrap().new_bests.is_empty());
    let painted = crate::layouts::paint_views("bests", &views, stackcast::render::Size::FULL_HD);
    assert!(crate::layouts::texts(&painted).iter().any(|(text, _)| text.starts_with("PRACTICE: TRANSITION")));
}
