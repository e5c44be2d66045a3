//! Tests and tunes the search, by games between two sets of its tunables.

mod search_match;
mod spsa;

pub use search_match::{PairResult, SearchMatch, TunableSource};
pub use spsa::{Spsa, parse_assignment};
