//! What the search knows about one node while it is there.

use super::tt::{Bound, TtEntry};
use super::value::{INFINITE, NO_VALUE};
use crate::game::Move;

/// What a node is expected to be.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum NodeType {
    /// On the principal variation: its exact value is wanted.
    Pv,
    /// It will fail high.
    Cut,
    /// It will fail low.
    All,
}

impl NodeType {
    /// For a child that is searched with a null window.
    pub fn of_child(self) -> NodeType {
        if self == NodeType::Cut { NodeType::All } else { NodeType::Cut }
    }
}

pub struct Node {
    pub alpha: i32,
    pub beta: i32,
    pub depth: i32,
    pub node_type: NodeType,
    /// The move that a singular search leaves out.
    pub excluded: Option<Move>,
    pub tt_entry: Option<TtEntry>,
    pub tt_move: Option<Move>,
    pub tt_pv: bool,
    /// It is in check, must capture or has some other duty, so that no static evaluation holds.
    pub is_forced: bool,
    pub raw_eval: i32,
    /// The corrected static evaluation, and the same made more exact by the TT.
    pub eval: i32,
    pub estimate: i32,
    /// The evaluation is better than at this side's last turn.
    pub improving: bool,
    pub best_value: i32,
    pub best: Option<Move>,
    /// The number of moves looked at so far.
    pub move_count: i32,
}

impl Node {
    pub fn new(alpha: i32, beta: i32, depth: i32, node_type: NodeType) -> Node {
        Node {
            alpha,
            beta,
            depth,
            node_type,
            excluded: None,
            tt_entry: None,
            tt_move: None,
            tt_pv: node_type == NodeType::Pv,
            is_forced: false,
            raw_eval: NO_VALUE,
            eval: NO_VALUE,
            estimate: NO_VALUE,
            improving: false,
            best_value: -INFINITE,
            best: None,
            move_count: 0,
        }
    }

    pub fn is_pv(&self) -> bool {
        self.node_type == NodeType::Pv
    }

    /// Past the first capture of quiescence search, waiting for the TT costs more than it saves.
    pub fn uses_tt(&self) -> bool {
        self.depth >= 0
    }

    pub fn tt_entry(&self, value: i32, bound: Bound, depth: i32) -> TtEntry {
        TtEntry { best: self.best, value, eval: self.raw_eval, depth, bound, tt_pv: self.tt_pv }
    }
}

/// A move about to be searched.
pub struct ScoredMove {
    pub mv: Move,
    pub is_noisy: bool,
    pub history: i32,
}
