//! The learner behind `tune`: fits the terms' weights to the latest positions, held in memory.

use std::collections::VecDeque;

use rand::SeedableRng;

use super::error::TrainError;
use super::learned::Learned;
use super::record::TrainingGame;
use super::runner::SeededRng;
use super::weights::{self, Prior, TermSample};
use crate::eval::Evaluator;
use crate::game::Game;

/// Only the latest positions are kept, which bounds the memory at about 600 MiB.
const MOST_SAMPLES: usize = 1_200_000;
/// One game in this many is kept out of the fitting, for validation.
const HELD_OUT: usize = 16;

pub struct Tuner {
    prior: Prior,
    games: usize,
    /// Each with whether it is held out.
    samples: VecDeque<(TermSample, bool)>,
}

#[derive(Clone, Copy)]
pub struct TuningProgress {
    pub positions: usize,
    /// The share of the derived weights' error that is gone, in the held-out games.
    pub gain: Option<f64>,
    /// Whether the error there is less than that of the weights from before the run, if any.
    pub is_improvement: bool,
}

impl Tuner {
    pub fn new(evaluator: &Evaluator) -> Tuner {
        Tuner {
            prior: Prior::around(evaluator.derived_weights()),
            games: 0,
            samples: VecDeque::new(),
        }
    }

    pub fn add(&mut self, evaluator: &Evaluator, record: &TrainingGame) {
        self.games += 1;
        let is_held_out = self.games.is_multiple_of(HELD_OUT);
        self.samples.extend(
            TermSample::of(evaluator, record, 1).into_iter().map(|sample| (sample, is_held_out)),
        );
        self.samples.drain(..self.samples.len().saturating_sub(MOST_SAMPLES));
    }

    /// Goes on from the weights of `start`, and compares the result with `earlier`.
    pub fn fit(
        &self,
        initial: &Game,
        start: &Evaluator,
        earlier: Option<&Evaluator>,
    ) -> Result<(Learned, TuningProgress), TrainError> {
        let mut rng = SeededRng::seed_from_u64(self.games as u64);
        let fitted = weights::fit(&mut self.part(false), start.weights(), &self.prior, &mut rng);
        let held_out = self.part(true);
        let error = weights::error(&held_out, &fitted);
        let gain = 1.0 - error / weights::error(&held_out, &self.prior.weights);
        let progress = TuningProgress {
            positions: self.samples.len(),
            gain: gain.is_finite().then_some(gain),
            is_improvement: earlier
                .is_none_or(|earlier| error < weights::error(&held_out, earlier.weights())),
        };
        Ok((Learned { games: self.games, ..Learned::weights_file(initial, &fitted)? }, progress))
    }

    fn part(&self, held_out: bool) -> Vec<&TermSample> {
        self.samples.iter().filter(|entry| entry.1 == held_out).map(|entry| &entry.0).collect()
    }
}
