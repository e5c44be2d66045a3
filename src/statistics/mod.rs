//! Elo and the sequential probability ratio test, from games or from pairs of games.
//!
//! The two games of a pair share an opening, so their results are not independent; pairs are.

mod sample;
mod sprt;

pub use sample::{Elo, GameCounts, Pairs, Sample, Z_95, white_score_range};
pub use sprt::{Sprt, SprtModel};

#[cfg(test)]
mod tests;
