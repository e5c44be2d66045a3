//! The UCI front end, which also speaks USI and UCCI. docs/uci.md describes it.

mod dialect;
mod errand;
mod go;
mod options;
mod output;
mod perft;
mod position;
mod tsume;
mod worker;

use std::io;
use std::ops::ControlFlow;

use crossbeam_channel::select;

use super::{Input, InputLines, Startup};
use crate::game::Game;
use crate::text::excerpt;
use crate::variant::Catalog;
use dialect::UciDialect;
use output::{complain, say};
use position::Current;
use worker::GoQueue;

struct UciSession {
    dialect: UciDialect,
    catalog: Catalog,
    /// The game that the host last asked for, which a later `VariantPath` may supply.
    wanted_variant: String,
    /// Until the host or the command line names a game, it is the dialect's own.
    has_named_variant: bool,
    /// The game as it is without `UCI_Chess960`.
    variant: Game,
    is_chess960: bool,
    current: Current,
    worker: GoQueue,
    debug: bool,
    /// UCCI's times are in seconds without this.
    uses_milliseconds: bool,
}

/// `first` is the line that chose the protocol.
pub fn serve(startup: Startup, first: Input, lines: &InputLines) -> io::Result<()> {
    let Startup { catalog, game, settings, eval_file, tables } = startup;
    let mut worker = GoQueue::default();
    (worker.settings, worker.eval_file, worker.tables) = (settings, eval_file, tables);
    let mut session = UciSession {
        dialect: UciDialect::Uci,
        catalog,
        has_named_variant: game.rules().source != UciDialect::Uci.default_game(),
        wanted_variant: game.rules().name.clone(),
        variant: game.clone(),
        is_chess960: false,
        current: Current::new(game),
        worker,
        debug: false,
        uses_milliseconds: true,
    };
    let mut flow = session.read(first)?;
    while flow.is_continue() {
        let (searched, answered, pulse) = session.worker.channels();
        select! {
            recv(lines) -> input => match input {
                Ok(input) => flow = session.read(input)?,
                Err(_) => break,
            },
            recv(searched) -> event => session.worker.on_search_event(event.ok())?,
            recv(answered) -> answer => session.worker.on_answer(answer.ok())?,
            recv(pulse) -> _ => session.worker.on_pulse()?,
        }
    }
    session.worker.await_quick_errands()?;
    session.worker.stop()?;
    if flow.is_break() && session.dialect == UciDialect::Ucci { say("bye") } else { Ok(()) }
}

impl UciSession {
    fn read(&mut self, input: Input) -> io::Result<ControlFlow<()>> {
        let Input::Line(line) = input else {
            return complain("a line over 1 MiB was skipped").map(ControlFlow::Continue);
        };
        // The protocol has an engine pass over unknown words and obey the rest of the line.
        let (mut command, mut rest) = first_word(&line);
        let mut has_complained = false;
        while !command.is_empty() {
            if command == "quit" {
                return Ok(ControlFlow::Break(()));
            } else if let Some(written) = self.obey(command, rest) {
                return written.map(ControlFlow::Continue);
            } else if !std::mem::replace(&mut has_complained, true) {
                complain(format!("unknown command '{}'", excerpt(command)))?;
            }
            (command, rest) = first_word(rest);
        }
        Ok(ControlFlow::Continue(()))
    }

    /// `None` if there is no such command.
    fn obey(&mut self, command: &str, rest: &str) -> Option<io::Result<()>> {
        if let Some(dialect) = UciDialect::greeted_by(command) {
            return Some(self.introduce(dialect));
        }
        let (is_usi, is_ucci) = (self.dialect == UciDialect::Usi, self.dialect == UciDialect::Ucci);
        Some(match command {
            "debug" => self.set_debug(rest),
            "isready" => self.worker.get_ready(self.current.game()).and_then(|()| say("readyok")),
            "setoption" => self.set_option(rest),
            "register" => Ok(()),
            "ucinewgame" | "usinewgame" | "uccinewgame" => {
                self.worker.forget();
                Ok(())
            }
            "position" => self.set_position(rest),
            "go" => self.go(rest),
            "d" if rest.is_empty() => output::draw(self.current.game(), self.dialect),
            "eval" if rest.is_empty() => self.worker.explain(self.current.game()),
            "stop" => self.worker.stop(),
            "gameover" if is_usi => self.worker.stop(),
            "banmoves" if is_ucci => self.current.ban(rest, self.dialect).or_else(complain),
            // The answer for a position that is not in the hash table.
            "probe" if is_ucci => say("pophash"),
            "ponderhit" => {
                self.worker.ponder_hit();
                Ok(())
            }
            _ => return None,
        })
    }

    fn introduce(&mut self, dialect: UciDialect) -> io::Result<()> {
        if std::mem::replace(&mut self.dialect, dialect) != dialect {
            self.worker.stop()?;
            self.worker.dialect = dialect;
            if !self.has_named_variant {
                self.wanted_variant = dialect.default_game().into();
            }
            self.open_wanted_variant()?;
        }
        say(concat!("id name Caravan ", env!("CARGO_PKG_VERSION")))?;
        say("id author the Caravan project")?;
        self.announce_options()?;
        say(format_args!("{}ok", dialect.greeting()))
    }

    fn set_debug(&mut self, mode: &str) -> io::Result<()> {
        match mode {
            "on" | "" => self.debug = true,
            "off" => self.debug = false,
            _ => complain(format!("debug takes on or off, not '{}'", excerpt(mode)))?,
        }
        Ok(())
    }

    fn set_position(&mut self, text: &str) -> io::Result<()> {
        match self.current.set(text, self.dialect) {
            Ok(warnings) => warnings.iter().try_for_each(output::warn)?,
            Err(why) => complain(format!("{why}; the position is unchanged"))?,
        }
        if self.debug {
            output::describe(self.current.game())?;
        }
        Ok(())
    }

    fn go(&mut self, text: &str) -> io::Result<()> {
        let game = self.current.game();
        match go::read(text, game, self.dialect, self.uses_milliseconds) {
            Ok((task, warnings)) => {
                let task = task.without(self.current.banned(), game);
                warnings.iter().try_for_each(output::warn)?;
                self.worker.submit(game.clone(), task)
            }
            Err(why) => complain(why),
        }
    }
}

/// The first word, and the rest without leading blanks.
fn first_word(text: &str) -> (&str, &str) {
    let (word, rest) = text.split_once(' ').unwrap_or((text, ""));
    (word, rest.trim_start())
}
