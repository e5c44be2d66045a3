//! Runs the binary.

use std::io::{BufRead, BufReader, Write};
use std::process::{Child, ChildStdin, Command, Stdio};
use std::sync::Once;
use std::sync::mpsc::{Receiver, channel};
use std::thread;
use std::time::{Duration, Instant};

pub const CARAVAN: &str = env!("CARGO_BIN_EXE_caravan");
/// Only a hang takes this long, however busy the machine.
pub const PATIENCE: Duration = Duration::from_secs(120);

pub struct Run {
    pub code: Option<i32>,
    pub stdout: String,
    pub stderr: String,
}

/// The binary, for a test that will send it a signal. The tests may run where SIGINT or SIGHUP is
/// ignored, which the binary would inherit and respect. A signal that is caught is not inherited.
pub fn interruptible() -> Command {
    static CAUGHT: Once = Once::new();
    CAUGHT.call_once(|| ctrlc::set_handler(|| std::process::exit(130)).unwrap());
    Command::new(CARAVAN)
}

pub fn run(args: &[&str]) -> Run {
    let output = Command::new(CARAVAN).args(args).stdin(Stdio::null()).output().unwrap();
    let text = |bytes| String::from_utf8(bytes).unwrap();
    Run { code: output.status.code(), stdout: text(output.stdout), stderr: text(output.stderr) }
}

/// The standard output of a command that must succeed.
pub fn output(args: &[&str]) -> String {
    let run = run(args);
    assert_eq!(run.code, Some(0), "{args:?}: {}{}", run.stdout, run.stderr);
    run.stdout
}

/// The standard error of a command that must refuse its input.
pub fn refusal(args: &[&str]) -> String {
    let run = run(args);
    assert_eq!(run.code, Some(2), "{args:?}: {}{}", run.stdout, run.stderr);
    run.stderr
}

/// A running binary to talk to, line by line.
pub struct Dialogue {
    child: Child,
    stdin: Option<ChildStdin>,
    lines: Receiver<String>,
}

impl Dialogue {
    pub fn start(args: &[&str]) -> Dialogue {
        Dialogue::with(interruptible().args(args))
    }

    pub fn with(command: &mut Command) -> Dialogue {
        let mut child = command.stdin(Stdio::piped()).stdout(Stdio::piped()).spawn().unwrap();
        let stdout = BufReader::new(child.stdout.take().unwrap());
        let (sender, lines) = channel();
        thread::spawn(move || {
            stdout.lines().map_while(Result::ok).try_for_each(|line| sender.send(line))
        });
        Dialogue { stdin: child.stdin.take(), child, lines }
    }

    /// Sends one or more lines.
    pub fn send(&mut self, text: &str) {
        writeln!(self.stdin.as_ref().unwrap(), "{text}").unwrap();
    }

    /// The lines up to and including the first that starts with `prefix`.
    pub fn until(&mut self, prefix: &str) -> Vec<String> {
        let (mut seen, deadline) = (Vec::<String>::new(), Instant::now() + PATIENCE);
        while !seen.last().is_some_and(|line| line.starts_with(prefix)) {
            match self.lines.recv_timeout(deadline.saturating_duration_since(Instant::now())) {
                Ok(line) => seen.push(line),
                Err(why) => panic!("no line starts with '{prefix}' ({why}): {seen:#?}"),
            }
        }
        seen
    }

    pub fn id(&self) -> u32 {
        self.child.id()
    }

    /// The processor time that it has used, in hundredths of a second.
    #[cfg(target_os = "linux")]
    pub fn processor_ticks(&self) -> u64 {
        let fields = std::fs::read_to_string(format!("/proc/{}/stat", self.id())).unwrap();
        fields.split(' ').nth(13).unwrap().parse().unwrap()
    }

    /// Does what Ctrl-C does.
    #[cfg(unix)]
    pub fn interrupt(&self) {
        use nix::sys::signal::{Signal, kill};
        kill(nix::unistd::Pid::from_raw(self.child.id() as i32), Signal::SIGINT).unwrap();
    }

    /// Closes standard input and returns the exit code.
    pub fn close(mut self) -> Option<i32> {
        self.stdin = None;
        exit_code(&mut self.child)
    }
}

/// A figure in KiB that Linux keeps about a process, such as `VmRSS`.
pub fn kibibytes(process: u32, name: &str) -> Option<u64> {
    let status = std::fs::read_to_string(format!("/proc/{process}/status")).ok()?;
    status.split_once(&format!("{name}:"))?.1.split_whitespace().next()?.parse().ok()
}

/// The built-in games.
pub fn game_names() -> Vec<String> {
    output(&["variants"]).lines().map(|line| line.split(' ').next().unwrap().into()).collect()
}

/// Waits for a process that should be ending.
pub fn exit_code(child: &mut Child) -> Option<i32> {
    let deadline = Instant::now() + PATIENCE;
    while Instant::now() < deadline {
        match child.try_wait().unwrap() {
            Some(status) => return status.code(),
            None => thread::sleep(Duration::from_millis(5)),
        }
    }
    panic!("the process did not exit");
}

impl Drop for Dialogue {
    fn drop(&mut self) {
        let _ = self.child.kill();
        let _ = self.child.wait();
    }
}
