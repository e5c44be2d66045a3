//! The options, declared once for both protocols and the command line.

use std::path::Path;
use std::sync::Arc;

use crate::eval::EvalFile;
use crate::search::Settings;
use crate::text::excerpt;

pub struct SpinOption {
    pub name: &'static str,
    pub min: u32,
    pub max: u32,
    field: fn(&mut Settings) -> &mut u32,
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

    /// Names are compared without regard to case.
    pub fn named(name: &str) -> Option<&'static SpinOption> {
        SPIN_OPTIONS.iter().find(|option| option.name.eq_ignore_ascii_case(name))
    }

    pub fn value(&self, mut settings: Settings) -> u32 {
        *(self.field)(&mut settings)
    }

    /// A value that is no number, or is out of range, is refused and changes nothing.
    pub fn set(&self, settings: &mut Settings, text: &str) -> Result<(), String> {
        let Self { name, min, max, field } = self;
        let value = text.trim().parse().ok().filter(|value| (min..=max).contains(&value));
        *field(settings) = value.ok_or_else(|| {
            format!("{name} must be a number from {min} to {max}, not '{}'", excerpt(text))
        })?;
        Ok(())
    }
}

/// An empty path stands for each game's own evaluation.
pub fn read_eval_file(path: &str) -> Result<Option<Arc<EvalFile>>, String> {
    let file = (!path.is_empty()).then(|| EvalFile::read(Path::new(path)).map(Arc::new));
    file.transpose().map_err(|why| format!("EvalFile is unchanged: {why}"))
}
