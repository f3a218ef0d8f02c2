//! The network that values a stack. Its weights are integers, so that it gives the same answer on every machine.
//!
//! The active inputs are summed into 128 units, which feed 32, which feed two outputs for each piece that may come.

use std::sync::LazyLock;

use fearless_simd::prelude::*;
use fearless_simd::{i16x32, i32x16};

use super::features::{FEATURES, Features};

pub(super) const WIDE: usize = 128;
pub(super) const NARROW: usize = 32;
/// Seven costs of burns from index 0, and seven log-odds of a top-out from [`RISKS`].
pub(super) const OUTPUTS: usize = 16;
pub(super) const RISKS: usize = 8;

/// A unit's value of 1, and a bias of 1.
pub(super) const UNIT_SCALE: i32 = 1 << 10;
/// A weight of 1 between two layers.
pub(super) const WEIGHT_SCALE: i32 = 1 << WEIGHT_BITS;
const WEIGHT_BITS: u32 = 11;

const NUMBERS: usize = FEATURES * WIDE + (WIDE + 1) * NARROW + (NARROW + 1) * OUTPUTS;

/// The weights as 16-bit little-endian numbers: a row for each input, and then for each layer a row for each unit that
/// feeds it and a row of biases.
static EMBEDDED: &[u8; 2 * NUMBERS] = include_bytes!("../../assets/eval/weights.bin");
static NETWORK: LazyLock<Network> = LazyLock::new(|| {
    let numbers: Vec<i16> = EMBEDDED.as_chunks().0.iter().map(|&bytes| i16::from_le_bytes(bytes)).collect();
    Network::new(&numbers)
});

/// Thirty-two numbers in one cache line.
#[derive(Clone, Copy)]
#[repr(align(64))]
struct Line([i16; 32]);

impl Line {
    #[inline(always)]
    fn load<S: Simd>(&self, simd: S) -> i16x32<S> {
        i16x32::from_slice(simd, &self.0)
    }
}

/// A layer of `16 * N` units.
struct Layer<const N: usize> {
    /// For each pair of units that feed it, their weights side by side.
    pairs: Vec<[Line; N]>,
    biases: [[i32; 16]; N],
}

impl<const N: usize> Layer<N> {
    fn new(numbers: &[i16]) -> Self {
        let (weights, biases) = numbers.split_at(numbers.len() - 16 * N);
        let interleaved = |pair: &[i16]| {
            std::array::from_fn(|line| Line(std::array::from_fn(|at| pair[at % 2 * 16 * N + line * 16 + at / 2])))
        };
        Self {
            pairs: weights.chunks(32 * N).map(interleaved).collect(),
            biases: std::array::from_fn(|line| {
                std::array::from_fn(|at| i32::from(biases[line * 16 + at]) << WEIGHT_BITS)
            }),
        }
    }

    /// `pairs` holds two units in each number.
    #[inline(always)]
    fn apply<S: Simd>(&self, simd: S, pairs: &[i32]) -> [[i32; 16]; N] {
        let mut sums = [i32x16::splat(simd, 0); N];
        for (&pair, weights) in pairs.iter().zip(&self.pairs) {
            let pair: i16x32<S> = i32x16::splat(simd, pair).bitcast();
            for line in 0..N {
                sums[line] += pair.pairwise_dot_product(weights[line].load(simd));
            }
        }
        let mut units = self.biases;
        for line in 0..N {
            (sums[line] + i32x16::from_slice(simd, &units[line])).store_slice(&mut units[line]);
        }
        units
    }
}

pub(super) struct Network {
    inputs: Vec<[Line; WIDE / 32]>,
    hidden: Layer<{ NARROW / 16 }>,
    outputs: Layer<1>,
}

impl Network {
    pub fn embedded() -> &'static Self {
        &NETWORK
    }

    /// `numbers` are in the order of the embedded file.
    pub fn new(numbers: &[i16]) -> Self {
        let (inputs, layers) = numbers.split_at(FEATURES * WIDE);
        let (hidden, outputs) = layers.split_at((WIDE + 1) * NARROW);
        let lines = |row: &[[i16; 32]]| std::array::from_fn(|line| Line(row[line]));
        Self {
            inputs: inputs.as_chunks().0.chunks(WIDE / 32).map(lines).collect(),
            hidden: Layer::new(hidden),
            outputs: Layer::new(outputs),
        }
    }

    #[inline(always)]
    pub fn evaluate<S: Simd>(&self, simd: S, features: &Features) -> [f32; OUTPUTS] {
        let zero = i16x32::splat(simd, 0);
        let mut sums = [zero; WIDE / 32];
        for &feature in features.rows() {
            let row = &self.inputs[usize::from(feature)];
            for line in 0..WIDE / 32 {
                sums[line] += row[line].load(simd);
            }
        }
        let mut wide = [[0; 16]; WIDE / 32];
        for line in 0..WIDE / 32 {
            sums[line].max(zero).bitcast::<i32x16<S>>().store_slice(&mut wide[line]);
        }
        let mut narrow = [0; NARROW];
        for (unit, sum) in narrow.iter_mut().zip(self.hidden.apply(simd, wide.as_flattened()).as_flattened()) {
            *unit = (sum >> WEIGHT_BITS).clamp(0, i16::MAX.into()) as i16;
        }
        let mut pairs = [0; NARROW / 2];
        i16x32::from_slice(simd, &narrow).bitcast::<i32x16<S>>().store_slice(&mut pairs);
        let [sums] = self.outputs.apply(simd, &pairs);
        let mut outputs = [0.0; OUTPUTS];
        for (output, sum) in outputs.iter_mut().zip(sums) {
            *output = sum as f32 / (UNIT_SCALE * WEIGHT_SCALE) as f32;
        }
        for risk in &mut outputs[RISKS..] {
            *risk = chance(*risk);
        }
        outputs
    }
}

/// The chance that has these log-odds. It uses plain arithmetic, because `exp` differs from system to system.
#[inline(always)]
pub(super) fn chance(log_odds: f32) -> f32 {
    let mut against = 1.0 - log_odds.clamp(-16.0, 16.0) / 256.0;
    for _ in 0..8 {
        against *= against;
    }
    1.0 / (1.0 + against)
}
