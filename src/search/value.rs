//! The scale that alpha-beta works on: centipawns, with forced wins at the ends.

use super::report::Score;
use crate::board::Color;
use crate::game::{Ending, Outcome};

pub const MAX_PLY: usize = 200;
pub const DRAW: i32 = 0;
/// A win on the spot, by mate or any other rule; each ply on the way costs one.
pub const MATE: i32 = 32_000;
pub const INFINITE: i32 = MATE + 1;
/// Stands for a value that is not known.
pub const NO_VALUE: i32 = -INFINITE;
/// The least value that is a forced win of known length.
pub const MATE_BOUND: i32 = MATE - 2 * MAX_PLY as i32;
/// A win by the rules of repetition. The search takes one cycle for all that the rules ask, so it
/// knows who wins but not when.
const REPETITION_WIN: i32 = MATE_BOUND - 1;
/// The least value that is a win of either sort.
pub const WIN_BOUND: i32 = REPETITION_WIN - MAX_PLY as i32;
/// What a win by repetition is shown as, which is above any evaluation.
const REPETITION_CENTIPAWNS: i32 = 25_000;

pub fn mate_in(ply: usize) -> i32 {
    MATE - ply as i32
}

/// A win that comes so many plies after this one, if that is known and the scale has room for it.
pub fn win_in(ply: usize, more: Option<u16>) -> i32 {
    let total = more.map(|more| ply + usize::from(more)).filter(|&total| total <= 2 * MAX_PLY);
    total.map_or(REPETITION_WIN - ply as i32, mate_in)
}

pub fn is_mate(value: i32) -> bool {
    value.abs() >= MATE_BOUND
}

pub fn is_decisive(value: i32) -> bool {
    value.abs() >= WIN_BOUND
}

pub fn of_outcome(outcome: Outcome, side: Color, ply: usize) -> i32 {
    let by_repetition = matches!(
        outcome.ending,
        Ending::Repetition | Ending::PerpetualCheck | Ending::PerpetualChase | Ending::Shuttling
    );
    let win = if by_repetition { REPETITION_WIN } else { MATE } - ply as i32;
    outcome.winner.map_or(DRAW, |winner| if winner == side { win } else { -win })
}

/// The TT counts a win's plies from its position, not from the root.
pub fn to_tt(value: i32, ply: usize) -> i32 {
    if is_mate(value) && value != NO_VALUE {
        (value + value.signum() * ply as i32).clamp(-MATE, MATE)
    } else {
        value
    }
}

pub fn from_tt(value: i32, ply: usize) -> i32 {
    if is_mate(value) && value != NO_VALUE { value - value.signum() * ply as i32 } else { value }
}

pub fn to_score(value: i32) -> Score {
    if is_mate(value) {
        Score::Mate(value.signum() * ((MATE - value.abs() + 1) / 2))
    } else if is_decisive(value) {
        Score::Centipawns(value.signum() * REPETITION_CENTIPAWNS)
    } else {
        Score::Centipawns(value)
    }
}
