//! Flipull's solver, stages, text formats and commands.

use std::collections::HashSet;
use std::fs;
use std::num::NonZero;
use std::path::Path;
use std::sync::atomic::AtomicBool;

use proptest::collection::vec;
use proptest::prelude::*;
use proptest::sample::{Index, select};
use stackcast::format::{flipull_rom, flipull_text};
use stackcast::game::flipull::solver::{Cancelled, Solver, plain, solve};
use stackcast::game::flipull::stages::{LAYOUTS, STAGES, StageError, Stages};
use stackcast::game::flipull::{Cell, Goal, Kind, Layout, Obstacle, Options, Pile, Problem, Row, Seed, throw_frames};
use stackcast::source::rom;
use stackcast::source::seed_search::{Query, SEEDS, SeedSearch};
use tempfile::TempDir;

use crate::support::{outside_data, run, seeded, wait_for};

static GO_ON: AtomicBool = AtomicBool::new(false);

/// The rows after the header, split into `N` fields. Only the last may be quoted.
fn csv<const N: usize>(path: &Path, count: usize) -> Vec<[String; N]> {
    let fields = |line: &str| line.splitn(N, ',').map(|field| field.replace('"', "")).collect::<Vec<_>>().try_into();
    let rows: Vec<_> = fs::read_to_string(path).unwrap().lines().skip(1).map(|line| fields(line).unwrap()).collect();
    assert_eq!(rows.len(), count, "{}", path.display());
    rows
}

fn options(flags: &str) -> Options {
    Options {
        forbid_five: flags.contains("--forbid-five"),
        forbid_just: flags.contains("--forbid-just"),
        last_stage: flags.contains("--last-stage"),
        max_cost: flags.split_once("--max-cost ").map(|(_, most)| most.parse().unwrap()),
    }
}

fn rows(text: &str) -> Vec<Row> {
    text.trim().split(',').map(|row| Row::new(row.parse().unwrap()).unwrap()).collect()
}

fn sample_text() -> String {
    flipull_text::encode(&Stages::built_in().normal(0, Seed(0x1989), false).unwrap())
}

/// The right size and mapper, with every other byte `fill`.
fn blank_rom(fill: u8) -> Vec<u8> {
    [&b"NES\x1a\x02\x04\x31"[..], &[0; 9], &[fill; 0x10000]].concat()
}

#[test]
fn every_published_problem_gets_the_published_cost() {
    let Some(data) = outside_data("flipull") else { return };
    for [file, flags, cost, published] in csv(&data.join("expected.csv"), 92) {
        let problem = flipull_text::decode(&fs::read(data.join(&file)).unwrap()).unwrap();
        let found = solve(&problem, options(&flags), &GO_ON).unwrap();
        assert_eq!(found.as_ref().map(|found| found.cost), cost.parse().ok(), "{file} {flags}");
        if let Some(found) = found {
            assert_eq!(problem.replay(&found.rows, options(&flags)), Some(found.cost), "{file} {flags}");
            assert_eq!(problem.replay(&rows(&published), options(&flags)), Some(found.cost), "{file} {flags}");
        }
    }
}

#[test]
fn throws_take_the_measured_frames() {
    let Some(data) = outside_data("flipull") else { return };
    for [from, column, row, frames] in csv(&data.join("throw_cost.csv"), 267) {
        let last = Cell { column: column.as_bytes()[0] - b'A', row: rows(&row)[0] };
        assert_eq!(throw_frames(rows(&from)[0], last).to_string(), frames, "from row {from} to {last}");
    }
}

