//! An engine's process. Nothing that it does can block the runner or fill its memory.

use std::io::{self, Write};
use std::process::{Child, Stdio};
use std::sync::Arc;
use std::sync::atomic::{AtomicU64, AtomicUsize, Ordering};
use std::time::{Duration, Instant};
use std::{iter, thread};

use crossbeam_channel::{Receiver, RecvTimeoutError, Sender, bounded, never, unbounded};

use super::command::{command, stderr_destination};
use super::diagnostics::Diagnostic;
use super::error::PlayerError;
use super::pipes::{LONGEST_LINE, MOST_OUTPUT, cost, read_diagnostics, read_lines, text_of};
use crate::tournament::context::{MatchContext, STOP_POLL};
use crate::tournament::plan::{EngineSpec, Timeouts};
use crate::tournament::verdict::Fault;

/// Of those on its standard error that wait to be shown.
const MOST_DIAGNOSTICS: usize = 32;
/// How long an engine has to obey `quit`.
const GRACE: Duration = Duration::from_secs(1);

pub struct Process<'a> {
    pub context: &'a MatchContext<'a>,
    pub spec: &'a EngineSpec,
    pub timeouts: Timeouts,
    child: Child,
    input: Option<Sender<String>>,
    output: Receiver<(Instant, Vec<u8>)>,
    /// The cost of the lines that wait in `output`.
    backlog: Arc<AtomicUsize>,
    output_since_command: usize,
    from_stderr: Receiver<Diagnostic>,
    /// Marks this process's lines under `-debug`.
    debug_label: Option<String>,
}

pub struct EngineLine {
    pub text: String,
    /// When it was read, which no delay in the runner's other work can change.
    pub arrived: Instant,
}

