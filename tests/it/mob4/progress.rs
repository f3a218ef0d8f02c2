//! Grades, the exam, unlocks and the game's record tables.

use stackcast::game::mob4::{
    Cap, Class, Conditions, Difficulty, Ending, Exam, ExamResult, Frame, Grade, Level, Mode, Outcome, Phase, Roll,
    Rules, Switches, System, Ticks,
};
use stackcast::library::players::{Change, Closed, Save};

const NAME: &str = "Player 1";

#[test]
fn there_are_105_grade_names() {
    let mut names: Vec<String> = (0..=120).map(|grade| Grade(grade).to_string()).collect();
    assert_eq!(
        [100, 104, 105, 110, 115, 119, 120].map(|grade| &names[grade]),
        ["GM", "GM", "GM+", "ΩM", "ΩM+", "ΩM+", "☥M"]
    );
    names.dedup();
    let expected =
        "9 8 7 6 5 4 3 2 1  F1 F2 F3 F4 F5 F6 F7 F8 F9  D1 D2 D3 D4 D5 D6 D7 D8 D9  C1 C2 C3 C4 C5 C6 C7 C8 C9
        B1 B2 B3 B4 B5 B6 B7 B8 B9  A1 A2 A3 A4 A5 A6 A7 A8 A9  S1 S2 S3 S4 S5 S6 S7 S8 S9  X1 X2 X3 X4 X5 X6 X7 X8 X9
        V1 V2 V3 V4 V5 V6 V7 V8 V9  Ω1 Ω2 Ω3 Ω4 Ω5 Ω6 Ω7 Ω8 Ω9  ☥1 ☥2 ☥3 ☥4 ☥5 ☥6 ☥7 ☥8 ☥9  M GM GM+ ΩM ΩM+ ☥M";
    assert_eq!((names.len(), &names), (105, &expected.split_whitespace().map(str::to_owned).collect()));
    let classes = [0, 3, 8, 9, 12, 17, 98, 99, 120].map(|grade| Grade(grade).class().to_string());
    assert_eq!(classes, ["#-", "#", "#+", "F-", "F", "F+", "☥+", "M", "☥M"]);
    let crosses = [(Mode::Hell, 0), (Mode::Hell, 9), (Mode::Hell, 10), (Mode::Pandemonium, 1), (Mode::Pandemonium, 10)];
    assert_eq!(
        crosses.map(|(mode, grade)| mode.grade_name(Grade(grade)).unwrap_or_default()),
        ["", "🜏9", "🜏m", "🜏m1", "🜏mm"]
    );
}

#[test]
fn the_lowest_cap_holds_a_perfect_game_down() {
    let grade = |qualified: Option<u8>, points: Option<u16>, is_cleared: bool| {
        let rules = Rules { qualified: qualified.map(Class), ..Rules::default() };
        let mut frame = Frame { roll: points.map(|points| Roll { left: Ticks(0), points }), ..Frame::default() };
        let parts = &mut frame.grading;
        (parts.internal, parts.segment_cools, parts.tetris_cools, parts.survival) = (30, 30, 30, 30);
        frame.phase = Phase::Over(if is_cleared { Ending::Cleared } else { Ending::TopOut });
        (frame.grade(&rules).0, frame.binding_cap(&rules))
    };
    assert_eq!(grade(None, Some(20), true), (99, Some(Cap::NoPlayerFile)));
    assert_eq!(grade(Some(38), None, false), (99, Some(Cap::BeforeRoll)));
    assert_eq!(grade(Some(38), Some(7), true), (107, Some(Cap::RollPoints)));
    assert_eq!(grade(Some(33), Some(20), true), (105, Some(Cap::Qualification)));
    assert_eq!(grade(Some(35), Some(20), true), (115, Some(Cap::Qualification)));
    assert_eq!(grade(Some(36), Some(20), false), (119, Some(Cap::RollNotSurvived)));
    assert_eq!(grade(Some(36), Some(20), true), (120, None));
}

/// The last verdict, and then the qualified class and the precedent. Every earlier game leaves the series open.
#[track_caller]
fn sit(precedent: Option<u8>, results: &[u8]) -> (ExamResult, u8, Option<u8>) {
    let mut exam = Exam { qualified: Class(10), precedent: precedent.map(Class), series: Vec::new() };
    let mut verdicts: Vec<ExamResult> = results.iter().map(|&class| exam.enter(Class(class), false)).collect();
    let last = verdicts.pop().unwrap();
    assert!(verdicts.iter().all(|&verdict| verdict == ExamResult::Open), "{verdicts:?}");
    assert_eq!(exam.series.len(), if last == ExamResult::Open { results.len() } else { 0 });
    (last, exam.qualified.0, exam.precedent.map(|class| class.0))
}

#[test]
fn a_first_series_earns_a_try_a_caution_or_nothing() {
    assert_eq!(sit(None, &[30, 30, 30, 30]), (ExamResult::Open, 10, None));
    assert_eq!(sit(None, &[11, 0, 11, 0, 10]), (ExamResult::Try, 10, Some(11)));
    assert_eq!(sit(None, &[11, 0, 10, 0, 10]), (ExamResult::Steady, 10, None));
    assert_eq!(sit(None, &[8; 5]), (ExamResult::Steady, 10, None));
    assert_eq!(sit(None, &[7; 5]), (ExamResult::Caution, 10, Some(7)));
}

