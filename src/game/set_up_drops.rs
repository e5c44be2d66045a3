//! Drops that set up the array: compulsory ones, bishops on both shades, and castling rights.

use super::sink::MoveFinder;
use super::{Move, Position, Stage};
use crate::board::{Bitboard, Kind, KindSet, Piece, Square};

impl<B: Bitboard> Position<B> {
    /// Whether every legal move is a drop, because the hand holds a piece that must be dropped.
    #[inline(always)]
    pub fn must_drop(&self) -> bool {
        self.state.check_info.must_drop
    }

    /// The kinds in hand that must be dropped if they can be.
    #[inline(always)]
    pub(super) fn compulsory_drops(&self) -> KindSet {
        let compulsory =
            self.rules().drops.as_ref().map_or(KindSet::EMPTY, |drops| drops.compulsory);
        self.in_hand(self.side).common(compulsory)
    }

    pub(super) fn force_drop(&mut self) {
        self.state.check_info.must_drop = true;
        let mut finder = MoveFinder::new(|_| true);
        self.generate_by_trial(Stage::Quiet, KindSet::ALL, &mut finder);
        self.state.check_info.must_drop = finder.found;
    }

    pub(super) fn obeys_compulsory_drops(&self, mv: Move) -> bool {
        let compulsory = self.compulsory_drops();
        match mv.dropped() {
            Some(kind) => compulsory.is_empty() || compulsory.has(self.rules().dropped_from(kind)),
            None => !self.must_drop(),
        }
    }

    /// Where a piece may be dropped so that the pieces of a split kind can still share the shades evenly.
    pub(super) fn room_for_split(&self, split: Kind, dropped: Kind) -> B {
        let (us, dark) = (self.side, self.tables.dark_squares);
        let (placed, all) =
            (self.pieces(us, split), self.count_with_hand(us, KindSet::EMPTY.with(split)));
        let free = self.tables.piece(Piece::new(us, split)).drop_region & !self.occupied();
        let mut allowed = self.tables.board;
        for shade in [dark, !dark] {
            let room = ((placed | free) & shade).count();
            if dropped == split && (placed & shade).count() >= all.div_ceil(2) {
                allowed &= !shade;
            } else if dropped != split && room <= all / 2 {
                allowed &= if room < all / 2 { B::EMPTY } else { !(free & shade) };
            }
        }
        allowed
    }

    /// A drop that completes a pair of king and partner gives them the right to castle.
    pub(super) fn grant_castling(&mut self, square: Square) {
        let (Some(rule), color) = (self.rules().castling_rule, !self.side) else { return };
        let holds = |kinds: [KindSet; 2], square| {
            (self.of_kinds(kinds[color.index()]) & self.of_color(color)).has(square)
        };
        let mut granted = B::EMPTY;
        for squares in self.castlings.list.iter().filter(|c| c.pair.has(square)) {
            let castling = &squares.castling;
            if castling.color == color
                && holds(rule.kings, castling.king_from)
                && holds(rule.partners, castling.partner_from)
            {
                granted |= squares.pair;
            }
        }
        for square in (granted & !self.state.unmoved).squares() {
            self.state.key ^= self.tables.zobrist.unmoved[square];
        }
        self.state.unmoved |= granted;
    }
}
