//! Forward pruning: of whole nodes before their moves are tried, and of single moves.

use super::constants::*;
use super::node::{Node, NodeType, ScoredMove};
use super::offers::is_offer;
use super::picker::MovePicker;
use super::tt::{Bound, TtEntry};
use super::value::{WIN_BOUND, is_decisive};
use super::worker::SearchWorker;
use crate::board::Bitboard;
use crate::game::Move;

impl<B: Bitboard> SearchWorker<'_, B> {
    /// Reverse futility pruning for a node so far above beta that it need not be evaluated.
    pub fn lazy_reverse_futility_pruning(&self, node: &Node) -> Option<i32> {
        if node.is_pv()
            || node.excluded.is_some()
            || node.depth > self.tunables.rfp_depth
            || is_decisive(node.beta)
        {
            return None;
        }
        let margin = self.tunables.lazy_rfp_margin + self.tunables.rfp_per_ply * (node.depth - 1);
        let lazy = self
            .lazy_eval(node)
            .filter(|lazy| lazy - margin >= node.beta && self.has_non_pawns())?;
        Some((lazy + node.beta) / 2)
    }

    /// A value for a node that is very likely outside its window.
    pub fn prune_node(&mut self, node: &Node) -> Option<i32> {
        let may_prune =
            !node.is_pv() && !node.is_forced && node.excluded.is_none() && self.selective;
        if !may_prune || is_decisive(node.beta) || self.is_stalemated_without_pieces() {
            return None;
        }
        if self.style.has_duties && self.position.must_drop() {
            return None;
        }
        if !self.style.has_null_move {
            return self.reverse_futility_pruning(node);
        }
        self.reverse_futility_pruning(node)
            .or_else(|| self.razoring(node))
            .or_else(|| self.null_move_pruning(node))
            .or_else(|| self.probcut(node))
    }

    #[inline(always)]
    fn has_non_pawns(&self) -> bool {
        self.position.has_non_pawns(self.position.side_to_move())
    }

    /// With only pawns left, having no move is a real risk that no evaluation sees.
    #[inline(always)]
    pub fn is_stalemated_without_pieces(&self) -> bool {
        (!self.has_non_pawns() || self.style.ends_without_moves) && !self.position.has_legal_move()
    }

    /// RFP: an evaluation far above beta will stay there.
    fn reverse_futility_pruning(&self, node: &Node) -> Option<i32> {
        let margin = self.tunables.rfp_per_ply * (node.depth - i32::from(node.improving)) + 12;
        (node.depth <= self.tunables.rfp_depth && node.estimate - margin >= node.beta)
            .then_some((node.estimate + node.beta) / 2)
    }

    /// Far below alpha, only captures can help.
    fn razoring(&mut self, node: &Node) -> Option<i32> {
        if node.depth > self.tunables.razor_depth
            || node.estimate + self.tunables.razor_per_ply * node.depth > node.alpha
            || node.alpha > 2000
        {
            return None;
        }
        Some(self.qsearch(node.alpha, node.beta, NodeType::All))
            .filter(|&value| value <= node.alpha)
    }

    /// NMP: if even passing is good enough, some move will be, except in zugzwang.
    fn null_move_pruning(&mut self, node: &Node) -> Option<i32> {
        let is_worth_trying = node.depth >= self.tunables.nmp_depth
            && node.estimate >= node.beta + self.tunables.nmp_margin * (10 - node.depth).max(0) / 8
            && self.stack(1).current != Some(Move::PASS)
            && self.ply >= self.nmp_min_ply
            && self.has_non_pawns()
            && !node.tt_entry.is_some_and(|entry| entry.is_at_most(node.beta - 1));
        if !is_worth_trying {
            return None;
        }
        let surplus = ((node.estimate - node.beta) / self.tunables.nmp_surplus_per_ply).min(3);
        let depth =
            node.depth - self.tunables.nmp_reduction - node.depth / NMP_DEPTH_PER_PLY - surplus;
        self.make_null();
        let value = -self.search(-node.beta, 1 - node.beta, depth, node.node_type.of_child());
        self.unmake();
        if value < node.beta || self.counter.aborted {
            return None;
        }
        self.null_move_verification(node, depth).then_some(if is_decisive(value) {
            node.beta
        } else {
            value
        })
    }

    /// Confirms a null move's cutoff by a real search, where zugzwang would be likely or costly.
    fn null_move_verification(&mut self, node: &Node, depth: i32) -> bool {
        // Where stalemate or baring wins, a side with few pieces is often in zugzwang.
        let rules = self.position.rules();
        let is_likely = (rules.stalemate_loses() || !rules.baring.is_empty())
            && self.position.of_color(self.position.side_to_move()).count() <= 3;
        if node.depth < NMP_VERIFICATION_DEPTH && !is_likely || self.nmp_min_ply > 0 {
            return true;
        }
        self.nmp_min_ply = self.ply + depth.max(1) as usize;
        let value = self.search(node.beta - 1, node.beta, depth.max(1), NodeType::All);
        self.nmp_min_ply = 0;
        value >= node.beta
    }

    /// ProbCut: a capture that is far above beta in a shallow search will be above it in a deep one.
    fn probcut(&mut self, node: &Node) -> Option<i32> {
        let (beta, depth) =
            (node.beta + self.tunables.probcut_margin, node.depth - PROBCUT_REDUCTION);
        let is_ruled_out = |entry: TtEntry| entry.depth > depth && entry.value < beta;
        if node.depth < self.tunables.probcut_depth
            || self.style.has_duck
            || is_decisive(beta)
            || node.tt_entry.is_some_and(is_ruled_out)
        {
            return None;
        }
        let mut picker = MovePicker::noisy(2 * self.ply, node.tt_move, beta - node.eval);
        while let Some(capture) = picker.next(self) {
            self.make(capture);
            let mut value = -self.qsearch(-beta, 1 - beta, NodeType::All);
            if value >= beta {
                value = -self.search(-beta, 1 - beta, depth, node.node_type.of_child());
            }
            self.unmake();
            if self.counter.aborted {
                return None;
            }
            if value >= beta {
                let entry = node.tt_entry(value, Bound::Lower, depth + 1);
                self.store(TtEntry { best: Some(capture), ..entry });
                return Some(value);
            }
        }
        None
    }

    /// Whether a piece could have turned over, and lost nothing by it.
    #[inline(always)]
    pub fn declines_a_free_promotion(&self, mv: Move) -> bool {
        let (position, outgrown) = (&self.position, self.style.outgrown);
        !outgrown.is_empty()
            && mv.is_plain()
            && position.piece_at(mv.from()).is_some_and(|piece| {
                outgrown.has(piece.kind())
                    && position.tables().piece(piece).promotes_from.has(mv.from())
                    && !position.arrivals(piece, mv).without(piece.kind()).is_empty()
            })
    }

    /// Whether a move is too late, too hopeless or too costly to search.
    pub fn prune_move(&self, node: &Node, scored: &ScoredMove, picker: &mut MovePicker) -> bool {
        if node.best_value <= -WIN_BOUND
            || !self.selective
            || node.is_forced && self.position.is_bikjang()
        {
            return false;
        }
        let ScoredMove { mv, is_noisy, history } = *scored;
        // When a quicker mate is being sought, material says nothing.
        let seeks_mate = node.alpha >= WIN_BOUND;
        // Late move pruning (LMP).
        let divisor = if node.improving { 16 } else { 32 };
        let most_moves =
            (self.tunables.lmp_base + node.depth * node.depth) * self.breadth / divisor;
        if node.move_count >= most_moves && !(seeks_mate && node.depth > 1) {
            picker.skip_quiets();
        }
        if seeks_mate {
            return false;
        }
        if self.declines_a_free_promotion(mv) {
            return true;
        }
        // SEE pruning of captures, promotions and checks.
        if is_noisy {
            let threshold = self.tunables.see_noisy_per_ply * node.depth - history / 64;
            return !picker.gave_good_capture() && !self.see_ge(mv, threshold.min(0));
        }
        if self.is_threat(mv) {
            return !self.see_ge(mv, self.tunables.see_noisy_per_ply * node.depth);
        }
        if self.style.has_offers && is_offer(&self.position, mv) {
            return false;
        }
        // Futility pruning.
        let lmr_depth = self.lmr_depth(node, history);
        if !node.is_forced
            && lmr_depth <= self.tunables.futility_depth
            && node.eval
                + self.tunables.futility_base
                + self.tunables.futility_per_ply * lmr_depth
                + history / 256
                <= node.alpha
        {
            picker.skip_quiets();
            return true;
        }
        // History pruning, and SEE pruning of quiet moves.
        node.depth <= self.tunables.history_pruning_depth
            && history < self.tunables.history_pruning_per_ply * node.depth
            || !self.see_ge(mv, self.tunables.see_quiet_per_ply_squared * lmr_depth * lmr_depth)
    }
}
