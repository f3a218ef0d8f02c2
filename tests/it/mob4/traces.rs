//! The core against games of the real v1.5, and the files that hold games.

use serde_json::{Value, json};
use stackcast::format::mob4::trace::Trace;
use stackcast::format::{self, replay};
use stackcast::game::mob4::{Bag, Dice};
use stackcast::timeline::AnyRecording;

use super::HEAVEN;
use crate::support::{assert_has, files_in, fixture, outside_data, read_json, run, stats_json};

#[test]
fn simulate_matches_every_field_of_every_trace_without_seeing_it() {
    let Some(folder) = outside_data("mob4-traces") else { return };
    let (paths, blind) = (files_in(&folder, ".json"), tempfile::NamedTempFile::new().unwrap());
    assert_eq!(paths.len(), 22);
    for path in paths {
        let mut trace = read_json(&path);
        let expected = ["checkpoints", "cards", "final"].map(|key| (key, trace.as_object_mut().unwrap().remove(key)));
        std::fs::write(&blind, trace.to_string()).unwrap();
        let simulated: Value = serde_json::from_str(&run("simulate", &[&blind.path()]).out).unwrap();
        for (key, expected) in expected {
            assert!(simulated[key] == expected.unwrap_or(json!([])), "`{key}` of {}", path.display());
        }
    }
}

#[test]
fn the_randomizer_deals_each_traces_pieces_from_its_draws() {
    let Some(folder) = outside_data("mob4-traces") else { return };
    for trace in files_in(&folder, ".json").iter().map(|path| read_json(path)) {
        let draws: Vec<u8> = serde_json::from_value(trace["bagDraws"].clone()).unwrap();
        let (mut bag, pieces) = (Bag::new(Dice::scripted(&draws)), trace["pieces"].as_str().unwrap());
        let dealt = pieces.chars().map(|_| bag.deal()).map(|(kind, disguise)| (kind.letter(), disguise.letter()));
        let (kinds, disguises): (String, String) = dealt.collect();
        assert_eq!((kinds.as_str(), disguises.as_str()), (pieces, trace["fakes"].as_str().unwrap()));
    }
}

#[test]
fn a_replay_keeps_every_frame_of_every_trace() {
    let Some(folder) = outside_data("mob4-traces") else { return };
    for path in files_in(&folder, ".json") {
        let game = Trace::decode(&std::fs::read(&path).unwrap()).unwrap().recording();
        let read = format::decode(&replay::encode_mob4(&game)).unwrap();
        assert!(read.damage.is_none() && read.games == [AnyRecording::Mob4(game)], "{}", path.display());
    }
}

#[test]
fn stats_tells_the_ankh_masters_grade_and_where_it_came_from() {
    let Some(folder) = outside_data("mob4-traces") else { return };
    let path = folder.join("heaven-srsx-ankh-master.json");
    let (game, last) = (&stats_json(&path)[0], &read_json(&path)["final"]);
    assert_has(game, &json!({"grade_name": "☥M", "level": 1000, "lines": last["lines"], "time_frames": last["time"]}));
    let sections = game["sections"].as_array().unwrap();
    let sum = |figure: &dyn Fn(&Value) -> u64| sections.iter().map(figure).sum::<u64>();
    let cools =
        |section: &Value| section["segments"].as_array().unwrap().iter().filter(|it| it["cool"] == true).count();
    assert_eq!(sum(&|section| cools(section) as u64), last["parts"][1]);
    assert_eq!(sum(&|section| section["tetris_cools"].as_u64().unwrap()), last["parts"][2]);
    assert_eq!(sum(&|section| section["frames"].as_u64().unwrap()), last["time"]);
    assert!(run("stats", &[&path]).out.contains("☥M, Ankh Master (120 of 120)"));
}

#[test]
fn the_demo_is_a_bots_whole_heaven_and_a_torn_copy_plays_up_to_the_tear() {
    let (folder, bytes) = (tempfile::tempdir().unwrap(), replay::encode_mob4(&HEAVEN));
    let path = folder.path().join("heaven.stackcast");
    assert_eq!(run("demo --mob4 --out", &[&path]).status, Some(0));
    assert_has(&stats_json(&path)[0], &json!({"game": "mob4", "source": "bot", "level": 1000, "ending": "cleared"}));
    let torn = format::decode(&bytes[..bytes.len() * 3 / 4]).unwrap();
    let AnyRecording::Mob4(game) = &torn.games[0] else { panic!("not MoB4") };
    assert!(torn.damage.is_some() && game.frames.len() > 1000 && HEAVEN.frames.starts_with(&game.frames));
}

#[test]
fn the_projects_own_trace_plays_alike_however_it_is_saved() {
    let text = std::fs::read_to_string(fixture("mob4-trace.json")).unwrap();
    let file = tempfile::NamedTempFile::new().unwrap();
    for text in [text.clone(), format!("\u{feff}{}", text.replace('\n', "\r\n").replace("heaven", "Heaven"))] {
        std::fs::write(&file, text).unwrap();
        let simulated: Value = serde_json::from_str(&run("simulate", &[&file.path()]).out).unwrap();
        // Two flat I pieces and an O make a single, with the top of the O left over.
        assert_has(&simulated["final"], &json!({"lines": 1, "level": 4, "board": "........55", "end": "running"}));
    }
}

#[test]
fn a_bad_trace_is_refused_with_its_name_and_the_cause() {
    let (good, file) = (read_json(&fixture("mob4-trace.json")), tempfile::NamedTempFile::new().unwrap());
    for (key, value, cause) in [
        ("pieces", json!("IIOQ"), "only the letters"),
        ("pieces", json!("IIO"), "pieces run out in frame"),
        ("mode", json!("activation"), "`options.stage` must be 1 to 15"),
        ("rotation", json!("ARS"), "unknown variant `ARS`"),
        ("inputs", json!([[4_000_000_000_u32, 0]]), "too long"),
    ] {
        let mut trace = good.clone();
        trace[key] = value;
        std::fs::write(&file, trace.to_string()).unwrap();
        let ran = run("simulate", &[&file.path()]);
        let is_told = ran.err.contains(cause) && ran.err.contains(file.path().to_str().unwrap());
        assert!(ran.status == Some(1) && is_told, "{}", ran.err);
    }
}
