//! Videos of replays.

use std::path::Path;
use std::process::Command;

use stackcast::engine::{self, Transport};
use stackcast::format::replay;
use stackcast::game::Millis;
use stackcast::timeline::AnyRecording;
use stackcast::ui::Page;
use tempfile::TempDir;

use crate::support::controls::Screen;
use crate::support::desktop::needs_adapter;
use crate::support::{DEMO, Ran, run, skip, stackcast};

pub fn needs_tools() -> Option<()> {
    needs_adapter()?;
    Command::new("ffmpeg").arg("-version").output().map(drop).ok().or_else(|| skip("ffmpeg"))
}

/// Every picture's red, green and blue.
fn decode(path: &Path) -> Vec<u8> {
    let mut ffmpeg = Command::new("ffmpeg");
    ffmpeg
        .args(["-v", "error", "-i"])
        .arg(path)
        .args(["-f", "rawvideo", "-pix_fmt", "rgb24", "-"])
        .output()
        .unwrap()
        .stdout
}

#[test]
fn a_clip_holds_the_pictures_that_render_draws() {
    let Some(()) = needs_tools() else { return };
    let folder = TempDir::new().unwrap();
    let at = |name: &str| folder.path().join(name);
    std::fs::write(at("game.stackcast"), replay::encode(&DEMO)).unwrap();
    let name = "-y concat:a|b %d.mp4";
    let mut render = stackcast();
    render.current_dir(&folder).args("render game.stackcast --from 3:00 --to 3:01 --fps 20 --size 640x360".split(' '));
    let ran = Ran::from(render.arg(format!("--out={name}")).output().unwrap());
    assert_eq!(ran.status, Some(0), "{}", ran.err);
    let video = decode(&at(name));
    let pictures: Vec<&[u8]> = video.chunks(640 * 360 * 3).collect();
    assert_eq!(pictures.len(), 20);
    run("render --at 3:00.5 --size 640x360 --out", &[&at("still.png"), &at("game.stackcast")]);
    let still = image::open(at("still.png")).unwrap().into_rgb8().into_raw();
    let error = |index: usize| {
        pictures[index].iter().zip(&still).map(|(a, b)| f64::from(a.abs_diff(*b))).sum::<f64>() / still.len() as f64
    };
    assert!(error(10) < 4.0 && error(10) < error(5) && error(10) < error(15), "{:?}", [5, 10, 15].map(error));
}

#[test]
fn a_clip_that_cannot_be_made_says_why_and_leaves_the_old_file() {
    let Some(()) = needs_tools() else { return };
    let folder = TempDir::new().unwrap();
    let (game, out) = (crate::support::fixture("replay-v1.stackcast"), folder.path().join("clip.mp4"));
    std::fs::write(&out, "earlier").unwrap();
    for (flags, ffmpeg, status, cause) in [
        ("--from 0:20 --to 0:10", "", 1, "so it is empty"),
        ("--from 59:00", "", 1, "so it is empty"),
        ("--size 641x360", "", 1, "must be even"),
        ("--to 0:01", "no-such-ffmpeg", 1, "need ffmpeg"),
        ("--to 0:01", "true", 1, "clip.mp4"),
        ("--at 0:01", "", 2, "--from and --to"),
        ("--transparent", "", 2, "cannot be --transparent"),
    ] {
        let mut render = stackcast();
        render.env("STACKCAST_FFMPEG", ffmpeg).arg("render").arg(&game).args(flags.split(' ')).arg("--out").arg(&out);
        let ran = Ran::from(render.output().unwrap());
        assert!(ran.status == Some(status) && ran.err.contains(cause), "{flags}: {}", ran.err);
        assert_eq!(
            (std::fs::read(&out).unwrap(), std::fs::read_dir(&folder).unwrap().count()),
            (b"earlier".to_vec(), 1)
        );
    }
}

#[test]
fn the_studio_exports_the_part_that_is_marked() {
    let Some(()) = needs_tools() else { return };
    let data = TempDir::new().unwrap();
    let mut screen = Screen::open(super::engine_in(data.path()), Page::Review);
    screen.engine.send(engine::Command::Watch(vec![vec![AnyRecording::Tetris(DEMO.clone())]]));
    screen.settle();
    screen.click("Export");
    for (time, button) in [(60_000, "From here"), (60_100, "To here")] {
        screen.engine.send(engine::Command::Transport(Transport::Hold(Millis(time))));
        screen.settle();
        screen.click(button);
    }
    screen.click("720p");
    screen.enter("Or type a path to export to", &data.path().join("clip.mp4"));
    screen.wait_for_text("Saved");
    assert_eq!(decode(&data.path().join("clip.mp4")).len(), 6 * 1280 * 720 * 3);
}

#[test]
fn a_picture_shows_the_personal_bests_once_there_is_a_library() {
    let Some(()) = needs_adapter() else { return };
    let data = TempDir::new().unwrap();
    let command = |words: &str| {
        let mut command = stackcast();
        let status = command.current_dir(data.path()).args(words.split(' ')).args(["--data-dir", "."]).status();
        assert!(status.unwrap().success(), "{words}");
    };
    let picture = || {
        command("render demo.stackcast --at 1:00 --layout bests --size 640x360 --out bests.png");
        std::fs::read(data.path().join("bests.png")).unwrap()
    };
    command("demo --out demo.stackcast");
    let bare = picture();
    assert!(!data.path().join("library.sqlite").exists());
    command("records import demo.stackcast");
    assert!(picture() != bare);

    command("render demo.stackcast --out rendered.png");
    command("export demo.stackcast --out exported.png");
    let [rendered, exported] = ["rendered.png", "exported.png"].map(|name| std::fs::read(data.path().join(name)));
    assert!(rendered.unwrap() == exported.unwrap(), "export and render draw the same picture");
}
