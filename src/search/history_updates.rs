//! What a finished node teaches the killers and the histories.

use super::node::{Node, NodeType, ScoredMove};
use super::tt::TtEntry;
use super::value::is_decisive;
use super::worker::{SearchWorker, StackEntry};
use crate::board::Bitboard;
use crate::game::Move;

impl<B: Bitboard> SearchWorker<'_, B> {
    #[inline(always)]
    pub fn with_history(&self, mv: Move) -> ScoredMove {
        let (piece, is_noisy) = (self.position.moved_piece(mv), self.position.is_noisy(mv));
        let history = if is_noisy {
            self.history.noisy(piece, mv, self.position.victim(mv))
        } else {
            self.history.quiet(piece, mv, &self.rows())
        };
        ScoredMove { mv, is_noisy, history }
    }

    pub fn update_histories(&mut self, node: &Node, first_alpha: i32, lists: usize) {
        if let Some(best) = node.best {
            self.bonus_and_malus(best, lists, node.depth + i32::from(node.eval <= first_alpha));
        } else if node.excluded.is_none() && node.node_type != NodeType::All {
            // An unexpected fail low: the opponent's move has done better than it was thought to.
            self.update_parent_history(self.tunables.history_bonus(node.depth) * 7 / 8);
        }
    }

    /// A bonus for the best move, and a malus for those tried in vain.
    fn bonus_and_malus(&mut self, best: Move, lists: usize, depth: i32) {
        let (bonus, rows) = (self.tunables.history_bonus(depth), self.rows());
        let best_is_quiet = !self.position.is_noisy(best);
        if best_is_quiet {
            self.stack_mut(0).killer = Some(best);
        }
        let others = self.lists[lists].tried.iter().filter(|&&other| other != best);
        for (mv, bonus) in others.map(|&other| (other, -bonus)).chain([(best, bonus)]) {
            let piece = self.position.moved_piece(mv);
            if self.position.is_noisy(mv) {
                self.history.update_noisy(piece, mv, self.position.victim(mv), bonus);
            } else if best_is_quiet {
                self.history.update_quiet(piece, mv, &rows, bonus);
            }
        }
    }

    /// For the move that led here, if it was quiet.
    #[inline(always)]
    pub fn update_parent_history(&mut self, bonus: i32) {
        if let StackEntry { current: Some(last), quiet_mover: Some(piece), .. } = *self.stack(1) {
            let rows = [self.stack(2).row, self.stack(3).row, self.stack(5).row];
            self.history.update_quiet(piece, last, &rows, bonus);
        }
    }

    /// Learns the static evaluation's error, if the search's `result` bounds it in a quiet position.
    pub fn update_correction_history(&mut self, node: &Node, result: &TtEntry) {
        let is_quiet =
            !node.is_forced && node.best.is_none_or(|best| !self.position.is_noisy(best));
        if is_quiet && !is_decisive(result.value) && result.settles(node.eval, node.eval) {
            let (rows, error) = (self.rows(), result.value - node.eval);
            self.history.update_correction(&self.position, &rows, error, node.depth);
        }
    }
}
