//! The tracker against each kind of trap, one at a time.

use stackcast::game::tetris::{Clear, Console, Field, Frame, Level, Lines, Rules, Score, Setup};
use stackcast::game::{Millis, Pad, Region};
use stackcast::stats::{Analysis, Target};
use stackcast::timeline::{Ending, Header, Recording};

use crate::support::script::Script;
use crate::support::{DEMO, ngf, tetris};

fn clear_counts(script: &Script) -> [u32; 4] {
    let analysis = script.analyse();
    assert_eq!(analysis.stats().totals, script.truth);
    Clear::ALL.map(|clear| analysis.stats().clears.count(clear))
}

#[test]
fn a_clear_is_on_air_in_its_own_frame() {
    let mut script = Script::at(0, 0, 18);
    script.unseen(4).hold(1);
    assert_eq!(script.shown(), [(0, 0), (22_800, 4)]);
}

#[test]
fn lines_misread_for_seconds_never_reach_the_screen() {
    for frames in [1, 5, 200] {
        let mut script = Script::at(400_000, 98, 18);
        script.clear(1).unseen(1).read(401_520, 488, frames).hold(20).clear(4);
        assert_eq!(script.shown(), [(400_000, 98), (400_760, 99), (401_520, 100), (424_320, 104)]);
        assert_eq!(clear_counts(&script), [2, 0, 0, 1]);
    }
}

#[test]
fn lines_misread_upwards_with_no_clear_heal_downwards() {
    for wrong in [488, 101] {
        let mut script = Script::at(400_000, 99, 18);
        script.read(400_000, wrong, 50).hold(5).clear(1);
        assert_eq!(clear_counts(&script), [1, 0, 0, 0]);
        assert_eq!(script.analyse().stats().clears.lines(), 1);
    }
}

#[test]
fn a_tetris_read_first_as_a_double_is_one_tetris() {
    for display in [|score| score, |score: u32| score.min(999_999)] {
        let mut script = Script { display, ..Script::at(990_000, 200, 26) };
        script.clear(4).unseen(4);
        script.read(display(script.truth.score.0), 206, 3).hold(20);
        assert_eq!(clear_counts(&script), [0, 0, 0, 2]);
    }
}

#[test]
fn score_and_lines_may_come_in_either_order() {
    for (score, lines) in [(1905, 0), (0, 2)] {
        for frames in [1, 4, 30] {
            let mut script = Script::at(0, 0, 18);
            script.read(score, lines, frames).unseen(2).truth.score.0 += 5;
            script.hold(5);
            assert_eq!(clear_counts(&script), [0, 1, 0, 0]);
            assert_eq!(script.analyse().stats().clears.drop_points(), 5);
        }
    }
}

#[test]
fn a_misread_score_is_no_maxout_wrap_or_new_game() {
    for (wrong, frames) in [(1_045_600, 2), (1_045_600, 300), (0, 20), (845_600, 300), (45_608, 30)] {
        let mut script = Script::at(0, 0, 18);
        script.clear(4).clear(4).read(wrong, 8, frames).hold(20).clear(1);
        assert_eq!(clear_counts(&script), [1, 0, 0, 2]);
        assert!(script.shown().iter().all(|&(score, _)| score < 50_000), "{wrong}");
        assert_eq!(script.analyse().stats().clears.drop_points(), 0);
    }
}

#[test]
fn a_first_frame_that_is_misread_does_not_set_the_start() {
    let mut script = Script::at(0, 0, 18);
    script.clear(4).frames[0] =
        Frame { score: Some(Score(888_888)), lines: Some(Lines(88)), level: Some(Level(13)), ..script.frames[0] };
    assert_eq!(clear_counts(&script), [0, 0, 0, 1]);
    assert_eq!(script.analyse().stats().start_level, Some(Level(18)));
}

#[test]
fn the_true_score_survives_every_kind_of_display() {
    let displays: [fn(u32) -> u32; 4] =
        [|score| score, |score| score.min(999_999), |score| score % 1_600_000, |score| score % 1_000_000];
    for (display, start) in displays.into_iter().zip([18, 29, 39, 0]) {
        let mut script = Script { display, ..Script::at(0, 0, start) };
        for rows in [4, 1, 1, 2, 1, 3, 1].into_iter().cycle().take(770) {
            script.clear(rows);
        }
        assert!(script.truth.lines > Lines(1400) && script.truth.score > Score(7_000_000));
        assert_eq!(clear_counts(&script), [440, 110, 110, 110], "start {start}");
        assert!(script.analyse().stats().maxout.is_some());
    }
}

