//! Where games come from: the readers of definitions, the built-in games and users' files.

pub mod builtin;
#[cfg(feature = "cli")]
mod catalog;
mod diagram;
mod game_file;
mod ini;
mod load;
#[cfg(feature = "cli")]
mod parent_file;
#[cfg(feature = "cli")]
mod paths;

#[cfg(feature = "cli")]
pub use catalog::Catalog;
pub use game_file::{GameChoice, GameFile, GameFileError, LoadedGame};
#[cfg(any(test, fuzzing))]
pub use ini::IniFile;
pub use load::{DefinitionFile, LoadError};
#[cfg(feature = "cli")]
pub use paths::split_source;

use crate::rules::{Definition, DefinitionError, Findings, Rules};

impl Rules {
    /// Reads a Diagram and validates it. `source` says in messages where the text came from.
    #[cfg(any(test, fuzzing))]
    pub fn parse(text: &str, default_name: &str, source: &str) -> Result<Rules, DefinitionError> {
        Rules::validated(source, |findings| diagram::read(text, default_name, source, findings))
    }

    fn validated(
        source: &str,
        read: impl FnOnce(&mut Findings) -> Option<Definition>,
    ) -> Result<Rules, DefinitionError> {
        let mut findings = Findings::default();
        match read(&mut findings) {
            Some(definition) => Rules::new(definition, findings),
            None => Err(findings.refusal(source)),
        }
    }
}

/// A name as one lower-case word, which both protocols and a PGN can carry.
fn protocol_name(written: &str) -> String {
    let words = written
        .split(|c: char| !c.is_ascii_alphanumeric() && c != '_')
        .filter(|word| !word.is_empty());
    let name: String =
        words.collect::<Vec<_>>().join("-").to_ascii_lowercase().chars().take(60).collect();
    if name.is_empty() { "game".into() } else { name }
}
