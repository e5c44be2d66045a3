//! Caravan, a chess-variant engine that plays games from their Interactive Diagram definitions.
//!
//! A [`Variant`] is a game's rules, a [`Board`] is a game in progress, and an [`Analyser`] searches one.
//!
//! ```
//! use caravan::{Analyser, Board, SearchLimits, Variant};
//!
//! let mut board = Board::new(&Variant::named("modern-kamil")?);
//! board.play(&board.parse_move("e5")?)?;
//! let analysis = Analyser::new().search(&board, &SearchLimits::new().depth(6))?;
//! println!("{}", analysis.lines()[0].san().join(" "));
//! # Ok::<(), caravan::Error>(())
//! ```
//!
//! The default feature `cli` holds the program and all that touches files, processes, signals or the
//! terminal. Without it the library compiles for WebAssembly. The feature `networks`, which `cli`
//! turns on, builds the trained networks in.

#![warn(missing_docs)]
// Much of the core serves only the program.
#![cfg_attr(not(feature = "cli"), allow(dead_code, unused_imports))]

mod api;
mod board;
mod endgame;
mod engine;
mod eval;
mod game;
mod notation;
mod render;
mod review;
mod rules;
mod search;
mod statistics;
mod text;
mod variant;

#[cfg(feature = "service")]
#[doc(hidden)]
pub mod service;

#[cfg(feature = "cli")]
mod arena;
#[cfg(feature = "cli")]
mod cli;
#[cfg(feature = "cli")]
mod files;
#[cfg(feature = "cli")]
mod input;
#[cfg(feature = "cli")]
mod play;
#[cfg(feature = "cli")]
mod protocol;
#[cfg(feature = "cli")]
mod study;
#[cfg(feature = "cli")]
mod tournament;
#[cfg(feature = "cli")]
mod train;

#[cfg(fuzzing)]
pub mod fuzzing;
#[cfg(all(test, not(fuzzing)))]
mod fuzzing;

pub use api::{
    Analyser, Analysis, Board, Canceller, EndingStatistics, Error, ErrorKind, GameOver, LegalMove,
    SearchLimits, Side, Solution, Variant, Variation,
};
#[cfg(feature = "cli")]
pub use cli::run;