#[test]
fn a_score_that_falls_back_to_the_cap_counts_on() {
    let mut script = Script::at(1_480_000, 300, 36);
    script.unseen(4).read(999_999, 304, 60).unseen(1).read(999_999 + 1480, 305, 20);
    assert_eq!(clear_counts(&script), [1, 0, 0, 1]);
}

#[test]
fn wrong_level_digits_and_three_digit_lines_change_nothing() {
    let mut script = Script::at(0, 0, 18);
    (0..260).for_each(|_| _ = script.clear(4));
    for frame in &mut script.frames {
        frame.lines = frame.lines.map(|lines| Lines(lines.0 % 1000));
        frame.level = frame.level.map(|level| if level >= Level(30) { Level(14) } else { level });
    }
    assert_eq!(clear_counts(&script), [0, 0, 0, 260]);
}

#[test]
fn a_game_joined_on_wrong_level_digits_learns_its_level_from_the_score() {
    let mut script = Script::at(1_200_000, 262, 32);
    script.clear(1).frames.iter_mut().for_each(|frame| frame.level = Some(Level(14)));
    assert_eq!(clear_counts(&script), [1, 0, 0, 0]);
}

#[test]
fn level_255_is_played_through_although_it_reads_as_unknown() {
    let mut script = Script::at(0, 3285, 254);
    (0..5).for_each(|_| _ = script.clear(4));
    script.frames.iter_mut().for_each(|frame| frame.level = frame.level.filter(|&level| level != Level(255)));
    assert_eq!((clear_counts(&script), script.truth.level), ([0, 0, 0, 5], Level(0)));
}

#[test]
fn a_game_joined_late_has_a_fair_tetris_rate_and_is_marked_partial() {
    let mut script = Script::at(700_000, 150, 21);
    let analysis = script.clear(4).clear(1).analyse();
    let stats = analysis.stats();
    assert_eq!((stats.clears.tetris_rate(), stats.start_level, stats.is_partial()), (Some(0.8), None, true));
    assert_eq!(stats.milestone(Target::Transition), None);
}

#[test]
fn a_few_lost_clears_are_worked_out_and_many_are_bridged() {
    let mut script = Script::at(0, 0, 18);
    script.clear(4).unseen(2).unseen(2).blackout(Millis(4000)).hold(20);
    assert_eq!(clear_counts(&script), [0, 2, 0, 1]);
    (0..9).for_each(|_| _ = script.unseen(3));
    script.blackout(Millis(60_000)).hold(20).clear(1);
    assert_eq!(clear_counts(&script), [1, 2, 0, 1]);
    assert!(script.analyse().stats().clears_are_partial());
}

#[test]
fn a_loaded_save_state_is_followed() {
    let mut script = Script::at(0, 0, 18);
    let saved = script.clear(4).truth;
    script.clear(4).clear(2).truth = saved;
    assert_eq!(script.hold(120).clear(1).analyse().stats().totals, script.truth);
}

/// Pieces stacked in the middle until one no longer fits.
fn untouched_game() -> Vec<Frame> {
    let console =
        Console::new(Region::Ntsc, Rules { start_level: Level(18), ..Rules::default() }, Setup::after_menus(5));
    Recording::played(Header::default(), console, |_| Some(Pad::NONE)).frames
}

fn without_curtain() -> Vec<Frame> {
    let mut frames = untouched_game();
    let curtain = frames.iter().position(|frame| frame.field.shape().full_rows().contains(0)).unwrap();
    let still = frames[curtain - 1];
    frames[curtain..].iter_mut().for_each(|frame| *frame = Frame { time: frame.time, ..still });
    frames
}

fn ending_before_finish(frames: &[Frame]) -> Option<Ending> {
    let mut analysis = Analysis::default();
    frames.iter().for_each(|frame| analysis.push(frame));
    analysis.stats().end.map(|(ending, _)| ending)
}

