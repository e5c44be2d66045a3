//! Reads an engine's output, on threads that do nothing else.

use std::io::{BufRead, BufReader, Read};
use std::process::{ChildStderr, ChildStdout};
use std::sync::atomic::{AtomicUsize, Ordering};
use std::time::Instant;

use crossbeam_channel::Sender;

use super::diagnostics::Diagnostic;

pub const LONGEST_LINE: usize = 1 << 20;
/// More output than this in answer to one command is a flood.
pub const MOST_OUTPUT: usize = 32 << 20;
/// What a line counts for at least, so that a flood of short ones is noticed as soon.
const LEAST_LINE_COST: usize = 128;

pub fn cost(line: &[u8]) -> usize {
    line.len().max(LEAST_LINE_COST)
}

/// Reads ahead as far as a flood, because nobody listens to a pondering engine and a full pipe
/// would halt its search.
pub fn read_lines(
    stdout: ChildStdout,
    lines: &Sender<(Instant, Vec<u8>)>,
    backlog: &AtomicUsize,
) -> Option<()> {
    let mut reader = BufReader::new(stdout);
    while backlog.load(Ordering::Relaxed) <= MOST_OUTPUT {
        let bytes = read_line(&mut reader)?;
        backlog.fetch_add(cost(&bytes), Ordering::Relaxed);
        lines.send((Instant::now(), bytes)).ok()?;
    }
    None
}

/// Reads to the end, so that the engine never waits on a full pipe.
pub fn read_diagnostics(stderr: ChildStderr, found: &Sender<Diagnostic>) {
    let mut reader = BufReader::new(stderr);
    while let Some(bytes) = read_line(&mut reader) {
        let _ = Diagnostic::read(&text_of(&bytes)).map(|diagnostic| found.try_send(diagnostic));
    }
}

/// Longer than `LONGEST_LINE` only if the line is.
fn read_line(reader: &mut impl BufRead) -> Option<Vec<u8>> {
    let mut bytes = Vec::new();
    let count = reader.take(LONGEST_LINE as u64 + 1).read_until(b'\n', &mut bytes).ok()?;
    (count > 0).then_some(bytes)
}

pub fn text_of(line: &[u8]) -> String {
    crate::text::plain(&String::from_utf8_lossy(line)).replace('\n', " ").trim().to_owned()
}
