//! Digits and letters, drawn for Stackcast as the strokes of a broad pen on a 7×7 grid.

use super::layout::PITCH;

/// The pen is two pixels wide and one high. A point is the column of its left pixel and its row; `|` lifts it.
#[rustfmt::skip]
const STROKES: [(char, &str); 37] = [
    ('0', "20 30 52 54 36 26 04 02 20"),
    ('1', "21 30 36 | 16 56"),
    ('2', "01 10 40 51 52 43 23 05 06 56 | 42 15"),
    ('3', "10 50 23 43 54 55 46 16 05"),
    ('4', "46 40 30 03 04 54"),
    ('5', "40 00 02 42 53 55 46 16 05"),
    ('6', "40 20 02 05 16 46 55 54 43 03"),
    ('7', "01 00 50 51 24 26"),
    ('8', "10 40 51 52 43 13 02 01 10 | 13 04 05 16 46 55 54 43"),
    ('9', "53 13 02 01 10 40 51 54 36 16"),
    ('A', "06 02 20 30 52 56 | 04 54"),
    ('B', "00 06 46 55 54 43 52 51 40 00 | 03 43"),
    ('C', "51 40 20 02 04 26 46 55"),
    ('D', "00 06 36 54 52 30 00"),
    ('E', "50 00 06 56 | 03 43"),
    ('F', "50 00 06 | 03 43"),
    ('G', "50 20 02 04 26 56 53 43"),
    ('H', "00 06 | 50 56 | 03 53"),
    ('I', "10 50 | 30 36 | 16 56"),
    ('J', "50 55 46 16 05"),
    ('K', "00 06 | 50 23 03 | 23 56"),
    ('L', "10 16 56"),
    ('M', "06 00 33 23 50 56"),
    ('N', "06 00 55 | 01 56 50"),
    ('O', "10 40 51 55 46 16 05 01 10"),
    ('P', "06 00 40 51 53 44 04"),
    ('Q', "10 40 51 54 36 16 05 01 10 | 34 56"),
    ('R', "06 00 40 51 52 34 04 | 34 56"),
    ('S', "41 30 10 01 02 13 43 54 55 46 16 05"),
    ('T', "10 50 | 30 36"),
    ('U', "00 05 16 46 55 50"),
    ('V', "00 03 25 35 53 50 | 14 44 | 26"),
    ('W', "00 06 33 23 56 50"),
    ('X', "00 55 56 01 | 50 05 06 51"),
    ('Y', "10 12 23 43 52 50 | 33 36"),
    ('Z', "00 50 05 06 56 | 51 06"),
    ('-', "23 43 44 24"),
];

/// The column and row of each inked pixel of `text`. Any other character is a space.
pub fn ink(text: &str) -> Vec<(usize, usize)> {
    let mut pixels = Vec::new();
    for (place, letter) in text.chars().enumerate() {
        let strokes = STROKES.iter().filter(|&&(drawn, _)| drawn == letter).flat_map(|(_, strokes)| strokes.split('|'));
        for (x, y) in strokes.flat_map(trace) {
            pixels.extend([(place * PITCH + x, y), (place * PITCH + x + 1, y)]);
        }
    }
    pixels.sort_unstable();
    pixels.dedup();
    pixels
}

/// Every place of the pen. It moves along rows, columns and diagonals.
fn trace(stroke: &str) -> Vec<(usize, usize)> {
    let points = stroke.split_whitespace().filter_map(|point| point.parse().ok()).map(|xy: usize| (xy / 10, xy % 10));
    let towards = |from: usize, to: usize| from + usize::from(to > from) - usize::from(to < from);
    let mut path: Vec<(usize, usize)> = Vec::new();
    for point in points {
        while path.last() != Some(&point) {
            path.push(path.last().map_or(point, |&(x, y)| (towards(x, point.0), towards(y, point.1))));
        }
    }
    path
}
