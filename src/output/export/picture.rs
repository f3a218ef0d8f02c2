//! The output as a still picture, drawn with no window.

use std::io::Cursor;

use image::RgbaImage;

use crate::fs::{Destination, FileError};
use crate::overlay::{Layout, OverlayPainter, Shot, Theme};
use crate::render::{Gpu, Picture, Size};
use crate::view::Snapshot;

fn draw(shot: Shot, theme: &Theme) -> anyhow::Result<RgbaImage> {
    let gpu = Gpu::headless()?;
    let (mut picture, mut painter) = (Picture::new(&gpu), OverlayPainter::new()?);
    painter.set_theme(theme);
    picture.draw(&gpu, painter.prepare(shot).0)?;
    Ok(picture.read(&gpu)?)
}

/// Finished games in the `full` layout, at 1920×1080.
pub fn post_game_picture(snapshot: &Snapshot, theme: &Theme) -> anyhow::Result<RgbaImage> {
    draw(Shot { snapshot, layout: &Layout::built_in("full")?, size: Size::FULL_HD, transparent: false }, theme)
}

pub(super) fn write_picture(picture: anyhow::Result<RgbaImage>, destination: &Destination) -> Result<(), FileError> {
    let mut png = Cursor::new(Vec::new());
    let encoded = picture.and_then(|picture| Ok(picture.write_to(&mut png, image::ImageFormat::Png)?));
    encoded.map_err(|error| destination.error(format!("{error:#}")))?;
    destination.write(png.get_ref())
}

pub fn write_png(shot: Shot, theme: &Theme, destination: &Destination) -> Result<(), FileError> {
    write_picture(draw(shot, theme), destination)
}
