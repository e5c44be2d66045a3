//! Why a text is not a position.

use crate::board::Letter;
use crate::game::SetupError;

#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("bad FEN: {0}")]
pub struct FenError(#[from] pub FenFault);

/// Ranks are counted from 1, and text is quoted as it was written.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum FenFault {
    #[error("it is empty")]
    Empty,
    #[error("the board has {found} ranks, but the game has {expected}")]
    Ranks { found: usize, expected: u8 },
    #[error("rank {rank} has {found} squares, but the game has {expected} files")]
    Files { rank: i32, found: i32, expected: u8 },
    #[error("unknown piece letter '{letter}' on rank {rank}")]
    Letter { letter: Letter, rank: i32 },
    #[error("'+{0}' is no piece of this game, since '{0}' does not turn over")]
    NoOtherFace(Letter),
    #[error("the check counters must be like 3+3 or +0+0, not '{0}'")]
    Checks(String),
    #[error("it counts checks, but this game does not")]
    UncountedChecks,
    #[error("{0} is marked '*', but the game has that square")]
    FalseHole(String),
    #[error("the pieces in hand lack a closing ']'")]
    UnclosedHands,
    #[error("unknown piece letter '{0}' in hand")]
    LetterInHand(Letter),
    #[error("the side to move must be w or b, not '{0}'")]
    Side(String),
    #[error("unknown letter '{letter}' in the castling field '{field}'")]
    CastlingLetter { letter: char, field: String },
    #[error("'{sign}' in the castling field '{field}' must be followed by a square")]
    CastlingSquare { sign: char, field: String },
    #[error("the en passant field '{0}' is not a square of this board")]
    EnPassant(String),
    #[error("the {name} field must be a number up to {}, not '{text}'", u32::MAX)]
    Counter { name: &'static str, text: String },
    #[error("unexpected '{0}' after the move number")]
    Surplus(String),
    #[error(transparent)]
    Illegal(#[from] SetupError),
}
