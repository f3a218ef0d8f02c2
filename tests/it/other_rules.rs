//! Games that are not the cartridge's A-type from zero, and frames that are no game.

use serde_json::json;
use stackcast::format::{FormatError, decode, replay};
use stackcast::game::Millis;
use stackcast::game::tetris::{Clear, Field, Frame, GymMode, Level, LevelRule, Lines, Score};
use stackcast::stats::{Analysis, Target};
use stackcast::timeline::{Practice, Recording};

use crate::support::script::Script;
use crate::support::{DEMO, assert_has, ngf, outside_data, run, stats_json, tetris};

const CLEARS: [u16; 12] = [1, 2, 4, 1, 3, 1, 4, 4, 2, 1, 4, 1];

/// Twenty-eight lines under `rule`, with the points of `fixed` if there is one.
fn played_under(start: u8, rule: LevelRule, fixed: Option<u8>) -> Script {
    let mut script = Script::at(0, 0, start);
    for rows in CLEARS {
        let truth = &mut script.truth;
        truth.level = rule.level_after(truth.level, truth.lines, truth.lines.plus(rows));
        truth.lines = truth.lines.plus(rows);
        truth.score = truth.score.plus(Clear::of_rows(rows).unwrap().points(fixed.map_or(truth.level, Level)));
        script.hold(120);
    }
    script
}

#[test]
fn each_marathon_gives_its_start_level_clears_and_score() {
    use LevelRule::{EveryTenLines, Fixed, Usual};
    for (start, rule, fixed) in [
        (18, EveryTenLines, None),
        (29, EveryTenLines, None),
        (0, Fixed, None),
        (18, EveryTenLines, Some(18)),
        (0, Usual, Some(0)),
        (0, EveryTenLines, Some(19)),
    ] {
        let script = played_under(start, rule, fixed);
        let analysis = script.analyse();
        let stats = analysis.stats();
        let case = format!("{start} {rule:?} {fixed:?}");
        assert_eq!((stats.totals, stats.start_level), (script.truth, Some(Level(start))), "{case}");
        assert_eq!(Clear::ALL.map(|clear| stats.clears.count(clear)), [5, 2, 1, 4], "{case}");
        assert_eq!(stats.clears.drop_points(), 0, "{case}");
        assert_eq!(stats.milestone(Target::Transition).is_some(), rule != Fixed, "{case}");
    }
}

#[test]
fn a_score_that_no_rule_explains_is_taken_from_the_screen() {
    let mut script = Script::at(0, 0, 18);
    script.clear(4).clear(1).unseen(2).truth.score.0 += 7777;
    script.hold(120).clear(1);
    assert_eq!(script.analyse().stats().totals, script.truth);
    script.truth.score = Score(12_345);
    assert_eq!(script.hold(120).analyse().stats().totals, script.truth, "also with no clear, at the end");
}

#[test]
fn a_hidden_score_is_worked_out_until_the_game_shows_it() {
    let truth = Analysis::of(&DEMO);
    let mut frames: Vec<Frame> = DEMO.frames.iter().map(|frame| Frame { score: None, ..*frame }).collect();
    let hidden = Analysis::of_frames(&tetris(&decode(&ngf(2, &frames)).unwrap().games)[0].frames);
    assert_eq!(hidden.stats().clears.history().len(), truth.stats().clears.history().len());
    assert!(hidden.stats().is_partial(), "its score was never seen");

    let last = *DEMO.frames.last().unwrap();
    let score = last.score.map(|score| score.plus(35));
    frames.extend([500, 1000].map(|later| Frame { time: last.time + Millis(later), score, ..last }));
    let shown = Analysis::of_frames(&frames);
    assert_eq!((Some(shown.stats().totals.score), shown.stats().is_partial()), (score, false));
}

fn with_head_start(frames: &[Frame]) -> Vec<Frame> {
    let ahead = |frame: &Frame| Frame { score: frame.score.map(|score| score.plus(900_000)), ..*frame };
    frames.iter().map(ahead).collect()
}

#[test]
fn a_head_start_is_practice_with_no_maxout_and_a_late_join_is_not() {
    let mut frames = with_head_start(&DEMO.frames[..8000]);
    for _ in ["with counters", "without"] {
        let analysis = Analysis::of_frames(&frames);
        let stats = analysis.stats();
        assert!(stats.totals.score > Score::CAP);
        assert_eq!((stats.practice(), stats.maxout), (Some(Practice::HeadStart), None));
        let joined = Analysis::of_frames(&frames[500..]);
        assert!(joined.stats().practice().is_none() && joined.stats().maxout.is_some());
        frames.iter_mut().for_each(|frame| frame.counts = [None; 7]);
    }
}

#[test]
fn the_last_games_numbers_on_the_first_screen_are_no_head_start() {
    for stale_for in [1, 3, 20] {
        let mut frames = DEMO.frames[..3000].to_vec();
        for frame in &mut frames[..stale_for] {
            frame.score = Some(Score(412_000));
            frame.lines = Some(Lines(115));
        }
        assert_eq!(Analysis::of_frames(&frames).stats().practice(), None, "{stale_for}");
    }
}

