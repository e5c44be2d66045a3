//! Engine tournaments, with this program's rules as the referee.

mod adjudication;
mod clock;
mod flags;
mod openings;
mod plan;
mod players;
mod record;
mod referee;
mod runner;
mod schedule;
mod standings;
mod verdict;

pub use flags::{USAGE, parse};
pub use runner::{MatchError, run};
