//! Personal bests, sittings and boards, as the programme gets them.

use stackcast::game::tetris::{Lines, Mode, Score};
use stackcast::library::{Edit, Library};
use stackcast::records::{Category, EntryId, Heading, Personal, PlaySession, Table};
use stackcast::stats::Analysis;

use super::{Home, game, score};
use crate::support::wait_for;

#[test]
fn an_hour_after_a_games_end_ends_its_sitting() {
    let home = Home::new();
    let sheet = "Name,Score,Date,Time,Lines,TRT\n\
        A,100,2026-03-01 20:00,10:00,100,50%\nA,900,2026-03-01 21:09,1:00,300,70%\nA,201,2026-03-01 21:20,1:00\n\
        A,300,2026-03-01 21:30,1:00\nA,5000,2026-03-01 22:31,1:00\nA,7000,2026-02-01 10:00\nA,8000\nB,1,2026-03-01 22:00";
    home.import(&home.write("games.csv", sheet));
    let catalogue = Library::open(&home.folders()).unwrap().catalogue().unwrap();
    let category = &catalogue.categories()[0];
    let sessions = PlaySession::all(&catalogue.history("a", category), Lines(0));
    let figures: Vec<_> = sessions.iter().map(|it| (it.games, it.best, it.mean, it.median)).collect();
    assert_eq!(figures, [(1, 7000, 7000, 7000), (4, 900, 375, 251), (1, 5000, 5000, 5000)]);
    assert_eq!(sessions[1].tetris_rate, Some(0.65));

    let at = |now: &str| Personal::of(&catalogue, "A", category, None, &now.parse().unwrap(), Lines(0));
    let evening = at("2026-03-01T23:31[UTC]");
    assert_eq!((evening.today.len(), evening.session.unwrap().best), (5, 5000));
    assert_eq!(evening.bests.score(), Some(Score(8000)));
    assert_eq!(at("2026-03-01T23:32[UTC]").session, None);
    // Two hours east, the last game began after midnight.
    assert_eq!(at("2026-03-02T01:00[+02:00]").today.len(), 1);
}

#[test]
fn a_game_is_measured_against_the_bests_from_before_it_began() {
    let home = Home::new();
    let (old, new) = (game("Player 1", "2026-03-01T20:00Z", 4), game("Player 1", "2026-03-01T20:10:00.0005Z", 12));
    home.records("import", &[&home.save("old", &old), &home.save("new", &new)]);
    let engine = home.engine();
    let category = Category::tetris(&new.header, Mode::A, None);
    let ask = || engine.library().personal("player 1", &category, new.header.date);
    let personal = wait_for("the answer", ask);
    assert_eq!((personal.before.score(), personal.bests.score()), (Some(Score(score(&old))), Some(Score(score(&new)))));
    let figures = |bests: &stackcast::records::Bests| bests.get(Table::Score).unwrap().record.figures.clone();
    assert!(Table::Score.beats(&figures(&personal.bests), &figures(&personal.before), &category));

    let (pace, analysis) = (personal.pace.as_ref().unwrap(), Analysis::of(&old));
    let clears = analysis.stats().clears.history();
    clears.iter().for_each(|mark| assert_eq!(pace.score_at(mark.after.lines), Some(mark.after.score)));
    assert_eq!(pace.score_at(Lines(0)), Some(Score(0)));
    assert_eq!(pace.score_at(clears.last().unwrap().after.lines.plus(1)), None);

    let board = engine.library().boards()[0].clone();
    assert_eq!((board.title.as_str(), board.subtitle.as_str()), ("High score", "NTSC · 18 start"));
    assert_eq!(board.columns, [Heading::Player, Heading::Score, Heading::Lines, Heading::Level, Heading::Date]);
    assert_eq!((board.rows.len(), &board.rows[0].cells[1]), (1, &Score(score(&new)).to_string()));
    assert!(board.rows[0].added.is_some());

    engine.library().edit(Edit::Delete(vec![EntryId(1)]));
    assert_eq!(wait_for("the new answer", || ask().filter(|it| it.before.entries == 0)).pace, None);
}
