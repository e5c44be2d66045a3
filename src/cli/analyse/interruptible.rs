//! An engine whose searches Ctrl-C ends.

use crossbeam_channel::{Receiver, never, select};

use super::subject::Subject;
use crate::cli::failure::warn;
use crate::cli::{Failure, Finished};
use crate::endgame::TableFolder;
use crate::engine::{Engine, SearchEvent};
use crate::eval::Evaluator;
use crate::search::{Report, Settings};

pub struct InterruptibleEngine {
    engine: Engine,
    pub interrupts: Receiver<()>,
    /// A search has been cut short.
    pub is_interrupted: bool,
}

impl InterruptibleEngine {
    pub fn new(
        settings: Settings,
        evaluator: &Evaluator,
        tables: Option<TableFolder>,
    ) -> InterruptibleEngine {
        let mut engine = Engine::default();
        engine.settings = settings;
        engine.use_evaluator(evaluator);
        engine.use_table_folder(tables);
        let interrupts =
            crate::input::interrupts().inspect_err(|why| warn(why)).unwrap_or_else(|_| never());
        InterruptibleEngine { engine, interrupts, is_interrupted: false }
    }

    /// Searches until a limit or Ctrl-C, with nothing kept from earlier searches.
    pub fn search(
        &mut self,
        Subject { game, limits, .. }: &Subject,
        mut show: impl FnMut(&Report) -> Finished,
    ) -> Result<Report, Failure> {
        if game.outcome().is_some() {
            return Ok(Report::default());
        }
        self.engine.new_game();
        self.engine.prepare(game).unwrap_or_else(warn);
        let search = self.engine.start(game, limits.clone());
        loop {
            select! {
                recv(self.interrupts) -> _ => {
                    self.is_interrupted = true;
                    search.stop();
                }
                recv(search.events) -> event => match event {
                    Ok(SearchEvent::Progress(report)) => show(&report)?,
                    Ok(SearchEvent::Done(report)) => return Ok(report),
                    Err(_) => return Err(Failure::Failed("the search ended without a result".into())),
                },
            }
        }
    }
}
