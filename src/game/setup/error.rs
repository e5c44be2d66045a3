//! Why a setup is not a position, and what may be dropped to make it one.

use crate::board::{Color, Letter};

/// Squares and pieces are given by their names.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum SetupError {
    #[error("a piece stands on {0}, which is not part of the board")]
    PieceOnHole(String),
    #[error("{color} must have one king ({letter}), but has {count}")]
    Kings { color: Color, letter: Letter, count: u32 },
    #[error("{color} has no king ({letter}) in this game")]
    UnwantedKing { color: Color, letter: Letter },
    #[error("neither side has a royal piece")]
    NoRoyals,
    #[error("the game has one duck (*), but the board has {0}")]
    Ducks(u32),
    #[error("the kings face each other on an open line")]
    FacingKings,
    #[error("{color}'s {piece} on {square} would have had to promote")]
    Unpromoted { color: Color, piece: String, square: String },
    #[error("{color}'s king on {square} is in check, but it is {}'s move", !*.color)]
    OppositeCheck { color: Color, square: String },
}

/// What was dropped, as it was written.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum SetupWarning {
    #[error("dropped the castling rights '{0}', which this position cannot have")]
    Rights(String),
    #[error("dropped the en passant square '{0}', which no move can have just passed")]
    EnPassant(String),
}
