//! Promotion: by choice, as in chess, and by turning into one other kind, as in shogi.

use super::Definition;
use crate::board::{Bitboard, Kind, KindSet, Piece, Square};

#[derive(Clone, Debug, Default)]
pub struct Promotion {
    /// The kinds that promote, in either style.
    pub promoters: KindSet,
    /// The number of ranks in the zone, at the far edge. A piece may have
    /// [a zone of its own](super::PieceRegions::promotion).
    pub zone: u8,
    /// Chess style, by colour: one of these that ends its move in the zone must take a choice.
    pub choosers: [KindSet; 2],
    pub choices: Vec<PromotionChoice>,
    /// By colour, what a piece that was promoted by choice becomes in the hand, if not the first
    /// chooser.
    pub reverts_to: [Option<Kind>; 2],
    /// A chooser may stay as it is.
    pub is_optional: bool,
    /// As in sittuyin, a chooser promotes by a turn of its own, if it stands in the zone or is its
    /// side's last. It stays, or makes the new piece's move to an empty square, and may neither
    /// attack an enemy nor give check.
    pub is_own_turn: bool,
    /// Shogi style: each promoter and what it may turn into. Turning back is a pair too.
    pub upgrades: Vec<(Kind, Kind)>,
    /// Shogi style: every move that touches the zone may promote, not only
    /// one that enters it or captures from inside it.
    pub upgrades_inside: bool,
    /// Shogi style: only captures promote.
    pub upgrades_need_capture: bool,
    /// Shogi style: these must promote when they can.
    pub forced_upgrades: KindSet,
    /// Shogi style: these promote exactly when they end in the zone, whatever the limits.
    pub pawn_upgrades: KindSet,
    /// No piece may be dropped, or arrive unpromoted, where it could never move again.
    pub bans_dead_ends: bool,
    /// A captured piece goes back to its owner's hand.
    pub captures_restock: bool,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct PromotionChoice {
    pub kind: Kind,
    /// By colour, whether that side has it.
    pub sides: [bool; 2],
    /// The choosers that have it.
    pub choosers: KindSet,
    /// It must be taken from the hand.
    pub from_hand: bool,
    /// It is not on offer on the last rank.
    pub not_on_last_rank: bool,
    /// It is on offer only on this many last ranks.
    pub depth: u8,
}

impl PromotionChoice {
    /// A choice that both sides have throughout the zone.
    pub fn free(kind: Kind) -> PromotionChoice {
        let (sides, depth) = ([true; 2], u8::MAX);
        let choosers = KindSet::ALL;
        PromotionChoice { kind, sides, choosers, from_hand: false, not_on_last_rank: false, depth }
    }
}

impl Definition {
    /// Whether the square is in the zone that the piece has, or would have if it promoted.
    pub fn in_promotion_zone(&self, piece: Piece, square: Square) -> bool {
        match self.piece(piece.kind()).regions.promotion {
            Some(zones) => zones[piece.color().index()].has(square),
            None => self.ranks_to_go(piece, square) < i32::from(self.promotion.zone),
        }
    }

    fn ranks_to_go(&self, piece: Piece, square: Square) -> i32 {
        self.geometry.relative_rank(!piece.color(), square)
    }

    /// Whether the piece promotes in chess style.
    pub fn chooses(&self, piece: Piece) -> bool {
        self.promotion.choosers[piece.color().index()].has(piece.kind())
    }

    /// What a chess-style promoter may choose on a square, given the kinds that its owner has in
    /// hand. Limits on numbers are left to the position.
    pub fn promotion_choices(&self, piece: Piece, square: Square, in_hand: KindSet) -> KindSet {
        if !self.in_promotion_zone(piece, square) {
            return KindSet::EMPTY;
        }
        let to_go = self.ranks_to_go(piece, square);
        let offered = |choice: &&PromotionChoice| {
            choice.sides[piece.color().index()]
                && choice.choosers.has(piece.kind())
                && (to_go < i32::from(choice.depth) || choice.depth >= self.promotion.zone)
                && !(choice.not_on_last_rank && to_go == 0)
                && (!choice.from_hand || in_hand.has(choice.kind))
        };
        let choices: KindSet =
            self.promotion.choices.iter().filter(offered).map(|choice| choice.kind).collect();
        if self.promotion.is_optional { choices.with(piece.kind()) } else { choices }
    }

    /// What a chess-style promoter may choose on any square.
    pub fn all_choices(&self, piece: Piece) -> KindSet {
        let choices = self.promotion.choices.iter().filter(|c| c.sides[piece.color().index()]);
        choices.filter(|c| c.choosers.has(piece.kind())).map(|choice| choice.kind).collect()
    }

    /// What a kind turns into in shogi style.
    pub fn upgrades_of(&self, kind: Kind) -> KindSet {
        self.promotion.upgrades.iter().filter(|pair| pair.0 == kind).map(|pair| pair.1).collect()
    }

    /// The kind that a FEN writes as `+` and this one's letter.
    pub fn turned_over(&self, kind: Kind) -> Option<Kind> {
        self.kinds().find(|&other| self.piece(other).turned_from == Some(kind))
    }

    /// Whether a piece that has turned over can turn back.
    pub fn has_demotion(&self) -> bool {
        self.promotion.upgrades.iter().any(|&(from, to)| self.piece(from).turned_from == Some(to))
    }

    /// Every kind that `kind` can turn into with one move.
    pub fn promotes_to(&self, kind: Kind) -> KindSet {
        let Promotion { choosers, choices, .. } = &self.promotion;
        let is_offered = |choice: &&PromotionChoice| {
            choice.choosers.has(kind) && (0..2).any(|c| choice.sides[c] && choosers[c].has(kind))
        };
        let chosen = choices.iter().filter(is_offered).map(|choice| choice.kind);
        self.upgrades_of(kind).chain(chosen).collect::<KindSet>().without(kind)
    }

    /// Those of them that need no more than the hands that the game starts with.
    pub fn obtainable_by(&self, kind: Kind) -> KindSet {
        let is_obtainable = |&result: &Kind| {
            let mut choices = self.promotion.choices.iter().filter(|choice| choice.kind == result);
            !self.stocked_kinds().has(result)
                || self.piece(result).hand != [0, 0]
                || choices.any(|choice| !choice.from_hand)
        };
        self.promotes_to(kind).filter(is_obtainable).collect()
    }

    /// The kinds that a promotion may have to take from the hand.
    pub fn stocked_kinds(&self) -> KindSet {
        self.promotion.choices.iter().filter(|c| c.from_hand).map(|choice| choice.kind).collect()
    }
}
