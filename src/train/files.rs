//! The files that a run keeps.

use std::path::{Path, PathBuf};

use super::error::TrainError;
use crate::eval::{EvalFile, Evaluator};
use crate::files;
use crate::game::Game;

/// A run's games go beside what it makes.
pub fn games_path(out: &Path) -> PathBuf {
    with_suffix(out, ".games")
}

fn with_suffix(path: &Path, suffix: &str) -> PathBuf {
    let mut name = path.as_os_str().to_owned();
    name.push(suffix);
    name.into()
}

/// Where a run's network or weights go. Any test of which of two is better can err, so what was
/// there before the run is never lost.
pub struct OutputFile {
    path: PathBuf,
    earlier: Option<Evaluator>,
    is_written: bool,
    backup: Option<PathBuf>,
}

impl OutputFile {
    /// Fails if there is something at `path` that is not a network or weights for this game.
    pub fn open(initial: &Game, path: &Path) -> Result<OutputFile, TrainError> {
        let read = || Evaluator::from_file(initial, &EvalFile::read(path)?, true);
        let earlier = path.exists().then(read).transpose().map_err(TrainError::Occupied)?;
        Ok(OutputFile { path: path.into(), earlier, is_written: false, backup: None })
    }

    pub fn path(&self) -> &Path {
        &self.path
    }

    /// What the file held before the run.
    pub fn earlier(&self) -> Option<&Evaluator> {
        self.earlier.as_ref()
    }

    /// Where that is now, if it has been replaced.
    pub fn backup(&self) -> Option<&Path> {
        self.backup.as_deref()
    }

    pub fn holds(&self, bytes: &[u8]) -> bool {
        holds(&self.path, bytes)
    }

    /// Leaves the old file or the new, whenever the program ends.
    pub fn replace(&mut self, bytes: &[u8]) -> Result<(), TrainError> {
        if self.holds(bytes) {
            return Ok(());
        }
        if !self.is_written && self.path.exists() {
            let old = std::fs::read(&self.path).map_err(unwritable(&self.path))?;
            self.backup = Some(self.write_beside(".old", &old)?);
        }
        self.is_written = true;
        files::replace(&self.path, bytes).map_err(unwritable(&self.path))
    }

    /// Writes a result that is not to replace the file, and returns where.
    pub fn set_aside(&self, bytes: &[u8]) -> Result<PathBuf, TrainError> {
        self.write_beside(".new", bytes)
    }

    /// To the first of `FILE.new`, `FILE.new2` and so on that holds nothing else.
    fn write_beside(&self, suffix: &str, bytes: &[u8]) -> Result<PathBuf, TrainError> {
        let (mut path, mut number) = (with_suffix(&self.path, suffix), 1u64);
        while path.symlink_metadata().is_ok() && !holds(&path, bytes) {
            number += 1;
            path = with_suffix(&self.path, &format!("{suffix}{number}"));
        }
        files::replace(&path, bytes).map_err(unwritable(&path))?;
        Ok(path)
    }
}

fn holds(path: &Path, bytes: &[u8]) -> bool {
    path.is_file() && files::read_bytes(path, bytes.len() as u64).is_ok_and(|found| found == bytes)
}

fn unwritable(path: &Path) -> impl FnOnce(std::io::Error) -> TrainError {
    |cause| TrainError::Write { path: path.into(), cause }
}
