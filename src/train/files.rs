//! The files that a run keeps.

use std::fs;
use std::io::{self, Write};
use std::path::{Path, PathBuf};

use crate::engine::Game;
use crate::eval::EvalFile;

/// A run's games go beside what it makes.
pub fn games_path(out: &Path) -> PathBuf {
    with_suffix(out, ".games")
}

fn with_suffix(path: &Path, suffix: &str) -> PathBuf {
    let mut name = path.as_os_str().to_owned();
    name.push(suffix);
    name.into()
}

/// The game as judged by what an earlier run left at `out`, if one did. Any other file is an error.
pub fn earlier_result(rules: &Game, out: &Path) -> Result<Option<Game>, String> {
    let judged = out.exists().then(|| rules.judged_by(&EvalFile::read(out)?.into()));
    judged.transpose().map_err(|why| format!("{why}; it will not be overwritten"))
}

/// Leaves the old file or the new, whenever the program ends.
pub fn replace(path: &Path, bytes: &[u8]) -> Result<(), String> {
    let draft = with_suffix(path, ".part");
    let write = || -> io::Result<()> {
        let mut file = fs::File::create(&draft)?;
        file.write_all(bytes)?;
        file.sync_all()?;
        drop(file);
        fs::rename(&draft, path)
    };
    write().map_err(|error| {
        let _ = fs::remove_file(&draft);
        format!("cannot write {}: {error}", path.display())
    })
}
