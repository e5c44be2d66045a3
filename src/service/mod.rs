//! What the web board asks of the engine, in JSON. `caravan serve` and the WebAssembly build both
//! answer through this, and `web/src/backend/messages.ts` has the page's side of it.
//!
//! A request holds its whole game, so nothing is lost when an engine is stopped or restarted.

mod catalog;
mod editor;
mod games;
mod move_steps;
mod position;
mod practice;
mod refusal;
mod request;
mod shown_game;
#[cfg(test)]
mod tests;
mod thinking;
mod tree;

use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

use serde_json::{Value, json};

use crate::api::{Analyser, Canceller};
use crate::board::Color;
use crate::engine::{Engine, EngineWarning};
use crate::eval::EvalFile;
use crate::game::Game;
use games::GameCache;
use refusal::ServiceRefusal;
use request::ServiceRequest;

/// Answers any number of requests, from any number of threads.
#[derive(Default)]
pub struct Service {
    games: GameCache,
    /// Those that are not at work.
    engines: Mutex<Vec<Engine>>,
    /// Each is used for the game that it fits.
    networks: Mutex<Vec<Arc<EvalFile>>>,
    pub(crate) threads: u32,
    #[cfg(feature = "cli")]
    pub(crate) tables: Option<crate::endgame::TableFolder>,
}

type ServiceAnswer = Result<Value, ServiceRefusal>;

impl Service {
    /// Gives `{"result": ...}` or `{"error": ...}`, after any number of `{"progress": ...}`.
    pub fn answer(
        &self,
        request: &str,
        canceller: &Canceller,
        progress: &mut dyn FnMut(String),
    ) -> String {
        let progress = &mut |so_far: Value| progress(json!({ "progress": so_far }).to_string());
        let request = serde_json::from_str(request).map_err(ServiceRefusal::from);
        match request.and_then(|request| self.dispatch(request, canceller, progress)) {
            Ok(result) => json!({ "result": result }),
            Err(refusal) => json!({ "error": refusal.0 }),
        }
        .to_string()
    }

    /// Takes the bytes of a network's file.
    pub fn add_network(&self, bytes: &[u8]) -> Result<(), String> {
        self.add_eval_file(EvalFile::parse(bytes, "the network").map_err(|why| why.to_string())?);
        Ok(())
    }

    pub(crate) fn add_eval_file(&self, file: EvalFile) {
        lock(&self.networks).push(file.into());
    }

    /// Makes a game of the user's files known by its name.
    #[cfg(feature = "cli")]
    pub(crate) fn add_game(&mut self, game: Game) {
        self.games.own.push(game);
    }

    fn dispatch(
        &self,
        request: ServiceRequest,
        canceller: &Canceller,
        progress: &mut dyn FnMut(Value),
    ) -> ServiceAnswer {
        let games = &self.games;
        let goes_on = &|| !canceller.is_cancelled();
        match request {
            ServiceRequest::Catalog => catalog::list(&games.own),
            ServiceRequest::Thumbnail { game } => catalog::thumbnail(&games.open(&game)?),
            ServiceRequest::Game { game } => Ok(shown_game::board(&games.open(&game)?)),
            ServiceRequest::Rules { game } => {
                let game = games.open(&game)?;
                self.with_engine(&game, |engine| {
                    Ok(shown_game::rules(&game, engine.evaluator(&game)))
                })
            }
            ServiceRequest::Start { game, seed } => Ok(editor::start(&games.open(&game)?, seed)),
            ServiceRequest::Edit { game, setup } => editor::fen(&games.open(&game)?, &setup),
            ServiceRequest::Position { at } => Ok(position::describe(&games.replay(&at)?)),
            ServiceRequest::Search { at, limits } => {
                let at = games.replay(&at)?;
                self.with_engine(&at.game, |engine| {
                    thinking::search(engine, &at, &limits, canceller, progress)
                })
            }
            ServiceRequest::Review { at, played } => {
                let at = games.replay(&at)?;
                self.with_engine(&at.game, |engine| thinking::review(engine, &at, &played))
            }
            ServiceRequest::Practice { game, ending, seed } => {
                let game = games.open(&game)?;
                self.with_engine(&game, |engine| {
                    practice::exercise(engine, &game, &ending, seed, goes_on)
                })
            }
            ServiceRequest::Solve { at } => {
                let game = games.replay(&at)?.game;
                self.with_engine(&game, |engine| practice::solve(engine, &game, goes_on))
            }
            ServiceRequest::CheckTree { record } => {
                tree::check(&games.set_up(&record.game, record.fen.as_deref())?.0, &record)
            }
            ServiceRequest::WritePgn { record } => {
                tree::write(&games.set_up(&record.game, record.fen.as_deref())?.0, &record)
            }
            ServiceRequest::ReadPgn { game, text } => tree::read(&games.open(&game)?, &text),
        }
    }

    fn with_engine(
        &self,
        game: &Game,
        work: impl FnOnce(&mut Engine) -> ServiceAnswer,
    ) -> ServiceAnswer {
        let mut engine = lock(&self.engines).pop().unwrap_or_else(|| Analyser::new().0);
        let fingerprint = game.rules().fingerprint();
        let fits = |file: &&Arc<EvalFile>| file.weights.fingerprint == fingerprint;
        engine.use_eval_file(lock(&self.networks).iter().rfind(fits).cloned());
        engine.settings.threads = self.threads.max(1);
        engine.settings.hash_mb = 16 * engine.settings.threads;
        #[cfg(feature = "cli")]
        engine.use_table_folder(self.tables.clone());
        let answer = match engine.prepare(game) {
            Err(EngineWarning::EvalFile(why)) => Err(why.into()),
            _ => work(&mut engine),
        };
        lock(&self.engines).push(engine);
        answer
    }
}

fn side_name(color: Color) -> &'static str {
    ["white", "black"][color.index()]
}

fn lock<T>(shared: &Mutex<T>) -> MutexGuard<'_, T> {
    shared.lock().unwrap_or_else(PoisonError::into_inner)
}
