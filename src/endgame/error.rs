//! Why an ending cannot be solved or looked up.

use super::material::MAX_PIECES;

#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum EndgameError {
    #[error("endgame tables cannot hold {game}: it has {rule}")]
    Rule { game: String, rule: &'static str },
    #[error("'{0}' is not an ending: write White's pieces, v, and Black's, as in KRvKN")]
    Spelling(String),
    #[error("'{text}' has the letter {letter}, which is no piece of this game")]
    Letter { text: String, letter: String },
    #[error("'{text}' must give each side one king ({letter})")]
    Kings { text: String, letter: String },
    #[error("an ending has at most {MAX_PIECES} pieces, kings included, and this has {0}")]
    TooManyPieces(usize),
    #[error("{ending} needs about {} MiB of memory, and {} MiB is free", needed >> 20, available >> 20)]
    Memory { ending: String, needed: u64, available: u64 },
    #[error("{0} has a win of more plies than a table can count")]
    TooLong(String),
    #[error("the tables hold no position in which a piece can still castle or make a first move")]
    Rights,
    #[error("a piece stands where no move can have taken it")]
    Unreachable,
    #[error("interrupted while solving {0}")]
    Interrupted(String),
}
