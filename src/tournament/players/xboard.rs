//! The host's side of the XBoard protocol.

use std::mem;

use super::adapter::{EngineMessage, MoveRequest, ProtocolAdapter};
use super::claims::claimed_result;
use super::diagnostics::Diagnostic;
use super::error::PlayerError;
use super::features::Features;
use super::game_setup::{GameSetup, ready_to_castle, set_up_position, unknown_game};
use super::process::Process;
use super::search_report::SearchReport;
use crate::game::{Game, Move};
use crate::notation::xboard::{XBoardSpelling, write_fen};
use crate::text::excerpt;
use crate::tournament::clock::{PlayerClock, TimeControl, in_seconds};
use crate::tournament::plan::EngineSpec;
use crate::tournament::verdict::{Fault, Verdict};

/// The protocol has no way to say that time is unlimited.
const AMPLE_SECONDS: u32 = 36_000;

pub struct XBoard<'a> {
    spec: &'a EngineSpec,
    features: Features,
    /// The name to send, unless the game is the engine's default.
    variant: Option<String>,
    shares_start: bool,
    pings: u64,
    /// The opponent's move, until the engine's turn begins.
    unsent: Option<String>,
    /// The opponent's move that began the engine's turn.
    last_sent: Option<String>,
    in_force_mode: bool,
    /// The start of a move that comes in several lines.
    legs: String,
}

/// Also returns the engine's name for itself.
pub fn handshake<'a>(
    process: &mut Process<'a>,
) -> Result<(XBoard<'a>, Option<String>), PlayerError> {
    let mut features = Features::negotiate(process)?;
    let (name, setup) = (features.name.take(), GameSetup::new(process, &features.options));
    let mut xboard = XBoard {
        spec: process.spec,
        variant: variant_name(process.spec, &features, &setup)?,
        features,
        shares_start: setup.shares_start,
        pings: 0,
        unsent: None,
        last_sent: None,
        in_force_mode: true,
        legs: String::new(),
    };
    xboard.set_options(process, &setup.options)?;
    check_abilities(process, &xboard.features)?;
    if xboard.features.ping && !xboard.features.plays_one_game {
        xboard.try_castling(process)?;
    }
    Ok((xboard, name))
}

/// The name to send, unless the game is the engine's default.
fn variant_name(
    spec: &EngineSpec,
    features: &Features,
    setup: &GameSetup,
) -> Result<Option<String>, PlayerError> {
    let may_have_new_games = setup.options.iter().any(|(name, _)| {
        name.to_ascii_lowercase().contains("variant") && features.options.find(name).is_some()
    });
    match setup.listed_name(&features.variants) {
        _ if setup.is_default_game && !may_have_new_games => Ok(None),
        Some(name) => Ok(Some(name)),
        None if features.variants.is_empty() || may_have_new_games => {
            Ok(Some(setup.names[0].clone()))
        }
        None => Err(unknown_game(spec, &setup.names[0])),
    }
}

fn check_abilities(process: &Process, features: &Features) -> Result<(), PlayerError> {
    let spec = process.spec;
    if process.context.game.rules().dice.is_some() && !features.takes_rolls {
        return Err(PlayerError::Unusable(format!(
            "{spec} cannot be told the die's rolls over XBoard: it does not announce `feature roll=1`"
        )));
    }
    let limits = &spec.limits;
    if limits.nodes.is_some() && node_rate(spec, features).is_none() {
        let why = "cannot keep to nodes=: over XBoard that needs the nps feature and no clock";
        if limits.time == TimeControl::Unlimited && limits.depth.is_none() {
            return Err(PlayerError::Unusable(format!("{spec} {why}")));
        }
        process.warn(why);
    }
    Ok(())
}

/// A node limit is sent as one second a move, at so many nodes a second.
fn node_rate(spec: &EngineSpec, features: &Features) -> Option<u64> {
    let is_possible = spec.limits.time == TimeControl::Unlimited && !features.refuses_node_rate;
    spec.limits.nodes.filter(|_| is_possible)
}

