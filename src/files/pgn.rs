//! Adds games to a PGN file, and never leaves a part of one there.

use std::fs::File;
use std::io::{self, Write};
use std::path::{Path, PathBuf};

use super::append::{end_with, open_locked, open_stream, read_at};

/// In UTC, for the `Date` tag.
pub fn today() -> jiff::civil::Date {
    jiff::tz::Offset::UTC.to_datetime(jiff::Timestamp::now()).date()
}

pub struct PgnFile {
    pub path: PathBuf,
    /// A device or a pipe, which can only be written on.
    stream: Option<File>,
    /// What was last written for the game in progress, which the next save replaces.
    written: String,
}

impl PgnFile {
    /// For a game in progress. Only a save touches the file, which must be an ordinary one.
    pub fn new(path: PathBuf) -> PgnFile {
        PgnFile { path, stream: None, written: String::new() }
    }

    /// For finished games, which may also go to a device or a pipe. Checks that they can be added.
    pub fn open(path: PathBuf) -> io::Result<PgnFile> {
        let mut file = PgnFile { stream: open_stream(&path)?, ..PgnFile::new(path) };
        file.append("").map(|()| file)
    }

    pub fn is_at(&self, path: &Path) -> bool {
        let real = |path: &Path| path.canonicalize().unwrap_or_else(|_| path.into());
        real(&self.path) == real(path)
    }

    /// Adds a finished game.
    pub fn append(&mut self, text: &str) -> io::Result<()> {
        match &mut self.stream {
            Some(stream) => stream.write_all(text.as_bytes()),
            None => self.save(text).map(|()| self.begin_game()),
        }
    }

    /// Takes off the file's `end`, which is at `start`, and says whether the file still ended so.
    pub fn cut(path: &Path, start: u64, end: &[u8]) -> io::Result<bool> {
        // What is left of a first game may be too little to pass for PGN.
        let file = open_locked(path, "PGN", |sample| start == 0 || starts_as_pgn(sample))?;
        let is_intact = read_at(&file, start, end.len() + 1)? == end;
        if is_intact { file.set_len(start).map(|()| true) } else { Ok(false) }
    }

    /// The next save is of another game.
    pub fn begin_game(&mut self) {
        self.written.clear();
    }

    /// Ends the file with the game in progress, in place of its last save. An empty `text` only
    /// takes the game out again, and shows that the file can be used.
    pub fn save(&mut self, text: &str) -> io::Result<()> {
        let file = open_pgn(&self.path)?;
        let length = file.metadata()?.len();
        // Another program may have changed the file since.
        let own_start = length.saturating_sub(self.written.len() as u64);
        let is_intact = read_at(&file, own_start, self.written.len())? == self.written.as_bytes();
        let (start, old) = if is_intact { (own_start, &*self.written) } else { (length, "") };
        let before = read_at(&file, start.saturating_sub(3), start.min(3) as usize)?;
        let text = format!("{}{text}", if text.is_empty() { "" } else { gap_after(&before) });
        // On a full disk the earlier save still fits.
        end_with(&file, start, &text).inspect_err(|_| _ = end_with(&file, start, old))?;
        self.written = text;
        Ok(())
    }
}

fn open_pgn(path: &Path) -> io::Result<File> {
    open_locked(path, "PGN", starts_as_pgn)
}

/// What leaves a blank line after a file's last bytes.
fn gap_after(bytes: &[u8]) -> &'static str {
    match bytes {
        [] | b"\xef\xbb\xbf" | [.., b'\n', b'\n'] | b"\n\r\n" => "",
        [.., b'\n'] => "\n",
        _ => "\n\n",
    }
}

/// Whether a tag or a numbered move comes first, comments aside. Text in UTF-16 has zero bytes.
fn starts_as_pgn(sample: &[u8]) -> bool {
    let text = String::from_utf8_lossy(sample);
    let (mut rest, mut is_braced) = (text.trim_start_matches('\u{feff}').trim_start(), false);
    while rest.starts_with(['%', ';', '{']) {
        // JSON is one long comment.
        is_braced = rest.starts_with('{');
        let end = if is_braced { '}' } else { '\n' };
        rest = rest.split_once(end).map_or("", |parts| parts.1).trim_start();
    }
    let after = |text: &'_ str, test: fn(char) -> bool| {
        Some(text.trim_start_matches(test)).filter(|rest| rest.len() < text.len()).map(String::from)
    };
    let name =
        rest.strip_prefix('[').and_then(|tag| after(tag.trim_start(), char::is_alphanumeric));
    let is_tag = name.is_some_and(|value| value.trim_start().starts_with('"'));
    let number = after(rest, |c| c.is_ascii_digit()).and_then(|dots| after(&dots, |c| c == '.'));
    let is_move = number.is_some_and(|moves| {
        let first = moves.split_whitespace().next().unwrap_or_default();
        !first.starts_with(char::is_numeric) && first.contains(|c: char| c.is_numeric() || c == '-')
    });
    !sample.contains(&0) && (is_tag || is_move || rest.is_empty() && !is_braced)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_pgn_is_added_to_and_then_after_a_blank_line() {
        let file = tempfile::NamedTempFile::new().unwrap();
        let added_to = |old: &[u8]| {
            std::fs::write(&file, old).unwrap();
            let added = PgnFile::open(file.path().into()).and_then(|mut pgn| pgn.append("*"));
            (added.is_ok(), std::fs::read(&file).unwrap())
        };
        for (old, gap) in [
            (&b"[Event \"Ren\xe9\"]\n\n1. e4 *"[..], "\n\n"),
            (b"\xef\xbb\xbf% remark\n{another}\n1.e4 *\n", "\n"),
            (b"[Event \"?\"]\r\n\r\n*\r\n\r\n", ""),
        ] {
            assert_eq!(added_to(old), (true, [old, gap.as_bytes(), b"*"].concat()));
        }
        for other in
            [&b"\xff\xfe[\0E\0"[..], b"[chess]\n", b"{\"a\": 1}", b"1. Buy milk", b"%PDF\n1 0 obj"]
        {
            assert_eq!(added_to(other), (false, other.to_vec()));
        }
    }
}
