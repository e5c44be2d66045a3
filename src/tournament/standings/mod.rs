//! The totals of a tournament's games, as they are played or from PGN files.

mod collect;
mod entry;
mod pairs;
mod totals;

pub use collect::{FileStandings, LARGEST_PGN, StandingsRequest, read_standings};
pub use entry::{EndingKind, GameEntry};
pub use totals::{Rating, Standings, Totals};
