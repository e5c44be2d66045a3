//! Janggi's ways to end a game: bikjang, shuttling and points.

use super::{Delta, Move, Position};
use crate::board::{Bitboard, Color, Piece};

/// The ban on shuttling looks at this many of a side's moves.
const SHUTTLE_MOVES: usize = 5;

impl<B: Bitboard> Position<B> {
    /// Whether the kings face each other, so that the side to move must part them or pass.
    #[inline(always)]
    pub fn is_bikjang(&self) -> bool {
        self.state.check_info.is_bikjang
    }

    /// Whether the kings would stand on one open line after some change, where a rule asks.
    #[inline(always)]
    pub(super) fn kings_face(&self, delta: &Delta<B>) -> bool {
        let Some(lines) = &self.tables.king_lines else { return false };
        let (us, king) = (self.side, Piece::new(self.side, self.tables.royal));
        let moved = delta.added().find(|added| added.0 == king).map(|added| added.1);
        self.has_king(!us)
            && (moved.is_some() || self.has_king(us))
            && lines
                .slide(self.king(!us), delta.occupied(self.occupied()))
                .has(moved.unwrap_or(self.king(us)))
    }

    /// A search's null move closes the repetition window, and does not count.
    #[inline(always)]
    pub(super) fn bikjang_was_accepted(&self) -> bool {
        self.is_bikjang()
            && self.state.repeat_window > 0
            && self.history.last().is_some_and(|before| before.check_info.is_bikjang)
    }

    /// Whether the last move has put a piece on one square for the third time in five turns.
    pub(super) fn has_shuttled(&self) -> bool {
        let window = self.history.len().min(self.state.halfmove_clock as usize);
        let state = |ago: usize| {
            if ago == 0 { &self.state } else { &self.history[self.history.len() - ago] }
        };
        if window < 2 * (SHUTTLE_MOVES - 1)
            || usize::from(self.state.repeat_window) < 2 * (SHUTTLE_MOVES - 1)
        {
            return false;
        }
        // One pass, just before the last move, does not break the run.
        let has_passed = state(2).last_move == Some(Move::PASS);
        let turns = (0..=window).step_by(2).take(SHUTTLE_MOVES + usize::from(has_passed));
        let mut moves =
            turns.clone().filter(|&ago| !(has_passed && ago == 2)).map(|ago| state(ago).last_move);
        let Some(last) = moves.next().flatten().filter(|last| last.is_plain()) else {
            return false;
        };
        let back = Move::new(last.to(), last.from());
        let was_forced = |ago: usize| ago < window && state(ago + 1).check_info.in_check;
        moves.by_ref().take(3).eq([back, last, back].map(Some))
            && moves
                .next()
                .flatten()
                .is_some_and(|first| !first.is_pass() && first.to() == last.to())
            && turns.clone().last().is_some_and(|ago| state(ago).captured.is_none())
            && !turns.into_iter().any(was_forced)
            && self.board[last.to()].is_some_and(|piece| self.can_reach_enemy_palace(piece))
    }

    /// Kings and guards cannot, and may shuttle.
    fn can_reach_enemy_palace(&self, piece: Piece) -> bool {
        let (rules, color) = (self.rules(), piece.color());
        let region = |kind, color: Color| rules.piece(kind).regions.mobility[color.index()];
        rules.royal.is_none_or(|king| (region(piece.kind(), color) & region(king, !color)).any())
    }

    /// The side that is ahead on points, with so many half points more for Black.
    pub fn leader_on_points(&self, komi: u8) -> Option<Color> {
        let half_points = |(piece, _): (Piece, _)| {
            2 * piece.color().sign() * i32::from(self.rules().piece(piece.kind()).points)
        };
        let lead = self.piece_list().map(half_points).sum::<i32>() - i32::from(komi);
        Color::BOTH.into_iter().find(|color| color.sign() * lead > 0)
    }
}
