//! Makes one capture look like another card's, in a stranger's stream.

use fastrand::Rng;
use stackcast::vision::{Chroma, Picture, Raster, font};

use super::canvas::{Canvas, Rgb};

fn between(rng: &mut Rng, low: f32, high: f32) -> f32 {
    low + (high - low) * rng.f32()
}

/// Rescales, shifts, blurs, tints, range-squeezes, pastes into a busy background and compresses.
///
/// `scale` is the pixels of `source` to an NES pixel, across and down.
pub fn abused(source: &Canvas, scale: (f32, f32), rng: &mut Rng) -> Picture {
    let down = between(rng, 1.5, 3.2);
    let across = (down * between(rng, 0.9, 1.45)).max(1.6);
    let blur = between(rng, 0.0, 0.5);
    let mut game =
        source.resampled((across / scale.0, down / scale.1), (rng.f32(), rng.f32()), (blur * scale.0, blur * scale.1));

    let gains = [(); 3].map(|()| between(rng, 0.85, 1.1));
    let (saturation, gamma) = (between(rng, 0.7, 1.2), between(rng, 0.85, 1.2));
    let (black, white) = (between(rng, 0.0, 32.0), between(rng, 190.0, 255.0));
    let curve: Vec<f32> = (0..256).map(|value| black + (white - black) * (value as f32 / 255.0).powf(gamma)).collect();
    for pixel in &mut game.pixels {
        let [r, g, b] = *pixel;
        let (grey, noise) = (0.299 * r + 0.587 * g + 0.114 * b, between(rng, -3.0, 3.0));
        let tinted = |value: f32, gain: f32| curve[usize::from(((grey + (value - grey) * saturation) * gain) as u8)];
        *pixel = [tinted(r, gains[0]) + noise, tinted(g, gains[1]) + noise, tinted(b, gains[2]) + noise];
    }

    let size = |inner: usize, rng: &mut Rng| (inner + rng.usize(0..inner / 2)).next_multiple_of(16);
    let mut stream = busy(size(game.width, rng), size(game.height, rng), rng);
    stream.paste(&game, rng.usize(..=stream.width - game.width), rng.usize(..=stream.height - game.height));
    jpeg(&stream.picture(), rng.u8(60..=92))
}

/// Panels, bright frames round black, stripes, noise, and the game's own words in the wrong places.
pub fn busy(width: usize, height: usize, rng: &mut Rng) -> Canvas {
    let colour = |rng: &mut Rng| -> Rgb { [(); 3].map(|()| between(rng, 0.0, 255.0)) };
    let mut canvas = Canvas::new(width, height, colour(rng));
    for _ in 0..70 {
        let (x, y, across, down) = (rng.usize(..width), rng.usize(..height), rng.usize(20..240), rng.usize(20..360));
        let (ink, thickness) = (colour(rng), rng.usize(1..5));
        match rng.u8(..5) {
            0 => canvas.fill(x, y, across, down, ink),
            1 => {
                canvas.fill(x, y, across, down, [200.0, 240.0, 240.0]);
                canvas.fill(
                    x + 2 * thickness,
                    y + 2 * thickness,
                    across - 4 * thickness,
                    down - 4 * thickness,
                    [0.0; 3],
                );
            }
            2 => (0..across).step_by(3 * thickness).for_each(|offset| canvas.fill(x + offset, y, thickness, down, ink)),
            3 => (0..400).for_each(|at| canvas.fill(x + at % 20 * 3, y + at / 20 * 3, 3, 3, colour(rng))),
            _ => {
                canvas.fill(x, y, 76 * thickness, 11 * thickness, [0.0; 3]);
                for (column, row) in font::ink(["LINES-042", "SCORE", "NEXT", "LEVEL 18"][rng.usize(..4)]) {
                    canvas.fill(
                        x + (column + 2) * thickness,
                        y + (row + 2) * thickness,
                        thickness,
                        thickness,
                        [255.0; 3],
                    );
                }
            }
        }
    }
    canvas
}

