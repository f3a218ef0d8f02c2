//! Files that are not what they should be, odd names, and a computer with no ffmpeg.

use std::fs;
use std::path::Path;

use stackcast::vision::Rom;

use super::film::{SMALL, convert, ffmpeg, film, save_png};
use super::mid_game;
use super::screen::Screen;
use crate::support::{Ran, run, stackcast};

#[track_caller]
fn assert_refused(ran: Ran, path: &Path, cause: &str) {
    let is_clear = ran.err.contains(path.file_name().unwrap().to_str().unwrap()) && ran.err.contains(cause);
    assert!(ran.status == Some(1) && is_clear && ran.out.is_empty(), "{:?}: {}", ran.status, ran.err);
}

#[test]
fn damaged_and_oversized_pictures_are_refused_by_name_and_cause() {
    let folder = tempfile::tempdir().unwrap();
    let at = |name: &str| folder.path().join(name);
    save_png(&Screen::of(&mid_game(), Rom::Original), &at("game.png"));
    let sound = fs::read(at("game.png")).unwrap();
    let mut huge = sound.clone();
    huge[16..24].copy_from_slice(&[30_000_u32.to_be_bytes(); 2].concat());
    let checksum = crc32fast::hash(&huge[12..29]);
    huge[29..33].copy_from_slice(&checksum.to_be_bytes());
    for (name, bytes, cause) in [
        ("cut.png", &sound[..sound.len() / 2], "the picture is damaged"),
        ("huge.png", &huge, "30000×30000, and the limit is 8192"),
        ("empty.mp4", &[], "the file is empty"),
    ] {
        fs::write(at(name), bytes).unwrap();
        assert_refused(run("scan --json", &[&at(name)]), &at(name), cause);
    }
    assert_refused(run("stats", &[&at("empty.mp4")]), &at("empty.mp4"), "`stackcast scan");
    assert_refused(run("scan", &[&folder.path()]), folder.path(), "this is a folder");
    assert_refused(run("scan", &[&at("lost.mp4")]), &at("lost.mp4"), "(os error 2)");
    assert_refused(run("scan --out", &[&at("no/such.ngf"), &at("game.png")]), &at("such.ngf"), "folder does not exist");
    assert_eq!(run("scan --out games.txt", &[&at("game.png")]).status, Some(2));
}

#[test]
fn foreign_and_oversized_videos_are_refused_by_name_and_cause() {
    let (Some(ffmpeg), folder) = (ffmpeg(), tempfile::tempdir().unwrap()) else { return };
    let at = |name: &str| folder.path().join(name);
    film(&ffmpeg, vec![Screen::menu(); 3], SMALL, &at("menus.ts"));
    convert(&ffmpeg, &at("menus.ts"), "-vf scale=8400:16 -preset ultrafast", &at("wide.mkv"));
    convert(&ffmpeg, &at("menus.ts"), "-f lavfi -i sine=d=0.1 -map 1", &at("sound.mkv"));
    let mut rng = fastrand::Rng::with_seed(1);
    fs::write(at("noise.mp4"), (0..50_000).map(|_| rng.u8(..)).collect::<Vec<_>>()).unwrap();
    fs::write(at("notes.txt"), "Tetris on Friday\n".repeat(500)).unwrap();
    fs::write(at("list.mp4"), "ffconcat version 1.0\nfile menus.ts\n").unwrap();
    fs::write(at("vast.y4m"), "YUV4MPEG2 W16000 H16000 F30:1 C420\nFRAME\n").unwrap();
    for (name, cause) in [
        ("noise.mp4", "not a picture or a video"),
        ("notes.txt", "not a picture or a video"),
        ("list.mp4", "not a picture or a video"),
        ("sound.mkv", "holds no video"),
        ("wide.mkv", "the limit is 8192"),
        ("vast.y4m", "the limit is 8192"),
    ] {
        assert_refused(run("scan --json", &[&at(name)]), &at(name), cause);
    }
    let live = run("live --headless --listen 127.0.0.1:0 --capture", &[&at("noise.mp4")]);
    assert_refused(live, &at("noise.mp4"), "not a picture or a video");
    assert_refused(run("scan --out", &[&at("none.ngf"), &at("menus.ts")]), &at("menus.ts"), "no game of NES Tetris");
    assert!(!at("none.ngf").exists());
}

#[cfg(unix)]
#[test]
fn a_files_name_is_never_an_option_a_protocol_or_a_pattern() {
    let (Some(ffmpeg), folder) = (ffmpeg(), tempfile::tempdir().unwrap()) else { return };
    let at = |name: &str| folder.path().join(name);
    save_png(&Screen::of(&mid_game(), Rom::Original), &at("game.png"));
    for (made, name) in
        [("a.jpg", "100%d.jpg"), ("a.bmp", "-version"), ("a.mkv", "concat:a b|c.mkv"), ("a.ts", "pipe:0")]
    {
        convert(&ffmpeg, &at("game.png"), "-vf scale=641:480 -q 2", &at(made));
        fs::rename(at(made), at(name)).unwrap();
        let ran: Ran = stackcast().current_dir(&folder).args(["scan", "--json", "--", name]).output().unwrap().into();
        assert_eq!(super::json_lines(&ran)[0]["score"], mid_game().score.unwrap().0, "{name}");
    }
}

#[test]
fn without_ffmpeg_pictures_are_still_read_and_the_rest_says_how_to_get_it() {
    let folder = tempfile::tempdir().unwrap();
    let at = |name: &str| folder.path().join(name);
    save_png(&Screen::of(&mid_game(), Rom::Original), &at("game.png"));
    fs::write(at("game.mp4"), "video").unwrap();
    let without = |words: &str| -> Ran {
        let mut command = stackcast();
        command
            .current_dir(&folder)
            .env("STACKCAST_FFMPEG", at("absent"))
            .args(words.split(' '))
            .output()
            .unwrap()
            .into()
    };
    let picture = without("scan game.png");
    assert!(picture.out.contains(&format!("Score       {}", mid_game().score.unwrap())), "{}", picture.out);
    for words in ["scan game.mp4", "scan --devices", "live --headless --listen 127.0.0.1:0 --capture game.mp4"] {
        let ran = without(words);
        assert!(ran.status == Some(1) && ran.err.contains("need ffmpeg, which was not found. Run `"), "{}", ran.err);
    }
}
