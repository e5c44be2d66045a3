//! Fits a network to what the terms get wrong.

mod descent;
mod factors;
mod model;
mod samples;

pub use descent::{error, fit};
pub use model::Model;
pub use samples::Sample;
