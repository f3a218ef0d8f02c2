//! Review: seeking, stepping, reviews, comparing and exports.

use egui::{Key, Modifiers};
use egui_kittest::kittest::Queryable;
use serde_json::Value;
use stackcast::engine::{Command, Engine, Overrides, ReplayStatus, Subject};
use stackcast::format::{replay, sheet};
use stackcast::fs::Folders;
use stackcast::game::mob4::{Console, Mode, Rules};
use stackcast::game::{Millis, Region};
use stackcast::session::{Align, Direction, Playback, Stride};
use stackcast::source::{demo, file};
use stackcast::stats::review::{MarkKind, MistakeKind, Review};
use stackcast::stats::{Analysis, Stats};
use stackcast::timeline::{AnyRecording, Recording};
use stackcast::ui::Page;
use stackcast::view::AnyView;
use tempfile::TempDir;

use crate::support::controls::Screen;
use crate::support::desktop::needs_adapter;
use crate::support::script::Script;
use crate::support::{DEMO, fixture, outside_data, read_json, run, stats_json, tetris_seats, wait_for};

fn playback(games: &[&Recording]) -> Playback {
    Playback::new(games.iter().map(|&game| vec![AnyRecording::Tetris(game.clone())]).collect())
}

fn stats(playback: &Playback) -> Vec<Stats> {
    tetris_seats(&playback.views(playback.position())).iter().map(|seat| Stats::clone(&seat.stats)).collect()
}

fn count(review: &Review, kind: MarkKind) -> usize {
    review.marks.iter().filter(|mark| mark.kind == kind).count()
}

#[test]
fn any_seek_gives_what_playing_up_to_there_gives() {
    let (mut playback, mut rng) = (playback(&[&DEMO]), fastrand::Rng::with_seed(5));
    let mut times: Vec<Millis> = (0..40).map(|_| Millis(rng.u32(..DEMO.duration().0))).collect();
    times.extend([playback.end(), Millis(0), DEMO.frames[511].time, DEMO.frames[512].time, DEMO.duration()]);
    for time in times {
        playback.seek(time);
        let (mut played, frames) = (Analysis::default(), DEMO.frames.iter().take_while(|frame| frame.time <= time));
        frames.for_each(|frame| played.push(frame));
        if time >= DEMO.duration() {
            played.finish();
        }
        let seat = tetris_seats(&playback.views(time)).remove(0);
        assert!(seat.stats == *played.stats() && seat.shown == played.shown(time), "at {time}");
    }
}

#[test]
fn steps_go_either_way_by_frame_piece_and_clear() {
    let mut playback = playback(&[&DEMO]);
    let counts = |playback: &Playback| {
        let stats = stats(playback).remove(0);
        [
            DEMO.frames.partition_point(|frame| frame.time <= playback.position()),
            stats.pieces.sequence().len(),
            stats.clears.history().len(),
        ]
    };
    for (index, stride) in [Stride::Frame, Stride::Piece, Stride::Clear].into_iter().enumerate() {
        playback.seek(Millis(100_000));
        let first = counts(&playback)[index];
        let seen = [[Direction::Forward; 3], [Direction::Back; 3]].concat().into_iter().map(|direction| {
            playback.step(stride, direction);
            counts(&playback)[index] - first
        });
        assert_eq!(seen.collect::<Vec<_>>(), [1, 2, 3, 2, 1, 0], "{stride:?}");
    }
    playback.seek(Millis(0));
    playback.step(Stride::Frame, Direction::Back);
    assert_eq!(playback.position(), Millis(0));
    playback.seek(DEMO.duration());
    playback.step(Stride::Clear, Direction::Forward);
    assert_eq!(playback.position(), playback.end());
}

