//! What the threads of one search, and whoever started it, tell each other.

use std::sync::atomic::{AtomicBool, AtomicU64, AtomicUsize, Ordering::Relaxed};
use std::sync::{Arc, Condvar, Mutex, OnceLock, PoisonError};
use std::time::Duration;

use web_time::Instant;

use super::limits::Limits;

pub struct Signals {
    started: Stopwatch,
    /// How long after the start the mover's clock started: at once, or on a ponder hit.
    clock_started: OnceLock<Duration>,
    stop: AtomicBool,
    /// The caller's own way to stop it.
    cancelled: Option<Arc<AtomicBool>>,
    nodes: AtomicU64,
    root_moves_left: AtomicUsize,
    change: (Mutex<()>, Condvar),
}

enum Stopwatch {
    Wall(Instant),
    #[cfg(feature = "cli")]
    Processor(cpu_time::ProcessTime),
}

impl Stopwatch {
    fn start(limits: &Limits) -> Stopwatch {
        match limits.nodes_per_second {
            #[cfg(feature = "cli")]
            Some(_) => cpu_time::ProcessTime::try_now()
                .map_or(Stopwatch::Wall(Instant::now()), Stopwatch::Processor),
            _ => Stopwatch::Wall(Instant::now()),
        }
    }
}

impl Signals {
    pub fn new(limits: &Limits) -> Signals {
        Signals {
            started: Stopwatch::start(limits),
            clock_started: if limits.ponder { OnceLock::new() } else { Duration::ZERO.into() },
            stop: AtomicBool::new(false),
            cancelled: None,
            nodes: AtomicU64::new(0),
            root_moves_left: AtomicUsize::new(0),
            change: (Mutex::new(()), Condvar::new()),
        }
    }

    pub fn cancelled_by(self, flag: Arc<AtomicBool>) -> Signals {
        Signals { cancelled: Some(flag), ..self }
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
    pub fn wait_for_release(&self, infinite: bool) {
        let must_wait =
            |_: &mut ()| !self.is_stopped() && (infinite || self.on_the_clock().is_none());
        let guard = self.change.0.lock().unwrap_or_else(PoisonError::into_inner);
        drop(self.change.1.wait_while(guard, must_wait));
    }

    pub fn is_stopped(&self) -> bool {
        self.stop.load(Relaxed) || self.cancelled.as_ref().is_some_and(|flag| flag.load(Relaxed))
    }

    pub fn elapsed(&self) -> Duration {
        match self.started {
            Stopwatch::Wall(started) => started.elapsed(),
            #[cfg(feature = "cli")]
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
