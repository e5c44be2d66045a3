//! Finds the weights that best predict the samples' targets, by gradient descent with Adam.

use rand::Rng;
use rand::seq::SliceRandom;
use rayon::prelude::*;

use super::samples::TermSample;
use crate::eval::{HEAVIEST, Term, Weights};
use crate::train::adam::{AdamStep, Moments};
use crate::train::targets::{SCALE, expected_result};

const STEPS: usize = 1200;
const BATCH: usize = 4096;
/// In centipawns, at the first step. It falls to nothing at the last.
const LEARNING_RATE: f32 = 1.5;
const EPSILON: f32 = 1e-9;
/// The squared error that chance gives a target, times the number of positions that share that chance.
const NOISE: f32 = 0.25;

/// What is believed before any game. It decides the weights that the games say little about.
pub struct Prior {
    pub weights: Weights,
    /// For each slot, how far off its weights are likely to be.
    pub spreads: Vec<f32>,
}

impl Prior {
    pub fn around(weights: Weights) -> Prior {
        Prior { weights, spreads: Term::spreads() }
    }
}

fn prediction(sample: &TermSample, weights: &Weights) -> f32 {
    let add = |sums: [f32; 2], (slot, count): (usize, f32)| {
        [0, 1].map(|phase| sums[phase] + count * weights[slot][phase])
    };
    let [middle, end] = sample.counts().fold([0.0; 2], add);
    expected_result(middle * sample.shares[0] + end * sample.shares[1])
}

/// The mean squared error of the predicted results.
pub fn error(samples: &[&TermSample], weights: &Weights) -> f64 {
    let squared =
        |sample: &&TermSample| f64::from(prediction(sample, weights) - sample.target).powi(2);
    samples.par_iter().map(squared).sum::<f64>() / samples.len().max(1) as f64
}

/// The gradient of [`error`].
fn gradient(samples: &[&TermSample], weights: &Weights) -> Weights {
    let mut gradient = vec![[0.0; 2]; weights.len()];
    for sample in samples {
        let predicted = prediction(sample, weights);
        let slope = 2.0 * (predicted - sample.target) * predicted * (1.0 - predicted)
            / SCALE
            / samples.len() as f32;
        let by_phase = sample.shares.map(|share| share * slope);
        for (slot, count) in sample.counts() {
            gradient[slot] = [0, 1].map(|phase| gradient[slot][phase] + count * by_phase[phase]);
        }
    }
    gradient
}

pub fn fit(
    samples: &mut [&TermSample],
    start: &Weights,
    prior: &Prior,
    rng: &mut impl Rng,
) -> Weights {
    samples.shuffle(rng);
    let pull = |spread: &f32| 2.0 * NOISE / spread.powi(2) / samples.len().max(1) as f32;
    let pulls: Vec<f32> = prior.spreads.iter().map(pull).collect();
    let (mut weights, mut moments) = (start.clone(), vec![Moments::default(); start.len()]);
    for (step, batch) in samples.chunks(BATCH).cycle().take(STEPS).enumerate() {
        let learning_rate = LEARNING_RATE * (1.0 - step as f32 / STEPS as f32);
        let adam = AdamStep::unbiased(step as i32 + 1, learning_rate, EPSILON);
        let slopes = gradient(batch, &weights);
        for (slot, (pair, &pull)) in weights.iter_mut().zip(&pulls).enumerate() {
            let slope = |phase: usize| {
                slopes[slot][phase] + pull * (pair[phase] - prior.weights[slot][phase])
            };
            let slope = [0, 1].map(slope);
            adam.update(pair, slope, &mut moments[slot]);
            *pair = pair.map(|weight| weight.clamp(-HEAVIEST, HEAVIEST));
        }
    }
    weights
}

#[cfg(test)]
mod tests {
    use rand::rngs::SmallRng;
    use rand::{RngExt, SeedableRng};

    use super::*;

    const TRUTH: [[f32; 2]; 3] = [[90.0, 140.0], [-40.0, 10.0], [0.0, 65.0]];

    fn samples(rng: &mut SmallRng) -> Vec<TermSample> {
        let mut sample = || {
            let mut sample =
                TermSample::new(&[(); 3].map(|()| rng.random_range(-2.0..2.0)), rng.random(), 0.0);
            sample.target = prediction(&sample, &TRUTH.into());
            sample
        };
        (0..5000).map(|_| sample()).collect()
    }

    #[test]
    fn the_gradient_matches_finite_differences() {
        let samples = samples(&mut SmallRng::seed_from_u64(1));
        let samples: Vec<&TermSample> = samples.iter().collect();
        for (index, &slope) in
            gradient(&samples, &vec![[20.0; 2]; 3]).as_flattened().iter().enumerate()
        {
            let error_at = |change: f32| {
                let mut weights = vec![[20.0; 2]; 3];
                weights.as_flattened_mut()[index] += change;
                error(&samples, &weights)
            };
            let measured = (error_at(1.0) - error_at(-1.0)) / 2.0;
            assert!((f64::from(slope) / measured - 1.0).abs() < 0.01, "{slope} against {measured}");
        }
    }

    #[test]
    fn the_weights_behind_the_targets_are_found() {
        let mut rng = SmallRng::seed_from_u64(2);
        let (samples, start) = (samples(&mut rng), vec![[50.0; 2]; 3]);
        let prior = Prior { weights: start.clone(), spreads: vec![500.0; 3] };
        let found = fit(&mut samples.iter().collect::<Vec<_>>(), &start, &prior, &mut rng);
        let misses = found
            .as_flattened()
            .iter()
            .zip(TRUTH.as_flattened())
            .map(|(found, truth)| (found - truth).abs());
        assert!(misses.fold(0.0, f32::max) < 2.0, "{found:?}");
    }
}
