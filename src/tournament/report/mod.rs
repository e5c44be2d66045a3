//! How standings are shown. Other programs parse these lines, so their forms must not change.

mod columns;
mod cutechess;
mod fastchess;
mod json;
mod reporter;
mod summary;

pub use columns::TableFormat;
pub use json::to_json;
pub use reporter::Reporter;
pub use summary::write_summary;
