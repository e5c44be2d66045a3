//! Counts one thread's nodes, and notices when it must stop.

use std::sync::atomic::{AtomicBool, Ordering::Relaxed};
use std::time::Duration;

use super::signals::Signals;
use super::time_manager::TimeManager;

/// The first iteration may take this many nodes past the limits, so that no move is played unseen.
/// Only a clock that cannot afford them ends it sooner.
const GRACE_NODES: u64 = 2000;
/// The limits are polled about this often, however slow a node is, and after this many nodes at most.
const POLL_INTERVAL: (Duration, u64) = (Duration::from_micros(500), 256);

pub struct NodeCounter<'a> {
    pub signals: &'a Signals,
    pub time_manager: &'a TimeManager,
    /// This thread's count, and how much of it the shared count has been given.
    pub nodes: u64,
    shared: u64,
    next_poll: u64,
    /// Moves made that are not counted as nodes, and the number at which the clock is next polled.
    other_work: u64,
    next_clock_poll: u64,
    /// When this thread began, by [`Signals::elapsed`].
    began: Duration,
    is_in_grace: bool,
    /// Once set, every value that the search returns is to be thrown away.
    pub aborted: bool,
    /// Tells helper threads that the main one has finished.
    finished: &'a AtomicBool,
}

impl<'a> NodeCounter<'a> {
    pub fn new(
        signals: &'a Signals,
        time_manager: &'a TimeManager,
        finished: &'a AtomicBool,
    ) -> Self {
        NodeCounter {
            signals,
            time_manager,
            nodes: 0,
            shared: 0,
            next_poll: 1,
            other_work: 0,
            next_clock_poll: 0,
            began: signals.elapsed(),
            is_in_grace: true,
            aborted: false,
            finished,
        }
    }

    #[inline(always)]
    pub fn count_node(&mut self) {
        self.nodes += 1;
        if self.nodes >= self.next_poll {
            self.poll_when_due();
        }
    }

    /// For a move that is no node of the search, but takes time.
    pub fn count_other_work(&mut self) {
        self.other_work += 1;
        if self.other_work >= self.next_clock_poll {
            self.poll_clock();
            self.next_clock_poll = self.other_work + self.poll_interval();
        }
    }

    #[cold]
    fn poll_when_due(&mut self) {
        if !self.is_in_grace || self.nodes >= GRACE_NODES {
            return self.poll();
        }
        self.poll_clock();
        self.next_poll = GRACE_NODES.min(self.nodes + self.poll_interval());
    }

    /// Sees whether any limit has been reached, and when to look again.
    pub fn poll(&mut self) {
        self.share();
        self.is_in_grace = false;
        self.poll_clock();
        let nodes_left = self.time_manager.nodes_left(self.signals);
        self.aborted |= nodes_left == 0;
        self.next_poll = self.nodes + nodes_left.min(self.poll_interval());
    }

    /// The same without the limit on nodes.
    fn poll_clock(&mut self) {
        let (signals, time_manager) = (self.signals, self.time_manager);
        let is_late = time_manager.hard_limit_reached(signals);
        self.aborted |= self.finished.load(Relaxed)
            || if self.is_in_grace {
                is_late && time_manager.grace.is_some_and(|grace| self.own_time() >= grace)
            } else {
                is_late || signals.is_stopped()
            };
    }

    /// In moves made, from this thread's speed so far.
    fn poll_interval(&self) -> u64 {
        let (time, most) = POLL_INTERVAL;
        let nodes = time.as_nanos() * u128::from(self.nodes + self.other_work)
            / self.own_time().as_nanos().max(1);
        nodes.clamp(1, most.into()) as u64
    }

    fn own_time(&self) -> Duration {
        self.signals.elapsed().saturating_sub(self.began)
    }

    /// Brings the shared count up to date.
    pub fn share(&mut self) {
        self.signals.add_nodes(self.nodes - self.shared);
        self.shared = self.nodes;
    }
}
