//! An engine's process. Nothing that it does can block the runner or fill its memory.

use std::io::{self, BufRead, BufReader, Read, Write};
use std::path::{self, Path};
use std::process::{Child, ChildStdout, Command, Stdio};
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, AtomicU64, AtomicUsize, Ordering};
use std::thread;
use std::time::{Duration, Instant};

use crossbeam_channel::{Receiver, RecvTimeoutError, Sender, unbounded};

use super::{Context, Trouble};
use crate::tournament::plan::EngineSpec;
use crate::tournament::verdict::Fault;

const LONGEST_LINE: usize = 1 << 20;
/// More output than this in answer to one command is a flood.
const MOST_OUTPUT: usize = 32 << 20;
/// What a line counts for at least, so that a flood of short ones is noticed as soon.
const LEAST_LINE_COST: usize = 128;
/// How often a wait looks whether the tournament has been stopped.
const STOP_POLL: Duration = Duration::from_millis(50);
/// How long an engine has to obey `quit`.
const GRACE: Duration = Duration::from_secs(1);

pub struct Process<'a> {
    child: Child,
    input: Option<Sender<String>>,
    output: Receiver<(Instant, Vec<u8>)>,
    /// The cost of the lines that wait in `output`.
    backlog: Arc<AtomicUsize>,
    output_since_command: usize,
    stop: &'a AtomicBool,
    /// Marks this process's lines under `-debug`.
    debug_label: Option<String>,
}

pub struct Line {
    pub text: String,
    /// When it was read, which no delay in the runner's other work can change.
    pub arrived: Instant,
}

impl<'a> Process<'a> {
    pub fn spawn(context: &Context<'a>, spec: &EngineSpec) -> io::Result<Process<'a>> {
        static SPAWNED: AtomicU64 = AtomicU64::new(0);
        let debug = context.plan.debug;
        let mut command = command(spec)?;
        command.stdin(Stdio::piped()).stdout(Stdio::piped());
        command.stderr(if debug { Stdio::inherit() } else { Stdio::null() });
        // Its own group can be ended whole, and does not get the terminal's Ctrl-C.
        #[cfg(unix)]
        std::os::unix::process::CommandExt::process_group(&mut command, 0);
        let mut child = command.spawn()?;
        let pipes = child.stdin.take().zip(child.stdout.take());
        let ((input, to_write), (read, output)) = (unbounded::<String>(), unbounded());
        let backlog = Arc::new(AtomicUsize::new(0));
        let name = spec.name.as_ref().unwrap_or(&spec.command);
        let process = Process {
            child,
            input: Some(input),
            output,
            backlog: backlog.clone(),
            output_since_command: 0,
            stop: context.stop,
            debug_label: debug
                .then(|| format!("{name}({})", SPAWNED.fetch_add(1, Ordering::Relaxed))),
        };
        let (mut stdin, stdout) = pipes.ok_or(io::ErrorKind::BrokenPipe)?;
        let write = move || to_write.iter().try_for_each(|text| stdin.write_all(text.as_bytes()));
        thread::Builder::new().spawn(write)?;
        thread::Builder::new().spawn(move || read_lines(stdout, &read, &backlog))?;
        Ok(process)
    }

    /// Sends one or more lines. If the engine has gone, the next wait says so.
    pub fn send(&mut self, lines: impl Into<String>) {
        self.output_since_command = 0;
        self.acknowledge(lines.into());
    }

    /// Sends lines that the engine's own output has called for, and so allow it no more output.
    pub fn acknowledge(&self, mut text: String) {
        self.show('>', &text);
        text.push('\n');
        if let Some(input) = &self.input {
            let _ = input.send(text);
        }
    }

    /// The next line, or None if there is none by the deadline.
    pub fn receive(&mut self, deadline: Instant) -> Result<Option<Line>, Trouble> {
        while !self.stop.load(Ordering::Relaxed) {
            match self.output.recv_deadline(deadline.min(Instant::now() + STOP_POLL)) {
                Ok((arrived, bytes)) => {
                    self.backlog.fetch_sub(cost(&bytes), Ordering::Relaxed);
                    self.output_since_command += cost(&bytes);
                    if bytes.len() > LONGEST_LINE || self.output_since_command > MOST_OUTPUT {
                        return Err(Fault::Flood.into());
                    }
                    let text = crate::text::decode(&bytes).replace('\n', " ").trim().to_owned();
                    self.show('<', &text);
                    return Ok(Some(Line { text, arrived }));
                }
                Err(RecvTimeoutError::Disconnected) => return Err(Fault::Exit.into()),
                Err(RecvTimeoutError::Timeout) if Instant::now() >= deadline => return Ok(None),
                Err(RecvTimeoutError::Timeout) => {}
            }
        }
        Err(Trouble::Stopped)
    }

    /// The next line of an answer that is due by the deadline.
    pub fn expect(&mut self, deadline: Instant) -> Result<String, Trouble> {
        let line = self.receive(deadline)?.filter(|line| line.arrived <= deadline);
        line.map(|line| line.text).ok_or(Fault::Hang.into())
    }

    fn show(&self, direction: char, text: &str) {
        let Some(label) = &self.debug_label else { return };
        let mut out = io::stdout().lock();
        // The next line of progress finds a closed pipe too, and ends the match.
        let _ = text.lines().try_for_each(|line| writeln!(out, "{direction}{label}: {line}"));
    }
}

impl Drop for Process<'_> {
    fn drop(&mut self) {
        self.send("quit");
        self.input = None;
        let deadline = Instant::now() + GRACE;
        while Instant::now() < deadline && self.output.recv_deadline(deadline).is_ok() {}
        // Until the child has been waited for, its id cannot have passed to another process.
        kill_descendants(&self.child);
        let _ = self.child.kill();
        let _ = self.child.wait();
    }
}

