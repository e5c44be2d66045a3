//! Adds positions to an EPD file, and never leaves a part of one there.

use std::fs::File;
use std::io::{self, Write};
use std::path::PathBuf;

use super::append::{end_with, open_locked, open_stream, read_at};

pub struct EpdFile {
    pub path: PathBuf,
    /// A device or a pipe, which can only be written on.
    stream: Option<File>,
}

impl EpdFile {
    /// Checks that positions can be added.
    pub fn open(path: PathBuf) -> io::Result<EpdFile> {
        let stream = open_stream(&path)?;
        if stream.is_none() {
            open_locked(&path, "EPD", starts_as_epd)?;
        }
        Ok(EpdFile { path, stream })
    }

    pub fn append(&mut self, position: &str) -> io::Result<()> {
        if let Some(stream) = &mut self.stream {
            return stream.write_all(format!("{position}\n").as_bytes());
        }
        let file = open_locked(&self.path, "EPD", starts_as_epd)?;
        let end = file.metadata()?.len();
        let last = read_at(&file, end.saturating_sub(1), 1)?;
        let gap = if matches!(last[..], [] | [b'\n']) { "" } else { "\n" };
        end_with(&file, end, &format!("{gap}{position}\n")).inspect_err(|_| _ = file.set_len(end))
    }
}

/// Whether a board and a side to move come first, remarks aside. Text in UTF-16 has zero bytes.
fn starts_as_epd(sample: &[u8]) -> bool {
    let text = String::from_utf8_lossy(sample);
    let mut lines = text.trim_start_matches('\u{feff}').lines().map(str::trim);
    let first = lines.find(|line| !line.is_empty() && !line.starts_with(['#', ';', '%']));
    let is_position = |line: &str| {
        let mut words = line.split_whitespace();
        words.next().is_some_and(|board| board.contains('/'))
            && matches!(words.next(), Some("w" | "b"))
    };
    !sample.contains(&0) && first.is_none_or(is_position)
}
