//! Worker threads that panic. No input is known to cause that, so the tests cause it from inside.

use std::sync::atomic::{AtomicUsize, Ordering};
use std::time::{Duration, Instant};

use crate::engine::{Command, Engine, EngineHandle, Overrides};
use crate::fs::Folders;
use crate::jobs::Job;
use crate::source::Player;

fn wait_until(what: &str, is_true: impl Fn() -> bool) {
    let began = Instant::now();
    while !is_true() {
        assert!(began.elapsed() < Duration::from_secs(30), "{what} did not happen");
        std::thread::sleep(Duration::from_millis(5));
    }
}

#[test]
fn a_panic_in_a_worker_becomes_a_notice_and_the_game_on_air_goes_on() {
    let folder = tempfile::tempdir().unwrap();
    let engine = Engine::start(Folders::new(Some(folder.path())).unwrap(), Overrides::default()).unwrap();
    let has_notice = |words: [&str; 2]| {
        engine.status().notices.iter().any(|notice| words.iter().all(|word| notice.text.contains(word)))
    };
    engine.execute(Command::Play { rules: Default::default(), player: Player::Bot }).unwrap();

    static RUNS: AtomicUsize = AtomicUsize::new(0);
    let fail_once = |engine: &EngineHandle| {
        let _locked = engine.shared.state.lock();
        assert!(RUNS.fetch_add(1, Ordering::SeqCst) > 0, "the first run fails");
    };
    engine.start_loop("test worker", fail_once).unwrap();
    wait_until("the worker's notice", || has_notice(["test worker", "the first run fails"]));
    wait_until("the restart", || RUNS.load(Ordering::SeqCst) == 2);

    let job = Job::<()>::start("test job", |_| panic!("the job fails"));
    job.wait();
    assert!(job.has_failed() && has_notice(["test job", "the job fails"]));

    let frame_time = || engine.on_air()[0].tetris().unwrap().shown.map(|frame| frame.clock);
    let before = frame_time();
    wait_until("a later frame", || frame_time() > before);
}
