//! A user's picture: a logo, a background or an avatar, as PNG, JPEG or WebP.

use std::fmt;
use std::io::Cursor;
use std::sync::{Arc, OnceLock};

use data_encoding::BASE64;
use image::metadata::Orientation;
use image::{DynamicImage, ImageDecoder, ImageError, ImageFormat, ImageReader, Limits, RgbaImage, imageops};
use serde::{Deserialize, Deserializer, Serialize, Serializer};
use xxhash_rust::xxh3::xxh3_64;

pub const MAX_BYTES: usize = 8 << 20;
const MAX_SIDE: u32 = 8192;
/// A larger picture is scaled down to this, which every graphics adapter takes.
const KEPT_SIDE: u32 = 2048;
const SMALLEST_SIDE: u32 = 32;

#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum PictureError {
    #[error("the picture is too large: it is at most 8 MiB, and {MAX_SIDE} pixels a side")]
    TooLarge,
    #[error("this is not a PNG, JPEG or WebP picture")]
    Foreign,
    #[error("the picture is damaged: {0}")]
    Damaged(String),
}

struct Contents {
    bytes: Vec<u8>,
    id: u64,
    /// The pixels, and then ever smaller copies of them.
    levels: OnceLock<Result<Vec<RgbaImage>, PictureError>>,
}

/// It is cheap to clone, and is decoded when its pixels are first asked for.
#[derive(Clone)]
pub struct Image(Arc<Contents>);

impl Image {
    pub fn new(bytes: Vec<u8>) -> Self {
        Self(Arc::new(Contents { id: xxh3_64(&bytes), bytes, levels: OnceLock::new() }))
    }

    /// Text that is not Base64 gives a picture that cannot be read.
    pub fn from_base64(text: &str) -> Self {
        Self::new(BASE64.decode(text.as_bytes()).unwrap_or_default())
    }

    /// The file as it was read.
    pub fn bytes(&self) -> &[u8] {
        &self.0.bytes
    }

    /// Equal for equal files.
    pub fn id(&self) -> u64 {
        self.0.id
    }

    /// The smallest copy that is at least `width` wide, or else the largest. Its alpha is premultiplied.
    pub fn pixels(&self, width: f32) -> Result<&RgbaImage, PictureError> {
        let levels = self.0.levels.get_or_init(|| levels(&self.0.bytes)).as_ref().map_err(Clone::clone)?;
        Ok(levels.iter().rfind(|level| level.width() as f32 >= width).unwrap_or(&levels[0]))
    }

    /// Decodes it, if that has not been done.
    pub fn check(&self) -> Result<(), PictureError> {
        self.pixels(0.0).map(drop)
    }
}

fn levels(bytes: &[u8]) -> Result<Vec<RgbaImage>, PictureError> {
    let is_known = |format: &ImageFormat| matches!(format, ImageFormat::Png | ImageFormat::Jpeg | ImageFormat::WebP);
    let format = image::guess_format(bytes).ok().filter(is_known).ok_or(PictureError::Foreign)?;
    if bytes.len() > MAX_BYTES {
        return Err(PictureError::TooLarge);
    }
    let mut pixels = decode(bytes, format).map_err(|error| match error {
        ImageError::Limits(_) => PictureError::TooLarge,
        error => PictureError::Damaged(error.to_string()),
    })?;
    for pixel in pixels.pixels_mut().filter(|pixel| pixel[3] < u8::MAX) {
        let alpha = u16::from(pixel[3]);
        pixel.0[..3].iter_mut().for_each(|channel| *channel = (u16::from(*channel) * alpha / 255) as u8);
    }
    let mut levels = Vec::new();
    loop {
        let side = pixels.width().max(pixels.height());
        let next_side = if side > KEPT_SIDE { KEPT_SIDE } else { side / 2 };
        let scaled = |length: u32| (length * next_side / side.max(1)).max(1);
        let smaller = imageops::thumbnail(&pixels, scaled(pixels.width()), scaled(pixels.height()));
        levels.extend((side <= KEPT_SIDE).then_some(pixels));
        if next_side < SMALLEST_SIDE {
            return Ok(levels);
        }
        pixels = smaller;
    }
}

/// A photograph is turned upright.
fn decode(bytes: &[u8], format: ImageFormat) -> Result<RgbaImage, ImageError> {
    let (mut reader, mut limits) = (ImageReader::with_format(Cursor::new(bytes), format), Limits::default());
    limits.max_image_width = Some(MAX_SIDE);
    limits.max_image_height = Some(MAX_SIDE);
    reader.limits(limits);
    let mut decoder = reader.into_decoder()?;
    let orientation = decoder.orientation().unwrap_or(Orientation::NoTransforms);
    let mut picture = DynamicImage::from_decoder(decoder)?;
    picture.apply_orientation(orientation);
    Ok(picture.into_rgba8())
}

impl PartialEq for Image {
    fn eq(&self, other: &Self) -> bool {
        self.id() == other.id()
    }
}

impl fmt::Debug for Image {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "Image({:016x})", self.id())
    }
}

impl Serialize for Image {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.serialize_str(&BASE64.encode(self.bytes()))
    }
}

impl<'de> Deserialize<'de> for Image {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        Ok(Self::from_base64(&String::deserialize(deserializer)?))
    }
}
