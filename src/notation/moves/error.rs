//! Why a text is not a legal move.

use crate::board::{Color, Letter};
use crate::game::{Outcome, Roll};

#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("illegal move '{text}': {reason}")]
pub struct MoveError {
    pub text: String,
    pub reason: MoveFault,
}

/// Squares and pieces are given by their names, and moves in coordinates.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum MoveFault {
    #[error("it is neither coordinates, like e2e4, nor SAN, like Nf3")]
    NotAMove,
    #[error("the game has no piece with the letter '{0}'")]
    UnknownLetter(Letter),
    #[error("the game has no piece '+{0}'")]
    NoOtherFace(Letter),
    #[error("the game is over: {0}")]
    GameOver(Outcome),
    #[error("{0} can capture, and so must")]
    MustCapture(Color),
    #[error("this game does not allow giving check that way")]
    GivesCheck,
    #[error("it would leave the kings facing each other")]
    FacingKings,
    #[error("it would blow up {0}'s own king")]
    BlowsUpKing(Color),
    #[error("it would leave a royal piece of {0}'s under attack")]
    LeavesRoyalAttacked(Color),
    #[error("the {0} cannot capture its own type")]
    Immune(String),
    #[error("the {piece} may not go to {to}, which is outside its region")]
    OutsideRegion { piece: String, to: String },
    #[error("{0} must first drop a piece that is still in hand")]
    MustDrop(Color),
    #[error("{mover} may not drop another {piece} on {place}")]
    DropLimit { mover: Color, piece: String, place: &'static str },
    #[error("{mover} must be able to place a {piece} on each shade")]
    BothShades { mover: Color, piece: String },
    #[error("the duck must move too, as in {0}")]
    NoDuck(String),
    #[error("the duck needs a square of the board, not '{0}'")]
    DuckSquare(String),
    #[error("the duck must leave {0}")]
    DuckStays(String),
    #[error("the duck needs an empty square, and {0} is taken")]
    DuckOnPiece(String),
    #[error("the {wall} on {square} is no piece to move or capture")]
    Wall { wall: String, square: String },
    #[error("it would turn {0}'s own king to stone")]
    PetrifiesKing(Color),
    #[error("there is no right to bring a piece in on {0}")]
    NoGate(String),
    #[error("that move does not let the {piece} in on {square}")]
    GateClosed { piece: String, square: String },
    #[error("the {0} is iron, and cannot be captured")]
    Iron(String),
    #[error("the {piece} may not capture the {victim}")]
    BarredVictim { piece: String, victim: String },
    #[error("the {piece} may not capture the {victim} while that is protected")]
    Protected { piece: String, victim: String },
    #[error("capturing the {0} now would be a counterstrike")]
    Counterstrike(String),
    #[error("the {piece} may not hop over a {screen}")]
    BarredScreen { piece: String, screen: String },
    #[error("the kings face each other (bikjang), so {0} must part them or pass")]
    Bikjang(Color),
    #[error("a king in check may move only to capture the checking piece")]
    KingStands,
    #[error("that promotion is not possible now; the new piece may not attack or give check")]
    NoPromotionTurn,
    #[error("no move to {0} takes or unloads just those pieces")]
    NoSuchWay(String),
    #[error("this game has no drops")]
    NoDrops,
    #[error("{mover} has no {piece} in hand")]
    NotInHand { mover: Color, piece: String },
    #[error("{0} is not empty")]
    Occupied(String),
    #[error("no {piece} may be dropped on {to}")]
    OutsideDropRegion { piece: String, to: String },
    #[error("{mover} may not drop another {piece} on the {file}-file")]
    FullFile { mover: Color, piece: String, file: char },
    #[error("no {0} may be dropped with mate")]
    DropMates(String),
    #[error("it does not say which piece moves")]
    NoLetter,
    #[error("{0} is not on the board")]
    OffBoard(String),
    #[error("{0} is not part of the board")]
    Hole(String),
    #[error("the die shows {roll}, which moves {pieces}")]
    OtherRoll { roll: Roll, pieces: String },
    #[error("passing is not allowed here")]
    NoPassing,
    #[error("this game has no castling")]
    NoCastling,
    #[error("{0} cannot castle on that side now")]
    CannotCastle(Color),
    #[error("it is ambiguous: write {}", .0.join(" or "))]
    Ambiguous(Vec<String>),
    #[error("that move does not promote")]
    DoesNotPromote,
    #[error("it needs one of the promotion letters {}", .0.join(", "))]
    NeedsPromotion(Vec<String>),
    #[error("there is no piece to promote to")]
    NothingToPromoteTo,
    #[error("it would leave {0}'s king in check")]
    LeavesCheck(Color),
    #[error("{0} may not make that move now")]
    NotNow(Color),
    #[error("there is no piece on {0}")]
    EmptySquare(String),
    #[error("the piece on {square} is {}'s, and it is {mover}'s move", !*.mover)]
    OpponentsPiece { square: String, mover: Color },
    #[error("the {piece} on {from} cannot move to {to}")]
    Unreachable { piece: String, from: String, to: String },
    #[error("{mover} has no such {piece} that can move to {to}")]
    NoSuchPiece { mover: Color, piece: String, to: String },
    #[error("no legal move has these two legs")]
    Legs,
}
