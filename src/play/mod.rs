//! A game between a person and the engine, in the terminal.

mod command;
mod console;
mod editor;
mod opponent;
mod origin;
mod players;
mod record;
mod saving;
mod session;
#[cfg(unix)]
mod tty;
mod view;

pub use command::parse_time;
pub use console::Console;
pub use opponent::Opponent;
pub use players::{Players, Seat, parse_level};
pub use session::{Options, PlaySession};
