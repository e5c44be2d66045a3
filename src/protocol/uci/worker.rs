//! Carries out `go` commands one after another, while other commands are still obeyed.

use std::collections::VecDeque;
use std::io;
use std::sync::Arc;
use std::time::{Duration, Instant};

use crossbeam_channel::{Receiver, never, tick};

use super::errand::Errand;
use super::go::Task;
use super::{UciDialect, output, perft, tsume};
use crate::endgame::TableFolder;
use crate::engine::{Engine, Search, SearchEvent};
use crate::eval::EvalFile;
use crate::game::{Game, Roll};
use crate::search::{Limits, Report, Settings};

/// Scripts send `isready` or `quit` straight after `go perft`, which other engines count
/// without reading input. Half a count is worth nothing, so one gets this long to finish.
const QUICK_ERRAND: Duration = Duration::from_millis(500);
const PULSE: Duration = Duration::from_secs(1);

#[derive(Default)]
pub struct GoQueue {
    pub dialect: UciDialect,
    /// For the next `go`.
    pub settings: Settings,
    pub eval_file: Option<Arc<EvalFile>>,
    pub tables: Option<TableFolder>,
    /// `UCI_AnalyseMode`: search at full strength, whatever the level.
    pub is_analysing: bool,
    pub shows_wdl: bool,
    /// The next `go` must not use what earlier ones learned.
    must_forget: bool,
    engine: Engine,
    running: Option<RunningGo>,
    waiting: VecDeque<Order>,
}

/// A `go`, with all that it depends on as it was when the command came.
struct Order {
    game: Game,
    task: Task,
    settings: Settings,
    shows_wdl: bool,
    must_forget: bool,
}

enum RunningGo {
    Search(Box<Thinking>),
    Errand(Errand),
}

struct Thinking {
    search: Search,
    game: Game,
    limits: Limits,
    shown: Report,
    shows_wdl: bool,
    pulse: Receiver<Instant>,
    /// At the last pulse.
    nodes: u64,
}

impl GoQueue {
    pub fn forget(&mut self) {
        self.must_forget = true;
    }

    /// Does the slow work that options have asked for, unless a search is using the engine.
    pub fn get_ready(&mut self, game: &Game) -> io::Result<()> {
        self.await_quick_errands()?;
        if self.running.is_some() {
            return Ok(());
        }
        let must_forget = std::mem::take(&mut self.must_forget);
        self.prepare(game, self.settings, must_forget)
    }

    /// Answers `eval`. The engine is busy during a search, which must not be kept waiting.
    pub fn explain(&mut self, game: &Game) -> io::Result<()> {
        self.get_ready(game)?;
        if self.running.is_some() {
            return output::complain("eval cannot be answered during a search");
        }
        output::explain(game, self.engine.evaluator(game))
    }

    pub fn submit(&mut self, game: Game, task: Task) -> io::Result<()> {
        let must_forget = std::mem::take(&mut self.must_forget);
        let mut settings = self.settings;
        if self.is_analysing {
            (settings.skill, settings.limits_strength) = (Settings::FULL_SKILL, false);
        }
        let shows_wdl = self.shows_wdl && self.dialect == UciDialect::Uci;
        self.waiting.push_back(Order { game, task, settings, shows_wdl, must_forget });
        self.advance()
    }

    pub fn ponder_hit(&mut self) {
        if let Some(order) = self.waiting.back_mut() {
            if let Task::Search(limits) = &mut order.task {
                limits.ponder = false;
            }
        } else if let Some(RunningGo::Search(thinking)) = &mut self.running {
            thinking.limits.ponder = false;
            thinking.search.ponder_hit();
        }
    }

    /// Ends every `go`, each with its answer.
    pub fn stop(&mut self) -> io::Result<()> {
        loop {
            match &self.running {
                None => return Ok(()),
                Some(RunningGo::Search(thinking)) => {
                    thinking.search.stop();
                    self.on_search_event(thinking.search.events.recv().ok())?;
                }
                Some(RunningGo::Errand(errand)) => self.on_answer(errand.answer.try_recv().ok())?,
            }
        }
    }

    pub fn await_quick_errands(&mut self) -> io::Result<()> {
        while let Some(RunningGo::Errand(errand)) = &self.running
            && let Ok(answer) = errand.answer.recv_deadline(errand.started + QUICK_ERRAND)
        {
            self.on_answer(Some(answer))?;
        }
        Ok(())
    }

