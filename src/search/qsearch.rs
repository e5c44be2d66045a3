//! Quiescence search: plays out captures, so that only quiet positions are evaluated.

use super::constants::*;
use super::node::{Node, NodeType};
use super::picker::MovePicker;
use super::tt::Bound;
use super::value::{DRAW, WIN_BOUND};
use super::worker::SearchWorker;
use crate::board::Bitboard;
use crate::eval::KING_VALUE;
use crate::game::Move;

/// What to do with a move once a quiescence search has used its budget.
enum PastBudget {
    Search,
    Skip,
    Stop,
}

impl<B: Bitboard> SearchWorker<'_, B> {
    #[inline(always)]
    pub fn qsearch(&mut self, alpha: i32, beta: i32, node_type: NodeType) -> i32 {
        self.qsearch_began = self.counter.nodes;
        self.qsearch_at(alpha, beta, 0, node_type)
    }

    /// Sets the nodes that each quiescence search of an iteration may take. The first iteration
    /// shares a fixed number among the root's moves, so that it ends soon in any position.
    pub fn budget_qsearch(&mut self, depth: i32, root_moves: usize) {
        let share = if depth == 1 { QSEARCH_FIRST_ITERATION / root_moves as u64 } else { u64::MAX };
        self.qsearch_budget = share.clamp(1, QSEARCH_NODES);
    }

    /// A first iteration that is out of time hurries, since a glance at every move is safer than a
    /// good look at a few.
    pub fn hurry_qsearch_if_late(&mut self) {
        if self.counter.time_manager.hard_limit_reached(self.counter.signals) {
            self.qsearch_budget = self.qsearch_budget.min(QSEARCH_NODES_WHEN_LATE);
        }
    }

    /// `depth` counts down from 0.
    fn qsearch_at(&mut self, alpha: i32, beta: i32, depth: i32, node_type: NodeType) -> i32 {
        let mut node = Node::new(alpha, beta, depth, node_type);
        if let Some(value) = self.early_cutoff(&mut node) {
            return value;
        }
        let must_look = !self.selective && self.position.rules().stalemate_loses();
        if self.is_stalemated_without_pieces() || must_look && !self.position.has_legal_move() {
            return self.value_without_moves();
        }
        let is_far = |lazy: &i32| {
            lazy + self.tunables.lazy_fail_low <= node.alpha
                || lazy - self.tunables.lazy_fail_high >= node.beta
        };
        match self.lazy_eval(&node).filter(is_far) {
            Some(eval) => (node.eval, node.estimate) = (eval, eval),
            None => self.static_eval(&mut node),
        }
        self.stack_mut(0).eval = node.eval;
        let mut picker = if node.is_forced {
            MovePicker::all(2 * self.ply, node.tt_move, None, self.rows())
        } else if node.estimate >= node.beta || !self.style.seeks_captures {
            // Stand pat.
            if node.uses_tt() {
                self.store_eval(&node);
            }
            return self.soften(node.estimate, node.beta, 1);
        } else {
            (node.best_value, node.alpha) = (node.estimate, node.alpha.max(node.estimate));
            let picker = MovePicker::noisy(2 * self.ply, node.tt_move, self.tunables.qsearch_see);
            picker.with_checks(depth == 0 && self.style.seeks_checks)
        };
        let mut has_searched = false;
        while let Some(mv) = picker.next(self) {
            node.move_count += 1;
            if node.best_value > -WIN_BOUND && self.prune_in_qsearch(&mut node, mv, &mut picker) {
                continue;
            }
            if self.counter.nodes - self.qsearch_began >= self.qsearch_budget {
                match self.past_budget(&mut node, mv, has_searched) {
                    PastBudget::Search => {}
                    PastBudget::Skip => continue,
                    PastBudget::Stop => return node.best_value,
                }
            }
            has_searched = true;
            let (mv, value) = if self.style.has_duck {
                self.search_placements(&mut node, mv, &mut Self::qsearch_move)
            } else {
                (mv, self.qsearch_move(&node, mv))
            };
            if self.counter.aborted {
                return DRAW;
            }
            if self.update_best(&mut node, mv, value) {
                break;
            }
        }
        if node.is_forced && node.move_count == 0 {
            return self.value_without_moves();
        }
        let bound = if node.best_value >= node.beta { Bound::Lower } else { Bound::Upper };
        if node.uses_tt() {
            self.store(node.tt_entry(node.best_value, bound, 0));
        }
        node.best_value
    }

    #[inline(always)]
    fn qsearch_move(&mut self, node: &Node, mv: Move) -> i32 {
        self.make(mv);
        let value = -self.qsearch_at(-node.beta, -node.alpha, node.depth - 1, node.node_type);
        self.unmake();
        value
    }

    /// Among many queens or hoppers the captures never run out. Past its budget the search only
    /// finishes the exchange in hand, and past twice that it stands pat even in check.
    #[cold]
    fn past_budget(&mut self, node: &mut Node, mv: Move, has_searched: bool) -> PastBudget {
        let may_go_on = self.counter.nodes - self.qsearch_began < 2 * self.qsearch_budget;
        if may_go_on && !has_searched {
            let is_forced = node.is_forced || self.is_recapture(mv);
            return if is_forced { PastBudget::Search } else { PastBudget::Skip };
        }
        if node.best_value <= -WIN_BOUND {
            // An evasion has not been tried, so this is no mate.
            let raw = self.raw_eval();
            node.best_value = self.corrected(raw);
        }
        PastBudget::Stop
    }

    fn is_recapture(&self, mv: Move) -> bool {
        self.stack(1).current.is_some_and(|last| last.to() == mv.to())
    }

    /// Whether a move is unlikely to matter, in a position that is known not to be lost.
    #[inline(always)]
    fn prune_in_qsearch(&self, node: &mut Node, mv: Move, picker: &mut MovePicker) -> bool {
        let position = &self.position;
        if node.is_forced {
            if position.must_capture() {
                return node.depth <= -QSEARCH_FORCED_PLIES;
            }
            if position.is_bikjang() {
                // Both answers must be seen: the pass that accepts it, and a move that declines it.
                return !mv.is_pass() && node.move_count > 2;
            }
            picker.skip_quiets();
            return !position.is_noisy(mv) || !self.see_ge(mv, self.tunables.qsearch_see);
        }
        if self.declines_a_free_promotion(mv) {
            return true;
        }
        let may_bare = !position.rules().baring.is_empty();
        if self.is_recapture(mv) || may_bare || self.is_threat(mv) {
            return false;
        }
        // Futility (delta) pruning, and move count pruning.
        let gain = self.gain(mv);
        let at_best = node.eval + self.tunables.qsearch_futility + gain;
        if gain >= KING_VALUE && self.style.has_threats {
            return false;
        }
        if at_best <= node.alpha {
            node.best_value = node.best_value.max(at_best);
        }
        at_best <= node.alpha || node.move_count > self.tunables.qsearch_moves
    }
}
