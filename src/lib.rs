//! Caravan, a chess-variant engine that plays games from their Interactive Diagram definitions.
//!
//! The product is the `caravan` program and its protocols; the library only runs it.

mod board;
mod cli;
mod engine;
mod eval;
#[cfg(fuzzing)]
pub mod fuzzing;
#[cfg(all(test, not(fuzzing)))]
mod fuzzing;
mod game;
mod input;
mod play;
mod protocol;
mod render;
mod search;
mod statistics;
mod text;
mod tournament;
mod train;
mod variant;
mod xboard_view;

pub use cli::run;
