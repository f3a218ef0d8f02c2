//! A private X server, and pictures of the board.

use std::io::{BufRead, BufReader};
use std::process::{Child, Command, Stdio};

use image::{Rgba, RgbaImage};
use stackcast::game::Region;
use stackcast::game::tetris::{COLUMNS, Field, Level, Palette, ROWS, Style};
use tempfile::TempDir;

use super::{skip, stackcast};

pub const SIZE: &str = "1280x720";

pub fn needs_adapter() -> Option<()> {
    stackcast::render::Gpu::headless().map(drop).ok().or_else(|| skip("a graphics adapter"))
}

pub struct Desktop {
    server: Child,
    display: String,
    folder: TempDir,
}

impl Desktop {
    pub fn start() -> Option<Self> {
        needs_adapter()?;
        Command::new("xdotool").arg("version").output().ok().or_else(|| skip("xdotool"))?;
        let folder = TempDir::new().unwrap();
        let mut xvfb = Command::new("Xvfb");
        xvfb.args([
            "-displayfd",
            "1",
            "-nolisten",
            "tcp",
            "-noreset",
            "-nocursor",
            "-screen",
            "0",
            &format!("{SIZE}x24"),
            "-fbdir",
        ]);
        let mut server = xvfb
            .arg(folder.path())
            .stdout(Stdio::piped())
            .stderr(Stdio::null())
            .spawn()
            .ok()
            .or_else(|| skip("Xvfb"))?;
        let number = BufReader::new(server.stdout.take().unwrap()).lines().next().unwrap().unwrap();
        Some(Self { server, display: format!(":{number}"), folder })
    }

    pub fn stackcast(&self) -> Command {
        let mut command = stackcast();
        command.env("DISPLAY", &self.display).env("WINIT_X11_SCALE_FACTOR", "1");
        command
    }

    pub fn xdotool(&self, words: &str) {
        let ran = Command::new("xdotool").args(words.split(' ')).env("DISPLAY", &self.display).output().unwrap();
        assert!(ran.status.success(), "xdotool {words}: {}", String::from_utf8_lossy(&ran.stderr));
    }

    /// Xvfb keeps its screen in a file: a big-endian header, a colour table, then BGRX pixels.
    pub fn screenshot(&self) -> RgbaImage {
        let bytes = std::fs::read(self.folder.path().join("Xvfb_screen0")).unwrap();
        let word = |index: usize| u32::from_be_bytes(bytes[index * 4..][..4].try_into().unwrap());
        let (start, stride) = (word(0) + word(19) * 12, word(12));
        RgbaImage::from_fn(word(4), word(5), |x, y| {
            let pixel = &bytes[(start + y * stride + x * 4) as usize..];
            Rgba([pixel[2], pixel[1], pixel[0], 255])
        })
    }
}

impl Drop for Desktop {
    fn drop(&mut self) {
        // Asked politely, it removes its socket and lock file.
        let _ = Command::new("sh").args(["-c", "kill \"$0\"", &self.server.id().to_string()]).status();
        let _ = self.server.wait();
    }
}

/// Reads the playfield of the `full` layout back from the colour at the centre of each cell.
/// None if a cell is neither dark nor one of the level's colours.
pub fn board_in(picture: &RgbaImage, level: Level) -> Option<Field> {
    let palette = Palette::of(level, Region::Ntsc);
    let looks = [
        (Some(Style::Framed), palette.light),
        (Some(Style::Second), palette.second),
        (Some(Style::Third), palette.third),
        (None, [8; 3]),
    ];
    let scale = picture.width() as f32 / 1920.0;
    let mut field = Field::default();
    for (column, row) in (0..COLUMNS).flat_map(|column| (0..ROWS).map(move |row| (column, row))) {
        let centre = |first: f32, index: usize| ((first + 48.0 * index as f32) * scale) as u32;
        let pixel = picture.get_pixel(centre(744.0, column), centre(84.0, row)).0;
        let (style, _) =
            looks.into_iter().find(|(_, colour)| colour.iter().zip(pixel).all(|(&a, b)| a.abs_diff(b) <= 14))?;
        field.set(column, row, style);
    }
    Some(field)
}

/// The share of pixels that differ visibly.
pub fn difference(a: &RgbaImage, b: &RgbaImage) -> f64 {
    let differs = |(a, b): &(&Rgba<u8>, &Rgba<u8>)| a.0.iter().zip(b.0).any(|(&a, b)| a.abs_diff(b) > 2);
    a.pixels().zip(b.pixels()).filter(differs).count() as f64 / f64::from(a.width() * a.height())
}
