//! Real captures against their labels.

use std::path::Path;

use fastrand::Rng;
use serde_json::{Value, json};
use stackcast::game::tetris::{COLUMNS, Level, Piece, ROWS, Score, Style};
use stackcast::source::capture::{Detail, Ffmpeg, Scan};
use stackcast::vision::{Reading, Screen, search};

use super::abuse::abused;
use super::canvas::Canvas;
use super::json_lines;
use crate::support::{assert_has, files_in, outside_data, read_json, run, skip, stats_json};

const KEYS: [&str; 8] = ["in_game", "screen", "score", "lines", "level", "next", "counts", "board"];
/// Copies of each still. The variable of this name asks for more.
const ABUSES: (&str, u64) = ("STACKCAST_ABUSES", 3);

/// The labelled values that `read` does not have.
fn mistakes(read: &Value, label: &Value) -> Vec<String> {
    let wrong = KEYS.into_iter().filter(|&key| !label[key].is_null() && read[key] != label[key]);
    wrong.map(|key| format!("{key} is {} and not {}", read[key], label[key])).collect()
}

fn stills(folder: &Path) -> Vec<(String, Value)> {
    let Value::Object(labels) = read_json(&folder.join("labels.json")) else { panic!("labels.json is no object") };
    labels.into_iter().filter(|(name, _)| name.ends_with(".png")).collect()
}

fn open(path: &Path) -> Canvas {
    let rgb = image::open(path).unwrap().into_rgb8();
    Canvas::of_bytes(rgb.width() as usize, rgb.height() as usize, rgb.as_chunks().0)
}

fn as_label(Reading { in_game, screen, frame, .. }: Reading) -> Value {
    let shape = frame.field.shape();
    let row = |row| (0..COLUMNS).map(|column| if shape.is_filled(column, row) { '#' } else { '.' }).collect::<String>();
    let counts = Piece::ALL.into_iter().zip(frame.counts).map(|(piece, count)| (piece.letter().into(), json!(count)));
    json!({
        "in_game": in_game, "screen": screen.name(), "score": frame.score, "lines": frame.lines, "level": frame.level,
        "next": frame.next.map(Piece::letter), "counts": Value::Object(counts.collect()),
        "board": (0..ROWS).map(row).collect::<Vec<_>>(),
    })
}

#[test]
fn scan_gives_every_label_of_every_still() {
    let Some(folder) = outside_data("capture") else { return };
    let stills = stills(&folder);
    assert!(stills.len() >= 38);
    for (name, label) in stills {
        let [read] = &json_lines(&run("scan --json", &[&folder.join(&name)]))[..] else {
            panic!("{name}: not one line")
        };
        assert_eq!((mistakes(read, &label), &read["frame"]), (vec![], &json!(0)), "{name}");
        for (side, labelled) in label["board_rect"].as_array().into_iter().flatten().enumerate() {
            let error = read["board_rect"][side].as_f64().unwrap() - labelled.as_f64().unwrap();
            assert!(error.abs() <= 1.5, "{name}: {}", read["board_rect"]);
        }
        if label["in_game"] == true && label["rom"] != "other" {
            assert_eq!(read["rom"], label["rom"], "{name}");
        }
    }
}

#[test]
fn scan_gives_every_label_of_both_videos_and_their_games() {
    let Some((folder, _)) = outside_data("capture").zip(Ffmpeg::find().ok().or_else(|| skip("ffmpeg"))) else { return };
    let (labels, out) = (read_json(&folder.join("labels.json")), tempfile::tempdir().unwrap());
    for (name, region, is_woven) in [("gym-stream-720p60.mov", "ntsc", false), ("pal-orig-576i.ts", "pal", true)] {
        let (label, replay) = (&labels[name], out.path().join(format!("{region}.stackcast")));
        let ran = run("scan --json --out", &[&replay, &folder.join(name)]);
        let lines = json_lines(&ran);
        assert_eq!(json!(lines.len()), label["frames"], "{name}");
        for sample in label["samples"].as_array().unwrap() {
            let read = &lines[sample["frame"].as_u64().unwrap() as usize];
            assert_eq!((mistakes(read, sample), &read["frame"]), (vec![], &sample["frame"]), "{name}");
        }
        assert_eq!(lines.last().unwrap()["woven"], is_woven, "{name}");
        let [game] = &stats_json(&replay)[..] else { panic!("{name} has one game") };
        assert_has(game, &label["final"]);
        let cells = lines.last().unwrap()["board"].to_string().matches('#').count() as u64;
        let pieces = (cells + 10 * label["final"]["lines"].as_u64().unwrap()).div_ceil(4);
        assert_has(game, &json!({ "region": region, "source": "capture", "pieces": pieces }));
    }
}

