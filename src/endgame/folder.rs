//! The folder in which tables are kept.

use std::path::{Path, PathBuf};
use std::{fs, io};

use etcetera::BaseStrategy;

use super::{Metric, TableName};
use crate::files;

const EXTENSIONS: [(Metric, &str); 2] = [(Metric::ToWin, "dtm"), (Metric::ToZeroing, "dtz")];

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct TableFolder(PathBuf);

impl TableFolder {
    /// With no path, the user's cache. `None` if there is no home folder.
    pub fn new(path: Option<&Path>) -> Option<TableFolder> {
        let cache = || {
            Some(etcetera::choose_base_strategy().ok()?.cache_dir().join("caravan").join("tables"))
        };
        path.map(Path::to_owned).or_else(cache).map(TableFolder)
    }

    pub fn path(&self, name: &TableName) -> PathBuf {
        let extension = EXTENSIONS[name.metric as usize].1;
        self.0.join(&name.game).join(format!("{}.{extension}", name.ending))
    }

    pub fn read(&self, name: &TableName) -> Option<Vec<u8>> {
        let path = self.path(name);
        path.is_file().then(|| fs::read(path).ok())?
    }

    pub fn write(&self, name: &TableName, bytes: &[u8]) -> io::Result<()> {
        fs::create_dir_all(self.0.join(&name.game))?;
        files::replace(&self.path(name), bytes)
    }

    /// The endings that it has for a game.
    pub fn endings(&self, game: &str) -> Vec<(String, Metric)> {
        let ending = |path: PathBuf| {
            let metric = EXTENSIONS
                .iter()
                .find(|known| path.extension().is_some_and(|own| own == known.1))?
                .0;
            Some((path.file_stem()?.to_str()?.to_owned(), metric))
        };
        let entries = fs::read_dir(self.0.join(game)).into_iter().flatten().flatten();
        let mut endings: Vec<_> = entries.filter_map(|entry| ending(entry.path())).collect();
        endings.sort();
        endings
    }
}
