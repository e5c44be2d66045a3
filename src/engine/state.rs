//! What an engine keeps between searches: its settings, its evaluator and its tables.

use std::sync::{Arc, Mutex, MutexGuard, PoisonError, mpsc};
use std::thread;

use super::tables::EngineTables;
#[cfg(feature = "cli")]
use crate::endgame::TableFolder;
use crate::endgame::{EndgameError, TableHost, TableSet, Tablebase};
use crate::eval::{EvalFile, EvalFileError, Evaluator};
use crate::game::{Game, both_widths, each_width};
use crate::rules::Rules;
use crate::search::{
    self, Limits, Report, SearchMemory, SearchRequest, Settings, Shortage, Signals,
};

/// Plays any game, one search at a time: drop a running search before calling anything else here.
pub struct Engine {
    /// Changes take effect with the next search.
    pub settings: Settings,
    /// To be used instead of the game's own evaluation, wherever it fits.
    eval_file: Option<Arc<EvalFile>>,
    current: Option<CurrentEvaluator>,
    memory: Arc<Mutex<SearchMemory>>,
    /// Where solved endings are kept. Without it only those of three pieces are known.
    #[cfg(feature = "cli")]
    table_folder: Option<TableFolder>,
    /// With the game that they are of.
    tables: Option<(Arc<Rules>, Arc<EngineTables>)>,
    /// Of the last search.
    seed: u64,
    was_weakened: bool,
}

/// It is kept until the game, the file or the option `Network` changes.
struct CurrentEvaluator {
    evaluator: Evaluator,
    network_option: bool,
    /// Why the file was passed over.
    misfit: Option<EvalFileError>,
}

/// What could not be had, and what is used instead.
#[derive(Clone, Debug, thiserror::Error)]
pub enum EngineWarning {
    #[error("{}", .0.iter().map(Shortage::to_string).collect::<Vec<_>>().join("; "))]
    Memory(Vec<Shortage>),
    #[error("{0}; the game's own weights are used")]
    EvalFile(#[from] EvalFileError),
}

/// The part of an engine that one search takes to its thread.
pub(super) struct Searcher {
    evaluator: Evaluator,
    settings: Settings,
    memory: Arc<Mutex<SearchMemory>>,
    tables: Arc<EngineTables>,
    seed: u64,
}

#[cfg(feature = "cli")]
impl Default for Engine {
    fn default() -> Engine {
        Engine::new(rand::random())
    }
}

impl Engine {
    /// The seed decides the errors of the weak skill levels.
    pub fn new(seed: u64) -> Engine {
        let (settings, memory) = Default::default();
        Engine {
            settings,
            eval_file: None,
            current: None,
            memory,
            #[cfg(feature = "cli")]
            table_folder: None,
            tables: None,
            seed,
            was_weakened: false,
        }
    }

    /// Forgets all earlier searches.
    pub fn new_game(&mut self) {
        lock(&self.memory).clear();
    }

    /// Forgets all earlier searches too, if the file is not the one in use.
    pub fn use_eval_file(&mut self, file: Option<Arc<EvalFile>>) {
        if file.as_ref().map(Arc::as_ptr) != self.eval_file.as_ref().map(Arc::as_ptr) {
            (self.eval_file, self.current) = (file, None);
        }
    }

    #[cfg(feature = "cli")]
    pub fn use_table_folder(&mut self, folder: Option<TableFolder>) {
        if folder != self.table_folder {
            (self.table_folder, self.tables) = (folder, None);
        }
    }

    /// The endgame tables for a position, with no regard to time.
    pub fn tables(&mut self, game: &Game) -> Arc<TableSet> {
        let tables = self.tables_for(game);
        tables.prepare(game, &|| true);
        tables.ready()
    }

    /// Lets `ask` solve any ending of a game, which later searches then have.
    pub fn solve<T>(
        &mut self,
        game: &Game,
        goes_on: &dyn Fn() -> bool,
        ask: impl FnOnce(&mut Tablebase, &mut dyn TableHost) -> Result<T, EndgameError>,
    ) -> Result<T, EndgameError> {
        self.tables_for(game).solve(game, goes_on, ask)
    }

    fn tables_for(&mut self, game: &Game) -> Arc<EngineTables> {
        let rules = each_width!(game.position(), position => &position.tables().rules);
        self.tables.take_if(|kept| !Arc::ptr_eq(&kept.0, rules));
        #[cfg(feature = "cli")]
        let new = || EngineTables::in_folder(self.table_folder.clone());
        #[cfg(not(feature = "cli"))]
        let new = EngineTables::default;
        self.tables.get_or_insert_with(|| (rules.clone(), new().into())).1.clone()
    }

