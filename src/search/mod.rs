//! Finds the best move: by alpha-beta, or with dice by expectiminimax.

mod budget;
mod chance;
mod deepening;
mod exchange;
mod history;
mod huge_pages;
mod limits;
mod memory;
mod meter;
mod node;
mod picker;
mod prover;
mod quiescence;
mod quiet_order;
mod report;
mod selectivity;
mod signals;
mod skill;
mod table;
#[cfg(test)]
mod tests;
mod tunables;
mod value;
mod worker;

use std::sync::atomic::{AtomicBool, Ordering};
use std::thread;

pub use limits::{Clock, Limits, Settings};
pub use memory::Memory;
pub use report::{Line, Report, Score};
pub use signals::Signals;

use crate::board::Bitboard;
use crate::eval::{Evaluator, Model};
use crate::game::{Move, Position};
use budget::Budget;
use memory::ThreadMemory;
use meter::Meter;
use skill::Misjudgement;
use table::Table;
use worker::Worker;

/// Enough for the deepest line, in a build without optimisation too.
pub const STACK_BYTES: usize = 16 << 20;

/// A search as its caller describes it.
pub struct Request<'a, B> {
    pub position: &'a Position<B>,
    pub evaluator: &'a Evaluator<B>,
    pub limits: &'a Limits,
    pub settings: &'a Settings,
    pub signals: &'a Signals,
}

/// What all threads of a search share.
struct Job<'a, B> {
    position: &'a Position<B>,
    model: &'a Model<B>,
    limits: &'a Limits,
    settings: &'a Settings,
    table: &'a Table,
    /// The moves to choose from.
    moves: Vec<Move>,
    /// How many there were before the limits left any out.
    legal_moves: usize,
    misjudgement: Misjudgement,
}

/// Searches until a limit is reached, calling `progress` after each depth.
/// `memory` must have been prepared for this game and these settings.
pub fn run<B: Bitboard>(
    request: &Request<'_, B>,
    memory: &mut Memory,
    progress: &mut dyn FnMut(&Report),
) -> Report {
    let &Request { position, evaluator, limits, settings, signals } = request;
    let (model, dice_model) = (evaluator.model(), evaluator.dice_model());
    let legal = position.legal_moves_for(limits.roll);
    let (legal_moves, moves) = (legal.len(), limits.restrict(legal));
    let (table, threads) = memory.begin_search();
    let Some((main_memory, helper_memories)) =
        threads.split_first_mut().filter(|_| !moves.is_empty())
    else {
        return Report::default();
    };
    let job = Job {
        position,
        model,
        limits,
        settings,
        table,
        moves,
        legal_moves,
        misjudgement: Misjudgement::at(settings.skill),
    };
    let (budget, finished) = (Budget::new(limits, settings), AtomicBool::new(false));
    let work = |memory: &mut ThreadMemory, progress: Option<&mut dyn FnMut(&Report)>| {
        let meter = Meter::new(signals, &budget, &finished);
        match dice_model {
            Some(dice_model) => chance::deepen(&job, dice_model, meter, progress),
            None => Worker::new(&job, memory, meter).deepen(&job, progress),
        }
    };
    let report = thread::scope(|scope| {
        for memory in helper_memories {
            let helper = thread::Builder::new().stack_size(STACK_BYTES);
            if let Err(error) = helper.spawn_scoped(scope, || work(memory, None)) {
                log::warn!("cannot start a search thread: {error}");
            }
        }
        let report = work(main_memory, Some(progress));
        finished.store(true, Ordering::Relaxed);
        report
    });
    Report { nodes: signals.nodes(), time: signals.elapsed(), ..report }
}

impl<B> Job<'_, B> {
    fn report(
        &self,
        meter: &mut Meter<'_>,
        depth: i32,
        deepest: usize,
        lines: Vec<Line>,
    ) -> Report {
        meter.share();
        Report {
            depth: depth as u32,
            deepest: deepest as u32,
            nodes: meter.signals.nodes(),
            time: meter.signals.elapsed(),
            hash_full: self.table.fullness(),
            lines,
        }
    }
}
