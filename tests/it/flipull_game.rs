//! Flipull as a game: its timing and rules on the console, its recordings and its screens.

use std::sync::{Arc, LazyLock};

use proptest::prelude::*;
use serde_json::json;
use stackcast::engine::{Command, Engine, Overrides, PlayedStatus};
use stackcast::format::{self, flipull_text, replay};
use stackcast::fs::Folders;
use stackcast::game::flipull::stages::Stages;
use stackcast::game::flipull::{Console, Course, Frame, Goal, Kind, Phase, Problem, Row, pad_towards};
use stackcast::game::{GameKind, Millis, Pad};
use stackcast::render::{BlockMark, Size};
use stackcast::session::Playback;
use stackcast::source::{Player, flipull_line};
use stackcast::stats::{Run, StageResult};
use stackcast::timeline::{AnyRecording, Header, Recording};
use stackcast::view::{Advice, AnyView};

use crate::layouts::{assert_tidy, paint_views, texts};
use crate::support::{assert_has, files_in, fixture, outside_data, read_json, run, seeded, stats_json, wait_for};

/// A console, and every frame that it has shown.
struct Table {
    console: Console,
    frames: Vec<Frame>,
}

impl Table {
    fn new(course: Course) -> Self {
        let console = Console::new(Arc::clone(Stages::built_in()), course).unwrap();
        Self { frames: vec![console.frame()], console }
    }

    /// A started game on an open field. `pile` is its lowest rows, joined by `/`.
    fn with_pile(goal: &str, pile: &str) -> Self {
        let rows: Vec<String> = pile.split('/').map(|row| format!("{row:.<8}\n")).collect();
        let text = format!("{goal}\n{}{}", "........\n".repeat(12 - rows.len()), rows.concat());
        let mut table = Self::new(Course::Single(flipull_text::decode(text.as_bytes()).unwrap()));
        table.deal();
        table
    }

    fn now(&self) -> Frame {
        *self.frames.last().unwrap()
    }

    fn hold(&mut self, pad: Pad, frames: u32) -> &mut Self {
        for _ in 0..frames {
            self.console.step(pad).unwrap();
            self.frames.push(self.console.frame());
        }
        self
    }

    /// Runs on until the game wants a button.
    fn settle(&mut self) -> Frame {
        while self.now().progress.1 > 0 {
            self.hold(Pad::NONE, 1);
        }
        self.now()
    }

    fn deal(&mut self) -> Frame {
        self.hold(Pad::NONE, 1).hold(Pad::A, 1).settle()
    }

    fn throw(&mut self, row: u8) -> Frame {
        let row = Row::new(row).unwrap();
        while self.now().position.row != row {
            self.hold(pad_towards(&self.now(), row), 1).settle();
        }
        self.hold(Pad::A, 1).settle()
    }

    /// Deals, plays the best line, and returns its cost.
    fn solve_stage(&mut self) -> u32 {
        let advice = Advice::now(&self.deal().position);
        let best = advice.best().unwrap();
        best.rows.iter().for_each(|row| _ = self.throw(row.number()));
        best.cost
    }

    fn recording(&self) -> Recording<Frame> {
        Recording {
            header: Header { game: GameKind::Flipull, player: "W".repeat(30), ..Header::default() },
            frames: self.frames.clone(),
        }
    }
}

/// Three Normal stages on the best line, and a fourth that runs out of time.
static NORMAL_RUN: LazyLock<Recording<Frame>> = LazyLock::new(|| {
    let mut table = Table::new(Course::Normal { first: 0 });
    (0..3).for_each(|_| _ = table.solve_stage());
    table.deal();
    table.hold(Pad::NONE, 180 * 60).recording()
});

fn view_at(recording: &Recording<Frame>, time: Millis) -> AnyView {
    let mut playback = Playback::new(vec![vec![AnyRecording::Flipull(recording.clone())]]);
    playback.seek(time);
    let mut view = playback.views(time).remove(0);
    view.advise(true, Advice::now);
    view
}

#[test]
fn a_best_line_takes_exactly_its_cost_on_the_console() {
    for course in [Course::Normal { first: 1 }, Course::Advance { first: 23 }] {
        let mut table = Table::new(course);
        for _ in 0..3 {
            let cost = table.solve_stage();
            assert_eq!((table.now().phase, table.now().spent), (Phase::Cleared, cost));
        }
    }
}

