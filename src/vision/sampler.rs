//! Looks at a picture through a fit, and gives its values at NES pixels.

use super::fit::Fit;
use super::layout::Area;
use super::pattern::Pattern;
use super::picture::{Channel, Parity, Picture, Plane};

/// The centres of `pixels` pixels from `start` on, or of their parts if `parts` is above 1.
pub(super) fn centres(start: f32, pixels: usize, parts: usize) -> Vec<f32> {
    (0..pixels * parts).map(|index| start + (index as f32 + 0.5) / parts as f32).collect()
}

/// A value lies between two samples, this share of the way to the second.
#[derive(Clone, Copy)]
struct Between(usize, usize, f32);

impl Between {
    /// Beyond the picture, its edge repeats.
    fn at(position: f32, samples: usize) -> Self {
        let position = (position - 0.5).max(0.0).min((samples - 1) as f32);
        let first = position as u32;
        Self(first as usize, (first as usize + 1).min(samples - 1), position - first as f32)
    }

    #[inline(always)]
    fn of(self, row: &[u8]) -> f32 {
        let first = f32::from(row[self.0]);
        first + (f32::from(row[self.1]) - first) * self.2
    }
}

#[derive(Clone, Copy)]
pub(super) struct Sampler<'a> {
    picture: &'a Picture,
    /// In the picture's own pixels.
    fit: Fit,
    /// None for the whole picture.
    field: Option<Parity>,
}

impl<'a> Sampler<'a> {
    pub fn new(picture: &'a Picture, fit: &Fit, field: Option<Parity>) -> Self {
        Self { picture, fit: fit.within(picture.crop()), field }
    }

    pub fn whole(picture: &'a Picture, fit: &Fit) -> Self {
        Self::new(picture, fit, None)
    }

    /// A value for each pixel of `area`, row by row.
    pub fn area(&self, channel: Channel, area: Area) -> Vec<f32> {
        self.grid(channel, &centres(area.x, area.width, 1), &centres(area.y, area.height, 1))
    }

    /// The luma of `area`, ready to be compared with a template.
    pub fn pattern(&self, area: Area) -> Pattern {
        Pattern::new(self.area(Channel::Luma, area))
    }

    /// The value at each of `xs` in each of `ys`.
    pub fn grid(&self, channel: Channel, xs: &[f32], ys: &[f32]) -> Vec<f32> {
        let plane = self.picture.plane(channel);
        let column = |x: f32| Between::at(x / plane.steps.0 as f32, plane.width);
        let mut values = Vec::with_capacity(xs.len() * ys.len());
        if !self.fit.is_upright() {
            for point in ys.iter().flat_map(|&y| xs.iter().map(move |&x| self.fit.place(x, y))) {
                let (column, Between(upper, lower, share)) = (column(point.x), self.rows(&plane, point.y));
                values.push(column.of(plane.row(upper)) * (1.0 - share) + column.of(plane.row(lower)) * share);
            }
            return values;
        }
        let columns: Vec<Between> = xs.iter().map(|&x| column(self.fit.place(x, 0.0).x)).collect();
        for &y in ys {
            let Between(upper, lower, share) = self.rows(&plane, self.fit.place(0.0, y).y);
            let (upper, lower) = (plane.row(upper), plane.row(lower));
            if share == 0.0 {
                values.extend(columns.iter().map(|column| column.of(upper)));
            } else {
                values.extend(columns.iter().map(|column| column.of(upper) * (1.0 - share) + column.of(lower) * share));
            }
        }
        values
    }

    fn rows(&self, plane: &Plane, y: f32) -> Between {
        let y = y / plane.steps.1 as f32;
        // Unless the source knows that it is interlaced, a row of 4:2:0 chroma belongs to both fields.
        match self.field.filter(|_| plane.steps.1 == 1 || self.picture.first_field().is_some()) {
            None => Between::at(y, plane.height),
            // A field holds each of the console's lines once, so the nearest row is that very line.
            Some(field) => {
                let pair = ((y + 0.5 - f32::from(field as u8)) / 2.0) as u16;
                let row = (2 * usize::from(pair) + field as usize).min(plane.height - 1);
                Between(row, row, 0.0)
            }
        }
    }
}

pub(super) fn mean(values: &[f32]) -> f32 {
    values.iter().sum::<f32>() / values.len().max(1) as f32
}
