//! What one thread keeps between evaluations, to make them cheaper.

use super::Model;
use super::network::Accumulators;
use super::pawns::PawnCache;
use crate::board::Bitboard;
use crate::game::{Move, Position};

/// It serves one model until it is cleared.
#[derive(Default)]
pub struct EvalCache {
    pub(super) pawns: PawnCache,
    pub(super) accumulators: Accumulators,
}

impl EvalCache {
    pub fn clear(&mut self) {
        self.pawns.clear();
    }

    /// Makes a position the one at ply 0.
    pub fn begin<B: Bitboard>(&mut self, model: &Model<B>, position: &Position<B>) {
        if let Some(network) = &model.network {
            self.accumulators.begin(network, position);
        }
    }

    /// Starts to fetch what the evaluation of a position will read.
    #[inline(always)]
    pub fn prefetch<B: Bitboard>(&self, position: &Position<B>) {
        self.pawns.prefetch(position.pawn_key());
    }

    /// Takes note of a move that is about to be made from the position at a ply.
    #[inline(always)]
    pub fn push<B: Bitboard>(
        &mut self,
        model: &Model<B>,
        position: &Position<B>,
        ply: usize,
        mv: Move,
    ) {
        if model.network.is_some() {
            self.accumulators.push(position, ply, mv);
        }
    }
}
