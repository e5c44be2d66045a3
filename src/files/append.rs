//! What adding to a file takes, when other runs may be adding to it too.

use std::fs::{File, OpenOptions, TryLockError};
use std::io::{self, Read, Seek, SeekFrom, Write};
use std::path::{Path, PathBuf};

/// How much of a file's start is looked at, to tell what it holds.
const SAMPLE: usize = 1 << 16;
/// Names for what is open already, and may hold the program's other output too.
const DESCRIPTORS: [&str; 4] = ["/dev/stdout", "/dev/stderr", "/dev/fd", "/proc"];

/// Shows that a run is going on from a file. It ends with its process, however that ends.
pub struct RunLock {
    path: PathBuf,
    _held: File,
}

impl RunLock {
    /// The file's own lock is for single writes, so this one is on `FILE.resuming`.
    pub fn take(file: &Path) -> io::Result<RunLock> {
        if is_stream(file) {
            return Err(not_ordinary());
        }
        let mut path = file.canonicalize().unwrap_or_else(|_| file.into()).into_os_string();
        path.push(".resuming");
        let held = OpenOptions::new().append(true).create(true).open(&path)?;
        match held.try_lock() {
            Err(TryLockError::WouldBlock) => Err(io::Error::other("another run is playing it")),
            _ => Ok(RunLock { path: path.into(), _held: held }),
        }
    }
}

impl Drop for RunLock {
    fn drop(&mut self) {
        _ = std::fs::remove_file(&self.path);
    }
}

fn is_stream(path: &Path) -> bool {
    DESCRIPTORS.iter().any(|name| path.starts_with(name))
        || path.metadata().is_ok_and(|found| !found.is_file())
}

fn not_ordinary() -> io::Error {
    io::Error::other("it is not an ordinary file")
}

/// The device or pipe, if the path is one.
pub fn open_stream(path: &Path) -> io::Result<Option<File>> {
    is_stream(path).then(|| OpenOptions::new().append(true).open(path)).transpose()
}

/// Leaves a device or a pipe alone.
pub fn empty(path: &Path) -> io::Result<()> {
    if is_stream(path) { Ok(()) } else { File::create(path).map(drop) }
}

/// Opens an ordinary file once no other run is in the middle of a write.
pub fn lock_for_reading(path: &Path) -> io::Result<File> {
    let file = if is_stream(path) { Err(not_ordinary()) } else { File::open(path) }?;
    _ = file.lock_shared();
    Ok(file)
}

/// Refuses a file whose start does not fit the `format`.
pub fn open_locked(path: &Path, format: &str, fits: impl Fn(&[u8]) -> bool) -> io::Result<File> {
    if path.metadata().is_ok_and(|found| !found.is_file()) {
        return Err(not_ordinary());
    }
    let file = OpenOptions::new().read(true).write(true).create(true).truncate(false).open(path)?;
    // Several matches may share the file. Not every file system has locks.
    _ = file.lock();
    if !fits(&read_at(&file, 0, SAMPLE)?) {
        return Err(io::Error::other(format!(
            "it holds something other than {format} in UTF-8 or a like encoding"
        )));
    }
    Ok(file)
}

pub fn read_at(mut file: &File, start: u64, count: usize) -> io::Result<Vec<u8>> {
    let mut bytes = Vec::new();
    file.seek(SeekFrom::Start(start))?;
    file.take(count as u64).read_to_end(&mut bytes).map(|_| bytes)
}

pub fn end_with(mut file: &File, start: u64, text: &str) -> io::Result<()> {
    // Past `ulimit -f` the write must fail, rather than this signal end the program in mid-game.
    #[cfg(unix)]
    nix::sys::signal::SigSet::from(nix::sys::signal::SIGXFSZ).thread_block()?;
    file.seek(SeekFrom::Start(start))?;
    file.write_all(text.as_bytes())?;
    let end = start + text.len() as u64;
    if file.metadata()?.len() > end { file.set_len(end) } else { Ok(()) }
}