#[test]
fn a_try_ends_in_promotion_as_soon_as_the_average_is_there_or_fails_after_five() {
    assert_eq!(sit(Some(12), &[18, 17]), (ExamResult::Promotion, 12, None));
    assert_eq!(sit(Some(12), &[0, 0, 12, 12, 12]), (ExamResult::Promotion, 12, None));
    assert_eq!(sit(Some(12), &[12, 11, 11, 11, 11]), (ExamResult::TryFailed, 10, None));
}

#[test]
fn a_caution_is_lifted_or_ends_in_demotion() {
    assert_eq!(sit(Some(5), &[8, 8, 8]), (ExamResult::WarningLifted, 10, None));
    assert_eq!(sit(Some(5), &[7; 5]), (ExamResult::Demotion, 9, None));
}

fn with_file() -> Save {
    let mut save = Save::default();
    save.apply(&Change::CreateFile(NAME.to_owned()));
    save
}

/// What the game opened, and its place in the records.
fn finish(save: &mut Save, rules: Rules, grade: u8, level: u16, time: u32) -> (Option<Mode>, Option<u8>) {
    let outcome = Outcome { rules, grade: Grade(grade), level: Level(level), time: Ticks(time), is_cleared: true };
    let awards = save.apply(&Change::Finish { player: NAME.to_owned(), has_file: true, outcome });
    (awards.opened, awards.place)
}

fn of(mode: Mode) -> Rules {
    Rules { mode, ..Rules::default() }
}

#[test]
fn points_open_pandemonium_and_then_activation_stage_by_stage() {
    let mut save = with_file();
    let check = |save: &Save, mode, stage| save.check(Some(NAME), &Rules { stage, ..of(mode) }, false);
    assert_eq!(check(&save, Mode::Pandemonium, 1), Err(Closed::Locked(Mode::Pandemonium)));
    // Grade 104 is stored as 100, and gives 500 points.
    let opened: Vec<_> = (0..20).map(|_| finish(&mut save, of(Mode::Heaven), 104, 1000, 1).0).collect();
    assert_eq!((opened[9], opened[19]), (Some(Mode::Pandemonium), Some(Mode::Activation)));
    assert_eq!(opened.iter().flatten().count(), 2);
    assert_eq!((check(&save, Mode::Activation, 1), check(&save, Mode::Activation, 2)), (Ok(()), Err(Closed::Stage(2))));
    finish(&mut save, of(Mode::Activation), 0, 0, 1);
    assert_eq!(check(&save, Mode::Activation, 2), Ok(()));
    assert_eq!(save.check(None, &of(Mode::Activation), false), Err(Closed::Locked(Mode::Activation)));
    assert_eq!(save.check(None, &Rules { stage: 15, ..of(Mode::Activation) }, true), Ok(()));
}

#[test]
fn level_500_in_hell_opens_pandemonium_at_once() {
    let mut save = with_file();
    assert_eq!(finish(&mut save, of(Mode::Hell), 4, 499, 1).0, None);
    assert_eq!(finish(&mut save, of(Mode::Hell), 5, 500, 1).0, Some(Mode::Pandemonium));
    assert_eq!(save.file(NAME).unwrap().progress(Mode::Hell, Conditions::default()).points, 249 + 250 + 2500);
}

#[test]
fn each_set_of_cheats_and_switches_has_its_own_progress() {
    let all = Difficulty::ALL.into_iter().flat_map(|difficulty| {
        (0..8).map(move |bits| Conditions {
            difficulty,
            big_block: bits & 1 == 1,
            max_gravity: bits & 2 == 2,
            switches: if bits & 4 == 4 { Switches::WIKI } else { Switches::V1_5 },
        })
    });
    let mut save = with_file();
    for (grade, conditions) in (1..).zip(all.clone()) {
        finish(&mut save, Rules { conditions, ..of(Mode::Heaven) }, grade, 0, 1);
    }
    let points = all.map(|conditions| save.file(NAME).unwrap().progress(Mode::Heaven, conditions).points);
    assert!(points.eq((1..=40).map(|grade| 5 * grade)));
}

#[test]
fn records_rank_by_grade_level_and_time_and_bar_cheats() {
    let (mut save, heaven) = (with_file(), of(Mode::Heaven));
    let games = [(9, 100, 36_000), (27, 300, 36_000), (27, 300, 35_999), (27, 301, 50_000), (28, 10, 50_000)];
    let places = games.map(|(grade, level, time)| finish(&mut save, heaven, grade, level, time).1);
    assert_eq!(places, [None, Some(2), Some(1), Some(1), Some(1)]);
    let conditions = Conditions { big_block: true, ..Conditions::default() };
    assert_eq!(finish(&mut save, Rules { conditions, ..heaven }, 120, 1000, 1).1, None);
    assert_eq!(save.table(Mode::Heaven, System::Drs, Switches::V1_5).entries[0].grade, Grade(27));
    assert_eq!(save.table(Mode::Heaven, System::SrsX, Switches::WIKI).entries[0].grade, Grade(27));
}