    /// Shares an evaluator that is already built, for the game that it serves.
    pub fn use_evaluator(&mut self, evaluator: &Evaluator) {
        if !self.current.as_ref().is_some_and(|current| current.evaluator.is(evaluator)) {
            self.new_game();
        }
        let (evaluator, network_option) = (evaluator.clone(), self.settings.network);
        self.current = Some(CurrentEvaluator { evaluator, network_option, misfit: None });
    }

    /// The evaluator that a search of this game will use.
    pub fn evaluator(&mut self, game: &Game) -> &Evaluator {
        &self.current_for(game).evaluator
    }

    fn current_for(&mut self, game: &Game) -> &CurrentEvaluator {
        let network_option = self.settings.network;
        self.current
            .take_if(|kept| !kept.evaluator.serves(game) || kept.network_option != network_option);
        self.current.get_or_insert_with(|| {
            // The table holds the last evaluator's scores.
            lock(&self.memory).clear();
            let by_file = |file| Evaluator::from_file(game, file, network_option);
            let mut misfit = None;
            let mut usable = |built: Result<Evaluator, EvalFileError>| {
                built.map_err(|why| misfit = misfit.take().or(Some(why))).ok()
            };
            let evaluator = (self.eval_file.as_deref().map(by_file).and_then(&mut usable))
                .or_else(|| usable(Evaluator::own(game, network_option)))
                .unwrap_or_else(|| Evaluator::built_in(game, network_option));
            CurrentEvaluator { evaluator, network_option, misfit }
        })
    }

    /// Does now what the next search would have to do first, so that no clock pays for it.
    pub fn prepare(&mut self, game: &Game) -> Result<(), EngineWarning> {
        let misfit = self.current_for(game).misfit.clone();
        fit(&mut lock(&self.memory), game, &self.settings)?;
        misfit.map_or(Ok(()), |why| Err(why.into()))
    }

    /// Searches to the end on this thread.
    pub fn think(&mut self, game: &Game, limits: &Limits) -> Report {
        let signals = Signals::new(limits);
        self.searcher(game).run(game, limits, &signals, &mut |_| {})
    }

    /// Searches to the end, and calls `progress` on this thread. The caller's stack may be too small
    /// for the deepest line, so the search has a thread of its own wherever there are threads.
    pub fn think_aloud(
        &mut self,
        game: &Game,
        limits: &Limits,
        signals: &Signals,
        progress: &mut dyn FnMut(&Report),
    ) -> Report {
        let (searcher, (sender, reports)) = (&self.searcher(game), mpsc::channel());
        let work = move || {
            // Nobody listens if `progress` has panicked.
            let mut send =
                |report: &Report| sender.send(report.clone()).unwrap_or_else(|_| signals.stop());
            searcher.run(game, limits, signals, &mut send)
        };
        thread::scope(|scope| {
            match thread::Builder::new().stack_size(search::STACK_BYTES).spawn_scoped(scope, work) {
                Ok(search) => {
                    reports.into_iter().for_each(|report| progress(&report));
                    search.join().unwrap_or_else(|panic| std::panic::resume_unwind(panic))
                }
                Err(_) => searcher.run(game, limits, signals, progress),
            }
        })
    }

    pub(super) fn searcher(&mut self, game: &Game) -> Searcher {
        self.seed = self.seed.wrapping_add(0x9E37_79B9_7F4A_7C15);
        // The transposition table must not give a hint a weak level's errors, or that level a hint's insight.
        if self.was_weakened != self.settings.is_weakened() {
            self.was_weakened = !self.was_weakened;
            self.new_game();
        }
        let evaluator = self.evaluator(game).clone();
        Searcher {
            evaluator,
            settings: self.settings,
            memory: self.memory.clone(),
            tables: self.tables_for(game),
            seed: self.seed,
        }
    }
}

impl Searcher {
    /// Searches until a limit is reached or `signals` stops it, calling `progress` after each depth.
    pub(super) fn run(
        &self,
        game: &Game,
        limits: &Limits,
        signals: &Signals,
        progress: &mut dyn FnMut(&Report),
    ) -> Report {
        let (settings, seed, memory) = (&self.settings, self.seed, &mut *lock(&self.memory));
        fit(memory, game, settings).unwrap_or_else(|shortage| log::warn!("{shortage}"));
        memory.tables = self.tables.for_search(game, limits, signals);
        both_widths!(self.evaluator.model(), game.position(), model, position => {
            let request = SearchRequest { position, model, limits, settings, signals, seed };
            search::run(&request, memory, progress)
        })
    }
}

fn fit(memory: &mut SearchMemory, game: &Game, settings: &Settings) -> Result<(), EngineWarning> {
    let rules = each_width!(game.position(), position => &position.tables().rules);
    let shortages = memory.prepare(rules, settings);
    if shortages.is_empty() { Ok(()) } else { Err(EngineWarning::Memory(shortages)) }
}

fn lock(memory: &Mutex<SearchMemory>) -> MutexGuard<'_, SearchMemory> {
    memory.lock().unwrap_or_else(PoisonError::into_inner)
}
