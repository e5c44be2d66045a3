//! Why a line is not EPD.

use crate::notation::fen::FenError;
use crate::notation::moves::MoveError;

#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum EpdError {
    #[error(transparent)]
    Fen(#[from] FenError),
    #[error("a quote is not closed")]
    UnclosedQuote,
    #[error("{0} is given twice")]
    Twice(String),
    #[error("{code} needs one whole number, not '{text}'")]
    NotANumber { code: String, text: String },
    #[error("{code} needs one whole number from {least} to {most}, not '{text}'")]
    OutOfRange { code: String, least: i64, most: i64, text: String },
    #[error("{0} needs at least one move")]
    NoMoves(String),
    #[error("{code}: {error}")]
    Move { code: String, error: MoveError },
}
