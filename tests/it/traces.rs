//! The core against traces from two other implementations.

use serde_json::{Value, json};
use stackcast::format::trace::Trace;
use stackcast::game::Region;
use stackcast::game::tetris::{Frame, Phase};
use stackcast::stats::Analysis;
use stackcast::timeline::{Header, Origin, Recording};

use crate::support::{every_frame, files_in, outside_data, read_json, run, without_pad};

/// Takes the expected board for one that matches it: `#` stands for a block of any style.
fn match_board(actual: &mut Value, expected: &Value) {
    let (ours, theirs) = (actual.as_str().unwrap(), expected.as_str().unwrap());
    if ours.len() == theirs.len()
        && ours.chars().zip(theirs.chars()).all(|(a, b)| a == b || (b == '#' && a.is_ascii_digit()))
    {
        *actual = expected.clone();
    }
}

#[test]
fn simulate_matches_every_checkpoint_without_seeing_them() {
    let Some(folder) = outside_data("nes-traces") else { return };
    let scratch = tempfile::NamedTempFile::new().unwrap();
    for path in files_in(&folder, ".json") {
        let mut trace = read_json(&path);
        let [checkpoints, last, _] =
            ["checkpoints", "final", "active"].map(|key| trace.as_object_mut().unwrap().remove(key).unwrap());
        std::fs::write(scratch.path(), trace.to_string()).unwrap();
        let mut result: Value = serde_json::from_str(&run("simulate", &[&scratch.path()]).out).unwrap();
        assert_eq!(result["final"], last, "{}", path.display());
        let (ours, theirs) = (result["checkpoints"].as_array_mut().unwrap(), checkpoints.as_array().unwrap());
        assert_eq!(ours.len(), theirs.len(), "{}", path.display());
        for (ours, theirs) in ours.iter_mut().zip(theirs) {
            match_board(&mut ours["board"], &theirs["board"]);
            assert_eq!(ours, theirs, "{}", path.display());
        }
    }
}

#[test]
fn the_falling_piece_and_its_das_match_in_every_frame() {
    let Some(folder) = outside_data("nes-traces") else { return };
    for path in files_in(&folder, ".json") {
        let trace = Trace::decode(&std::fs::read(&path).unwrap()).unwrap();
        let mut console = trace.console();
        let top_charge = if console.region() == Region::Pal { 11 } else { 15 };
        for (pad, expected) in trace.pads().zip(read_json(&path)["active"].as_array().unwrap()) {
            console.step(pad);
            let piece = console.piece();
            let active = (console.phase() == Phase::Control)
                .then(|| json!([piece.x, piece.y, piece.orientation.id(), console.das().min(top_charge)]));
            assert_eq!(json!(active), *expected, "{}, frame {}", path.display(), console.frames());
        }
    }
}

/// These games pause, hide the preview, stack to the top and clear the top row.
#[test]
fn the_tracker_follows_every_trace_from_its_screen_alone() {
    assert_tracked(Origin::Unknown, |game| without_pad(game).frames);
}

#[test]
fn the_tracker_follows_every_trace_as_the_core_and_the_emulator_bridge_send_it() {
    assert_tracked(Origin::Emulator, |game| game.frames);
    assert_tracked(Origin::Emulator, |game| every_frame(&game));
}

fn assert_tracked(source: Origin, frames_of: fn(Recording) -> Vec<Frame>) {
    let Some(folder) = outside_data("nes-traces") else { return };
    for path in files_in(&folder, ".json") {
        let (expected, trace) = (read_json(&path), Trace::decode(&std::fs::read(&path).unwrap()).unwrap());
        let analysis = Analysis::of(&Recording {
            header: Header { source, ..Header::default() },
            frames: frames_of(trace.recording()),
        });
        let (stats, last) = (analysis.stats(), &expected["final"]);
        let ours = json!([
            stats.totals.score.0.min(last["score"].as_u64().unwrap().max(999_999) as u32),
            stats.lines_left(stats.totals).unwrap_or(stats.totals.lines),
            stats.totals.level
        ]);
        assert_eq!(ours, json!([last["score"], last["lines"], last["level"]]), "{}", path.display());
        let pieces = expected["checkpoints"].as_array().unwrap().len() + usize::from(last["end"] == "topout");
        assert_eq!(stats.pieces.sequence().len(), pieces, "{}", path.display());
    }
}
