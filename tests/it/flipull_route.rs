//! Routes through Normal, a line's RNG traps, and the ways from the solver to play and to steering.

use std::num::NonZero;
use std::sync::Arc;

use egui_kittest::kittest::Queryable;
use serde_json::{Value, json};
use stackcast::config::preferences::Preference;
use stackcast::engine::{Command, Engine, Overrides, PlayedStatus};
use stackcast::format::flipull_text;
use stackcast::fs::Folders;
use stackcast::game::Pad;
use stackcast::game::flipull::solver::solve;
use stackcast::game::flipull::stages::Stages;
use stackcast::game::flipull::{Console, Course, Options, Problem, RngTraps, Row, Seed};
use stackcast::session::Playback;
use stackcast::source::flipull_line;
use stackcast::source::route::{RouteError, RoutePlanner, RouteQuery};
use stackcast::timeline::AnyRecording;
use stackcast::ui::Page;
use stackcast::view::AnyView;
use tempfile::TempDir;

use crate::support::controls::Screen;
use crate::support::{assert_has, outside_data, run};

fn route(flags: &str) -> Vec<Value> {
    let ran = run(&format!("flipull route --json {flags}"), &[]);
    assert!(ran.status == Some(0) && ran.err.contains("stages"), "{}", ran.err);
    let route: Value = serde_json::from_str(&ran.out).unwrap();
    let stages = route["stages"].as_array().unwrap().clone();
    let total: u64 = stages.iter().map(|stage| stage["frames"].as_u64().unwrap()).sum();
    assert_has(&route, &json!({"complete": true, "total_frames": total}));
    stages.iter().for_each(assert_replays);
    stages
}

fn assert_replays(stage: &Value) {
    let is = |key: &str| stage[key] == true;
    let (index, seed) = (stage["stage"].as_u64().unwrap() as u8 - 1, stage["seed"].as_str().unwrap().parse().unwrap());
    let problem = Stages::built_in().normal(index, seed, is("wild")).unwrap();
    let rows: Vec<Row> =
        stage["line"].as_array().unwrap().iter().map(|row| Row::new(row.as_u64().unwrap() as u8).unwrap()).collect();
    let options = Options {
        forbid_five: is("forbid_five"),
        forbid_just: is("forbid_just"),
        last_stage: is("last_stage"),
        max_cost: None,
    };
    assert_eq!(json!(problem.replay(&rows, options)), stage["frames"], "{stage}");
    assert_eq!(problem.replay(&rows, Options { forbid_five: true, ..options }).is_none(), is("erases_five"));
    assert_eq!(problem.replay(&rows, Options { forbid_just: true, ..options }).is_none(), is("just_clear"));
}

#[test]
fn a_route_takes_each_stages_cheapest_seed_under_the_runners_limits() {
    let stages = route("--from 29 --to 30 --top 1");
    assert_has(&stages[0], &json!({"stage": 29, "forbid_five": true, "forbid_just": true, "wild": false}));
    assert_has(&stages[1], &json!({"stage": 30, "forbid_five": true, "forbid_just": false, "last_stage": false}));
    let searched = run("flipull search --stage 30 --top 1 --forbid-five", &[]).out;
    assert!(
        searched.starts_with(&format!("{} {} ", stages[1]["seed"].as_str().unwrap(), stages[1]["frames"])),
        "{searched}"
    );
    assert_has(
        &route("--from 50 --top 1")[0],
        &json!({"stage": 50, "forbid_five": false, "forbid_just": false, "last_stage": true}),
    );
}

#[test]
fn erasing_five_carries_a_wildcard_into_the_next_stage() {
    let stages = route("--to 3 --allow-five --top 2");
    assert!(stages.windows(2).all(|pair| pair[1]["wild"] == pair[0]["erases_five"]));
    assert!(stages.iter().any(|stage| stage["wild"] == true) && stages[0]["seeds"].as_array().unwrap().len() == 2);
}

#[test]
fn a_stage_that_can_only_end_in_a_just_clear_is_given_one() {
    let Some(data) = outside_data("flipull/deal") else { return };
    let (folder, mut rom) = (TempDir::new().unwrap(), std::fs::read(data.join("synthetic.nes")).unwrap());
    // Stage 16's target. No fewer than three blocks can be left.
    rom[0x299D + 15] = 3;
    std::fs::write(folder.path().join("game.nes"), rom).unwrap();
    let ran = run("flipull route --json --from 16 --to 16 --top 1 --rom", &[&folder.path().join("game.nes")]);
    let route: Value = serde_json::from_str(&ran.out).unwrap();
    assert_has(&route["stages"][0], &json!({"forbid_five": true, "forbid_just": false, "just_clear": true}));
}

