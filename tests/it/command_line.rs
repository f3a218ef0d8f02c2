//! Exit statuses and messages.

use std::path::PathBuf;

use stackcast::format::{MAX_FILE_BYTES, replay};
use tempfile::TempDir;

use crate::support::{DEMO, fixture, gzip, ngf, run, stats_json};

fn write(folder: &TempDir, name: &str, bytes: &[u8]) -> PathBuf {
    let path = folder.path().join(name);
    std::fs::write(&path, bytes).unwrap();
    path
}

#[test]
fn a_bad_file_is_named_with_its_cause() {
    let folder = TempDir::new().unwrap();
    let bomb = gzip(&vec![0x68; 1 << 20]).repeat((MAX_FILE_BYTES >> 20) + 1);
    let cases: [(&[u8], &str); 12] = [
        (b"", "is empty"),
        (&gzip(b""), "is empty"),
        (&b"Score, Lines\r\n".repeat(50), "not a game recording"),
        (&gzip(&b"plain text\n".repeat(50)), "not a game recording"),
        (include_bytes!("../../assets/fonts/Inter-Medium.otf"), "not a game recording"),
        (b"\x89PNG\r\n\x1a\n", "not a game recording"),
        (&[0x95; 200], "version 5"),
        (&[replay::MAGIC, &[3, 0]].concat(), "version 3"),
        (&ngf(2, &DEMO.frames[..1])[..40], "before its first whole frame"),
        (&ngf(2, &[Default::default(); 9]), "holds no game"),
        (b"{\"region\": \"ntsc\"}", "missing field `mode`"),
        (&bomb, "too large"),
    ];
    for (bytes, cause) in cases {
        let ran = run("stats", &[&write(&folder, "bad.ngf", bytes)]);
        assert!(ran.status == Some(1) && ran.out.is_empty(), "{cause}");
        assert!(ran.err.contains("bad.ngf: ") && ran.err.contains(cause), "{cause}: {}", ran.err);
    }
}

#[test]
fn a_truncated_file_plays_as_far_as_it_is_whole() {
    let folder = TempDir::new().unwrap();
    let raw = ngf(2, &DEMO.frames[..4000]);
    let packed = gzip(&raw);
    for bytes in [&raw[..raw.len() / 2 + 9], &packed[..packed.len() / 2]] {
        let path = write(&folder, "cut.ngf", bytes);
        let game = &stats_json(&path)[0];
        let frames = game["frames"].as_u64().unwrap() as usize;
        assert!(frames > 1000 && game["score"] == DEMO.frames[frames - 1].score.unwrap().0);
        assert!(
            run("stats", &[&path])
                .err
                .starts_with(&format!("warning: {}: the file is truncated after {frames}", path.display()))
        );
    }
}

#[test]
fn one_bad_file_does_not_hide_the_others() {
    let ran = run("stats --json missing.ngf", &[&fixture("replay-v1.stackcast")]);
    assert_eq!((ran.status, ran.out.lines().count()), (Some(1), 1));
}

#[test]
fn the_region_flag_gives_an_ngf_its_pal_notation() {
    let folder = TempDir::new().unwrap();
    let path = write(&folder, "game.ngf", &ngf(2, &DEMO.frames[..4000]));
    let record = format!("18+{}.00", DEMO.frames[3999].lines.unwrap().0 % 10);
    assert_eq!(
        ["", "--region PAL"].map(|flag| run(&format!("stats {flag}"), &[&path]).out.contains(&record)),
        [false, true]
    );
}

#[test]
fn a_trace_saved_on_windows_reads_like_a_clean_one() {
    let folder = TempDir::new().unwrap();
    let text = std::fs::read_to_string(fixture("trace.json")).unwrap();
    let windows = write(
        &folder,
        "trace.json",
        format!("\u{feff}{}", text.replace('\n', "\r\n").replace("ntsc", "NTSC")).as_bytes(),
    );
    let clean = run("simulate", &[&fixture("trace.json")]).out;
    assert!(clean.contains(r#""lock_frame""#) && clean.contains(r#""end":"inputs""#), "{clean}");
    assert_eq!(run("simulate", &[&windows]).out, clean);
}

#[test]
fn maxout_knows_start_levels_and_clears_that_fall_short() {
    let maxout = |args: &str| run(&format!("maxout {args}"), &[]).out;
    assert_eq!(maxout("--score 985000 --lines 178 --cleared 4 --level 29"), "28+9.67\n");
    assert_eq!(maxout("--score 985000 --lines 178 --cleared 4 --level 29 --start-level 29"), "29+9.67\n");
    assert_eq!(maxout("--score 900000 --lines 178 --cleared 4 --level 24"), "-\n");
    assert_eq!(maxout("--score 900000 --lines 178 --cleared 0 --level 23"), "-\n");
}

#[test]
fn wrong_usage_exits_with_2() {
    for args in [
        "dance",
        "stats",
        "maxout --score 1 --lines 1 --cleared 5 --level 1",
        "render a --out a.gif",
        "render a --out a.png --at soon",
        "play tetris --seed 0000AA",
    ] {
        assert_eq!(run(args, &[]).status, Some(2), "{args}");
    }
}

#[test]
fn a_mistake_in_a_layout_names_its_line() {
    let folder = TempDir::new().unwrap();
    let layout = write(
        &folder,
        "mine.ron",
        b"(\n version: 1, size: (1920, 1080),\n live: [(panel: Scoer, at: (0, 0, 200, 100))],\n)",
    );
    let ran = run("render game.ngf --out a.png --layout", &[&layout]);
    assert!(ran.status == Some(1) && ran.err.contains("mine.ron: line 3") && ran.err.contains("Scoer"), "{}", ran.err);
}

#[test]
#[cfg(target_os = "linux")]
fn with_no_display_the_error_names_what_works_without_one() {
    let ran = run("", &[]);
    assert!(
        ran.status == Some(1) && ran.err.contains("no display") && ran.err.contains("live --headless"),
        "{}",
        ran.err
    );
}
