//! Fits the weights of the evaluation's terms.

mod fit;
mod samples;

pub use fit::{Prior, error, fit};
pub use samples::TermSample;