/// The quantisers of the JPEG standard's Annex K.
#[rustfmt::skip]
const LUMA_STEPS: [[u8; 8]; 8] = [
    [16, 11, 10, 16, 24, 40, 51, 61], [12, 12, 14, 19, 26, 58, 60, 55],
    [14, 13, 16, 24, 40, 57, 69, 56], [14, 17, 22, 29, 51, 87, 80, 62],
    [18, 22, 37, 56, 68, 109, 103, 77], [24, 35, 55, 64, 81, 104, 113, 92],
    [49, 64, 78, 87, 103, 121, 120, 101], [72, 92, 95, 98, 112, 100, 103, 99],
];
#[rustfmt::skip]
const CHROMA_STEPS: [[u8; 8]; 8] = [
    [17, 18, 24, 47, 99, 99, 99, 99], [18, 21, 26, 66, 99, 99, 99, 99],
    [24, 26, 56, 99, 99, 99, 99, 99], [47, 66, 99, 99, 99, 99, 99, 99], [99; 8], [99; 8], [99; 8], [99; 8],
];

/// What JPEG at 4:2:0 and a `quality` from 50 to 99 leaves of a 4:4:4 picture whose sides are multiples of 16.
fn jpeg(picture: &Picture, quality: u8) -> Picture {
    let (width, height) = (picture.raster().width(), picture.raster().height());
    let coarseness = f32::from(100 - quality) / 50.0;
    let (luma, chroma) = picture.planes().split_at(width * height);
    let mut planes = quantised(luma.to_vec(), width, &LUMA_STEPS, coarseness);
    for plane in chroma.chunks(width * height) {
        let corners = (0..height).step_by(2).flat_map(|y| (0..width).step_by(2).map(move |x| y * width + x));
        let at = |index: usize| u16::from(plane[index]);
        let halved = corners.map(|it| ((at(it) + at(it + 1) + at(it + width) + at(it + width + 1) + 2) / 4) as u8);
        planes.extend(quantised(halved.collect(), width / 2, &CHROMA_STEPS, coarseness));
    }
    Picture::from_planes(Raster::new(width, height, Chroma::Quarter).unwrap(), planes).unwrap()
}

type Block = [[f32; 8]; 8];

/// `by` times the transpose of `block`. Twice over, that transforms both ways.
fn transform(by: &Block, block: &Block) -> Block {
    let mut product = [[0.0; 8]; 8];
    for (sums, a) in product.iter_mut().zip(by) {
        for (sum, b) in sums.iter_mut().zip(block) {
            *sum = a[0] * b[0] + a[1] * b[1] + a[2] * b[2] + a[3] * b[3];
            *sum += a[4] * b[4] + a[5] * b[5] + a[6] * b[6] + a[7] * b[7];
        }
    }
    product
}

fn quantised(mut plane: Vec<u8>, width: usize, steps: &[[u8; 8]; 8], coarseness: f32) -> Vec<u8> {
    let wave = |k: usize, n: usize| match k {
        0 => 0.125_f32.sqrt(),
        _ => 0.5 * ((2 * n + 1) as f32 * k as f32 * std::f32::consts::PI / 16.0).cos(),
    };
    let forth: Block = std::array::from_fn(|k| std::array::from_fn(|n| wave(k, n)));
    let back: Block = std::array::from_fn(|n| std::array::from_fn(|k| wave(k, n)));
    for band in plane.chunks_mut(8 * width) {
        for left in (0..width).step_by(8) {
            let mut block = [[0.0; 8]; 8];
            (0..64).for_each(|at| block[at / 8][at % 8] = f32::from(band[at / 8 * width + left + at % 8]) - 128.0);
            block = transform(&forth, &transform(&forth, &block));
            for (value, &step) in block.as_flattened_mut().iter_mut().zip(steps.as_flattened()) {
                let step = (f32::from(step) * coarseness).max(1.0);
                *value = (*value / step + 0.5_f32.copysign(*value)) as i32 as f32 * step;
            }
            block = transform(&back, &transform(&back, &block));
            (0..64).for_each(|at| band[at / 8 * width + left + at % 8] = (block[at / 8][at % 8] + 128.5) as u8);
        }
    }
    plane
}
