//! How a game may end: futures that are played out clear by clear, from the player's [`Form`].
//!
//! The engine outlives any person, so it supplies only the short term: what the present board adds in burns and risk.

use fastrand::Rng;

use super::form::{Counts, SPEEDS, speed_of};
use super::{Conditions, Form, RatedMove};
use crate::game::tetris::{Clear, Level, Lines, Score};

const FUTURES: usize = 2048;
const QUANTILES: usize = 128;
/// No future is played further than this.
const MAX_LINES: u16 = 1000;

/// What is assumed of an unknown player at each speed: the shares of the four clears, and the lines to a top-out.
const USUAL_CLEARS: [[f32; 4]; SPEEDS] =
    [[0.43, 0.21, 0.07, 0.29], [0.50, 0.23, 0.07, 0.20], [0.60, 0.24, 0.07, 0.09], [0.72, 0.22, 0.05, 0.01]];
const USUAL_LIFE: [f32; SPEEDS] = [260.0, 110.0, 25.0, 5.0];
/// That assumption weighs as much as this many clears, and as this many top-outs.
const USUAL_WEIGHT: f32 = 30.0;
const USUAL_TOP_OUTS: f32 = 1.5;

/// The board matters for about this many lines.
const SHORT_TERM: u16 = 10;
/// The share of the usual top-outs that still come in that time from a board with no danger.
const CALM: f32 = 0.55;
/// How many times the engine's chance of a top-out a player runs.
const FRAILTY: f32 = 1.6;
/// The futures are a little too sure of the favourite. This draws a chance of 80% towards evens by 1.6 points.
const DOUBT: f64 = 0.17;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct ForecastQuery {
    conditions: Conditions,
    score: Score,
    /// With this game's clears so far.
    form: Form,
    last_level: Option<Level>,
    /// What the board adds to an empty one's chance of a top-out and to its burns in tetrises, in thousandths.
    risk: u16,
    burns: i16,
}

/// A player at one speed, in one future.
#[derive(Clone, Copy)]
struct Skill {
    /// The chances of at most a single, a double and a triple.
    clears: [f32; 3],
    /// The chance of a top-out in each line.
    hazard: f32,
}

impl Skill {
    /// Draws a skill that agrees with what has been seen. The less that is, the more the futures differ.
    ///
    /// A player who makes more tetrises than is usual is assumed to do so at every speed, and to last longer.
    fn draw(seen: &Counts, speed: usize, strength: f32, rng: &mut Rng) -> Self {
        let mut usual = USUAL_CLEARS[speed];
        usual[3] *= strength;
        let life = USUAL_LIFE[speed] * strength.min(3.0);
        let mut weights: [f32; 4] =
            std::array::from_fn(|clear| seen.clears[clear] as f32 + USUAL_WEIGHT * usual[clear]);
        weights[3] = gamma(weights[3], rng);
        let (total, [singles, doubles, triples, _]) = (weights.iter().sum::<f32>(), weights);
        Self {
            clears: [singles, singles + doubles, singles + doubles + triples].map(|weight| weight / total),
            hazard: gamma(USUAL_TOP_OUTS + seen.top_outs as f32, rng) / (USUAL_TOP_OUTS * life + seen.lines() as f32),
        }
    }
}

/// The player's odds of a tetris against the usual ones, over all speeds. It starts from 1.
fn strength(form: &Form) -> f32 {
    const EVEN: f32 = 3.0;
    let (mut tetrises, mut usual) = (EVEN, EVEN);
    for (seen, shares) in form.0.iter().zip(USUAL_CLEARS) {
        tetrises += seen.clears[3] as f32;
        usual += seen.clears[..3].iter().sum::<u32>() as f32 * shares[3] / (1.0 - shares[3]);
    }
    tetrises / usual
}

/// A number from the gamma distribution with this mean, by Wilson and Hilferty's approximation.
fn gamma(mean: f32, rng: &mut Rng) -> f32 {
    let normal = rng.f32() + rng.f32() + rng.f32() - 1.5;
    let root = (1.0 - 1.0 / (9.0 * mean) + 2.0 * normal / (9.0 * mean).sqrt()).max(0.0);
    mean * root * root * root
}

impl ForecastQuery {
    /// `last` is the move that led to the board. With none, the board is empty.
    pub fn new(conditions: Conditions, score: Score, form: Form, last: Option<&RatedMove>) -> Self {
        let added = last.map(|last| last.played.value.plus(last.empty_board, -1.0)).unwrap_or_default();
        // The move's own clear is in the score already.
        let burns = added.burns - last.map_or(0.0, |last| last.clear_cost);
        let (risk, burns) = ((added.risk * 1000.0) as u16, (burns * 1000.0) as i16);
        Self { conditions, score, form, last_level: None, risk, burns }
    }

