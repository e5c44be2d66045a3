//! Why a file of weights or a network cannot be used.

use std::io;
use std::sync::Arc;

use super::terms::HEAVIEST;

#[derive(Clone, Debug, thiserror::Error)]
pub enum EvalFileError {
    #[error("cannot read {file}: {cause}")]
    Unreadable { file: String, cause: Arc<io::Error> },
    #[error(
        "{0} is not a weights file or a network: it begins with neither 'caravan-weights' nor 'caravan-network'"
    )]
    Foreign(String),
    #[error("{file} has format version {found}, but this Caravan reads only up to {known}")]
    Version { file: String, found: String, known: u16 },
    #[error("{file} is damaged: {damage}")]
    Damaged { file: String, damage: Damage },
    #[error("{0} is cut short: it has no 'end' line")]
    CutShort(String),
    #[error("{file}, line {line}: {fault}")]
    Row { file: String, line: usize, fault: RowFault },
    #[error(
        "{file} is for another game: it was made for {made_for}, whose rules are not those of {game}"
    )]
    OtherGame { file: String, made_for: String, game: String },
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
pub enum Damage {
    #[error("its checksum is wrong, so it was cut short or changed")]
    Checksum,
    #[error("its parts do not fit together")]
    Parts,
    #[error("its two fingerprints differ")]
    Fingerprints,
    #[error("its network has the wrong size")]
    NetworkSize,
    #[error("its second line must be 'rules FINGERPRINT GAME'")]
    RulesLine,
}

/// What is wrong with one line of weights.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum RowFault {
    #[error("unknown term '{0}'")]
    UnknownTerm(String),
    #[error("{0} needs a piece's letter")]
    NoLetter(&'static str),
    #[error("the game has no piece '{0}'")]
    UnknownPiece(String),
    #[error("{0} is a term for a rule that the game lacks")]
    IdleTerm(&'static str),
    #[error("'{0}' is not two weights within {HEAVIEST} of 0, such as 12/-3.5")]
    Weights(String),
    #[error("{term} has {found} pairs of weights, but takes {most}")]
    TooMany { term: &'static str, found: usize, most: usize },
}

impl Damage {
    pub(super) fn in_file(self, file: &str) -> EvalFileError {
        EvalFileError::Damaged { file: file.into(), damage: self }
    }
}
