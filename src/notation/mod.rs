//! Positions, moves and games as text.

pub mod epd;
pub mod fen;
mod moves;
pub mod pgn;
mod record;
#[cfg(test)]
pub mod tests;
pub mod usi;
pub mod xboard;

pub use fen::FenError;
pub use moves::MoveError;
pub use record::{GameRecord, GameResult, RecordedMove};
