//! What the line editor leaves undone on Unix.

use std::io::{self, Write};
use std::thread;

use nix::sys::signal::{SigSet, Signal, raise};
use nix::sys::termios::{SetArg, Termios, tcgetattr, tcsetattr};

const BRACKETED_PASTE_OFF: &str = "\x1b[?2004l";

/// Puts the terminal back when dropped: after a signal the editor is still in raw mode.
pub struct SavedModes(Termios);

impl SavedModes {
    pub fn new() -> io::Result<SavedModes> {
        Ok(SavedModes(tcgetattr(io::stdin())?))
    }
}

impl Drop for SavedModes {
    fn drop(&mut self) {
        if tcgetattr(io::stdin()).is_ok_and(|now| now.local_flags != self.0.local_flags) {
            _ = tcsetattr(io::stdin(), SetArg::TCSANOW, &self.0);
            _ = write!(io::stdout(), "{BRACKETED_PASTE_OFF}").and_then(|()| io::stdout().flush());
        }
    }
}

/// The editor puts a SIGINT handler of its own in place of ours, and may miss the signal.
pub fn take_sigint_as_sigterm() -> io::Result<()> {
    let sigint = SigSet::from(Signal::SIGINT);
    sigint.thread_block()?;
    thread::spawn(move || {
        leave_resizing_to_earlier_threads()?;
        io::Result::Ok(sigint.wait().and_then(|_| raise(Signal::SIGTERM))?)
    });
    Ok(())
}

/// The editor learns of a new width only if the signal interrupts its own thread.
pub fn leave_resizing_to_earlier_threads() -> io::Result<()> {
    Ok(SigSet::from(Signal::SIGWINCH).thread_block()?)
}
