//! A small efficiently updatable network (NNUE) that corrects the sum of the terms.
//!
//! Each piece has sixteen sums, to which every other piece adds a row chosen by their kinds and by
//! where it stands relative to the first. So what is learned on one square holds on all, and a
//! processor can play enough games to learn from. docs/training.md has the whole of it.

mod accumulators;
mod counters;
mod i16x16;
mod layout;
#[cfg(test)]
mod tests;

pub use accumulators::Accumulators;
pub use counters::Counter;
pub use i16x16::{HEADS, I16x16, LANES, OUTPUT_UNIT, SUM_UNIT};
pub use layout::{Layout, PlacedPiece, Sight, Symmetry};

use fearless_simd::Simd;

use super::tapered::FULL_PHASE;
use crate::board::{Color, Piece};
use crate::rules::Rules;
use i16x16::TOTAL_UNIT;

/// The centipawns that an output of 1 stands for.
pub const OUTPUT_CENTIPAWNS: i32 = 220;
/// The third head scales the terms' sum, up to this many centipawns of it, by its output over this.
pub const SCALED_LEAD: (i32, i32) = (1000, 5);
/// Bounds what the network makes of positions unlike any that it has seen.
const LARGEST_CORRECTION: i64 = 1200;

/// A network as a file holds it.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct NetworkWeights {
    pub symmetry: Symmetry,
    /// In the order that [`Layout`] gives.
    pub rows: Vec<I16x16>,
}

pub struct Network {
    layout: Layout,
    rows: Vec<I16x16>,
    outputs: Box<[[I16x16; HEADS]; Piece::SLOTS]>,
}

impl Network {
    /// `None` if the number of rows is not the game's.
    pub fn new(rules: &Rules, weights: &NetworkWeights) -> Option<Network> {
        let layout = Layout::new(rules, weights.symmetry);
        let rows = (weights.rows.len() == layout.rows()).then(|| weights.rows.clone())?;
        let sets = rows[layout.first_output_row()..].as_chunks().0;
        let outputs = std::array::from_fn(|index| sets.get(index).copied().unwrap_or_default());
        Some(Network { outputs: Box::new(outputs), layout, rows })
    }

    pub fn weights(&self) -> NetworkWeights {
        NetworkWeights { symmetry: self.layout.symmetry, rows: self.rows.clone() }
    }

    /// What to add to the terms' sum, for the side to move.
    #[inline(always)]
    fn correction<S: Simd>(
        &self,
        simd: S,
        pieces: &[PlacedPiece],
        sums: &[I16x16],
        side: Color,
        terms: i32,
        phase: i32,
    ) -> i32 {
        let outputs = pieces.iter().map(|placed| &self.outputs[placed.output(side) % Piece::SLOTS]);
        let [middle, end, scale] = i16x16::totals(simd, sums.iter().zip(outputs)).map(i64::from);
        let blended = (middle * i64::from(phase) + end * i64::from(FULL_PHASE - phase))
            / i64::from(FULL_PHASE);
        let lead = terms.clamp(-SCALED_LEAD.0, SCALED_LEAD.0);
        let scaled = scale * i64::from(lead) / i64::from(SCALED_LEAD.1);
        let centipawns = (blended * i64::from(OUTPUT_CENTIPAWNS) + scaled) / TOTAL_UNIT;
        centipawns.clamp(-LARGEST_CORRECTION, LARGEST_CORRECTION) as i32
    }
}
