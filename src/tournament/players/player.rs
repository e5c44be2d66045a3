//! A running engine, asked for its moves on the clock.

use std::time::{Duration, Instant};

use super::adapter::{EngineMessage, MoveRequest, ProtocolAdapter};
use super::error::PlayerError;
use super::process::{EngineLine, Process};
use super::search_report::SearchReport;
use super::{uci, xboard};
use crate::board::Color;
use crate::game::{Game, Move};
use crate::text::excerpt;
use crate::tournament::clock::PlayerClock;
use crate::tournament::context::MatchContext;
use crate::tournament::plan::{Protocol, Restart};
use crate::tournament::verdict::{Fault, Verdict};

/// A thinking engine is not probed sooner than this.
const PROBE_INTERVAL: Duration = Duration::from_secs(5);
/// How long after a claim the move that makes it true may come.
const CLAIM_WAIT: Duration = Duration::from_secs(3);

pub struct Reply {
    /// Legal, and made in time.
    pub mv: Move,
    pub report: SearchReport,
    pub spent: Duration,
}

/// A running engine. Dropping it ends the process.
pub struct Player<'a> {
    /// As the engine gives it.
    pub name: Option<String>,
    process: Process<'a>,
    adapter: Box<dyn ProtocolAdapter + 'a>,
    pondering_since: Option<Instant>,
}

impl<'a> Player<'a> {
    /// Starts the engine with this place in the list, and sets its options and its game.
    pub fn start(context: &'a MatchContext<'a>, engine: usize) -> Result<Player<'a>, PlayerError> {
        let spec = &context.plan.engines[engine];
        let mut process = Process::spawn(context, spec)
            .map_err(|error| PlayerError::Unusable(format!("cannot start {spec}: {error}")))?;
        spec.init_strings.iter().for_each(|lines| process.send(lines));
        let (adapter, name): (Box<dyn ProtocolAdapter>, _) = match spec.protocol {
            Protocol::Uci => {
                uci::handshake(&mut process).map(|(uci, name)| (Box::new(uci) as _, name))?
            }
            Protocol::XBoard => xboard::handshake(&mut process)
                .map(|(xboard, name)| (Box::new(xboard) as _, name))?,
        };
        Ok(Player { name, process, adapter, pondering_since: None })
    }

    pub fn new_game(&mut self, opening: &Game) -> Result<(), PlayerError> {
        self.pondering_since = None;
        self.adapter.new_game(&mut self.process, opening)
    }

    /// Notes the opponent's move, which is about to be made in `game`.
    pub fn tell_move(&mut self, game: &Game, mv: Move) {
        self.adapter.tell_move(game, mv);
    }

    /// Follows the engine's own move in a game that goes on. Does nothing unless it may ponder.
    pub fn ponder(&mut self, game: &Game, clocks: [PlayerClock; 2]) {
        if self.process.spec.ponders {
            self.pondering_since = Some(Instant::now());
            self.adapter.ponder(&mut self.process, game, clocks);
        }
    }

    pub fn think(&mut self, turn: &MoveRequest) -> Result<Reply, PlayerError> {
        let prompt = self.adapter.prompt(&mut self.process, turn)?;
        self.process.send(prompt);
        let started = Instant::now();
        let pondered = self.pondering_since.take().map_or(Duration::ZERO, |since| started - since);
        let flag_falls = turn.own_clock().limit().map(|limit| started + limit);
        let (mut report, mut spent) = (SearchReport::default(), Duration::ZERO);
        let mv = loop {
            let line = match flag_falls {
                Some(deadline) => self.process.receive_by(deadline)?.ok_or(Fault::Time)?,
                None => self.next_line_without_clock(pondered + spent)?,
            };
            spent = line.arrived.saturating_duration_since(started);
            match self.adapter.parse_line(&line.text, turn)? {
                EngineMessage::Move(mv) => break mv,
                EngineMessage::Claim(winner) => {
                    let (mv, arrived) = self.hear_claim(winner, &line.text, turn, flag_falls)?;
                    spent = arrived.saturating_duration_since(started);
                    break mv;
                }
                EngineMessage::Thinking(later) => report.update(later),
                EngineMessage::Nothing => {}
            }
        };
        if self.process.spec.white_pov && turn.game.side_to_move() == Color::Black {
            report.negate();
        }
        Ok(Reply { mv, report, spent })
    }

    /// The rules have not ended the game, so a claim can be true only of a move that is about to
    /// come. Returns that move, and when it came.
    fn hear_claim(
        &mut self,
        winner: Option<Color>,
        claim: &str,
        turn: &MoveRequest,
        flag_falls: Option<Instant>,
    ) -> Result<(Move, Instant), PlayerError> {
        let spec = self.process.spec;
        if winner == Some(!turn.game.side_to_move()) {
            return Err(PlayerError::Resigns);
        } else if spec.trusted {
            return Err(PlayerError::Claims(winner, excerpt(claim)));
        }
        let deadline = Instant::now() + CLAIM_WAIT.mul_f64(spec.timeout_scale);
        let deadline = flag_falls.map_or(deadline, |falls| falls.min(deadline));
        while let Some(line) = self.process.receive_by(deadline)? {
            if let EngineMessage::Move(mv) = self.adapter.parse_line(&line.text, turn)? {
                let mut after = turn.game.clone();
                after.play(mv);
                if after.outcome().is_some() {
                    return Ok((mv, line.arrived));
                }
                break;
            }
        }
        Err(PlayerError::Forfeit(Fault::FalseClaim, excerpt(claim)))
    }

    /// How long an engine may be silent follows from how long its earlier depths took.
    /// One that can be probed is found out sooner if it has stopped reading.
    fn next_line_without_clock(&mut self, thought: Duration) -> Result<EngineLine, PlayerError> {
        let timeout = self.process.timeouts.ping;
        let deadline = Instant::now() + 4 * timeout + 10 * thought;
        let Some((question, answer)) = self.adapter.probe() else {
            return Ok(self.process.receive(deadline)?.ok_or(Fault::Hang)?);
        };
        while Instant::now() < deadline {
            let mut line = self.process.receive(Instant::now() + PROBE_INTERVAL)?;
            if line.is_none() {
                self.process.send(question);
                line = self.process.receive(Instant::now() + timeout)?;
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
        let is_answering = self.adapter.end_game(&mut self.process, verdict);
        let restarts = match self.process.spec.restart {
            Restart::Auto => self.adapter.wants_restart(),
            Restart::On => true,
            Restart::Off => false,
        };
        (is_answering && !restarts).then_some(self)
    }
}
