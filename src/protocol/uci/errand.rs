//! A `go` that needs no engine, in the background so that it can be stopped.

use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};
use std::thread;
use std::time::Instant;

use crossbeam_channel::{Receiver, bounded};

/// Work in progress. Dropping it stops it.
pub struct Errand {
    /// The lines to say.
    pub answer: Receiver<String>,
    pub answer_if_stopped: &'static str,
    pub started: Instant,
    stop: Arc<AtomicBool>,
}

impl Errand {
    pub fn start(
        answer_if_stopped: &'static str,
        work: impl FnOnce(&AtomicBool) -> String + Send + 'static,
    ) -> Errand {
        let (sender, answer) = bounded(1);
        let (started, stop) = (Instant::now(), Arc::new(AtomicBool::new(false)));
        let errand = Errand { answer, answer_if_stopped, started, stop: stop.clone() };
        // Nobody listens to an errand that was stopped.
        thread::spawn(move || sender.send(work(&stop)).is_ok());
        errand
    }
}

impl Drop for Errand {
    fn drop(&mut self) {
        self.stop.store(true, Relaxed);
    }
}
