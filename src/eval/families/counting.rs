//! A count under way, as in makruk: a lead is worth only what can be made of it in time.

use crate::board::Bitboard;
use crate::eval::Model;
use crate::game::Position;

/// A lead in centipawns times the plies that it usually takes to mate with it.
const LEAD_TIMES_PLIES: i64 = 30_000;
const FEWEST_PLIES: i64 = 8;
const MOST_PLIES: i64 = 60;

impl<B: Bitboard> Model<B> {
    /// Fades a score to a draw as the plies left fall short of those that it needs. A position's key
    /// does not hold the count, so this is no part of the evaluation that a search stores.
    #[inline(never)]
    pub fn within_count(&self, position: &Position<B>, score: i32) -> i32 {
        let Some(count) = position.rare_state().count else { return score };
        let (left, score) = (i64::from(count.limit.saturating_sub(count.plies)), i64::from(score));
        let needed = (LEAD_TIMES_PLIES / score.abs().max(1)).clamp(FEWEST_PLIES, MOST_PLIES);
        (score * left.pow(2) / (left.pow(2) + needed.pow(2))) as i32
    }
}
