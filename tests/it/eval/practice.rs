//! Positions as text, and playing from them.

use std::sync::Arc;

use stackcast::engine::{Command, Engine, Overrides, Subject};
use stackcast::format::position::{self, PositionError};
use stackcast::fs::Folders;
use stackcast::game::tetris::{Console, Level, Lines, Phase, Piece, Scenario, Score, Setup};
use stackcast::game::{Pad, Region};
use stackcast::stats::Analysis;
use tempfile::TempDir;

use super::{abandoned_game, review, scenario};
use crate::support::{fixture, tetris_seats, wait_for};

#[test]
fn a_version_1_position_opens_whole_however_it_is_pasted() {
    let text = std::fs::read_to_string(fixture("position-v1.txt")).unwrap();
    let (line, read) = (text.trim(), position::decode(&text).unwrap());
    assert_eq!(
        (read.region, read.level, read.lines, read.score, read.double_speed_level),
        (Region::Pal, Level(39), Lines(332), Score(1_480_200), Some(Level(39)))
    );
    assert_eq!((read.piece, read.next, &read.later[..]), (Piece::T, Piece::I, &[Piece::S, Piece::Z, Piece::O][..]));
    assert_eq!((read.field.shape().count(), &*position::encode(&read)), (17, line));
    for pasted in [format!("Try this: `{line}`"), format!("“{line}”\r\n"), line.replace(' ', "\n"), format!("{line}.")]
    {
        assert_eq!(position::decode(&pasted).as_ref(), Ok(&read), "{pasted}");
    }

    let error = |text: &str| position::decode(text).unwrap_err();
    assert_eq!(error("hello"), PositionError::Foreign);
    assert_eq!(error(&line.replace("position-1", "position-2")), PositionError::Newer(2));
    assert_eq!(error(&line[..line.len() - 13]), PositionError::Missing("pieces"));
    assert_eq!(error(&line.repeat(100)), PositionError::TooLong);
    for (good, bad) in [("level=39", "level=256"), ("2213112310", "2213112311"), ("TISZO", "TX"), ("0300/", "03/")] {
        assert!(matches!(error(&line.replace(good, bad)), PositionError::Wrong(..)), "{bad}");
    }
}

/// The first pieces that a game from `scenario` deals, when each is cleared away.
fn dealt(scenario: &Scenario, menu_frames: u16) -> Vec<Piece> {
    let (mut console, mut pieces) = (Console::from_scenario(scenario, Setup::after_menus(menu_frames)), Vec::new());
    while pieces.len() < 12 {
        let was_falling = console.phase() == Phase::Control;
        console.step(Pad::NONE);
        if was_falling && console.phase() != Phase::Control {
            pieces.push(console.piece().orientation.piece());
        }
        if console.phase() == Phase::Idle {
            console.preset(&Default::default(), scenario.score, scenario.lines, scenario.level);
        }
    }
    pieces
}

#[test]
fn a_game_from_a_move_has_its_board_and_the_same_pieces_or_fresh_ones() {
    let game = abandoned_game();
    let (analysis, reviewed) = (Analysis::of(&game), review(&game, None).moves.remove(20));
    let pieces = analysis.stats().pieces.sequence();
    let from_here = position::decode(&position::encode(&reviewed.scenario(&game, pieces))).unwrap();
    let (console, placed) = (Console::from_scenario(&from_here, Setup::after_menus(0)), reviewed.played.placed);
    assert_eq!(console.board().field().shape(), placed.stack);
    assert_eq!(console.totals(), (placed.before.score, placed.before.lines, placed.before.level));
    assert!([1, 2].into_iter().all(|menus| dealt(&from_here, menus) == pieces[20..32]));

    let fresh = [1, 2].map(|menus| dealt(&from_here.clone().with_fresh_pieces(), menus));
    assert!(fresh[0] != fresh[1] && fresh.iter().all(|dealt| dealt[..2] == pieces[20..22]));
}

#[test]
fn each_try_starts_at_the_position_and_is_filed_as_practice() {
    let data = TempDir::new().unwrap();
    let engine = Engine::start(Folders::new(Some(data.path())).unwrap(), Overrides::default()).unwrap();
    assert!(engine.execute(Command::Retry).is_err());
    let high =
        Scenario { score: Score(900_000), lines: Lines(200), ..scenario(29, &"0111111110/".repeat(10), "OOOOOOO") };
    engine.send(Command::Practise(Arc::new(high)));
    for tries in 1..=2 {
        engine.send(Command::Retry);
        let filed = || Some(engine.library().snapshot()).filter(|it| it.catalogue.newest().count() == tries);
        let library = wait_for("the library", filed);
        assert!(library.catalogue.newest().all(|entry| !entry.counts()));
        let played = || tetris_seats(&engine.snapshot_of(&Subject::Played).players).pop();
        let seat = wait_for("the top-out", || played().filter(|seat| seat.stats.end.is_some()));
        assert_eq!((seat.stats.totals.score, seat.stats.totals.lines), (Score(900_000), Lines(200)));
    }
}
