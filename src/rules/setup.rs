//! A position as somebody has written it down, before any rule has been checked.

use super::{Count, Placement};
use crate::board::{Bitboard, Color, Geometry, Kind, KindSet, Piece, Square, U256};

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Setup {
    pub board: Placement,
    /// The pieces that were promoted by choice, where that matters: FEN's `Q~`.
    pub promoted: U256,
    /// In a game with drops `None` stands for empty hands. In others the hands are a stock for
    /// promotions, and it stands for the game's whole set, less what is on the board.
    pub hands: Option<Vec<Piece>>,
    pub side: Color,
    /// `None` gives every right that the array can have, as at the start of a game.
    pub rights: Option<Vec<Right>>,
    /// The en passant squares, then the victim's if it is in doubt.
    pub ep_squares: Vec<Square>,
    /// By colour, the checks still needed to win. `None` stands for the game's full number.
    pub checks_left: Option<[u8; 2]>,
    pub rare: RareState,
    pub halfmove_clock: u32,
    /// From 1.
    pub fullmove_number: u64,
}

/// What earlier moves have left behind, under rules that few games have.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct RareState {
    pub count: Option<Count>,
    /// The kind whose moves an imitator has.
    pub imitated: Option<Kind>,
    /// The kinds that the ban on counterstrikes keeps from being captured in this turn.
    pub shielded: KindSet,
}

/// A claim about which pieces have never moved, as FEN's castling field makes it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Right {
    Kingside(Color),
    Queenside(Color),
    /// The file of a castling partner, a gate, or a king that has a first-move leap. From 0.
    File(Color, u8),
    Unmoved(Square),
    Moved(Square),
}

impl Setup {
    /// The start of a game from this array.
    pub fn new(board: Placement) -> Setup {
        Setup {
            board,
            promoted: U256::EMPTY,
            hands: None,
            side: Color::White,
            rights: None,
            ep_squares: Vec::new(),
            checks_left: None,
            rare: RareState::default(),
            halfmove_clock: 0,
            fullmove_number: 1,
        }
    }
}

impl Right {
    /// `K`, `q`, `H`, `+b2` or `~b2`.
    pub fn name(self, geometry: &Geometry) -> String {
        let (color, letter) = match self {
            Right::Kingside(color) => (color, 'k'),
            Right::Queenside(color) => (color, 'q'),
            Right::File(color, file) => (color, char::from(b'a' + file)),
            Right::Unmoved(square) => return format!("+{}", geometry.name(square)),
            Right::Moved(square) => return format!("~{}", geometry.name(square)),
        };
        if color == Color::White { letter.to_ascii_uppercase() } else { letter }.into()
    }
}
