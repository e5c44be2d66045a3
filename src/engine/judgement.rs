//! What the evaluation makes of a game, without any search.

use std::sync::Arc;

use super::Game;
use super::game::{Width, with_position};
use crate::eval::network::{Parameters, Symmetry};
use crate::eval::{EvalFile, Scratch, TermScore, Weights};

impl Game {
    /// The same game, judged by a file. The error says why the file does not fit.
    pub fn judged_by(&self, file: &Arc<EvalFile>) -> Result<Game, String> {
        with_position!(&self.0, position, evaluator => {
            Ok((position.as_ref().clone(), evaluator.with(file)?).into())
        })
    }

    /// The same game, judged as another is that was made from the same definition.
    pub fn judged_as(&self, other: &Game) -> Game {
        let mut game = self.clone();
        match (&mut game.0, &other.0) {
            (Width::Narrow(_, own), Width::Narrow(_, theirs)) => own.clone_from(theirs),
            (Width::Medium(_, own), Width::Medium(_, theirs)) => own.clone_from(theirs),
            (Width::Wide(_, own), Width::Wide(_, theirs)) => own.clone_from(theirs),
            _ => unreachable!("one definition has one width"),
        }
        game
    }

    /// The same game, judged by the terms alone.
    pub fn without_network(&self) -> Game {
        with_position!(&self.0, position, evaluator => {
            (position.as_ref().clone(), evaluator.without_network()).into()
        })
    }

    /// The estimated worth of each kind in centipawns, in the order of the definition. The king's is 0.
    pub fn piece_values(&self) -> Vec<i32> {
        let value = |kind| with_position!(&self.0, _, evaluator => evaluator.model().value(kind));
        let variant = self.variant();
        variant.kinds().map(|kind| if kind == variant.royal { 0 } else { value(kind) }).collect()
    }

    /// The evaluation term by term, for White. Both kings must be on the board.
    pub fn evaluation_terms(&self) -> Vec<TermScore> {
        with_position!(&self.0, position, evaluator => evaluator.model().explain(position))
    }

    /// What each weight is multiplied by, and the middle game's share; `None` in an ending that
    /// the weights do not decide.
    pub fn features(&self) -> Option<(Vec<f32>, f32)> {
        with_position!(&self.0, position, evaluator => evaluator.model().features(position))
    }

    /// The terms' score for the side to move and the middle game's share, if a network would be
    /// asked to correct them.
    pub fn network_input(&self, scratch: &mut Scratch) -> Option<(i32, f32)> {
        with_position!(&self.0, position, evaluator => {
            evaluator.model().network_input(position, scratch)
        })
    }

    pub fn has_network(&self) -> bool {
        with_position!(&self.0, _, evaluator => evaluator.model().has_network())
    }

    pub fn network(&self) -> Option<Parameters> {
        with_position!(&self.0, _, evaluator => evaluator.model().network())
    }

    pub fn symmetry(&self) -> Symmetry {
        with_position!(&self.0, position => Symmetry::of(position.tables()))
    }

    pub fn weights(&self) -> Weights {
        with_position!(&self.0, _, evaluator => evaluator.model().weights().clone())
    }

    /// The weights that follow from the definition alone.
    pub fn derived_weights(&self) -> Weights {
        with_position!(&self.0, _, evaluator => evaluator.model().derived_weights())
    }
}
