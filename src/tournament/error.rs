//! How a tournament fails.

use std::io;

use crate::arena::SpawnError;

pub enum MatchError {
    /// No game was played.
    BadInput(String),
    /// The tournament could not go on.
    Failed(String),
    Output(io::Error),
}

impl From<SpawnError> for MatchError {
    fn from(error: SpawnError) -> MatchError {
        MatchError::Failed(error.to_string())
    }
}

impl From<io::Error> for MatchError {
    fn from(error: io::Error) -> MatchError {
        MatchError::Output(error)
    }
}
