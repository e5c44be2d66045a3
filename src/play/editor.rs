//! Line editing and history, on a thread of their own so that a signal need not wait for a line.

use std::collections::VecDeque;
use std::io::{self, Write};
use std::thread;

use crossbeam_channel::{Sender, unbounded};
use rustyline::DefaultEditor;
use rustyline::error::ReadlineError;

use crate::input::{self, Input, InputLines};
use crate::text::excerpt;

/// It reads only when asked, so between prompts the terminal is in its usual modes.
pub struct LineEditor {
    prompts: Sender<String>,
    #[cfg(unix)]
    _modes: super::tty::SavedModes,
}

impl LineEditor {
    /// Each prompt is answered by one of the lines, which end with Ctrl-C, Ctrl-D or the terminal.
    pub fn start() -> rustyline::Result<(LineEditor, InputLines)> {
        let mut reader = PromptReader { editor: DefaultEditor::new()?, waiting: VecDeque::new() };
        let ((prompts, asked), (answers, lines)) = (unbounded::<String>(), unbounded());
        #[cfg(unix)]
        super::tty::take_sigint_as_sigterm()?;
        thread::spawn(move || {
            let mut typed = asked.iter().map_while(|prompt| reader.read(&prompt).ok());
            typed.try_for_each(|line| answers.send(line))
        });
        #[cfg(unix)]
        let _modes = super::tty::SavedModes::new()?;
        #[cfg(unix)]
        super::tty::leave_resizing_to_earlier_threads()?;
        let editor = LineEditor {
            prompts,
            #[cfg(unix)]
            _modes,
        };
        Ok((editor, lines))
    }

    pub fn ask(&self, prompt: String) {
        // If the reader has ended, so have the lines.
        _ = self.prompts.send(prompt);
    }
}

struct PromptReader {
    editor: DefaultEditor,
    /// Lines that were pasted together.
    waiting: VecDeque<Input>,
}

impl PromptReader {
    fn read(&mut self, prompt: &str) -> rustyline::Result<Input> {
        match self.waiting.front() {
            Some(Input::Line(line)) => writeln!(io::stdout(), "{prompt}{}", excerpt(line))?,
            Some(Input::TooLong) => {}
            None => match self.editor.readline(prompt) {
                Err(ReadlineError::Io(error)) if error.kind() == io::ErrorKind::InvalidData => {
                    return Ok(Input::Line(char::REPLACEMENT_CHARACTER.into()));
                }
                typed => self.queue(typed?.as_bytes())?,
            },
        }
        let input = self.waiting.pop_front().unwrap_or(Input::Line(String::new()));
        if let Input::Line(line) = &input {
            self.editor.add_history_entry(line)?;
        }
        Ok(input)
    }

    fn queue(&mut self, mut typed: &[u8]) -> io::Result<()> {
        while let Some(input) = input::read_line(&mut typed)? {
            self.waiting.push_back(input);
        }
        Ok(())
    }
}
