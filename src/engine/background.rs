//! A search on a thread of its own.

use std::sync::Arc;
use std::thread::{self, JoinHandle};
use std::time::Duration;

use crossbeam_channel::{Receiver, unbounded};

use super::Engine;
use crate::game::Game;
use crate::search::{self, Limits, Report, Signals};

pub enum SearchEvent {
    /// A depth is complete.
    Progress(Report),
    /// The last event of every search.
    Done(Report),
}

/// A search in the background. Dropping it stops it and waits for it.
pub struct Search {
    pub events: Receiver<SearchEvent>,
    signals: Arc<Signals>,
    thread: Option<JoinHandle<()>>,
}

impl Engine {
    pub fn start(&mut self, game: &Game, limits: Limits) -> Search {
        let signals = Arc::new(Signals::new(&limits));
        let (sender, events) = unbounded();
        let (searcher, game, shared) = (self.searcher(game), game.clone(), signals.clone());
        let work = move || {
            // Whoever no longer listens has stopped the search too.
            let mut progress =
                |report: &Report| drop(sender.send(SearchEvent::Progress(report.clone())));
            let report = searcher.run(&game, &limits, &shared, &mut progress);
            shared.wait_for_release(limits.infinite);
            let _ = sender.send(SearchEvent::Done(report));
        };
        let thread = thread::Builder::new().stack_size(search::STACK_BYTES).spawn(work);
        Search {
            events,
            signals,
            thread: Some(thread.expect("the system can start one more thread")),
        }
    }
}

impl Search {
    /// Asks for the result now. It comes as [`SearchEvent::Done`], with a move if there is a legal one.
    pub fn stop(&self) {
        self.signals.stop();
    }

    /// The opponent made the expected move: the limits apply from now.
    pub fn ponder_hit(&self) {
        self.signals.ponder_hit();
    }

    pub fn nodes(&self) -> u64 {
        self.signals.nodes()
    }

    pub fn root_moves_left(&self) -> usize {
        self.signals.root_moves_left()
    }

    pub fn elapsed(&self) -> Duration {
        self.signals.elapsed()
    }
}

impl Drop for Search {
    fn drop(&mut self) {
        self.stop();
        if self.thread.take().is_some_and(|thread| thread.join().is_err()) {
            log::error!("the search thread failed");
        }
    }
}
