//! The flags that name a game, a position and an evaluation.

use std::path::{Path, PathBuf};
use std::sync::Arc;

use super::Failure;
use super::failure::warn;
use crate::endgame::TableFolder;
use crate::eval::{EvalFile, Evaluator};
use crate::game::Game;
use crate::notation::GameRecord;
use crate::variant::{GameChoice, GameFile, GameFileError, builtin};

#[derive(clap::Args)]
pub struct VariantArg {
    /// A built-in game (see `caravan variants`), a definition file, or FILE.ini:NAME
    #[arg(long, value_name = "NAME|FILE", default_value = builtin::DEFAULT)]
    pub variant: String,
}

/// The same where a saved game may name the game instead.
#[derive(clap::Args)]
pub struct OptionalVariantArg {
    /// A built-in game (see `caravan variants`), a definition file, or FILE.ini:NAME [default: chess]
    #[arg(long, value_name = "NAME|FILE")]
    variant: Option<String>,
}

#[derive(clap::Args)]
pub struct PositionArgs {
    #[command(flatten)]
    pub variant: OptionalVariantArg,
    /// The position [default: the start position]
    #[arg(long)]
    pub fen: Option<String>,
}

#[derive(clap::Args)]
pub struct EvaluationArgs {
    /// A network from `caravan train`, or weights from `caravan tune` [default: the game's own]
    #[arg(long, value_name = "FILE")]
    pub eval_file: Option<PathBuf>,
    /// Leave out any network, and keep the terms alone
    #[arg(long)]
    no_network: bool,
}

#[derive(clap::Args)]
pub struct TablesArg {
    /// The folder of solved endings [default: caravan/tables in the user's cache]
    #[arg(long, value_name = "DIR")]
    tables: Option<PathBuf>,
}

impl TablesArg {
    pub fn folder(&self) -> Result<Option<TableFolder>, Failure> {
        Ok(crate::engine::read_table_path(self.tables.as_deref().unwrap_or(Path::new("")))?)
    }
}

impl VariantArg {
    /// Loads the game and shows its definition's warnings.
    pub fn load(&self) -> Result<Game, Failure> {
        let game = Game::load(&self.variant)?;
        let variant = game.rules();
        game.warnings().iter().for_each(|warning| warn(format!("{}: {warning}", variant.source)));
        Ok(game)
    }
}

impl OptionalVariantArg {
    pub fn given(&self) -> Option<&str> {
        self.variant.as_deref()
    }

    pub fn load(&self) -> Result<Game, Failure> {
        VariantArg { variant: self.given().unwrap_or(builtin::DEFAULT).into() }.load()
    }

    pub fn load_if_given(&self) -> Result<Option<Game>, Failure> {
        self.given().map(|_| self.load()).transpose()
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
    pub fn load(&self, game: &Game) -> Result<Evaluator, Failure> {
        evaluator(game, self.eval_file.as_deref(), self.with_network())
    }

    /// For an engine that may come to play other games than the first.
    pub fn read(&self) -> Result<Option<Arc<EvalFile>>, Failure> {
        Ok(self.eval_file.as_deref().map(EvalFile::read).transpose()?.map(Arc::new))
    }

    pub fn with_network(&self) -> bool {
        !self.no_network
    }
}

/// Takes a game from a PGN file and shows the reader's warnings.
pub fn load_game(file: &GameFile, choice: GameChoice) -> Result<GameRecord, Failure> {
    let loaded = file.load(choice)?;
    loaded.warnings.iter().for_each(warn);
    Ok(loaded.record)
}

impl From<GameFileError> for Failure {
    fn from(error: GameFileError) -> Failure {
        Failure::BadInput(error.to_string())
    }
}

/// That of `--eval-file`, or else the game's own.
pub fn evaluator(
    game: &Game,
    eval_file: Option<&Path>,
    with_network: bool,
) -> Result<Evaluator, Failure> {
    let Some(path) = eval_file else { return Ok(Evaluator::own(game, with_network)?) };
    Ok(Evaluator::from_file(game, &EvalFile::read(path)?, with_network)?)
}
