//! Real captured games, against figures from other programs.

use std::io::Write;
use std::path::Path;

use serde_json::{Value, json};
use stackcast::game::Region;
use stackcast::game::tetris::{Frame, Piece, Score, Shape};
use stackcast::stats::{Analysis, Target};

use crate::support::server::Server;
use crate::support::{assert_has, files_in, outside_data, read_json, run, stats_json, tetris};

fn frames(path: &Path) -> Vec<Frame> {
    tetris(&stackcast::source::file::load(path, Region::Ntsc).unwrap().games).remove(0).frames
}

#[test]
fn statistics_equal_every_expected_file() {
    let Some(folder) = outside_data("ngf") else { return };
    for expected in files_in(&folder, ".expected.json") {
        let games = stats_json(&expected.with_extension("").with_extension("ngf"));
        assert_eq!(games.len(), 1);
        assert_has(&games[0], &read_json(&expected));
        assert_has(&games[0], &json!({"ending": "topout", "partial": false}));
    }
}

#[test]
fn every_piece_and_clear_is_found_with_and_without_counters() {
    let Some(folder) = outside_data("ngf") else { return };
    for path in files_in(&folder, ".events.json") {
        let (expected, frames) = (read_json(&path), frames(&path.with_extension("").with_extension("ngf")));
        let uncounted = frames.iter().map(|frame| Frame { counts: [None; 7], ..*frame }).collect();
        for frames in [frames, uncounted] {
            let analysis = Analysis::of_frames(&frames);
            let sequence: String = analysis.stats().pieces.sequence().iter().map(|piece| piece.letter()).collect();
            assert_eq!(sequence, expected["piece_sequence"], "{}", path.display());
            let (clears, expected) = (analysis.stats().clears.history(), expected["clears"].as_array().unwrap());
            assert_eq!(clears.len(), expected.len());
            for (mark, expected) in clears.iter().zip(expected) {
                assert_has(
                    expected,
                    &json!({"cleared": mark.clear.rows(), "lines": mark.after.lines, "level": mark.after.level}),
                );
                assert!(expected.get("score").is_none_or(|score| *score == mark.after.score.0));
            }
        }
    }
}

#[test]
fn the_other_figures_are_those_of_nestrischamps() {
    let Some(folder) = outside_data("ngf") else { return };
    let jounce = &stats_json(&folder.join("jounce_1.6M.ngf"))[0];
    assert_has(
        jounce,
        &json!({"efficiency": 201, "running_burn": 17, "level_29_score": 1_352_360, "level_39_score": 1_549_500}),
    );
    assert_has(
        &jounce["points"],
        &json!({"singles": 122_520, "doubles": 52_900, "triples": 44_700, "tetrises": 1_407_600}),
    );
    assert_has(&jounce["deviation"], &json!({"game": 1.35, "last_28": 7.64, "last_56": 5.05}));
    assert_has(&jounce["board"], &json!({"tetris_ready": 250, "clean_slope": 65, "double_well": 57}));
    assert_has(&jounce["droughts"]["I"], &json!({"current": 17, "count": 13}));
    assert_eq!(stats_json(&folder.join("dastrainer_131k.ngf"))[0]["points"]["drops"], 28);
    assert_eq!(stats_json(&folder.join("dastrainer_lv0.ngf"))[0]["points"]["drops"], 239);

    let mut analysis = Analysis::default();
    frames(&folder.join("gamescout_941k.ngf"))
        .iter()
        .take_while(|frame| frame.lines.unwrap().0 <= 102)
        .for_each(|frame| analysis.push(frame));
    assert_eq!(analysis.stats().runway_to(Target::Level29).unwrap().best, Score(1_313_900));
    assert!(analysis.stats().runway_to(Target::Level19).unwrap().projection > Some(Score(397_100)));
}

#[test]
fn a_capped_score_still_ends_on_the_true_one() {
    let Some(folder) = outside_data("ngf") else { return };
    let mut frames = frames(&folder.join("jounce_1.6M.ngf"));
    let maxed = frames.iter().position(|frame| frame.score >= Some(Score::CAP)).unwrap();
    frames[maxed..].iter_mut().for_each(|frame| frame.score = Some(Score::CAP));
    let analysis = Analysis::of_frames(&frames);
    assert_eq!(analysis.stats().totals.score, Score(1_627_720));
    assert_eq!(analysis.stats().maxout.unwrap().0.level_lines().to_string(), "24+2.36");
}

