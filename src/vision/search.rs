//! Finds every game in a picture: frames propose places, and the four fixed words confirm them.

use std::sync::LazyLock;

use super::calibration::Calibration;
use super::edges::{Outline, outlines};
use super::fit::{Fit, Point};
use super::layout::{ANCHORS, Area, BOARD_FRAME, CORE};
use super::pattern::{Blur, Pattern, dot};
use super::picture::{Channel, Picture};
use super::refine::{Freedom, leans, refine};
use super::sampler::Sampler;

/// As many as the output shows.
pub const MAX_GAMES: usize = 8;
/// Only the strongest outlines are tried, which bounds the time that any picture takes.
const MAX_TRIES: usize = 1200;
const MAX_REFINEMENTS: usize = 3 * MAX_GAMES;
/// How far a word may be from where an outline puts it, across and down, in NES pixels.
const REACH: (usize, usize) = (7, 5);
/// Before the fit is refined, a word correlates at least this well.
const ROUGH_LIKENESS: f32 = 0.55;

/// Each anchor with a pixel of black round it.
static WORDS: LazyLock<[Pattern; 4]> = LazyLock::new(|| {
    ANCHORS.map(|word| Pattern::of_text(word.text, Area { x: 0.0, y: 0.0, ..word.area }.grown(1, 1), Blur::TYPICAL))
});

/// The games in the picture, in rows from the top, and in each from the left.
pub fn search(picture: &Picture) -> Vec<Calibration> {
    let mut outlines = outlines(picture.plane(Channel::Luma));
    outlines.sort_by(|a, b| b.strength.total_cmp(&a.strength));
    let (mut calibrations, mut tried, mut refinements) = (Vec::<Calibration>::new(), Vec::<Outline>::new(), 0);
    for outline in outlines {
        if calibrations.len() == MAX_GAMES || tried.len() == MAX_TRIES || refinements == MAX_REFINEMENTS {
            break;
        }
        let rough = fit_of(&outline);
        let is_taken = |fit: &Fit| calibrations.iter().any(|calibration| calibration.fit().overlaps(fit));
        if calibrations.iter().any(|calibration| holds(calibration.fit(), &outline))
            || tried.iter().any(|old| is_alike(old, &outline))
        {
            continue;
        }
        tried.push(outline);
        if let Some(fit) = by_words(picture, &rough).filter(|fit| !is_taken(fit)) {
            refinements += 1;
            let fit = refine(picture, fit, Freedom::Upright);
            let upright = Calibration::confirmed(picture, fit);
            let leaning = upright.as_ref().map(Calibration::fit).filter(|fit| leans(picture, fit));
            let slanted =
                leaning.and_then(|&fit| Calibration::confirmed(picture, refine(picture, fit, Freedom::Perspective)));
            calibrations.extend(better(upright, slanted));
        }
    }
    in_reading_order(calibrations)
}

/// The game at or near `rough`, which a user has placed by hand and which may be slanted.
pub(super) fn search_near(picture: &Picture, rough: Fit) -> Option<Calibration> {
    let upright = by_words(picture, &rough).map(|fit| refine(picture, fit, Freedom::Upright));
    let upright = upright.and_then(|fit| Calibration::confirmed(picture, fit));
    let slanted = Calibration::confirmed(picture, refine(picture, rough, Freedom::Perspective));
    better(upright, slanted)
}

/// An upright fit is quicker to read with and has less room to be wrong, so it wins a close call.
fn better(upright: Option<Calibration>, slanted: Option<Calibration>) -> Option<Calibration> {
    match (upright, slanted) {
        (Some(upright), Some(slanted)) => Some(if slanted.is_better_than(&upright) { slanted } else { upright }),
        (upright, slanted) => upright.or(slanted),
    }
}

fn fit_of(outline: &Outline) -> Fit {
    let across = (outline.right - outline.left) / BOARD_FRAME.width as f32;
    let down = (outline.bottom - outline.top) / BOARD_FRAME.height as f32;
    Fit::upright(
        Point { x: outline.left - across * BOARD_FRAME.x, y: outline.top - down * BOARD_FRAME.y },
        across,
        down,
    )
}

/// Whether the middle of `outline` is inside the game at `fit`.
fn holds(fit: &Fit, outline: &Outline) -> bool {
    let [first, _, last, _] = fit.corners(CORE);
    (first.x..last.x).contains(&outline.left.midpoint(outline.right))
        && (first.y..last.y).contains(&outline.top.midpoint(outline.bottom))
}

