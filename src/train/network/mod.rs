//! Fits a network to what the terms get wrong.

mod descent;
mod factors;
mod labels;
mod model;
mod samples;

pub use descent::{DescentSchedule, error, fit};
pub use labels::Labels;
pub use model::FloatNetwork;
pub use samples::NetworkSample;
