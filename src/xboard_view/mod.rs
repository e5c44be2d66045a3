//! A game as XBoard has to be told it: its name, its board and pieces, and its saved games.

pub mod names;
pub mod saved_game;
pub mod setup;
