//! What matches and self-play share: openings, adjudication and the worker pool.

mod adjudication;
mod openings;
mod pool;

pub use adjudication::{Adjudicated, Adjudication, Adjudicator, Agreement, DrawRule, ResignRule};
pub use openings::{OpeningGenerator, OpeningStyle};
pub use pool::{JobSource, SpawnError, WorkerPool};