#[test]
fn a_rom_gives_the_published_deals_and_advance_stages() {
    let Some(data) = outside_data("flipull/deal") else { return };
    let (stages, warning) = rom::load(&data.join("synthetic.nes")).unwrap();
    assert!(warning.unwrap().contains("synthetic.nes: the checksum is") && !stages.is_built_in());
    for [stage, seed, wild, target, grid] in csv(&data.join("deals.csv"), 200) {
        let problem = stages.normal(stage.parse().unwrap(), seed.parse().unwrap(), wild == "1").unwrap();
        assert_eq!(flipull_text::encode(&problem), format!("normal/{target}/{grid}/").replace('/', "\n"), "{seed}");
    }
    for [stage, held, throws, grid] in csv(&data.join("advance.csv"), 50) {
        let problem = stages.advance(stage.parse().unwrap()).unwrap();
        assert_eq!(flipull_text::encode(&problem), format!("advance/{held} {throws}/{grid}/").replace('/', "\n"));
    }
}

#[test]
fn the_search_lists_the_published_seeds() {
    let Some(data) = outside_data("flipull/deal") else { return };
    let path = data.join("synthetic.nes");
    let (stages, _) = rom::load(&path).unwrap();
    for (published, threads) in csv::<6>(&data.join("top_seeds.csv"), 10).chunks(5).zip(["--threads 1", ""]) {
        let flags = &published[0][1];
        let ran = run(&format!("flipull search --stage 1 --top 5 {flags} {threads} --rom"), &[&path]);
        assert_eq!((ran.status, ran.out.lines().count()), (Some(0), 5), "{}", ran.err);
        assert!(ran.err.contains("65536 of 65536 seeds"), "{}", ran.err);
        for (line, [.., seed, cost, _]) in ran.out.lines().zip(published) {
            let found = line.strip_prefix(&format!("{seed} {cost} ")).expect(line);
            let problem = stages.normal(0, seed.parse().unwrap(), flags.contains("--wild")).unwrap();
            assert_eq!(problem.replay(&rows(found), options(flags)), cost.parse().ok());
        }
    }
}

#[test]
fn solve_prints_the_line_and_writes_the_published_input_log() {
    let Some(data) = outside_data("flipull") else { return };
    let folder = TempDir::new().unwrap();
    let log = folder.path().join("log.txt");
    let ran = run("flipull solve --threads 2 --input-log", &[&log, &data.join("advance/00.in")]);
    assert_eq!((ran.status, ran.out.as_str()), (Some(0), "443 11,10,11,12\n"));
    assert_eq!(fs::read_to_string(log).unwrap(), fs::read_to_string(data.join("advance/00.inputlog.txt")).unwrap());
    let ran = run("flipull solve", &[&data.join("normal/15-5x5.in")]);
    assert_eq!((ran.status, ran.out.as_str()), (Some(0), "none\n"));
}

#[test]
fn every_built_in_advance_stage_can_be_cleared() {
    let mut piles = HashSet::new();
    for stage in 0..STAGES {
        let problem = Stages::built_in().advance(stage).unwrap();
        let side = 4 + u8::from(stage >= 25) + u8::from(stage >= 45);
        assert_eq!((problem.pile.count(), problem.goal), (side * side, Goal::Advance { throws: side * side - 3 }));
        let found = Solver::default().any(&problem, Options::default(), &GO_ON).unwrap().expect("a solution");
        assert_eq!(problem.replay(&found.rows, Options::default()), Some(found.cost), "stage {stage}");
        assert!(piles.insert(problem.pile));
    }
    assert_eq!(Stages::built_in().advance(STAGES), Err(StageError::NoSuchStage));
}

#[test]
fn every_built_in_normal_layout_can_be_cleared_from_sample_seeds() {
    let (stages, mut layouts, mut solver) = (Stages::built_in(), HashSet::new(), Solver::default());
    for (stage, index) in (0..LAYOUTS).flat_map(|stage| (0..16_u16).map(move |index| (stage, index))) {
        let (seed, wild) = (Seed(index.wrapping_mul(40_503)), index % 2 == 1);
        let problem = stages.normal(stage, seed, wild).unwrap();
        assert_eq!(stages.normal(stage + 7 * LAYOUTS, seed, wild), Ok(problem));
        let found = solver.any(&problem, Options::default(), &GO_ON).unwrap().expect("a solution");
        assert_eq!(problem.replay(&found.rows, Options::default()), Some(found.cost), "stage {stage}, {seed}");
        layouts.insert(problem.layout);
    }
    assert_eq!(layouts.len(), usize::from(LAYOUTS));
}

