//! Other programs as players, whichever protocol they speak.

mod adapter;
mod claims;
mod command;
mod comment;
mod diagnostics;
mod error;
mod features;
mod game_setup;
mod options;
mod pipes;
mod player;
mod process;
mod search_report;
mod uci;
mod xboard;

pub use adapter::MoveRequest;
pub use error::PlayerError;
pub use player::Player;
