//! `--fens`: one result for each line of FEN or EPD.

use std::collections::HashSet;
use std::io::{self, BufRead, Read, Write, stdout};
use std::mem::{Discriminant, discriminant};
use std::path::Path;
use std::thread;

use crossbeam_channel::{Receiver, bounded, select_biased};

use super::interruptible::InterruptibleEngine;
use super::search_args::SearchArgs;
use super::subject::Subject;
use super::{json, table};
use crate::cli::failure::warn;
use crate::cli::{Failure, Finished};
use crate::eval::Evaluator;
use crate::game::{Game, Roll, SetupWarning};
use crate::notation::epd::{self, EpdError, EpdRecord};
use crate::text::decode;

const LARGEST_FILE: u64 = 128 << 20;
const LONGEST_LINE: u64 = 1 << 20;

/// Whole lines of text: all of a file at once, or those of standard input as they come.
pub struct Source {
    name: String,
    /// An error stands for one line.
    texts: Receiver<io::Result<String>>,
}

impl Source {
    pub fn file(path: &Path) -> Result<Source, Failure> {
        let name = path.display().to_string();
        let text = crate::files::read_text(path, LARGEST_FILE)
            .map_err(|error| Failure::BadInput(format!("cannot read {name}: {error}")))?;
        let (sender, texts) = bounded(1);
        _ = sender.send(Ok(text));
        Ok(Source { name, texts })
    }

    /// Unlike the protocols' reader, this keeps blank lines, which count in a line's number.
    pub fn stdin() -> Source {
        let (sender, texts) = bounded(1);
        thread::spawn(move || {
            let mut stdin = io::stdin().lock();
            loop {
                let mut bytes = Vec::new();
                match stdin.by_ref().take(LONGEST_LINE + 1).read_until(b'\n', &mut bytes) {
                    Ok(0) => return Ok(()),
                    Ok(length) if length as u64 > LONGEST_LINE && !bytes.ends_with(b"\n") => {
                        sender.send(Err(io::Error::other("the line is over 1 MiB long")))?;
                        _ = stdin.skip_until(b'\n');
                    }
                    Ok(_) => sender.send(Ok(decode(&bytes)))?,
                    Err(error) => return sender.send(Err(error)),
                }
            }
        });
        Source { name: "standard input".into(), texts }
    }
}

pub struct Batch {
    pub analyser: InterruptibleEngine,
    /// Gives the rules.
    pub game: Game,
    pub evaluator: Evaluator,
    /// For the lines that have none of their own.
    pub roll: Option<Roll>,
    pub search: SearchArgs,
    pub json: bool,
}

/// What has gone wrong so far.
struct Complaints {
    source: String,
    bad_lines: usize,
    dropped: HashSet<Discriminant<SetupWarning>>,
}

impl Batch {
    pub fn run(mut self, Source { name, texts }: Source) -> Finished {
        let mut complaints = Complaints { source: name, bad_lines: 0, dropped: HashSet::new() };
        let mut lines_before = 0;
        while !self.analyser.is_interrupted {
            let text = select_biased! {
                recv(self.analyser.interrupts) -> _ => break,
                recv(texts) -> text => text,
            };
            match text {
                Ok(Ok(text)) => {
                    self.answer_all(&text, lines_before, &mut complaints)?;
                    lines_before += text.lines().count();
                }
                Ok(Err(error)) => {
                    lines_before += 1;
                    complaints.refuse(lines_before, &error.to_string());
                }
                Err(_) => break,
            }
        }
        complaints.conclude()
    }

    fn answer_all(&mut self, text: &str, lines_before: usize, told: &mut Complaints) -> Finished {
        for entry in epd::entries(text) {
            let (line, record) = (lines_before + entry.line, EpdRecord::read(&text[entry.range]));
            match self.subject(&record) {
                Ok((subject, dropped)) => {
                    dropped.iter().for_each(|what| told.warn_once(line, what));
                    self.answer(line, &record, &subject)?;
                }
                Err(why) => told.refuse(line, &why),
            }
            if self.analyser.is_interrupted || self.analyser.interrupts.try_recv().is_ok() {
                self.analyser.is_interrupted = true;
                warn(format!("{}, line {line}: interrupted", told.source));
                break;
            }
        }
        Ok(())
    }

    fn subject(&self, record: &EpdRecord) -> Result<(Subject, Vec<SetupWarning>), String> {
        let explain = |error: EpdError| error.to_string();
        let (game, dropped) = record.position(&self.game).map_err(explain)?;
        let roll = record.single("roll").map_err(explain)?;
        let roll = roll.map(|roll| Roll::parse(roll.operands, game.rules())).transpose();
        let roll = roll.map_err(|error| error.to_string())?.or(self.roll);
        Ok((self.search.subject(game, &self.evaluator, roll)?, dropped))
    }

    /// A search that is cut short gives no line, since it would pass for one like the others.
    fn answer(&mut self, line: usize, record: &EpdRecord, subject: &Subject) -> Finished {
        let report = self.analyser.search(subject, |_| Ok(()))?;
        if self.analyser.is_interrupted {
            return Ok(());
        }
        let id = record.operations.iter().find(|operation| operation.code == "id");
        let id = id.map(|id| id.text());
        if !self.json {
            return Ok(writeln!(stdout(), "{}", table::summary(line, id, subject, &report))?);
        }
        let mut object = json::object(subject, &report);
        object["line"] = line.into();
        if let Some(id) = id {
            object["id"] = id.into();
        }
        Ok(writeln!(stdout(), "{object}")?)
    }
}

impl Complaints {
    fn refuse(&mut self, line: usize, why: &str) {
        self.bad_lines += 1;
        Failure::BadInput(format!("{}, line {line}: {why}", self.source)).report();
    }

    fn warn_once(&mut self, line: usize, dropped: &SetupWarning) {
        if self.dropped.insert(discriminant(dropped)) {
            warn(format!("{}, line {line}: {dropped}", self.source));
        }
    }

    fn conclude(self) -> Finished {
        let count = match self.bad_lines {
            0 => return Ok(()),
            1 => "1 line".into(),
            count => format!("{count} lines"),
        };
        Err(Failure::BadInput(format!("{count} of {} could not be analysed", self.source)))
    }
}