#[test]
fn a_neshawk_input_log_clears_its_stage_on_the_console() {
    let Some(folder) = outside_data("flipull/advance") else { return };
    let mut table =
        Table::new(Course::Single(flipull_text::decode(&std::fs::read(folder.join("00.in")).unwrap()).unwrap()));
    table.deal();
    for line in std::fs::read_to_string(folder.join("00.inputlog.txt")).unwrap().lines() {
        let pad =
            [('U', Pad::UP), ('D', Pad::DOWN), ('A', Pad::A)].into_iter().find(|(letter, _)| line.contains(*letter));
        table.hold(pad.map_or(Pad::NONE, |(_, pad)| pad), 1);
    }
    assert_eq!(table.now().phase, Phase::Clearing);
    assert_eq!((table.settle().phase, table.now().spent), (Phase::Won, 443));
}

#[test]
fn the_first_move_is_accepted_five_frames_after_the_deal() {
    let mut table = Table::new(Course::Normal { first: 0 });
    assert_eq!(table.hold(Pad::A, 1).hold(Pad::UP, 4).now().position.row, Row::FLOOR);
    assert_eq!(table.hold(Pad::UP, 1).now().position.row.number(), 11);
}

#[test]
fn taps_during_a_move_follow_it() {
    let mut table = Table::new(Course::Normal { first: 0 });
    table.deal();
    [Pad::UP, Pad::UP, Pad::UP, Pad::A].into_iter().for_each(|pad| _ = table.hold(pad, 2).hold(Pad::NONE, 2));
    let now = table.hold(Pad::NONE, 40).now();
    assert_eq!((now.position.row.number(), now.phase), (9, Phase::Throwing));
}

#[test]
fn the_moment_of_the_press_decides_the_pile() {
    let deal_after = |frames| Table::new(Course::Normal { first: 0 }).hold(Pad::NONE, frames).deal();
    let (early, late) = (deal_after(10), deal_after(11));
    assert_eq!(early, deal_after(10));
    assert_ne!(early.position.pile, late.position.pile);
    assert_eq!(Stages::built_in().normal(0, late.dealt_from.unwrap(), false).unwrap(), late.position);
}

#[test]
fn having_only_a_wildcard_to_hit_is_a_miss_that_spends_a_spare() {
    // The throw leaves a cross in hand, with only a circle, a triangle and the wildcard to be hit.
    let mut table = Table::with_pile("normal\n3", "35/3321");
    let before = table.now();
    assert!(table.throw(12).had_miss);
    let missed = table.frames.iter().find(|frame| frame.phase == Phase::Miss).unwrap().position;
    assert!(missed.is_stuck() && Row::all().any(|row| missed.after(row).is_some()));
    assert_eq!((table.now().position.held, table.now().lives), (Kind::Wild, before.lives - 1));
}

#[test]
fn the_piles_wildcard_is_a_spare_and_five_at_once_earn_the_next() {
    let after = Table::with_pile("normal\n3", "2323/3232/115111").throw(12);
    assert_eq!((after.lives, after.score, after.rng.wildcard_next), (4 - u8::from(after.had_miss), 3600, true));

    let attempts = Run::of(&NORMAL_RUN.frames).attempts().to_vec();
    for (attempt, next) in attempts.iter().zip(&attempts[1..]).filter(|(attempt, _)| attempt.most_erased() >= 5) {
        assert!(next.problem.pile.blocks().any(|(_, kind)| kind == Kind::Wild), "after stage {}", attempt.stage);
    }
}

#[test]
fn just_and_perfect_clears_are_told_apart() {
    let ending = |target: &str, pile: &str| {
        let mut table = Table::with_pile(&format!("normal\n{target}"), pile);
        let last = table.throw(12);
        let clearing = table.frames.iter().filter(|frame| frame.phase == Phase::Clearing).count();
        (StageResult::of(&last).unwrap(), last.rng.just_clear, clearing)
    };
    assert_eq!(ending("4", "33321"), (StageResult::Just, true, 44));
    assert_eq!(ending("5", "33321"), (StageResult::Clear, false, 44));
    assert_eq!(ending("5", "3321"), (StageResult::Perfect, false, 33 + 96));
}

#[test]
fn an_illegal_throw_changes_nothing_but_uses_up_one_of_advances() {
    let mut table = Table::with_pile("advance\n1 2", "1234/2342");
    let (before, after) = (table.now().position, table.throw(12).position);
    assert_eq!(after, Problem { goal: Goal::Advance { throws: 1 }, ..before });
    assert_eq!(table.throw(12).phase, Phase::Failed);
    assert_eq!(table.deal().phase, Phase::Failed, "a late throw is no continue");
    assert_eq!(table.hold(Pad::NONE, 60).deal().position, before, "a continue starts the stage again");
}

