//! Each of the wiki's switches, off and on. Those of the cards are with the cards.

use stackcast::game::mob4::{
    Active, Buttons, Class, Console, Deck, Difficulty, Exam, Frame, Kind, Level, Mode, Outcome, PlayerFile, Rules,
    Speed, Switch, Ticks,
};

use super::{dealing, drop_on, off_and_on};

fn speed_at(rules: Rules, level: u16, boosts: u8) -> Speed {
    let mut frame = Frame { level: Level(level), ..Frame::default() };
    frame.grading.boosts = boosts;
    Speed::of(&rules, &frame)
}

fn delays(speed: Speed) -> [u8; 5] {
    [speed.are, speed.line_are, speed.das, speed.lock, speed.line_clear]
}

/// Jaftaws from level 0 until the first section is left.
fn first_section(rules: Rules) -> Frame {
    let mut console = dealing(rules, Kind::I, &[]);
    while console.frame().level < Level(100) {
        console.step(Buttons::CW);
        drop_on(&mut console, &"11111.1111/".repeat(4));
    }
    *console.frame()
}

#[test]
fn cool_limits_cap_the_cools_in_place_of_the_boosts() {
    for (difficulty, limit, boosts) in [(Difficulty::Beginner, 1, 0), (Difficulty::Novice, 2, 1)] {
        let [off, on] = off_and_on(Mode::Heaven, difficulty, Switch::CoolLimits, |rules| first_section(rules).grading);
        assert_eq!((off.segment_cools, off.tetris_cools, off.boosts), (3, 3, boosts));
        assert_eq!((on.segment_cools, on.tetris_cools, on.boosts), (limit, limit, on.total().0 / 5));
        assert!(on.boosts > 0);
    }
}

#[test]
fn beginner_speed_cap_holds_the_delays_of_level_500() {
    let at_900 =
        |mode, level| off_and_on(mode, level, Switch::BeginnerSpeedCap, |rules| delays(speed_at(rules, 900, 0)));
    assert_eq!(at_900(Mode::Hell, Difficulty::Beginner), [[5, 6, 6, 8, 2], [6, 9, 6, 12, 4]]);
    assert_eq!(at_900(Mode::Pandemonium, Difficulty::Beginner), [[2, 3, 1, 3, 1], [4, 5, 4, 7, 1]]);
    assert_eq!(at_900(Mode::Hell, Difficulty::Novice), [[5, 6, 6, 8, 2]; 2]);
}

#[test]
fn spin_per_clear_counts_clears_and_not_lines() {
    // An O, walled in and roofed, that clears two rows: three credits in v1.5, and one by the wiki.
    let cools_after_each = |rules| {
        let mut console = dealing(rules, Kind::O, &[]);
        [(); 3].map(|()| {
            let active = console.frame().active.unwrap();
            console.frame_mut().active = Some(Active { placed: active.placed.moved(0, 18), ..active });
            drop_on(&mut console, "....1...../1111..1111/1111..1111");
            console.frame().grading.tetris_cools
        })
    };
    assert_eq!(
        off_and_on(Mode::Heaven, Difficulty::Standard, Switch::SpinPerClear, cools_after_each),
        [[1, 2, 3], [0, 0, 1]]
    );
}

#[test]
fn fixed_roll_speed_ignores_the_boosts() {
    let rolls = |rules| [(1000, 0), (1000, 20), (999, 0)].map(|(level, boosts)| delays(speed_at(rules, level, boosts)));
    let [off, on] = off_and_on(Mode::Heaven, Difficulty::Standard, Switch::FixedRollSpeed, rolls);
    assert_eq!(off, [[8, 14, 8, 17, 6], [6, 9, 6, 10, 2], [14, 14, 10, 22, 6]]);
    assert_eq!(on, [[6, 10, 6, 12, 4], [6, 10, 6, 12, 4], off[2]]);
}

#[test]
fn strict_exam_wants_five_games_and_a_higher_average_and_never_demotes() {
    let exams = |classes: &[u8]| {
        off_and_on(Mode::Heaven, Difficulty::Standard, Switch::StrictExam, |rules| {
            let mut file = PlayerFile::new("Player 1".to_owned());
            for &class in classes {
                let grade = stackcast::game::mob4::Grade(class * 3);
                file.enter(&Outcome { rules, grade, level: Level(0), time: Ticks(0), is_cleared: false });
            }
            let Exam { qualified, precedent, .. } =
                file.progress(rules.mode, rules.conditions).record(rules.system).exam;
            (qualified.0, precedent.map(|Class(class)| class))
        })
    };
    assert_eq!(exams(&[9; 8]), [(9, None), (0, Some(9))]);
    assert_eq!(exams(&[9; 10]), [(9, None), (0, None)]);
    let promoted = [[9; 5], [10; 5]].concat();
    assert_eq!(exams(&promoted)[1], (9, None));
    assert_eq!(exams(&[promoted, vec![0; 15]].concat()), [(8, None), (9, None)]);
}

#[test]
fn long_activation_waits_a_piece_longer_and_rolls_later_and_longer() {
    let locks_until = |console: &mut Console, is_there: fn(&Frame) -> bool| {
        while !is_there(console.frame()) {
            drop_on(console, "");
        }
        console.frame().locks
    };
    let story = |rules| {
        let mut console = dealing(rules, Kind::O, &[1]);
        console.frame_mut().cards.deck = Deck(std::array::from_fn(|index| u8::from(index == 0)));
        let drawn = locks_until(&mut console, |frame| frame.cards.attack.is_some());
        super::run_until(&mut console, |frame| frame.cards.attack.is_none());
        console.step(Buttons::NONE);
        (drawn, locks_until(&mut console, |frame| frame.roll.is_some()), Console::roll_length(&rules).0)
    };
    let stories = off_and_on(Mode::Activation, Difficulty::Standard, Switch::LongActivation, story);
    assert_eq!(stories, [(29, 29, 1200), (30, 45, 3000)]);
}

#[test]
fn printed_tables_have_the_wikis_gravity_and_decay() {
    let figures = |rules| {
        let decay = |internal| {
            let mut console = dealing(rules, Kind::O, &[]);
            (console.frame_mut().grading.internal, console.frame_mut().grading.points) = (internal, 1000);
            console.step(Buttons::NONE);
            1000 - console.frame().grading.points
        };
        ([69, 70, 80].map(|level| speed_at(rules, level, 0).gravity), [0, 1, 2, 3].map(decay))
    };
    let [off, on] = off_and_on(Mode::Heaven, Difficulty::Standard, Switch::PrintedTables, figures);
    assert_eq!((off, on), (([8, 16, 24], [144, 225, 225, 360]), ([8, 6, 24], [144, 255, 255, 360])));
}
