//! The engine, at work while other Python threads run.

use std::path::PathBuf;
use std::sync::mpsc::{self, RecvTimeoutError, Sender};
use std::time::Duration;

use caravan::{Canceller, SearchLimits};
use pyo3::prelude::*;

use crate::analysis::{Analysis, Ending, Solution};
use crate::board::Board;
use crate::errors::{Error, raise};
use crate::variant;

/// How often Python's signal handlers get their turn.
const PATIENCE: Duration = Duration::from_millis(20);
const DEFAULT_SECONDS: f64 = 1.0;

#[pyclass(module = "caravan")]
pub struct Analyser(caravan::Analyser);

/// Runs `work` on a thread of its own and without the GIL. An exception from Ctrl-C or from
/// `progress` cancels it.
fn interruptible<T: Send>(
    py: Python<'_>,
    progress: Option<&Py<PyAny>>,
    work: impl FnOnce(&Canceller, Sender<caravan::Analysis>) -> Result<T, caravan::Error> + Send,
) -> PyResult<T> {
    let canceller = &Canceller::new();
    let attend = |report: Option<caravan::Analysis>| {
        Python::attach(|py| {
            py.check_signals()?;
            progress.zip(report).map_or(Ok(()), |(progress, report)| {
                progress.call1(py, (Analysis(report),)).map(drop)
            })
        })
    };
    py.detach(|| {
        std::thread::scope(|scope| {
            let (sender, reports) = mpsc::channel();
            let worker =
                std::thread::Builder::new().spawn_scoped(scope, || work(canceller, sender))?;
            loop {
                match reports.recv_timeout(PATIENCE) {
                    Err(RecvTimeoutError::Disconnected) => break,
                    report => attend(report.ok()).inspect_err(|_| canceller.cancel())?,
                }
            }
            worker.join().unwrap_or_else(|panic| std::panic::resume_unwind(panic)).map_err(raise)
        })
    })
}

#[pymethods]
impl Analyser {
    #[new]
    #[pyo3(signature = (*, threads = 1, hash_mb = 16, level = 20, network = None))]
    fn new(threads: u32, hash_mb: u32, level: u32, network: Option<PathBuf>) -> PyResult<Analyser> {
        let mut analyser = caravan::Analyser::new();
        analyser.set_threads(threads).map_err(raise)?;
        analyser.set_hash_mb(hash_mb).map_err(raise)?;
        analyser.set_level(level).map_err(raise)?;
        analyser.set_network(network.map(std::fs::read).transpose()?.as_deref()).map_err(raise)?;
        Ok(Analyser(analyser))
    }

    #[pyo3(signature = (board, *, depth = None, time = None, nodes = None, multipv = 1, progress = None))]
    fn analyse(
        &mut self,
        board: &Bound<'_, Board>,
        depth: Option<u32>,
        time: Option<f64>,
        nodes: Option<u64>,
        multipv: u32,
        progress: Option<Py<PyAny>>,
    ) -> PyResult<Analysis> {
        let (py, board) = (board.py(), board.try_borrow()?.0.clone());
        let seconds = time.or((depth.is_none() && nodes.is_none()).then_some(DEFAULT_SECONDS));
        let time =
            seconds.filter(|&seconds| seconds != f64::INFINITY).map(Duration::try_from_secs_f64);
        let time = time.transpose().map_err(|why| Error::new_err(format!("time: {why}")))?;
        let mut limits = SearchLimits::new().lines(multipv);
        limits = depth.into_iter().fold(limits, SearchLimits::depth);
        limits = nodes.into_iter().fold(limits, SearchLimits::nodes);
        limits = time.into_iter().fold(limits, SearchLimits::time);
        let found = interruptible(py, progress.as_ref(), |canceller, reports| {
            let report =
                |so_far: &caravan::Analysis| reports.send(so_far.clone()).unwrap_or_default();
            self.0.search_with_progress(&board, &limits.canceller(canceller), report)
        });
        found.map(Analysis)
    }

    fn solve(&mut self, board: &Bound<'_, Board>) -> PyResult<Solution> {
        let (py, board) = (board.py(), board.try_borrow()?.0.clone());
        interruptible(py, None, |canceller, _open| self.0.solve(&board, canceller)).map(Solution)
    }

    fn solve_ending(&mut self, variant: &Bound<'_, PyAny>, ending: &str) -> PyResult<Ending> {
        let game = variant::given(variant)?;
        let solved = interruptible(variant.py(), None, |canceller, _open| {
            self.0.solve_ending(&game, ending, canceller)
        });
        solved.map(Ending::from)
    }

    fn clear(&mut self) {
        self.0.clear();
    }
}