#[test]
fn a_game_that_goes_back_has_loaded_a_saved_state() {
    let mut script = Script::at(0, 0, 18);
    let saved = script.clear(4).truth;
    script.clear(4).clear(2).truth = saved;
    assert_eq!(script.hold(120).clear(1).analyse().stats().practice(), Some(Practice::SavedState));
}

#[test]
fn a_replay_keeps_the_trainer_and_the_saved_state() {
    let mut game = Recording { frames: DEMO.frames[..900].to_vec(), ..DEMO.clone() };
    game.frames[100..].iter_mut().for_each(|frame| frame.gym_mode = Some(GymMode::Crunch));
    game.frames[600..].iter_mut().for_each(|frame| frame.is_from_saved_state = true);
    let read = tetris(&decode(&replay::encode(&game)).unwrap().games).remove(0);
    assert_eq!(read, game);
    assert_eq!(Analysis::of(&read).stats().practice().map(Practice::reason), Some("crunch"));
}

#[test]
fn a_curtain_noise_and_leftover_numbers_between_two_games_are_no_game() {
    let last = *DEMO.frames.last().unwrap();
    let noise = Field::from_text(&"1.1.1.1.11/........../".repeat(10)).unwrap();
    let junk = Frame { score: Some(Score(888_888)), lines: Some(Lines(888)), field: noise, ..last };
    let leftover = Frame { field: Field::default(), ..last };
    for still in [last, junk] {
        assert!(matches!(decode(&ngf(3, &[still; 20])), Err(FormatError::NoGame)));
    }
    let game = &DEMO.frames[..400];
    let file =
        [ngf(2, game), ngf(3, &[last; 5]), ngf(4, &[junk; 5]), ngf(5, &[leftover]), ngf(6, &DEMO.frames[900..1000])];
    let games = tetris(&decode(&file.concat()).unwrap().games);
    assert_eq!(games.iter().map(|game| game.frames.len()).collect::<Vec<_>>(), [400, 100]);
}

#[test]
fn a_clock_that_stands_still_loses_no_piece() {
    let bare = |frame: &Frame| Frame { counts: [None; 7], current: None, ..*frame };
    let frames: Vec<Frame> = DEMO.frames[..3000].iter().map(bare).collect();
    let stuck: Vec<Frame> = frames.iter().map(|frame| Frame { time: Millis(0), ..*frame }).collect();
    let read = tetris(&decode(&ngf(2, &stuck)).unwrap().games).remove(0);
    assert_eq!(Analysis::of(&read).stats().pieces, Analysis::of_frames(&frames).stats().pieces);
}

#[test]
fn spawns_that_do_not_account_for_the_blocks_make_a_game_partial() {
    let bare = |frame: &Frame| Frame { counts: [None; 7], current: None, ..*frame };
    let mut frames: Vec<Frame> = DEMO.frames[..3000].iter().map(bare).collect();
    assert!(!Analysis::of_frames(&frames).stats().is_partial());
    frames.drain(100..220);
    assert!(Analysis::of_frames(&frames).stats().pieces.is_partial());
}

#[test]
fn the_clock_stops_in_a_pause() {
    let mut analysis = Analysis::default();
    DEMO.frames[..300].iter().for_each(|frame| analysis.push(frame));
    let (at, next) = (DEMO.frames[299].time, DEMO.frames[300]);
    analysis.push(&Frame { time: at, ..Frame::default() });
    assert_eq!(analysis.shown(at + Millis(30_000)).unwrap().clock, at);
    analysis.push(&Frame { time: at + Millis(60_000), ..next });
    assert_eq!(analysis.shown(at + Millis(60_500)).unwrap().clock, at + Millis(500));
}

#[test]
fn the_outside_games_give_their_right_values() {
    let Some(folder) = outside_data("faults/games") else { return };
    for name in ["junk-screen", "old-curtain"] {
        let ran = run("stats", &[&folder.join(name).with_extension("ngf")]);
        assert!(ran.status == Some(1) && ran.err.contains("holds no game"), "{name}: {}{}", ran.out, ran.err);
    }
    for (name, expected) in [
        ("ten-line-transition-gym", json!({"start_level": 18, "level": 20, "score": 27_320})),
        ("ten-line-transition", json!({"start_level": 18, "level": 19, "score": 69_600})),
        ("fixed-level", json!({"start_level": 18, "level": 18, "score": 608_000})),
        ("fixed-points-gym", json!({"score": 43_200, "singles": 9, "doubles": 3, "triples": 1, "tetrises": 1})),
        ("fixed-points", json!({"start_level": 18, "level": 20, "score": 608_000})),
        ("head-start", json!({"practice": "head start", "maxout": null, "score": 1_056_580, "start_level": 18})),
        ("hidden-score", json!({"singles": 53, "doubles": 15, "triples": 5, "tetrises": 33, "score": 941_540})),
        ("stuck-clock", json!({"pieces": 48})),
        ("invisible", json!({"partial": true, "lines": 23})),
        ("no-counters-ghosts", json!({"partial": true, "score": 941_540})),
    ] {
        let games = stats_json(&folder.join(name).with_extension("ngf"));
        assert_eq!(games.len(), 1, "{name}");
        assert_has(&games[0], &expected);
        assert_eq!(games[0]["practice"].is_null(), name != "head-start", "{name}");
    }
}
