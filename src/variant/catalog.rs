//! The games that a host can ask for by name: the built-in ones and the user's.

use std::path::{Path, PathBuf};

use super::{DefinitionFile, LoadError, builtin, split_source};
use crate::game::Game;
use crate::rules::Rules;

#[derive(Default)]
pub struct Catalog {
    /// These hide built-in games of the same name.
    loaded: Vec<Rules>,
}

impl Catalog {
    /// Adds the games in a definition file or in a folder of them, or the one that `FILE.ini:NAME`
    /// picks. Returns, for each game, its name or why it cannot be played.
    pub fn add(&mut self, path: &Path) -> Vec<Result<String, LoadError>> {
        let (path, section) = path.to_str().map_or((path, None), split_source);
        let files = if path.is_dir() { definition_files(path) } else { Ok(vec![path.into()]) };
        let unreadable =
            |source| LoadError::Unreadable { path: path.display().to_string(), source };
        let games: Vec<_> = match files {
            Ok(files) => (files.iter())
                .flat_map(|file| games_in(file, section).unwrap_or_else(|error| vec![Err(error)]))
                .collect(),
            Err(source) => vec![Err(unreadable(source))],
        };
        games.into_iter().map(|game| game.map(|rules| self.insert(rules))).collect()
    }

    fn insert(&mut self, rules: Rules) -> String {
        let name = rules.name.clone();
        self.loaded.retain(|other| other.name != name);
        self.loaded.push(rules);
        name
    }

    /// The user's games.
    pub fn loaded(&self) -> &[Rules] {
        &self.loaded
    }

    /// Every game's name, built-in ones first.
    pub fn names(&self) -> Vec<&str> {
        let own = self.loaded.iter().map(|rules| rules.name.as_str());
        let built_in = builtin::GAMES.iter().map(|game| game.name);
        built_in
            .clone()
            .chain(own.filter(|name| !built_in.clone().any(|other| other == *name)))
            .collect()
    }

    /// Starts a game given by name, alias or path.
    pub fn open(&self, name: &str) -> Result<Game, LoadError> {
        match self.loaded.iter().find(|rules| rules.name.eq_ignore_ascii_case(name)) {
            Some(rules) => Ok(Game::new(rules.clone())?),
            None => Game::load(name),
        }
    }
}

/// Some faults show only when a game is compiled. In a file of many, that waits until it is chosen.
fn games_in(
    path: &Path,
    section: Option<&str>,
) -> Result<Vec<Result<Rules, LoadError>>, LoadError> {
    let file = DefinitionFile::read(path)?;
    Ok(match file.sections()?.filter(|all| section.is_none() && all.names().len() > 1) {
        Some(all) => (0..all.names().len())
            .map(|index| Ok(all.rules(index)?.with_eval_file_in(path.parent())))
            .collect(),
        None => vec![Ok(Game::new(file.rules(section)?)?.rules().clone())],
    })
}

fn definition_files(folder: &Path) -> std::io::Result<Vec<PathBuf>> {
    let is_definition = |path: &PathBuf| {
        let extension = path.extension().unwrap_or_default();
        path.is_file()
            && ["txt", "html", "htm", "ini"]
                .iter()
                .any(|known| extension.eq_ignore_ascii_case(known))
    };
    let mut files: Vec<_> =
        folder.read_dir()?.flatten().map(|entry| entry.path()).filter(is_definition).collect();
    if files.is_empty() {
        return Err(std::io::Error::other("the folder has no .txt, .html or .ini file"));
    }
    files.sort();
    Ok(files)
}
