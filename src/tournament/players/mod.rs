//! Other programs as players, whichever protocol they speak.

mod briefing;
mod features;
mod process;
mod uci;
mod xboard;
mod xboard_notation;

use std::sync::atomic::AtomicBool;
use std::time::{Duration, Instant};

use super::clock::Clock;
use super::plan::{Plan, Protocol};
use super::verdict::{Fault, Verdict};
use crate::engine::Game;
use crate::game::{Move, MoveError, Roll};
use crate::search::Score;
use process::Process;

/// How long an engine has for an answer that needs no thought.
const PATIENCE: Duration = Duration::from_secs(15);
/// A thinking engine is not probed sooner than this.
const QUIET_SPELL: Duration = Duration::from_secs(5);

/// What all the games of a tournament share.
pub struct Context<'a> {
    pub plan: &'a Plan,
    /// In its start position.
    pub game: &'a Game,
    pub stop: &'a AtomicBool,
}

/// Why an engine does not do what it was asked.
pub enum Trouble {
    Resigns,
    /// With a detail, which may be empty.
    Forfeit(Fault, String),
    /// It cannot take part at all.
    Unfit(String),
    /// The tournament has been stopped.
    Stopped,
}

pub struct Turn<'a> {
    pub game: &'a Game,
    /// White's and Black's.
    pub clocks: [Clock; 2],
    pub roll: Option<Roll>,
}

pub struct Reply {
    /// Legal, and made in time.
    pub chosen: Move,
    pub evaluation: Option<Evaluation>,
    pub spent: Duration,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Evaluation {
    pub score: Score,
    pub depth: u32,
}

/// What was learnt when an engine started.
#[derive(Default)]
pub struct Identity {
    pub name: Option<String>,
    /// Each goes on from the engine's name.
    pub warnings: Vec<String>,
}

/// The host's side of a protocol.
trait Dialect {
    /// Returns when the engine has taken in the opening and is ready to think.
    fn new_game(&mut self, process: &mut Process, opening: &Game) -> Result<(), Trouble>;
    /// Notes the opponent's move, which is about to be made in `game`.
    fn tell_move(&mut self, game: &Game, chosen: Move);
    /// Lets the engine think on after its own move, which has been made in `game`.
    fn ponder(&mut self, process: &mut Process, game: &Game, clocks: [Clock; 2]);
    /// Ends any pondering that is of no use, and returns the lines that start the engine's turn.
    fn prompt(&mut self, process: &mut Process, turn: &Turn) -> Result<String, Trouble>;
    fn hear(&mut self, line: &str, turn: &Turn) -> Result<Heard, Trouble>;
    /// A question that a thinking engine must answer, and the answer.
    fn probe(&self) -> Option<(&'static str, &'static str)>;
    /// Returns whether the process can play another game.
    fn end_game(&mut self, process: &mut Process, verdict: &Verdict) -> bool;
}

enum Heard {
    Move(Move),
    Evaluation(Evaluation),
    Nothing,
}

/// A running engine. Dropping it ends the process.
pub struct Player<'a> {
    pub identity: Identity,
    process: Process<'a>,
    dialect: Box<dyn Dialect + 'a>,
    ponders: bool,
    pondering_since: Option<Instant>,
}

