//! Finds a game by its name or in a text.

use std::path::PathBuf;

use super::diagram::ParentOpener;
use super::ini::{self, IniFile};
use super::{builtin, diagram};
use crate::rules::{Definition, DefinitionError, Findings, Rules};
use crate::text::{excerpt, plain};

/// The largest definition file, in bytes.
pub(super) const MAX_DEFINITION_BYTES: u64 = 1 << 20;
/// What messages call a text that is no file.
const PASTED: &str = "the definition";

#[derive(Debug, thiserror::Error)]
pub enum LoadError {
    #[error(
        "unknown variant '{name}': it is neither a built-in game nor a file{}",
        .similar.map_or("; `caravan variants` lists the games".into(), |s| format!("; did you mean '{s}'?"))
    )]
    Unknown { name: String, similar: Option<&'static str> },
    #[error("{name} cannot be played: not supported: {rule}")]
    Unsupported { name: String, rule: &'static str },
    #[error("cannot read {path}: {source}")]
    Unreadable { path: String, source: std::io::Error },
    #[error("{path} has no section '{name}'{}", advice(path, format!("; `caravan variants {path}` lists its games")))]
    NoSuchSection { path: String, name: String },
    #[error(
        "{path} has {count} games; name one{}",
        advice(path, format!(" as {path}:NAME (`caravan variants {path}` lists them)"))
    )]
    SeveralSections { path: String, count: usize },
    #[error("{PASTED} is over the limit of {} MiB", MAX_DEFINITION_BYTES >> 20)]
    TooLong,
    #[error(transparent)]
    Definition(#[from] DefinitionError),
}

fn advice(path: &str, for_a_file: String) -> String {
    if path == PASTED { String::new() } else { for_a_file }
}

/// A file of either format.
pub struct DefinitionFile {
    text: String,
    shown: String,
    stem: String,
    is_ini: bool,
    /// `None` for a pasted text.
    pub(super) folder: Option<PathBuf>,
    open_parent: ParentOpener<'static>,
}

impl DefinitionFile {
    /// `stem` names a game that does not name itself.
    pub(super) fn new(
        text: String,
        shown: String,
        stem: String,
        is_named_ini: bool,
        open_parent: ParentOpener<'static>,
    ) -> DefinitionFile {
        // A Diagram may have any name, and may be pasted with `[code]` around it.
        let has_heading = text.lines().any(|line| line.starts_with('['));
        let is_ini = is_named_ini && has_heading
            || (is_named_ini || ini::begins_with_section(&text))
                && diagram::read(&text, "", "", &mut Findings::default()).is_none();
        DefinitionFile { text, shown, stem, is_ini, folder: None, open_parent }
    }

    /// A text from elsewhere, which must not make us open files.
    pub fn pasted(text: &str) -> Result<DefinitionFile, LoadError> {
        if text.len() as u64 > MAX_DEFINITION_BYTES {
            return Err(LoadError::TooLong);
        }
        Ok(DefinitionFile::new(plain(text), PASTED.into(), "game".into(), false, &|_, _| None))
    }

    #[cfg(feature = "cli")]
    pub fn text(&self) -> &str {
        &self.text
    }

    /// Its sections, if it is an ini file.
    pub fn sections(&self) -> Result<Option<IniFile<'_>>, LoadError> {
        Ok(self.is_ini.then(|| IniFile::read(&self.text, &self.shown)).transpose()?)
    }

    /// Its one game, or that of a section. A Diagram's is named after the file unless it names itself.
    pub fn rules(&self, section: Option<&str>) -> Result<Rules, LoadError> {
        let rules = match self.pick(section)? {
            Some((file, index)) => file.rules(index)?,
            None => Rules::validated(&self.shown, |findings| self.diagram(findings))?,
        };
        Ok(rules.with_eval_file_in(self.folder.as_deref()))
    }

    fn diagram(&self, findings: &mut Findings) -> Option<Definition> {
        diagram::read_with_parents(&self.text, &self.stem, &self.shown, self.open_parent, findings)
    }

    /// Its game, or that of a section, for a Diagram to build on.
    #[cfg(feature = "cli")]
    pub(super) fn as_parent(
        &self,
        section: Option<&str>,
        path: String,
    ) -> Result<diagram::ParentGame, LoadError> {
        let Some((file, index)) = self.pick(section)? else {
            return Ok(diagram::ParentGame::Diagram { text: self.text.clone(), path: Some(path) });
        };
        let mut findings = Findings::default();
        let game = file.definition(index, &mut findings).map(Box::new);
        Ok(diagram::ParentGame::Finished(game, findings.into()))
    }

    fn pick(&self, section: Option<&str>) -> Result<Option<(IniFile<'_>, usize)>, LoadError> {
        let path = self.shown.clone();
        let (file, index) = match (self.sections()?, section) {
            (None, None) => return Ok(None),
            (Some(file), None) if file.names().len() > 1 => {
                return Err(LoadError::SeveralSections { path, count: file.names().len() });
            }
            (Some(file), None) => (file, 0),
            (file, Some(name)) => (file
                .and_then(|file| file.find(name).map(|index| (file, index))))
            .ok_or_else(|| LoadError::NoSuchSection { path, name: excerpt(name) })?,
        };
        Ok(Some((file, index)))
    }
}

impl Rules {
    pub fn built_in(name: &str) -> Result<Rules, LoadError> {
        match (builtin::find(name), ini::missing_rule(name)) {
            (Some(game), _) => {
                Ok(Rules::validated(game.name, |findings| game.definition(findings))?)
            }
            (None, Some(rule)) => Err(LoadError::Unsupported { name: excerpt(name), rule }),
            (None, None) => {
                Err(LoadError::Unknown { name: excerpt(name), similar: builtin::similar(name) })
            }
        }
    }
}