/// From a clear's collapse until the next piece, the stack is whole and still.
#[test]
fn the_board_never_flickers_after_a_clear() {
    let Some(folder) = outside_data("ngf") else { return };
    for name in ["gamescout_941k.ngf", "jounce_1.6M.ngf", "dastrainer_131k.ngf", "dastrainer_lv0.ngf"] {
        let mut analysis = Analysis::default();
        let (mut previous, mut stack, mut wiped_at, mut collapses) = (Shape::default(), None, None, 0);
        for (index, frame) in frames(&folder.join(name)).iter().enumerate() {
            let pieces = analysis.stats().pieces.total();
            analysis.push(frame);
            let shown = analysis.shown(frame.time).unwrap();
            if let Some(wipe) = shown.wipe.filter(|wipe| wipe.step.is_none() && wiped_at != Some(wipe.started)) {
                (stack, wiped_at, collapses) = (Some(previous.collapsed(wipe.rows)), Some(wipe.started), collapses + 1);
            }
            previous = shown.field.shape();
            if let Some(stack) = stack {
                assert_eq!(stack.without(&previous).count(), 0, "{name}: frame {index} lacks cells");
                assert!(previous.count() <= stack.count() + 4, "{name}: frame {index} has stray cells");
            }
            stack.take_if(|_| analysis.stats().pieces.total() > pieces);
        }
        assert_eq!(collapses, analysis.stats().clears.history().len(), "{name}");
    }
}

#[test]
fn pieces_have_the_same_styles_as_on_the_core() {
    let Some(folder) = outside_data("ngf") else { return };
    let mut agreed = [0; 7];
    for frame in frames(&folder.join("gamescout_941k.ngf")) {
        let falling = frame.field.shape().without(&frame.field.shape().stack());
        let Some(piece) = falling.as_piece() else { continue };
        let mut styles = frame.field.blocks().filter(|&(column, row, _)| falling.is_filled(column, row));
        agreed[piece as usize] += if styles.all(|(.., style)| style == piece.style()) { 1 } else { -20 };
    }
    assert!(Piece::ALL.iter().all(|&piece| agreed[piece as usize] > 100), "{agreed:?}");
}

#[test]
fn every_frame_version_and_several_games_in_a_file_are_read() {
    let Some(folder) = outside_data("ngf") else { return };
    let totals = |name: &str| -> Value {
        stats_json(&folder.join(name))
            .iter()
            .map(|game| json!([game["frames"], game["score"], game["lines"]]))
            .collect()
    };
    for version in ["v1", "v2", "v3", "v3_multimember", "v4_classic", "v4_minimal"] {
        assert_eq!(totals(&format!("versions/excerpt_{version}.ngf")), json!([[1500, 145_160, 34]]));
    }
    assert_eq!(totals("versions/excerpt_v3_raw.ngf"), json!([[400, 22_800, 4]]));
    assert_eq!(totals("versions/multigame_v4_das.ngf"), json!([[784, 26_617, 8]]));
    assert_eq!(totals("dastrainer_multigame.ngf"), json!([[592, 7, 0], [3164, 131_128, 40], [1496, 74_530, 19]]));
}

#[test]
fn the_maxout_command_gives_every_case() {
    let Some(folder) = outside_data("maxout") else { return };
    let cases = std::fs::read_to_string(folder.join("cases.csv")).unwrap();
    assert!(cases.lines().count() > 30);
    for case in cases.lines().skip(1) {
        let [score, lines, after, level, expected, ..] = case.split(',').collect::<Vec<_>>()[..] else {
            panic!("{case}")
        };
        let cleared = after.parse::<u32>().unwrap() - lines.parse::<u32>().unwrap();
        let ran = run(&format!("maxout --score {score} --lines {lines} --cleared {cleared} --level {level}"), &[]);
        assert_eq!(ran.out, format!("{expected}\n"), "{case}");
    }
}

#[test]
fn each_clients_own_bytes_give_the_right_state() {
    let Some(folder) = outside_data("wire") else { return };
    let connector =
        json!({"score": 68_400, "lines": 12, "level": 18, "tetrises": 3, "frames": 602, "source": "nestrischamps"});
    let ocr =
        json!({"score": 26_617, "lines": 8, "level": 18, "doubles": 2, "tetrises": 1, "frames": 242, "partial": true});
    for (name, expected) in [
        ("emulator_connector", &connector),
        ("nestrisocr_tcp_json", &ocr),
        ("nestrisocr_ws_json", &ocr),
        ("nestrisocr_ws_binary", &ocr),
    ] {
        let server = Server::headless();
        // Like the real connector, this leaves without reading the answer.
        server.connect().write_all(&std::fs::read(folder.join(format!("{name}.bin"))).unwrap()).unwrap();
        let player = server.wait_for_player(0, "connected", false);
        assert_has(&player, expected);
        assert_has(&player, &json!({"name": "Player 1", "game": "tetris"}));
        assert_eq!(server.players().len(), 1);
    }
}
