//! PNG pictures, which are read without ffmpeg.

use std::fs::File;
use std::io::{BufRead, BufReader};
use std::path::Path;

use image::codecs::png::PngDecoder;
use image::{DynamicImage, ImageDecoder, ImageError, Limits};

use crate::fs::FileError;
use crate::vision::{Chroma, Picture, Raster};

const MAGIC: &[u8] = b"\x89PNG\r\n\x1a\n";

/// None if the file is of another kind.
pub(super) fn read_png(path: &Path) -> Result<Option<Picture>, FileError> {
    let mut file = BufReader::new(File::open(path).map_err(|error| FileError::new(path, error))?);
    if !file.fill_buf().map_err(|error| FileError::new(path, error))?.starts_with(MAGIC) {
        return Ok(None);
    }
    let damaged = |error: ImageError| FileError::new(path, format!("the picture is damaged ({error})"));
    let decoder = PngDecoder::with_limits(file, Limits::default()).map_err(damaged)?;
    let (width, height) = decoder.dimensions();
    let raster = Raster::new(width as usize, height as usize, Chroma::Full).map_err(|it| FileError::new(path, it))?;
    let rgb = DynamicImage::from_decoder(decoder).map_err(damaged)?.into_rgb8();
    let picture = Picture::from_rgb(raster.width(), raster.height(), rgb.as_chunks().0);
    picture.map(Some).map_err(|error| FileError::new(path, error))
}
