//! A picture as video carries it: a plane of luma and two of chroma, in any range.

use super::crop::Crop;

/// The most pixels on a side, and in all. An 8K picture fits.
pub const MAX_SIDE: usize = 8192;
pub const MAX_PIXELS: usize = 36_000_000;

#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
pub enum PictureError {
    #[error(
        "the picture is {width}×{height}, and the limit is {MAX_SIDE} pixels a side and {} million in all",
        MAX_PIXELS / 1_000_000
    )]
    TooLarge { width: usize, height: usize },
    #[error("the picture's data does not match its size")]
    Incomplete,
}

/// How many luma samples share one of chroma.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Chroma {
    /// 4:4:4.
    Full,
    /// 4:2:2.
    HalfWidth,
    /// 4:2:0.
    Quarter,
}

/// One field of a woven picture.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Parity {
    /// The even rows, counting from 0.
    Top,
    Bottom,
}

impl Parity {
    pub fn other(self) -> Self {
        if self == Self::Top { Self::Bottom } else { Self::Top }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Channel {
    Luma,
    Blue,
    Red,
}

impl Channel {
    pub const ALL: [Self; 3] = [Self::Luma, Self::Blue, Self::Red];
}

/// A size within the limits, and how the planes are laid out.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Raster {
    width: usize,
    height: usize,
    chroma: Chroma,
}

impl Raster {
    pub fn new(width: usize, height: usize, chroma: Chroma) -> Result<Self, PictureError> {
        if width.max(height) > MAX_SIDE || width * height > MAX_PIXELS {
            return Err(PictureError::TooLarge { width, height });
        }
        if width == 0 || height == 0 { Err(PictureError::Incomplete) } else { Ok(Self { width, height, chroma }) }
    }

    pub fn width(self) -> usize {
        self.width
    }

    pub fn height(self) -> usize {
        self.height
    }

    /// Of the three planes together.
    pub fn bytes(self) -> usize {
        let (across, down) = self.chroma_steps();
        self.width * self.height + 2 * self.width.div_ceil(across) * self.height.div_ceil(down)
    }

    fn chroma_steps(self) -> (usize, usize) {
        match self.chroma {
            Chroma::Full => (1, 1),
            Chroma::HalfWidth => (2, 1),
            Chroma::Quarter => (2, 2),
        }
    }
}

#[derive(Clone, Copy, Debug)]
pub(super) struct Plane<'a> {
    pub samples: &'a [u8],
    pub width: usize,
    pub height: usize,
    /// The picture's pixels to one sample, across and down.
    pub steps: (usize, usize),
}

impl<'a> Plane<'a> {
    pub fn row(&self, y: usize) -> &'a [u8] {
        &self.samples[y * self.width..][..self.width]
    }
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Picture {
    raster: Raster,
    planes: Vec<u8>,
    first_field: Option<Parity>,
    /// None for a whole frame.
    crop: Option<Crop>,
}

impl Picture {
    /// `planes` holds Y, then Cb, then Cr.
    pub fn from_planes(raster: Raster, planes: Vec<u8>) -> Result<Self, PictureError> {
        if planes.len() == raster.bytes() {
            Ok(Self { raster, planes, first_field: None, crop: None })
        } else {
            Err(PictureError::Incomplete)
        }
    }

    pub fn from_rgb(width: usize, height: usize, rgb: &[[u8; 3]]) -> Result<Self, PictureError> {
        let raster = Raster::new(width, height, Chroma::Full)?;
        let mut planes = vec![0; 3 * rgb.len()];
        for (index, &pixel) in rgb.iter().enumerate() {
            let [luma, blue, red] = ycbcr(pixel);
            planes[index] = (luma + 0.5) as u8;
            planes[index + rgb.len()] = (blue + 128.5) as u8;
            planes[index + 2 * rgb.len()] = (red + 128.5) as u8;
        }
        Self::from_planes(raster, planes)
    }

    /// Notes that the source calls the picture interlaced. Its 4:2:0 chroma rows then alternate between the fields.
    pub fn with_first_field(self, first_field: Option<Parity>) -> Self {
        Self { first_field, ..self }
    }

    /// Notes that this is only a part of the frame. Fits keep the whole frame's pixels. It can be read, but not searched.
    pub fn with_crop(self, crop: Option<Crop>) -> Self {
        Self { crop, ..self }
    }

    pub fn crop(&self) -> Option<Crop> {
        self.crop
    }

    pub fn first_field(&self) -> Option<Parity> {
        self.first_field
    }

    pub fn raster(&self) -> Raster {
        self.raster
    }

    pub fn planes(&self) -> &[u8] {
        &self.planes
    }

    pub(super) fn plane(&self, channel: Channel) -> Plane<'_> {
        let Raster { width, height, .. } = self.raster;
        let (luma, chroma) = self.planes.split_at(width * height);
        let (blue, red) = chroma.split_at(chroma.len() / 2);
        let (samples, steps) = match channel {
            Channel::Luma => (luma, (1, 1)),
            Channel::Blue => (blue, self.raster.chroma_steps()),
            Channel::Red => (red, self.raster.chroma_steps()),
        };
        Plane { samples, width: width.div_ceil(steps.0), height: height.div_ceil(steps.1), steps }
    }

    /// For a preview: the size and RGB pixels of a copy with at most `longest` pixels on a side.
    pub fn thumbnail(&self, longest: usize) -> ([usize; 2], Vec<[u8; 3]>) {
        let Raster { width, height, .. } = self.raster;
        let step = width.max(height).div_ceil(longest.max(1));
        let [luma, blue, red] = Channel::ALL.map(|channel| self.plane(channel));
        let mut pixels = Vec::with_capacity(width.div_ceil(step) * height.div_ceil(step));
        for y in (0..height).step_by(step) {
            let (lumas, blues, reds) = (luma.row(y), blue.row(y / blue.steps.1), red.row(y / red.steps.1));
            pixels.extend((0..width).step_by(step).map(|x| {
                let chroma = |row: &[u8]| f32::from(row[x / blue.steps.0]) - 128.0;
                let (luma, blue, red) = (1.164 * (f32::from(lumas[x]) - 16.0), chroma(blues), chroma(reds));
                [luma + 1.596 * red, luma - 0.392 * blue - 0.813 * red, luma + 2.017 * blue].map(|value| value as u8)
            }));
        }
        ([width.div_ceil(step), height.div_ceil(step)], pixels)
    }
}

/// BT.601 in full range, with chroma about zero.
pub(super) fn ycbcr([red, green, blue]: [u8; 3]) -> [f32; 3] {
    let (red, green, blue) = (f32::from(red), f32::from(green), f32::from(blue));
    let luma = 0.299 * red + 0.587 * green + 0.114 * blue;
    [luma, 0.564 * (blue - luma), 0.713 * (red - luma)]
}
