//! Finds bright rectangular frames, any of which may be a board's.
//!
//! It goes by a frame's outer edge, which looks the same whether the board is empty, full or under the curtain.
//! Two sides that meet at a corner are enough, so a camera may cover the rest.

use std::ops::Range;

use super::picture::Plane;

/// Steps in luma that count as an edge. A frame stands out from its neighbours at one of them.
const STEPS: [i16; 3] = [14, 36, 80];
/// The shortest sides worth a look, in pixels of the level at which they are found.
const MIN_WIDTH: usize = 36;
const MIN_HEIGHT: usize = 64;
/// Only the longest edges of a level are paired, which bounds the time that any picture takes.
const MAX_EDGES: usize = 1500;

/// In source pixels.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) struct Outline {
    pub left: f32,
    pub top: f32,
    pub right: f32,
    pub bottom: f32,
    /// The weaker side's step in luma.
    pub strength: f32,
}

/// A straight edge down a plane.
#[derive(Clone, Debug)]
struct Edge {
    column: usize,
    rows: Range<usize>,
    /// Positive where the right side is the brighter.
    step: f32,
}

struct PyramidLevel {
    samples: Vec<u8>,
    width: usize,
    height: usize,
}

impl PyramidLevel {
    fn plane(&self) -> Plane<'_> {
        Plane { samples: &self.samples, width: self.width, height: self.height, steps: (1, 1) }
    }

    fn halved(plane: Plane) -> Self {
        let (width, height) = (plane.width / 2, plane.height / 2);
        let mut samples = Vec::with_capacity(width * height);
        for y in 0..height {
            let pairs = |row: usize| plane.row(row).as_chunks::<2>().0.iter();
            samples.extend(
                pairs(2 * y)
                    .zip(pairs(2 * y + 1))
                    .map(|(&[a, b], &[c, d])| ((u16::from(a) + u16::from(b) + u16::from(c) + u16::from(d)) / 4) as u8),
            );
        }
        Self { samples, width, height }
    }

    fn transposed(plane: Plane) -> Self {
        /// Rows taken at a time, so that what is written stays in the cache.
        const BAND: usize = 32;
        let mut samples = vec![0; plane.samples.len()];
        for (band, rows) in plane.samples.chunks(BAND * plane.width).enumerate() {
            for (x, column) in samples.chunks_exact_mut(plane.height).enumerate() {
                let sources = rows[x..].iter().step_by(plane.width);
                column[band * BAND..].iter_mut().zip(sources).for_each(|(sample, &source)| *sample = source);
            }
        }
        Self { samples, width: plane.height, height: plane.width }
    }
}

/// At full size and at each half of it, since a large game has soft edges and a small one has fine ones.
pub(super) fn outlines(luma: Plane) -> Vec<Outline> {
    let (mut found, mut smaller, mut scale) = (Vec::new(), None::<PyramidLevel>, 1.0);
    loop {
        let plane = smaller.as_ref().map_or(luma, PyramidLevel::plane);
        if plane.width < MIN_WIDTH || plane.height < MIN_HEIGHT {
            return found;
        }
        let (sides, ends) = (edges(plane, MIN_HEIGHT), edges(PyramidLevel::transposed(plane).plane(), MIN_WIDTH));
        for side in &sides {
            found.extend(ends.iter().filter_map(|end| corner(side, end, scale)));
        }
        smaller = Some(PyramidLevel::halved(plane));
        scale *= 2.0;
    }
}

