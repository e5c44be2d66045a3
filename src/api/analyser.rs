//! The engine.

use std::fmt;
use std::hash::{BuildHasher, RandomState};
use std::sync::Arc;

use super::{Analysis, Board, Error, ErrorKind, SearchLimits};
use crate::board::cpu;
use crate::engine::{Engine, EngineWarning, SpinOption};
use crate::eval::EvalFile;
use crate::search::{Limits, Report, Signals};

/// An engine for any game. What it learns in one search speeds up the next in the same [`Variant`](crate::Variant).
///
/// ```
/// # use caravan::*;
/// let board = Board::new(&Variant::named("camelopard")?);
/// let analysis = Analyser::new().search(&board, &SearchLimits::new().depth(4))?;
/// assert!(board.legal_moves().contains(analysis.best_move().unwrap()));
/// # Ok::<(), Error>(())
/// ```
pub struct Analyser(pub(crate) Engine);

impl Analyser {
    /// At full strength, with one thread and a hash table of 16 MiB.
    ///
    /// ```
    /// # use caravan::*;
    /// # let chess = Variant::named("chess")?;
    /// # let mut board = Board::new(&chess);
    /// assert!(Analyser::new().search(&board, &SearchLimits::new().depth(1)).is_ok());
    /// # Ok::<(), Error>(())
    /// ```
    pub fn new() -> Analyser {
        cpu::detect();
        let mut engine = Engine::new(RandomState::new().hash_one(0));
        engine.settings.move_overhead = 0;
        Analyser(engine)
    }

    fn set(&mut self, option: SpinOption, value: u32) -> Result<(), Error> {
        let set = option.set(&mut self.0.settings, &value.to_string());
        set.map_err(|why| ErrorKind::Argument.because(why))
    }

    /// From 1 to 256. WebAssembly has only one.
    ///
    /// ```
    /// # use caravan::*;
    /// # let mut analyser = Analyser::new();
    /// assert!(analyser.set_threads(2).is_ok() && analyser.set_threads(0).is_err());
    /// # Ok::<(), Error>(())
    /// ```
    pub fn set_threads(&mut self, threads: u32) -> Result<(), Error> {
        self.set(SpinOption::THREADS, threads)
    }

    /// The size of the hash table in MiB, from 1 to 65,536. Without the memory, it is smaller.
    ///
    /// ```
    /// # use caravan::*;
    /// # let mut analyser = Analyser::new();
    /// assert!(analyser.set_hash_mb(64).is_ok() && analyser.set_hash_mb(0).is_err());
    /// # Ok::<(), Error>(())
    /// ```
    pub fn set_hash_mb(&mut self, megabytes: u32) -> Result<(), Error> {
        self.set(SpinOption::HASH, megabytes)
    }

    /// From 0, a beginner's play, to 20, full strength.
    ///
    /// ```
    /// # use caravan::*;
    /// # let mut analyser = Analyser::new();
    /// assert!(analyser.set_level(5).is_ok() && analyser.set_level(21).is_err());
    /// # Ok::<(), Error>(())
    /// ```
    pub fn set_level(&mut self, level: u32) -> Result<(), Error> {
        self.set(SpinOption::SKILL, level)
    }

    /// Takes the bytes of a file from `caravan train` or `caravan tune`, or `None` for each game's
    /// own evaluation. A search of a game that the file is not for is refused.
    ///
    /// ```
    /// # use caravan::*;
    /// # let chess = Variant::named("chess")?;
    /// # let mut board = Board::new(&chess);
    /// # let mut analyser = Analyser::new();
    /// let network = std::fs::read("src/eval/network/trained/jamal.net").unwrap();
    /// analyser.set_network(Some(&network))?;
    /// let refusal = analyser.search(&board, &SearchLimits::new().depth(1)).unwrap_err();
    /// assert_eq!(refusal.kind(), ErrorKind::Network);
    /// # Ok::<(), Error>(())
    /// ```
    pub fn set_network(&mut self, bytes: Option<&[u8]>) -> Result<(), Error> {
        let file = bytes.map(|bytes| EvalFile::parse(bytes, "the network")).transpose();
        self.0.use_eval_file(file.map_err(|why| ErrorKind::Network.because(why))?.map(Arc::new));
        Ok(())
    }

    /// Forgets earlier searches. On one thread, the next then depends on its position and limits alone.
    ///
    /// ```
    /// # use caravan::*;
    /// # let chess = Variant::named("chess")?;
    /// # let mut board = Board::new(&chess);
    /// # let mut analyser = Analyser::new();
    /// let limits = SearchLimits::new().depth(5);
    /// let nodes = analyser.search(&board, &limits)?.nodes();
    /// analyser.clear();
    /// assert_eq!(analyser.search(&board, &limits)?.nodes(), nodes);
    /// # Ok::<(), Error>(())
    /// ```
    pub fn clear(&mut self) {
        self.0.new_game();
    }

    /// Searches until a limit is reached.
    ///
    /// ```
    /// # use caravan::*;
    /// # let chess = Variant::named("chess")?;
    /// # let mut board = Board::new(&chess);
    /// # let mut analyser = Analyser::new();
    /// let analysis = analyser.search(&board, &SearchLimits::new().depth(3))?;
    /// board.play(analysis.best_move().unwrap())?;
    /// # Ok::<(), Error>(())
    /// ```
    pub fn search(&mut self, board: &Board, limits: &SearchLimits) -> Result<Analysis, Error> {
        self.search_with_progress(board, limits, |_| {})
    }

    /// The same, with a call on this thread after each depth.
    ///
    /// ```
    /// # use caravan::*;
    /// # let chess = Variant::named("chess")?;
    /// # let mut board = Board::new(&chess);
    /// # let mut analyser = Analyser::new();
    /// let mut depths = Vec::new();
    /// let limits = SearchLimits::new().depth(3);
    /// analyser.search_with_progress(&board, &limits, |so_far| depths.push(so_far.depth()))?;
    /// assert_eq!(depths, [1, 2, 3]);
    /// # Ok::<(), Error>(())
    /// ```
    pub fn search_with_progress(
        &mut self,
        board: &Board,
        limits: &SearchLimits,
        mut progress: impl FnMut(&Analysis),
    ) -> Result<Analysis, Error> {
        let (game, roll) = (&board.game, board.roll);
        let describe = |report: &Report| {
            Analysis::new(game, game.rules().dice.is_some() && roll.is_none(), report)
        };
        self.set(SpinOption::MULTI_PV, limits.lines.unwrap_or(1))?;
        if game.outcome().is_some() {
            return Ok(describe(&Report::default()));
        }
        match self.0.prepare(game) {
            Err(EngineWarning::EvalFile(why)) => return Err(ErrorKind::Network.because(why)),
            Err(shortage) => log::warn!("{shortage}"),
            Ok(()) => {}
        }
        let SearchLimits { depth, nodes, time: move_time, ref canceller, .. } = *limits;
        let limits = Limits { depth, nodes, move_time, roll, ..Limits::default() };
        let signals = Signals::new(&limits).cancelled_by(canceller.0.clone());
        let report =
            self.0.think_aloud(game, &limits, &signals, &mut |so_far| progress(&describe(so_far)));
        Ok(describe(&report))
    }
}

impl Default for Analyser {
    fn default() -> Analyser {
        Analyser::new()
    }
}

impl fmt::Debug for Analyser {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Analyser").finish_non_exhaustive()
    }
}
