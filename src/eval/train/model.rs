//! The network in floating point, and its training by Adam.

use fearless_simd::dispatch;

use super::game::Sample;
use crate::eval::features::{FEATURES, SHARED_FEATURES, shared_with};
use crate::eval::network::{NARROW, OUTPUTS, RISKS, UNIT_SCALE, WEIGHT_SCALE, WIDE, chance};

// Where each layer begins. A layer has a row for each unit that feeds it, and then a row of biases.
const HIDDEN: usize = (FEATURES + SHARED_FEATURES) * WIDE;
const OUTPUT: usize = HIDDEN + (WIDE + 1) * NARROW;
const WEIGHTS: usize = OUTPUT + (NARROW + 1) * OUTPUTS;

/// Every weight must fit 16 bits once it is scaled.
const LARGEST_WEIGHT: f32 = 15.0;

pub(super) struct Model {
    weights: Vec<f32>,
    average: Vec<f32>,
    /// Adam's running means of each gradient and of its square.
    momentum: Vec<f32>,
    variance: Vec<f32>,
    gradient: Vec<f32>,
}

impl Model {
    pub fn random(seed: u64) -> Self {
        let mut rng = fastrand::Rng::with_seed(seed);
        let spread = |index: usize| match index {
            ..HIDDEN if shared_with(index / WIDE).is_some() => 0.0,
            ..HIDDEN => 0.06,
            HIDDEN..OUTPUT => 0.2,
            _ => 0.1,
        };
        let weights: Vec<f32> = (0..WEIGHTS).map(|index| (2.0 * rng.f32() - 1.0) * spread(index)).collect();
        let zeros = vec![0.0; WEIGHTS];
        Self { average: weights.clone(), weights, momentum: zeros.clone(), variance: zeros.clone(), gradient: zeros }
    }

    pub fn state(&self) -> impl Iterator<Item = f32> {
        [&self.weights, &self.average, &self.momentum, &self.variance].into_iter().flatten().copied()
    }

    pub fn from_state(state: &[f32]) -> Option<Self> {
        let parts: Vec<Vec<f32>> = state.chunks(WEIGHTS).map(<[f32]>::to_vec).collect();
        let [weights, average, momentum, variance] = parts.try_into().ok()?;
        (variance.len() == WEIGHTS).then(|| Self { weights, average, momentum, variance, gradient: vec![0.0; WEIGHTS] })
    }

    pub fn learn(&mut self, samples: &[Sample], rate: f32) {
        dispatch!(fearless_simd::Level::new(), _ => {
            for sample in samples {
                self.add_gradient(sample);
            }
            self.step(rate);
        });
    }

    #[inline(always)]
    fn add_gradient(&mut self, sample: &Sample) {
        let own = sample.features.rows().iter().map(|&feature| usize::from(feature));
        let rows: Vec<usize> = own.clone().chain(own.filter_map(shared_with).map(|row| FEATURES + row)).collect();
        let (inputs, _) = self.weights[..HIDDEN].as_chunks::<WIDE>();
        let mut wide = [0.0; WIDE];
        for &row in &rows {
            add_scaled(&mut wide, &inputs[row], 1.0);
        }
        let narrow: [f32; NARROW] = forward(&wide, &self.weights[HIDDEN..OUTPUT]);
        let outputs: [f32; OUTPUTS] = forward(&narrow, &self.weights[OUTPUT..]);

        let piece = sample.piece as usize;
        let mut errors = [0.0; OUTPUTS];
        errors[piece] = (outputs[piece] - sample.value.burns).clamp(-0.5, 0.5);
        // Small risks decide most placements, so their errors weigh more than cross-entropy would have them.
        let risk = chance(outputs[RISKS + piece]);
        let weight = 2.0 / (risk * (1.0 - risk) + 0.002).sqrt();
        errors[RISKS + piece] = (weight * (risk - sample.value.risk)).clamp(-2.0, 2.0);

        let errors = backward(&narrow, &errors, &self.weights[OUTPUT..], &mut self.gradient[OUTPUT..]);
        let errors = backward(&wide, &errors, &self.weights[HIDDEN..OUTPUT], &mut self.gradient[HIDDEN..OUTPUT]);
        let (gradients, _) = self.gradient[..HIDDEN].as_chunks_mut::<WIDE>();
        for &row in &rows {
            add_scaled(&mut gradients[row], &errors, 1.0);
        }
    }