    /// What to wait on for [`Self::on_search_event`], [`Self::on_answer`] and [`Self::on_pulse`].
    pub fn channels(&self) -> (Receiver<SearchEvent>, Receiver<String>, Receiver<Instant>) {
        match &self.running {
            Some(RunningGo::Search(job)) => (job.search.events.clone(), never(), job.pulse.clone()),
            Some(RunningGo::Errand(errand)) => (never(), errand.answer.clone(), never()),
            None => (never(), never(), never()),
        }
    }

    /// A search that only waits for `stop` or `ponderhit` has no news.
    pub fn on_pulse(&mut self) -> io::Result<()> {
        let Some(RunningGo::Search(thinking)) = &mut self.running else { return Ok(()) };
        let nodes = thinking.search.nodes();
        if std::mem::replace(&mut thinking.nodes, nodes).max(thinking.shown.nodes) < nodes {
            output::pulse(nodes, thinking.search.elapsed())?;
        }
        Ok(())
    }

    /// `None` if the search has ended without a result.
    pub fn on_search_event(&mut self, event: Option<SearchEvent>) -> io::Result<()> {
        let Some(RunningGo::Search(thinking)) = &mut self.running else { return Ok(()) };
        match event {
            Some(SearchEvent::Progress(report)) => return thinking.show(report, self.dialect),
            Some(SearchEvent::Done(report)) => thinking.show(report, self.dialect)?,
            None => output::complain("the search failed")?,
        }
        thinking.answer(self.dialect)?;
        self.running = None;
        self.advance()
    }

    /// `None` gives the errand up.
    pub fn on_answer(&mut self, answer: Option<String>) -> io::Result<()> {
        if let Some(RunningGo::Errand(errand)) = self.running.take() {
            answer
                .as_deref()
                .unwrap_or(errand.answer_if_stopped)
                .lines()
                .try_for_each(output::say)?;
        }
        self.advance()
    }

    /// Starts the next order if the engine is free.
    fn advance(&mut self) -> io::Result<()> {
        if self.running.is_none()
            && let Some(order) = self.waiting.pop_front()
        {
            self.running = Some(self.begin(order)?);
        }
        if let Some(RunningGo::Search(thinking)) = &self.running
            && thinking.is_endless()
            && !self.waiting.is_empty()
        {
            thinking.search.stop();
        }
        Ok(())
    }

    fn begin(
        &mut self,
        Order { game, task, settings, shows_wdl, must_forget }: Order,
    ) -> io::Result<RunningGo> {
        self.prepare(&game, settings, must_forget)?;
        let mut limits = match task {
            Task::Search(limits) => limits,
            Task::Perft { depth, first_moves } => {
                return Ok(RunningGo::Errand(perft::start(game, self.dialect, depth, first_moves)));
            }
            Task::Tsume(time) => return Ok(RunningGo::Errand(tsume::start(game, time))),
            Task::NoMove => {
                let answer = self.dialect.no_move();
                return Ok(RunningGo::Errand(Errand::start(answer, |_| answer.into())));
            }
        };
        if limits.roll.is_none() && game.rules().dice.is_some() {
            let roll = *limits.roll.insert(Roll::random(&mut rand::rng()));
            output::announce_roll(&game, roll)?;
        }
        let search = self.engine.start(&game, limits.clone());
        let (shown, pulse) = (Report::default(), tick(PULSE));
        Ok(RunningGo::Search(Box::new(Thinking {
            search,
            game,
            limits,
            shown,
            shows_wdl,
            pulse,
            nodes: 0,
        })))
    }

    fn prepare(&mut self, game: &Game, settings: Settings, must_forget: bool) -> io::Result<()> {
        self.engine.settings = settings;
        self.engine.use_eval_file(self.eval_file.clone());
        self.engine.use_table_folder(self.tables.clone());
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

    fn show(&mut self, report: Report, dialect: UciDialect) -> io::Result<()> {
        let gist = |report: &Report| (report.depth, report.nodes, report.best_move());
        if gist(&report) != gist(&self.shown) {
            output::progress(&self.game, dialect, &report, self.shows_wdl)?;
        }
        self.shown = report;
        Ok(())
    }

    fn answer(&self, dialect: UciDialect) -> io::Result<()> {
        let any_move = || self.game.legal_moves(self.limits.roll).first().copied();
        let allowed = self.limits.search_moves.first().copied();
        let best = self.shown.best_move().or(allowed).or_else(any_move);
        // In a dice game the reply depends on a roll that is yet to come.
        let reply = self.shown.ponder_move().filter(|_| self.limits.roll.is_none());
        output::best_move(&self.game, dialect, &best.into_iter().chain(reply).collect::<Vec<_>>())
    }
}
