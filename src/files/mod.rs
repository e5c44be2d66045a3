//! Reads and replaces users' files.

mod append;
mod epd;
mod pgn;

use std::fs::File;
use std::io::{self, Read, Write};
use std::path::Path;

pub use append::{RunLock, empty};
use atomic_write_file::AtomicWriteFile;
pub use epd::EpdFile;
pub use pgn::{PgnFile, today};

/// Reads a whole text file of at most `limit` bytes, through [`crate::text::decode`].
pub fn read_text(path: &Path, limit: u64) -> io::Result<String> {
    Ok(crate::text::decode(&read_bytes(path, limit)?))
}

pub fn read_bytes(path: &Path, limit: u64) -> io::Result<Vec<u8>> {
    let (file, mut bytes) = (File::open(path)?, Vec::new());
    // A pipe does not tell its length.
    let is_too_long = file.metadata()?.len() > limit
        || file.take(limit.saturating_add(1)).read_to_end(&mut bytes)? as u64 > limit;
    if is_too_long {
        return Err(io::Error::other(format!("the file is over the limit of {} MiB", limit >> 20)));
    }
    Ok(bytes)
}

/// Reads an ordinary file that other runs may be adding to.
pub fn read_shared(path: &Path, limit: u64) -> io::Result<Vec<u8>> {
    let _lock = append::lock_for_reading(path)?;
    read_bytes(path, limit)
}

/// Leaves the old file or the new, whenever the program ends.
pub fn replace(path: &Path, bytes: &[u8]) -> io::Result<()> {
    let mut file = AtomicWriteFile::open(path)?;
    file.write_all(bytes)?;
    file.commit()
}