impl XBoard<'_> {
    fn move_command(&self, game: &Game, mv: Move) -> String {
        let prefix = if self.features.usermove { "usermove " } else { "" };
        let spelling = XBoardSpelling::of(game.rules());
        if mv.is_castling() && self.features.king_takes_rook {
            return format!("{prefix}{}", spelling.in_their_ranks(&game.coordinates(mv)));
        }
        format!("{prefix}{}", spelling.write_move(game, mv))
    }

    /// The protocol has `O-O` in Chess960, but Fairy-Stockfish reads only the king's taking its rook.
    fn try_castling(&mut self, process: &mut Process) -> Result<(), PlayerError> {
        let Some((game, castling)) = ready_to_castle(process.context.game) else { return Ok(()) };
        self.start_game(process)?;
        self.send_position(process, &game);
        process.send(self.move_command(&game, castling));
        let Some(pong) = self.ping(process) else { return Ok(()) };
        let mut is_refused = false;
        process.await_line(process.timeouts.new_game, |line| {
            is_refused |= line.contains("O-O");
            line.ends_with(&pong)
        })?;
        self.features.king_takes_rook |= is_refused;
        Ok(())
    }

    fn start_game(&mut self, process: &mut Process) -> Result<(), PlayerError> {
        process.send("new");
        if let Some(name) = &self.variant {
            process.send(format!("variant {name}"));
        }
        process.send("force");
        let complaints = self.synchronise(process)?;
        let is_named = |name: &&String| complaints.iter().any(|line| line.contains(*name));
        let unknown = self.variant.as_ref().filter(is_named);
        unknown.map_or(Ok(()), |name| Err(unknown_game(self.spec, name)))
    }

    fn send_position(&self, process: &mut Process, start: &Game) {
        if self.features.setboard {
            return process.send(format!("setboard {}", write_fen(start)));
        }
        // `edit` keeps the side to move, and only a move changes that in every engine.
        let (fresh, spelling) = (start.restarted(), XBoardSpelling::of(start.rules()));
        let any_move = fresh.legal_moves(None).first().copied();
        if let Some(mv) = any_move.filter(|_| fresh.side_to_move() != start.side_to_move()) {
            if !self.shares_start {
                process.send(spelling.edit_commands(&fresh));
            }
            process.send(self.move_command(&fresh, mv));
        }
        process.send(spelling.edit_commands(start));
    }

    fn send_limits(&self, process: &mut Process) {
        process.send(match (self.spec.limits.time, node_rate(self.spec, &self.features)) {
            (_, Some(nodes)) => format!("st 1\nnps {nodes}"),
            (TimeControl::Unlimited, _) => format!("st {AMPLE_SECONDS}"),
            (TimeControl::PerMove(time), _) => format!("st {}", in_seconds(time)),
            (TimeControl::Session { moves, base, increment }, _) => {
                let (moves, seconds) = (moves.unwrap_or(0), base.as_secs().max(1));
                let base = match (seconds / 60, seconds % 60) {
                    (minutes, 0) => minutes.to_string(),
                    (minutes, seconds) => format!("{minutes}:{seconds:02}"),
                };
                format!("level {moves} {base} {}", in_seconds(increment))
            }
        });
        if let Some(depth) = self.spec.limits.depth {
            process.send(format!("sd {depth}"));
        }
    }

    fn set_options(
        &mut self,
        process: &mut Process,
        options: &[(String, String)],
    ) -> Result<(), PlayerError> {
        if options.is_empty() {
            return Ok(());
        }
        // Errors about the handshake must not be taken for answers to the options.
        self.synchronise(process)?;
        self.features.options.set_all(process, options)?;
        let Some(pong) = self.ping(process) else { return Ok(()) };
        process.await_options(options, |line| line.ends_with(&pong))
    }

    /// Returns the answer to wait for, if the engine can be pinged.
    fn ping(&mut self, process: &mut Process) -> Option<String> {
        self.features.ping.then(|| {
            self.pings += 1;
            process.send(format!("ping {}", self.pings));
            format!("pong {}", self.pings)
        })
    }

    /// Waits until the engine has dealt with all it was sent, and returns its errors.
    fn synchronise(&mut self, process: &mut Process) -> Result<Vec<String>, PlayerError> {
        let Some(pong) = self.ping(process) else { return Ok(Vec::new()) };
        let found = process.await_line(process.timeouts.new_game, |line| line.ends_with(&pong))?;
        Ok(found.into_iter().filter(Diagnostic::is_error).map(|error| error.text).collect())
    }

    fn hear_move(&mut self, text: &str, turn: &MoveRequest) -> Result<EngineMessage, PlayerError> {
        self.legs += text;
        if text.ends_with(',') {
            return Ok(EngineMessage::Nothing);
        }
        let spelling = XBoardSpelling::of(turn.game.rules());
        Ok(EngineMessage::Move(spelling.read_move(
            turn.game,
            &mem::take(&mut self.legs),
            turn.roll,
        )?))
    }
}

