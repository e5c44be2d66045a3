//! Moves as text: coordinates and SAN.

mod description;
mod read;
mod refusal;
mod write;

/// Why a text is not a legal move.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("illegal move '{text}': {reason}")]
pub struct MoveError {
    pub text: String,
    pub reason: String,
}

/// The letter that SAN leaves out.
const UNWRITTEN_LETTER: char = 'P';
/// Tells an en passant capture from a move of the same piece to the same square.
const EN_PASSANT_SUFFIX: &str = "ep";
/// Tells castling from the king's plain move, where even the partner's square would not.
const CASTLING_SUFFIX: &str = "oo";