#[test]
fn a_route_can_be_cancelled_and_its_range_is_checked() {
    let (stages, top) = (Arc::clone(Stages::built_in()), NonZero::<usize>::MIN);
    let planner = RoutePlanner::new(RouteQuery {
        stages,
        range: 0..=49,
        wild: false,
        allows_five: false,
        allows_just: false,
        top,
    });
    let outcome = std::thread::scope(|scope| {
        let running = scope.spawn(|| planner.run(top));
        crate::support::wait_for("a stage", || planner.planned().pop());
        planner.cancel();
        running.join().unwrap()
    });
    assert_eq!(outcome, Err(RouteError::Cancelled(planner.planned().len() as u8 + 1)));
    assert_eq!(run("flipull route --from 9 --to 3", &[]).status, Some(1));
    assert_eq!(run("flipull route --to 51", &[]).status, Some(2));
}

/// A first stage whose best line erases five or more, and that has an RNG-safe line too.
fn trapped_deal() -> (Seed, Problem, u32, u32) {
    let best = |problem: &Problem, options| solve(problem, options, &false.into()).unwrap();
    let check = |seed| {
        let problem = Stages::built_in().normal(0, seed, false).unwrap();
        let (line, safe) = (best(&problem, Options::default())?, best(&problem, Options::RNG_SAFE)?);
        assert_eq!(problem.traps(&safe.rows), RngTraps::default());
        (problem.traps(&line.rows).erases_five && line.cost < safe.cost)
            .then_some((seed, problem, line.cost, safe.cost))
    };
    (0..).map(Seed).find_map(check).unwrap()
}

fn engine(data: &TempDir) -> Engine {
    Engine::start(Folders::new(Some(data.path())).unwrap(), Overrides::default()).unwrap()
}

#[test]
fn the_solver_flags_a_trap_and_the_optimum_on_air_can_avoid_it() {
    let ((_, problem, cheapest, safe), data) = (trapped_deal(), TempDir::new().unwrap());
    let path = data.path().join("stage.txt");
    std::fs::write(&path, flipull_text::encode(&problem)).unwrap();
    assert!(run("flipull solve", &[&path]).err.contains("can trap the RNG: five or more"));
    assert_eq!(run("flipull solve --forbid-five --forbid-just", &[&path]).err, "");

    let line = solve(&problem, Options::default(), &false.into()).unwrap().unwrap().rows;
    let mut playback = Playback::new(vec![vec![AnyRecording::Flipull(flipull_line::recording(problem, &line))]]);
    playback.seek(playback.end());
    let optimum = |engine: &Engine| match engine.export_snapshots().build(playback.views(playback.end())).players.pop()
    {
        Some(AnyView::Flipull(view)) => (view.optimums[0].best().unwrap().cost, view.is_rng_safe),
        _ => panic!("not Flipull"),
    };
    let first = engine(&data);
    assert_eq!(optimum(&first), (cheapest, false));
    first.send(Command::Prefer(Preference::RngSafeOptimum(true)));
    drop(first);
    assert_eq!(optimum(&engine(&data)), (safe, true));
}

#[test]
fn a_seeded_game_deals_its_first_stage_from_the_seed() {
    let (seed, stages) = (Seed(0x1897), Stages::built_in());
    let mut console = Console::new(Arc::clone(stages), Course::Seeded { first: 11, seed, wild: true }).unwrap();
    [Pad::NONE, Pad::A].into_iter().for_each(|pad| console.step(pad).unwrap());
    let frame = console.frame();
    assert_eq!(
        (frame.stage, frame.dealt_from, frame.position),
        (11, Some(seed), stages.normal(11, seed, true).unwrap())
    );
    assert_eq!(run("play flipull --advance --seed 0x1897", &[]).status, Some(2));
}

#[test]
fn a_planned_seed_leads_to_the_solver_to_steering_and_to_play() {
    let data = TempDir::new().unwrap();
    let mut screen = Screen::open(engine(&data), Page::Route);
    screen.click("Plan the route");
    screen.wait_for_text("Not every seed can be reached");
    screen.click("Cancel");
    screen.wait_for_text("Stopped after");
    // The last of a stage's seeds has the last buttons.
    let third = run("flipull search --stage 1 --top 3 --forbid-five", &[]).out.lines().last().unwrap().to_owned();
    let [seed, frames, _] = third.split(' ').collect::<Vec<_>>().try_into().unwrap();
    screen.click("See");
    screen.wait_for_text(&format!("{frames} frames"));
    screen.click("Steer the RNG to this seed");
    assert!(screen.has("Zero page") && screen.root().query_all_by_value(seed).next().is_some());
    screen.click("Solver and seed search");
    screen.click("Play it");
    let Some(PlayedStatus::Flipull { course, .. }) = screen.engine.status().played else { panic!("not Flipull") };
    assert_eq!(course, Course::Seeded { first: 0, seed: seed.parse().unwrap(), wild: false });
}
