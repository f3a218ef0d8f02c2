//! What an export may replace.

use std::fs;
use std::path::Path;

use stackcast::format::{ngf, replay};
use stackcast::fs::Destination;
use stackcast::timeline::Recording;
use tempfile::TempDir;

use super::run_in;
use crate::support::{DEMO, fixture, gzip};

fn opening(frames: usize) -> Recording {
    Recording { frames: DEMO.frames[..frames].to_vec(), ..DEMO.clone() }
}

#[test]
fn no_command_writes_over_a_library_a_replay_an_event_or_a_game() {
    let folder = TempDir::new().unwrap();
    let (data, problem, game) = (folder.path(), folder.path().join("stage.txt"), fixture("replay-v1.stackcast"));
    fs::write(&problem, run_in(data, "flipull deal --stage 1 --seed 0x1989", &[]).out).unwrap();
    let event = fixture("event-v1.stackevent");
    let kept = [
        fs::read(fixture("library-v1.sqlite")).unwrap(),
        fs::read(&game).unwrap(),
        ["\u{feff}".as_bytes(), &fs::read(&event).unwrap()].concat(),
        fs::read(fixture("trace.json")).unwrap(),
        fs::read(&problem).unwrap(),
    ];
    let commands: [(&str, &[&Path], &str); 11] = [
        ("flipull solve", &[&problem, "--input-log".as_ref()], "txt"),
        ("export", &[&game, "--out".as_ref()], "json"),
        ("export", &[&game, "--out".as_ref()], "ngf"),
        ("render", &[&game, "--out".as_ref()], "png"),
        ("render", &[&game, "--out".as_ref()], "mp4"),
        ("scan", &["video.mkv".as_ref(), "--out".as_ref()], "ngf"),
        ("records export --out", &[], "csv"),
        ("event export", &[&event, "standings".as_ref(), "--out".as_ref()], "csv"),
        ("event export", &[&event, "stations".as_ref(), "--out".as_ref()], "csv"),
        ("bridge --out", &[], "lua"),
        ("mob4 bridge --out", &[], "lua"),
    ];
    for (words, paths, extension) in commands {
        let out = data.join("out").with_extension(extension);
        let arguments: Vec<_> = paths.iter().copied().chain([out.as_path()]).collect();
        for bytes in &kept {
            fs::write(&out, bytes).unwrap();
            let ran = run_in(data, words, &arguments.iter().map(|path| path as _).collect::<Vec<_>>());
            assert!(ran.status == Some(1) && ran.err.contains("never written over"), "{words}: {}", ran.err);
            assert!(fs::read(&out).unwrap() == *bytes, "{words}");
        }
    }
}

#[test]
fn an_earlier_export_is_replaced() {
    let (folder, game) = (TempDir::new().unwrap(), fixture("replay-v1.stackcast"));
    for name in ["out.json", "out.csv", "out.ngf"] {
        let out = folder.path().join(name);
        for _ in 0..2 {
            let ran = run_in(folder.path(), "export", &[&game, &"--out", &out]);
            assert_eq!(ran.status, Some(0), "{}", ran.err);
        }
    }
}

#[test]
fn a_library_that_has_lost_its_first_bytes_is_still_kept() {
    let folder = TempDir::new().unwrap();
    let path = folder.path().join("library.sqlite");
    fs::write(&path, [0; 4096]).unwrap();
    assert!(Destination::new(&path, &[]).unwrap_err().to_string().contains("a library"));
}

#[test]
fn an_ngf_is_replaced_only_by_one_that_holds_as_much() {
    let folder = TempDir::new().unwrap();
    let (input, out) = (folder.path().join("game.stackcast"), folder.path().join("out.ngf"));
    let export = |game: &Recording| {
        fs::write(&input, replay::encode(game)).unwrap();
        run_in(folder.path(), "export", &[&input, &"--out", &out])
    };
    for old in [vec![opening(4000)], vec![opening(500), opening(600)]] {
        let bytes = ngf::encode(&old).unwrap();
        fs::write(&out, &bytes).unwrap();
        let ran = export(&opening(2000));
        assert!(ran.status == Some(1) && ran.err.contains("would hold only 1 game (2000 frames"), "{}", ran.err);
        assert!(Destination::new(&out, &[]).unwrap().write(b"An input log").is_err());
        assert_eq!(fs::read(&out).unwrap(), bytes);
    }
    fs::write(&out, ngf::encode([&opening(500)]).unwrap()).unwrap();
    assert_eq!(export(&opening(2000)).status, Some(0));
    assert_eq!(fs::read(&out).unwrap(), ngf::encode([&opening(2000)]).unwrap());
}

#[test]
fn a_game_that_is_exported_onto_its_own_ngf_leaves_that_as_it_is() {
    let folder = TempDir::new().unwrap();
    let (path, original) = (folder.path().join("game.ngf"), gzip(&crate::support::ngf(7, &opening(500).frames)));
    fs::write(&path, &original).unwrap();
    Destination::new(&path, &[]).unwrap().write(&ngf::encode([&opening(500)]).unwrap()).unwrap();
    assert_eq!(fs::read(&path).unwrap(), original);
}

#[cfg(unix)]
#[test]
fn an_input_is_known_through_a_link() {
    let folder = TempDir::new().unwrap();
    let (input, link) = (folder.path().join("video.mkv"), folder.path().join("out.ngf"));
    fs::write(&input, "A video").unwrap();
    std::os::unix::fs::symlink(&input, &link).unwrap();
    let ran = run_in(folder.path(), "scan", &[&input, &"--out", &link]);
    assert!(ran.status == Some(1) && ran.err.contains("being read"), "{}", ran.err);
}
