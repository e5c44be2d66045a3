//! Lazy SMP: every thread searches the same position, and they share only the transposition table.

use std::sync::atomic::{AtomicBool, Ordering};
use std::thread;

use super::chance;
use super::counter::NodeCounter;
use super::endgame_tables::SearchTables;
use super::limits::{Limits, Settings};
use super::memory::{STACK_BYTES, SearchMemory, ThreadMemory};
use super::report::Report;
use super::shared::SharedSearch;
use super::signals::Signals;
use super::skill::Handicap;
use super::style::SearchStyle;
use super::time_manager::TimeManager;
use super::worker::SearchWorker;
use crate::board::Bitboard;
use crate::eval::Model;
use crate::game::Position;

/// A search as its caller describes it.
pub struct SearchRequest<'a, B> {
    pub position: &'a Position<B>,
    pub model: &'a Model<B>,
    pub limits: &'a Limits,
    pub settings: &'a Settings,
    pub signals: &'a Signals,
    /// For the errors of a weak skill level.
    pub seed: u64,
}

/// Searches until a limit is reached, calling `progress` after each depth.
/// `memory` must have been prepared for this game and these settings.
pub fn run<B: Bitboard>(
    request: &SearchRequest<'_, B>,
    memory: &mut SearchMemory,
    progress: &mut dyn FnMut(&Report),
) -> Report {
    let &SearchRequest { position, model, limits, settings, signals, seed } = request;
    let legal = position.legal_moves_for(limits.roll);
    let (legal_moves, mut moves, table_set) =
        (legal.len(), limits.restrict(legal), memory.tables.clone());
    let tables = SearchTables::new(&table_set, position, settings, &mut moves);
    let (style, handicap) =
        (SearchStyle::of(position.tables(), model), Handicap::of(settings, seed));
    if !tables.solves_root {
        handicap.overlook_at_root(position.key(), &mut moves, settings.multi_pv as usize);
    }
    let (tt, threads) = memory.begin_search();
    let Some((main_memory, helper_memories)) =
        threads.split_first_mut().filter(|_| !moves.is_empty())
    else {
        return Report::default();
    };
    let shared = SharedSearch {
        position,
        model,
        limits,
        settings,
        tt,
        moves,
        legal_moves,
        tables,
        style,
        tunables: style.adapt(settings.tunables.scaled(model.score_scale())),
        handicap,
    };
    let (time_manager, finished) =
        (TimeManager::new(limits, settings, style.is_slow), AtomicBool::new(false));
    let work = |memory: &mut ThreadMemory, progress: Option<&mut dyn FnMut(&Report)>| {
        let counter = NodeCounter::new(signals, &time_manager, &finished);
        if position.rules().dice.is_some() {
            chance::iterative_deepening(&shared, &mut memory.cache, counter, progress)
        } else {
            SearchWorker::new(&shared, memory, counter).iterative_deepening(&shared, progress)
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
