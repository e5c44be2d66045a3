//! The moves of pieces that may promote: by choice, or by turning over.

use super::{Move, MoveSink, Position};
use crate::board::{Bitboard, Color, Kind, KindSet, Piece, Square};

impl<B: Bitboard> Position<B> {
    /// Adds the ways in which a piece may arrive on its `targets`: as it is on the first of `wanted`,
    /// and promoted on the second.
    #[inline(always)]
    pub(super) fn add_promoting_moves(
        &self,
        piece: Piece,
        from: Square,
        targets: B,
        (plain, mut promotions): (B, B),
        sink: &mut impl MoveSink<B>,
    ) {
        if self.tables.has_demotion {
            // Where pieces turn back and forth, a promotion is as noisy as its plain move.
            promotions = plain;
        }
        if self.tables.piece(piece).chooses {
            for to in targets.squares() {
                let base = Move::new(from, to);
                self.add_arrivals(piece, base, plain.has(to), promotions.has(to), sink);
            }
            return;
        }
        let (stays, turns) = self.stays_and_turns(piece, from, targets, self.occupied());
        sink.add_from(from, stays & plain);
        if (turns & promotions).any() {
            for result in self.upgrades(piece) {
                sink.add_promotions(from, turns & promotions, result);
            }
        }
    }

    /// Adds the ways in which one move may end: as the same piece, and promoted.
    pub(super) fn add_arrivals(
        &self,
        piece: Piece,
        base: Move,
        plain: bool,
        promoted: bool,
        sink: &mut impl MoveSink<B>,
    ) {
        let results = self.arrivals(piece, base);
        if plain && results.has(piece.kind()) {
            sink.add(base);
        }
        if promoted {
            results.without(piece.kind()).for_each(|kind| sink.add(base.promoting_to(kind)));
        }
    }

    /// The kinds that a piece may be after a move.
    pub fn arrivals(&self, piece: Piece, base: Move) -> KindSet {
        let (rules, tables, to) = (self.rules(), self.tables.piece(piece), B::single(base.to()));
        let captures = if self.victim(base).is_some() { to } else { B::EMPTY };
        let (stays, turns) = self.stays_and_turns(piece, base.from(), to, captures);
        let mut results = KindSet::EMPTY.with(piece.kind());
        if tables.chooses && tables.zone.has(base.to()) {
            let choices = rules.promotion_choices(piece, base.to(), self.in_hand(piece.color()));
            let is_free = |&kind: &Kind| kind == piece.kind() || self.has_room(piece.color(), kind);
            results = choices.filter(is_free).collect();
        }
        if stays.none() {
            results = results.without(piece.kind());
        }
        if turns.any() { results.union(self.upgrades(piece)) } else { results }
    }

    /// The targets on which a piece need not turn over, and those on which it may.
    #[inline(always)]
    fn stays_and_turns(&self, piece: Piece, from: Square, targets: B, captures: B) -> (B, B) {
        let (promotion, tables) = (&self.rules().promotion, self.tables.piece(piece));
        let mut turns = targets;
        if !tables.zone.has(from) || promotion.pawn_upgrades.has(piece.kind()) {
            turns &= tables.zone;
        } else if !promotion.upgrades_inside {
            turns &= captures;
        }
        if promotion.upgrades_need_capture {
            turns &= captures;
        }
        let is_forced = promotion.forced_upgrades.has(piece.kind());
        let must_turn =
            if is_forced && !self.upgrades(piece).is_empty() { turns } else { B::EMPTY };
        (targets & tables.has_future & !must_turn, turns)
    }

    /// What a piece may turn into, with the board as it is.
    #[inline(always)]
    fn upgrades(&self, piece: Piece) -> KindSet {
        let tables = self.tables.piece(piece);
        let mut upgrades = tables.upgrades;
        for kind in tables.limited_upgrades {
            if !self.has_room(piece.color(), kind) {
                upgrades = upgrades.without(kind);
            }
        }
        upgrades
    }

    /// Whether a side has fewer of a type than a promotion may give it.
    pub(super) fn has_room(&self, color: Color, kind: Kind) -> bool {
        self.rules().piece(kind).promotion_limit.is_none_or(|limit| {
            let same_type = self.tables.piece(Piece::new(color, kind)).same_type;
            (self.of_kinds(same_type) & self.of_color(color)).count() < limit.into()
        })
    }
}
