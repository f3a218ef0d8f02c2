//! The real Flipull, as programs that fill RAM from the built-in core's games.

use std::io::{Read, Write};
use std::net::TcpStream;

use serde_json::json;
use stackcast::format::emulator::{Scene, decode};
use stackcast::game::flipull::{Course, Frame, Phase, Row};
use stackcast::game::{Pad, Region};
use stackcast::stats::{Run, StageResult};
use stackcast::timeline::{AnyRecording, FlipullFollower, Origin, Split};
use stackcast::view::AnyView;
use tempfile::TempDir;

use super::cartridge::{COUNTER, IDLE, Ram, STIR, build};
use super::games::{HAND_X, best_rows, flipull};
use super::messages::line;
use super::rig::{Host, Rig};
use super::{listening, replays};
use crate::support::server::Server;
use crate::support::{assert_has, wait_for};

const NORMAL: Course = Course::Normal { first: 0 };

/// The real game's seed and clock are its own.
#[track_caller]
fn assert_same_attempts(followed: &[Frame], core: &[Frame]) {
    let told = |frames: &[Frame]| {
        let attempts = Run::of(frames).attempts().to_vec().into_iter();
        let result = |split: stackcast::stats::Split| (split.verdict, split.frames, split.left);
        attempts.map(|it| (it.stage, it.problem, it.throws, it.misses, it.result.map(result))).collect::<Vec<_>>()
    };
    assert!(!told(core).is_empty());
    assert_eq!(told(followed), told(core));
}

/// The frames of each run.
fn runs(tape: &[Ram]) -> Vec<Vec<Frame>> {
    let (mut follower, mut runs) = (FlipullFollower::default(), Vec::new());
    for (number, ram) in tape.iter().enumerate() {
        let message = decode(line("flipull", number, ram).to_string().as_bytes()).unwrap();
        let Scene::Flipull(reading) = message.scene else { panic!("not Flipull") };
        match follower.push(&reading) {
            Split::Begin(frame) => runs.push(vec![frame]),
            Split::Frame(frame) => runs.last_mut().unwrap().push(frame),
            Split::End => {}
        }
    }
    runs
}

#[test]
fn fceux_gives_two_stages_with_their_throws_and_the_real_zero_page() {
    let ((tape, core), data) = (flipull(NORMAL, best_rows(1)), TempDir::new().unwrap());
    let (engine, address) = listening(&data);
    let Some(mut rig) = Rig::start(Host::Fceux, Region::Ntsc, &build(&tape, STIR), address) else { return };
    // Its program gives it away before there is any pile.
    rig.run_until_it_says("following Flipull");
    rig.play(tape.len());
    let view = rig.run_until("the second clear", || match engine.on_air().pop()? {
        AnyView::Flipull(view) if (view.frame.stage, view.frame.phase) == (1, Phase::Cleared) => Some(view),
        _ => None,
    });
    assert_eq!(view.header.source, Origin::Emulator);
    let last = tape.last().unwrap();
    let before = rig
        .run_until("the zero page", || engine.live_flipull_rng().filter(|it| it.start.zero_page[4..] == last[4..256]));
    assert_eq!(before.start.counter_address, COUNTER);
    rig.run_until("the loop to stir", || {
        engine.live_flipull_rng().filter(|it| it.start.seed != before.start.seed && it.passes != before.passes)
    });
    drop(rig);
    let AnyRecording::Flipull(run) = replays(&data, 1).remove(0) else { panic!("not Flipull") };
    assert_same_attempts(&run.frames, &core);
    assert_eq!(run.frames.last().unwrap().score, core.last().unwrap().score);
}

#[test]
fn the_mocks_give_an_advance_stage_known_by_its_pile_alone() {
    let (tape, core) = flipull(Course::Advance { first: 3 }, best_rows(3));
    for host in [Host::Mesen, Host::BizHawk] {
        let server = Server::headless();
        let Some(mut rig) = Rig::start(host, Region::Ntsc, &build(&tape, IDLE), server.address) else { return };
        rig.run_until_it_says("no known game");
        rig.play(tape.len());
        let player = rig.run_until("the clear", || server.players().pop().filter(|player| player["cleared"] == 1));
        let row = core.last().unwrap().position.row.number();
        assert_has(&player, &json!({"game": "flipull", "mode": "advance", "stage": 4, "blocks": 3, "row": row}));
        drop(rig);
        let AnyRecording::Flipull(run) = replays(&server.data, 1).remove(0) else { panic!("not Flipull") };
        assert_same_attempts(&run.frames, &core);
    }
}

