//! The options, declared once for both protocols and the command line.

use crate::eval::{EvalFile, EvalFileError};
use crate::search::{ELO_RANGE, Settings};
use crate::text::excerpt;

pub struct SpinOption {
    pub name: &'static str,
    pub min: u32,
    pub max: u32,
    field: fn(&mut Settings) -> &mut u32,
}

#[derive(Clone, Debug, thiserror::Error)]
pub enum OptionError {
    #[error("{name} must be a number from {min} to {max}, not '{text}'")]
    Range { name: &'static str, min: u32, max: u32, text: String },
    #[error("EvalFile is unchanged: {0}")]
    EvalFile(#[from] EvalFileError),
    #[error("endgame tables are kept in a folder, and {0} is a file")]
    TablePath(String),
}

pub const SPIN_OPTIONS: [SpinOption; 5] = [
    SpinOption::HASH,
    SpinOption::THREADS,
    SpinOption::MULTI_PV,
    SpinOption { name: "Move Overhead", min: 0, max: 5000, field: |s| &mut s.move_overhead },
    SpinOption::SKILL,
];

impl SpinOption {
    pub const HASH: Self = Self { name: "Hash", min: 1, max: 65_536, field: |s| &mut s.hash_mb };
    pub const THREADS: Self = Self { name: "Threads", min: 1, max: 256, field: |s| &mut s.threads };
    pub const MULTI_PV: Self =
        Self { name: "MultiPV", min: 1, max: 500, field: |s| &mut s.multi_pv };
    pub const SKILL: Self =
        Self { name: "Skill Level", min: 0, max: Settings::FULL_SKILL, field: |s| &mut s.skill };

    /// Only UCI has it.
    pub const ELO: Self = Self {
        name: "UCI_Elo",
        min: *ELO_RANGE.start(),
        max: *ELO_RANGE.end(),
        field: |s| &mut s.elo,
    };

    /// Names are compared without regard to case.
    pub fn named(name: &str) -> Option<&'static SpinOption> {
        SPIN_OPTIONS.iter().find(|option| option.name.eq_ignore_ascii_case(name))
    }

    pub fn value(&self, mut settings: Settings) -> u32 {
        *(self.field)(&mut settings)
    }

    /// A value that is no number, or is out of range, is refused and changes nothing.
    pub fn set(&self, settings: &mut Settings, text: &str) -> Result<(), OptionError> {
        let Self { name, min, max, field } = self;
        let value = text.trim().parse().ok().filter(|value| (min..=max).contains(&value));
        *field(settings) = value.ok_or_else(|| OptionError::Range {
            name,
            min: *min,
            max: *max,
            text: excerpt(text),
        })?;
        Ok(())
    }
}

/// An empty path stands for each game's own evaluation.
#[cfg(feature = "cli")]
pub fn read_eval_file(path: &str) -> Result<Option<std::sync::Arc<EvalFile>>, OptionError> {
    Ok(if path.is_empty() { None } else { Some(EvalFile::read(path.as_ref())?.into()) })
}

/// An empty path stands for the user's cache.
#[cfg(feature = "cli")]
pub fn read_table_path(
    path: &std::path::Path,
) -> Result<Option<crate::endgame::TableFolder>, OptionError> {
    if path.exists() && !path.is_dir() {
        return Err(OptionError::TablePath(path.display().to_string()));
    }
    Ok(crate::endgame::TableFolder::new(Some(path).filter(|path| !path.as_os_str().is_empty())))
}
