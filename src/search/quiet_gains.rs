//! Moves that win something although they neither capture nor promote: a morph into a better
//! piece, an explosion on an empty square, and a castling that wins the game.

use super::constants::*;
use super::move_lists::rank;
use super::worker::SearchWorker;
use crate::board::Bitboard;
use crate::game::{Move, Stage};

impl<B: Bitboard> SearchWorker<'_, B> {
    #[inline(always)]
    pub fn is_quiet_gain(&self, mv: Move) -> bool {
        self.style.quiet_gainers.has(self.position.moved_piece(mv).kind())
            && !self.position.is_noisy(mv)
            && self.gain(mv) >= QUIET_GAIN
    }

    /// Appends each with its score.
    #[inline(never)]
    pub fn list_quiet_gains(&mut self, lists: usize) {
        self.generated.clear();
        self.position.list(Stage::Quiet, self.style.quiet_gainers, &mut self.generated);
        for index in 0..self.generated.len() {
            let mv = self.generated[index];
            if self.is_quiet_gain(mv) {
                let score = self.tunables.order_victim * self.gain(mv);
                self.lists[lists].ranked.push(rank(mv, score));
            }
        }
    }
}
