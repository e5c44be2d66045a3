//! Games in which a side that can capture must.

use super::sink::MoveFinder;
use super::{Move, MoveSink, Position, Stage};
use crate::board::{Bitboard, KindSet, Piece, Square, cpu};

/// Counts all moves, and the captures among them.
struct CaptureCounter<B> {
    enemies: B,
    all: u32,
    captures: u32,
}

impl<B: Bitboard> MoveSink<B> for CaptureCounter<B> {
    #[inline(always)]
    fn add(&mut self, found: Move) {
        self.all += 1;
        self.captures += u32::from(found.is_en_passant() || self.enemies.has(found.to()));
    }

    #[inline(always)]
    fn add_from(&mut self, _: Square, targets: B) {
        self.all += targets.count();
        self.captures += (targets & self.enemies).count();
    }

    #[inline(always)]
    fn add_steps(&mut self, _: i32, targets: B) {
        self.add_from(Square(0), targets);
    }
}

impl<B: Bitboard> Position<B> {
    /// Whether every legal move is a capture, because some capture is legal.
    #[inline(always)]
    pub fn must_capture(&self) -> bool {
        self.state.check_info.must_capture
    }

    /// Narrows the check mask to the enemy's pieces, if any can be taken.
    #[inline(always)]
    pub(super) fn force_capture(&mut self) {
        if self.can_capture() {
            self.state.check_info.must_capture = true;
            self.state.check_info.check_mask &= self.of_color(!self.side);
        }
    }

    /// The number of replies to some moves, in a game without passing. Counting them shows whether
    /// a capture is forced, so that need not be found out first.
    #[inline(never)]
    pub(super) fn count_forced_replies(&mut self, moves: &[Move]) -> u64 {
        cpu::fastest(
            #[inline(always)]
            || {
                let mut total = 0;
                for &mv in moves {
                    self.make_before_turn_rules(mv);
                    self.apply_safety_and_goals();
                    let mut counter =
                        CaptureCounter { enemies: self.of_color(!self.side), all: 0, captures: 0 };
                    self.generate(Stage::All, KindSet::ALL, B::EMPTY, &mut counter);
                    total += u64::from(if counter.captures > 0 {
                        counter.captures
                    } else {
                        counter.all
                    });
                    self.unmake_inline();
                }
                total
            },
        )
    }

    #[inline(always)]
    fn can_capture(&self) -> bool {
        let (tables, us) = (&*self.tables, self.side);
        let (occupied, enemies) = (self.occupied(), self.of_color(!us));
        // Only legal captures are given en passant squares.
        if self.state.ep_squares.any() {
            return true;
        }
        if self.can_be_checked[us.index()]
            || tables.may_need_trial
            || (self.state.unmoved & tables.first_movers).any()
            || self.rules().king_capture
        {
            return self.has_legal_capture();
        }
        let pawns = self.pieces(us, tables.pawns.kind) & tables.pawns.orthodox[us.index()];
        let (left, right) = tables.pawns.diagonals(pawns, us);
        if ((left | right) & enemies).any() {
            return true;
        }
        let mut is_in_doubt = false;
        for kind in tables.kinds {
            let piece = tables.piece(Piece::new(us, kind));
            for from in (self.pieces(us, kind) & !pawns).squares() {
                if (piece.move_table.attacks(from, occupied) & enemies).any() {
                    // A promotion may have no choice on offer.
                    if !piece.promotes_from.has(from) && !piece.move_table.is_walked {
                        return true;
                    }
                    is_in_doubt = true;
                }
            }
        }
        is_in_doubt && self.has_legal_capture()
    }

    #[inline(never)]
    fn has_legal_capture(&self) -> bool {
        let mut finder = MoveFinder::new(|mv| self.victim(mv).is_some());
        self.generate_by_trial(Stage::Noisy, KindSet::ALL, &mut finder);
        finder.found
    }
}