#[test]
fn each_frame_has_the_phase_and_the_position_of_the_core() {
    let (tape, core) = flipull(NORMAL, best_rows(0));
    let followed = runs(&tape).remove(0);
    assert!(followed.len() > 500);
    for (followed, core) in followed[1..].iter().rev().zip(core.iter().rev()) {
        let seen = |frame: &Frame| (frame.phase, frame.position, frame.progress, frame.spent);
        assert_eq!(seen(followed), seen(core), "at {:?}", core.time);
    }
}

#[test]
fn careless_play_gives_the_same_bounces_misses_and_failures() {
    let (mut bounces, mut misses, mut failures) = (0, 0, 0);
    for (seed, course) in (0..12).zip([NORMAL, Course::Advance { first: 0 }].into_iter().cycle()) {
        let mut rng = fastrand::Rng::with_seed(seed);
        let (tape, core) = flipull(course, |frame| {
            let rows = Row::all().filter(|&row| frame.position.after(row).is_some()).collect::<Vec<_>>();
            let row = if rng.u8(..8) == 0 { Row::new(rng.u8(7..=12)) } else { rng.choice(rows) };
            row.filter(|_| matches!(frame.phase, Phase::Waiting | Phase::Ready))
                .or(Some(Row::FLOOR).filter(|_| frame.phase == Phase::Waiting))
        });
        assert_same_attempts(&runs(&tape).concat(), &core);
        let attempt = Run::of(&core).attempts()[0].clone();
        bounces += attempt.throws.iter().filter(|throw| throw.erased == 0).count();
        misses += attempt.misses;
        failures += u32::from(attempt.result.unwrap().verdict == StageResult::Failed);
    }
    assert!(bounces > 0 && misses > 0 && failures > 0, "{bounces} {misses} {failures}");
}

#[test]
fn throws_count_even_if_the_held_block_is_never_seen_to_fly() {
    let (mut tape, core) = flipull(NORMAL, best_rows(0));
    for index in 1..tape.len() {
        if core[index].phase == Phase::Throwing {
            tape[index] = tape[index - 1];
        }
        tape[index][0x306] = HAND_X;
    }
    tape.extend([*tape.last().unwrap(); 30]);
    let [followed, core] = [runs(&tape).concat(), core].map(|frames| Run::of(&frames).attempts()[0].clone());
    assert_eq!((followed.throws, followed.result.map(|it| it.left)), (core.throws, core.result.map(|it| it.left)));
}

#[test]
fn a_stage_joined_late_is_shown_but_sets_no_time() {
    let (mut tape, core) = flipull(NORMAL, best_rows(0));
    let rest = core.iter().position(|frame| frame.phase == Phase::Ready && frame.position.pile.count() < 20).unwrap();
    tape.splice(..rest, [tape[rest]; 20]);
    let followed = runs(&tape).remove(0);
    assert_eq!((followed[0].position, followed.last().unwrap().phase), (core[rest].position, Phase::Cleared));
    assert!(Run::of(&followed).attempts().is_empty());
}

#[test]
fn a_pause_stops_the_count_and_a_reset_begins_another_run() {
    let (mut tape, core) = flipull(NORMAL, best_rows(0));
    let mid_throw = core.iter().position(|frame| frame.phase == Phase::Throwing && frame.progress.0 == 20).unwrap();
    let mut pause = [tape[mid_throw]; 300];
    pause[0][0xF3] = Pad::START.0;
    let again = tape.clone();
    tape.splice(mid_throw + 1..mid_throw + 1, pause);
    let runs = runs(&[tape, again].concat());
    assert_eq!((runs.len(), runs[0].iter().filter(|frame| frame.paused).count()), (2, 300));
    runs.iter().for_each(|run| assert_same_attempts(run, &core));
}

#[test]
fn a_run_goes_on_when_its_emulator_reconnects_past_a_half_open_socket() {
    let ((tape, core), data) = (flipull(NORMAL, best_rows(1)), TempDir::new().unwrap());
    let (engine, address) = listening(&data);
    let (half, mut sockets) = (tape.len().div_ceil(2), Vec::new());
    for (part, rams) in tape.chunks(half).enumerate() {
        let socket = sockets.push_mut(TcpStream::connect(address).unwrap());
        for (number, ram) in (part * half..).zip(rams) {
            let mut line = line("flipull", number, ram);
            line["secret"] = json!("a");
            socket.write_all(format!("{line}\n").as_bytes()).unwrap();
        }
        // The second connection ends the first, so only its own frames are counted.
        if part == 1 {
            assert!(!matches!(sockets[0].read(&mut [0]), Ok(1)));
        }
        wait_for("the frames", || engine.status().slots.pop()?.source.filter(|it| it.frames == rams.len() as u64));
    }
    assert_eq!(engine.status().slots.len(), 1);
    drop(engine);
    let AnyRecording::Flipull(run) = replays(&data, 1).remove(0) else { panic!("not Flipull") };
    assert_same_attempts(&run.frames, &core);
}
