//! Evaluates a position without searching, with terms derived from the game's definition and a
//! network that corrects them.

mod cache;
mod danger;
mod defaults;
mod derived;
mod dice;
mod endgame;
mod error;
mod eval_file;
mod evaluator;
mod families;
mod features;
mod king_safety;
mod mating_material;
mod model;
pub mod network;
mod pawns;
mod profile;
mod regions;
mod side_power;
mod sink;
mod tapered;
mod terms;
#[cfg(test)]
mod tests;
mod values;
mod weights_file;

pub use cache::EvalCache;
pub use danger::{Dangers, KindDangers};
pub use dice::{CERTAIN, DiceModel};
pub use error::EvalFileError;
pub use eval_file::EvalFile;
pub use evaluator::Evaluator;
pub use families::wins_by_castling;
pub use model::{Evaluation, Model};
pub use sink::TermScore;
pub use terms::{HEAVIEST, Term, Weights};
pub use values::KING_VALUE;
pub use weights_file::WeightsFile;
