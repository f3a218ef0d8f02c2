//! `review`, `selfplay` and `train`.

use serde_json::{Value, json};
use stackcast::format::replay;
use tempfile::TempDir;

use super::abandoned_game;
use crate::support::{assert_has, fixture, run, stats_json};

fn json_lines(words: &str, paths: &[&dyn AsRef<std::ffi::OsStr>]) -> Vec<Value> {
    let ran = run(words, paths);
    assert_eq!(ran.status, Some(0), "{}", ran.err);
    ran.out.lines().map(|line| serde_json::from_str(line).unwrap()).collect()
}

#[test]
fn review_lists_every_move_with_its_better_ones() {
    let folder = TempDir::new().unwrap();
    let path = folder.path().join("game.stackcast");
    std::fs::write(&path, replay::encode(&abandoned_game())).unwrap();
    let review = json_lines("review --json --hz 15", &[&path]).remove(0);
    assert_has(&review["profile"], &json!({"hz": 15, "das": false, "reaction": 0}));
    let moves = review["moves"].as_array().unwrap();
    assert_has(&moves[0], &json!({"index": 0, "level": 18, "lines": 0}));
    assert!(moves.len() as u64 + 2 >= stats_json(&path)[0]["pieces"].as_u64().unwrap());
    for (played, following) in moves.iter().zip(&moves[1..]) {
        let cells: Vec<[i8; 2]> = serde_json::from_value(played["played"].clone()).unwrap();
        assert!(cells.len() == 4 && cells.is_sorted() && played["best"].as_array().unwrap().len() <= 5);
        assert_eq!(played["next"], following["piece"]);
        assert!(played["best"][0] != played["played"] || played["loss"] == 0 && played["rating"] == "best");
    }
    let first_blunder = moves.iter().find(|it| it["rating"] == "blunder").unwrap();
    assert!(first_blunder["time_ms"].as_u64() > Some(28_000) && first_blunder["loss"].as_u64() > Some(10_000));

    let ran = run("review --das --reaction 20", &[&fixture("flipull-v1.stackcast"), &path]);
    assert!(ran.status == Some(1) && ran.err.contains("flipull-v1.stackcast") && ran.err.contains("only NES Tetris"));
    assert!(ran.out.contains("DAS, 20-frame reaction") && ran.out.contains("Costliest"), "{}", ran.out);
    for flags in ["--hz 7", "--hz 31", "--hz 12 --das", "--reaction 61"] {
        assert_eq!(run(&format!("review {flags}"), &[&path]).status, Some(2), "{flags}");
    }
}

#[test]
fn a_self_played_trace_replays_to_the_same_score() {
    let folder = TempDir::new().unwrap();
    for flags in ["--level 18 --das --reaction 18", "--level 29 --hz 30 --fast", "--level 18 --hz 20 --region pal"] {
        let path = folder.path().join(format!("{flags}.json"));
        let played = json_lines(&format!("selfplay --json --lines 12 --seed 9E3779 {flags} --out"), &[&path]).remove(0);
        assert!(played["score"].as_u64() > Some(40_000), "{flags}: {played}");
        let replayed: Value = serde_json::from_str(&run("simulate", &[&path]).out).unwrap();
        assert_has(&replayed["final"], &json!({"score": played["score"], "lines": played["lines"]}));
    }
}

#[test]
fn a_series_of_games_has_fixed_piece_sets() {
    let games = json_lines("selfplay --json --level 19 --hz 12 --fast --lines 4 --games 3", &[]);
    assert_eq!(games.iter().map(|game| &game["seed"]).collect::<Vec<_>>(), ["9E3779", "3C6EF2", "DAA66B"]);
    for flags in ["--level 18 --games 1", "--level 18 --hz 12", "--level 18 --hz 12 --games 2 --out x.json"] {
        assert_eq!(run(&format!("selfplay {flags}"), &[]).status, Some(2), "{flags}");
    }
}

#[test]
fn training_refuses_a_file_that_is_no_checkpoint_and_leaves_it_alone() {
    let folder = TempDir::new().unwrap();
    let (notes, weights) = (folder.path().join("notes.txt"), folder.path().join("weights.bin"));
    std::fs::write(&notes, "Not a checkpoint").unwrap();
    let ran = run("train --checkpoint", &[&notes, &"--out", &weights]);
    assert!(ran.status == Some(1) && ran.err.contains("notes.txt") && ran.err.contains("not a checkpoint"));
    assert!(std::fs::read_to_string(&notes).unwrap() == "Not a checkpoint" && !weights.exists());
}
