//! Carries out `go` commands one after another, while other commands are still obeyed.

use std::collections::VecDeque;
use std::io;
use std::sync::Arc;
use std::time::{Duration, Instant};

use crossbeam_channel::{Receiver, never, tick};

use super::go::Task;
use super::output;
use super::perft::{Count, Counter};
use crate::engine::{Engine, Event, Game, Search};
use crate::eval::EvalFile;
use crate::game::Roll;
use crate::search::{Limits, Report, Settings};

/// Scripts send `isready` or `quit` straight after `go perft`, which other engines count
/// without reading input. Half a count is worth nothing, so one gets this long to finish.
const QUICK_COUNT: Duration = Duration::from_millis(500);
const PULSE: Duration = Duration::from_secs(1);

#[derive(Default)]
pub struct Worker {
    /// For the next `go`.
    pub settings: Settings,
    pub eval_file: Option<Arc<EvalFile>>,
    /// The next `go` must not use what earlier ones learned.
    must_forget: bool,
    engine: Engine,
    running: Option<Job>,
    waiting: VecDeque<Order>,
}

/// A `go`, with all that it depends on as it was when the command came.
struct Order {
    game: Game,
    task: Task,
    settings: Settings,
    must_forget: bool,
}

enum Job {
    Search(Box<Thinking>),
    Perft(Counter),
}

struct Thinking {
    search: Search,
    game: Game,
    limits: Limits,
    shown: Report,
    pulse: Receiver<Instant>,
    /// At the last pulse.
    nodes: u64,
}

impl Worker {
    pub fn forget(&mut self) {
        self.must_forget = true;
    }

    /// Does the slow work that options have asked for, unless a search is using the engine.
    pub fn get_ready(&mut self, game: &Game) -> io::Result<()> {
        self.await_quick_counts()?;
        if self.running.is_some() {
            return Ok(());
        }
        let must_forget = std::mem::take(&mut self.must_forget);
        self.prepare(game, self.settings, must_forget)
    }

    pub fn submit(&mut self, game: Game, task: Task) -> io::Result<()> {
        let must_forget = std::mem::take(&mut self.must_forget);
        self.waiting.push_back(Order { game, task, settings: self.settings, must_forget });
        self.advance()
    }

    pub fn ponder_hit(&mut self) {
        if let Some(order) = self.waiting.back_mut() {
            if let Task::Search(limits) = &mut order.task {
                limits.ponder = false;
            }
        } else if let Some(Job::Search(thinking)) = &mut self.running {
            thinking.limits.ponder = false;
            thinking.search.ponder_hit();
        }
    }

    /// Ends every `go`, each with its answer.
    pub fn stop(&mut self) -> io::Result<()> {
        loop {
            match &self.running {
                None => return Ok(()),
                Some(Job::Search(thinking)) => {
                    thinking.search.stop();
                    self.on_search_event(thinking.search.events.recv().ok())?;
                }
                Some(Job::Perft(counter)) => self.on_count(counter.result.try_recv().ok())?,
            }
        }
    }

    pub fn await_quick_counts(&mut self) -> io::Result<()> {
        while let Some(Job::Perft(counter)) = &self.running
            && let Ok(count) = counter.result.recv_deadline(counter.started + QUICK_COUNT)
        {
            self.on_count(Some(count))?;
        }
        Ok(())
    }

    /// What to wait on for [`Self::on_search_event`], [`Self::on_count`] and [`Self::on_pulse`].
    pub fn channels(&self) -> (Receiver<Event>, Receiver<Count>, Receiver<Instant>) {
        match &self.running {
            Some(Job::Search(job)) => (job.search.events.clone(), never(), job.pulse.clone()),
            Some(Job::Perft(counter)) => (never(), counter.result.clone(), never()),
            None => (never(), never(), never()),
        }
    }

    /// A search that only waits for `stop` or `ponderhit` has no news.
    pub fn on_pulse(&mut self) -> io::Result<()> {
        let Some(Job::Search(thinking)) = &mut self.running else { return Ok(()) };
        let nodes = thinking.search.nodes();
        if std::mem::replace(&mut thinking.nodes, nodes).max(thinking.shown.nodes) < nodes {
            output::pulse(nodes, thinking.search.elapsed())?;
        }
        Ok(())
    }

    /// `None` if the search has ended without a result.
    pub fn on_search_event(&mut self, event: Option<Event>) -> io::Result<()> {
        let Some(Job::Search(thinking)) = &mut self.running else { return Ok(()) };
        match event {
            Some(Event::Progress(report)) => return thinking.show(report),
            Some(Event::Done(report)) => thinking.show(report)?,
            None => output::complain("the search failed")?,
        }
        thinking.answer()?;
        self.running = None;
        self.advance()
    }

    /// `None` gives the count up.
    pub fn on_count(&mut self, count: Option<Count>) -> io::Result<()> {
        match count {
            Some(count) => count.show()?,
            None => output::inform("perft was stopped")?,
        }
        self.running = None;
        self.advance()
    }

    /// Starts the next order if the engine is free.
    fn advance(&mut self) -> io::Result<()> {
        if self.running.is_none()
            && let Some(order) = self.waiting.pop_front()
        {
            self.running = Some(self.begin(order)?);
        }
        if let Some(Job::Search(thinking)) = &self.running
            && thinking.is_endless()
            && !self.waiting.is_empty()
        {
            thinking.search.stop();
        }
        Ok(())
    }

    fn begin(&mut self, Order { game, task, settings, must_forget }: Order) -> io::Result<Job> {
        self.prepare(&game, settings, must_forget)?;
        let mut limits = match task {
            Task::Search(limits) => limits,
            Task::Perft { depth, first_moves } => {
                return Ok(Job::Perft(Counter::start(game, depth, first_moves)));
            }
        };
        if limits.roll.is_none() && game.variant().rules.dice.is_some() {
            let roll = *limits.roll.insert(Roll::random(&mut rand::rng()));
            output::announce_roll(&game, roll)?;
        }
        let search = self.engine.start(&game, limits.clone());
        let (shown, pulse) = (Report::default(), tick(PULSE));
        Ok(Job::Search(Box::new(Thinking { search, game, limits, shown, pulse, nodes: 0 })))
    }

    fn prepare(&mut self, game: &Game, settings: Settings, must_forget: bool) -> io::Result<()> {
        self.engine.settings = settings;
        self.engine.use_eval_file(self.eval_file.clone());
        if must_forget {
            self.engine.new_game();
        }
        self.engine.prepare(game).or_else(output::warn)
    }
}

impl Thinking {
    /// Whether it would keep a later `go` waiting for ever.
    fn is_endless(&self) -> bool {
        let Limits { depth, nodes, move_time, clock, mate, infinite, ponder, .. } = self.limits;
        let has_limit =
            depth.or(mate).is_some() || nodes.is_some() || move_time.is_some() || clock.is_some();
        infinite || ponder || !has_limit
    }

    fn show(&mut self, report: Report) -> io::Result<()> {
        let gist = |report: &Report| (report.depth, report.nodes, report.best_move());
        if gist(&report) != gist(&self.shown) {
            output::progress(&self.game, &report)?;
        }
        self.shown = report;
        Ok(())
    }

    fn answer(&self) -> io::Result<()> {
        let any_move = || self.game.legal_moves(self.limits.roll).first().copied();
        let best = self.shown.best_move().or_else(any_move);
        // In a dice game the reply depends on a roll that is yet to come.
        let reply = self.shown.ponder_move().filter(|_| self.limits.roll.is_none());
        output::best_move(&self.game, &best.into_iter().chain(reply).collect::<Vec<_>>())
    }
}
