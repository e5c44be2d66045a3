//! The engine, with the evaluation that the command line chose.

use std::sync::Arc;

use crate::engine::Engine;
use crate::eval::{EvalFile, EvalFileError, Evaluator};
use crate::game::{Game, Move, each_width};
use crate::render::words;

pub struct Opponent {
    pub engine: Engine,
    eval_file: Option<Arc<EvalFile>>,
}

impl Opponent {
    pub fn new(eval_file: Option<Arc<EvalFile>>, with_network: bool) -> Opponent {
        let mut engine = Engine::default();
        engine.settings.network = with_network;
        engine.use_eval_file(eval_file.clone());
        Opponent { engine, eval_file }
    }

    /// How a move changes the result, in a solved ending.
    pub fn judge(&mut self, game: &Game, mv: Move) -> Option<String> {
        let tables = self.engine.tables(game);
        let moves = each_width!(game.position(), position => tables.moves(position))?;
        let (best, played) = (moves.first()?, moves.iter().find(|entry| entry.0 == mv)?);
        let better = (played.1.value != best.1.value)
            .then(|| format!(" {} was best.", game.clone().san(best.0)));
        Some(words::verdict_change(best.1, played.1) + &better.unwrap_or_default())
    }

    /// The result with best play, in a solved ending.
    pub fn prospect(&mut self, game: &Game) -> Option<String> {
        let tables = self.engine.tables(game);
        let verdict = each_width!(game.position(), position => tables.verdict(position))?;
        Some(format!("With best play {} {}.", game.side_to_move(), words::verdict(verdict)))
    }

    /// Refuses a game that the evaluation file is not for, where the engine would use its own.
    pub fn accept(&self, game: &Game) -> Result<(), EvalFileError> {
        let Some(file) = &self.eval_file else { return Ok(()) };
        Evaluator::from_file(game, file, self.engine.settings.network).map(drop)
    }
}
