//! A game's evaluation behind a plain API that hides the bitboard width.

use std::sync::Arc;

use super::network::{NetworkWeights, Symmetry};
use super::{EvalCache, EvalFile, EvalFileError, Model, TermScore, Weights};
use crate::board::U256;
use crate::game::{Game, NarrowBitboard, Width, both_widths, each_width, map_width};
use crate::rules::Rules;

pub type AnyModel = Width<Arc<Model<NarrowBitboard>>, Arc<Model<u128>>, Arc<Model<U256>>>;

/// It serves every position of the game that it was made for. Clones share their tables.
#[derive(Clone)]
pub struct Evaluator(AnyModel);

impl Evaluator {
    /// The network that ships for the game's rules, if one does and it is wanted; or else the
    /// weights that ship for them; or else derived ones.
    pub fn built_in(game: &Game, with_network: bool) -> Evaluator {
        Evaluator(map_width!(game.position(), position => {
            let tables = position.tables().clone();
            Arc::new(if with_network { Model::new(tables) } else { Model::tuned(tables) })
        }))
    }

    /// That of the file which the game's definition names, or else the built-in one.
    pub fn own(game: &Game, with_network: bool) -> Result<Evaluator, EvalFileError> {
        #[cfg(feature = "cli")]
        if let Some(path) = &game.rules().eval_file {
            return Evaluator::from_file(game, &EvalFile::read(path)?, with_network);
        }
        Ok(Evaluator::built_in(game, with_network))
    }

    pub fn from_file(
        game: &Game,
        file: &EvalFile,
        with_network: bool,
    ) -> Result<Evaluator, EvalFileError> {
        Ok(Evaluator(map_width!(game.position(), position => {
            let tables = position.tables().clone();
            Arc::new(if with_network {
                Model::from_file(tables, file)?
            } else {
                Model::weighted(tables, Some(&file.weights))?
            })
        })))
    }

    pub fn model(&self) -> &AnyModel {
        &self.0
    }

    pub fn rules(&self) -> &Rules {
        each_width!(&self.0, model => &model.tables.rules)
    }

    /// Whether it was made for this game, or for another that shares its tables.
    pub fn serves(&self, game: &Game) -> bool {
        std::ptr::eq(self.rules(), game.rules())
    }

    /// Whether one is a clone of the other.
    pub fn is(&self, other: &Evaluator) -> bool {
        std::ptr::eq(self.weights(), other.weights())
    }

    /// The estimated worth of each kind in centipawns, in the order of the definition. It is
    /// negative where a side does well to lose the piece, and 0 for a king or a stand-in for one.
    pub fn piece_values(&self) -> Vec<i32> {
        let values = each_width!(&self.0, model => &model.values.on_board);
        values[..self.rules().pieces.len()].into()
    }

    /// The evaluation term by term, for White.
    pub fn terms(&self, game: &Game) -> Vec<TermScore> {
        both_widths!(&self.0, game.position(), model, position => model.explain(position))
    }

    /// What each weight is multiplied by, and the middle game's share; `None` in an ending that
    /// the weights do not decide.
    pub fn features(&self, game: &Game) -> Option<(Vec<f32>, f32)> {
        both_widths!(&self.0, game.position(), model, position => model.features(position))
    }

    /// The terms' score for the side to move and the middle game's share, if a network would be
    /// asked to correct them.
    pub fn network_input(&self, game: &Game, cache: &mut EvalCache) -> Option<(i32, f32)> {
        both_widths!(&self.0, game.position(), model, position => model.network_input(position, cache))
    }

    pub fn has_network(&self) -> bool {
        each_width!(&self.0, model => model.has_network())
    }

    pub fn network(&self) -> Option<NetworkWeights> {
        each_width!(&self.0, model => model.network())
    }

    /// The most that a network for this game can use.
    pub fn symmetry(&self) -> Symmetry {
        each_width!(&self.0, model => Symmetry::of(&model.tables))
    }

    pub fn weights(&self) -> &Weights {
        each_width!(&self.0, model => model.weights())
    }

    /// The weights that follow from the rules alone.
    pub fn derived_weights(&self) -> Weights {
        each_width!(&self.0, model => model.derived_weights())
    }
}
