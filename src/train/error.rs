//! Why learning cannot begin or go on.

use std::io;
use std::path::PathBuf;

use crate::arena::SpawnError;
use crate::eval::EvalFileError;

#[derive(Debug, thiserror::Error)]
pub enum TrainError {
    #[error("{0} is played with dice, and such a game has no terms to tune; use `caravan train`")]
    Dice(String),
    #[error("{0} is played with dice, and its search has nothing to tune")]
    DiceSearch(String),
    #[error("cannot use {path}: {why}")]
    Tunables { path: PathBuf, why: String },
    #[error("cannot use {path}: {fault}")]
    Games { path: PathBuf, fault: GamesFault },
    #[error("cannot add to {path}: {cause}")]
    Append { path: PathBuf, cause: io::Error },
    #[error("cannot write {path}: {cause}")]
    Write { path: PathBuf, cause: io::Error },
    /// What is at the output's path is not a network or weights for this game.
    #[error("{0}; it will not be overwritten")]
    Occupied(EvalFileError),
    #[error("{0} holds a network; it will not be overwritten")]
    HoldsNetwork(PathBuf),
    /// What was fitted cannot be read back.
    #[error(transparent)]
    Fitted(#[from] EvalFileError),
    #[error(transparent)]
    Threads(#[from] SpawnError),
}

/// What is wrong with a file of games.
#[derive(Debug, thiserror::Error)]
pub enum GamesFault {
    #[error(transparent)]
    Io(#[from] io::Error),
    #[error("another run is using it")]
    Locked,
    #[error("it is not a file of Caravan's self-play games")]
    Foreign,
    #[error("its games were played under other rules")]
    OtherRules,
    #[error("it has format version {found}, but this Caravan reads only up to {known}")]
    Version { found: u16, known: u16 },
    #[error("the game at byte {0} is damaged")]
    Damaged(u64),
    /// Castling and first moves depend on the start array, which the fingerprint leaves out.
    #[error("the game at byte {0} has a move that is not legal with this game's start array")]
    IllegalMove(u64),
}

impl GamesFault {
    pub fn in_file(self, path: impl Into<PathBuf>) -> TrainError {
        TrainError::Games { path: path.into(), fault: self }
    }
}
