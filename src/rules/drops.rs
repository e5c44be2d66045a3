//! Hands and drops.

use super::Definition;
use crate::board::{Color, Kind, KindSet, Piece};

/// A turn may put a piece from the hand on an empty square of its
/// [drop region](super::PieceRegions::drop).
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Drops {
    /// A captured piece joins the hand of its owner's opponent.
    pub captures_to_hand: bool,
    /// It stays promoted there.
    pub keeps_promotion: bool,
    /// A piece that turns over may be dropped with either face up.
    pub either_face: bool,
    /// No drop may give check.
    pub bans_checks: bool,
    /// These may not be dropped with mate.
    pub bans_mate_by: KindSet,
    /// A player who holds one of these must drop one, if that is legal, and may drop nothing else.
    pub compulsory: KindSet,
    /// A side's pieces of these kinds must be split evenly between the shades of square, and no
    /// other drop may leave too little room for that.
    pub split_by_shade: KindSet,
    /// A drop that puts the king on its castling file, or a partner in a corner, gives the right.
    pub grants_castling: bool,
    /// This is one board of two: its hands are filled from the other.
    pub two_boards: bool,
    /// Pieces leave the hand only by gating.
    pub only_by_gating: bool,
}

/// A piece may not be dropped where its owner has so many of its type already.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct DropLimits {
    pub file: Option<u8>,
    pub shade: Option<u8>,
    pub board: Option<u8>,
}

impl Definition {
    pub fn captures_to_hand(&self) -> bool {
        self.drops.as_ref().is_some_and(|drops| drops.captures_to_hand)
    }

    /// Whether a piece that was promoted by choice must be told from a native one, as FEN's `Q~`.
    pub fn marks_promoted(&self) -> bool {
        let reverts = |d: &Drops| d.captures_to_hand && !d.keeps_promotion || d.two_boards;
        self.drops.as_ref().is_some_and(reverts) && !self.promotion.choices.is_empty()
    }

    /// What a captured piece becomes in the hand.
    pub fn kind_in_hand(&self, piece: Piece, is_marked: bool) -> Kind {
        let (kind, captured) = (piece.kind(), self.piece(piece.kind()));
        match captured.turned_from {
            Some(_) if self.drops.as_ref().is_some_and(|drops| drops.keeps_promotion) => {
                self.kind_of(captured.letter).unwrap_or(kind)
            }
            Some(origin) => origin,
            None if is_marked => self.main_pawn(piece.color()).unwrap_or(kind),
            None => kind,
        }
    }

    /// What a marked piece is taken to have been.
    fn main_pawn(&self, color: Color) -> Option<Kind> {
        self.promotion.reverts_to[color.index()]
            .or(self.promotion.choosers[color.index()].into_iter().next())
    }

    /// The kind that leaves the hand when this one is dropped.
    pub fn dropped_from(&self, kind: Kind) -> Kind {
        let has_two_faces = self.drops.as_ref().is_some_and(|drops| drops.either_face);
        self.piece(kind).turned_from.filter(|_| has_two_faces).unwrap_or(kind)
    }
}
