//! Pictures of games, for the terminal and as SVG.
//!
//! A [`Scene`], a [`Card`] or a [`Sheet`] holds what is shown; [`terminal`] and [`svg`] draw it.

mod area;
mod diagram;
mod holdings;
mod mark;
mod plain;
mod scene;
mod sheet;
pub mod svg;
#[cfg(feature = "cli")]
pub mod terminal;
pub mod words;

pub use holdings::Holdings;
pub use plain::plain_board;
pub use scene::{Scene, last_move_squares};
pub use sheet::{Card, Sheet};

use crate::game::Game;

/// The position for standard output, in colour if that is a terminal. It ends with a newline.
#[cfg(feature = "cli")]
pub fn board(game: &Game) -> String {
    terminal::board(&Scene::position(game))
}
