//! PGN, to a [`GameRecord`](super::GameRecord) and from one. docs/notation.md describes what is read.
//!
//! [`games`] splits a text without the rules, and [`PgnGame::resolve`] then finds one game's moves.

mod dialect;
mod error;
mod games;
mod replay;
mod resolve;
mod tokens;
#[cfg(feature = "service")]
mod tree;
pub mod variant;
mod write;

pub use error::{PgnError, PgnNotice, PgnWarning};
pub use games::{PgnGame, games, games_from_line};
pub use resolve::read_movetext;
#[cfg(feature = "service")]
pub use tree::{MOST_NESTED, MoveTree, TreeMove};
pub use write::{MoveForm, MoveNote};
