//! Gets endgame tables ready for a search: it solves the three-piece endings that are near, and
//! loads the larger ones that have been saved.

use std::collections::HashSet;
use std::sync::{Arc, Mutex, PoisonError};
use std::time::Duration;

use crate::board::Piece;
#[cfg(feature = "cli")]
use crate::endgame::TableFolder;
use crate::endgame::{EndgameError, Material, Metric, TableHost, TableName, TableSet, Tablebase};
use crate::game::Game;
use crate::search::{Limits, Signals, available_memory};

/// With more pieces a search seldom reaches a table, and does not look.
const MOST_PIECES: usize = 10;

/// One game's tables, shared by an engine and its searches.
#[derive(Default)]
pub struct EngineTables {
    #[cfg(feature = "cli")]
    folder: Option<TableFolder>,
    work: Mutex<TableWork>,
    ready: Mutex<Arc<TableSet>>,
}

#[derive(Default)]
struct TableWork {
    /// The inner `None` is a game whose rules tables cannot hold.
    tablebase: Option<Option<Tablebase>>,
    /// The positions' materials that all is ready for.
    done: HashSet<Material>,
}

struct EngineHost<'a> {
    #[cfg(feature = "cli")]
    folder: Option<&'a TableFolder>,
    goes_on: &'a dyn Fn() -> bool,
    /// The user has asked for the ending, so it may take the machine and is worth saving.
    is_asked_for: bool,
}

impl TableHost for EngineHost<'_> {
    #[cfg(feature = "cli")]
    fn load(&mut self, name: &TableName) -> Option<Vec<u8>> {
        self.folder?.read(name)
    }

    fn is_damaged(&mut self, name: &TableName) {
        log::warn!("the table of {} is damaged; `caravan endgame` rebuilds it", name.ending);
    }

    fn goes_on(&mut self, _: &TableName, _: u16) -> bool {
        (self.goes_on)()
    }

    #[cfg(feature = "cli")]
    fn save(&mut self, name: &TableName, bytes: &dyn Fn() -> Vec<u8>) {
        if let Some(folder) = self.folder.filter(|_| self.is_asked_for)
            && let Err(error) = folder.write(name, &bytes())
        {
            log::warn!("cannot save {}: {error}", folder.path(name).display());
        }
    }

    fn uses_all_cores(&self) -> bool {
        self.is_asked_for
    }

    fn free_memory(&self) -> u64 {
        /// Where the system does not say, as in WebAssembly.
        const ASSUMED: u64 = 1 << 30;
        self.is_asked_for.then(available_memory).flatten().unwrap_or(ASSUMED)
    }
}

impl EngineTables {
    #[cfg(feature = "cli")]
    pub fn in_folder(folder: Option<TableFolder>) -> EngineTables {
        EngineTables { folder, ..EngineTables::default() }
    }

    /// A search on the clock waits only briefly, and later ones have what was not ready by then.
    pub fn for_search(
        self: &Arc<Self>,
        game: &Game,
        limits: &Limits,
        signals: &Signals,
    ) -> Arc<TableSet> {
        if game.piece_list().len() > MOST_PIECES {
            return Arc::default();
        }
        let planned = limits
            .clock
            .map(|clock| clock.remaining / 25)
            .into_iter()
            .chain(limits.move_time)
            .min();
        match planned.filter(|_| !limits.infinite && !limits.ponder) {
            Some(time) => self.prepare_beside(game, time / 3),
            None => self.prepare(game, &|| {
                !(signals.is_stopped() || limits.ponder && signals.on_the_clock().is_some())
            }),
        }
        self.ready()
    }

    pub fn ready(&self) -> Arc<TableSet> {
        self.ready.lock().unwrap_or_else(PoisonError::into_inner).clone()
    }

    #[cfg(feature = "cli")]
    fn prepare_beside(self: &Arc<Self>, game: &Game, patience: Duration) {
        // Whoever holds the lock is at work on an earlier position, whose endings are much the same.
        let is_due =
            |work: std::sync::MutexGuard<TableWork>| !work.done.contains(&Material::on_board(game));
        if self.work.try_lock().is_ok_and(is_due) {
            let (tables, game, (finished, wait)) =
                (self.clone(), game.clone(), crossbeam_channel::bounded::<()>(0));
            let work = move || {
                tables.prepare(&game, &|| Arc::strong_count(&tables) > 1);
                drop(finished);
            };
            if std::thread::Builder::new().spawn(work).is_ok() {
                let _ = wait.recv_timeout(patience);
            }
        }
    }

    #[cfg(not(feature = "cli"))]
    fn prepare_beside(self: &Arc<Self>, game: &Game, patience: Duration) {
        let started = web_time::Instant::now();
        self.prepare(game, &|| started.elapsed() < patience);
    }

    fn host<'a>(&'a self, goes_on: &'a dyn Fn() -> bool, is_asked_for: bool) -> EngineHost<'a> {
        EngineHost {
            #[cfg(feature = "cli")]
            folder: self.folder.as_ref(),
            goes_on,
            is_asked_for,
        }
    }

    fn publish(&self, tablebase: &Tablebase) {
        *self.ready.lock().unwrap_or_else(PoisonError::into_inner) = tablebase.set().clone().into();
    }

    /// Lets `ask` solve any ending, which later searches then have.
    pub fn solve<T>(
        &self,
        game: &Game,
        goes_on: &dyn Fn() -> bool,
        ask: impl FnOnce(&mut Tablebase, &mut dyn TableHost) -> Result<T, EndgameError>,
    ) -> Result<T, EndgameError> {
        let mut work = self.work.lock().unwrap_or_else(PoisonError::into_inner);
        let tablebase = match &mut work.tablebase {
            Some(Some(tablebase)) => tablebase,
            none => none.insert(None).insert(Tablebase::new(game)?),
        };
        let answer = ask(tablebase, &mut self.host(goes_on, true));
        self.publish(tablebase);
        answer
    }

    /// Does all the work for a position, unless `goes_on` stops it.
    pub fn prepare(&self, game: &Game, goes_on: &dyn Fn() -> bool) {
        let (material, rules) = (Material::on_board(game), game.rules());
        let mut work = self.work.lock().unwrap_or_else(PoisonError::into_inner);
        let TableWork { tablebase, done } = &mut *work;
        let Some(tablebase) = tablebase.get_or_insert_with(|| Tablebase::new(game).ok()) else {
            done.insert(material);
            return;
        };
        if done.contains(&material) || material.count() > MOST_PIECES {
            return;
        }
        let host = &mut self.host(goes_on, false);
        #[cfg(feature = "cli")]
        let name = tablebase.game_name();
        let metrics =
            [Metric::ToWin].into_iter().chain(rules.draw_moves.map(|_| Metric::ToZeroing));
        for metric in metrics {
            for piece in material.pieces().map(Some).chain([None::<Piece>]) {
                if tablebase.solve(&Material::new(rules, piece), metric, host).is_err() {
                    return;
                }
                self.publish(tablebase);
            }
            #[cfg(feature = "cli")]
            for (ending, _) in
                self.folder.iter().flat_map(|f| f.endings(&name)).filter(|saved| saved.1 == metric)
            {
                let saved = Material::parse(&ending, rules)
                    .ok()
                    .filter(|saved| saved.count() <= material.count());
                if !goes_on() {
                    return;
                } else if saved.is_some_and(|saved| tablebase.load(&saved, metric, host)) {
                    self.publish(tablebase);
                }
            }
        }
        done.insert(material);
    }
}