    /// With a level, points count only until it is reached.
    pub fn ending_at(self, last_level: Option<Level>) -> Self {
        Self { last_level, ..self }
    }

    /// The same question always has the same answer.
    pub fn forecast(&self) -> Forecast {
        let (mut rng, strength) = (Rng::with_seed(1989), strength(&self.form));
        let mut scores: Vec<u32> = (0..FUTURES).map(|_| self.play(strength, &mut rng.fork())).collect();
        scores.sort_unstable();
        let max_outs = FUTURES - scores.partition_point(|&score| score < Score::CAP.0);
        Forecast {
            expected: Score((scores.iter().map(|&score| u64::from(score)).sum::<u64>() / FUTURES as u64) as u32),
            max_out: max_outs as f64 / FUTURES as f64,
            quantiles: std::array::from_fn(|at| scores[(2 * at + 1) * FUTURES / (2 * QUANTILES)]),
        }
    }

    /// The final score of one future.
    fn play(&self, strength: f32, rng: &mut Rng) -> u32 {
        let (mut now, mut score) = (self.conditions, self.score);
        let mut skills: [Option<Skill>; SPEEDS] = [None; SPEEDS];
        let survival = (1.0 - f32::from(self.risk) / 1000.0).max(0.0);
        let is_doomed = rng.f32() * (1.0 + (FRAILTY - 1.0) * (1.0 - survival)) > survival;
        let end = now.lines.plus(if is_doomed { rng.u16(..SHORT_TERM / 2) } else { MAX_LINES });
        let calm_until = now.lines.plus(SHORT_TERM);
        // The board's burns take the place of tetrises, or give way to them.
        let mut burns = f32::from(self.burns) / 1000.0;
        while now.lines < end && self.last_level.is_none_or(|last| now.level < last) {
            let speed = speed_of(&now);
            let skill = *skills[speed].get_or_insert_with(|| Skill::draw(&self.form.0[speed], speed, strength, rng));
            let drawn = rng.f32();
            let mut clear = Clear::ALL[skill.clears.iter().filter(|&&limit| drawn >= limit).count()];
            if clear == Clear::Tetris && (is_doomed || rng.f32() < burns) {
                clear = Clear::Double;
                burns = (burns - 0.75).max(0.0);
            } else if clear != Clear::Tetris && !is_doomed && rng.f32() < -burns {
                clear = Clear::Tetris;
                burns = (burns + 0.75).min(0.0);
            }
            let hazard = skill.hazard * if now.lines < calm_until { CALM } else { 1.0 };
            if rng.f32() < hazard * f32::from(clear.rows()) {
                break;
            }
            now = now.at(Lines(now.lines.0.saturating_add(clear.rows())));
            score = score.plus(clear.points(now.level));
        }
        score.0
    }
}

/// The final scores that a game may come to.
#[derive(Clone, Debug, PartialEq)]
pub struct Forecast {
    pub expected: Score,
    /// The chance of 999,999 or more.
    pub max_out: f64,
    /// Equally likely scores, rising.
    quantiles: [u32; QUANTILES],
}

impl Forecast {
    /// For a game that is over.
    pub fn certain(score: Score) -> Self {
        Self { expected: score, max_out: f64::from(score >= Score::CAP), quantiles: [score.0; QUANTILES] }
    }

    /// The forecast once the game has `score`, which may be news since it was made.
    pub fn at_least(&self, score: Score) -> Self {
        Self {
            expected: self.expected.max(score),
            max_out: if score >= Score::CAP { 1.0 } else { self.max_out },
            quantiles: self.quantiles.map(|quantile| quantile.max(score.0)),
        }
    }

    /// The scores between which the middle half of the futures end.
    pub fn likely_range(&self) -> (Score, Score) {
        (Score(self.quantiles[QUANTILES / 4]), Score(self.quantiles[QUANTILES * 3 / 4]))
    }

    /// The chance of ending with more points than `other`. A tie counts half.
    pub fn win_chance(&self, other: &Self) -> f64 {
        let halves = self.quantiles.iter().map(|own| {
            other.quantiles.partition_point(|score| score < own) + other.quantiles.partition_point(|score| score <= own)
        });
        let share = halves.sum::<usize>() as f64 / (2 * QUANTILES * QUANTILES) as f64;
        share - DOUBT * share * (1.0 - share) * (2.0 * share - 1.0)
    }
}
