//! When work must end.

use std::sync::atomic::{AtomicBool, Ordering::Relaxed};
use std::time::{Duration, Instant};

/// A time, or Ctrl-C if that comes first.
#[derive(Clone, Copy)]
pub struct Deadline<'a> {
    at: Instant,
    interrupted: &'a AtomicBool,
}

impl<'a> Deadline<'a> {
    pub fn after(length: Duration, interrupted: &'a AtomicBool) -> Self {
        const LONGEST: Duration = Duration::from_secs(365 * 24 * 3600);
        Deadline { at: Instant::now() + length.min(LONGEST), interrupted }
    }

    /// At this deadline, or after a length of time if that comes first.
    pub fn within(self, length: Duration) -> Self {
        self.renewed(length.min(self.left()))
    }

    /// After a length of time from now, even if that is past this deadline.
    pub fn renewed(self, length: Duration) -> Self {
        Deadline::after(length, self.interrupted)
    }

    pub fn left(&self) -> Duration {
        self.at.saturating_duration_since(Instant::now())
    }

    pub fn is_interrupted(&self) -> bool {
        self.interrupted.load(Relaxed)
    }

    pub fn has_passed(&self) -> bool {
        self.is_interrupted() || self.left().is_zero()
    }
}
