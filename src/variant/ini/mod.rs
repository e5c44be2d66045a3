//! Reads Fairy-Stockfish's `variants.ini`. docs/ini.md describes the format.
//!
//! [`sections`] splits the text, [`inherit`] lays each section over its parent's [`settings`], and
//! [`assemble`] makes a game of them. Moves go through [`betza`] and [`spelling`] to become XBetza.

mod assemble;
mod betza;
mod family;
mod goals;
mod inherit;
mod keys;
mod lacking;
mod lineup;
mod pieces;
mod promotion;
mod regional;
mod sections;
mod settings;
mod spelling;
mod start;
#[cfg(test)]
mod tests;
mod types;
mod values;

pub use family::{IniFile, built_in};
pub use lacking::missing_rule;
pub use sections::begins_with_section;
