//! YUV4MPEG2, in which ffmpeg hands over its pictures: a line with the size, then planes behind `FRAME` lines.

use std::io::{BufRead, Read};

use crate::vision::{Chroma, Picture, PictureError, Raster};

const MAX_LINE: u64 = 1024;

fn line(stream: &mut impl BufRead) -> Option<String> {
    let mut line = String::new();
    stream.take(MAX_LINE).read_line(&mut line).ok().filter(|_| line.ends_with('\n')).map(|_| line)
}

/// None if the stream ends first, or is something else.
pub(super) fn read_header(stream: &mut impl BufRead) -> Option<Result<Raster, PictureError>> {
    let header = line(stream).filter(|line| line.starts_with("YUV4MPEG2 "))?;
    let value = |key: char| header.split_whitespace().skip(1).find_map(|word| word.strip_prefix(key));
    let chroma = match value('C') {
        Some("444") => Chroma::Full,
        Some("422") => Chroma::HalfWidth,
        _ => Chroma::Quarter,
    };
    Some(Raster::new(value('W')?.parse().ok()?, value('H')?.parse().ok()?, chroma))
}

/// None at the end, or where the stream breaks off.
pub(super) fn read_picture(stream: &mut impl BufRead, raster: Raster) -> Option<Picture> {
    line(stream).filter(|line| line.starts_with("FRAME"))?;
    let mut planes = vec![0; raster.bytes()];
    stream.read_exact(&mut planes).ok()?;
    Picture::from_planes(raster, planes).ok()
}
