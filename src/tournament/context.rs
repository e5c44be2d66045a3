//! What all the games of a tournament share.

use std::collections::{HashMap, HashSet};
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::{Mutex, PoisonError};
use std::thread;
use std::time::{Duration, Instant};

use super::plan::{EngineSpec, Plan, Seed};
use crate::game::Game;

/// How often a wait looks whether the tournament has been stopped.
pub const STOP_POLL: Duration = Duration::from_millis(50);
/// For each engine.
const MOST_WARNINGS: usize = 20;

pub struct MatchContext<'a> {
    pub plan: &'a Plan,
    /// In its start position.
    pub game: &'a Game,
    pub stop: &'a AtomicBool,
    /// The plan's, unless a match is resumed from a file that has another.
    pub seed: Seed,
    warn: &'a (dyn Fn(&str) + Sync),
    /// The warnings that have been shown, by the engine's name.
    shown: Mutex<HashMap<String, HashSet<String>>>,
}

impl<'a> MatchContext<'a> {
    pub fn new(
        plan: &'a Plan,
        game: &'a Game,
        stop: &'a AtomicBool,
        warn: &'a (dyn Fn(&str) + Sync),
    ) -> Self {
        MatchContext { plan, game, stop, seed: plan.seed, warn, shown: Mutex::default() }
    }

    /// Shows a warning once, however many processes give cause. `text` goes on from the name.
    pub fn warn_about(&self, engine: &EngineSpec, text: &str) {
        let mut all = self.shown.lock().unwrap_or_else(PoisonError::into_inner);
        let shown = all.entry(engine.to_string()).or_default();
        if shown.len() <= MOST_WARNINGS && shown.insert(text.into()) {
            let is_one_more = shown.len() > MOST_WARNINGS;
            let text = if is_one_more { "has more to say; -debug shows it all" } else { text };
            (self.warn)(&format!("{engine} {text}"));
        }
    }

    /// Whether the tournament has been stopped, or is within so long.
    pub fn stops_within(&self, time: Duration) -> bool {
        let deadline = Instant::now() + time;
        while !self.stop.load(Ordering::Relaxed) && Instant::now() < deadline {
            thread::sleep(STOP_POLL.min(time));
        }
        self.stop.load(Ordering::Relaxed)
    }
}
