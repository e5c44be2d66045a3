//! Counts move sequences, to check the rules and to measure their speed.

use std::sync::atomic::{AtomicBool, Ordering};

use super::{Move, Position};
use crate::board::{Bitboard, cpu};
use crate::rules::Passing;

impl<B: Bitboard> Position<B> {
    /// The number of legal move sequences of a length, draws and baring aside.
    /// Once `stop` is set it gives up, and the count means nothing.
    pub fn perft(&mut self, depth: u32, stop: &AtomicBool) -> u64 {
        match depth {
            0 => 1,
            1 => self.legal_moves().len() as u64,
            _ => self.count_below(depth, &mut Vec::new(), stop),
        }
    }

    fn count_below(&mut self, depth: u32, moves: &mut Vec<Move>, stop: &AtomicBool) -> u64 {
        if stop.load(Ordering::Relaxed) {
            return 0;
        }
        let start = moves.len();
        self.list_all(moves);
        let is_plain = self.rules().passing == [Passing::Never; 2] && !self.tables.has_rare_rules;
        if depth == 2 && self.rules().must_capture && is_plain {
            let total = self.count_forced_replies(&moves[start..]);
            moves.truncate(start);
            return total;
        }
        let total = cpu::fastest(
            #[inline(always)]
            || {
                let mut total = 0;
                for index in start..moves.len() {
                    self.make_inline(moves[index]);
                    total += if depth == 2 {
                        self.count_all()
                    } else {
                        self.count_below(depth - 1, moves, stop)
                    };
                    self.unmake_inline();
                }
                total
            },
        );
        moves.truncate(start);
        total
    }
}
