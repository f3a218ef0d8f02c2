//! Damaged replays and events.

use std::fs;

use stackcast::engine::EventOrder;
use stackcast::format::replay::{self, Encoder};
use stackcast::timeline::Recording;
use tempfile::TempDir;

use super::{filed_scores, run_in};
use crate::support::{DEMO, outside_data};
use crate::tournament::stations::engine_in;

#[test]
fn a_damaged_replay_never_lowers_its_entry() {
    let data = TempDir::new().unwrap();
    let (path, whole) = (data.path().join("replays/game.stackcast"), replay::encode(&DEMO));
    fs::create_dir(path.parent().unwrap()).unwrap();
    fs::write(&path, &whole).unwrap();
    let entries = run_in(data.path(), "records list --json", &[]).out;
    assert_eq!(entries.lines().count(), 1);

    let mut flipped = whole.clone();
    flipped[whole.len() / 3] ^= 1;
    let older_version = replay::encode(&Recording { frames: DEMO.frames[..3000].to_vec(), ..DEMO.clone() });
    for bytes in [&flipped, &whole[..whole.len() / 2], &older_version, &whole[..20], &[]] {
        fs::write(&path, bytes).unwrap();
        let ran = run_in(data.path(), "records rebuild", &[]);
        assert!(ran.err.contains("game.stackcast: the replay is damaged"), "{}", ran.err);
        assert_eq!(run_in(data.path(), "records list --json", &[]).out, entries);
    }
    fs::write(&path, &whole).unwrap();
    assert!(!run_in(data.path(), "records rebuild", &[]).err.contains("damaged"));
}

#[test]
fn a_replay_that_has_grown_raises_its_entry_even_if_it_breaks_off() {
    let data = TempDir::new().unwrap();
    let path = data.path().join("replays/game.stackcast");
    fs::create_dir(path.parent().unwrap()).unwrap();
    let (mut encoder, mut bytes) = (Encoder::new(&DEMO.header), Vec::new());
    for frames in DEMO.frames[..4000].chunks(2000) {
        frames.iter().for_each(|frame| encoder.push(frame));
        bytes.extend(encoder.take());
        fs::write(&path, &bytes).unwrap();
        assert_eq!(filed_scores(data.path()), [u64::from(frames[1999].score.unwrap().0)]);
    }
}

#[test]
fn every_command_that_reads_a_damaged_event_warns() {
    let Some(folder) = outside_data("faults") else { return };
    let (data, bytes) = (TempDir::new().unwrap(), fs::read(folder.join("damaged.stackevent")).unwrap());
    let path = data.path().join("events/event-Cup.stackevent");
    fs::create_dir(path.parent().unwrap()).unwrap();
    fs::write(&path, &bytes).unwrap();
    let warning =
        format!("event-Cup.stackevent: line 17 of {} is damaged", str::from_utf8(&bytes).unwrap().lines().count());
    for words in ["event export Cup standings", "event export Cup log", "event list"] {
        let ran = run_in(data.path(), words, &[]);
        assert!(ran.status == Some(0) && ran.err.contains(&warning), "{words}: {}", ran.err);
    }
    assert_eq!(fs::read(&path).unwrap(), bytes);

    let engine = engine_in(data.path());
    engine.execute(EventOrder::Open(path)).unwrap();
    assert!(engine.status().notices[0].text.contains(&warning));
}
