//! The keyboard and the screen, and a request to end the program.

use std::fmt::Display;
use std::io::{self, IsTerminal, Write};

use crossbeam_channel::{Receiver, select_biased};

use super::editor::LineEditor;
use crate::engine::{Search, SearchEvent};
use crate::input::{self, Input, InputLines};
use crate::search::Report;

pub struct Console {
    lines: InputLines,
    /// On a terminal, where it shows the prompt and each line as it is typed.
    editor: Option<LineEditor>,
    /// Ctrl-C, or a terminal that has been closed.
    interrupts: Receiver<()>,
}

impl Console {
    /// To be called before any thread is started.
    pub fn open() -> Result<Console, String> {
        if !io::stdin().is_terminal() || !io::stdout().is_terminal() {
            let interrupts = input::interrupts()?;
            return Ok(Console { lines: input::read_in_background(), editor: None, interrupts });
        }
        let (editor, lines) =
            LineEditor::start().map_err(|error| format!("cannot use the terminal: {error}"))?;
        Ok(Console { lines, editor: Some(editor), interrupts: input::interrupts()? })
    }

    pub fn say(&self, text: impl Display) -> io::Result<()> {
        writeln!(io::stdout(), "{}", text.to_string().trim_end())
    }

    /// The next line, or `None` if the player has left.
    pub fn ask(&self, prompt: &str) -> io::Result<Option<Input>> {
        let prompt = format!("{prompt}> ");
        match &self.editor {
            Some(editor) => editor.ask(prompt),
            None => write!(io::stdout(), "{prompt}").and_then(|()| io::stdout().flush())?,
        }
        let input = select_biased! {
            recv(self.interrupts) -> _ => None,
            recv(self.lines) -> input => input.ok(),
        };
        match &input {
            // A terminal has shown the line as it was typed.
            Some(_) if io::stdin().is_terminal() => {}
            Some(Input::Line(line)) => self.say(crate::text::excerpt(line))?,
            _ => self.say("")?,
        }
        Ok(input)
    }

    /// What a search finds, or `None` if the player has left. Lines typed meanwhile wait.
    pub fn wait_for(&self, search: Search) -> Option<Report> {
        loop {
            select_biased! {
                recv(self.interrupts) -> _ => return None,
                recv(search.events) -> event => if let SearchEvent::Done(report) = event.ok()? {
                    return Some(report);
                },
            }
        }
    }
}
