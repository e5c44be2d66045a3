//! What the threads of one search, and whoever started it, tell each other.

use std::sync::atomic::{AtomicBool, AtomicU64, AtomicUsize, Ordering::Relaxed};
use std::sync::{Condvar, Mutex, OnceLock, PoisonError};
use std::time::{Duration, Instant};

use cpu_time::ProcessTime;

use super::Limits;

pub struct Signals {
    started: Stopwatch,
    /// How long after the start the mover's clock started: at once, or on a ponder hit.
    clock_started: OnceLock<Duration>,
    stop: AtomicBool,
    nodes: AtomicU64,
    root_moves_left: AtomicUsize,
    change: (Mutex<()>, Condvar),
}

enum Stopwatch {
    Wall(Instant),
    Processor(ProcessTime),
}

impl Signals {
    pub fn new(limits: &Limits) -> Signals {
        let processor = limits.nodes_per_second.and_then(|_| ProcessTime::try_now().ok());
        Signals {
            started: processor
                .map_or_else(|| Stopwatch::Wall(Instant::now()), Stopwatch::Processor),
            clock_started: if limits.ponder { OnceLock::new() } else { Duration::ZERO.into() },
            stop: AtomicBool::new(false),
            nodes: AtomicU64::new(0),
            root_moves_left: AtomicUsize::new(0),
            change: (Mutex::new(()), Condvar::new()),
        }
    }

    pub fn stop(&self) {
        self.stop.store(true, Relaxed);
        self.announce();
    }

    pub fn ponder_hit(&self) {
        self.clock_started.get_or_init(|| self.elapsed());
        self.announce();
    }

    fn announce(&self) {
        let _waiter_is_asleep = self.change.0.lock();
        self.change.1.notify_all();
    }

    /// Blocks for as long as the result must be held back.
    pub fn wait_for_leave(&self, infinite: bool) {
        let must_wait =
            |_: &mut ()| !self.is_stopped() && (infinite || self.on_the_clock().is_none());
        let guard = self.change.0.lock().unwrap_or_else(PoisonError::into_inner);
        drop(self.change.1.wait_while(guard, must_wait));
    }

    pub fn is_stopped(&self) -> bool {
        self.stop.load(Relaxed)
    }

    pub fn elapsed(&self) -> Duration {
        match self.started {
            Stopwatch::Wall(started) => started.elapsed(),
            Stopwatch::Processor(started) => started.elapsed(),
        }
    }

    /// The time charged to the mover; `None` while pondering.
    pub fn on_the_clock(&self) -> Option<Duration> {
        self.clock_started.get().map(|&started| self.elapsed().saturating_sub(started))
    }

    pub fn nodes(&self) -> u64 {
        self.nodes.load(Relaxed)
    }

    /// The first moves that the depth in hand has yet to try.
    pub fn root_moves_left(&self) -> usize {
        self.root_moves_left.load(Relaxed)
    }

    pub fn set_root_moves_left(&self, moves: usize) {
        self.root_moves_left.store(moves, Relaxed);
    }

    pub fn add_nodes(&self, nodes: u64) {
        self.nodes.fetch_add(nodes, Relaxed);
    }
}