    #[inline(always)]
    fn step(&mut self, rate: f32) {
        // Running means that fade to nothing would become subnormal numbers, which are very slow.
        const TINY: f32 = 1e-12;
        let means = self.momentum.iter_mut().zip(&mut self.variance);
        for ((weight, gradient), (momentum, variance)) in self.weights.iter_mut().zip(&mut self.gradient).zip(means) {
            *momentum = 0.9 * *momentum + 0.1 * *gradient + TINY;
            *variance = 0.995 * *variance + 0.005 * *gradient * *gradient + TINY;
            let change = rate * *momentum / (variance.sqrt() + 0.02);
            *weight = (*weight - change).clamp(-LARGEST_WEIGHT, LARGEST_WEIGHT);
            *gradient = 0.0;
        }
    }

    /// Moves the averaged copy this `share` of the way to the weights.
    pub fn update_average(&mut self, share: f32) {
        for (average, weight) in self.average.iter_mut().zip(&self.weights) {
            *average += share * (weight - *average);
        }
    }

    /// The averaged copy as the network takes it, with each shared input added to those that it goes with.
    pub fn integers(&self) -> Vec<i16> {
        let scaled = |weight: f32, scale: i32| (weight * scale as f32 + 0.5f32.copysign(weight)) as i16;
        let (inputs, _) = self.average[..HIDDEN].as_chunks::<WIDE>();
        let mut numbers = Vec::with_capacity(WEIGHTS);
        for (feature, &(mut row)) in inputs[..FEATURES].iter().enumerate() {
            if let Some(shared) = shared_with(feature) {
                add_scaled(&mut row, &inputs[FEATURES + shared], 1.0);
            }
            numbers.extend(row.map(|weight| scaled(weight, UNIT_SCALE)));
        }
        for (layer, units) in [(&self.average[HIDDEN..OUTPUT], NARROW), (&self.average[OUTPUT..], OUTPUTS)] {
            let (weights, biases) = layer.split_at(layer.len() - units);
            numbers.extend(weights.iter().map(|&weight| scaled(weight, WEIGHT_SCALE)));
            numbers.extend(biases.iter().map(|&bias| scaled(bias, UNIT_SCALE)));
        }
        numbers
    }
}

#[inline(always)]
fn add_scaled<const N: usize>(sums: &mut [f32; N], row: &[f32; N], scale: f32) {
    for index in 0..N {
        sums[index] += scale * row[index];
    }
}

/// The sums of a layer. Units below zero are off.
#[inline(always)]
fn forward<const FROM: usize, const TO: usize>(units: &[f32; FROM], layer: &[f32]) -> [f32; TO] {
    let (rows, _) = layer.as_chunks::<TO>();
    let mut sums = rows[FROM];
    for (unit, row) in units.iter().zip(rows) {
        add_scaled(&mut sums, row, unit.max(0.0));
    }
    sums
}

/// Adds a layer's gradient, and returns the errors of the units that feed it.
#[inline(always)]
fn backward<const FROM: usize, const TO: usize>(
    units: &[f32; FROM],
    errors: &[f32; TO],
    layer: &[f32],
    gradient: &mut [f32],
) -> [f32; FROM] {
    let ((rows, _), (gradients, _)) = (layer.as_chunks::<TO>(), gradient.as_chunks_mut::<TO>());
    add_scaled(&mut gradients[FROM], errors, 1.0);
    let mut passed = [0.0; FROM];
    for unit in 0..FROM {
        if units[unit] > 0.0 {
            add_scaled(&mut gradients[unit], errors, units[unit]);
            let mut lanes = [0.0; 8];
            for (weights, errors) in rows[unit].as_chunks::<8>().0.iter().zip(errors.as_chunks::<8>().0) {
                for lane in 0..8 {
                    lanes[lane] += weights[lane] * errors[lane];
                }
            }
            passed[unit] = lanes.iter().sum();
        }
    }
    passed
}