#[test]
fn games_aligned_by_lines_stay_within_a_clear_of_each_other() {
    let mut singles = Script::at(0, 0, 18);
    (0..100).for_each(|_| _ = singles.clear(1));
    let mut playback = playback(&[&DEMO, &Recording { frames: singles.frames, ..Recording::default() }]);
    let lines = |playback: &Playback| stats(playback).iter().map(|it| it.totals.lines.0).collect::<Vec<_>>();
    playback.seek(Millis(60_000));
    assert!(lines(&playback)[1] > lines(&playback)[0] + 30);
    playback.set_align(Align::Lines);
    while lines(&playback)[0] <= 96 {
        playback.step(Stride::Clear, Direction::Forward);
        assert_eq!(lines(&playback)[0], lines(&playback)[1]);
    }
    playback.seek(playback.end());
    assert!(tetris_seats(&playback.views(playback.end())).iter().all(|seat| seat.is_post_game()));
}

#[test]
fn a_real_games_review_agrees_with_its_statistics() {
    let Some(folder) = outside_data("ngf") else { return };
    let path = folder.join("jounce_1.6M.ngf");
    let (review, game) = (Review::of(&file::load(&path, Region::Ntsc).unwrap().games[0]), &stats_json(&path)[0]);
    assert_eq!(count(&review, MarkKind::Tetris), read_json(&folder.join("jounce_1.6M.expected.json"))["tetrises"]);
    assert_eq!(count(&review, MarkKind::Drought), game["droughts"]["I"]["count"]);
    assert_eq!((count(&review, MarkKind::MaxOut), Value::from(review.pieces.len())), (1, game["pieces"].clone()));
    let sum = |column: usize| {
        review.splits.rows.iter().map(|(_, cells)| cells[column].replace(',', "").parse::<u32>().unwrap()).sum::<u32>()
    };
    assert_eq!([Value::from(sum(1)), Value::from(sum(3))], [game["lines"].clone(), game["score"].clone()]);
    assert_eq!(review.splits.rows[0].1[4].replace(',', ""), game["transition_score"].to_string());
}

#[test]
fn the_other_two_games_have_marks_of_their_own() {
    let heaven = demo::heaven();
    let grading = heaven.frames.last().unwrap().grading;
    let review = Review::of(&AnyRecording::Mob4(heaven));
    assert_eq!((count(&review, MarkKind::Section), review.splits.rows.len()), (10, 10));
    assert_eq!(count(&review, MarkKind::Cool), usize::from(grading.segment_cools + grading.tetris_cools));
    let missed = review.mistakes.iter().filter(|mistake| mistake.kind == MistakeKind::MissedCool).count();
    assert!(missed == 30 - usize::from(grading.segment_cools) && count(&review, MarkKind::Grade) > 20);

    let cards = demo::mob4_bot_game(Console::seeded(Rules { mode: Mode::Activation, ..Rules::default() }, 3));
    let drawn = 30 - usize::from(cards.frames.last().unwrap().cards.deck.size());
    assert_eq!(count(&Review::of(&AnyRecording::Mob4(cards)), MarkKind::Card), drawn);

    let path = fixture("flipull-v1.stackcast");
    let review = Review::of(&file::load(&path, Region::Ntsc).unwrap().games[0]);
    let stages = stats_json(&path)[0]["stages"].as_array().unwrap().clone();
    let throws: usize = stages.iter().map(|stage| stage["line"].as_array().unwrap().len()).sum();
    assert_eq!((count(&review, MarkKind::Throw), count(&review, MarkKind::Stage)), (throws, stages.len()));
    assert!(review.pieces.len() >= throws && review.splits.rows.len() == stages.len());
}

