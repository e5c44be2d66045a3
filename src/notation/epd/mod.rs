//! EPD: positions with operations, for suites and openings. docs/suites.md describes the format.

mod entries;
mod error;
mod operation;
mod record;

pub use entries::entries;
pub use error::EpdError;
pub use operation::{EpdOperation, is_numbered};
pub use record::EpdRecord;
