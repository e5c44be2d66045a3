//! Singular extensions, with double and negative extensions and multi-cut.

use super::constants::*;
use super::node::{Node, NodeType};
use super::tt::TtEntry;
use super::value::{WIN_BOUND, is_decisive};
use super::worker::SearchWorker;
use crate::board::Bitboard;
use crate::game::Move;

/// What a search without the TT move shows.
pub enum Singularity {
    /// The plies to add for the move, or to take off.
    Extend(i32),
    /// Other moves fail high as well, so the node has this value.
    MultiCut(i32),
}

impl<B: Bitboard> SearchWorker<'_, B> {
    /// Extends the TT move if no other comes near it.
    pub fn singular_extension(&mut self, node: &Node, mv: Move) -> Singularity {
        let is_candidate = |entry: &TtEntry| {
            node.depth >= self.tunables.singular_depth
                && entry.best == Some(mv)
                && entry.depth + 3 >= node.depth
                && entry.is_at_least(1 - WIN_BOUND)
                && !is_decisive(entry.value)
        };
        let is_allowed = self.selective && (self.ply as i32) < 2 * self.root_depth;
        let Some(entry) = node.tt_entry.filter(|entry| is_allowed && is_candidate(entry)) else {
            return Singularity::Extend(0);
        };
        let (beta, depth) =
            (entry.value - SINGULAR_MARGIN_PER_PLY * node.depth, (node.depth - 1) / 2);
        let node_type = if node.is_pv() { NodeType::All } else { node.node_type };
        let others = self.search_node(beta - 1, beta, depth, node_type, Some(mv));
        if others < beta {
            let is_double = !node.is_pv()
                && others < beta - self.tunables.double_extension_margin
                && self.stack(0).double_extensions < MOST_DOUBLE_EXTENSIONS;
            self.stack_mut(0).double_extensions += u8::from(is_double);
            Singularity::Extend(1 + i32::from(is_double))
        } else if beta >= node.beta {
            Singularity::MultiCut(beta)
        } else if entry.value >= node.beta || node.node_type == NodeType::Cut {
            Singularity::Extend(-2)
        } else {
            Singularity::Extend(0)
        }
    }
}
