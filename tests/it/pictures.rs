//! `render`, with no display.

use image::RgbaImage;
use stackcast::game::Millis;
use stackcast::game::tetris::Level;

use crate::support::desktop::{board_in, needs_adapter};
use crate::support::{DEMO, run};

fn render(options: &str) -> RgbaImage {
    let folder = tempfile::tempdir().unwrap();
    let (replay, out) = (folder.path().join("demo.stackcast"), folder.path().join("out.png"));
    std::fs::write(&replay, stackcast::format::replay::encode(&DEMO)).unwrap();
    let ran = run(&format!("render {options} --out"), &[&out, &replay]);
    assert_eq!(ran.status, Some(0), "{}", ran.err);
    image::open(out).unwrap().into_rgba8()
}

#[test]
fn the_board_is_drawn_in_the_levels_colours_at_any_size() {
    let Some(()) = needs_adapter() else { return };
    let frame = DEMO.frames.iter().rfind(|frame| frame.time <= Millis(9000)).unwrap();
    for (size, width) in [("1280x720", 1280), ("3840x2160", 3840)] {
        let picture = render(&format!("--at 0:09 --size {size}"));
        assert_eq!((picture.width(), board_in(&picture, Level(18))), (width, Some(frame.field)));
    }
}

#[test]
fn a_transparent_picture_has_opaque_panels_and_a_hole_for_the_camera() {
    let Some(()) = needs_adapter() else { return };
    let picture = render("--at 1:00 --layout compact --transparent");
    assert_eq!(
        [(5, 5), (500, 400), (1276, 100), (1800, 200 - 10)].map(|(x, y)| picture.get_pixel(x, y).0[3]),
        [0, 0, 255, 255]
    );
}

#[test]
#[cfg(target_os = "linux")]
fn with_no_adapter_the_error_says_what_to_install() {
    use crate::support::{Ran, fixture, stackcast};

    let mut command = stackcast();
    command.env("WGPU_BACKEND", "metal").args(["render", "--out", "never-written.png"]).arg(fixture("trace.json"));
    let ran = Ran::from(command.output().unwrap());
    assert_eq!(ran.status, Some(1));
    assert!(ran.err.contains("no graphics adapter") && ran.err.contains("mesa-vulkan-drivers"), "{}", ran.err);
}