/// The frame of which `side` is the left or right edge and `end` the top or bottom, if they meet.
fn corner(side: &Edge, end: &Edge, scale: f32) -> Option<Outline> {
    /// A board is 1:2 on square pixels. A single field stretches it to 1.3:1.
    const ASPECTS: Range<f32> = 0.17..2.2;
    // The extent of the frame along `edge`, one of whose ends must be at `other`.
    let span = |edge: &Edge, other: &Edge| {
        let near = if other.step > 0.0 { edge.rows.start } else { edge.rows.end };
        let (start, end, meeting) = (edge.rows.start as f32, edge.rows.end as f32, other.column as f32 + 0.5);
        let meets = near.abs_diff(other.column) <= 3 + edge.rows.len() / 20;
        meets.then_some(if other.step > 0.0 {
            (meeting * scale, end * scale)
        } else {
            (start * scale, meeting * scale)
        })
    };
    let ((top, bottom), (left, right)) = (span(side, end)?, span(end, side)?);
    let strength = side.step.abs().min(end.step.abs());
    ASPECTS.contains(&((right - left) / (bottom - top))).then_some(Outline { left, top, right, bottom, strength })
}

fn edges(plane: Plane, shortest: usize) -> Vec<Edge> {
    let columns = plane.width.saturating_sub(2);
    // For each column: how many of the steps its edge now passes, with its sign, and since which rows.
    let (mut ranks, mut starts) = (vec![0_i8; columns], vec![[0; STEPS.len()]; columns]);
    let (mut sums, mut now, mut found) = (vec![0_i16; plane.width], vec![0_i8; columns], Vec::new());
    let bands = plane.height / 2;
    for band in 0..=bands {
        if band + 1 < bands {
            // Four rows together even out the zigzag of composite video.
            let [a, b, c, d] = [0, 1, 2, 3].map(|row| plane.row(2 * band + row));
            for (sum, (((&a, &b), &c), &d)) in sums.iter_mut().zip(a.iter().zip(b).zip(c).zip(d)) {
                *sum = i16::from(a) + i16::from(b) + i16::from(c) + i16::from(d);
            }
            for (rank, (left, right)) in now.iter_mut().zip(sums.iter().zip(&sums[2..])) {
                let step = right - left;
                let passes = |least: i16| i8::from(step >= 4 * least) - i8::from(step <= -4 * least);
                *rank = passes(STEPS[0]) + passes(STEPS[1]) + passes(STEPS[2]);
            }
        } else {
            now.fill(0);
        }
        let row = 2 * band + 1;
        for (column, (&old, &new)) in ranks.iter().zip(&now).enumerate() {
            if old == new {
                continue;
            }
            let (had, has) = (usize::from(old.unsigned_abs()), usize::from(new.unsigned_abs()));
            let kept = if (old < 0) == (new < 0) { had.min(has) } else { 0 };
            let starts = &mut starts[column];
            for &start in &starts[kept..had] {
                if row - start >= shortest {
                    found.push((column + 1, start..row));
                }
            }
            starts[kept..has].fill(row);
        }
        std::mem::swap(&mut ranks, &mut now);
    }
    sharpest(plane, found)
}

/// A soft edge runs down several columns, and passes several steps. This keeps each once, where it is steepest.
fn sharpest(plane: Plane, runs: Vec<(usize, Range<usize>)>) -> Vec<Edge> {
    const PROBES: usize = 16;
    let step = |column: usize, rows: &Range<usize>| {
        let probes = (0..PROBES).map(|probe| plane.row(rows.start + rows.len() * (2 * probe + 1) / (2 * PROBES)));
        let across = |row: &[u8]| f32::from(row[(column + 1).min(plane.width - 1)]) - f32::from(row[column.max(1) - 1]);
        probes.map(across).sum::<f32>() / PROBES as f32
    };
    let mut edges: Vec<Edge> = Vec::new();
    for (column, rows) in runs {
        let [before, own, after] = [column - 1, column, column + 1].map(|column| step(column, &rows));
        if (own - before) * own > 0.0 && (own - after) * own >= 0.0 {
            edges.push(Edge { column, rows, step: own });
        }
    }
    edges.dedup_by(|a, b| a.column == b.column && a.rows == b.rows);
    edges.sort_by_key(|edge| std::cmp::Reverse(edge.rows.len()));
    edges.truncate(MAX_EDGES);
    edges
}
