//! The option `VariantPath`, in either protocol.

use std::path::Path;

use crate::variant::{Catalog, LoadError};

/// With more games left out of one file, only their number is given.
const MOST_EXPLAINED: usize = 3;

pub struct AddedGames {
    pub names: Vec<String>,
    pub errors: Vec<LoadError>,
    pub warnings: Vec<String>,
}

impl AddedGames {
    /// A `variants.ini` often has games that cannot be played. Hosts give up on an error, so those
    /// get a warning if the file has others.
    pub fn add(catalog: &mut Catalog, path: &Path) -> AddedGames {
        let (mut names, mut errors) = (Vec::new(), Vec::new());
        for result in catalog.add(path) {
            match result {
                Ok(name) => names.push(name),
                Err(error) => errors.push(error),
            }
        }
        if names.is_empty() || path.is_dir() {
            return AddedGames { names, errors, warnings: Vec::new() };
        }
        let warnings = match errors.len() {
            0..=MOST_EXPLAINED => errors.iter().map(LoadError::to_string).collect(),
            count => vec![format!(
                "{count} games are left out; `caravan check {}` says why",
                path.display()
            )],
        };
        AddedGames { names, errors: Vec::new(), warnings }
    }
}