#[test]
fn a_dealt_stage_can_be_solved_and_wrong_usage_is_told_apart() {
    let folder = TempDir::new().unwrap();
    let path = folder.path().join("stage.txt");
    let dealt = run("flipull deal --stage 1 --seed 0x1989", &[]).out;
    assert_eq!(dealt, sample_text());
    fs::write(&path, &dealt).unwrap();
    let out = run("flipull solve --forbid-just --last-stage", &[&path]).out;
    let (cost, line) = out.split_once(' ').unwrap();
    let problem = flipull_text::decode(dealt.as_bytes()).unwrap();
    assert_eq!(problem.replay(&rows(line), options("--forbid-just --last-stage")), Some(cost.parse().unwrap()));
    assert_eq!(run("flipull solve --input-log", &[&path, &path]).status, Some(1));
    assert_eq!(fs::read_to_string(&path).unwrap(), dealt);
    for (words, status) in [
        ("deal --stage 50 --advance", 0),
        ("deal --stage 256 --seed 0 --wild", 0),
        ("search --stage 1 --top 1 --max-cost 0", 0),
        ("deal --stage 51 --advance", 1),
        ("deal --stage 0 --seed 0", 2),
        ("deal --stage 1", 2),
        ("deal --stage 1 --seed 0x10000", 2),
        ("deal --stage 1 --seed 0 --advance", 2),
        ("search --stage 1 --top 0", 2),
        ("search --stage 1 --threads 0", 2),
    ] {
        assert_eq!(run(&format!("flipull {words}"), &[]).status, Some(status), "{words}");
    }
}

#[test]
fn solving_and_searching_can_be_cancelled() {
    let (stages, two) = (Stages::built_in().clone(), NonZero::new(2).unwrap());
    let problem = stages.normal(0, Seed(0), false).unwrap();
    assert_eq!(solve(&problem, Options::default(), &AtomicBool::new(true)), Err(Cancelled));

    let top = NonZero::<usize>::MAX;
    let search = SeedSearch::new(Query { stages, stage: 0, wild: false, options: Options::default(), top });
    std::thread::scope(|scope| {
        scope.spawn(|| search.run(two).unwrap());
        wait_for("three seeds", || (search.hits().len() >= 3).then_some(()));
        search.cancel();
    });
    assert!(search.done() < SEEDS && search.hits().is_sorted_by_key(|hit| (hit.solution.cost, hit.seed)));
}

#[test]
fn a_problem_text_may_come_from_any_editor() {
    let text = sample_text();
    let untidy = format!("\u{feff}\r\n{}\r\n \r\n", text.to_uppercase().replace('\n', " \t\r\n"));
    for variant in [untidy.as_str(), text.trim_end()] {
        assert!(flipull_text::looks_like(variant.as_bytes()));
        assert_eq!(flipull_text::encode(&flipull_text::decode(variant.as_bytes()).unwrap()), text);
    }
    assert!(!flipull_text::looks_like(b"normally\n8\n") && !flipull_text::looks_like(b""));
}