impl<'a> Player<'a> {
    /// Starts the engine with this place in the list, and sets its options and its game.
    pub fn start(context: &Context<'a>, engine: usize) -> Result<Player<'a>, Trouble> {
        let spec = &context.plan.engines[engine];
        let mut process = Process::spawn(context, spec)
            .map_err(|error| Trouble::Unfit(format!("cannot start {spec}: {error}")))?;
        let mut identity = Identity::default();
        let dialect: Box<dyn Dialect> = match spec.protocol {
            Protocol::Uci => Box::new(uci::greet(&mut process, context, spec, &mut identity)?),
            Protocol::XBoard => {
                Box::new(xboard::greet(&mut process, context, spec, &mut identity)?)
            }
        };
        Ok(Player { identity, process, dialect, ponders: spec.ponders, pondering_since: None })
    }

    pub fn new_game(&mut self, opening: &Game) -> Result<(), Trouble> {
        self.pondering_since = None;
        self.dialect.new_game(&mut self.process, opening)
    }

    /// Notes the opponent's move, which is about to be made in `game`.
    pub fn tell_move(&mut self, game: &Game, chosen: Move) {
        self.dialect.tell_move(game, chosen);
    }

    /// Follows the engine's own move in a game that goes on. Does nothing unless it may ponder.
    pub fn ponder(&mut self, game: &Game, clocks: [Clock; 2]) {
        if self.ponders {
            self.pondering_since = Some(Instant::now());
            self.dialect.ponder(&mut self.process, game, clocks);
        }
    }

    pub fn think(&mut self, turn: &Turn) -> Result<Reply, Trouble> {
        let prompt = self.dialect.prompt(&mut self.process, turn)?;
        self.process.send(prompt);
        let started = Instant::now();
        let pondered = self.pondering_since.take().map_or(Duration::ZERO, |since| started - since);
        let flag_falls = turn.own_clock().limit().map(|limit| started + limit);
        let (mut evaluation, mut spent) = (None, Duration::ZERO);
        loop {
            let line = match flag_falls {
                Some(deadline) => {
                    let line = self.process.receive(deadline)?;
                    line.filter(|line| line.arrived <= deadline).ok_or(Fault::Time)?
                }
                None => self.next_line_without_clock(pondered + spent)?,
            };
            spent = line.arrived.saturating_duration_since(started);
            match self.dialect.hear(&line.text, turn)? {
                Heard::Move(chosen) => return Ok(Reply { chosen, evaluation, spent }),
                Heard::Evaluation(latest) => evaluation = Some(latest),
                Heard::Nothing => {}
            }
        }
    }

    /// How long an engine may be silent follows from how long its earlier depths took.
    /// One that can be probed is found out sooner if it has stopped reading.
    fn next_line_without_clock(&mut self, thought: Duration) -> Result<process::Line, Trouble> {
        let deadline = Instant::now() + 4 * PATIENCE + 10 * thought;
        let Some((question, answer)) = self.dialect.probe() else {
            return Ok(self.process.receive(deadline)?.ok_or(Fault::Hang)?);
        };
        while Instant::now() < deadline {
            let mut line = self.process.receive(Instant::now() + QUIET_SPELL)?;
            if line.is_none() {
                self.process.send(question);
                line = self.process.receive(Instant::now() + PATIENCE)?;
            }
            match line.ok_or(Fault::Hang)? {
                line if line.text == answer => {}
                line => return Ok(line),
            }
        }
        Err(Fault::Hang.into())
    }

    /// Returns the player if it can play another game.
    pub fn end_game(mut self, verdict: &Verdict) -> Option<Self> {
        self.dialect.end_game(&mut self.process, verdict).then_some(self)
    }
}

impl Turn<'_> {
    fn own_clock(&self) -> &Clock {
        &self.clocks[self.game.side_to_move().index()]
    }
}

impl Evaluation {
    /// A mate counts for more than any threshold.
    pub fn centipawns(self) -> i64 {
        match self.score {
            Score::Centipawns(score) => score.into(),
            Score::Mate(1..) => i64::MAX,
            Score::Mate(_) => -i64::MAX,
        }
    }
}

impl From<Fault> for Trouble {
    fn from(fault: Fault) -> Trouble {
        Trouble::Forfeit(fault, String::new())
    }
}

impl From<MoveError> for Trouble {
    fn from(MoveError { text, reason }: MoveError) -> Trouble {
        Trouble::Forfeit(Fault::IllegalMove, format!("'{text}' ({reason})"))
    }
}
