//! Rules that one game each has: makpong's standing king, the Cambodian king's lost leap, shatar's
//! mate, and sittuyin's promotion.

use super::view::BoardView;
use super::{Delta, Ending, Move, MoveSink, Outcome, Position};
use crate::board::{Bitboard, Kind, KindSet, Piece, Square};
use crate::rules::ShatarMate;

impl<B: Bitboard> Position<B> {
    /// The pieces that check the king by their own tables.
    pub(super) fn checkers(&self) -> B {
        let (king, unchanged) = (self.king(self.side), Delta::default());
        let aimed = self.pseudo_attackers(king, !self.side).squares();
        let view = BoardView::new(self, &unchanged);
        let checks = |&from: &Square| self.board[from].is_some_and(|p| view.attacks(p, from, king));
        B::from_squares(aimed.filter(checks))
    }

    /// A king loses its leap when certain enemies move onto its rank or file, blocked or not.
    pub(super) fn cancel_leap(&mut self, last: Move) {
        let (geometry, king) = (&self.rules().geometry, self.king(self.side));
        let is_aimed = geometry.file(last.to()) == geometry.file(king)
            || geometry.rank(last.to()) == geometry.rank(king);
        if is_aimed && self.last_mover().is_some_and(|kind| self.rules().leap_cancellers.has(kind))
        {
            self.touch(B::single(king));
        }
    }

    pub(super) fn outcome_by_shatar_mate(&self, rule: ShatarMate) -> Option<Outcome> {
        if (self.checkers() & !self.of_kinds(rule.forbidden)).none() {
            return Some(Outcome { winner: Some(self.side), ending: Ending::ForbiddenMate });
        }
        let turns = self.history.iter().chain([&self.state]).rev().step_by(2);
        let mut checks = turns.map(|state| state.check_info).take_while(|info| info.in_check);
        let has_shak = checks.any(|info| info.is_shak);
        (!has_shak).then_some(Outcome { winner: None, ending: Ending::MateWithoutShak })
    }

    /// The choosers that may spend the turn on promoting.
    #[inline(always)]
    pub(super) fn ready_to_promote(&self) -> B {
        let (us, mut ready) = (self.side, B::EMPTY);
        let choosers = self.rules().promotion.choosers[us.index()];
        let all = self.of_kinds(choosers) & self.of_color(us);
        for kind in choosers {
            ready |= self.pieces(us, kind) & self.tables.piece(Piece::new(us, kind)).zone;
        }
        if all.several() { ready } else { all }
    }

    /// Hands a trial the promotions that are turns of their own.
    pub(super) fn add_promotion_turns(&self, kinds: KindSet, trial: &mut impl MoveSink<B>) {
        let us = self.side;
        for from in (self.ready_to_promote() & self.of_group(kinds)).squares() {
            let Some(piece) = self.board[from] else { continue };
            let has_room = |&kind: &Kind| kind != piece.kind() && self.has_room(us, kind);
            for kind in self.rules().all_choices(piece).filter(has_room) {
                let move_table = self.tables.move_table(Piece::new(us, kind));
                let lifted = self.occupied() ^ B::single(from);
                let is_harmless =
                    |&to: &Square| (move_table.attacks(to, lifted) & self.of_color(!us)).none();
                let targets = move_table.attacks(from, lifted) & !lifted | B::single(from);
                for to in targets.squares().filter(is_harmless) {
                    trial.add(Move::new(from, to).promoting_to(kind));
                }
            }
        }
    }

    /// A king and a pawn need not promote to escape stalemate.
    pub(super) fn can_only_promote(&self) -> bool {
        self.of_color(self.side).count() == 2
            && self.ready_to_promote().any()
            && !self.in_check()
            && self.legal_moves().iter().all(|mv| mv.promotion().is_some())
    }
}
