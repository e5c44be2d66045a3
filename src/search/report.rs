//! What a search has found.

use std::fmt;
use std::time::Duration;

use crate::eval::network::OUTPUT_CENTIPAWNS;
use crate::game::{Move, Roll};

/// Of a win, a draw and a loss, in thousandths, for the side to move.
pub type WdlChances = [u16; 3];

#[derive(Clone, Debug, Default)]
pub struct Report {
    pub depth: u32,
    /// The iteration was stopped after it had found a new best move, so the score is a lower bound.
    pub is_partial: bool,
    /// The longest line looked at, in plies.
    pub seldepth: u32,
    /// Moves made, by all threads.
    pub nodes: u64,
    pub time: Duration,
    /// How much of the transposition table this search has filled, in thousandths.
    pub hash_full: u32,
    /// Best first; or one for each face, in a dice game searched without a roll.
    /// Empty if there is no legal move.
    pub lines: Vec<PvLine>,
}

#[derive(Clone, Debug)]
pub struct PvLine {
    pub score: Score,
    /// In a dice game, the mover's expected result from 0 to 1.
    pub win: Option<f64>,
    pub wdl: WdlChances,
    /// The roll that the first move is for.
    pub roll: Option<Roll>,
    /// Never empty.
    pub moves: Vec<Move>,
}

/// From the mover's side.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Score {
    Centipawns(i32),
    /// Moves to a forced win of any kind; negative for a loss.
    Mate(i32),
}

#[cfg(feature = "service")]
impl Score {
    pub fn to_json(self) -> serde_json::Value {
        match self {
            Score::Centipawns(value) => serde_json::json!({ "cp": value }),
            Score::Mate(moves) => serde_json::json!({ "mate": moves }),
        }
    }
}

impl PvLine {
    /// The mover's expected result, from 0 to 1.
    pub fn expected_result(&self) -> f64 {
        self.win.unwrap_or(match self.score {
            Score::Centipawns(value) => {
                1.0 / (1.0 + (-f64::from(value) / f64::from(OUTPUT_CENTIPAWNS)).exp())
            }
            Score::Mate(moves) => f64::from(moves > 0),
        })
    }
}

impl Report {
    pub fn best_move(&self) -> Option<Move> {
        self.lines.first().map(|line| line.moves[0])
    }

    /// The reply that the search expects.
    pub fn ponder_move(&self) -> Option<Move> {
        self.lines.first()?.moves.get(1).copied()
    }

    pub fn nodes_per_second(&self) -> u64 {
        (self.nodes as f64 / self.time.as_secs_f64().max(1e-6)) as u64
    }
}

impl fmt::Display for Score {
    /// `+0.35`, `#4` or `#-4`.
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(&match *self {
            Score::Centipawns(value) => format!("{:+.2}", f64::from(value) / 100.0),
            Score::Mate(moves) => format!("#{moves}"),
        })
    }
}
