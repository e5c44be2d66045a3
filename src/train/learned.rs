//! What a fit gives: a file's bytes, and the evaluator that an engine will make of them.

use super::error::TrainError;
use crate::eval::network::NetworkWeights;
use crate::eval::{EvalFile, Evaluator, Weights, WeightsFile};
use crate::game::Game;

pub struct Learned {
    pub evaluator: Evaluator,
    pub bytes: Vec<u8>,
    pub games: usize,
    /// The share of the terms' error that the network removes, in games that it was not fitted to.
    /// Absent if the file has no network.
    pub network_gain: Option<f64>,
}

impl Learned {
    pub(super) fn network_file(
        initial: &Game,
        weights: &Weights,
        network: Option<&NetworkWeights>,
    ) -> Result<Learned, TrainError> {
        let bytes = EvalFile::bytes(initial.rules(), weights, network);
        Learned::read_back(initial, bytes, "the fitted network")
    }

    pub(super) fn weights_file(initial: &Game, weights: &Weights) -> Result<Learned, TrainError> {
        let text = WeightsFile::text(initial.rules(), weights);
        Learned::read_back(initial, text.into(), "the fitted weights")
    }

    fn read_back(initial: &Game, bytes: Vec<u8>, source: &str) -> Result<Learned, TrainError> {
        let evaluator = Evaluator::from_file(initial, &EvalFile::parse(&bytes, source)?, true)?;
        Ok(Learned { evaluator, bytes, games: 0, network_gain: None })
    }
}
