//! A move, packed into 32 bits.

use std::num::NonZeroU32;

use crate::board::{Color, Kind, Square};
use crate::rules::Castling;

/// A move means something only in the position that it was generated for.
///
/// From the lowest bit: target (8), origin (8), detail (8), class (7). The detail is the kind plus
/// one that a promotion gives or a drop places, or the square of the castling partner.
///
/// An extended move is a base move and one more byte, which [`super::Position::extra`] decodes. That
/// byte takes the detail's place, and the class holds the base's class and detail together.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Move(NonZeroU32);

/// A move's class and detail, decoded. An extended move has those of its base.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum MoveKind {
    /// One piece goes to one square and stays what it is.
    Plain,
    /// It becomes this kind, by choice or by turning over or back.
    Promotion(Kind),
    EnPassant {
        promotion: Option<Kind>,
    },
    /// The move's squares are the king's, and may be the same.
    Castling {
        partner: Square,
    },
    /// The move's origin is its target.
    Drop(Kind),
    Pass,
}

const DETAIL_SHIFT: u32 = 16;
const DETAIL: u32 = 255 << DETAIL_SHIFT;
const CLASS_SHIFT: u32 = 24;
const CLASS: u32 = 127 << CLASS_SHIFT;
const EN_PASSANT: u32 = 1 << 24;
const CASTLING: u32 = 2 << 24;
const PASSING: u32 = 3 << 24;
const DROP: u32 = 4 << 24;
// The first class of each form of extended move.
const EXTENDED_PLAIN: u32 = 8;
/// Plus the base's detail.
const EXTENDED_EN_PASSANT: u32 = 9;
/// Plus the partner's distance from the king, which is on its rank, and [`LONGEST_RANK`].
const EXTENDED_CASTLING: u32 = 32;
/// Plus the kind.
const EXTENDED_PROMOTION: u32 = 64;
const LONGEST_RANK: u32 = 16;
/// Lets the compiler see that a move is not zero; no part of the stored form.
const PRESENT: NonZeroU32 = NonZeroU32::new(1 << 31).unwrap();

impl Move {
    pub const PASS: Move = Move(NonZeroU32::new(PRESENT.get() | PASSING).unwrap());

    #[inline(always)]
    pub fn new(from: Square, to: Square) -> Move {
        Move(PRESENT | u32::from(from.0) << 8 | u32::from(to.0))
    }

    #[inline(always)]
    pub fn castle(castling: &Castling) -> Move {
        let detail = u32::from(castling.partner_from.0) << DETAIL_SHIFT;
        Move(Move::new(castling.king_from, castling.king_to).0 | CASTLING | detail)
    }

    #[inline(always)]
    pub fn drop(kind: Kind, to: Square) -> Move {
        Move(Move::new(to, to).promoting_to(kind).0 | DROP)
    }

    #[inline(always)]
    pub fn promoting_to(self, kind: Kind) -> Move {
        Move(self.0 | (u32::from(kind.0) + 1) << DETAIL_SHIFT)
    }

    #[inline(always)]
    pub fn en_passant(self) -> Move {
        Move(self.0 | EN_PASSANT)
    }

    /// This move, which is no drop or pass, with one more byte.
    #[inline(always)]
    pub fn extended(self, extra: u8) -> Move {
        let detail = u32::from(self.detail());
        let class = match self.0.get() & CLASS {
            EN_PASSANT => EXTENDED_EN_PASSANT + detail,
            CASTLING => EXTENDED_CASTLING + LONGEST_RANK + detail - u32::from(self.from().0),
            _ if detail == 0 => EXTENDED_PLAIN,
            _ => EXTENDED_PROMOTION + detail - 1,
        };
        self.with_form(class << CLASS_SHIFT, extra)
    }

    #[inline(always)]
    pub fn is_extended(self) -> bool {
        self.0.get() & CLASS >= EXTENDED_PLAIN << CLASS_SHIFT
    }

    #[inline(always)]
    pub fn extra_byte(self) -> Option<u8> {
        self.is_extended().then(|| self.detail())
    }

    /// The move without its extra byte.
    #[inline(always)]
    pub fn base(self) -> Move {
        if self.is_extended() { self.base_of_extended() } else { self }
    }