#[test]
fn a_top_out_is_seen_with_or_without_a_curtain_and_counts_its_last_piece() {
    let pieces: u16 = untouched_game().last().unwrap().counts.iter().flatten().sum();
    for frames in [untouched_game(), without_curtain()] {
        assert_eq!(ending_before_finish(&frames), Some(Ending::TopOut));
        let bare: Vec<Frame> =
            frames.iter().map(|frame| Frame { counts: [None; 7], current: None, ..*frame }).collect();
        assert_eq!(
            [frames, bare].map(|frames| Analysis::of_frames(&frames).stats().pieces.total()),
            [u32::from(pieces); 2]
        );
    }
}

#[test]
fn a_pause_at_the_top_is_no_top_out() {
    let mut frames = without_curtain();
    frames.truncate(frames.iter().position(|frame| frame.field.shape().reaches_top()).unwrap() + 1);
    let last = *frames.last().unwrap();
    frames.push(Frame { time: last.time + Millis(20), ..Frame::default() });
    frames.push(Frame { time: last.time + Millis(30_000), ..last });
    assert_eq!(ending_before_finish(&frames), None);
}

#[test]
fn a_white_flash_is_no_curtain() {
    let mut frames = DEMO.frames[..2000].to_vec();
    frames[1000].field = Field::from_text(&"1111111111/".repeat(20)).unwrap();
    assert_eq!(ending_before_finish(&frames), None);
    assert_eq!(Analysis::of_frames(&frames).stats().pieces, Analysis::of_frames(&DEMO.frames[..2000]).stats().pieces);
}

#[test]
fn a_block_that_changes_colour_for_a_frame_keeps_its_own() {
    let (steady, flickering) = (Field::from_text("2233......").unwrap(), Field::from_text("2133......").unwrap());
    let mut analysis = Analysis::default();
    for (frame, field) in Script::at(0, 0, 18).frames.iter().zip([steady, steady, flickering]) {
        analysis.push(&Frame { field, ..*frame });
    }
    assert_eq!(analysis.shown(Millis(66)).unwrap().field, steady);
    assert_eq!(analysis.shown(Millis(500)).unwrap().field, flickering, "a change that lasts is shown");
}

/// The demo as a cartridge shows it, with `fault` applied for `span` from well past the max-out.
fn capped_demo(span: Millis, fault: impl Fn(&mut Frame, Frame)) -> Analysis {
    let mut frames = DEMO.frames.clone();
    frames.iter_mut().for_each(|frame| frame.score = frame.score.min(Some(Score::CAP)));
    let start = frames.iter().position(|frame| frame.lines > Some(Lines(250))).unwrap() + 40;
    let first = frames[start];
    frames[start..].iter_mut().take_while(|frame| frame.time < first.time + span).for_each(|frame| fault(frame, first));
    Analysis::of_frames(&frames)
}

#[test]
fn at_the_cap_the_board_outweighs_lines_that_are_misread_for_seconds() {
    for wrong_by in [1, 3, 400] {
        let analysis =
            capped_demo(Millis(4000), |frame, _| frame.lines = frame.lines.map(|lines| lines.plus(wrong_by)));
        assert_eq!(analysis.stats().totals, Analysis::of(&DEMO).stats().totals);
    }
}

#[test]
fn at_the_cap_lines_catch_up_after_a_frozen_picture() {
    let analysis = capped_demo(Millis(15_000), |frame, first| *frame = Frame { time: frame.time, ..first });
    let (stats, truth) = (analysis.stats(), Analysis::of(&DEMO).stats().totals);
    assert_eq!((stats.totals.lines, stats.totals.level, stats.clears_are_partial()), (truth.lines, truth.level, true));
}

#[test]
fn a_piece_drawn_a_frame_after_its_counter_rises_counts_once() {
    let mut frames = Vec::new();
    for pair in DEMO.frames[..6000].windows(2) {
        if pair[0].counts != pair[1].counts {
            frames.extend([Frame { field: pair[0].field, ..pair[1] }; 2]);
        }
        frames.push(pair[1]);
    }
    assert_eq!(Analysis::of_frames(&frames).stats().pieces, Analysis::of_frames(&DEMO.frames[..6000]).stats().pieces);
}

#[test]
fn two_games_under_one_id_are_told_apart() {
    let contents =
        stackcast::format::decode(&[ngf(2, &DEMO.frames[..3000]), ngf(2, &DEMO.frames[..900])].concat()).unwrap();
    assert_eq!(tetris(&contents.games).iter().map(|game| game.frames.len()).collect::<Vec<_>>(), [3000, 900]);
}
