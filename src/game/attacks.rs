//! Who attacks a square, and what that means for the king.

use super::tables::{FIRST_KINDS, KINDS_AT_ONCE};
use super::turn::Turn;
use super::{Delta, Move, Outcome, Position};
use crate::board::{Bitboard, Color, Piece, Square};
use crate::rules::xbetza::Ends;

/// What the side to move must respect so as not to leave its king in check.
#[derive(Clone, Copy, Default)]
pub(super) struct CheckInfo<B> {
    /// Where a piece other than the king may end: anywhere, or where it answers every check.
    pub check_mask: B,
    /// The pieces whose every move needs a closer look.
    pub restricted: B,
    /// The enemies that one of our pieces alone keeps from the king.
    pub pinners: B,
    /// The squares that matter to a hopper, or any attacker whose paths are walked: a move from or to one must be tried out.
    pub hopper_squares: B,
    pub in_check: bool,
    /// The check is on a pseudo-royal alone.
    pub is_pseudo_check: bool,
    pub must_capture: bool,
    pub must_drop: bool,
    pub is_bikjang: bool,
    /// The check is by a kind that shatar's rule of mate asks for.
    pub is_shak: bool,
    /// The king is mated unless it can swap places with a successor.
    pub may_succeed: bool,
    /// The masks are about the one pseudo-royal of a game with blasts.
    pub guards_atomic_royal: bool,
    pub turn: Turn,
    pub goal: Option<Outcome>,
}

impl<B> CheckInfo<B> {
    #[inline(always)]
    pub fn is_king_in_check(&self) -> bool {
        self.in_check && !self.is_pseudo_check
    }
}

impl<B: Bitboard> Position<B> {
    /// The pieces of either colour that stand on their kind's set.
    #[inline(always)]
    fn standing_on(&self, sets: &[B]) -> B {
        let union = |sets: &[B], pieces: &[B]| {
            sets.iter().zip(pieces).fold(B::EMPTY, |all, (&set, &pieces)| all | set & pieces)
        };
        // Outside a loop, 128-bit sets stay in vector registers.
        let mut standing = union(&sets[..FIRST_KINDS], &self.by_kind[..FIRST_KINDS]);
        let more_sets = sets[FIRST_KINDS..].as_chunks::<KINDS_AT_ONCE>().0;
        let more_pieces = self.by_kind[FIRST_KINDS..].as_chunks::<KINDS_AT_ONCE>().0;
        for (sets, pieces) in more_sets.iter().zip(more_pieces) {
            standing |= union(sets, pieces);
        }
        standing
    }

    /// The pieces of a side that would attack a square if nothing were in the way.
    #[inline(always)]
    pub fn pseudo_attackers(&self, square: Square, color: Color) -> B {
        self.standing_on(self.tables.origins[color.index()].by_kind(square)) & self.of_color(color)
    }

    /// Whether the piece on `from`, which is aimed at `to`, gets there.
    #[inline(always)]
    pub fn path_is_open(&self, from: Square, to: Square, occupied: B, ends: Ends) -> bool {
        let Some(piece) = self.board[from] else { return false };
        self.tables.move_table(piece).reaches(
            from,
            to,
            occupied,
            self.state.unmoved.has(from),
            ends,
        )
    }

    /// Whether `color`'s king would be in check on a square, with the board
    /// occupied as given and the enemies on `taken` gone.
    pub(super) fn is_checked_on(&self, king: Square, color: Color, occupied: B, taken: B) -> bool {
        let mut attackers = (self.pseudo_attackers(king, !color) & !taken).squares();
        attackers.any(|from| self.path_is_open(from, king, occupied, Ends::CHECK))
            || self.facing_squares(color, occupied).has(king)
    }

    /// Whether a side's king is attacked, even in a game without check.
    pub fn king_is_attacked(&self, color: Color) -> bool {
        let king = self.king(color);
        self.has_king(color)
            && match self.tables.has_odd_attacks {
                false => self.is_checked_on(king, color, self.occupied(), B::EMPTY),
                true => {
                    self.is_attacked_after(king, !color, &Delta::default(), Ends::CHECK)
                        || self.facing_squares(color, self.occupied()).has(king)
                }
            }
    }

    /// Whether moving a piece, and taking what is on `taken`, leaves the mover in check.
    pub fn exposes_king(&self, from: Square, to: Square, taken: Square) -> bool {
        let occupied = self.occupied() & !B::from_squares([from, taken]) | B::single(to);
        let king = if from == self.king(self.side) { to } else { self.king(self.side) };
        self.has_pin_masks[self.side.index()]
            && self.is_checked_on(king, self.side, occupied, B::single(taken))
    }

