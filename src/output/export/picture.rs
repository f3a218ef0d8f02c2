//! The output as a PNG file, drawn with no window.

use std::io::Cursor;

use crate::fs::{Destination, FileError};
use crate::overlay::{OverlayPainter, Shot, Theme};
use crate::render::{Gpu, Picture};

pub fn write_png(shot: Shot, theme: &Theme, destination: &Destination) -> Result<(), FileError> {
    let draw = || -> anyhow::Result<Vec<u8>> {
        let (gpu, mut png) = (Gpu::headless()?, Cursor::new(Vec::new()));
        let (mut picture, mut painter) = (Picture::new(&gpu), OverlayPainter::new()?);
        painter.set_theme(theme);
        picture.draw(&gpu, painter.prepare(shot).0)?;
        picture.read(&gpu)?.write_to(&mut png, image::ImageFormat::Png)?;
        Ok(png.into_inner())
    };
    destination.write(&draw().map_err(|error| destination.error(format!("{error:#}")))?)
}
