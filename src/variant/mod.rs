//! Games as data: reading definitions, and what they say.

pub mod builtin;
mod castling;
mod definition;
mod diagram;
mod fingerprint;
mod placement;
mod problem;
mod shuffle;
mod walk;
pub mod xbetza;

use std::path::Path;

pub use castling::Castling;
pub use definition::{DIE_FACES, PieceType, Promotion, PromotionChoice, Rules, Variant};
pub use fingerprint::Fingerprint;
pub use placement::Placement;
pub use problem::{DefinitionError, Problem};
pub use walk::{MovePath, Step, WalkBudget, WalkError, Walks};

/// The largest definition file, in bytes.
const MAX_DEFINITION_BYTES: u64 = 1 << 20;

#[derive(Debug, thiserror::Error)]
pub enum LoadError {
    #[error(
        "unknown variant '{name}': it is neither a built-in game nor a file{}",
        .similar.map_or("; `caravan variants` lists the games".into(), |s| format!("; did you mean '{s}'?"))
    )]
    Unknown { name: String, similar: Option<&'static str> },
    #[error("cannot read {path}: {source}")]
    Unreadable { path: String, source: std::io::Error },
    #[error(transparent)]
    Definition(#[from] DefinitionError),
}

impl Variant {
    /// Loads a built-in game by name, or a definition file by path.
    pub fn load(name_or_path: &str) -> Result<Variant, LoadError> {
        if let Some(game) = builtin::find(name_or_path) {
            return Ok(Variant::parse(game.text, game.name, game.name)?);
        }
        let path = Path::new(name_or_path);
        if path.exists() || path.extension().is_some() || path.components().count() > 1 {
            return Variant::from_file(path);
        }
        Err(LoadError::Unknown {
            name: crate::text::excerpt(name_or_path),
            similar: builtin::similar(name_or_path),
        })
    }

    /// Loads a definition file. The game is named after the file unless it names itself.
    pub fn from_file(path: &Path) -> Result<Variant, LoadError> {
        let shown = path.display().to_string();
        let text = crate::text::read_file(path, MAX_DEFINITION_BYTES)
            .map_err(|source| LoadError::Unreadable { path: shown.clone(), source })?;
        let stem = path.file_stem().unwrap_or_default().to_string_lossy();
        Ok(Variant::parse(&text, &stem, &shown)?)
    }

    /// Reads a definition. `source` says in messages where the text came from.
    pub fn parse(text: &str, default_name: &str, source: &str) -> Result<Variant, DefinitionError> {
        diagram::read(text, default_name, source)
    }
}
