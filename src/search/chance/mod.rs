//! Search for games with dice: expectiminimax over expected results.

mod node;
#[cfg(test)]
mod tests;

use std::cmp::Reverse;

use super::counter::NodeCounter;
use super::report::{PvLine, Report, Score};
use super::shared::{SharedSearch, conclude};
use super::wdl;
use crate::board::Bitboard;
use crate::eval::{CERTAIN, EvalCache};
use crate::game::{Move, Roll};
use node::ChanceSearch;

/// Each depth takes several times the last, so begin one only early in the plan.
const EFFORT: f64 = 0.6;
/// An expected result is also shown in centipawns, this many for tenfold odds.
const CENTIPAWNS_PER_DECADE: f64 = 400.0;

/// The moves that one roll allows, best first, each with its value.
struct Choice {
    roll: Roll,
    moves: Vec<(Move, i32)>,
}

/// Searches until a limit is reached. Only the main thread has a `progress` to call.
pub fn iterative_deepening<B: Bitboard>(
    shared: &SharedSearch<'_, B>,
    cache: &mut EvalCache,
    counter: NodeCounter<'_>,
    mut progress: Option<&mut dyn FnMut(&Report)>,
) -> Report {
    let mut search = ChanceSearch::new(shared, cache, counter);
    let guess = search.evaluate();
    let wanted = if shared.limits.roll.is_some() { shared.settings.multi_pv as usize } else { 1 };
    let rolls = Roll::all().filter(|&roll| shared.limits.roll.is_none_or(|rolled| rolled == roll));
    let choice = |roll| {
        let mut moves = shared.limits.restrict(shared.position.legal_moves_for(Some(roll)));
        shared.handicap.overlook_at_root(shared.position.key(), &mut moves, wanted);
        moves.sort_by_key(|&first| Reverse(search.order_score(first)));
        if progress.is_none() {
            // Helpers fill the TT from the other end.
            moves[1..].reverse();
        }
        Choice { roll, moves: moves.into_iter().map(|first| (first, guess)).collect() }
    };
    let mut choices: Vec<Choice> = rolls.map(choice).collect();
    let mut completed = None;
    for depth in 1..=search.counter.time_manager.depth {
        choices
            .iter_mut()
            .for_each(|choice| rank_moves(&mut search, &mut choice.moves, wanted, depth));
        if let Some(progress) = &mut progress {
            let report = report(shared, &mut search.counter, &choices, wanted, depth);
            if search.counter.aborted {
                return conclude(completed, report, progress);
            }
            progress(completed.insert(report));
            let (time_manager, signals) = (search.counter.time_manager, search.counter.signals);
            let is_won = choices.iter().all(|choice| choice.moves[0].1 == CERTAIN);
            let is_forced =
                choices.len() == 1 && choices[0].moves.len() == 1 && time_manager.is_timed(signals);
            let is_enough =
                shared.limits.enough_nodes.is_some_and(|enough| search.counter.nodes >= enough);
            if is_won || is_forced || is_enough || time_manager.soft_limit_reached(signals, EFFORT)
            {
                break;
            }
        }
        search.counter.poll();
        if search.counter.aborted {
            break;
        }
    }
    completed.unwrap_or_default()
}

/// Brings the best `wanted` moves to the front, in order and with exact values.
fn rank_moves<B: Bitboard>(
    search: &mut ChanceSearch<'_, B>,
    moves: &mut [(Move, i32)],
    wanted: usize,
    depth: i32,
) {
    for index in 0..moves.len() {
        let bar = if index < wanted { -CERTAIN - 1 } else { moves[wanted - 1].1 };
        let value = search.value_after(moves[index].0, bar, CERTAIN + 1, depth);
        if search.counter.aborted {
            return;
        }
        if value > bar {
            moves[index].1 = value;
            let place = moves[..index.min(wanted)].partition_point(|other| other.1 >= value);
            moves[place..=index].rotate_right(1);
        }
    }
}

fn report<B: Bitboard>(
    shared: &SharedSearch<'_, B>,
    counter: &mut NodeCounter<'_>,
    choices: &[Choice],
    wanted: usize,
    depth: i32,
) -> Report {
    let lines = choices.iter().flat_map(|choice| {
        choice.moves.iter().take(wanted).map(|&(first, value)| {
            let win = 0.5 + 0.5 * f64::from(value) / f64::from(CERTAIN);
            let mut after = shared.position.clone();
            after.make(first);
            let takes_king = !after.has_king(after.side_to_move());
            let score =
                if takes_king { Score::Mate(1) } else { Score::Centipawns(centipawns(win)) };
            // What follows depends on rolls that nobody knows yet.
            let wdl = wdl::of_expected_result(win);
            PvLine { score, wdl, win: Some(win), roll: Some(choice.roll), moves: vec![first] }
        })
    });
    shared.report(counter, depth, depth as usize, lines.collect())
}

fn centipawns(win: f64) -> i32 {
    let win = win.clamp(1e-4, 1.0 - 1e-4);
    (CENTIPAWNS_PER_DECADE * (win / (1.0 - win)).log10()).round() as i32
}
