//! A file that a long command writes at its end is checked before the work begins.

use std::fmt::Display;
use std::path::Path;

use super::{Failure, Finished};
use crate::files;

const MOST_BYTES: u64 = 1 << 30;

pub fn cannot_write(path: &Path, why: impl Display) -> Failure {
    Failure::BadInput(format!("cannot write {}: {why}", path.display()))
}

/// It must be new, empty, or an earlier `what` as `is_ours` tells by its text.
pub fn check_replaceable(path: &Path, what: &str, is_ours: impl Fn(&str) -> bool) -> Finished {
    if !path.exists() {
        let folder =
            path.parent().filter(|folder| !folder.as_os_str().is_empty() && !folder.is_dir());
        return folder.map_or(Ok(()), |_| Err(cannot_write(path, "its folder does not exist")));
    } else if !path.is_file() {
        return Err(cannot_write(path, "it is not an ordinary file"));
    }
    let old = files::read_text(path, MOST_BYTES).map_err(|error| cannot_write(path, error))?;
    let may_go = old.trim().is_empty() || is_ours(&old);
    if may_go {
        Ok(())
    } else {
        Err(cannot_write(path, format!("it exists, and is not an earlier {what}")))
    }
}
