//! Gradient descent over games that are read from disk a shuffled batch at a time.

use std::time::Instant;

use rand::Rng;
use rand::seq::SliceRandom;
use rayon::prelude::*;

use super::factors::{DescentStep, Factor};
use super::model::{FloatNetwork, Row, Trace};
use super::samples::NetworkSample;
use crate::board::cpu;
use crate::eval::Evaluator;
use crate::train::archive::{self, ArchiveEntry};
use crate::train::deadline::Deadline;
use crate::train::error::TrainError;
use crate::train::targets::expected_result;

const WARM_UP_STEPS: f32 = 50.0;
/// More threads than this would spend their time adding up each other's gradients.
const MOST_SHARES: usize = 8;
/// The share of plies that become samples, near enough.
const QUIET_SHARE: f32 = 0.65;

#[derive(Clone, Copy)]
pub struct DescentSchedule {
    epochs: usize,
    samples_per_step: usize,
    /// The share of the full learning rate at the start.
    rate_share: f32,
    huber_delta: f32,
}

impl DescentSchedule {
    /// A miss past Huber's δ is mostly a blunder some plies later, so it counts for no more.
    const FRESH: Self =
        Self { epochs: 4, samples_per_step: 1024, rate_share: 1.0, huber_delta: 0.12 };
    /// Gentler, so as to keep what earlier games have taught.
    const REFINING: Self =
        Self { epochs: 3, samples_per_step: 2048, rate_share: 0.6, ..Self::FRESH };
    /// The large misses are luck that the mean must include.
    const WITH_DICE: Self = Self { huber_delta: 1.0, ..Self::FRESH };

    pub fn starting_from(origin: &Evaluator) -> DescentSchedule {
        if origin.rules().dice.is_some() {
            DescentSchedule::WITH_DICE
        } else if origin.has_network() {
            DescentSchedule::REFINING
        } else {
            DescentSchedule::FRESH
        }
    }
}

struct Descent<'a> {
    start: &'a FloatNetwork,
    model: FloatNetwork,
    factors: Vec<Factor>,
    /// One for each thread.
    shares: Vec<(Vec<Row>, Trace)>,
    steps: i32,
    /// In one epoch.
    samples: f32,
    huber_delta: f32,
}

/// The mean squared error of the predicted results, with a network or with none.
pub fn error(model: Option<&FloatNetwork>, samples: &[NetworkSample]) -> f64 {
    let squared = |trace: &mut Trace, sample: &NetworkSample| {
        let score = model.map_or(sample.terms, |model| model.score(sample, trace));
        f64::from(expected_result(score) - sample.target).powi(2)
    };
    samples.par_iter().map_init(Trace::default, squared).sum::<f64>() / samples.len().max(1) as f64
}

/// `read` turns games into samples for the model so far, about `most_plies` at a time. If time is
/// short, the steps shrink with the clock instead, and some games go unseen.
pub fn fit(
    start: &FloatNetwork,
    games: &mut [ArchiveEntry],
    most_plies: usize,
    schedule: DescentSchedule,
    read: impl Fn(&[ArchiveEntry], &FloatNetwork) -> Result<Vec<NetworkSample>, TrainError>,
    deadline: Deadline<'_>,
    rng: &mut impl Rng,
) -> Result<FloatNetwork, TrainError> {
    let DescentSchedule { epochs, samples_per_step, rate_share, huber_delta } = schedule;
    let plies = games.iter().map(ArchiveEntry::plies).sum::<usize>() as f32;
    let mut descent = Descent::new(start, plies * QUIET_SHARE, huber_delta);
    let (began, allowed) = (Instant::now(), deadline.left().as_secs_f32());
    for epoch in 0..epochs {
        games.shuffle(rng);
        let batches = archive::batches(games, most_plies);
        let count = batches.len();
        for (number, batch) in batches.enumerate() {
            let mut samples = read(batch, &descent.model)?;
            samples.shuffle(rng);
            let steps = samples.len().div_ceil(samples_per_step);
            for (step, samples) in samples.chunks(samples_per_step).enumerate() {
                if deadline.has_passed() {
                    return Ok(descent.model);
                }
                let batches_done = (epoch * count + number) as f32 + step as f32 / steps as f32;
                let done = batches_done / (epochs * count) as f32;
                let left = 1.0 - done.max(began.elapsed().as_secs_f32() / allowed);
                descent.step(samples, rate_share * left);
            }
        }
    }
    Ok(descent.model)
}

impl<'a> Descent<'a> {
    fn new(start: &'a FloatNetwork, samples: f32, huber_delta: f32) -> Self {
        let zeros = || (vec![Row::default(); start.rows.len()], Trace::default());
        let threads = rayon::current_num_threads().min(MOST_SHARES);
        Descent {
            model: start.clone(),
            factors: Factor::all(&start.layout),
            shares: std::iter::repeat_with(zeros).take(threads).collect(),
            steps: 0,
            samples,
            huber_delta,
            start,
        }
    }

    /// `rate_share` is the share of the full learning rate.
    fn step(&mut self, samples: &[NetworkSample], rate_share: f32) {
        let (model, share) = (&self.model, samples.len().div_ceil(self.shares.len()));
        self.shares.par_iter_mut().zip(samples.par_chunks(share)).for_each(
            |((gradient, trace), samples)| {
                for (index, sample) in samples.iter().enumerate() {
                    samples.get(index + 1).inspect(|next| cpu::prefetch(&next.pieces[0]));
                    model.add_gradient(sample, self.huber_delta, trace, gradient);
                }
            },
        );
        self.steps += 1;
        let step = DescentStep {
            number: self.steps,
            rate_share: rate_share.min(self.steps as f32 / WARM_UP_STEPS).max(0.0),
            epochs: samples.len() as f32 / self.samples,
        };
        cpu::fastest(
            #[inline(always)]
            || self.follow_gradient(&step),
        );
    }

    #[inline(always)]
    fn follow_gradient(&mut self, step: &DescentStep) {
        let [(gradient, _), others @ ..] = &mut self.shares[..] else { return };
        for (other, _) in others {
            for (sum, share) in gradient.iter_mut().zip(other) {
                sum.add(&std::mem::take(share));
            }
        }
        self.model.rows.copy_from_slice(&self.start.rows);
        for factor in &mut self.factors {
            factor.follow(gradient, step);
            factor.add_to(&mut self.model.rows);
        }
        gradient.fill(Row::default());
    }
}
