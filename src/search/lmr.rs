//! Reductions: late move reductions (LMR), their correction in hindsight, and IIR.

use super::constants::*;
use super::node::{Node, NodeType, ScoredMove};
use super::value::NO_VALUE;
use super::worker::{SearchWorker, StackEntry};
use crate::board::Bitboard;

impl<B: Bitboard> SearchWorker<'_, B> {
    /// The reduction, in parts of a ply, for a move that has just been made.
    #[inline(always)]
    pub fn lmr(
        &self,
        node: &Node,
        scored: &ScoredMove,
        is_killer: bool,
        tt_move_is_noisy: bool,
    ) -> i32 {
        let terms = [
            (!node.tt_pv, self.tunables.lmr_non_pv),
            (node.is_pv(), -self.tunables.lmr_non_pv),
            (node.node_type == NodeType::Cut, self.tunables.lmr_cut_node),
            (!node.improving, self.tunables.lmr_not_improving),
            (tt_move_is_noisy && !scored.is_noisy, self.tunables.lmr_noisy_tt_move),
            (self.position.in_check(), self.tunables.lmr_check),
            (scored.is_noisy, self.tunables.lmr_noisy),
            (is_killer, self.tunables.lmr_killer),
            (self.stack(0).cutoffs > LMR_CUTOFF_COUNT, self.tunables.lmr_many_cutoffs),
        ];
        let adjustment: i32 =
            terms.iter().map(|&(applies, amount)| i32::from(applies) * amount).sum();
        let for_offers = if self.style.has_offers { self.lmr_with_offers(node) } else { 0 };
        self.base_lmr(node, scored.history) + adjustment + for_offers - self.tunables.lmr_non_pv / 2
    }

    #[inline(always)]
    fn lmr_with_offers(&self, node: &Node) -> i32 {
        match node.is_forced {
            true => self.tunables.lmr_forced_capture,
            false => self.tunables.lmr_offer * i32::from(self.position.must_capture()),
        }
    }

    /// About the depth to which LMR will have the node's current move searched.
    #[inline(always)]
    pub fn lmr_depth(&self, node: &Node, history: i32) -> i32 {
        (node.depth - self.base_lmr(node, history) / PLY).max(0)
    }

    #[inline(always)]
    fn base_lmr(&self, node: &Node, history: i32) -> i32 {
        let log = |number: i32| self.lmr_logs[number.clamp(0, 63) as usize];
        self.tunables.lmr_base + log(node.depth) * log(node.move_count)
            - history / self.tunables.lmr_history_divisor
    }

    /// The evaluation now shows what a quiet move has done for its maker, which corrects both its
    /// history and the reduction that it was given.
    pub fn hindsight(&mut self, node: &mut Node) {
        let StackEntry { eval: before, reduction, .. } = *self.stack(1);
        if node.is_forced || before == NO_VALUE || node.excluded.is_some() {
            return;
        }
        let gain = -node.eval - before;
        if node.tt_entry.is_none() {
            let bonus = (gain + self.tunables.tempo_swing) * self.tunables.history_per_centipawn;
            self.update_parent_history(bonus.clamp(-EVAL_BONUS_LIMIT, EVAL_BONUS_LIMIT));
        }
        if reduction >= self.tunables.hindsight_reduction && gain > 0 {
            node.depth += 1;
        } else if reduction > 0 && node.depth >= 2 && gain < -self.tunables.hindsight_loss {
            node.depth -= 1;
        }
    }

    /// IIR: a node that should have a TT move and has none is not worth its full depth.
    pub fn internal_iterative_reduction(&self, node: &mut Node) {
        let expects_tt_move = node.excluded.is_none() && node.node_type != NodeType::All;
        if node.depth >= self.tunables.iir_depth
            && node.tt_move.is_none()
            && expects_tt_move
            && self.selective
        {
            node.depth -= 1;
        }
    }
}