impl<'a> Process<'a> {
    pub fn spawn(context: &'a MatchContext<'a>, spec: &'a EngineSpec) -> io::Result<Process<'a>> {
        static SPAWNED: AtomicU64 = AtomicU64::new(0);
        let debug = context.plan.debug || spec.debug;
        let mut command = command(spec)?;
        command.stdin(Stdio::piped()).stdout(Stdio::piped());
        command.stderr(stderr_destination(spec, debug)?);
        // Its own group can be ended whole, and does not get the terminal's Ctrl-C.
        #[cfg(unix)]
        std::os::unix::process::CommandExt::process_group(&mut command, 0);
        #[cfg(windows)]
        {
            const CREATE_NEW_PROCESS_GROUP: u32 = 0x200;
            std::os::windows::process::CommandExt::creation_flags(
                &mut command,
                CREATE_NEW_PROCESS_GROUP,
            );
        }
        let mut child = command.spawn()?;
        let pipes = child.stdin.take().zip(child.stdout.take());
        let ((input, to_write), (read, output)) = (unbounded::<String>(), unbounded());
        let backlog = Arc::new(AtomicUsize::new(0));
        let name = spec.name.as_ref().unwrap_or(&spec.command);
        let mut process = Process {
            context,
            spec,
            timeouts: context.plan.timeouts.scaled(spec.timeout_scale),
            child,
            input: Some(input),
            output,
            backlog: backlog.clone(),
            output_since_command: 0,
            from_stderr: never(),
            debug_label: debug
                .then(|| format!("{name}({})", SPAWNED.fetch_add(1, Ordering::Relaxed))),
        };
        let (mut stdin, stdout) = pipes.ok_or(io::ErrorKind::BrokenPipe)?;
        let write = move || to_write.iter().try_for_each(|text| stdin.write_all(text.as_bytes()));
        thread::Builder::new().spawn(write)?;
        thread::Builder::new().spawn(move || read_lines(stdout, &read, &backlog))?;
        if let Some(stderr) = process.child.stderr.take() {
            let found;
            (found, process.from_stderr) = bounded(MOST_DIAGNOSTICS);
            thread::Builder::new().spawn(move || read_diagnostics(stderr, &found))?;
        }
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
    /// Errors and warnings among the lines are shown to the user.
    pub fn receive(&mut self, deadline: Instant) -> Result<Option<EngineLine>, PlayerError> {
        let line = self.next_line(deadline)?;
        line.iter()
            .flat_map(|line| Diagnostic::read(&line.text))
            .for_each(|found| self.relay(&found));
        Ok(line)
    }

    fn next_line(&mut self, deadline: Instant) -> Result<Option<EngineLine>, PlayerError> {
        while !self.context.stop.load(Ordering::Relaxed) {
            self.from_stderr.try_iter().take(MOST_DIAGNOSTICS).for_each(|found| self.relay(&found));
            match self.output.recv_deadline(deadline.min(Instant::now() + STOP_POLL)) {
                Ok((arrived, bytes)) => {
                    self.backlog.fetch_sub(cost(&bytes), Ordering::Relaxed);
                    self.output_since_command += cost(&bytes);
                    if bytes.len() > LONGEST_LINE || self.output_since_command > MOST_OUTPUT {
                        return Err(Fault::Flood.into());
                    }
                    let text = text_of(&bytes);
                    self.show('<', &text);
                    return Ok(Some(EngineLine { text, arrived }));
                }
                Err(RecvTimeoutError::Disconnected) => return Err(Fault::Exit.into()),
                Err(RecvTimeoutError::Timeout) if Instant::now() >= deadline => return Ok(None),
                Err(RecvTimeoutError::Timeout) => {}
            }
        }
        Err(PlayerError::Stopped)
    }

    /// Like `receive`, but a line that came after the deadline does not count.
    pub fn receive_by(&mut self, deadline: Instant) -> Result<Option<EngineLine>, PlayerError> {
        Ok(self.receive(deadline)?.filter(|line| line.arrived <= deadline))
    }

    /// The next line of an answer that is due by the deadline.
    pub fn expect(&mut self, deadline: Instant) -> Result<String, PlayerError> {
        Ok(self.receive_by(deadline)?.ok_or(Fault::Hang)?.text)
    }

    /// Waits for the line that ends an answer, and returns the errors and warnings before it.
    pub fn await_line(
        &mut self,
        timeout: Duration,
        mut is_last: impl FnMut(&str) -> bool,
    ) -> Result<Vec<Diagnostic>, PlayerError> {
        let (mut diagnostics, deadline) = (Vec::new(), Instant::now() + timeout);
        loop {
            match self.expect(deadline)? {
                line if is_last(&line) => return Ok(diagnostics),
                line => diagnostics.extend(Diagnostic::read(&line)),
            }
        }
    }

    /// Refuses an engine that has not taken its options: the match would measure something else.
    pub fn await_options(
        &mut self,
        options: &[(String, String)],
        mut is_last: impl FnMut(&str) -> bool,
    ) -> Result<(), PlayerError> {
        let deadline = Instant::now() + self.timeouts.startup;
        let values = || options.iter().map(|option| option.1.as_str());
        loop {
            let line = self.next_line(deadline)?.ok_or(Fault::Hang)?.text;
            match Diagnostic::read(&line) {
                Some(found) if !options.is_empty() && found.refuses(values()) => {
                    let (spec, text) = (self.spec, found.text);
                    return Err(PlayerError::Unusable(format!("{spec} refuses an option: {text}")));
                }
                Some(found) => self.relay(&found),
                None if is_last(&line) => return Ok(()),
                None => {}
            }
        }
    }

    /// `text` goes on from the engine's name.
    pub fn warn(&self, text: &str) {
        self.context.warn_about(self.spec, text);
    }

    fn relay(&self, diagnostic: &Diagnostic) {
        self.warn(&format!("says: {}", diagnostic.text));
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
        // The last words of an engine that has crashed.
        let deadline = Instant::now() + STOP_POLL;
        let last_words = iter::from_fn(|| self.from_stderr.recv_deadline(deadline).ok());
        last_words.take(MOST_DIAGNOSTICS).for_each(|found| self.relay(&found));
    }
}

#[cfg(unix)]
fn kill_descendants(child: &Child) {
    use nix::sys::signal::{Signal, killpg};
    let _ = killpg(nix::unistd::Pid::from_raw(child.id() as i32), Signal::SIGKILL);
}

#[cfg(not(unix))]
fn kill_descendants(child: &Child) {
    let _ = std::process::Command::new("taskkill")
        .args(["/T", "/F", "/PID", &child.id().to_string()])
        .output();
}
