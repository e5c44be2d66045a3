pub mod extended;
mod families;
mod fen;
mod moves;
mod pgn;
