//! Captures that a game forbids: of iron pieces, in trades, and as counterstrikes.

use super::view::BoardView;
use super::{Delta, Extra, Move, Position};
use crate::board::{Bitboard, KindSet, Piece, Square};
use crate::rules::CaptureEffect;

impl<B: Bitboard> Position<B> {
    pub(super) fn obeys_capture_limits(&self, mv: Move, delta: &Delta<B>) -> bool {
        if !mv.is_one_piece_move() {
            return true;
        }
        let (piece, limits) = (self.moved_piece(mv), &self.rules().capture_limits);
        let (tables, victims) = (self.tables.piece(piece), self.victims(mv));
        if victims.none() {
            return tables.capture_effect(None) != Some(CaptureEffect::Banned)
                && self.unhopped(piece, mv.from(), B::single(mv.to())).any();
        }
        let is_trade = limits.protected.has(piece.kind())
            && (victims & self.of_kinds(limits.protected) & self.of_color(!self.side)).any();
        let can_be_taken_back = || {
            delta.added[0].is_some()
                && BoardView::new(self, delta).can_remove(B::single(mv.to()), !self.side)
        };
        let shielded = self.of_kinds(self.rare_state().shielded) & self.of_color(!self.side);
        (victims & (self.of_kinds(tables.barred_victims) | shielded)).none()
            && self.unhopped(piece, mv.from(), B::single(mv.to())).any()
            && !(is_trade && can_be_taken_back())
    }

    /// The squares of all the pieces that a move itself takes, friends too, and blasts aside.
    pub fn victims(&self, mv: Move) -> B {
        let target = if mv.is_en_passant() { self.state.ep_victim } else { mv.to() };
        let landed_on = B::single(target) & self.occupied() & !B::single(mv.from());
        match self.extra(mv) {
            Some(Extra::Side(effect)) if effect.unloads_on.is_some() => effect.victims,
            Some(Extra::Side(effect)) => effect.victims | landed_on,
            _ if mv.is_one_piece_move() => landed_on,
            _ => B::EMPTY,
        }
    }

    /// Keeps the targets that a piece reaches without hopping or taking a piece that it may not.
    #[inline(always)]
    pub fn unhopped(&self, piece: Piece, from: Square, targets: B) -> B {
        let unhoppable = self.rules().capture_limits.unhoppable;
        if !unhoppable.has(piece.kind()) {
            return targets;
        }
        let (others, occupied) = (self.of_kinds(unhoppable) ^ B::single(from), self.occupied());
        let (attacks, quiets) =
            self.tables.move_table(piece).attacks_and_quiets(from, occupied ^ others);
        targets & !others & (attacks & occupied | quiets & !occupied)
    }

    /// The kinds that may not be taken in reply to the last move.
    pub(super) fn shielded_by_last_move(&self) -> KindSet {
        let marked = self.rules().capture_limits.counter_strike;
        if marked.is_empty() || self.last_mover().is_none_or(|kind| marked.has(kind)) {
            return KindSet::EMPTY;
        }
        let victims = self.last_victims().filter(|victim| victim.color() == self.side);
        victims.map(Piece::kind).collect::<KindSet>().common(marked)
    }
}
