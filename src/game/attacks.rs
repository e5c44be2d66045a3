//! Who attacks a square, and what that means for the king.

use super::tables::KINDS_AT_ONCE;
use super::{Move, Position};
use crate::board::{Bitboard, Color, Piece, Square};
use crate::variant::xbetza::Ends;

/// What the side to move must respect so as not to leave its king in check.
#[derive(Clone, Copy, Default)]
pub(super) struct Safety<B> {
    /// Where a piece other than the king may end: anywhere, or where it answers every check.
    pub answers: B,
    /// The pieces whose every move needs a closer look.
    pub restricted: B,
    /// The enemies that one of our pieces alone keeps from the king.
    pinners: B,
    /// The squares that matter to an intricate attacker: a move from or to one must be tried out.
    wary: B,
    pub in_check: bool,
}

impl<B: Bitboard> Position<B> {
    /// The pieces of either colour that stand on their kind's set.
    #[inline(always)]
    fn standing_on(&self, sets: &[B]) -> B {
        let mut standing = B::EMPTY;
        for (sets, pieces) in sets
            .as_chunks::<KINDS_AT_ONCE>()
            .0
            .iter()
            .zip(self.by_kind.as_chunks::<KINDS_AT_ONCE>().0)
        {
            for (&set, &pieces) in sets.iter().zip(pieces) {
                standing |= set & pieces;
            }
        }
        standing
    }

    /// The pieces of a side that would attack a square if nothing were in the way.
    #[inline(always)]
    pub fn aimed_at(&self, square: Square, color: Color) -> B {
        self.standing_on(self.tables.origins[color.index()].by_kind(square)) & self.of_color(color)
    }

    /// Whether the piece on `from`, which is aimed at `to`, gets there.
    #[inline(always)]
    pub fn gets_through(&self, from: Square, to: Square, occupied: B, ends: Ends) -> bool {
        let Some(piece) = self.board[from] else { return false };
        let mover = self.tables.mover(piece);
        if mover.is_intricate() {
            mover.walked_targets(from, occupied, self.state.unmoved.has(from), ends).has(to)
        } else {
            (mover.between(from, to) & occupied).none()
        }
    }

    /// Whether `color`'s king would be in check on a square, with the board
    /// occupied as given and the enemies on `taken` gone.
    pub(super) fn is_checked_on(&self, king: Square, color: Color, occupied: B, taken: B) -> bool {
        let mut attackers = (self.aimed_at(king, !color) & !taken).squares();
        attackers.any(|from| self.gets_through(from, king, occupied, Ends::CHECK))
    }

    /// Whether a side's king is attacked, even in a game without check.
    pub fn king_is_attacked(&self, color: Color) -> bool {
        self.is_checked_on(self.king(color), color, self.occupied(), B::EMPTY)
    }

    /// Whether moving a piece, and taking what is on `taken`, leaves the mover in check.
    pub(super) fn exposes_king(&self, from: Square, to: Square, taken: Square) -> bool {
        let occupied = self.occupied() & !B::from_squares([from, taken]) | B::single(to);
        let king = if from == self.king(self.side) { to } else { self.king(self.side) };
        !self.variant().rules.king_capture
            && self.is_checked_on(king, self.side, occupied, B::single(taken))
    }

    /// Whether the moved piece itself will give check. Uncovered checks are not seen.
    #[inline(always)]
    pub fn checks_directly(&self, piece: Piece, chosen: Move) -> bool {
        let (mover, king) = (self.tables.mover(piece), self.king(!self.side));
        mover.range[chosen.to()].has(king)
            && !mover.is_intricate()
            && (mover.between(chosen.to(), king) & self.occupied() & !B::single(chosen.from()))
                .none()
    }

    #[inline(always)]
    pub(super) fn assess_safety(&self) -> Safety<B> {
        let mut safety = Safety { answers: self.tables.board, ..Safety::default() };
        if self.variant().rules.king_capture {
            return safety;
        }
        let (king, own, occupied) =
            (self.king(self.side), self.of_color(self.side), self.occupied());
        for from in self.aimed_at(king, !self.side).squares() {
            let Some(piece) = self.board[from] else { continue };
            let mover = self.tables.mover(piece);
            let between = mover.between(from, king);
            let blockers = between & occupied;
            if mover.is_intricate() {
                safety.wary |= between | B::single(from);
                safety.restricted = own;
                safety.in_check |= self.gets_through(from, king, occupied, Ends::CHECK);
            } else if blockers.none() {
                safety.in_check = true;
                safety.answers &= between | B::single(from);
            } else if !blockers.several() && (blockers & own).any() {
                safety.restricted |= blockers;
                safety.pinners |= B::single(from);
            }
        }
        safety
    }

    /// Keeps the targets to which a piece other than the king may legally go.
    #[inline(always)]
    pub(super) fn safe_targets(&self, from: Square, mut targets: B) -> B {
        let safety = &self.state.safety;
        targets &= safety.answers;
        if !safety.restricted.has(from) {
            return targets;
        }
        for pinner in safety.pinners.squares() {
            let Some(piece) = self.board[pinner] else { continue };
            let between = self.tables.mover(piece).between(pinner, self.king(self.side));
            if between.has(from) {
                targets &= between | B::single(pinner);
            }
        }
        if safety.wary.any() {
            let all = safety.in_check || safety.wary.has(from);
            for to in (if all { targets } else { targets & safety.wary }).squares() {
                if self.exposes_king(from, to, to) {
                    targets ^= B::single(to);
                }
            }
        }
        targets
    }

    /// Keeps those of the squares around the king on which it would not be in check.
    #[inline(always)]
    pub(super) fn unattacked(&self, mut squares: B) -> B {
        let (king, enemy) = (self.king(self.side), !self.side);
        if squares.none() || self.variant().rules.king_capture {
            return squares;
        }
        let occupied = self.occupied() ^ B::single(king);
        let near = self.tables.king_zone_origins[enemy.index()].by_kind(king);
        for from in (self.standing_on(near) & self.of_color(enemy)).squares() {
            let Some(piece) = self.board[from] else { continue };
            let mover = self.tables.mover(piece);
            if !mover.is_intricate() {
                squares &= !mover.attacks(from, occupied);
                continue;
            }
            for to in (mover.range[from] & squares).squares() {
                if self.gets_through(from, to, occupied | B::single(to), Ends::CHECK) {
                    squares ^= B::single(to);
                }
            }
        }
        squares
    }
}
