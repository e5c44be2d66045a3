//! Reads standard input on its own thread, so that a search never delays a command.

use std::io::{self, BufRead};
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};
use std::thread;

use crossbeam_channel::{Receiver, bounded};

use crate::text::{excerpt, plain_character};

const LONGEST_LINE: usize = 1 << 20;

pub enum Input {
    /// Without blanks at either end.
    Line(String),
    /// A line over 1 MiB, which has been skipped.
    TooLong,
}

/// Disconnects when standard input ends.
pub type InputLines = Receiver<Input>;

pub fn read_in_background() -> InputLines {
    let (sender, lines) = bounded(64);
    thread::spawn(move || {
        let mut stdin = io::stdin().lock();
        while let Ok(Some(input)) = read_line(&mut stdin) {
            if sender.send(input).is_err() {
                break;
            }
        }
    });
    lines
}

/// Has a message after Ctrl-C, or once the terminal has been closed.
pub fn interrupts() -> Result<Receiver<()>, String> {
    let (sender, interrupts) = bounded(1);
    on_interrupt(move || _ = sender.try_send(())).map(|()| interrupts)
}

/// The same as a flag, for work that polls.
pub fn interrupt_flag() -> Result<&'static AtomicBool, String> {
    static INTERRUPTED: AtomicBool = AtomicBool::new(false);
    on_interrupt(|| INTERRUPTED.store(true, Relaxed)).map(|()| &INTERRUPTED)
}

/// Only one call can succeed.
fn on_interrupt(handler: impl FnMut() + Send + 'static) -> Result<(), String> {
    let set =
        || ctrlc::set_handler(handler).map_err(|error| format!("cannot catch Ctrl-C: {error}"));
    keeping_ignored_signals(set)
}

/// `nohup`, and a shell that starts a job in the background, ask for a signal to be ignored.
/// `set_handlers` would undo that.
#[cfg(unix)]
fn keeping_ignored_signals<R>(set_handlers: impl FnOnce() -> R) -> R {
    use nix::sys::signal::{SigHandler::SigIgn, Signal, signal};

    // SAFETY: ignoring a signal runs no code, and the handler that is returned is only compared.
    // No safe call tells whether a signal is ignored.
    let ignore = |which| matches!(unsafe { signal(which, SigIgn) }, Ok(SigIgn));
    let caught = [Signal::SIGINT, Signal::SIGTERM, Signal::SIGHUP];
    let ignored: Vec<Signal> = caught.into_iter().filter(|&which| ignore(which)).collect();
    let result = set_handlers();
    ignored.into_iter().for_each(|which| _ = ignore(which));
    result
}

#[cfg(not(unix))]
fn keeping_ignored_signals<R>(set_handlers: impl FnOnce() -> R) -> R {
    set_handlers()
}

/// `None` at the end of the input.
pub fn read_line(source: &mut impl BufRead) -> io::Result<Option<Input>> {
    let (mut bytes, mut is_ended) = (Vec::new(), false);
    while !is_ended && let ahead @ [_, ..] = source.fill_buf()? {
        // UCI lets a carriage return alone end a line.
        let end = ahead.iter().position(|byte| b"\r\n".contains(byte));
        let length = end.unwrap_or(ahead.len());
        bytes.extend(ahead[..length].iter().take(LONGEST_LINE + 1 - bytes.len()));
        is_ended = end.is_some() && !bytes.is_empty();
        source.consume(length + usize::from(end.is_some()));
    }
    if bytes.is_empty() || bytes.len() > LONGEST_LINE {
        return Ok((!bytes.is_empty()).then_some(Input::TooLong));
    }
    // Dashes and quotes stay as they are, because a path may have them.
    let tidy = |c| plain_character(c).map(|plain| if plain.is_whitespace() { ' ' } else { c });
    let line: String = String::from_utf8_lossy(&bytes).chars().filter_map(tidy).collect();
    log::debug!("< {}", excerpt(&line));
    Ok(Some(Input::Line(line.trim().to_owned())))
}