#[test]
fn a_malformed_problem_gets_an_error_with_its_line() {
    let normal = sample_text() + "\n";
    let advance = flipull_text::encode(&Stages::built_in().advance(0).unwrap());
    for (text, line, replacement, expected) in [
        (&normal, 1, "hard", "line 1: a Flipull problem begins"),
        (&normal, 2, "256", "line 2: expected the target"),
        (&normal, 2, "1 13", "line 2: expected the target"),
        (&advance, 2, "6 13", "line 2: expected the held kind"),
        (&normal, 3, "####...", "line 3: row 1 must have 8"),
        (&normal, 3, "####.....", "line 3: row 1 must have 8"),
        (&normal, 4, "##é.....", "line 4: C2 must be one of"),
        (&normal, 8, "...#....", "line 8: D6 has a wall with no wall above"),
        (&normal, 8, "1.......", "line 8: A6 has a block, and blocks lie only"),
        (&normal, 9, "....|...", "line 9: E7 has a wall or a pipe"),
        (&normal, 14, "1234.1..", "line 13: E11 has a block with no block under"),
        (&normal, 14, "1234123.", "line 14: G12 has a block"),
        (&advance, 14, "1235....", "line 14: D12 has a wildcard"),
        (&normal, 14, "", "line 14: the text ends before row 12"),
        (&normal, 15, "........", "line 15: there is more text"),
    ] {
        let mut lines: Vec<&str> = text.lines().collect();
        lines[line - 1] = replacement;
        let error = flipull_text::decode(lines.join("\n").as_bytes()).unwrap_err().to_string();
        assert!(error.starts_with(expected), "{error}");
    }
    let folder = TempDir::new().unwrap();
    fs::write(folder.path().join("empty.in"), "").unwrap();
    let ran = run("flipull solve", &[&folder.path().join("empty.in")]);
    assert!(ran.status == Some(1) && ran.out.is_empty() && ran.err.contains("empty.in: line 1"), "{}", ran.err);
}

#[test]
fn a_wrong_rom_gets_an_error_that_names_it() {
    let folder = TempDir::new().unwrap();
    let path = folder.path().join("game.nes");
    let mut other_mapper = blank_rom(0);
    other_mapper[6] = 0x11;
    for (bytes, expected) in [
        (Vec::new(), "no iNES header"),
        (other_mapper, "mapper 1,"),
        (blank_rom(0)[..40_976].to_vec(), "has 40976 bytes"),
        (blank_rom(0), "never ends"),
        (blank_rom(0xFF), "damaged"),
    ] {
        fs::write(&path, bytes).unwrap();
        for command in ["deal --seed 0", "search --top 1"] {
            let ran = run(&format!("flipull {command} --stage 1 --rom"), &[&path]);
            let error = ran.err.lines().last().unwrap();
            assert!(ran.status == Some(1) && error.contains("game.nes") && error.contains(expected), "{}", ran.err);
        }
    }
}

prop_compose! {
    /// Any position in which the plain search is quick, with one to five kinds in the pile.
    fn position()(
        columns in (1..=5_usize).prop_flat_map(|kinds| vec(vec(select(&Kind::ALL[..kinds]), 0..=6), 6)),
        (blocks, turn) in (0..=15_usize, 0..5_usize),
        (walls, pipes) in (vec(0..=6_u8, 0..=6), vec((0..8_u8, 1..=12_u8), 0..3)),
        goal in prop_oneof![
            3 => (0..10_u8).prop_map(|target| Goal::Normal { target }),
            1 => (0..14_u8).prop_map(|throws| Goal::Advance { throws }),
        ],
        (held, row) in (select(&Kind::ALL[..]), 1..=12_u8),
    ) -> Problem {
        let cell = |column, row| Cell { column, row: Row::new(row).unwrap() };
        let (mut layout, mut pile) = (Layout::default(), Pile::default());
        let upwards = |column| (1..=12).rev().map(move |row| cell(column, row));
        let stacks = (0..).zip(columns).flat_map(|(column, kinds)| upwards(column).zip(kinds));
        for (cell, kind) in stacks.take(blocks) {
            pile.set(cell, Some(Kind::ALL[(kind as usize + turn) % 5]));
        }
        let pipes = pipes.into_iter().map(|(column, row)| cell(column, row));
        for (column, depth) in (0..).zip(walls) {
            (1..=depth).for_each(|row| layout.add(cell(column, row), Obstacle::Wall));
        }
        for pipe in pipes.filter(|pipe| !pipe.is_in_pile_area()) {
            if layout.obstacle(pipe).is_none() {
                layout.add(pipe, Obstacle::Pipe);
            }
        }
        Problem { goal, layout, pile, held, row: Row::new(row).unwrap() }
    }
}