    /// Whether the moved piece itself will give check. Uncovered checks are not seen.
    #[inline(always)]
    pub fn gives_direct_check(&self, piece: Piece, mv: Move) -> bool {
        let (move_table, king) = (self.tables.move_table(piece), self.king(!self.side));
        move_table.range[mv.to()].has(king)
            && !move_table.needs_path_walk()
            && (move_table.between(mv.to(), king) & self.occupied() & !B::single(mv.from())).none()
            && self.has_king(!self.side)
    }

    #[inline(always)]
    pub(super) fn compute_check_info(&self) -> CheckInfo<B> {
        let mut check_info = CheckInfo { check_mask: self.tables.board, ..CheckInfo::default() };
        if !self.has_pin_masks[self.side.index()] {
            if self.rules().king_capture && !self.has_king(self.side) {
                check_info.turn = Turn::Over;
            }
            return check_info;
        }
        let (king, own, occupied) =
            (self.king(self.side), self.of_color(self.side), self.occupied());
        for from in self.pseudo_attackers(king, !self.side).squares() {
            let Some(piece) = self.board[from] else { continue };
            let move_table = self.tables.move_table(piece);
            let between = move_table.between(from, king);
            let blockers = between & occupied;
            if move_table.needs_path_walk() {
                self.watch_hopper(from, between, &mut check_info);
            } else if blockers.none() {
                check_info.in_check = true;
                check_info.check_mask &= between | B::single(from);
            } else if !blockers.several() && (blockers & own).any() {
                check_info.restricted |= blockers;
                check_info.pinners |= B::single(from);
            }
        }
        check_info
    }

    /// Takes in an enemy that is aimed at the king, and needs more than empty squares to get there.
    #[inline(always)]
    fn watch_hopper(&self, from: Square, between: B, check_info: &mut CheckInfo<B>) {
        let (blockers, own) = (between & self.occupied(), self.of_color(self.side));
        let is_cannon = self.board[from].is_some_and(|p| !self.tables.move_table(p).is_walked);
        if is_cannon && blockers.none() {
            // Any piece that comes between would be its screen.
            check_info.check_mask &= !between;
        } else if is_cannon && blockers.several() {
            if !blockers.without_first().several() {
                check_info.restricted |= blockers & own;
                check_info.hopper_squares |= blockers;
            }
        } else {
            check_info.hopper_squares |= between | B::single(from);
            check_info.restricted = own;
            check_info.in_check |=
                self.path_is_open(from, self.king(self.side), self.occupied(), Ends::CHECK);
        }
    }

    /// Keeps the targets to which a piece other than the king may legally go.
    #[inline(always)]
    pub(super) fn safe_targets(&self, from: Square, mut targets: B) -> B {
        let check_info = &self.state.check_info;
        if !check_info.restricted.has(from) {
            return targets & check_info.check_mask;
        }
        if check_info.guards_atomic_royal {
            return self.atomic_targets(from, targets);
        }
        targets = self.within_pins(from, self.king(self.side), targets & check_info.check_mask);
        if check_info.hopper_squares.any() {
            let all = check_info.in_check || check_info.hopper_squares.has(from);
            for to in (if all { targets } else { targets & check_info.hopper_squares }).squares() {
                if self.exposes_king(from, to, to) {
                    targets ^= B::single(to);
                }
            }
        }
        targets
    }

    #[inline(always)]
    pub(super) fn within_pins(&self, from: Square, king: Square, mut targets: B) -> B {
        for pinner in self.state.check_info.pinners.squares() {
            let Some(piece) = self.board[pinner] else { continue };
            let between = self.tables.move_table(piece).between(pinner, king);
            if between.has(from) {
                targets &= between | B::single(pinner);
            }
        }
        targets
    }

    /// Keeps those of the squares around the king on which it would not be in check.
    #[inline(always)]
    pub(super) fn unattacked(&self, squares: B) -> B {
        self.unattacked_from(self.king(self.side), squares)
    }

    #[inline(always)]
    pub(super) fn unattacked_from(&self, king: Square, mut squares: B) -> B {
        let enemy = !self.side;
        if squares.none() || self.tables.king_ignores_attacks {
            return squares;
        }
        let occupied = self.occupied() ^ B::single(king);
        let near = self.tables.king_zone_origins[enemy.index()].by_kind(king);
        for from in (self.standing_on(near) & self.of_color(enemy)).squares() {
            let Some(piece) = self.board[from] else { continue };
            let move_table = self.tables.move_table(piece);
            if !move_table.is_walked {
                squares &= !move_table.attacks(from, occupied);
                continue;
            }
            for to in (move_table.range[from] & squares).squares() {
                if self.path_is_open(from, to, occupied | B::single(to), Ends::CHECK) {
                    squares ^= B::single(to);
                }
            }
        }
        squares
    }
}
