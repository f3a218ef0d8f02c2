//! A capture card: two of the console's screens, stretched and woven into one 720×480 picture.

use stackcast::vision::Picture;

use super::screen::{Screen, WIDTH};

/// Source pixels to an NES pixel across, and the black margin on the left.
const STRETCH: f32 = 2.52;
const MARGIN: f32 = 42.0;

/// The same screen twice gives a picture with no comb.
pub fn woven(top: &Screen, bottom: &Screen) -> Picture {
    let mut pixels = Vec::with_capacity(720 * 480);
    for line in top.0.chunks(WIDTH).zip(bottom.0.chunks(WIDTH)).flat_map(<[_; 2]>::from) {
        pixels.extend((0..720).map(|x| {
            let at = |shift: f32| {
                let column = (x as f32 + shift - MARGIN) / STRETCH;
                line.get(column as usize).filter(|_| column >= 0.0).unwrap_or(&[0; 3])
            };
            let (a, b) = (at(0.0), at(1.0));
            [a[0].midpoint(b[0]), a[1].midpoint(b[1]), a[2].midpoint(b[2])]
        }));
    }
    Picture::from_rgb(720, 480, &pixels).unwrap()
}
