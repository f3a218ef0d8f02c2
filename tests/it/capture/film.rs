//! Makes videos of screens, with ffmpeg.

use std::io::Write;
use std::path::Path;
use std::process::Stdio;

use stackcast::game::tetris::Frame;
use stackcast::source::capture::Ffmpeg;
use stackcast::vision::Rom;

use super::screen::{HEIGHT, Screen, WIDTH};
use crate::support::skip;

/// As a composite card gives it: each of the console's frames is one field of 720×480.
pub const AT_480I: &str = "-vf scale=644:240:flags=bilinear,format=yuv420p,pad=720:240:42:0,weave,setfield=tff \
    -flags +ildct+ilme -c:v libx264 -preset superfast -crf 23";
pub const SMALL: &str = "-vf scale=512:360:flags=bilinear,format=yuv420p -c:v libx264 -preset ultrafast -g 60 -crf 20";

/// None unless it can write H.264.
pub fn ffmpeg() -> Option<Ffmpeg> {
    let has_encoder = |ffmpeg: &Ffmpeg| {
        let listed = ffmpeg.command().args(["-hide_banner", "-encoders"]).output().unwrap();
        String::from_utf8_lossy(&listed.stdout).contains("libx264")
    };
    Ffmpeg::find().ok().filter(has_encoder).or_else(|| skip("ffmpeg with libx264"))
}

/// The cartridge's screens, with the flash of each tetris.
pub fn screens(frames: &[Frame]) -> impl Iterator<Item = Screen> {
    let [plain, flash] = [Screen::plain(Rom::Original), Screen::flash(Rom::Original)];
    let mut flashes = 0_u32;
    frames.iter().map(move |frame| {
        let shape = frame.field.shape();
        flashes = if shape.full_rows().count() == 4 && !shape.reaches_top() { 20 } else { flashes.saturating_sub(1) };
        if flashes % 4 == 1 { &flash } else { &plain }.clone().showing(frame, Rom::Original)
    })
}

/// At the NTSC console's rate. `options` are ffmpeg's, for the output.
pub fn film(ffmpeg: &Ffmpeg, screens: impl IntoIterator<Item = Screen>, options: &str, path: &Path) {
    let input = format!("-v error -f rawvideo -pix_fmt rgb24 -s {WIDTH}x{HEIGHT} -r 60.0988 -i -");
    let mut command = ffmpeg.command();
    command.args(input.split(' ')).args(options.split_whitespace()).args(["-threads", "1"]).arg(path);
    let mut child = command.stdin(Stdio::piped()).spawn().unwrap();
    let mut pipe = child.stdin.take().unwrap();
    screens.into_iter().for_each(|screen| pipe.write_all(screen.0.as_flattened()).unwrap());
    drop(pipe);
    assert!(child.wait().unwrap().success());
}

/// Runs ffmpeg on `from`.
pub fn convert(ffmpeg: &Ffmpeg, from: &Path, options: &str, to: &Path) {
    let mut command = ffmpeg.command();
    command.args(["-v", "error", "-i"]).arg(from).args(options.split_whitespace()).arg(to);
    assert!(command.status().unwrap().success());
}

pub fn save_png(screen: &Screen, path: &Path) {
    image::save_buffer(path, screen.0.as_flattened(), WIDTH as u32, HEIGHT as u32, image::ColorType::Rgb8).unwrap();
}