#[test]
fn no_field_of_the_woven_clip_has_a_piece_twice() {
    let Some((folder, _)) = outside_data("capture").zip(Ffmpeg::find().ok().or_else(|| skip("ffmpeg"))) else { return };
    let scan = Scan::open(&folder.join("pal-orig-576i.ts"), Detail::EveryFrame).unwrap();
    let frames: Vec<_> = scan.flat_map(|scanned| scanned.unwrap().sightings).map(|it| it.frame).collect();
    assert!(frames.len() > 220, "{} fields", frames.len());
    for frame in frames {
        let dealt: u32 = frame.counts.iter().map(|count| 4 * u32::from(count.unwrap())).sum();
        assert!(frame.field.shape().count() <= dealt, "{} at {:?}", frame.field.to_text(), frame.time);
    }
}

#[test]
fn real_blocks_have_their_styles() {
    let Some(folder) = outside_data("capture") else { return };
    let mut checked = 0;
    for (name, label) in stills(&folder).into_iter().filter(|(_, label)| label["lines"].is_number()) {
        let picture = open(&folder.join(&name)).picture();
        let frame = search(&picture)[0].read(&picture, None, None).frame;
        let shape = frame.field.shape();
        let falling = shape.without(&shape.stack());
        if let Some(piece) = falling.as_piece().filter(|_| !label["board"].is_null()) {
            let mut blocks = frame.field.blocks().filter(|&(column, row, _)| falling.is_filled(column, row));
            assert!(blocks.all(|(_, _, style)| style == piece.style()), "{name}: {}", frame.field.to_text());
            checked += 1;
        }
        // A style has four blocks for each of its pieces, less any that were cleared or are above the screen.
        for style in [Style::Framed, Style::Second, Style::Third].into_iter().filter(|_| label["rom"] == "original") {
            let counts = Piece::ALL.into_iter().zip(frame.counts).filter(|(piece, _)| piece.style() == style);
            let dealt: usize = counts.map(|(_, count)| 4 * usize::from(count.unwrap())).sum();
            let seen = frame.field.blocks().filter(|block| block.2 == style).count();
            let cleared = 10 * usize::from(frame.lines.unwrap().0);
            assert!(seen <= dealt && dealt <= seen + cleared + 2, "{name}: {seen} of {dealt} {style:?}");
        }
    }
    assert!(checked >= 9, "{checked} falling pieces");
}

#[test]
fn das_trainers_charges_and_piece_are_read() {
    let Some(folder) = outside_data("capture") else { return };
    for (name, das, spawn_das, current) in
        [("emu-das.png", 11, 8, "T"), ("ntsc-das-level6.png", 8, 15, "I"), ("ntsc-das-curtain-field.png", 11, 11, "S")]
    {
        let lines = json_lines(&run("scan --json", &[&folder.join(name)]));
        assert_has(&lines[0], &json!({ "das": das, "spawn_das": spawn_das, "current": current, "counts": null }));
    }
}

#[test]
fn the_cartridges_own_letters_are_read_in_a_score_and_a_level() {
    let Some(folder) = outside_data("capture") else { return };
    let game = open(&folder.join("emu-gym-dark.png"));
    // Each letter's place in a fixed word.
    let letters = [
        (10, "emu-orig.png", 24, 24),
        (11, "emu-gym-btype.png", 24, 32),
        (12, "emu-gym-dark.png", 200, 56),
        (13, "emu-gym-pause.png", 40, 32),
        (14, "emu-gym-dark.png", 224, 56),
        (15, "emu-gym-pace.png", 208, 32),
    ];
    let mut rng = Rng::with_seed(2);
    for (value, name, x, y) in letters {
        let (letter, mut game) = (open(&folder.join(name)).cut(x, y, 7, 7), game.clone());
        game.paste(&letter, 192, 64);
        game.paste(&letter, 216, 168);
        for picture in [game.picture(), abused(&game, (1.0, 1.0), &mut rng)] {
            let frame = search(&picture)[0].read(&picture, None, None).frame;
            assert_eq!(frame.score, Some(Score(value * 100_000 + 24_000)));
            // Of the pairs from 1A to 1F, the cartridge shows only 1E.
            assert!(value != 14 || frame.level == Some(Level(33)), "{:?}", frame.level);
        }
    }
}

