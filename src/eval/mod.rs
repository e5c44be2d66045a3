//! Judges a position without searching, with terms derived from the game's definition and a
//! network that corrects them.

mod defaults;
mod dice;
mod endgame;
mod eval_file;
mod evaluator;
mod features;
mod model;
pub mod network;
mod pair;
mod pawns;
mod profile;
mod regions;
mod scratch;
mod tally;
mod terms;
#[cfg(test)]
mod tests;
mod weights_file;

pub use dice::{CERTAIN, DiceModel};
pub use eval_file::EvalFile;
pub use evaluator::Evaluator;
pub use model::{Judgement, Model};
pub use scratch::Scratch;
pub use tally::TermScore;
pub use terms::{Term, Weights};
pub use weights_file::{HEAVIEST, WeightsFile};
