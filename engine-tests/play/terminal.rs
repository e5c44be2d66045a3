//! Runs `caravan play` on a pseudo-terminal.

use std::fs::File;
use std::io::{Read, Write};
use std::process::Child;
use std::sync::mpsc::{Receiver, channel};
use std::thread;

use nix::pty::openpty;
use nix::sys::signal::{Signal, kill};
use nix::sys::termios::{LocalFlags, tcgetattr};
use nix::unistd::Pid;

use crate::support::{PATIENCE, interruptible};

pub struct Terminal {
    child: Child,
    keyboard: File,
    output: Receiver<Vec<u8>>,
    /// What has been shown since the last line was entered, with its colours.
    pub raw: String,
}

impl Terminal {
    /// Waits for the first prompt. The engine moves quickly unless `args` give it a time.
    pub fn start(args: &[&str]) -> Terminal {
        let pty = openpty(None, None).unwrap();
        let end = || pty.slave.try_clone().unwrap();
        let quick: &[&str] = if args.contains(&"--time") { &[] } else { &["--time", "0.02"] };
        let mut command = interruptible();
        command.arg("play").args(args).args(quick).stdin(end()).stdout(end()).stderr(end());
        command.env("TERM", "xterm-256color").env_remove("NO_COLOR").env_remove("CLICOLOR");
        let child = command.spawn().unwrap();
        let keyboard = File::from(pty.master);
        let (mut screen, (sender, output)) = (keyboard.try_clone().unwrap(), channel());
        thread::spawn(move || {
            let mut bytes = [0; 4096];
            while let Ok(count @ 1..) = screen.read(&mut bytes) {
                _ = sender.send(bytes[..count].to_vec());
            }
        });
        let mut terminal = Terminal { child, keyboard, output, raw: String::new() };
        terminal.read_until(at_prompt);
        terminal
    }

    /// Types a line, and returns what is shown up to the next prompt.
    pub fn enter(&mut self, line: &str) -> String {
        self.press(&format!("{line}\n"));
        self.read_until(at_prompt)
    }

    /// Types a line, unless it is empty, and checks the answer.
    #[track_caller]
    pub fn expect(&mut self, line: &str, parts: &[&str]) {
        let screen = if line.is_empty() { plain(&self.raw) } else { self.enter(line) };
        for part in parts {
            assert!(screen.contains(part), "no {part:?} after {line:?}:\n{screen}");
        }
    }

    pub fn press(&mut self, keys: &str) {
        self.raw.clear();
        self.keyboard.write_all(keys.as_bytes()).unwrap();
    }

    pub fn read_until(&mut self, is_done: impl Fn(&str) -> bool) -> String {
        while !is_done(&plain(&self.raw)) {
            match self.output.recv_timeout(PATIENCE) {
                Ok(bytes) => self.raw += &String::from_utf8_lossy(&bytes),
                Err(_) => {
                    panic!("the program has stopped after:\n{}", plain(&self.raw))
                }
            }
        }
        plain(&self.raw)
    }

    /// Whether the terminal shows what is typed, as it must once the program has ended.
    pub fn echoes(&self) -> bool {
        tcgetattr(&self.keyboard).unwrap().local_flags.contains(LocalFlags::ECHO)
    }

    pub fn signal(&self, signal: Signal) {
        kill(Pid::from_raw(self.child.id().try_into().unwrap()), signal).unwrap();
    }

    /// Types a last line, and returns the exit code and the last words.
    pub fn leave(mut self, line: &str) -> (Option<i32>, String) {
        self.press(&format!("{line}\n"));
        self.end()
    }

    pub fn end(mut self) -> (Option<i32>, String) {
        let code = crate::support::exit_code(&mut self.child);
        assert!(self.echoes(), "the terminal is left in raw mode");
        // Programs started by other tests may hold the terminal open, so its end is marked.
        self.keyboard.write_all(b"<end>\n").ok();
        while let Ok(bytes) = self.output.recv_timeout(PATIENCE) {
            self.raw += &String::from_utf8_lossy(&bytes);
            if self.raw.contains("<end>") {
                break;
            }
        }
        (code, plain(&self.raw))
    }
}

impl Drop for Terminal {
    fn drop(&mut self) {
        let _ = self.child.kill();
        let _ = self.child.wait();
    }
}

/// The editor draws a prompt again while its line is changed, so a line must have ended first.
fn at_prompt(screen: &str) -> bool {
    screen.contains('\n') && screen.ends_with("> ")
}

/// Without colours, other escape sequences and carriage returns.
fn plain(raw: &str) -> String {
    let mut parts = raw.split('\x1b');
    let first = parts.next().unwrap_or_default();
    let rest: String = parts
        .map(|part| part.split_once(char::is_alphabetic).map_or("", |split| split.1))
        .collect();
    format!("{first}{rest}").replace('\r', "")
}
