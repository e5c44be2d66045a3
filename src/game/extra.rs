//! What the extra byte of an extended move stands for. No game has two uses for it.

use super::{Move, Position};
use crate::board::{Bitboard, Kind, Square};

/// What a move does beyond its base.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Extra<B> {
    /// The duck goes to this square.
    Duck(Square),
    /// A piece from the hand enters on a square that the move has left.
    Gate { kind: Kind, square: Square },
    /// A side route's move. It may end where it began, or on a friend.
    Side(SideEffect<B>),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct SideEffect<B> {
    /// The squares whose pieces it removes on the way.
    pub victims: B,
    /// The piece that it lands on is put here, instead of being removed.
    pub unloads_on: Option<Square>,
}

impl<B: Bitboard> Position<B> {
    /// For a legal move.
    #[inline(always)]
    pub fn extra(&self, mv: Move) -> Option<Extra<B>> {
        let byte = mv.extra_byte()?;
        Some(match &self.tables.side_moves {
            Some(side_moves) => Extra::Side(side_moves.effect(mv.from(), mv.to(), byte)?),
            None if self.rules().has_duck => Extra::Duck(Square(byte)),
            None => self.gate_of(mv, byte),
        })
    }
}

impl<B: Bitboard> Extra<B> {
    pub fn resized<Other: Bitboard>(self) -> Extra<Other> {
        match self {
            Extra::Duck(square) => Extra::Duck(square),
            Extra::Gate { kind, square } => Extra::Gate { kind, square },
            Extra::Side(SideEffect { victims, unloads_on }) => {
                Extra::Side(SideEffect { victims: victims.resized(), unloads_on })
            }
        }
    }
}
