//! The flags that name a game, a position and an evaluation.

use std::path::{Path, PathBuf};

use super::Failure;
use super::failure::warn;
use crate::engine::Game;
use crate::eval::EvalFile;
use crate::variant::builtin;

#[derive(clap::Args)]
pub struct VariantArg {
    /// A built-in game (see `caravan variants`) or a definition file
    #[arg(long, value_name = "NAME|FILE", default_value = builtin::DEFAULT)]
    pub variant: String,
}

#[derive(clap::Args)]
pub struct PositionArgs {
    #[command(flatten)]
    pub variant: VariantArg,
    /// The position [default: the start position]
    #[arg(long)]
    pub fen: Option<String>,
}

#[derive(clap::Args)]
pub struct EvaluationArgs {
    /// A network from `caravan train`, or weights from `caravan tune` [default: the game's own]
    #[arg(long, value_name = "FILE")]
    eval_file: Option<PathBuf>,
    /// Leave out any network, and keep the terms alone
    #[arg(long)]
    no_network: bool,
}

impl VariantArg {
    /// Loads the game and shows its definition's warnings.
    pub fn load(&self) -> Result<Game, Failure> {
        let game = Game::load(&self.variant)?;
        let variant = game.variant();
        game.warnings().iter().for_each(|warning| warn(format!("{}: {warning}", variant.source)));
        Ok(game)
    }
}

impl PositionArgs {
    /// Absent for the start position.
    pub fn fen(&self) -> Option<&str> {
        self.fen.as_deref().filter(|&fen| fen != "startpos")
    }

    pub fn load(&self) -> Result<Game, Failure> {
        let game = self.variant.load()?;
        let Some(fen) = self.fen() else {
            return Ok(game);
        };
        let (game, warnings) = game.with_fen(fen)?;
        warnings.iter().for_each(warn);
        Ok(game)
    }
}

impl EvaluationArgs {
    pub fn apply(&self, game: Game) -> Result<Game, Failure> {
        let game = judged_by(game, self.eval_file.as_deref())?;
        Ok(if self.no_network { game.without_network() } else { game })
    }
}

/// The game as `--eval-file` has it judged.
pub fn judged_by(game: Game, eval_file: Option<&Path>) -> Result<Game, Failure> {
    let Some(path) = eval_file else { return Ok(game) };
    EvalFile::read(path).and_then(|file| game.judged_by(&file.into())).map_err(Failure::BadInput)
}
