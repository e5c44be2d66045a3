//! Why a text is not a game, and what was assumed to make it one. Lines are counted from 1.

use crate::game::SetupWarning;
use crate::notation::fen::FenError;
use crate::notation::moves::MoveError;
use crate::notation::xboard::XBoardSpelling;

pub const MOST_TAGS: usize = 256;
pub const MOST_PLIES: usize = 100_000;

#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("line {line}: {fault}")]
pub struct PgnError {
    pub line: usize,
    pub fault: PgnFault,
}

#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum PgnFault {
    #[error("the comment that opens here with '{{' is not closed")]
    UnclosedComment,
    #[error("the variation that opens here with '(' is not closed")]
    UnclosedVariation,
    #[error("the tag that opens here with '[' is not closed")]
    UnclosedTag,
    #[error("the game has more than {MOST_TAGS} tags")]
    TooManyTags,
    #[error("the game has more than {MOST_PLIES} plies")]
    TooManyPlies,
    #[error("a second game begins here")]
    SecondGame,
    #[error("the Variant tag says '{tag}', but the game is {game}")]
    OtherVariant { tag: String, game: String },
    #[error(transparent)]
    Fen(#[from] FenError),
    #[error(transparent)]
    Move(#[from] MoveError),
    #[error(
        "illegal move '{}': {} (this game counts ranks from 0, as XBoard does)",
        .0.text,
        XBoardSpelling { first_rank: 0 }.in_their_ranks(&.0.reason.to_string())
    )]
    MoveWithRanksFromZero(MoveError),
}

#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("line {line}: {notice}")]
pub struct PgnWarning {
    pub line: usize,
    pub notice: PgnNotice,
}

#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum PgnNotice {
    #[error(transparent)]
    Dropped(SetupWarning),
    #[error(
        "the Variant tag says '{tag}', but the pieces are those of {game}, so it is read as that"
    )]
    Renamed { tag: String, game: String },
    #[error("a comment has a '{{' inside it; if a '}}' is missing, so are moves")]
    BraceInComment,
    #[error("a ')' closes no variation")]
    StrayParenthesis,
    #[error("move {found} stands where move {expected} should; moves may be missing")]
    MoveNumber { found: u64, expected: u64 },
    #[error("this game has no passing, so it is taken up from the position after the null move")]
    NullMove,
    #[error("the roll does not allow its move, so the game's rolls are left out")]
    Rolls,
    #[error("ranks are read as counted from {0}, since only then are the moves legal")]
    Ranks(i32),
    #[error("O-O is read as castling towards the a-file, since only then are the moves legal")]
    CastlingSwapped,
    #[error(
        "O-O is read as castling towards the last file, but other programs mean the a-file by it \
         in this game; write the king's move to be sure"
    )]
    CastlingAmbiguous,
}

impl PgnFault {
    pub(super) fn at(self, line: usize) -> PgnError {
        PgnError { line, fault: self }
    }
}

impl PgnNotice {
    pub(super) fn at(self, line: usize) -> PgnWarning {
        PgnWarning { line, notice: self }
    }
}
