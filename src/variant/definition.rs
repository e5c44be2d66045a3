//! A game as the engine understands it.

use super::shuffle::Shuffle;
use super::xbetza::Movement;
use super::{Castling, Placement};
use crate::board::{Color, Geometry, Kind, KindSet, Piece, Square};

pub const DIE_FACES: usize = 6;

#[derive(Clone, Debug)]
pub struct Variant {
    /// One word, fit for the protocols.
    pub name: String,
    /// The name as people write it.
    pub title: String,
    /// The built-in name or file that it was read from, for messages.
    pub source: String,
    /// XBoard's name for the game, if XBoard knows these very rules.
    pub xboard_name: Option<String>,
    pub geometry: Geometry,
    /// Indexed by [`Kind`].
    pub pieces: Vec<PieceType>,
    pub royal: Kind,
    /// The start array as written.
    pub start: Placement,
    /// The fields of the start FEN after the board, if the definition gives any.
    pub start_fields: Option<String>,
    pub shuffle: Option<Shuffle>,
    pub castlings: Vec<Castling>,
    pub promotion: Promotion,
    pub rules: Rules,
    /// What the reader passed over or assumed, for the user to see.
    pub warnings: Vec<String>,
}

#[derive(Clone, Debug)]
pub struct PieceType {
    pub name: String,
    /// The id in the definition, which may be long or shared.
    pub id: String,
    /// The capital that stands for it in FEN and SAN.
    pub letter: char,
    /// The definition's name for its picture; may be empty.
    pub image: String,
    pub betza: String,
    pub movement: Movement,
    /// How many each side holds at the start, as a stock for promotions.
    pub hand: [u8; 2],
    /// Its line in the definition.
    pub line: usize,
}

#[derive(Clone, Debug, Default)]
pub struct Promotion {
    /// The kinds that promote.
    pub promoters: KindSet,
    /// The number of ranks in the zone, at the far edge.
    pub zone: u8,
    /// Chess style: a promoter that ends its move in the zone must take one of these.
    pub choices: Vec<PromotionChoice>,
    /// Shogi style, if not empty: each promoter and what it may turn into.
    pub upgrades: Vec<(Kind, Kind)>,
    /// Shogi style: every move that touches the zone may promote, not only
    /// one that enters it or captures from inside it.
    pub upgrades_inside: bool,
    /// A captured piece goes back to its owner's hand.
    pub captures_restock: bool,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct PromotionChoice {
    pub kind: Kind,
    /// It must be taken from the hand.
    pub from_hand: bool,
    /// It is not on offer on the last rank.
    pub not_on_last_rank: bool,
    /// It is on offer only on this many last ranks.
    pub depth: u8,
}

/// The rules that are not about how pieces move.
#[derive(Clone, Debug)]
pub struct Rules {
    pub stalemate_loses: bool,
    /// A side with none of these loses, unless it at once bares the other too.
    pub baring: KindSet,
    /// This many moves each without a capture or pawn move draw.
    pub draw_moves: Option<u32>,
    /// A position that occurs this often is a draw.
    pub repetitions: Option<u32>,
    /// The king may make its first-move leaps out of check.
    pub leap_in_check: bool,
    /// There is no check, and capturing the king wins.
    pub king_capture: bool,
    /// A player may pass at will.
    pub passing: bool,
    /// The kinds that each face of the die, from 1, lets move.
    pub dice: Option<[KindSet; DIE_FACES]>,
}

impl Variant {
    pub fn kinds(&self) -> impl Iterator<Item = Kind> + Clone + use<> {
        (0..self.pieces.len() as u8).map(Kind)
    }

    pub fn piece(&self, kind: Kind) -> &PieceType {
        &self.pieces[kind.index()]
    }

    /// The kind with this letter, in either case.
    pub fn kind_of(&self, letter: char) -> Option<Kind> {
        self.kinds().find(|&kind| self.piece(kind).letter == letter.to_ascii_uppercase())
    }

    /// The piece's FEN letter: a capital for White.
    pub fn letter(&self, piece: Piece) -> char {
        let letter = self.piece(piece.kind()).letter;
        if piece.color() == Color::White { letter } else { letter.to_ascii_lowercase() }
    }

    /// A pawn is a piece that goes forward and never back. Its moves restart the move count.
    pub fn is_pawn(&self, kind: Kind) -> bool {
        let mut legs = self.piece(kind).movement.routes.iter().flat_map(|route| &route.legs);
        kind != self.royal
            && legs.clone().any(|leg| leg.step.1 > 0)
            && legs.all(|leg| leg.step.1 >= 0 && !leg.wraps_ranks)
    }

    pub fn in_promotion_zone(&self, color: Color, square: Square) -> bool {
        self.ranks_to_go(color, square) < i32::from(self.promotion.zone)
    }

    fn ranks_to_go(&self, color: Color, square: Square) -> i32 {
        self.geometry.relative_rank(!color, square)
    }

    /// What a chess-style promoter may become on a square of the zone, given
    /// the kinds that its owner has in hand.
    pub fn promotion_choices(&self, color: Color, square: Square, in_hand: KindSet) -> KindSet {
        let to_go = self.ranks_to_go(color, square);
        let offered = |choice: &&PromotionChoice| {
            to_go < i32::from(choice.depth.min(self.promotion.zone))
                && !(choice.not_on_last_rank && to_go == 0)
                && (!choice.from_hand || in_hand.has(choice.kind))
        };
        self.promotion.choices.iter().filter(offered).map(|choice| choice.kind).collect()
    }

    /// Every kind that `kind` can ever turn into.
    pub fn promotes_to(&self, kind: Kind) -> KindSet {
        let Promotion { promoters, upgrades, choices, .. } = &self.promotion;
        if !promoters.has(kind) {
            return KindSet::EMPTY;
        }
        let upgrade = upgrades.iter().filter(|pair| pair.0 == kind).map(|pair| pair.1);
        upgrade.chain(choices.iter().map(|choice| choice.kind)).collect::<KindSet>().without(kind)
    }

    /// The kinds that a promotion may have to take from the hand.
    pub fn stocked_kinds(&self) -> KindSet {
        self.promotion.choices.iter().filter(|c| c.from_hand).map(|choice| choice.kind).collect()
    }
}