fn is_alike(a: &Outline, b: &Outline) -> bool {
    (a.left - b.left).abs().max((a.right - b.right).abs()) < 0.015 * (a.right - a.left)
        && (a.top - b.top).abs().max((a.bottom - b.bottom).abs()) < 0.01 * (a.bottom - a.top)
}

/// The upright fit through the words that are found near where `rough` puts them. One may be hidden.
fn by_words(picture: &Picture, rough: &Fit) -> Option<Fit> {
    let (mut xs, mut ys, mut missing) = (Vec::new(), Vec::new(), 0);
    for (word, pattern) in ANCHORS.iter().zip(&*WORDS) {
        let (x, y) = word.area.centre();
        match slide(&Sampler::whole(picture, rough), word.area.grown(1, 1), pattern) {
            Some((right, down)) => {
                let found = rough.place(x + right, y + down);
                xs.push((x, found.x));
                ys.push((y, found.y));
            }
            None if missing == 0 => missing += 1,
            None => return None,
        }
    }
    // Without LINES the words stand in one column, and say nothing of the width.
    let ((x, across), (y, down)) = (line_through(&xs, rough.scale().0), line_through(&ys, rough.scale().1));
    Some(Fit::upright(Point { x, y }, across, down))
}

/// The intercept and slope by least squares, with the slope drawn a little towards `expected`.
fn line_through(points: &[(f32, f32)], expected: f32) -> (f32, f32) {
    const PULL: f32 = 200.0;
    let count = points.len() as f32;
    let (x, y) = points.iter().fold((0.0, 0.0), |(x, y), point| (x + point.0 / count, y + point.1 / count));
    let moments = |(xx, xy): (f32, f32), p: &(f32, f32)| (xx + (p.0 - x) * (p.0 - x), xy + (p.0 - x) * (p.1 - y));
    let (xx, xy) = points.iter().fold((PULL, PULL * expected), moments);
    (y - xy / xx * x, xy / xx)
}

/// The shift of `area`, within reach, at which it looks most like `pattern`.
fn slide(sampler: &Sampler, area: Area, pattern: &Pattern) -> Option<(f32, f32)> {
    /// Below this deviation in luma a place is flat, and what it correlates with is chance.
    const FLAT: f32 = 4.0;
    let wide = area.grown(REACH.0, REACH.1);
    let (values, count) = (sampler.area(Channel::Luma, wide), (area.width * area.height) as f32);
    let mut best = (ROUGH_LIKENESS, None);
    for down in 0..=2 * REACH.1 {
        let rows = &values[down * wide.width..][..area.height * wide.width];
        let mut columns = vec![(0.0, 0.0); wide.width];
        for row in rows.chunks_exact(wide.width) {
            columns.iter_mut().zip(row).for_each(|(sums, value)| *sums = (sums.0 + value, sums.1 + value * value));
        }
        for (right, columns) in columns.windows(area.width).enumerate() {
            let (sum, squares) = columns.iter().fold((0.0, 0.0), |all, column| (all.0 + column.0, all.1 + column.1));
            let variation: f32 = squares - sum * sum / count;
            if variation < FLAT * FLAT * count {
                continue;
            }
            let pairs = rows.chunks_exact(wide.width).zip(pattern.values().chunks_exact(area.width));
            let product: f32 = pairs.map(|(seen, drawn)| dot(&seen[right..][..area.width], drawn)).sum();
            if product / variation.sqrt() > best.0 {
                let shift = (right as f32 - REACH.0 as f32, down as f32 - REACH.1 as f32);
                best = (product / variation.sqrt(), Some(shift));
            }
        }
    }
    best.1
}

fn in_reading_order(mut calibrations: Vec<Calibration>) -> Vec<Calibration> {
    calibrations.sort_by(|a, b| a.fit().board()[0].y.total_cmp(&b.fit().board()[0].y));
    let shares_a_row = |a: &Calibration, b: &Calibration| {
        let [top, _, bottom, _] = a.fit().board();
        b.fit().board()[0].y < top.y.midpoint(bottom.y)
    };
    for row in calibrations.chunk_by_mut(shares_a_row) {
        row.sort_by(|a, b| a.fit().board()[0].x.total_cmp(&b.fit().board()[0].x));
    }
    calibrations
}
