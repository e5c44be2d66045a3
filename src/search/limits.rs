//! What a search is asked to do.

use std::time::Duration;

use super::tunables::Tunables;
use crate::game::{Move, Roll};

/// The search ends at the first limit that it reaches. With none it runs until it is stopped
/// or has nothing left to find.
#[derive(Clone, Debug, Default)]
pub struct Limits {
    pub depth: Option<u32>,
    pub nodes: Option<u64>,
    /// Begin no new depth after this many nodes.
    pub enough_nodes: Option<u64>,
    /// Use this long, less the move overhead.
    pub move_time: Option<Duration>,
    pub clock: Option<Clock>,
    /// Stop on finding a win in at most this many moves.
    pub mate: Option<u32>,
    /// Tell the time by counting nodes at this rate, or at 0 by the processor time used. Either way
    /// the time that is reported is processor time.
    pub nodes_per_second: Option<u64>,
    /// Consider only these moves; all, if none of them is legal.
    pub search_moves: Vec<Move>,
    /// The die. A dice game searched without it gives one line for each face.
    pub roll: Option<Roll>,
    /// Do not finish until stopped.
    pub infinite: bool,
    /// Do not finish, or start the clock, until stopped or told that the guess was right.
    pub ponder: bool,
}

impl Limits {
    /// Keeps those of the legal moves that are to be considered.
    pub(super) fn restrict(&self, mut legal: Vec<Move>) -> Vec<Move> {
        if legal.iter().any(|mv| self.search_moves.contains(mv)) {
            legal.retain(|mv| self.search_moves.contains(mv));
        }
        legal
    }
}

/// The clock of the side to move.
#[derive(Clone, Copy, Debug, Default)]
pub struct Clock {
    pub remaining: Duration,
    pub increment: Duration,
    /// The moves to make, this one included, before more time is added.
    pub moves_to_go: Option<u32>,
}

/// The options that last from one search to the next.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Settings {
    pub hash_mb: u32,
    pub threads: u32,
    pub multi_pv: u32,
    /// Milliseconds kept back from each move for the host's delays.
    pub move_overhead: u32,
    pub skill: u32,
    /// Play at `elo` instead of at `skill`.
    pub limits_strength: bool,
    pub elo: u32,
    /// Use a network, where the game or the evaluation file has one.
    pub network: bool,
    pub tunables: Tunables,
}

impl Settings {
    pub const FULL_SKILL: u32 = 20;

    pub fn is_weakened(&self) -> bool {
        self.limits_strength || self.skill < Self::FULL_SKILL
    }
}

impl Default for Settings {
    fn default() -> Self {
        Settings {
            hash_mb: 16,
            threads: 1,
            multi_pv: 1,
            move_overhead: 10,
            skill: Self::FULL_SKILL,
            limits_strength: false,
            elo: 1500,
            network: true,
            tunables: Tunables::default(),
        }
    }
}