prop_compose! {
    fn any_options()(
        (forbid_five, forbid_just, last_stage) in any::<(bool, bool, bool)>(),
        max_cost in prop_oneof![4 => Just(None), 2 => (0..1500_u32).prop_map(Some), 1 => Just(Some(u32::MAX))],
    ) -> Options {
        Options { forbid_five, forbid_just, last_stage, max_cost }
    }
}

fn assert_reads_back(problem: Problem) {
    assert_eq!(flipull_text::decode(flipull_text::encode(&problem).as_bytes()), Ok(problem));
}

fn assert_agrees_with_the_plain_search(solver: &mut Solver, problem: &Problem, options: Options) {
    let (found, expected) = (solver.solve(problem, options, &GO_ON).unwrap(), plain::solve(problem, options));
    assert_eq!(found.as_ref().map(|found| found.cost), expected.as_ref().map(|expected| expected.cost));
    for solution in found.into_iter().chain(expected) {
        assert_eq!(problem.replay(&solution.rows, options), Some(solution.cost));
    }
}

proptest! {
    #![proptest_config(seeded(2000))]

    #[test]
    fn the_solver_agrees_with_the_plain_search_from_any_position(problem in position(), options in any_options()) {
        assert_agrees_with_the_plain_search(&mut Solver::default(), &problem, options);
    }

    #[test]
    fn a_damaged_problem_text_is_refused_or_reads_back(
        edits in vec((any::<Index>(), select(&b".#|0123456 \n\xff"[..])), 0..4),
    ) {
        let mut bytes = sample_text().into_bytes();
        edits.into_iter().for_each(|(at, byte)| *at.get_mut(&mut bytes) = byte);
        match flipull_text::decode(&bytes) {
            Ok(problem) => assert_reads_back(problem),
            Err(error) => prop_assert!((1..=18).contains(&error.line)),
        }
    }
}

proptest! {
    #![proptest_config(seeded(100))]

    #[test]
    fn one_solver_agrees_with_the_plain_search_all_through_a_game(
        (stage, seed, wild) in (0..7_u8, any::<u16>(), any::<bool>()),
        (choices, options) in (vec(any::<Index>(), 16), any_options()),
    ) {
        let mut position = Stages::built_in().normal(stage, Seed(seed), wild).unwrap();
        let mut solver = Solver::default();
        for choice in choices {
            // A stuck player spends a spare wildcard.
            position.held = if position.is_stuck() { Kind::Wild } else { position.held };
            if position.pile.count() <= 19 {
                assert_agrees_with_the_plain_search(&mut solver, &position, options);
            }
            let next: Vec<_> = Row::all().filter_map(|row| position.after(row)).collect();
            position = if next.is_empty() { position } else { choice.get(&next).0 };
        }
    }

    #[test]
    fn any_rom_gives_sound_stages_or_errors(noise in any::<u64>(), one_in in 1..200_u8, seed in any::<u16>()) {
        let (mut bytes, mut random) = (blank_rom(0), fastrand::Rng::with_seed(noise));
        let (prg, chr) = bytes[16..].split_at_mut(0x8000);
        random.fill(prg);
        chr.fill_with(|| if random.u8(..one_in) == 0 { random.u8(..) } else { 0 });
        let (stages, warning) = flipull_rom::decode(&bytes).unwrap();
        prop_assert!(warning.is_some());
        let problems = (0..STAGES).flat_map(|stage| [stages.normal(stage, Seed(seed), true), stages.advance(stage)]);
        problems.flatten().for_each(assert_reads_back);
    }
}
