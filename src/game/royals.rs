//! The safety of royals in the games where pin masks cannot keep it: a side has several, or an
//! attack depends on more than which squares are occupied.

use super::view::BoardView;
use super::{Delta, Ending, Move, Outcome, Position};
use crate::board::{Bitboard, Color, Piece, Square};
use crate::rules::xbetza::Ends;

impl<B: Bitboard> Position<B> {
    /// A side's king, or all its several royals.
    #[inline(always)]
    pub fn royal_pieces(&self, color: Color) -> B {
        self.of_kinds(self.tables.royal_kinds) & self.of_color(color)
    }

    /// The pieces other than a king that a side may not leave attacked, each by itself.
    #[inline(always)]
    pub fn guarded_pieces(&self, color: Color) -> B {
        let Some(rule) = self.rules().several_royals else { return self.pseudo_royals(color) };
        let royals = self.royal_pieces(color);
        if rule.guards_each[color.index()] || !royals.several() { royals } else { B::EMPTY }
    }

    /// Whether the side to move would be out of check after some change.
    #[inline(always)]
    pub(super) fn royals_are_safe(&self, delta: &Delta<B>) -> bool {
        let (view, rules, us) = (BoardView::new(self, delta), self.rules(), self.side);
        let royals = view.of_kinds(self.tables.royal_kinds) & view.of_color(us);
        if royals.none() {
            // Giving up the last of several royals is a move, and loses.
            return !self.can_be_checked[us.index()];
        }
        match rules.several_royals {
            _ if rules.king_capture => true,
            Some(rule) if rule.guards_each[us.index()] => {
                !royals.squares().any(|royal| view.can_remove(B::single(royal), !us))
            }
            _ => !view.can_remove(royals, !us),
        }
    }

    /// The tests for check on the way, which hold even for a royal that has a spare.
    pub(super) fn royal_passes_safely(&self, mv: Move) -> bool {
        let (piece, from, to) = (self.moved_piece(mv), mv.from(), mv.to());
        let is_safe = |square| self.is_safe_for_royal(piece, from, square);
        if let Some(castling) = mv.castling(self.side) {
            let view_after = self.delta(mv);
            let passed = castling.king_path().resized::<B>() & !B::single(to) | B::single(from);
            return passed.squares().all(is_safe)
                && !BoardView::new(self, &view_after).can_remove(B::single(to), !self.side);
        }
        let (rules, move_table) = (self.rules(), self.tables.move_table(piece));
        let ends = Ends::MOVE.with(Ends::ATTACK);
        let reaches =
            |unmoved| move_table.walked_targets(from, self.occupied(), unmoved, ends).has(to);
        let is_leap = move_table.has_first_moves
            && self.state.unmoved.has(from)
            && reaches(true)
            && !reaches(false);
        let passed = if move_table.ep_squares[from].any() {
            self.squares_passed(piece, mv)
        } else {
            B::EMPTY
        };
        passed.squares().all(is_safe)
            && !(is_leap && !rules.leap_in_check && !is_safe(from))
            && !(is_leap && rules.leap_needs_safe_way && !self.has_safe_way(from, to, &is_safe))
    }

    /// Whether a royal could stand on a square, whoever stands there now.
    fn is_safe_for_royal(&self, royal: Piece, from: Square, square: Square) -> bool {
        let removed = B::from_squares([from, square]) & self.occupied();
        let delta =
            Delta { removed, added: [Some((royal, square)), None, None], ..Delta::default() };
        !(BoardView::new(self, &delta).can_remove(B::single(square), !self.side)
            || self.rules().checks.bans_facing && self.kings_face(&delta))
    }

    /// Whether king steps lead to a square over safe ones, each nearer and none beyond the rectangle.
    fn has_safe_way(&self, from: Square, to: Square, is_safe: &impl Fn(Square) -> bool) -> bool {
        let geometry = &self.rules().geometry;
        let (file, rank) = (geometry.file(from), geometry.rank(from));
        let (x, y) = ((geometry.file(to) - file).signum(), (geometry.rank(to) - rank).signum());
        let steps = [(x, y), (x, 0), (0, y)].map(|(x, y)| geometry.at(file + x, rank + y));
        geometry.distance(from, to) <= 1
            || steps.into_iter().flatten().any(|step| {
                geometry.distance(step, to) < geometry.distance(from, to)
                    && is_safe(step)
                    && self.has_safe_way(step, to, is_safe)
            })
    }

    /// The side that has just moved is tested first.
    pub(super) fn outcome_by_royals(&self) -> Option<Outcome> {
        let loser = [!self.side, self.side].into_iter().find(|&c| self.royal_pieces(c).none())?;
        Some(Outcome { winner: Some(!loser), ending: Ending::LastRoyal })
    }
}
