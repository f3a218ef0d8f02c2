//! The newest picture of an output, kept so that a viewer can be sent just the tiles that it lacks.

use crate::render::{Size, unmultiply};

/// The side of a tile, in pixels.
const TILE: usize = 32;
const BYTES_PER_PIXEL: usize = 4;

#[derive(Default)]
pub struct Tiles {
    width: usize,
    height: usize,
    /// Premultiplied RGBA, as it was drawn.
    pixels: Vec<u8>,
    /// For each tile, row by row, the version in which it last changed.
    changed_in: Vec<u64>,
    version: u64,
}

impl Tiles {
    /// Rises with each picture that differs from the one before. A viewer that has nothing is at 0.
    pub fn version(&self) -> u64 {
        self.version
    }

    /// `picture` has a row of premultiplied RGBA every `stride` bytes.
    pub fn update(&mut self, size: Size, picture: &[u8], stride: usize) {
        let (width, height) = (size.width as usize, size.height as usize);
        let (columns, next) = (width.div_ceil(TILE), self.version + 1);
        if (width, height) != (self.width, self.height) {
            let (pixels, changed_in) =
                (vec![0; width * height * BYTES_PER_PIXEL], vec![next; columns * height.div_ceil(TILE)]);
            *self = Self { width, height, pixels, changed_in, version: next };
        }
        let rows = self.pixels.chunks_mut(width * BYTES_PER_PIXEL).zip(picture.chunks(stride));
        for (y, (old, new)) in rows.enumerate() {
            let new = &new[..old.len()];
            if old == new {
                continue;
            }
            let spans = old.chunks_mut(TILE * BYTES_PER_PIXEL).zip(new.chunks(TILE * BYTES_PER_PIXEL));
            for ((old, new), changed_in) in spans.zip(&mut self.changed_in[y / TILE * columns..]) {
                if old != new {
                    old.copy_from_slice(new);
                    *changed_in = next;
                    self.version = next;
                }
            }
        }
    }

    /// Appends the picture's size, and then each run of tiles that has changed since version `seen`, with straight alpha.
    pub fn write_changes(&self, seen: u64, message: &mut Vec<u8>) {
        let put = |message: &mut Vec<u8>, number: usize| message.extend((number as u16).to_le_bytes());
        put(message, self.width);
        put(message, self.height);
        for (row, versions) in self.changed_in.chunks(self.width.div_ceil(TILE).max(1)).enumerate() {
            let (top, bottom) = (row * TILE, self.height.min((row + 1) * TILE));
            let mut left = 0;
            for run in versions.chunk_by(|a, b| (*a > seen) == (*b > seen)) {
                let right = self.width.min(left + run.len() * TILE);
                if run[0] > seen {
                    for number in [left, top, right - left, bottom - top] {
                        put(message, number);
                    }
                    let start = message.len();
                    for y in top..bottom {
                        let row = &self.pixels[y * self.width * BYTES_PER_PIXEL..];
                        message.extend_from_slice(&row[left * BYTES_PER_PIXEL..right * BYTES_PER_PIXEL]);
                    }
                    unmultiply(&mut message[start..]);
                }
                left = right;
            }
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    /// The left, top, width and height of each run.
    fn runs(tiles: &Tiles, seen: u64) -> Vec<[usize; 4]> {
        let (mut message, mut runs) = (Vec::new(), Vec::new());
        tiles.write_changes(seen, &mut message);
        let mut rest = &message[4..];
        while !rest.is_empty() {
            let run = [0, 2, 4, 6].map(|at| usize::from(u16::from_le_bytes([rest[at], rest[at + 1]])));
            rest = &rest[8 + run[2] * run[3] * 4..];
            runs.push(run);
        }
        runs
    }

    #[test]
    fn a_viewer_gets_each_tile_once_however_many_pictures_it_has_missed() {
        let (size, stride) = (Size { width: 100, height: 40 }, 512);
        let (mut tiles, mut picture) = (Tiles::default(), vec![0; stride * 40]);
        tiles.update(size, &picture, stride);
        tiles.update(size, &picture, stride);
        assert_eq!((tiles.version(), runs(&tiles, 0)), (1, vec![[0, 0, 100, 32], [0, 32, 100, 8]]));
        for (x, y) in [(1, 1), (99, 39), (2, 2), (40, 31)] {
            picture[y * stride + x * 4..][..4].fill(255);
            tiles.update(size, &picture, stride);
        }
        assert_eq!(runs(&tiles, 1), [[0, 0, 64, 32], [96, 32, 4, 8]]);
        assert_eq!(runs(&tiles, 4), [[32, 0, 32, 32]]);
        assert!(runs(&tiles, tiles.version()).is_empty());
    }
}