    #[cold]
    fn base_of_extended(self) -> Move {
        let (class, detail) = match (self.0.get() & CLASS) >> CLASS_SHIFT {
            class @ EXTENDED_PROMOTION.. => (0, class - EXTENDED_PROMOTION + 1),
            class @ EXTENDED_CASTLING.. => {
                let partner = class + u32::from(self.from().0);
                (CASTLING, partner.wrapping_sub(EXTENDED_CASTLING + LONGEST_RANK))
            }
            class @ EXTENDED_EN_PASSANT.. => (EN_PASSANT, class - EXTENDED_EN_PASSANT),
            _ => (0, 0),
        };
        self.with_form(class, detail as u8)
    }

    #[inline(always)]
    fn with_form(self, class: u32, detail: u8) -> Move {
        Move(Move::new(self.from(), self.to()).0 | class | u32::from(detail) << DETAIL_SHIFT)
    }

    #[inline(always)]
    fn class(self) -> u32 {
        self.base().0.get() & CLASS
    }

    #[inline(always)]
    pub fn from(self) -> Square {
        Square((self.0.get() >> 8) as u8)
    }

    #[inline(always)]
    pub fn to(self) -> Square {
        Square(self.0.get() as u8)
    }

    #[inline(always)]
    pub fn kind(self) -> MoveKind {
        match self.class() {
            0 => self.promotion().map_or(MoveKind::Plain, MoveKind::Promotion),
            EN_PASSANT => MoveKind::EnPassant { promotion: self.promotion() },
            CASTLING => MoveKind::Castling { partner: Square(self.base().detail()) },
            DROP => MoveKind::Drop(Kind(self.detail().wrapping_sub(1))),
            _ => MoveKind::Pass,
        }
    }

    #[inline(always)]
    pub fn is_plain(self) -> bool {
        self.0.get() & (CLASS | DETAIL) == 0
    }

    /// Whether one piece goes from one square to another, and so may capture or promote.
    #[inline(always)]
    pub fn is_one_piece_move(self) -> bool {
        self.class() <= EN_PASSANT
    }

    #[inline(always)]
    pub fn is_pass(self) -> bool {
        self == Move::PASS
    }

    #[inline(always)]
    pub fn is_en_passant(self) -> bool {
        self.class() == EN_PASSANT
    }

    #[inline(always)]
    pub fn is_castling(self) -> bool {
        self.class() == CASTLING
    }

    /// The squares of both pieces, if this side castles by the move.
    #[inline(always)]
    pub fn castling(self, color: Color) -> Option<Castling> {
        let partner = Square(self.base().detail());
        self.is_castling().then(|| Castling::new(color, self.from(), self.to(), partner))
    }

    /// The kind that a drop places.
    #[inline(always)]
    pub fn dropped(self) -> Option<Kind> {
        (self.0.get() & CLASS == DROP).then(|| Kind(self.detail().wrapping_sub(1)))
    }

    #[inline(always)]
    pub fn promotion(self) -> Option<Kind> {
        let base = self.base();
        (base.detail() != 0 && base.0.get() & CLASS <= EN_PASSANT).then(|| Kind(base.detail() - 1))
    }

    #[inline(always)]
    fn detail(self) -> u8 {
        (self.0.get() >> DETAIL_SHIFT) as u8
    }

    /// The stored form, in which 0 is no move.
    #[inline(always)]
    pub fn pack(mv: Option<Move>) -> u32 {
        mv.map_or(0, |mv| mv.0.get() ^ PRESENT.get())
    }

    #[inline(always)]
    pub fn unpack(bits: u32) -> Option<Move> {
        (bits != 0).then_some(Move(PRESENT | bits))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn an_extended_move_keeps_its_base() {
        let plain = Move::new(Square(255), Square(0));
        let castle = |king, partner| {
            Move::castle(&Castling::new(Color::White, Square(king), Square(2), Square(partner)))
        };
        for base in [
            plain,
            plain.promoting_to(Kind(0)),
            plain.promoting_to(Kind(63)),
            plain.en_passant(),
            plain.en_passant().promoting_to(Kind(21)),
            castle(0, 15),
            castle(15, 0),
            castle(255, 240),
        ] {
            for byte in [0, 255] {
                let extended = Move::unpack(Move::pack(Some(base.extended(byte)))).unwrap();
                assert_eq!((extended.base(), extended.extra_byte()), (base, Some(byte)));
                assert_eq!((extended.kind(), extended.is_plain()), (base.kind(), false));
            }
        }
    }
}
