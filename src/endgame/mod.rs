//! Endgame tables for any pieces on any board, by retrograde analysis. docs/endgames.md has the method.

mod answers;
mod error;
mod fitness;
#[cfg(feature = "cli")]
mod folder;
mod layout;
mod lookup;
mod material;
mod outline;
mod solver;
mod symmetry;
mod table;
mod table_file;
mod tablebase;
#[cfg(test)]
mod tests;
mod value;

pub use answers::EndingShares;
pub use error::EndgameError;
#[cfg(feature = "cli")]
pub use folder::TableFolder;
pub use lookup::{TableSet, TableVerdict};
pub use material::Material;
pub use table::Metric;
pub use tablebase::{TableHost, TableName, Tablebase};
pub use value::TableValue;