#[test]
fn real_names_in_the_top_left_box_are_read() {
    let Some(folder) = outside_data("capture") else { return };
    for (name, label) in stills(&folder).into_iter().filter(|(_, label)| label["in_game"] == true) {
        let expected = match name.as_str() {
            "emu-gym-btype.png" => Some("B-TYPE"),
            "emu-gym-dark.png" => Some("TETRIS"),
            "emu-gym-pace.png" => Some("PACE"),
            "emu-gym-pause.png" => Some("HRDDRP"),
            _ => (label["rom"] != "das").then_some("A-TYPE"),
        };
        assert_eq!(json_lines(&run("scan --json", &[&folder.join(&name)]))[0]["mode"], json!(expected), "{name}");
    }
}

#[test]
fn a_dim_palette_lettering_and_percentages_are_not_misread() {
    let Some(folder) = outside_data("faults/pictures") else { return };
    let scan = |name| json_lines(&run("scan --json", &[&folder.join(name)])).remove(0);
    let cells = |rows: &[Value]| rows.iter().map(|row| row.as_str().unwrap().matches('#').count()).sum::<usize>();
    let dim = scan("dim-palette.png");
    assert_eq!(cells(dim["board"].as_array().unwrap()), 36);
    assert_has(&dim, &json!({"level": 148, "next": "Z", "mode": "TETRIS"}));
    let lettered = scan("text-in-board.png");
    let (top, rest) = lettered["board"].as_array().unwrap().split_at(4);
    assert_eq!((cells(top), cells(rest), &lettered["mode"]), (0, 40, &json!("TAPQTY")));
    assert_has(&scan("not-piece-counts.png"), &json!({"counts": null, "score": 4100, "lines": 12}));
}

#[test]
fn a_video_with_a_hidden_score_holds_its_game() {
    let Some(folder) = outside_data("faults/pictures") else { return };
    let Some(_) = Ffmpeg::find().ok().or_else(|| skip("ffmpeg")) else { return };
    let out = tempfile::tempdir().unwrap();
    let replay = out.path().join("game.stackcast");
    let lines = json_lines(&run("scan --json --out", &[&replay, &folder.join("hidden-score.mkv")]));
    assert_has(&lines[lines.len() / 2], &json!({"in_game": true, "score": null, "level": 19}));
    let [game] = &stats_json(&replay)[..] else { panic!("there is not exactly one game") };
    assert!(game["start_level"] == 19 && files_in(out.path(), ".stackcast").len() == 1, "{game}");
}

#[test]
fn the_real_title_screen_is_told_from_the_menus() {
    let Some(folder) = outside_data("capture") else { return };
    let picture = |name: &str| open(&folder.join(name)).resampled((2.5, 2.0), (0.3, 0.0), (0.5, 0.2)).picture();
    let lock = search(&picture("emu-orig.png")).remove(0);
    let screens =
        ["emu-orig-title.png", "emu-orig-level-menu.png"].map(|it| lock.read(&picture(it), None, None).screen);
    assert_eq!(screens, [Screen::Title, Screen::Menu]);
}

#[test]
fn at_least_98_percent_of_abused_samples_read_exactly() {
    let Some(folder) = outside_data("capture") else { return };
    let copies = std::env::var(ABUSES.0).map_or(ABUSES.1, |copies| copies.parse().unwrap());
    let (mut tried, mut failures) = (0, Vec::new());
    for (number, (name, label)) in (0..).zip(stills(&folder)) {
        let source = open(&folder.join(&name));
        let side = |index: usize, pixels: f32| label["board_rect"][index].as_f64().map(|side| side as f32 / pixels);
        let scale = side(2, 80.0).zip(side(3, 160.0)).unwrap_or([source.width as f32 / 256.0; 2].into());
        for seed in 1000 * number..1000 * number + copies {
            let picture = abused(&source, scale, &mut Rng::with_seed(seed));
            let locks = search(&picture);
            let reading = locks.first().map(|lock| lock.read(&picture, None, None)).unwrap_or_default();
            let wrong = mistakes(&as_label(reading), &label);
            if !wrong.is_empty() || locks.len() > 1 {
                failures.push(format!("{name}, seed {seed}: {} games, {wrong:?}", locks.len()));
            }
            tried += 1;
        }
    }
    println!("{} of {tried} read exactly", tried - failures.len());
    assert!(failures.len() * 50 <= tried, "{failures:#?}");
}
