//! The engine's panels and chances.

use stackcast::engine::SnapshotBuilder;
use stackcast::eval::{Conditions, Forecast, ForecastQuery, Form, Rating};
use stackcast::game::Millis;
use stackcast::game::tetris::{Level, Lines, Score};
use stackcast::overlay::{Layout, OverlayPainter, Shot};
use stackcast::render::Size;
use stackcast::session::Playback;
use stackcast::stats::percent;
use stackcast::timeline::{AnyRecording, Recording};
use stackcast::view::Snapshot;

use super::{abandoned_game, review};
use crate::layouts::{assert_tidy, texts};
use crate::support::{DEMO, tetris_seats};

fn snapshot(games: &[&Recording], time: Option<Millis>) -> Snapshot {
    let mut playback = Playback::new(games.iter().map(|&game| vec![AnyRecording::Tetris(game.clone())]).collect());
    let time = time.unwrap_or(playback.end());
    playback.seek(time);
    SnapshotBuilder::for_export(None, false).rating_running_games().build(playback.views(time))
}

#[track_caller]
fn assert_shows(layout: &str, snapshot: &Snapshot, expected: &[&str]) {
    let shot = Shot { snapshot, layout: &Layout::built_in(layout).unwrap(), size: Size::FULL_HD, transparent: false };
    let mut painted = OverlayPainter::new().unwrap().paint(shot);
    painted.output.textures_delta.clear();
    assert_tidy(&painted, Size::FULL_HD, layout);
    let shown: Vec<String> = texts(&painted).into_iter().map(|(text, _)| text).collect();
    for text in expected {
        assert!(shown.iter().any(|shown| shown == text), "`{text}` is not among {shown:?}");
    }
}

#[test]
fn a_move_is_rated_on_air_only_once_it_is_over() {
    let game = abandoned_game();
    let blunder = review(&game, None).moves.into_iter().find(|it| it.rated.rating == Rating::Blunder).unwrap().played;
    let last_move = |time| tetris_seats(&snapshot(&[&game], Some(time)).players)[0].insight.as_ref()?.last_move;
    for falling in [blunder.spawned + Millis(100), blunder.ended - Millis(20)] {
        assert!(last_move(falling).unwrap().at <= blunder.spawned);
    }
    assert_eq!(last_move(blunder.ended).map(|last| last.at), Some(blunder.ended));
    assert_shows("analysis", &snapshot(&[&game], Some(blunder.ended)), &["Blunder", "ACCURACY", "EXPECTED SCORE"]);
}

#[test]
fn the_post_game_screen_has_the_reviews_accuracy() {
    let game = abandoned_game();
    let accuracy = percent(review(&game, None).accuracy().unwrap());
    for layout in ["full", "analysis"] {
        assert_shows(layout, &snapshot(&[&game], None), &["ACCURACY", &accuracy]);
    }
}

#[test]
fn the_win_chance_swings_with_a_top_out_and_is_whole_only_once_the_game_is_won() {
    let game = abandoned_game();
    let chance = |time| tetris_seats(&snapshot(&[&DEMO, &game], Some(time)).players)[0].win_chance.unwrap();
    assert!((0.35..0.65).contains(&chance(Millis(5000)).share));
    let late = chance(review(&game, None).moves.last().unwrap().played.spawned);
    assert!(late.share > 0.85 && !late.is_decided && late.to_string() != "100%", "{late:?}");
    assert_shows("analysis", &snapshot(&[&DEMO, &game], Some(Millis(90_000))), &["WIN CHANCE", "100%", "0%"]);
}

#[test]
fn a_forecast_follows_the_score_and_the_players_form() {
    let start = Conditions { level: Level(18), ..Conditions::default() };
    let form = |rows: u16, lines: u16| {
        let mut form = Form::default();
        (0..10).for_each(|_| form.add_game(start, (1..=lines / rows).map(|clear| Lines(clear * rows)), true));
        form
    };
    let forecast = |lines, score, form| ForecastQuery::new(start.at(Lines(lines)), Score(score), form, None).forecast();
    let [weak, unknown, strong] = [form(1, 60), Form::default(), form(4, 232)].map(|form| forecast(0, 0, form));
    assert!(weak.expected < unknown.expected && unknown.expected < strong.expected);
    assert!(weak.max_out < 0.01 && strong.max_out > 0.5 && strong.win_chance(&weak) > 0.9);
    assert_eq!(strong.win_chance(&strong), 0.5);
    assert!((strong.win_chance(&weak) + weak.win_chance(&strong) - 1.0).abs() < 1e-9);

    let nearly = forecast(200, 990_000, Form::default());
    assert!(nearly.max_out > 0.7 && nearly == forecast(200, 990_000, Form::default()));
    assert_eq!(nearly.win_chance(&Forecast::certain(Score(989_999))), 1.0);
}
