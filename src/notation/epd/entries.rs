//! Finds the positions in a file.

use std::ops::Range;

const COMMENT_MARKS: [&str; 4] = ["#", "//", "%", ";"];
/// What the lines of one position start with in a `.perft` file, in their order.
const PERFT_KEYS: [&str; 3] = ["id ", "epd ", "perft "];

pub struct EpdEntry {
    /// From 1.
    pub line: usize,
    /// Its bytes in the text: one line, or several in a `.perft` file.
    pub range: Range<usize>,
}

pub fn entries(text: &str) -> impl Iterator<Item = EpdEntry> {
    let mut end = 0;
    let lines = (1..).zip(text.split_inclusive('\n')).filter_map(move |(line, text)| {
        end += text.len();
        let entry = EpdEntry { line, range: end - text.len()..end };
        (!is_comment(text)).then(|| (entry, perft_key(text)))
    });
    let mut lines = lines.peekable();
    std::iter::from_fn(move || {
        let (mut entry, mut key) = lines.next()?;
        let goes_on = |last: Option<usize>, next: Option<usize>| {
            last.zip(next).is_some_and(|(last, next)| next > last || next == PERFT_KEYS.len() - 1)
        };
        while let Some((more, next_key)) = lines.next_if(|next| goes_on(key, next.1)) {
            (entry.range.end, key) = (more.range.end, next_key);
        }
        Some(entry)
    })
}

/// Or blank.
pub(super) fn is_comment(line: &str) -> bool {
    let line = line.trim_start();
    line.is_empty() || COMMENT_MARKS.iter().any(|mark| line.starts_with(mark))
}

pub(super) fn perft_key(line: &str) -> Option<usize> {
    PERFT_KEYS.iter().position(|key| line.trim_start().starts_with(key))
}
