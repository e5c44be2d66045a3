//! The lists that a move picker works in, and how the best move is taken from one.

use crate::board::cpu;
use crate::game::Move;

/// A ply's lists. They keep their memory from node to node.
#[derive(Default)]
pub struct MoveLists {
    /// The score above the packed move, so that the largest number is the best move.
    pub ranked: Vec<i64>,
    /// The captures that SEE has put off.
    pub bad_noisy: Vec<Move>,
    /// The moves that were searched and were not best.
    pub tried: Vec<Move>,
}

#[inline(always)]
pub fn rank(mv: Move, score: i32) -> i64 {
    i64::from(score) << 32 | i64::from(Move::pack(Some(mv)))
}

#[inline(always)]
pub fn unrank(entry: i64) -> Option<(Move, i32)> {
    Some((Move::unpack(entry as u32)?, (entry >> 32) as i32))
}

/// Most nodes use a few moves of many, so this beats sorting.
#[inline(always)]
pub fn take_best(ranked: &mut Vec<i64>) -> Option<(Move, i32)> {
    let best = if ranked.len() > 8 {
        cpu::fastest(
            #[inline(always)]
            || {
                // Two passes that the compiler can turn into vector code.
                let (last, best) =
                    (ranked.pop()?, ranked.iter().fold(i64::MIN, |best, &other| best.max(other)));
                let filler = last.min(best);
                ranked
                    .iter_mut()
                    .for_each(|other| *other = if *other == best { filler } else { *other });
                Some(last.max(best))
            },
        )?
    } else {
        let mut best = ranked.pop()?;
        for other in ranked {
            (best, *other) = (best.max(*other), best.min(*other));
        }
        best
    };
    unrank(best)
}
