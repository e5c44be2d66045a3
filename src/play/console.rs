//! The keyboard and the screen, and a request to end the program.

use std::fmt::Display;
use std::io::{self, IsTerminal, Write};

use crossbeam_channel::{Receiver, select_biased};

use crate::engine::{Event, Search};
use crate::input::{self, Input, Lines};
use crate::search::Report;

pub struct Console {
    lines: Lines,
    /// Ctrl-C, or a terminal that has been closed.
    interrupts: Receiver<()>,
}

impl Console {
    pub fn open() -> Result<Console, String> {
        Ok(Console { interrupts: input::interrupts()?, lines: input::read_in_background() })
    }

    pub fn say(&self, text: impl Display) -> io::Result<()> {
        writeln!(io::stdout(), "{}", text.to_string().trim_end())
    }

    /// The next line, or `None` if the player has left.
    pub fn ask(&self, prompt: &str) -> io::Result<Option<Input>> {
        write!(io::stdout(), "{prompt}> ")?;
        io::stdout().flush()?;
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
                recv(search.events) -> event => if let Event::Done(report) = event.ok()? {
                    return Some(report);
                },
            }
        }
    }
}
