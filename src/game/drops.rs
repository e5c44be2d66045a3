//! Drops.

use super::turn::Turn;
use super::view::BoardView;
use super::{Move, MoveSink, Position, Stage};
use crate::board::{Bitboard, Kind, KindSet, Piece, Square};
use crate::rules::xbetza::Ends;

impl<B: Bitboard> Position<B> {
    #[inline(always)]
    pub(super) fn add_drops(&self, kinds: KindSet, sink: &mut impl MoveSink<B>) {
        if self.in_hand(self.side).is_empty() {
            return;
        }
        let open = self.open_to_drops(self.tables.board);
        for kind in self.droppable().common(kinds) {
            sink.add_drops(kind, self.drop_targets(kind, open));
        }
    }

    /// Hands the legal drops to a sink.
    #[inline(always)]
    pub fn generate_drops(&self, sink: &mut impl MoveSink<B>) {
        if self.turn() == Turn::Direct && self.tables.drops_by_turn {
            self.add_drops(KindSet::ALL, sink);
        } else if self.turn() == Turn::ByTrial {
            let mut moves = Vec::new();
            self.list(Stage::Quiet, KindSet::ALL, &mut moves);
            moves.into_iter().filter(|mv| mv.dropped().is_some()).for_each(|mv| sink.add(mv));
        }
    }

    /// [`Position::key_after`] for a game with hands.
    #[inline(never)]
    pub fn key_after_with_hands(&self, mv: Move) -> u64 {
        let (zobrist, piece, to) = (&self.tables.zobrist, self.moved_piece(mv), mv.to());
        let change = |held: Piece, by: i16| {
            let count = self.count_in_hand(held);
            zobrist.hand(held, count) ^ zobrist.hand(held, count.wrapping_add_signed(by))
        };
        let key = self.key_after(mv);
        if mv.dropped().is_some() {
            return key
                ^ zobrist.piece(piece, to)
                ^ change(self.tables.piece(piece).dropped_from, -1);
        }
        let arriving = mv.promotion().map_or(piece, |kind| Piece::new(self.side, kind));
        let gain = self.board[to].and_then(|victim| self.hand_gain(victim, to));
        key ^ zobrist.piece(piece, to)
            ^ zobrist.piece(arriving, to)
            ^ gain.map_or(0, |g| change(g, 1))
    }

    /// Whether a drop is allowed, the rules that need a trial aside.
    pub(super) fn may_drop(&self, kind: Kind, to: Square) -> bool {
        self.tables.drops_by_turn
            && to.index() < B::SQUARES
            && kind.index() == usize::from(kind.0)
            && self.droppable().has(kind)
            && self.drop_targets(kind, self.open_to_drops(B::single(to))).any()
    }

    /// The kinds in hand, and their other faces where those may be dropped.
    #[inline(always)]
    fn droppable(&self) -> KindSet {
        let mut kinds = self.in_hand(self.side);
        for kind in kinds.common(self.tables.two_faced) {
            kinds = self.rules().turned_over(kind).map_or(kinds, |face| kinds.with(face));
        }
        kinds
    }

    /// Those of some squares that are empty, and on which a new piece leaves the king out of check.
    #[inline(always)]
    fn open_to_drops(&self, squares: B) -> B {
        let check_info = &self.state.check_info;
        let mut open = squares & check_info.check_mask & !self.occupied();
        if check_info.hopper_squares.any() {
            let doubtful =
                if check_info.in_check { open } else { open & check_info.hopper_squares };
            for to in doubtful.squares() {
                let occupied = self.occupied() | B::single(to);
                if self.is_checked_on(self.king(self.side), self.side, occupied, B::EMPTY) {
                    open ^= B::single(to);
                }
            }
        }
        open
    }

    #[inline(always)]
    fn drop_targets(&self, kind: Kind, open: B) -> B {
        let tables = self.tables.piece(Piece::new(self.side, kind));
        let targets = open & tables.drop_region;
        if tables.has_drop_limits { self.within_drop_limits(kind, targets) } else { targets }
    }

    /// Applies the limits on numbers, and the bans on mate by a drop, and on a king dropped into check.
    fn within_drop_limits(&self, kind: Kind, mut targets: B) -> B {
        let (us, piece) = (self.side, Piece::new(self.side, kind));
        let Some(drops) = &self.rules().drops else { return targets };
        let held = self.tables.piece(piece).dropped_from;
        let limits = self.rules().piece(held.kind()).drop_limits;
        let own = self.of_kinds(self.tables.piece(held).same_type) & self.of_color(us);
        if let Some(most) = limits.file {
            targets &= if most == 0 { B::EMPTY } else { !self.files_holding(own, most) };
        }
        let (dark, all) = (self.tables.dark_squares, self.tables.board);
        for (squares, most) in [(dark, limits.shade), (!dark, limits.shade), (all, limits.board)] {
            if most.is_some_and(|most| (own & squares).count() >= most.into()) {
                targets &= !squares;
            }
        }
        for split in drops.split_by_shade {
            targets &= self.room_for_split(split, kind);
        }
        if drops.bans_mate_by.has(kind) && self.can_be_checked[(!us).index()] {
            let mut origins = self.tables.origins[us.index()].by_kind(self.king(!us))[kind.index()];
            if self.tables.odd_attackers.has(kind) {
                origins = targets;
            }
            let mates = (targets & origins).squares().filter(|&to| self.drop_mates(piece, to));
            targets ^= B::from_squares(mates);
        }
        if kind == self.tables.royal && !self.tables.king_ignores_attacks {
            let is_safe = |&to: &Square| {
                !self.is_checked_on(to, us, self.occupied() | B::single(to), B::EMPTY)
            };
            targets = B::from_squares(targets.squares().filter(is_safe));
        }
        targets
    }

    #[inline(always)]
    fn files_holding(&self, pieces: B, count: u8) -> B {
        let mut full = B::EMPTY;
        for square in pieces.squares() {
            let file = self.tables.files[square];
            if count == 1 || (file & pieces).count() >= count.into() {
                full |= file;
            }
        }
        full
    }

    #[cold]
    fn drop_mates(&self, piece: Piece, to: Square) -> bool {
        let (them, king) = (!self.side, self.king(!self.side));
        let (occupied, drop) = (self.occupied() | B::single(to), Move::drop(piece.kind(), to));
        let checks = match self.tables.has_odd_attacks {
            false => self.tables.move_table(piece).reaches(to, king, occupied, false, Ends::CHECK),
            true => BoardView::new(self, &self.delta(drop)).piece_can_remove(piece, to, king),
        };
        // Without pin masks illegal drops get here too, and each would have its replies searched.
        if !checks || self.tables.tries_royals && !self.royals_are_safe(&self.delta(drop)) {
            return false;
        }
        // Most such checks are answered by the king's taking the piece.
        let king_moves = self.tables.move_table(Piece::new(them, self.tables.royal));
        let is_taken = !self.tables.may_need_trial
            && king_moves.attacks(king, occupied).has(to)
            && !self.is_checked_on(to, them, occupied ^ B::single(king), B::EMPTY);
        !is_taken && {
            let after = self.after(drop);
            after.goal().is_none() && !after.has_legal_move()
        }
    }
}
