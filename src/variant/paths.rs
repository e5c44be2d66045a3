//! Finds definitions and saved games by their paths.

use std::io::{self, Read};
use std::path::Path;

use super::game_file::{GameFile, GameFileError, MOST_BYTES};
use super::load::{DefinitionFile, LoadError, MAX_DEFINITION_BYTES};
use super::{builtin, parent_file};
use crate::game::Game;
use crate::rules::Rules;

/// The file and the section that `FILE:NAME` stands for. A file's own name may have a colon.
pub fn split_source(source: &str) -> (&Path, Option<&str>) {
    let is_file = |path: &Path| path.is_file() || has_ini_extension(path);
    match source.rsplit_once(':').map(|(file, section)| (Path::new(file), section)) {
        Some((file, section)) if is_file(file) && !Path::new(source).exists() => {
            (file, Some(section))
        }
        _ => (Path::new(source), None),
    }
}

fn has_ini_extension(path: &Path) -> bool {
    path.extension().is_some_and(|extension| extension.eq_ignore_ascii_case("ini"))
}

impl DefinitionFile {
    pub fn read(path: &Path) -> Result<DefinitionFile, LoadError> {
        let shown = path.display().to_string();
        let text = crate::files::read_text(path, MAX_DEFINITION_BYTES)
            .map_err(|source| LoadError::Unreadable { path: shown.clone(), source })?;
        let stem = path.file_stem().unwrap_or_default().to_string_lossy().into();
        let mut file =
            DefinitionFile::new(text, shown, stem, has_ini_extension(path), &parent_file::open);
        file.folder = path.parent().map(Into::into);
        Ok(file)
    }
}

impl Rules {
    /// Loads a built-in game by name, a definition file by path, or a section as `FILE.ini:NAME`.
    pub fn load(name_or_path: &str) -> Result<Rules, LoadError> {
        let (path, section) = split_source(name_or_path);
        let is_path = path.exists() || path.extension().is_some() || path.components().count() > 1;
        if is_path && builtin::find(name_or_path).is_none() {
            DefinitionFile::read(path)?.rules(section)
        } else {
            Rules::built_in(name_or_path)
        }
    }

    /// Loads a file that has one game.
    #[cfg(test)]
    pub fn from_file(path: &Path) -> Result<Rules, LoadError> {
        DefinitionFile::read(path)?.rules(None)
    }
}

impl Game {
    /// The start of a built-in game, or of a game in a definition file.
    pub fn load(name_or_path: &str) -> Result<Game, LoadError> {
        Ok(Game::new(Rules::load(name_or_path)?)?)
    }
}

impl GameFile {
    pub fn read(path: &Path) -> Result<GameFile, GameFileError> {
        GameFile::new(path.display().to_string(), crate::files::read_bytes(path, MOST_BYTES))
    }

    pub fn from_stdin() -> Result<GameFile, GameFileError> {
        let mut bytes = Vec::new();
        let read = io::stdin().take(MOST_BYTES + 1).read_to_end(&mut bytes);
        GameFile::new("standard input".into(), read.map(|_| bytes))
    }
}
