//! The library's public face. Everything here is kept in every later release.

mod analyser;
mod analysis;
mod board;
mod ending;
mod error;
mod game_over;
mod limits;
mod variant;

pub use analyser::Analyser;
pub use analysis::{Analysis, Variation};
pub use board::{Board, LegalMove};
pub use ending::{EndingStatistics, Solution};
pub use error::{Error, ErrorKind};
pub use game_over::{GameOver, Side};
pub use limits::{Canceller, SearchLimits};
pub use variant::Variant;
