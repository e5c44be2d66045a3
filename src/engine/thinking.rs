//! Runs searches, in the foreground or the background.

use std::borrow::Cow;
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};
use std::thread::{self, JoinHandle};
use std::time::Duration;

use crossbeam_channel::{Receiver, unbounded};

use super::Game;
use super::game::with_position;
use crate::eval::EvalFile;
use crate::search::{self, Limits, Memory, Report, Request, Settings, Signals};

/// The search's options and what it remembers between moves. It runs one search at a time:
/// drop a [`Search`] before calling anything else here.
#[derive(Default)]
pub struct Engine {
    /// Changes take effect with the next search.
    pub settings: Settings,
    /// To be used instead of the game's own evaluation, wherever it fits.
    eval_file: Option<Arc<EvalFile>>,
    memory: Arc<Mutex<Memory>>,
}

pub enum Event {
    /// A depth is complete.
    Progress(Report),
    /// The last event of every search.
    Done(Report),
}

/// A search in the background. Dropping it stops it and waits for it.
pub struct Search {
    pub events: Receiver<Event>,
    signals: Arc<Signals>,
    thread: Option<JoinHandle<()>>,
}

impl Engine {
    /// Forgets all earlier searches.
    pub fn new_game(&mut self) {
        lock(&self.memory).clear();
    }

    /// Forgets all earlier searches too, if the file is not the one in use.
    pub fn use_eval_file(&mut self, file: Option<Arc<EvalFile>>) {
        if file.as_ref().map(Arc::as_ptr) != self.eval_file.as_ref().map(Arc::as_ptr) {
            self.eval_file = file;
            self.new_game();
        }
    }

    /// Does now what the next search would have to do first, so that no clock pays for it.
    /// The error says what could not be had, the hash table or the file, and what is used instead.
    pub fn prepare(&mut self, game: &Game) -> Result<(), String> {
        let (game, misfit) = self.judged(game);
        prepare(&game, &self.settings, &mut lock(&self.memory))?;
        misfit.map_or(Ok(()), |why| Err(format!("{why}; the game's own weights are used")))
    }

    /// The game as it will be searched, and the reason if `eval_file` is passed over.
    fn judged<'a>(&self, game: &'a Game) -> (Cow<'a, Game>, Option<String>) {
        let (game, misfit) = match self.eval_file.as_ref().map(|file| game.judged_by(file)) {
            Some(Ok(judged)) => (Cow::Owned(judged), None),
            other => (Cow::Borrowed(game), other.and_then(Result::err)),
        };
        (if self.settings.network { game } else { Cow::Owned(game.without_network()) }, misfit)
    }

    /// Searches to the end on this thread.
    pub fn think(&mut self, game: &Game, limits: &Limits) -> Report {
        let (signals, (game, _)) = (Signals::new(limits), self.judged(game));
        think(&game, limits, &self.settings, &signals, &mut lock(&self.memory), &mut |_| {})
    }

    pub fn start(&mut self, game: &Game, limits: Limits) -> Search {
        let signals = Arc::new(Signals::new(&limits));
        let (sender, events) = unbounded();
        let (game, shared, settings, memory) =
            (self.judged(game).0.into_owned(), signals.clone(), self.settings, self.memory.clone());
        let work = move || {
            // Whoever no longer listens has stopped the search too.
            let mut progress = |report: &Report| drop(sender.send(Event::Progress(report.clone())));
            let report =
                think(&game, &limits, &settings, &shared, &mut lock(&memory), &mut progress);
            shared.wait_for_leave(limits.infinite);
            let _ = sender.send(Event::Done(report));
        };
        let thread = thread::Builder::new().stack_size(search::STACK_BYTES).spawn(work);
        Search {
            events,
            signals,
            thread: Some(thread.expect("the system can start one more thread")),
        }
    }
}

fn prepare(game: &Game, settings: &Settings, memory: &mut Memory) -> Result<(), String> {
    with_position!(&game.0, position, evaluator => {
        evaluator.prepare();
        memory.prepare(&position.tables().variant, settings)
    })
}

fn think(
    game: &Game,
    limits: &Limits,
    settings: &Settings,
    signals: &Signals,
    memory: &mut Memory,
    progress: &mut dyn FnMut(&Report),
) -> Report {
    if let Err(shortage) = prepare(game, settings, memory) {
        log::warn!("{shortage}");
    }
    with_position!(&game.0, position, evaluator => {
        search::run(&Request { position, evaluator, limits, settings, signals }, memory, progress)
    })
}

fn lock(memory: &Mutex<Memory>) -> MutexGuard<'_, Memory> {
    memory.lock().unwrap_or_else(PoisonError::into_inner)
}

impl Search {
    /// Asks for the result now. It comes as [`Event::Done`], with a move if there is a legal one.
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