#[test]
fn exports_hold_the_same_game() {
    let folder = TempDir::new().unwrap();
    let at = |name: &str| folder.path().join(name);
    let mut game = DEMO.clone();
    game.header.player = "=1+1".to_owned();
    std::fs::write(at("game.stackcast"), replay::encode(&game)).unwrap();
    let export = |from: &std::path::Path, to: &str| run("export --out", &[&at(to), &from]);
    for name in ["game.NGF", "game.json", "game.csv"] {
        assert_eq!(export(&at("game.stackcast"), name).status, Some(0));
    }
    let figures = stats_json(&at("game.stackcast")).remove(0);
    assert_eq!(read_json(&at("game.json")), figures);
    let mut exported = stats_json(&at("game.NGF")).remove(0);
    ["name", "source"].into_iter().for_each(|key| exported[key] = figures[key].clone());
    assert_eq!(exported, figures);
    let bytes = std::fs::read(at("game.csv")).unwrap();
    assert!(String::from_utf8_lossy(&bytes).contains("'=1+1"));
    let rows = sheet::read(&bytes).unwrap();
    let cell = |key: &str| rows.iter().find(|row| row.cell(0) == key).unwrap().cell(1).to_owned();
    assert_eq!(
        (cell("score"), cell("points.tetrises")),
        (figures["score"].to_string(), figures["points"]["tetrises"].to_string())
    );

    std::fs::copy(at("game.stackcast"), at("replay.csv")).unwrap();
    for (from, to, cause) in [
        (at("game.stackcast"), "game.txt", "must end in .png, .csv, .json or .ngf"),
        (at("game.NGF"), "game.NGF", "one of the games"),
        (at("game.NGF"), "replay.csv", "a library, a replay"),
        (at("game.NGF"), "missing/game.csv", "missing/game.csv"),
        (fixture("flipull-v1.stackcast"), "flipull.ngf", "only NES Tetris"),
    ] {
        let ran = export(&from, to);
        assert!(ran.status == Some(1) && ran.err.contains(cause), "{}", ran.err);
    }
}

#[test]
fn review_is_driven_by_mouse_and_keyboard() {
    let data = TempDir::new().unwrap();
    let engine = Engine::start(Folders::new(Some(data.path())).unwrap(), Overrides::default()).unwrap();
    let mut screen = Screen::open(engine, Page::Review);
    screen.engine.send(Command::Watch(vec![vec![AnyRecording::Tetris(DEMO.clone())]; 2]));
    screen.settle();
    let cursor = |screen: &Screen| -> ReplayStatus { screen.engine.status().review.unwrap() };
    let review = cursor(&screen).tracks[0].replay.review.clone();

    screen.wait_for_text("Played: ");
    (0..30).for_each(|_| screen.press(Key::ArrowDown, Modifiers::NONE));
    assert!(cursor(&screen).paused);
    let piece = review.pieces.binary_search(&cursor(&screen).position).unwrap();
    screen.click("Step forward");
    assert_eq!(cursor(&screen).position, review.pieces[piece + 1]);
    (0..2).for_each(|_| screen.press(Key::ArrowLeft, Modifiers::SHIFT));
    assert_eq!(cursor(&screen).position, review.pieces[piece - 1]);
    screen.press(Key::Period, Modifiers::NONE);
    assert!((Millis(1)..Millis(260)).contains(&(cursor(&screen).position - review.pieces[piece - 1])));
    screen.click("Clear");
    screen.click("Step back");
    assert!(review.clears.contains(&cursor(&screen).position));

    screen.click("Splits");
    // A click on the lowest graph, a quarter of the way along.
    let graphs = screen.root().get_by_label("Graphs").rect();
    screen.click_at(graphs.lerp_inside(egui::vec2(0.25, 0.9)));
    assert!(cursor(&screen).position.0.abs_diff(cursor(&screen).duration.0 / 4) < 100);
    screen.click("Level 19");
    assert_eq!(cursor(&screen).position, review.splits.rows[1].0);
    screen.click("By lines");
    assert_eq!(cursor(&screen).align, Align::Lines);

    (0..5).for_each(|_| screen.press(Key::Minus, Modifiers::NONE));
    assert_eq!(cursor(&screen).speed.to_string(), "0.1×");
    (0..7).for_each(|_| screen.click("Faster"));
    assert_eq!(cursor(&screen).speed.to_string(), "16×");
    screen.press(Key::Space, Modifiers::NONE);
    wait_for("ten seconds of the game", || {
        (cursor(&screen).position > review.splits.rows[1].0 + Millis(10_000)).then_some(())
    });
    screen.click("Post-game");
    assert!(
        screen
            .engine
            .snapshot_of(&Subject::Review)
            .players
            .iter()
            .all(|view| matches!(view, AnyView::Tetris(seat) if seat.is_post_game()))
    );

    screen.click("Export");
    let Some(()) = needs_adapter() else { return };
    screen.enter("Or type a path to export to", &data.path().join("end.png"));
    screen.wait_for_text("Saved");
    assert_eq!(image::image_dimensions(data.path().join("end.png")).unwrap(), (1920, 1080));
}
