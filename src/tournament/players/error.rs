//! How an engine fails.

use crate::board::Color;
use crate::notation::MoveError;
use crate::tournament::verdict::Fault;

/// Why an engine does not do what it was asked.
pub enum PlayerError {
    Resigns,
    /// It is trusted, and says in this line that this side has won, or neither.
    Claims(Option<Color>, String),
    /// With a detail, which may be empty.
    Forfeit(Fault, String),
    /// It cannot take part at all.
    Unusable(String),
    /// The tournament has been stopped.
    Stopped,
}

impl From<Fault> for PlayerError {
    fn from(fault: Fault) -> PlayerError {
        PlayerError::Forfeit(fault, String::new())
    }
}

impl From<MoveError> for PlayerError {
    fn from(MoveError { text, reason }: MoveError) -> PlayerError {
        PlayerError::Forfeit(Fault::IllegalMove, format!("'{text}' ({reason})"))
    }
}