#[cfg(unix)]
fn kill_descendants(child: &Child) {
    use nix::sys::signal::{Signal, killpg};
    let _ = killpg(nix::unistd::Pid::from_raw(child.id() as i32), Signal::SIGKILL);
}

#[cfg(not(unix))]
fn kill_descendants(child: &Child) {
    let _ = Command::new("taskkill").args(["/T", "/F", "/PID", &child.id().to_string()]).output();
}

fn cost(line: &[u8]) -> usize {
    line.len().max(LEAST_LINE_COST)
}

/// Reads ahead as far as a flood, because nobody listens to a pondering engine and a full pipe
/// would halt its search.
fn read_lines(
    stdout: ChildStdout,
    lines: &Sender<(Instant, Vec<u8>)>,
    backlog: &AtomicUsize,
) -> Option<()> {
    let mut reader = BufReader::new(stdout);
    while backlog.load(Ordering::Relaxed) <= MOST_OUTPUT {
        let mut bytes = Vec::new();
        let read = reader.by_ref().take(LONGEST_LINE as u64 + 1).read_until(b'\n', &mut bytes);
        read.ok().filter(|&count| count > 0)?;
        backlog.fetch_add(cost(&bytes), Ordering::Relaxed);
        lines.send((Instant::now(), bytes)).ok()?;
    }
    None
}

/// `cmd` is a file in the engine's folder, or a program on the PATH. Arguments may follow it.
fn command(spec: &EngineSpec) -> io::Result<Command> {
    let folder = spec.directory.as_deref().unwrap_or(Path::new("."));
    if !folder.is_dir() {
        return Err(io::Error::other(format!("there is no folder {}", folder.display())));
    }
    let find = |name: &str| {
        let places = [folder.join(name), name.into()];
        places.into_iter().find(|path| path.is_file()).and_then(|path| path::absolute(path).ok())
    };
    let words = match find(&spec.command) {
        Some(_) => vec![spec.command.clone()],
        None => split_words(&spec.command),
    };
    let (program, arguments) = words.split_first().ok_or(io::ErrorKind::NotFound)?;
    let mut command = Command::new(find(program).unwrap_or_else(|| program.into()));
    command.args(arguments).args(&spec.arguments).current_dir(folder);
    Ok(command)
}

/// Splits at blanks outside double quotes, and drops the quotes.
pub fn split_words(text: &str) -> Vec<String> {
    let mut is_quoted = false;
    let words = text.split(|character| {
        is_quoted ^= character == '"';
        character == ' ' && !is_quoted
    });
    words.filter(|word| !word.is_empty()).map(|word| word.replace('"', "")).collect()
}
