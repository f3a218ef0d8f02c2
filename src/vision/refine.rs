//! Makes a rough fit exact to a fraction of an NES pixel, by moving it until the fixed words match best.

use std::sync::LazyLock;

use super::fit::{Corners, Fit};
use super::font;
use super::layout::{ANCHORS, Area, BOARD_FRAME, CORE};
use super::pattern::{Blur, Pattern, soften};
use super::picture::{Channel, Picture};
use super::sampler::{Sampler, centres};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Freedom {
    /// Place and size, from a start that is within a pixel or so.
    Upright,
    /// Each corner by itself, as for a camera aimed at a television, from a rough start.
    Perspective,
}

/// How far each corner goes in one move: whole, side by side, and then alone.
const MOVES: [[f32; 4]; 10] = [
    [1.0, 1.0, 1.0, 1.0],
    [1.0, 0.0, 0.0, 1.0],
    [0.0, 1.0, 1.0, 0.0],
    [1.0, 1.0, 0.0, 0.0],
    [0.0, 0.0, 1.0, 1.0],
    [1.0, 0.0, 0.0, 0.0],
    [0.0, 1.0, 0.0, 0.0],
    [0.0, 0.0, 1.0, 0.0],
    [0.0, 0.0, 0.0, 1.0],
    [1.0, -1.0, 1.0, -1.0],
];
const UPRIGHT_ACROSS: [usize; 3] = [0, 1, 2];
const UPRIGHT_DOWN: [usize; 3] = [0, 3, 4];
const MAX_ROUNDS: usize = 12;

/// Something whose look is known, at the places where it is sampled.
struct Template {
    xs: Vec<f32>,
    ys: Vec<f32>,
    pattern: Pattern,
    weight: f32,
}

impl Template {
    fn new(ink: &[(usize, usize)], corner: Area, xs: Vec<f32>, ys: Vec<f32>, blur: Blur, weight: f32) -> Self {
        let from = |start: f32, places: &[f32]| places.iter().map(|place| place - start).collect::<Vec<_>>();
        let pattern = Pattern::new(soften(ink, &from(corner.x, &xs), &from(corner.y, &ys), blur));
        Self { xs, ys, pattern, weight }
    }
}

/// The words, sampled twice to a pixel so that a sharp picture has one best place too.
fn words(blur: Blur) -> impl Iterator<Item = Template> {
    ANCHORS.into_iter().map(move |word| {
        let Area { x, y, width, height } = word.area;
        let (xs, ys) = (centres(x - 0.5, width + 1, 2), centres(y - 0.5, height + 1, 2));
        Template::new(&font::ink(word.text), word.area, xs, ys, blur, 1.0)
    })
}

/// Stretches of the board's frame beside its corners. They hold the bottom left, where no word is.
fn frame(blur: Blur) -> Vec<Template> {
    const THICKNESS: usize = 3;
    let Area { x, y, width, height } = BOARD_FRAME;
    let (right, bottom) = (x + (width - THICKNESS) as f32, y + (height - THICKNESS) as f32);
    let stretch = |x: f32, y: f32, is_side: bool| {
        let (width, height) = if is_side { (THICKNESS, 24) } else { (24, THICKNESS) };
        let ink: Vec<_> = (0..width * height).map(|pixel| (pixel % width, pixel / width)).collect();
        let over = |start: f32| centres(start - 1.5, THICKNESS + 3, 2);
        let along = |start: f32| [6.0, 10.0, 14.0, 18.0].map(|offset| start + offset).to_vec();
        let (xs, ys) = if is_side { (over(x), along(y)) } else { (along(x), over(y)) };
        Template::new(&ink, Area { x, y, width, height }, xs, ys, blur, 0.15)
    };
    let mut templates = Vec::new();
    for (side, along) in [(x, x + 2.0), (right, right - 23.0)] {
        for (end, down) in [(y, y + 2.0), (bottom, bottom - 23.0)] {
            templates.extend([stretch(side, down, true), stretch(along, end, false)]);
        }
    }
    templates
}

static WORDS: LazyLock<Vec<Template>> = LazyLock::new(|| words(Blur::TYPICAL).collect());

fn score(picture: &Picture, fit: &Fit, templates: &[Template]) -> f32 {
    let seen = |template: &Template| {
        Pattern::new(Sampler::whole(picture, fit).grid(Channel::Luma, &template.xs, &template.ys))
    };
    // Squaring leaves a hidden word almost no say.
    templates.iter().map(|template| template.weight * template.pattern.likeness(&seen(template)).max(0.0).powi(2)).sum()
}

/// Whether the game that `upright` fits best is in truth turned: its three words on the right are then not in line.
pub(super) fn leans(picture: &Picture, upright: &Fit) -> bool {
    /// How far the top and the bottom are moved, opposite ways, in NES pixels.
    const LEAN: f32 = 0.5;
    let straight = score(picture, upright, &WORDS[1..]);
    [LEAN, -LEAN].into_iter().any(|lean| {
        let mut corners = upright.corners(CORE);
        corners.iter_mut().zip([lean, lean, -lean, -lean]).for_each(|(it, by)| it.x += by * upright.scale().0);
        Fit::from_corners(CORE, corners).is_some_and(|fit| score(picture, &fit, &WORDS[1..]) > straight)
    })
}

pub(super) fn refine(picture: &Picture, rough: Fit, freedom: Freedom) -> Fit {
    const SOFT: Blur = Blur { across: 1.6, down: 1.4 };
    static ALL: LazyLock<[Vec<Template>; 2]> =
        LazyLock::new(|| [SOFT, Blur::TYPICAL].map(|blur| words(blur).chain(frame(blur)).collect()));
    match freedom {
        Freedom::Upright => climb(picture, rough, &WORDS, freedom, &[0.5, 0.2, 0.07]),
        Freedom::Perspective => {
            let nearer = climb(picture, rough, &ALL[0], freedom, &[3.0, 1.5, 0.7]);
            climb(picture, nearer, &ALL[1], freedom, &[1.0, 0.5, 0.2, 0.07])
        }
    }
}

/// Takes every move that helps, with ever smaller `steps`, which are in NES pixels.
fn climb(picture: &Picture, start: Fit, templates: &[Template], freedom: Freedom, steps: &[f32]) -> Fit {
    let score = |fit: &Fit| score(picture, fit, templates);
    let (across, down) = start.scale();
    let is_free = |index: &usize, upright: [usize; 3]| freedom == Freedom::Perspective || upright.contains(index);
    let moves_across =
        (0..MOVES.len()).filter(|index| is_free(index, UPRIGHT_ACROSS)).map(|at| (MOVES[at], across, 0.0));
    let moves_down = (0..MOVES.len()).filter(|index| is_free(index, UPRIGHT_DOWN)).map(|at| (MOVES[at], 0.0, down));
    let moves: Vec<_> = moves_across.chain(moves_down).collect();

    let (mut corners, mut best, mut best_score) = (start.corners(CORE), start, score(&start));
    for &step in steps {
        for _ in 0..MAX_ROUNDS {
            let before = best_score;
            for &(shares, x, y) in &moves {
                for step in [step, -step] {
                    let mut moved: Corners = corners;
                    for (corner, share) in moved.iter_mut().zip(shares) {
                        corner.x += share * step * x;
                        corner.y += share * step * y;
                    }
                    let Some(fit) = Fit::from_corners(CORE, moved) else { continue };
                    let score = score(&fit);
                    if score > best_score {
                        corners = moved;
                        best = fit;
                        best_score = score;
                        break;
                    }
                }
            }
            if best_score == before {
                break;
            }
        }
    }
    best
}