impl ProtocolAdapter for XBoard<'_> {
    fn new_game(&mut self, process: &mut Process, opening: &Game) -> Result<(), PlayerError> {
        (self.unsent, self.in_force_mode) = (None, true);
        self.legs.clear();
        self.start_game(process)?;
        if let Some(start) = set_up_position(opening, self.shares_start) {
            self.send_position(process, &start);
        }
        let spell = |game: &mut Game, mv| self.move_command(game, mv);
        for command in opening.rewound().spell_line(&opening.moves_made(), spell) {
            process.send(command);
        }
        if let Some(complaint) = self.synchronise(process)?.into_iter().next() {
            return Err(PlayerError::Forfeit(Fault::RefusedMove, excerpt(&complaint)));
        }
        self.send_limits(process);
        process.send(if self.spec.ponders { "post\nhard" } else { "post\neasy" });
        self.synchronise(process).map(drop)
    }

    fn tell_move(&mut self, game: &Game, mv: Move) {
        self.unsent = Some(self.move_command(game, mv));
    }

    /// After `hard` the engine sees to it alone.
    fn ponder(&mut self, _: &mut Process, _: &Game, _: [PlayerClock; 2]) {}

    fn prompt(&mut self, _: &mut Process, turn: &MoveRequest) -> Result<String, PlayerError> {
        let mut lines = Vec::new();
        if let Some(own) = turn.own_clock().remaining.filter(|_| !self.features.refuses_clocks) {
            let other = turn.clocks[(!turn.game.side_to_move()).index()].remaining.unwrap_or(own);
            lines.push(format!("time {}\notim {}", own.as_millis() / 10, other.as_millis() / 10));
        }
        // The roll comes just before the line that starts the turn.
        let opponents_move = self.unsent.take();
        self.last_sent.clone_from(&opponents_move);
        let (before, start) = match mem::take(&mut self.in_force_mode) {
            true => (opponents_move, Some("go".into())),
            false => (None, opponents_move),
        };
        let roll = turn.roll.map(|roll| format!("roll {roll}"));
        lines.extend([before, roll, start].into_iter().flatten());
        Ok(lines.join("\n"))
    }

    fn parse_line(&mut self, line: &str, turn: &MoveRequest) -> Result<EngineMessage, PlayerError> {
        let words: Vec<&str> = line.split_whitespace().collect();
        match words[..] {
            ["move", text, ..] | [_, "...", text] | ["My", "move", "is:", text] => {
                self.hear_move(text, turn)
            }
            ["Illegal", ..] | ["illegal", "move" | "move:", ..]
                if !line.contains("time") && !line.contains("otim") =>
            {
                Err(PlayerError::Forfeit(Fault::RefusedMove, excerpt(line)))
            }
            ["Error", .., text]
                if self
                    .last_sent
                    .as_ref()
                    .is_some_and(|sent| sent.rsplit(' ').next() == Some(text)) =>
            {
                Err(PlayerError::Forfeit(Fault::RefusedMove, excerpt(line)))
            }
            _ => {
                let claim =
                    claimed_result(line, turn.game.side_to_move()).map(EngineMessage::Claim);
                let thinking = || SearchReport::from_xboard(&words).map(EngineMessage::Thinking);
                Ok(claim.or_else(thinking).unwrap_or(EngineMessage::Nothing))
            }
        }
    }

    /// `pong` comes only after the move.
    fn probe(&self) -> Option<(&'static str, &'static str)> {
        None
    }

    fn wants_restart(&self) -> bool {
        // Without `ping`, a late claim about one game could not be told from one about the next.
        !self.features.ping || self.features.plays_one_game
    }

    fn end_game(&mut self, process: &mut Process, verdict: &Verdict) -> bool {
        process.send("force");
        if let Some(last_move) = self.unsent.take() {
            process.send(last_move);
        }
        process.send(format!("result {} {{{}}}", verdict.result(), verdict.kind()));
        true
    }
}
