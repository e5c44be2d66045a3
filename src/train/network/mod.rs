//! Fits a network to what the terms get wrong.

mod descent;
mod factors;
mod model;
mod samples;

pub use descent::{error, fit};
pub use model::FloatNetwork;
pub use samples::NetworkSample;