#[test]
fn time_runs_out_but_not_during_a_pause_and_normal_has_three_continues() {
    let mut table = Table::new(Course::Normal { first: 49 });
    table.deal();
    assert_eq!(table.hold(Pad::START, 1).hold(Pad::NONE, 200).now().spent, 0);
    table.hold(Pad::START, 1);
    for ending in [Phase::Failed, Phase::Failed, Phase::Failed, Phase::Over] {
        assert_eq!(table.hold(Pad::NONE, 120 * 60).now().phase, ending);
        table.hold(Pad::NONE, 60).deal();
    }
}

#[test]
fn the_fiftieth_stage_wins_the_game() {
    let mut table = Table::new(Course::Advance { first: 49 });
    table.solve_stage();
    assert_eq!(table.now().phase, Phase::Won);
}

#[test]
fn a_run_reads_back_from_its_replay_with_its_splits() {
    let bytes = replay::encode_flipull(&NORMAL_RUN);
    assert_eq!(format::decode(&bytes).unwrap().games, [AnyRecording::Flipull(NORMAL_RUN.clone())]);
    let file = tempfile::NamedTempFile::new().unwrap();
    std::fs::write(file.path(), bytes).unwrap();
    let stats = &stats_json(file.path())[0];
    assert_has(stats, &json!({"game": "flipull", "mode": "normal", "cleared": 3}));
    let stages = stats["stages"].as_array().unwrap();
    assert!(stages[..3].iter().all(|stage| stage["frames"] == stage["optimum"] && stage["line"] == stage["best_line"]));
    assert_has(&stages[3], &json!({"stage": 4, "result": "failed", "line": []}));
}

#[test]
fn a_version_1_flipull_replay_opens_whole() {
    let path = fixture("flipull-v1.stackcast");
    assert_eq!(run("stats", &[&path]).err, "");
    let mut stats = stats_json(&path).remove(0);
    // Among lines of equal cost, another release may choose another.
    stats["stages"][0].as_object_mut().unwrap().remove("best_line");
    assert_has(&stats, &read_json(&fixture("flipull-v1.expected.json")));
}

#[test]
fn a_problem_plays_as_its_best_line_or_says_that_it_has_none() {
    let problem = Stages::built_in().advance(3).unwrap();
    let file = tempfile::NamedTempFile::new().unwrap();
    std::fs::write(file.path(), format!("\u{feff}{}\r\n", flipull_text::encode(&problem).replace('\n', "\r\n")))
        .unwrap();
    assert_eq!(stats_json(file.path())[0]["stages"][0]["frames"], Advice::now(&problem).best().unwrap().cost);

    std::fs::write(file.path(), flipull_text::encode(&Problem { goal: Goal::Advance { throws: 1 }, ..problem }))
        .unwrap();
    assert!(run("stats", &[&file.path()]).err.contains("has no solution"));
}

#[test]
fn the_engine_records_a_game_and_finds_its_optimum_in_the_background() {
    let data = tempfile::tempdir().unwrap();
    let engine = Engine::start(Folders::new(Some(data.path())).unwrap(), Overrides::default()).unwrap();
    engine.send(Command::SetHints(true));
    engine.send(Command::PlayFlipull { course: Course::Advance { first: 0 }, player: Player::Keyboard });
    [Pad::A, Pad::NONE].into_iter().for_each(|pad| engine.send(Command::Pad(pad)));
    let advised = |view| {
        if let AnyView::Flipull(run) = view {
            run.optimums.first()?.best().cloned().zip(run.hint?.best().cloned())
        } else {
            None
        }
    };
    let (optimum, hint) = wait_for("the solver", || engine.on_air().pop().and_then(advised));
    assert_eq!(optimum, hint);
    engine.send(Command::Pause);
    wait_for("the pause", || {
        matches!(engine.status().played, Some(PlayedStatus::Flipull { paused: true, .. })).then_some(())
    });
    drop(engine);
    let stats = &stats_json(&files_in(&data.path().join("replays"), replay::EXTENSION)[0])[0];
    assert_has(stats, &json!({"name": "Player 1", "source": "keyboard", "mode": "advance"}));
}

