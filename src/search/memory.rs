//! What the search keeps from one move to the next, as much of it as the system has room for.

use std::sync::Arc;

use super::history::History;
use super::limits::Settings;
use super::tt::TranspositionTable;
use crate::endgame::TableSet;
use crate::eval::EvalCache;
use crate::rules::Rules;

/// Enough for the deepest line, in a build without optimisation too.
pub const STACK_BYTES: usize = 16 << 20;
/// The address space that a thread takes as it runs: its stack, and with glibc a heap of its own.
const THREAD_BYTES: usize = STACK_BYTES + if cfg!(target_env = "gnu") { 64 << 20 } else { 2 << 20 };
/// The most that one thread's histories and caches fill.
const THREAD_TABLE_BYTES: u64 = 10 << 20;

#[derive(Default)]
pub struct SearchMemory {
    /// The endgame tables that the next search may use.
    pub tables: Arc<TableSet>,
    tt: TranspositionTable,
    threads: Vec<ThreadMemory>,
    /// What was last asked for, whether or not it could be had.
    megabytes: u32,
    thread_count: u32,
    /// The game that all this is about.
    rules: Option<Arc<Rules>>,
    is_used: bool,
}

pub(super) struct ThreadMemory {
    pub history: History,
    pub cache: EvalCache,
}

#[derive(Clone, Copy, Debug, thiserror::Error)]
pub enum Shortage {
    #[error("there is no memory for a hash table of {wanted} MB; using {size} MB")]
    Hash { wanted: u32, size: u32 },
    #[error("there is no memory for {wanted} threads; using {count}")]
    Threads { wanted: u32, count: u32 },
}

impl SearchMemory {
    /// Fits the memory to a game and the settings, and says what had to be made smaller.
    pub fn prepare(&mut self, rules: &Arc<Rules>, settings: &Settings) -> Vec<Shortage> {
        if !self.rules.as_ref().is_some_and(|known| Arc::ptr_eq(known, rules)) {
            let count = self.threads.drain(..).count();
            self.clear();
            self.rules = Some(rules.clone());
            self.threads.push(ThreadMemory::new(rules).expect("there is memory for one thread"));
            self.threads.extend((1..count).map_while(|_| ThreadMemory::new(rules)));
        }
        let hash = self.resize_tt(settings.hash_mb.max(1));
        hash.into_iter().chain(self.resize_threads(rules, settings.threads.max(1))).collect()
    }

    fn resize_tt(&mut self, wanted: u32) -> Option<Shortage> {
        if std::mem::replace(&mut self.megabytes, wanted) == wanted {
            return None;
        }
        self.tt = TranspositionTable::default();
        let _room_for_threads: Vec<_> = self.threads.iter().map(|_| room_for_a_thread()).collect();
        let sizes = std::iter::successors(Some(wanted), |size| (*size > 1).then_some(size / 2));
        let mut tables = sizes
            .filter(|&size| size == 1 || is_available(u64::from(size) << 20))
            .filter_map(|size| Some((size, TranspositionTable::with_megabytes(size)?)));
        let (size, tt) = tables.next().expect("there is memory for the smallest hash table");
        self.tt = tt;
        (size < wanted).then_some(Shortage::Hash { wanted, size })
    }

    fn resize_threads(&mut self, rules: &Rules, wanted: u32) -> Option<Shortage> {
        if std::mem::replace(&mut self.thread_count, wanted) == wanted {
            return None;
        }
        self.threads.truncate(wanted as usize);
        // A running thread cannot recover from a lack of memory, so each one's room is tried first.
        let mut rooms: Vec<_> = self.threads.iter().map(|_| room_for_a_thread()).collect();
        while self.threads.len() < wanted as usize
            && is_available(THREAD_TABLE_BYTES)
            && let Some(room) = room_for_a_thread()
            && let Some(memory) = ThreadMemory::new(rules)
        {
            rooms.push(Some(room));
            self.threads.push(memory);
        }
        let count = self.threads.len() as u32;
        (count < wanted).then_some(Shortage::Threads { wanted, count })
    }

    /// Forgets all earlier searches.
    pub fn clear(&mut self) {
        if std::mem::take(&mut self.is_used) {
            self.tt.clear();
            for ThreadMemory { history, cache } in &mut self.threads {
                history.clear();
                cache.clear();
            }
        }
    }

    pub(super) fn begin_search(&mut self) -> (&TranspositionTable, &mut [ThreadMemory]) {
        self.is_used = true;
        self.tt.begin_search();
        (&self.tt, &mut self.threads)
    }
}

impl ThreadMemory {
    fn new(rules: &Rules) -> Option<ThreadMemory> {
        Some(ThreadMemory { cache: EvalCache::default(), history: History::new(rules)? })
    }
}

/// Holds address space without touching it.
fn room_for_a_thread() -> Option<Vec<u8>> {
    let mut room = Vec::new();
    room.try_reserve_exact(THREAD_BYTES).ok()?;
    // The compiler would otherwise drop an allocation that nothing uses.
    Some(std::hint::black_box(room))
}

/// Linux grants more memory than it has, and then kills the process that touches it.
fn is_available(bytes: u64) -> bool {
    available_memory().is_none_or(|available| bytes <= available)
}

/// In bytes, if the system says.
#[cfg(feature = "cli")]
pub fn available_memory() -> Option<u64> {
    let mut system = sysinfo::System::new();
    system.refresh_memory_specifics(sysinfo::MemoryRefreshKind::nothing().with_ram());
    Some(system.available_memory()).filter(|&bytes| bytes > 0)
}

#[cfg(not(feature = "cli"))]
pub fn available_memory() -> Option<u64> {
    None
}
