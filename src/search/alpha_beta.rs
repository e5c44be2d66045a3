//! Principal variation search (PVS), one named step after another.

use super::constants::*;
use super::node::{Node, NodeType, ScoredMove};
use super::picker::MovePicker;
use super::singular::Singularity;
use super::tt::Bound;
use super::value::{DRAW, is_decisive, mate_in};
use super::worker::SearchWorker;
use crate::board::Bitboard;
use crate::game::Move;

impl<B: Bitboard> SearchWorker<'_, B> {
    /// The value of the position for the side to move, or a bound if it lies outside the window.
    #[inline(always)]
    pub fn search(&mut self, alpha: i32, beta: i32, depth: i32, node_type: NodeType) -> i32 {
        if depth <= 0 {
            self.qsearch(alpha, beta, node_type)
        } else {
            self.search_node(alpha, beta, depth, node_type, None)
        }
    }

    pub fn search_node(
        &mut self,
        alpha: i32,
        beta: i32,
        depth: i32,
        node_type: NodeType,
        excluded: Option<Move>,
    ) -> i32 {
        let mut node = Node { excluded, ..Node::new(alpha, beta, depth, node_type) };
        if excluded.is_none()
            && let Some(value) = self.early_cutoff(&mut node)
        {
            return value;
        }
        if let Some(value) = self.lazy_reverse_futility_pruning(&node) {
            return value;
        }
        self.set_up_node(&mut node);
        if self.style.extends_forced && node.is_forced && excluded.is_none() {
            node.depth += self.forced_extension();
        }
        self.hindsight(&mut node);
        if let Some(value) = self.prune_node(&node) {
            return value;
        }
        node.improving |= !node.is_forced && node.eval >= node.beta;
        self.internal_iterative_reduction(&mut node);
        self.search_moves(&mut node)
    }

    /// The value of a node that needs neither an evaluation nor a move.
    #[inline(always)]
    pub fn early_cutoff(&mut self, node: &mut Node) -> Option<i32> {
        self.pv[self.ply].clear();
        self.seldepth = self.seldepth.max(self.ply);
        if let Some(value) = self.terminal_value() {
            return Some(value);
        }
        // Mate distance pruning.
        node.alpha = node.alpha.max(-mate_in(self.ply));
        node.beta = node.beta.min(mate_in(self.ply + self.style.quickest_win));
        if node.alpha >= node.beta {
            return Some(node.alpha);
        }
        let value = self.tt_cutoff(node)?;
        self.stack_mut(0).best = node.tt_move;
        Some(value)
    }

    /// Probes the transposition table, and keeps what it has in the node.
    #[inline(always)]
    fn tt_cutoff(&self, node: &mut Node) -> Option<i32> {
        let entry = if node.uses_tt() { self.probe()? } else { return None };
        (node.tt_entry, node.tt_move) = (Some(entry), entry.best);
        node.tt_pv |= entry.tt_pv;
        if let Some(tt_move) = entry.best {
            self.prefetch(tt_move);
        }
        let is_enough =
            !node.is_pv() && entry.depth >= node.depth && entry.settles(node.alpha, node.beta);
        let is_sound = self.selective || is_decisive(entry.value) && entry.bound == Bound::Exact;
        (is_enough && is_sound).then_some(entry.value)
    }

    /// The move loop.
    fn search_moves(&mut self, node: &mut Node) -> i32 {
        let (first_alpha, lists) =
            (node.alpha, 2 * self.ply + usize::from(node.excluded.is_some()));
        let mut picker = MovePicker::all(lists, node.tt_move, self.stack(0).killer, self.rows());
        self.lists[lists].tried.clear();
        while let Some(mv) = picker.next(self) {
            if Some(mv) == node.excluded {
                continue;
            }
            node.move_count += 1;
            let scored = self.with_history(mv);
            if self.prune_move(node, &scored, &mut picker) {
                continue;
            }
            let extension = match self.singular_extension(node, mv) {
                Singularity::Extend(plies) => plies,
                Singularity::MultiCut(value) => return value,
            };
            let (mv, value) = if self.style.has_duck {
                self.search_placements(node, mv, &mut move |worker, node, mv| {
                    worker.search_move(node, &ScoredMove { mv, ..scored }, extension)
                })
            } else {
                (mv, self.search_move(node, &scored, extension))
            };
            if self.counter.aborted {
                return DRAW;
            }
            if self.update_best(node, mv, value) {
                self.stack_mut(0).cutoffs += 1;
                break;
            }
            self.lists[lists].tried.push(mv);
        }
        if node.move_count == 0 {
            return if node.excluded.is_some() { node.alpha } else { self.value_without_moves() };
        }
        node.best_value = self.soften(node.best_value, node.beta, node.depth);
        self.update_histories(node, first_alpha, lists);
        if node.excluded.is_none() {
            let bound = Bound::of(node.best_value, first_alpha, node.beta);
            let entry = node.tt_entry(node.best_value, bound, node.depth);
            self.update_correction_history(node, &entry);
            self.store(entry);
        }
        node.best_value
    }

    /// Searches a move as cheaply as will do: with LMR, then with a null window, then in full.
    #[inline(always)]
    pub fn search_move(&mut self, node: &Node, scored: &ScoredMove, extension: i32) -> i32 {
        let (alpha, mut depth) = (node.alpha, node.depth - 1 + extension);
        let is_killer = Some(scored.mv) == self.stack(0).killer;
        let tt_move_is_noisy = node.tt_move.is_some_and(|tt_move| self.position.is_noisy(tt_move));
        self.make(scored.mv);
        let mut value = alpha + 1;
        if node.depth >= 2 && node.move_count > 1 + i32::from(node.is_pv()) && self.selective {
            let reduction = self.lmr(node, scored, is_killer, tt_move_is_noisy) / PLY;
            let reduced = (depth - reduction).min(depth).max(1);
            self.parent_mut().reduction = depth - reduced;
            value = -self.search(-alpha - 1, -alpha, reduced, NodeType::Cut);
            self.parent_mut().reduction = 0;
            // The re-search goes a ply deeper for a move that is far better than the rest.
            if value > alpha && reduced < depth {
                let margin = self.tunables.lmr_deeper_margin + 2 * depth;
                depth += i32::from(value > node.best_value + margin && self.ply > 1);
                value = -self.search(-alpha - 1, -alpha, depth, node.node_type.of_child());
            }
        } else if !node.is_pv() || node.move_count > 1 {
            value = -self.search(-alpha - 1, -alpha, depth, node.node_type.of_child());
        }
        if node.is_pv() && value > alpha {
            value = -self.search(-node.beta, -alpha, depth, NodeType::Pv);
        }
        self.unmake();
        value
    }

    /// Draws a fail-high value towards beta, the more the shallower its search, since it may owe much to pruning.
    #[inline(always)]
    pub fn soften(&self, value: i32, beta: i32, depth: i32) -> i32 {
        if value < beta || !self.selective || is_decisive(value) || is_decisive(beta) {
            return value;
        }
        (value * depth + beta) / (depth + 1)
    }

    /// Takes in a move's value, and says whether it is a beta cutoff.
    #[inline(always)]
    pub fn update_best(&mut self, node: &mut Node, mv: Move, value: i32) -> bool {
        node.best_value = node.best_value.max(value);
        if value > node.alpha {
            (node.alpha, node.best) = (value, Some(mv));
            self.stack_mut(0).best = node.best;
            if node.is_pv() {
                self.update_pv(mv);
            }
        }
        value >= node.beta
    }
}
