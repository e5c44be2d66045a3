//! A game as XBoard and its engines spell it: its name, its board and pieces, its moves and its saved games.

mod fen;
pub mod legs;
mod moves;
pub mod names;
pub mod native;
pub mod saved_game;
pub mod setup;

pub use fen::{read_fen, write_fen};
pub use moves::{XBoardSpelling, turns};
