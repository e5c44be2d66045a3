//! Engine tournaments, with this program's rules as the referee.

mod clock;
mod context;
mod director;
mod error;
mod flags;
mod identity;
mod openings;
mod plan;
mod players;
mod progress;
mod record;
mod referee;
mod report;
mod resume;
mod runner;
mod schedule;
mod standings;
mod tags;
mod verdict;

pub use error::MatchError;
pub use flags::{USAGE, parse, parse_sprt};
pub use report::{TableFormat, to_json, write_summary};
pub use runner::run;
pub use standings::{StandingsRequest, read_standings};