#[test]
fn every_screen_is_tidy_and_says_what_it_should() {
    let at = |phase: fn(&Frame) -> bool| NORMAL_RUN.frames.iter().find(|frame| phase(frame)).unwrap().time;
    let mut long = Table::new(Course::Advance { first: 0 });
    (0..30).for_each(|_| _ = long.solve_stage());
    let (long, late) = (long.recording(), Millis::MAX);
    let unsolved = flipull_line::recording(Stages::built_in().advance(49).unwrap(), &[]);
    let cases: [(&Recording<Frame>, Millis, &[&str]); 7] = [
        (
            &NORMAL_RUN,
            at(|frame| frame.phase == Phase::Ready),
            &["BLOCKS LEFT", "TARGET", "OPTIMUM", "HELD", "3:00", "real mechanism"],
        ),
        (&NORMAL_RUN, at(|frame| frame.phase == Phase::Throwing && frame.spent > 500), &["this pile: 0x"]),
        (&NORMAL_RUN, at(|frame| frame.phase == Phase::Clearing), &[]),
        (&NORMAL_RUN, at(|frame| frame.phase == Phase::Cleared), &["PLAYED", "BEST LINE", "±0 frames"]),
        (&NORMAL_RUN, late, &["SPLITS", "Game over", "Failed", "out of time on stage 4"]),
        (&long, late, &["SPLITS", "Unfinished"]),
        (&unsolved, late, &["THROWS"]),
    ];
    for (case, (recording, time, expected)) in cases.into_iter().enumerate() {
        let view = [view_at(recording, time)];
        for layout in ["full", "compact", "duel", "column"] {
            let painted = paint_views(layout, &view, Size::FULL_HD);
            assert_tidy(&painted, Size::FULL_HD, &format!("case {case} of {layout}"));
            let shown: Vec<String> = texts(&painted).into_iter().map(|(text, _)| text).collect();
            assert!(
                matches!(layout, "duel" | "column")
                    || expected.iter().all(|text| shown.iter().any(|shown| shown.contains(text))),
                "case {case}: {shown:?}"
            );
        }
    }
}

#[test]
fn the_four_kinds_differ_in_shape_and_in_colour() {
    let blocks = paint_views("full", &[view_at(&NORMAL_RUN, Millis(60))], Size::FULL_HD).scene.blocks;
    let colours = [BlockMark::Circle, BlockMark::Cross, BlockMark::Triangle, BlockMark::Square]
        .map(|mark| blocks.iter().find(|block| block.mark == mark).unwrap().body);
    assert!((1..4).all(|index| !colours[..index].contains(&colours[index])));
}

proptest! {
    #![proptest_config(seeded(16))]

    #[test]
    fn mashing_buttons_breaks_nothing_and_every_frame_is_recorded(
        first in 0..50_u8, is_advance: bool, inputs in proptest::collection::vec((prop_oneof![Just(128), Just(8), Just(4), any::<u8>()], 1..60_u32), 120)
    ) {
        let mut table = Table::new(if is_advance { Course::Advance { first } } else { Course::Normal { first } });
        inputs.into_iter().for_each(|(pad, frames)| _ = table.hold(Pad(pad), frames));
        let recording = table.recording();
        prop_assert!(Run::of(&recording.frames).attempts().iter().all(|attempt| attempt.problem.pile.count() >= 16));
        prop_assert_eq!(format::decode(&replay::encode_flipull(&recording)).unwrap().games, [AnyRecording::Flipull(recording)]);
    }
}

proptest! {
    #![proptest_config(seeded(64))]

    /// The checksum is made to fit, so that the damage reaches the frames.
    #[test]
    fn any_change_to_a_frame_is_refused_or_can_be_drawn(changes in proptest::collection::vec((0..100_u8, prop_oneof![0..13_u8, any::<u8>()]), 1..6)) {
        let mut bytes = replay::encode_flipull(&Recording { frames: NORMAL_RUN.frames[..40].to_vec(), header: NORMAL_RUN.header.clone() });
        let payload: Vec<u8> = [16, changes.len() as u8].into_iter().chain(changes.into_iter().flat_map(<[u8; 2]>::from)).collect();
        let chunk = [b"P".as_slice(), &(payload.len() as u32).to_le_bytes(), &payload].concat();
        bytes.extend(chunk.iter().copied().chain(crc32fast::hash(&chunk).to_le_bytes()));
        let AnyRecording::Flipull(recording) = format::decode(&bytes).unwrap().games.remove(0) else { panic!("another game") };
        let painted = paint_views("full", &[view_at(&recording, Millis::MAX)], Size { width: 320, height: 180 });
        prop_assert!(painted.scene.blocks.iter().all(|block| block.rect.is_finite()));
    }
}
